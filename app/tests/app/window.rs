//! What no test can make a real window hear: touches, an input method and gamepads. Their events are made as winit and
//! gilrs make them, and go through the window's own code, which is private and so is built in here.

#[path = "../../src/window/controls.rs"]
mod controls;
#[allow(dead_code)]
#[path = "../../src/event.rs"]
mod event;
#[allow(dead_code)]
#[path = "../../src/window/gamepads.rs"]
mod gamepads;
#[allow(dead_code)]
#[path = "../../src/window/translator.rs"]
mod translator;

use gilrs::{Axis, Button, EventType};
use verbatick::draw::{Presentation, Viewport};
use verbatick::prelude::*;
use verbatick::{PadButton, PadStick, TextEntry};
use winit::dpi::PhysicalPosition;
use winit::event::{DeviceId, Ime, MouseScrollDelta, Touch, TouchPhase, WindowEvent};

struct Window {
    play: Harness,
    translator: translator::Translator,
    pads: gamepads::PadTranslator,
}

impl Window {
    /// Of 400 by 400 pixels, so the view is doubled, and starts 100 pixels down.
    fn new() -> Self {
        let game = Game::new("devices", 200, 100).button("click", MouseButton::Left).touch().wheel().text_input();
        let game = game.stick("x", "y", PadStick::Left).half_axis("gas", PadButton::RightTrigger).players(2);
        let game = game.startup(|mut entry: ResMut<TextEntry>| entry.open(Rect::default())).dead_zones(0.0, 0.0);
        let mut translator = translator::Translator::default();
        translator.viewport = Some(Viewport::new(vec2(200.0, 100.0), uvec2(400, 400), Presentation::default()));
        Self { play: Harness::new(game, Seed(0)).unwrap(), translator, pads: Default::default() }
    }

    fn hear(&mut self, events: impl IntoIterator<Item = WindowEvent>) -> Input<'_> {
        for event in events {
            self.translator.translate(&event, 2.0, &mut |event| event.feed(self.play.devices()));
        }
        Input::of(self.play.wait(1).unwrap().world())
    }

    fn hear_pad(&mut self, pad: u64, focused: bool, events: impl IntoIterator<Item = EventType>) -> Input<'_> {
        for change in events.into_iter().filter_map(|event| self.pads.translate(pad, event, focused)) {
            event::Event::Pad(pad, change).feed(self.play.devices());
        }
        self.hear([])
    }
}

#[test]
fn touches_land_in_the_view_and_a_cancelled_one_is_lifted() {
    let touch = |id, phase, x, y| {
        WindowEvent::Touch(Touch {
            device_id: DeviceId::dummy(),
            phase,
            location: PhysicalPosition { x, y },
            force: None,
            id,
        })
    };
    let mut window = Window::new();
    let input = window.hear([touch(5, TouchPhase::Started, 40.0, 120.0), touch(6, TouchPhase::Started, 300.0, 200.0)]);
    assert_eq!((input.pressed("click"), input.pointer()), (true, Some(vec2(20.0, 10.0))));
    let input = window.hear([touch(5, TouchPhase::Cancelled, 40.0, 120.0), touch(6, TouchPhase::Moved, 302.0, 200.0)]);
    let touches: Vec<_> = input.touches().map(|touch| (touch.position, touch.ended)).collect();
    assert_eq!((input.released("click"), touches), (true, vec![(vec2(20.0, 10.0), true), (vec2(151.0, 50.0), false)]));
}

#[test]
fn an_input_method_composes_and_commits_once() {
    let mut window = Window::new();
    let input = window.hear([Ime::Enabled, Ime::Preedit("にほん".into(), Some((3, 9)))].map(WindowEvent::Ime));
    let composed = input.composition().unwrap();
    assert_eq!((input.text(), &composed.text()[composed.cursor().unwrap()]), ("", "ほん"));
    let input = window.hear([Ime::Preedit(String::new(), None), Ime::Commit("日本\r".into())].map(WindowEvent::Ime));
    assert_eq!((input.text(), input.composition()), ("日本", None));
    let input = window.hear([WindowEvent::Ime(Ime::Preedit("ご".into(), None)), WindowEvent::Focused(false)]);
    assert_eq!((input.text(), input.composition()), ("", None));
    window.play.audit().unwrap();
}

#[test]
fn a_touchpad_scrolls_by_parts_of_a_notch() {
    let delta = MouseScrollDelta::PixelDelta(PhysicalPosition { x: 20.0, y: -120.0 });
    let scroll = WindowEvent::MouseWheel { device_id: DeviceId::dummy(), delta, phase: TouchPhase::Moved };
    assert_eq!(Window::new().hear([scroll]).wheel(), vec2(-0.25, 1.5));
}

#[test]
fn pads_come_move_and_go_and_are_unheard_without_the_focus() {
    let code = Button::South.to_nec().unwrap();
    let (axis, gas) = (
        |axis, to| EventType::AxisChanged(axis, to, code),
        |to| EventType::ButtonChanged(Button::RightTrigger2, to, code),
    );
    let hundredths = |input: Input| ["x", "y", "gas"].map(|action| (100.0 * input.player(1).axis(action)).round());
    let mut window = Window::new();
    window.hear_pad(0, true, [EventType::Connected]);
    assert_eq!(hundredths(window.hear_pad(1, false, [EventType::Connected, gas(1.0)])), [0.0; 3]);
    let input = window.hear_pad(1, true, [axis(Axis::LeftStickX, 0.3), axis(Axis::LeftStickY, 0.4), gas(0.7)]);
    assert_eq!((hundredths(input), input.axis("x")), ([30.0, -40.0, 70.0], 0.0));

    let input = window.hear_pad(1, true, [EventType::Disconnected]);
    assert_eq!((hundredths(input), input.has_pad(), input.player(1).has_pad()), ([0.0; 3], true, false));
    let input = window.hear_pad(1, true, [EventType::Connected, axis(Axis::LeftStickY, -1.0)]);
    assert_eq!(hundredths(input), [0.0, 100.0, 0.0]);
    window.play.audit().unwrap();
}

#[test]
fn the_clipboards_shortcuts_need_their_modifier() {
    use winit::keyboard::{Key, ModifiersState, NamedKey};

    let command = if cfg!(target_os = "macos") { ModifiersState::SUPER } else { ModifiersState::CONTROL };
    let key = |key: Key, modifiers| controls::edit(&key, modifiers).map(|edit| edit.key);
    let letters = ["c", "X", "v", "b"].map(|letter| key(Key::Character(letter.into()), command));
    assert_eq!(letters, [Some(EditKey::Copy), Some(EditKey::Cut), Some(EditKey::Paste), None]);
    assert_eq!(key(Key::Character("v".into()), ModifiersState::empty()), None);
    assert_eq!(key(Key::Named(NamedKey::Insert), ModifiersState::SHIFT), Some(EditKey::Paste));
}
