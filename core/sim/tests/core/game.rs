use serde::{Deserialize, Serialize};
use verbatick_core::*;
use verbatick_ecs::{IntoSystem, Query, Res, ResMut};
use verbatick_math::Rng;

use crate::{blank, run, start};

#[derive(Clone, Default, Serialize, Deserialize)]
struct Stray(u64);

fn refusal(game: Game) -> String {
    Sim::new(&game, 0).unwrap_err().to_string()
}

#[test]
fn an_unregistered_type_is_named_at_start_up() {
    fn reads(_: Query<&Stray>) {}
    fn paints(_: Res<Stray>, _: &mut Canvas) {}

    for (game, system) in [(blank().system(reads), "reads"), (blank().draw(paints), "paints")] {
        let message = refusal(game);
        assert!(message.contains(system) && message.contains("Stray` is not registered"), "{message}");
    }
}

#[test]
fn mistakes_are_reported_together() {
    let game = Game::new("bad", 0, 10)
        .tick_rate(0)
        .button("go", Key::A)
        .axis("go", Key::B, Key::C)
        .component::<Stray>("verbatick.stray")
        .machine("bat", Machine::new(["hang"]).after("hang", "hnag", 1.0))
        .sheet("hero", Sheet::grid("hero.png", 8, 8).clip("run", AnimationClip::new([])))
        .actor("Coin", |_| {})
        .actor("Coin", |_| {});
    let message = refusal(game);
    let parts = [
        "0×10",
        "tick rate is 0",
        "button and as an axis",
        "the engine's",
        "did you mean \"hang\"",
        "clip \"run\"",
        "declared twice",
    ];
    assert!(parts.iter().all(|part| message.contains(part)), "{message}");
    assert_eq!(message.lines().count(), parts.len());
}

#[test]
fn systems_run_before_physics_unless_ordered_after() {
    fn steer() {}
    fn collect() {}

    let sim = start(blank().system(collect.after(PHYSICS)).system(steer));
    let order = ["steer", "follow_paths", "step_physics", "fire_triggers", "collect", "run_machines"];
    assert_eq!(sim.system_names().filter(|name| order.contains(name)).collect::<Vec<_>>(), order);
}

#[test]
fn the_seed_and_the_options_reach_systems() {
    fn roll(launch: Res<Launch>, mut rng: ResMut<Rng>, mut stray: ResMut<Stray>) {
        stray.0 = rng.next_u64() % launch.option("sides").unwrap().parse::<u64>().unwrap();
    }

    let game = blank().option("sides", "1000", "").resource::<Stray>("stray").startup(roll);
    let rolled = |launch: Launch| Sim::new(&game, launch).unwrap().world().resource::<Stray>().0;
    assert_eq!(rolled(Launch::new(5)), Rng::new(5).next_u64() % 1000);
    assert_eq!(rolled(Launch::new(6).with_option("sides", "77")), Rng::new(6).next_u64() % 77);
}

#[test]
fn goals_and_invariants_are_checked_and_their_panics_caught() {
    let game = blank().goal("two", |world| world.tick() >= 2).invariant("young", |world| world.tick() < 3);
    let mut sim = start(game.invariant("fragile", |world| world.tick() != 4 || panic!("shattered")));
    let mut seen = Vec::new();
    for _ in 0..3 {
        run(&mut sim, 1);
        seen.push((sim.goals_reached().unwrap(), sim.invariants_broken().unwrap()));
    }
    assert_eq!(seen, [(vec![], vec![]), (vec!["two"], vec![]), (vec!["two"], vec!["young"])]);
    run(&mut sim, 1);
    assert_eq!(
        sim.invariants_broken().unwrap_err().to_string(),
        "panicked while checking the invariant \"fragile\": shattered"
    );
}
