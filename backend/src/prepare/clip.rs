//! Clips. They are settled here, by cutting quads down, so backends know nothing of them.

use verbatick_math::Rect;

use super::geometry::{Transform, negligible, pixels_around, pixels_between, point};
use crate::{Axis, PixelRect, Quad};

/// The pixels that may be drawn.
#[derive(Clone, Copy, Debug)]
pub(super) struct Region {
    pub(super) bounds: PixelRect,
    /// What the clips in force share, in the pass's coordinates.
    rect: Option<Rect>,
    /// Which pixels of the bounds are in it, when the camera is turned.
    slant: Option<[Axis; 2]>,
}

impl Region {
    pub(super) fn new(bounds: PixelRect) -> Self {
        Self { bounds, rect: None, slant: None }
    }

    /// The part of it that lies in `rect`, as seen through `camera`.
    pub(super) fn narrowed(&self, rect: Rect, camera: &Transform) -> Self {
        let rect = self.rect.map_or(rect, |outer| outer.intersection(rect));
        let nothing = Self { bounds: PixelRect::default(), rect: Some(rect), slant: None };
        if rect.is_empty() {
            return nothing;
        }
        let (min, max) = (point(rect.min), point(rect.max));
        let extent = camera.extent(min, max);
        let (across, down) = (camera.vector([max[0] - min[0], 0.0]), camera.vector([0.0, max[1] - min[1]]));
        if (0..2).any(|i| negligible(across[i]) && negligible(down[1 - i])) {
            return Self { bounds: pixels_between(extent[0], extent[1], self.bounds), ..nothing };
        }
        let bounds = pixels_around(extent, 0.5, self.bounds);
        let Some(inverse) = camera.inverse().filter(|_| !bounds.is_empty()) else { return nothing };
        let axes = [0, 1].map(|i| {
            let (middle, slope) = (inverse[i].range(bounds).0, inverse[i].slope());
            let covered = [min[i], max[i]].map(|edge| (edge - middle) / slope);
            inverse[i].shifted(-middle).scaled(1.0 / slope).to_axis(bounds, Some(covered))
        });
        let [Some(x), Some(y)] = axes else { return nothing };
        Self { bounds, slant: Some([x, y]), ..nothing }
    }

    /// Adds the part of `quad` that is in the region. The quad's bounds already lie within the region's.
    #[inline]
    pub(super) fn add(&self, quad: Quad, quads: &mut Vec<Quad>) {
        match &self.slant {
            None => quads.push(quad),
            Some(slant) => add_in_strips(quad, slant, quads),
        }
    }
}

/// Adds one quad for each run of rows that the axes cut alike.
#[cold]
fn add_in_strips(quad: Quad, [x, y]: &[Axis; 2], quads: &mut Vec<Quad>) {
    let first = quads.len();
    for row in quad.bounds.rows() {
        let columns = y.covered(x.covered(quad.bounds.columns(), row), row);
        let (left, top, right) = (columns.start as u16, row as u16, columns.end as u16);
        match quads[first..].last_mut().map(|strip| &mut strip.bounds) {
            _ if columns.is_empty() => {}
            Some(strip) if (strip.left, strip.right, strip.bottom) == (left, right, top) => strip.bottom += 1,
            _ => quads.push(Quad { bounds: PixelRect { left, top, right, bottom: top + 1 }, ..quad }),
        }
    }
}
