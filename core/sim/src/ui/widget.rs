use serde::{Deserialize, Serialize};
use verbatick_draw::{Borders, Image};
use verbatick_math::clamp;

use super::{Layout, Look};
use crate::{Handle, Scene, Sprite, Symbol};

/// The component of an entity that is part of the UI. Its children are drawn and laid out within it, in order.
///
/// Build a tree of them from [`Node`](super::Node)s. Any field can be changed afterwards.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Widget {
    /// What it is, with its value.
    pub kind: Kind,
    /// What a label, a button, a toggle or a radio button says; the hint of a text input or a dropdown that is empty.
    pub label: String,
    /// Its size and place.
    pub layout: Layout,
    /// Its colours and font.
    pub look: Look,
    /// What shows beside it when the pointer or the focus rests on it.
    pub tooltip: String,
    /// Whether it and its children show. One that does not takes no room.
    pub visible: bool,
    /// Whether it and its children can be used.
    pub enabled: bool,
    /// Whether it can be clicked and focused like a button, though it is no control.
    pub interactive: bool,
    /// Whether it has the focus when its root appears, in place of the first control.
    pub starts_focused: bool,
    /// Whether the [`BACK`](super::BACK) action clicks it.
    pub cancels: bool,
    /// What a click does, besides being reported.
    pub on_click: Vec<OnClick>,
}

/// What a [`Widget`] is.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Kind {
    /// Only its children, over its colour if it has one: a row, a column, a grid, a stack or a plain rectangle.
    #[default]
    Rect,
    /// A framed background, which stops the pointer.
    Panel,
    /// A sprite, stretched over it.
    Image(Box<Sprite>),
    /// An image whose borders keep their size. It stops the pointer.
    #[non_exhaustive]
    NineSlice {
        /// The image.
        image: Handle<Image>,
        /// Where it is cut.
        borders: Borders,
    },
    /// Text.
    #[non_exhaustive]
    Label {
        /// Whether its lines break where there is too little room.
        wraps: bool,
    },
    /// A button.
    Button,
    /// A switch.
    #[non_exhaustive]
    Toggle {
        /// Whether it is on.
        on: bool,
    },
    /// The parent of radio buttons.
    #[non_exhaustive]
    RadioGroup {
        /// Which of them is chosen, from 0.
        selected: u32,
    },
    /// One choice of the radio group that is its parent.
    Radio,
    /// A number that is dragged.
    #[non_exhaustive]
    Slider {
        /// The number.
        value: f32,
        /// Its value at the left.
        min: f32,
        /// Its value at the right.
        max: f32,
        /// What it moves by, or 0 to move freely.
        step: f32,
    },
    /// A bar.
    #[non_exhaustive]
    Progress {
        /// How full it is, from 0 to 1.
        value: f32,
    },
    /// One choice from a list that opens.
    #[non_exhaustive]
    Dropdown {
        /// The list.
        options: Vec<String>,
        /// Which is chosen, from 0.
        selected: u32,
    },
    /// A line of text that is typed.
    #[non_exhaustive]
    TextInput {
        /// The text.
        text: String,
        /// The most graphemes that can be typed into it.
        max_length: u32,
    },
    /// Shows a part of its children, and scrolls along its flow.
    Scroll,
}

/// For widgets that need no id. A game has [`slider`](super::slider) and the like.
#[doc(hidden)]
impl Kind {
    pub fn radio_group(selected: u32) -> Self {
        Self::RadioGroup { selected }
    }

    pub fn slider(value: f32, min: f32, max: f32, step: f32) -> Self {
        Self::Slider { value, min, max, step }
    }

    pub fn progress(value: f32) -> Self {
        Self::Progress { value }
    }

    pub fn dropdown(options: Vec<String>, selected: u32) -> Self {
        Self::Dropdown { options, selected }
    }

    pub fn text_input(text: String, max_length: u32) -> Self {
        Self::TextInput { text, max_length }
    }
}

/// Something that a click does with no system of the game's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum OnClick {
    /// [`GameStates::switch`](crate::GameStates::switch).
    Switch(Symbol),
    /// [`GameStates::push`](crate::GameStates::push).
    Push(Symbol),
    /// [`GameStates::pop`](crate::GameStates::pop).
    Pop,
    /// [`GameStates::act`](crate::GameStates::act).
    Act(Symbol),
    /// [`Level::load`](crate::Level::load).
    Load(Handle<Scene>),
    /// Despawns the widget's root.
    Close,
    /// Sends [`Quit`](crate::Quit).
    Quit,
    /// Sends [`WindowRequest::OpenSettings`](crate::WindowRequest::OpenSettings).
    OpenSettings,
}

impl Default for Widget {
    fn default() -> Self {
        Self::new(Kind::default())
    }
}

impl Widget {
    /// A visible, enabled widget that fits its content.
    pub fn new(kind: Kind) -> Self {
        let (label, layout, look, tooltip, on_click) = Default::default();
        let (visible, enabled, interactive, starts_focused, cancels) = (true, true, false, false, false);
        Self { kind, label, layout, look, tooltip, visible, enabled, interactive, starts_focused, cancels, on_click }
    }

    /// What a text input holds, the chosen option of a dropdown, or else the label.
    pub fn text(&self) -> &str {
        match &self.kind {
            Kind::TextInput { text, .. } => text,
            Kind::Dropdown { options, selected } => options.get(*selected as usize).map_or("", String::as_str),
            _ => &self.label,
        }
    }

    /// Replaces what a text input holds, or else the label.
    pub fn set_text(&mut self, new: impl Into<String>) {
        match &mut self.kind {
            Kind::TextInput { text, .. } => *text = new.into(),
            _ => self.label = new.into(),
        }
    }

    /// The number of a slider or a progress bar, or else 0.
    pub fn value(&self) -> f32 {
        match self.kind {
            Kind::Slider { value, .. } | Kind::Progress { value } => value,
            _ => 0.0,
        }
    }

    /// Sets a slider or a progress bar, within its range.
    pub fn set_value(&mut self, new: f32) {
        match &mut self.kind {
            Kind::Slider { value, min, max, .. } if *min <= *max => *value = clamp(new, *min, *max),
            Kind::Slider { value, min, max, .. } => *value = clamp(new, *max, *min),
            Kind::Progress { value } => *value = clamp(new, 0.0, 1.0),
            _ => {}
        }
    }

    /// Whether it is a toggle that is on.
    pub fn is_on(&self) -> bool {
        matches!(self.kind, Kind::Toggle { on: true })
    }

    /// Sets a toggle.
    pub fn set_on(&mut self, new: bool) {
        if let Kind::Toggle { on } = &mut self.kind {
            *on = new;
        }
    }

    /// The choice of a radio group or a dropdown, or else 0.
    pub fn selected(&self) -> usize {
        match self.kind {
            Kind::RadioGroup { selected } | Kind::Dropdown { selected, .. } => selected as usize,
            _ => 0,
        }
    }

    /// Sets the choice of a radio group or a dropdown. Past the last, nothing is chosen.
    pub fn select(&mut self, index: usize) {
        if let Kind::RadioGroup { selected } | Kind::Dropdown { selected, .. } = &mut self.kind {
            *selected = index.try_into().unwrap_or(u32::MAX);
        }
    }

    /// How far a slider or a bar is filled, from 0 to 1.
    pub(super) fn filled(&self) -> f32 {
        match self.kind {
            Kind::Slider { min, max, .. } if min == max => 0.0,
            Kind::Slider { value, min, max, .. } => clamp((value - min) / (max - min), 0.0, 1.0),
            _ => clamp(self.value(), 0.0, 1.0),
        }
    }

    /// Whether it takes clicks and the focus.
    pub(super) fn is_control(&self) -> bool {
        use Kind::*;
        self.interactive
            || matches!(self.kind, Button | Toggle { .. } | Radio | Slider { .. } | Dropdown { .. } | TextInput { .. })
    }

    /// Whether it keeps the pointer from what is behind it.
    pub(super) fn is_solid(&self) -> bool {
        self.is_control() || matches!(self.kind, Kind::Panel | Kind::NineSlice { .. } | Kind::Scroll)
    }
}

/// The component of the topmost widget of a tree. A widget with no parent is given one.
///
/// A root whose parent has a [`Transform`](crate::Transform) is attached to it: it stands, at its usual size, wherever
/// the camera shows that entity.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Root {
    /// The one player who can use it. Without one, every player can.
    pub player: Option<u8>,
    /// Whether it is left out of the frames that are drawn for other players.
    pub private: bool,
    /// Its layer in the UI pass. Within a layer, the root that appeared last is on top.
    pub layer: i32,
    /// The part of the view that it is laid out in.
    pub area: Area,
    /// Whether it takes all its players' input from the game and from the roots behind it.
    pub modal: bool,
    /// Whether it leaves the keyboard and pads to the game, as the buttons of a HUD should.
    pub pointer_only: bool,
}

impl Root {
    pub(super) fn serves(&self, player: usize) -> bool {
        self.player.is_none_or(|own| usize::from(own) == player)
    }
}

/// A part of the view.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Area {
    /// All of it, which is the whole window if the view expands.
    #[default]
    Screen,
    /// What is inside the theme's [`safe_area`](super::Theme::safe_area).
    Safe,
    /// The size that the game was designed at, in the middle.
    Design,
}
