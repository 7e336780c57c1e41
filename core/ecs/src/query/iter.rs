//! Walking the matches of a query in slot order.
#![expect(unsafe_code, reason = "hands out disjoint `&mut` items from a shared world")]

use std::iter::FusedIterator;
use std::marker::PhantomData;

use super::{QueryData, QueryFilter};
use crate::storage::{PAGE_WORDS, Slots, ones};

/// Yields a cursor and a bit for each match, once. Everything is inlined so that a loop keeps it in registers.
pub(super) struct Scan<'w, Q: QueryData, F: QueryFilter, const WRITE: bool> {
    slots: &'w Slots,
    data: Q::Source<'w>,
    filter: F::Source<'w>,
    next_page: usize,
    /// The words of the current page that are still to be looked at.
    words: u64,
    word: usize,
    /// The matches of the current word that `cursor` does not reach.
    later: u64,
    /// The matches that `cursor` reaches and that have not been yielded.
    bits: u64,
    cursor: Q::Cursor,
    /// Another query may be opening the pages whose masks this one reads.
    same_thread: PhantomData<*const ()>,
}

impl<'w, Q: QueryData, F: QueryFilter, const WRITE: bool> Scan<'w, Q, F, WRITE> {
    /// # Safety
    /// With `WRITE`, the caller must be allowed to write every match.
    #[inline(always)]
    pub(super) unsafe fn new(slots: &'w Slots, data: Q::Source<'w>, filter: F::Source<'w>) -> Self {
        let (cursor, same_thread) = (Q::NOWHERE, PhantomData);
        Self { slots, data, filter, next_page: 0, words: 0, word: 0, later: 0, bits: 0, cursor, same_thread }
    }

    /// Moves on to the next word that has matches, and leaves them in `later`.
    #[inline(always)]
    fn next_word(&mut self) -> Option<()> {
        loop {
            while self.words == 0 {
                let page = self.next_page;
                if page >= self.slots.page_count() {
                    return None;
                }
                self.words = self.slots.used_words(page) & Q::words(self.data, page) & F::words(self.filter, page);
                self.next_page += 1;
            }
            let word = (self.next_page - 1) * PAGE_WORDS + self.words.trailing_zeros() as usize;
            self.words &= self.words - 1;
            self.word = word;
            self.later = self.slots.alive(word) & Q::mask(self.data, word) & F::mask(self.filter, word);
            if self.later != 0 {
                return Some(());
            }
        }
    }

    #[inline(always)]
    fn refill(&mut self) -> Option<()> {
        if self.later == 0 {
            self.next_word()?;
        }
        let mut bits = self.later;
        // SAFETY: the bits are living matches, and `new` was promised the right to write them.
        self.cursor = unsafe { Q::seek::<WRITE>(self.data, self.word, &mut bits) };
        self.later &= !bits;
        self.bits = bits;
        Some(())
    }

    #[inline(always)]
    fn next(&mut self) -> Option<(Q::Cursor, usize)> {
        if self.bits == 0 {
            self.refill()?;
        }
        // SAFETY: a seek never drops the lowest bit.
        unsafe { std::hint::assert_unchecked(self.bits != 0) };
        let bit = self.bits.trailing_zeros() as usize;
        self.bits &= self.bits - 1;
        Some((self.cursor, bit))
    }

    #[inline(always)]
    fn fold<B>(mut self, mut result: B, mut step: impl FnMut(B, Q::Cursor, usize) -> B) -> B {
        loop {
            let cursor = self.cursor;
            if self.bits == u64::MAX {
                // A counted loop, which the compiler can vectorise.
                for bit in 0..64 {
                    result = step(result, cursor, bit);
                }
            } else {
                for bit in ones(self.bits) {
                    result = step(result, cursor, bit);
                }
            }
            if self.refill().is_none() {
                return result;
            }
        }
    }

    fn count(mut self) -> usize {
        let mut count = (self.bits | self.later).count_ones() as usize;
        while self.next_word().is_some() {
            count += self.later.count_ones() as usize;
        }
        count
    }
}

/// The matches of a query, for reading.
pub struct QueryIter<'w, 'q, Q: QueryData, F: QueryFilter = ()>(
    pub(super) Scan<'w, Q, F, false>,
    pub(super) PhantomData<&'q ()>,
);

impl<'w, 'q, Q: QueryData, F: QueryFilter> Iterator for QueryIter<'w, 'q, Q, F> {
    type Item = Q::ReadItem<'w, 'q>;

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        // SAFETY: the cursor is valid for the bit, and the query cannot write while it is borrowed for `'q`.
        self.0.next().map(|(cursor, bit)| unsafe { Q::read_item(cursor, bit) })
    }

    #[inline]
    fn fold<B, G: FnMut(B, Self::Item) -> B>(self, start: B, mut step: G) -> B {
        // SAFETY: as in `next`.
        self.0.fold(start, |result, cursor, bit| step(result, unsafe { Q::read_item(cursor, bit) }))
    }

    fn count(self) -> usize {
        self.0.count()
    }
}

impl<Q: QueryData, F: QueryFilter> FusedIterator for QueryIter<'_, '_, Q, F> {}

/// The matches of a query, for writing.
pub struct QueryIterMut<'w, 'q, Q: QueryData, F: QueryFilter = ()>(
    pub(super) Scan<'w, Q, F, true>,
    pub(super) PhantomData<&'q mut ()>,
);

impl<'q, Q: QueryData, F: QueryFilter> Iterator for QueryIterMut<'_, 'q, Q, F> {
    type Item = Q::Item<'q>;

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        // SAFETY: the cursor is valid for the bit, each match comes once, and the query is ours for `'q`.
        self.0.next().map(|(cursor, bit)| unsafe { Q::item(cursor, bit) })
    }

    #[inline]
    fn fold<B, G: FnMut(B, Self::Item) -> B>(self, start: B, mut step: G) -> B {
        // SAFETY: as in `next`.
        self.0.fold(start, |result, cursor, bit| step(result, unsafe { Q::item(cursor, bit) }))
    }

    fn count(self) -> usize {
        self.0.count()
    }
}

impl<Q: QueryData, F: QueryFilter> FusedIterator for QueryIterMut<'_, '_, Q, F> {}
