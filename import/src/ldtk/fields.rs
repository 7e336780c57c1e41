//! The fields of entities and levels, as properties. A field's name has no dot, so names with one are ours.

use std::collections::BTreeSet;

use verbatick_core::{Handle, ObjectId, Scene, SceneLayer, Sprite};
use verbatick_ecs::{Value, to_value};
use verbatick_math::{Rect, Vec2, vec2};

use super::Reader;
use super::document::{beside, color, for_each, given, name};
use super::levels::Placement;
use super::tilesets::read_rectangle;
use crate::json::Json;
use crate::walk::{At, Fields, Range};

pub(super) fn text(text: &str) -> Value {
    Value::Text(text.into())
}

pub(super) fn vector(vector: Vec2) -> Value {
    Value::Vector(vector.to_array().map(Value::F32).into())
}

pub(super) fn rectangle(rect: Rect) -> Value {
    Value::Map(vec![(text("min"), vector(rect.min)), (text("max"), vector(rect.max))])
}

impl Reader<'_> {
    /// A field that is null is left out, so that it reads as `None` whatever its type.
    pub(super) fn properties(&self, owner: &Fields, layer: Option<&Placement>) -> Vec<(String, Value)> {
        let mut properties = Vec::new();
        for_each(owner, "fieldInstances", |_, field| {
            let (name, kind) = (name(&field.required("__identifier")?)?, field.required("__type")?.text()?);
            let (at, item_kind) =
                (given(field, "__value")?, kind.strip_prefix("Array<").and_then(|kind| kind.strip_suffix('>')));
            let kind = item_kind.unwrap_or(kind);
            let views: &[&str] = match kind {
                "EntityRef" => &["", ".level", ".id"],
                "Point" => &["", ".cell"],
                _ => &[""],
            };
            for view in views {
                let read = |at: &At| self.value(at, kind, view, layer);
                let value = match item_kind {
                    Some(_) => Some(Value::List(at.list().map(|item| read(&item).unwrap_or(Value::Unit)).collect())),
                    None => read(&at),
                };
                properties.extend(value.map(|value| (format!("{name}{view}"), value)));
            }
            Some(())
        });
        properties
    }

    fn value(&self, at: &At, kind: &str, view: &str, layer: Option<&Placement>) -> Option<Value> {
        Some(match (kind, &at.node.json) {
            (_, Json::Null) => return None,
            ("Int", Json::Integer(number)) => Value::Int(*number),
            ("Int", _) => return at.expected("a whole number"),
            ("Float", _) => Value::F64(at.as_f64().or_else(|| at.expected("a number"))? + 0.0),
            ("Bool", _) => Value::Bool(at.boolean()?),
            ("Color", _) => to_value(&color(at)?).ok()?,
            ("FilePath", _) => to_value(&Handle::<Scene>::new(&beside(self.project, name(at)?))).ok()?,
            ("Tile", _) => {
                let (image, source) = read_rectangle(at, &self.definitions.tilesets)?;
                to_value(&Sprite::new(image).with_source(source)).ok()?
            }
            ("Point", _) => {
                let point = at.open_fields()?;
                let [x, y] = ["cx", "cy"].map(|key| point.required(key)?.number(Range::Any));
                let cell = vec2(x?, y?);
                vector(
                    layer.filter(|_| view.is_empty()).map_or(cell, |layer| layer.to_world((cell + 0.5) * layer.grid)),
                )
            }
            ("EntityRef", _) => {
                let link = at.open_fields()?;
                let id = name(&link.required("entityIid")?)?;
                match view {
                    ".level" => text(&self.worlds.linked(&link)?.scene),
                    ".id" => text(id),
                    _ => ObjectId::Text(id.into()).to_reference(),
                }
            }
            // Text, enums, and whatever plain types a later LDtk has.
            (_, Json::Text(value)) => text(value),
            ("String" | "Multilines", _) => return at.expected("text"),
            (_, Json::Bool(value)) => Value::Bool(*value),
            (_, Json::Integer(number)) => Value::Int(*number),
            (_, Json::Number(number)) => Value::F64(*number),
            (_, Json::List(_) | Json::Object(_)) => return None,
        })
    }
}

/// A reference to an entity that is not in the scene counts as null.
pub(super) fn clear_absent_references(layers: &mut [SceneLayer]) {
    let objects = layers.iter().flat_map(|layer| &layer.objects);
    let ids: BTreeSet<_> = objects.filter_map(|object| Some(object.id.as_ref()?.to_string())).collect();
    let absent = |value: &Value| {
        let id = value.as_str().filter(|id| matches!(value, Value::Tagged(..)) && !ids.contains(*id));
        id.is_some_and(|id| *value == ObjectId::Text(id.into()).to_reference())
    };
    let clear = |properties: &mut Vec<(String, Value)>| {
        properties.retain(|(_, value)| !absent(value));
        for (_, value) in properties {
            if let Value::List(items) = value {
                items.iter_mut().filter(|item| absent(item)).for_each(|item| *item = Value::Unit);
            }
        }
    };
    for layer in layers {
        layer.objects.iter_mut().for_each(|object| clear(&mut object.properties));
        if let Some(map) = &mut layer.map {
            let mut properties = map.properties.iter().map(|(name, value)| (name.into(), value.clone())).collect();
            clear(&mut properties);
            map.properties = properties.into_iter().collect();
        }
    }
}
