use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{ActionSets, Binding, Control, InputSource, PlayerInput, TickInput};
use crate::{Error, Symbol, suggest};

/// What values an action takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ActionKind {
    /// 0 or 1.
    Button,
    /// From −1 to 1.
    Axis,
    /// From 0 to 1.
    HalfAxis,
}

impl ActionKind {
    fn noun(self) -> &'static str {
        match self {
            Self::Button => "a button",
            Self::Axis => "an axis",
            Self::HalfAxis => "a half axis",
        }
    }
}

/// One of a game's actions. It belongs to the [`Actions`] that gave it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Action(pub(super) u8);

impl Action {
    /// The action at this place in a list of names, if there can be that many.
    #[doc(hidden)]
    pub fn from_index(index: usize) -> Option<Self> {
        (index < PlayerInput::MAX_ACTIONS).then_some(Self(index as u8))
    }

    /// Its place in [`Actions::iter`].
    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// The way that a binding pulls its action.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Side {
    Negative,
    #[default]
    Positive,
}

/// One side of one player's action.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Target {
    pub(super) player: usize,
    pub(super) action: Action,
    pub(super) side: Side,
}

/// A game's named actions, and the controls bound to them.
#[derive(Clone, Debug)]
pub struct Actions {
    declared: Arc<Vec<(Symbol, ActionKind)>>,
    pub(super) bindings: Arc<Vec<(Target, Binding)>>,
    /// The first player's pad bindings that every other player gets too.
    shared: Arc<Vec<(Target, Binding)>>,
    /// Each set with a bit for each of its actions.
    pub(super) sets: Arc<Vec<(Symbol, u64)>>,
    /// A bit for each action that random input leaves alone.
    pub(super) never_random: u64,
    /// What the next control pressed will be bound to.
    pub(super) capturing: Option<Target>,
    players: usize,
    pub(super) stick_dead_zone: f32,
    pub(super) trigger_dead_zone: f32,
    pub(super) pointer: bool,
    pub(super) wheel: bool,
    pub(super) touch: bool,
    pub(super) text: bool,
    /// Whether text is read while the `TextEntry` is open, if at no other time.
    pub(super) text_fields: bool,
    pub(super) rebindable: bool,
}

impl Default for Actions {
    fn default() -> Self {
        Self {
            declared: Arc::default(),
            bindings: Arc::default(),
            shared: Arc::default(),
            sets: Arc::default(),
            never_random: 0,
            capturing: None,
            players: 1,
            stick_dead_zone: 0.2,
            trigger_dead_zone: 0.05,
            pointer: false,
            wheel: false,
            touch: false,
            text: false,
            text_fields: false,
            rebindable: false,
        }
    }
}

impl Actions {
    /// How many players the game has.
    pub fn players(&self) -> usize {
        self.players
    }

    /// Whether the game reads the pointer. If not, its movements stay out of the input and of replays.
    #[doc(hidden)]
    pub fn uses_pointer(&self) -> bool {
        self.pointer
    }

    /// Whether the game reads how far the wheel turns.
    #[doc(hidden)]
    pub fn uses_wheel(&self) -> bool {
        self.wheel
    }

    /// Whether the game reads where each finger is.
    #[doc(hidden)]
    pub fn uses_touch(&self) -> bool {
        self.touch
    }

    /// Whether the game, or a text input of its UI, reads typed text. If not, none reaches the input or a replay.
    #[doc(hidden)]
    pub fn uses_text(&self) -> bool {
        self.text_fields
    }

    /// Whether the game binds anything on a gamepad.
    #[doc(hidden)]
    pub fn uses_pads(&self) -> bool {
        self.bindings.iter().any(|(_, binding)| binding.control().is_on_pad())
    }

    /// Whether random input works an action. It does unless the game [says not](crate::Game::never_at_random).
    #[doc(hidden)]
    pub fn is_for_random_input(&self, action: Action) -> bool {
        self.never_random & (1 << action.index()) == 0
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

    /// What presses a player's button, or pulls their axis toward 1.
    pub fn bindings(&self, player: usize, action: Action) -> impl Iterator<Item = &Binding> {
        self.bound_to(Target { player, action, side: Side::Positive })
    }

    /// What pulls a player's axis toward −1.
    pub fn negative_bindings(&self, player: usize, action: Action) -> impl Iterator<Item = &Binding> {
        self.bound_to(Target { player, action, side: Side::Negative })
    }

    /// The kind of device that `action` is first bound to for `player`.
    #[doc(hidden)]
    pub fn usual_source(&self, player: usize, action: Action) -> InputSource {
        self.bindings(player, action).next().map(|binding| binding.control().source()).unwrap_or_default()
    }

    /// Whether a stick or a trigger can give a player's action a value that is not whole.
    #[doc(hidden)]
    pub fn is_analogue(&self, player: usize, action: Action) -> bool {
        let mut bindings = self.bindings(player, action).chain(self.negative_bindings(player, action));
        self.kind(action) != ActionKind::Button && bindings.any(|binding| binding.control().is_analogue())
    }

    pub(super) fn bound_to(&self, target: Target) -> impl Iterator<Item = &Binding> {
        self.bindings.iter().filter(move |(bound, _)| *bound == target).map(|(_, binding)| binding)
    }

    pub(super) fn name(&self, action: Action) -> Option<Symbol> {
        self.declared.get(action.index()).map(|(name, _)| *name)
    }

    pub(super) fn kind(&self, action: Action) -> ActionKind {
        self.declared.get(action.index()).map_or(ActionKind::Button, |(_, kind)| *kind)
    }

    pub(super) fn sets_of(&self, action: Action) -> impl Iterator<Item = Symbol> {
        self.sets.iter().filter(move |(_, members)| members & (1 << action.0) != 0).map(|(name, _)| *name)
    }

    pub(super) fn is_on(&self, action: Action, switches: &ActionSets) -> bool {
        self.sets_of(action).next().is_none() || self.sets_of(action).any(|set| switches.is_on(&set))
    }

    pub(super) fn admit_player(&mut self, player: usize) -> Result<(), Error> {
        if player >= TickInput::MAX_PLAYERS {
            return Err(Error::invalid(format!("a game has at most {} players", TickInput::MAX_PLAYERS)));
        }
        for player in self.players..=player {
            let copies = self.shared.iter().map(|(target, binding)| (Target { player, ..*target }, binding.clone()));
            Arc::make_mut(&mut self.bindings).extend(copies);
            self.players += 1;
        }
        Ok(())
    }

    /// With no `player`, a pad's control is bound for every player, and any other for the first.
    pub(super) fn bind(
        &mut self,
        player: Option<usize>,
        name: &str,
        kind: ActionKind,
        side: Side,
        binding: Binding,
    ) -> Result<(), Error> {
        self.admit_player(player.unwrap_or(0))?;
        binding.check().map_err(|error| Error::invalid(format!("action {name:?}: {error}")))?;
        let index = self.declared.iter().position(|(known, _)| *known == name).unwrap_or(self.declared.len());
        let action = Action::from_index(index).ok_or_else(|| {
            Error::invalid(format!("action {name:?}: a game has at most {} actions", PlayerInput::MAX_ACTIONS))
        })?;
        match self.declared.get(index) {
            None => Arc::make_mut(&mut self.declared).push((name.into(), kind)),
            Some((_, known)) if *known == kind => {}
            Some((_, known)) => {
                let (first, second) = (known.noun(), kind.noun());
                return Err(Error::invalid(format!("action {name:?} is declared as {first} and as {second}")));
            }
        }
        self.pointer |= matches!(binding.control(), Control::Mouse(_));
        let target = Target { player: player.unwrap_or(0), action, side };
        let mut players = target.player..target.player + 1;
        if player.is_none() && binding.control().is_on_pad() {
            Arc::make_mut(&mut self.shared).push((target, binding.clone()));
            players.end = self.players;
        }
        Arc::make_mut(&mut self.bindings).extend(players.map(|player| (Target { player, ..target }, binding.clone())));
        Ok(())
    }
}
