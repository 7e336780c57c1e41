//! The names of a schedule's systems, groups and switches, as a world knows them.

use crate::error::Result;
use crate::{Error, ErrorKind, System, SystemGroup, World, suggest};

#[derive(Clone, Copy)]
pub(super) struct Switch {
    pub(super) label: &'static str,
    pub(super) starts_on: bool,
}

#[derive(Default)]
pub(crate) struct Roster {
    /// The first `group_count` are those of the groups.
    pub(super) switches: Vec<Switch>,
    pub(super) group_count: usize,
    pub(super) systems: Vec<SystemInfo>,
}

impl Roster {
    pub(super) fn switch_number(&self, label: &str) -> Option<usize> {
        self.switches.iter().position(|switch| switch.label == label)
    }

    pub(super) fn switch(&self, label: &str) -> Result<Switch> {
        if let Some(number) = self.switch_number(label) {
            return Ok(self.switches[number]);
        }
        let hint = match self.systems.iter().find(|system| system.name == label).map(|system| system.switch) {
            Some(Some(own)) => format!("; the system of that name has the switch {own:?}"),
            Some(None) => format!("; give the system of that name one, with `.switch({label:?})`"),
            None => suggest(label, self.switches.iter().map(|switch| switch.label)),
        };
        Err(unknown("switch or group", label, &hint))
    }
}

fn unknown(kind: &str, name: &str, hint: &str) -> Error {
    Error::new(ErrorKind::Unregistered, format_args!("there is no {kind} {name:?}{hint}"))
}

/// A system of the schedule, as [`World::system_named`] finds it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SystemInfo {
    /// The name that errors and audits show.
    pub name: String,
    /// How many systems come before it in a tick.
    pub position: usize,
    /// Its group, if it is in one.
    pub group: Option<SystemGroup>,
    /// The label of its own switch, if it has one.
    pub switch: Option<&'static str>,
}

impl SystemInfo {
    pub(super) fn new(system: &System, position: usize) -> Self {
        Self { name: system.name.clone(), position, group: system.group, switch: system.switch }
    }
}

impl World {
    /// The systems of the [attached](crate::Schedule::attach) schedule, in the order in which they run.
    pub fn systems(&self) -> &[SystemInfo] {
        &self.roster.systems
    }

    /// The first system of this name. If there is none, the error has the nearest spelling.
    pub fn system_named(&self, name: &str) -> Result<&SystemInfo> {
        let names = || self.systems().iter().map(|system| system.name.as_str());
        let found = self.systems().iter().find(|system| system.name == name);
        found.ok_or_else(|| unknown("system", name, &suggest(name, names())))
    }

    /// The groups of the [attached](crate::Schedule::attach) schedule, in the order in which they were first named.
    pub fn groups(&self) -> impl Iterator<Item = SystemGroup> {
        self.roster.switches[..self.roster.group_count].iter().map(|switch| SystemGroup::new(switch.label))
    }

    /// The group of this name. If there is none, the error has the nearest spelling.
    pub fn group_named(&self, name: &str) -> Result<SystemGroup> {
        let found = self.groups().find(|group| group.name() == name);
        found.ok_or_else(|| unknown("group", name, &suggest(name, self.groups().map(|group| group.name()))))
    }
}
