//! Files that earlier engines wrote must keep opening, so a released format's fixtures are never rewritten. Until then,
//! `VERBATICK_RENEW_FIXTURES=1 cargo test -p verbatick-replay renewing` records them again from their own inputs.

use std::path::Path;

use verbatick_core::Sim;
use verbatick_ecs::from_value;
use verbatick_math::vec2;
use verbatick_replay::*;

use crate::devices::{Best, desk, desk_inputs};
use crate::playing::inputs_of;
use crate::{Tally, monkey_inputs, open, recorded, rink};

fn tally() -> Tally {
    Tally { kicks: 5, last_click: vec2(133.1875, 27.75), typed: "hé".into() }
}

#[test]
fn what_this_engine_writes_it_reads() {
    let replay = recorded(&monkey_inputs(90), Some(1));
    let mut playback = Playback::new(&rink(), &open(&replay)).unwrap();
    playback.run_to(90).unwrap();
    let save = Save::of(playback.sim()).unwrap().with_note("slot", "one").to_bytes().unwrap();
    let mut trace = Vec::new();
    write_trace(&rink(), &open(&replay), &mut trace, "trace", &mut |_| {}).unwrap();
    assert_eq!(bisect(&rink(), &open(&replay), trace.as_slice(), "trace", &mut |_| {}).unwrap(), None);

    let mut loaded = Sim::new(&rink(), 0).unwrap();
    Save::from_bytes("save", &save).unwrap().load_into(&mut loaded).unwrap();
    assert_eq!(loaded.world().hash_exact().unwrap(), playback.sim().world().hash_exact().unwrap());
}

#[test]
fn renewing_the_fixtures_keeps_their_inputs() {
    let scratch = tempfile::tempdir().unwrap();
    let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/replay/fixtures");
    let folder = if std::env::var_os("VERBATICK_RENEW_FIXTURES").is_some() { &fixtures } else { scratch.path() };
    for (game, name) in [(rink(), "v1.replay"), (desk(), "v1-devices.replay"), (rink(), "v1-edits.replay")] {
        let old = open(&std::fs::read(fixtures.join(name)).unwrap());
        let (start, inputs) = (Playback::new(&game, &old).unwrap().into_sim(), inputs_of(&game, &old));
        write_atomically(&folder.join(name), &record(start, &inputs, &old.record_options()).unwrap()).unwrap();
        let new = Replay::open(&folder.join(name)).unwrap();
        assert_eq!((inputs_of(&game, &new), new.records()), (inputs, old.records()));
    }
    let replay = Replay::open(&folder.join("v1.replay")).unwrap();
    let mut playback = Playback::new(&rink(), &replay).unwrap();
    playback.run_to(90).unwrap();
    Save::of(playback.sim()).unwrap().with_note("slot", "one").write(&folder.join("v1.save")).unwrap();
    write_atomically_with(&folder.join("v1.trace"), |file| write_trace(&rink(), &replay, file, "trace", &mut |_| {}))
        .unwrap();
}

#[test]
fn a_version_1_replay_holds_each_kind_of_input_and_its_stored_records() {
    let replay = open(include_bytes!("fixtures/v1-devices.replay"));
    assert_eq!(inputs_of(&desk(), &replay), desk_inputs());
    assert_eq!(Playback::new(&desk(), &replay).unwrap().sim().world().resource::<Best>().score, 40);
}

#[test]
fn a_version_1_replay_opens_whole_and_plays() {
    let replay = open(include_bytes!("fixtures/v1.replay"));
    assert_eq!((replay.game(), replay.launch().seed(), replay.last_tick()), ("rink", 5, 90));
    let state = replay.checkpoint(90).unwrap().unwrap();
    assert_eq!(from_value::<Tally>(state.get("resources").unwrap().get("tally").unwrap()).unwrap(), tally());
    let mut playback = Playback::new(&rink(), &replay).unwrap();
    playback.run_to(90).unwrap();
    assert_eq!(*playback.sim().world().resource::<Tally>(), tally());
}

#[test]
fn a_version_1_save_loads_and_runs_on() {
    let save = Save::from_bytes("v1.save", include_bytes!("fixtures/v1.save")).unwrap();
    let mut sim = Sim::new(&rink(), save.launch()).unwrap();
    save.load_into(&mut sim).unwrap();
    sim.step(&verbatick_core::TickInput::idle()).unwrap();
    assert_eq!((sim.tick(), sim.world().len(), save.note("slot")), (91, 6, Some("one")));
    assert_eq!(*sim.world().resource::<Tally>(), tally());
}

#[test]
fn a_version_1_trace_is_read() {
    let (replay, trace) = (open(include_bytes!("fixtures/v1.replay")), include_bytes!("fixtures/v1.trace").as_slice());
    let changed = rink().startup(|mut tally: verbatick_ecs::ResMut<Tally>| tally.kicks = 9);
    let divergence = bisect(&changed, &replay, trace, "v1.trace", &mut |_| {}).unwrap().unwrap();
    assert!(divergence.differences.iter().any(|difference| difference.path.starts_with("resources.tally")));
}
