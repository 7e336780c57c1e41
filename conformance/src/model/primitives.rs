//! What paths, shadows and sprites that repeat mean.

use verbatick_draw::Command;
use verbatick_math::Affine2;

use super::Model;
use crate::scene::Scene;

impl Model {
    pub(super) fn primitive(&mut self, _: &Command, _: Affine2, _: &Scene) {
        unreachable!("the model knows every command that a case uses")
    }
}
