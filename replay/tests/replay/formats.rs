//! Files that earlier engines wrote must keep opening, so the fixtures are never rewritten. These tests look at what
//! the files hold and at what follows from their inputs, and so stay true when the simulation changes.

use std::path::Path;

use verbatick_core::{EditKey, Game, Sim, TickInput, WorldEdit};
use verbatick_ecs::{ResMut, Value, from_value};
use verbatick_math::vec2;
use verbatick_replay::*;

use crate::damage::append;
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
fn a_version_1_replay_holds_each_kind_of_input_and_its_stored_records() {
    let replay = open(&fixture("v1-devices.replay"));
    assert_eq!(inputs_of(&desk(), &replay), desk_inputs());
    assert_eq!(Playback::new(&desk(), &replay).unwrap().sim().world().resource::<Best>().score, 40);
}

#[test]
fn a_version_1_replay_opens_whole_and_plays() {
    let replay = open(&fixture("v1.replay"));
    assert_eq!((replay.game(), replay.launch().seed(), replay.last_tick()), ("rink", 5, 90));
    let state = replay.checkpoint(90).unwrap().unwrap();
    assert_eq!(from_value::<Tally>(state.get("resources").unwrap().get("tally").unwrap()).unwrap(), tally());
    let mut playback = Playback::new(&rink(), &replay).unwrap();
    playback.run_to(90).unwrap();
    assert_eq!(*playback.sim().world().resource::<Tally>(), tally());
}

#[test]
fn a_version_1_save_loads_and_runs_on() {
    let save = Save::from_bytes("v1.save", &fixture("v1.save")).unwrap();
    let mut sim = Sim::new(&rink(), save.launch()).unwrap();
    save.load_into(&mut sim).unwrap();
    sim.step(&TickInput::idle()).unwrap();
    assert_eq!((sim.tick(), sim.world().len(), save.note("slot")), (91, 6, Some("one")));
    assert_eq!(*sim.world().resource::<Tally>(), tally());
}

fn resumable() -> Game {
    rink().option("ice", "thick", "How the ice is")
}

/// A resize, each editing key, and then an edit that holds each kind of value and cannot be made.
fn resumed_inputs() -> Vec<TickInput> {
    use EditKey::*;

    let keys = [Backspace, Delete, Left, Right, Up, Down, Home, End, Enter, Tab, Escape, SelectAll, Copy, Cut, Paste];
    let mut inputs = vec![TickInput::idle(); keys.len() + 1];
    inputs[0].set_view_size(Some(vec2(240.5, 100.0)));
    inputs.iter_mut().zip(keys).for_each(|(input, key)| input.set_edit(Some(key.into())));
    let one = || Value::UInt(1);
    let value = Value::List(vec![
        Value::Unit,
        Value::Bool(true),
        Value::Int(-2),
        Value::Int128(i128::MIN),
        Value::UInt128(u128::MAX),
        Value::F32(0.1),
        Value::F64(0.2),
        Value::Text("é".into()),
        Value::Bytes(vec![3, 4]),
        Value::Option(Some(one().into())),
        Value::Vector(vec![one()]),
        Value::Map(vec![(one(), Value::Unit)]),
        Value::record([("field", one())]),
        Value::Variant("variant".into(), one().into()),
        Value::Tagged("tag".into(), one().into()),
    ]);
    inputs[keys.len()].set_world_edits(vec![WorldEdit::SetResource { name: "wings".into(), value }]);
    inputs
}

#[test]
fn a_version_1_replay_starts_from_a_save_and_ends_in_a_failure() {
    let replay = open(&fixture("v1-resumed.replay"));
    assert_eq!((replay.first_tick(), replay.last_tick(), replay.note("by")), (3, 19, Some("Ada")));
    assert_eq!((replay.launch().seed(), replay.launch().option("ice")), (9, Some("thin")));
    assert!(replay.failure().unwrap().contains("wings"));
    assert_eq!(inputs_of(&resumable(), &replay), resumed_inputs());
}

fn fixture(name: &str) -> Vec<u8> {
    std::fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/replay/fixtures").join(name)).unwrap()
}

/// The tag and payload of each record.
fn records(file: &[u8]) -> Vec<(u16, &[u8])> {
    let (mut rest, mut found) = (&file[24..], Vec::new());
    while let [low, high, a, b, c, d, _, _, after @ ..] = rest {
        let (payload, after) = after.split_at(u32::from_le_bytes([*a, *b, *c, *d]) as usize);
        found.push((u16::from_le_bytes([*low, *high]), payload));
        rest = &after[4..];
    }
    found
}

#[test]
fn the_fixtures_that_the_manual_lists_hold_every_kind_of_record_that_it_does() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let manual = std::fs::read_to_string(root.join("docs/formats.md")).unwrap();
    let mut held = Vec::new();
    for path in manual.split('`').filter(|word| word.contains("/tests/") && !word.contains(' ')) {
        let file = std::fs::read(root.join(path)).unwrap_or_else(|error| panic!("{path}: {error}"));
        if path.ends_with(".replay") {
            held.extend(records(&file).iter().map(|(tag, _)| *tag));
        }
    }
    held.sort_unstable();
    held.dedup();
    let section = manual.split("\n## ").find(|section| section.starts_with("Replay\n")).unwrap();
    let listed: Vec<u16> = section.lines().filter_map(|row| row.split('|').nth(1)?.trim().parse().ok()).collect();
    assert!(listed.len() >= 16);
    assert_eq!(held, listed);
}

#[test]
fn a_version_1_trace_is_read() {
    let (replay, trace) = (open(&fixture("v1.replay")), fixture("v1.trace"));
    let bisected = |game: &Game, trace: &[u8]| bisect(game, &replay, trace, "v1.trace", &mut |_| {}).unwrap().unwrap();
    let at_start = bisected(&rink().startup(|mut tally: ResMut<Tally>| tally.kicks = 9), &trace);
    assert!(at_start.differences.iter().any(|difference| difference.path.starts_with("resources.tally")));

    // Its ticks are read only if the two start alike, so they go behind this engine's header.
    let changed = rink().system(|mut tally: ResMut<Tally>| tally.typed.push('!'));
    let mut ours = Vec::new();
    write_trace(&changed, &replay, &mut ours, "ours", &mut |_| {}).unwrap();
    let mut spliced = trace[..24].to_vec();
    for (tag, payload) in records(&ours)[..1].iter().chain(&records(&trace)[1..]) {
        append(&mut spliced, *tag, payload.len() as u32, payload);
    }
    let later = bisected(&changed, &spliced);
    assert!(later.tick == 1 && later.system.is_some() && !later.differences.is_empty(), "{later:?}");
}

#[test]
fn a_save_or_a_trace_of_a_later_version_is_refused_as_such() {
    let [mut save, mut trace] = ["v1.save", "v1.trace"].map(fixture);
    (save[8], trace[8]) = (2, 2);
    let refusal = Save::from_bytes("a.save", &save).unwrap_err();
    assert_eq!(refusal.to_string(), "a.save: at byte 8: save format version 2; this engine reads version 1");
    let refusal = bisect(&rink(), &open(&fixture("v1.replay")), trace.as_slice(), "a.trace", &mut |_| {}).unwrap_err();
    assert_eq!(refusal.to_string(), "a.trace: at byte 8: trace format version 2; this engine reads version 1");
}
