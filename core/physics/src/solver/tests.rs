//! The means of computing a step are private, so the test that they change nothing is here.

use fearless_simd::Level;

use super::Engine;
use crate::*;

/// A pile with bouncing, rolling and landing bodies, under a net of hinges with some limits.
fn busy_world() -> World {
    let mut world = World::default();
    let ground = world.add_body(&BodyDef::new(BodyKind::Static)).unwrap();
    world
        .add_collider(ground, &ColliderDef::new(Shape::height_field((0..90).map(|at| (at % 3) as f32 * 0.1), 1.0)))
        .unwrap();
    let shapes =
        [Shape::circle(0.5), Shape::rect(1.0, 0.9), Shape::capsule(1.0, 0.6), Shape::rounded_rect(1.0, 1.0, 0.2)];
    let mut bodies = Vec::new();
    for at in 0..2400 {
        let body = world
            .add_body(&BodyDef::new(BodyKind::Dynamic).at(vec2(4.0 + (at % 80) as f32, -1.0 - (at / 80) as f32)))
            .unwrap();
        let mut collider = ColliderDef::new(shapes[at % 7 % 4].clone());
        (collider.restitution, collider.rolling_resistance) =
            ((at % 29 / 28) as f32 * 0.5, (at % 31 / 30) as f32 * 0.1);
        world.add_collider(body, &collider).unwrap();
        bodies.push(body);
        if at > 1200 && at % 80 > 0 {
            let point = world.body(body).unwrap().position - vec2(0.5, 0.0);
            let hinge = world.joint_at(JointKind::Revolute, bodies[at - 1], body, point).unwrap();
            world.add_joint(&if at % 5 == 0 { hinge.with_limits(-0.1, 0.1) } else { hinge }).unwrap();
        }
    }
    world
}

fn outcome(start: &World, level: Level, threads: usize) -> Vec<u8> {
    let mut world = World { engine: Engine { level, threads }, ..start.clone() };
    for _ in 0..50 {
        world.step(1.0 / 60.0).unwrap();
    }
    bincode::serde::encode_to_vec(&world, bincode::config::legacy()).unwrap()
}

#[test]
fn every_simd_level_and_thread_count_gives_the_same_bytes() {
    let (start, best) = (busy_world(), Level::new());
    let mut engines = vec![(Level::baseline(), 1), (best, 1)];
    if cfg!(feature = "threads") {
        engines.extend([(best, 2), (best, 8)]);
    }
    let scalar = outcome(&start, Level::fallback(), 1);
    for (level, threads) in engines {
        assert!(outcome(&start, level, threads) == scalar, "{level:?} on {threads} threads");
    }
}
