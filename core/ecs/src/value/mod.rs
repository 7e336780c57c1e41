//! The self-describing value tree.

mod de;
mod json;
mod probe;
mod ser;

use std::borrow::Cow;
use std::fmt;

pub use de::from_value;
pub use probe::Wanted;
pub use ser::to_value;
use serde::{Deserialize, Serialize};

use crate::entity::ENTITY_TAG;
use crate::error::Result;
use crate::{Entity, Error};

/// The name of a field, variant or tag.
pub type Label = Cow<'static, str>;

/// How deeply a type may nest. A world's tree of such values still fits within the codec's depth.
const MAX_DEPTH: usize = 96;
const TAG_PREFIX: &str = "verbatick::";
const AXES: [&str; 4] = ["x", "y", "z", "w"];

/// Any serialisable value, with its field and variant names and its exact numbers.
///
/// It displays as compact JSON. Its own `Serialize` form is for [`codec`](crate::codec), and loses nothing.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Value {
    // Stored files hold the position of each variant, so new ones go at the end.
    /// `()`, a unit struct, or JSON's `null`.
    Unit,
    /// A truth value.
    Bool(bool),
    /// A signed integer of up to 64 bits.
    Int(i64),
    /// An unsigned integer of up to 64 bits.
    UInt(u64),
    /// An `i128`.
    Int128(i128),
    /// A `u128`.
    UInt128(u128),
    /// An `f32`.
    F32(f32),
    /// An `f64`.
    F64(f64),
    /// A string or a character.
    Text(String),
    /// Bytes that were serialised as a block.
    Bytes(#[serde(serialize_with = "crate::codec::serialize_bytes")] Vec<u8>),
    /// An `Option`.
    Option(Option<Box<Value>>),
    /// A sequence, array, tuple or tuple struct.
    List(Vec<Value>),
    /// A glam vector or quaternion, whose parts are `x`, `y`, `z` and `w`.
    Vector(Vec<Value>),
    /// A map, in its own order.
    Map(Vec<(Value, Value)>),
    /// A struct's fields.
    Struct(Vec<(Label, Value)>),
    /// A variant of an enum, with its content: `Unit` if it has none.
    Variant(Label, Box<Value>),
    /// A newtype struct whose serde name starts with `verbatick::`, under that whole name. Other newtypes leave no
    /// trace in the tree.
    Tagged(Label, Box<Value>),
}

/// One step from a value to a part of it.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Step<'a> {
    Field(&'a str),
    Index(usize),
    Key(&'a Value),
}

impl<'a> Step<'a> {
    /// A key that reads like a field is shown as one.
    fn key(key: &'a Value) -> Self {
        let plain = |text: &str| !text.is_empty() && text.chars().all(|c| c.is_alphanumeric() || c == '_' || c == '-');
        match key {
            Value::Text(text) if plain(text) => Self::Field(text),
            _ => Self::Key(key),
        }
    }

    fn axis(index: usize) -> Self {
        AXES.get(index).map_or(Self::Index(index), |axis| Self::Field(axis))
    }
}

impl fmt::Display for Step<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Field(name) => f.write_str(name),
            Self::Index(index) => write!(f, "[{index}]"),
            Self::Key(key) => write!(f, "[{key}]"),
        }
    }
}

impl Value {
    /// A struct with these fields.
    pub fn record(fields: impl IntoIterator<Item = (impl Into<Label>, Value)>) -> Self {
        Self::Struct(fields.into_iter().map(|(name, value)| (name.into(), value)).collect())
    }

    /// A struct's field, a vector's axis, or a map's entry for a text key.
    pub fn get(&self, name: &str) -> Option<&Value> {
        match self.untagged() {
            Self::Struct(fields) => fields.iter().find(|(field, _)| field == name).map(|(_, value)| value),
            Self::Map(entries) => entries.iter().find(|(key, _)| key.as_str() == Some(name)).map(|(_, value)| value),
            Self::Vector(parts) => parts.get(AXES.iter().position(|axis| *axis == name)?),
            _ => None,
        }
    }

    /// The text, if it is text.
    pub fn as_str(&self) -> Option<&str> {
        if let Self::Text(text) = self.untagged() { Some(text) } else { None }
    }

    /// The nearest `f64`, if it is a number of any kind.
    pub fn as_f64(&self) -> Option<f64> {
        match *self.untagged() {
            Self::Int(number) => Some(number as f64),
            Self::UInt(number) => Some(number as f64),
            Self::Int128(number) => Some(number as f64),
            Self::UInt128(number) => Some(number as f64),
            Self::F32(number) => Some(number.into()),
            Self::F64(number) => Some(number),
            _ => None,
        }
    }

    /// The entity, if it is tagged as one.
    pub fn as_entity(&self) -> Option<Entity> {
        match self {
            Self::Tagged(tag, id) if tag == ENTITY_TAG => id.as_str()?.parse().ok(),
            _ => None,
        }
    }

    fn untagged(&self) -> &Value {
        let mut value = self;
        while let Self::Tagged(_, inner) = value {
            value = inner;
        }
        value
    }

    /// The fields of a struct, or of a map whose keys are all text.
    pub(crate) fn fields(&self) -> Result<Vec<(&str, &Value)>> {
        match self {
            Self::Struct(fields) => Ok(fields.iter().map(|(name, value)| (&**name, value)).collect()),
            Self::Map(entries) => {
                let named =
                    entries.iter().map(|(key, value)| Ok((key.as_str().ok_or_else(|| key.mismatch("a name"))?, value)));
                named.collect()
            }
            _ => Err(self.mismatch("an object")),
        }
    }

    /// The values directly inside this one that a path can name.
    pub(crate) fn parts(&self) -> Vec<(Step<'_>, &Value)> {
        match self {
            Self::List(items) => items.iter().enumerate().map(|(index, item)| (Step::Index(index), item)).collect(),
            Self::Vector(items) => items.iter().enumerate().map(|(index, item)| (Step::axis(index), item)).collect(),
            Self::Map(entries) => entries.iter().map(|(key, value)| (Step::key(key), value)).collect(),
            Self::Struct(fields) => fields.iter().map(|(name, value)| (Step::Field(name), value)).collect(),
            Self::Variant(name, content) => vec![(Step::Field(name), &**content)],
            _ => Vec::new(),
        }
    }

    /// The error for finding this value where something else was expected.
    pub(crate) fn mismatch(&self, expected: impl fmt::Display) -> Error {
        let found = match self.untagged() {
            Self::List(items) | Self::Vector(items) => format!("a list of {}", items.len()),
            Self::Map(_) | Self::Struct(_) => "an object".to_owned(),
            Self::Bytes(_) => "bytes".to_owned(),
            Self::Variant(name, _) => format!("the variant `{name}`"),
            Self::Text(text) if text.len() > 80 => "a long text".to_owned(),
            short => short.to_string(),
        };
        Error::data(format_args!("expected {expected}, found {found}"))
    }

    /// `partial`, with the struct fields that it lacks taken from `self`. Lists and maps are replaced whole.
    pub(crate) fn overlaid(&self, partial: &Value) -> Value {
        let given = partial.untagged().fields().ok();
        match (self.untagged(), partial, given) {
            (Self::Option(Some(base)), Self::Option(Some(partial)), _) => {
                Self::Option(Some(base.overlaid(partial).into()))
            }
            (Self::Option(Some(base)), _, _) => base.overlaid(partial),
            (Self::Variant(name, base), Self::Variant(other, content), _) if name == other => {
                Self::Variant(name.clone(), base.overlaid(content).into())
            }
            (Self::Variant(name, base), _, Some(given)) if given.len() == 1 && given[0].0 == name => {
                Self::Variant(name.clone(), base.overlaid(given[0].1).into())
            }
            (base @ (Self::Struct(_) | Self::Vector(_)), _, Some(given)) => {
                let kept = base.parts().into_iter().map(|(step, value)| (step.to_string(), value.clone()));
                let kept = kept.filter(|(name, _)| partial.get(name).is_none());
                let merge =
                    |name, value: &Value| base.get(name).map_or_else(|| value.clone(), |base| base.overlaid(value));
                Self::record(given.into_iter().map(|(name, value)| (name.to_owned(), merge(name, value))).chain(kept))
            }
            _ => partial.clone(),
        }
    }
}

impl From<Entity> for Value {
    fn from(entity: Entity) -> Self {
        Self::Tagged(ENTITY_TAG.into(), Box::new(Self::Text(entity.to_string())))
    }
}

fn too_deep() -> Error {
    Error::data(format_args!("the value is nested more than {MAX_DEPTH} deep"))
}

/// Whether a tuple struct of this name and length is one of glam's vectors.
fn is_vector(name: &str, len: usize) -> bool {
    let prefix = match len {
        2 => name.strip_suffix("Vec2"),
        3 => name.strip_suffix("Vec3").or(name.strip_suffix("Vec3A")),
        4 => name.strip_suffix("Vec4").or(name.strip_suffix("Quat")),
        _ => None,
    };
    matches!(prefix, Some("" | "B" | "D" | "I" | "U" | "I8" | "U8" | "I16" | "U16" | "I64" | "U64"))
}
