//! One row: its fold, its label, its control and its menu.

use egui::{Button, Popup, Rect, Sense, SetOpenCommand, Ui, vec2};
use verbatick_ecs::Value;

use super::Act;
use super::cell::{Icon, cut_right, icon_button, write};
use super::change::Change;
use super::controls::{Desk, is_locked};
use super::rows::{Content, Row};
use super::sections::Section;
use super::shown::{Control, Shown};
use super::spot::{Spot, Step};
use crate::field::Field;
use crate::landmarks::Landmark;
use crate::style::{BAD, WARNING};

const INDENT: f32 = 10.0;
const ARROW: f32 = 14.0;

impl Desk<'_> {
    pub(super) fn line(&mut self, ui: &mut Ui, place: Rect, row: &Row) {
        let visuals = ui.visuals().clone();
        let mut rest = place.shrink2(vec2(0.0, 1.0));
        if row.is_heading {
            ui.painter().rect_filled(rest, 3.0, visuals.widgets.inactive.bg_fill.gamma_multiply(0.75));
        }
        let divide = (place.left() + 0.4 * place.width()).round();
        // However deep it is, some of the label shows.
        let indent =
            (f32::from(row.depth.saturating_sub(u8::from(!row.is_heading))) * INDENT).clamp(0.0, 0.2 * place.width());
        let arrow = Rect::from_min_size(rest.min + vec2(indent, 0.0), vec2(ARROW, rest.height()));
        if matches!(row.content, Content::Note) {
            write(ui, rest.with_min_x(arrow.right()), &row.label, BAD);
            return;
        }
        let handle = if row.is_heading { rest } else { rest.with_max_x(divide) };
        let handle = ui.interact(handle, egui::Id::unique(("inspector fold", &row.path)), Sense::CLICK);
        if let Some(is_open) = row.fold {
            crate::landmarks::mark(ui.ctx(), format!("open {}", row.path), arrow.intersect(ui.clip_rect()));
            if handle.clicked() {
                self.acts.push(Act::Fold(row.path.clone(), !is_open));
            }
            let square = handle.clone().with_new_rect(Rect::from_center_size(arrow.center(), [9.0; 2].into()));
            egui::collapsing_header::paint_default_icon(ui, f32::from(is_open), &square);
        }
        let color = match row {
            Row { differs: true, .. } => BAD,
            Row { is_derived: true, .. } => visuals.weak_text_color(),
            Row { is_heading: true, .. } => visuals.strong_text_color(),
            _ => visuals.text_color(),
        };
        let mut label = rest.with_min_x(arrow.right());
        let Content::Value { section, spot, control, key } = &row.content else {
            write(ui, label, &row.label, color);
            return;
        };
        let is_under_pointer = ui.rect_contains_pointer(place);
        self.menu(ui, cut_right(&mut rest, 14.0), spot, control, is_under_pointer);
        let is_part = matches!(spot.steps.last(), Some(Step::Item(_) | Step::Entry(_)));
        if (is_part || (row.is_heading && !spot.root.is_resource)) && !is_locked(spot) {
            let remove = icon_button(ui, cut_right(&mut rest, 18.0), self.id(spot, "remove"), Icon::Remove, true);
            if remove.landmark(format!("remove {}", spot.path)).on_hover_text("Remove").clicked() {
                self.change(spot, Change::Remove);
            }
        }
        let has_control = !control.options.is_empty() || !matches!(control.shown, Shown::Struct(_) | Shown::Unit);
        label.max.x = if has_control { divide - 4.0 } else { rest.right() };
        let is_mixed = is_mixed(section, spot, control);
        if is_mixed {
            ui.painter().circle_filled(cut_right(&mut label, 8.0).center(), 2.5, WARNING);
            crate::landmarks::mark(ui.ctx(), format!("mixed {}", spot.path), place.intersect(ui.clip_rect()));
        }
        match key {
            Some(key) => self.control(ui, label.shrink2(vec2(0.0, 1.0)), key),
            None => _ = write(ui, label, &row.label, color),
        }
        self.control(ui, rest.with_min_x(divide).shrink2(vec2(0.0, 1.0)), control);
        handle.on_hover_ui(|ui| {
            ui.label(&row.path);
            row.is_derived.then(|| ui.weak("A saved level leaves it out."));
            is_mixed.then(|| ui.weak("The selected entities differ in it."));
        });
    }

    fn menu(&mut self, ui: &Ui, place: Rect, spot: &Spot, control: &Control, is_under_pointer: bool) {
        let button = icon_button(ui, place, self.id(spot, "menu"), Icon::Menu, is_under_pointer);
        let button = button.landmark(format!("menu {}", spot.path));
        let mut popup = Popup::menu(&button).at_pointer_fixed();
        if button.clicked() || (is_under_pointer && ui.input(|input| input.pointer.secondary_clicked())) {
            popup = popup.open_memory(SetOpenCommand::Bool(true));
        }
        popup.show(|ui| {
            let field = |spot: &Spot| Field { entity: self.entity, path: spot.path.clone() };
            let own = matches!(control.shown, Shown::Number(_)).then(|| spot.clone());
            let parts = control.abreast().into_iter().filter(|(_, part)| part.as_f64().is_some()).map(|(spot, _)| spot);
            for number in own.into_iter().chain(parts) {
                let verb = if self.session.watch.plotted.contains(&field(&number)) { "Stop plotting" } else { "Plot" };
                let part = number.path[spot.path.len()..].trim_start_matches('.');
                if ui.button(format!("{verb} {part}").trim_end()).clicked() {
                    self.acts.push(Act::Plot(field(&number)));
                }
            }
            let ask = ui.add_enabled(self.session.run.is_some(), Button::new("Last change"));
            if ask.on_disabled_hover_text("Play the level, or open a replay, first").clicked() {
                self.acts.push(Act::Ask(field(spot)));
            }
            if ui.button("Copy path").clicked() {
                ui.ctx().copy_text(spot.path.clone());
            }
            if let Some(&Step::Item(index)) = spot.steps.last().filter(|_| !is_locked(spot)) {
                ui.separator();
                if ui.add_enabled(index > 0, Button::new("Move up")).clicked() {
                    self.change(spot, Change::Swap(index - 1));
                }
                if ui.button("Move down").clicked() {
                    self.change(spot, Change::Swap(index + 1));
                }
            }
        });
    }
}

/// Whether another selected entity has something else in what this row itself shows.
fn is_mixed(section: &Section, spot: &Spot, control: &Control) -> bool {
    let Some(own) = section.value.as_ref().ok().filter(|_| !section.others.is_empty()).and_then(|it| spot.find(it))
    else {
        return false;
    };
    section.others.iter().filter_map(|other| spot.find(other)).any(|other| match (own, other) {
        (Value::Variant(own, _), Value::Variant(other, _)) => own != other,
        (Value::Struct(_), _) => false,
        (Value::List(own), Value::List(other)) if control.parts() > 0 => own.len() != other.len(),
        _ => own != other,
    })
}
