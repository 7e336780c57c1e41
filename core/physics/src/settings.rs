use serde::{Deserialize, Serialize};
use verbatick_math::{Vec2, vec2};

use crate::error::{Result, finite_vector, require};

/// What holds for a whole world.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Settings {
    /// Acceleration in units per second squared. Y is down.
    pub gravity: Vec2,
    /// How many of the caller's units make a metre. Tolerances and densities scale by it.
    pub units_per_metre: f32,
    /// How many times a step solves its constraints, from 1 to 64. More are stiffer and slower. The default is 4.
    pub substeps: u32,
    /// Whether bodies at rest fall asleep, and then cost nothing. The default is true.
    pub sleeping: bool,
}

impl Settings {
    /// The defaults, with this gravity and scale.
    pub fn new(gravity: Vec2, units_per_metre: f32) -> Self {
        Self { gravity, units_per_metre, substeps: 4, sleeping: true }
    }

    pub(crate) fn check(&self) -> Result {
        finite_vector("gravity", self.gravity)?;
        let scale = self.units_per_metre;
        require((1e-3..=1e5).contains(&scale), "units_per_metre", scale, "between 0.001 and 100,000")?;
        require((1..=64).contains(&self.substeps), "substeps", self.substeps as f32, "between 1 and 64")
    }

    /// A length, speed or acceleration given in metres, in the caller's units.
    #[inline]
    pub(crate) fn metres(&self, metres: f32) -> f32 {
        metres * self.units_per_metre
    }

    /// The distance below which nobody sees a gap or an overlap.
    #[inline]
    pub(crate) fn slop(&self) -> f32 {
        self.metres(0.005)
    }

    /// Lengths below this are taken for rounding noise.
    #[inline]
    pub(crate) fn epsilon(&self) -> f32 {
        self.metres(1e-4)
    }

    /// The gap that a character keeps around itself.
    #[inline]
    pub(crate) fn skin(&self) -> f32 {
        self.metres(0.002)
    }

    /// Shapes this close get a contact even when they are not closing in, since a push may yet bring them together.
    #[inline]
    pub(crate) fn contact_margin(&self) -> f32 {
        self.metres(0.02)
    }

    /// Slower impacts neither bounce nor count as hits, so that bodies come to rest.
    #[inline]
    pub(crate) fn impact_speed(&self) -> f32 {
        self.metres(1.0)
    }
}

impl Default for Settings {
    /// Metres, and a gravity of 10 m/s².
    fn default() -> Self {
        Self::new(vec2(0.0, 10.0), 1.0)
    }
}
