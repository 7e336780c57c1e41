use verbatick_draw::Filter;
use verbatick_math::IVec2;

use crate::{Axis, PixelRect};
#[cfg(doc)]
use crate::{Frame, RoundedBox};

/// Some pixels of a rectangle, and how to colour them.
///
/// With `a ⊗ b` for `a × b ÷ 255` rounded to the nearest integer, each pixel of the bounds is blended with a `source`
/// of `color ⊗ paint`, channel by channel. The paint is zero where it does not cover.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Quad {
    /// The pixels that it may touch: already clipped, never empty, and within its layer.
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
    /// `source`.
    Replace,
    /// `pixel + source ⊗ (255 − pixel alpha)`, with an alpha of zero. It adds a light where alpha marks no shadow, and
    /// wipes the marks.
    Light,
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
    /// The image of this one of [`Frame::masked_images`]. The source is `(color ⊗ texel) ⊗ coverage`.
    MaskedImage(u32),
    /// This one of [`Frame::triangles`].
    Triangle(u32),
    /// This one of [`Frame::effects`]. The quad is white, and replaces what lies behind.
    Effect(u32),
    /// This one of the frame's materials.
    Material(u32),
}

/// Texels that a quad can read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Texture {
    /// An index into [`Frame::images`].
    Image(u32),
    /// An index into [`Frame::layers`], and never the layer that is being drawn.
    Layer(u32),
}

/// How a quad reads an image. It covers the pixels that both axes cover.
///
/// [`Filter::Nearest`] reads the texel that the axes give. [`Filter::Bilinear`] mixes that texel with the next by
/// `(a × (256 − weight) + b × weight + 128) >> 8`, first along `u` in two rows and then along `v`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ImagePaint {
    /// What it reads.
    pub texture: Texture,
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
