use std::fmt;

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use verbatick_draw::MAX_IMAGE_SIDE;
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
const POINTER_STEPS: f32 = 16.0;

/// One player's input for one tick: each action's value and the pointer, quantised.
///
/// It holds levels, not edges. A press is a value that was zero a tick earlier, so netcode that predicts by
/// repeating the last input never repeats a press.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct PlayerInput {
    values: [i16; Self::MAX_ACTIONS],
    sources: [InputSource; Self::MAX_ACTIONS],
    pointer: Option<[i32; 2]>,
}

impl PlayerInput {
    /// The most actions that a game can have.
    pub const MAX_ACTIONS: usize = 64;

    /// Nothing held, and no pointer.
    pub const IDLE: Self =
        Self { values: [0; Self::MAX_ACTIONS], sources: [InputSource::Keyboard; Self::MAX_ACTIONS], pointer: None };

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
        self.pointer = at.map(|at| (at * POINTER_STEPS).round().as_ivec2().to_array());
    }

    /// Where the pointer is, in view units.
    pub fn pointer(&self) -> Option<Vec2> {
        self.pointer.map(|[x, y]| Vec2::new(x as f32, y as f32) / POINTER_STEPS)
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
        f.debug_struct("PlayerInput").field("active", &active).field("pointer", &self.pointer()).finish()
    }
}

/// The form that goes over a network: only the actions in use.
#[derive(Serialize, Deserialize)]
struct Packed {
    actions: Vec<(u8, i16, InputSource)>,
    pointer: Option<[i32; 2]>,
}

impl Serialize for PlayerInput {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Packed { actions: self.quantised().collect(), pointer: self.pointer }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for PlayerInput {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let packed = Packed::deserialize(deserializer)?;
        let mut input = Self { pointer: packed.pointer, ..Self::IDLE };
        for (index, value, source) in packed.actions {
            let action = Action::from_index(index.into())
                .ok_or_else(|| D::Error::custom(format!("there is no action number {index}")))?;
            input.set_quantised(action, value, source);
        }
        Ok(input)
    }
}

/// All that reaches the simulation from outside in one tick.
#[derive(Clone, Debug, Default)]
pub struct TickInput {
    players: Vec<PlayerInput>,
    text: String,
    /// In the pointer's steps.
    view_size: Option<[u32; 2]>,
}

impl TickInput {
    /// The most players that a game can have.
    pub const MAX_PLAYERS: usize = 16;

    /// Nobody does anything.
    pub const fn idle() -> Self {
        Self { players: Vec::new(), text: String::new(), view_size: None }
    }

    /// A player's input, counting from 0.
    pub fn player(&self, player: usize) -> &PlayerInput {
        self.players.get(player).unwrap_or(&PlayerInput::IDLE)
    }

    /// A player's input, to change.
    ///
    /// # Panics
    /// If `player` is not below [`Self::MAX_PLAYERS`].
    pub fn player_mut(&mut self, player: usize) -> &mut PlayerInput {
        assert!(player < Self::MAX_PLAYERS, "player {player}: a game has at most {} players", Self::MAX_PLAYERS);
        if player >= self.players.len() {
            self.players.resize(player + 1, PlayerInput::IDLE);
        }
        &mut self.players[player]
    }

    /// What was typed since the last tick.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Replaces what was typed.
    pub fn set_text(&mut self, text: &str) {
        text.clone_into(&mut self.text);
    }

    /// The size that the view takes from this tick on, if it changes.
    pub fn view_size(&self) -> Option<Vec2> {
        self.view_size.map(|[x, y]| Vec2::new(x as f32, y as f32) / POINTER_STEPS)
    }

    /// Changes the size of the view, or leaves it. Each side is kept from 1 to 16,384, in sixteenths.
    pub fn set_view_size(&mut self, size: Option<Vec2>) {
        const STEPS: u32 = POINTER_STEPS as u32;
        let steps = |side: f32| ((side * POINTER_STEPS) as u32).clamp(STEPS, MAX_IMAGE_SIDE * STEPS);
        self.view_size = size.map(|size| size.to_array().map(steps));
    }

    /// Every player's input, up to the last who does anything.
    pub fn players(&self) -> &[PlayerInput] {
        let used = self.players.iter().rposition(|input| *input != PlayerInput::IDLE).map_or(0, |last| last + 1);
        &self.players[..used]
    }
}

impl PartialEq for TickInput {
    fn eq(&self, other: &Self) -> bool {
        self.players() == other.players() && self.text == other.text && self.view_size == other.view_size
    }
}

impl Eq for TickInput {}

impl FromIterator<PlayerInput> for TickInput {
    fn from_iter<I: IntoIterator<Item = PlayerInput>>(players: I) -> Self {
        Self { players: players.into_iter().collect(), ..Self::idle() }
    }
}
