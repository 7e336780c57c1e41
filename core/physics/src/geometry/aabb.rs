use serde::{Deserialize, Serialize};
use verbatick_math::{Vec2, max, min, vec2};

/// An upright box that includes its boundary.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Aabb {
    pub(crate) min: Vec2,
    pub(crate) max: Vec2,
}

impl Default for Aabb {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl Aabb {
    /// Overlaps nothing, and leaves a union unchanged.
    pub(crate) const EMPTY: Self = Self { min: Vec2::MAX, max: Vec2::MIN };

    #[inline]
    pub(crate) fn point(point: Vec2) -> Self {
        Self { min: point, max: point }
    }

    #[inline]
    pub(crate) fn union(self, other: Self) -> Self {
        Self {
            min: vec2(min(self.min.x, other.min.x), min(self.min.y, other.min.y)),
            max: vec2(max(self.max.x, other.max.x), max(self.max.y, other.max.y)),
        }
    }

    #[inline]
    pub(crate) fn grown(self, margin: f32) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    /// All that the box covers while it moves by `motion`.
    #[inline]
    pub(crate) fn swept(self, motion: Vec2) -> Self {
        self.union(Self { min: self.min + motion, max: self.max + motion })
    }

    #[inline]
    pub(crate) fn overlaps(&self, other: &Self) -> bool {
        // No short circuits: one unpredictable branch is cheaper than four.
        (self.min.x <= other.max.x)
            & (self.min.y <= other.max.y)
            & (other.min.x <= self.max.x)
            & (other.min.y <= self.max.y)
    }

    /// The share of `motion` after which `mover` first overlaps this box; infinite if it never does.
    #[inline]
    pub(crate) fn entry(&self, mover: &Self, motion: Vec2) -> f32 {
        let (low, high) = (self.min - mover.max, self.max - mover.min);
        let (mut enter, mut leave) = (0.0, f32::MAX);
        for (low, high, speed) in [(low.x, high.x, motion.x), (low.y, high.y, motion.y)] {
            if speed != 0.0 {
                let (a, b) = (low / speed, high / speed);
                (enter, leave) = (max(enter, min(a, b)), min(leave, max(a, b)));
            } else if low > 0.0 || high < 0.0 {
                return f32::INFINITY;
            }
        }
        if enter <= leave { enter } else { f32::INFINITY }
    }

    /// How far `inner` can move in any direction and stay inside. Negative if it sticks out.
    #[inline]
    pub(crate) fn clearance(&self, inner: &Self) -> f32 {
        let (low, high) = (inner.min - self.min, self.max - inner.max);
        min(min(low.x, low.y), min(high.x, high.y))
    }

    /// Width plus height.
    #[inline]
    pub(crate) fn girth(&self) -> f32 {
        (self.max.x - self.min.x) + (self.max.y - self.min.y)
    }

    #[inline]
    pub(crate) fn center(&self) -> Vec2 {
        (self.min + self.max) * 0.5
    }
}
