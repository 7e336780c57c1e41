//! Outlines to coverage. tiny-skia is given only straight lines that lie within its mask, because the way in which it
//! clips curves differs from platform to platform.

use tiny_skia::PathBuilder;
use verbatick_draw::{FillRule, Outline, PathSegment};
use verbatick_math::UVec2;

use super::measure::{length, scaling};
use crate::prepare::geometry::{Point, Transform, greater, lesser, point};

/// How far, in pixels, a line may stray from the curve that it stands for.
const TOLERANCE: f64 = 0.05;

/// A curve that needs more lines than this is halved first, so that what is out of sight can be skipped.
const MAX_LINES: f64 = 32.0;

/// Past this many halvings, the precision of the curve's points is spent.
const MAX_HALVINGS: u32 = 40;

/// tiny-skia logs a warning for a path that is no wider or higher than a tenth of this.
const SLIVER: f32 = 1.0 / 400.0;

/// A cubic Bézier curve.
pub(super) type Curve = [Point; 4];

/// How much `outline` covers of each pixel of a mask of `size`, row after row, unless it plainly misses them all.
pub(in crate::prepare) fn cover(
    outline: &Outline,
    rule: FillRule,
    to_mask: &Transform,
    size: UVec2,
) -> Option<Vec<u8>> {
    let size_exactly = [size.x.into(), size.y.into()];
    let mut pen =
        Pen { lines: PathBuilder::new(), size: size_exactly, at: to_mask.origin, corner: None, pending: None };
    let mut start = pen.at;
    let place = |at| to_mask.point(point(at));
    for segment in outline.segments() {
        match *segment {
            PathSegment::MoveTo(to) => {
                pen.close(start);
                start = place(to);
                pen.at = start;
            }
            PathSegment::LineTo(to) => pen.line_to(place(to)),
            PathSegment::QuadTo(control, to) => {
                let (control, to) = (place(control), place(to));
                pen.curve([pen.at, mix(pen.at, control, 2.0 / 3.0), mix(to, control, 2.0 / 3.0), to], 0);
            }
            PathSegment::CubicTo(a, b, to) => pen.curve([pen.at, place(a), place(b), place(to)], 0),
            PathSegment::Close => pen.close(start),
        }
    }
    pen.close(start);

    let lines =
        pen.lines.finish().filter(|lines| lines.bounds().width() > SLIVER && lines.bounds().height() > SLIVER)?;
    let mut mask = tiny_skia::Mask::new(size.x, size.y)?;
    let rule = if rule == FillRule::EvenOdd { tiny_skia::FillRule::EvenOdd } else { tiny_skia::FillRule::Winding };
    mask.fill_path(&lines, rule, true, tiny_skia::Transform::identity());
    Some(mask.take())
}

/// As [`cover`], which takes 16 samples in a pixel, but with 256. That shows in small things, and costs in large ones.
pub(in crate::prepare) fn cover_finely(
    outline: &Outline,
    rule: FillRule,
    to_mask: &Transform,
    size: UVec2,
) -> Option<Vec<u8>> {
    let fine = cover(outline, rule, &scaling([4.0; 2], [0.0; 2]).after(to_mask), size * 4)?;
    Some(crate::prepare::raster::quartered(&fine, size).collect())
}

pub(super) fn mix(from: Point, to: Point, fraction: f64) -> Point {
    [0, 1].map(|i| from[i] + (to[i] - from[i]) * fraction)
}

/// The parts of a curve before and after a fraction of the way.
pub(super) fn split([a, b, c, d]: Curve, fraction: f64) -> [Curve; 2] {
    let [ab, bc, cd] = [mix(a, b, fraction), mix(b, c, fraction), mix(c, d, fraction)];
    let [abc, bcd] = [mix(ab, bc, fraction), mix(bc, cd, fraction)];
    let middle = mix(abc, bcd, fraction);
    [[a, ab, abc, middle], [middle, bcd, cd, d]]
}

/// Presses what lies outside the mask flat against its sides, which leaves the winding of every point inside as it was.
struct Pen {
    lines: PathBuilder,
    size: Point,
    at: Point,
    /// The latest corner in `lines`, if a contour is open.
    corner: Option<[f32; 2]>,
    /// The corner after it, held back in case the next one lies further along the same row or column.
    pending: Option<[f32; 2]>,
}

impl Pen {
    fn curve(&mut self, curve: Curve, halvings: u32) {
        let [a, b, c, d] = curve;
        let beside = |i: usize| curve.iter().all(|at| at[i] <= 0.0) || curve.iter().all(|at| at[i] >= self.size[i]);
        if beside(0) || beside(1) || halvings == MAX_HALVINGS {
            return self.line_to(d);
        }
        let bend = |a: Point, b: Point, c: Point| length([0, 1].map(|i| a[i] - 2.0 * b[i] + c[i]));
        let lines = (0.75 / TOLERANCE * greater(bend(a, b, c), bend(b, c, d))).sqrt() + 1.0;
        if lines > MAX_LINES {
            return split(curve, 0.5).into_iter().for_each(|half| self.curve(half, halvings + 1));
        }
        let lines = lines as u32;
        for line in 1..lines {
            self.line_to(split(curve, f64::from(line) / f64::from(lines))[1][0]);
        }
        self.line_to(d);
    }

    #[inline]
    fn line_to(&mut self, to: Point) {
        let from = std::mem::replace(&mut self.at, to);
        if self.corner.is_none() {
            self.add(from);
        }
        let side = |at: Point| [0, 1].map(|i| (at[i] < 0.0, at[i] > self.size[i]));
        if side(from) != side(to) {
            self.add_crossings(from, to);
        }
        self.add(to);
    }

    /// Adds the points at which a line crosses the lines that the mask's sides lie on.
    fn add_crossings(&mut self, from: Point, to: Point) {
        let mut crossings = [(0, 0.0), (0, self.size[0]), (1, 0.0), (1, self.size[1])].map(|(i, edge)| {
            let fraction = (edge - from[i]) / (to[i] - from[i]);
            let mut at = mix(from, to, fraction);
            at[i] = edge;
            ((from[i] < edge) != (to[i] < edge), fraction, at)
        });
        // On a very long line the fractions tie, but the places still tell the order.
        let along = usize::from((to[1] - from[1]).abs() > (to[0] - from[0]).abs());
        let progress = |at: Point| if to[along] < from[along] { -at[along] } else { at[along] };
        crossings.sort_by(|a, b| a.1.total_cmp(&b.1).then(progress(a.2).total_cmp(&progress(b.2))));
        crossings.into_iter().filter(|(crosses, ..)| *crosses).for_each(|(.., at)| self.add(at));
    }

    #[inline]
    fn add(&mut self, at: Point) {
        let at = [0, 1].map(|i| lesser(greater(at[i], 0.0), self.size[i]) as f32);
        match (self.corner, self.pending) {
            (None, _) => {
                self.lines.move_to(at[0], at[1]);
                self.corner = Some(at);
                return;
            }
            (Some(corner), Some(pending)) if !(0..2).any(|i| corner[i] == pending[i] && pending[i] == at[i]) => {
                self.lines.line_to(pending[0], pending[1]);
                self.corner = self.pending;
            }
            _ => {}
        }
        self.pending = Some(at);
    }

    fn close(&mut self, start: Point) {
        if self.corner.is_some() {
            self.line_to(start);
        }
        if let Some([x, y]) = self.pending {
            self.lines.line_to(x, y);
        }
        (self.at, self.corner, self.pending) = (start, None, None);
    }
}
