use verbatick_ecs::World;

use crate::{Error, Playback};

/// The cache holds between half this many moments and all of them, so a seek replays under 1/128 of the run.
const MOST_MOMENTS: u64 = 256;

/// Moves to any tick of a replay, either way.
///
/// It remembers evenly spaced moments as it first passes them. They are made from the inputs by this build, so
/// they are right even where the file's checkpoints no longer are.
#[derive(Debug)]
pub struct Seeker {
    current: Playback,
    moments: Vec<Playback>,
    spacing: u64,
}

impl Seeker {
    /// A seeker that can go back as far as where `playback` is now.
    pub fn new(mut playback: Playback) -> Self {
        let length = playback.replay().last_tick() - playback.sim().tick();
        playback.sim_mut().share_state();
        Self { moments: vec![playback.clone()], current: playback, spacing: length.div_ceil(MOST_MOMENTS).max(16) }
    }

    /// The playback, at the tick last sought.
    pub fn playback(&self) -> &Playback {
        &self.current
    }

    /// Goes to `tick`. If a tick on the way fails, it stops at the one before.
    pub fn seek(&mut self, tick: u64) -> Result<(), Error> {
        self.seek_observed(tick, &mut |_, _| {})
    }

    /// As [`Seeker::seek`], with an observer for [`Sim::step_observed`](verbatick_core::Sim::step_observed) of each tick
    /// that has to be run on the way.
    #[doc(hidden)]
    pub fn seek_observed(&mut self, tick: u64, observer: &mut dyn FnMut(&str, &World)) -> Result<(), Error> {
        let origin = self.moments[0].sim().tick();
        self.current.check_reachable(origin, tick)?;
        let nearest = &self.moments[(((tick - origin) / self.spacing) as usize).min(self.moments.len() - 1)];
        if !(nearest.sim().tick()..=tick).contains(&self.current.sim().tick()) {
            self.current = nearest.clone();
        }
        for reached in self.current.sim().tick()..tick {
            if let Err(error) = self.current.step_observed(observer) {
                // The failed tick left the world half changed.
                self.current = self.moments[((reached - origin) / self.spacing) as usize].clone();
                self.current.run_to(reached)?;
                return Err(error);
            }
            if reached + 1 == origin + self.moments.len() as u64 * self.spacing {
                self.current.sim_mut().share_state();
                self.moments.push(self.current.clone());
            }
        }
        Ok(())
    }
}
