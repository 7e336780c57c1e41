//! The geometry of colliders' shapes.

use std::f32::consts::FRAC_PI_2;

use verbatick_core::Shape;
use verbatick_math::{Rect, Vec2, clamp, min, vec2};

use super::lens::{around, corners};

pub(super) struct Outline {
    pub(super) points: Vec<Vec2>,
    pub(super) is_closed: bool,
    is_filled: bool,
}

impl Outline {
    pub(super) fn of(shape: &Shape) -> Self {
        let (points, is_closed, is_filled) = match shape {
            Shape::Circle { .. } | Shape::Capsule { .. } => (rounded(bounds(shape).max), true, true),
            Shape::Polygon { points, .. } => (points.clone(), true, true),
            Shape::Chain { points, closed } => (points.clone(), *closed, false),
            Shape::Segment { from, to } => (vec![*from, *to], false, false),
            Shape::HeightField { heights, spacing } => {
                let surface = heights.iter().enumerate().map(|(index, height)| vec2(index as f32 * spacing, -height));
                (surface.collect(), false, false)
            }
            _ => (corners(bounds(shape)).into(), true, true),
        };
        Self { points, is_closed, is_filled }
    }

    /// Whether a point is inside it, or within `reach` of its line.
    pub(super) fn is_at(&self, point: Vec2, reach: f32) -> bool {
        let ends = self.points.iter().skip(1).chain(self.points.first().filter(|_| self.is_closed));
        let mut is_inside = false;
        for (&from, &to) in self.points.iter().zip(ends) {
            let edge = to - from;
            let share = if edge == Vec2::ZERO { 0.0 } else { (point - from).dot(edge) / edge.length_squared() };
            if point.distance(from + edge * clamp(share, 0.0, 1.0)) <= reach {
                return true;
            }
            is_inside ^=
                (from.y > point.y) != (to.y > point.y) && point.x < from.x + edge.x * (point.y - from.y) / edge.y;
        }
        is_inside && self.is_filled
    }
}

/// A box of this half size whose shorter sides are round.
fn rounded(half: Vec2) -> Vec<Vec2> {
    const STEPS: u8 = 10;

    let radius = min(half.x, half.y);
    let mut points = Vec::new();
    for (quarter, side) in (0_u8..).zip([vec2(1.0, 1.0), vec2(-1.0, 1.0), vec2(-1.0, -1.0), vec2(1.0, -1.0)]) {
        let turn = |step| FRAC_PI_2 * (f32::from(quarter) + f32::from(step) / f32::from(STEPS));
        points.extend((0..=STEPS).map(|step: u8| side * (half - radius) + radius * Vec2::from_angle(turn(step))));
    }
    points.dedup_by(|next, last| next.distance(*last) < 1e-3 * radius);
    points.pop_if(|last| last.distance(vec2(half.x, half.y - radius)) < 1e-3 * radius);
    points
}

pub(super) fn bounds(shape: &Shape) -> Rect {
    match shape {
        Shape::Circle { radius } => Rect::centered(Vec2::ZERO, Vec2::splat(2.0 * radius)),
        Shape::Rect { width, height } | Shape::Capsule { width, height } => {
            Rect::centered(Vec2::ZERO, vec2(*width, *height))
        }
        Shape::Polygon { points, radius } => around(points.iter().copied()).grown(*radius),
        Shape::Tiles { tile_size, columns, solid } => {
            let rows = solid.len() / (*columns).max(1) as usize;
            Rect { min: Vec2::ZERO, max: *tile_size * vec2(*columns as f32, rows as f32) }
        }
        Shape::Chain { .. } | Shape::Segment { .. } | Shape::HeightField { .. } => around(Outline::of(shape).points),
        _ => Rect::default(),
    }
}

/// The shape with each length, along X and Y, replaced by what `stretch` makes of it.
pub(super) fn stretched(shape: &Shape, stretch: impl Fn(Vec2) -> Vec2) -> Shape {
    let mut shape = shape.clone();
    match &mut shape {
        Shape::Circle { radius } => *radius = stretch(Vec2::splat(*radius)).x,
        Shape::Rect { width, height } | Shape::Capsule { width, height } => {
            (*width, *height) = stretch(vec2(*width, *height)).into();
        }
        Shape::Polygon { points, .. } | Shape::Chain { points, .. } => {
            points.iter_mut().for_each(|point| *point = stretch(*point));
        }
        Shape::Segment { from, to } => (*from, *to) = (stretch(*from), stretch(*to)),
        Shape::HeightField { heights, spacing } => {
            heights.iter_mut().for_each(|height| *height = stretch(vec2(0.0, *height)).y);
            *spacing = stretch(vec2(*spacing, 0.0)).x;
        }
        Shape::Tiles { tile_size, .. } => *tile_size = stretch(*tile_size),
        _ => {}
    }
    shape
}

/// The shape through other points than those of its [`Outline`].
pub(super) fn through(shape: &Shape, given: Vec<Vec2>) -> Shape {
    let mut shape = shape.clone();
    match &mut shape {
        Shape::Polygon { points, .. } | Shape::Chain { points, .. } => *points = given,
        Shape::Segment { from, to } => (*from, *to) = (given[0], given[1]),
        Shape::HeightField { heights, .. } => *heights = given.iter().map(|point| 0.0 - point.y).collect(),
        _ => {}
    }
    shape
}
