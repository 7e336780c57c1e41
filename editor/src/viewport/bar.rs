//! The strip of switches above the picture.

use egui::{Button, DragValue, Frame, Margin, Ui};

use super::{Tool, Viewport};
use crate::landmarks::Landmark;
use crate::session::Session;
use crate::style::PANEL;

impl Viewport {
    pub(super) fn show_bar(&mut self, ui: &mut Ui, session: &Session) {
        let spacing = std::mem::replace(&mut ui.spacing_mut().item_spacing.y, 0.0);
        Frame::NONE.fill(PANEL).inner_margin(Margin::symmetric(6, 4)).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = spacing;
            ui.set_width(ui.available_width());
            ui.horizontal_wrapped(|ui| self.show_switches(ui, session));
        });
    }

    fn show_switches(&mut self, ui: &mut Ui, session: &Session) {
        let switch =
            |ui: &mut Ui, is_on, text, does| ui.add(Button::new(text).selected(is_on)).on_hover_text(does).clicked();
        let through_game = self.is_through_game(session);
        if switch(
            ui,
            through_game,
            "Game camera",
            "See what the player sees. The wheel zooms, and the right button pans",
        ) {
            match session.run {
                Some(_) if through_game => _ = self.free_camera(session),
                _ => self.through_game[usize::from(session.run.is_some())] ^= true,
            }
        }
        if switch(ui, false, "Frame", "Show the selection, or the whole level if there is none (F)") {
            self.frame(session);
        }
        let zoom = 100.0 / self.lens(session).point();
        let button = Button::new(format!("{zoom:.0}%")).min_size([56.0, 0.0].into());
        if ui.add(button).on_hover_text("Zoom to a point for each unit").landmark("zoom").clicked() {
            let point = self.lens(session).point();
            self.free_camera(session).zoom_by(point, verbatick_math::Vec2::ZERO);
        }
        ui.separator();
        let is_on = self.tool == Tool::Collider;
        if switch(ui, is_on, "Collider", "Put the handles on the collider alone (C)") {
            self.tool = if is_on { Tool::Object } else { Tool::Collider };
        }
        ui.separator();
        self.grid.shows ^= switch(ui, self.grid.shows, "Grid", "Show the grid");
        self.grid.snaps ^= switch(ui, self.grid.snaps, "Snap", "Keep to the grid (G)");
        let size = DragValue::new(&mut self.grid.size).range(0.01..=4096.0).speed(0.25);
        let size = size.custom_formatter(|size, _| ((size * 100.0).round() / 100.0).to_string());
        ui.add(size).on_hover_text("The grid's size").landmark("grid size");
    }
}
