//! One system of a schedule, with all that decides whether it runs.

use std::any::TypeId;

use super::access::Mentions;
use super::function::{Checked, Test, guarded};
use crate::error::Result;
use crate::watch::{Watcher, with_news};
use crate::{Error, ErrorKind, System, World};

/// What the first step of a group tests for all of them.
pub(super) struct GroupGate<'a> {
    pub(super) conditions: &'a [Test],
    /// Whether any member runs in a pause.
    pub(super) even_if_paused: bool,
}

/// How the steps of one run are taken.
pub(super) struct Pass<'a> {
    /// Outside a tick, nothing is paused or switched off, and no event or change is used up.
    pub(super) in_tick: bool,
    pub(super) paused: bool,
    /// Whether each switch is on, and whether it was in the last tick.
    pub(super) switches: &'a [(bool, bool)],
    pub(super) open_groups: &'a mut [bool],
}

impl Pass<'_> {
    fn is_on(&self, switch: Option<usize>) -> bool {
        !self.in_tick || switch.is_none_or(|switch| self.switches[switch].0)
    }
}

#[derive(Clone)]
struct Conditions(Vec<(Test, Vec<Watcher>)>);

impl Conditions {
    /// It stops at the first that does not hold.
    fn hold(&self, world: &mut World, in_tick: bool) -> Result<bool> {
        for (test, watchers) in &self.0 {
            if !with_news(world, watchers, in_tick, |world| test.holds(world))? {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

#[derive(Clone)]
pub(super) struct Step {
    pub(super) name: String,
    function: Checked,
    watchers: Vec<Watcher>,
    period: u64,
    pub(super) even_if_paused: bool,
    conditions: Conditions,
    /// Its group's, whose number is the group's too, and its own.
    switches: [Option<usize>; 2],
    /// For the first step of a group: the group's conditions, and whether they are tested in a pause.
    group_conditions: Option<(Conditions, bool)>,
    /// The event queues at which this step takes a turn, whether or not it runs.
    pub(super) events: Vec<TypeId>,
    pub(super) resources: Vec<TypeId>,
}

impl Step {
    /// Adds what its functions watch to `subjects`. Without that list, they remember nothing.
    pub(super) fn new(
        system: &System,
        switches: [Option<usize>; 2],
        gate: Option<GroupGate>,
        world: &World,
        subjects: Option<&mut Vec<String>>,
    ) -> Result<Self> {
        Self::check(system, switches, gate, world, subjects).map_err(|error| error.in_system(&system.name))
    }

    fn check(
        system: &System,
        switches: [Option<usize>; 2],
        gate: Option<GroupGate>,
        world: &World,
        mut subjects: Option<&mut Vec<String>>,
    ) -> Result<Self> {
        if system.period == 0 {
            return Err(Error::new(ErrorKind::Schedule, "`every` needs at least 1 tick"));
        }
        let mut mentions = Mentions::default();
        let mut enlist = |mentions: &Mentions| -> Vec<Watcher> {
            mentions.watches.iter().map(|watch| watch.enlist(world, subjects.as_deref_mut())).collect()
        };
        let function = system.function.check(world, &mut mentions)?;
        let watchers = enlist(&mentions);
        let mut check = |tests: &[Test]| {
            let check = |test: &Test| test.check(world, &mut mentions).map(|()| (test.clone(), enlist(&mentions)));
            tests.iter().map(check).collect::<Result<_>>().map(Conditions)
        };
        let conditions = check(&system.placement.conditions)?;
        let group_conditions = match gate {
            Some(gate) => Some((check(gate.conditions)?, gate.even_if_paused)),
            None => None,
        };
        let mut events = Vec::new();
        for id in mentions.events {
            if !events.contains(&id) {
                events.push(id);
            }
        }
        Ok(Self {
            name: system.name.clone(),
            function,
            watchers,
            period: system.period,
            even_if_paused: system.placement.even_if_paused,
            conditions,
            switches,
            group_conditions,
            events,
            resources: mentions.resources,
        })
    }

    pub(super) fn group(&self) -> Option<usize> {
        self.switches[0]
    }

    /// Runs the system if it is due. Its error, or its panic, comes back with its name.
    pub(super) fn run(&self, world: &mut World, pass: &mut Pass) -> Result<()> {
        guarded(|| self.run_if_due(world, pass)).map_err(|error| error.in_system(&self.name))
    }

    fn run_if_due(&self, world: &mut World, pass: &mut Pass) -> Result<()> {
        let in_tick = pass.in_tick;
        if let (Some(group), Some((conditions, even_if_paused))) = (self.group(), &self.group_conditions) {
            world.scratch.stops_in_pause = in_tick && !even_if_paused;
            let awake = pass.is_on(Some(group)) && (*even_if_paused || !pass.paused);
            pass.open_groups[group] = awake && conditions.hold(world, in_tick)?;
        }
        let end_turn = |world: &mut World| {
            for &id in self.events.iter().filter(|_| in_tick) {
                if let Some(queue) = world.schema.resource(id) {
                    world.scratch.end_turn(queue);
                }
            }
        };
        world.scratch.stops_in_pause = in_tick && !self.even_if_paused;
        let awake = pass.is_on(self.switches[1]) && (self.even_if_paused || !pass.paused);
        let due = self.group().is_none_or(|group| pass.open_groups[group]) && world.tick().is_multiple_of(self.period);
        if awake && due && self.conditions.hold(world, in_tick)? {
            return with_news(world, &self.watchers, in_tick, |world| self.function.run(world, end_turn));
        }
        end_turn(world);
        Ok(())
    }
}
