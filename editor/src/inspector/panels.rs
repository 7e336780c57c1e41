//! The tabs that a game adds.

use std::ops::RangeInclusive;

use egui::{Id, Response, ScrollArea, Slider, SliderClamping, Ui};
use verbatick_core::PanelControls;

use crate::landmarks::{Landmark, mark};
use crate::session::Session;
use crate::style::BAD;

struct Controls<'a> {
    ui: &'a mut Ui,
    /// The text of the control that was worked, and the gesture if it goes on.
    worked: Option<(String, Option<Id>)>,
}

impl Controls<'_> {
    fn note(&mut self, text: &str, is_worked: bool, gesture: Option<Id>) -> bool {
        if is_worked {
            self.worked = Some((text.into(), gesture));
        }
        is_worked
    }
}

impl PanelControls for Controls<'_> {
    fn label(&mut self, text: &str) {
        self.ui.label(text);
    }

    fn button(&mut self, text: &str) -> bool {
        let is_clicked = self.ui.button(text).landmark(text).clicked();
        self.note(text, is_clicked, None)
    }

    fn toggle(&mut self, text: &str, value: &mut bool) -> bool {
        let is_changed = self.ui.checkbox(value, text).landmark(text).changed();
        self.note(text, is_changed, None)
    }

    fn slider(&mut self, text: &str, value: &mut f32, range: RangeInclusive<f32>) -> bool {
        self.ui.label(text);
        let width = (self.ui.available_width() - 72.0).clamp(40.0, 400.0);
        self.ui.spacing_mut().slider_width = width;
        // A value that is out of range already is no edit.
        let slider: Response =
            self.ui.add(Slider::new(value, range).clamping(SliderClamping::Edits).trailing_fill(true));
        mark(self.ui.ctx(), text, slider.rect.with_max_x(slider.rect.left() + width));
        self.note(text, slider.changed(), Some(Id::unique(("panel slider", text))))
    }
}

pub(super) fn show(ui: &mut Ui, session: &mut Session, title: &str) {
    ScrollArea::vertical().id_salt(title).auto_shrink(false).show(ui, |ui| {
        let selected = Vec::from_iter(session.selection.living(session.world()));
        let mut controls = Controls { ui, worked: None };
        match (session.game.show_panel(title, session.world(), &selected, &mut controls), controls.worked) {
            (Ok(edits), Some((label, Some(gesture)))) => session.adjust(gesture, &label, edits),
            (Ok(edits), Some((label, None))) => session.edit(&label, edits),
            (Ok(edits), None) if edits.is_empty() => {}
            // It would bury every other step, and undoing it would make it again.
            (Ok(_), None) => {
                _ = ui.colored_label(BAD, "A panel may change the world only when one of its controls is worked.")
            }
            (Err(cause), Some(_)) => _ = session.report(Err::<(), _>(cause)),
            (Err(cause), None) => _ = ui.colored_label(BAD, cause.to_string()),
        }
    });
}
