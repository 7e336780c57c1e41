use super::Guard;
use crate::Symbol;

/// A way from one state of a [`Machine`](crate::Machine) to another. It is taken when all its conditions hold.
///
/// ```
/// use verbatick_core::{Machine, Transition};
///
/// let parry = Transition::new("guard", "riposte").on("hit").test("stamina >= 10").priority(1);
/// let fencer = Machine::new(["guard", "riposte"]).parameter("stamina", 30.0).transition(parry);
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Transition {
    pub(super) from: Symbol,
    pub(super) to: Symbol,
    pub(super) event: Option<Symbol>,
    /// Each with the answer that it must give.
    pub(super) guards: Vec<(Guard, bool)>,
    pub(super) tests: Vec<String>,
    pub(super) seconds: Option<f32>,
    pub(super) after_clip: bool,
    pub(super) priority: i32,
}

impl Transition {
    /// With no conditions yet. `from` may be [`Machine::ANY`](crate::Machine::ANY).
    pub fn new(from: &str, to: &str) -> Self {
        Self {
            from: from.into(),
            to: to.into(),
            event: None,
            guards: Vec::new(),
            tests: Vec::new(),
            seconds: None,
            after_clip: false,
            priority: 0,
        }
    }

    /// Only in answer to this event, from [`MachineState::send`](crate::MachineState::send).
    pub fn on(self, event: &str) -> Self {
        Self { event: Some(event.into()), ..self }
    }

    /// Only while `guard` holds.
    pub fn when(mut self, guard: Guard) -> Self {
        self.guards.push((guard, true));
        self
    }

    /// Only while `guard` does not hold.
    pub fn unless(mut self, guard: Guard) -> Self {
        self.guards.push((guard, false));
        self
    }

    /// Only while a test of a parameter holds: `grounded`, `!grounded`, or a comparison such as `speed > 0.1`.
    pub fn test(mut self, test: &str) -> Self {
        self.tests.push(test.into());
        self
    }

    /// Only once this many seconds of play have passed since the state that it leads from was entered.
    pub fn after(self, seconds: f32) -> Self {
        Self { seconds: Some(seconds), ..self }
    }

    /// Only once the entity's [`Animation`](crate::Animation) has finished, or has been once round a loop.
    pub fn after_clip(self) -> Self {
        Self { after_clip: true, ..self }
    }

    /// Wins over transitions with a lower priority; 0 by default.
    pub fn priority(self, priority: i32) -> Self {
        Self { priority, ..self }
    }
}
