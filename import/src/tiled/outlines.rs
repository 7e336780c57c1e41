//! Objects' shapes, and the properties that make colliders of them.

use std::f32::consts::TAU;

use verbatick_core::{Collider, Shape};
use verbatick_ecs::Value;
use verbatick_math::{Affine2, Mat2, Rect, Vec2};

use super::objects::{Form, Object};
use super::properties::Named;

const ELLIPSE_CORNERS: u32 = 16;

/// What properties say of a collider.
#[derive(Clone, Copy, Default)]
pub(super) struct Surface {
    pub(super) solid: Option<bool>,
    one_way: bool,
    sensor: bool,
    friction: Option<f32>,
    restitution: Option<f32>,
}

impl Surface {
    /// With what these properties say, however their names are capitalised or joined.
    pub(super) fn with(mut self, properties: &Named) -> Self {
        for (name, value) in properties {
            let amount = || value.as_f64().map(|amount| amount.clamp(0.0, 1e6) as f32);
            match (name.replace(['_', '-', ' '], "").to_ascii_lowercase().as_str(), value) {
                ("solid", Value::Bool(solid)) => self.solid = Some(*solid),
                ("oneway", Value::Bool(one_way)) => self.one_way = *one_way,
                ("sensor", Value::Bool(sensor)) => self.sensor = *sensor,
                ("friction", _) => self.friction = amount().or(self.friction),
                ("restitution", _) => self.restitution = amount().or(self.restitution),
                _ => {}
            }
        }
        self
    }

    /// Whether something that has no collision shapes of its own is to have a collider.
    pub(super) fn is_asked_for(self) -> bool {
        self.sensor || self.solid.unwrap_or(self.one_way)
    }

    /// Whether collision shapes are to be left out.
    pub(super) fn is_refused(self) -> bool {
        !self.sensor && self.solid == Some(false)
    }

    /// Whether it changes a collider that it is applied to.
    pub(super) fn alters(self) -> bool {
        self.one_way || self.sensor || self.friction.is_some() || self.restitution.is_some()
    }

    pub(super) fn collider(self) -> Collider {
        self.applied_to(Collider::default())
    }

    pub(super) fn applied_to(self, mut collider: Collider) -> Collider {
        (collider.one_way, collider.sensor) = (collider.one_way || self.one_way, collider.sensor || self.sensor);
        collider.friction = self.friction.unwrap_or(collider.friction);
        collider.restitution = self.restitution.unwrap_or(collider.restitution);
        collider
    }
}

/// An object's shape before it is turned: the rectangle around it, from its position, and the shape about its middle.
pub(super) fn of_object(object: &Object, projection: Mat2) -> (Rect, Option<Shape>) {
    let (size, flat) = (object.size.abs(), projection == Mat2::IDENTITY);
    let whole = Rect::from_corners(Vec2::ZERO, object.size);
    let points: Vec<_> = match &object.form {
        Form::Point => return (Rect::default(), None),
        Form::Polygon(points) | Form::Polyline(points) => points.clone(),
        Form::Ellipse if flat && size.x == size.y => return (whole, checked(Shape::circle(0.5 * size.x))),
        Form::Capsule if flat => return (whole, checked(Shape::capsule(size.x, size.y))),
        Form::Rectangle if flat => return (whole, checked(Shape::rect(size.x, size.y))),
        Form::Ellipse | Form::Capsule => {
            let radii = if let Form::Capsule = object.form { Vec2::splat(size.min_element()) } else { size } * 0.5;
            let ways =
                (0..ELLIPSE_CORNERS).map(|step| Vec2::from_angle((step as f32 + 0.5) * TAU / ELLIPSE_CORNERS as f32));
            // Corners lie half a step off the axes, and a little out, so that the sides touch the object's box.
            let outward = 1.0 / Vec2::from_angle(0.5 * TAU / ELLIPSE_CORNERS as f32).x;
            ways.map(|way| whole.center() + way * radii * outward + way.signum() * (0.5 * size - radii)).collect()
        }
        Form::Rectangle | Form::Tile(..) => [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y].map(|at| at * object.size).into(),
    };
    let projected = || points.iter().map(|point| projection * *point);
    let around = projected()
        .map(|at| Rect { min: at, max: at })
        .reduce(|a, b| Rect { min: a.min.min(b.min), max: a.max.max(b.max) });
    let around = around.unwrap_or_default();
    let points = || projected().map(|point| point - around.center() + 0.0);
    let line = |closed| checked(Shape::Chain { points: points().collect(), closed });
    let shape = match object.form {
        Form::Polyline(_) => line(false),
        // An outline that crosses itself has no inside, but is still an obstacle.
        _ => checked(Shape::polygon(points())).or_else(|| line(true)),
    };
    (around, shape)
}

/// A shape with no extent, which a stray click makes, is none.
fn checked(shape: Shape) -> Option<Shape> {
    shape.check().is_ok().then_some(shape)
}

/// One of a tile's collision shapes, in the tile's pixels.
pub(super) fn of_tile_shape(object: &Object, projection: Affine2, surface: Surface) -> Option<Collider> {
    let (around, shape) = of_object(object, projection.matrix2);
    let collider = surface.applied_to(Collider::new(shape.filter(|_| !surface.is_refused())?));
    let turn = Affine2::from_mat2_translation(turn(object.degrees), projection.transform_point2(object.position));
    Some(collider.with_offset(around.center()).transformed(turn))
}

/// Exact for right angles, so that a box stays one.
pub(super) fn turn(degrees: f32) -> Mat2 {
    let way = Vec2::from_angle(degrees.to_radians());
    let way = if degrees % 90.0 == 0.0 { way.round() } else { way };
    Mat2::from_cols(way, way.perp())
}

/// About how many bytes a collider of this shape takes.
pub(super) fn weight(shape: &Shape) -> u64 {
    128 + if let Shape::Polygon { points, .. } | Shape::Chain { points, .. } = shape {
        8 * points.len() as u64
    } else {
        0
    }
}
