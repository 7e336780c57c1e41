//! Sharing loops out among threads. Every loop that comes here gives the same result however it is divided.

#[cfg(feature = "threads")]
mod crew;

use std::marker::PhantomData;
use std::ops::Range;

/// The threads of one step.
#[derive(Clone, Copy, Default)]
pub(crate) struct Team<'a> {
    #[cfg(feature = "threads")]
    crew: Option<&'a crew::Crew>,
    lifetime: PhantomData<&'a ()>,
}

impl Team<'_> {
    /// Calls `work` with a team of up to `threads`, this one included.
    pub(crate) fn gather(threads: usize, work: impl FnOnce(&Team)) {
        #[cfg(feature = "threads")]
        if threads > 1 {
            return crew::Crew::gather(threads, |crew| work(&Team { crew: Some(crew), lifetime: PhantomData }));
        }
        let _ = threads;
        work(&Team::default());
    }

    /// Calls `work` on pieces of `items`, with the index at which each starts. A piece has at least `grain` items.
    #[inline]
    pub(crate) fn chunks<T: Send>(&self, items: &mut [T], grain: usize, work: impl Fn(usize, &mut [T]) + Sync) {
        #[cfg(feature = "threads")]
        if let Some(crew) = self.crew.filter(|_| items.len() / 2 >= grain) {
            let (len, items) = (items.len(), Shared::new(items));
            #[expect(unsafe_code)]
            // SAFETY: the crew hands out ranges that do not overlap.
            return crew.share(len, grain, &|range| work(range.start, unsafe { items.slice(range) }));
        }
        let _ = grain;
        work(0, items);
    }

    /// As [`Self::chunks`], on matching pieces of two slices.
    #[expect(unsafe_code)]
    pub(crate) fn zip<A: Send, B: Send>(
        &self,
        a: &mut [A],
        b: &mut [B],
        grain: usize,
        work: impl Fn(&mut [A], &mut [B]) + Sync,
    ) {
        let b = Shared::new(b);
        // SAFETY: the pieces of `a` do not overlap, so neither do those of `b`.
        self.chunks(a, grain, |start, a| work(a, unsafe { b.slice(start..start + a.len()) }));
    }
}

/// A slice whose items several threads change at once, each keeping to its own.
pub(crate) struct Shared<'a, T> {
    items: *mut T,
    len: usize,
    borrow: PhantomData<&'a mut [T]>,
}

#[expect(unsafe_code)]
// SAFETY: sharing this hands out `&mut T` on other threads, as sending a `&mut [T]` does.
unsafe impl<T: Send> Sync for Shared<'_, T> {}

impl<'a, T> Shared<'a, T> {
    pub(crate) fn new(items: &'a mut [T]) -> Self {
        Self { items: items.as_mut_ptr(), len: items.len(), borrow: PhantomData }
    }

    #[inline(always)]
    pub(crate) fn prefetch(&self, index: u32) {
        crate::store::prefetch(self.items.wrapping_add(index as usize));
    }

    /// # Safety
    /// No other reference to this item may be in use while the result is.
    #[expect(unsafe_code, clippy::mut_from_ref)]
    #[inline(always)]
    pub(crate) unsafe fn get(&self, index: usize) -> &mut T {
        assert!(index < self.len);
        // SAFETY: the index is in bounds, and the caller rules out aliasing.
        unsafe { &mut *self.items.add(index) }
    }

    /// # Safety
    /// As for [`Self::get`], for each item in `range`.
    #[expect(unsafe_code, clippy::mut_from_ref)]
    unsafe fn slice(&self, range: Range<usize>) -> &mut [T] {
        assert!(range.start <= range.end && range.end <= self.len);
        // SAFETY: the range is in bounds, and the caller rules out aliasing.
        unsafe { std::slice::from_raw_parts_mut(self.items.add(range.start), range.len()) }
    }
}
