use std::collections::{BTreeMap, BTreeSet, VecDeque};

use verbatick_math::Vec2;

use super::{Action, Actions, Control, InputSource, TickInput};

/// The most changes of one action that wait for ticks. More would play out as lag after a stall.
const LONGEST_QUEUE: usize = 8;

#[derive(Clone, Copy, Debug)]
struct Change {
    value: i8,
    source: InputSource,
    pointer: Option<Vec2>,
}

/// Collects device events as they come, and hands them to ticks.
///
/// Each tick takes at most one change of each action, so no press is lost or doubled however frames and ticks
/// interleave: a tap between two ticks is a press in the first and a release in the second.
#[derive(Clone, Debug)]
pub struct InputLatch {
    actions: Actions,
    down: BTreeSet<Control>,
    waiting: BTreeMap<(usize, Action), VecDeque<Change>>,
    pointer: Option<Vec2>,
    typed: String,
    taken: TickInput,
}

impl InputLatch {
    /// A latch for a game's actions, with nothing held.
    pub fn new(actions: &Actions) -> Self {
        Self {
            actions: actions.clone(),
            down: BTreeSet::new(),
            waiting: BTreeMap::new(),
            pointer: None,
            typed: String::new(),
            taken: TickInput::idle(),
        }
    }

    /// A control went down. A key's auto-repeat changes nothing.
    pub fn press(&mut self, control: impl Into<Control>) {
        let control = control.into();
        if self.down.insert(control) {
            self.queue_changes(control);
        }
    }

    /// A control came up.
    pub fn release(&mut self, control: impl Into<Control>) {
        let control = control.into();
        if self.down.remove(&control) {
            self.queue_changes(control);
        }
    }

    /// Lets go of everything, as when the window loses focus and the releases will go elsewhere.
    pub fn release_all(&mut self) {
        for control in std::mem::take(&mut self.down) {
            self.queue_changes(control);
        }
    }

    /// The pointer moved to a place in view units, or left the window. It belongs to the first player.
    pub fn point_at(&mut self, at: Option<Vec2>) {
        self.pointer = at.filter(|_| self.actions.uses_pointer());
    }

    /// Text was typed.
    pub fn type_text(&mut self, text: &str) {
        if self.actions.uses_text() {
            self.typed.push_str(text);
        }
    }

    /// The input for the next tick.
    pub fn take(&mut self) -> &TickInput {
        let mut pointer = self.pointer;
        for (&(player, action), queue) in &mut self.waiting {
            let Some(change) = queue.pop_front() else { continue };
            self.taken.player_mut(player).set(action, change.value.into(), change.source);
            // A click happens where the pointer was then, not where it has got to since.
            if change.source == InputSource::Pointer {
                pointer = change.pointer;
            }
        }
        self.taken.player_mut(0).set_pointer(pointer);
        self.taken.set_text(&self.typed);
        self.typed.clear();
        &self.taken
    }

    fn queue_changes(&mut self, control: Control) {
        for changed in self.actions.bindings.iter().filter(|binding| binding.control == control) {
            let key = (changed.player, changed.action);
            let pulls = |sign: i8| {
                let mut bindings = self.actions.bindings.iter();
                bindings.any(|b| (b.player, b.action) == key && b.sign == sign && self.down.contains(&b.control))
            };
            let value = i8::from(pulls(1)) - i8::from(pulls(-1));
            let queue = self.waiting.entry(key).or_default();
            if queue.len() == LONGEST_QUEUE {
                queue.pop_back();
            }
            let taken = self.taken.player(changed.player).value(changed.action) as i8;
            if value != queue.back().map_or(taken, |change| change.value) {
                queue.push_back(Change { value, source: control.source(), pointer: self.pointer });
            }
        }
    }
}
