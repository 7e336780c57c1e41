//! Between the devices and the ticks.

mod capture;
mod controls;
mod pads;
mod pointer;
mod queue;

use std::collections::{BTreeMap, VecDeque};

use verbatick_math::Vec2;

use self::pads::Seats;
use self::pointer::{Fingers, Wheel};
use self::queue::Queue;
use super::{
    Action, ActionSets, Actions, Composition, Control, EditKey, InputState, Rebind, Rebindings, TextEdit, TextEntry,
    TickInput,
};
use crate::Sim;

/// In bytes. A replay holds all that is pasted.
const LONGEST_PASTE: usize = 16 << 10;

/// A pad's id, or `None` for the keyboard and mouse.
type Device = Option<u64>;

/// Collects device events as they come, and hands them to ticks.
///
/// Each tick takes at most one change of each action, so no press is lost or doubled however frames and ticks
/// interleave: a tap between two ticks is a press in the first and a release in the second.
#[derive(Clone, Debug)]
pub struct InputLatch {
    declared: Actions,
    rebindings: Rebindings,
    /// With the player's bindings.
    actions: Actions,
    sets: ActionSets,
    entering_text: bool,
    /// How far each control that is not at rest is pressed.
    levels: BTreeMap<(Device, Control), f32>,
    /// The bindings that are working their actions, by index.
    engaged: Vec<(Device, usize)>,
    /// A modifier that was pressed for a rebinding, and may yet become part of a chord.
    lone_modifier: Option<Control>,
    waiting: BTreeMap<(usize, Action), Queue>,
    seats: Seats,
    pointer: Option<Vec2>,
    wheel: Wheel,
    fingers: Fingers,
    /// For each tick: text, and then an editing key.
    typed: VecDeque<(String, Option<TextEdit>)>,
    composition: Option<Composition>,
    taken: TickInput,
}

impl InputLatch {
    /// A latch for a game's actions, with nothing held.
    pub fn new(actions: &Actions) -> Self {
        Self {
            declared: actions.clone(),
            rebindings: Rebindings::default(),
            actions: actions.clone(),
            sets: ActionSets::default(),
            entering_text: false,
            levels: BTreeMap::new(),
            engaged: Vec::new(),
            lone_modifier: None,
            waiting: BTreeMap::new(),
            seats: Seats::new(actions.players()),
            pointer: None,
            wheel: Wheel::default(),
            fingers: Fingers::default(),
            typed: VecDeque::new(),
            composition: None,
            taken: TickInput::idle(),
        }
    }

    /// Takes in what the game wants of the devices: its action sets, its [`TextEntry`] and its [`Rebind`] events. Call
    /// it once at the start, and once after each tick.
    pub fn follow(&mut self, sim: &Sim) {
        let world = sim.world();
        let sets = &world.resource::<InputState>().sets;
        if self.sets != *sets {
            self.sets.clone_from(sets);
        }
        let entering = self.actions.text_fields && world.resource::<TextEntry>().caret().is_some();
        if std::mem::replace(&mut self.entering_text, entering) && !entering {
            self.composition = None;
        }
        if self.actions.rebindable {
            // A bad one has failed its tick.
            world.events::<Rebind>().for_each(|request| _ = self.rebind(*request));
        }
    }

    /// A key or a mouse button went down. A key's auto-repeat changes nothing.
    pub fn press(&mut self, control: impl Into<Control>) {
        self.set_desk_level(control.into(), 1.0);
    }

    /// A key or a mouse button came up.
    pub fn release(&mut self, control: impl Into<Control>) {
        self.set_desk_level(control.into(), 0.0);
    }

    /// Lets go of everything, as when the window loses focus and the releases will go elsewhere.
    pub fn release_all(&mut self) {
        self.disengage(|_, _| true);
        self.levels.clear();
        self.fingers.lift_all();
        (self.composition, self.lone_modifier) = (None, None);
    }

    /// Text was typed, or an input method committed some.
    pub fn type_text(&mut self, text: &str) {
        if let Some((typed, _)) = self.next_typing() {
            typed.push_str(text);
        }
    }

    /// An editing key was pressed, or repeats.
    pub fn edit(&mut self, edit: impl Into<TextEdit>) {
        if let Some((_, key)) = self.next_typing() {
            *key = Some(edit.into());
        }
    }

    /// Text was pasted, while the [`TextEntry`] is open. It takes a tick of its own, and only its first 16 KiB count.
    pub fn paste(&mut self, text: &str) {
        if self.entering_text && self.actions.capturing.is_none() && !text.is_empty() {
            let text = text[..text.floor_char_boundary(LONGEST_PASTE)].into();
            self.typed.push_back((text, Some(EditKey::Paste.into())));
        }
    }

    /// An input method changed what it is composing, or stopped.
    pub fn compose(&mut self, composition: Option<Composition>) {
        self.composition = composition.filter(|composition| self.entering_text && !composition.text().is_empty());
    }

    /// The input for the next tick.
    pub fn take(&mut self) -> &TickInput {
        let mut pointer = self.pointer;
        for (&(player, action), queue) in &mut self.waiting {
            let Some(change) = queue.take() else { continue };
            self.taken.player_mut(player).set(action, change.value, change.control.source());
            // A click happens where the pointer was then, not where it has got to since.
            if matches!(change.control, Control::Mouse(_)) {
                pointer = change.pointer;
            }
        }
        for player in 0..self.actions.players() {
            self.taken.player_mut(player).set_has_pad(self.seats.is_taken(player));
        }
        let first = self.taken.player_mut(0);
        first.set_pointer(pointer);
        self.wheel.hand_over(first);
        self.fingers.hand_over(first);
        let (text, edit) = self.typed.pop_front().unwrap_or_default();
        self.taken.set_text(&text);
        self.taken.set_edit(edit);
        // What is being composed follows all that was typed before it.
        self.taken.set_composition(self.composition.as_ref().filter(|_| self.typed.is_empty()));
        &self.taken
    }

    fn next_typing(&mut self) -> Option<&mut (String, Option<TextEdit>)> {
        if !(self.actions.text || self.entering_text) || self.actions.capturing.is_some() {
            return None;
        }
        if self.typed.back().is_none_or(|(_, edit)| edit.is_some()) {
            self.typed.push_back(Default::default());
        }
        self.typed.back_mut()
    }
}
