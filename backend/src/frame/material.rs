use std::ops::Range;

use verbatick_material::{Program, TEXTURE_SLOTS};

use crate::{Axis, PixelRect, Texture};

/// Pixels that a [`Program`] colours. It covers those that both axes cover.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct MaterialPaint {
    /// What colours them.
    pub program: Program,
    /// The words that [`Program::bind`] gave, as indices into [`Frame::words`](crate::Frame::words).
    pub words: Range<usize>,
    /// The texels that the program finds in each slot. None of the rectangles is empty.
    pub textures: [(Texture, PixelRect); TEXTURE_SLOTS],
    /// The axes that say what it covers.
    pub axes: [Axis; 2],
}
