use verbatick_math::{Rng, Vec2, vec2};

use super::{ActionKind, Actions, Composition, EditKey, InputSource, PlayerInput, TextEdit, TickInput};
use crate::Sim;

/// Of one to four bytes, and one that combines, since those are what break a text field.
const LETTERS: [&str; 12] = ["a", "e", "Z", "0", "7", " ", "-", "é", "ß", "語", "🙂", "\u{301}"];
#[rustfmt::skip]
const EDIT_KEYS: [EditKey; 14] = {
    use EditKey::*;
    [Backspace, Backspace, Backspace, Delete, Left, Right, Up, Down, Home, End, Enter, Tab, Escape, SelectAll]
};

/// Seeded random input that holds each action for a while, as a person does. It also uses whatever else the
/// game reads: sticks, pads that come and go, the wheel, touches and text.
#[derive(Clone, Debug)]
pub struct Monkey {
    actions: Actions,
    view_size: Vec2,
    rng: Rng,
    uses_pads: bool,
    /// For each player and action, then the pointer: ticks until it next changes.
    countdowns: Vec<u32>,
    input: TickInput,
}

impl Monkey {
    /// A monkey for every player of `sim`'s game.
    pub fn new(sim: &Sim, seed: u64) -> Self {
        let actions = sim.actions().clone();
        let countdowns = vec![0; actions.players() * (actions.iter().len() + 1)];
        // Forked, so that it does not mirror a game that was given the same seed.
        let rng = Rng::new(seed).fork();
        Self {
            uses_pads: actions.uses_pads(),
            actions,
            view_size: sim.view_size(),
            rng,
            countdowns,
            input: TickInput::idle(),
        }
    }

    /// Goes on holding what it holds, and decides the rest by another seed.
    #[doc(hidden)]
    pub fn reseed(&mut self, seed: u64) {
        self.rng = Rng::new(seed).fork();
        self.countdowns.iter_mut().for_each(|countdown| *countdown = self.rng.range(0..=*countdown));
    }

    /// The input for the next tick.
    pub fn next_input(&mut self) -> &TickInput {
        self.input.keep_only_held();
        self.work_actions();
        self.work_devices();
        if self.actions.uses_text() {
            self.type_something();
        }
        &self.input
    }

    fn work_actions(&mut self) {
        let rng = &mut self.rng;
        for (player, countdowns) in self.countdowns.chunks_mut(self.actions.iter().len() + 1).enumerate() {
            let mut actions = self.actions.iter();
            let input = self.input.player_mut(player);
            for countdown in countdowns {
                let action = actions.next();
                if *countdown > 0 {
                    *countdown -= 1;
                    continue;
                }
                // Taps and long holds are both common.
                let longest = if rng.chance(0.4) { 8 } else { 50 };
                *countdown = rng.range(0..longest);
                match action {
                    Some((action, ..)) if !self.actions.is_for_random_input(action) => {}
                    Some((action, _, kind)) if self.actions.is_analogue(player, action) && rng.chance(0.4) => {
                        let lowest = if kind == ActionKind::Axis { -1.0 } else { 0.0 };
                        input.set(action, rng.range(lowest..1.0f32), InputSource::Pad);
                    }
                    Some((action, _, kind)) => {
                        let values: &[f32] = match kind {
                            ActionKind::Button | ActionKind::HalfAxis => &[0.0, 1.0],
                            ActionKind::Axis => &[-1.0, -1.0, 0.0, 1.0, 1.0],
                        };
                        let value = values[rng.range(0..values.len())];
                        input.set(action, value, self.actions.usual_source(player, action));
                    }
                    None if self.actions.uses_pointer() => {
                        input.set_pointer(Some(vec2(rng.unit(), rng.unit()) * self.view_size));
                    }
                    None => {}
                }
            }
        }
    }

    fn work_devices(&mut self) {
        let rng = &mut self.rng;
        for player in (0..self.actions.players()).filter(|_| self.uses_pads) {
            let input = self.input.player_mut(player);
            let chance = if input.has_pad() { 0.002 } else { 0.02 };
            input.set_has_pad(input.has_pad() ^ rng.chance(chance));
        }
        if self.actions.uses_wheel() && rng.chance(0.1) {
            let way = if rng.chance(0.8) { Vec2::Y } else { Vec2::X };
            let notches = if rng.chance(0.7) { rng.range(-3..=3) as f32 } else { rng.range(-1.0..1.0f32) };
            self.input.player_mut(0).set_wheel(way * notches);
        }
        for finger in (0..PlayerInput::MAX_TOUCHES).filter(|_| self.actions.uses_touch()) {
            let (input, place) = (self.input.player_mut(0), vec2(rng.unit(), rng.unit()) * self.view_size);
            let at = match input.touches()[finger] {
                Some(at) => (!rng.chance(0.05)).then(|| at.lerp(place, 0.05)),
                None => rng.chance(0.04 / (finger + 1) as f32).then_some(place),
            };
            input.set_touch(finger, at);
        }
    }

    fn type_something(&mut self) {
        let rng = &mut self.rng;
        if !rng.chance(0.15) {
            return;
        }
        let letter = LETTERS[rng.range(0..LETTERS.len())];
        let composed = self.input.composition().map(|composition| composition.text().to_owned());
        if rng.chance(if composed.is_some() { 0.5 } else { 0.05 }) {
            let text = composed.unwrap_or_default() + letter;
            self.input.set_composition(Some(&Composition::new(&text, Some(text.len()..text.len()))));
        } else if composed.is_some() || rng.chance(0.6) {
            self.input.set_text(composed.as_deref().unwrap_or(letter));
            self.input.set_composition(None);
        } else {
            let key = EDIT_KEYS[rng.range(0..EDIT_KEYS.len())];
            self.input.set_edit(Some(TextEdit { key, selecting: rng.chance(0.2), by_word: rng.chance(0.2) }));
        }
    }
}
