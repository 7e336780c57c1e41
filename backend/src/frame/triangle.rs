use crate::{Axis, ImagePaint};

/// A triangle of a mesh or of a shadow. Its paint is `color ⊗ texel`.
///
/// Its coordinates are right only at the pixels that it covers.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Triangle {
    /// It covers the pixels that all three cover: those at which each coordinate is zero or more.
    pub edges: [Axis; 3],
    /// Each channel of its colour is the whole part of one of these, clamped from 0 to 255.
    pub color: [Axis; 4],
    /// Its texels, which are otherwise white. The axes cover every pixel.
    pub image: Option<ImagePaint>,
    /// Whether each texel's column and row are taken modulo the size of the source, after those below zero have been
    /// made zero, and not clamped to it.
    pub repeat: bool,
}

impl Triangle {
    /// The [`Axis::fraction_bits`] of every colour.
    pub const COLOR_BITS: u32 = 20;
}
