//! Files that earlier engines wrote must keep opening, so the fixtures are never rewritten. A new format version
//! gets new ones, which `VERBATICK_NEW_FIXTURES=FOLDER` writes.

use std::path::PathBuf;

use verbatick_core::Sim;
use verbatick_ecs::from_value;
use verbatick_math::vec2;
use verbatick_replay::*;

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
    if let Some(folder) = std::env::var_os("VERBATICK_NEW_FIXTURES").map(PathBuf::from) {
        for (name, bytes) in [("new.replay", replay), ("new.save", save), ("new.trace", trace)] {
            write_atomically(&folder.join(name), &bytes).unwrap();
        }
    }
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
