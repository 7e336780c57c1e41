//! Triangles to quads, in integers that two triangles with an edge in common agree on.

use verbatick_draw::Filter;

use super::geometry::{Linear, Point, greater, lesser, pixels_around, point};
use super::images::Placed;
use super::layers::Stretch;
use super::{Ink, Target};
use crate::{Axis, ImagePaint, Paint, PixelRect, Triangle};

/// Corners are placed to one part in this many of a pixel.
const GRID: f64 = 16.0;

/// A corner that is more pixels away than this is drawn in, so that products stay precise.
const FURTHEST: f64 = 1e11;

/// The most that an edge's coordinate changes over a layer, and the most that it is in the middle.
const EDGE_RANGE: f64 = (1 << 30) as f64;

/// The most texels from an image's corner that a coordinate can tell apart.
const TEXEL_RANGE: f64 = (1 << 21) as f64;

/// A triangle that may cover some pixels.
pub(super) struct Corners {
    points: [Point; 3],
    /// Twice its area, which is above zero if it winds clockwise.
    area: f64,
    bounds: PixelRect,
}

/// What a triangle shows of an image.
pub(super) struct Texturing {
    pub(super) image: Placed,
    pub(super) filter: Filter,
    pub(super) repeat: bool,
    /// For each corner, from 0 to 1 across the image.
    pub(super) uvs: [Point; 3],
}

impl Corners {
    pub(super) fn new(points: [Point; 3], within: PixelRect) -> Option<Self> {
        let on_grid = |at: f64| (lesser(greater(at, -FURTHEST), FURTHEST) * GRID + 0.5).floor() / GRID;
        let points @ [a, b, c] = points.map(|point| point.map(on_grid));
        let extent = [lesser, greater].map(|pick| [0, 1].map(|i| pick(pick(a[i], b[i]), c[i])));
        let (area, bounds) = (cross(a, b, c), pixels_around(extent, 0.0, within));
        (area != 0.0 && !bounds.is_empty()).then_some(Self { points, area, bounds })
    }

    /// Adds it, with a premultiplied colour at each corner.
    pub(super) fn draw(&self, colors: [[u8; 4]; 3], texturing: Option<Texturing>, ink: Ink, to: &mut Target) {
        let layer_size = point(to.frame.layer_size().as_vec2());
        let edges = [0, 1, 2].map(|i| {
            let (start, end) = (self.points[i], self.points[(i + 1) % 3]);
            if self.area > 0.0 { edge(start, end, layer_size) } else { edge(end, start, layer_size) }
        });
        let color = [0, 1, 2, 3].map(|channel| {
            let level = self.plane(colors.map(|color| color[channel].into()));
            self.axis(level.shifted(0.5), Triangle::COLOR_BITS)
        });
        let image = texturing.as_ref().map(|texturing| {
            let Texturing { image: Placed { texture, size }, filter, .. } = *texturing;
            let [u, v] = [0, 1].map(|i| self.texel_axis(texturing, i));
            ImagePaint { texture, source: PixelRect::of_size(size), filter, u, v }
        });
        let repeat = texturing.is_some_and(|texturing| texturing.repeat);
        to.frame.triangles.push(Triangle { edges, color, image, repeat });
        to.add(self.bounds, ink, Paint::Triangle(to.frame.triangles.len() as u32 - 1));
    }

    /// The coordinate that has these values at the corners.
    fn plane(&self, values: [f64; 3]) -> Linear {
        let [a, b, c] = self.points;
        let (to_b, to_c) = ((values[1] - values[0]) / self.area, (values[2] - values[0]) / self.area);
        let (dx, dy) = (to_b * (c[1] - a[1]) - to_c * (b[1] - a[1]), to_c * (b[0] - a[0]) - to_b * (c[0] - a[0]));
        Linear { at_zero: values[0] - dx * a[0] - dy * a[1], dx, dy }
    }

    fn texel_axis(&self, Texturing { image, filter, repeat, uvs }: &Texturing, i: usize) -> Axis {
        let size = f64::from(image.size[i]);
        let values @ [a, b, c] = uvs.map(|uv| uv[i] * size - Stretch::offset(*filter));
        let plane = self.plane(values);
        let (middle, reach) = plane.range(self.bounds);
        let low = greater(lesser(lesser(a, b), c), middle - reach);
        let high = lesser(greater(greater(a, b), c), middle + reach);
        // Whole repeats are taken off, so that what shows is small and above zero.
        let shift = if *repeat { -((low - 1.0) / size).floor() * size } else { 0.0 };
        let furthest = lesser(greater((low + shift).abs(), (high + shift).abs()), TEXEL_RANGE) as u32 + 2;
        let mut axis = self.axis(plane.shifted(shift), furthest.leading_zeros() - 2);
        // A pixel centre exactly between two texels takes the later one, whatever the rounding.
        axis.origin = axis.origin.wrapping_add((self.bounds.width() + self.bounds.height()) as i32 / 2 + 1);
        axis
    }

    /// Sums wrap, so it is right wherever the value fits, however steep it is across a thin triangle.
    fn axis(&self, linear: Linear, fraction_bits: u32) -> Axis {
        let fixed = |value: f64| (value * f64::from(1 << fraction_bits) + 0.5).floor() as i64 as i32;
        let (step_x, step_y) = (fixed(linear.dx), fixed(linear.dy));
        let axis = Axis { origin: 0, step_x, step_y, fraction_bits, low: i32::MIN, high: i32::MAX };
        let to_corner = axis.at(self.bounds.left.into(), self.bounds.top.into());
        Axis { origin: fixed(linear.at_first_pixel(self.bounds)).wrapping_sub(to_corner), ..axis }
    }
}

/// Above zero if the way from `a` through `b` to `c` turns clockwise on screen.
pub(super) fn cross(a: Point, b: Point, c: Point) -> f64 {
    (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])
}

/// Covers the pixels on the inside of a clockwise edge, and those exactly on it if it is a top or a left one.
/// The same edge the other way round covers all other pixels.
fn edge(start: Point, end: Point, layer_size: Point) -> Axis {
    let (across, down) = ((start[1] - end[1]) * GRID, (end[0] - start[0]) * GRID);
    if across < 0.0 || (across == 0.0 && down < 0.0) {
        let other = edge(end, start, layer_size);
        return Axis { origin: !other.origin, step_x: -other.step_x, step_y: -other.step_y, ..other };
    }
    // It is exact unless the edge is so long that it must be scaled down to fit.
    let scale = lesser(EDGE_RANGE / (across * layer_size[0] + down.abs() * layer_size[1]), 1.0);
    let middle = layer_size.map(|side| (0.5 * side).floor());
    let at_middle = cross(start, end, middle.map(|at| at + 0.5)) * GRID * scale;
    let [step_x, step_y] = [across, down].map(|step| (step * scale + 0.5).floor() as i32);
    let axis = Axis { origin: 0, step_x, step_y, fraction_bits: 1, low: 0, high: i32::MAX };
    let at_middle = lesser(greater(at_middle.floor(), -EDGE_RANGE), EDGE_RANGE) as i32;
    Axis { origin: at_middle.wrapping_sub(axis.at(middle[0] as usize, middle[1] as usize)), ..axis }
}
