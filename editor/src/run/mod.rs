//! A run of the game: all of its inputs, and the tick of it that is shown.
#![expect(clippy::disallowed_methods, reason = "the clock says only how much of the work one frame does")]

mod changes;
mod inquiry;
mod moments;
mod origin;
mod past;
mod series;
mod tape;
mod tracks;

use std::sync::Arc;
use std::time::{Duration, Instant};

use changes::History;
pub(crate) use inquiry::{Cause, Inquiry};
use origin::Origin;
pub(crate) use origin::Recorded;
pub use origin::Whereabouts;
pub(crate) use past::Past;
pub(crate) use series::Series;
use tape::Tape;
pub(crate) use tracks::{Kind, Mark, describe_edit};
use verbatick_core::{InputLatch, Mode, Pacer, Sim, TickInput};

use crate::field::Field;

/// How long one frame spends on running old ticks again. It runs at least one.
const SLICE: Duration = Duration::from_millis(8);

/// Does what a run's last tick asked of the player's saves, and puts the answers into the input of its next.
pub(crate) type SaveHost = Arc<dyn Fn(&Sim, &mut TickInput) + Send + Sync>;

pub(crate) struct Run {
    origin: Origin,
    past: Past,
    history: History,
    /// As the last tick left it.
    sim: Sim,
    /// With the edits that were made at this tick, if there are any.
    edited: Option<Sim>,
    /// And then after the systems of a pause, if that changes anything.
    refreshed: Option<Sim>,
    /// The tick that `sim` is at, or is on its way to.
    target: u64,
    inquiry: Option<Inquiry>,
    latch: InputLatch,
    /// Whether the run has moved since the latch last followed it.
    is_latch_behind: bool,
    pub(crate) save_host: Option<SaveHost>,
    pacer: Pacer,
    running: bool,
    revision: u64,
    /// What went wrong between two frames.
    trouble: Option<String>,
}

impl Run {
    /// Paused, at the first tick.
    fn new(origin: Origin, mut sim: Sim, tape: Tape) -> Self {
        let (latch, pacer) = (InputLatch::new(sim.actions()), Pacer::new(sim.tick_rate()));
        let (past, target, is_latch_behind) = (Past::new(&mut sim, tape), sim.tick(), true);
        let (history, edited, refreshed, inquiry, running, revision, trouble) = Default::default();
        let mut run = Self {
            origin,
            past,
            history,
            sim,
            edited,
            refreshed,
            target,
            inquiry,
            latch,
            is_latch_behind,
            save_host: None,
            pacer,
            running,
            revision,
            trouble,
        };
        run.present();
        run
    }

    /// What is shown.
    pub(crate) fn sim(&self) -> &Sim {
        self.refreshed.as_ref().or(self.edited.as_ref()).unwrap_or(&self.sim)
    }

    pub(crate) fn past(&self) -> &Past {
        &self.past
    }

    /// The tick that is shown, or soon will be.
    pub(crate) fn target(&self) -> u64 {
        self.target
    }

    pub(crate) fn is_seeking(&self) -> bool {
        self.sim.tick() != self.target
    }

    /// Whether the frames to come have old ticks to run.
    pub(crate) fn is_busy(&self) -> bool {
        self.is_seeking() || !self.past.is_surveyed() || self.inquiry.as_ref().is_some_and(Inquiry::is_open)
    }

    /// Whether the next tick takes its input from the devices, since none is recorded for it.
    pub(crate) fn is_live(&self) -> bool {
        self.target == self.past.last()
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
        if std::mem::replace(&mut self.running, running) != running {
            // The latch will not hear of what is let go meanwhile.
            self.latch.release_all();
            self.refresh();
        }
    }

    /// What takes the devices' input, while ticks are running on that.
    pub(crate) fn latch(&mut self) -> Option<&mut InputLatch> {
        (self.running && self.is_live()).then(|| self.ready_latch())
    }

    fn ready_latch(&mut self) -> &mut InputLatch {
        if !self.is_seeking() && std::mem::take(&mut self.is_latch_behind) {
            self.latch.follow(&self.sim);
        }
        &mut self.latch
    }

    /// Runs the ticks that are due, and shows each to `hear`. An error pauses it, and so does the end of what was
    /// recorded. Then it does a slice of whatever else is waiting.
    pub(crate) fn advance(&mut self, elapsed: Duration, hear: &mut dyn FnMut(&Sim)) -> Result<(), String> {
        if self.running && !self.is_seeking() {
            let (due, was_live) = (self.pacer.advance(elapsed), self.is_live());
            for _ in 0..due {
                let is_done = self.tick();
                if is_done {
                    hear(&self.sim);
                }
                if !is_done || was_live != self.is_live() || self.sim.wants_to_quit() {
                    self.set_running(false);
                    break;
                }
            }
            if due > 0 {
                self.present();
            }
        }
        let mut has_time = slice();
        if self.is_seeking() {
            self.catch_up();
        } else if let Some(inquiry) = self.inquiry.as_mut().filter(|inquiry| inquiry.is_open()) {
            inquiry.go_on(&self.past, &mut has_time);
        } else {
            self.past.survey(&mut has_time);
        }
        self.trouble.take().map_or(Ok(()), Err)
    }

    /// Runs one tick, on its recorded input if it has any.
    pub(crate) fn step(&mut self) -> Result<(), String> {
        if self.is_seeking() {
            if self.is_live() {
                self.past.record(self.latch.take());
            }
            self.seek(self.target + 1);
        } else {
            self.tick();
            self.present();
        }
        self.trouble.take().map_or(Ok(()), Err)
    }

    /// Says whether the tick was completed.
    fn tick(&mut self) -> bool {
        let is_live = self.is_live();
        if is_live {
            let mut input = self.ready_latch().take().clone();
            if let Some(host) = &self.save_host {
                host(&self.sim, &mut input);
            }
            self.past.record(&input);
        }
        self.is_latch_behind = !is_live;
        self.target += 1;
        if let Err(failure) = self.past.step(&mut self.sim) {
            self.recover(failure);
            self.catch_up();
            return false;
        }
        if is_live {
            self.latch.follow(&self.sim);
        }
        true
    }

    /// Pauses, and goes to a tick or as near as it can. That may take some frames.
    pub(crate) fn seek(&mut self, tick: u64) {
        self.set_running(false);
        self.target = tick.clamp(self.past.first(), self.past.reach());
        if self.is_seeking() {
            self.catch_up();
        }
    }

    fn catch_up(&mut self) {
        let mut has_time = slice();
        self.is_latch_behind = true;
        self.past.look_at(self.target);
        self.past.bring_near(&mut self.sim, self.target);
        while self.is_seeking() {
            if let Err(failure) = self.past.step(&mut self.sim) {
                self.recover(failure);
            }
            if !has_time() {
                break;
            }
        }
        self.present();
    }

    /// A tick that failed has left the world half changed, so the one before is made again.
    fn recover(&mut self, failure: String) {
        self.target = self.past.reach();
        self.sim = self.past.moment_before(self.target).clone();
        self.set_running(false);
        self.trouble = Some(failure);
    }

    /// Brings what is shown up to date with `sim`.
    fn present(&mut self) {
        self.past.look_at(self.target);
        let edits = self.past.tape().edits_at(self.sim.tick());
        self.edited = None;
        if !edits.is_empty() {
            self.sim.share_state();
            // The next tick will say what is wrong with them.
            self.edited = changes::with_edits(&self.sim, edits).ok().map(|(edited, _)| edited);
        }
        self.refresh();
    }

    fn refresh(&mut self) {
        (self.refreshed, self.revision) = (None, self.revision + 1);
        if self.running || (self.edited.is_none() && !self.sim.has_pause_systems()) {
            return;
        }
        let exact = self.edited.as_mut().unwrap_or(&mut self.sim);
        exact.share_state();
        let mut copy = exact.clone();
        match copy.refresh(Mode::Pause) {
            Ok(()) => self.refreshed = Some(copy),
            Err(error) => self.trouble = Some(error.to_string()),
        }
    }

    /// Has these fields followed over the whole run, and no others.
    pub(crate) fn plot(&mut self, fields: &[Field]) {
        self.past.plot(fields);
    }

    /// Starts to look for what last changed a field, up to the tick that is shown.
    pub(crate) fn inquire(&mut self, field: Field) {
        self.inquiry = Some(Inquiry::new(field, &self.sim, self.edited.as_ref()));
    }

    pub(crate) fn inquiry(&self) -> Option<&Inquiry> {
        self.inquiry.as_ref()
    }

    pub(crate) fn end_inquiry(&mut self) {
        self.inquiry = None;
    }
}

/// Gives what says whether a slice that begins now has time left.
fn slice() -> impl FnMut() -> bool {
    let end = Instant::now() + SLICE;
    move || Instant::now() < end
}
