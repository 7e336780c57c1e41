//! The panel that lists the entities.

mod rows;

use std::collections::BTreeSet;

use egui::{Align2, DragAndDrop, FontId, Rect, Response, ScrollArea, Sense, Stroke, StrokeKind, TextEdit, Ui};
use rows::Row;
pub(crate) use rows::{describe, search};
use verbatick_core::WorldEdit;
use verbatick_ecs::Entity;

use crate::landmarks::Landmark;
use crate::selection::Selection;
use crate::session::Session;
use crate::style::{ACCENT, BAD, ROW};

const INDENT: f32 = 14.0;

/// What is being dragged from the list: the selection.
struct Dragged;

#[derive(Default)]
pub(crate) struct Hierarchy {
    search: String,
    open: BTreeSet<Entity>,
    rows: Vec<Row>,
    /// The revision that `rows` are of.
    listed: Option<(u64, u64)>,
    /// The entity that the list was last scrolled to, or clicked on.
    followed: Option<Entity>,
    /// Whether a row was double-clicked, to see its entity.
    pub(crate) wants_framing: bool,
}

impl Hierarchy {
    pub(crate) fn show(&mut self, ui: &mut Ui, session: &mut Session) {
        let search = TextEdit::singleline(&mut self.search).hint_text("Search names and components");
        if ui.add(search.desired_width(f32::INFINITY)).landmark("search").changed() {
            self.listed = None;
        }
        let revealed = self.reveal_selected(session);
        if self.listed.replace(session.revision()) != Some(session.revision()) {
            self.rows = match self.search.trim() {
                "" => rows::tree(session.world(), &self.open),
                words => rows::found(session.world(), words),
            };
        }
        self.show_heading(ui, session);
        ui.spacing_mut().item_spacing.y = 0.0;
        ScrollArea::vertical().auto_shrink(false).show_rows(ui, ROW, self.rows.len(), |ui, visible| {
            if let Some(index) = revealed.and_then(|entity| self.rows.iter().position(|row| row.entity == entity)) {
                let top = ui.cursor().top() + (index as f32 - visible.start as f32) * ROW;
                ui.scroll_to_rect(Rect::from_x_y_ranges(ui.max_rect().x_range(), top..=top + ROW), None);
            }
            visible.for_each(|index| self.show_row(ui, session, index));
        });
    }

    /// Opens the way to an entity that was selected elsewhere, and gives it.
    fn reveal_selected(&mut self, session: &Session) -> Option<Entity> {
        let selected = session.selection.primary();
        let entity = selected.filter(|_| self.followed != selected);
        self.followed = selected;
        let world = session.world();
        for above in std::iter::successors(world.parent(entity?), |above| world.parent(*above)) {
            if self.open.insert(above) {
                self.listed = None;
            }
        }
        entity
    }

    /// It counts the entities, and takes those that are to have no parent.
    fn show_heading(&self, ui: &mut Ui, session: &mut Session) {
        let text = match session.world().len() {
            _ if DragAndDrop::has_payload_of_type::<Dragged>(ui.ctx()) => "Drop here for no parent".into(),
            all if !self.search.trim().is_empty() => format!("{} of {all} entities", self.rows.len()),
            1 => "1 entity".into(),
            all => format!("{all} entities"),
        };
        let (place, heading) = ui.allocate_exact_size([ui.available_width(), ROW].into(), Sense::hover());
        let (font, color) = (FontId::proportional(12.0), ui.visuals().weak_text_color());
        ui.painter().text(place.left_center(), Align2::LEFT_CENTER, text, font, color);
        take_drop(ui, &heading.landmark("no parent"), session, None);
    }

    fn show_row(&mut self, ui: &mut Ui, session: &mut Session, index: usize) {
        let Row { entity, depth } = self.rows[index];
        let (_, place) = ui.allocate_space([ui.available_width(), ROW].into());
        let row =
            ui.interact(place, ui.scope_id().with(entity), Sense::click_and_drag()).landmark(format!("row {entity}"));
        let (world, is_selected) = (session.world(), session.selection.contains(entity));
        let visuals = ui.visuals().clone();
        if is_selected || row.hovered() {
            let fill = if is_selected { visuals.selection.bg_fill } else { visuals.widgets.inactive.bg_fill };
            ui.painter().rect_filled(place, 3.0, fill);
        }
        let left = place.left() + f32::from(depth) * INDENT;
        if self.search.trim().is_empty() && !world.children(entity).is_empty() {
            self.show_arrow(ui, Rect::from_x_y_ranges(left..=left + INDENT, place.y_range()), entity);
        }
        let (painter, font) = (ui.painter(), FontId::proportional(13.0));
        let (end, small) = (place.right_center() - egui::vec2(8.0, 0.0), FontId::proportional(11.0));
        let id = painter.text(end, Align2::RIGHT_CENTER, entity, small, visuals.weak_text_color());
        let differs = session.watch.differing.iter().any(|(field, _)| field.entity == Some(entity));
        let color = if differs { BAD } else { visuals.widgets.inactive.text_color() };
        let room = painter.with_clip_rect(place.with_max_x(id.left() - 4.0));
        room.text([left + INDENT, place.center().y].into(), Align2::LEFT_CENTER, describe(world, entity), font, color);

        if row.clicked() || ((row.drag_started() || row.secondary_clicked()) && !is_selected) {
            self.select(ui, session, index);
        }
        self.wants_framing |= row.double_clicked();
        row.dnd_set_drag_payload(Dragged);
        if !is_selected && take_drop(ui, &row, session, Some(entity)) {
            self.open.insert(entity);
        }
        row.context_menu(|ui| {
            if ui.button("Duplicate").clicked() {
                session.duplicate_selection();
            }
            if ui.button("Delete").clicked() {
                session.delete_selection();
            }
        });
    }

    fn show_arrow(&mut self, ui: &mut Ui, place: Rect, entity: Entity) {
        let arrow = ui.interact(place, ui.scope_id().with((entity, "open")), Sense::click());
        let arrow = arrow.landmark(format!("open {entity}"));
        if arrow.clicked() {
            if !self.open.remove(&entity) {
                self.open.insert(entity);
            }
            self.listed = None;
        }
        let square = arrow.with_new_rect(Rect::from_center_size(place.center(), [10.0; 2].into()));
        egui::collapsing_header::paint_default_icon(ui, f32::from(self.open.contains(&entity)), &square);
    }

    fn select(&mut self, ui: &Ui, session: &mut Session, index: usize) {
        let (entity, keys) = (self.rows[index].entity, ui.input(|input| input.modifiers));
        let anchor = || self.rows.iter().position(|row| Some(row.entity) == session.selection.primary());
        match keys.shift.then(anchor).flatten() {
            Some(anchor) => {
                let between = self.rows[anchor.min(index)..=anchor.max(index)].iter().map(|row| row.entity);
                session.selection.extend(between.chain([entity]));
            }
            None if keys.command => session.selection.toggle(entity),
            None => session.selection = Selection::of([entity]),
        }
        self.followed = session.selection.primary();
    }
}

/// Gives the selection this parent if it is dropped on `target`, and says whether it was.
fn take_drop(ui: &Ui, target: &Response, session: &mut Session, parent: Option<Entity>) -> bool {
    if target.dnd_hover_payload::<Dragged>().is_some() {
        ui.painter().rect_stroke(target.rect, 3.0, Stroke::new(1.5, ACCENT), StrokeKind::Inside);
    }
    let is_dropped = target.dnd_release_payload::<Dragged>().is_some();
    if is_dropped {
        let moving = session.selection.roots(session.world()).filter(|it| session.world().parent(*it) != parent);
        session.edit("Reparent", moving.map(|entity| WorldEdit::Reparent { entity, parent }).collect());
    }
    is_dropped
}
