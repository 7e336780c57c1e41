use std::f32::consts::FRAC_PI_2;

use verbatick_core::*;
use verbatick_draw::{Color, Command, Particle};
use verbatick_ecs::{Commands, Entity, Name, Query, Value, With};
use verbatick_math::{Rect, Rng, Vec2, vec2};

use crate::{assert_near, assert_survives_any_restore, blank, failure_of_next_tick, run, start};

const MIDDLE: Vec2 = vec2(160.0, 90.0);

/// Particles that stay where they are born, for a second.
fn still() -> ParticleEffect {
    ParticleEffect::default().with_speed(0.0).with_life(1.0).with_size(2.0)
}

/// The frame's particles, which must be one command at most.
fn seen(sim: &Sim, fraction: f32) -> Vec<Particle> {
    let list = FrameBuilder::new(sim).build(sim, 0, fraction).unwrap();
    match &list.passes.iter().flat_map(|pass| &pass.commands).collect::<Vec<_>>()[..] {
        [] => Vec::new(),
        [Command::Particles(batch)] => batch.particles.clone(),
        other => panic!("{} commands", other.len()),
    }
}

fn after_burst(effect: ParticleEffect, at: impl Into<Transform>, count: u32, ticks: u32) -> Sim {
    let mut sim = start(blank());
    sim.world_mut().send(Burst::new(effect, at, count));
    run(&mut sim, 1 + ticks);
    sim
}

/// An emitter that stands at (10, 90) for a tick, and then goes right at 30 units a tick.
fn bullet(effect: ParticleEffect) -> (Sim, Entity) {
    let mut sim = start(blank());
    let bullet = sim.world_mut().spawn((Transform::at(vec2(10.0, 90.0)),));
    run(&mut sim, 1);
    sim.world_mut().insert_bundle(bullet, (Emitter::new(effect, 600.0), Tween::by(Field::X, 1800.0, 1.0)));
    (sim, bullet)
}

#[test]
fn the_closed_form_agrees_with_small_steps() {
    for drag in [0.0, 1e-6, 0.2, 0.3, 4.0] {
        let effect = still().with_life(2.0).with_speed(80.0).with_direction(-0.7).with_gravity(vec2(-20.0, 150.0));
        let sim = after_burst(effect.with_drag(drag).with_streak(0.1), MIDDLE, 1, 60);
        let (mut place, mut velocity) = ([160.0, 90.0], [80.0 * 0.764_842_187, -80.0 * 0.644_217_687]);
        let dt = 59.5 / 60.0 / 1e5;
        for (axis, pull) in [(0, -20.0), (1, 150.0)] {
            for _ in 0..100_000 {
                let halfway: f64 = velocity[axis] + (pull - f64::from(drag) * velocity[axis]) * dt / 2.0;
                place[axis] += halfway * dt;
                velocity[axis] += (pull - f64::from(drag) * halfway) * dt;
            }
        }
        let particle = seen(&sim, 0.5)[0];
        assert_near(particle.position, place.map(|x| x as f32).into(), 2e-3);
        let streak = Vec2::from_angle(particle.angle) * (particle.size.x - 2.0);
        assert_near(streak, velocity.map(|x| x as f32 * 0.1).into(), 2e-3);
    }
}

#[test]
fn shapes_and_directions_are_in_the_emitters_frame() {
    let offsets = |effect, pose, ticks| -> Vec<Vec2> {
        seen(&after_burst(effect, pose, 4000, ticks), 1.0).iter().map(|one| one.position - MIDDLE).collect()
    };
    let turned = Transform::at(MIDDLE).with_angle(FRAC_PI_2).with_scale(vec2(2.0, 1.0));
    let boxed = offsets(still().with_shape(SpawnShape::Rect(vec2(40.0, 10.0))), turned, 0);
    assert_near(boxed.iter().fold(Vec2::ZERO, |most, at| most.max(at.abs())), vec2(5.0, 40.0), 0.1);
    let disc = offsets(still().with_shape(SpawnShape::Circle(20.0)), MIDDLE.into(), 0);
    assert!((900..1100).contains(&disc.iter().filter(|at| at.length() < 10.0).count()), "a quarter of the area");
    let ring = offsets(still().with_shape(SpawnShape::Ring(20.0)).outward().with_speed(60.0), MIDDLE.into(), 30);
    assert!(ring.iter().all(|at| (at.length() - 50.0).abs() < 0.01));
    assert_near(ring.iter().sum::<Vec2>() / 4000.0, Vec2::ZERO, 2.0);
    let mirrored = Transform::at(MIDDLE).with_scale(vec2(-1.0, 1.0));
    assert_near(offsets(still().with_speed(60.0).with_direction(0.0), mirrored, 30)[0], vec2(-30.0, 0.0), 1e-3);
}

#[test]
fn size_colour_and_frame_follow_the_life_and_then_nothing_is_left() {
    let frames = (0..4).map(|index| Rect::new(index as f32 * 4.0, 0.0, 4.0, 8.0));
    let effect = still().with_sizes([0.0, 4.0, 2.0]).with_colors([Color::RED, Color::TRANSPARENT]).with_spin(2.0);
    let mut sim = after_burst(effect.with_image("leaf.png").with_frames(frames).animated(), MIDDLE, 1, 48);
    let leaf = seen(&sim, 1.0)[0];
    assert_near(leaf.size, vec2(5.6, 11.2), 1e-4);
    assert_eq!((leaf.color, leaf.frame, (leaf.angle * 1e3).round()), (Color::rgba(255, 0, 0, 51), 3, 1600.0));
    run(&mut sim, 15);
    assert!(seen(&sim, 1.0).is_empty() && !sim.world().to_value().unwrap().to_json(false).contains("leaf.png"));

    let half = seen(&after_burst(still().with_life(0.5..1.5), MIDDLE, 4000, 60), 1.0).len();
    assert!((1900..2100).contains(&half), "{half}");
}

#[test]
fn a_fast_trail_is_even_and_outlives_its_emitter() {
    let (mut sim, bullet) = bullet(still());
    run(&mut sim, 5);
    assert_eq!(seen(&sim, 0.55).len(), 46);
    sim.world_mut().despawn(bullet);
    run(&mut sim, 20);
    let trail = seen(&sim, 1.0);
    assert_eq!(trail.len(), 50);
    (0..50).for_each(|index| assert_near(trail[index].position, vec2(10.0 + 3.0 * index as f32, 90.0), 0.01));
}

#[test]
fn local_and_inheriting_particles_keep_up_with_their_emitter() {
    for effect in [still().local(), still().with_inherit(1.0)] {
        let (mut sim, bullet) = bullet(effect.clone());
        run(&mut sim, 5);
        assert_eq!(seen(&sim, 0.55).iter().filter(|one| one.position.distance(vec2(146.5, 90.0)) < 0.01).count(), 46);
        sim.world_mut().despawn(bullet);
        run(&mut sim, 1);
        assert_near(seen(&sim, 1.0)[0].position, vec2(if effect.local { 160.0 } else { 190.0 }, 90.0), 0.01);
    }
}

#[test]
fn emission_keeps_its_rate_through_switches_slow_motion_and_pauses() {
    let mut sim = start(blank());
    let effect = ParticleEffect::default().with_life(9.0).with_speed(5.0);
    let fountain = sim.world_mut().spawn((Transform::at(MIDDLE), Emitter::new(effect, 7.0).with_burst(3)));
    run(&mut sim, 60);
    assert_eq!(seen(&sim, 1.0).len(), 10);
    *sim.world_mut().resource_mut() = TimeScale(0.5);
    run(&mut sim, 120);
    let before = seen(&sim, 1.0);
    sim.world_mut().set_paused(true);
    run(&mut sim, 30);
    assert_eq!((before.len(), &seen(&sim, 0.3)), (17, &before));
    sim.world_mut().set_paused(false);
    sim.world_mut().get_mut::<Emitter>(fountain).unwrap().emitting = false;
    run(&mut sim, 60);
    assert_eq!(seen(&sim, 1.0).len(), 17);
    clear_particles(sim.world_mut());
    assert!(seen(&sim, 1.0).is_empty());
}

#[test]
fn twins_differ_leave_the_games_numbers_alone_and_are_culled() {
    let mut sim = start(blank());
    let rng = sim.world().resource::<Rng>().clone();
    for at in [MIDDLE, MIDDLE, vec2(900.0, 0.0)] {
        sim.world_mut().spawn((Transform::at(at), Emitter::default().with_burst(1)));
    }
    run(&mut sim, 20);
    let [first, second] = seen(&sim, 1.0)[..] else { panic!("the third is out of sight") };
    assert!(first.position != second.position && *sim.world().resource::<Rng>() == rng);
    let rain = still().with_gravity(vec2(0.0, 1000.0));
    assert_eq!(seen(&after_burst(rain, vec2(160.0, -300.0), 5, 54), 1.0).len(), 5, "they fall into sight");
}

#[test]
fn a_hundred_thousand_take_less_than_a_megabyte() {
    fn circle(emitters: Query<&mut Transform, With<Emitter>>, time: Time) {
        emitters.into_iter().for_each(|at| at.position = MIDDLE + Vec2::from_angle(time.seconds() * 9.0) * 60.0);
    }
    fn pop(mut commands: Commands) {
        (0..40).for_each(|_| commands.send(Burst::new(still().with_life(2.1), MIDDLE, 20)));
    }
    let mut trail = start(blank().system(circle));
    trail.world_mut().spawn((Transform::at(MIDDLE), Emitter::new(still().with_life(2.1), 48_000.0)));
    let (mut volley, empty) = (start(blank()), start(blank()).world().to_bytes().unwrap().len());
    for _ in 0..1000 {
        let emitter = Emitter::new(still().with_life(2.1), 48.0);
        volley.world_mut().spawn((Transform::at(MIDDLE), emitter, Tween::by(Field::X, 100.0, 9.0)));
    }
    for (mut sim, most) in [(trail, 10_000), (start(blank().system(pop)), 300_000), (volley, 500_000)] {
        run(&mut sim, 200);
        let (count, bytes) = (seen(&sim, 1.0).len(), sim.world().to_bytes().unwrap().len() - empty);
        println!("{count} particles in {bytes} bytes");
        assert!(count >= 100_000 && bytes < most, "{count} particles in {bytes} bytes");
    }
}

#[test]
fn they_look_the_same_after_any_restore() {
    fn light(mut commands: Commands) {
        let smoke = ParticleEffect::default().with_life(0.05..0.2).with_drag(3.0).with_shape(SpawnShape::Circle(4.0));
        let path = Tween::by(Field::X, 40.0, 0.15).ease(Ease::InQuad).with(Tween::by(Field::ANGLE, 2.0, 0.15));
        for effect in [smoke.clone().local(), smoke.clone().with_inherit(0.5)] {
            commands.spawn((Transform::at(MIDDLE), Emitter::new(effect, 95.0).with_burst(4), path.clone().despawn()));
        }
        commands.send(Burst::new(smoke.with_life(1.0), MIDDLE, 9).in_real_time());
    }
    let game = blank().startup(light);
    let mut sim = start(game.clone());
    run(&mut sim, 12);
    assert_eq!(FrameBuilder::new(&sim).build(&sim, 0, 0.5).unwrap().passes[0].commands.len(), 3);
    assert_survives_any_restore(&game, 12);
}

#[test]
fn a_scene_can_write_an_emitter_and_mistakes_are_explained() {
    let given = |life, rate| {
        let mut sim = start(blank());
        let torch = sim.world_mut().spawn((Name::new("torch"), Transform::at(MIDDLE)));
        let size = Value::List(vec![Value::UInt(5), Value::F64(5.5)]);
        let effect = [("life", Value::F64(life)), ("size", size), ("shape", Value::record([("ring", Value::UInt(3))]))];
        let emitter = Value::record([("effect", Value::record(effect)), ("rate", Value::F64(rate))]);
        sim.world_mut().insert_value(torch, "emitter", &emitter).unwrap();
        sim
    };
    let mut sim = given(1.0, 120.0);
    run(&mut sim, 5);
    assert_eq!(seen(&sim, 1.0).iter().filter(|one| (5.0..=5.5).contains(&one.size.x)).count(), 10);
    for (life, rate, expected) in [
        (-1.0, 1.0, "\"torch\": emitter.effect.life has -1; it must be from 0 to 3600"),
        (1.0, -1.0, "emitter.rate has -1"),
        (1.0, 9e8, "15000000 particles are in the air, and the most is 1000000"),
    ] {
        let message = failure_of_next_tick(&mut given(life, rate));
        assert!(message.contains(expected), "{message}");
    }
}
