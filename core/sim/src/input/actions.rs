use super::{Control, InputSource, PlayerInput, TickInput};
use crate::{Error, Symbol, suggest};

/// What values an action takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ActionKind {
    /// 0 or 1.
    Button,
    /// From −1 to 1.
    Axis,
}

/// One of a game's actions. It belongs to the [`Actions`] that gave it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Action(pub(super) u8);

impl Action {
    /// The action at this place in a list of names, if there can be that many.
    pub fn from_index(index: usize) -> Option<Self> {
        (index < PlayerInput::MAX_ACTIONS).then_some(Self(index as u8))
    }

    /// Its place in [`Actions::iter`].
    pub fn index(self) -> usize {
        self.0.into()
    }
}

#[derive(Clone, Debug)]
pub(super) struct Binding {
    pub(super) player: usize,
    pub(super) action: Action,
    pub(super) control: Control,
    pub(super) sign: i8,
}

/// A game's named actions, and the controls bound to them.
#[derive(Clone, Debug, Default)]
pub struct Actions {
    declared: Vec<(Symbol, ActionKind)>,
    pub(super) bindings: Vec<Binding>,
    last_player: usize,
    pub(crate) pointer: bool,
    pub(crate) text: bool,
}

impl Actions {
    /// How many players the game has.
    pub fn players(&self) -> usize {
        self.last_player + 1
    }

    /// Whether the game reads the pointer. If not, its movements stay out of the input and of replays.
    pub fn uses_pointer(&self) -> bool {
        self.pointer
    }

    /// Whether the game reads typed text. If not, none reaches the input or a replay.
    pub fn uses_text(&self) -> bool {
        self.text
    }

    /// Every action, in the order of declaration.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (Action, &'static str, ActionKind)> {
        self.declared.iter().enumerate().map(|(index, (name, kind))| (Action(index as u8), name.as_str(), *kind))
    }

    /// The action called `name`.
    pub fn find(&self, name: &str) -> Result<Action, Error> {
        self.iter().find(|(_, known, _)| *known == name).map(|(action, ..)| action).ok_or_else(|| {
            Error::invalid(format!("no action {name:?}{}", suggest(name, self.iter().map(|(_, known, _)| known))))
        })
    }

    /// The kind of device that `action` is first bound to for `player`.
    pub fn usual_source(&self, player: usize, action: Action) -> InputSource {
        let binding = self.bindings.iter().find(|binding| binding.player == player && binding.action == action);
        binding.map(|binding| binding.control.source()).unwrap_or_default()
    }

    pub(super) fn name(&self, action: Action) -> Option<Symbol> {
        self.declared.get(action.index()).map(|(name, _)| *name)
    }

    pub(crate) fn admit_player(&mut self, player: usize) -> Result<(), Error> {
        if player >= TickInput::MAX_PLAYERS {
            return Err(Error::invalid(format!("a game has at most {} players", TickInput::MAX_PLAYERS)));
        }
        self.last_player = self.last_player.max(player);
        Ok(())
    }

    pub(crate) fn bind(
        &mut self,
        player: usize,
        name: &str,
        kind: ActionKind,
        controls: &[(Control, i8)],
    ) -> Result<(), Error> {
        self.admit_player(player)?;
        let index = self.declared.iter().position(|(known, _)| *known == name).unwrap_or(self.declared.len());
        let action = Action::from_index(index).ok_or_else(|| {
            Error::invalid(format!("action {name:?}: a game has at most {} actions", PlayerInput::MAX_ACTIONS))
        })?;
        match self.declared.get(index) {
            None => self.declared.push((name.into(), kind)),
            Some((_, known)) if *known == kind => {}
            Some(_) => return Err(Error::invalid(format!("action {name:?} is declared as a button and as an axis"))),
        }
        for &(control, sign) in controls {
            self.pointer |= matches!(control, Control::Mouse(_));
            self.bindings.push(Binding { player, action, control, sign });
        }
        Ok(())
    }
}
