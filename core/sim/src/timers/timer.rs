use serde::{Deserialize, Serialize};
use verbatick_math::{clamp, max};

use super::{SLACK, meant, step};
use crate::Time;

/// Goes off after some seconds, once or again and again. Keep it in a component or resource, and call
/// [`tick`](Self::tick) once a tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Timer {
    /// How long it takes. It may be changed while it runs.
    pub seconds: f32,
    /// Whether it starts again when it goes off.
    pub looping: bool,
    elapsed: f64,
    done: bool,
}

impl Timer {
    /// Goes off once, after `seconds`.
    pub const fn once(seconds: f32) -> Self {
        Self { seconds, looping: false, elapsed: 0.0, done: false }
    }

    /// Goes off every `seconds`. Time left over counts toward the next, so it never drifts.
    pub const fn every(seconds: f32) -> Self {
        Self { looping: true, ..Self::once(seconds) }
    }

    pub(super) const fn partway(seconds: f32, elapsed: f64) -> Self {
        Self { elapsed, ..Self::once(seconds) }
    }

    /// Runs for this tick, and says whether it went off. Give it `time.real()` to ignore slow motion.
    pub fn tick(&mut self, time: Time) -> bool {
        self.tick_count(time) > 0
    }

    /// As [`tick`](Self::tick), but says how many times it went off, for a timer that is shorter than a tick.
    pub fn tick_count(&mut self, time: Time) -> u32 {
        if self.is_finished() || time.scale() == 0.0 {
            return 0;
        }
        let period = meant(self.seconds, time.tick_rate());
        self.elapsed += step(time);
        if self.elapsed + SLACK < period {
            return 0;
        }
        if !self.looping || period < SLACK {
            (self.elapsed, self.done) = (period, !self.looping);
            return 1;
        }
        let laps = ((self.elapsed + SLACK) / period).floor();
        let over = self.elapsed - laps * period;
        self.elapsed = if over > SLACK { over } else { 0.0 };
        laps as u32
    }

    /// Whether it has gone off for good.
    pub fn is_finished(&self) -> bool {
        self.done && !self.looping
    }

    /// The seconds until it goes off.
    pub fn remaining(&self) -> f32 {
        if self.is_finished() { 0.0 } else { max((f64::from(self.seconds) - self.elapsed) as f32, 0.0) }
    }

    /// The share of its time that has passed, from 0 to 1.
    pub fn fraction(&self) -> f32 {
        if self.is_finished() || self.seconds <= 0.0 {
            1.0
        } else {
            clamp(self.elapsed as f32 / self.seconds, 0.0, 1.0)
        }
    }

    /// Starts from the beginning.
    pub fn restart(&mut self) {
        (self.elapsed, self.done) = (0.0, false);
    }
}
