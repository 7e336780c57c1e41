use super::{ActionKind, Control};
use crate::Game;

/// # Input
impl Game {
    /// Binds a control to a button action of the first player. Call it again to bind another.
    pub fn button(self, action: &str, control: impl Into<Control>) -> Self {
        self.button_for(0, action, control)
    }

    /// Binds two controls to an action of the first player that runs from −1 to 1. Call it again to bind two more.
    pub fn axis(self, action: &str, negative: impl Into<Control>, positive: impl Into<Control>) -> Self {
        self.axis_for(0, action, negative, positive)
    }

    /// As [`Game::button`], for any player, counting from 0.
    pub fn button_for(self, player: usize, action: &str, control: impl Into<Control>) -> Self {
        self.bind(player, action, ActionKind::Button, &[(control.into(), 1)])
    }

    /// As [`Game::axis`], for any player, counting from 0.
    pub fn axis_for(
        self,
        player: usize,
        action: &str,
        negative: impl Into<Control>,
        positive: impl Into<Control>,
    ) -> Self {
        self.bind(player, action, ActionKind::Axis, &[(negative.into(), -1), (positive.into(), 1)])
    }

    /// Makes room for players who have no controls on this machine.
    pub fn players(mut self, count: usize) -> Self {
        self.mistakes.extend(self.actions.admit_player(count.saturating_sub(1)).err().map(|error| error.to_string()));
        self
    }

    /// Puts the pointer in the input. Binding a mouse button does so too.
    pub fn pointer(mut self) -> Self {
        self.actions.pointer = true;
        self
    }

    /// Puts typed text in the input, and so in replays.
    pub fn text_input(mut self) -> Self {
        self.actions.text = true;
        self
    }

    fn bind(mut self, player: usize, action: &str, kind: ActionKind, controls: &[(Control, i8)]) -> Self {
        self.mistakes.extend(self.actions.bind(player, action, kind, controls).err().map(|error| error.to_string()));
        self
    }
}
