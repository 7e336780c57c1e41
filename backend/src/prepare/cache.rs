//! A cache of bounded size. What it holds never changes a picture.

use std::borrow::Borrow;
use std::hash::Hash;

use hashbrown::HashMap;

pub(super) struct Cache<K, V> {
    entries: HashMap<K, Entry<V>>,
    bytes: usize,
    budget: usize,
    frame: u64,
}

struct Entry<V> {
    value: V,
    bytes: usize,
    last_used: u64,
}

impl<K: Hash + Eq, V> Cache<K, V> {
    /// Between frames it holds at most `budget` bytes, or what the latest frame used if that is more.
    pub(super) fn new(budget: usize) -> Self {
        Self { entries: HashMap::new(), bytes: 0, budget, frame: 0 }
    }

    pub(super) fn bytes(&self) -> usize {
        self.bytes
    }

    pub(super) fn end_frame(&mut self) {
        if self.bytes > self.budget {
            self.entries.retain(|_, entry| entry.last_used == self.frame);
            self.bytes = self.entries.values().map(|entry| entry.bytes).sum();
        }
        self.frame += 1;
    }

    #[inline]
    pub(super) fn get<Q: Hash + Eq + ?Sized>(&mut self, key: &Q) -> Option<&mut V>
    where
        K: Borrow<Q>,
    {
        let entry = self.entries.get_mut(key)?;
        entry.last_used = self.frame;
        Some(&mut entry.value)
    }

    /// Adds a value, under a new key, that owns `heap_bytes`.
    pub(super) fn insert(&mut self, key: K, value: V, heap_bytes: usize) -> &mut V {
        let bytes = heap_bytes + size_of::<(K, Entry<V>)>();
        self.bytes += bytes;
        &mut self.entries.entry(key).or_insert(Entry { value, bytes, last_used: self.frame }).value
    }
}
