use serde::{Deserialize, Serialize};
use verbatick_core::*;
use verbatick_ecs::{IntoSystem, ResMut, Value, from_value, to_value};

use crate::{assert_survives_any_restore, blank, failure_of_next_tick, run};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Scores {
    best: u32,
    holder: String,
}

impl Default for Scores {
    fn default() -> Self {
        Self { best: 10, holder: "nobody".into() }
    }
}

fn game() -> Game {
    blank().stored::<Scores>("scores")
}

fn best(best: u64) -> Value {
    Value::record([("best", Value::UInt(best))])
}

fn raise(mut scores: ResMut<Scores>) {
    scores.best += 1;
}

fn changes(watcher: &mut RecordWatcher) -> Vec<u32> {
    watcher.take_changes().unwrap().iter().map(|record| from_value::<Scores>(record.value()).unwrap().best).collect()
}

#[test]
fn a_record_is_there_for_start_up_with_defaults_for_what_it_lacks() {
    let sim = Sim::new(&game().startup(raise), Launch::new(0).with_record("scores", best(70))).unwrap();
    assert_eq!(*sim.world().resource::<Scores>(), Scores { best: 71, holder: "nobody".into() });
    assert_eq!(changes(&mut RecordWatcher::new(&sim).unwrap()), [71]);
}

#[test]
fn a_run_launched_with_the_defaults_hashes_as_one_with_no_records() {
    let defaults = Launch::new(0).with_record("scores", to_value(&Scores::default()).unwrap());
    let [with, without] = [defaults, Launch::new(0)].map(|launch| Sim::new(&game(), launch).unwrap().hash().unwrap());
    assert_eq!(with, without);
}

#[test]
fn each_change_is_handed_out_once_and_never_that_of_a_tick_that_failed() {
    let game = game().system(raise.every(2)).system(|time: Time| if time.tick() == 4 { Err("broken") } else { Ok(()) });
    let mut sim = Sim::new(&game, Launch::new(0).with_record("scores", best(0))).unwrap();
    let mut watcher = RecordWatcher::new(&sim).unwrap();
    assert!(changes(&mut watcher).is_empty());
    for _ in 0..4 {
        run(&mut sim, 1);
        watcher.look(&sim).unwrap();
    }
    failure_of_next_tick(&mut sim);
    assert_eq!([changes(&mut watcher), changes(&mut watcher)], [vec![2], vec![]]);
}

#[test]
fn an_old_record_is_renamed_and_migrated_and_a_newer_one_refused() {
    let game = game().renamed("top", "scores").migration("top", |old| Ok(best(from_value(&old)?)));
    let upgraded = game.upgrade_record(&StoredRecord::new("top", 1, Value::UInt(5))).unwrap().unwrap();
    assert_eq!(upgraded, StoredRecord::new("scores", 2, to_value(&Scores { best: 5, ..Scores::default() }).unwrap()));
    assert_eq!(game.former_names("scores").collect::<Vec<_>>(), ["top"]);
    let message = game.upgrade_record(&StoredRecord::new("scores", 3, best(5))).unwrap_err().to_string();
    assert_eq!(message, r#""scores" was saved at version 3, and this build has 2"#);
}

#[test]
fn mistakes_are_named() {
    let refusal = |game: Game, launch: Launch| Sim::new(&game, launch).unwrap_err().to_string();
    assert!(refusal(blank().stored::<Scores>("../Scores"), Launch::new(0)).contains("names a file"));
    assert!(refusal(game(), Launch::new(0).with_record("score", best(1))).contains(r#"did you mean "scores"?"#));
    let message = refusal(game(), Launch::new(0).with_record("scores", best(1 << 40)));
    assert!(message.starts_with(r#"the stored record "scores": value.best: expected a whole number"#), "{message}");
}

#[test]
fn a_record_survives_any_restore() {
    assert_survives_any_restore(&game().system(raise), 5);
}
