use std::sync::Arc;

use verbatick_ecs::IntoSystem;

use super::actions::Side;
use super::rebind::check_rebinds;
use super::sets::apply_action_sets;
use super::{ActionKind, ActionSets, Binding, CopyText, PadStick, Rebind, TextEntry};
use crate::{Error, Game};

/// The index of the systems that settle the next tick's input, after all others.
const LAST: i32 = i32::MAX;

/// # Input
impl Game {
    /// Binds a control or a chord to a button action. Call it again to bind another.
    ///
    /// The keyboard and mouse are the first player's. A pad's control is bound for every player, on their own pad.
    pub fn button(self, action: &str, control: impl Into<Binding>) -> Self {
        self.bind(None, action, ActionKind::Button, [(Side::Positive, control.into())])
    }

    /// As [`Game::button`], with two controls for an action that runs from −1 to 1.
    pub fn axis(self, action: &str, negative: impl Into<Binding>, positive: impl Into<Binding>) -> Self {
        self.bind(
            None,
            action,
            ActionKind::Axis,
            [(Side::Negative, negative.into()), (Side::Positive, positive.into())],
        )
    }

    /// As [`Game::button`], for an action that runs from 0 to 1, as a trigger does.
    pub fn half_axis(self, action: &str, control: impl Into<Binding>) -> Self {
        self.bind(None, action, ActionKind::HalfAxis, [(Side::Positive, control.into())])
    }

    /// Binds a stick to two axes, for every player. Down is positive, as it is in the world.
    pub fn stick(self, x: &str, y: &str, stick: PadStick) -> Self {
        self.axis(x, stick.left(), stick.right()).axis(y, stick.up(), stick.down())
    }

    /// As [`Game::button`], for one player alone, counting from 0.
    pub fn button_for(self, player: usize, action: &str, control: impl Into<Binding>) -> Self {
        self.bind(Some(player), action, ActionKind::Button, [(Side::Positive, control.into())])
    }

    /// As [`Game::axis`], for one player alone, counting from 0.
    pub fn axis_for(
        self,
        player: usize,
        action: &str,
        negative: impl Into<Binding>,
        positive: impl Into<Binding>,
    ) -> Self {
        let sides = [(Side::Negative, negative.into()), (Side::Positive, positive.into())];
        self.bind(Some(player), action, ActionKind::Axis, sides)
    }

    /// As [`Game::half_axis`], for one player alone, counting from 0.
    pub fn half_axis_for(self, player: usize, action: &str, control: impl Into<Binding>) -> Self {
        self.bind(Some(player), action, ActionKind::HalfAxis, [(Side::Positive, control.into())])
    }

    /// Makes room for players who have only a pad, or no controls on this machine.
    pub fn players(mut self, count: usize) -> Self {
        let admitted = self.actions.admit_player(count.saturating_sub(1));
        self.noting(admitted)
    }

    /// Sets how much of a stick's and of a trigger's travel counts as none; 0.2 and 0.05 by default. The rest is
    /// stretched to run from 0 to 1. A stick's zone is a circle.
    pub fn dead_zones(mut self, stick: f32, trigger: f32) -> Self {
        for zone in [stick, trigger].into_iter().filter(|zone| !(0.0..1.0).contains(zone)) {
            self.mistakes.push(format!("a dead zone is {zone}; it must be at least 0 and below 1"));
        }
        (self.actions.stick_dead_zone, self.actions.trigger_dead_zone) = (stick, trigger);
        self
    }

    /// Puts the pointer in the input. Binding a mouse button does so too.
    pub fn pointer(mut self) -> Self {
        self.actions.pointer = true;
        self
    }

    /// Puts in the input how far the wheel turns.
    pub fn wheel(mut self) -> Self {
        self.actions.wheel = true;
        self
    }

    /// Puts each finger on a touch screen in the input. The first is the pointer and its left button in any case.
    pub fn touch(mut self) -> Self {
        self.actions.touch = true;
        self
    }

    /// Puts typed text and editing keys in the input, and so in replays, and adds the resource [`TextEntry`] and
    /// the event [`CopyText`].
    pub fn text_input(mut self) -> Self {
        self.actions.text = true;
        self.text_fields()
    }

    /// As [`Game::text_input`], but only while the [`TextEntry`] is open.
    pub(crate) fn text_fields(mut self) -> Self {
        if !std::mem::replace(&mut self.actions.text_fields, true) {
            self.registrations.push(Arc::new(|registry| {
                registry
                    .resource("verbatick.text_entry", TextEntry::default())
                    .event::<CopyText>("verbatick.copy_text");
            }));
        }
        self
    }

    /// Puts actions that are already declared in a set, which the resource [`ActionSets`] switches. It starts on.
    pub fn action_set<'a>(mut self, name: &str, actions: impl IntoIterator<Item = &'a str>) -> Self {
        if self.actions.sets.is_empty() {
            self.registrations
                .push(Arc::new(|registry| _ = registry.resource("verbatick.action_sets", ActionSets::default())));
            self = self.startup(apply_action_sets.index(LAST)).system(apply_action_sets.index(LAST).even_if_paused());
        }
        let mut members = 0;
        for action in actions {
            match self.actions.find(action) {
                Ok(action) => members |= 1 << action.index(),
                Err(error) => {
                    self.mistakes.push(format!("action set {name:?}, which must follow its actions: {error}"))
                }
            }
        }
        let sets = Arc::make_mut(&mut self.actions.sets);
        match sets.iter_mut().find(|(known, _)| *known == name) {
            Some((_, earlier)) => *earlier |= members,
            None => sets.push((name.into(), members)),
        }
        self
    }

    /// Has random input leave alone an action that is already declared. For one that pauses or gives up, that keeps
    /// `explore`, `run --monkey` and property tests in play and out of the menus.
    pub fn never_at_random(mut self, action: &str) -> Self {
        match self.actions.find(action) {
            Ok(action) => self.actions.never_random |= 1 << action.index(),
            Err(error) => self.mistakes.push(format!("`never_at_random`, which must follow its action: {error}")),
        }
        self
    }

    /// Adds the event [`Rebind`], with which a game's own menu lets players choose their controls.
    pub fn rebindable(mut self) -> Self {
        if std::mem::replace(&mut self.actions.rebindable, true) {
            return self;
        }
        self.registrations.push(Arc::new(|registry| _ = registry.event::<Rebind>("verbatick.rebind")));
        self.system(check_rebinds.index(LAST).even_if_paused())
    }

    fn bind<const N: usize>(
        mut self,
        player: Option<usize>,
        action: &str,
        kind: ActionKind,
        sides: [(Side, Binding); N],
    ) -> Self {
        let bound =
            sides.into_iter().try_for_each(|(side, binding)| self.actions.bind(player, action, kind, side, binding));
        self.noting(bound)
    }

    fn noting(mut self, outcome: Result<(), Error>) -> Self {
        self.mistakes.extend(outcome.err().map(|error| error.to_string()));
        self
    }
}
