//! The changes that an object's own fields can say: its place, its size, its path and its triggers.
//!
//! Each is made to the twin as well, so that only what is left over goes under `components`.

use verbatick_core::{Body, Collider, FromScene, PathFollower, SceneObject, Shape, Sprite, Transform, Trigger};
use verbatick_ecs::{Entity, Value, World};
use verbatick_math::{Vec2, vec2};

use super::twins::Twins;

#[derive(Default)]
pub(super) struct Fields {
    /// Such as `x` and `width`.
    pub(super) numbers: Vec<(&'static str, f32)>,
    /// Absent for one that goes.
    pub(super) properties: Vec<(&'static str, Option<Value>)>,
}

/// An object, as it is and as the file makes it.
struct Pair<'a> {
    world: &'a World,
    entity: Entity,
    fresh: &'a mut World,
    twin: Entity,
    object: &'a SceneObject,
}

impl Fields {
    /// With `is_led`, something else says where it is.
    pub(super) fn of(entity: Entity, world: &World, twins: &mut Twins, is_led: bool) -> Self {
        let root =
            std::iter::successors(Some(entity), |it| world.parent(*it).filter(|above| twins.is_object(*above))).last();
        let layer = twins.loaded_layer(root.and_then(|root| world.get::<FromScene>(root)?.layer).unwrap_or(0));
        let (twin, mut fields) = (&twins.pairs[&entity], Self::default());
        let Some(object) = twin.object.as_deref() else { return fields };
        let prefab = twins.scene.prefabs.get(&object.prefab);
        let mut pair = Pair { world, entity, fresh: &mut twins.fresh, twin: twin.fresh, object };
        fields.note_path(&mut pair, prefab.and_then(|prefab| prefab.body));
        fields.note_place(&mut pair, is_led);
        fields.note_size(&mut pair, layer);
        fields.note_triggers(&mut pair);

        // A sprite that its sheet or its actor made takes the layer that it is listed in.
        let (was, has_sheet) = (
            pair.fresh.get::<FromScene>(pair.twin).and_then(|it| it.layer),
            prefab.is_some_and(|it| it.sheet.is_some()),
        );
        let is_derived = |sprite: &&mut Sprite| was == Some(sprite.layer as u32) && (has_sheet || sprite.layer != 0);
        if let Some(sprite) = pair.fresh.get_mut::<Sprite>(pair.twin).filter(is_derived) {
            sprite.layer = layer as i32;
        }
        fields
    }

    /// Unless an actor or a component overrules the fields.
    fn note_place(&mut self, pair: &mut Pair, is_led: bool) {
        let (Some(now), Some(was)) =
            (pair.world.get::<Transform>(pair.entity), pair.fresh.get_mut::<Transform>(pair.twin))
        else {
            return;
        };
        let fields = [
            ("x", &mut was.position.x, now.position.x, pair.object.position.x, is_led),
            ("y", &mut was.position.y, now.position.y, pair.object.position.y, is_led),
            ("angle", &mut was.angle, now.angle, pair.object.angle, false),
        ];
        for (key, was, now, listed, is_led) in fields {
            if *was == listed && *was != now && !is_led {
                *was = now;
                self.numbers.push((key, now));
            }
        }
    }

    fn note_path(&mut self, pair: &mut Pair, prefabs_body: Option<Body>) {
        let Some(listed) = &pair.object.path else { return };
        let Some(now) = pair.world.get::<PathFollower>(pair.entity).filter(|now| !now.points.is_empty()) else {
            // It would go on setting where the object starts, and its body's kind.
            self.properties.push(("path", None));
            if pair.fresh.get(pair.twin) == Some(listed) {
                pair.fresh.remove::<PathFollower>(pair.twin);
            }
            if let Some((body, given)) = pair.fresh.get_mut::<Body>(pair.twin).zip(prefabs_body) {
                body.kind = given.kind;
            }
            let start =
                pair.fresh.get_mut::<Transform>(pair.twin).filter(|it| Some(&it.position) == listed.points.first());
            return start.into_iter().for_each(|start| start.position = pair.object.position);
        };
        let Some(was) = pair.fresh.get_mut::<PathFollower>(pair.twin) else { return };
        let mut changed = Vec::new();
        if was.points == listed.points && was.points != now.points {
            let point = |at: &Vec2| Value::record([("x", Value::F32(at.x)), ("y", Value::F32(at.y))]);
            changed.push(("points", Value::List(now.points.iter().map(point).collect())));
            let moved = (0..2).filter(|&axis| now.points[0][axis] != listed.points[0][axis]);
            self.numbers.extend(moved.map(|axis| (["x", "y"][axis], now.points[0][axis])));
            was.points.clone_from(&now.points);
        }
        if was.speed == listed.speed && was.speed != now.speed && now.speed > 0.0 {
            changed.push(("speed", Value::F32(now.speed)));
            was.speed = now.speed;
        }
        let milliseconds =
            [(now.wait * 1000.0).round(), now.wait * 1000.0].into_iter().find(|it| it / 1000.0 == now.wait);
        if let Some(milliseconds) =
            milliseconds.filter(|it| *it >= 0.0 && was.wait == listed.wait && was.wait != now.wait)
        {
            changed.push(("waitTime", Value::F32(milliseconds)));
            was.wait = now.wait;
        }
        self.properties.extend((!changed.is_empty()).then(|| ("path", Some(Value::record(changed)))));
    }

    fn note_triggers(&mut self, pair: &mut Pair) {
        let (Some(now), Some(was)) = (pair.world.get::<Trigger>(pair.entity), pair.fresh.get_mut::<Trigger>(pair.twin))
        else {
            return;
        };
        if Some(&*was) == pair.object.trigger.as_ref() && was != now {
            let mut names: Vec<_> = now.names.iter().map(|name| Value::Text(name.to_string())).collect();
            self.properties.push(("triggers", if names.len() == 1 { names.pop() } else { Some(Value::List(names)) }));
            was.clone_from(now);
        }
    }

    /// Only the actor knows what it makes of a size, so the object is made again at each size that might explain the change.
    fn note_size(&mut self, pair: &mut Pair, layer: u32) {
        let (now, was) = (sizes(pair.world, pair.entity), sizes(pair.fresh, pair.twin));
        let agreeing = |sizes: [Option<Vec2>; 2]| (0..2).filter(|&part| is_alike(sizes[part], now[part])).count();
        for part in (0..2).filter(|&part| !is_alike(was[part], now[part])) {
            let Some(size) = was[part].zip(now[part]).map(|(was, now)| tidy(pair.object.size / was * now)) else {
                continue;
            };
            if !(size.is_finite() && size.min_element() > 0.0) {
                continue;
            }
            let mut object = pair.object.clone();
            (object.size, object.id, object.children) = (size, None, Vec::new());
            let Ok(trial) = object.spawn(pair.fresh, layer) else { continue };
            let (made, collider) = (sizes(pair.fresh, trial), pair.fresh.get::<Collider>(trial).cloned());
            pair.fresh.despawn(trial);
            if agreeing(made) <= agreeing(was) {
                continue;
            }
            if let Some(sprite) = pair.fresh.get_mut::<Sprite>(pair.twin) {
                sprite.size = if is_alike(made[0], now[0]) { now[0] } else { made[0] };
            }
            if let Some((held, made)) = pair.fresh.get_mut::<Collider>(pair.twin).zip(collider) {
                let same_kind =
                    |now: &&Collider| std::mem::discriminant(&now.shape) == std::mem::discriminant(&made.shape);
                let is_same = extent(&made.shape).is_some() && is_alike(extent(&made.shape), now[1]);
                let present = pair.world.get::<Collider>(pair.entity).filter(same_kind).filter(|_| is_same);
                (held.shape, held.offset) = (present.unwrap_or(&made).shape.clone(), made.offset);
            }
            let changed = (0..2).filter(|&axis| size[axis] != pair.object.size[axis]);
            return self.numbers.extend(changed.map(|axis| (["width", "height"][axis], size[axis])));
        }
    }
}

/// Those of an entity's sprite and of its collider.
fn sizes(world: &World, entity: Entity) -> [Option<Vec2>; 2] {
    let collider = world.get::<Collider>(entity).and_then(|collider| extent(&collider.shape));
    [world.get::<Sprite>(entity).and_then(|sprite| sprite.size), collider]
}

fn extent(shape: &Shape) -> Option<Vec2> {
    match *shape {
        Shape::Circle { radius } => Some(Vec2::splat(2.0 * radius)),
        Shape::Rect { width, height } | Shape::Capsule { width, height } => Some(vec2(width, height)),
        _ => None,
    }
}

/// The same but for the last bits, in which a length that was scaled and one that was worked out may differ.
fn is_alike(one: Option<Vec2>, other: Option<Vec2>) -> bool {
    one.zip(other).map_or(one == other, |(one, other)| (one - other).abs().cmple(one.abs() * 1e-6).all())
}

/// Rounded, where only such bits keep it from being whole.
fn tidy(size: Vec2) -> Vec2 {
    Vec2::select((size.round() - size).abs().cmple(size * 5e-7), size.round(), size)
}
