//! LDtk does not say which IntGrid values collide, so their names do. docs/ldtk.md lists these words.

use verbatick_core::Collider;

const ONE_WAY: &[&str] = &["oneway", "platform", "jumpthrough", "semisolid"];
const SENSOR: &[&str] = &["sensor", "trigger"];
const OPEN: &[&str] = &[
    "nonsolid",
    "nocollision",
    "passable",
    "walkable",
    "empty",
    "air",
    "water",
    "lava",
    "acid",
    "ladder",
    "rope",
    "vine",
    "spike",
    "hazard",
    "background",
    "bg",
    "decor",
    "decoration",
    "shadow",
    "biome",
    "zone",
];
const SOLID: &[&str] = &["solid", "wall", "collision"];

/// What the first of `names` that has a known word asks for. A value is solid if none has.
pub(super) fn collider<'a>(names: impl IntoIterator<Item = &'a str>) -> Option<Collider> {
    let solid = Collider::default();
    for words in names.into_iter().map(words) {
        let pairs: Vec<_> = words.windows(2).map(<[String]>::concat).collect();
        let says = |known: &[&str]| {
            let mut all = words.iter().chain(&pairs);
            all.any(|word| {
                known.contains(&word.as_str()) || word.strip_suffix('s').is_some_and(|one| known.contains(&one))
            })
        };
        if says(SENSOR) {
            return Some(solid.sensor());
        } else if says(ONE_WAY) {
            return Some(solid.one_way());
        } else if says(OPEN) {
            return None;
        } else if says(SOLID) {
            break;
        }
    }
    Some(solid)
}

/// In lower case. A word ends at what is not a letter, and where a capital follows a small letter.
fn words(name: &str) -> Vec<String> {
    let (mut spaced, mut after_small) = (String::new(), false);
    for letter in name.chars() {
        if after_small && letter.is_uppercase() {
            spaced.push(' ');
        }
        spaced.push(if letter.is_alphabetic() { letter.to_ascii_lowercase() } else { ' ' });
        after_small = letter.is_lowercase();
    }
    spaced.split_whitespace().map(String::from).collect()
}
