//! Stands in for the compiler in a build without the `materials` feature.

use verbatick_draw::Images;

use super::{Draw, Fault, ImageTable, Ink, Target};

pub(in crate::prepare) struct Programs;

impl Programs {
    pub(in crate::prepare) fn new() -> Self {
        Self
    }

    pub(in crate::prepare) fn end_frame(&mut self) {}

    pub(in crate::prepare) fn bytes(&self) -> usize {
        0
    }

    pub(super) fn add(
        &mut self,
        draw: &Draw,
        _: Ink,
        _: &Images,
        _: &mut ImageTable,
        _: &mut Target,
    ) -> Result<Result<(), String>, Fault> {
        Ok(Err(format!("{}: this build lacks the `materials` feature", draw.material.name())))
    }
}
