//! Maths that gives the same bits on every platform: vectors, portable functions, random numbers and rectangles.
//!
//! X points right and Y down. Angles are radians from +X toward +Y.
//!
//! ```
//! use verbatick_math::{Rect, Rng, sin, vec2};
//!
//! let mut rng = Rng::new(7);
//! let point = vec2(rng.range(0.0..320.0), 90.0 + 10.0 * sin(1.0));
//! assert!(Rect::new(0.0, 0.0, 320.0, 180.0).contains(point));
//! ```

mod portable;
mod rect;
mod rng;

pub use glam::{self, Affine2, IVec2, Mat2, UVec2, Vec2, ivec2, uvec2, vec2};
pub use portable::{
    acos, approach, asin, atan, atan2, cbrt, clamp, cos, exp, hypot, lerp, ln, log2, log10, max, min, pow, sin,
    sin_cos, tan, tanh, wrap_angle,
};
pub use rect::Rect;
pub use rng::{Rng, SampleRange};
