//! Flat containers that clone by copying, and whose behaviour follows from their contents, never from their history.

mod arena;
mod bitset;
mod lists;
mod loan;

pub(crate) use arena::{Arena, Generations};
pub(crate) use bitset::BitSet;
pub(crate) use lists::Lists;
pub(crate) use loan::Loan;

/// The index of nothing.
pub(crate) const NONE: u32 = u32::MAX;

/// Asks for the memory of `item` ahead of its use. Contacts and bodies are reached in an order that no CPU can guess,
/// and a large world spends much of its step waiting for them.
#[inline(always)]
pub(crate) fn prefetch<T>(item: *const T) {
    #[cfg(target_arch = "x86_64")]
    for line in 0..size_of::<T>().div_ceil(64) {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        #[expect(unsafe_code)]
        // SAFETY: every x86-64 CPU has SSE, and a prefetch has no effect that a program can see, at any address.
        unsafe {
            _mm_prefetch::<_MM_HINT_T0>(item.cast::<i8>().wrapping_add(64 * line))
        };
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = item;
}

/// Makes room for `len` items, with an eighth to spare. Doubling would leave up to half of a large table unused.
#[inline]
pub(crate) fn make_room<T>(items: &mut Vec<T>, len: usize) {
    if len > items.capacity() {
        items.reserve_exact(len + len / 8 + 8 - items.len());
    }
}
