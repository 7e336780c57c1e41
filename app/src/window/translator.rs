//! From winit's events to ours.

use verbatick_core::Composition;
use verbatick_draw::Viewport;
use verbatick_math::vec2;
use winit::dpi::PhysicalPosition;
use winit::event::{DeviceEvent, Ime, KeyEvent, MouseScrollDelta, Touch, TouchPhase, WindowEvent};
use winit::keyboard::ModifiersState;

use super::controls;
use super::event::Event;

/// How far a touchpad scrolls for a notch, in logical pixels.
const NOTCH: f64 = 40.0;

#[derive(Default)]
pub(super) struct Translator {
    /// Where the last frame's view lay, which is what the pointer is over.
    pub(super) viewport: Option<Viewport>,
    modifiers: ModifiersState,
    composing: bool,
    /// Whether the next turn of the wheel is only the release of an X11 wheel button.
    wheel_echo: bool,
}

impl Translator {
    pub(super) fn translate(&mut self, event: &WindowEvent, scale_factor: f64, tell: &mut dyn FnMut(Event)) {
        let viewport = self.viewport;
        let in_view = |at: &PhysicalPosition<f64>| viewport.map(|view| view.to_view(vec2(at.x as f32, at.y as f32)));
        match event {
            // winit makes up presses for keys that are down when focus comes, such as the Tab of Alt+Tab.
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } => self.key(event, tell),
            WindowEvent::ModifiersChanged(modifiers) => self.modifiers = modifiers.state(),
            WindowEvent::Ime(ime) => self.input_method(ime, tell),
            WindowEvent::MouseInput { state, button, .. } => {
                let change = if state.is_pressed() { Event::Press } else { Event::Release };
                controls::button(*button).into_iter().for_each(|button| tell(change(button.into())));
            }
            WindowEvent::MouseWheel { .. } if self.wheel_echo => self.wheel_echo = false,
            // winit gives the way that the content moves.
            WindowEvent::MouseWheel { delta, .. } => tell(Event::Wheel(-match *delta {
                MouseScrollDelta::LineDelta(x, y) => vec2(x, y),
                MouseScrollDelta::PixelDelta(by) => vec2(by.x as f32, by.y as f32) / (NOTCH * scale_factor) as f32,
            })),
            WindowEvent::CursorMoved { position, .. } => tell(Event::Pointer(in_view(position))),
            WindowEvent::CursorLeft { .. } => tell(Event::Pointer(None)),
            WindowEvent::Touch(Touch { id, phase, location, .. }) => {
                if matches!(phase, TouchPhase::Started | TouchPhase::Moved) {
                    in_view(location).into_iter().for_each(|at| tell(Event::Touch(*id, Some(at))));
                } else {
                    tell(Event::Touch(*id, None));
                }
            }
            WindowEvent::Focused(false) => {
                self.composing = false;
                tell(Event::FocusLost);
            }
            _ => {}
        }
    }

    /// A wheel that X11 knows only as buttons 4 to 7, as over VNC, has winit report each notch twice: as the button
    /// goes down, and as it comes up. The device's own event comes just before each.
    pub(super) fn note(&mut self, event: &DeviceEvent) {
        if let DeviceEvent::Button { button, state } = event {
            let may_be_x11 = cfg!(all(unix, not(target_vendor = "apple")));
            self.wheel_echo = may_be_x11 && (4..=7).contains(button) && !state.is_pressed();
        }
    }

    /// Not every system says that composing has stopped when its input method is switched off.
    pub(super) fn stop_composing(&mut self) {
        self.composing = false;
    }

    fn input_method(&mut self, event: &Ime, tell: &mut dyn FnMut(Event)) {
        let composition = match event {
            Ime::Preedit(text, cursor) if !text.is_empty() => {
                Some(Composition::new(text, cursor.map(|(start, end)| start..end)))
            }
            _ => None,
        };
        self.composing = composition.is_some();
        tell(Event::Compose(composition.as_ref()));
        if let Ime::Commit(text) = event {
            tell(Event::Text(&text.replace(char::is_control, "")));
        }
    }

    fn key(&self, event: &KeyEvent, tell: &mut dyn FnMut(Event)) {
        // Ahead of the press, which may end a rebinding that this key is not meant to outlast. While an input method
        // composes, the text is its to commit.
        if event.state.is_pressed() && !self.composing {
            let text = event.text.as_deref().filter(|text| !text.contains(char::is_control));
            if let Some(edit) = controls::edit(&event.logical_key, self.modifiers) {
                tell(Event::Edit(edit));
            } else if let Some(text) = text.filter(|_| !controls::is_shortcut(self.modifiers)) {
                tell(Event::Text(text));
            }
            controls::shortcut(event, self.modifiers).into_iter().for_each(|letter| tell(Event::Shortcut(letter)));
        }
        match (controls::key(event.physical_key), event.state.is_pressed()) {
            (Some(key), true) if event.repeat => tell(Event::Repeat(key)),
            (Some(key), true) => tell(Event::Press(key.into())),
            (Some(key), false) => tell(Event::Release(key.into())),
            (None, _) => {}
        }
    }
}
