use std::ops::{Index, IndexMut};

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{BitSet, make_room, prefetch};

/// Items under stable indices. The lowest free index is always used next, so there is no free list to save.
#[derive(Clone, Debug, Default)]
pub(crate) struct Arena<T> {
    items: Vec<T>,
    live: BitSet,
    /// Every index below this one is in use.
    filled: u32,
    count: u32,
}

impl<T> Arena<T> {
    pub(crate) fn insert(&mut self, item: T) -> u32 {
        let index = self.live.first_absent(self.filled);
        match self.items.get_mut(index as usize) {
            Some(slot) => *slot = item,
            None => {
                make_room(&mut self.items, index as usize + 1);
                self.items.push(item);
            }
        }
        self.live.insert(index);
        self.filled = index + 1;
        self.count += 1;
        index
    }

    pub(crate) fn remove(&mut self, index: u32) {
        debug_assert!(self.contains(index));
        self.live.remove(index);
        self.filled = self.filled.min(index);
        self.count -= 1;
        // Snapshots shrink again after a busy moment.
        while self.items.len().checked_sub(1).is_some_and(|last| !self.contains(last as u32)) {
            self.items.pop();
        }
    }

    #[inline]
    pub(crate) fn contains(&self, index: u32) -> bool {
        self.live.contains(index)
    }

    #[inline(always)]
    pub(crate) fn prefetch(&self, index: u32) {
        prefetch(self.items.as_ptr().wrapping_add(index as usize));
    }

    pub(crate) fn count(&self) -> usize {
        self.count as usize
    }

    /// One more than the highest index in use.
    pub(crate) fn span(&self) -> usize {
        self.items.len()
    }

    pub(crate) fn indices(&self) -> impl Iterator<Item = u32> {
        self.live.iter()
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (u32, &T)> {
        self.live.iter().map(|index| (index, &self[index]))
    }

    /// Every slot, free ones included.
    pub(crate) fn slots_mut(&mut self) -> &mut [T] {
        &mut self.items
    }
}

impl<T> Index<u32> for Arena<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, index: u32) -> &T {
        &self.items[index as usize]
    }
}

impl<T> IndexMut<u32> for Arena<T> {
    #[inline(always)]
    fn index_mut(&mut self, index: u32) -> &mut T {
        &mut self.items[index as usize]
    }
}

impl<T: Serialize> Serialize for Arena<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let slots = self.items.iter().enumerate();
        serializer.collect_seq(slots.map(|(index, item)| self.contains(index as u32).then_some(item)))
    }
}

impl<'de, T: Default + Deserialize<'de>> Deserialize<'de> for Arena<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let slots = Vec::<Option<T>>::deserialize(deserializer)?;
        if matches!(slots.last(), Some(None)) {
            return Err(serde::de::Error::custom("a table of the physics state ends in a free slot"));
        }
        let mut live = BitSet::default();
        let mut count = 0;
        for (_, index) in slots.iter().zip(0..).filter(|(slot, _)| slot.is_some()) {
            live.insert(index);
            count += 1;
        }
        Ok(Self { items: slots.into_iter().map(Option::unwrap_or_default).collect(), live, filled: 0, count })
    }
}

/// How many times each index of an arena has been freed, which tells a stale id from a current one.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Generations(Vec<u32>);

impl Generations {
    #[inline]
    pub(crate) fn of(&self, index: u32) -> u32 {
        self.0.get(index as usize).copied().unwrap_or(0)
    }

    pub(crate) fn retire(&mut self, index: u32) {
        let index = index as usize;
        if index >= self.0.len() {
            self.0.resize(index + 1, 0);
        }
        self.0[index] = self.0[index].wrapping_add(1);
    }
}
