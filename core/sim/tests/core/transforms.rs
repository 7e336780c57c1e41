use std::f32::consts::{FRAC_PI_2, PI};

use verbatick_core::*;
use verbatick_ecs::{Entity, Query};
use verbatick_math::{Rect, Vec2, exp, vec2};

use crate::{assert_near, blank, run, start};

fn pose(sim: &Sim, entity: Entity) -> &WorldTransform {
    sim.world().get(entity).unwrap()
}

fn place(sim: &mut Sim, entity: Entity, at: Vec2) {
    sim.world_mut().get_mut::<Transform>(entity).unwrap().position = at;
}

#[test]
fn children_follow_their_parents_whatever_their_slots() {
    let mut sim = start(blank());
    let world = sim.world_mut();
    let hand = world.spawn((Transform::at(vec2(1.0, 0.0)).with_angle(0.25),));
    let arm = world.spawn((Transform::at(vec2(10.0, 0.0)).with_scale(vec2(-1.0, 1.0)),));
    let body = world.spawn((Transform::at(vec2(100.0, 50.0)).with_angle(FRAC_PI_2).with_scale(Vec2::splat(2.0)),));
    world.set_parent(hand, Some(arm)).unwrap();
    world.set_parent(arm, Some(body)).unwrap();
    run(&mut sim, 1);
    let derived = pose(&sim, hand).get();
    assert_near(derived.position, vec2(100.0, 68.0), 1e-4);
    assert_eq!((derived.angle, derived.scale), (FRAC_PI_2 - 0.25, vec2(-2.0, 2.0)));
    assert_near(derived.to_inner(derived.to_outer(vec2(3.0, 4.0))), vec2(3.0, 4.0), 1e-4);
}

#[test]
fn drawing_glides_between_ticks_unless_snapped() {
    let mut sim = start(blank());
    let mover = sim.world_mut().spawn((Transform::at(vec2(8.0, 0.0)),));
    run(&mut sim, 1);
    assert_eq!(pose(&sim, mover).interpolated(0.0).position, vec2(8.0, 0.0));
    place(&mut sim, mover, vec2(16.0, 0.0));
    run(&mut sim, 1);
    assert_eq!(pose(&sim, mover).interpolated(0.25).position, vec2(10.0, 0.0));
    place(&mut sim, mover, vec2(500.0, 0.0));
    sim.world_mut().get_mut::<WorldTransform>(mover).unwrap().snap();
    run(&mut sim, 1);
    assert_eq!(pose(&sim, mover).interpolated(0.25).position, vec2(500.0, 0.0));
}

#[test]
fn turning_goes_the_short_way_round() {
    let halfway = Transform::IDENTITY.with_angle(PI - 0.1).lerp(&Transform::IDENTITY.with_angle(0.1 - PI), 0.5);
    assert!((halfway.angle.abs() - PI).abs() < 1e-5, "{halfway:?}");
}

#[test]
fn a_camera_starts_on_its_target_lags_and_stays_in_bounds() {
    let mut sim = start(blank());
    let hero = sim.world_mut().spawn((Transform::at(vec2(500.0, 500.0)),));
    let bounds = Rect::new(0.0, 0.0, 1000.0, 600.0);
    let camera = sim.world_mut().spawn((Camera::following(hero).with_lag(0.5).with_bounds(bounds),));
    run(&mut sim, 1);
    assert_eq!(pose(&sim, camera).position(), vec2(500.0, 500.0));
    place(&mut sim, hero, vec2(600.0, 500.0));
    run(&mut sim, 30);
    assert_near(pose(&sim, camera).position(), vec2(600.0 - 100.0 * exp(-1.0), 500.0), 0.01);
    place(&mut sim, hero, vec2(-900.0, 9000.0));
    run(&mut sim, 200);
    assert_eq!(pose(&sim, camera).position(), vec2(160.0, 510.0));
    assert_eq!(View::of(sim.world()).to_world(vec2(0.0, 180.0)), vec2(0.0, 600.0));

    sim.world_mut().get_mut::<Camera>(camera).unwrap().zoom = 0.25;
    sim.world_mut().despawn(hero);
    run(&mut sim, 1);
    assert_eq!(pose(&sim, camera).position(), bounds.center());
}

#[test]
fn a_path_waits_travels_and_cycles_without_drift() {
    let mut sim = start(blank());
    let path = PathFollower::new([vec2(0.0, 0.0), vec2(100.0, 0.0)], 70.0, 0.5);
    let walker = sim.world_mut().spawn((Transform::IDENTITY, path.clone()));
    let lift = sim.world_mut().spawn((Transform::IDENTITY, path, Body::kinematic()));
    // 70 rounds take 270 s.
    for (tick, x) in [(30, 0.0), (90, 70.0), (120, 100.0), (180, 60.0), (270 * 60 + 90, 70.0)] {
        let ticks = tick - sim.tick() as u32;
        run(&mut sim, ticks);
        assert_near(pose(&sim, walker).position(), vec2(x, 0.0), 0.001);
        assert_near(pose(&sim, lift).position(), vec2(x, 0.0), 0.001);
    }
}

#[test]
fn a_nan_is_an_error_that_names_the_field() {
    let mut sim =
        start(blank().system(|all: Query<&mut Transform>| all.into_iter().for_each(|at| at.angle = f32::NAN)));
    sim.world_mut().spawn((Transform::IDENTITY,));
    run(&mut sim, 1);
    assert_eq!(sim.hash().unwrap_err().to_string(), "entity 0v1: transform.angle: the value is NaN");
}
