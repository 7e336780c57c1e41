//! From gilrs's events to ours.

use std::collections::BTreeMap;

use gilrs::ev::filter::{Filter, axis_dpad_to_button};
use gilrs::{Axis, Button, EventType, Gilrs, GilrsBuilder};
use verbatick_core::{PadButton, PadStick};
use verbatick_math::Vec2;

use super::event::PadChange;

/// The system's gamepads.
pub(super) struct Gamepads {
    gilrs: Gilrs,
    /// Those that were there at the start, of which gilrs may send no event.
    unannounced: Vec<u64>,
    translator: PadTranslator,
}

impl Gamepads {
    pub(super) fn open() -> Result<Self, String> {
        // Its own filters have a dead zone, on top of which the game's would come.
        let builder =
            GilrsBuilder::new().with_default_filters(false).set_update_state(false).with_force_feedback(false);
        let gilrs = builder.build().map_err(|error| error.to_string())?;
        let unannounced = gilrs.gamepads().map(|(id, _)| usize::from(id) as u64).collect();
        Ok(Self { gilrs, unannounced, translator: PadTranslator::default() })
    }

    pub(super) fn poll(&mut self, focused: bool, mut tell: impl FnMut(u64, PadChange)) {
        self.unannounced.drain(..).for_each(|pad| tell(pad, PadChange::Connected));
        while let Some(event) = self.gilrs.next_event().filter_ev(&axis_dpad_to_button, &mut self.gilrs) {
            self.gilrs.update(&event);
            let pad = usize::from(event.id) as u64;
            self.translator.translate(pad, event.event, focused).into_iter().for_each(|change| tell(pad, change));
        }
    }
}

/// Joins each stick's axes, which come one at a time.
#[derive(Default)]
pub(super) struct PadTranslator {
    sticks: BTreeMap<(u64, PadStick), Vec2>,
}

impl PadTranslator {
    /// Every program hears a pad, so a window without the focus takes notice only of its coming and going.
    pub(super) fn translate(&mut self, pad: u64, event: EventType, focused: bool) -> Option<PadChange> {
        let change = match event {
            EventType::Connected => return Some(PadChange::Connected),
            EventType::Disconnected => {
                self.sticks.retain(|(of, _), _| *of != pad);
                return Some(PadChange::Disconnected);
            }
            // One comes with each press and release too.
            EventType::ButtonChanged(theirs, travel, _) => PadChange::Button(button(theirs)?, travel),
            EventType::AxisChanged(axis, value, _) => {
                // gilrs has Y up.
                let (stick, axis, value) = match axis {
                    Axis::LeftStickX => (PadStick::Left, 0, value),
                    Axis::LeftStickY => (PadStick::Left, 1, -value),
                    Axis::RightStickX => (PadStick::Right, 0, value),
                    Axis::RightStickY => (PadStick::Right, 1, -value),
                    _ => return None,
                };
                let to = self.sticks.entry((pad, stick)).or_default();
                to[axis] = value;
                PadChange::Stick(stick, *to)
            }
            _ => return None,
        };
        focused.then_some(change)
    }
}

fn button(button: Button) -> Option<PadButton> {
    Some(match button {
        Button::South => PadButton::South,
        Button::East => PadButton::East,
        Button::West => PadButton::West,
        Button::North => PadButton::North,
        Button::DPadUp => PadButton::Up,
        Button::DPadDown => PadButton::Down,
        Button::DPadLeft => PadButton::Left,
        Button::DPadRight => PadButton::Right,
        Button::LeftTrigger => PadButton::LeftBumper,
        Button::RightTrigger => PadButton::RightBumper,
        Button::LeftTrigger2 => PadButton::LeftTrigger,
        Button::RightTrigger2 => PadButton::RightTrigger,
        Button::LeftThumb => PadButton::LeftThumb,
        Button::RightThumb => PadButton::RightThumb,
        Button::Select => PadButton::Select,
        Button::Start => PadButton::Start,
        _ => return None,
    })
}
