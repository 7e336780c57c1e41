//! Coarse facts about a state, read from its value tree, so that no game has to say what progress is.

use twox_hash::XxHash3_64;
use verbatick_core::Sim;
use verbatick_ecs::{Label, Value};

/// The hash of one fact, such as "something named bee is in this region" or "the score has three digits".
pub(super) type Trait = u64;

/// Regions across the view.
const REGIONS: f64 = 24.0;
/// What the engine derives, or what changes whatever the player does.
const IGNORED: [&str; 12] = [
    "world_transform",
    "sprite",
    "animation",
    "camera",
    "body",
    "collider",
    "path_follower",
    "from_scene",
    "parent",
    "rng",
    "verbatick.input",
    // It follows the arrows and the pointer even where there is no widget. What widgets hold is in their components.
    "verbatick.ui",
];

pub(super) fn traits(sim: &Sim) -> Vec<Trait> {
    let Ok(tree) = sim.world().to_value() else { return Vec::new() };
    let mut facts = Facts { region: f64::from(sim.view_size().max_element()) / REGIONS, found: Vec::new(), flags: 0 };
    for (name, value) in named(tree.get("resources")) {
        facts.gather(mix(0, name.as_bytes()), value);
    }
    // A place is new again when a flag has changed, as when a key is held.
    let situation = facts.flags;
    if let Some(Value::List(entities)) = tree.get("entities") {
        for components in entities.iter().map(|entity| entity.get("components")) {
            // By kind, not by id, or every bullet would be news.
            let own_name = components.and_then(|components| components.get("name")?.as_str()).unwrap_or_default();
            let kind = named(components)
                .fold(mix(situation, own_name.as_bytes()), |kind, (name, _)| mix(kind, name.as_bytes()));
            for (name, value) in named(components).filter(|(name, _)| name != "children") {
                facts.gather(mix(kind, name.as_bytes()), value);
            }
        }
    }
    facts.found.sort_unstable();
    facts.found.dedup();
    facts.found
}

fn named(section: Option<&Value>) -> impl Iterator<Item = &(Label, Value)> {
    let fields = if let Some(Value::Struct(fields)) = section { fields.as_slice() } else { &[] };
    fields.iter().filter(|(name, _)| !IGNORED.contains(&&**name))
}

fn mix(hash: u64, bytes: &[u8]) -> u64 {
    XxHash3_64::oneshot_with_seed(hash, bytes)
}

struct Facts {
    region: f64,
    found: Vec<Trait>,
    /// Of the truth values and variants so far.
    flags: u64,
}

impl Facts {
    fn gather(&mut self, place: u64, value: &Value) {
        match value {
            Value::Bool(flag) => self.flag(mix(place, &[u8::from(*flag)])),
            Value::Variant(name, content) => {
                self.flag(mix(place, name.as_bytes()));
                self.gather(mix(place, name.as_bytes()), content);
            }
            Value::Text(text) => self.found.push(mix(place, text.as_bytes())),
            Value::Vector(parts) => {
                let region = |part: &Value| (part.as_f64().unwrap_or_default() / self.region).floor() as i64;
                self.found.push(parts.iter().fold(place, |hash, part| mix(hash, &region(part).to_le_bytes())));
            }
            Value::Option(Some(inner)) => self.gather(place, inner),
            Value::Struct(fields) => {
                fields.iter().for_each(|(name, field)| self.gather(mix(place, name.as_bytes()), field))
            }
            Value::List(items) => {
                self.number(mix(place, b"length"), items.len() as f64);
                items.iter().for_each(|item| self.gather(place, item));
            }
            Value::Map(entries) => {
                self.number(mix(place, b"length"), entries.len() as f64);
                entries.iter().for_each(|(_, item)| self.gather(place, item));
            }
            _ => value.as_f64().into_iter().for_each(|number| self.number(place, number)),
        }
    }

    fn flag(&mut self, fact: Trait) {
        self.found.push(fact);
        self.flags = mix(self.flags, &fact.to_le_bytes());
    }

    /// Small numbers count singly and large ones by their magnitude, so that a timer is not news for ever.
    fn number(&mut self, place: u64, number: f64) {
        let size = number.abs() as u64;
        let class = if size < 16 { size } else { 16 + u64::from(size.ilog2()) };
        self.found.push(mix(place, &[class as u8, u8::from(number < 0.0)]));
    }
}
