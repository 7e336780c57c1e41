use verbatick_core::{ObjectId, Vocabulary};
use verbatick_ecs::Value;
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

pub(super) fn object_id(at: &At) -> Option<ObjectId> {
    match &at.node.json {
        Json::Integer(number) => Some(ObjectId::Integer(*number)),
        Json::Number(number) => Some(ObjectId::Number(*number)),
        Json::Text(text) => Some(ObjectId::Text(text.to_string())),
        _ => at.expected("a number or text"),
    }
}

/// Free-form JSON as a value tree. Keys are sorted, so that their order in the file never matters.
pub(super) fn value(node: &Node) -> Value {
    match &node.json {
        Json::Null => Value::Unit,
        Json::Bool(value) => Value::Bool(*value),
        Json::Integer(value) => Value::Int(*value),
        Json::Number(value) => Value::F64(*value),
        Json::Text(text) => Value::Text(text.to_string()),
        Json::List(items) => Value::List(items.iter().map(value).collect()),
        Json::Object(members) => {
            let mut members: Vec<_> = members.iter().collect();
            members.sort_by_key(|member| &member.key);
            Value::Map(
                members.iter().map(|member| (Value::Text(member.key.to_string()), value(&member.value))).collect(),
            )
        }
    }
}

/// Registered components, by name.
pub(super) fn components(at: Option<At>, vocabulary: &Vocabulary) -> Vec<(String, Value)> {
    let Some(at) = at else { return Vec::new() };
    let read = |(name, given): (&str, At)| {
        let value = value(given.node);
        if let Err(cause) = vocabulary.check_component(name, &value) {
            given.report(|| cause);
        }
        (name.to_owned(), value)
    };
    at.entries().map(read).collect()
}
