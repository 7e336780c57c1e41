//! A run of the game.

use std::time::Duration;

use verbatick_core::{Game, InputLatch, Launch, Mode, Pacer, Reload, Sim, WorldEdit};
use verbatick_ecs::Entity;

use crate::document::Opening;

pub(crate) struct Run {
    sim: Sim,
    latch: InputLatch,
    pacer: Pacer,
    running: bool,
    revision: u64,
}

impl Run {
    /// Paused, before its first tick.
    pub(crate) fn play(game: &Game, launch: &Launch, opening: Opening) -> Result<Self, String> {
        let pin = opening.scene.map(|(name, text)| Reload::pinning(name, text.as_bytes()));
        let game = game.clone().reloadable().before_reloads(pin.iter());
        let mut sim = Sim::new(&game, launch.clone()).map_err(|error| error.to_string())?;
        crate::session::apply(&mut sim, &crate::document::joined(Vec::new(), opening.edits), Mode::Pause)?;
        let (latch, pacer) = (InputLatch::new(sim.actions()), Pacer::new(sim.tick_rate()));
        Ok(Self { sim, latch, pacer, running: false, revision: 0 })
    }

    /// What is shown.
    pub(crate) fn sim(&self) -> &Sim {
        &self.sim
    }

    /// How far through the last tick to draw.
    pub(crate) fn fraction(&self) -> f32 {
        if self.running { self.pacer.fraction() } else { 1.0 }
    }

    pub(crate) fn revision(&self) -> u64 {
        self.revision
    }

    pub(crate) fn is_running(&self) -> bool {
        self.running
    }

    pub(crate) fn set_running(&mut self, running: bool) {
        self.running = running;
    }

    /// What takes the devices' input, while ticks are running on that.
    pub(crate) fn latch(&mut self) -> Option<&mut InputLatch> {
        self.running.then_some(&mut self.latch)
    }

    /// Runs the ticks that are due, and shows each to `hear`. An error pauses it.
    pub(crate) fn advance(&mut self, elapsed: Duration, hear: &mut dyn FnMut(&Sim)) -> Result<(), String> {
        for _ in 0..if self.running { self.pacer.advance(elapsed) } else { 0 } {
            self.step().inspect_err(|_| self.running = false)?;
            hear(&self.sim);
        }
        Ok(())
    }

    pub(crate) fn step(&mut self) -> Result<(), String> {
        self.revision += 1;
        self.sim.step(self.latch.take()).map_err(|error| error.to_string())?;
        self.latch.follow(&self.sim);
        Ok(())
    }

    pub(crate) fn edit(&mut self, _label: &str, edits: Vec<WorldEdit>, _joins: bool) -> Result<Vec<Entity>, String> {
        crate::session::apply(&mut self.sim, &edits, Mode::Pause)
    }

    pub(crate) fn to_undo(&self) -> Option<&str> {
        None
    }

    pub(crate) fn to_redo(&self) -> Option<&str> {
        None
    }

    pub(crate) fn undo(&mut self) {}

    pub(crate) fn redo(&mut self) {}
}
