//! Outlines to coverage masks, by tiny-skia.

use tiny_skia::{FillRule, Path, PathBuilder};
use verbatick_draw::PathSegment;
use verbatick_math::UVec2;

use super::geometry::Transform;
use crate::Mask;

/// tiny-skia takes 16 samples in a pixel, which shows in small text. Small masks take this many times more each way.
const OVERSAMPLING: u32 = 4;
const MAX_OVERSAMPLED_SIDE: u32 = 64;

/// The path, unless it is empty.
pub(super) fn path(segments: &[PathSegment]) -> Option<Path> {
    let mut builder = PathBuilder::new();
    for segment in segments {
        match *segment {
            PathSegment::MoveTo(to) => builder.move_to(to.x, to.y),
            PathSegment::LineTo(to) => builder.line_to(to.x, to.y),
            PathSegment::QuadTo(a, to) => builder.quad_to(a.x, a.y, to.x, to.y),
            PathSegment::CubicTo(a, b, to) => builder.cubic_to(a.x, a.y, b.x, b.y, to.x, to.y),
            PathSegment::Close => builder.close(),
        }
    }
    builder.finish()
}

/// Fills `path` by the non-zero rule into a mask of `size`, unless that has no area.
pub(super) fn fill(path: &Path, to_mask: &Transform, size: UVec2) -> Option<Mask> {
    let factor = if size.max_element() <= MAX_OVERSAMPLED_SIDE { OVERSAMPLING } else { 1 };
    let [[a, b], [c, d], [x, y]] =
        [to_mask.x_axis, to_mask.y_axis, to_mask.origin].map(|pair| pair.map(|n| (n * f64::from(factor)) as f32));
    let mut fine = tiny_skia::Mask::new(size.x * factor, size.y * factor)?;
    fine.fill_path(path, FillRule::Winding, true, tiny_skia::Transform::from_row(a, b, c, d, x, y));
    if factor == 1 {
        return Some(Mask::new(size, fine.data().into()));
    }
    Some(Mask::new(size, quartered(fine.data(), size).collect()))
}

/// The mean of each block of four by four in a mask that is four times `size`.
pub(super) fn quartered(fine: &[u8], size: UVec2) -> impl Iterator<Item = u8> {
    const SIDE: usize = OVERSAMPLING as usize;
    let width = size.x as usize;
    let blocks = fine.as_chunks::<SIDE>().0;
    let mean = move |index: usize| {
        let top = index / width * width * SIDE + index % width;
        let sum: usize = (0..SIDE).flat_map(|row| blocks[top + row * width]).map(usize::from).sum();
        ((sum + SIDE * SIDE / 2) / (SIDE * SIDE)) as u8
    };
    (0..width * size.y as usize).map(mean)
}
