//! Where a pass's commands go.

use verbatick_draw::{Blend, Color};

use super::Fault;
use super::geometry::{Point, Transform};
use super::layers::{LayerPool, Mark};
use crate::{Frame, MAX_MASK_BYTES, MAX_QUADS, MAX_STAGES, Mask, MaskPaint, Paint, PixelRect, Quad, QuadBlend};

pub(super) struct Target<'a> {
    pub(super) frame: &'a mut Frame,
    /// From the command's coordinates to the pixels being drawn.
    pub(super) camera: Transform,
    pub(super) region: Region,
    pub(super) pool: &'a mut LayerPool,
    /// Pixels to a view unit.
    pub(super) unit: f64,
    /// The corners of the pass's viewport, in pixels.
    pub(super) viewport: [Point; 2],
    /// Where the latest group starts.
    pub(super) group: Option<Mark>,
}

/// The pixels that may be drawn. A clip of any other shape is applied when it ends.
#[derive(Clone, Copy)]
pub(super) struct Region {
    pub(super) bounds: PixelRect,
}

impl Target<'_> {
    /// Adds a quad, whose bounds lie within the region's and are not empty.
    #[inline(always)]
    pub(super) fn add(&mut self, bounds: PixelRect, Ink { color, blend }: Ink, paint: Paint) {
        self.frame.has_other_blends |= blend != QuadBlend::Over;
        self.frame.quads.push(Quad { bounds, color, blend, paint });
    }

    /// Adds a quad that shows an image through a mask, within which its bounds lie.
    pub(super) fn add_masked(&mut self, bounds: PixelRect, ink: Ink, image: Paint, mask: MaskPaint) {
        let Paint::Image(image) = image else { unreachable!("the paint comes from `Placed::paint`") };
        self.frame.masked_images.push((image, mask));
        self.add(bounds, ink, Paint::MaskedImage(self.frame.masked_images.len() as u32 - 1));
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
        let Frame { quads, stages, mask_bytes, words, .. } = &*self.frame;
        let bytes = mask_bytes + size_of_val(&words[..]);
        let too_large = quads.len() > MAX_QUADS || stages.len() > MAX_STAGES || bytes > MAX_MASK_BYTES;
        if too_large { Err(Fault::TooLarge) } else { Ok(()) }
    }
}

/// A quad's colour, and how it blends.
#[derive(Clone, Copy)]
pub(super) struct Ink {
    pub(super) color: [u8; 4],
    pub(super) blend: QuadBlend,
}

impl Ink {
    /// Puts the paint in place of what lies behind.
    pub(super) const REPLACE: Self = Self { color: [255; 4], blend: QuadBlend::Replace };

    /// Puts a solid colour in place of what lies behind.
    pub(super) const fn fill(color: [u8; 4]) -> Self {
        Self { color, blend: QuadBlend::Replace }
    }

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
