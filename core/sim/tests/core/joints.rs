use verbatick_core::*;
use verbatick_math::{Vec2, vec2};

use crate::bodies::{crate_at, position};
use crate::{assert_near, blank, failure_of_next_tick, run, start};

#[test]
fn a_joint_at_a_point_gets_its_anchors_from_the_bodies_and_holds_them() {
    let mut sim = start(blank());
    let bob = crate_at(&mut sim, vec2(130.0, 40.0));
    sim.world_mut().insert(bob, Joint::revolute(None, bob).at(vec2(30.0, 40.0)));
    run(&mut sim, 30);
    let joint = sim.world().get::<Joint>(bob).unwrap();
    assert_eq!((joint.place, joint.anchor_a, joint.anchor_b), (None, vec2(30.0, 40.0), vec2(-100.0, 0.0)));
    let arm = position(&sim, bob) - vec2(30.0, 40.0);
    assert!(arm.y > 80.0 && (arm.length() - 100.0).abs() < 0.5, "{arm}");
    assert!((Physics::of(sim.world()).joint(bob).unwrap().angle - arm.to_angle()).abs() < 0.01);
}

#[test]
fn writing_to_a_joint_steers_it_and_taking_it_off_lets_go() {
    let mut sim = start(blank());
    let wheel = crate_at(&mut sim, Vec2::ZERO);
    sim.world_mut().insert(wheel, Joint::revolute(None, wheel).with_motor(0.0, 1e4));
    run(&mut sim, 60);
    assert!(!Physics::of(sim.world()).is_awake(wheel));
    sim.world_mut().get_mut::<Joint>(wheel).unwrap().motor = Some(Motor::new(3.0, 1e4));
    run(&mut sim, 10);
    assert!((sim.world().get::<Body>(wheel).unwrap().angular_velocity - 3.0).abs() < 1e-3);
    sim.world_mut().remove::<Joint>(wheel);
    run(&mut sim, 30);
    assert!(position(&sim, wheel).y > 100.0);
}

#[test]
fn a_mouse_joint_drags_a_body() {
    let mut sim = start(blank().gravity(Vec2::ZERO));
    let body = crate_at(&mut sim, Vec2::ZERO);
    let hand = sim.world_mut().spawn((Joint::mouse(body, Vec2::ZERO, 1e4),));
    run(&mut sim, 1);
    sim.world_mut().get_mut::<Joint>(hand).unwrap().anchor_a = vec2(80.0, -30.0);
    run(&mut sim, 90);
    assert_near(position(&sim, body), vec2(80.0, -30.0), 0.1);
}

#[test]
fn a_childs_collider_stands_for_its_body() {
    let mut sim = start(blank());
    let world = sim.world_mut();
    let body = world.spawn((Transform::IDENTITY, Body::dynamic()));
    let part = world.spawn((Transform::at(vec2(0.0, 20.0)), Collider::rect(10.0, 20.0)));
    world.set_parent(part, Some(body)).unwrap();
    world.spawn((Joint::weld(None, part).at(vec2(0.0, 20.0)),));
    run(&mut sim, 30);
    assert_near(position(&sim, body), Vec2::ZERO, 0.1);
}

#[test]
fn a_joint_breaks_once_and_only_over_its_limit() {
    // The crate weighs 0.04 kg × 1,000 units/s².
    for (limit, breaks) in [(80.0, 0), (30.0, 1)] {
        let mut sim = start(blank());
        let load = crate_at(&mut sim, Vec2::ZERO);
        let hook = sim.world_mut().spawn((Joint::weld(None, load).with_break_force(limit),));
        let mut broken = Vec::new();
        for _ in 0..30 {
            run(&mut sim, 1);
            broken.extend(sim.world().events::<JointBroken>().map(|event| (event.entity, event.joint.b)));
        }
        assert_eq!(broken, vec![(hook, load); breaks]);
        assert_eq!((sim.world().has::<Joint>(hook), position(&sim, load).y < 1.0), (breaks == 0, breaks == 0));
    }
}

#[test]
fn a_joint_goes_with_a_despawned_body_and_is_refused_on_what_has_none() {
    let mut sim = start(blank());
    let post = sim.world_mut().spawn((Transform::IDENTITY, Collider::circle(2.0)));
    let load = crate_at(&mut sim, vec2(0.0, 50.0));
    sim.world_mut().insert(load, Joint::rope(post, load, 60.0));
    run(&mut sim, 60);
    assert_near(position(&sim, load), vec2(0.0, 60.0), 0.5);

    sim.world_mut().despawn(post);
    let heir = sim.world_mut().spawn((Transform::IDENTITY,));
    run(&mut sim, 30);
    assert!(!sim.world().has::<Joint>(load) && position(&sim, load).y > 150.0);
    sim.world_mut().insert(load, Joint::weld(heir, load));
    let message = failure_of_next_tick(&mut sim);
    assert!(message.ends_with("entity 1v1: joint: entity 0v3 has no body"), "{message}");
}
