use serde::{Deserialize, Serialize};
use verbatick_core::*;
use verbatick_draw::Color;
use verbatick_ecs::{Commands, Entity, Name, Query, Value, With};
use verbatick_math::{Vec2, vec2};

use crate::{assert_near, assert_survives_any_restore, blank, failure_of_next_tick, run, start};

const X: Field<f32> = Field::X;

/// At ten ticks a second.
fn playing(tween: Tween) -> (Sim, Entity) {
    let mut sim = start(blank().tick_rate(10));
    let entity = sim.world_mut().spawn((Name::new("coin"), Transform::IDENTITY, Sprite::default(), tween));
    (sim, entity)
}

fn pose(sim: &Sim, entity: Entity) -> Transform {
    *sim.world().get(entity).unwrap()
}

#[track_caller]
fn assert_path(tween: Tween, expected: &[f32]) {
    let (mut sim, entity) = playing(tween);
    let step = |_| {
        run(&mut sim, 1);
        (pose(&sim, entity).position.x * 1e3).round() / 1e3
    };
    assert_eq!(expected.iter().map(step).collect::<Vec<_>>(), expected);
}

fn text(text: &str) -> Value {
    Value::Text(text.into())
}

#[test]
fn easings_have_their_usual_values() {
    use Ease::*;
    let known = [
        (InQuad, 0.5, 0.25),
        (OutCubic, 0.5, 0.875),
        (InOutQuart, 0.25, 0.03125),
        (InOutQuint, 0.75, 0.984_375),
        (OutSine, 1.0 / 3.0, 0.5),
        (InCirc, 0.6, 0.2),
        (InExpo, 0.9, 0.5),
        (OutBack, 0.58, 1.1),
        (OutElastic, 0.15, 1.3536),
        (OutBounce, 0.5, 0.765_625),
        (Hold, 0.99, 0.0),
    ];
    for (ease, t, expected) in known {
        assert!((ease.apply(t) - expected).abs() < 1e-3, "{ease:?} gives {}", ease.apply(t));
        assert_eq!([-1.0, 0.0, 1.0, 2.0].map(|t| ease.apply(t)), [0.0, 0.0, 1.0, 1.0]);
    }
}

#[test]
fn steps_follow_each_other_and_hand_on_their_time() {
    assert_path(Tween::to(X, 8.0, 0.2).ease(Ease::InQuad).delay(0.1), &[0.0, 2.0, 8.0, 8.0]);
    assert_path(Tween::to(X, 15.0, 0.15).then(Tween::by(X, -30.0, 0.15)), &[10.0, 5.0, -15.0, -15.0]);
    assert_path(Tween::by(X, 1.0, 0.025).repeat(10), &[4.0, 8.0, 10.0, 10.0]);
    assert_path(Tween::between(X, 2.0, 4.0, 0.2).looping(), &[3.0, 4.0, 3.0, 4.0, 3.0]);
    assert_path(Tween::wait(0.2).then(Tween::to(X, 7.0, 0.0)), &[0.0, 7.0]);
    let keys = [(0.2, 4.0, Ease::Linear), (0.4, 0.0, Ease::InQuad), (0.6, 9.0, Ease::Hold)];
    assert_path(Tween::keys(X, keys), &[2.0, 4.0, 3.0, 0.0, 0.0, 9.0, 9.0]);
}

#[test]
fn ping_pong_retraces_sequences_repeats_and_parallel_parts() {
    let there = Tween::to(X, 4.0, 0.2).ease(Ease::InQuad).then(Tween::by(X, 1.0, 0.1).repeat(2).delay(0.1));
    assert_path(there.ping_pong().repeat(2), &[1.0, 4.0, 4.0, 5.0, 6.0, 5.0, 4.0, 4.0, 1.0, 0.0, 1.0, 4.0]);
    assert_path(Tween::to(X, 2.0, 0.2).with(Tween::wait(0.3)).ping_pong(), &[1.0, 2.0, 2.0, 2.0, 1.0, 0.0, 0.0]);
}

#[test]
fn it_ends_exactly_and_says_so() {
    let goal = vec2(0.1, 1e-3);
    let first = Tween::between(Field::POSITION, vec2(977.7, -31.3), goal, 0.27).ease(Ease::OutElastic).named("there");
    let (mut sim, entity) = playing(first.then(Tween::wait(0.2)));
    let heard = [(); 6].map(|()| {
        run(&mut sim, 1);
        sim.world().events::<TweenFinished>().map(|end| (end.entity, end.name.as_str())).next()
    });
    assert_eq!(heard, [None, None, Some((entity, "there")), None, Some((entity, "")), None]);
    assert_eq!((pose(&sim, entity).position, sim.world().has::<Tween>(entity)), (goal, false));

    sim.world_mut().insert(entity, Tween::wait(0.1).despawn());
    run(&mut sim, 1);
    assert!(!sim.world().contains(entity));
}

#[test]
fn a_fade_to_nothing_keeps_its_colour() {
    let (mut sim, entity) = playing(Tween::between(Field::TINT, Color::ORANGE, Color::TRANSPARENT, 0.2));
    run(&mut sim, 1);
    assert_eq!(sim.world().get::<Sprite>(entity).unwrap().tint, Color::rgba(255, 165, 0, 128));
}

#[test]
fn it_follows_play_time_unless_it_is_real() {
    let (mut sim, played) = playing(Tween::by(X, 8.0, 0.8));
    let real = sim.world_mut().spawn((Transform::IDENTITY, RealTime, Tween::by(X, 8.0, 0.8)));
    *sim.world_mut().resource_mut() = TimeScale(0.5);
    run(&mut sim, 2);
    sim.world_mut().set_paused(true);
    run(&mut sim, 2);
    assert_eq!([played, real].map(|entity| pose(&sim, entity).position.x), [1.0, 4.0]);
}

#[derive(Clone, Serialize, Deserialize)]
struct Lamp(f32);
const GLOW: Field<f32> = Field::new("glow");

fn lamps() -> Game {
    fn light(mut commands: Commands) {
        let flicker = Tween::keys(GLOW, [(0.03, 2.0, Ease::OutBack), (0.07, 1.0, Ease::Linear)]).ping_pong().looping();
        let slide = Tween::by(Field::POSITION, vec2(3.0, 1.0), 0.11).then(Tween::to(Field::TINT, Color::RED, 0.05));
        commands.spawn((Lamp(0.0), Transform::IDENTITY, Sprite::default(), flicker.with(slide)));
    }
    fn spin(lamps: Query<Entity, With<Lamp>>, time: Time, mut commands: Commands) {
        for lamp in lamps.into_iter().filter(|_| time.tick() % 4 == 3) {
            Tween::by(Field::ANGLE, 1.0, 0.05).add_to(lamp, &mut commands);
        }
    }
    blank().component::<Lamp>("lamp").tween_field(GLOW, |lamp: &mut Lamp| &mut lamp.0).startup(light).system(spin)
}

#[test]
fn tweens_of_a_games_own_field_join_others_and_survive_any_restore() {
    let mut sim = start(lamps());
    run(&mut sim, 403);
    let (lamp, at, tween) = sim.world().query::<(&Lamp, &Transform, &Tween)>().into_iter().next().unwrap();
    // 403 ticks are 47 rounds of 0.14 s, and all but 1/300 s of the next: a ninth of the way along `OutBack`.
    assert!((lamp.0 - 2.0 * 0.4471).abs() < 1e-3, "{}", lamp.0);
    assert_eq!((at.position, at.angle), (vec2(3.0, 1.0), 100.0));
    assert_eq!(format!("{tween:?}").matches("angle").count(), 1, "finished parts are dropped");
    assert_survives_any_restore(&lamps(), 14);
    let twice = lamps().tween_field(X, |lamp: &mut Lamp| &mut lamp.0);
    assert!(Sim::new(&twice, 0).unwrap_err().to_string().contains("\"x\" is declared twice"));
}

#[test]
fn a_kinematic_body_carries_its_rider_and_stops_on_the_spot() {
    let mut sim = start(blank());
    let slide = Tween::by(X, 60.3, 2.0).ease(Ease::InOutSine).delay(0.2);
    let lift = sim.world_mut().spawn((Transform::IDENTITY, Body::kinematic(), Collider::rect(80.0, 10.0), slide));
    let rider = sim.world_mut().spawn((Transform::at(vec2(0.0, -10.0)), Body::dynamic(), Collider::rect(10.0, 10.0)));
    run(&mut sim, 150);
    assert_eq!(pose(&sim, lift).position, vec2(60.3, 0.0));
    assert_near(pose(&sim, rider).position, vec2(60.3, -10.0), 1.0);

    sim.world_mut().insert(lift, Tween::by(X, 60.0, 1.0));
    run(&mut sim, 10);
    sim.world_mut().remove::<Tween>(lift);
    run(&mut sim, 10);
    assert_near(pose(&sim, lift).position, vec2(70.3, 0.0), 1e-3);
    assert_eq!(sim.world().get::<Body>(lift).unwrap().velocity, Vec2::ZERO);

    fn build(mut commands: Commands) {
        let swing = Tween::by(X, 5.0, 0.1).with(Tween::by(Field::ANGLE, 0.5, 0.05));
        commands.spawn((Transform::IDENTITY, Body::kinematic(), Collider::rect(8.0, 8.0), swing));
    }
    assert_survives_any_restore(&blank().startup(build), 9);
}

#[test]
fn a_scene_names_the_field_and_its_mistakes_are_explained() {
    let given = |field, to| {
        let (mut sim, entity) = playing(Tween::default());
        let step = Value::record([("field", text(field)), ("to", to), ("seconds", Value::F64(0.1))]);
        let tween = Value::record([("sequence", Value::List(vec![step])), ("ease", text("out_back"))]);
        sim.world_mut().insert_value(entity, "tween", &tween).unwrap();
        (sim, entity)
    };
    let (x, y) = (Value::UInt(2), Value::F64(0.5));
    for vector in [Value::List(vec![x.clone(), y.clone()]), Value::record([("x", x), ("y", y)])] {
        let (mut sim, entity) = given("scale", vector);
        run(&mut sim, 1);
        assert_eq!(pose(&sim, entity).scale, vec2(2.0, 0.5));
    }

    for (mut sim, expected) in [
        (given("opactiy", Value::UInt(1)).0, "\"coin\": tween.sequence[0].field: no field \"opactiy\""),
        (given("opactiy", Value::UInt(1)).0, "did you mean \"opacity\"?"),
        (given("x", text("#ff0000")).0, "\"x\" takes a number, not a colour"),
        (given("zoom", Value::UInt(2)).0, "needs a `Camera`"),
        (playing(Tween::wait(0.0).looping()).0, "steps in a tick"),
        (playing(Tween::wait(1e-9).repeat(u32::MAX)).0, "steps in a tick"),
        (playing(Tween::wait(-1.0)).0, "tween.seconds: -1 is not a time"),
    ] {
        let message = failure_of_next_tick(&mut sim);
        assert!(message.contains(expected), "{message}");
    }
}
