//! The pointer, the wheel and the touch screen, which are all the first player's.

use verbatick_math::Vec2;

use super::InputLatch;
use crate::{MouseButton, MouseWheel, PlayerInput};

/// No wheel turns further in one event, and each notch takes two ticks to play out.
const MOST_NOTCHES: f32 = 1_000.0;
/// Parts of a notch may add up to a little under one.
const SLACK: f32 = 0.001;

#[derive(Clone, Debug, Default)]
pub(super) struct Wheel {
    /// What no tick has been given yet.
    amount: Vec2,
    /// What has not yet added up to a press.
    part_notch: Vec2,
}

impl Wheel {
    pub(super) fn hand_over(&mut self, input: &mut PlayerInput) {
        input.set_wheel(self.amount);
        self.amount -= input.wheel();
    }
}

#[derive(Clone, Copy, Debug)]
struct Finger {
    /// `None` once it is lifted.
    id: Option<u64>,
    at: Vec2,
    /// Whether a tick has had it at this place.
    seen: bool,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Fingers {
    slots: [Option<Finger>; PlayerInput::MAX_TOUCHES],
    /// Every finger that is down, with or without a slot.
    down: Vec<u64>,
    /// The one that is the pointer.
    first: Option<u64>,
}

impl Fingers {
    /// A slot stays empty for a tick between two fingers, or they would look like one.
    pub(super) fn hand_over(&mut self, input: &mut PlayerInput) {
        for (index, slot) in self.slots.iter_mut().enumerate() {
            *slot =
                slot.filter(|finger| finger.id.is_some() || !finger.seen).map(|finger| Finger { seen: true, ..finger });
            input.set_touch(index, slot.map(|finger| finger.at));
        }
    }

    pub(super) fn lift_all(&mut self) {
        self.slots.iter_mut().flatten().for_each(|finger| finger.id = None);
        self.down.clear();
        self.first = None;
    }

    fn find(&mut self, id: u64) -> Option<&mut Finger> {
        self.slots.iter_mut().flatten().find(|finger| finger.id == Some(id))
    }
}

/// # The pointer, the wheel and touch
impl InputLatch {
    /// The pointer moved to a place in view units, or left the window.
    pub fn point_at(&mut self, at: Option<Vec2>) {
        self.pointer = at.filter(|_| self.actions.uses_pointer());
    }

    /// The wheel turned by some notches, or parts of one. Scrolling down or to the right is positive.
    pub fn scroll(&mut self, notches: Vec2) {
        if !notches.is_finite() {
            return;
        }
        let notches = notches.clamp(Vec2::splat(-MOST_NOTCHES), Vec2::splat(MOST_NOTCHES));
        if self.actions.uses_wheel() && self.actions.capturing.is_none() {
            self.wheel.amount += notches;
        }
        for (axis, ways) in
            [[MouseWheel::Left, MouseWheel::Right], [MouseWheel::Up, MouseWheel::Down]].iter().enumerate()
        {
            let (part, turn) = (self.wheel.part_notch[axis], notches[axis]);
            let total = if part * turn < 0.0 { turn } else { part + turn };
            let whole = (total.abs() + SLACK).floor();
            self.wheel.part_notch[axis] = total - whole.copysign(total);
            for _ in 0..whole as u32 {
                self.press(ways[usize::from(total > 0.0)]);
                self.release(ways[usize::from(total > 0.0)]);
            }
        }
    }

    /// A finger came down on the screen, or moved, at a place in view units. It is known by any number.
    pub fn touch(&mut self, id: u64, at: Vec2) {
        let fingers = &mut self.fingers;
        if !fingers.down.contains(&id) {
            fingers.first = fingers.first.or(Some(id).filter(|_| fingers.down.is_empty()));
            fingers.down.push(id);
            if let Some(free) = fingers.slots.iter_mut().find(|slot| slot.is_none() && self.actions.touch) {
                *free = Some(Finger { id: Some(id), at, seen: false });
            }
        }
        if let Some(finger) = fingers.find(id).filter(|finger| finger.at != at) {
            (finger.at, finger.seen) = (at, false);
        }
        if fingers.first == Some(id) {
            self.point_at(Some(at));
            self.press(MouseButton::Left);
        }
    }

    /// A finger left the screen.
    pub fn lift(&mut self, id: u64) {
        self.fingers.down.retain(|down| *down != id);
        self.fingers.find(id).into_iter().for_each(|finger| finger.id = None);
        if self.fingers.first.take_if(|first| *first == id).is_some() {
            self.release(MouseButton::Left);
            self.point_at(None);
        }
    }
}
