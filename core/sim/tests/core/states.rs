use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use serde::{Deserialize, Serialize};
use verbatick_core::*;
use verbatick_draw::{Color, Command, Image};
use verbatick_ecs::{Commands, EventReader, IntoSystem, Name, Query, Res, ResMut, World};
use verbatick_math::{Rect, Vec2, vec2};

use crate::{assert_near, assert_survives_any_restore, blank, failure_of_next_tick, run, start};

#[derive(Clone, Default, Serialize, Deserialize)]
struct Log(Vec<String>);

macro_rules! logs {
    ($line:literal) => {
        (|mut log: ResMut<Log>| log.0.push($line.into()))
    };
}

fn logged() -> Game {
    blank().resource::<Log>("log")
}

fn states(sim: &mut Sim) -> &mut GameStates {
    sim.world_mut().resource_mut()
}

/// Runs a tick, and takes all that has been logged.
fn tick(sim: &mut Sim) -> String {
    run(sim, 1);
    std::mem::take(&mut sim.world_mut().resource_mut::<Log>().0).join(", ")
}

/// Every scene is one object that is named after it.
#[derive(Default)]
struct Levels(Arc<AtomicU32>);

impl AssetSource for Levels {
    fn image(&self, _: &str) -> Result<Image, AssetError> {
        Ok(Image::from_fn(3, 3, |_, _| Color::RED).unwrap())
    }

    fn scene(&self, name: &str, _: &Vocabulary) -> Result<Scene, AssetError> {
        self.0.fetch_add(1, Ordering::Relaxed);
        let (mut scene, mut layer, mut object) = (Scene::default(), SceneLayer::default(), SceneObject::default());
        scene.prefabs.insert(name.into(), Prefab::default());
        (object.prefab, scene.gravity) = (name.into(), Gravity(Vec2::X));
        layer.objects.push(object);
        scene.layers.push(layer);
        Ok(scene)
    }
}

fn ball(mut commands: Commands) {
    commands.spawn((Name::new("ball"), Transform::IDENTITY, Body::dynamic(), Collider::circle(4.0)));
}

fn position(sim: &Sim, name: &str) -> Vec2 {
    sim.world().get::<Transform>(sim.world().find(name).unwrap()).unwrap().position
}

#[test]
fn hooks_run_once_and_in_order() {
    let title = GameState::new().on_enter(logs!("+title")).update(logs!("title")).on_exit(logs!("-title"));
    let play = GameState::new().on_enter(logs!("+play")).update(logs!("play")).on_exit(logs!("-play"));
    let map = GameState::new().on_enter(logs!("+map")).update(logs!("map")).on_exit(logs!("-map"));
    let menu = GameState::new().pauses().update(logs!("menu")).on_exit(logs!("-menu"));
    let mut sim = start(logged().state("title", title).state("play", play).state("map", map).state("menu", menu));
    assert_eq!(tick(&mut sim), "+title, title");
    states(&mut sim).switch("play");
    assert_eq!(tick(&mut sim), "title, -title, +play");
    states(&mut sim).push("map");
    states(&mut sim).push("map");
    assert_eq!([tick(&mut sim), tick(&mut sim)], ["play, +map", "play, map"]);
    states(&mut sim).pop();
    states(&mut sim).push("menu");
    assert_eq!([tick(&mut sim), tick(&mut sim)], ["play, map, -map", "menu"]);
    assert_eq!(states(&mut sim).stack().collect::<Vec<_>>(), ["play", "menu"]);
    states(&mut sim).switch("play");
    assert_eq!([tick(&mut sim), tick(&mut sim)], ["menu, -play, -menu, +play", "play"]);
    states(&mut sim).pop();
    assert_eq!([tick(&mut sim), tick(&mut sim)], ["play", "play"]);
}

#[test]
fn conditions_hold_once_on_either_side_of_the_change() {
    let game = logged()
        .state("a", GameState::new())
        .state("b", GameState::new())
        .system(logs!("early").run_if(entered("b")))
        .system(logs!("in").run_if(in_state("b")))
        .system(logs!("late").run_if(exited("a")).after(LEVELS));
    let mut sim = start(game);
    states(&mut sim).switch("b");
    assert_eq!([tick(&mut sim), tick(&mut sim), tick(&mut sim)], ["late", "early, in", "in"]);
}

#[test]
fn the_first_state_is_entered_once_for_every_system() {
    let game = logged()
        .state("a", GameState::new().on_enter(logs!("+a")))
        .system(logs!("early").run_if(entered("a")))
        .system(logs!("late").run_if(entered("a")).after(LEVELS));
    assert_survives_any_restore(&game, 3);
    let mut sim = start(game);
    assert_eq!([tick(&mut sim), tick(&mut sim)], ["+a, early, late", ""]);
}

#[test]
fn an_exit_hook_asks_of_the_stack_that_is_coming() {
    let after = |menu: GameState| {
        let game = blank().state("play", GameState::new()).state("map", GameState::new());
        let game = game.state("hint", GameState::new()).state("menu", menu.pauses());
        let mut sim = start(game);
        for change in [|it: &mut GameStates| it.push("map"), |it: &mut GameStates| it.push("menu"), GameStates::pop] {
            change(states(&mut sim));
            run(&mut sim, 1);
        }
        run(&mut sim, 1);
        states(&mut sim).stack().collect::<Vec<_>>()
    };
    assert_eq!(after(GameState::new().on_exit(|mut it: ResMut<GameStates>| it.pop())), ["play"]);
    assert_eq!(after(GameState::new().on_exit(|mut it: ResMut<GameStates>| it.push("hint"))), ["play", "map", "hint"]);
    assert_eq!(after(GameState::new().on_exit(|mut it: ResMut<GameStates>| it.push("menu"))), ["play", "map", "menu"]);
}

#[test]
fn a_level_that_is_asked_for_outlives_the_scene_of_a_state_that_exits() {
    let level_after = |ask: fn(&mut Level)| {
        let game = blank().assets(Levels::default()).state("title", GameState::new().scene("title.json"));
        let mut sim = start(game.state("play", GameState::new()));
        ask(sim.world_mut().resource_mut());
        states(&mut sim).switch("play");
        run(&mut sim, 1);
        sim.world().query::<&Name>().iter().map(Name::to_string).collect::<String>()
    };
    assert_eq!(level_after(|level| level.load("cave.json")), "cave.json");
    assert_eq!(level_after(Level::reload), "");
}

#[test]
fn a_state_that_loads_its_own_levels_can_unload_them() {
    let play = GameState::new().on_enter(|mut level: ResMut<Level>| level.load("cave.json")).on_exit(unload_scene);
    let mut sim = start(blank().assets(Levels::default()).state("play", play).state("title", GameState::new()));
    for (state, entities) in [("play", 1), ("title", 0)] {
        states(&mut sim).switch(state);
        run(&mut sim, 1);
        assert_eq!(sim.world().query::<&FromScene>().count(), entities);
    }
}

#[test]
fn a_save_in_a_state_that_the_game_has_lost_is_refused() {
    let saved = start(blank().state("playing", GameState::new())).save_state().unwrap();
    let mut sim = start(blank().state("play", GameState::new()));
    let message = sim.load_state(&saved).unwrap_err().to_string();
    assert!(message.contains(r#"no game state "playing""#) && states(&mut sim).is("play"), "{message}");
}

#[test]
fn a_start_up_system_can_choose_the_first_state() {
    let game = logged().state("a", GameState::new().on_enter(logs!("+a"))).state("b", GameState::new());
    let mut sim = start(game.startup(|mut states: ResMut<GameStates>| states.switch("b")));
    assert_eq!((tick(&mut sim).as_str(), states(&mut sim).current()), ("", "b"));
}

#[test]
fn scoped_entities_and_scenes_go_with_their_state_and_files_are_read_once() {
    fn furnish(mut commands: Commands) {
        commands.spawn((Name::new("chair"), Scoped::to("room")));
        commands.spawn((Name::new("hero"),));
    }
    fn count(names: Query<&Name>, mut log: ResMut<Log>) {
        log.0.push(names.count().to_string());
    }
    let reads = Arc::new(AtomicU32::new(0));
    let room = GameState::new().scene("room.json").on_enter(count).on_enter(furnish).on_exit(count);
    let game = logged().assets(Levels(reads.clone())).gravity(Vec2::Y).state("room", room);
    let mut sim = start(game.state("menu", GameState::new().pauses()).state("title", GameState::new()));
    let names = |sim: &Sim| sim.world().query::<&Name>().iter().map(Name::as_str).collect::<Vec<_>>().join(" ");
    states(&mut sim).push("menu");
    assert_eq!((tick(&mut sim).as_str(), names(&sim).as_str()), ("1", "room.json chair hero"));
    states(&mut sim).switch("title");
    assert_eq!((tick(&mut sim).as_str(), names(&sim).as_str()), ("3", "hero"));
    assert_eq!((sim.world().resource::<Level>().scene, sim.world().resource::<Gravity>().0), (None, Vec2::Y));
    states(&mut sim).switch("room");
    assert_eq!((tick(&mut sim).as_str(), reads.load(Ordering::Relaxed)), ("2", 2), "it was unloaded meanwhile");
}

#[test]
fn a_scene_and_its_images_can_come_from_another_source() {
    let bonus = GameState::new().scene_from(Levels::default(), "bonus.json");
    let sim = start(blank().state("bonus", bonus.clone()));
    assert!(sim.world().find("bonus.json").is_some());
    assert_eq!(sim.assets().source().image("any.png").unwrap().size().x, 3);
    let clash = blank().state("bonus", bonus).state("main", GameState::new().scene("bonus.json"));
    assert!(Sim::new(&clash, 0).unwrap_err().to_string().contains("rename one"));
}

#[test]
fn actions_reach_the_top_state_from_any_player_or_from_code() {
    let play = GameState::new().on_action("back", |mut states: ResMut<GameStates>| states.push("menu"));
    let menu = GameState::new().pauses().on_action("back", logs!("back")).on_action("options", logs!("options"));
    let mut sim = start(logged().button_for(1, "back", Key::Escape).state("play", play).state("menu", menu));
    let mut latch = InputLatch::new(sim.actions());
    latch.press(Key::Escape);
    (0..3).for_each(|_| sim.step(latch.take()).unwrap());
    assert_eq!((tick(&mut sim).as_str(), states(&mut sim).current()), ("", "menu"));
    states(&mut sim).act("options");
    assert_eq!([tick(&mut sim), tick(&mut sim), tick(&mut sim)], ["", "options", ""]);
}

#[test]
fn a_resize_reaches_states_that_are_paused() {
    let play = GameState::new().on_resize(|view: View, mut log: ResMut<Log>| log.0.push(view.size().to_string()));
    let mut sim = start(logged().state("play", play).state("menu", GameState::new().pauses()));
    states(&mut sim).push("menu");
    assert_eq!(tick(&mut sim), "");
    let mut input = TickInput::idle();
    input.set_view_size(Some(vec2(400.0, 180.0)));
    sim.step(&input).unwrap();
    assert_eq!([tick(&mut sim), tick(&mut sim)], ["[400, 180]", ""]);
}

/// A ball lands on a floor, with a pause of `length` ticks after tick `at`.
fn landing(at: u32, length: u32) -> (Vec2, f32, usize) {
    fn floor(mut commands: Commands) {
        commands.spawn((Transform::at(vec2(0.0, 30.0)), Collider::rect(100.0, 10.0)));
    }
    fn hear(collisions: EventReader<Collision>, mut log: ResMut<Log>) {
        log.0.extend(collisions.iter().filter(|collision| collision.began()).map(|_| "thud".into()));
    }
    let game = logged().state("play", GameState::new().update(hear)).state("menu", GameState::new().pauses());
    let mut sim = start(game.startup(ball).startup(floor));
    run(&mut sim, at - 1);
    if length > 0 {
        states(&mut sim).push("menu");
        run(&mut sim, length);
        states(&mut sim).pop();
    }
    run(&mut sim, 21 - at);
    assert_eq!(sim.tick(), u64::from(20 + length));
    (position(&sim, "ball"), Time::of(sim.world()).seconds(), sim.world().resource::<Log>().0.len())
}

#[test]
fn a_pause_at_any_tick_changes_nothing_and_loses_no_event() {
    let unpaused = landing(1, 0);
    assert_eq!((unpaused.1, unpaused.2), (20.0 / 60.0, 1));
    (1..20).for_each(|at| assert_eq!(landing(at, 5), unpaused, "paused after tick {at}"));
}

#[test]
fn slow_motion_scales_physics_paths_and_play_time() {
    fn lift(mut commands: Commands) {
        let path = PathFollower::new([Vec2::X * 50.0, Vec2::X * 500.0], 60.0, 0.0);
        commands.spawn((Name::new("lift"), Transform::IDENTITY, path));
    }
    let mut sim = start(blank().gravity(vec2(0.0, 100.0)).startup(ball).startup(lift));
    for (scale, ticks) in [(0.25, 120), (0.0, 50), (0.0001, 50), (2.0, 15)] {
        *sim.world_mut().resource_mut() = TimeScale(scale);
        run(&mut sim, ticks);
    }
    let time = Time::of(sim.world());
    assert_eq!((time.seconds(), time.dt(), time.real().seconds()), (1.0, 2.0 / 60.0, 235.0 / 60.0));
    assert_near(position(&sim, "ball"), vec2(0.0, 50.0), 0.5);
    assert_near(position(&sim, "lift"), vec2(110.0, 0.0), 0.001);
    *sim.world_mut().resource_mut() = TimeScale(-1.0);
    assert_eq!(failure_of_next_tick(&mut sim), "the time scale is -1; it must be from 0 to 8");
}

#[test]
fn a_stack_of_boxes_stands_still_through_changes_of_speed() {
    fn boxes(mut commands: Commands) {
        commands.spawn((Transform::at(vec2(0.0, 20.0)), Collider::rect(200.0, 20.0)));
        for (row, name) in (0..).zip(["a", "b", "c", "d", "top"]) {
            let at = Transform::at(vec2(0.0, row as f32 * -20.0));
            commands.spawn((Name::new(name), at, Body::dynamic(), Collider::rect(20.0, 20.0)));
        }
    }
    let mut sim = start(blank().sleeping(false).startup(boxes));
    for scale in [1.0, 0.01, 1.0, 0.001, 0.3, 2.0, 0.1] {
        *sim.world_mut().resource_mut() = TimeScale(scale);
        for _ in 0..40 {
            run(&mut sim, 1);
            assert_near(position(&sim, "top"), vec2(0.0, -80.0), 2.0);
        }
        let speed = sim.world().get::<Body>(sim.world().find("top").unwrap()).unwrap().velocity.length();
        assert!(speed < 10.0, "{speed} at {scale}");
    }
}

#[test]
fn a_curtain_closes_on_a_stopped_game_and_opens_on_the_next_state() {
    fn leave(mut states: ResMut<GameStates>) {
        states.switch_with("b", Curtain::fade(8.0 / 60.0));
    }
    let game = logged().state("a", GameState::new().update(logs!("a")).update(leave));
    let mut sim = start(game.state("b", GameState::new().on_enter(logs!("+b")).update(logs!("b"))));
    let mut seen = Vec::new();
    for _ in 0..10 {
        let line = tick(&mut sim);
        let frame = FrameBuilder::new(&sim).build(&sim, 0, 1.0).unwrap();
        let drawn = frame.passes.iter().flat_map(|pass| &pass.commands).count();
        assert_eq!(drawn, usize::from(states(&mut sim).covered(1.0) > 0.0));
        seen.push(format!("{line}{}", states(&mut sim).covered(1.0)));
        if seen.len() == 2 {
            states(&mut sim).switch("a");
        }
    }
    assert_eq!(seen, ["a0", "0.25", "0.5", "0.75", "+b1", "b0.75", "b0.5", "b0.25", "b0", "b0"]);
}

#[test]
fn states_draw_from_the_bottom_up() {
    let under = GameState::new().draw(|canvas: &mut Canvas| _ = canvas.ui().text(Vec2::ZERO, "under"));
    let over = GameState::new().draw(|canvas: &mut Canvas| _ = canvas.ui().rect(Rect::new(0.0, 0.0, 9.0, 9.0)));
    let game = blank().state("over", over).state("under", under);
    let texts = |sim: &Sim| {
        let frame = FrameBuilder::new(sim).build(sim, 0, 1.0).unwrap();
        frame.passes[0].commands.iter().map(|command| matches!(command, Command::Text(_))).collect::<Vec<_>>()
    };
    let mut sim = start(game);
    assert_eq!(texts(&sim), [false]);
    states(&mut sim).switch("under");
    states(&mut sim).push("over");
    run(&mut sim, 1);
    assert_eq!(texts(&sim), [true, false]);
}

#[test]
fn mistakes_name_the_state() {
    let game = blank()
        .assets(Levels::default())
        .state("play", GameState::new().on_action("quit", || {}))
        .state("menu", GameState::new().pauses())
        .state("map", GameState::new())
        .state("cave", GameState::new().scene("cave.json"));
    let cases: [(fn(&mut World), &str); 5] = [
        (|world| world.resource_mut::<GameStates>().switch("plya"), r#"no game state "plya"; did you mean "play"?"#),
        (|world| world.resource_mut::<GameStates>().push("cave"), "its scene would replace the level under it"),
        (|world| ["menu", "map"].map(|state| world.resource_mut::<GameStates>().push(state))[0], "so it must too"),
        (|world| world.resource_mut::<GameStates>().act("qiut"), r#"did you mean "quit"?"#),
        (
            |world| {
                world.spawn((Name::new("pin"), Scoped::to("mpa")));
                world.resource_mut::<GameStates>().push("map");
            },
            r#""pin": scoped: no game state "mpa""#,
        ),
    ];
    for (mistake, expected) in cases {
        let mut sim = start(game.clone());
        mistake(sim.world_mut());
        let message = failure_of_next_tick(&mut sim);
        assert!(message.contains(expected) && states(&mut sim).is("play"), "{message}");
    }
    let message = failure_of_next_tick(&mut start(game.system(ball.run_if(in_state("mneu")))));
    assert!(message.contains("ball") && message.contains(r#"did you mean "menu"?"#), "{message}");
}

#[test]
fn states_curtains_and_slow_motion_survive_any_restore() {
    fn direct(time: Time, mut states: ResMut<GameStates>, mut scale: ResMut<TimeScale>) {
        match time.tick() {
            2 => scale.0 = 0.3,
            4 => states.push("menu"),
            6 => states.act("back"),
            10 => states.switch_with("cave", Curtain::iris(0.2, Vec2::ZERO)),
            _ => {}
        }
    }
    fn note(time: Time, states: Res<GameStates>, mut log: ResMut<Log>) {
        log.0.push(format!("{} {}", states.current(), time.seconds()));
    }
    let menu = GameState::new().pauses().on_action("back", |mut states: ResMut<GameStates>| states.pop());
    let game = logged()
        .assets(Levels::default())
        .state("play", GameState::new().on_enter(ball).update(note).on_exit(note))
        .state("menu", menu.on_enter(note))
        .state("cave", GameState::new().scene("cave.json").on_enter(note))
        .system(direct.even_if_paused());
    assert_survives_any_restore(&game, 20);
    let mut sim = start(game);
    run(&mut sim, 20);
    assert!(states(&mut sim).is("cave") && states(&mut sim).covered(1.0) == 0.5);
}
