use verbatick_ecs::{CompositeParam, ParamItem, Res, Tick, World};

use crate::rules::Design;

/// A system parameter that gives the simulation's own time, which is counted in ticks and never read from a clock.
#[derive(Clone, Copy, Debug)]
pub struct Time {
    tick: u64,
    tick_rate: u32,
}

impl CompositeParam for Time {
    type Parts = (Tick, Res<'static, Design>);
    type Item<'w> = Time;

    fn assemble<'w>((tick, design): ParamItem<'w, Self::Parts>) -> Self::Item<'w> {
        Self { tick: tick.get(), tick_rate: design.tick_rate }
    }
}

impl Time {
    /// The time of a whole world, for guards, goals and tests.
    pub fn of(world: &World) -> Self {
        Self { tick: world.tick(), tick_rate: world.resource::<Design>().tick_rate }
    }

    /// How many ticks are complete.
    pub fn tick(self) -> u64 {
        self.tick
    }

    /// Ticks a second.
    pub fn tick_rate(self) -> u32 {
        self.tick_rate
    }

    /// The seconds in one tick.
    pub fn dt(self) -> f32 {
        1.0 / self.tick_rate as f32
    }

    /// The seconds since the start.
    pub fn seconds(self) -> f32 {
        (self.tick as f64 / f64::from(self.tick_rate)) as f32
    }

    /// The nearest whole number of ticks to `seconds`.
    pub fn ticks_in(self, seconds: f32) -> u32 {
        (seconds * self.tick_rate as f32).round() as u32
    }
}
