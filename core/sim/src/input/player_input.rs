use std::fmt;

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use verbatick_math::{Vec2, clamp};

use super::Action;

/// The kind of device that an action came from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum InputSource {
    /// A key.
    #[default]
    Keyboard,
    /// A mouse or a touch.
    Pointer,
    /// A gamepad.
    Pad,
}

/// The quantised form of an action's value 1.
const FULL: f32 = i16::MAX as f32;
/// The pointer is kept to this many steps per view unit.
pub(super) const POINTER_STEPS: f32 = 16.0;
/// The wheel is kept to this many steps per notch.
const WHEEL_STEPS: f32 = 128.0;

fn to_steps(at: Vec2) -> [i32; 2] {
    (at * POINTER_STEPS).round().as_ivec2().to_array()
}

fn from_steps([x, y]: [i32; 2]) -> Vec2 {
    Vec2::new(x as f32, y as f32) / POINTER_STEPS
}

/// One player's input for one tick: each action's value, the pointer, the wheel and touches, quantised.
///
/// It holds levels, not edges. A press is a value that was zero a tick earlier, so netcode that predicts by
/// repeating the last input never repeats a press. Only the wheel's amount belongs to its tick alone.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct PlayerInput {
    values: [i16; Self::MAX_ACTIONS],
    sources: [InputSource; Self::MAX_ACTIONS],
    pointer: Option<[i32; 2]>,
    touches: [Option<[i32; 2]>; Self::MAX_TOUCHES],
    wheel: [i16; 2],
    has_pad: bool,
}

impl PlayerInput {
    /// The most actions that a game can have.
    pub const MAX_ACTIONS: usize = 64;

    /// The most fingers that are followed at once.
    pub const MAX_TOUCHES: usize = 5;

    /// Nothing held, and no pointer.
    pub const IDLE: Self = Self {
        values: [0; Self::MAX_ACTIONS],
        sources: [InputSource::Keyboard; Self::MAX_ACTIONS],
        pointer: None,
        touches: [None; Self::MAX_TOUCHES],
        wheel: [0; 2],
        has_pad: false,
    };

    /// Sets an action to a value from −1 to 1. A button is down at 1.
    pub fn set(&mut self, action: Action, value: f32, source: InputSource) {
        self.set_quantised(action, (clamp(value, -1.0, 1.0) * FULL).round() as i16, source);
    }

    fn set_quantised(&mut self, action: Action, value: i16, source: InputSource) {
        self.values[action.index()] = value.max(-i16::MAX);
        self.sources[action.index()] = if value == 0 { InputSource::default() } else { source };
    }

    /// An action's value, from −1 to 1.
    pub fn value(&self, action: Action) -> f32 {
        f32::from(self.values[action.index()]) / FULL
    }

    /// Each action that is not zero, with its value and source.
    pub fn active(&self) -> impl Iterator<Item = (Action, f32, InputSource)> {
        self.quantised().map(|(index, _, source)| (Action(index), self.value(Action(index)), source))
    }

    fn quantised(&self) -> impl Iterator<Item = (u8, i16, InputSource)> {
        (0..)
            .zip(self.values)
            .zip(self.sources)
            .map(|((index, value), source)| (index, value, source))
            .filter(|a| a.1 != 0)
    }

    /// Puts the pointer at a place in view units, or takes it away.
    pub fn set_pointer(&mut self, at: Option<Vec2>) {
        self.pointer = at.map(to_steps);
    }

    /// Where the pointer is, in view units.
    pub fn pointer(&self) -> Option<Vec2> {
        self.pointer.map(from_steps)
    }

    /// Puts a finger at a place in view units, or lifts it.
    ///
    /// # Panics
    /// If `finger` is not below [`Self::MAX_TOUCHES`].
    pub fn set_touch(&mut self, finger: usize, at: Option<Vec2>) {
        self.touches[finger] = at.map(to_steps);
    }

    /// Where each finger is, in view units.
    pub fn touches(&self) -> [Option<Vec2>; Self::MAX_TOUCHES] {
        self.touches.map(|at| at.map(from_steps))
    }

    /// Sets how many notches the wheel turns in this tick, in 128ths, up to 256. Down and right are positive.
    pub fn set_wheel(&mut self, notches: Vec2) {
        self.wheel = notches.to_array().map(|notches| (notches * WHEEL_STEPS).round() as i16);
    }

    /// How many notches the wheel turns in this tick.
    pub fn wheel(&self) -> Vec2 {
        Vec2::from_array(self.wheel.map(f32::from)) / WHEEL_STEPS
    }

    /// Sets whether the player has a gamepad.
    pub fn set_has_pad(&mut self, has_pad: bool) {
        self.has_pad = has_pad;
    }

    /// Whether the player has a gamepad.
    pub fn has_pad(&self) -> bool {
        self.has_pad
    }
}

impl Default for PlayerInput {
    fn default() -> Self {
        Self::IDLE
    }
}

impl fmt::Debug for PlayerInput {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let active: Vec<_> = self.active().map(|(action, value, _)| (action.0, value)).collect();
        f.debug_struct("PlayerInput")
            .field("active", &active)
            .field("pointer", &self.pointer())
            .field("touches", &self.touches())
            .field("wheel", &self.wheel())
            .field("has_pad", &self.has_pad)
            .finish()
    }
}

/// The form that goes over a network: only the actions in use.
#[derive(Serialize, Deserialize)]
struct Packed {
    actions: Vec<(u8, i16, InputSource)>,
    pointer: Option<[i32; 2]>,
    touches: [Option<[i32; 2]>; PlayerInput::MAX_TOUCHES],
    wheel: [i16; 2],
    has_pad: bool,
}

impl Serialize for PlayerInput {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { pointer, touches, wheel, has_pad, .. } = *self;
        Packed { actions: self.quantised().collect(), pointer, touches, wheel, has_pad }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for PlayerInput {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Packed { actions, pointer, touches, wheel, has_pad } = Packed::deserialize(deserializer)?;
        let mut input = Self { pointer, touches, wheel, has_pad, ..Self::IDLE };
        for (index, value, source) in actions {
            let action = Action::from_index(index.into())
                .ok_or_else(|| D::Error::custom(format!("there is no action number {index}")))?;
            input.set_quantised(action, value, source);
        }
        Ok(input)
    }
}
