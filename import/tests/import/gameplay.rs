//! Every part of gameplay together, set by a scene file alone.

use serde::{Deserialize, Serialize};
use verbatick_core::{
    Camera, Cooldown, FrameBuilder, Game, GameState, GameStates, Heard, Machine, MachineState, Sim, TickInput, Time,
    TimeScale, Timer, Transform,
};
use verbatick_ecs::{IntoSystem, Query, ResMut};
use verbatick_import::write_scene;
use verbatick_math::vec2;

use crate::game;

const FAIR: &str = r#"{
  "version": 1, "type": "level",
  "layers": [{"objects": [
    {"id": "eye", "x": 0, "y": 0, "components": {"camera": {"target": {"$object": "kite"}, "lag": 0.2, "zoom": 2}}},
    {"id": "kite", "x": 40, "y": 50, "components": {
      "tween": {"sequence": [{"seconds": 0.1}, {"parallel": [{"field": "x", "by": 30, "seconds": 0.1}]}]},
      "emitter": {"rate": 90}, "sound_loop": {"file": "flap.wav"}}},
    {"id": "spark", "x": 0, "y": 0, "components": {"lifetime": {"seconds": 0.2}}},
    {"id": "sign", "x": 0, "y": 0, "components": {"lifetime": {"seconds": 0.2}, "real_time": {}}},
    {"id": "lamp", "x": 0, "y": 0, "components": {"machine_state": {"machine": "lamp"}, "real_time": {}}},
    {"id": "gun", "x": 0, "y": 0, "components": {"gun": {"fuse": {"seconds": 0.05}, "reload": {"seconds": 0.1}}}},
    {"id": "tent", "x": 0, "y": 0, "components": {"scoped": "fair"}, "children": [{"id": "flag"}]}
  ]}]
}"#;

#[derive(Clone, Default, Serialize, Deserialize)]
struct Gun {
    fuse: Timer,
    reload: Cooldown,
    shots: u32,
}

fn fire(guns: Query<&mut Gun>, time: Time) {
    for gun in guns {
        gun.fuse.tick(time);
        gun.shots += u32::from(gun.fuse.is_finished() && gun.reload.try_use(time));
    }
}

fn direct(time: Time, mut states: ResMut<GameStates>, mut scale: ResMut<TimeScale>) {
    match time.tick() {
        7 => states.push("menu"),
        15 => states.pop(),
        17 => scale.0 = 0.5,
        27 => states.switch("home"),
        _ => {}
    }
}

fn fair(level: &str) -> Game {
    game(level)
        .component_with_defaults::<Gun>("gun")
        .machine("lamp", Machine::new(["on", "off"]).after("on", "off", 0.2))
        .state("fair", GameState::new())
        .state("menu", GameState::new().pauses())
        .state("home", GameState::new())
        .system(fire)
        .system(direct.even_if_paused())
}

fn run_to(sim: &mut Sim, tick: u64) {
    (sim.tick()..tick).for_each(|_| sim.step(&TickInput::idle()).unwrap());
}

#[test]
fn each_part_keeps_its_own_time_through_a_pause_and_slow_motion() {
    let mut sim = Sim::new(&fair(FAIR), 0).unwrap();
    let there = |sim: &Sim| ["spark", "sign", "tent", "flag"].map(|name| sim.world().find(name).is_some());
    let place = |sim: &Sim, name| sim.world().get::<Transform>(sim.world().find(name).unwrap()).unwrap().position;
    assert_eq!((place(&sim, "eye"), sim.world().query::<&Camera>().single().unwrap().zoom), (vec2(40.0, 50.0), 2.0));

    run_to(&mut sim, 14);
    assert_eq!((there(&sim), place(&sim, "kite").x.round()), ([true, false, true, true], 50.0));
    assert_eq!(sim.world().query::<&MachineState>().single().unwrap().current(), "off");
    assert_eq!(Heard::of(sim.world(), 0).loops[0].1.speed, 0.0);

    run_to(&mut sim, 28);
    assert_eq!((there(&sim), place(&sim, "kite").x), ([false; 4], 70.0));
    assert_eq!(sim.world().query::<&Gun>().single().unwrap().shots, 3);
    assert_eq!(Heard::of(sim.world(), 0).loops[0].1.speed, 0.5);
}

#[test]
fn a_save_from_any_tick_ends_the_same() {
    let start = || Sim::new(&fair(FAIR), 0).unwrap();
    let ending = |mut sim: Sim| {
        run_to(&mut sim, 30);
        (sim.hash().unwrap(), FrameBuilder::new(&sim).build(&sim, 0, 0.5).unwrap(), Heard::of(sim.world(), 0))
    };
    let (expected, mut sim) = (ending(start()), start());
    for tick in 0..30 {
        run_to(&mut sim, tick);
        let mut loaded = start();
        loaded.load_state(&sim.save_state().unwrap()).unwrap();
        assert!(ending(loaded) == expected, "saved at tick {tick}");
    }
}

#[test]
fn a_camera_that_has_found_its_target_is_saved_where_the_file_put_it() {
    assert_eq!(write_scene(Sim::new(&fair(FAIR), 0).unwrap().world()).unwrap().text, FAIR);
}

#[test]
fn the_progress_of_a_tweens_parts_is_not_saved() {
    let level = FAIR.replace(r#""target": {"$object": "kite"}, "#, "");
    let mut sim = Sim::new(&fair(&level).runtime_only("gun").runtime_only("transform"), 0).unwrap();
    run_to(&mut sim, 7);
    assert_eq!(write_scene(sim.world()).unwrap().text, level.replace(r#""x": 40"#, r#""x": 45"#));
}

#[test]
fn a_misspelt_scope_is_refused_with_its_level() {
    let message = Sim::new(&fair(&FAIR.replace(r#""fair""#, r#""fiar""#)), 0).unwrap_err().to_string();
    assert!(message.contains(r#"layers[0].objects[6]: components.scoped: no game state "fiar""#), "{message}");
}

fn with_top(fields: &str) -> Game {
    #[derive(Clone, Default, Serialize, Deserialize)]
    struct Boss(Option<verbatick_ecs::Entity>);

    let level = FAIR.replacen(r#""layers""#, &format!(r#"{fields}, "layers""#), 1);
    let heal = |mut health: ResMut<crate::Health>| health.current += 1;
    fair(&level).resource::<crate::Health>("party").resource::<Boss>("boss").system(heal.switch("healing"))
}

#[test]
fn a_level_sets_resources_and_switches() {
    let resources = r#""resources": {"time_scale": 0.5, "party": {"current": 3}, "boss": {"$object": "kite"}}"#;
    for (on, current) in [(false, 3), (true, 7)] {
        let mut sim = Sim::new(&with_top(&format!(r#"{resources}, "switches": {{"healing": {on}}}"#)), 0).unwrap();
        run_to(&mut sim, 4);
        let world = sim.world();
        assert_eq!((world.resource(), world.resource()), (&crate::Health { current, most: 10 }, &TimeScale(0.5)));
        let boss = world.to_value().unwrap().get("resources").unwrap().get("boss").cloned().unwrap();
        assert_eq!(verbatick_ecs::from_value::<Option<_>>(&boss).unwrap(), world.find("kite"));
    }
}

#[test]
fn wrong_resources_and_switches_are_refused_at_their_place() {
    for (fields, expected) in [
        (r#""resources": {"prty": {}}"#, r#"resources.prty: no resource "prty" is registered; did you mean "party""#),
        (r#""resources": {"party": {"most": "all"}}"#, "level.json:3:26: resources.party: "),
        (r#""resources": {"verbatick.input": {}}"#, "kept by the engine"),
        (r#""switches": {"heal": true}"#, "switches.heal: "),
        (r#""switches": {"healing": 1}"#, "switches.healing: expected"),
    ] {
        let message = Sim::new(&with_top(fields), 0).unwrap_err().to_string();
        assert!(message.contains(expected), "{message}");
    }
}
