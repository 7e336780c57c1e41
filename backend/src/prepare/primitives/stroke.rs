//! Strokes and dashes to outlines, by tiny-skia. It is given no cubic curve, which it would cut in places that differ
//! from platform to platform.

use tiny_skia::{PathBuilder, StrokeDash};
use verbatick_draw::{LineCap, LineJoin, Outline, PathSegment, Stroke};
use verbatick_math::{Vec2, vec2};

use super::measure::{length, power_of_two_above};
use super::polygon::{Curve, mix, split};
use crate::prepare::geometry::{Point, greater, lesser, point};

/// The most dashes in a stroke.
pub(super) const MAX_DASHES: f64 = 100_000.0;

/// The stroker is true to a quarter of a unit, so it is given this many units to a pixel.
const UNITS_TO_A_PIXEL: f64 = 4.0;

/// It is given no greater coordinate, so that the errors of an `f32` stay well within that quarter.
const MAX_COORDINATE: f64 = (1 << 17) as f64;

/// How far, in its units, quadratic curves may stray from the cubic that they stand for.
const TOLERANCE: f64 = 0.125;

/// What a pen covers as it follows `outline`, to be filled by the non-zero rule. All their numbers are finite, and no
/// dash is shorter than zero.
pub(in crate::prepare) fn stroked(outline: &Outline, stroke: &Stroke, pixels_per_unit: f64) -> Outline {
    let bounds = outline.bounds();
    let (min, max) = (point(bounds.min), point(bounds.max));
    let middle = mix(min, max, 0.5);
    let reach = greater(max[0] - min[0], max[1] - min[1]) + f64::from(stroke.width);
    let scale = power_of_two_above(lesser(pixels_per_unit * UNITS_TO_A_PIXEL, MAX_COORDINATE / reach));
    let scaled = |length: f32| (f64::from(length) * scale) as f32;

    let mut path = without_cubics(outline, |at| [0, 1].map(|i| (f64::from(at[i]) - middle[i]) * scale));
    let period: f64 = stroke.dashes.iter().copied().map(f64::from).sum();
    if period > 0.0 {
        // An odd number of lengths swaps dashes and gaps each time round. A length past the outline's is as good as any.
        let rounds = 1 + stroke.dashes.len() % 2;
        let lengths = stroke.dashes.repeat(rounds).into_iter().map(|length| lesser(scaled(length).into(), 1e30) as f32);
        let offset = f64::from(stroke.dash_offset).rem_euclid(period * rounds as f64) * scale;
        if let Some(dash) = StrokeDash::new(lengths.collect(), offset as f32) {
            path = path.and_then(|path| path.dash(&dash, 1.0));
        }
    }
    let pen = tiny_skia::Stroke {
        width: scaled(stroke.width),
        miter_limit: stroke.miter_limit,
        line_cap: match stroke.cap {
            LineCap::Round => tiny_skia::LineCap::Round,
            LineCap::Square => tiny_skia::LineCap::Square,
            _ => tiny_skia::LineCap::Butt,
        },
        line_join: match stroke.join {
            LineJoin::Round => tiny_skia::LineJoin::Round,
            LineJoin::Bevel => tiny_skia::LineJoin::Bevel,
            _ => tiny_skia::LineJoin::Miter,
        },
        dash: None,
    };
    let Some(path) = path.and_then(|path| path.stroke(&pen, 1.0)) else { return Outline::new() };

    let back = |at: tiny_skia::Point| {
        let at = vec2((f64::from(at.x) / scale + middle[0]) as f32, (f64::from(at.y) / scale + middle[1]) as f32);
        at.clamp(Vec2::MIN, Vec2::MAX)
    };
    let segment = |segment| match segment {
        tiny_skia::PathSegment::MoveTo(to) => PathSegment::MoveTo(back(to)),
        tiny_skia::PathSegment::LineTo(to) => PathSegment::LineTo(back(to)),
        tiny_skia::PathSegment::QuadTo(a, to) => PathSegment::QuadTo(back(a), back(to)),
        tiny_skia::PathSegment::CubicTo(a, b, to) => PathSegment::CubicTo(back(a), back(b), back(to)),
        tiny_skia::PathSegment::Close => PathSegment::Close,
    };
    path.segments().map(segment).collect()
}

/// No fewer than the dashes of a stroke, judging by the lines through the outline's control points.
pub(super) fn dash_count(outline: &Outline, stroke: &Stroke) -> f64 {
    let period: f64 = stroke.dashes.iter().copied().map(f64::from).sum();
    if period <= 0.0 {
        return 0.0;
    }
    // Each contour starts the pattern afresh.
    let (mut start, mut at, mut total, mut rounds) = (Vec2::ZERO, Vec2::ZERO, 0.0_f64, 0.0);
    for segment in outline.segments() {
        let points = match *segment {
            PathSegment::MoveTo(to) => {
                (start, at, total, rounds) = (to, to, 0.0, rounds + (total / period).ceil());
                continue;
            }
            PathSegment::LineTo(to) => [to; 3],
            PathSegment::QuadTo(a, to) => [a, to, to],
            PathSegment::CubicTo(a, b, to) => [a, b, to],
            PathSegment::Close => [start; 3],
        };
        for to in points {
            total += length([0, 1].map(|i| f64::from(to[i]) - f64::from(at[i])));
            at = to;
        }
        if *segment == PathSegment::Close {
            (total, rounds) = (0.0, rounds + (total / period).ceil());
        }
    }
    (rounds + (total / period).ceil()) * stroke.dashes.len() as f64 / 2.0
}

fn without_cubics(outline: &Outline, place: impl Fn(Vec2) -> Point) -> Option<tiny_skia::Path> {
    let mut path = PathBuilder::new();
    let mut start = place(Vec2::ZERO);
    let mut at = start;
    path.move_to(at[0] as f32, at[1] as f32);
    for segment in outline.segments() {
        at = match *segment {
            PathSegment::MoveTo(to) => {
                start = place(to);
                path.move_to(start[0] as f32, start[1] as f32);
                start
            }
            PathSegment::LineTo(to) => {
                let to = place(to);
                path.line_to(to[0] as f32, to[1] as f32);
                to
            }
            PathSegment::QuadTo(control, to) => add_quadratic(&mut path, place(control), place(to)),
            PathSegment::CubicTo(a, b, to) => add_cubic(&mut path, [at, place(a), place(b), place(to)]),
            PathSegment::Close => {
                path.close();
                start
            }
        };
    }
    path.finish()
}

fn add_quadratic(path: &mut PathBuilder, control: Point, to: Point) -> Point {
    path.quad_to(control[0] as f32, control[1] as f32, to[0] as f32, to[1] as f32);
    to
}

/// Each piece becomes two quadratic curves that keep its tangents, so the stroke gains no corners.
fn add_cubic(path: &mut PathBuilder, mut rest: Curve) -> Point {
    let [a, b, c, d] = rest;
    let error = length([0, 1].map(|i| d[i] - 3.0 * (c[i] - b[i]) - a[i])) / 54.0;
    let pieces = (1..64_u32).find(|pieces| error <= TOLERANCE * f64::from(pieces.pow(3))).unwrap_or(64);
    for left in (1..=pieces).rev() {
        let piece;
        [piece, rest] = if left == 1 { [rest; 2] } else { split(rest, 1.0 / f64::from(left)) };
        let (first, second) = (mix(piece[0], piece[1], 0.75), mix(piece[3], piece[2], 0.75));
        add_quadratic(path, first, mix(first, second, 0.5));
        add_quadratic(path, second, piece[3]);
    }
    d
}
