use verbatick_core::{InputLatch, TickInput};

use super::Harness;

impl Harness {
    /// The keys, pads, wheel, touch screen and input method, as a window works them: through the player's bindings,
    /// chords and dead zones. What they do is added to the actions that the test holds by name. They reach the game
    /// past any overlay, unlike [`Harness::press_control`].
    pub fn devices(&mut self) -> &mut InputLatch {
        &mut self.latch
    }

    pub(super) fn next_input(&mut self) -> TickInput {
        let (mut input, devices) = (self.next.clone(), self.latch.take());
        for (player, given) in devices.players().iter().enumerate() {
            let input = input.player_mut(player);
            given.active().for_each(|(action, value, source)| input.set(action, value, source));
            input.set_pointer(given.pointer().or(input.pointer()));
            input.set_wheel(input.wheel() + given.wheel());
            input.set_has_pad(input.has_pad() || given.has_pad());
            for (finger, at) in given.touches().into_iter().enumerate().filter(|(_, at)| at.is_some()) {
                input.set_touch(finger, at);
            }
        }
        input.set_text(&[self.next.text(), devices.text()].concat());
        input.set_edit(devices.edit().or(self.next.edit()));
        input.set_composition(devices.composition().or(self.next.composition()));
        input
    }
}
