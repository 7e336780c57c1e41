//! Custom properties, and other small values.

use std::collections::BTreeMap;

use verbatick_core::{Handle, ObjectId, Scene};
use verbatick_draw::Color;
use verbatick_ecs::{Value, to_value};
use verbatick_math::{Vec2, vec2};

use super::loader::Loader;
use crate::json::Json;
use crate::walk::{At, Fields, Range};

/// Properties are state, whose value tree has a limit of its own.
const DEEPEST: usize = 16;

pub(super) type Named = BTreeMap<String, Value>;

#[derive(Clone, Copy)]
enum Kind {
    Text,
    Whole,
    Number,
    Switch,
    Color,
    File,
    Object,
    Class,
    List,
}

const KINDS: [(&str, Kind); 9] = [
    ("string", Kind::Text),
    ("int", Kind::Whole),
    ("float", Kind::Number),
    ("bool", Kind::Switch),
    ("color", Kind::Color),
    ("file", Kind::File),
    ("object", Kind::Object),
    ("class", Kind::Class),
    ("list", Kind::List),
];

pub(super) fn of(loader: &Loader, owner: &Fields) -> Named {
    owner.get("properties").map(|at| read(loader, &at, 0)).unwrap_or_default()
}

pub(super) fn read(loader: &Loader, at: &At, depth: usize) -> Named {
    // Before Tiled 1.2, and within a class in JSON, they are bare values by name.
    if let Json::Object(_) = at.node.json {
        return at.entries().filter_map(|(name, value)| Some((name.into(), bare(&value, depth)?))).collect();
    }
    let one = |at: At| {
        let fields = at.open_fields()?;
        Some((fields.required("name")?.text()?.into(), typed(loader, &at, depth)?))
    };
    at.list().filter_map(one).collect()
}

fn typed(loader: &Loader, at: &At, depth: usize) -> Option<Value> {
    let (fields, depth) = (at.open_fields()?, deeper(at, depth)?);
    let Some(kind) = fields.get("type") else { return bare(&fields.required("value")?, depth) };
    let (kind, given) = (kind.choice(&KINDS)?, fields.get("value"));
    let value = match kind {
        Kind::Class => {
            let members = given.or_else(|| fields.get("properties")).map(|at| read(loader, &at, depth));
            return Some(record(members.unwrap_or_default()));
        }
        Kind::List => {
            let items = given.iter().flat_map(At::list).filter_map(|item| typed(loader, &item, depth));
            return Some(Value::List(items.collect()));
        }
        _ => fields.required("value")?,
    };
    match (kind, &value.node.json) {
        (Kind::Color | Kind::File, Json::Text(text)) if text.is_empty() => Some(Value::Unit),
        (Kind::Color, _) => to_value(&color(&value)?).ok(),
        (Kind::File, _) => to_value(&Handle::<Scene>::new(&loader.resolve(value.text()?))).ok(),
        (Kind::Whole, Json::Integer(number)) => Some(Value::Int(*number)),
        // Tiled keeps the id of an object that has been deleted.
        (Kind::Object, Json::Integer(id)) if !loader.ids.contains(id) => Some(Value::Unit),
        (Kind::Object, Json::Integer(id)) => Some(ObjectId::Integer(*id).to_reference()),
        (Kind::Whole | Kind::Object, _) => value.expected("a whole number"),
        (Kind::Number, _) => value.as_f64().or_else(|| value.expected("a number")).map(Value::F64),
        (Kind::Switch, _) => value.boolean().map(Value::Bool),
        _ => value.text().map(|text| Value::Text(text.into())),
    }
}

fn bare(at: &At, depth: usize) -> Option<Value> {
    Some(match &at.node.json {
        Json::Null => Value::Unit,
        Json::Bool(value) => Value::Bool(*value),
        Json::Integer(value) => Value::Int(*value),
        Json::Number(value) => Value::F64(*value),
        Json::Text(text) => Value::Text(text.to_string()),
        Json::List(_) => Value::List(at.list().filter_map(|item| bare(&item, deeper(at, depth)?)).collect()),
        Json::Object(_) => {
            let depth = deeper(at, depth)?;
            record(at.entries().filter_map(|(name, value)| Some((name.into(), bare(&value, depth)?))).collect())
        }
    })
}

fn deeper(at: &At, depth: usize) -> Option<usize> {
    if depth < DEEPEST { Some(depth + 1) } else { at.refuse(|| format!("properties nest more than {DEEPEST} deep")) }
}

fn record(members: Named) -> Value {
    Value::Map(members.into_iter().map(|(name, value)| (Value::Text(name), value)).collect())
}

/// About how many bytes a copy of them takes.
pub(super) fn weight(properties: &Named) -> u64 {
    fn of_value(value: &Value) -> u64 {
        64 + match value {
            Value::List(items) => items.iter().map(of_value).sum(),
            Value::Map(entries) => entries.iter().map(|(key, value)| of_value(key) + of_value(value)).sum(),
            other => other.as_str().map_or(0, |text| text.len() as u64),
        }
    }
    properties.iter().map(|(name, value)| name.len() as u64 + of_value(value)).sum()
}

/// `#rrggbb` or `#aarrggbb`, with or without the `#`.
pub(super) fn color(at: &At) -> Option<Color> {
    let text = at.text()?;
    let digits = text.strip_prefix('#').unwrap_or(text);
    match (digits.len(), u32::from_str_radix(digits, 16).map(u32::to_be_bytes)) {
        (6, Ok([_, r, g, b])) => Some(Color::rgb(r, g, b)),
        (8, Ok([a, r, g, b])) => Some(Color::rgba(r, g, b, a)),
        _ => at.expected("a colour, #rrggbb or #aarrggbb"),
    }
}

/// Tiled has called it `type`, then `class`, and then `type` again.
pub(super) fn class<'a>(fields: &'a Fields) -> Option<&'a str> {
    ["class", "type"].into_iter().find_map(|key| fields.text(key).filter(|class| !class.is_empty()))
}

/// Two numbers, each of which may be left out.
pub(super) fn pair(fields: &Fields, keys: [&str; 2], default: Vec2) -> Vec2 {
    let [x, y] = keys.map(|key| fields.number(key, Range::Any));
    vec2(x.unwrap_or(default.x), y.unwrap_or(default.y))
}
