use verbatick::prelude::*;
use verbatick::{Failure, Storage};

use super::survives;
use crate::Bench;

fn desk() -> Game {
    verbatick_testbed::games("").into_iter().find(|game| game.name() == "desk").unwrap()
}

#[test]
fn a_golden() {
    let prepare = |bench: &Bench| bench.put("golden/state.json", "{}");
    survives("writes::harness::a_golden", "golden/state.json", prepare, || {
        Harness::new(desk(), Seed(0))?.golden_folder("golden").golden_state("state")
    });
}

#[test]
fn a_tests_replay() {
    let prepare = |bench: &Bench| bench.put("test.replay", "earlier");
    survives("writes::harness::a_tests_replay", "test.replay", prepare, || {
        Harness::new(desk(), Seed(0))?.wait(5)?.write_replay("test.replay")
    });
}

/// An earlier run makes a `change`, and the one that suffers makes another.
#[track_caller]
fn stored_file_survives(test: &str, file: &str, change: fn(&mut Harness, Key) -> Result<&mut Harness, Failure>) {
    let play = |storage: Storage, key| {
        change(&mut Harness::with_storage(desk(), Seed(0), &storage)?, key)?;
        let problems = storage.problems();
        if problems.is_empty() { Ok(()) } else { Err(Failure::new(problems.join("\n"))) }
    };
    let prepare = |bench: &Bench| play(Storage::in_folder(bench.path("data")), Key::J).unwrap();
    survives(&format!("writes::harness::{test}"), file, prepare, || play(Storage::in_folder("data"), Key::K));
}

#[test]
fn a_stored_record() {
    stored_file_survives("a_stored_record", "data/records/score.json", |play, _| play.press("score"));
}

#[test]
fn the_bindings() {
    stored_file_survives("the_bindings", "data/bindings.json", |play, key| play.press("rebind")?.press_control(key));
}

#[test]
fn the_settings() {
    stored_file_survives("the_settings", "data/settings.json", |play, _| play.press_control(Key::O)?.click_on("Pause"));
}
