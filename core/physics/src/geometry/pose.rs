use serde::{Deserialize, Serialize};
use verbatick_math::{Vec2, vec2, wrap_angle};

/// A rigid transform.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Pose {
    pub(crate) position: Vec2,
    /// The cosine and sine of the angle.
    pub(crate) rotation: Vec2,
}

impl Default for Pose {
    fn default() -> Self {
        Self { position: Vec2::ZERO, rotation: Vec2::X }
    }
}

impl Pose {
    #[inline]
    pub(crate) fn new(position: Vec2, angle: f32) -> Self {
        Self { position, rotation: rotation(angle) }
    }

    #[inline]
    pub(crate) fn apply(self, point: Vec2) -> Vec2 {
        self.rotation.rotate(point) + self.position
    }

    #[inline]
    pub(crate) fn unapply(self, point: Vec2) -> Vec2 {
        unrotate(self.rotation, point - self.position)
    }

    /// `other`, as seen from this pose.
    #[inline]
    pub(crate) fn relative(self, other: Self) -> Self {
        Self { position: self.unapply(other.position), rotation: unrotate(self.rotation, other.rotation) }
    }

    #[inline]
    pub(crate) fn moved(self, offset: Vec2) -> Self {
        Self { position: self.position + offset, ..self }
    }
}

/// `vector` turned back by `rotation`.
#[inline]
pub(crate) fn unrotate(rotation: Vec2, vector: Vec2) -> Vec2 {
    vec2(rotation.dot(vector), rotation.perp_dot(vector))
}

/// The cosine and sine of `angle`. Every moving body needs them on every step, and series in `f32` are several times
/// faster than libm. Quarter turns come out exact, so that turned boxes still line up.
#[inline]
fn rotation(angle: f32) -> Vec2 {
    use std::f32::consts::{FRAC_2_PI, FRAC_PI_2};
    let angle = wrap_angle(angle);
    let quarters = (angle * FRAC_2_PI + 2.5) as i32 - 2;
    let x = angle - quarters as f32 * FRAC_PI_2;
    let xx = x * x;
    let sin = x + x * xx * (-1.0 / 6.0 + xx * (1.0 / 120.0 + xx * (-1.0 / 5040.0 + xx * (1.0 / 362_880.0))));
    let cos = 1.0 + xx * (-0.5 + xx * (1.0 / 24.0 + xx * (-1.0 / 720.0 + xx * (1.0 / 40_320.0))));
    const QUARTERS: [Vec2; 4] = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y];
    QUARTERS[(quarters & 3) as usize].rotate(vec2(cos, sin))
}

#[cfg(test)]
mod tests {
    use verbatick_math::sin_cos;

    use super::*;

    #[test]
    fn rotation_agrees_with_libm() {
        for step in -7000..7000 {
            let angle = step as f32 * 0.001;
            let (sin, cos) = sin_cos(angle);
            assert!(rotation(angle).distance(vec2(cos, sin)) < 5e-7, "at {angle}");
        }
        assert_eq!(rotation(std::f32::consts::FRAC_PI_2), Vec2::Y);
    }
}
