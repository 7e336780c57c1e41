use serde::{Deserialize, Serialize};
use verbatick_ecs::{CompositeParam, ParamItem, Res, Tick, World};

use crate::Error;
use crate::rules::Design;

/// The resource that slows play down or speeds it up, from the next tick: 0.5 is half speed, and 0 stands still.
///
/// Ticks keep their rate, and [`Time::dt`] changes.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct TimeScale(pub f32);

impl TimeScale {
    /// A lower scale counts as 0, since a step that short would be lost in rounding.
    pub const MIN: f32 = 0.001;

    /// The highest scale. Physics is not stable at longer steps.
    pub const MAX: f32 = 8.0;
}

impl Default for TimeScale {
    fn default() -> Self {
        Self(1.0)
    }
}

/// Has an entity's state machine, animation, tweens, lifetime, particles, camera and sound ignore pauses and
/// [`TimeScale`], as a menu's should. Its children need their own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct RealTime;

/// How play time relates to ticks. It is written only between ticks, so every system of a tick sees the same.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Clock {
    /// That of the running tick, or between ticks of the last one.
    scale: f32,
    /// Play time was `play_ticks` when tick `since` began, and has run at `scale` from then.
    since: u64,
    play_ticks: f64,
}

impl Default for Clock {
    fn default() -> Self {
        Self { scale: 1.0, since: 0, play_ticks: 0.0 }
    }
}

impl Clock {
    pub(crate) fn begin_tick(world: &mut World) -> Result<(), Error> {
        let TimeScale(wanted) = *world.resource();
        if !(0.0..=TimeScale::MAX).contains(&wanted) {
            return Err(Error::invalid(format!("the time scale is {wanted}; it must be from 0 to {}", TimeScale::MAX)));
        }
        let (time, scale) = (Time::of(world), if world.is_paused() || wanted < TimeScale::MIN { 0.0 } else { wanted });
        if scale != time.scale() {
            *world.resource_mut() = Self { scale, since: time.tick, play_ticks: time.play_ticks() };
        }
        Ok(())
    }
}

/// A system parameter that gives the simulation's own time, which is counted in ticks and never read from a clock.
///
/// Play time follows [`TimeScale`] and stands still in a pause. Real time counts every tick alike.
#[derive(Clone, Copy)]
pub struct Time {
    tick: u64,
    tick_rate: u32,
    clock: Clock,
}

impl CompositeParam for Time {
    type Parts = (Tick, Res<'static, Design>, Res<'static, Clock>);
    type Item<'w> = Time;

    fn assemble<'w>((tick, design, clock): ParamItem<'w, Self::Parts>) -> Self::Item<'w> {
        Self { tick: tick.get(), tick_rate: design.tick_rate, clock: *clock }
    }
}

impl Time {
    /// The time of a whole world, for guards, goals and tests.
    pub fn of(world: &World) -> Self {
        Self { tick: world.tick(), tick_rate: world.resource::<Design>().tick_rate, clock: *world.resource() }
    }

    /// How many ticks are complete. It is state, so a [load](crate::SaveRequest) takes it to that of the save.
    pub fn tick(self) -> u64 {
        self.tick
    }

    /// Ticks a second.
    pub fn tick_rate(self) -> u32 {
        self.tick_rate
    }

    /// The seconds of play in this tick.
    pub fn dt(self) -> f32 {
        self.clock.scale / self.tick_rate as f32
    }

    /// The seconds of play since the start.
    pub fn seconds(self) -> f32 {
        (self.play_ticks() / f64::from(self.tick_rate)) as f32
    }

    /// How fast play runs in this tick: the [`TimeScale`], or 0 in a pause.
    pub fn scale(self) -> f32 {
        self.clock.scale
    }

    /// The same moment without pauses and slow motion.
    #[must_use]
    pub fn real(self) -> Self {
        Self { clock: Clock::default(), ..self }
    }

    /// The nearest whole number of ticks to `seconds`, at a scale of 1.
    pub fn ticks_in(self, seconds: f32) -> u32 {
        (seconds * self.tick_rate as f32).round() as u32
    }

    /// Play time, in ticks, when the complete ticks were over. At a scale of 1 no rounding builds up in it.
    pub(crate) fn play_ticks(self) -> f64 {
        self.clock.play_ticks + self.tick.saturating_sub(self.clock.since) as f64 * f64::from(self.clock.scale)
    }

    /// Play time, in ticks, for a frame that is `fraction` of the way through the last complete tick.
    pub(crate) fn play_ticks_at(self, fraction: f32) -> f64 {
        self.play_ticks() - f64::from((1.0 - fraction) * self.clock.scale)
    }
}

impl std::fmt::Debug for Time {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Time").field("tick", &self.tick).field("scale", &self.scale()).finish_non_exhaustive()
    }
}
