//! Times ticks, system by system.

use std::time::{Duration, Instant};

use verbatick_ecs::World;

/// What a test takes a part of a tick or of a frame to cost, from its name and the tick.
pub(crate) type AssumedTimes = fn(&str, u64) -> Duration;

/// The name of what follows a tick's last system: hashing it, and writing it down.
pub(super) const RECORDING: &str = "recording";

/// What some ticks took, in all.
#[derive(Default)]
pub(crate) struct TickCosts {
    pub(super) ticks: u32,
    /// Taking the input, each system in order, and [`RECORDING`].
    pub(super) steps: Vec<Duration>,
}

impl TickCosts {
    fn add(&mut self, step: usize, time: Duration) {
        if self.steps.len() <= step {
            self.steps.resize(step + 1, Duration::ZERO);
        }
        self.steps[step] += time;
    }

    pub(super) fn absorb(&mut self, other: &Self) {
        self.ticks += other.ticks;
        other.steps.iter().enumerate().for_each(|(step, time)| self.add(step, *time));
    }

    pub(crate) fn total(&self) -> Duration {
        self.steps.iter().sum()
    }
}

#[derive(Default)]
pub(crate) struct Stopwatch {
    /// Unless it is, no clock is read.
    pub(crate) is_running: bool,
    /// What stands in for the clock.
    pub(crate) assumed: Option<AssumedTimes>,
    costs: TickCosts,
}

impl Stopwatch {
    /// Calls `step`, which runs `tick` with the observer that it is given, or else runs nothing.
    #[expect(clippy::disallowed_methods, reason = "the times are only shown")]
    pub(crate) fn time<T>(&mut self, tick: u64, step: impl FnOnce(&mut dyn FnMut(&str, &World)) -> T) -> T {
        if !self.is_running {
            return step(&mut |_, _| {});
        }
        let (assumed, costs, mut last) = (self.assumed, &mut self.costs, self.assumed.is_none().then(Instant::now));
        let mut lap = |name: &str| match &mut last {
            Some(last) => {
                let now = Instant::now();
                now - std::mem::replace(last, now)
            }
            None => assumed.map_or(Duration::ZERO, |assumed| assumed(name, tick)),
        };
        let mut steps = 0;
        let outcome = step(&mut |name, _| {
            costs.add(steps, lap(name));
            steps += 1;
        });
        if steps > 0 {
            costs.add(steps, lap(RECORDING));
            costs.ticks += 1;
        }
        outcome
    }

    /// The ticks since this was last called.
    pub(crate) fn take(&mut self) -> TickCosts {
        std::mem::take(&mut self.costs)
    }
}
