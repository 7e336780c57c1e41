//! Finding what touches what.

mod broad;
mod narrow;
mod tree;

pub(crate) use broad::{Bounds, BroadPhase};
pub(crate) use narrow::Link;
