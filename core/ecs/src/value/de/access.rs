//! Hands the parts of a list, map, struct or variant to a visitor, and puts their place in its errors.

use serde::de::value::BorrowedStrDeserializer;
use serde::de::{self, DeserializeSeed, Deserializer, Visitor};

use super::{Reader, Step, Value};
use crate::Error;
use crate::error::Result;

pub(super) struct Items<'de> {
    pub(super) reader: Reader<'de>,
    pub(super) parts: Vec<(Step<'de>, &'de Value)>,
    pub(super) read: usize,
}

impl<'de> Items<'de> {
    pub(super) fn visit<V: Visitor<'de>>(&mut self, visitor: V) -> Result<V::Value> {
        let result = visitor.visit_seq(Elements(self));
        if result.is_ok() {
            self.check_all_read()?;
        }
        result
    }

    fn check_all_read(&self) -> Result<()> {
        if self.read == self.parts.len() {
            return Ok(());
        }
        Err(self.reader.value.mismatch(format_args!("a list of {}", self.read)))
    }

    fn next(&mut self) -> Result<Option<Reader<'de>>> {
        let Some(&(_, item)) = self.parts.get(self.read) else { return Ok(None) };
        self.read += 1;
        self.reader.inner(item).map(Some)
    }

    fn locate(&self, error: Error) -> Error {
        error.within(self.parts[self.read - 1].0)
    }
}

struct Elements<'a, 'de>(&'a mut Items<'de>);

impl<'de> de::SeqAccess<'de> for Elements<'_, 'de> {
    type Error = Error;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        let Some(item) = self.0.next()? else { return Ok(None) };
        match seed.deserialize(item) {
            Ok(value) => Ok(Some(value)),
            Err(error) => Err(self.0.locate(error)),
        }
    }

    fn size_hint(&self) -> Option<usize> {
        Some(self.0.parts.len() - self.0.read)
    }
}

#[derive(Clone, Copy)]
pub(super) enum Key<'de> {
    Name(&'de str),
    Value(&'de Value),
}

impl Key<'_> {
    /// Says that an error lies under this key.
    fn place<T>(self, result: Result<T>) -> Result<T> {
        match result {
            Err(error) => Err(self.locate(error)),
            read => read,
        }
    }

    fn locate(self, error: Error) -> Error {
        error.within(match self {
            Self::Name(name) => Step::Field(name),
            Self::Value(key) => Step::key(key),
        })
    }
}

pub(super) struct Entries<'de> {
    pub(super) reader: Reader<'de>,
    pub(super) entries: std::vec::IntoIter<(Key<'de>, &'de Value)>,
    pub(super) current: Option<(Key<'de>, &'de Value)>,
}

impl<'de> Entries<'de> {
    fn advance(&mut self) -> Option<Key<'de>> {
        self.current = self.entries.next();
        self.current.map(|(key, _)| key)
    }

    fn take_value(&mut self) -> Result<(Key<'de>, Reader<'de>)> {
        let (key, value) = self.current.take().ok_or_else(|| Error::data("a value was read before its key"))?;
        Ok((key, self.reader.inner(value)?))
    }
}

impl<'de> de::MapAccess<'de> for Entries<'de> {
    type Error = Error;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        Ok(Some(match self.advance() {
            Some(Key::Name(name)) => seed.deserialize(BorrowedStrDeserializer::<Error>::new(name))?,
            Some(Key::Value(key)) => seed.deserialize(Reader { is_key: true, ..self.reader.inner(key)? })?,
            None => return Ok(None),
        }))
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value> {
        let (key, value) = self.take_value()?;
        key.place(seed.deserialize(value))
    }
}

/// Entries whose keys are all names, so that no struct needs code to read its keys from any other value.
pub(super) struct Fields<'a, 'de>(pub(super) &'a mut Entries<'de>);

impl<'de> de::MapAccess<'de> for Fields<'_, 'de> {
    type Error = Error;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        let Some(Key::Name(name)) = self.0.advance() else { return Ok(None) };
        Ok(Some(seed.deserialize(BorrowedStrDeserializer::<Error>::new(name))?))
    }

    // One copy for each type of field is less than one for each field.
    #[inline(never)]
    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value> {
        self.0.next_value_seed(seed)
    }
}

#[derive(Clone, Copy)]
pub(super) struct Variant<'de> {
    pub(super) name: &'de str,
    pub(super) content: Reader<'de>,
}

impl<'de> de::EnumAccess<'de> for Variant<'de> {
    type Error = Error;
    type Variant = Self;

    fn variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<(S::Value, Self)> {
        Ok((seed.deserialize(BorrowedStrDeserializer::<Error>::new(self.name))?, self))
    }
}

impl<'de> de::VariantAccess<'de> for Variant<'de> {
    type Error = Error;

    fn unit_variant(self) -> Result<()> {
        Key::Name(self.name).place(self.content.unit())
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value> {
        Key::Name(self.name).place(seed.deserialize(self.content))
    }

    fn tuple_variant<V: Visitor<'de>>(self, len: usize, visitor: V) -> Result<V::Value> {
        Key::Name(self.name).place(self.content.deserialize_tuple(len, visitor))
    }

    fn struct_variant<V: Visitor<'de>>(self, fields: &'static [&'static str], visitor: V) -> Result<V::Value> {
        Key::Name(self.name).place(self.content.deserialize_struct("", fields, visitor))
    }
}
