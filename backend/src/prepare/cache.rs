//! A cache of bounded size. What it holds never changes a picture.

use std::borrow::Borrow;
use std::collections::BTreeMap;
use std::hash::Hash;

use hashbrown::HashMap;

/// Five seconds or so. Without this, all that turns or counts would fill every budget with what is never drawn again.
const IDLE_FRAMES: u64 = 300;
const FRAMES_PER_SWEEP: u64 = 32;

pub(super) struct Cache<K, V> {
    entries: HashMap<K, Entry<V>>,
    bytes: usize,
    budget: usize,
    drops_idle: bool,
    frame: u64,
}

struct Entry<V> {
    value: V,
    bytes: usize,
    last_used: u64,
}

impl<K: Hash + Eq, V> Cache<K, V> {
    /// Between frames it holds at most `budget` bytes, or what the latest frame used if that is more, and nothing
    /// that has long lain idle.
    pub(super) fn new(budget: usize) -> Self {
        Self { entries: HashMap::new(), bytes: 0, budget, drops_idle: true, frame: 0 }
    }

    /// One that drops only what is over its budget, for what is slow to make and comes from a game's assets.
    pub(super) fn lasting(budget: usize) -> Self {
        Self { drops_idle: false, ..Self::new(budget) }
    }

    pub(super) fn bytes(&self) -> usize {
        self.bytes
    }

    /// Over its budget, it drops what has lain idle longest, and enough of it that the next sweep is a while off.
    pub(super) fn end_frame(&mut self) {
        if self.drops_idle && self.frame.is_multiple_of(FRAMES_PER_SWEEP) {
            let idle = self.entries.extract_if(|_, entry| entry.last_used + IDLE_FRAMES < self.frame);
            self.bytes -= idle.map(|(_, entry)| entry.bytes).sum::<usize>();
        }
        if self.bytes > self.budget {
            let mut idle = BTreeMap::<u64, usize>::new();
            for entry in self.entries.values().filter(|entry| entry.last_used < self.frame) {
                *idle.entry(entry.last_used).or_default() += entry.bytes;
            }
            let mut oldest_kept = 0;
            for (frame, bytes) in idle {
                if self.bytes > self.budget / 4 * 3 {
                    (oldest_kept, self.bytes) = (frame + 1, self.bytes - bytes);
                }
            }
            self.entries.retain(|_, entry| entry.last_used >= oldest_kept);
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
        self.get_or_make(key, |_| (value, heap_bytes))
    }

    /// The value under `key`. If there is none, `make` gives it and the bytes that it owns.
    #[inline]
    pub(super) fn get_or_make(&mut self, key: K, make: impl FnOnce(&K) -> (V, usize)) -> &mut V {
        let entry = self.entries.entry(key).or_insert_with_key(|key| {
            let (value, heap_bytes) = make(key);
            let bytes = heap_bytes + size_of::<(K, Entry<V>)>();
            self.bytes += bytes;
            Entry { value, bytes, last_used: 0 }
        });
        entry.last_used = self.frame;
        &mut entry.value
    }
}
