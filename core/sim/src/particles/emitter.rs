use serde::{Deserialize, Serialize};

use super::ParticleEffect;

/// Gives off particles at its entity's [`Transform`](crate::Transform). They live on when it is gone.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Emitter {
    /// The particles to come. Those in the air keep the effect that they were born with.
    pub effect: ParticleEffect,
    /// Particles a second.
    pub rate: f32,
    /// Whether it gives off its `rate`.
    pub emitting: bool,
    /// Particles to give off all at once at the end of this tick, emitting or not. It then returns to 0.
    pub burst: u32,
}

impl Default for Emitter {
    fn default() -> Self {
        Self::new(ParticleEffect::default(), 0.0)
    }
}

impl Emitter {
    /// Gives off `rate` particles a second.
    pub fn new(effect: ParticleEffect, rate: f32) -> Self {
        Self { effect, rate, emitting: true, burst: 0 }
    }

    /// Starting with this many at once.
    #[must_use]
    pub fn with_burst(self, burst: u32) -> Self {
        Self { burst, ..self }
    }

    /// Not emitting yet.
    #[must_use]
    pub fn starts_off(self) -> Self {
        Self { emitting: false, ..self }
    }
}
