//! Values that are written as in CSS.

use std::collections::BTreeMap;

use color::{Srgb, parse_color};
use verbatick_draw::Color;

use crate::json::Json;
use crate::walk::At;

pub(super) fn color(at: &At) -> Option<Color> {
    let text = at.text()?.trim();
    match parse_color(text) {
        Ok(color) => Some(color.to_alpha_color::<Srgb>().to_rgba8().to_u8_array().into()),
        Err(_) => at.refuse(|| {
            let hint = color_near(text).map_or_else(String::new, |name| format!("; did you mean {name:?}?"));
            format!(
                r##"{:?} is not a CSS colour{hint} (allowed: "#ff8000", "orange", "rgb(255 128 0 / 50%)", …)"##,
                format!("{text:.40}")
            )
        }),
    }
}

/// A colour that is one slip away from `text`. The parser has no list of its names, so each slip is tried on it.
fn color_near(text: &str) -> Option<String> {
    /// One more than "lightgoldenrodyellow".
    const LONGEST: usize = 21;

    if text.len() > LONGEST || !text.is_ascii() {
        return None;
    }
    let mut tries = vec![format!("#{text}")];
    for place in (0..=text.len()).filter(|_| !text.starts_with('#')) {
        let (before, rest) = text.split_at(place);
        let after = rest.get(1..).unwrap_or_default();
        tries.push(format!("{before}{after}"));
        tries.extend(rest.get(2..).map(|end| format!("{before}{}{}{end}", &rest[1..2], &rest[..1])));
        tries.extend(('a'..='z').flat_map(|letter| [rest, after].map(|end| format!("{before}{letter}{end}"))));
    }
    tries.into_iter().find(|name| parse_color(name).is_ok())
}

/// In pixels, with or without the unit.
pub(super) fn font_size(at: &At) -> Option<f32> {
    const LARGEST: f32 = 16_384.0;

    let size = match &at.node.json {
        Json::Text(text) => text.trim().to_ascii_lowercase().strip_suffix("px").and_then(|number| number.parse().ok()),
        _ => at.as_f64().map(|number| number as f32),
    };
    let size = size.filter(|size| *size > 0.0 && *size <= LARGEST);
    size.or_else(|| at.expected(&format!(r#"a size such as "16px", above 0 and at most {LARGEST}"#)))
}

/// The file of the first of a list of families that the scene declares.
pub(super) fn font<'a>(families: &str, fonts: &'a BTreeMap<String, String>) -> Option<&'a str> {
    let file_of = |family: &str| {
        let in_any_case = || fonts.iter().find(|(name, _)| name.eq_ignore_ascii_case(family)).map(|(_, file)| file);
        fonts.get(family).or_else(in_any_case)
    };
    families.split(',').find_map(|family| file_of(family.trim().trim_matches(['"', '\'']))).map(String::as_str)
}
