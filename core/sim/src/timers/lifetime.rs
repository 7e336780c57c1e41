use serde::{Deserialize, Serialize};
use verbatick_ecs::{Commands, Entity, Has, Query};

use super::{SLACK, Timer, meant, step};
use crate::{RealTime, Time};

/// Despawns its entity, with its children, after some seconds of play.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Lifetime {
    /// How long the entity lives in all.
    pub seconds: f32,
    elapsed: f64,
}

impl Default for Lifetime {
    fn default() -> Self {
        Self::new(1.0)
    }
}

impl Lifetime {
    /// Lives for `seconds`.
    pub const fn new(seconds: f32) -> Self {
        Self { seconds, elapsed: 0.0 }
    }

    /// The seconds that are left.
    pub fn remaining(&self) -> f32 {
        Timer::partway(self.seconds, self.elapsed).remaining()
    }

    /// The share of its life that has passed, from 0 to 1.
    pub fn fraction(&self) -> f32 {
        Timer::partway(self.seconds, self.elapsed).fraction()
    }
}

pub(super) fn end_lifetimes(
    mortals: Query<(Entity, &mut Lifetime, Has<RealTime>)>,
    time: Time,
    mut commands: Commands,
) {
    for (entity, lifetime, real) in mortals {
        let passed = step(if real { time.real() } else { time });
        lifetime.elapsed += passed;
        if passed > 0.0 && lifetime.elapsed + SLACK >= meant(lifetime.seconds, time.tick_rate()) {
            commands.despawn(entity);
        }
    }
}
