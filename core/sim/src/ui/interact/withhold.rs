//! Keeps what the UI answered from the game.
//!
//! A replay holds actions, not keys, so that goes by each action's source: while the UI answers a kind of device, the
//! game gets no new press from that kind. A press that was withheld stays so until it is let go of.

use super::Turn;
use crate::input::InputState;
use crate::ui::Widget;
use crate::{InputSource, ui};

impl Turn<'_> {
    pub(super) fn withhold(&mut self, had_pointer: bool) {
        let (player, modal) = (self.player as u8, self.seat.modal);
        let touches: Vec<_> = self.world.resource::<InputState>().touches_of(player).collect();
        self.seat.fingers.retain(|finger| touches.iter().any(|touch| touch.finger == *finger));
        for touch in touches.into_iter().filter(|touch| touch.began) {
            let is_ours = || self.tree().hit(&self.seat.live, touch.position, Widget::is_solid).is_some();
            if !self.seat.fingers.contains(&touch.finger) && (modal || self.seat.list.is_some() || is_ours()) {
                self.seat.fingers.push(touch.finger);
            }
        }

        let (input, withheld) = (self.world.resource_mut::<InputState>(), &mut self.seat.withheld);
        withheld.retain(|kept| input.held_by(player).any(|held| (held.name, held.value < 0.0) == *kept));
        input.withhold_actions(player, |held| {
            let is_answered = self.taken.contains(&held.source) || (had_pointer && held.source == InputSource::Pointer);
            let key = (held.name, held.value < 0.0);
            if !ui::is_own(&held.name) && (modal || (is_answered && held.is_new)) && !withheld.contains(&key) {
                withheld.push(key);
            }
            withheld.contains(&key)
        });
        input.withhold_fingers(player, &self.seat.fingers);
        if had_pointer {
            input.withhold_wheel(player);
        }
    }
}
