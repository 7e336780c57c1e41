//! The fixed order in which systems run.

use std::any::TypeId;
use std::fmt;
use std::mem::take;
use std::sync::Arc;

use super::step::{Pass, Step};
use super::{Roster, Switches};
use crate::error::Result;
use crate::watch::Watchers;
use crate::{Error, ErrorKind, World};

type Observer<'a> = dyn FnMut(usize, &str, &World) + 'a;

/// The hooks of a system or group, which is on while all of `switches` are.
#[derive(Clone)]
pub(super) struct Lifecycle {
    pub(super) switches: [Option<usize>; 2],
    pub(super) set_ups: Vec<Step>,
    pub(super) clean_ups: Vec<Step>,
}

/// Systems in a fixed order. It holds no state, so one schedule can run any number of worlds, on any threads.
#[derive(Clone)]
pub struct Schedule {
    pub(super) steps: Vec<Step>,
    pub(super) lifecycles: Vec<Lifecycle>,
    /// What each watcher watches.
    pub(super) subjects: Vec<String>,
    /// The event queues that have a reader whom a pause stops.
    pub(super) held_queues: Vec<TypeId>,
    pub(super) roster: Arc<Roster>,
}

impl Schedule {
    /// Runs one tick.
    ///
    /// If a system fails or panics, the error names it and the tick stops there, uncounted. The world can then be
    /// inspected, or restored.
    pub fn run(&self, world: &mut World) -> Result<()> {
        self.run_observed(world, &mut |_, _, _| {})
    }

    /// Runs one tick, and calls `observer` after each system, skipped or not, with its position and name.
    pub fn run_observed(&self, world: &mut World, observer: &mut dyn FnMut(usize, &str, &World)) -> Result<()> {
        self.attach(world);
        Watchers::align(world, &self.subjects);
        world.scratch.hooks.forget();
        world.scratch.reset_turns();
        let mut switches = take(&mut world.scratch.switches);
        let paused = Switches::begin_tick(world, &mut switches);
        let result =
            self.run_hooks(world, &switches).and_then(|()| self.run_steps(world, Some(&switches), paused, observer));
        world.scratch.switches = switches;
        world.scratch.reset_turns();
        result.map(|()| world.state.end_tick(&world.schema, if paused { &self.held_queues } else { &[] }))
    }

    /// Runs the systems without counting a tick, as for start-up, whatever is paused or switched off. They read events
    /// without using them up, and the events that they send reach every reader of the ticking schedule. To their
    /// change queries, everything is new.
    pub fn run_once(&self, world: &mut World) -> Result<()> {
        self.run_steps(world, None, false, &mut |_, _, _| {})
    }

    /// Cleans up what has gone off, from the last to the first, and then sets up what has come on.
    fn run_hooks(&self, world: &mut World, switches: &[(bool, bool)]) -> Result<()> {
        let started = world.tick() > 0;
        let now_and_before = |lifecycle: &Lifecycle| {
            let own = lifecycle.switches.iter().flatten().map(|&switch| switches[switch]);
            own.fold((true, started), |(now, before), (is, was)| (now && is, before && was))
        };
        let going = self.lifecycles.iter().rev().filter(|lifecycle| now_and_before(lifecycle) == (false, true));
        let coming = self.lifecycles.iter().filter(|lifecycle| now_and_before(lifecycle) == (true, false));
        let mut pass = Pass { in_tick: false, paused: false, switches, open_groups: &mut [] };
        let mut hooks = going.flat_map(|going| &going.clean_ups).chain(coming.flat_map(|coming| &coming.set_ups));
        hooks.try_for_each(|hook| hook.run(world, &mut pass))
    }

    /// Only a tick has `switches`.
    fn run_steps(
        &self,
        world: &mut World,
        switches: Option<&[(bool, bool)]>,
        paused: bool,
        observer: &mut Observer,
    ) -> Result<()> {
        let mut open_groups = take(&mut world.scratch.open_groups);
        open_groups.resize(self.roster.group_count, false);
        let (in_tick, switches) = (switches.is_some(), switches.unwrap_or_default());
        let mut pass = Pass { in_tick, paused, switches, open_groups: &mut open_groups };
        for (index, step) in self.steps.iter().enumerate() {
            step.run(world, &mut pass)?;
            observer(index, &step.name, world);
        }
        world.scratch.open_groups = open_groups;
        Ok(())
    }

    /// The names of the systems, in the order in which they run.
    pub fn system_names(&self) -> impl ExactSizeIterator<Item = &str> {
        self.steps.iter().map(|step| step.name.as_str())
    }

    /// Tells the world the names of its systems, groups and switches, which are not state. [`run`](Self::run) and
    /// [`claim_resources`](Self::claim_resources) do this too.
    pub fn attach(&self, world: &mut World) {
        if !Arc::ptr_eq(&world.roster, &self.roster) {
            world.roster = Arc::clone(&self.roster);
        }
    }

    /// Marks the resources that its systems name as in use: they are hashed and saved even at their initial value, so
    /// that changing that value shows as a difference, and never changes what a save means.
    ///
    /// It is an error once the world has a clone or a snapshot, whose hashes would no longer compare.
    #[doc(hidden)]
    pub fn claim_resources(&self, world: &mut World) -> Result<()> {
        let shared = || Error::new(ErrorKind::Registration, "resources are claimed before the world is cloned");
        let schema = Arc::get_mut(&mut world.schema).ok_or_else(shared)?;
        let hooks = self.lifecycles.iter().flat_map(|lifecycle| lifecycle.set_ups.iter().chain(&lifecycle.clean_ups));
        for id in self.steps.iter().chain(hooks).flat_map(|step| &step.resources) {
            if let Some(number) = schema.resource(*id) {
                let info = &mut schema.resources[number].info;
                (info.initial_hash, info.initial_exact_hash) = (None, None);
            }
        }
        self.attach(world);
        Ok(())
    }
}

impl fmt::Debug for Schedule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.system_names()).finish()
    }
}
