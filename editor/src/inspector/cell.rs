//! The boxes and little buttons that rows are made of.

use egui::text::{CCursor, CCursorRange, LayoutJob, TextWrapping};
use egui::{Align2, Color32, FontId, Id, Margin, Rect, Response, Sense, Shape, Stroke, TextEdit, Ui, vec2};

use crate::style::{ACCENT, WELL};

#[derive(Clone, Copy)]
pub(super) enum Icon {
    Add,
    Remove,
    Menu,
    Choose,
    GoTo,
}

pub(super) fn font() -> FontId {
    FontId::proportional(13.0)
}

/// Writes one line from the left of `place`, cut short if it must be, and gives its width.
pub(super) fn write(ui: &Ui, place: Rect, text: &str, color: Color32) -> f32 {
    let mut job = LayoutJob::simple_singleline(text.chars().take(120).collect(), font(), color);
    job.wrap = TextWrapping::truncate_at_width(place.width());
    let line = ui.painter().layout_job(job);
    let size = line.size();
    ui.painter().with_clip_rect(place).galley(place.left_center() - vec2(0.0, size.y / 2.0), line, color);
    size.x
}

/// Takes a square's worth off the right of `place`.
pub(super) fn cut_right(place: &mut Rect, width: f32) -> Rect {
    let (rest, cut) = place.split_left_right_at_x(place.right() - width);
    *place = rest;
    cut
}

pub(super) fn paint_well(ui: &Ui, response: &Response) {
    let stroke = if response.hovered() || response.dragged() { ui.visuals().widgets.active.bg_fill } else { WELL };
    ui.painter().rect(response.rect, 3.0, WELL, Stroke::new(1.0, stroke), egui::StrokeKind::Inside);
}

pub(super) fn paint_icon(ui: &Ui, place: Rect, icon: Icon, color: Color32) {
    let (painter, middle) = (ui.painter(), place.center().round());
    let line = |points: &[(f32, f32)]| {
        _ = painter
            .add(Shape::line(points.iter().map(|&(x, y)| middle + vec2(x, y)).collect(), Stroke::new(1.3, color)));
    };
    match icon {
        Icon::Add => [[(-4.0, 0.5), (5.0, 0.5)], [(0.5, -4.0), (0.5, 5.0)]].iter().for_each(|it| line(it)),
        Icon::Remove => [[(-3.5, -3.5), (3.5, 3.5)], [(-3.5, 3.5), (3.5, -3.5)]].iter().for_each(|it| line(it)),
        Icon::Menu => {
            [-4.0, 0.0, 4.0].iter().for_each(|y| _ = painter.circle_filled(middle + vec2(0.0, *y), 1.2, color))
        }
        Icon::Choose => line(&[(-3.5, -1.5), (0.0, 2.0), (3.5, -1.5)]),
        Icon::GoTo => {
            line(&[(-4.5, 0.5), (4.0, 0.5)]);
            line(&[(0.5, -3.0), (4.0, 0.5), (0.5, 4.0)]);
        }
    }
}

/// A button with no face of its own, which the Tab key passes by.
pub(super) fn icon_button(ui: &Ui, place: Rect, id: Id, icon: Icon, is_shown: bool) -> Response {
    let button = ui.interact(place, id, Sense::CLICK);
    if button.hovered() {
        ui.painter().rect_filled(place, 3.0, ui.visuals().widgets.hovered.bg_fill);
        paint_icon(ui, place, icon, Color32::WHITE);
    } else if is_shown {
        paint_icon(ui, place, icon, ui.visuals().weak_text_color());
    }
    button
}

/// A button that shows what is chosen.
pub(super) fn drop_down(ui: &Ui, mut place: Rect, id: Id, text: &str, color: Color32) -> Response {
    let button = ui.interact(place, id, Sense::CLICK);
    ui.painter().rect_filled(place, 3.0, ui.style().interact(&button).bg_fill);
    paint_icon(ui, cut_right(&mut place, 16.0), Icon::Choose, ui.visuals().text_color());
    write(ui, place.with_min_x(place.left() + 5.0), text, color);
    button
}

/// A box to tick, at the left of `place`.
pub(super) fn tick_box(ui: &Ui, place: Rect, id: Id, is_ticked: bool) -> Response {
    let square = Rect::from_center_size(place.left_center() + vec2(8.0, 0.0), vec2(16.0, 16.0));
    let button = ui.interact(square, id, Sense::CLICK);
    paint_well(ui, &button);
    if is_ticked {
        let tick = [(-4.0, 0.0), (-1.0, 3.5), (4.5, -3.5)].map(|(x, y)| square.center() + vec2(x, y));
        ui.painter().add(Shape::line(tick.into(), Stroke::new(1.8, ACCENT)));
    }
    button
}

/// The box while it is being typed in. With `is_new`, all of its text is selected.
pub(super) fn typing_box(ui: &mut Ui, place: Rect, id: Id, text: &mut String, is_new: bool) -> Response {
    if is_new {
        let mut state = TextEdit::load_state(ui.ctx(), id).unwrap_or_default();
        state.cursor.set_char_range(Some(CCursorRange::two(CCursor::new(0), CCursor::new(text.chars().count()))));
        state.clear_undoer();
        TextEdit::store_state(ui.ctx(), id, state);
    }
    let edit = TextEdit::singleline(text).id(id).font(font()).margin(Margin::symmetric(4, 0));
    ui.place(place, edit.align(Align2::LEFT_CENTER).desired_width(place.width()))
}
