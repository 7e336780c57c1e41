//! The bytes that are hashed: fixed-width and little-endian, with one form for each value.

use std::fmt;

use serde::ser::{self, Serialize};
use twox_hash::XxHash3_64;

use crate::storage::Shared;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum HashMode {
    /// Trusts the hashes that pages remember.
    Cached,
    Fresh,
    /// Fresh, with the caches and the sign of zero.
    Exact,
}

pub(crate) struct Canonical {
    pub(crate) bytes: Vec<u8>,
    pub(super) mode: HashMode,
    /// Caches may hold NaNs. They all count as the same one, since their bits differ by CPU.
    pub(crate) allow_nan: bool,
    /// Added to each float: +0.0 turns −0.0 into +0.0, and −0.0 changes nothing.
    zero: f32,
}

/// The value has a NaN, or will not serialise. This carries nothing, to keep the hot loop small; the place and cause
/// are found afterwards, through the value tree.
#[derive(Debug)]
pub(crate) struct Unhashable;

type Outcome = Result<(), Unhashable>;

impl Canonical {
    pub(crate) fn new(mode: HashMode) -> Self {
        Self { bytes: Vec::new(), mode, allow_nan: false, zero: if mode == HashMode::Exact { -0.0 } else { 0.0 } }
    }

    pub(crate) fn cached<T>(&self, shared: &Shared<T>) -> Option<u64> {
        shared.cached_hash().filter(|_| self.mode == HashMode::Cached)
    }

    /// Hashes what `write` serialises. It goes through a buffer because xxh3 is slow on small pieces.
    #[inline]
    pub(crate) fn digest(&mut self, write: impl FnOnce(&mut Self) -> Outcome) -> Option<u64> {
        self.bytes.clear();
        write(self).ok().map(|()| XxHash3_64::oneshot(&self.bytes))
    }

    #[inline(always)]
    fn put(&mut self, bytes: &[u8]) -> Outcome {
        self.bytes.extend_from_slice(bytes);
        Ok(())
    }

    #[cold]
    fn nan(&mut self) -> Outcome {
        if self.allow_nan { self.put(&[0xff; 8]) } else { Err(Unhashable) }
    }

    /// Leaves room for the length, which not every collection knows beforehand.
    #[inline]
    fn counted(&mut self) -> Result<Counted<'_>, Unhashable> {
        let start = self.bytes.len();
        self.put(&[0; 8]).map(|()| Counted { out: self, start, count: 0 })
    }
}

macro_rules! integers {
    ($($method:ident $type:ty)*) => {$(
        #[inline(always)]
        fn $method(self, value: $type) -> Outcome {
            self.put(&value.to_le_bytes())
        }
    )*};
}

impl<'a> ser::Serializer for &'a mut Canonical {
    type Ok = ();
    type Error = Unhashable;
    type SerializeSeq = Counted<'a>;
    type SerializeMap = Counted<'a>;
    type SerializeTuple = Self;
    type SerializeTupleStruct = Self;
    type SerializeTupleVariant = Self;
    type SerializeStruct = Self;
    type SerializeStructVariant = Self;

    integers! {
        serialize_i8 i8 serialize_i16 i16 serialize_i32 i32 serialize_i64 i64 serialize_i128 i128
        serialize_u8 u8 serialize_u16 u16 serialize_u32 u32 serialize_u64 u64 serialize_u128 u128
    }

    #[inline(always)]
    fn serialize_f32(self, value: f32) -> Outcome {
        if value.is_nan() { self.nan() } else { self.put(&(value + self.zero).to_le_bytes()) }
    }

    #[inline(always)]
    fn serialize_f64(self, value: f64) -> Outcome {
        if value.is_nan() { self.nan() } else { self.put(&(value + f64::from(self.zero)).to_le_bytes()) }
    }

    #[inline(always)]
    fn serialize_bool(self, value: bool) -> Outcome {
        self.serialize_u8(value.into())
    }

    #[inline(always)]
    fn serialize_char(self, value: char) -> Outcome {
        self.serialize_u32(value.into())
    }

    #[inline]
    fn serialize_str(self, value: &str) -> Outcome {
        self.serialize_bytes(value.as_bytes())
    }

    #[inline]
    fn serialize_bytes(self, value: &[u8]) -> Outcome {
        self.serialize_u64(value.len() as u64)?;
        self.put(value)
    }

    #[inline(always)]
    fn serialize_none(self) -> Outcome {
        self.serialize_u8(0)
    }

    #[inline(always)]
    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Outcome {
        self.serialize_u8(1)?;
        value.serialize(self)
    }

    #[inline(always)]
    fn serialize_unit(self) -> Outcome {
        Ok(())
    }

    #[inline(always)]
    fn serialize_unit_struct(self, _: &'static str) -> Outcome {
        Ok(())
    }

    #[inline(always)]
    fn serialize_unit_variant(self, _: &'static str, index: u32, _: &'static str) -> Outcome {
        self.serialize_u32(index)
    }

    #[inline(always)]
    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, _: &'static str, value: &T) -> Outcome {
        value.serialize(self)
    }

    #[inline(always)]
    fn serialize_newtype_variant<T: Serialize + ?Sized>(self, _: &str, index: u32, _: &str, value: &T) -> Outcome {
        self.serialize_u32(index)?;
        value.serialize(self)
    }

    #[inline]
    fn serialize_seq(self, _: Option<usize>) -> Result<Counted<'a>, Unhashable> {
        self.counted()
    }

    #[inline]
    fn serialize_map(self, _: Option<usize>) -> Result<Counted<'a>, Unhashable> {
        self.counted()
    }

    #[inline(always)]
    fn serialize_tuple(self, _: usize) -> Result<Self, Unhashable> {
        Ok(self)
    }

    #[inline(always)]
    fn serialize_tuple_struct(self, _: &'static str, _: usize) -> Result<Self, Unhashable> {
        Ok(self)
    }

    #[inline(always)]
    fn serialize_struct(self, _: &'static str, _: usize) -> Result<Self, Unhashable> {
        Ok(self)
    }

    #[inline(always)]
    fn serialize_tuple_variant(self, _: &str, index: u32, _: &str, _: usize) -> Result<Self, Unhashable> {
        self.serialize_u32(index).map(|()| self)
    }

    #[inline(always)]
    fn serialize_struct_variant(self, _: &str, index: u32, _: &str, _: usize) -> Result<Self, Unhashable> {
        self.serialize_u32(index).map(|()| self)
    }

    #[inline(always)]
    fn is_human_readable(&self) -> bool {
        false
    }
}

macro_rules! fields {
    ($($trait:ident $method:ident $(($key:ty))?)*) => {$(
        impl ser::$trait for &mut Canonical {
            type Ok = ();
            type Error = Unhashable;

            #[inline(always)]
            fn $method<T: Serialize + ?Sized>(&mut self, $(_: $key,)? value: &T) -> Outcome {
                value.serialize(&mut **self)
            }

            // Without a mark, `{ a: 1 }` and `{ b: 1 }` would hash alike when each skips the other's field.
            $(fn skip_field(&mut self, key: $key) -> Outcome {
                key.serialize(&mut **self)
            })?

            #[inline(always)]
            fn end(self) -> Outcome {
                Ok(())
            }
        }
    )*};
}
fields! {
    SerializeTuple serialize_element
    SerializeTupleStruct serialize_field
    SerializeTupleVariant serialize_field
    SerializeStruct serialize_field(&'static str)
    SerializeStructVariant serialize_field(&'static str)
}

pub(crate) struct Counted<'a> {
    out: &'a mut Canonical,
    start: usize,
    count: u64,
}

impl ser::SerializeSeq for Counted<'_> {
    type Ok = ();
    type Error = Unhashable;

    #[inline(always)]
    fn serialize_element<T: Serialize + ?Sized>(&mut self, value: &T) -> Outcome {
        self.count += 1;
        value.serialize(&mut *self.out)
    }

    #[inline]
    fn end(self) -> Outcome {
        self.out.bytes[self.start..][..8].copy_from_slice(&self.count.to_le_bytes());
        Ok(())
    }
}

impl ser::SerializeMap for Counted<'_> {
    type Ok = ();
    type Error = Unhashable;

    fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> Outcome {
        ser::SerializeSeq::serialize_element(self, key)
    }

    fn serialize_value<T: Serialize + ?Sized>(&mut self, value: &T) -> Outcome {
        value.serialize(&mut *self.out)
    }

    fn end(self) -> Outcome {
        ser::SerializeSeq::end(self)
    }
}

impl fmt::Display for Unhashable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the value cannot be hashed")
    }
}

impl std::error::Error for Unhashable {}

impl ser::Error for Unhashable {
    fn custom<T: fmt::Display>(_: T) -> Self {
        Self
    }
}
