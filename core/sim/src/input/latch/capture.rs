//! Changing the bindings, and waiting for the control that a player picks.

use super::controls::PRESSED;
use super::{Device, InputLatch};
use crate::input::rebind::Request;
use crate::{Actions, Binding, Control, Error, Key, ModifierKey, Rebind, Rebindings, Sim};

/// # Rebinding
impl InputLatch {
    /// Does what a [`Rebind`] event asks for.
    pub fn rebind(&mut self, request: Rebind) -> Result<(), Error> {
        let (player, target) = request.resolve(&self.actions)?;
        match request.request {
            Request::Next(..) => self.disengage(|_, _| true),
            Request::Cancel => {}
            Request::Reset(action) => self.change_rebindings(|choices| choices.reset(player, Some(action))),
            Request::ResetAll => self.change_rebindings(|choices| choices.reset(player, None)),
        }
        self.actions.capturing = target.filter(|_| matches!(request.request, Request::Next(..)));
        self.lone_modifier = None;
        Ok(())
    }

    /// Whether it is waiting for the control that a player picks.
    pub fn is_rebinding(&self) -> bool {
        self.actions.capturing.is_some()
    }

    /// The players' choices, to be stored.
    #[doc(hidden)]
    pub fn rebindings(&self) -> &Rebindings {
        &self.rebindings
    }

    /// Replaces the players' choices with stored ones.
    #[doc(hidden)]
    pub fn set_rebindings(&mut self, rebindings: Rebindings) {
        self.change_rebindings(|choices| *choices = rebindings);
    }

    /// The game's actions, with the players' bindings.
    pub fn actions(&self) -> &Actions {
        &self.actions
    }

    /// Lets `draw` see the players' bindings in `sim`. Ticks only ever see those that the game declares.
    #[doc(hidden)]
    pub fn showing<R>(&self, sim: &mut Sim, draw: impl FnOnce(&Sim) -> R) -> R {
        if self.rebindings == Rebindings::default() && self.actions.capturing.is_none() {
            return draw(sim);
        }
        sim.world_mut().set_constant(self.actions.clone());
        let drawn = draw(sim);
        sim.world_mut().set_constant(self.declared.clone());
        drawn
    }

    fn change_rebindings(&mut self, change: impl FnOnce(&mut Rebindings)) {
        self.disengage(|_, _| true);
        change(&mut self.rebindings);
        self.actions = self.rebindings.applied_to(&self.declared);
    }

    pub(super) fn capture(&mut self, device: Device, control: Control, old: f32, level: f32) {
        let Some(target) = self.actions.capturing.filter(|target| self.serves(device, target.player)) else { return };
        let is_press = old <= PRESSED && level > PRESSED;
        let binding = match control {
            Control::Key(Key::Escape) if is_press => return self.actions.capturing = None,
            Control::Key(key) if is_press && key.modifier().is_some() => return self.lone_modifier = Some(control),
            Control::Modifier(_) => return,
            _ if is_press => {
                let held = ModifierKey::ALL.iter().map(|modifier| Control::from(*modifier));
                let mut chord = held.filter(|held| self.level(device, *held) > 0.0).chain([control]);
                let first = Binding::from(chord.next().unwrap_or(control));
                chord.fold(first, |chord, next| chord + next)
            }
            _ if self.lone_modifier == Some(control) => control.into(),
            _ => return,
        };
        let present = self.actions.clone();
        self.change_rebindings(|choices| choices.choose(&present, target, &binding));
    }
}
