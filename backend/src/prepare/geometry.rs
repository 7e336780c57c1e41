//! From exact geometry to pixels and fixed point. It works in `f64`, in which products of the draw list's `f32`s are
//! exact or nearly so, and uses only operations that every platform rounds alike.

use verbatick_math::{Affine2, Vec2};

use crate::{Axis, PixelRect};

pub(super) type Point = [f64; 2];

/// Upright edges are placed to one part in this many of a pixel, which hides the rounding errors of the caller.
const SUBPIXELS: f64 = 256.0;

/// Adding this to a small number leaves the nearest integer in the low bits, where `round` would be a library call.
const ROUNDER: f64 = (3_u64 << 51) as f64;

/// The nearest integer to a number that fits an `i32`.
#[inline]
pub(super) fn round(value: f64) -> i32 {
    (value + ROUNDER).to_bits() as i32
}

/// The nearest whole number of subpixels.
#[inline]
pub(super) fn snap(pixels: f64) -> f64 {
    (pixels + ROUNDER / SUBPIXELS) - ROUNDER / SUBPIXELS
}

/// Whether a length is too small to move an edge.
#[inline]
pub(super) fn negligible(pixels: f64) -> bool {
    pixels.abs() < 0.5 / SUBPIXELS
}

#[inline]
pub(super) fn lesser(a: f64, b: f64) -> f64 {
    if a < b { a } else { b }
}

#[inline]
pub(super) fn greater(a: f64, b: f64) -> f64 {
    if a > b { a } else { b }
}

#[inline]
pub(super) fn point(vector: Vec2) -> Point {
    [vector.x.into(), vector.y.into()]
}

/// An affine transform.
#[derive(Clone, Copy, Debug)]
pub(super) struct Transform {
    pub(super) x_axis: Point,
    pub(super) y_axis: Point,
    pub(super) origin: Point,
}

impl From<Affine2> for Transform {
    #[inline]
    fn from(affine: Affine2) -> Self {
        let (x_axis, y_axis) = (point(affine.matrix2.x_axis), point(affine.matrix2.y_axis));
        Self { x_axis, y_axis, origin: point(affine.translation) }
    }
}

impl Transform {
    /// Scales evenly, then moves the origin.
    pub(super) fn scaling(scale: f64, origin: Point) -> Self {
        Self { x_axis: [scale, 0.0], y_axis: [0.0, scale], origin }
    }

    /// Whether the sides of the rectangle from `min` to `max` come out level and plumb.
    pub(super) fn keeps_upright(&self, min: Point, max: Point) -> bool {
        let (across, down) = (self.vector([max[0] - min[0], 0.0]), self.vector([0.0, max[1] - min[1]]));
        (0..2).any(|i| negligible(across[i]) && negligible(down[1 - i]))
    }

    #[inline]
    pub(super) fn vector(&self, [x, y]: Point) -> Point {
        [self.x_axis[0] * x + self.y_axis[0] * y, self.x_axis[1] * x + self.y_axis[1] * y]
    }

    #[inline]
    pub(super) fn point(&self, point: Point) -> Point {
        let [x, y] = self.vector(point);
        [x + self.origin[0], y + self.origin[1]]
    }

    /// The transform that applies `inner`, then this one.
    #[inline]
    pub(super) fn after(&self, inner: &Self) -> Self {
        Self { x_axis: self.vector(inner.x_axis), y_axis: self.vector(inner.y_axis), origin: self.point(inner.origin) }
    }

    /// The two coordinates that it maps to each point, unless it flattens the plane.
    #[inline]
    pub(super) fn inverse(&self) -> Option<[Linear; 2]> {
        let ([a, b], [c, d]) = (self.x_axis, self.y_axis);
        let scale = 1.0 / (a * d - b * c);
        let through_origin =
            |dx: f64, dy: f64| Linear { at_zero: -(dx * self.origin[0] + dy * self.origin[1]), dx, dy };
        scale.is_finite().then(|| [through_origin(d * scale, -c * scale), through_origin(-b * scale, a * scale)])
    }

    /// The corners of the least upright rectangle around the image of the rectangle from `min` to `max`.
    #[inline]
    pub(super) fn extent(&self, min: Point, max: Point) -> [Point; 2] {
        let corners = [min, [max[0], min[1]], [min[0], max[1]], max].map(|corner| self.point(corner));
        let reduce = |pick: fn(f64, f64) -> f64| {
            [0, 1].map(|i| pick(pick(corners[0][i], corners[1][i]), pick(corners[2][i], corners[3][i])))
        };
        [reduce(lesser), reduce(greater)]
    }
}

/// The pixels of `within` whose centres lie in the rectangle between two opposite corners, its right and bottom edges
/// excepted. Each edge is placed by itself, so rectangles that share one share no pixel and leave none out.
#[inline(always)]
pub(super) fn pixels_between(a: Point, b: Point, within: PixelRect) -> PixelRect {
    let edge = |at: f64, low: u16, high: u16| {
        let subpixels = round(lesser(greater(at, low.into()), high.into()) * SUBPIXELS);
        ((subpixels + 127) >> 8) as u16
    };
    PixelRect {
        left: edge(lesser(a[0], b[0]), within.left, within.right),
        top: edge(lesser(a[1], b[1]), within.top, within.bottom),
        right: edge(greater(a[0], b[0]), within.left, within.right),
        bottom: edge(greater(a[1], b[1]), within.top, within.bottom),
    }
}

/// The pixels of `within` whose centres lie within `margin` of an extent.
#[inline]
pub(super) fn pixels_around([min, max]: [Point; 2], margin: f64, within: PixelRect) -> PixelRect {
    pixels_between(min.map(|at| at - margin), max.map(|at| at + margin), within)
}

/// A coordinate that changes evenly over the output.
#[derive(Clone, Copy, Debug)]
pub(super) struct Linear {
    pub(super) at_zero: f64,
    pub(super) dx: f64,
    pub(super) dy: f64,
}

impl Linear {
    /// The coordinate that is `start` at `first` and has grown by `size` at `last`, along one of the output's axes.
    #[inline(always)]
    pub(super) fn along(axis: usize, first: Point, last: Point, start: f64, size: f64) -> Self {
        let length = last[axis] - first[axis];
        let step = size / greater(snap(length.abs()), 1.0 / SUBPIXELS).copysign(length);
        let (dx, dy) = if axis == 0 { (step, 0.0) } else { (0.0, step) };
        Self { at_zero: start - snap(first[axis]) * step, dx, dy }
    }

    #[inline]
    pub(super) fn scaled(self, factor: f64) -> Self {
        Self { at_zero: self.at_zero * factor, dx: self.dx * factor, dy: self.dy * factor }
    }

    #[inline]
    pub(super) fn shifted(self, offset: f64) -> Self {
        Self { at_zero: self.at_zero + offset, ..self }
    }

    /// How much it grows in one pixel, in its steepest direction.
    pub(super) fn slope(self) -> f64 {
        (self.dx * self.dx + self.dy * self.dy).sqrt()
    }

    #[inline]
    pub(super) fn at_first_pixel(self, bounds: PixelRect) -> f64 {
        self.at_zero + self.dx * (f64::from(bounds.left) + 0.5) + self.dy * (f64::from(bounds.top) + 0.5)
    }

    /// Its value in the middle of `bounds`, and the most by which it strays from that within them.
    pub(super) fn range(self, bounds: PixelRect) -> (f64, f64) {
        let (across, down) = (self.dx * 0.5 * bounds.width() as f64, self.dy * 0.5 * bounds.height() as f64);
        (self.at_first_pixel(bounds) + across + down, across.abs() + down.abs())
    }

    /// It in fixed point, valid within `bounds`, and covering the pixels at which it lies in `covered`, or all of them.
    /// There is none if it changes by hundreds of millions over the bounds: such a quad is far thinner than a pixel.
    #[inline(always)]
    pub(super) fn to_axis(self, bounds: PixelRect, covered: Option<[f64; 2]>) -> Option<Axis> {
        let (width, height) = (f64::from(bounds.right - bounds.left), f64::from(bounds.bottom - bounds.top));
        let first = self.at_first_pixel(bounds);
        let reach = first.abs() + self.dx.abs() * width + self.dy.abs() * height + 2.0;
        let (fraction_bits, one) = fixed_point_for(reach)?;

        let (step_x, step_y) = (round(self.dx * one), round(self.dy * one));
        let drift = |step: i32, exact: f64| (f64::from(step) - exact * one).abs();
        let error = round(drift(step_x, self.dx) * width + drift(step_y, self.dy) * height) + 2;
        // A pixel centre exactly between two texels takes the one to its right, or below, whatever the rounding.
        let nudge = error * if step_x == 0 { step_y.signum() } else { step_x.signum() };
        let to_corner = step_x.wrapping_mul(bounds.left.into()).wrapping_add(step_y.wrapping_mul(bounds.top.into()));
        let origin = (round(first * one) + nudge).wrapping_sub(to_corner);

        // Widening by the error means that rounding never opens a hole between quads that share a slanted edge.
        let limit = |at: f64| round(lesser(greater(at * one, -1.5e9), 1.5e9)) + nudge;
        let (low, high) = covered.map_or((i32::MIN, i32::MAX), |[low, high]| (limit(low) - error, limit(high) + error));
        Some(Axis { origin, step_x, step_y, fraction_bits, low, high })
    }

    /// [`Linear::to_axis`] over all of `bounds`, less the terms that are zero when it changes along one axis alone.
    #[inline(always)]
    pub(super) fn to_upright_axis(self, axis: usize, bounds: PixelRect) -> Option<Axis> {
        let (exact, start, end) =
            if axis == 0 { (self.dx, bounds.left, bounds.right) } else { (self.dy, bounds.top, bounds.bottom) };
        let (first, length) = (self.at_zero + exact * (f64::from(start) + 0.5), f64::from(end - start));
        let (fraction_bits, one) = fixed_point_for(first.abs() + exact.abs() * length + 2.0)?;
        let step = round(exact * one);
        let nudge = (round((f64::from(step) - exact * one).abs() * length) + 2) * step.signum();
        let origin = (round(first * one) + nudge).wrapping_sub(step.wrapping_mul(start.into()));
        let (step_x, step_y) = if axis == 0 { (step, 0) } else { (0, step) };
        Some(Axis { origin, step_x, step_y, fraction_bits, low: i32::MIN, high: i32::MAX })
    }
}

/// The most fraction bits that leave room for coordinates up to `reach`, which is at least 2; and what stands for 1.
#[inline(always)]
fn fixed_point_for(reach: f64) -> Option<(u32, f64)> {
    let whole_bits = ((reach.to_bits() >> 52) & 0x7ff) as u32 - 1022;
    let fraction_bits = 30_u32.checked_sub(whole_bits).filter(|bits| *bits > 0)?;
    Some((fraction_bits, f64::from_bits(u64::from(1023 + fraction_bits) << 52)))
}
