//! The states from which any tick is made again.

use verbatick_core::Sim;

/// The ticks between two moments, where they are closest.
const SPACING: u64 = 8;
/// How many entities all the moments may hold between them, since each of those may be a copy.
const MOST_ENTITIES: usize = 3_000_000;

/// In order of tick. They are dense near the tick that is looked at, and thin out away from it, so that a step back
/// is quick however long the run has grown.
pub(super) struct Moments {
    sims: Vec<Sim>,
    pub(super) looked_at: u64,
}

impl Moments {
    pub(super) fn new(start: &mut Sim) -> Self {
        start.share_state();
        Self { sims: vec![start.clone()], looked_at: start.tick() }
    }

    pub(super) fn start(&self) -> &Sim {
        &self.sims[0]
    }

    fn count_up_to(&self, tick: u64) -> usize {
        self.sims.partition_point(|sim| sim.tick() <= tick).max(1)
    }

    /// The last that is not after `tick`.
    pub(super) fn before(&self, tick: u64) -> &Sim {
        &self.sims[self.count_up_to(tick) - 1]
    }

    pub(super) fn forget_after(&mut self, tick: u64) {
        self.sims.truncate(self.count_up_to(tick));
    }

    /// Keeps this one, if it is worth keeping.
    pub(super) fn offer(&mut self, sim: &mut Sim) {
        let tick = sim.tick();
        if !tick.is_multiple_of(SPACING) || self.before(tick).tick() == tick {
            return;
        }
        sim.share_state();
        self.sims.insert(self.count_up_to(tick), sim.clone());
        let most = (MOST_ENTITIES / sim.world().len().max(1)).clamp(8, 256);
        while self.sims.len() > most {
            self.drop_least_missed();
        }
    }

    fn drop_least_missed(&mut self) {
        let near = (self.sims[self.sims.len() - 1].tick() - self.start().tick()) / 64 + SPACING;
        let loss = |index: &usize| {
            let [before, own, after] = [index - 1, *index, index + 1].map(|index| self.sims[index].tick());
            (after - before) as f64 / (own.abs_diff(self.looked_at) + near) as f64
        };
        if let Some(index) = (1..self.sims.len() - 1).min_by(|a, b| loss(a).total_cmp(&loss(b))) {
            self.sims.remove(index);
        }
    }
}
