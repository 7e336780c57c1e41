//! The components of one type in 4,096 neighbouring slots.
#![expect(unsafe_code, reason = "a mask says which values exist; `Option` slots would stop loops from vectorising")]

use std::cell::UnsafeCell;
use std::mem::{self, MaybeUninit};
use std::ops::Range;

use super::{PAGE_SLOTS, PAGE_WORDS, Presence, ones, seldom, take_run};

type Cell<T> = MaybeUninit<UnsafeCell<T>>;

/// Values are packed in slot order while they fill less than an eighth of the span, and indexed by slot after that.
/// The layout depends on history, and nothing outside this file can tell.
#[repr(C)] // What a query reads on reaching a page is together.
pub(crate) struct Page<T> {
    len: usize,
    /// A power of two above every slot used so far. It never shrinks, so a steady game stops allocating.
    span: usize,
    /// As long as `span` when indexed, and as `len` when packed.
    values: Vec<Cell<T>>,
    layout: Layout,
}

#[derive(Clone, Copy)]
#[repr(C)]
struct Layout {
    indexed: bool,
    /// A value is initialised exactly where its bit is set.
    present: Presence,
    /// When packed, the number of values before each word.
    ranks: [u16; PAGE_WORDS],
}

impl Layout {
    const EMPTY: Self = Self { indexed: true, present: Presence::EMPTY, ranks: [0; _] };

    /// The number of values before `slot` in a packed page.
    #[inline(always)]
    fn rank(&self, slot: usize) -> usize {
        let before = self.present.mask(slot / 64) & !(u64::MAX << (slot % 64));
        usize::from(self.ranks[slot / 64 % PAGE_WORDS]) + before.count_ones() as usize
    }

    /// Counts a value that a packed page gains or loses, and gives its position.
    fn recount(&mut self, slot: usize, change: i16) -> usize {
        self.ranks[slot / 64 + 1..].iter_mut().for_each(|rank| *rank = rank.wrapping_add_signed(change));
        self.rank(slot)
    }

    /// Goes from packed to indexed or back, and has each value moved from its old position to its new one.
    fn change(&mut self, move_value: &mut dyn FnMut(usize, usize)) {
        let mut rank = 0;
        for word in 0..PAGE_WORDS {
            self.ranks[word] = rank as u16;
            for slot in ones(self.present.mask(word)).map(|bit| word * 64 + bit) {
                let (from, to) = if self.indexed { (slot, rank) } else { (rank, slot) };
                move_value(from, to);
                rank += 1;
            }
        }
        self.indexed = !self.indexed;
    }
}

/// The positions of a page's values, in slot order, as ranges of neighbours.
struct Runs<'a> {
    /// All the values, if there is no gap between them.
    whole: Option<Range<usize>>,
    present: &'a Presence,
    words: u64,
    word: usize,
    bits: u64,
}

impl Iterator for Runs<'_> {
    type Item = Range<usize>;

    #[inline]
    fn next(&mut self) -> Option<Range<usize>> {
        if self.bits == 0 {
            if self.words == 0 {
                return self.whole.take();
            }
            self.word = self.words.trailing_zeros() as usize;
            self.words &= self.words - 1;
            self.bits = self.present.mask(self.word);
        }
        let run = take_run(&mut self.bits);
        Some(self.word * 64 + run.start..self.word * 64 + run.end)
    }
}

/// What a query needs of a page.
pub struct PageView<'a, T> {
    layout: &'a Layout,
    first: *mut T,
}

impl<T> Clone for PageView<'_, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for PageView<'_, T> {}

impl<'a, T> PageView<'a, T> {
    pub(crate) const EMPTY: Self = Self { layout: &Layout::EMPTY, first: std::ptr::null_mut() };

    #[inline(always)]
    pub(crate) fn present(self) -> &'a Presence {
        &self.layout.present
    }

    #[inline(always)]
    pub(crate) fn is_indexed(self) -> bool {
        self.layout.indexed
    }

    /// Where the slot's value is, if it has one.
    #[inline(always)]
    pub(crate) fn pointer(self, slot: usize) -> *mut T {
        if self.layout.indexed {
            return self.first.wrapping_add(slot);
        }
        seldom();
        self.first.wrapping_add(self.layout.rank(slot))
    }
}

// SAFETY: values are written through `&Page` only by a query that has sole access to them.
unsafe impl<T: Send + Sync> Sync for Page<T> {}

fn uninit<T>(len: usize) -> Vec<Cell<T>> {
    Box::new_uninit_slice(len).into_vec()
}

impl<T> Page<T> {
    /// An empty page. One that is `expected_full` takes all its memory at once.
    pub(crate) fn new(expected_full: bool) -> Self {
        let indexed = expected_full || size_of::<T>() == 0;
        let span = if indexed { PAGE_SLOTS } else { 0 };
        Self { layout: Layout { indexed, ..Layout::EMPTY }, values: uninit(span), len: 0, span }
    }

    pub(crate) fn len(&self) -> usize {
        self.len
    }

    #[inline(always)]
    pub(crate) fn present(&self) -> &Presence {
        &self.layout.present
    }

    #[inline(always)]
    fn first(&self) -> *mut T {
        UnsafeCell::raw_get(self.values.as_ptr().cast::<UnsafeCell<T>>())
    }

    #[inline(always)]
    pub(crate) fn view(&self) -> PageView<'_, T> {
        PageView { layout: &self.layout, first: self.first() }
    }

    #[inline(always)]
    pub(crate) fn get(&self, slot: usize) -> Option<&T> {
        // SAFETY: the value is present.
        self.present().contains(slot).then(|| unsafe { &*self.view().pointer(slot) })
    }

    #[inline(always)]
    pub(crate) fn get_mut(&mut self, slot: usize) -> Option<&mut T> {
        // SAFETY: the value is present, and `self` is borrowed exclusively.
        self.present().contains(slot).then(|| unsafe { &mut *self.view().pointer(slot) })
    }

    fn positions(&self) -> Runs<'_> {
        let (whole, present) = (!self.layout.indexed || self.len == self.span, self.present());
        let words = if whole { 0 } else { present.occupied() };
        Runs { whole: whole.then_some(0..self.len), present, words, word: 0, bits: 0 }
    }

    /// The values in slot order, as slices of neighbours, each with its position in `values`.
    pub(crate) fn runs(&self) -> impl Iterator<Item = (usize, &[T])> {
        // SAFETY: each range holds present values only.
        self.positions()
            .map(|run| (run.start, unsafe { std::slice::from_raw_parts(self.first().add(run.start), run.len()) }))
    }

    /// Sets the value of a slot below `PAGE_SLOTS`.
    #[inline(always)]
    pub(crate) fn insert(&mut self, slot: usize, value: T) {
        if let Some(old) = self.get_mut(slot) {
            *old = value;
            return;
        }
        let position = if self.layout.indexed && slot < self.values.len() { slot } else { self.make_room(slot) };
        self.values[position].write(UnsafeCell::new(value));
        self.layout.present.set(slot);
        self.len += 1;
    }

    /// Opens a gap for an absent slot and gives its position.
    #[inline(never)]
    fn make_room(&mut self, slot: usize) -> usize {
        self.span = self.span.max((slot + 1).next_power_of_two());
        let indexed = (self.len + 1) * 8 >= self.span || self.span * size_of::<T>() <= 1024;
        if indexed != self.layout.indexed {
            self.change_layout();
        }
        if indexed {
            self.values.reserve_exact(self.span - self.values.len());
            // SAFETY: the room was just reserved, and a cell need not be initialised.
            unsafe { self.values.set_len(self.span) };
            return slot;
        }
        let position = self.layout.recount(slot, 1);
        self.values.insert(position, MaybeUninit::uninit());
        position
    }

    fn change_layout(&mut self) {
        let mut old = mem::replace(&mut self.values, uninit(if self.layout.indexed { self.len } else { self.span }));
        self.layout.change(&mut |from, to| self.values[to] = mem::replace(&mut old[from], MaybeUninit::uninit()));
    }

    #[inline(always)]
    pub(crate) fn remove(&mut self, slot: usize) -> Option<T> {
        if !self.present().contains(slot) {
            return None;
        }
        let cell = if self.layout.indexed {
            mem::replace(&mut self.values[slot], MaybeUninit::uninit())
        } else {
            self.close_gap(slot)
        };
        self.layout.present.clear(slot);
        self.len -= 1;
        // SAFETY: the value was present, and the page has forgotten it.
        Some(unsafe { cell.assume_init() }.into_inner())
    }

    #[inline(never)]
    fn close_gap(&mut self, slot: usize) -> Cell<T> {
        self.values.remove(self.layout.recount(slot, -1))
    }
}

impl<T: Clone> Clone for Page<T> {
    fn clone(&self) -> Self {
        // If a clone panics, those made so far leak; no page sees them.
        let mut values = uninit(self.values.len());
        for (start, run) in self.runs() {
            for (cell, value) in values[start..].iter_mut().zip(run) {
                cell.write(UnsafeCell::new(value.clone()));
            }
        }
        Self { values, ..*self }
    }
}

impl<T> Drop for Page<T> {
    fn drop(&mut self) {
        if mem::needs_drop::<T>() {
            for run in self.positions() {
                // SAFETY: the values are present, and are not used again.
                unsafe { std::ptr::slice_from_raw_parts_mut(self.first().add(run.start), run.len()).drop_in_place() };
            }
        }
    }
}
