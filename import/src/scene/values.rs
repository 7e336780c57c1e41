use std::collections::BTreeMap;

use verbatick_core::ObjectId;
use verbatick_math::{Vec2, vec2};

use crate::json::{Json, Node};
use crate::walk::{At, Range};

/// An `{x, y}` object, either of which may be left out.
pub(super) fn vector(at: &At, default: Vec2) -> Vec2 {
    let Some(fields) = at.fields(&["x", "y"]) else { return default };
    vec2(fields.number("x", Range::Any).unwrap_or(default.x), fields.number("y", Range::Any).unwrap_or(default.y))
}

/// An object of two numbers, both of which must be there.
pub(super) fn pair(at: &At, wanted: [(&str, Range); 2]) -> Option<[f32; 2]> {
    let fields = at.fields(&wanted.map(|(key, _)| key))?;
    let [first, second] = wanted.map(|(key, range)| fields.required(key)?.number(range));
    Some([first?, second?])
}

/// A whole `{x, y}` object.
pub(super) fn point(at: &At) -> Option<Vec2> {
    pair(at, [("x", Range::Any), ("y", Range::Any)]).map(Vec2::from)
}

/// A list that is not empty, if all of it is right. Every item's mistakes are reported.
pub(super) fn all<T>(at: &At, mut read: impl FnMut(&At) -> Option<T>) -> Option<Vec<T>> {
    let listed = at.filled_list();
    let count = listed.len();
    Some(listed.filter_map(|item| read(&item)).collect::<Vec<_>>()).filter(|items| count > 0 && items.len() == count)
}

/// The line on which each id was given. The number 7 and the text "7" are one id.
#[derive(Default)]
pub(super) struct Ids(BTreeMap<String, u32>);

impl Ids {
    /// Reads the id of the `holder` that starts on `line`.
    pub(super) fn add(&mut self, at: &At, holder: &str, line: u32) -> Option<ObjectId> {
        let id = object_id(at)?;
        if let Some(first) = self.0.insert(id.to_string(), line) {
            at.report(|| format!("duplicate id {:?}; the {holder} on line {first} has it too", id.to_string()));
        }
        Some(id)
    }
}

pub(super) fn object_id(at: &At) -> Option<ObjectId> {
    id_of(at.node).or_else(|| at.expected("a number or text"))
}

pub(super) fn id_of(node: &Node) -> Option<ObjectId> {
    match &node.json {
        Json::Integer(number) => Some(ObjectId::Integer(*number)),
        Json::Number(number) => Some(ObjectId::Number(*number)),
        Json::Text(text) => Some(ObjectId::Text(text.to_string())),
        _ => None,
    }
}
