use std::collections::BTreeMap;

use super::chart::Chart;
use super::parameter::Test;
use super::{Guard, StateAction, Transition};
use crate::{Handle, Sheet, Symbol};

/// When an action runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Moment {
    Enter,
    Update,
    Exit,
}

/// The rules of a state machine. An entity follows them by having a [`MachineState`](crate::MachineState).
///
/// Of the transitions that hold, an entity takes the one with the highest priority, and of those the first given.
/// Mistakes, such as a state that is unknown or that nothing leads to, are reported when the game starts.
///
/// ```
/// use verbatick_core::{Machine, Transform};
///
/// let bat = Machine::new(["alive", "dead"])
///     .nest("alive", ["hanging", "flying"])
///     .on("alive", "dead", "hit")
///     .when("hanging", "flying", |world, bat| world.get::<Transform>(bat).is_some_and(|at| at.position.y > 90.0))
///     .after("flying", "hanging", 2.0)
///     .on_enter("dead", |world, bat| _ = world.despawn(bat));
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Machine {
    /// Each with its parent.
    pub(super) states: Vec<(Symbol, Option<Symbol>)>,
    pub(super) transitions: Vec<Transition>,
    pub(super) actions: Vec<(Symbol, Moment, StateAction)>,
    pub(super) requested: Vec<Symbol>,
    pub(super) clips: Vec<(Symbol, Symbol)>,
    pub(super) parameters: BTreeMap<Symbol, f32>,
    pub(super) sheet: Option<Handle<Sheet>>,
    pub(crate) digest: u64,
}

impl Machine {
    /// As the state that a transition leads from: every state, except where the transition leads.
    pub const ANY: &'static str = "*";

    /// A machine with these states, which starts in the first.
    pub fn new<'a>(states: impl IntoIterator<Item = &'a str>) -> Self {
        Self { states: states.into_iter().map(|name| (name.into(), None)).collect(), ..Self::default() }
    }

    /// Adds states inside one that is already there. Entering `parent` enters the first of them.
    pub fn nest<'a>(mut self, parent: &str, children: impl IntoIterator<Item = &'a str>) -> Self {
        self.states.extend(children.into_iter().map(|name| (name.into(), Some(parent.into()))));
        self
    }

    /// Goes from one state to another when `guard` holds.
    pub fn when(self, from: &str, to: &str, guard: Guard) -> Self {
        self.transition(Transition::new(from, to).when(guard))
    }

    /// Goes from one state to another after this many seconds of play in it.
    pub fn after(self, from: &str, to: &str, seconds: f32) -> Self {
        self.transition(Transition::new(from, to).after(seconds))
    }

    /// Goes from one state to another when the entity is sent `event`.
    pub fn on(self, from: &str, to: &str, event: &str) -> Self {
        self.transition(Transition::new(from, to).on(event))
    }

    /// Adds a transition with any conditions.
    pub fn transition(mut self, transition: Transition) -> Self {
        self.transitions.push(transition);
        self
    }

    /// Says that code enters these states with [`MachineState::request`](crate::MachineState::request), so they need no transition.
    pub fn requested<'a>(mut self, states: impl IntoIterator<Item = &'a str>) -> Self {
        self.requested.extend(states.into_iter().map(Symbol::new));
        self
    }

    /// Declares a parameter, for [`Transition::test`], and its value until an entity sets it. A flag is 0 or 1.
    pub fn parameter(mut self, name: &str, default: f32) -> Self {
        self.parameters.insert(name.into(), default);
        self
    }

    /// Starts `clip` on the entity's [`Animation`](crate::Animation) when it enters `state`.
    pub fn clip(mut self, state: &str, clip: &str) -> Self {
        self.clips.push((state.into(), clip.into()));
        self
    }

    /// Names the sheet that has its clips. They are then checked at start-up, and an entity that has no
    /// [`Animation`](crate::Animation) is given one.
    pub fn sheet(self, sheet: impl Into<Handle<Sheet>>) -> Self {
        Self { sheet: Some(sheet.into()), ..self }
    }

    /// Runs `action` whenever an entity enters `state`, also when it starts there.
    pub fn on_enter(self, state: &str, action: StateAction) -> Self {
        self.action(state, Moment::Enter, action)
    }

    /// Runs `action` on every tick that an entity is in `state` after its transitions.
    pub fn on_update(self, state: &str, action: StateAction) -> Self {
        self.action(state, Moment::Update, action)
    }

    /// Runs `action` whenever an entity leaves `state` by a transition or a request.
    pub fn on_exit(self, state: &str, action: StateAction) -> Self {
        self.action(state, Moment::Exit, action)
    }

    fn action(mut self, state: &str, moment: Moment, action: StateAction) -> Self {
        self.actions.push((state.into(), moment, action));
        self
    }
}

/// # For readers of files
impl Machine {
    /// With the digest by which replays notice that its file has changed.
    #[doc(hidden)]
    pub fn with_digest(self, digest: u64) -> Self {
        Self { digest, ..self }
    }

    /// Says why `test` cannot be a [`Transition::test`] of this machine, if it cannot.
    #[doc(hidden)]
    pub fn check_test(&self, test: &str) -> Result<(), String> {
        Test::parse(test, &self.parameters).map(drop)
    }

    /// The outermost states that no entity can get to.
    #[doc(hidden)]
    pub fn unreachable_states(&self) -> Vec<&'static str> {
        Chart::new(self).0.unreachable().map(Symbol::as_str).collect()
    }
}
