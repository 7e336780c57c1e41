//! Keeps the last frames' times, and averages them so that they can be read.

use std::collections::VecDeque;
use std::time::Duration;

use verbatick_core::Sim;

use super::stopwatch::{RECORDING, TickCosts};

/// How many frames the graph shows.
pub(super) const HISTORY: usize = 120;
const PERIOD: Duration = Duration::from_millis(500);

/// What one frame took, or several in all.
#[derive(Clone, Copy, Default)]
pub(crate) struct FrameTimes {
    /// Since the frame before.
    pub(crate) interval: Duration,
    /// Building its draw list, preparing that, and drawing it.
    pub(crate) work: [Duration; 3],
}

#[derive(Clone, Copy)]
pub(super) struct Sample {
    pub(super) interval: Duration,
    /// Its ticks, and then its work.
    pub(super) parts: [Duration; 4],
}

/// The averages of one period.
pub(super) struct Reading<'a> {
    pub(super) frame: Sample,
    /// What each system takes of a tick, the dearest first. It is empty if no tick ran.
    pub(super) systems: Vec<(&'a str, Duration)>,
}

#[derive(Default)]
pub(super) struct Meter {
    /// The newest is last.
    pub(super) history: VecDeque<Sample>,
    frames: u32,
    totals: FrameTimes,
    ticks: TickCosts,
}

impl Meter {
    /// Says whether a reading is due. The first is at once, so that the panel does not open empty.
    pub(super) fn count(&mut self, frame: FrameTimes, ticks: &TickCosts) -> bool {
        let [build, prepare, draw] = frame.work;
        if self.history.len() == HISTORY {
            self.history.pop_front();
        }
        self.history.push_back(Sample { interval: frame.interval, parts: [ticks.total(), build, prepare, draw] });
        self.frames += 1;
        self.totals.interval += frame.interval;
        self.totals.work.iter_mut().zip(frame.work).for_each(|(total, time)| *total += time);
        self.ticks.absorb(ticks);
        self.totals.interval >= PERIOD || self.history.len() == 1
    }

    /// Ends a period.
    pub(super) fn read<'a>(&mut self, sim: &'a Sim) -> Reading<'a> {
        let (totals, ticks) = (std::mem::take(&mut self.totals), std::mem::take(&mut self.ticks));
        let (frames, [build, prepare, draw]) = (std::mem::take(&mut self.frames).max(1), totals.work);
        let names = ["input"].into_iter().chain(sim.system_names()).chain([RECORDING]);
        let mut systems: Vec<_> = names.zip(ticks.steps.iter().map(|total| *total / ticks.ticks.max(1))).collect();
        systems.sort_by_key(|(_, time)| std::cmp::Reverse(*time));
        let parts = [ticks.total(), build, prepare, draw].map(|total| total / frames);
        Reading { frame: Sample { interval: totals.interval / frames, parts }, systems }
    }
}

pub(super) fn millis(time: Duration) -> f32 {
    time.as_secs_f32() * 1e3
}
