use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use verbatick_ecs::Entity;

use super::parameter::Parameter;
use crate::{Symbol, Time};

/// A state that an entity is in.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Stay {
    pub(super) name: Symbol,
    /// The time, in ticks, at the end of the tick that entered it. A count would be written on every tick.
    pub(super) since: f64,
}

/// Where an entity is in a [`Machine`](crate::Machine). It is plain data, so it saves, replays and rolls back like
/// anything else.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct MachineState {
    pub(super) machine: Symbol,
    pub(super) current: Option<Stay>,
    /// The states around the current one, outermost first. They are kept apart so that a flat machine never allocates.
    pub(super) outer: Vec<Stay>,
    pub(super) requested: Option<Symbol>,
    pub(super) events: Vec<Symbol>,
    pub(super) parameters: BTreeMap<Symbol, Parameter>,
    /// Whether its stays are timed by real time, and not by play time.
    pub(super) real_time: bool,
}

impl MachineState {
    /// Enters the first state of the machine that was registered as `machine`, when machines next run.
    pub fn of(machine: &str) -> Self {
        Self { machine: machine.into(), ..Self::default() }
    }

    /// The name of its machine.
    pub fn machine(&self) -> &'static str {
        self.machine.as_str()
    }

    /// The name of the innermost state; empty until the first is entered.
    pub fn current(&self) -> &'static str {
        self.current.map_or("", |stay| stay.name.as_str())
    }

    /// The states that it is in, outermost first.
    pub fn path(&self) -> impl Iterator<Item = &'static str> {
        self.stays().map(|stay| stay.name.as_str())
    }

    /// Whether it is in `state`, or in a state inside that.
    pub fn is(&self, state: &str) -> bool {
        self.path().any(|name| name == state)
    }

    /// The seconds since it entered `state`, if it is in that: of play, unless it has [`RealTime`](crate::RealTime).
    pub fn seconds_in(&self, state: &str, time: Time) -> Option<f32> {
        let ticks = self.clock(time).play_ticks() - self.stays().find(|stay| stay.name == state)?.since;
        Some(if ticks > 0.0 { (ticks / f64::from(time.tick_rate())) as f32 } else { 0.0 })
    }

    /// Goes to `state` when machines next run, whatever the transitions say. Exit and enter actions still run.
    pub fn request(&mut self, state: &str) {
        self.requested = Some(state.into());
    }

    /// Sends an event to this entity. When machines next run, each is offered once to its transitions, in order.
    pub fn send(&mut self, event: &str) {
        self.events.push(event.into());
    }

    /// Sets a parameter that its machine declares.
    pub fn set(&mut self, parameter: &str, value: f32) {
        self.parameters.insert(parameter.into(), Parameter(value));
    }

    /// Sets a parameter to 1 or 0.
    pub fn set_flag(&mut self, parameter: &str, value: bool) {
        self.set(parameter, value.into());
    }

    /// The value of a parameter, if it has been set.
    pub fn parameter(&self, name: &str) -> Option<f32> {
        self.parameters.get(&name.into()).map(|value| value.0)
    }

    pub(super) fn clock(&self, time: Time) -> Time {
        if self.real_time { time.real() } else { time }
    }

    /// Goes over to the other clock, and keeps the time that it has spent in each state.
    pub(super) fn change_clock(&mut self, time: Time) {
        let before = self.clock(time).play_ticks();
        self.real_time = !self.real_time;
        let shift = self.clock(time).play_ticks() - before;
        self.outer.iter_mut().chain(&mut self.current).for_each(|stay| stay.since += shift);
    }

    pub(super) fn stays(&self) -> impl DoubleEndedIterator<Item = &Stay> {
        self.outer.iter().chain(&self.current)
    }

    pub(super) fn push(&mut self, stay: Stay) {
        self.outer.extend(self.current.replace(stay));
    }

    pub(super) fn pop(&mut self) {
        self.current = self.outer.pop();
    }
}

/// The event that an entity changed state, or entered its first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct MachineChanged {
    /// Whose state it is.
    pub entity: Entity,
    /// The name of the machine.
    pub machine: Symbol,
    /// The innermost state that it was in, unless it has just started.
    pub from: Option<Symbol>,
    /// The innermost state that it went to.
    pub to: Symbol,
    /// The event that it answered, if any.
    pub event: Option<Symbol>,
}
