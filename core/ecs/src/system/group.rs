//! Systems that are ordered and switched together.

use super::config::Placement;
use crate::{Condition, IntoSystem, OrderTarget};

/// A named set of systems that are ordered, and switched on and off, together. Its name is also its switch, and
/// once it has been switched, goes into hashes and saves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SystemGroup(&'static str);

impl SystemGroup {
    /// The group of this name.
    pub const fn new(name: &'static str) -> Self {
        Self(name)
    }

    /// Its name.
    pub const fn name(self) -> &'static str {
        self.0
    }

    /// See [`GroupConfig::before`].
    pub fn before<M>(self, target: impl OrderTarget<M>) -> GroupConfig {
        GroupConfig::from(self).before(target)
    }

    /// See [`GroupConfig::after`].
    pub fn after<M>(self, target: impl OrderTarget<M>) -> GroupConfig {
        GroupConfig::from(self).after(target)
    }

    /// See [`GroupConfig::index`].
    pub fn index(self, index: i32) -> GroupConfig {
        GroupConfig::from(self).index(index)
    }

    /// See [`GroupConfig::even_if_paused`].
    pub fn even_if_paused(self) -> GroupConfig {
        GroupConfig::from(self).even_if_paused()
    }

    /// See [`GroupConfig::run_if`].
    pub fn run_if<M>(self, condition: impl Condition<M>) -> GroupConfig {
        GroupConfig::from(self).run_if(condition)
    }

    /// See [`GroupConfig::starts_off`].
    pub fn starts_off(self) -> GroupConfig {
        GroupConfig::from(self).starts_off()
    }

    /// See [`GroupConfig::set_up`].
    pub fn set_up<M>(self, hook: impl IntoSystem<M>) -> GroupConfig {
        GroupConfig::from(self).set_up(hook)
    }

    /// See [`GroupConfig::clean_up`].
    pub fn clean_up<M>(self, hook: impl IntoSystem<M>) -> GroupConfig {
        GroupConfig::from(self).clean_up(hook)
    }
}

impl AsRef<str> for SystemGroup {
    fn as_ref(&self) -> &str {
        self.0
    }
}

/// A [`SystemGroup`] with its place in the schedule.
#[derive(Clone)]
#[must_use = "add it to a schedule"]
pub struct GroupConfig {
    pub(super) group: SystemGroup,
    pub(super) placement: Placement,
}

impl From<SystemGroup> for GroupConfig {
    fn from(group: SystemGroup) -> Self {
        Self { group, placement: Placement::default() }
    }
}

impl GroupConfig {
    /// Runs all the members before a group or system.
    pub fn before<M>(mut self, target: impl OrderTarget<M>) -> Self {
        self.placement.before.push(target.into_target());
        self
    }

    /// Runs all the members after a group or system.
    pub fn after<M>(mut self, target: impl OrderTarget<M>) -> Self {
        self.placement.after.push(target.into_target());
        self
    }

    /// Orders this among the groups and ungrouped systems. Lower runs first, and the default is 0.
    pub fn index(mut self, index: i32) -> Self {
        self.placement.index = Some(index);
        self
    }

    /// Runs the members also while the world is [paused](crate::World::set_paused).
    pub fn even_if_paused(mut self) -> Self {
        self.placement.even_if_paused = true;
        self
    }

    /// Runs the members only when the condition holds. It is tested once a tick, just before the first of them.
    pub fn run_if<M>(mut self, condition: impl Condition<M>) -> Self {
        self.placement.conditions.push(condition.into_test());
        self
    }

    /// Keeps the members from running until the group is [switched on](crate::World::switch_on).
    pub fn starts_off(mut self) -> Self {
        self.placement.starts_off = true;
        self
    }

    /// Runs `hook` at the start of the first tick in which the group is on, and again each time that it comes back on.
    pub fn set_up<M>(mut self, hook: impl IntoSystem<M>) -> Self {
        self.placement.set_ups.push(hook.into_system());
        self
    }

    /// Runs `hook` at the start of the tick in which the group goes off.
    pub fn clean_up<M>(mut self, hook: impl IntoSystem<M>) -> Self {
        self.placement.clean_ups.push(hook.into_system());
        self
    }
}
