//! All that is kept of particles. Times are in ticks.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use verbatick_ecs::Entity;
use verbatick_math::{Vec2, wrap_angle};

use super::ParticleEffect;
use crate::{Time, Transform};

/// The most particles that may be in the air, counting each as if it had its effect's longest life.
pub(super) const MOST_PARTICLES: u64 = 1_000_000;
/// The most different effects that may be.
pub(super) const MOST_EFFECTS: usize = 4_096;

/// The type is private, so no game's system can read it.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Record {
    pub(super) clouds: Vec<Cloud>,
    /// The emitters that are giving off their rate.
    pub(super) feeds: BTreeMap<Entity, Feed>,
    /// How many runs there have been.
    pub(super) runs: u32,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(super) struct Feed {
    /// The seed of its latest run.
    pub(super) run: Option<u32>,
    /// The share of the gap between two particles that is still to pass.
    pub(super) wait: f64,
}

/// The particles of one effect.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Cloud {
    pub(super) effect: Arc<ParticleEffect>,
    pub(super) real_time: bool,
    /// Oldest first, and so in order of seed.
    pub(super) runs: Vec<Run>,
}

/// Particles that were born at a steady rate, from an emitter that moved and turned steadily. One run holds a burst, or
/// all the ticks of a straight flight.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Run {
    pub(super) seed: u32,
    pub(super) count: u32,
    /// When the first was born, and the time from each to the next.
    pub(super) born: f64,
    pub(super) gap: f32,
    /// The emitter's pose at `born`; or, if it has an owner, at the end of the owner's last tick.
    pub(super) pose: Transform,
    /// How that changed in a tick.
    pub(super) velocity: Vec2,
    pub(super) turn: f32,
    /// The emitter that the particles move with.
    pub(super) owner: Option<Entity>,
}

impl Cloud {
    pub(super) fn clock(&self, time: Time) -> Time {
        if self.real_time { time.real() } else { time }
    }

    pub(super) fn longest_life(&self, time: Time) -> f64 {
        f64::from(self.effect.life.most()) * f64::from(time.tick_rate())
    }
}

impl Run {
    /// The numbers of the particles that were born from `from` to `to`.
    pub(super) fn born_between(&self, from: f64, to: f64) -> Range<u32> {
        if self.gap > 0.0 {
            let index = |moment: f64| (moment - self.born) / f64::from(self.gap);
            (index(from).ceil() as u32).min(self.count)..((index(to).floor() + 1.0) as u32).min(self.count)
        } else if (from..=to).contains(&self.born) {
            0..self.count
        } else {
            0..0
        }
    }

    pub(super) fn last_birth(&self) -> f64 {
        self.born + f64::from(self.count.saturating_sub(1)) * f64::from(self.gap)
    }

    /// Takes on the particles of `next`, if it would place them much as `next` does. Its own never move for it.
    pub(super) fn absorb(&mut self, next: &Self) -> bool {
        /// In world units, radians and ticks.
        const NEAR: (f32, f32, f64) = (0.1, 0.002, 1e-3);

        let agrees = |moment: f64| {
            let (own, its) = ((moment - self.born) as f32, (moment - next.born) as f32);
            let apart = (self.pose.position + self.velocity * own) - (next.pose.position + next.velocity * its);
            let askew = wrap_angle((self.pose.angle + self.turn * own) - (next.pose.angle + next.turn * its));
            apart.length_squared() <= NEAR.0 * NEAR.0 && askew.abs() <= NEAR.1
        };
        let due = self.born + f64::from(self.count) * f64::from(self.gap);
        let follows = self.gap == next.gap && self.owner == next.owner && (due - next.born).abs() <= NEAR.2;
        let placed = || self.pose.scale == next.pose.scale && agrees(next.born) && agrees(next.last_birth());
        let count = self.count.checked_add(next.count).filter(|_| follows && (self.owner.is_some() || placed()));
        self.count = count.unwrap_or(self.count);
        count.is_some()
    }
}

impl Record {
    /// Adds the particles of `run`, to the run whose seed is `last` if that can take them. Gives their seed.
    pub(super) fn add(
        &mut self,
        effect: &ParticleEffect,
        real_time: bool,
        run: Run,
        last: Option<u32>,
    ) -> Result<u32, String> {
        let known = self.clouds.iter().rposition(|cloud| cloud.real_time == real_time && *cloud.effect == *effect);
        if known.is_none() {
            effect.check()?;
            if self.clouds.len() >= MOST_EFFECTS {
                return Err(format!(
                    "effect is one more than the {MOST_EFFECTS} different ones that may be in the air"
                ));
            }
            self.clouds.push(Cloud { effect: Arc::new(effect.clone()), real_time, runs: Vec::new() });
        }
        let index = known.unwrap_or(self.clouds.len() - 1);
        let runs = &mut self.clouds[index].runs;
        if let Some(Ok(index)) = last.map(|seed| runs.binary_search_by_key(&seed, |run| run.seed)) {
            // A velocity that is inherited shows long after the birth.
            let slip = (runs[index].velocity - run.velocity).length() * effect.inherit.abs();
            if slip <= 0.01 && runs[index].absorb(&run) {
                return Ok(runs[index].seed);
            }
        }
        self.runs = self.runs.wrapping_add(1);
        runs.push(Run { seed: self.runs, ..run });
        Ok(self.runs)
    }
}
