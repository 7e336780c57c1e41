use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use verbatick_core::*;
use verbatick_ecs::{Entity, Name};
use verbatick_math::{Vec2, vec2};

use crate::{assert_near, blank, failure_of_next_tick, run, start};

/// A floor whose top is at y = 100.
pub(crate) fn with_floor() -> (Sim, Entity) {
    let mut sim = start(blank());
    let floor = sim.world_mut().spawn((Transform::at(vec2(0.0, 110.0)), Collider::rect(2000.0, 20.0)));
    (sim, floor)
}

pub(crate) fn crate_at(sim: &mut Sim, at: Vec2) -> Entity {
    sim.world_mut().spawn((Transform::at(at), Body::dynamic(), Collider::rect(20.0, 20.0)))
}

pub(crate) fn position(sim: &Sim, entity: Entity) -> Vec2 {
    sim.world().get::<WorldTransform>(entity).unwrap().position()
}

fn collisions_over(sim: &mut Sim, ticks: u32) -> Vec<Collision> {
    let mut seen = Vec::new();
    for _ in 0..ticks {
        run(sim, 1);
        seen.extend(sim.world().events::<Collision>().filter(|event| event.phase != CollisionPhase::Hit));
    }
    seen
}

#[test]
fn a_body_falls_lands_and_reports_its_ground() {
    let (mut sim, floor) = with_floor();
    let falling = crate_at(&mut sim, Vec2::ZERO);
    run(&mut sim, 12);
    assert_near(sim.world().get::<Body>(falling).unwrap().velocity, vec2(0.0, 200.0), 0.01);
    assert_eq!(Physics::of(sim.world()).ground(falling), None);

    let events = collisions_over(&mut sim, 100);
    assert_eq!(events.iter().map(|event| event.began_with(falling)).collect::<Vec<_>>(), [Some(floor)]);
    assert_near(position(&sim, falling), vec2(0.0, 90.0), 0.1);
    let ground = Physics::of(sim.world()).ground(falling).unwrap();
    assert_eq!(ground.other, floor);
    assert_near(ground.normal, Vec2::Y, 1e-3);
}

#[test]
fn writing_to_components_teleports_pushes_and_reshapes() {
    let (mut sim, floor) = with_floor();
    let body = crate_at(&mut sim, vec2(0.0, 90.0));
    run(&mut sim, 120);
    sim.world_mut().get_mut::<Transform>(body).unwrap().position.x = 300.0;
    sim.world_mut().get_mut::<Collider>(body).unwrap().shape = Shape::rect(20.0, 10.0);
    run(&mut sim, 120);
    assert_near(position(&sim, body), vec2(300.0, 95.0), 0.1);

    sim.world_mut().get_mut::<Body>(body).unwrap().velocity.x = 120.0;
    run(&mut sim, 120);
    assert_near(position(&sim, body), vec2(300.0 + 120.0 * 120.0 / (2.0 * 600.0), 95.0), 0.6);

    sim.world_mut().remove::<Collider>(floor);
    run(&mut sim, 30);
    assert!(position(&sim, body).y > 200.0);
}

#[test]
fn a_sensor_reports_entries_and_a_despawn_and_fires_its_triggers() {
    let mut sim = start(blank().gravity(Vec2::ZERO));
    let sensor =
        sim.world_mut().spawn((Transform::IDENTITY, Collider::circle(200.0).sensor(), Trigger::new(["a", "b"])));
    let guests = [-50.0, 0.0, 50.0].map(|x| crate_at(&mut sim, vec2(x, 0.0)));
    let entered: Vec<_> = collisions_over(&mut sim, 1).iter().map(|event| event.began_with(sensor).unwrap()).collect();
    assert_eq!(entered, guests);
    let fired: Vec<_> = sim.world().events::<Triggered>().map(|event| (event.name.as_str(), event.by)).collect();
    assert_eq!(fired, guests.map(|guest| [("a", guest), ("b", guest)]).concat());

    sim.world_mut().despawn(guests[1]);
    let heir = crate_at(&mut sim, vec2(900.0, 0.0));
    assert_eq!(heir.index(), guests[1].index());
    let events = collisions_over(&mut sim, 5);
    assert_eq!(
        events.iter().map(|event| (event.ended(), event.a, event.b)).collect::<Vec<_>>(),
        [(true, sensor, guests[1])]
    );
    assert_eq!(Physics::of(sim.world()).inside(sensor).count(), 2);
}

#[test]
fn filters_let_bodies_pass() {
    let (mut sim, _) = with_floor();
    let ghost = sim.world_mut().spawn((Transform::IDENTITY, Body::dynamic(), Collider::circle(5.0).with_filter(2, 2)));
    assert!(collisions_over(&mut sim, 60).is_empty());
    assert!(position(&sim, ghost).y > 400.0);
}

#[test]
fn a_lift_on_a_path_carries_its_load() {
    let mut sim = start(blank());
    let path = PathFollower::new([vec2(0.0, 110.0), vec2(60.0, 110.0)], 30.0, 1.0);
    sim.world_mut().spawn((Transform::at(vec2(0.0, 110.0)), Body::kinematic(), Collider::rect(100.0, 20.0), path));
    let load = crate_at(&mut sim, vec2(0.0, 90.0));
    run(&mut sim, 230);
    assert_near(position(&sim, load), vec2(60.0, 90.0), 1.0);
}

#[test]
fn colliders_of_children_belong_to_the_parents_body() {
    let (mut sim, floor) = with_floor();
    let world = sim.world_mut();
    let table = world.spawn((Transform::IDENTITY, Body::dynamic()));
    let legs = [-30.0, 30.0].map(|x| world.spawn((Transform::at(vec2(x, 20.0)), Collider::rect(10.0, 20.0))));
    legs.iter().for_each(|leg| world.set_parent(*leg, Some(table)).unwrap());
    let touched: Vec<_> = collisions_over(&mut sim, 120).iter().map(|event| event.began_with(floor).unwrap()).collect();
    assert_eq!(touched, legs);
    assert_near(position(&sim, table), vec2(0.0, 70.0), 0.1);
}

#[test]
fn a_dynamic_body_works_under_a_still_parent_and_is_refused_under_a_moving_one() {
    let (mut sim, _) = with_floor();
    let room = sim.world_mut().spawn((Transform::at(vec2(100.0, 50.0)).with_scale(Vec2::splat(2.0)),));
    let body = crate_at(&mut sim, vec2(5.0, 0.0));
    sim.world_mut().insert(body, Name::new("box"));
    sim.world_mut().set_parent(body, Some(room)).unwrap();
    run(&mut sim, 100);
    assert_near(sim.world().get::<Transform>(body).unwrap().position, vec2(5.0, 20.0), 0.1);

    sim.world_mut().get_mut::<Transform>(room).unwrap().position.x += 1.0;
    let message = failure_of_next_tick(&mut sim);
    assert!(message.contains(r#"entity 2v1 "box": a dynamic body cannot have a parent that moves"#), "{message}");
}

#[test]
fn clearing_a_tile_drops_only_what_stood_on_it() {
    let mut sim = start(blank());
    let tiles = Collider::new(Shape::tiles(Vec2::splat(32.0), 40, [true; 40]));
    let grid = sim.world_mut().spawn((Transform::at(vec2(0.0, 100.0)), tiles));
    let [doomed, safe] = [48.0, 1200.0].map(|x| crate_at(&mut sim, vec2(x, 90.0)));
    run(&mut sim, 60);
    let shape = &mut sim.world_mut().get_mut::<Collider>(grid).unwrap().shape;
    assert_eq!((shape.tile_at(vec2(48.0, 5.0)), shape.tile_at(vec2(-1.0, 5.0))), (Some((1, 0)), None));
    assert_eq!((shape.set_tile(1, 0, false), shape.set_tile(40, 0, false)), (Some(true), None));
    let ended: Vec<_> = collisions_over(&mut sim, 40).iter().map(|event| (event.ended(), event.other(grid))).collect();
    assert_eq!(ended, [(true, Some(doomed))]);
    assert!(position(&sim, doomed).y > 200.0);
    assert_near(position(&sim, safe), vec2(1200.0, 90.0), 0.1);
}

#[test]
fn a_conveyor_carries_and_a_given_mass_replaces_the_density() {
    let (mut sim, floor) = with_floor();
    sim.world_mut().get_mut::<Collider>(floor).unwrap().surface_speed = 50.0;
    let load = crate_at(&mut sim, vec2(0.0, 90.0));
    run(&mut sim, 60);
    assert_near(sim.world().get::<Body>(load).unwrap().velocity, vec2(50.0, 0.0), 0.1);
    assert!((Physics::of(sim.world()).mass(load) - 0.2 * 0.2).abs() < 1e-6);
    sim.world_mut().get_mut::<Body>(load).unwrap().mass = Some(7.0);
    run(&mut sim, 1);
    assert_eq!(Physics::of(sim.world()).mass(load), 7.0);
}

#[test]
fn bad_bodies_are_named() {
    let mut sim = start(blank());
    let mut other = sim.clone();
    sim.world_mut().spawn((Body::dynamic(),));
    assert!(
        failure_of_next_tick(&mut sim)
            .ends_with("entity 0v1: a `Body`, or a `Collider` on its own, needs a `Transform`")
    );
    other.world_mut().spawn((Transform::IDENTITY, Collider::circle(0.0)));
    let message = failure_of_next_tick(&mut other);
    assert!(message.contains("entity 0v1: collider:") && message.contains("radius"), "{message}");
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 24, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_save_at_any_tick_has_the_same_future(edits in prop::collection::vec((0..7u8, 0..64usize), 20..60), save_at in 0..20usize) {
        let edit = |sim: &mut Sim, &(kind, number): &(u8, usize)| {
            let bodies: Vec<_> = sim.world().query::<Entity>().with::<Body>().into_iter().collect();
            match (kind, bodies.get(number % bodies.len().max(1)).copied()) {
                (0, Some(body)) => _ = sim.world_mut().despawn(body),
                (1, Some(body)) => _ = sim.world_mut().insert(body, Collider::circle(5.0 + number as f32 / 8.0)),
                (2, Some(body)) => _ = sim.world_mut().insert(body, [Body::fixed(), Body::dynamic()][number % 2]),
                (3, Some(body)) if body != bodies[0] => _ = sim.world_mut().insert(body, Joint::rope(bodies[0], body, 60.0)),
                (4, Some(body)) => sim.world_mut().send(Push::impulse(body, vec2(1.0, -4.0))),
                _ => _ = crate_at(sim, vec2(number as f32 - 32.0, 40.0)),
            }
            run(sim, 3);
        };
        let (mut sim, _) = with_floor();
        edits[..save_at].iter().for_each(|step| edit(&mut sim, step));
        let mut loaded = start(blank());
        loaded.load_state(&sim.save_state().unwrap()).unwrap();
        for step in &edits[save_at..] {
            edit(&mut sim, step);
            edit(&mut loaded, step);
        }
        prop_assert_eq!(sim.world().hash_exact().unwrap(), loaded.world().hash_exact().unwrap());
    }
}
