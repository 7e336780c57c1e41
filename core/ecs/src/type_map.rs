//! Look-up by type.

use std::any::TypeId;
use std::hash::{BuildHasherDefault, Hasher};

/// A table keyed by type. It cannot be iterated, so the order of type ids never reaches a result.
#[derive(Clone)]
#[expect(clippy::disallowed_types, reason = "never iterated")]
pub(crate) struct TypeMap<V>(std::collections::HashMap<TypeId, V, BuildHasherDefault<PassThrough>>);

impl<V> Default for TypeMap<V> {
    fn default() -> Self {
        Self(Default::default())
    }
}

impl<V> TypeMap<V> {
    #[inline]
    pub(crate) fn get(&self, id: TypeId) -> Option<&V> {
        self.0.get(&id)
    }

    pub(crate) fn insert(&mut self, id: TypeId, value: V) -> Option<V> {
        self.0.insert(id, value)
    }
}

/// A type id is a hash already.
#[derive(Default)]
struct PassThrough(u64);

impl Hasher for PassThrough {
    #[inline]
    fn finish(&self) -> u64 {
        self.0
    }

    #[inline]
    fn write_u64(&mut self, bits: u64) {
        self.0 ^= bits;
    }

    fn write(&mut self, bytes: &[u8]) {
        self.0 = bytes.iter().fold(self.0, |hash, &byte| hash.rotate_left(8) ^ u64::from(byte));
    }
}
