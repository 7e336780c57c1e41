//! What an editor needs of the simulation, and what a game can tell one. None of it changes how a game plays.

mod duplicate;
mod edit;
mod engine_hints;
mod forms;
mod gizmos;
mod hint;
mod modes;
mod panel;
mod provenance;

pub use edit::WorldEdit;
pub use forms::{Form, Forms, Turn};
pub use gizmos::{GizmoHandle, Gizmos};
pub use hint::Hint;
pub use modes::Mode;
pub(crate) use modes::ModeSchedules;
pub use panel::{EditorPanel, PanelControls};
pub use provenance::Provenance;
use verbatick_ecs::{ReadSystem, Value, World};

/// What a game has declared for its editor.
#[derive(Clone, Default)]
pub(crate) struct Setup {
    /// The systems that were given modes.
    systems: Vec<modes::Declared>,
    pub(crate) gizmos: Vec<ReadSystem<Gizmos>>,
    hints: Vec<(&'static str, Hint)>,
    panels: Vec<(&'static str, fn(&mut EditorPanel))>,
    /// What each of the game's components that has a default is added as.
    pub(crate) defaults: Vec<(&'static str, fn() -> Option<Value>)>,
}

impl Setup {
    pub(crate) fn mistakes(&self, world: &World) -> Vec<String> {
        hint::mistakes(&self.hints, world)
    }
}

impl crate::Game {
    /// The default of a component that the game registered with one.
    #[doc(hidden)]
    pub fn default_component(&self, name: &str) -> Option<Value> {
        self.editing.defaults.iter().find(|(known, _)| *known == name).and_then(|(_, default)| default())
    }
}
