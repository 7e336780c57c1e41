use serde::{Deserialize, Serialize};
use verbatick_core::*;
use verbatick_ecs::{Commands, Entity, IntoSystem, Name, Query, World};

use crate::{assert_survives_any_restore, blank, failure_of_next_tick, run, start};

#[derive(Clone, Default, Serialize, Deserialize)]
struct Log(Vec<String>);

fn log(world: &mut World, what: &str) {
    world.resource_mut::<Log>().0.push(what.into());
}

fn game(machine: Machine) -> Game {
    let spawn = |mut commands: Commands| _ = commands.spawn((MachineState::of("it"), Name::new("it")));
    blank().resource::<Log>("log").machine("it", machine).startup(spawn)
}

fn state(sim: &mut Sim) -> &mut MachineState {
    let it = sim.world().find("it").unwrap();
    sim.world_mut().get_mut(it).unwrap()
}

/// Runs some ticks, and gives each change as `state tick`.
fn changes(sim: &mut Sim, ticks: u32) -> Vec<String> {
    let mut seen = Vec::new();
    for _ in 0..ticks {
        run(sim, 1);
        seen.extend(sim.world().events::<MachineChanged>().map(|change| format!("{} {}", change.to, sim.tick() - 1)));
    }
    seen
}

fn log_of_next_tick(sim: &mut Sim) -> String {
    run(sim, 1);
    std::mem::take(&mut sim.world_mut().resource_mut::<Log>().0).join(" ")
}

macro_rules! logged {
    ($machine:expr, $($state:literal),*) => {
        $machine$(
            .on_enter($state, |world, _| log(world, concat!("+", $state)))
            .on_exit($state, |world, _| log(world, concat!("-", $state)))
        )*
    };
}

fn hero() -> Machine {
    let machine = Machine::new(["alive", "dead"])
        .nest("alive", ["ground", "air"])
        .nest("ground", ["idle", "run"])
        .nest("air", ["rise", "fall"])
        .on("idle", "run", "go")
        .on("ground", "air", "jump")
        .on("ground", "ground", "reset")
        .after("air", "fall", 0.05)
        .after("air", "ground", 0.1)
        .on("alive", "dead", "die")
        .on_update("alive", |world, _| log(world, "alive"))
        .on_update("run", |world, _| log(world, "run"));
    logged!(machine, "alive", "dead", "ground", "air", "idle", "run", "rise", "fall")
}

#[test]
fn nested_states_exit_and_enter_through_their_common_ancestor() {
    let mut sim = start(game(hero()));
    assert_eq!(log_of_next_tick(&mut sim), "+alive +ground +idle alive");
    for (event, expected) in [
        ("go", "-idle +run alive run"),
        ("reset", "-run -ground +ground +idle alive"),
        ("jump", "-idle -ground +air +rise alive"),
        ("go", "alive"),
    ] {
        state(&mut sim).send(event);
        assert_eq!(log_of_next_tick(&mut sim), expected);
    }
    let time = Time::of(sim.world());
    let hero = state(&mut sim);
    assert_eq!(hero.path().collect::<Vec<_>>(), ["alive", "air", "rise"]);
    assert!(hero.is("alive") && !hero.is("ground") && hero.current() == "rise");
    let seconds = ["alive", "air", "dead"].map(|name| hero.seconds_in(name, time));
    assert_eq!(seconds, [Some(4.0 / 60.0), Some(1.0 / 60.0), None]);
    hero.send("die");
    assert_eq!(log_of_next_tick(&mut sim), "-rise -air -alive +dead");
}

#[test]
fn a_wait_is_play_time_since_its_own_state_was_entered() {
    for (scale, expected) in [(1.0, ["fall 3", "idle 6"]), (0.5, ["fall 6", "idle 12"]), (2.0, ["fall 2", "idle 3"])] {
        let mut sim = start(game(hero()));
        *sim.world_mut().resource_mut() = TimeScale(scale);
        state(&mut sim).request("air");
        assert_eq!(changes(&mut sim, 20), ["rise 0", expected[0], expected[1]]);
    }
    let mut sim = start(game(hero()));
    state(&mut sim).request("air");
    run(&mut sim, 2);
    *sim.world_mut().resource_mut() = TimeScale(0.0);
    run(&mut sim, 10);
    *sim.world_mut().resource_mut() = TimeScale(1.0);
    assert_eq!(changes(&mut sim, 2), ["fall 13"]);
}

fn lamp() -> Machine {
    Machine::new(["on", "off"]).after("on", "off", 0.1).after("off", "on", 0.1)
}

#[test]
fn a_wait_ends_on_the_tick_on_which_a_timer_would() {
    for (seconds, ticks) in [(0.1, 6), (0.105, 7), (0.02, 2), (0.7, 42)] {
        let mut sim = start(game(Machine::new(["on", "off"]).after("on", "off", seconds)));
        assert_eq!(changes(&mut sim, 60), ["on 0".into(), format!("off {ticks}")]);
        let mut timer = Timer::once(seconds);
        assert_eq!((1..60).find(|_| timer.tick(Time::of(sim.world()))), Some(ticks));
    }
}

#[test]
fn a_machine_in_real_time_runs_through_pauses_and_slow_motion() {
    for (scale, paused) in [(1.0, true), (0.25, false), (0.0, false)] {
        let mut sim = start(game(lamp()));
        let world = sim.world_mut();
        world.insert(world.find("it").unwrap(), RealTime);
        let other = world.spawn((MachineState::of("it"),));
        world.set_paused(paused);
        *world.resource_mut() = TimeScale(scale);
        run(&mut sim, 1);
        assert_eq!(sim.world().get::<MachineState>(other).unwrap().current(), if paused { "" } else { "on" });
        assert_eq!(changes(&mut sim, 14), ["off 6", "on 12"]);
        let time = Time::of(sim.world());
        assert_eq!(state(&mut sim).seconds_in("on", time), Some(2.0 / 60.0));
    }
}

#[test]
fn a_wait_keeps_what_has_passed_when_its_clock_changes() {
    fn direct(world: &mut World) {
        let it = world.find("it").unwrap();
        match world.tick() {
            0 => *world.resource_mut() = TimeScale(0.5),
            5 => _ = world.insert(it, RealTime),
            12 => _ = world.remove::<RealTime>(it),
            _ => {}
        }
    }
    let game = game(lamp()).system(direct);
    assert_eq!(changes(&mut start(game.clone()), 20), ["on 0", "off 8", "on 17"]);
    assert_survives_any_restore(&game, 20);
}

#[test]
fn the_highest_priority_wins_and_then_the_first_given() {
    let winner = |priorities: [i32; 3]| {
        let ways = [("inner", "a"), (Machine::ANY, "b"), ("outer", "c")].into_iter().zip(priorities);
        let machine = Machine::new(["outer", "a", "b", "c"]).nest("outer", ["inner"]);
        let add =
            |machine: Machine, ((from, to), priority)| machine.transition(Transition::new(from, to).priority(priority));
        changes(&mut start(game(ways.fold(machine, add))), 2).remove(1)
    };
    assert_eq!([[0, 0, 0], [0, 1, 1], [0, 1, 2], [-1, -3, -2]].map(winner), ["a 1", "b 1", "c 1", "a 1"]);
}

#[test]
fn any_state_transitions_settle() {
    let machine = Machine::new(["idle", "jump", "run"])
        .parameter("speed", 0.0)
        .parameter("grounded", 1.0)
        .transition(Transition::new(Machine::ANY, "jump").test("!grounded"))
        .transition(Transition::new(Machine::ANY, "run").test("speed > 0.1"))
        .transition(Transition::new(Machine::ANY, "idle"));
    let mut sim = start(game(machine));
    assert_eq!(changes(&mut sim, 5), ["idle 0"]);
    state(&mut sim).set("speed", 0.2);
    assert_eq!(changes(&mut sim, 5), ["run 5"]);
    state(&mut sim).set_flag("grounded", false);
    assert_eq!(changes(&mut sim, 5), ["jump 10"]);
}

#[test]
fn each_event_is_offered_once_and_in_order() {
    let machine = Machine::new(["calm", "whole", "hurt", "dead"])
        .when("calm", "whole", |world, _| world.tick() == 2)
        .transition(Transition::new("whole", "dead").on("hit").when(|_, _| false))
        .transition(Transition::new("whole", "hurt").on("hit").unless(|_, _| false))
        .on("hurt", "hurt", "hit")
        .on("hurt", "dead", "fall")
        .on("dead", "dead", "again")
        .on_enter("dead", |world, it| world.get_mut::<MachineState>(it).unwrap().send("again"));
    let mut sim = start(game(machine));
    state(&mut sim).send("hit");
    assert_eq!(changes(&mut sim, 2), ["calm 0"]);
    ["hit", "hit"].into_iter().for_each(|event| state(&mut sim).send(event));
    assert_eq!(changes(&mut sim, 3), ["whole 2", "hurt 2", "hurt 2"]);
    state(&mut sim).send("fall");
    assert_eq!(changes(&mut sim, 2), ["dead 5", "dead 6"]);
    let last = sim.world().events::<MachineChanged>().next().unwrap();
    assert_eq!((last.machine, last.from, last.event), ("it".into(), Some("dead".into()), Some("again".into())));
}

#[test]
fn an_action_may_despawn_its_entity_or_change_its_machine() {
    let ending = |action: fn(&mut World, Entity)| {
        let mut sim = start(game(hero().on_exit("ground", action)).machine("ghost", Machine::new(["drift"])));
        log_of_next_tick(&mut sim);
        ["die", "go"].into_iter().for_each(|event| state(&mut sim).send(event));
        (log_of_next_tick(&mut sim), changes(&mut sim, 1).concat())
    };
    assert_eq!(ending(|world, it| _ = world.despawn(it)), ("-idle -ground".into(), String::new()));
    assert_eq!(
        ending(|world, it| _ = world.insert(it, MachineState::of("ghost"))),
        ("-idle -ground".into(), "drift 2".into())
    );
}

#[test]
fn mistakes_are_reported_at_start_up() {
    let refusal = |machine| Sim::new(&game(machine), 0).unwrap_err().to_string();
    let two = || Machine::new(["a", "b"]);
    let leading = |transition| two().parameter("speed", 0.0).transition(transition);
    for (machine, expected) in [
        (two(), r#"nothing leads to state "b""#),
        (two().nest("b", ["x", "y"]).after("a", "y", 1.0), r#"nothing leads to state "x""#),
        (two().nest("b", ["x"]).after("b", "x", 1.0), r#"nothing leads to state "b""#),
        (two().after("a", "bb", 1.0), r#"no state "bb"; did you mean "b"?"#),
        (two().nest("c", ["d"]), r#"the parent of "d": no state "c""#),
        (two().nest("a", ["b"]), r#"the state "b" is declared twice"#),
        (two().after("a", "b", f32::NAN), "waits NaN seconds"),
        (leading(Transition::new("a", "b").test("sped > 1")), r#"no parameter "sped"; did you mean "speed"?"#),
        (leading(Transition::new("a", "b").test("speed = 1")), "is not a test"),
        (Machine::new(["a"]).sheet("none"), r#"no sheet "none""#),
        (Machine::new([]), "it has no states"),
    ] {
        let message = refusal(machine);
        assert!(message.contains(expected) && message.lines().count() == 1, "{message}");
    }
    let mut sim = start(game(two().requested(["b"])));
    state(&mut sim).request("b");
    assert_eq!(changes(&mut sim, 1), ["b 0"]);
}

#[test]
fn a_misspelt_name_fails_the_tick() {
    let failure = |misuse: fn(&mut MachineState)| {
        let mut sim = start(game(hero().parameter("speed", 0.0).clip("dead", "die")));
        misuse(state(&mut sim));
        failure_of_next_tick(&mut sim)
    };
    for (message, expected) in [
        (failure(|it| it.request("ded")), r#"0v1 "it": machine "it" has no state "ded"; did you mean "dead"?"#),
        (failure(|it| it.send("jmup")), r#"on the event "jmup"; did you mean "jump"?"#),
        (failure(|it| it.set("sped", 1.0)), r#"has no parameter "sped"; did you mean "speed"?"#),
        (failure(|it| *it = MachineState::of("if")), r#"no machine "if"; did you mean "it"?"#),
        (failure(|it| it.request("dead")), "give the entity an animation"),
        (failure(|it| (0..2000).for_each(|_| it.send("go"))), "over 1024 events"),
    ] {
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn a_controller_plays_each_states_clip_and_waits_for_its_end() {
    let sheet = Sheet::grid("hero.png", 1, 1)
        .clip("idle", AnimationClip::numbered([0, 1, 2]).fps(60.0))
        .clip("swing", AnimationClip::numbered([5, 6]).fps(30.0).once());
    let machine = Machine::new(["free"])
        .nest("free", ["still", "bored", "attack"])
        .sheet("hero")
        .clip("free", "idle")
        .clip("attack", "swing")
        .after("still", "bored", 2.0 / 60.0)
        .transition(Transition::new("bored", "attack").when(|world, _| world.tick() == 4))
        .transition(Transition::new("attack", "still").after_clip());
    let controlled = |machine| game(machine).sheet("hero", sheet.clone());
    let mut sim = start(controlled(machine.clone()));
    let shown = [(); 10].map(|()| {
        run(&mut sim, 1);
        sim.world().query::<&Sprite>().single().unwrap().source.unwrap().min.x as u32
    });
    assert_eq!(shown, [0, 1, 2, 0, 5, 5, 6, 6, 0, 1]);
    assert_survives_any_restore(&controlled(machine.clone()), 12);
    let message = Sim::new(&controlled(machine.clip("bored", "idel")), 0).unwrap_err().to_string();
    assert!(message.contains(r#"state "bored": sheet "hero" has no clip "idel"; did you mean "idle"?"#), "{message}");
}

#[test]
fn a_machine_survives_any_restore_with_events_waiting() {
    fn prod(states: Query<&mut MachineState>, time: Time) {
        for state in states {
            state.set("speed", time.tick() as f32);
            ["go", "jump"].into_iter().filter(|_| time.tick() == 2).for_each(|event| state.send(event));
        }
    }

    let machine = hero().parameter("speed", 0.0).transition(Transition::new("idle", "dead").test("speed >= 12"));
    let game = game(machine).system(prod.after(MACHINES));
    assert_eq!(changes(&mut start(game.clone()), 15), ["idle 0", "run 3", "rise 3", "fall 6", "idle 9", "dead 13"]);
    assert_survives_any_restore(&game, 15);
}
