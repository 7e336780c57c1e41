//! Players' own choices of controls. They live in the latch, outside the world, so no hash or replay knows of them.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use verbatick_ecs::{EventReader, Res};

use super::actions::{Side, Target};
use super::{Action, ActionKind, Actions, Binding};
use crate::{Error, Symbol};

/// The event that asks for a change of bindings. [`Game::rebindable`](crate::Game::rebindable) adds it.
///
/// The simulation never learns the result, which only draw systems see, through [`Input::bindings`](crate::Input).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rebind {
    player: u32,
    pub(super) request: Request,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Request {
    Next(Symbol, Side),
    Cancel,
    Reset(Symbol),
    ResetAll,
}

impl Rebind {
    /// Binds the next control or chord pressed to a button, or to the positive side of an axis, in place of what that
    /// had on the same kind of device. An action that the control was taken from gets the old one in exchange.
    ///
    /// Until then the game gets no presses. Escape cancels.
    pub fn next(action: &str) -> Self {
        Self { player: 0, request: Request::Next(action.into(), Side::Positive) }
    }

    /// As [`Rebind::next`], for the negative side of an axis.
    pub fn next_negative(action: &str) -> Self {
        Self { player: 0, request: Request::Next(action.into(), Side::Negative) }
    }

    /// Stops waiting for a control.
    pub fn cancel() -> Self {
        Self { player: 0, request: Request::Cancel }
    }

    /// Gives an action the controls that the game declares.
    pub fn reset(action: &str) -> Self {
        Self { player: 0, request: Request::Reset(action.into()) }
    }

    /// Resets each of the player's actions.
    pub fn reset_all() -> Self {
        Self { player: 0, request: Request::ResetAll }
    }

    /// For another player than the first, counting from 0.
    #[must_use]
    pub fn player(self, player: usize) -> Self {
        Self { player: player.try_into().unwrap_or(u32::MAX), ..self }
    }

    /// Checks it, and gives its player, with what it names if it names an action.
    pub(super) fn resolve(self, actions: &Actions) -> Result<(usize, Option<Target>), Error> {
        let player = self.player as usize;
        if player >= actions.players() {
            return Err(Error::invalid(format!("no player {player} to rebind; the game has {}", actions.players())));
        }
        let (name, side) = match self.request {
            Request::Next(name, side) => (name, side),
            Request::Reset(name) => (name, Side::Positive),
            Request::Cancel | Request::ResetAll => return Ok((player, None)),
        };
        let action = actions.find(&name)?;
        if side == Side::Negative && actions.kind(action) != ActionKind::Axis {
            return Err(Error::invalid(format!("action {name:?} has no negative side to rebind")));
        }
        Ok((player, Some(Target { player, action, side })))
    }
}

/// A mistake fails the tick, so that a headless run finds it too.
pub(super) fn check_rebinds(requests: EventReader<Rebind>, actions: Res<Actions>) -> Result<(), Error> {
    requests.iter().try_for_each(|request| request.resolve(&actions).map(drop))
}

/// Where players' bindings differ from those that the game declares, by the names of the actions.
///
/// A new action gets its declared controls, and the choice for one that is gone is kept for its return.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rebindings(Vec<Choice>);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Choice {
    #[serde(default)]
    player: u8,
    action: String,
    #[serde(default)]
    side: Side,
    /// They take the place of the declared ones on the same kinds of device.
    controls: Vec<Binding>,
}

impl Choice {
    fn target(&self, actions: &Actions) -> Option<Target> {
        let (action, _, kind) = actions.iter().find(|(_, name, _)| *name == self.action)?;
        let exists =
            usize::from(self.player) < actions.players() && (self.side == Side::Positive || kind == ActionKind::Axis);
        exists.then_some(Target { player: self.player.into(), action, side: self.side })
    }
}

fn same_device(a: &Binding, b: &Binding) -> bool {
    a.control().is_on_pad() == b.control().is_on_pad()
}

impl Rebindings {
    /// `declared`, with these choices made.
    pub(super) fn applied_to(&self, declared: &Actions) -> Actions {
        let mut actions = declared.clone();
        let bindings = Arc::make_mut(&mut actions.bindings);
        for (target, choice) in self.0.iter().filter_map(|choice| Some((choice.target(declared)?, choice))) {
            let replaced = |(bound, old): &(Target, Binding)| {
                *bound == target && choice.controls.iter().any(|new| same_device(old, new))
            };
            // In the same place, since menus show the first.
            let place = bindings.iter().position(replaced).unwrap_or(bindings.len());
            bindings.retain(|entry| !replaced(entry));
            bindings.splice(place..place, choice.controls.iter().map(|binding| (target, binding.clone())));
        }
        actions
    }

    /// Makes `new` the one binding of `target` on its kind of device, where `actions` has the present ones.
    pub(super) fn choose(&mut self, actions: &Actions, target: Target, new: &Binding) {
        let alike = |target| actions.bound_to(target).filter(|bound| same_device(bound, new));
        if let Some(old) = alike(target).next().filter(|_| alike(target).all(|bound| bound != new)) {
            for rival in actions.rivals(target.player, target.action, new) {
                let kept = alike(*rival).filter(|bound| *bound != old);
                self.set(actions, *rival, kept.map(|bound| if bound == new { old } else { bound }.clone()).collect());
            }
        }
        self.set(actions, target, vec![new.clone()]);
    }

    /// Forgets a player's choices for one action, or for all.
    pub(super) fn reset(&mut self, player: usize, action: Option<Symbol>) {
        self.0.retain(|choice| {
            usize::from(choice.player) != player || action.is_some_and(|name| *name != *choice.action)
        });
    }

    fn set(&mut self, actions: &Actions, target: Target, mut controls: Vec<Binding>) {
        let Some(name) = actions.name(target.action) else { return };
        for earlier in self.0.extract_if(.., |choice| choice.target(actions) == Some(target)) {
            let others = earlier.controls.into_iter().filter(|old| !controls.iter().any(|new| same_device(old, new)));
            let others: Vec<_> = others.collect();
            controls.extend(others);
        }
        controls.sort_by_key(|binding| binding.control().is_on_pad());
        self.0.push(Choice { player: target.player as u8, action: name.to_string(), side: target.side, controls });
    }
}

impl Actions {
    /// Each player's action that `binding` works at the times when `player` can use `action`. More than one is a clash.
    #[doc(hidden)]
    pub fn worked_by(&self, player: usize, action: Action, binding: &Binding) -> impl Iterator<Item = (usize, Action)> {
        self.rivals(player, action, binding).map(|target| (target.player, target.action))
    }

    fn rivals(&self, player: usize, action: Action, binding: &Binding) -> impl Iterator<Item = &Target> {
        let rivals = self.bindings.iter().filter(move |(other, bound)| {
            let other_pad = binding.control().is_on_pad() && other.player != player;
            bound == binding && !other_pad && work_together(self, other.action, action)
        });
        rivals.map(|(target, _)| target)
    }
}

/// Actions of different sets, such as a menu's and play's, may share a control. So may the UI's and the game's.
fn work_together(actions: &Actions, a: Action, b: Action) -> bool {
    let always_on = |action| actions.sets_of(action).next().is_none();
    let of_ui = |action| actions.name(action).is_some_and(|name| crate::ui::is_own(&name));
    let share_a_set = actions.sets_of(a).any(|set| actions.sets_of(b).any(|other| other == set));
    of_ui(a) == of_ui(b) && (always_on(a) || always_on(b) || share_a_set)
}
