//! What the engine's own options and variants start with, where zeros would be invisible or refused.

use verbatick_core::{Character, Shape};
use verbatick_ecs::{Value, to_value};
use verbatick_math::{Rect, Vec2, vec2};

const SIZE: Vec2 = Vec2::splat(32.0);

/// `path` is as a hint has it, and `old` is the content of the variant that is being left.
pub(super) fn starter(path: &str, old: &Value) -> Option<Value> {
    let numbers =
        |fields: &[(&'static str, f32)]| Value::record(fields.iter().map(|&(name, it)| (name, Value::F32(it))));
    match path {
        "body.character" => to_value(&Character::default()).ok(),
        "body.mass" => Some(Value::F32(1.0)),
        "camera.bounds" => to_value(&Rect { min: Vec2::ZERO, max: vec2(1280.0, 720.0) }).ok(),
        "collider.static_friction" => Some(Value::F32(0.6)),
        "joint.break_force" | "joint.break_torque" | "sound_loop.range" => Some(Value::F32(1000.0)),
        "joint.kind.distance" => Some(numbers(&[("length", 64.0)])),
        "joint.kind.prismatic" => Some(Value::record([("axis", to_value(&Vec2::X).ok()?)])),
        "joint.kind.wheel" => Some(Value::record([("axis", to_value(&Vec2::Y).ok()?)])),
        "joint.spring" => Some(numbers(&[("hertz", 5.0), ("damping_ratio", 0.7)])),
        "name" => Some(Value::Text("object".into())),
        "sprite.size" => to_value(&SIZE).ok(),
        "sprite.source" => to_value(&Rect { min: Vec2::ZERO, max: SIZE }).ok(),
        _ => match to_value(&shape(path.strip_prefix("collider.shape.")?, size_of(old))?) {
            Ok(Value::Variant(_, content)) => Some(*content),
            _ => None,
        },
    }
}

fn size_of(shape: &Value) -> Vec2 {
    let number = |name| Some(shape.get(name)?.as_f64()? as f32).filter(|number| *number > 0.0);
    let size = number("width").zip(number("height")).map(Vec2::from);
    size.or(number("radius").map(|radius| Vec2::splat(2.0 * radius))).unwrap_or(SIZE)
}

fn shape(variant: &str, size: Vec2) -> Option<Shape> {
    let (Vec2 { x: width, y: height }, half) = (size, size / 2.0);
    let corners = vec![-half, vec2(half.x, -half.y), half, vec2(-half.x, half.y)];
    Some(match variant {
        "circle" => Shape::Circle { radius: half.min_element() },
        "rect" => Shape::Rect { width, height },
        "capsule" => Shape::Capsule { width, height },
        "polygon" => Shape::Polygon { points: corners, radius: 0.0 },
        "segment" => Shape::Segment { from: vec2(-half.x, 0.0), to: vec2(half.x, 0.0) },
        "chain" => Shape::Chain { points: corners, closed: true },
        "height_field" => Shape::HeightField { heights: vec![0.0; 2], spacing: width },
        "tiles" => Shape::Tiles { tile_size: size, columns: 1, solid: vec![true] },
        _ => return None,
    })
}
