//! What devices do, in the engine's own words.

use verbatick_core::{Composition, Control, InputLatch, Key, PadButton, PadStick, TextEdit};
use verbatick_math::Vec2;

/// What a window tells its show. Places are in view units.
#[derive(Clone, Copy)]
pub(crate) enum Event<'a> {
    Press(Control),
    /// A key that is held, again.
    Repeat(Key),
    Release(Control),
    /// A letter, as the keyboard's layout has it, is pressed with Control or Command.
    #[cfg_attr(not(feature = "editor"), allow(dead_code, reason = "games go by the key"))]
    Shortcut(char),
    Text(&'a str),
    Edit(TextEdit),
    Paste(&'a str),
    Compose(Option<&'a Composition>),
    Pointer(Option<Vec2>),
    /// In notches; down and right are positive.
    Wheel(Vec2),
    /// A finger is at a place, or is lifted.
    Touch(u64, Option<Vec2>),
    Pad(u64, PadChange),
    /// The size of view that suits the window.
    View(Vec2),
    /// The display's pixels to a point.
    #[cfg_attr(not(feature = "editor"), allow(dead_code, reason = "games are scaled to fit"))]
    Scale(f32),
    FocusLost,
}

impl Event<'_> {
    pub(crate) fn feed(self, latch: &mut InputLatch) {
        match self {
            Self::Press(control) => latch.press(control),
            Self::Release(control) => latch.release(control),
            Self::Text(text) => latch.type_text(text),
            Self::Edit(edit) => latch.edit(edit),
            Self::Paste(text) => latch.paste(text),
            Self::Compose(composition) => latch.compose(composition.cloned()),
            Self::Pointer(at) => latch.point_at(at),
            Self::Wheel(notches) => latch.scroll(notches),
            Self::Touch(finger, Some(at)) => latch.touch(finger, at),
            Self::Touch(finger, None) => latch.lift(finger),
            Self::Pad(pad, change) => change.feed(pad, latch),
            Self::FocusLost => latch.release_all(),
            Self::Repeat(_) | Self::Shortcut(_) | Self::View(_) | Self::Scale(_) => {}
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) enum PadChange {
    Connected,
    Disconnected,
    Button(PadButton, f32),
    Stick(PadStick, Vec2),
}

impl PadChange {
    fn feed(self, pad: u64, latch: &mut InputLatch) {
        match self {
            Self::Connected => latch.connect_pad(pad),
            Self::Disconnected => latch.disconnect_pad(pad),
            Self::Button(button, travel) => latch.press_pad(pad, button, travel),
            Self::Stick(stick, to) => latch.tilt_pad(pad, stick, to),
        }
    }
}
