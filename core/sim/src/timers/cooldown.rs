use serde::{Deserialize, Serialize};
use verbatick_math::min;

use super::{SLACK, meant, step};
use crate::Time;

/// Lets something happen at most once in some seconds. It starts ready, and needs no ticking.
///
/// To have it ignore pauses and slow motion, give every call `time.real()`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Cooldown {
    /// How long it waits, from its next start.
    pub seconds: f32,
    /// In seconds of play.
    ready_at: Option<f64>,
}

impl Cooldown {
    /// Ready, and then waiting `seconds` after each use.
    pub const fn new(seconds: f32) -> Self {
        Self { seconds, ready_at: None }
    }

    /// If it is ready, starts the wait and gives true. Tried on every tick, it keeps its exact rate.
    pub fn try_use(&mut self, time: Time) -> bool {
        let ready = self.is_ready(time);
        if ready {
            // It became ready part of the way through the last tick, and that part counts.
            let just_now = self.ready_at.filter(|at| (SLACK..step(time) - SLACK).contains(&(now(time) - at)));
            self.ready_at = Some(just_now.unwrap_or(now(time)) + meant(self.seconds, time.tick_rate()));
        }
        ready
    }

    /// Starts the wait, ready or not.
    pub fn start(&mut self, time: Time) {
        self.ready_at = Some(now(time) + meant(self.seconds, time.tick_rate()));
    }

    /// Makes it ready.
    pub fn clear(&mut self) {
        self.ready_at = None;
    }

    /// Whether the wait is over.
    pub fn is_ready(&self, time: Time) -> bool {
        self.remaining(time) == 0.0
    }

    /// The seconds until it is ready.
    pub fn remaining(&self, time: Time) -> f32 {
        self.ready_at.map(|at| at - now(time)).filter(|left| *left > SLACK).unwrap_or(0.0) as f32
    }

    /// The share of the wait that has passed, from 0 to 1.
    pub fn fraction(&self, time: Time) -> f32 {
        if self.is_ready(time) { 1.0 } else { 1.0 - min(self.remaining(time) / self.seconds.abs(), 1.0) }
    }
}

fn now(time: Time) -> f64 {
    time.play_ticks() / f64::from(time.tick_rate())
}
