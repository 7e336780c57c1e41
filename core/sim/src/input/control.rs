use std::fmt;

use serde::{Deserialize, Serialize};

use super::InputSource;

/// Declares an enum of controls, with the list of its variants.
macro_rules! controls {
    ($(#[$about:meta])* $name:ident { $($(#[$doc:meta])* $variant:ident,)* }) => {
        $(#[$about])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        pub enum $name { $($(#[$doc])* $variant,)* }

        impl $name {
            pub(super) const ALL: &[Self] = &[$(Self::$variant),*];
        }
    };
}

controls! {
    /// A key, by its place on a US keyboard, so that WASD is the same four keys under every layout.
    #[non_exhaustive]
    #[expect(missing_docs, reason = "each variant is a key's name")]
    Key {
        A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R, S, T, U, V, W, X, Y, Z,
        Digit0, Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9,
        F1, F2, F3, F4, F5, F6, F7, F8, F9, F10, F11, F12,
        Left, Right, Up, Down,
        Space, Enter, Escape, Tab, Backspace, Insert, Delete, Home, End, PageUp, PageDown,
        ShiftLeft, ShiftRight, ControlLeft, ControlRight, AltLeft, AltRight, SuperLeft, SuperRight,
        Minus, Equal, BracketLeft, BracketRight, Backslash, Semicolon, Quote, Backquote, Comma, Period, Slash,
        Numpad0, Numpad1, Numpad2, Numpad3, Numpad4, Numpad5, Numpad6, Numpad7, Numpad8, Numpad9,
        NumpadAdd, NumpadSubtract, NumpadMultiply, NumpadDivide, NumpadDecimal, NumpadEnter,
    }
}

controls! {
    /// Either key of a pair, as a chord wants it: `ModifierKey::Ctrl + Key::S`.
    #[non_exhaustive]
    ModifierKey {
        /// Either Control.
        Ctrl,
        /// Either Alt, or Option.
        Alt,
        /// Either Shift.
        Shift,
        /// Either Windows key, or Command.
        Super,
    }
}

controls! {
    /// A button of the mouse.
    #[non_exhaustive]
    MouseButton {
        /// The primary button, and the first finger on a touch screen.
        Left,
        /// The secondary button.
        Right,
        /// The wheel's button.
        Middle,
        /// The rear side button.
        Back,
        /// The front side button.
        Forward,
    }
}

controls! {
    /// A notch of the mouse's wheel, which is a press and a release.
    MouseWheel {
        /// Scrolling toward the top of a page.
        Up,
        /// Scrolling toward the bottom.
        Down,
        /// Scrolling to the left.
        Left,
        /// Scrolling to the right.
        Right,
    }
}

controls! {
    /// A button of a gamepad, by its place.
    #[non_exhaustive]
    PadButton {
        /// The lowest face button: A on an Xbox pad.
        South,
        /// The right face button.
        East,
        /// The left face button.
        West,
        /// The top face button.
        North,
        /// Up on the direction pad.
        Up,
        /// Down on the direction pad.
        Down,
        /// Left on the direction pad.
        Left,
        /// Right on the direction pad.
        Right,
        /// The upper left shoulder button.
        LeftBumper,
        /// The upper right shoulder button.
        RightBumper,
        /// The left trigger, which is analogue.
        LeftTrigger,
        /// The right trigger, which is analogue.
        RightTrigger,
        /// The left stick, pressed in.
        LeftThumb,
        /// The right stick, pressed in.
        RightThumb,
        /// Select, Back or Share.
        Select,
        /// Start, Menu or Options.
        Start,
    }
}

controls! {
    /// One way of pushing one of a gamepad's sticks. It is analogue.
    #[expect(missing_docs, reason = "each variant is a stick and a direction")]
    PadTilt {
        LeftStickLeft, LeftStickRight, LeftStickUp, LeftStickDown,
        RightStickLeft, RightStickRight, RightStickUp, RightStickDown,
    }
}

/// A stick of a gamepad. [`Game::stick`](crate::Game::stick) binds it whole, and its methods give its four controls.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum PadStick {
    /// The left stick.
    Left,
    /// The right stick.
    Right,
}

impl PadStick {
    /// Pushing it to the left.
    pub fn left(self) -> PadTilt {
        PadTilt::ALL[4 * self as usize]
    }

    /// Pushing it to the right.
    pub fn right(self) -> PadTilt {
        PadTilt::ALL[4 * self as usize + 1]
    }

    /// Pushing it away from the player.
    pub fn up(self) -> PadTilt {
        PadTilt::ALL[4 * self as usize + 2]
    }

    /// Pulling it toward the player.
    pub fn down(self) -> PadTilt {
        PadTilt::ALL[4 * self as usize + 3]
    }
}

impl Key {
    pub(super) fn modifier(self) -> Option<ModifierKey> {
        ModifierKey::ALL.iter().copied().find(|modifier| modifier.keys().contains(&self))
    }

    /// Whether a text field has a use for it.
    pub(super) fn types_or_edits(self) -> bool {
        use Key::*;
        let leaves_the_field = matches!(self, Up | Down | Enter | NumpadEnter | Escape | Tab | PageUp | PageDown);
        !leaves_the_field && !(F1..=F12).contains(&self)
    }
}

impl ModifierKey {
    pub(super) fn keys(self) -> [Key; 2] {
        match self {
            Self::Ctrl => [Key::ControlLeft, Key::ControlRight],
            Self::Alt => [Key::AltLeft, Key::AltRight],
            Self::Shift => [Key::ShiftLeft, Key::ShiftRight],
            Self::Super => [Key::SuperLeft, Key::SuperRight],
        }
    }
}

/// Anything that a player can press. It displays as a name for players, such as `Page Up` or `Pad South`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Control {
    /// A key.
    Key(Key),
    /// Either key of a pair.
    Modifier(ModifierKey),
    /// A mouse button.
    Mouse(MouseButton),
    /// A notch of the wheel.
    Wheel(MouseWheel),
    /// A gamepad's button or trigger.
    Pad(PadButton),
    /// A gamepad's stick, pushed one way.
    Tilt(PadTilt),
}

impl Control {
    /// The kind of device that it belongs to.
    pub fn source(self) -> InputSource {
        match self {
            Self::Key(_) | Self::Modifier(_) => InputSource::Keyboard,
            Self::Mouse(_) | Self::Wheel(_) => InputSource::Pointer,
            Self::Pad(_) | Self::Tilt(_) => InputSource::Pad,
        }
    }

    pub(super) fn is_on_pad(self) -> bool {
        self.source() == InputSource::Pad
    }

    pub(super) fn is_analogue(self) -> bool {
        matches!(self, Self::Tilt(_) | Self::Pad(PadButton::LeftTrigger | PadButton::RightTrigger))
    }

    pub(super) fn all() -> impl Iterator<Item = Self> {
        fn each(list: &'static [impl Copy + Into<Control>]) -> impl Iterator<Item = Control> {
            list.iter().map(|control| (*control).into())
        }
        let desk =
            each(Key::ALL).chain(each(ModifierKey::ALL)).chain(each(MouseButton::ALL)).chain(each(MouseWheel::ALL));
        desk.chain(each(PadButton::ALL)).chain(each(PadTilt::ALL))
    }
}

// Stored bindings hold these names, so a variant that is renamed must keep its own.
impl fmt::Display for Control {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let joined = match self {
            Self::Key(key) => format!("{key:?}").replace("Digit", "").replace("Control", "Ctrl"),
            Self::Modifier(modifier) => format!("{modifier:?}"),
            Self::Mouse(button) => format!("Mouse{button:?}"),
            Self::Wheel(notch) => format!("Wheel{notch:?}"),
            Self::Pad(button) => format!("Pad{button:?}"),
            Self::Tilt(tilt) => format!("{tilt:?}"),
        };
        let mut name = String::new();
        for letter in joined.chars() {
            if !letter.is_lowercase() && name.ends_with(char::is_lowercase) {
                name.push(' ');
            }
            name.push(letter);
        }
        f.pad(&name)
    }
}
