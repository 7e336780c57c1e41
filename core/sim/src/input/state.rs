use serde::{Deserialize, Serialize};
use verbatick_ecs::{CompositeParam, ParamItem, Res, World};
use verbatick_math::Vec2;

use super::{Actions, InputSource, TickInput};
use crate::Symbol;

/// This tick's input and the last one's. It holds only what is in use, by name, so that declaring another action or
/// player changes no hash.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct InputState {
    actions: Vec<ActionState>,
    pointers: Vec<(u8, Vec2)>,
    text: String,
    /// The last size that an input gave the view.
    pub(crate) view_size: Option<Vec2>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct ActionState {
    player: u8,
    name: Symbol,
    value: f32,
    previous: f32,
    source: InputSource,
}

impl InputState {
    pub(crate) fn advance(&mut self, input: &TickInput, actions: &Actions) {
        self.actions.retain_mut(|action| {
            action.previous = std::mem::take(&mut action.value);
            action.previous != 0.0
        });
        self.pointers.clear();
        for (player, given) in (0..).zip(input.players()) {
            for (action, value, source) in given.active() {
                let Some(name) = actions.name(action) else { continue };
                match self.actions.binary_search_by_key(&(player, name), |action| (action.player, action.name)) {
                    Ok(held) => self.actions[held] = ActionState { value, source, ..self.actions[held] },
                    Err(place) => {
                        self.actions.insert(place, ActionState { player, name, value, previous: 0.0, source })
                    }
                }
            }
            self.pointers.extend(given.pointer().map(|at| (player, at)));
        }
        input.text().clone_into(&mut self.text);
        self.view_size = input.view_size().or(self.view_size);
    }
}

/// A system parameter that gives a player's actions: the first player's, unless [`Input::player`] says otherwise.
///
/// Asking for an action that the game never declared fails the tick, with the nearest spelling.
#[derive(Clone, Copy)]
pub struct Input<'w> {
    state: &'w InputState,
    actions: &'w Actions,
    player: usize,
}

impl CompositeParam for Input<'_> {
    type Parts = (Res<'static, InputState>, Res<'static, Actions>);
    type Item<'w> = Input<'w>;

    fn assemble<'w>((state, actions): ParamItem<'w, Self::Parts>) -> Self::Item<'w> {
        Input { state: state.into_inner(), actions: actions.into_inner(), player: 0 }
    }
}

impl<'w> Input<'w> {
    /// The input of a whole world, for guards, goals and tests.
    pub fn of(world: &'w World) -> Self {
        Self { state: world.resource(), actions: world.resource(), player: 0 }
    }

    /// Another player's input, counting from 0.
    #[must_use]
    pub fn player(self, player: usize) -> Self {
        Self { player, ..self }
    }

    /// An action's value: from −1 to 1 for an axis, and 0 or 1 for a button.
    #[track_caller]
    pub fn axis(&self, action: &str) -> f32 {
        self.find(action).map_or(0.0, |state| state.value)
    }

    /// Two axes as a vector no longer than 1, so that going diagonally is no faster.
    #[track_caller]
    pub fn direction(&self, x: &str, y: &str) -> Vec2 {
        Vec2::new(self.axis(x), self.axis(y)).clamp_length_max(1.0)
    }

    /// Whether an action is not zero.
    #[track_caller]
    pub fn held(&self, action: &str) -> bool {
        self.axis(action) != 0.0
    }

    /// Whether an action left zero, or changed its sign, in this tick.
    #[track_caller]
    pub fn pressed(&self, action: &str) -> bool {
        self.find(action).is_some_and(|state| state.value != 0.0 && state.value * state.previous <= 0.0)
    }

    /// Whether an action came back to zero in this tick.
    #[track_caller]
    pub fn released(&self, action: &str) -> bool {
        self.find(action).is_some_and(|state| state.value == 0.0)
    }

    /// The kind of device that holds an action, or has just released it.
    #[track_caller]
    pub fn source(&self, action: &str) -> Option<InputSource> {
        self.find(action).map(|state| state.source)
    }

    /// Where the pointer is, in view units. [`View::to_world`](crate::View::to_world) takes it into the world.
    ///
    /// The game must bind a mouse button, or call [`Game::pointer`](crate::Game::pointer).
    #[track_caller]
    pub fn pointer(&self) -> Option<Vec2> {
        assert!(self.actions.uses_pointer(), "to read the pointer, bind a mouse button or call `Game::pointer`");
        self.state.pointers.iter().find(|(player, _)| usize::from(*player) == self.player).map(|(_, at)| *at)
    }

    /// What was typed since the last tick. The game must call [`Game::text_input`](crate::Game::text_input).
    #[track_caller]
    pub fn text(&self) -> &'w str {
        assert!(self.actions.uses_text(), "to read typed text, call `Game::text_input`");
        &self.state.text
    }

    #[track_caller]
    fn find(&self, name: &str) -> Option<&'w ActionState> {
        if let Err(error) = self.actions.find(name) {
            panic!("{error}");
        }
        self.state.actions.iter().find(|state| usize::from(state.player) == self.player && state.name == name)
    }
}
