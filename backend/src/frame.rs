use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use verbatick_draw::{Filter, Image, ImageId};
use verbatick_math::{IVec2, UVec2, Vec2};

use crate::{Axis, DrawError, PixelRect};

/// A set of things that a frame may hold. Each level includes those below it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FeatureLevel(u32);

impl FeatureLevel {
    /// Quads painted solid, from an image, through a mask or as a shape, and blended over what lies behind.
    pub const QUADS: Self = Self(1);

    /// The level with this number.
    pub const fn new(number: u32) -> Self {
        Self(number)
    }
}

impl fmt::Display for FeatureLevel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A draw list, lowered for one output size. To draw it, fill the output with [`Frame::background`], then blend each
/// of [`Frame::quads`] over it in order.
#[derive(Clone, Debug)]
pub struct Frame {
    pub(crate) size: UVec2,
    pub(crate) background: [u8; 4],
    pub(crate) quads: Vec<Quad>,
    pub(crate) images: Vec<(ImageId, Image)>,
    pub(crate) masks: Vec<Mask>,
    pub(crate) mask_bytes: usize,
    pub(crate) boxes: Vec<RoundedBox>,
}

impl Frame {
    /// The size of the output in pixels. A side is zero while a window is minimised.
    pub fn size(&self) -> UVec2 {
        self.size
    }

    /// The lowest level at which a backend can draw it.
    pub fn feature_level(&self) -> FeatureLevel {
        FeatureLevel::QUADS
    }

    /// Refuses a frame that a backend of the level `supported` cannot draw, or that has no pixels.
    /// Every backend calls this first.
    pub fn check(&self, supported: FeatureLevel) -> Result<(), DrawError> {
        if self.feature_level() > supported {
            Err(DrawError::FeatureLevel { needed: self.feature_level(), supported })
        } else if self.is_empty() {
            Err(DrawError::OutputSize { width: self.size.x, height: self.size.y })
        } else {
            Ok(())
        }
    }

    /// Whether the output has no pixels.
    pub fn is_empty(&self) -> bool {
        self.size.min_element() == 0
    }

    /// The premultiplied colour that every pixel starts with.
    pub fn background(&self) -> [u8; 4] {
        self.background
    }

    /// The quads, in painting order.
    pub fn quads(&self) -> &[Quad] {
        &self.quads
    }

    /// The images that the quads read, each once. An id whose [`Image::revision`] has changed was replaced.
    pub fn images(&self) -> &[(ImageId, Image)] {
        &self.images
    }

    /// The masks that the quads read, each once.
    pub fn masks(&self) -> &[Mask] {
        &self.masks
    }

    /// The shapes that the quads draw.
    pub fn boxes(&self) -> &[RoundedBox] {
        &self.boxes
    }
}

/// Some pixels of a rectangle, and how to colour them.
///
/// With `a ⊗ b` for `a × b ÷ 255` rounded to the nearest integer, each channel of a covered pixel becomes
/// `min(source + pixel ⊗ (255 − source alpha), 255)`, where `source` is `color ⊗ paint`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Quad {
    /// The pixels that it may touch: already clipped, never empty, and within the output.
    pub bounds: PixelRect,
    /// The premultiplied colour that multiplies the paint. An additive quad has an alpha of zero.
    pub color: [u8; 4],
    /// How it combines with what lies behind.
    pub blend: QuadBlend,
    /// What it shows.
    pub paint: Paint,
}

/// How a quad's `source` combines with the `pixel` behind it. Sums stop at 255.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum QuadBlend {
    /// `source + pixel ⊗ (255 − source alpha)`.
    Over,
    /// `pixel ⊗ (source + 255 − source alpha)`.
    Multiply,
    /// `source + pixel ⊗ (255 − source)`.
    Screen,
}

/// Four channels for each pixel of a quad. Higher feature levels add kinds.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Paint {
    /// 255 in every channel.
    Solid,
    /// The texels of an image.
    Image(ImagePaint),
    /// A mask's coverage in every channel.
    Mask(MaskPaint),
    /// A shape's coverage in every channel.
    Shape(ShapePaint),
}

/// How a quad reads an image. It covers the pixels that both axes cover.
///
/// [`Filter::Nearest`] reads the texel that the axes give. [`Filter::Bilinear`] mixes that texel with the next by
/// `(a × (256 − weight) + b × weight + 128) >> 8`, first along `u` in two rows and then along `v`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ImagePaint {
    /// An index into [`Frame::images`].
    pub image: u32,
    /// The part of the image to which every texel is clamped. It is never empty.
    pub source: PixelRect,
    /// How texels are read.
    pub filter: Filter,
    /// The column, counted from the left of `source`.
    pub u: Axis,
    /// The row, counted from the top of `source`.
    pub v: Axis,
}

/// A mask laid over the output, pixel for pixel. The quad's bounds lie within it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct MaskPaint {
    /// An index into [`Frame::masks`].
    pub mask: u32,
    /// Where the mask's top-left pixel lies in the output.
    pub corner: IVec2,
}

/// Where a [`RoundedBox`] lies. Its coverage is zero wherever an axis does not cover.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ShapePaint {
    /// An index into [`Frame::boxes`].
    pub shape: u32,
    /// The distance in pixels across the shape's left and right sides.
    pub x: Axis,
    /// The distance in pixels across its top and bottom.
    pub y: Axis,
}

/// A rectangle, rounded rectangle, circle or line, in the coordinates of a [`ShapePaint`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct RoundedBox {
    /// Its middle.
    pub center: Vec2,
    /// From its middle to its sides.
    pub half_size: Vec2,
    /// The two radii of each corner.
    pub radius: Vec2,
    /// The thickness of its outline, which is less than `half_size`. Without one, it is filled.
    pub outline: Option<Vec2>,
    /// The cosine of the angle between the directions in which the two coordinates grow.
    pub skew: f32,
}

impl RoundedBox {
    /// A corner with a radius below this is square.
    pub const MIN_RADIUS: f32 = 1.0 / 64.0;

    /// How much of the pixel at `point` it covers. This is the formula that every backend follows.
    pub fn coverage(&self, point: Vec2) -> u8 {
        let point = point - self.center;
        let outer = self.filled(point, self.half_size, self.radius);
        let inner = self.outline.map_or(0.0, |width| self.filled(point, self.half_size - width, self.radius - width));
        ((outer - inner) * 255.0 + 0.5) as u8
    }

    fn filled(&self, point: Vec2, half_size: Vec2, radius: Vec2) -> f32 {
        use verbatick_math::{clamp, max, min};

        let inside = half_size - point.abs();
        let sides = (inside + 0.5).min(half_size * 2.0).clamp(Vec2::ZERO, Vec2::ONE);
        let square = sides.x * sides.y;
        let corner = radius - inside;
        if radius.min_element() < Self::MIN_RADIUS || corner.min_element() <= 0.0 {
            return square;
        }
        // The distance to an ellipse, to first order: how far its equation is from holding, over its slope.
        let unit = corner * (1.0 / radius);
        let reach = (unit.x * unit.x + unit.y * unit.y).sqrt();
        let (slope_x, slope_y) = (unit.x * radius.y, unit.y * radius.x);
        let cross = if point.x * point.y < 0.0 { -2.0 * self.skew } else { 2.0 * self.skew };
        let slope = max(slope_x * slope_x + slope_y * slope_y + cross * slope_x * slope_y, 1e-20).sqrt();
        let distance = (reach - 1.0) * reach * (radius.x * radius.y) / slope;
        min(square, clamp(0.5 - distance, 0.0, 1.0))
    }
}

/// A byte of coverage for each pixel of a rectangle, such as a glyph's. It never changes, and clones share the bytes.
#[derive(Clone)]
pub struct Mask {
    id: u64,
    size: UVec2,
    coverage: Arc<[u8]>,
}

impl Mask {
    pub(crate) fn new(size: UVec2, coverage: Arc<[u8]>) -> Self {
        static NEXT_ID: AtomicU64 = AtomicU64::new(0);
        Self { id: NEXT_ID.fetch_add(1, Ordering::Relaxed), size, coverage }
    }

    /// A number that only this mask and its clones have, by which a backend knows what it has already uploaded.
    pub fn id(&self) -> u64 {
        self.id
    }

    /// Its width and height.
    #[inline]
    pub fn size(&self) -> UVec2 {
        self.size
    }

    /// Its bytes, row after row with no padding.
    #[inline]
    pub fn coverage(&self) -> &[u8] {
        &self.coverage
    }
}

impl fmt::Debug for Mask {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Mask({}×{})", self.size.x, self.size.y)
    }
}
