use verbatick_core::*;
use verbatick_ecs::Entity;
use verbatick_math::{Vec2, vec2};

use crate::bodies::{position, with_floor};
use crate::{assert_near, run};

fn character_at(sim: &mut Sim, at: Vec2) -> Entity {
    sim.world_mut().spawn((Transform::at(at), Body::character(8.0), Collider::rect(20.0, 40.0)))
}

#[test]
fn a_character_takes_a_step_and_stops_at_a_wall() {
    let (mut sim, _) = with_floor();
    let step = sim.world_mut().spawn((Transform::at(vec2(150.0, 97.0)), Collider::rect(200.0, 6.0)));
    sim.world_mut().spawn((Transform::at(vec2(210.0, 0.0)), Collider::rect(20.0, 200.0)));
    let hero = character_at(&mut sim, vec2(0.0, 79.0));
    for _ in 0..120 {
        sim.world_mut().get_mut::<Body>(hero).unwrap().velocity.x = 150.0;
        run(&mut sim, 1);
    }
    assert_near(position(&sim, hero), vec2(190.0, 74.0), 0.4);
    let footing = Physics::of(sim.world()).footing(hero).unwrap();
    assert_eq!(footing.ground.map(|ground| (ground.other, ground.normal)), Some((step, Vec2::Y)));
    assert_eq!((footing.wall, footing.ceiling), (Some(Vec2::X), false));
}

#[test]
fn a_character_rides_a_one_way_platform_and_drops_through_it() {
    let (mut sim, floor) = with_floor();
    let moving = Body::kinematic().with_velocity(vec2(30.0, 0.0));
    let ferry = sim.world_mut().spawn((Transform::IDENTITY, moving, Collider::rect(100.0, 10.0).one_way()));
    let hero = character_at(&mut sim, vec2(0.0, -25.2));
    run(&mut sim, 60);
    let footing = Physics::of(sim.world()).footing(hero).unwrap();
    assert_eq!((footing.ground.map(|ground| ground.other), footing.carried), (Some(ferry), vec2(30.0, 0.0)));
    assert_near(position(&sim, hero), vec2(30.0, -25.2), 0.6);

    sim.world_mut().send(Push::drop_through(hero));
    run(&mut sim, 60);
    assert_eq!(Physics::of(sim.world()).ground(hero).map(|ground| ground.other), Some(floor));
}
