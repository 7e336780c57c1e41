//! Edits to the world, as part of a tick's input.

use verbatick_core::*;
use verbatick_ecs::{Entity, Value, to_value};
use verbatick_math::vec2;
use verbatick_replay::*;

use crate::playing::inputs_of;
use crate::{Puck, Tally, open, recorded, rink};

fn pucks(sim: &Sim) -> Vec<Entity> {
    sim.world().query::<Entity>().into_iter().filter(|entity| sim.world().has::<Puck>(*entity)).collect()
}

/// Every kind of edit, over the first three of five ticks.
fn edited_inputs() -> Vec<TickInput> {
    let [first, second] = pucks(&Sim::new(&rink(), 5).unwrap())[..] else { panic!("there are two pucks") };
    let pose = to_value(&Transform::at(vec2(30.0, 40.0))).unwrap();
    let mut inputs = vec![TickInput::idle(); 5];
    inputs[0].set_world_edits(vec![
        WorldEdit::Remove { entity: first, component: "body".into() },
        WorldEdit::Set { entity: first, component: "transform".into(), value: pose },
        WorldEdit::SetResource { name: "tally".into(), value: Value::record([("kicks", Value::UInt(2))]) },
    ]);
    inputs[1].set_world_edits(vec![
        WorldEdit::Duplicate(first),
        WorldEdit::Spawn { prefab: None, position: vec2(1.0, 2.0), layer: 0 },
    ]);
    inputs[2].set_world_edits(vec![WorldEdit::Reparent { entity: first, parent: None }, WorldEdit::Despawn(second)]);
    inputs
}

#[test]
fn edits_are_made_once_in_their_ticks_and_the_replay_is_exact() {
    let replay = open(&recorded(&edited_inputs(), Some(1)));
    assert_eq!(inputs_of(&rink(), &replay), edited_inputs());
    assert!(verify(&rink(), &replay, Checks::All, &mut |_| {}).unwrap().passed());
    assert_eq!(audit(&rink(), &replay, &mut |_| {}).unwrap(), None);

    let mut playback = Playback::new(&rink(), &replay).unwrap();
    let mut counts = Vec::new();
    while playback.step().unwrap() {
        counts.push(pucks(playback.sim()).len());
    }
    assert_eq!(counts, [2, 3, 2, 2, 2]);
    let world = playback.sim().world();
    assert!(world.query::<&Transform>().into_iter().any(|pose| pose.position == vec2(1.0, 2.0)));
    assert!(
        pucks(playback.sim()).iter().all(|puck| world.get::<Transform>(*puck).unwrap().position == vec2(30.0, 40.0))
    );
    assert_eq!(world.resource::<Tally>().kicks, 2);
}

#[test]
fn an_edit_that_cannot_be_made_fails_its_tick() {
    let puck = pucks(&Sim::new(&rink(), 5).unwrap())[0];
    let nobody: Entity = "4000v1".parse().unwrap();
    let set = |entity, component: &str, value| WorldEdit::Set { entity, component: component.into(), value };
    for (edit, cause) in [
        (set(puck, "wings", Value::Unit), "wings"),
        (set(nobody, "puck", Value::UInt(1)), "4000v1"),
        (set(puck, "puck", Value::Text("one".into())), "expected"),
        (set(puck, "transform", Value::record([("angle", Value::F32(f32::NAN))])), "angle"),
        (WorldEdit::Reparent { entity: puck, parent: Some(puck) }, "an edit cannot be made"),
        (WorldEdit::Duplicate(nobody), "4000v1"),
        (WorldEdit::Spawn { prefab: Some("ghost".into()), position: vec2(0.0, 0.0), layer: 9 }, "ghost"),
    ] {
        let mut inputs = vec![TickInput::idle(); 2];
        inputs[1].set_world_edits(vec![edit]);
        let replay = open(&recorded(&inputs, None));
        assert_eq!(inputs_of(&rink(), &replay), inputs);
        let report = verify(&rink(), &replay, Checks::All, &mut |_| {}).unwrap().report(&replay);
        assert!(report.contains("failed at tick 2") && report.contains(cause), "{report}");
    }
}

#[test]
fn a_version_1_replay_holds_each_kind_of_edit() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/replay/fixtures/v1-edits.replay");
    let replay = Replay::open(path).unwrap();
    assert_eq!(inputs_of(&rink(), &replay), edited_inputs());
}
