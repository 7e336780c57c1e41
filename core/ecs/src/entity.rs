//! Entity ids.

use std::fmt;
use std::num::NonZeroU32;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::Error;

/// The most entities that a world holds at once.
pub const MAX_ENTITIES: usize = 4_000_000;

pub(crate) const ENTITY_TAG: &str = "verbatick::Entity";

/// The id of an entity: a slot and that slot's version, written `17v3`.
///
/// Ids order by slot, which is the order of queries. The id of a despawned entity finds nothing, even after its slot
/// is used again.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Entity {
    index: u32,
    /// Always odd. A free slot has an even version, so one comparison tells whether an id is alive.
    version: NonZeroU32,
}

impl Entity {
    /// An id that no entity ever has.
    pub const PLACEHOLDER: Self = Self::new(u32::MAX, 1);

    #[inline]
    pub(crate) const fn new(index: u32, version: u32) -> Self {
        Self { index, version: NonZeroU32::new(version | 1).unwrap() }
    }

    /// The slot. No two living entities share one.
    #[inline]
    pub const fn index(self) -> u32 {
        self.index
    }

    #[inline]
    pub(crate) const fn version(self) -> u32 {
        self.version.get()
    }

    /// The id as one number, for storing outside the world.
    #[inline]
    pub const fn to_bits(self) -> u64 {
        ((self.version.get() as u64) << 32) | self.index as u64
    }

    /// The id that [`to_bits`](Self::to_bits) gave. Any other number makes some id, which may find nothing.
    #[inline]
    pub const fn from_bits(bits: u64) -> Self {
        Self::new(bits as u32, (bits >> 32) as u32)
    }
}

impl fmt::Display for Entity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}v{}", self.index, self.version)
    }
}

impl fmt::Debug for Entity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for Entity {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let parts = text.split_once('v').and_then(|(index, version)| index.parse().ok().zip(version.parse().ok()));
        match parts {
            Some((index, version)) if version % 2 == 1 => Ok(Self::new(index, version)),
            _ => Err(Error::data(format_args!("{text:?} is not an entity id such as \"17v3\""))),
        }
    }
}

impl Serialize for Entity {
    #[inline]
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if serializer.is_human_readable() {
            serializer.serialize_newtype_struct(ENTITY_TAG, &format_args!("{self}"))
        } else {
            serializer.serialize_newtype_struct(ENTITY_TAG, &self.to_bits())
        }
    }
}

impl<'de> Deserialize<'de> for Entity {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_newtype_struct(ENTITY_TAG, EntityVisitor)
    }
}

struct EntityVisitor;

impl<'de> de::Visitor<'de> for EntityVisitor {
    type Value = Entity;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an entity id such as \"17v3\"")
    }

    fn visit_newtype_struct<D: Deserializer<'de>>(self, inner: D) -> Result<Entity, D::Error> {
        if inner.is_human_readable() { inner.deserialize_str(self) } else { inner.deserialize_u64(self) }
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Entity, E> {
        text.parse().map_err(E::custom)
    }

    fn visit_u64<E: de::Error>(self, bits: u64) -> Result<Entity, E> {
        let entity = Entity::from_bits(bits);
        if entity.to_bits() == bits { Ok(entity) } else { Err(E::invalid_value(de::Unexpected::Unsigned(bits), &self)) }
    }
}
