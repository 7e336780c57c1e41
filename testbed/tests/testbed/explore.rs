use verbatick::replay::{Checks, ExploreOptions, Found, RecordOptions, Replay, explore, record, verify};
use verbatick::{Game, Sim};

use crate::Bench;

fn verdict_of(game: &Game, inputs: &[verbatick::TickInput]) -> verbatick::replay::Verdict {
    let bytes = record(Sim::new(game, 0).unwrap(), inputs, &RecordOptions::default()).unwrap();
    verify(game, &Replay::from_bytes("found", bytes).unwrap(), Checks::All, &mut |_| {}).unwrap()
}

#[test]
#[cfg_attr(debug_assertions, ignore = "too slow without --release")]
fn it_finds_a_gap_three_jumps_away_and_shrinks_to_those_three() {
    let bench = Bench::new();
    let found = bench.run("gap explore -o gap.replay --shrink-ticks 20000000 --json").expect(1).json();
    assert_eq!((&found["found"], &found["minimal"]), (&"invariant".into(), &true.into()), "{found}");
    // Running straight to the wall takes 194 ticks.
    assert!((194..230).contains(&found["tick"].as_u64().unwrap()), "{found}");
    bench.run("gap verify gap.replay").expect(1).says("the invariant \"the player stays in the room\" is broken");
    assert_eq!(bench.ok("gap dump gap.replay").json()["resources"]["jumps"], 3);

    let effort = 3 * found["searched"].as_u64().unwrap();
    bench.ok(&format!("gap explore --wall mended --ticks {effort}")).says("nothing found");
}

#[test]
#[cfg_attr(debug_assertions, ignore = "too slow without --release")]
fn it_finishes_the_platformers_level() {
    let game = verbatick_examples::platformer::game();
    let mut options = ExploreOptions::default();
    options.shrink_ticks = 100_000;
    let discovery = explore(&Sim::new(&game, 0).unwrap(), &options, &mut |_| {}).discovery.unwrap();
    assert_eq!(discovery.found, Found::Goal("reach the flag"));
    assert_eq!(verdict_of(&game, &discovery.inputs).goals, [("reach the flag", discovery.inputs.len() as u64)]);
}

#[test]
fn a_panic_shrinks_to_its_one_press_whatever_the_threads() {
    let bench = Bench::new();
    for threads in [1, 3] {
        let ran = bench.run(&format!("echo explore --threads {threads} -o {threads}.replay")).expect(1);
        ran.says("at tick 1, the game fails: in system `listen`").says("the planted panic").says("to a minimum");
    }
    assert_eq!(std::fs::read(bench.path("1.replay")).unwrap(), std::fs::read(bench.path("3.replay")).unwrap());
}

#[test]
fn goals_can_be_chosen_or_passed_over() {
    let bench = Bench::new();
    bench.ok("duel explore").says("explore.replay: at tick 40, the goal \"hurt the bee\" is reached");
    bench.ok("duel explore --no-goals --ticks 1").says("nothing found");
    bench.run("duel explore --goal hurt").expect(2).says("allowed: hurt the bee");
    let words = ["duel", "explore", "--goal", "hurt the bee", "--ticks", "1"];
    bench.run_with("no-damage", &words).expect(1).says("nothing found");
}
