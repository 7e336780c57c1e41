use std::sync::Arc;

use serde::Serialize;
use verbatick_draw::MAX_IMAGE_SIDE;
use verbatick_ecs::codec;
use verbatick_math::Vec2;

use super::player_input::POINTER_STEPS;
use super::{Composition, PlayerInput, TextEdit};
use crate::{Reload, SaveReply, WorldEdit};

/// All that reaches the simulation from outside in one tick.
#[derive(Clone, Debug, Default)]
pub struct TickInput {
    players: Vec<PlayerInput>,
    text: String,
    edit: Option<TextEdit>,
    composition: Option<Composition>,
    /// In the pointer's steps.
    view_size: Option<[u32; 2]>,
    reload: Option<Reload>,
    world_edits: Vec<WorldEdit>,
    save_reply: Option<Arc<SaveReply>>,
}

impl TickInput {
    /// The most players that a game can have.
    pub const MAX_PLAYERS: usize = 16;

    /// Nobody does anything.
    pub const fn idle() -> Self {
        Self {
            players: Vec::new(),
            text: String::new(),
            edit: None,
            composition: None,
            view_size: None,
            reload: None,
            world_edits: Vec::new(),
            save_reply: None,
        }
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

    /// The editing key that was pressed after the text was typed.
    pub fn edit(&self) -> Option<TextEdit> {
        self.edit
    }

    /// Replaces the editing key.
    pub fn set_edit(&mut self, edit: Option<TextEdit>) {
        self.edit = edit;
    }

    /// What an input method is composing.
    pub fn composition(&self) -> Option<&Composition> {
        self.composition.as_ref()
    }

    /// Replaces what is being composed.
    pub fn set_composition(&mut self, composition: Option<&Composition>) {
        if self.composition() != composition {
            self.composition = composition.cloned();
        }
    }

    /// Takes out what belongs to one tick alone: text, an editing key, the wheel's turn, a change of view, a
    /// reload, edits to the world and news of saves. What is held stays, so this is the input of a next tick in which
    /// nothing happens.
    pub fn keep_only_held(&mut self) {
        self.text.clear();
        self.world_edits.clear();
        (self.edit, self.view_size, self.reload, self.save_reply) = (None, None, None, None);
        self.players.iter_mut().for_each(|player| player.set_wheel(Vec2::ZERO));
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

    /// The edits to assets that this tick takes in.
    pub fn reload(&self) -> Option<&Reload> {
        self.reload.as_ref()
    }

    /// Replaces the edits to assets.
    pub fn set_reload(&mut self, reload: Option<Reload>) {
        self.reload = reload;
    }

    /// The changes that are made to the world, in order, before the tick begins.
    pub fn world_edits(&self) -> &[WorldEdit] {
        &self.world_edits
    }

    /// Replaces the changes to the world. One that cannot be made fails the tick.
    pub fn set_world_edits(&mut self, edits: Vec<WorldEdit>) {
        self.world_edits = edits;
    }

    /// What the host says of the game's saves.
    #[doc(hidden)]
    pub fn save_reply(&self) -> Option<&SaveReply> {
        self.save_reply.as_deref()
    }

    /// Replaces what the host says of the game's saves.
    #[doc(hidden)]
    pub fn set_save_reply(&mut self, reply: Option<Arc<SaveReply>>) {
        self.save_reply = reply;
    }

    /// Every player's input, up to the last who does anything.
    pub fn players(&self) -> &[PlayerInput] {
        let used = self.players.iter().rposition(|input| *input != PlayerInput::IDLE).map_or(0, |last| last + 1);
        &self.players[..used]
    }
}

impl PartialEq for TickInput {
    fn eq(&self, other: &Self) -> bool {
        self.players() == other.players()
            && (&self.text, self.edit, &self.composition) == (&other.text, other.edit, &other.composition)
            && (self.view_size, &self.reload) == (other.view_size, &other.reload)
            && are_the_same(&self.world_edits, &other.world_edits)
            && are_the_same(self.save_reply().as_slice(), other.save_reply().as_slice())
    }
}

/// Bit for bit, so that a value with a NaN in it equals itself.
fn are_the_same<T: Serialize>(values: &[T], others: &[T]) -> bool {
    let bits = |value: &T| {
        let mut bytes = Vec::new();
        codec::encode(value, &mut bytes).ok().map(|_| bytes)
    };
    values.len() == others.len() && values.iter().map(bits).eq(others.iter().map(bits))
}

impl Eq for TickInput {}

impl FromIterator<PlayerInput> for TickInput {
    fn from_iter<I: IntoIterator<Item = PlayerInput>>(players: I) -> Self {
        Self { players: players.into_iter().collect(), ..Self::idle() }
    }
}
