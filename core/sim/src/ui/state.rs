//! What the UI keeps in the world, besides its widgets.

use serde::{Deserialize, Serialize};
use verbatick_ecs::Entity;
use verbatick_math::{Rect, Vec2};

use super::{Theme, UiEvent};
use crate::Symbol;

/// Where the layout put a widget.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Placed {
    /// Before anything around it is scrolled or attached.
    pub(super) rect: Rect,
    /// How far its children are scrolled, and how far they can be.
    pub(super) scroll: Vec2,
    pub(super) range: Vec2,
    /// For a root: where the entity that it is attached to shows.
    pub(super) shift: Vec2,
    /// For a root: whether anything in it can take the focus.
    pub(super) has_controls: bool,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct UiState {
    /// From the back to the front.
    pub(super) roots: Vec<Entity>,
    /// The roots spawned since the last layout, in order. Slots are reused, so those would not tell which is newest.
    pub(super) arrivals: Vec<Entity>,
    /// The roots that must be laid out again.
    pub(super) stale: Vec<Entity>,
    /// The view's size and the theme of the last layout.
    pub(super) laid_for: Option<(Vec2, Theme)>,
    pub(super) layouts: u64,
    pub(super) seats: Vec<Seat>,
    /// Those of this tick.
    pub(super) events: Vec<UiEvent>,
    /// What the game has asked to have the focus.
    pub(super) wanted_focus: Option<Entity>,
    pub(super) wanted_in_sight: Vec<Entity>,
    /// Whether it was a text input that opened the `TextEntry`.
    pub(super) holds_entry: bool,
}

/// One player's use of the UI.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Seat {
    /// The roots that they can use, from the back to the front.
    pub(super) live: Vec<Entity>,
    /// Whether the first of those is modal.
    pub(super) modal: bool,
    /// The frontmost of those that takes the focus.
    pub(super) top: Option<Entity>,
    pub(super) focus: Option<Entity>,
    /// Whether it was they who put the focus there.
    pub(super) moved_focus: bool,
    /// What had the focus before other roots appeared, the latest last.
    pub(super) earlier: Vec<Entity>,
    /// Whether the pointer was used since the keys were, which hides the focus.
    pub(super) by_pointer: bool,
    pub(super) pointer: Option<Vec2>,
    /// Whether `hovered` and `struck` are true of `pointer`.
    pub(super) tested: bool,
    /// The frontmost widget under the pointer that is solid or has a tooltip.
    pub(super) hovered: Option<Entity>,
    /// The frontmost that is solid.
    pub(super) struck: Option<Entity>,
    /// The tick at which the wait for a tooltip began.
    pub(super) resting_since: u64,
    pub(super) drag: Option<Drag>,
    /// What the accept action holds down.
    pub(super) accepting: Option<Entity>,
    pub(super) push: Option<Push>,
    pub(super) list: Option<OpenList>,
    pub(super) editing: Option<Editing>,
    /// The game's actions whose press the UI took, each with whether it is negative.
    pub(super) withheld: Vec<(Symbol, bool)>,
    /// The fingers that came down on the UI.
    pub(super) fingers: Vec<u8>,
}

impl Seat {
    pub(super) fn has_pointer(&self) -> bool {
        self.modal || self.struck.is_some() || self.drag.is_some() || self.list.is_some()
    }
}

/// The pointer's button is down, and the UI has captured it.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Drag {
    pub(super) widget: Entity,
    pub(super) grip: Grip,
    /// Where the pointer was when it took this grip.
    pub(super) from: Vec2,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Grip {
    /// Nothing will come of it.
    Spent,
    /// Letting go over the widget clicks it.
    Press,
    Slider,
    Selection,
    /// Letting go over an option chooses it.
    List,
    /// A scroll bar on an axis, and how far its area was scrolled.
    Bar(u8, f32),
    /// What is in a scroll area, and how far that was scrolled.
    Content(Vec2),
}

/// A direction that is held.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Push {
    pub(super) way: Way,
    /// Absent if it was held before there was a focus to move, so that it does not repeat.
    pub(super) since: Option<u64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Way {
    Left,
    Right,
    Up,
    Down,
    Previous,
    Next,
}

impl Way {
    pub(super) fn is_forward(self) -> bool {
        matches!(self, Self::Right | Self::Down | Self::Next)
    }

    /// Its axis, unless it follows the order of the tree.
    pub(super) fn axis(self) -> Option<usize> {
        match self {
            Self::Left | Self::Right => Some(0),
            Self::Up | Self::Down => Some(1),
            Self::Previous | Self::Next => None,
        }
    }
}

/// The list of the dropdown that has the focus.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct OpenList {
    pub(super) highlighted: u32,
    /// How many options are scrolled off its top.
    pub(super) scrolled: f32,
}

/// The caret of the text input that has the focus. Places are bytes, between graphemes.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct Editing {
    pub(super) caret: u32,
    /// The other end of the selection.
    pub(super) anchor: u32,
    /// How far the text is moved left, to keep the caret in sight.
    pub(super) scroll: f32,
    /// The tick at which the caret last moved.
    pub(super) since: u64,
    /// The tick of the last click in the text.
    pub(super) clicked: Option<u64>,
}

impl Editing {
    pub(super) fn selection(&self) -> std::ops::Range<usize> {
        self.caret.min(self.anchor) as usize..self.caret.max(self.anchor) as usize
    }
}
