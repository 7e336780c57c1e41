//! Where the state lives. Slots are grouped into pages of 4,096, and a page into 64 words of 64 slots, so that a query
//! is an AND of bit masks. A page is the unit of sharing with snapshots, and of hashing.

mod column;
mod page;
mod shared;
mod slots;

pub(crate) use column::{AnyColumn, Column, Pages};
pub(crate) use shared::Shared;
pub(crate) use slots::Slots;

pub(crate) const PAGE_SLOTS: usize = 4096;
pub(crate) const PAGE_WORDS: usize = PAGE_SLOTS / 64;

/// The page of a slot, and its place in that page.
#[inline(always)]
fn split(slot: u32) -> (usize, usize) {
    (slot as usize / PAGE_SLOTS, slot as usize % PAGE_SLOTS)
}

/// The positions of the set bits, from the lowest.
#[inline(always)]
pub(crate) fn ones(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}
