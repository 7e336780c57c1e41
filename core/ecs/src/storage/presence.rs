//! Which slots of a page are taken.

use super::PAGE_WORDS;

/// A bit for each slot of a page, with summaries that let a query skip empty words and race through full ones.
#[derive(Clone, Copy)]
#[repr(C)] // The summaries share a cache line with the first masks.
pub(crate) struct Presence {
    occupied: u64,
    full: u64,
    masks: [u64; PAGE_WORDS],
}

impl Presence {
    pub(crate) const EMPTY: Self = Self { masks: [0; _], occupied: 0, full: 0 };

    /// The words with any slot taken.
    #[inline(always)]
    pub(crate) fn occupied(&self) -> u64 {
        self.occupied
    }

    /// The words with every slot taken.
    #[inline(always)]
    pub(crate) fn full(&self) -> u64 {
        self.full
    }

    #[inline(always)]
    pub(crate) fn mask(&self, word: usize) -> u64 {
        self.masks[word % PAGE_WORDS]
    }

    #[inline(always)]
    pub(crate) fn contains(&self, slot: usize) -> bool {
        self.mask(slot / 64) >> (slot % 64) & 1 != 0
    }

    #[inline(always)]
    pub(crate) fn set(&mut self, slot: usize) {
        let word = slot / 64;
        self.masks[word] |= 1 << (slot % 64);
        self.occupied |= 1 << word;
        self.full |= u64::from(self.masks[word] == u64::MAX) << word;
    }

    #[inline(always)]
    pub(crate) fn clear(&mut self, slot: usize) {
        let word = slot / 64;
        self.masks[word] &= !(1 << (slot % 64));
        self.occupied &= !(u64::from(self.masks[word] == 0) << word);
        self.full &= !(1 << word);
    }
}
