//! A prefab's body and colliders.

use std::f32::consts::FRAC_PI_2;

use verbatick_core::{Body, BodyKind, Collider, ColliderForm, Prefab, Shape, Transform};
use verbatick_math::{Vec2, ln, max, vec2};

use super::values;
use crate::walk::{At, Fields, Range};

const BODY: [&str; 9] =
    ["bodyType", "frictionAir", "lockRotation", "velocity", "gravityScale", "bullet", "mass", "character", "colliders"];
const MATERIAL: [&str; 10] = [
    "friction",
    "frictionStatic",
    "restitution",
    "isSensor",
    "density",
    "category",
    "mask",
    "oneWay",
    "rollingResistance",
    "surfaceSpeed",
];
const PLACE: [&str; 5] = ["x", "y", "width", "height", "angle"];
/// A quarter of an object's default size.
const STEP_HEIGHT: f32 = 8.0;

#[derive(Clone, Copy)]
enum ShapeName {
    Sized(ColliderForm),
    /// The fields that describe it, and their reader.
    Given(&'static [&'static str], fn(&Fields) -> Option<Shape>),
}

const SHAPES: [(&str, ShapeName); 7] = [
    ("box", ShapeName::Sized(ColliderForm::Box)),
    ("circle", ShapeName::Sized(ColliderForm::Circle)),
    ("capsule", ShapeName::Sized(ColliderForm::Capsule)),
    ("polygon", ShapeName::Given(&["points", "radius"], read_polygon)),
    ("chain", ShapeName::Given(&["points", "closed"], read_chain)),
    ("heightField", ShapeName::Given(&["heights", "spacing"], read_height_field)),
    ("tiles", ShapeName::Given(&["rows", "tileWidth", "tileHeight"], read_tiles)),
];

/// The field without whose old value an inherited one means nothing.
pub(super) fn follows_from(field: &str) -> Option<&'static str> {
    let of_a_shape = SHAPES.iter().any(|(_, shape)| matches!(shape, ShapeName::Given(own, _) if own.contains(&field)));
    if of_a_shape { Some("shape") } else { (field == "character").then_some("bodyType") }
}

pub(super) fn read(at: &At, prefab: &mut Prefab) -> Option<()> {
    let (fields, collider, sizing) = read_collider(at, &BODY, &Collider::default().with_friction(0.1))?;
    prefab.body = Some(read_body(&fields));
    if let Some(parts) = fields.get("colliders") {
        prefab.parts = parts.list().filter_map(|part| read_part(&part, &collider)).collect();
    }
    (prefab.collider, prefab.form) = (Some(collider), sizing);
    Some(())
}

fn read_body(fields: &Fields) -> Body {
    let kinds = [
        ("static", Body::fixed()),
        ("dynamic", Body::dynamic()),
        ("kinematic", Body::kinematic()),
        ("character", Body::character(STEP_HEIGHT)),
    ];
    let mut body = fields.get("bodyType").and_then(|kind| kind.choice(&kinds)).unwrap_or_default();
    body.lock_rotation = fields.boolean("lockRotation").unwrap_or(false);
    body.bullet = fields.boolean("bullet").unwrap_or(false);
    body.mass = fields.number("mass", Range::Positive);
    body.gravity_scale = fields.number("gravityScale", Range::Any).unwrap_or(1.0);
    body.velocity = fields.get("velocity").map_or(Vec2::ZERO, |velocity| values::vector(&velocity, Vec2::ZERO));
    let lost = fields.number("frictionAir", Range::Share).unwrap_or(0.01);
    if body.kind == BodyKind::Dynamic {
        // From the share lost each 1/60 s to a rate. Losing all of it would be an infinite one.
        let rate = 0.0 - 60.0 * ln(max(1.0 - lost, 1e-30));
        body = body.with_damping(rate, rate);
    }
    fields.get("character").and_then(|settings| read_character(&settings, &mut body));
    body
}

fn read_character(at: &At, body: &mut Body) -> Option<()> {
    let Some(character) = &mut body.character else {
        return at.refuse(|| r#"these settings need "bodyType": "character""#.into());
    };
    let fields = at.fields(&["stepHeight", "snapDistance", "maxSlope", "up"])?;
    character.step_height = fields.number("stepHeight", Range::NotNegative).unwrap_or(STEP_HEIGHT);
    character.snap_distance = fields.number("snapDistance", Range::NotNegative).unwrap_or(character.step_height);
    character.up = fields.get("up").map_or(character.up, |up| values::vector(&up, Vec2::ZERO));
    let slope = fields.get("maxSlope")?;
    character.max_slope = slope.number(Range::NotNegative)?;
    (character.max_slope < FRAC_PI_2).then_some(()).or_else(|| slope.expected("an angle under π/2 radians"))
}

/// One more collider, which is made of the same as the first unless it says otherwise.
fn read_part(at: &At, first: &Collider) -> Option<(Transform, Collider)> {
    let (fields, mut collider, sizing) = read_collider(at, &PLACE, first)?;
    let [x, y, angle] = ["x", "y", "angle"].map(|key| fields.number(key, Range::Any).unwrap_or(0.0));
    let size = ["width", "height"].map(|key| fields.number(key, Range::Positive).unwrap_or(32.0));
    collider.shape = sizing.at_size(size.into()).unwrap_or(collider.shape);
    Some((Transform::at(vec2(x, y)).with_angle(angle), collider))
}

/// Reads the shape and material from an object that may also have the fields `others`.
fn read_collider<'a>(at: &At<'a>, others: &[&str], base: &Collider) -> Option<(Fields<'a>, Collider, ColliderForm)> {
    let form = at.open_fields()?.get("shape").map_or(Some(SHAPES[0].1), |shape| shape.choice(&SHAPES));
    let fields = match form {
        Some(ShapeName::Given(own, _)) => at.fields(&[&["shape"], own, others, &MATERIAL].concat())?,
        Some(ShapeName::Sized(_)) => at.fields(&[&["shape"], others, &MATERIAL].concat())?,
        // Which fields are allowed depends on the shape.
        None => at.open_fields()?,
    };
    let mut collider = base.clone();
    let sizing = match form {
        Some(ShapeName::Given(_, read_shape)) => {
            let checked =
                |shape: Shape| shape.check().map_or_else(|error| at.refuse(|| error.to_string()), |()| Some(shape));
            collider.shape = read_shape(&fields).and_then(checked).unwrap_or(collider.shape);
            ColliderForm::Given
        }
        Some(ShapeName::Sized(sizing)) => sizing,
        None => ColliderForm::Box,
    };
    for (key, range, value) in [
        ("friction", Range::NotNegative, &mut collider.friction),
        ("restitution", Range::NotNegative, &mut collider.restitution),
        ("density", Range::Positive, &mut collider.density),
        ("rollingResistance", Range::NotNegative, &mut collider.rolling_resistance),
        ("surfaceSpeed", Range::Any, &mut collider.surface_speed),
    ] {
        *value = fields.number(key, range).unwrap_or(*value);
    }
    collider.static_friction = fields.number("frictionStatic", Range::NotNegative).or(base.static_friction);
    collider.sensor = fields.boolean("isSensor").unwrap_or(base.sensor);
    collider.one_way = fields.boolean("oneWay").unwrap_or(base.one_way);
    collider.category = fields.get("category").and_then(|bits| bits.whole(0)).unwrap_or(base.category);
    collider.mask = fields.get("mask").and_then(|bits| bits.whole(0)).unwrap_or(base.mask);
    Some((fields, collider, sizing))
}

fn read_polygon(fields: &Fields) -> Option<Shape> {
    let radius = fields.number("radius", Range::NotNegative).unwrap_or(0.0);
    Some(Shape::rounded_polygon(values::all(&fields.required("points")?, values::point)?, radius))
}

fn read_chain(fields: &Fields) -> Option<Shape> {
    let closed = fields.boolean("closed").unwrap_or(false);
    Some(Shape::Chain { points: values::all(&fields.required("points")?, values::point)?, closed })
}

fn read_height_field(fields: &Fields) -> Option<Shape> {
    let spacing = fields.required("spacing").and_then(|spacing| spacing.number(Range::Positive));
    let heights = values::all(&fields.required("heights")?, |height| height.number(Range::Any));
    Some(Shape::height_field(heights?, spacing?))
}

fn read_tiles(fields: &Fields) -> Option<Shape> {
    let size = ["tileWidth", "tileHeight"].map(|key| fields.number(key, Range::Positive).unwrap_or(32.0));
    let (mut columns, mut solid) = (None, Vec::new());
    values::all(&fields.required("rows")?, |row| {
        let text = row.text()?;
        let width = *columns.get_or_insert(text.len());
        if text.len() != width || text.contains(|tile| tile != '#' && tile != '.') {
            return row.expected(&format!(r##"{width} tiles, each "#" for solid or "." for empty"##));
        }
        solid.extend(text.bytes().map(|tile| tile == b'#'));
        Some(())
    })?;
    Some(Shape::tiles(size.into(), u32::try_from(columns?).ok()?, solid))
}
