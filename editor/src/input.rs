//! What devices do, and whether the editor or the game hears of it.

use egui::{Event, Modifiers, PointerButton, Pos2};
use verbatick_core::{Actions, Control, EditKey, InputLatch, Key, MouseButton, TextEdit};
use verbatick_math::Vec2;

use crate::paint::theirs;

/// Something that a device did.
#[derive(Clone, Copy, Debug)]
pub enum Input<'a> {
    /// A key or a button goes down.
    Press(Control),
    /// A key that is held, again.
    Repeat(Key),
    /// A key or a button comes up.
    Release(Control),
    /// A letter, as the keyboard's layout has it, is pressed with Control or Command.
    Shortcut(char),
    /// Text is typed.
    Text(&'a str),
    /// An editing key is pressed.
    Edit(TextEdit),
    /// Text comes from the clipboard.
    Paste(&'a str),
    /// The pointer is at a pixel, or has left the window.
    Pointer(Option<Vec2>),
    /// The wheel turns so many notches; down and right are positive.
    Wheel(Vec2),
    /// Another window has the keyboard.
    FocusLost,
}

/// Gathers egui's events between frames.
#[derive(Default)]
pub(crate) struct Gatherer {
    events: Vec<Event>,
    held: Vec<Key>,
    /// In points.
    pub(crate) pointer: Option<Pos2>,
}

impl Gatherer {
    pub(crate) fn take(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.events)
    }

    /// `scale` is the pixels in a point. Keys that the game has are kept from egui, but for the editor's shortcuts.
    pub(crate) fn hear(&mut self, input: Input, scale: f32, game_has_keys: bool) {
        let modifiers = self.modifiers();
        match input {
            Input::Press(Control::Key(key)) | Input::Repeat(key) => {
                self.hold(key, true);
                // With Control, a letter comes as a shortcut.
                let is_letter = (Key::A..=Key::Z).contains(&key);
                let is_function = (Key::F1..=Key::F12).contains(&key);
                if (is_function || !game_has_keys) && !(is_letter && modifiers.command) {
                    self.key(&format!("{key:?}"), true);
                }
            }
            Input::Release(Control::Key(key)) => {
                self.hold(key, false);
                self.key(&format!("{key:?}"), false);
            }
            Input::Press(Control::Mouse(button)) => self.button(button, true),
            Input::Release(Control::Mouse(button)) => self.button(button, false),
            Input::Shortcut(letter) => [true, false].into_iter().for_each(|down| self.key(&letter.to_string(), down)),
            Input::Text(text) if !game_has_keys => self.events.push(Event::Text(text.into())),
            Input::Paste(text) if !game_has_keys => self.events.push(Event::Paste(text.into())),
            Input::Edit(edit) if edit.key == EditKey::Copy => self.events.push(Event::Copy),
            Input::Edit(edit) if edit.key == EditKey::Cut => self.events.push(Event::Cut),
            Input::Pointer(at) => {
                self.pointer = at.map(|at| theirs(at / scale));
                self.events.push(self.pointer.map_or(Event::PointerGone, Event::PointerMoved));
            }
            Input::Wheel(notches) => self.events.push(Event::MouseWheel {
                unit: egui::MouseWheelUnit::Line,
                delta: -theirs(notches).to_vec2(),
                phase: egui::TouchPhase::Move,
                source: egui::MouseWheelSource::Wheel,
                modifiers,
            }),
            Input::FocusLost => {
                self.held.clear();
                self.events.push(Event::ModifiersChanged(Modifiers::NONE));
            }
            _ => {}
        }
    }

    pub(crate) fn modifiers(&self) -> Modifiers {
        let either = |left, right| self.held.contains(&left) || self.held.contains(&right);
        let ctrl = either(Key::ControlLeft, Key::ControlRight);
        let mac_cmd = cfg!(target_os = "macos") && either(Key::SuperLeft, Key::SuperRight);
        let (alt, shift) = (either(Key::AltLeft, Key::AltRight), either(Key::ShiftLeft, Key::ShiftRight));
        Modifiers { alt, ctrl, shift, mac_cmd, command: if cfg!(target_os = "macos") { mac_cmd } else { ctrl } }
    }

    fn hold(&mut self, key: Key, down: bool) {
        let before = self.modifiers();
        self.held.retain(|held| *held != key);
        self.held.extend(down.then_some(key));
        if self.modifiers() != before {
            self.events.push(Event::ModifiersChanged(self.modifiers()));
        }
    }

    fn key(&mut self, name: &str, pressed: bool) {
        if let Some(key) = egui::Key::from_name(name) {
            let modifiers = self.modifiers();
            self.events.push(Event::Key { key, physical_key: None, pressed, repeat: false, modifiers });
        }
    }

    fn button(&mut self, button: MouseButton, pressed: bool) {
        let button = match button {
            MouseButton::Left => PointerButton::Primary,
            MouseButton::Right => PointerButton::Secondary,
            MouseButton::Middle => PointerButton::Middle,
            _ => return,
        };
        // A drag can end outside the window.
        let pos = self.pointer.unwrap_or(Pos2::new(-1.0, -1.0));
        self.events.push(Event::PointerButton { pos, button, pressed, modifiers: self.modifiers() });
    }
}

/// Gives a running game its share. `pointer` is in its view, while it is over that and the game may have it.
pub(crate) fn feed(latch: &mut InputLatch, input: Input, pointer: Option<Vec2>, has_keys: bool) {
    match input {
        Input::Press(control @ Control::Mouse(_)) if pointer.is_some() => latch.press(control),
        Input::Press(control @ Control::Key(_)) if has_keys => latch.press(control),
        Input::Release(control) => latch.release(control),
        Input::Text(text) if has_keys => latch.type_text(text),
        Input::Edit(edit) if has_keys => latch.edit(edit),
        Input::Paste(text) if has_keys => latch.paste(text),
        Input::Pointer(_) => latch.point_at(pointer),
        Input::Wheel(notches) if pointer.is_some() => latch.scroll(notches),
        Input::FocusLost => latch.release_all(),
        _ => {}
    }
}

/// Whether Control or Command is one of the game's keys, so that a letter pressed with it is no shortcut.
pub(crate) fn binds_command(actions: &Actions) -> bool {
    let keys = [Key::ControlLeft, Key::ControlRight, Key::SuperLeft, Key::SuperRight].map(Control::Key);
    let all = (0..actions.players()).flat_map(|player| actions.iter().map(move |(action, ..)| (player, action)));
    all.flat_map(|(player, action)| actions.bindings(player, action).chain(actions.negative_bindings(player, action)))
        .any(|binding| keys.iter().any(|key| binding.control() == *key || binding.held().contains(key)))
}
