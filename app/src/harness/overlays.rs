use verbatick_core::{Buses, Control, DisplaySettings, PlayerInput, Sim, TickInput, WindowRequest};
use verbatick_math::{UVec2, uvec2};

use super::{Harness, TestResult};
use crate::Failure;
use crate::event::{Event, PadChange};
use crate::overlay::Beneath;

/// The window that the overlays take themselves to be in.
pub(super) const WINDOW: UVec2 = uvec2(1280, 720);

/// # Overlays
///
/// While the settings are open they have the input, as in a window. The methods for widgets and the UI's actions then
/// work on the overlay, the game's own actions are released, and waiting runs no tick of a game that is paused.
impl Harness {
    /// Presses a key, a mouse button or a button of pad 0, as a window would hear it: the overlays come first, and then
    /// the player's bindings. It takes no time.
    pub fn hold_control(&mut self, control: impl Into<Control>) -> &mut Self {
        self.set_control(control.into(), true)
    }

    /// Lets go of a control.
    pub fn release_control(&mut self, control: impl Into<Control>) -> &mut Self {
        self.set_control(control.into(), false)
    }

    /// Taps a control: a tick down, and a tick up.
    pub fn press_control(&mut self, control: impl Into<Control>) -> Result<&mut Self, Failure> {
        let control = control.into();
        self.hold_control(control).wait(1)?.release_control(control).wait(1)
    }

    /// Whether the settings overlay is open.
    pub fn shows_settings(&self) -> bool {
        self.overlays.front().is_some()
    }

    /// What a window would be like by now, after the game's requests and the player's choices.
    pub fn display(&self) -> DisplaySettings {
        let mut display = self.overlays.screen.display;
        display.presentation = self.overlays.presentation(&self.sim);
        display
    }

    /// The player's volumes, by which a window multiplies the game's own.
    pub fn volumes(&self) -> Buses {
        self.overlays.volumes()
    }

    fn set_control(&mut self, control: Control, down: bool) -> &mut Self {
        let event = match control {
            Control::Pad(button) => Event::Pad(0, PadChange::Button(button, down.into())),
            Control::Tilt(_) => {
                self.mistake.get_or_insert(Failure::new(format!("{control} is no button; use `devices().tilt_pad`")));
                return self;
            }
            _ if down => Event::Press(control),
            _ => Event::Release(control),
        };
        self.hear(event)
    }

    /// Takes an event as a window would.
    pub(super) fn hear(&mut self, event: Event) -> &mut Self {
        match self.overlays.hear(event, Beneath { sim: &self.sim, latch: Some(&mut self.latch) }) {
            Ok(true) => event.feed(&mut self.latch),
            Ok(false) => {}
            Err(failure) => _ = self.mistake.get_or_insert(failure),
        }
        self
    }

    /// What has the input, and which of its players the test is.
    pub(super) fn front(&self) -> (&Sim, usize) {
        self.overlays.front().map_or((&self.sim, self.player), |layer| (&layer.sim, 0))
    }

    /// The next input of what is in front.
    pub(super) fn hands(&mut self) -> &mut PlayerInput {
        match self.overlays.front_mut() {
            Some(layer) => layer.scripted.player_mut(0),
            None => self.next.player_mut(self.player),
        }
    }

    /// Whether setting an action that the front lacks is no mistake: the game's are captured while the settings are
    /// open, and the UI's may be released after they have closed.
    pub(super) fn can_ignore(&self, action: &str, value: f32) -> bool {
        match self.shows_settings() {
            true => self.sim.actions().find(action).is_ok(),
            false => value == 0.0 && self.sim.overlays().settings && action.starts_with("verbatick.ui."),
        }
    }

    /// Gives the view the size that the window and the player's choices would.
    pub(super) fn fit_view(&mut self) {
        let size = self.display().view_size(self.sim.design_size(), WINDOW);
        self.next.set_view_size(Some(size).filter(|size| *size != self.sim.view_size()));
    }

    pub(super) fn tick_overlays(&mut self) -> TestResult {
        if self.shows_settings() {
            let size = self.next.view_size();
            self.next = TickInput::idle();
            self.next.set_view_size(size);
        }
        self.overlays.tick(Beneath { sim: &self.sim, latch: Some(&mut self.latch) })?;
        let asked = std::mem::take(&mut self.overlays.screen.asked);
        if asked.iter().any(|request| matches!(request, WindowRequest::Expand(_))) {
            self.fit_view();
        }
        Ok(())
    }

    pub(super) fn notice_requests(&mut self) -> TestResult {
        for request in self.sim.world().events::<WindowRequest>() {
            self.overlays.notice(*request, Beneath { sim: &self.sim, latch: Some(&mut self.latch) })?;
        }
        Ok(())
    }
}
