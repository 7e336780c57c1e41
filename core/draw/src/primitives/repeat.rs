use serde::{Deserialize, Serialize};
use verbatick_math::{Affine2, Rect, Vec2};

use crate::{Blend, Color, Filter, ImageId};

/// The thickness of each side of a [`NineSlice`], in the image's pixels. One number converts into four equal sides.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Borders {
    /// The left side.
    pub left: u32,
    /// The top.
    pub top: u32,
    /// The right side.
    pub right: u32,
    /// The bottom.
    pub bottom: u32,
}

impl From<u32> for Borders {
    fn from(side: u32) -> Self {
        Self { left: side, top: side, right: side, bottom: side }
    }
}

/// How a part of a [`NineSlice`] fills its room.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum SliceFill {
    /// It is stretched.
    #[default]
    Stretch,
    /// It is repeated from the top left, and the last copy is cut off.
    Repeat,
    /// It is left out.
    Empty,
}

/// An image whose corners keep their size while its edges and middle fill a rectangle: a panel or a button.
///
/// Where the rectangle is too small for two opposite borders, they shrink to fit it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct NineSlice {
    /// What to draw.
    pub image: ImageId,
    /// The part to draw, in the image's pixels, or all of it. It is widened to whole pixels.
    pub source: Option<Rect>,
    /// Where the source is cut.
    pub borders: Borders,
    /// Its place and size, before `transform`. A negative width or height flips it.
    pub rect: Rect,
    /// The size of one of the image's pixels in a corner, and in whatever repeats.
    pub scale: f32,
    /// How the four edges fill their room.
    pub edges: SliceFill,
    /// How the middle fills its room.
    pub middle: SliceFill,
    /// From `rect` to the pass's coordinates.
    pub transform: Affine2,
    /// Multiplies every pixel.
    pub tint: Color,
    /// How the image is read.
    pub filter: Filter,
    /// How it combines with what lies behind.
    pub blend: Blend,
}

impl NineSlice {
    /// The whole of `image` over `rect`, with a unit to a pixel in the corners and the rest stretched.
    pub fn new(image: ImageId, rect: Rect, borders: impl Into<Borders>) -> Self {
        let (source, edges, middle, transform, tint, filter, blend) = Default::default();
        Self { image, source, borders: borders.into(), rect, scale: 1.0, edges, middle, transform, tint, filter, blend }
    }

    setters!(source: impl Into<Option<Rect>>, scale: f32, edges: SliceFill, middle: SliceFill);
    setters!(transform: Affine2, tint: Color, filter: Filter, blend: Blend);
}

/// An image repeated over a rectangle. It costs what its visible part costs, and filtering runs on across the repeats.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct TiledSprite {
    /// What to draw.
    pub image: ImageId,
    /// The part to repeat, in the image's pixels, or all of it. It is widened to whole pixels.
    pub source: Option<Rect>,
    /// What it fills, before `transform`. A negative width or height flips it.
    pub rect: Rect,
    /// The size of one of the image's pixels.
    pub scale: Vec2,
    /// From the corner of `rect` to the corner of a copy. Change it to scroll.
    pub offset: Vec2,
    /// From `rect` to the pass's coordinates.
    pub transform: Affine2,
    /// Multiplies every pixel.
    pub tint: Color,
    /// How the image is read.
    pub filter: Filter,
    /// How it combines with what lies behind.
    pub blend: Blend,
}

impl TiledSprite {
    /// The whole of `image`, with a unit to a pixel, repeated from the corner of `rect`.
    pub fn new(image: ImageId, rect: Rect) -> Self {
        let (source, offset, transform, tint, filter, blend) = Default::default();
        Self { image, source, rect, scale: Vec2::ONE, offset, transform, tint, filter, blend }
    }

    setters!(source: impl Into<Option<Rect>>, scale: Vec2, offset: Vec2);
    setters!(transform: Affine2, tint: Color, filter: Filter, blend: Blend);
}
