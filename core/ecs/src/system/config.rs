//! Saying when a system or a group runs.

use std::any::TypeId;

use super::function::{Test, Unchecked, short_name};
use crate::Condition;

/// A function with its place in the schedule. The methods of [`IntoSystem`] make one.
#[derive(Clone)]
#[must_use = "add it to a schedule"]
pub struct System {
    pub(super) name: String,
    pub(super) function_id: TypeId,
    pub(super) function: Unchecked,
    pub(super) group: Option<SystemGroup>,
    pub(super) period: u64,
    pub(super) placement: Placement,
}

/// What systems and groups have in common.
#[derive(Clone, Default)]
pub(super) struct Placement {
    pub(super) index: Option<i32>,
    pub(super) before: Vec<Target>,
    pub(super) after: Vec<Target>,
    pub(super) conditions: Vec<Test>,
    pub(super) even_if_paused: bool,
}

impl System {
    pub(super) fn new<F: 'static>(function: Unchecked) -> Self {
        let (name, function_id) = (short_name::<F>(), TypeId::of::<F>());
        Self { name, function_id, function, group: None, period: 1, placement: Placement::default() }
    }

    /// The name that errors and audits show.
    pub fn name(&self) -> &str {
        &self.name
    }
}

/// A function of up to 12 [`SystemParam`](crate::SystemParam)s, or of `&mut World` alone, that returns a
/// [`SystemOutput`](crate::SystemOutput).
///
/// A closure will do, as long as it captures nothing:
///
/// ```
/// # use verbatick_ecs::*;
/// const LIMIT: u64 = 10;
/// let system = (|tick: Tick| assert!(tick.get() < LIMIT)).into_system();
/// ```
///
/// ```compile_fail,E0080
/// # use verbatick_ecs::*;
/// let limit: u64 = 10;
/// let system = (move |tick: Tick| assert!(tick.get() < limit)).into_system();
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a system",
    note = "a system takes up to 12 parameters such as `Query`, `Res` and `Commands`, and returns `()` or a `Result`"
)]
pub trait IntoSystem<Marker>: Sized {
    /// Converts it, with no constraints.
    fn into_system(self) -> System;

    /// Runs this before a group or system. If it would come later, it alone moves up to just before that.
    fn before<M>(self, target: impl OrderTarget<M>) -> System {
        let mut system = self.into_system();
        system.placement.before.push(target.into_target());
        system
    }

    /// Runs this after a group or system. If it would come earlier, it alone waits, and then runs as soon as it may.
    fn after<M>(self, target: impl OrderTarget<M>) -> System {
        let mut system = self.into_system();
        system.placement.after.push(target.into_target());
        system
    }

    /// Puts this in a group, whose place and conditions it shares.
    fn in_group(self, group: SystemGroup) -> System {
        System { group: Some(group), ..self.into_system() }
    }

    /// Orders this among the members of its group, or else among the groups and ungrouped systems. Lower runs first.
    /// The default is 0, and ties keep the order of registration.
    fn index(self, index: i32) -> System {
        let mut system = self.into_system();
        system.placement.index = Some(index);
        system
    }

    /// Runs this only when the condition holds. If there are several, all must.
    fn run_if<M>(self, condition: impl Condition<M>) -> System {
        let mut system = self.into_system();
        system.placement.conditions.push(condition.into_test());
        system
    }

    /// Runs this also while the world is [paused](crate::World::set_paused).
    fn even_if_paused(self) -> System {
        let mut system = self.into_system();
        system.placement.even_if_paused = true;
        system
    }

    /// Runs this only on ticks 0, `ticks`, 2 × `ticks` and so on.
    fn every(self, ticks: u64) -> System {
        System { period: ticks, ..self.into_system() }
    }

    /// Changes the name, which by default is the function's. Names never affect the state.
    fn named(self, name: impl Into<String>) -> System {
        System { name: name.into(), ..self.into_system() }
    }
}

impl IntoSystem<()> for System {
    fn into_system(self) -> System {
        self
    }
}

/// A named set of systems that are ordered, and switched on and off, together.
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
}

/// What `before` and `after` refer to: a [`SystemGroup`], or a system's function. A function that was added several times
/// stands for all of them.
pub trait OrderTarget<Marker> {
    #[doc(hidden)]
    fn into_target(self) -> Target;
}

/// An [`OrderTarget`] whose type is known only at run time.
#[derive(Clone)]
pub enum Target {
    /// A group.
    SystemGroup(SystemGroup),
    /// A function, with its name.
    Function(TypeId, String),
}

impl OrderTarget<()> for SystemGroup {
    fn into_target(self) -> Target {
        Target::SystemGroup(self)
    }
}

// `Copy` admits functions and leaves out a configured `System`, whose settings would be ignored here.
impl<M, F: IntoSystem<M> + Copy + 'static> OrderTarget<(M,)> for F {
    fn into_target(self) -> Target {
        Target::Function(TypeId::of::<F>(), short_name::<F>())
    }
}
