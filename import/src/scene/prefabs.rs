use verbatick_core::{Body, BodyKind, Collider, Outline, Prefab, Vocabulary};
use verbatick_math::{Vec2, ln, max};

use super::sheets::Sheets;
use super::values;
use crate::walk::{At, Range};

pub(super) fn read(at: &At, sheets: &Sheets, vocabulary: &Vocabulary) -> Prefab {
    let mut prefab = Prefab::default();
    let Some(fields) = at.fields(&["actor", "spritesheet", "defaultAnimation", "physics", "components"]) else {
        return prefab;
    };
    if let Some(actor) = fields.get("actor") {
        prefab.actor = actor.text().map(String::from);
        if let Some(Err(cause)) = prefab.actor.as_ref().map(|name| vocabulary.check_actor(name)) {
            actor.report(|| cause);
        }
    }
    prefab.sheet = fields.get("spritesheet").and_then(|name| sheets.reference(&name)).map(String::from);
    if let Some(clip) = fields.get("defaultAnimation") {
        if fields.get("spritesheet").is_none() {
            clip.report(|| "an animation needs the prefab to have a \"spritesheet\"".into());
        }
        prefab.clip = prefab.sheet.as_ref().and_then(|sheet| sheets.clip_reference(sheet, &clip)).map(String::from);
    }
    if let Some(physics) = fields.get("physics") {
        read_physics(&physics, &mut prefab);
    }
    prefab.components = values::components(fields.get("components"), vocabulary);
    prefab
}

fn read_physics(at: &At, prefab: &mut Prefab) {
    let Some(fields) = at.fields(&[
        "bodyType",
        "shape",
        "friction",
        "frictionStatic",
        "frictionAir",
        "restitution",
        "isSensor",
        "lockRotation",
        "density",
        "velocity",
        "gravityScale",
        "category",
        "mask",
    ]) else {
        return;
    };
    let kinds = [
        ("static", Body::fixed()),
        ("dynamic", Body::dynamic()),
        ("kinematic", Body::kinematic()),
        ("character", Body::dynamic().with_locked_rotation()),
    ];
    let mut body = fields.get("bodyType").and_then(|kind| kind.choice(&kinds)).unwrap_or_default();
    body.lock_rotation |= fields.boolean("lockRotation").unwrap_or(false);
    body.gravity_scale = fields.number("gravityScale", Range::Any).unwrap_or(1.0);
    body.velocity = fields.get("velocity").map_or(Vec2::ZERO, |velocity| values::vector(&velocity, Vec2::ZERO));
    let lost = fields.number("frictionAir", Range::Share).unwrap_or(0.01);
    if body.kind == BodyKind::Dynamic {
        // From the share lost each 1/60 s to a rate. Losing all of it would be an infinite one.
        let rate = 0.0 - 60.0 * ln(max(1.0 - lost, 1e-30));
        body = body.with_damping(rate, rate);
    }
    prefab.body = Some(body);

    let outlines = [("box", Outline::Box), ("circle", Outline::Circle), ("capsule", Outline::Capsule)];
    prefab.outline = fields.get("shape").and_then(|shape| shape.choice(&outlines)).unwrap_or_default();
    let mut collider = Collider::default();
    collider.friction = fields.number("friction", Range::NotNegative).unwrap_or(0.1);
    collider.static_friction = fields.number("frictionStatic", Range::NotNegative);
    collider.restitution = fields.number("restitution", Range::NotNegative).unwrap_or(0.0);
    collider.density = fields.number("density", Range::Positive).unwrap_or(1.0);
    collider.sensor = fields.boolean("isSensor").unwrap_or(false);
    collider.category = fields.get("category").and_then(|bits| bits.whole(0)).unwrap_or(collider.category);
    collider.mask = fields.get("mask").and_then(|bits| bits.whole(0)).unwrap_or(collider.mask);
    prefab.collider = Some(collider);
}
