//! A run's inputs, and all that is known to follow from them.

use verbatick_core::{Sim, TickInput};

use super::Series;
use super::moments::Moments;
use super::tape::Tape;
use super::tracks::Tracks;
use crate::field::Field;

pub(crate) struct Past {
    tape: Tape,
    moments: Moments,
    /// One for each tick that has been run, from the one after the first. The tracks go as far.
    hashes: Vec<u32>,
    tracks: Tracks,
    plots: Vec<Series>,
    /// The tick that cannot be completed, and why.
    failure: Option<(u64, String)>,
    /// What runs through the ticks that the tracks or a plot lack.
    scout: Option<Sim>,
}

impl Past {
    pub(super) fn new(start: &mut Sim, tape: Tape) -> Self {
        let (hashes, mut tracks, plots, failure, scout): (_, Tracks, _, _, _) = Default::default();
        tracks.note_states(start);
        Self { tape, moments: Moments::new(start), hashes, tracks, plots, failure, scout }
    }

    pub(crate) fn first(&self) -> u64 {
        self.moments.start().tick()
    }

    /// The last tick that has an input.
    pub(crate) fn last(&self) -> u64 {
        self.tape.last()
    }

    /// The last tick that can be shown, as far as is known.
    pub(crate) fn reach(&self) -> u64 {
        self.failure.as_ref().map_or(self.last(), |(tick, _)| tick - 1)
    }

    /// The last tick that the tracks have.
    pub(crate) fn known(&self) -> u64 {
        self.first() + self.hashes.len() as u64
    }

    pub(crate) fn failure(&self) -> Option<&(u64, String)> {
        self.failure.as_ref()
    }

    pub(crate) fn tape(&self) -> &Tape {
        &self.tape
    }

    pub(crate) fn tracks(&self) -> &Tracks {
        &self.tracks
    }

    pub(crate) fn plots(&self) -> &[Series] {
        &self.plots
    }

    pub(super) fn hashes(&self) -> &[u32] {
        &self.hashes
    }

    /// Adds the input of one more tick.
    pub(super) fn record(&mut self, input: &TickInput) {
        self.tape.push(input);
    }

    /// The tape, to change what comes after `tick`.
    pub(super) fn rewrite_after(&mut self, tick: u64) -> &mut Tape {
        self.moments.forget_after(tick);
        self.hashes.truncate((tick - self.first()) as usize);
        self.tracks.forget_after(tick);
        self.plots.iter_mut().for_each(|plot| plot.forget_after(tick));
        self.failure.take_if(|(failed, _)| *failed > tick);
        self.scout.take_if(|scout| scout.tick() > tick);
        &mut self.tape
    }

    /// Makes the ticks near this one the quickest to go to.
    pub(super) fn look_at(&mut self, tick: u64) {
        self.moments.looked_at = tick;
    }

    /// The last state that is kept, up to `tick`.
    pub(super) fn moment_before(&self, tick: u64) -> &Sim {
        self.moments.before(tick)
    }

    /// Replaces `sim` with a state that has less far to go to `tick`, if there is one.
    pub(super) fn bring_near(&self, sim: &mut Sim, tick: u64) {
        let nearest = self.moments.before(tick);
        if !(nearest.tick()..=tick).contains(&sim.tick()) {
            *sim = nearest.clone();
        }
    }

    /// Runs the next tick on its input, and notes whatever is new. After an error, `sim` is of no use.
    pub(super) fn step(&mut self, sim: &mut Sim) -> Result<(), String> {
        let tick = sim.tick() + 1;
        let (input, is_new) = (self.tape.input(tick), tick == self.known() + 1);
        let outcome = sim.step(&input).and_then(|()| {
            if is_new {
                // A replay's tick fails with these too: the hash is what finds a NaN.
                let (hash, goals) = (sim.hash()?, sim.goals_reached()?);
                self.hashes.push(hash as u32);
                self.tracks.note(sim, &input, &goals);
            }
            Ok(())
        });
        if let Err(cause) = outcome {
            // Nothing that comes after it counts, should it have worked before.
            self.rewrite_after(tick - 1);
            self.failure = Some((tick, cause.to_string()));
            return Err(format!("Tick {tick} fails: {cause}"));
        }
        self.failure.take_if(|(failed, _)| *failed <= tick);
        self.plots.iter_mut().for_each(|plot| plot.note(sim.world()));
        self.moments.offer(sim);
        Ok(())
    }

    pub(super) fn plot(&mut self, fields: &[Field]) {
        self.plots.retain(|plot| fields.contains(plot.field()));
        for field in fields {
            if self.plots.iter().all(|plot| plot.field() != field) {
                self.plots.push(Series::new(field.clone(), self.moments.start().world()));
            }
        }
    }

    /// The last tick that the tracks and every plot have.
    fn surveyed(&self) -> u64 {
        self.plots.iter().map(Series::last).fold(self.known(), u64::min)
    }

    pub(super) fn is_surveyed(&self) -> bool {
        self.surveyed() >= self.reach()
    }

    /// Runs ticks that the tracks or a plot lack.
    pub(super) fn survey(&mut self, has_time: &mut dyn FnMut() -> bool) {
        let scout = self.scout.take();
        if self.is_surveyed() {
            return;
        }
        let mut scout = scout.unwrap_or_else(|| self.moments.start().clone());
        self.bring_near(&mut scout, self.surveyed());
        while self.step(&mut scout).is_ok() && !self.is_surveyed() {
            if !has_time() {
                return self.scout = Some(scout);
            }
        }
    }
}
