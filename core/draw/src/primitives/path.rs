use serde::{Deserialize, Serialize};
use verbatick_math::Affine2;

use crate::{Blend, Brush, Color, FillRule, LineCap, Outline};

/// How a stroke turns a corner.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum LineJoin {
    /// In a point, or as [`LineJoin::Bevel`] where that would pass [`Stroke::miter_limit`].
    #[default]
    Miter,
    /// In an arc.
    Round,
    /// With the point cut off.
    Bevel,
}

/// The pen that follows an outline. A width converts into one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Stroke {
    /// Its thickness, half of which lies on each side of the outline.
    pub width: f32,
    /// How contours and dashes end.
    pub cap: LineCap,
    /// How it turns corners.
    pub join: LineJoin,
    /// The longest that a pointed corner may be, from its inner to its outer tip, in widths.
    pub miter_limit: f32,
    /// The lengths of a dash, a gap, a dash and so on, over and over. With none, the stroke is unbroken.
    /// Dashes of no length with round caps are dots.
    pub dashes: Vec<f32>,
    /// How far into the dashes each contour starts. Raise it to make them march backward.
    pub dash_offset: f32,
}

impl Stroke {
    /// An unbroken stroke that stops at its end points and has pointed corners, up to a limit of 4.
    pub fn new(width: f32) -> Self {
        let (cap, join, dashes) = Default::default();
        Self { width, cap, join, miter_limit: 4.0, dashes, dash_offset: 0.0 }
    }

    /// With round caps and joins.
    #[must_use]
    pub fn round(self) -> Self {
        self.cap(LineCap::Round).join(LineJoin::Round)
    }

    setters!(cap: LineCap, join: LineJoin, miter_limit: f32, dashes: impl Into<Vec<f32>>, dash_offset: f32);
}

impl From<f32> for Stroke {
    fn from(width: f32) -> Self {
        Self::new(width)
    }
}

/// An outline, filled or stroked, with smooth edges.
///
/// ```
/// use verbatick_draw::{Color, Outline, Path, Stroke};
/// use verbatick_math::vec2;
///
/// let roof = Outline::polygon([vec2(0.0, 20.0), vec2(15.0, 0.0), vec2(30.0, 20.0)]);
/// let tiles = Path::fill(&roof, Color::BROWN);
/// let edge = Path::stroke(roof, Stroke::new(2.0).round().dashes([4.0, 3.0]), Color::WHITE);
/// ```
///
/// Its origin is placed to a quarter of a pixel, so that a path which only moves is rarely rasterised again.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Path {
    /// Its contours, before `transform`.
    pub outline: Outline,
    /// What a fill covers.
    pub rule: FillRule,
    /// The pen that follows the outline. Without one, the outline is filled.
    pub stroke: Option<Stroke>,
    /// What it is painted with.
    pub brush: Brush,
    /// Multiplies the brush.
    pub tint: Color,
    /// From the outline's coordinates to the pass's. It applies to the stroke and the gradient too.
    pub transform: Affine2,
    /// How it combines with what lies behind.
    pub blend: Blend,
}

impl Path {
    /// The inside of `outline`, by the non-zero rule.
    pub fn fill(outline: impl Into<Outline>, brush: impl Into<Brush>) -> Self {
        let (rule, stroke, tint, transform, blend) = Default::default();
        Self { outline: outline.into(), rule, stroke, brush: brush.into(), tint, transform, blend }
    }

    /// A line along `outline`.
    pub fn stroke(outline: impl Into<Outline>, stroke: impl Into<Stroke>, brush: impl Into<Brush>) -> Self {
        Self { stroke: Some(stroke.into()), ..Self::fill(outline, brush) }
    }

    setters!(rule: FillRule, tint: Color, transform: Affine2, blend: Blend);
}
