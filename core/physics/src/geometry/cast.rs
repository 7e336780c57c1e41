use verbatick_math::Vec2;

use super::{Convex, Manifold, Pose, manifold};

/// Where a moving shape first comes within reach of another.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Impact {
    /// The share of the motion that is done by then.
    pub(crate) time: f32,
    pub(crate) manifold: Manifold,
}

/// Moves `b` from `pose` by `motion` until it is within `gap` of `a`. Shapes that start that close meet at once,
/// unless they are moving apart or along each other.
pub(crate) fn cast(a: &Convex, b: &Convex, pose: Pose, motion: Vec2, gap: f32, epsilon: f32) -> Option<Impact> {
    let start = manifold(a, b, pose, gap + motion.length() + epsilon, epsilon)?;
    let impact = advance(a, b, pose, motion, gap, epsilon, start)?;
    (impact.time > 0.0 || -motion.dot(start.normal) > 1e-4 * motion.length()).then_some(impact)
}

/// As [`cast`], given the manifold at `pose`. A manifold's plane never cuts the shapes, so it is safe to move up to
/// each in turn.
#[inline]
pub(crate) fn advance(
    a: &Convex,
    b: &Convex,
    pose: Pose,
    motion: Vec2,
    gap: f32,
    epsilon: f32,
    start: Manifold,
) -> Option<Impact> {
    // Far from the origin, rounding must not carry a point across a segment.
    let tolerance = epsilon + 5e-7 * pose.position.abs().element_sum();
    let (mut found, mut time) = (start, 0.0);
    for _ in 0..24 {
        let (distance, closing) = (found.gap() - gap, -motion.dot(found.normal));
        if distance <= tolerance {
            break;
        }
        if closing * (1.0 - time) < distance - 0.5 * tolerance {
            return None;
        }
        time += (distance - 0.5 * tolerance) / closing;
        found = manifold(a, b, pose.moved(motion * time), f32::MAX, epsilon)?;
    }
    Some(Impact { time, manifold: found })
}

impl Impact {
    /// The time at which the gap is exactly `gap`, taking the surface as flat. It may be outside the motion.
    pub(crate) fn time_at(&self, gap: f32, motion: Vec2) -> f32 {
        let closing = -motion.dot(self.manifold.normal);
        if closing > 1e-4 * motion.length() { self.time + (self.manifold.gap() - gap) / closing } else { self.time }
    }
}
