//! Finding what touches what.

mod broad;
mod narrow;
mod one_way;
mod seams;
mod tree;
mod tunnels;

pub(crate) use broad::{Bounds, BroadPhase};
pub(crate) use narrow::Link;
pub(crate) use one_way::catches;
