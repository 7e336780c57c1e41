//! Lays out the ruler and the rows, and takes the pointer: scrubbing, panning and zooming.

use egui::{
    Align2, Button, Color32, FontId, PointerButton, Rangef, Rect, ScrollArea, Sense, Shape, Stroke, Tooltip, Ui, pos2,
    vec2,
};
use verbatick_math::{exp, max};

use super::axis::{Axis, Zoom};
use super::lanes::{Lane, PLOT_HEIGHT, TRACK_HEIGHT, color_of, number, plot_color};
use crate::field::Field;
use crate::landmarks::{self, Landmark};
use crate::run::{Past, Run};
use crate::style::{BAD, ROW, WARNING, WELL};

/// The width of the rows' names.
const NAMES: f32 = 212.0;
/// Between the ends of the axis and the edges of the rows.
const MARGIN: f32 = 10.0;

#[derive(Default)]
pub(super) struct Chart {
    pub(super) zoom: Zoom,
    /// By how much the buttons have asked to magnify.
    pub(super) magnify: Option<f32>,
    /// The tick that was last kept in view.
    followed: u64,
}

impl Chart {
    /// `faults` are the ticks to mark as such.
    pub(super) fn show(&mut self, ui: &mut Ui, run: &mut Run, plotted: &mut Vec<Field>, faults: &[u64]) {
        let area = ui.available_rect_before_wrap();
        let well = area.with_min_x(area.left() + NAMES.clamp(0.0, max(0.3 * area.width(), 0.0)));
        if well.width() < 4.0 * MARGIN || well.height() < ROW {
            return;
        }
        let (past, rate) = (run.past(), u64::from(run.sim().tick_rate()));
        // A play has room to grow, so that its first seconds do not rush by.
        let least = if run.opened().is_some() { 0 } else { 4 * rate };
        let (ticks, across) = (past.first()..=past.last(), well.x_range().shrink(MARGIN));
        let axis_of = |zoom: Zoom| zoom.axis(ticks.clone(), least, across);
        if std::mem::replace(&mut self.followed, run.target()) != run.target() {
            self.zoom = axis_of(self.zoom).showing(run.target());
        }
        if let Some(factor) = self.magnify.take() {
            let axis = axis_of(self.zoom);
            self.zoom = axis.zoomed(factor, across.clamp(axis.x(run.target() as f64)));
        }
        let axis = axis_of(self.zoom);

        ui.painter().rect_filled(well, 3.0, WELL);
        ui.spacing_mut().item_spacing.y = 0.0;
        let mut rows = Rows { axis: &axis, well, past, scrubbed: None, pan: 0.0 };
        let (ruler, _) = rows.add(ui, "scrubber", ROW + 2.0, |lane, ui| {
            lane.ruler(past, rate, ui);
            None
        });
        ScrollArea::vertical()
            .auto_shrink(false)
            .min_scrolled_height(0.0)
            .show(ui, |ui| rows.add_all(ui, run, plotted));
        let (scrubbed, pan) = (rows.scrubbed, rows.pan);

        let painter = ui.painter().with_clip_rect(well);
        let pin = |tick: u64, color: Color32| {
            let (x, top) = (axis.x(tick as f64), well.top());
            painter.vline(x, well.y_range(), Stroke::new(1.0, color));
            let head = vec![pos2(x - 4.5, top), pos2(x + 4.5, top), pos2(x, top + 7.0)];
            painter.add(Shape::convex_polygon(head, color, Stroke::NONE));
        };
        faults.iter().for_each(|tick| pin(*tick, BAD));
        if !faults.contains(&run.target()) {
            pin(run.target(), Color32::WHITE);
        }

        self.steer(ui, &axis, well, ruler, pan);
        if let Some(tick) = scrubbed {
            run.seek(tick);
            // A drag moves the view only once it is past an end.
            self.followed = if axis.in_view().contains(&run.target()) { run.target() } else { self.followed };
        }
    }

    fn steer(&mut self, ui: &Ui, axis: &Axis, well: Rect, ruler: Rect, mut pan: f32) {
        if let Some(at) = ui.ctx().pointer_hover_pos().filter(|_| ui.rect_contains_pointer(well)) {
            let (wheel, pinch) = ui.input(|input| (input.smooth_scroll_delta(), input.zoom_delta()));
            // Over the rows, the wheel scrolls them.
            let factor = if ruler.contains(at) { pinch * exp(wheel.y / 150.0) } else { pinch };
            pan += wheel.x;
            if factor != 1.0 {
                self.zoom = axis.zoomed(factor, axis.across.clamp(at.x));
            }
        }
        if pan != 0.0 {
            self.zoom = axis.panned(pan);
        }
    }
}

struct Rows<'a> {
    axis: &'a Axis,
    well: Rect,
    past: &'a Past,
    /// The tick that the pointer is held on.
    scrubbed: Option<u64>,
    pan: f32,
}

impl Rows<'_> {
    fn add_all(&mut self, ui: &mut Ui, run: &Run, plotted: &mut Vec<Field>) {
        let (past, world) = (self.past, run.sim().world());
        for (index, series) in past.plots().iter().enumerate() {
            let (field, color) = (series.field(), plot_color(index));
            let (_, head) =
                self.add(ui, &format!("plot {}", field.path), PLOT_HEIGHT, |lane, ui| lane.plot(series, color, ui));
            let [title, value] = [4.0, 4.0 + TRACK_HEIGHT]
                .map(|down| Rect::from_min_size(head.min + vec2(0.0, down), vec2(head.width(), TRACK_HEIGHT)));
            let close = title.with_min_x(title.right() - TRACK_HEIGHT);
            name(ui, title.with_max_x(close.left()), &field.title(world), color);
            let now = field.read(world).map(|now| now.as_f64().map_or_else(|| now.to_string(), number));
            let mut now = now.unwrap_or_else(|| "absent".into());
            let bounds = series.bounds(self.axis.in_view()).map(|bounds| bounds.map(number));
            now.extend(bounds.map(|[least, most]| format!("   ({least} to {most})")));
            name(ui, value, &now, Color32::TRANSPARENT);
            let close = ui.place(close, Button::new("×").small().frame(false)).on_hover_text("Stop plotting this");
            if close.landmark(format!("unplot {}", field.path)).clicked() {
                plotted.retain(|known| known != field);
            }
        }
        if !past.tape().edits().is_empty() {
            let (_, head) = self.add(ui, "track edits", TRACK_HEIGHT, |lane, _| lane.edits(past, world));
            name(ui, head, "edits", WARNING);
        }
        for (kind, title, marks) in past.tracks().iter() {
            let (_, head) = self.add(ui, &format!("track {title}"), TRACK_HEIGHT, |lane, _| lane.marks(marks, kind));
            name(ui, head, &title, color_of(kind));
        }
        // What is left scrubs as well.
        self.add(ui, "no track", max(ui.clip_rect().bottom() - ui.cursor().top() - 4.0, 0.0), |_, _| None);
    }

    /// Gives the row's lane, and the place for its name. `draw` gives its tooltip.
    fn add(
        &mut self,
        ui: &mut Ui,
        id: &str,
        height: f32,
        draw: impl FnOnce(&Lane, &Ui) -> Option<String>,
    ) -> (Rect, Rect) {
        let (own, row) = ui.allocate_space(vec2(ui.available_width(), height));
        let (place, head) = (row.with_min_x(self.well.left()), row.with_max_x(self.well.left() - 4.0));
        let response = ui.interact(place, own, Sense::DRAG | Sense::CLICK);
        if ui.is_rect_visible(place) {
            let painter = ui.painter().with_clip_rect(place);
            painter.hline(place.x_range(), place.top() + 0.5, Stroke::new(1.0, Color32::from_white_alpha(8)));
            let lane =
                Lane { painter, axis: self.axis, down: row.y_range(), pointer: response.hover_pos().map(|at| at.x) };
            if let Some(tip) = draw(&lane, ui).filter(|_| !response.is_pointer_button_down_on()) {
                // At once, so that a sweep along a row reads it out.
                Tooltip::for_widget(&response).at_pointer().gap(12.0).show(|ui| {
                    ui.set_max_width(ui.spacing().tooltip_width);
                    ui.label(tip);
                });
            }
            let [first, last] = [self.past.first(), self.past.last()].map(|tick| self.axis.x(tick as f64));
            landmarks::mark(
                ui.ctx(),
                id,
                Rect::from_x_y_ranges(Rangef::new(first, max(last, first + 0.01)), row.y_range()),
            );
        }
        let is_held = response.is_pointer_button_down_on() && ui.input(|input| input.pointer.primary_down());
        if let Some(at) = response.interact_pointer_pos().filter(|_| is_held || response.clicked()) {
            self.scrubbed = Some(self.axis.tick(at.x));
        }
        if response.dragged_by(PointerButton::Middle) || response.dragged_by(PointerButton::Secondary) {
            self.pan += response.drag_delta().x;
        }
        (place, head)
    }
}

fn name(ui: &Ui, place: Rect, text: &str, color: Color32) {
    let painter = ui.painter().with_clip_rect(place);
    painter.circle_filled(place.left_center() + vec2(5.0, 0.0), 3.0, color);
    let (start, font) = (place.left_center() + vec2(14.0, 0.0), FontId::proportional(12.0));
    if painter.text(start, Align2::LEFT_CENTER, text, font, ui.visuals().text_color()).right() > place.right() {
        ui.interact(place, ui.scope_id().with((text, place.top() as i32)), Sense::hover()).on_hover_text(text);
    }
}
