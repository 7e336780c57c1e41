//! The shape of a glyph, with or without a border, and its mask under a transform.

use verbatick_draw::{FillRule, LineJoin, Outline, Stroke};
use verbatick_math::{Rect, UVec2};

use crate::Mask;
use crate::prepare::geometry::{Point, Transform, point};
use crate::prepare::primitives::polygon::{cover, cover_finely};
use crate::prepare::primitives::stroke::stroked;

/// A border is measured in parts of an em, of which there are this many.
pub(super) const BORDER_STEPS: f32 = 4096.0;

/// A border is true to the pixel up to this many pixels to the em.
const BORDER_RESOLUTION: f64 = 256.0;

/// Masks up to this size are sampled more finely, since a coarse edge shows in small text.
const MAX_FINE_SIDE: u32 = 64;

/// What is made of a glyph.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Cut {
    /// How far it is grown, in [`BORDER_STEPS`].
    pub(super) border: u16,
    /// Whether the glyph itself is then taken out.
    pub(super) is_hollow: bool,
    /// Whether it covers just the pixels whose centres it holds, and its border has square corners.
    pub(super) is_crisp: bool,
}

/// In ems.
pub(super) struct Stamp {
    glyph: Outline,
    border: Option<Outline>,
    bounds: Rect,
    cut: Cut,
}

impl Stamp {
    /// There is none of an empty outline.
    pub(super) fn new(glyph: Outline, cut: Cut) -> Option<Self> {
        if glyph.is_empty() || !glyph.is_finite() {
            return None;
        }
        let mut pen = Stroke::new(2.0 * f32::from(cut.border) / BORDER_STEPS);
        // That limit keeps right angles, and cuts off spikes.
        (pen.join, pen.miter_limit) = (if cut.is_crisp { LineJoin::Miter } else { LineJoin::Round }, 1.5);
        let border = (cut.border > 0).then(|| stroked(&glyph, &pen, BORDER_RESOLUTION));
        let bounds = border.iter().map(Outline::bounds).fold(glyph.bounds(), Rect::union);
        Some(Self { glyph, border, bounds, cut })
    }

    pub(super) fn bytes(&self) -> usize {
        self.border.iter().chain([&self.glyph]).map(|outline| size_of_val(outline.segments())).sum()
    }

    pub(super) fn extent(&self, transform: &Transform) -> [Point; 2] {
        transform.extent(point(self.bounds.min), point(self.bounds.max))
    }

    /// A mask of `size`, unless it would plainly be empty.
    pub(super) fn mask(&self, to_mask: &Transform, size: UVec2) -> Option<Mask> {
        let fill = match size.max_element() <= MAX_FINE_SIDE {
            _ if self.cut.is_crisp => cover_centres,
            true => cover_finely,
            false => cover,
        };
        let [glyph, border] = [Some(&self.glyph), self.border.as_ref()]
            .map(|outline| outline.and_then(|outline| fill(outline, FillRule::NonZero, to_mask, size)));
        let coverage = match (glyph, border) {
            (Some(glyph), Some(border)) => {
                let combine =
                    |(glyph, border): (u8, u8)| glyph.max(border) - if self.cut.is_hollow { glyph } else { 0 };
                glyph.into_iter().zip(border).map(combine).collect()
            }
            (glyph, border) => border.or(glyph.filter(|_| !self.cut.is_hollow))?.into(),
        };
        Some(Mask::new(size, coverage))
    }
}

/// All or nothing of each pixel, by how much is covered of its middle: a fifth of it each way, in a small mask.
fn cover_centres(outline: &Outline, rule: FillRule, to_mask: &Transform, size: UVec2) -> Option<Vec<u8>> {
    let parts = if size.max_element() <= 4 * MAX_FINE_SIDE { 5 } else { 1 };
    let enlarged = Transform { x_axis: [parts.into(), 0.0], y_axis: [0.0, parts.into()], origin: [0.0; 2] };
    let fine = cover(outline, rule, &enlarged.after(to_mask), size * parts)?;
    let (parts, middle) = (parts as usize, parts as usize / 2);
    let rows = fine.chunks(size.x as usize * parts).skip(middle).step_by(parts);
    Some(rows.flat_map(|row| row[middle..].iter().step_by(parts)).map(|part| (part >> 7) * 255).collect())
}
