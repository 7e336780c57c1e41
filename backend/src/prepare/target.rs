//! Where a pass's commands go.

use verbatick_draw::{Blend, Color};

use super::Fault;
use super::clip::Region;
use super::geometry::Transform;
use crate::{Frame, MAX_MASK_BYTES, MAX_QUADS, Mask, Paint, PixelRect, Quad, QuadBlend};

pub(super) struct Target<'a> {
    pub(super) frame: &'a mut Frame,
    /// From the command's coordinates to the pixels being drawn.
    pub(super) camera: Transform,
    pub(super) region: Region,
}

impl Target<'_> {
    /// Adds a quad, whose bounds lie within the region's and are not empty.
    #[inline]
    pub(super) fn add(&mut self, bounds: PixelRect, Ink { color, blend }: Ink, paint: Paint) {
        self.region.add(Quad { bounds, color, blend, paint }, &mut self.frame.quads);
    }

    /// The mask's index in the frame. It is added unless it is at `known`, the index that this last gave for it.
    #[inline]
    pub(super) fn add_mask(&mut self, mask: &Mask, known: u32) -> u32 {
        if self.frame.masks.get(known as usize).is_some_and(|held| held.id() == mask.id()) {
            return known;
        }
        self.frame.mask_bytes += mask.coverage().len();
        self.frame.masks.push(mask.clone());
        self.frame.masks.len() as u32 - 1
    }

    /// Refuses a frame that has outgrown its limits. A command that can add much calls it as it goes.
    #[inline]
    pub(super) fn check_size(&self) -> Result<(), Fault> {
        let too_large = self.frame.quads.len() > MAX_QUADS || self.frame.mask_bytes > MAX_MASK_BYTES;
        if too_large { Err(Fault::TooLarge) } else { Ok(()) }
    }
}

/// A quad's colour, and how it blends.
#[derive(Clone, Copy)]
pub(super) struct Ink {
    color: [u8; 4],
    blend: QuadBlend,
}

impl Ink {
    #[inline]
    pub(super) fn new(color: Color, blend: Blend) -> Self {
        let color @ [r, g, b, _] = color.premultiplied();
        match blend {
            // Adding light is blending a premultiplied colour that covers nothing, so it needs no state of its own.
            Blend::Additive => Self { color: [r, g, b, 0], blend: QuadBlend::Over },
            Blend::Multiply => Self { color, blend: QuadBlend::Multiply },
            Blend::Screen => Self { color, blend: QuadBlend::Screen },
            _ => Self { color, blend: QuadBlend::Over },
        }
    }

    #[inline]
    pub(super) fn is_invisible(self) -> bool {
        self.color == [0; 4]
    }
}
