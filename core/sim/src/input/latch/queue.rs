use std::collections::VecDeque;

use verbatick_math::Vec2;

use crate::Control;

/// The most changes of one action that wait for ticks. More would play out as lag after a stall.
const LONGEST: usize = 8;
/// A stick that trembles at the edge of its dead zone changes many times a tick.
const LONGEST_ANALOGUE: usize = 2;

#[derive(Clone, Copy, Debug)]
pub(super) struct Change {
    pub(super) value: f32,
    pub(super) control: Control,
    pub(super) pointer: Option<Vec2>,
}

/// The changes of one action that no tick has taken yet. Only a change of sign waits for a tick of its own.
#[derive(Clone, Debug, Default)]
pub(super) struct Queue {
    changes: VecDeque<Change>,
    taken: f32,
}

impl Queue {
    pub(super) fn push(&mut self, change: Change) {
        let longest = match change.control {
            Control::Wheel(_) => usize::MAX,
            control if control.is_analogue() => LONGEST_ANALOGUE,
            _ => LONGEST,
        };
        let sign = |value: f32| value.partial_cmp(&0.0);
        let (last, before_last) = (self.value_before(0), self.value_before(1));
        if change.value == last {
            return;
        }
        // A stick that crosses its centre does not rest there.
        let crossed = change.control.is_analogue() && last == 0.0 && before_last * change.value < 0.0;
        if self.changes.len() >= longest
            || crossed
            || sign(last) == sign(change.value)
            || sign(last) == sign(before_last)
        {
            self.changes.pop_back();
        }
        if change.value != self.value_before(0) {
            self.changes.push_back(change);
        }
    }

    pub(super) fn take(&mut self) -> Option<Change> {
        self.changes.pop_front().inspect(|change| self.taken = change.value)
    }

    /// The action's value before the last `count` changes.
    fn value_before(&self, count: usize) -> f32 {
        self.changes.iter().nth_back(count).map_or(self.taken, |change| change.value)
    }
}
