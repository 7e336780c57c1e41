//! Where the state lives. Slots are grouped into pages of 4,096, and a page into 64 words of 64 slots, so that a query
//! is an AND of bit masks. A page is the unit of sharing with snapshots, and of hashing.

mod column;
mod page;
mod presence;
mod shared;
mod slots;

pub(crate) use column::{AnyColumn, Column, Pages};
pub(crate) use page::PageView;
pub(crate) use presence::Presence;
pub(crate) use shared::Shared;
pub(crate) use slots::{Roll, Slots};

pub(crate) const PAGE_SLOTS: usize = 4096;
pub(crate) const PAGE_WORDS: usize = PAGE_SLOTS / 64;

/// The page of a slot, and its place in that page.
#[inline(always)]
pub(crate) fn split(slot: u32) -> (usize, usize) {
    (slot as usize / PAGE_SLOTS, slot as usize % PAGE_SLOTS)
}

/// Takes the lowest run of set bits out of `bits`, which must not be zero, and gives its positions.
#[inline(always)]
pub(crate) fn take_run(bits: &mut u64) -> std::ops::Range<usize> {
    let start = bits.trailing_zeros();
    // Adding the lowest bit carries through the run, and sets the bit after it.
    let carried = bits.wrapping_add(1 << start);
    *bits &= carried;
    start as usize..carried.trailing_zeros() as usize
}

/// Tells the compiler that a branch is not the one to keep registers for.
#[cold]
#[inline(always)]
pub(crate) fn seldom() {}

/// The positions of the set bits, from the lowest.
#[inline(always)]
pub(crate) fn ones(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}
