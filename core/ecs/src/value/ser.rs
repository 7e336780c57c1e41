//! From any serialisable type to a value.
//!
//! What is generic here is compiled again for every field of every type, so it only calls the plain functions.

use serde::ser::{self, Serialize};

use super::{Label, MAX_DEPTH, Step, TAG_PREFIX, Value, is_vector, too_deep};
use crate::Error;
use crate::error::Result;

/// The value tree of anything serialisable. An error names the field.
pub fn to_value<T: Serialize + ?Sized>(value: &T) -> Result<Value> {
    value.serialize(Builder { depth: 0 })
}

#[derive(Clone, Copy)]
struct Builder {
    depth: usize,
}

impl Builder {
    fn inner<T: Serialize + ?Sized>(self, value: &T) -> Result<Value> {
        if self.depth >= MAX_DEPTH { Err(too_deep()) } else { value.serialize(Self { depth: self.depth + 1 }) }
    }

    fn deeper(self) -> Result<Self> {
        if self.depth >= MAX_DEPTH { Err(too_deep()) } else { Ok(Self { depth: self.depth + 1 }) }
    }

    fn collect<T>(self, variant: Option<&'static str>, len: usize, wrap: fn(Vec<T>) -> Value) -> Result<Collector<T>> {
        let builder = if variant.is_some() { self.deeper()? } else { self };
        Ok(Collector { builder, variant, items: Vec::with_capacity(len), wrap })
    }
}

fn some(content: Result<Value>) -> Result<Value> {
    Ok(Value::Option(Some(content?.into())))
}

fn newtype(name: &'static str, content: Result<Value>) -> Result<Value> {
    if name.starts_with(TAG_PREFIX) { Ok(Value::Tagged(name.into(), content?.into())) } else { content }
}

fn newtype_variant(name: &'static str, content: Result<Value>) -> Result<Value> {
    Ok(Value::Variant(name.into(), content.map_err(|error| error.within(name))?.into()))
}

macro_rules! scalars {
    ($($method:ident $type:ty => $variant:ident)*) => {$(
        fn $method(self, value: $type) -> Result<Value> {
            Ok(Value::$variant(value.into()))
        }
    )*};
}

impl ser::Serializer for Builder {
    type Ok = Value;
    type Error = Error;
    type SerializeSeq = Collector<Value>;
    type SerializeTuple = Collector<Value>;
    type SerializeTupleStruct = Collector<Value>;
    type SerializeTupleVariant = Collector<Value>;
    type SerializeMap = Collector<(Value, Value)>;
    type SerializeStruct = Collector<(Label, Value)>;
    type SerializeStructVariant = Collector<(Label, Value)>;

    scalars! {
        serialize_bool bool => Bool serialize_f32 f32 => F32 serialize_f64 f64 => F64
        serialize_i8 i8 => Int serialize_i16 i16 => Int serialize_i32 i32 => Int serialize_i64 i64 => Int
        serialize_u8 u8 => UInt serialize_u16 u16 => UInt serialize_u32 u32 => UInt serialize_u64 u64 => UInt
        serialize_i128 i128 => Int128 serialize_u128 u128 => UInt128
        serialize_char char => Text serialize_str &str => Text serialize_bytes &[u8] => Bytes
    }

    fn serialize_none(self) -> Result<Value> {
        Ok(Value::Option(None))
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Result<Value> {
        some(self.inner(value))
    }

    fn serialize_unit(self) -> Result<Value> {
        Ok(Value::Unit)
    }

    fn serialize_unit_struct(self, _: &'static str) -> Result<Value> {
        Ok(Value::Unit)
    }

    fn serialize_unit_variant(self, _: &'static str, _: u32, variant: &'static str) -> Result<Value> {
        Ok(Value::Variant(variant.into(), self.inner(&())?.into()))
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, name: &'static str, value: &T) -> Result<Value> {
        newtype(name, self.inner(value))
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        _: &str,
        _: u32,
        variant: &'static str,
        value: &T,
    ) -> Result<Value> {
        newtype_variant(variant, self.inner(value))
    }

    fn serialize_seq(self, len: Option<usize>) -> Result<Self::SerializeSeq> {
        self.collect(None, len.unwrap_or(0), Value::List)
    }

    fn serialize_tuple(self, len: usize) -> Result<Self::SerializeTuple> {
        self.collect(None, len, Value::List)
    }

    fn serialize_tuple_struct(self, name: &'static str, len: usize) -> Result<Self::SerializeTupleStruct> {
        self.collect(None, len, if is_vector(name, len) { Value::Vector } else { Value::List })
    }

    fn serialize_tuple_variant(
        self,
        _: &str,
        _: u32,
        variant: &'static str,
        len: usize,
    ) -> Result<Self::SerializeTupleVariant> {
        self.collect(Some(variant), len, Value::List)
    }

    fn serialize_map(self, len: Option<usize>) -> Result<Self::SerializeMap> {
        self.collect(None, len.unwrap_or(0), Value::Map)
    }

    fn serialize_struct(self, _: &'static str, len: usize) -> Result<Self::SerializeStruct> {
        self.collect(None, len, Value::Struct)
    }

    fn serialize_struct_variant(
        self,
        _: &str,
        _: u32,
        variant: &'static str,
        len: usize,
    ) -> Result<Self::SerializeStructVariant> {
        self.collect(Some(variant), len, Value::Struct)
    }
}

struct Collector<T> {
    builder: Builder,
    variant: Option<&'static str>,
    items: Vec<T>,
    wrap: fn(Vec<T>) -> Value,
}

impl<T> Collector<T> {
    fn place(&self, step: Step<'_>, part: Result<Value>) -> Result<Value> {
        part.map_err(|error| self.variant.iter().fold(error.within(step), Error::within))
    }

    fn finish(self) -> Result<Value> {
        let value = (self.wrap)(self.items);
        Ok(match self.variant {
            Some(variant) => Value::Variant(variant.into(), value.into()),
            None => value,
        })
    }
}

impl Collector<Value> {
    fn add_item(&mut self, item: Result<Value>) -> Result<()> {
        self.place(Step::Index(self.items.len()), item).map(|item| self.items.push(item))
    }
}

impl Collector<(Label, Value)> {
    fn add_field(&mut self, name: &'static str, value: Result<Value>) -> Result<()> {
        self.place(Step::Field(name), value).map(|value| self.items.push((name.into(), value)))
    }
}

impl Collector<(Value, Value)> {
    fn add_key(&mut self, key: Result<Value>) -> Result<()> {
        key.map(|key| self.items.push((key, Value::Unit)))
    }

    fn add_value(&mut self, value: Result<Value>) -> Result<()> {
        let (key, _) = self.items.pop().ok_or_else(|| Error::data("a map gave a value before its key"))?;
        self.place(Step::key(&key), value).map(|value| self.items.push((key, value)))
    }
}

macro_rules! lists {
    ($($trait:ident $method:ident)*) => {$(
        impl ser::$trait for Collector<Value> {
            type Ok = Value;
            type Error = Error;

            fn $method<T: Serialize + ?Sized>(&mut self, item: &T) -> Result<()> {
                self.add_item(self.builder.inner(item))
            }

            fn end(self) -> Result<Value> {
                self.finish()
            }
        }
    )*};
}
lists! {
    SerializeSeq serialize_element SerializeTuple serialize_element
    SerializeTupleStruct serialize_field SerializeTupleVariant serialize_field
}

macro_rules! structs {
    ($($trait:ident)*) => {$(
        impl ser::$trait for Collector<(Label, Value)> {
            type Ok = Value;
            type Error = Error;

            #[inline(never)]
            fn serialize_field<T: Serialize + ?Sized>(&mut self, name: &'static str, value: &T) -> Result<()> {
                self.add_field(name, self.builder.inner(value))
            }

            fn end(self) -> Result<Value> {
                self.finish()
            }
        }
    )*};
}
structs!(SerializeStruct SerializeStructVariant);

impl ser::SerializeMap for Collector<(Value, Value)> {
    type Ok = Value;
    type Error = Error;

    fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> Result<()> {
        self.add_key(self.builder.inner(key))
    }

    fn serialize_value<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<()> {
        self.add_value(self.builder.inner(value))
    }

    fn end(self) -> Result<Value> {
        self.finish()
    }
}
