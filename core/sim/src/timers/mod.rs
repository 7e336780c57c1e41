//! Timers, cooldowns and lifetimes.

mod cooldown;
mod lifetime;
mod timer;

pub use cooldown::Cooldown;
pub use lifetime::Lifetime;
pub use timer::Timer;
use verbatick_ecs::{IntoSystem, Registry, ScheduleBuilder};

use crate::{TWEENS, Time};

/// Seconds by which a sum of ticks may miss a duration through rounding.
pub(crate) const SLACK: f64 = 1e-7;

/// The duration that `seconds` stands for. An `f32` cannot hold 0.1, which is meant as exactly six ticks in sixty.
pub(crate) fn meant(seconds: f32, tick_rate: u32) -> f64 {
    let seconds = f64::from(verbatick_math::max(seconds, 0.0));
    let rounded = |parts: f64| (seconds * f64::from(tick_rate) * parts).round() / (f64::from(tick_rate) * parts);
    let near = |tidy: &f64| (tidy - seconds).abs() <= seconds * f64::from(f32::EPSILON);
    [1.0, 1000.0].into_iter().map(rounded).find(near).unwrap_or(seconds)
}

/// The seconds in this tick, more finely than [`Time::dt`].
pub(crate) fn step(time: Time) -> f64 {
    f64::from(time.scale()) / f64::from(time.tick_rate())
}

/// What a game has declared for this feature.
#[derive(Clone, Default)]
pub(crate) struct Setup {}

impl crate::feature::Feature for Setup {
    fn register(&self, registry: &mut Registry) {
        registry.component_with_defaults::<Lifetime>("lifetime");
    }

    fn add_simulation(&self, schedule: &mut ScheduleBuilder) {
        schedule.system(lifetime::end_lifetimes.in_group(TWEENS));
    }
}
