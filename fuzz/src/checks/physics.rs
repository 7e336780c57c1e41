//! Sequences of operations on a physics world.

use verbatick_ecs::codec;
use verbatick_math::{Vec2, vec2};
use verbatick_physics::{BodyDef, BodyId, BodyKind, ColliderDef, Error, JointKind, Settings, Shape, World};

use super::Choices;

fn bytes_of(world: &World) -> Vec<u8> {
    let mut bytes = Vec::new();
    codec::encode(world, &mut bytes).unwrap();
    bytes
}

/// A refused operation changes nothing, bodies stay finite, and a world that goes through its bytes at random stays
/// the same as one that never does.
pub fn check(bytes: &[u8]) {
    let mut plain = World::new(Settings::new(vec2(0.0, 10.0), 1.0)).unwrap();
    let mut restored = plain.clone();
    let (mut choices, mut bodies) = (Choices(bytes), Vec::new());
    while !choices.0.is_empty() {
        if choices.byte() < 32 {
            restored = codec::decode(&bytes_of(&restored)).unwrap();
        }
        let mirrored = apply(&mut restored, &mut Choices(choices.0), &bodies);
        let before = bytes_of(&plain);
        let outcome = apply(&mut plain, &mut choices, &bodies);
        assert_eq!(mirrored.as_ref().ok(), outcome.as_ref().ok());
        match outcome {
            Ok(made) => bodies.extend(made),
            Err(_) => assert!(bytes_of(&plain) == before),
        }
    }
    assert!(bytes_of(&restored) == bytes_of(&plain));
    assert!(
        bodies
            .iter()
            .filter_map(|id| plain.body(*id))
            .all(|body| body.position.is_finite() && body.velocity.is_finite())
    );
}

fn point(choices: &mut Choices) -> Vec2 {
    vec2(choices.float(), choices.float()) * 0.5
}

fn shape(choices: &mut Choices) -> Shape {
    let size = point(choices).abs();
    match choices.byte() % 8 {
        0 => Shape::circle(size.x),
        1 => Shape::capsule(size.x, size.y),
        2 => Shape::polygon([(); 5].map(|()| point(choices))),
        3 => Shape::segment(size, point(choices)),
        4 => Shape::chain([(); 4].map(|()| point(choices))),
        5 => Shape::tiles(size, 3, (0..9).map(|_| choices.byte() > 80)),
        _ => Shape::rect(size.x, size.y),
    }
}

fn apply(world: &mut World, choices: &mut Choices, bodies: &[BodyId]) -> Result<Option<BodyId>, Error> {
    let kinds = [BodyKind::Dynamic, BodyKind::Dynamic, BodyKind::Static, BodyKind::Kinematic];
    let (operation, body) = (choices.byte() % 14, choices.pick(bodies));
    let def = BodyDef::new(choices.pick(&kinds).unwrap()).at(point(choices));
    let Some(body) = body.filter(|_| operation > 1) else { return world.add_body(&def).map(Some) };
    match operation {
        2..=4 => {
            let mut collider = ColliderDef::new(shape(choices));
            (collider.sensor, collider.restitution) = (choices.byte() > 220, choices.float().abs() / 8.0);
            collider.density = choices.float().abs();
            world.add_collider(body, &collider)?;
        }
        5 => _ = world.remove_body(body),
        6 => world.update_body(body, &def)?,
        7 => world.set_pose(body, def.position, choices.float())?,
        8 => world.set_velocity(body, def.position * 20.0, choices.float())?,
        9 => {
            let (axis, length) = (point(choices), choices.float());
            let kinds = [
                JointKind::Revolute,
                JointKind::Weld,
                JointKind::Prismatic { axis },
                JointKind::Wheel { axis },
                JointKind::Distance { length },
            ];
            let joint = world.joint_at(choices.pick(&kinds).unwrap(), choices.pick(bodies), body, def.position)?;
            world.add_joint(&joint)?;
        }
        _ => (0..=choices.byte() % 8).try_for_each(|_| world.step(1.0 / 60.0))?,
    }
    Ok(None)
}
