//! The components of one type in 4,096 neighbouring slots.
#![expect(unsafe_code, reason = "a mask says which values exist; `Option` slots would stop loops from vectorising")]

use std::cell::UnsafeCell;
use std::mem::{self, MaybeUninit};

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

    /// The values in slot order, as slices of neighbours, each with its position in `values`.
    fn runs(&self) -> impl Iterator<Item = (usize, &[T])> {
        let whole = !self.layout.indexed || self.len == self.span;
        let mut words = ones(if whole { 0 } else { self.present().occupied() });
        let (mut word, mut bits) = (0, 0_u64);
        let scattered = std::iter::from_fn(move || {
            if bits == 0 {
                word = words.next()?;
                bits = self.present().mask(word);
            }
            let run = take_run(&mut bits);
            Some((word * 64 + run.start, run.len()))
        });
        whole.then_some((0, self.len)).into_iter().chain(scattered).map(|(start, len)| {
            // SAFETY: each range holds present values only.
            (start, unsafe { std::slice::from_raw_parts(self.first().add(start).cast_const(), len) })
        })
    }

    /// The values in slot order, as slices of neighbours.
    pub(crate) fn slices(&self) -> impl Iterator<Item = &[T]> {
        self.runs().map(|(_, run)| run)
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
            self.values.resize_with(self.span, MaybeUninit::uninit);
            return slot;
        }
        let position = self.layout.rank(slot);
        self.values.insert(position, MaybeUninit::uninit());
        self.layout.ranks[slot / 64 + 1..].iter_mut().for_each(|rank| *rank += 1);
        position
    }

    fn change_layout(&mut self) {
        let mut old = mem::replace(&mut self.values, uninit(if self.layout.indexed { self.len } else { self.span }));
        let mut rank = 0;
        for word in 0..PAGE_WORDS {
            self.layout.ranks[word] = rank as u16;
            for slot in ones(self.present().mask(word)).map(|bit| word * 64 + bit) {
                let (from, to) = if self.layout.indexed { (slot, rank) } else { (rank, slot) };
                mem::swap(&mut old[from], &mut self.values[to]);
                rank += 1;
            }
        }
        self.layout.indexed = !self.layout.indexed;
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
        let position = self.layout.rank(slot);
        self.layout.ranks[slot / 64 + 1..].iter_mut().for_each(|rank| *rank -= 1);
        self.values.remove(position)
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
            for (rank, slot) in self.present().slots().enumerate() {
                // SAFETY: the value is present, and is not used again.
                unsafe { self.first().add(if self.layout.indexed { slot } else { rank }).drop_in_place() };
            }
        }
    }
}
