use serde::{Deserialize, Serialize};
use verbatick_ecs::Entity;

/// Something that a player did to a widget. Changes that the game makes itself are not reported.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct UiEvent {
    /// What happened.
    pub kind: UiEventKind,
    /// The widget, which a click may have despawned.
    pub widget: Entity,
    /// Its id, or nothing.
    pub id: String,
    /// Its label, or nothing.
    pub label: String,
    /// Who did it, counting from 0.
    pub player: u8,
}

/// What a [`UiEvent`] reports.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum UiEventKind {
    /// A button, a toggle, a radio button or an interactive widget was clicked, by any device.
    Clicked,
    /// The value of a toggle, a radio group, a slider, a dropdown or a text input changed.
    Changed,
    /// Enter was pressed in a text input.
    Submitted,
    /// The player moved the focus to it.
    Focused,
}
