//! The fixed order in which systems run.

use std::any::TypeId;
use std::fmt;
use std::sync::Arc;

use super::access::Mentions;
use super::function::{Checked, Test, guarded};
use super::order::{Item, order};
use crate::error::Result;
use crate::{Error, ErrorKind, GroupConfig, IntoSystem, System, SystemGroup, World};

/// Collects systems and groups for a [`Schedule`].
#[derive(Clone, Default)]
pub struct ScheduleBuilder {
    systems: Vec<System>,
    groups: Vec<GroupConfig>,
    items: Vec<Item>,
}

impl ScheduleBuilder {
    /// A builder with no systems.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a system.
    pub fn system<M>(&mut self, system: impl IntoSystem<M>) -> &mut Self {
        self.add_system(system.into_system());
        self
    }

    fn add_system(&mut self, system: System) {
        match system.group {
            Some(group) => _ = self.group_number(group),
            None => self.items.push(Item::System(self.systems.len())),
        }
        self.systems.push(system);
    }

    /// Adds a group, or adds to what has been said about it. A group that is only named by `in_group` has index 0.
    pub fn group(&mut self, group: impl Into<GroupConfig>) -> &mut Self {
        let GroupConfig { group, placement: new } = group.into();
        let number = self.group_number(group);
        let placement = &mut self.groups[number].placement;
        placement.index = new.index.or(placement.index);
        placement.before.extend(new.before);
        placement.after.extend(new.after);
        placement.conditions.extend(new.conditions);
        placement.even_if_paused |= new.even_if_paused;
        self
    }

    fn group_number(&mut self, group: SystemGroup) -> usize {
        self.groups.iter().position(|config| config.group == group).unwrap_or_else(|| {
            self.items.push(Item::SystemGroup(self.groups.len()));
            self.groups.push(group.into());
            self.groups.len() - 1
        })
    }

    /// Puts the systems in order and checks them. A cycle, an unknown target, a type that the world lacks, or borrows
    /// that could overlap are errors that name the systems.
    pub fn build(&self, world: &World) -> Result<Schedule> {
        let mut steps: Vec<Step> = Vec::new();
        for system in order(&self.systems, &self.groups, &self.items)? {
            let system = &self.systems[system];
            let group = self.groups.iter().position(|config| Some(config.group) == system.group);
            let opened = group.filter(|_| steps.iter().all(|step| step.group != group));
            let group_conditions = opened.map(|group| self.groups[group].placement.conditions.clone());
            let step = Step::new(system, group, group_conditions, world);
            let mut step = step.map_err(|error| error.in_system(&system.name))?;
            step.even_if_paused |= group.is_some_and(|group| self.groups[group].placement.even_if_paused);
            steps.push(step);
        }
        Ok(Schedule { steps, group_count: self.groups.len() })
    }
}

#[derive(Clone)]
struct Step {
    name: String,
    function: Checked,
    period: u64,
    even_if_paused: bool,
    conditions: Vec<Test>,
    group: Option<usize>,
    /// The first step of a group tests the group's conditions.
    group_conditions: Option<Vec<Test>>,
    /// The event queues at which this step takes a turn, whether or not it runs.
    events: Vec<TypeId>,
    resources: Vec<TypeId>,
}

impl Step {
    fn new(system: &System, group: Option<usize>, group_conditions: Option<Vec<Test>>, world: &World) -> Result<Self> {
        if system.period == 0 {
            return Err(Error::new(ErrorKind::Schedule, "`every` needs at least 1 tick"));
        }
        let mut mentions = Mentions::default();
        let function = system.function.check(world, &mut mentions)?;
        let conditions = system.placement.conditions.clone();
        conditions
            .iter()
            .chain(group_conditions.iter().flatten())
            .try_for_each(|test| test.check(world, &mut mentions))?;
        let mut events = Vec::new();
        for id in mentions.events {
            if !events.contains(&id) {
                events.push(id);
            }
        }
        Ok(Self {
            name: system.name.clone(),
            function,
            period: system.period,
            even_if_paused: system.placement.even_if_paused,
            conditions,
            group,
            group_conditions,
            events,
            resources: mentions.resources,
        })
    }

    fn run(&self, world: &mut World, open_groups: &mut [bool], take_turns: bool, paused: bool) -> Result<()> {
        if let (Some(group), Some(conditions)) = (self.group, &self.group_conditions) {
            open_groups[group] = Test::all(conditions, world)?;
        }
        let end_turn = |world: &mut World| {
            for &id in self.events.iter().filter(|_| take_turns) {
                if let Some(queue) = world.schema.resource(id) {
                    world.scratch.end_turn(queue);
                }
            }
        };
        let due = self.group.is_none_or(|group| open_groups[group]) && world.tick().is_multiple_of(self.period);
        if due && (self.even_if_paused || !paused) && Test::all(&self.conditions, world)? {
            return self.function.run(world, end_turn);
        }
        end_turn(world);
        Ok(())
    }
}

/// Systems in a fixed order. It holds no state, so one schedule can run any number of worlds, on any threads.
#[derive(Clone)]
pub struct Schedule {
    steps: Vec<Step>,
    group_count: usize,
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
        world.scratch.reset_turns();
        let result = self.run_steps(world, true, observer);
        world.scratch.reset_turns();
        result.map(|()| world.state.end_tick(&world.schema))
    }

    /// Runs the systems without counting a tick, as for start-up. They read events without using them up, and the
    /// events that they send reach every reader of the ticking schedule.
    pub fn run_once(&self, world: &mut World) -> Result<()> {
        self.run_steps(world, false, &mut |_, _, _| {})
    }

    fn run_steps(
        &self,
        world: &mut World,
        take_turns: bool,
        observer: &mut dyn FnMut(usize, &str, &World),
    ) -> Result<()> {
        let mut open_groups = std::mem::take(&mut world.scratch.open_groups);
        open_groups.resize(self.group_count, false);
        let paused = world.is_paused();
        for (index, step) in self.steps.iter().enumerate() {
            guarded(|| step.run(world, &mut open_groups, take_turns, paused))
                .map_err(|error| error.in_system(&step.name))?;
            observer(index, &step.name, world);
        }
        world.scratch.open_groups = open_groups;
        Ok(())
    }

    /// The names of the systems, in the order in which they run.
    pub fn system_names(&self) -> impl ExactSizeIterator<Item = &str> {
        self.steps.iter().map(|step| step.name.as_str())
    }

    /// Marks the resources that its systems name as in use: they are hashed and saved even at their initial value, so
    /// that changing that value shows as a difference, and never changes what a save means.
    ///
    /// It is an error once the world has a clone or a snapshot, whose hashes would no longer compare.
    pub fn claim_resources(&self, world: &mut World) -> Result<()> {
        let shared = || Error::new(ErrorKind::Registration, "resources are claimed before the world is cloned");
        let schema = Arc::get_mut(&mut world.schema).ok_or_else(shared)?;
        for id in self.steps.iter().flat_map(|step| &step.resources) {
            if let Some(number) = schema.resource(*id) {
                let info = &mut schema.resources[number].info;
                (info.initial_hash, info.initial_exact_hash) = (None, None);
            }
        }
        Ok(())
    }
}

impl fmt::Debug for Schedule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.system_names()).finish()
    }
}
