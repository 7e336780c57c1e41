use serde::{Deserialize, Serialize};
use verbatick_core::*;
use verbatick_ecs::{Entity, Name, World};
use verbatick_math::Rect;

use crate::{blank, failure_of_next_tick, run, start};

#[derive(Clone, Default, Serialize, Deserialize)]
struct Log(Vec<String>);

fn log(world: &mut World, what: &str) {
    let line = format!("{what} {}", world.tick());
    world.resource_mut::<Log>().0.push(line);
}

fn door() -> (Sim, Entity) {
    let machine = Machine::new(["shut", "open", "broken"])
        .when("shut", "open", |world, _| world.tick() == 3)
        .when("shut", "broken", |world, _| world.tick() == 3)
        .after("open", "shut", 0.1)
        .on_enter("shut", |world, _| log(world, "shut"))
        .on_exit("shut", |world, _| log(world, "creak"))
        .on_enter("open", |world, _| log(world, "open"))
        .on_enter("broken", |world, door| _ = world.despawn(door));
    let mut sim = start(blank().resource::<Log>("log").machine("door", machine));
    let door = sim.world_mut().spawn((State::of("door"), Name::new("gate")));
    (sim, door)
}

#[test]
fn the_first_guard_that_holds_wins_and_actions_run_in_order_across_a_restore() {
    let (mut sim, door) = door();
    run(&mut sim, 6);
    let state = sim.world().get::<State>(door).unwrap();
    assert_eq!((state.current(), state.ticks()), ("open", 2));

    let (mut restored, _) = self::door();
    restored.load_state(&sim.save_state().unwrap()).unwrap();
    run(&mut restored, 10);
    assert_eq!(restored.world().resource::<Log>().0, ["shut 0", "creak 3", "open 3", "shut 9"]);
}

#[test]
fn a_requested_state_is_entered_or_refused_by_name() {
    let (mut sim, door) = door();
    let mut other = sim.clone();
    sim.world_mut().get_mut::<State>(door).unwrap().request("broken");
    run(&mut sim, 1);
    assert!(!sim.world().contains(door));

    other.world_mut().get_mut::<State>(door).unwrap().request("opne");
    let message = failure_of_next_tick(&mut other);
    assert!(
        message.contains(r#"entity 0v1 "gate": machine "door" has no state "opne"; did you mean "open"?"#),
        "{message}"
    );
}

fn animated(clip: &str) -> (Sim, Entity) {
    let cells = [[0, 0], [1, 0], [0, 1]];
    let sheet = Sheet::grid("hero.png", 16, 8)
        .clip("run", AnimationClip::new(cells).fps(30.0))
        .clip("die", AnimationClip::new(cells).fps(30.0).once());
    let mut sim = start(blank().sheet("hero", sheet));
    let hero = sim.world_mut().spawn((Animation::new("hero", clip),));
    (sim, hero)
}

#[test]
fn clips_loop_or_stop_and_playing_again_does_not_restart() {
    for (clip, frames) in [("run", [0, 0, 1, 1, 2, 2, 0, 0]), ("die", [0, 0, 1, 1, 2, 2, 2, 2])] {
        let (mut sim, hero) = animated(clip);
        for (tick, frame) in frames.into_iter().enumerate() {
            sim.world_mut().get_mut::<Animation>(hero).unwrap().play(clip);
            run(&mut sim, 1);
            let corner = [(0.0, 0.0), (16.0, 0.0), (0.0, 8.0)][frame];
            assert_eq!(sim.world().get::<Sprite>(hero).unwrap().source, Some(Rect::new(corner.0, corner.1, 16.0, 8.0)));
            assert_eq!(sim.world().get::<Animation>(hero).unwrap().is_finished(), clip == "die" && tick >= 6);
        }
    }
}

#[test]
fn an_unknown_clip_is_named() {
    let message = failure_of_next_tick(&mut animated("rnu").0);
    assert!(message.contains(r#"sheet "hero" has no clip "rnu"; did you mean "run"?"#), "{message}");
}
