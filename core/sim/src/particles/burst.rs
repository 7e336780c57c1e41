use serde::{Deserialize, Serialize};
use verbatick_math::Vec2;

use super::ParticleEffect;
use crate::Transform;

/// The event that gives off particles once, with no entity: `commands.send(Burst::new(sparks(), at, 30))`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[must_use]
pub struct Burst {
    pub(super) effect: ParticleEffect,
    pub(super) at: Transform,
    pub(super) count: u32,
    pub(super) velocity: Vec2,
    pub(super) real_time: bool,
}

impl Burst {
    /// `count` particles at a position in the world, or at a whole transform, which aims them.
    pub fn new(effect: ParticleEffect, at: impl Into<Transform>, count: u32) -> Self {
        Self { effect, at: at.into(), count, velocity: Vec2::ZERO, real_time: false }
    }

    /// From something that moves at this velocity, for the effect to [inherit](ParticleEffect::inherit).
    pub fn with_velocity(self, velocity: Vec2) -> Self {
        Self { velocity, ..self }
    }

    /// Ignoring pauses and slow motion.
    pub fn in_real_time(self) -> Self {
        Self { real_time: true, ..self }
    }
}
