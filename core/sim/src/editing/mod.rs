//! What an editor needs of the simulation, and what a game can tell one. None of it changes how a game plays.

mod duplicate;
mod edit;
mod modes;

pub use edit::WorldEdit;
pub use modes::Mode;
pub(crate) use modes::ModeSchedules;

/// What a game has declared for its editor.
#[derive(Clone, Default)]
pub(crate) struct Setup {
    /// The systems that were given modes.
    systems: Vec<modes::Declared>,
}
