//! Paths, shadows, and sprites that repeat.

use serde::{Deserialize, Serialize};
use verbatick_math::Vec2;

/// A path, filled or stroked.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Path {}

/// A drop shadow.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Shadow {}

/// An image whose corners keep their size.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct NineSlice {}

/// An image repeated over a rectangle.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct TiledSprite {}

/// A layer of a tile map.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Tiles {}

/// Many small sprites of one image.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Particles {}

/// One step along an outline. A curve's last point is its end, and the others are control points.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PathSegment {
    /// Starts a contour.
    MoveTo(Vec2),
    /// A straight line.
    LineTo(Vec2),
    /// A quadratic Bézier curve.
    QuadTo(Vec2, Vec2),
    /// A cubic Bézier curve.
    CubicTo(Vec2, Vec2, Vec2),
    /// A straight line back to the start of the contour.
    Close,
}
