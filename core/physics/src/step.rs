use std::cell::Cell;

use crate::World;
use crate::character::Departure;
use crate::collide::Link;
use crate::error::{Result, require};
use crate::sleep::Islands;
use crate::solver::Solver;
use crate::team::Team;

/// With fewer awake bodies, threads cost more than they save.
const BODIES_FOR_THREADS: usize = 400;

/// Working memory. Nothing in it outlasts a step.
#[derive(Default)]
struct Scratch {
    awake: Vec<u32>,
    pairs: Vec<u64>,
    contacts: Vec<u32>,
    links: Vec<Link>,
    sensors: Vec<u32>,
    departures: Vec<Departure>,
    solver: Solver,
    islands: Islands,
}

thread_local! {
    // It belongs to the thread, so that a world just restored from a snapshot finds it allocated and in the cache.
    static SCRATCH: Cell<Option<Box<Scratch>>> = const { Cell::new(None) };
}

pub(crate) fn check_dt(dt: f32) -> Result {
    require((1e-6..=1.0).contains(&dt), "dt", dt, "between a microsecond and a second")
}

impl World {
    /// Advances the world by `dt` seconds. Results are best when every step has the same length.
    pub fn step(&mut self, dt: f32) -> Result {
        check_dt(dt)?;
        let mut scratch = SCRATCH.take().unwrap_or_default();
        let busy = self.engine.threads > 1 && self.awake.iter().nth(BODIES_FOR_THREADS).is_some();
        Team::gather(if busy { self.engine.threads } else { 1 }, |team| self.advance(dt, team, &mut scratch));
        SCRATCH.set(Some(scratch));
        Ok(())
    }

    fn advance(&mut self, dt: f32, team: &Team, scratch: &mut Scratch) {
        let previous_dt = std::mem::replace(&mut self.dt, dt);
        self.steps = self.steps.wrapping_add(1);
        self.journal.broken.clear();
        self.depart(&mut scratch.departures);

        if dt == previous_dt { &self.disturbed } else { &self.awake }.list_into(&mut scratch.awake);
        scratch.awake.iter().for_each(|&body| self.update_bounds(body));
        self.disturbed.clear();
        self.broad.refit();
        self.find_pairs(&mut scratch.pairs);
        self.collide(team, &mut scratch.contacts, &mut scratch.links, &mut scratch.sensors);

        self.awake.list_into(&mut scratch.awake);
        let carry = if previous_dt > 0.0 { dt / previous_dt } else { 1.0 };
        scratch.solver.run(self, team, &scratch.awake, &scratch.links, carry);

        self.arrive(&scratch.departures);
        self.sense(&scratch.sensors);
        self.settle(&scratch.awake, &mut scratch.islands);
        self.journal.publish();
    }
}
