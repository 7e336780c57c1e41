//! The rarer kinds of input, and stored records.

use serde::{Deserialize, Serialize};
use verbatick_core::*;
use verbatick_ecs::{ResMut, Value, from_value, to_value};
use verbatick_math::vec2;
use verbatick_replay::*;

use crate::open;
use crate::playing::inputs_of;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Best {
    pub(crate) score: u32,
}

fn devices(name: &'static str) -> Game {
    Game::new(name, 200, 100).stick("x", "y", PadStick::Left).players(2).wheel().touch().text_input()
}

/// Each notch down scores a point.
pub(crate) fn desk() -> Game {
    devices("desk")
        .stored::<Best>("best")
        .system(|input: Input, mut best: ResMut<Best>| best.score += input.wheel().y as u32)
}

pub(crate) fn desk_inputs() -> Vec<TickInput> {
    let mut inputs = vec![TickInput::idle(); 4];
    inputs[0].player_mut(1).set_has_pad(true);
    inputs[0].player_mut(0).set_wheel(vec2(-0.25, 2.0));
    inputs[1].player_mut(0).set_wheel(vec2(-0.25, 2.0));
    inputs[1].player_mut(0).set_touch(4, Some(vec2(7.5, 9.0)));
    inputs[1].set_composition(Some(&Composition::new("にほ", Some(3..6))));
    inputs[2].set_text("日本");
    inputs[2].set_edit(Some(EditKey::SelectAll.into()));
    inputs
}

fn started_with(score: u32) -> Sim {
    Sim::new(&desk(), Launch::new(0).with_record("best", to_value(&Best { score }).unwrap())).unwrap()
}

fn score_at_the_end(game: &Game, replay: &Replay) -> u32 {
    let mut playback = Playback::new(game, replay).unwrap();
    playback.run_to(replay.last_tick()).unwrap();
    playback.sim().world().resource::<Best>().score
}

#[test]
fn all_that_a_monkey_does_comes_back_and_passes_an_audit() {
    let mut monkey = Monkey::new(&started_with(1), 3);
    let inputs: Vec<_> = (0..400).map(|_| monkey.next_input().clone()).collect();
    let replay = open(&record(started_with(1), &inputs, &RecordOptions::default()).unwrap());
    assert_eq!(inputs_of(&desk(), &replay), inputs);
    assert_eq!(audit(&desk(), &replay, &mut |_| {}).unwrap(), None);
}

#[test]
fn a_replay_brings_the_records_that_its_run_read_through_later_migrations() {
    let bytes = record(started_with(40), &desk_inputs(), &RecordOptions::default()).unwrap();
    let replay = open(&bytes);
    assert!(verify(&desk(), &replay, Checks::All, &mut |_| {}).unwrap().passed());
    assert_eq!(score_at_the_end(&desk(), &replay), 44);

    let tenfold = |old: Value| to_value(&Best { score: 10 * from_value::<Best>(&old)?.score });
    let later = devices("desk").stored::<Best>("top").renamed("best", "top").migration("top", tenfold);
    assert_eq!(score_at_the_end(&later, &replay), 400);
    assert_eq!(score_at_the_end(&devices("desk").resource::<Best>("best"), &replay), 0);
    let message = Playback::new(&devices("desk").stored::<u32>("best"), &replay).unwrap_err().to_string();
    assert!(
        message.starts_with("a.replay: its stored record \"best\": ") && message.contains("whole number"),
        "{message}"
    );
}

#[test]
fn a_save_leaves_the_records_of_a_run_that_has_some_and_its_replay_agrees() {
    let save = Save::of(&started_with(5)).unwrap();
    let (mut player, mut headless) = (started_with(90), Sim::new(&desk(), 0).unwrap());
    save.load_into(&mut player).unwrap();
    save.load_into(&mut headless).unwrap();
    assert_eq!([&player, &headless].map(|sim| sim.world().resource::<Best>().score), [90, 5]);

    let mut options = RecordOptions::default();
    options.start = Some(save);
    let replay = open(&record(player, &desk_inputs(), &options).unwrap());
    assert!(verify(&desk(), &replay, Checks::All, &mut |_| {}).unwrap().passed());
    assert_eq!(score_at_the_end(&desk(), &replay), 94);
}

#[test]
fn exploring_finds_faults_that_need_text_the_wheel_a_touch_or_a_stick_and_keeps_only_the_cause() {
    let faults: [fn(&verbatick_ecs::World) -> bool; 4] = [
        |world| Input::of(world).text().is_ascii(),
        |world| Input::of(world).wheel().y < 2.0,
        |world| Input::of(world).touches().all(|touch| touch.finger != 2),
        |world| Input::of(world).axis("x").fract() == 0.0,
    ];
    for (index, holds) in faults.into_iter().enumerate() {
        let mut options = ExploreOptions::default();
        (options.search_ticks, options.threads) = (1, 1);
        let sim = Sim::new(&devices("desk").invariant("sound", holds), 0).unwrap();
        let inputs = explore(&sim, &options, &mut |_| {}).discovery.unwrap().inputs;
        let [input] = inputs.as_slice() else { panic!("{inputs:?}") };
        let first = input.player(0);
        let used = [
            !input.text().is_empty(),
            first.wheel().y != 0.0,
            first.touches().iter().any(Option::is_some),
            first.active().next().is_some(),
        ];
        assert_eq!(used, [0, 1, 2, 3].map(|kind| kind == index));
    }
}
