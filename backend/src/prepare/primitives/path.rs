//! Paths to quads. A path is cut into squares that move with it, each of which is rasterised once for each quarter of
//! a pixel that it comes to lie on. So neither a clip nor a cache changes a pixel, and what is out of sight costs nothing.

use verbatick_draw::{Brush, Color, Path, PathSegment};
use verbatick_math::{IVec2, UVec2, Vec2};

use super::figure::{self, Figure, Figures};
use super::gradient::{self, Ramps};
use super::measure::magnification;
use super::polygon::cover;
use crate::prepare::cache::Cache;
use crate::prepare::geometry::{Point, Transform, greater, lesser, pixels_around, point, round};
use crate::prepare::images::ImageTable;
use crate::prepare::{Fault, Ink, Target};
use crate::{Mask, MaskPaint, Paint, PixelRect};

const BUDGET: usize = 64 << 20;

/// The side of a square, in pixels.
const SIDE: i32 = 256;

/// A path's origin is placed to one part in this many of a pixel.
const PHASES: i32 = 4;

/// Pixels further away than this are all alike.
const FAR: f64 = (1 << 28) as f64;

pub(super) struct Paths {
    squares: Cache<SquareKey, Square>,
    ramps: Ramps,
}

#[derive(PartialEq, Eq, Hash)]
struct SquareKey {
    figure: u64,
    /// The bits of the transform from the figure to the square.
    to_square: [[u64; 2]; 3],
    size: UVec2,
}

enum Square {
    Empty,
    Full,
    /// With the mask's index in the last frame that showed it.
    Partial(Mask, u32),
}

impl Paths {
    pub(super) fn new() -> Self {
        Self { squares: Cache::new(BUDGET), ramps: Ramps::new() }
    }

    pub(super) fn end_frame(&mut self) {
        self.squares.end_frame();
        self.ramps.end_frame();
    }

    pub(super) fn bytes(&self) -> usize {
        self.squares.bytes() + self.ramps.bytes()
    }

    pub(super) fn lower(
        &mut self,
        path: &Path,
        figures: &mut Figures,
        table: &mut ImageTable,
        to: &mut Target,
    ) -> Result<(), Fault> {
        let (color, gradient) = match &path.brush {
            Brush::Color(color) => (*color, None),
            Brush::Gradient(gradient) => (Color::WHITE, Some(gradient::checked(gradient)?)),
            _ => return Err(Fault::Unknown),
        };
        let Some([min, max]) = figure::check(path, "path")? else { return Ok(()) };
        let to_output = to.camera.after(&path.transform.into());
        let Some(inverse) = to_output.inverse() else { return Ok(()) };
        if pixels_around(to_output.extent(min, max), 4.0, to.region.bounds).is_empty() {
            return Ok(());
        }

        // A stroke thinner than a pixel would fall between the samples, so it is drawn a pixel wide and fainter.
        let scale = magnification(&to_output);
        let opacity = path.stroke.as_ref().map_or(1.0, |stroke| lesser(f64::from(stroke.width) * scale, 1.0));
        let ink = Ink::new(tinted(color, path.tint, opacity), path.blend);
        if ink.is_invisible() {
            return Ok(());
        }
        let figure = figures.of(path, lesser(1.0 / scale, f32::MAX.into()) as f32, scale, to.frame)?;
        let ramp = gradient.map(|gradient| self.ramps.place(gradient, &inverse, table, to.frame)).transpose()?;

        let cutting = Cutting::new(figure, &to_output);
        for (corner, size) in cutting.squares(to.region.bounds) {
            let on_output = corner + cutting.pixel;
            let edges = [on_output, on_output + size.as_ivec2()].map(|at| at.clamp(IVec2::ZERO, IVec2::splat(0xffff)));
            let [[left, top], [right, bottom]] = edges.map(|at| [at.x as u16, at.y as u16]);
            let bounds = PixelRect { left, top, right, bottom }.intersection(to.region.bounds);

            let origin = [0, 1].map(|i| cutting.placed.origin[i] - f64::from(corner[i]));
            let mask = match self.square(figure, &Transform { origin, ..cutting.placed }, size) {
                Square::Empty => continue,
                Square::Full => None,
                Square::Partial(mask, place) => {
                    *place = to.add_mask(mask, *place);
                    Some(MaskPaint { mask: *place, corner: on_output })
                }
            };
            match (ramp.as_ref().map(|ramp| ramp.paint(bounds)), mask) {
                (Some(paint), Some(mask)) => to.add_masked(bounds, ink, paint, mask),
                (Some(paint), None) => to.add(bounds, ink, paint),
                (None, mask) => to.add(bounds, ink, mask.map_or(Paint::Solid, Paint::Mask)),
            }
            to.check_size()?;
        }
        Ok(())
    }

    fn square(&mut self, figure: &Figure, to_square: &Transform, size: UVec2) -> &mut Square {
        let bits = [to_square.x_axis, to_square.y_axis, to_square.origin].map(|pair| pair.map(f64::to_bits));
        self.squares.get_or_make(SquareKey { figure: figure.id, to_square: bits, size }, |_| {
            match cover(&figure.outline, figure.rule, to_square, size) {
                Some(coverage) if coverage.iter().all(|byte| *byte == 255) => (Square::Full, 0),
                Some(coverage) if coverage.iter().any(|byte| *byte != 0) => {
                    let bytes = coverage.len();
                    (Square::Partial(Mask::new(size, coverage.into()), u32::MAX), bytes)
                }
                _ => (Square::Empty, 0),
            }
        })
    }
}

fn tinted(color: Color, tint: Color, opacity: f64) -> Color {
    let (color, tint) = (color.to_array(), tint.to_array());
    let [r, g, b, a] = [0, 1, 2, 3].map(|i| ((u16::from(color[i]) * u16::from(tint[i]) + 127) / 255) as u8);
    Color::rgba(r, g, b, round(f64::from(a) * opacity) as u8)
}

/// Where a figure's squares lie.
struct Cutting {
    /// The pixel of the output that the rest is counted from.
    pixel: IVec2,
    /// From the figure to pixels.
    placed: Transform,
    /// The figure's first pixel, and the one after its last.
    start: IVec2,
    end: IVec2,
}

impl Cutting {
    fn new(figure: &Figure, to_output: &Transform) -> Self {
        let [(x, across), (y, down)] = to_output.origin.map(|at| {
            if at.abs() >= FAR {
                return (0, at);
            }
            let phases = round(at * f64::from(PHASES));
            (phases.div_euclid(PHASES), f64::from(phases.rem_euclid(PHASES)) / f64::from(PHASES))
        });
        let placed = Transform { origin: [across, down], ..*to_output };
        let [min, max] =
            extent(figure, &placed).map(|corner| corner.map(|at| lesser(greater(at, -2.0 * FAR), 2.0 * FAR)));
        let (start, end) = (min.map(|at| at.floor() as i32).into(), max.map(|at| at.ceil() as i32).into());
        Self { pixel: IVec2::new(x, y), placed, start, end }
    }

    /// The corner and the size of each square that reaches into `bounds`.
    fn squares(&self, bounds: PixelRect) -> impl Iterator<Item = (IVec2, UVec2)> {
        let low = (IVec2::new(bounds.left.into(), bounds.top.into()) - self.pixel).max(self.start);
        let high = (IVec2::new(bounds.right.into(), bounds.bottom.into()) - self.pixel).min(self.end);
        let first = if low.cmplt(high).all() { low - (low - self.start) % SIDE } else { high };
        let along = move |i: usize| (first[i]..high[i]).step_by(SIDE as usize);
        let corners = along(1).flat_map(move |y| along(0).map(move |x| IVec2::new(x, y)));
        corners.map(|corner| (corner, (self.end - corner).min(IVec2::splat(SIDE)).as_uvec2()))
    }
}

/// A rectangle around a figure. When it is turned, its points give a closer one than its bounds.
fn extent(figure: &Figure, transform: &Transform) -> [Point; 2] {
    let loose = transform.extent(figure.bounds[0], figure.bounds[1]);
    let segments = figure.outline.segments();
    if (transform.x_axis[1], transform.y_axis[0]) == (0.0, 0.0) || !matches!(segments, [PathSegment::MoveTo(_), ..]) {
        return loose;
    }
    let [mut max, mut min] = loose;
    let mut hold = |at: &Vec2| {
        let at = transform.point(point(*at));
        (min, max) = ([0, 1].map(|i| lesser(min[i], at[i])), [0, 1].map(|i| greater(max[i], at[i])));
    };
    for segment in segments {
        match segment {
            PathSegment::MoveTo(to) | PathSegment::LineTo(to) => hold(to),
            PathSegment::QuadTo(a, to) => [a, to].into_iter().for_each(&mut hold),
            PathSegment::CubicTo(a, b, to) => [a, b, to].into_iter().for_each(&mut hold),
            PathSegment::Close => {}
        }
    }
    [min, max]
}
