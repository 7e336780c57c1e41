//! Collecting systems, and checking them into a schedule.

use std::sync::Arc;

use super::config::Placement;
use super::order::{Item, order};
use super::roster::{Roster, Switch};
use super::schedule::Lifecycle;
use super::step::{GroupGate, Step};
use crate::error::Result;
use crate::{Error, ErrorKind, GroupConfig, IntoSystem, Schedule, System, SystemGroup, SystemInfo, World};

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
        let GroupConfig { group, placement } = group.into();
        let number = self.group_number(group);
        self.groups[number].placement.merge(placement);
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
        let mut roster = Roster { switches: self.switches()?, group_count: self.groups.len(), systems: Vec::new() };
        let (mut steps, mut lifecycles, mut subjects) = (Vec::<Step>::new(), Vec::new(), Vec::new());
        for system in order(&self.systems, &self.groups, &self.items)? {
            let system = &self.systems[system];
            let group = self.groups.iter().position(|config| Some(config.group) == system.group);
            let switches = [group, system.switch.and_then(|label| roster.switch_number(label))];
            let opened = group.filter(|_| steps.iter().all(|step| step.group() != group));
            if let Some(group) = opened {
                lifecycles.extend(lifecycle(&self.groups[group].placement, [Some(group), None], world)?);
            }
            lifecycles.extend(lifecycle(&system.placement, switches, world)?);
            let gate = opened.map(|group| self.gate(&self.groups[group]));
            let mut step = Step::new(system, switches, gate, world, Some(&mut subjects))?;
            step.even_if_paused |= group.is_some_and(|group| self.groups[group].placement.even_if_paused);
            steps.push(step);
            roster.systems.push(SystemInfo::new(system, roster.systems.len()));
        }
        for (group, config) in self.groups.iter().enumerate() {
            if steps.iter().all(|step| step.group() != Some(group)) {
                lifecycles.extend(lifecycle(&config.placement, [Some(group), None], world)?);
            }
        }
        let paused_readers = steps.iter().filter(|step| !step.even_if_paused);
        let held_queues = paused_readers.flat_map(|step| step.events.iter().copied()).collect();
        Ok(Schedule { steps, lifecycles, subjects, held_queues, roster: Arc::new(roster) })
    }

    fn gate<'a>(&self, config: &'a GroupConfig) -> GroupGate<'a> {
        let mut members = self.systems.iter().filter(|system| system.group == Some(config.group));
        let even_if_paused = config.placement.even_if_paused || members.any(|system| system.placement.even_if_paused);
        GroupGate { conditions: &config.placement.conditions, even_if_paused }
    }

    /// The groups' switches, numbered as the groups are, and then the systems' own.
    fn switches(&self) -> Result<Vec<Switch>> {
        let of_group =
            |config: &GroupConfig| Switch { label: config.group.name(), starts_on: !config.placement.starts_off };
        let mut switches: Vec<_> = self.groups.iter().map(of_group).collect();
        for system in &self.systems {
            let starts_on = !system.placement.starts_off;
            let known = switches.iter().position(|switch| Some(switch.label) == system.switch);
            let mistake = match (system.switch, known) {
                (None, _) if !starts_on => "it starts off, so it needs a `switch` to be turned on by".into(),
                (Some(label), Some(known)) if known < self.groups.len() => {
                    format!("its switch {label:?} has the name of a group; use `in_group` to join that")
                }
                (Some(label), Some(known)) if switches[known].starts_on != starts_on => {
                    format!("of the systems that share the switch {label:?}, some start off and some do not")
                }
                (label, _) => {
                    switches.extend(label.filter(|_| known.is_none()).map(|label| Switch { label, starts_on }));
                    continue;
                }
            };
            return Err(Error::new(ErrorKind::Schedule, mistake).in_system(&system.name));
        }
        Ok(switches)
    }
}

fn lifecycle(placement: &Placement, switches: [Option<usize>; 2], world: &World) -> Result<Option<Lifecycle>> {
    let step = |hook: &System| {
        let Placement { index, before, after, starts_off, set_ups, clean_ups, .. } = &hook.placement;
        let ordered = index.is_some() || hook.group.is_some() || !(before.is_empty() && after.is_empty());
        let switched = *starts_off || hook.switch.is_some() || !(set_ups.is_empty() && clean_ups.is_empty());
        if ordered || switched || hook.period != 1 {
            let message = "a set-up or clean-up hook has no place, period, switch or hooks of its own";
            return Err(Error::new(ErrorKind::Schedule, message).in_system(&hook.name));
        }
        Step::new(hook, [None; 2], None, world, None)
    };
    let steps = |hooks: &[System]| hooks.iter().map(step).collect::<Result<Vec<_>>>();
    let (set_ups, clean_ups) = (steps(&placement.set_ups)?, steps(&placement.clean_ups)?);
    Ok((set_ups.len() + clean_ups.len() > 0).then_some(Lifecycle { switches, set_ups, clean_ups }))
}
