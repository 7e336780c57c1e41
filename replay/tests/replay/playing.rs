use std::sync::atomic::{AtomicU64, Ordering};

use verbatick_core::*;
use verbatick_replay::*;

use crate::{monkey_inputs, open, recorded, rink, rink_with};

pub(crate) fn inputs_of(game: &Game, replay: &Replay) -> Vec<TickInput> {
    let mut playback = Playback::new(game, replay).unwrap();
    std::iter::from_fn(|| playback.next_input().map(|(_, input)| input.clone())).collect()
}

#[test]
fn every_input_comes_back_as_it_went_in() {
    let mut inputs = monkey_inputs(700);
    let action = Action::from_index(0).unwrap();
    for (tick, value) in [0.333, -0.000_04, -1.0, 0.999_97].into_iter().enumerate() {
        inputs[100 + tick].player_mut(1).set(action, value, InputSource::Pad);
    }
    let replay = open(&recorded(&inputs, Some(5)));
    assert_eq!(inputs_of(&rink(), &replay), inputs);
    assert_eq!(replay.checkpoint_ticks().collect::<Vec<_>>(), [0, 300, 600, 700]);
}

#[test]
fn a_fast_tick_rate_fits_its_records() {
    let (game, inputs) = (rink().tick_rate(1000), monkey_inputs(1500));
    let bytes = record(Sim::new(&game, 0).unwrap(), &inputs, &RecordOptions::default()).unwrap();
    assert_eq!(inputs_of(&game, &open(&bytes)), inputs);
}

#[test]
fn actions_are_matched_by_name() {
    let replay = open(&recorded(&monkey_inputs(200), None));
    let reordered = rink_with(Game::new("rink", 200, 100).button("new", Key::N).button("kick", Key::K));
    assert!(verify(&reordered, &replay, Checks::All, &mut |_| {}).unwrap().passed());

    let message = Playback::new(&Game::new("rink", 200, 100).button("kick", Key::K), &replay).unwrap_err().to_string();
    assert!(message.starts_with("a.replay: the input of tick ") && message.contains("no action \"move\""), "{message}");
}

#[test]
fn a_changed_tick_rate_is_given_as_the_reason() {
    let replay = open(&recorded(&monkey_inputs(20), None));
    let verdict = verify(&rink().tick_rate(50), &replay, Checks::All, &mut |_| {}).unwrap();
    assert!(verdict.report(&replay).contains("recorded at 60 ticks a second, and the game has 50"));
}

#[test]
fn a_seek_lands_on_the_recorded_state_and_replays_under_a_hundredth_of_the_run() {
    static STEPS: AtomicU64 = AtomicU64::new(0);

    let replay = open(&recorded(&monkey_inputs(5000), None));
    let counted = rink().system(|| _ = STEPS.fetch_add(1, Ordering::Relaxed));
    let mut seeker = Seeker::new(Playback::new(&counted, &replay).unwrap());
    seeker.seek(5000).unwrap();
    for tick in [0, 4999, 1, 2500, 2499, 2501, 19, 20, 21, 5000] {
        STEPS.store(0, Ordering::Relaxed);
        seeker.seek(tick).unwrap();
        assert_eq!(replay.hash_at(tick), Some(seeker.playback().sim().world().hash_uncached().unwrap() as u32));
        assert!(STEPS.load(Ordering::Relaxed) < 50);
    }
    assert_eq!(seeker.seek(5001).unwrap_err().to_string(), "a.replay: there is no tick 5001; it runs from 0 to 5000");
}

#[test]
fn a_seek_past_a_failure_stops_before_it() {
    let replay = open(&recorded(&monkey_inputs(100), None));
    let fragile = rink().system(|time: Time| if time.tick() == 40 { Err("broken") } else { Ok(()) });
    let mut seeker = Seeker::new(Playback::new(&fragile, &replay).unwrap());
    assert!(seeker.seek(90).unwrap_err().to_string().starts_with("tick 41: "));
    assert_eq!(replay.hash_at(40), Some(seeker.playback().sim().world().hash_uncached().unwrap() as u32));
}

#[test]
fn a_recorder_refuses_a_game_that_has_moved_without_it() {
    let mut sim = Sim::new(&rink(), 0).unwrap();
    let mut recorder = Recorder::in_memory(&mut sim, &RecordOptions::default()).unwrap();
    sim.step(&TickInput::idle()).unwrap();
    assert!(recorder.step(&mut sim, &TickInput::idle()).unwrap_err().to_string().contains("moved without it"));
    assert!(Recorder::in_memory(&mut sim, &RecordOptions::default()).err().unwrap().to_string().contains("at tick 1"));
}

#[test]
fn a_failed_write_keeps_the_old_file_and_leaves_nothing_behind() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.save");
    write_atomically(&path, b"old").unwrap();
    let failed = write_atomically_with(&path, |file| -> Result<(), Box<dyn std::error::Error>> {
        std::io::Write::write_all(file, b"half of the n")?;
        Err("the disk is full".into())
    });
    assert!(failed.is_err());
    assert_eq!((std::fs::read(&path).unwrap(), folder.path().read_dir().unwrap().count()), (b"old".to_vec(), 1));
}

#[test]
fn a_changed_initial_value_or_a_retired_goal_fails_the_bits_and_a_changed_view_does_not() {
    let replay = open(&recorded(&monkey_inputs(200), Some(5)));
    let verdict = |game: Game| verify(&game, &replay, Checks::All, &mut |_| {}).unwrap();
    let divergence = verdict(rink().gravity(verbatick_math::Vec2::Y)).divergence.unwrap();
    assert_eq!((divergence.tick, divergence.differences[0].path.as_str()), (0, "resources.verbatick.gravity.y"));

    let wider = rink().view_size(verbatick_math::vec2(999.0, 9.0));
    assert_eq!(Playback::new(&wider, &replay).unwrap().sim().view_size().to_array(), [200.0, 100.0]);

    let early =
        record(Sim::new(&rink().goal("old", |_| true), 5).unwrap(), &monkey_inputs(9), &RecordOptions::default());
    let retired = verify(&rink(), &open(&early.unwrap()), Checks::All, &mut |_| {}).unwrap();
    assert!(retired.retired_goals == ["old"] && retired.outcome_failures.is_empty() && !retired.passed());
    assert!(verdict(rink().invariant("begun", |world| world.tick() > 0)).passed());
}

#[test]
fn a_save_brings_its_seed_and_options() {
    let game = rink().option("ice", "thin", "");
    let save = Save::of(&Sim::new(&game, Launch::new(4).with_option("ice", "thick")).unwrap()).unwrap();
    let mut sim = Sim::new(&game.option("new", "yes", ""), 0).unwrap();
    save.load_into(&mut sim).unwrap();
    assert_eq!(*sim.launch(), Launch::new(4).with_option("ice", "thick").with_option("new", "yes"));
}
