//! Saying when a system runs.

use std::any::{TypeId, type_name};

use super::function::{Test, Unchecked, short_name};
use crate::bundle::Sealed;
use crate::{Condition, SystemGroup};

/// A function with its place in the schedule. The methods of [`IntoSystem`] make one.
#[derive(Clone)]
#[must_use = "add it to a schedule"]
pub struct System {
    pub(super) name: String,
    pub(super) function_id: TypeId,
    pub(super) function: Unchecked,
    pub(super) group: Option<SystemGroup>,
    pub(super) switch: Option<&'static str>,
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
    pub(super) starts_off: bool,
    pub(super) set_ups: Vec<System>,
    pub(super) clean_ups: Vec<System>,
}

impl Placement {
    pub(super) fn merge(&mut self, new: Self) {
        self.index = new.index.or(self.index);
        self.before.extend(new.before);
        self.after.extend(new.after);
        self.conditions.extend(new.conditions);
        self.even_if_paused |= new.even_if_paused;
        self.starts_off |= new.starts_off;
        self.set_ups.extend(new.set_ups);
        self.clean_ups.extend(new.clean_ups);
    }
}

impl System {
    pub(super) fn new(function_id: TypeId, type_name: &str, function: Unchecked) -> Self {
        let name = short_name(type_name);
        Self { name, function_id, function, group: None, switch: None, period: 1, placement: Placement::default() }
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
    #[doc(hidden)]
    const SEALED: Sealed;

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

    /// Lets [`World::switch_off`](crate::World::switch_off) and `switch_on` stop and start this. The label goes into
    /// hashes and saves, so keep it stable. Systems may share one.
    fn switch(self, label: &'static str) -> System {
        System { switch: Some(label), ..self.into_system() }
    }

    /// Has its [`switch`](Self::switch) start off.
    fn starts_off(self) -> System {
        let mut system = self.into_system();
        system.placement.starts_off = true;
        system
    }

    /// Runs `hook` at the start of the first tick in which this is switched on, and again each time that it comes back
    /// on, by its own switch or by its group's.
    fn set_up<M>(self, hook: impl IntoSystem<M>) -> System {
        let mut system = self.into_system();
        system.placement.set_ups.push(hook.into_system());
        system
    }

    /// Runs `hook` at the start of the tick in which this goes off, by its own switch or by its group's.
    fn clean_up<M>(self, hook: impl IntoSystem<M>) -> System {
        let mut system = self.into_system();
        system.placement.clean_ups.push(hook.into_system());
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
    const SEALED: Sealed = Sealed;

    fn into_system(self) -> System {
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
        Target::Function(TypeId::of::<F>(), short_name(type_name::<F>()))
    }
}
