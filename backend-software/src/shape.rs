//! Shapes: [`RoundedBox::coverage`], eight pixels at a time and only near edges. It keeps to the operations that every
//! CPU rounds alike.

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, i32x8};
use verbatick_backend::{Axis, QuadBlend, RoundedBox, ShapePaint};
use verbatick_math::Vec2;

use crate::band::{Area, Band};
use crate::blending::fill;
use crate::lanes::{Factor, LANES, Pixel, Wide, blend, first_lanes, lane_numbers};

#[cfg_attr(simd, inline(always))]
pub(crate) fn draw<S: Simd>(
    simd: S,
    band: &mut Band,
    area: Area,
    color: Pixel,
    paint: &ShapePaint,
    shape: &RoundedBox,
) {
    let brush = Brush {
        simd,
        paint,
        center: shape.center,
        outer: Contour::new(shape.half_size, shape.radius, shape.skew),
        inner: shape.outline.map(|width| Contour::new(shape.half_size - width, shape.radius - width, shape.skew)),
        color: Wide::splat(simd, color),
    };
    for y in area.rows {
        // The interior is convex, so once both ends of the span have reached it, all between them is interior too.
        let mut span = paint.y.covered(paint.x.covered(area.columns.clone(), y), y);
        while !span.is_empty() {
            let count = span.len().min(LANES);
            let interior = brush.draw(band, span.start, y, count);
            span.start += count;
            if interior[LANES - 1] >= 1.0 {
                break;
            }
        }
        while !span.is_empty() {
            let count = span.len().min(LANES);
            span.end -= count;
            if brush.draw(band, span.end, y, count)[0] >= 1.0 {
                break;
            }
        }
        if !span.is_empty() && shape.outline.is_none() {
            fill(simd, band.pixels_from(span.start, y), span.len(), color, QuadBlend::Over);
        }
    }
}

struct Brush<'a, S: Simd> {
    simd: S,
    paint: &'a ShapePaint,
    center: Vec2,
    outer: Contour,
    inner: Option<Contour>,
    color: Wide<S>,
}

impl<S: Simd> Brush<'_, S> {
    /// Draws `count` pixels from (`x`, `y`), and returns how much of each lies within the innermost contour.
    #[cfg_attr(simd, inline(always))]
    fn draw(&self, band: &mut Band, x: usize, y: usize, count: usize) -> f32x8<S> {
        let simd = self.simd;
        let across = self.coordinates(&self.paint.x, x, y) - self.center.x;
        let down = self.coordinates(&self.paint.y, x, y) - self.center.y;
        let outer = self.outer.coverage(across, down);
        let (coverage, interior) = match &self.inner {
            Some(inner) => {
                let inner = inner.coverage(across, down);
                (at_least(outer - inner, 0.0), inner)
            }
            None => (outer, outer),
        };
        let coverage = Factor::new(simd.cvt_i32_f32x8(coverage * 255.0 + 0.5));
        blend(self.color.scaled(coverage).narrow() & first_lanes(simd, count), band.pixels_from(x, y));
        interior
    }

    #[cfg_attr(simd, inline(always))]
    fn coordinates(&self, axis: &Axis, x: usize, y: usize) -> f32x8<S> {
        let fixed: i32x8<S> = lane_numbers(self.simd) * axis.step_x + axis.at(x, y);
        self.simd.cvt_f32_i32x8(fixed) * (1.0 / axis.one() as f32)
    }
}

/// The outer or the inner edge of a shape.
struct Contour {
    half_size: Vec2,
    radius: Vec2,
    inverse_radius: Vec2,
    skew: f32,
}

impl Contour {
    #[cfg_attr(simd, inline(always))]
    fn new(half_size: Vec2, radius: Vec2, skew: f32) -> Self {
        Self { half_size, radius, inverse_radius: 1.0 / radius, skew }
    }

    /// From 0 to 1, and never NaN.
    #[cfg_attr(simd, inline(always))]
    fn coverage<S: Simd>(&self, x: f32x8<S>, y: f32x8<S>) -> f32x8<S> {
        let (simd, half_size, radius) = (x.simd, self.half_size, self.radius);
        let (inside_x, inside_y) = (-x.abs() + half_size.x, -y.abs() + half_size.y);
        let widest = (half_size * 2.0).min(Vec2::ONE);
        let square =
            at_least(at_most(inside_x + 0.5, widest.x), 0.0) * at_least(at_most(inside_y + 0.5, widest.y), 0.0);
        let (corner_x, corner_y) = (-inside_x + radius.x, -inside_y + radius.y);
        let in_corner = corner_x.simd_gt(0.0) & corner_y.simd_gt(0.0);
        if radius.min_element() < RoundedBox::MIN_RADIUS || !in_corner.any_true() {
            return square;
        }
        let (unit_x, unit_y) = (corner_x * self.inverse_radius.x, corner_y * self.inverse_radius.y);
        let reach = (unit_x * unit_x + unit_y * unit_y).sqrt();
        let (slope_x, slope_y) = (unit_x * radius.y, unit_y * radius.x);
        let cross = f32x8::splat(simd, 2.0 * self.skew);
        let cross = (x * y).simd_lt(0.0).select(-cross, cross);
        let slope = at_least(slope_x * slope_x + slope_y * slope_y + cross * slope_x * slope_y, 1e-20).sqrt();
        let round = at_least(-((reach - 1.0) * reach * (radius.x * radius.y) / slope) + 0.5, 0.0);
        (in_corner & round.simd_lt(square)).select(round, square)
    }
}

// Compare and select, because CPUs disagree on the minimum and maximum of a NaN.

#[cfg_attr(simd, inline(always))]
fn at_least<S: Simd>(values: f32x8<S>, low: f32) -> f32x8<S> {
    values.simd_gt(low).select(values, f32x8::splat(values.simd, low))
}

#[cfg_attr(simd, inline(always))]
fn at_most<S: Simd>(values: f32x8<S>, high: f32) -> f32x8<S> {
    values.simd_lt(high).select(values, f32x8::splat(values.simd, high))
}
