use verbatick_core::Vocabulary;
use verbatick_ecs::Value;
use verbatick_math::{Vec2, vec2};

use crate::json::{Json, Node};
use crate::walk::{At, Range};

/// An `{x, y}` object, either of which may be left out.
pub(super) fn vector(at: &At, default: Vec2) -> Vec2 {
    let Some(fields) = at.fields(&["x", "y"]) else { return default };
    vec2(fields.number("x", Range::Any).unwrap_or(default.x), fields.number("y", Range::Any).unwrap_or(default.y))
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
