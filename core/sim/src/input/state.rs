use serde::{Deserialize, Serialize};
use verbatick_math::Vec2;

use super::{ActionKind, ActionSets, Actions, Composition, InputSource, PlayerInput, TextEdit, TickInput};
use crate::Symbol;

/// This tick's input and the last one's. It holds only what is in use, by name, so that declaring another action or
/// player changes no hash.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct InputState {
    pub(super) actions: Vec<ActionState>,
    pub(super) sets: ActionSets,
    pub(super) pointers: Vec<(u8, Vec2)>,
    pub(super) wheels: Vec<(u8, Vec2)>,
    pub(super) touches: Vec<(u8, Touch)>,
    pub(super) pads: Vec<u8>,
    pub(super) text: String,
    pub(super) edit: Option<TextEdit>,
    pub(super) composition: Option<Composition>,
    /// The last size that an input gave the view.
    pub(crate) view_size: Option<Vec2>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct ActionState {
    pub(super) player: u8,
    pub(super) name: Symbol,
    pub(super) value: f32,
    pub(super) previous: f32,
    pub(super) source: InputSource,
    /// Whether it is held, and has been since a tick in which its sets were off.
    #[serde(default)]
    withheld: bool,
}

/// A finger on a touch screen.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Touch {
    /// From 0 to 4. It stays the same until the finger is lifted.
    pub finger: u8,
    /// In view units.
    pub position: Vec2,
    /// How far it moved in this tick.
    pub moved: Vec2,
    /// Whether it came down in this tick.
    pub began: bool,
    /// Whether it was lifted in this tick.
    pub ended: bool,
}

impl InputState {
    pub(crate) fn advance(&mut self, input: &TickInput, actions: &Actions) {
        self.actions.retain_mut(|state| {
            state.previous = std::mem::take(&mut state.value);
            state.withheld = state.withheld
                && actions.find(&state.name).is_ok_and(|action| input.player(state.player.into()).value(action) != 0.0);
            state.previous != 0.0 || state.withheld
        });
        self.touches.retain_mut(|(_, touch)| {
            (touch.began, touch.moved) = (false, Vec2::ZERO);
            !std::mem::replace(&mut touch.ended, true)
        });
        self.pointers.clear();
        self.wheels.clear();
        self.pads.clear();
        for (player, given) in (0..).zip(input.players()) {
            self.take_actions(player, given, actions);
            self.take_touches(player, given);
            self.pointers.extend(given.pointer().map(|at| (player, at)));
            self.wheels.extend(Some((player, given.wheel())).filter(|(_, turn)| *turn != Vec2::ZERO));
            self.pads.extend(given.has_pad().then_some(player));
        }
        input.text().clone_into(&mut self.text);
        self.edit = input.edit();
        if self.composition.as_ref() != input.composition() {
            self.composition = input.composition().cloned();
        }
        self.view_size = input.view_size().or(self.view_size);
    }

    /// After a load, the devices and the window are as they were, so that a key which is held is not pressed again.
    pub(crate) fn keep_devices_of(&mut self, present: &Self) {
        *self = Self { sets: std::mem::take(&mut self.sets), ..present.clone() };
    }

    fn take_actions(&mut self, player: u8, given: &PlayerInput, actions: &Actions) {
        for (action, value, source) in given.active() {
            let Some(name) = actions.name(action) else { continue };
            let found = self.actions.binary_search_by_key(&(player, name), |state| (state.player, state.name));
            let place = found.unwrap_or_else(|place| {
                let fresh = ActionState { player, name, value: 0.0, previous: 0.0, source, withheld: false };
                self.actions.insert(place, fresh);
                place
            });
            let state = &mut self.actions[place];
            state.source = source;
            if !actions.is_on(action, &self.sets) {
                state.withheld = true;
            } else if !state.withheld {
                state.value = value;
            } else if actions.kind(action) != ActionKind::Button {
                (state.value, state.previous, state.withheld) = (value, value, false);
            }
        }
    }

    fn take_touches(&mut self, player: u8, given: &PlayerInput) {
        for (finger, position) in (0..).zip(given.touches()).filter_map(|(finger, at)| Some((finger, at?))) {
            match self.touches.iter_mut().find(|(of, touch)| (*of, touch.finger) == (player, finger)) {
                Some((_, touch)) => {
                    *touch = Touch { position, moved: position - touch.position, ended: false, ..*touch }
                }
                None => self
                    .touches
                    .push((player, Touch { finger, position, moved: Vec2::ZERO, began: true, ended: false })),
            }
        }
    }
}

/// An action that is not zero.
#[derive(Clone, Copy)]
pub(crate) struct Held {
    pub(crate) name: Symbol,
    pub(crate) value: f32,
    pub(crate) source: InputSource,
    /// Whether it was pressed in this tick.
    pub(crate) is_new: bool,
}

impl ActionState {
    fn held_by(&self, player: u8) -> Option<Held> {
        let Self { name, value, source, previous, .. } = *self;
        (self.player == player && value != 0.0).then_some(Held { name, value, source, is_new: value * previous <= 0.0 })
    }
}

/// How the UI keeps what it answers from the rest of a tick.
impl InputState {
    pub(crate) fn held_by(&self, player: u8) -> impl Iterator<Item = Held> {
        self.actions.iter().filter_map(move |state| state.held_by(player))
    }

    pub(crate) fn touches_of(&self, player: u8) -> impl Iterator<Item = Touch> {
        self.touches.iter().filter(move |(of, _)| *of == player).map(|(_, touch)| *touch)
    }

    pub(crate) fn withhold_actions(&mut self, player: u8, mut chosen: impl FnMut(Held) -> bool) {
        for state in self.actions.iter_mut().filter(|state| state.held_by(player).is_some_and(&mut chosen)) {
            state.value = 0.0;
        }
    }

    pub(crate) fn withhold_fingers(&mut self, player: u8, fingers: &[u8]) {
        self.touches.retain(|(of, touch)| *of != player || !fingers.contains(&touch.finger));
    }

    pub(crate) fn withhold_wheel(&mut self, player: u8) {
        self.wheels.retain(|(of, _)| *of != player);
    }

    pub(crate) fn withhold_text(&mut self) {
        self.text.clear();
        self.edit = None;
    }
}
