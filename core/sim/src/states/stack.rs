use serde::{Deserialize, Serialize};
use verbatick_math::Vec2;

use super::Curtain;
use super::curtain::Drawn;
use crate::Symbol;

/// The resource that says which [`GameState`](crate::GameState)s the game is in, and changes them.
///
/// A tick's requests are carried out together near its end, in [`LEVELS`](crate::LEVELS). One that names no state fails
/// the tick, and those made while a [`Curtain`] closes are dropped.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct GameStates {
    pub(super) stack: Vec<Symbol>,
    pub(super) wanted: Option<Wanted>,
    /// What the last change did, until the same point of the next tick.
    pub(super) entered: Vec<Symbol>,
    pub(super) exited: Vec<Symbol>,
    /// Through the first tick: what start-up entered, for the systems that come after that point.
    pub(super) entered_at_start: Vec<Symbol>,
    pub(super) curtain: Option<Drawn>,
    /// Named actions: those for this tick's hooks, and those for the next one's.
    pub(super) actions: Vec<Symbol>,
    pub(super) next_actions: Vec<Symbol>,
    /// The size of the view that the resize hooks last saw.
    pub(super) view_size: Option<Vec2>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Wanted {
    /// How many states, from the bottom, neither exit nor enter.
    pub(super) kept: u32,
    pub(super) stack: Vec<Symbol>,
    pub(super) curtain: Option<Curtain>,
}

impl GameStates {
    /// The state on top of the stack; empty until the first is entered.
    pub fn current(&self) -> &'static str {
        self.stack.last().map_or("", |state| state.as_str())
    }

    /// Whether `state` is on top of the stack.
    pub fn is(&self, state: &str) -> bool {
        self.current() == state
    }

    /// The states, from the bottom up.
    pub fn stack(&self) -> impl DoubleEndedIterator<Item = &'static str> {
        self.stack.iter().map(|state| state.as_str())
    }

    /// Leaves every state, and enters `state`. Switching to the present one starts it afresh.
    pub fn switch(&mut self, state: &str) {
        self.replace_all(state, None);
    }

    /// As [`GameStates::switch`], behind a curtain. Play stops while that closes, and runs while it opens.
    pub fn switch_with(&mut self, state: &str, curtain: Curtain) {
        self.replace_all(state, Some(curtain));
    }

    /// Enters `state` on top of the others, unless it is among them.
    pub fn push(&mut self, state: &str) {
        if let Some(wanted) = self.wanted().filter(|wanted| wanted.stack.iter().all(|known| *known != state)) {
            wanted.stack.push(state.into());
        }
    }

    /// Leaves the state on top, unless it is the only one.
    pub fn pop(&mut self) {
        if let Some(wanted) = self.wanted().filter(|wanted| wanted.stack.len() > 1) {
            wanted.stack.pop();
            wanted.kept = wanted.kept.min(wanted.stack.len() as u32);
        }
    }

    /// Has the state on top run its [`on_action`](crate::GameState::on_action) hooks for `action`, in the next tick.
    pub fn act(&mut self, action: &str) {
        if self.next_actions.iter().all(|known| *known != action) {
            self.next_actions.push(action.into());
        }
    }

    /// How far the curtain is closed, from 0 to 1, in a frame that is [`fraction`](crate::Canvas::fraction) of the way
    /// through the last tick.
    pub fn covered(&self, fraction: f32) -> f32 {
        self.curtain.map_or(0.0, |curtain| curtain.covered(fraction))
    }

    pub(crate) fn just_entered(&self) -> impl Iterator<Item = &'static str> {
        self.entered.iter().map(|state| state.as_str())
    }

    pub(super) fn is_closing(&self) -> bool {
        self.curtain.is_some_and(|curtain| curtain.closing)
    }

    /// The stack once the last change is made, which it is not yet for an exit hook.
    pub(super) fn settled_stack(&self) -> Vec<Symbol> {
        let kept = self.stack.iter().filter(|state| !self.exited.contains(state) && !self.entered.contains(state));
        kept.chain(&self.entered).copied().collect()
    }

    fn replace_all(&mut self, state: &str, curtain: Option<Curtain>) {
        if let Some(wanted) = self.wanted() {
            *wanted = Wanted { kept: 0, stack: vec![state.into()], curtain };
        }
    }

    fn wanted(&mut self) -> Option<&mut Wanted> {
        if self.is_closing() {
            return None;
        }
        if self.wanted.is_none() {
            let stack = self.settled_stack();
            self.wanted = Some(Wanted { kept: stack.len() as u32, stack, curtain: None });
        }
        self.wanted.as_mut()
    }
}
