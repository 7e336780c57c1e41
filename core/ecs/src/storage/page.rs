//! The components of one type in 4,096 neighbouring slots.
#![expect(unsafe_code, reason = "a mask says which values exist; `Option` slots would stop loops from vectorising")]

use std::cell::UnsafeCell;
use std::mem::{self, MaybeUninit};

use super::{PAGE_SLOTS, PAGE_WORDS, ones};

type Cell<T> = MaybeUninit<UnsafeCell<T>>;

/// Values are packed in slot order while they fill less than an eighth of the span, and indexed by slot after that.
/// The layout depends on history, and nothing outside this file can tell.
pub(crate) struct Page<T> {
    /// A value is initialised exactly where its bit is set.
    masks: [u64; PAGE_WORDS],
    /// The words of `masks` that are not zero.
    occupied: u64,
    /// As long as `span` when indexed, and as `len` when packed.
    values: Vec<Cell<T>>,
    indexed: bool,
    len: usize,
    /// A power of two above every slot used so far. It never shrinks, so a steady game stops allocating.
    span: usize,
    /// When packed, the number of values before each word.
    ranks: [u16; PAGE_WORDS],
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
        Self { masks: [0; _], occupied: 0, values: uninit(span), indexed, len: 0, span, ranks: [0; _] }
    }

    pub(crate) fn len(&self) -> usize {
        self.len
    }

    #[inline(always)]
    pub(crate) fn occupied(&self) -> u64 {
        self.occupied
    }

    #[inline(always)]
    pub(crate) fn mask(&self, word: usize) -> u64 {
        self.masks[word % PAGE_WORDS]
    }

    #[inline(always)]
    pub(crate) fn contains(&self, slot: usize) -> bool {
        self.mask(slot / 64) >> (slot % 64) & 1 != 0
    }

    pub(crate) fn slots(&self) -> impl Iterator<Item = usize> {
        ones(self.occupied).flat_map(|word| ones(self.mask(word)).map(move |bit| word * 64 + bit))
    }

    /// The number of values before `slot` in a packed page.
    #[inline(always)]
    fn rank(&self, slot: usize) -> usize {
        let before = self.mask(slot / 64) & !(u64::MAX << (slot % 64));
        usize::from(self.ranks[slot / 64 % PAGE_WORDS]) + before.count_ones() as usize
    }

    #[inline(always)]
    fn first(&self) -> *mut T {
        UnsafeCell::raw_get(self.values.as_ptr().cast::<UnsafeCell<T>>())
    }

    #[inline(always)]
    fn pointer(&self, slot: usize) -> *mut T {
        self.first().wrapping_add(if self.indexed { slot } else { self.rank(slot) })
    }

    /// Gives a pointer that, moved on by `bit`, points at the value for that bit of `word`. This holds for each of the
    /// `bits` that remain: a packed page drops those after its first gap. All of `bits` must be present.
    #[inline(always)]
    pub(crate) fn seek(&self, word: usize, bits: &mut u64) -> *mut T {
        let word = word % PAGE_WORDS;
        if self.indexed {
            return self.first().wrapping_add(word * 64);
        }
        let bit = bits.trailing_zeros() as usize % 64;
        // Adding the lowest bit carries through the run of ones that starts there.
        *bits &= !self.mask(word).wrapping_add(1 << bit);
        self.first().wrapping_add(self.rank(word * 64 + bit)).wrapping_sub(bit)
    }

    #[inline(always)]
    pub(crate) fn get(&self, slot: usize) -> Option<&T> {
        // SAFETY: the value is present.
        self.contains(slot).then(|| unsafe { &*self.pointer(slot) })
    }

    #[inline(always)]
    pub(crate) fn get_mut(&mut self, slot: usize) -> Option<&mut T> {
        // SAFETY: the value is present, and `self` is borrowed exclusively.
        self.contains(slot).then(|| unsafe { &mut *self.pointer(slot) })
    }

    /// The values in slot order, as slices of neighbours, each with its position in `values`.
    fn runs(&self) -> impl Iterator<Item = (usize, &[T])> {
        let whole = !self.indexed || self.len == self.span;
        let mut words = ones(if whole { 0 } else { self.occupied });
        let (mut word, mut bits) = (0, 0_u64);
        let scattered = std::iter::from_fn(move || {
            if bits == 0 {
                word = words.next()?;
                bits = self.mask(word);
            }
            let start = bits.trailing_zeros();
            let len = (bits >> start).trailing_ones();
            bits &= bits.wrapping_add(1 << start);
            Some((word * 64 + start as usize, len as usize))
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
        let position = if self.indexed && slot < self.values.len() { slot } else { self.make_room(slot) };
        self.values[position].write(UnsafeCell::new(value));
        self.masks[slot / 64] |= 1 << (slot % 64);
        self.occupied |= 1 << (slot / 64);
        self.len += 1;
    }

    /// Opens a gap for an absent slot and gives its position.
    #[inline(never)]
    fn make_room(&mut self, slot: usize) -> usize {
        self.span = self.span.max((slot + 1).next_power_of_two());
        let indexed = (self.len + 1) * 8 >= self.span || self.span * size_of::<T>() <= 1024;
        if indexed != self.indexed {
            self.change_layout();
        }
        if indexed {
            self.values.reserve_exact(self.span - self.values.len());
            self.values.resize_with(self.span, MaybeUninit::uninit);
            return slot;
        }
        let position = self.rank(slot);
        self.values.insert(position, MaybeUninit::uninit());
        self.ranks[slot / 64 + 1..].iter_mut().for_each(|rank| *rank += 1);
        position
    }

    fn change_layout(&mut self) {
        let mut old = mem::replace(&mut self.values, uninit(if self.indexed { self.len } else { self.span }));
        let mut rank = 0;
        for word in 0..PAGE_WORDS {
            self.ranks[word] = rank as u16;
            for slot in ones(self.masks[word]).map(|bit| word * 64 + bit) {
                let (from, to) = if self.indexed { (slot, rank) } else { (rank, slot) };
                mem::swap(&mut old[from], &mut self.values[to]);
                rank += 1;
            }
        }
        self.indexed = !self.indexed;
    }

    #[inline(always)]
    pub(crate) fn remove(&mut self, slot: usize) -> Option<T> {
        if !self.contains(slot) {
            return None;
        }
        let cell = if self.indexed {
            mem::replace(&mut self.values[slot], MaybeUninit::uninit())
        } else {
            self.close_gap(slot)
        };
        let mask = &mut self.masks[slot / 64];
        *mask &= !(1 << (slot % 64));
        if *mask == 0 {
            self.occupied &= !(1 << (slot / 64));
        }
        self.len -= 1;
        // SAFETY: the value was present, and the page has forgotten it.
        Some(unsafe { cell.assume_init() }.into_inner())
    }

    #[inline(never)]
    fn close_gap(&mut self, slot: usize) -> Cell<T> {
        let position = self.rank(slot);
        self.ranks[slot / 64 + 1..].iter_mut().for_each(|rank| *rank -= 1);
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
            for (rank, slot) in self.slots().enumerate() {
                // SAFETY: the value is present, and is not used again.
                unsafe { self.first().add(if self.indexed { slot } else { rank }).drop_in_place() };
            }
        }
    }
}
