//! From how far each control is pressed to the value of each action.

use verbatick_math::max;

use super::queue::Change;
use super::{Device, InputLatch};
use crate::input::actions::{Side, Target};
use crate::{ActionKind, Binding, Control, ModifierKey};

/// An analogue control counts as pressed above this, and then as released below the other, so that it does not chatter.
pub(super) const PRESSED: f32 = 0.5;
const RELEASED: f32 = 0.4;

impl InputLatch {
    pub(super) fn level(&self, device: Device, control: Control) -> f32 {
        self.levels.get(&(device, control)).copied().unwrap_or(0.0)
    }

    pub(super) fn set_desk_level(&mut self, control: Control, level: f32) {
        if control.is_on_pad() {
            return;
        }
        self.set_level(None, control, level);
        if let Control::Key(key) = control
            && let Some(modifier) = key.modifier()
        {
            let [left, right] = modifier.keys().map(|key| self.level(None, key.into()));
            self.set_level(None, modifier.into(), max(left, right));
        }
    }

    pub(super) fn set_level(&mut self, device: Device, control: Control, level: f32) {
        let key = (device, control);
        let old = if level > 0.0 { self.levels.insert(key, level) } else { self.levels.remove(&key) }.unwrap_or(0.0);
        if old == level {
            return;
        }
        if self.actions.capturing.is_some() {
            return self.capture(device, control, old, level);
        }
        if level < RELEASED {
            self.disengage(|on, binding| on == device && binding.held().contains(&control));
        }
        for (index, (target, binding)) in self.actions.bindings.clone().iter().enumerate() {
            if binding.control() != control || !self.serves(device, target.player) {
                continue;
            }
            let is_button = self.actions.kind(target.action) == ActionKind::Button;
            let (pressed, released) = if is_button { (PRESSED, RELEASED) } else { (0.0, 0.0) };
            match self.engaged.iter().position(|engaged| *engaged == (device, index)) {
                Some(place) if level <= released => _ = self.engaged.remove(place),
                Some(_) => {}
                None if old <= pressed && level > pressed && self.can_engage(device, binding) => {
                    self.engaged.push((device, index));
                }
                None => continue,
            }
            self.queue_value(*target, control);
        }
    }

    /// Releases the bindings that `chosen` picks. They stay so until they are pressed afresh.
    pub(super) fn disengage(&mut self, chosen: impl Fn(Device, &Binding) -> bool) {
        let bindings = self.actions.bindings.clone();
        let ended: Vec<_> =
            self.engaged.extract_if(.., |(device, index)| chosen(*device, &bindings[*index].1)).collect();
        for (target, binding) in ended.into_iter().map(|(_, index)| &bindings[index]) {
            self.queue_value(*target, binding.control());
        }
    }

    pub(super) fn serves(&self, device: Device, player: usize) -> bool {
        device.is_none_or(|pad| self.seats.of(pad) == Some(player))
    }

    fn can_engage(&self, device: Device, binding: &Binding) -> bool {
        let is_ready = |binding: &Binding| binding.held().iter().all(|held| self.level(device, *held) > PRESSED);
        let masked = self.actions.bindings.iter().any(|(target, chord)| {
            let is_live = || self.serves(device, target.player) && self.actions.is_on(target.action, &self.sets);
            chord.control() == binding.control() && chord.masks(binding) && is_ready(chord) && is_live()
        });
        is_ready(binding) && !masked && !self.is_for_text(binding)
    }

    fn is_for_text(&self, binding: &Binding) -> bool {
        let is_shortcut = binding.held().iter().any(|held| *held != ModifierKey::Shift.into());
        match binding.control() {
            Control::Key(_) if self.composition.is_some() => true,
            Control::Key(key) => self.entering_text && key.types_or_edits() && !is_shortcut,
            Control::Modifier(_) => self.entering_text,
            _ => false,
        }
    }

    fn queue_value(&mut self, target: Target, control: Control) {
        let is_button = self.actions.kind(target.action) == ActionKind::Button;
        let pull = |side| {
            let engaged = self.engaged.iter().map(|(device, index)| (*device, &self.actions.bindings[*index]));
            let pulling = engaged.filter(|(_, (bound, _))| *bound == Target { side, ..target });
            let levels = pulling.map(|(device, (_, binding))| self.level(device, binding.control()));
            levels.map(|level| if is_button { 1.0 } else { level }).fold(0.0, max)
        };
        let change = Change { value: pull(Side::Positive) - pull(Side::Negative), control, pointer: self.pointer };
        self.waiting.entry((target.player, target.action)).or_default().push(change);
    }
}
