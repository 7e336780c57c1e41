//! Paths, shadows, and sprites that repeat, to quads.

use verbatick_draw::{Command, Images};

use super::images::ImageTable;
use super::{Fault, Target};

/// What is kept of them from frame to frame.
pub(super) struct Primitives {}

impl Primitives {
    pub(super) fn new() -> Self {
        Self {}
    }

    pub(super) fn lower(&mut self, _: &Command, _: &Images, _: &mut ImageTable, _: &mut Target) -> Result<(), Fault> {
        Err(Fault::Unknown)
    }

    pub(super) fn end_frame(&mut self) {}

    pub(super) fn bytes(&self) -> usize {
        0
    }
}
