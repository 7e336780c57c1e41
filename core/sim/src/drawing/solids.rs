//! The outlines of colliders' shapes.

use verbatick_draw::Outline;
use verbatick_math::{Rect, Vec2, min, vec2};
use verbatick_physics::Shape;

/// The outline of a shape's core, and the radius by which it is grown. Lines have no radius, and are left open.
pub(super) fn core_of(shape: &Shape) -> (Outline, Option<f32>) {
    let around = |width: f32, height: f32| Rect::centered(Vec2::ZERO, vec2(width, height));
    let filled = match shape {
        Shape::Circle { radius } => Outline::circle(Vec2::ZERO, *radius),
        Shape::Rect { width, height } => Outline::rect(around(*width, *height)),
        Shape::Capsule { width, height } => Outline::rounded_rect(around(*width, *height), f32::MAX),
        Shape::Polygon { points, radius } => return (Outline::polygon(points.iter().copied()), Some(*radius)),
        Shape::Segment { from, to } => return (Outline::polyline([*from, *to]), None),
        Shape::Chain { points, closed: true } => return (Outline::polygon(points.iter().copied()), None),
        Shape::Chain { points, .. } => return (Outline::polyline(points.iter().copied()), None),
        Shape::HeightField { heights, spacing } => {
            let base = spacing - heights.iter().copied().fold(f32::MAX, min);
            let surface = heights.iter().enumerate().map(|(index, height)| vec2(index as f32 * spacing, -height));
            let end = heights.len().saturating_sub(1) as f32 * spacing;
            Outline::polygon(surface.chain([vec2(end, base), vec2(0.0, base)]))
        }
        Shape::Tiles { tile_size, columns, solid } => {
            let cells = (0..).zip(solid).filter(|(_, solid)| **solid && *columns > 0).map(|(index, _)| index);
            let corner = |index: u32| vec2((index % columns) as f32, (index / columns) as f32) * *tile_size;
            let tile = |corner: Vec2| Outline::rect(Rect { min: corner, max: corner + *tile_size });
            cells.fold(Outline::new(), |all, index| all.with(&tile(corner(index))))
        }
        _ => Outline::new(),
    };
    (filled, Some(0.0))
}
