use verbatick_math::{Rng, Vec2, vec2};

use super::{ActionKind, Actions, TickInput};
use crate::Sim;

/// Seeded random input that holds each action for a while, as a person does.
#[derive(Clone, Debug)]
pub struct Monkey {
    actions: Actions,
    view_size: Vec2,
    rng: Rng,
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
        Self { actions, view_size: sim.view_size(), rng, countdowns, input: TickInput::idle() }
    }

    /// Goes on holding what it holds, and decides the rest by another seed.
    pub fn reseed(&mut self, seed: u64) {
        self.rng = Rng::new(seed).fork();
        self.countdowns.iter_mut().for_each(|countdown| *countdown = self.rng.range(0..=*countdown));
    }

    /// The input for the next tick.
    pub fn next_input(&mut self) -> &TickInput {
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
                    Some((action, _, kind)) => {
                        let values: &[f32] = match kind {
                            ActionKind::Button => &[0.0, 1.0],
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
        &self.input
    }
}
