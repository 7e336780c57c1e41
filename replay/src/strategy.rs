//! Input for property tests.

use proptest::prelude::*;
use verbatick_core::{ActionKind, EditKey, Sim, TickInput};
use verbatick_math::vec2;

/// The longest that one combination of controls is held.
const LONGEST_HOLD: usize = 30;

/// One tick's input for the game of `sim`. It shrinks toward nothing held.
pub fn tick_input(sim: &Sim) -> impl Strategy<Value = TickInput> + use<> {
    let (actions, view) = (sim.actions().clone(), sim.view_size());
    let value = prop_oneof![Just(0.0f32), Just(1.0), Just(-1.0), -1.0..1.0f32];
    let place = || prop::option::of((0.0..1.0f32, 0.0..1.0f32).prop_map(move |(x, y)| vec2(x, y) * view));
    let player = (prop::collection::vec(value, actions.iter().len()), place(), any::<bool>());
    let key =
        prop::sample::select(vec![EditKey::Backspace, EditKey::Delete, EditKey::Left, EditKey::Right, EditKey::Enter]);
    let typing = (prop::sample::select(vec!["", "a", " ", "é", "語🙂"]), prop::option::of(key));
    let desk = ([place(), place()], -3..=3i8, typing);
    (prop::collection::vec(player, actions.players()), desk).prop_map(move |(players, (touches, notches, typing))| {
        let mut input = TickInput::idle();
        for (player, (values, pointer, has_pad)) in players.into_iter().enumerate() {
            for ((action, _, kind), value) in actions.iter().zip(values) {
                let value = if actions.is_for_random_input(action) { value } else { 0.0 };
                let value = if kind != ActionKind::Axis && value < 0.0 { 0.0 } else { value };
                let value = if actions.is_analogue(player, action) { value } else { value.round() };
                input.player_mut(player).set(action, value, actions.usual_source(player, action));
            }
            input.player_mut(player).set_pointer(pointer.filter(|_| actions.uses_pointer()));
            input.player_mut(player).set_has_pad(has_pad && actions.uses_pads());
        }
        if actions.uses_touch() {
            (0..).zip(touches).for_each(|(finger, at)| input.player_mut(0).set_touch(finger, at));
        }
        if actions.uses_wheel() {
            input.player_mut(0).set_wheel(vec2(0.0, notches.into()));
        }
        if actions.uses_text() {
            input.set_text(typing.0);
            input.set_edit(typing.1.map(Into::into));
        }
        input
    })
}

/// Up to `most_ticks` of input, in holds of up to 30 ticks. It shrinks toward fewer and shorter holds.
pub fn inputs(sim: &Sim, most_ticks: usize) -> impl Strategy<Value = Vec<TickInput>> + use<> {
    let most_holds = (2 * most_ticks).div_ceil(LONGEST_HOLD);
    prop::collection::vec((tick_input(sim), 1..=LONGEST_HOLD), 0..=most_holds).prop_map(move |holds| {
        holds.into_iter().flat_map(|(input, ticks)| std::iter::repeat_n(input, ticks)).take(most_ticks).collect()
    })
}
