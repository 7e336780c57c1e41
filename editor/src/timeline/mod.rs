//! The panel that looks back over a run.

use egui::Ui;

use crate::session::Session;

#[derive(Default)]
pub(crate) struct Timeline {}

impl Timeline {
    /// Shown only while there is a run.
    pub(crate) fn show(&mut self, ui: &mut Ui, session: &mut Session) {
        ui.label(format!("Tick {}", session.sim().tick()));
    }
}
