//! Flat containers that clone by copying, and whose behaviour follows from their contents, never from their history.

mod arena;
mod bitset;
mod lists;

pub(crate) use arena::{Arena, Generations};
pub(crate) use bitset::BitSet;
pub(crate) use lists::Lists;

/// The index of nothing.
pub(crate) const NONE: u32 = u32::MAX;
