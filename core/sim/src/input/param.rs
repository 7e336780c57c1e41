use verbatick_ecs::{CompositeParam, ParamItem, Res, World};
use verbatick_math::Vec2;

use super::actions::{Side, Target};
use super::state::ActionState;
use super::{Action, Actions, Binding, Composition, EditKey, InputSource, InputState, TextEdit, Touch};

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
        self.find(action).is_some_and(|state| state.value == 0.0 && state.previous != 0.0)
    }

    /// The kind of device that holds an action, or has just released it.
    #[track_caller]
    pub fn source(&self, action: &str) -> Option<InputSource> {
        self.find(action).filter(|state| state.value != 0.0 || state.previous != 0.0).map(|state| state.source)
    }

    /// Where the pointer is, in view units. [`View::to_world`](crate::View::to_world) takes it into the world.
    ///
    /// The game must bind a mouse button, or call [`Game::pointer`](crate::Game::pointer).
    #[track_caller]
    pub fn pointer(&self) -> Option<Vec2> {
        assert!(self.actions.uses_pointer(), "to read the pointer, bind a mouse button or call `Game::pointer`");
        self.own(&self.state.pointers).next()
    }

    /// How many notches the wheel turned in this tick; a touchpad gives parts of one. Scrolling down or to the right is
    /// positive. The game must call [`Game::wheel`](crate::Game::wheel).
    #[track_caller]
    pub fn wheel(&self) -> Vec2 {
        assert!(self.actions.uses_wheel(), "to read the wheel, call `Game::wheel`");
        self.own(&self.state.wheels).next().unwrap_or_default()
    }

    /// The fingers on the screen, and those lifted in this tick. The game must call
    /// [`Game::touch`](crate::Game::touch).
    #[track_caller]
    pub fn touches(&self) -> impl Iterator<Item = Touch> + use<'w> {
        assert!(self.actions.uses_touch(), "to read touches, call `Game::touch`");
        self.own(&self.state.touches)
    }

    /// Whether the player has a gamepad.
    pub fn has_pad(&self) -> bool {
        self.state.pads.iter().any(|player| usize::from(*player) == self.player)
    }

    /// What was typed since the last tick. The game must call [`Game::text_input`](crate::Game::text_input).
    #[track_caller]
    pub fn text(&self) -> &'w str {
        assert!(self.actions.uses_text(), "to read typed text, call `Game::text_input`");
        &self.state.text
    }

    /// The editing key that was pressed, or repeated, after [`Input::text`] was typed.
    #[track_caller]
    pub fn edit(&self) -> Option<TextEdit> {
        assert!(self.actions.uses_text(), "to read editing keys, call `Game::text_input`");
        self.state.edit
    }

    /// What an input method is composing, while the [`TextEntry`](crate::TextEntry) is open.
    pub fn composition(&self) -> Option<&'w Composition> {
        self.state.composition.as_ref()
    }

    /// The simplest text field: adds what was typed to `line`, up to `most_characters`, and lets Backspace take one
    /// off.
    #[track_caller]
    pub fn type_into(&self, line: &mut String, most_characters: usize) {
        line.extend(self.text().chars().take(most_characters.saturating_sub(line.chars().count())));
        if self.edit().is_some_and(|edit| edit.key == EditKey::Backspace) {
            line.pop();
        }
    }

    /// What presses a button, or pulls an axis toward 1, for a menu or a prompt to show.
    ///
    /// A draw system gets the player's own bindings. A tick gets those that the game declares, on every machine.
    #[track_caller]
    pub fn bindings(&self, action: &str) -> impl Iterator<Item = &'w Binding> + use<'w> {
        self.actions.bindings(self.player, self.action(action))
    }

    /// As [`Input::bindings`], for what pulls an axis toward −1.
    #[track_caller]
    pub fn negative_bindings(&self, action: &str) -> impl Iterator<Item = &'w Binding> + use<'w> {
        self.actions.negative_bindings(self.player, self.action(action))
    }

    /// Whether [`Rebind::next`](crate::Rebind::next) is waiting for a control for this action. Only a draw system can
    /// tell.
    #[track_caller]
    pub fn is_rebinding(&self, action: &str) -> bool {
        self.is_capturing(action, Side::Positive)
    }

    /// As [`Input::is_rebinding`], for the negative side of an axis.
    #[track_caller]
    pub fn is_rebinding_negative(&self, action: &str) -> bool {
        self.is_capturing(action, Side::Negative)
    }

    #[track_caller]
    fn is_capturing(&self, action: &str, side: Side) -> bool {
        self.actions.capturing == Some(Target { player: self.player, action: self.action(action), side })
    }

    fn own<T: Copy>(&self, of_players: &'w [(u8, T)]) -> impl Iterator<Item = T> + use<'w, T> {
        let wanted = self.player;
        of_players.iter().filter(move |(player, _)| usize::from(*player) == wanted).map(|(_, item)| *item)
    }

    #[track_caller]
    fn action(&self, name: &str) -> Action {
        match self.actions.find(name) {
            Ok(action) => action,
            Err(error) => panic!("{error}"),
        }
    }

    #[track_caller]
    fn find(&self, name: &str) -> Option<&'w ActionState> {
        self.action(name);
        self.state.actions.iter().find(|state| usize::from(state.player) == self.player && state.name == name)
    }
}
