//! From a value to any deserialisable type.
//!
//! What is generic here is compiled again for every field of every type, so it only calls the plain functions.

mod access;

use std::sync::LazyLock;

use access::{Entries, Fields, Items, Key, Variant};
use serde::de::{self, Deserialize, Visitor};

use super::{AXES, MAX_DEPTH, Step, Value, Wanted, is_vector, too_deep};
use crate::Error;
use crate::error::Result;

/// Builds a type from a value. An error carries the path of the field, and an unknown field is an error.
///
/// Besides what [`to_value`](crate::to_value) gives, it takes the shapes that JSON has: a map for a struct, any kind
/// of number that fits, `"Variant"` or `{"Variant": …}` for an enum, a bare value or `null` for an `Option`, and
/// `[x, y]` or `{"x": …, "y": …}` for a vector.
pub fn from_value<'de, T: Deserialize<'de>>(value: &'de Value) -> Result<T> {
    T::deserialize(Reader { value: value.untagged(), depth: 0, is_key: false, newtype: "" })
}

/// Each byte as a value, so that a block can be read as any other list.
static BYTES: LazyLock<Vec<Value>> = LazyLock::new(|| (0..256).map(Value::UInt).collect());

#[derive(Clone, Copy)]
struct Reader<'de> {
    value: &'de Value,
    depth: usize,
    /// JSON writes every key as text, so a key may spell a number or a truth value.
    is_key: bool,
    /// The name of the newtype directly around the value, for a probe.
    newtype: &'static str,
}

impl<'de> Reader<'de> {
    fn inner(self, value: &'de Value) -> Result<Self> {
        if self.depth >= MAX_DEPTH {
            return Err(too_deep());
        }
        Ok(Self { value: value.untagged(), depth: self.depth + 1, newtype: "", ..self })
    }

    /// Stops at a probe.
    #[inline]
    fn want(self, wanted: Wanted) -> Result<()> {
        if self.value.is_probe() { Err(Error::probed(wanted, self.newtype)) } else { Ok(()) }
    }

    fn newtype(self, name: &'static str) -> Result<Self> {
        Ok(Self { newtype: name, ..self.inner(self.value)? })
    }

    fn bare_variant(self, name: &'de str) -> Result<&'de str> {
        self.want(Wanted::Any).map(|()| name)
    }

    fn spelled<T: std::str::FromStr>(self) -> Option<T> {
        self.value.as_str().filter(|_| self.is_key)?.parse().ok()
    }

    fn integer<T: TryFrom<i128> + TryFrom<u128> + std::str::FromStr>(self) -> Option<T> {
        match *self.value {
            Value::Int(number) => i128::from(number).try_into().ok(),
            Value::UInt(number) => u128::from(number).try_into().ok(),
            Value::Int128(number) => number.try_into().ok(),
            Value::UInt128(number) => number.try_into().ok(),
            Value::F32(_) | Value::F64(_) => {
                let number = self.value.as_f64().filter(|number| number.fract() == 0.0 && number.abs() < 1e38)?;
                (number as i128).try_into().ok()
            }
            _ => self.spelled(),
        }
    }

    fn float(self) -> Result<f64> {
        self.want(Wanted::Float)?;
        let number = match self.value.as_str() {
            Some("inf") => Some(f64::INFINITY),
            Some("-inf") => Some(f64::NEG_INFINITY),
            _ => self.value.as_f64().or_else(|| self.spelled()),
        };
        number.ok_or_else(|| self.value.mismatch("a number"))
    }

    fn short_float(self) -> Result<f32> {
        let number = self.float()?;
        if number.is_finite() && !(number as f32).is_finite() {
            return Err(self.value.mismatch("a number that fits in 32 bits"));
        }
        Ok(number as f32)
    }

    fn flag(self) -> Result<bool> {
        self.want(Wanted::Bool)?;
        let value = if let Value::Bool(value) = self.value { Some(*value) } else { self.spelled() };
        value.ok_or_else(|| self.value.mismatch("true or false"))
    }

    fn text(self) -> Result<&'de str> {
        self.want(Wanted::Text)?;
        self.value.as_str().ok_or_else(|| self.value.mismatch("text"))
    }

    fn option(self) -> Result<Option<Self>> {
        self.want(Wanted::Option)?;
        match self.value {
            Value::Unit | Value::Option(None) => Ok(None),
            Value::Option(Some(inner)) => self.inner(inner).map(Some),
            bare => self.inner(bare).map(Some),
        }
    }

    fn unit(self) -> Result<()> {
        self.want(Wanted::Unit)?;
        if matches!(self.value, Value::Unit | Value::Option(None)) { Ok(()) } else { self.known_fields(&[]).map(drop) }
    }

    fn items(self, parts: Vec<(Step<'de>, &'de Value)>) -> Items<'de> {
        Items { reader: self, parts, read: 0 }
    }

    fn list(self) -> Result<Items<'de>> {
        self.want(Wanted::List)?;
        let byte = |(index, &byte): (_, &u8)| (Step::Index(index), &BYTES[usize::from(byte)]);
        match self.value {
            Value::List(_) | Value::Vector(_) => Ok(self.items(self.value.parts())),
            Value::Bytes(bytes) => Ok(self.items(bytes.iter().enumerate().map(byte).collect())),
            other => Err(other.mismatch("a list")),
        }
    }

    fn tuple(self, len: usize) -> Result<Items<'de>> {
        self.want(Wanted::Tuple(len))?;
        match self.value {
            Value::List(items) | Value::Vector(items) if items.len() == len => self.list(),
            other => Err(other.mismatch(format_args!("a list of {len}"))),
        }
    }

    fn tuple_struct(self, name: &str, len: usize) -> Result<Items<'de>> {
        if !(is_vector(name, len) && matches!(self.value, Value::Map(_) | Value::Struct(_))) {
            return self.tuple(len);
        }
        self.known_fields(&AXES[..len])?;
        let part = |&axis| Ok((Step::Field(axis), self.value.get(axis).ok_or_else(|| de::Error::missing_field(axis))?));
        Ok(self.items(AXES[..len].iter().map(part).collect::<Result<_>>()?))
    }

    fn entries(self, entries: Vec<(Key<'de>, &'de Value)>) -> Entries<'de> {
        Entries { reader: self, entries: entries.into_iter(), current: None }
    }

    fn named_entries(self, fields: Vec<(&'de str, &'de Value)>) -> Entries<'de> {
        self.entries(fields.into_iter().map(|(name, value)| (Key::Name(name), value)).collect())
    }

    fn map(self) -> Result<Entries<'de>> {
        self.want(Wanted::Map)?;
        let pair = |item: &'de Value| match item {
            Value::List(pair) if pair.len() == 2 => Ok((Key::Value(&pair[0]), &pair[1])),
            _ => Err(self.value.mismatch("an object")),
        };
        Ok(match self.value {
            Value::Map(entries) => self.entries(entries.iter().map(|(key, value)| (Key::Value(key), value)).collect()),
            Value::List(pairs) => self.entries(pairs.iter().map(pair).collect::<Result<_>>()?),
            other => self.named_entries(other.fields()?),
        })
    }

    fn fields(self, known: &'static [&'static str]) -> Result<Entries<'de>> {
        self.want(Wanted::Struct(known))?;
        Ok(self.named_entries(self.known_fields(known)?))
    }

    fn variant(self, known: &'static [&'static str]) -> Result<Variant<'de>> {
        self.want(Wanted::Enum(known))?;
        let (name, content): (&str, &Value) = match self.value {
            Value::Variant(name, content) => (name, content),
            Value::Text(name) => (name, &Value::Unit),
            other => match other.fields().as_deref() {
                Ok(&[only]) => only,
                _ => return Err(other.mismatch("a variant, written \"Name\" or {\"Name\": …}")),
            },
        };
        Ok(Variant { name, content: self.inner(content)? })
    }

    /// The fields of an object, all of which must be among `known`.
    fn known_fields(self, known: &[&str]) -> Result<Vec<(&'de str, &'de Value)>> {
        let fields = self.value.fields()?;
        if let Some((name, _)) = fields.iter().find(|(name, _)| !known.contains(name)) {
            let known: Vec<_> = known.iter().map(|name| format!("`{name}`")).collect();
            let choice = if known.is_empty() { "none".to_owned() } else { known.join(", ") };
            return Err(Error::data(format_args!("unknown field; the fields are {choice}")).within(name));
        }
        Ok(fields)
    }
}

macro_rules! integers {
    ($($method:ident $visit:ident $type:ty)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
            fn read(reader: Reader<'_>) -> Result<$type> {
                reader.want(Wanted::Integer(<$type>::MIN as i128, <$type>::MAX as u128))?;
                let expected = || format!("a whole number from {} to {}", <$type>::MIN, <$type>::MAX);
                reader.integer().ok_or_else(|| reader.value.mismatch(expected()))
            }
            visitor.$visit(read(self)?)
        }
    )*};
}

impl<'de> de::Deserializer<'de> for Reader<'de> {
    type Error = Error;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        match self.value {
            Value::Unit => visitor.visit_unit(),
            Value::Bool(value) => visitor.visit_bool(*value),
            Value::Int(number) => visitor.visit_i64(*number),
            Value::UInt(number) => visitor.visit_u64(*number),
            Value::Int128(number) => visitor.visit_i128(*number),
            Value::UInt128(number) => visitor.visit_u128(*number),
            Value::F32(number) => visitor.visit_f32(*number),
            Value::F64(number) => visitor.visit_f64(*number),
            Value::Text(text) => visitor.visit_borrowed_str(text),
            Value::Bytes(bytes) => visitor.visit_borrowed_bytes(bytes),
            Value::Option(None) => visitor.visit_none(),
            Value::Option(Some(inner)) => visitor.visit_some(self.inner(inner)?),
            Value::Tagged(_, inner) => self.inner(inner)?.deserialize_any(visitor),
            Value::List(_) | Value::Vector(_) => self.deserialize_seq(visitor),
            Value::Map(_) | Value::Struct(_) => self.deserialize_map(visitor),
            Value::Variant(name, content) if **content == Value::Unit => {
                visitor.visit_borrowed_str(self.bare_variant(name)?)
            }
            Value::Variant(name, content) => visitor.visit_map(self.entries(vec![(Key::Name(name), content)])),
        }
    }

    integers! {
        deserialize_i8 visit_i8 i8 deserialize_i16 visit_i16 i16 deserialize_i32 visit_i32 i32
        deserialize_i64 visit_i64 i64 deserialize_i128 visit_i128 i128
        deserialize_u8 visit_u8 u8 deserialize_u16 visit_u16 u16 deserialize_u32 visit_u32 u32
        deserialize_u64 visit_u64 u64 deserialize_u128 visit_u128 u128
    }

    fn deserialize_f32<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_f32(self.short_float()?)
    }

    fn deserialize_f64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_f64(self.float()?)
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_bool(self.flag()?)
    }

    fn deserialize_str<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_borrowed_str(self.text()?)
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        self.deserialize_str(visitor)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        match self.option()? {
            Some(inner) => visitor.visit_some(inner),
            None => visitor.visit_none(),
        }
    }

    fn deserialize_unit<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        self.unit()?;
        visitor.visit_unit()
    }

    fn deserialize_unit_struct<V: Visitor<'de>>(self, _: &'static str, visitor: V) -> Result<V::Value> {
        self.deserialize_unit(visitor)
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, name: &'static str, visitor: V) -> Result<V::Value> {
        visitor.visit_newtype_struct(self.newtype(name)?)
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        self.list()?.visit(visitor)
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, len: usize, visitor: V) -> Result<V::Value> {
        self.tuple(len)?.visit(visitor)
    }

    fn deserialize_tuple_struct<V: Visitor<'de>>(self, name: &'static str, len: usize, visitor: V) -> Result<V::Value> {
        self.tuple_struct(name, len)?.visit(visitor)
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_map(self.map()?)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value> {
        visitor.visit_map(Fields(&mut self.fields(fields)?))
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &str,
        known: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value> {
        visitor.visit_enum(self.variant(known)?)
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_unit()
    }

    serde::forward_to_deserialize_any!(char bytes byte_buf identifier);
}
