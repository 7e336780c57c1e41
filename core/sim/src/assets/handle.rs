use std::fmt;
use std::marker::PhantomData;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::Symbol;

/// Names an asset of type `T`. It is nothing but the name, so it means the same in every run, whatever is loaded.
pub struct Handle<T> {
    name: Symbol,
    kind: PhantomData<fn() -> T>,
}

impl<T> Handle<T> {
    /// The handle of the asset called `name`. Nothing is loaded yet.
    pub fn new(name: &str) -> Self {
        Self { name: Symbol::new(name), kind: PhantomData }
    }

    /// The asset's name.
    pub fn name(self) -> &'static str {
        self.name.as_str()
    }
}

impl<T> From<&str> for Handle<T> {
    fn from(name: &str) -> Self {
        Self::new(name)
    }
}

impl<T> Default for Handle<T> {
    fn default() -> Self {
        Self { name: Symbol::default(), kind: PhantomData }
    }
}

impl<T> Clone for Handle<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Handle<T> {}

impl<T> PartialEq for Handle<T> {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl<T> Eq for Handle<T> {}

impl<T> fmt::Debug for Handle<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.name.fmt(f)
    }
}

/// The name by which the value tree recognises a handle.
#[derive(Serialize)]
#[serde(rename = "verbatick::Asset")]
struct Tagged(Symbol);

impl<T> Serialize for Handle<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Tagged(self.name).serialize(serializer)
    }
}

impl<'de, T> Deserialize<'de> for Handle<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        // The type's name tells the editor which kind of asset to offer.
        let name = deserializer.deserialize_newtype_struct(std::any::type_name::<Self>(), NameVisitor)?;
        Ok(Self { name, kind: PhantomData })
    }
}

struct NameVisitor;

impl<'de> de::Visitor<'de> for NameVisitor {
    type Value = Symbol;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an asset's name")
    }

    fn visit_newtype_struct<D: Deserializer<'de>>(self, inner: D) -> Result<Symbol, D::Error> {
        Symbol::deserialize(inner)
    }
}
