use verbatick_core::*;
use verbatick_ecs::Entity;
use verbatick_math::{Vec2, vec2};

use crate::{assert_near, blank, failure_of_next_tick, run, start};

/// A disc of 2 kg and radius 10, whose inertia is 100, afloat at (50, 0).
fn afloat() -> (Sim, Entity) {
    let mut sim = start(blank().gravity(Vec2::ZERO));
    let disc = (Transform::at(vec2(50.0, 0.0)), Body::dynamic().with_mass(2.0), Collider::circle(10.0));
    let disc = sim.world_mut().spawn(disc);
    (sim, disc)
}

#[test]
fn each_push_changes_the_momentum_once_by_its_due() {
    let (_, disc) = afloat();
    let rim = vec2(60.0, 0.0);
    for (push, velocity, spin) in [
        (Push::impulse(disc, vec2(8.0, 0.0)), vec2(4.0, 0.0), 0.0),
        (Push::impulse_at(disc, vec2(0.0, 8.0), rim), vec2(0.0, 4.0), 0.8),
        (Push::angular_impulse(disc, 50.0), Vec2::ZERO, 0.5),
        (Push::force(disc, vec2(480.0, 0.0)), vec2(4.0, 0.0), 0.0),
        (Push::force_at(disc, vec2(0.0, 480.0), rim), vec2(0.0, 4.0), 0.8),
        (Push::torque(disc, 3000.0), Vec2::ZERO, 0.5),
        (Push::explosion(Vec2::ZERO, 80.0, 16.0), vec2(4.0, 0.0), 0.0),
        (Push::explosion_among(2, Vec2::ZERO, 80.0, 16.0), Vec2::ZERO, 0.0),
        (Push::impulse(Entity::PLACEHOLDER, Vec2::X), Vec2::ZERO, 0.0),
    ] {
        let (mut sim, _) = afloat();
        sim.world_mut().send(push);
        run(&mut sim, 3);
        let body = sim.world().get::<Body>(disc).unwrap();
        assert_near(body.velocity, velocity, 1e-3);
        assert!((body.angular_velocity - spin).abs() < 1e-3, "{push:?} gave a spin of {}", body.angular_velocity);
    }
}

#[test]
fn a_push_that_is_not_finite_names_its_entity() {
    let (mut sim, disc) = afloat();
    sim.world_mut().send(Push::force(disc, Vec2::INFINITY));
    let message = failure_of_next_tick(&mut sim);
    assert!(message.contains("entity 0v1: push: force is inf"), "{message}");
}
