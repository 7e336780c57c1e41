//! Turns what a window reports into a game's ticks.

use std::time::Duration;

use verbatick_core::{InputLatch, Pacer, Sim, TickInput};
use verbatick_math::Vec2;

use crate::window::Event;

pub(super) struct LiveInput {
    pub(super) latch: InputLatch,
    pacer: Pacer,
    /// The size of view that suits the window.
    view_size: Vec2,
}

impl LiveInput {
    pub(super) fn new(sim: &Sim) -> Self {
        Self { latch: InputLatch::new(sim.actions()), pacer: Pacer::new(sim.tick_rate()), view_size: sim.view_size() }
    }

    pub(super) fn hear(&mut self, event: Event) {
        match event {
            Event::View(size) => self.view_size = size,
            _ => event.feed(&mut self.latch),
        }
    }

    pub(super) fn ticks_due(&mut self, elapsed: Duration) -> u32 {
        self.pacer.advance(elapsed)
    }

    /// The input of `sim`'s next tick.
    pub(super) fn take(&mut self, sim: &Sim) -> TickInput {
        let mut input = self.latch.take().clone();
        input.set_view_size(Some(self.view_size).filter(|size| *size != sim.view_size()));
        input
    }

    /// How far a frame is from the last tick to the next.
    pub(super) fn fraction(&self) -> f32 {
        self.pacer.fraction()
    }
}
