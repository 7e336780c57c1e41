use std::collections::VecDeque;

use verbatick_core::{Sim, TickInput};
use verbatick_ecs::Snapshot;

use crate::Error;

/// Runs a game ahead on guessed input, and runs it again when the true input arrives.
///
/// It keeps a snapshot of every tick that is not yet confirmed.
pub struct Rollback {
    sim: Sim,
    /// The state before each unconfirmed tick, and the input that the tick had.
    history: VecDeque<(Snapshot, TickInput)>,
    confirmed: u64,
}

impl Rollback {
    /// Takes over `sim`, whose present state counts as confirmed.
    pub fn new(sim: Sim) -> Self {
        Self { confirmed: sim.tick(), sim, history: VecDeque::new() }
    }

    /// The game, at the newest tick.
    pub fn sim(&self) -> &Sim {
        &self.sim
    }

    /// The hash of the newest tick.
    pub fn hash(&mut self) -> Result<u64, Error> {
        let tick = self.sim.tick();
        self.sim.hash().map_err(Error::at_tick(tick))
    }

    /// Runs one more tick. If it fails, the game stays where it was.
    pub fn step(&mut self, input: TickInput) -> Result<(), Error> {
        let before = self.sim.snapshot();
        if let Err(cause) = self.sim.step(&input) {
            self.sim.restore(&before);
            return Err(Error::Tick { tick: self.sim.tick() + 1, cause });
        }
        self.history.push_back((before, input));
        Ok(())
    }

    /// Goes back to `tick`, and gives the inputs that are undone, oldest first.
    pub fn rewind(&mut self, tick: u64) -> Result<Vec<TickInput>, Error> {
        let undone = self.history.split_off(self.index_of(tick)?);
        if let Some((state, _)) = undone.front() {
            self.sim.restore(state);
        }
        Ok(undone.into_iter().map(|(_, input)| input).collect())
    }

    /// Goes back to `tick`, and runs up to the present again, letting `amend` correct each input on the way.
    /// It is told the tick that the input leads to, from `tick + 1` on. If a tick fails, nothing changes.
    pub fn rerun_from(&mut self, tick: u64, mut amend: impl FnMut(u64, &mut TickInput)) -> Result<(), Error> {
        let (present, undone) = (self.sim.snapshot(), self.history.split_off(self.index_of(tick)?));
        let Some((start, _)) = undone.front() else { return Ok(()) };
        self.sim.restore(start);
        let kept = self.history.len();
        let rerun = (tick + 1..).zip(&undone).try_for_each(|(tick, (_, input))| {
            let mut input = input.clone();
            amend(tick, &mut input);
            self.step(input)
        });
        if rerun.is_err() {
            self.history.truncate(kept);
            self.history.extend(undone);
            self.sim.restore(&present);
        }
        rerun
    }

    /// Makes everything up to `tick` final, and gives the inputs that became so, oldest first.
    /// Fed to a [`Recorder`](crate::Recorder), they make an ordinary replay.
    pub fn confirm(&mut self, tick: u64) -> Result<Vec<TickInput>, Error> {
        let count = self.index_of(tick.max(self.confirmed))?;
        self.confirmed += count as u64;
        Ok(self.history.drain(..count).map(|(_, input)| input).collect())
    }

    fn index_of(&self, tick: u64) -> Result<usize, Error> {
        let (oldest, newest) = (self.confirmed, self.sim.tick());
        if (oldest..=newest).contains(&tick) {
            return Ok((tick - oldest) as usize);
        }
        Err(Error::unfit("rollback", format!("tick {tick} is out of reach; ticks {oldest} to {newest} are held")))
    }
}

verbatick_ecs::debug_as_name!(Rollback);
