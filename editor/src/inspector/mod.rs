//! The panel that shows and edits components and resources.

use egui::Ui;

use crate::session::Session;

#[derive(Default)]
pub(crate) struct Inspector {}

impl Inspector {
    pub(crate) fn show(&mut self, ui: &mut Ui, session: &mut Session) {
        for name in session.selection.primary().into_iter().flat_map(|entity| session.world().components_of(entity)) {
            ui.label(name);
        }
    }
}
