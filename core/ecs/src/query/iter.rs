//! Walking the matches of a query in slot order.
#![expect(unsafe_code, reason = "hands out disjoint `&mut` items from a shared world")]

use std::iter::FusedIterator;
use std::marker::PhantomData;
use std::ops::Range;

use super::{QueryData, QueryFilter};
use crate::storage::{PAGE_WORDS, Presence, Slots, ones, seldom, take_run};

/// How many slots ahead to prefetch. The hardware alone falls behind in a loop that skips slots.
const PREFETCH_DISTANCE: usize = 192;

/// Yields a cursor and an offset for each match, once. Everything is inlined so that a loop keeps it in registers,
/// except in a debug build, where the copies would only be slow to compile.
pub(super) struct Scan<'w, Q: QueryData, F: QueryFilter, const WRITE: bool> {
    slots: &'w Slots,
    source: (Q::Source<'w>, F::Source<'w>),
    next_page: usize,
    living: &'w Presence,
    view: (Q::View<'w>, F::View<'w>),
    /// Whether one cursor serves for the whole page.
    linear: bool,
    /// The words of the page that are still to be looked at, and those in which every slot matches.
    words: u64,
    whole_words: u64,
    /// The word in hand, and its matches that are still to come: those that `cursor` serves, and the others.
    word: usize,
    served: u64,
    unserved: u64,
    cursor: Q::Cursor<'w>,
    /// The offsets that come before all those.
    run: Range<usize>,
    /// Another query may be opening the pages whose masks this one reads.
    same_thread: PhantomData<*const ()>,
}

impl<'w, Q: QueryData, F: QueryFilter, const WRITE: bool> Scan<'w, Q, F, WRITE> {
    /// # Safety
    /// With `WRITE`, the caller must be allowed to write every match.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) unsafe fn new(slots: &'w Slots, data: Q::Source<'w>, filter: F::Source<'w>) -> Self {
        let view = (Q::view(data, 0), F::view(filter, 0));
        Self {
            slots,
            source: (data, filter),
            next_page: 0,
            living: &Presence::EMPTY,
            view,
            linear: false,
            words: 0,
            whole_words: 0,
            word: 0,
            served: 0,
            unserved: 0,
            cursor: Q::seek(view.0, 0, 0),
            run: 0..0,
            same_thread: PhantomData,
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn matches(&self, word: usize) -> u64 {
        self.living.mask(word) & Q::mask(self.view.0, word) & F::mask(self.view.1, word)
    }

    /// Moves on to the next page. One without a match is not opened, so it stays shared and keeps its hash.
    #[inline(always)]
    fn turn_page(&mut self) -> Option<()> {
        let page = self.next_page;
        if page >= self.slots.page_count() {
            return None;
        }
        self.living = self.slots.living(page);
        self.view = (Q::view(self.source.0, page), F::view(self.source.1, page));
        self.words = self.living.occupied() & Q::some(self.view.0) & F::some(self.view.1);
        while self.words != 0 && self.matches(self.words.trailing_zeros() as usize) == 0 {
            self.words &= self.words - 1;
        }
        if WRITE && self.words != 0 {
            // SAFETY: the page has a match, and `new` was promised the right to write it.
            unsafe { Q::open(self.source.0, page) };
            self.view.0 = Q::view(self.source.0, page);
        }
        self.linear = Q::is_linear(self.view.0);
        self.whole_words = self.living.full() & Q::all(self.view.0) & F::all(self.view.1);
        self.next_page += 1;
        if self.words != 0 && self.next_page < self.slots.page_count() {
            // Pages are apart in memory, so prefetching within one never reaches the start of the next.
            let next = Q::seek(Q::view(self.source.0, self.next_page), 0, 0);
            for step in 0..PREFETCH_DISTANCE / 8 {
                Q::prefetch(next, step * 8);
            }
        }
        Some(())
    }

    #[inline(always)]
    fn take_word(&mut self, word: usize) {
        self.word = word;
        self.words &= u64::MAX << word << 1;
        self.unserved = self.matches(word);
    }

    /// Moves on until the word in hand has unserved matches.
    #[inline(always)]
    fn find_word(&mut self) -> Option<()> {
        while self.unserved == 0 {
            while self.words == 0 {
                seldom();
                self.turn_page()?;
            }
            self.take_word(self.words.trailing_zeros() as usize);
        }
        Some(())
    }

    /// Points the cursor at the word, for all its matches if the page allows, and otherwise for the first.
    #[inline(always)]
    fn serve(&mut self) {
        self.cursor = Q::seek(self.view.0, self.word * 64, self.unserved.trailing_zeros() as usize);
        self.served = if self.linear { self.unserved } else { self.unserved & self.unserved.wrapping_neg() };
        self.unserved ^= self.served;
    }

    /// Takes the first unserved match and all its neighbours, in this word and later ones. Gives their slots.
    #[inline(always)]
    fn take_neighbours(&mut self) -> Range<usize> {
        let bits = take_run(&mut self.unserved);
        let start = self.word * 64 + bits.start;
        if bits.end < 64 {
            return start..start + bits.len();
        }
        let word = self.word + 1 + (self.whole_words >> self.word >> 1).trailing_ones() as usize;
        if word == PAGE_WORDS {
            self.words = 0;
            return start..word * 64;
        }
        self.take_word(word);
        let end = word * 64 + self.unserved.trailing_ones() as usize;
        self.unserved &= self.unserved.wrapping_add(1);
        start..end
    }

    #[inline(always)]
    fn take_served(&mut self) -> Range<usize> {
        let offset = self.served.trailing_zeros() as usize;
        self.served &= self.served - 1;
        Q::prefetch(self.cursor, offset + PREFETCH_DISTANCE);
        offset..offset + 1
    }

    /// Moves the cursor on, and gives the first offsets that it serves: at least one.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn advance(&mut self) -> Option<Range<usize>> {
        self.find_word()?;
        if self.linear && has_few_runs(self.unserved) {
            self.cursor = Q::seek(self.view.0, 0, 0);
            return Some(self.take_neighbours());
        }
        self.serve();
        Some(self.take_served())
    }

    #[inline(always)]
    fn next(&mut self) -> Option<(Q::Cursor<'w>, usize)> {
        if self.run.start == self.run.end {
            self.run = if self.served != 0 {
                self.take_served()
            } else {
                seldom();
                self.advance()?
            };
        }
        let offset = self.run.start;
        self.run.start += 1;
        Some((self.cursor, offset))
    }

    #[inline(always)]
    fn fold<B>(mut self, mut result: B, mut step: impl FnMut(B, Q::Cursor<'w>, usize) -> B) -> B {
        let mut run = self.run.clone();
        loop {
            // A counted loop, which the compiler can vectorise.
            for offset in run {
                result = step(result, self.cursor, offset);
            }
            for offset in ones(std::mem::take(&mut self.served)) {
                Q::prefetch(self.cursor, offset + PREFETCH_DISTANCE);
                result = step(result, self.cursor, offset);
            }
            let Some(next) = self.advance() else { return result };
            run = next;
        }
    }

    fn count(mut self) -> usize {
        let mut count = self.run.len() + (self.served | self.unserved).count_ones() as usize;
        loop {
            for word in ones(self.words) {
                count += self.matches(word).count_ones() as usize;
            }
            if self.turn_page().is_none() {
                return count;
            }
        }
    }
}

/// Each run ends in a branch that is hard to predict, so walking runs pays only where there are few.
#[inline(always)]
fn has_few_runs(bits: u64) -> bool {
    let starts = bits & !(bits << 1);
    (0..4).fold(starts, |rest, _| rest & rest.wrapping_sub(1)) == 0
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
        // SAFETY: the cursor serves for the offset, and the query cannot write while it is borrowed for `'q`.
        self.0.next().map(|(cursor, offset)| unsafe { Q::read_item(cursor, offset) })
    }

    #[inline]
    fn fold<B, G: FnMut(B, Self::Item) -> B>(self, start: B, mut step: G) -> B {
        // SAFETY: as in `next`.
        self.0.fold(start, |result, cursor, offset| step(result, unsafe { Q::read_item(cursor, offset) }))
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
        // SAFETY: the cursor serves for the offset, each match comes once, and the query is ours for `'q`.
        self.0.next().map(|(cursor, offset)| unsafe { Q::item(cursor, offset) })
    }

    #[inline]
    fn fold<B, G: FnMut(B, Self::Item) -> B>(self, start: B, mut step: G) -> B {
        // SAFETY: as in `next`.
        self.0.fold(start, |result, cursor, offset| step(result, unsafe { Q::item(cursor, offset) }))
    }

    fn count(self) -> usize {
        self.0.count()
    }
}

impl<Q: QueryData, F: QueryFilter> FusedIterator for QueryIterMut<'_, '_, Q, F> {}
