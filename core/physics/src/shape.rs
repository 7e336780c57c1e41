use serde::{Deserialize, Serialize};
use verbatick_math::{Vec2, min, vec2};

use crate::error::{Result, positive};
use crate::geometry::{Convex, Pose};

/// The outline of a collider, about its own origin.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
#[non_exhaustive]
pub enum Shape {
    /// A disc.
    Circle {
        /// Half its width.
        radius: f32,
    },
    /// A rectangle.
    Rect {
        /// Its whole extent along X.
        width: f32,
        /// Its whole extent along Y.
        height: f32,
    },
    /// A rectangle whose shorter sides are half circles.
    Capsule {
        /// Its whole extent along X.
        width: f32,
        /// Its whole extent along Y.
        height: f32,
    },
}

impl Shape {
    /// A disc.
    pub fn circle(radius: f32) -> Self {
        Self::Circle { radius }
    }

    /// A rectangle, centred on the origin.
    pub fn rect(width: f32, height: f32) -> Self {
        Self::Rect { width, height }
    }

    /// The capsule that just fits this rectangle: upright if it is higher than wide, otherwise lying down.
    pub fn capsule(width: f32, height: f32) -> Self {
        Self::Capsule { width, height }
    }

    /// The convex pieces that make up the shape, moved to `pose`.
    pub(crate) fn pieces(&self, pose: Pose) -> Result<Vec<Convex>> {
        let piece = |points: &[Vec2], radius: f32| {
            Convex::new(&points.iter().map(|&point| pose.apply(point)).collect::<Vec<_>>(), radius)
        };
        Ok(match *self {
            Self::Circle { radius } => {
                positive("radius", radius)?;
                vec![piece(&[Vec2::ZERO], radius)?]
            }
            Self::Rect { width, height } => {
                let half = half_size(width, height)?;
                vec![piece(&[-half, vec2(half.x, -half.y), half, vec2(-half.x, half.y)], 0.0)?]
            }
            Self::Capsule { width, height } => {
                let half = half_size(width, height)?;
                let radius = min(half.x, half.y);
                let tip = half - radius;
                let round = tip.length() < 1e-3 * radius;
                vec![if round { piece(&[Vec2::ZERO], radius) } else { piece(&[-tip, tip], radius) }?]
            }
        })
    }
}

fn half_size(width: f32, height: f32) -> Result<Vec2> {
    positive("width", width)?;
    positive("height", height)?;
    Ok(vec2(width, height) * 0.5)
}
