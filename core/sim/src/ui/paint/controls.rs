//! How each kind of widget looks.

use verbatick_draw::{Align, Color, Outline, Stroke};
use verbatick_math::{Rect, Vec2, lerp, max, vec2};

use super::{Figure, Painter};
use crate::ui::interact::Shown;
use crate::ui::parts::{self, Bar};
use crate::ui::state::{Editing, Grip, Seat};
use crate::ui::{Kind, Widget};
use crate::{Pen, Sprite, Time, Transform};

/// The seconds for which a caret shows, and then for which it does not.
const BLINK: f32 = 0.53;

impl Painter<'_> {
    pub(super) fn widget(&self, pen: &mut Pen, figure: &Figure) {
        let (theme, &Figure { widget, rect, inner, .. }) = (self.theme, figure);
        let (look, text) = (&widget.look, self.text_color(figure));
        let radius = look.radius.unwrap_or(match widget.kind {
            Kind::Panel => 2.0 * theme.radius,
            Kind::Button | Kind::Dropdown { .. } | Kind::TextInput { .. } => theme.radius,
            _ => 0.0,
        });
        match &widget.kind {
            Kind::Toggle { on } => return self.switch(pen, figure, *on),
            Kind::Radio => return self.radio(pen, figure),
            Kind::Slider { .. } => return self.slider(pen, figure),
            Kind::Progress { .. } => return self.bar(pen, figure, inner, inner.width() * widget.filled()),
            Kind::TextInput { .. } => return self.field(pen, figure, radius),
            Kind::Panel => {
                let colors =
                    [figure.color([theme.panel, theme.hover, theme.pressed]), look.border.unwrap_or(theme.border)];
                self.sheet(pen, figure, rect, radius, colors, self.tree.root(figure.entity).is_some());
                return self.ring(pen, figure, rect, radius);
            }
            Kind::Button | Kind::Dropdown { .. } => {
                figure.fill(pen, rect, radius, figure.color([theme.control, theme.hover, theme.pressed]));
            }
            Kind::NineSlice { image, borders } => {
                let tint = figure.color([Color::WHITE, Color::WHITE, Color::hex(0xcccccc)]);
                pen.color(figure.faded(tint)).nine_slice(*image, rect, *borders);
            }
            _ => figure.fill(pen, rect, radius, figure.color([Color::TRANSPARENT; 3])),
        }
        match &widget.kind {
            Kind::Label { .. } => figure.write(pen, &widget.label, inner, look.text_align.unwrap_or(Align::Left), text),
            Kind::Button => figure.write(pen, &widget.label, inner, look.text_align.unwrap_or(Align::Center), text),
            Kind::Dropdown { .. } => self.dropdown(pen, figure),
            Kind::Image(sprite) => {
                let (size, anchor, tint) = (Some(inner.size()), Vec2::splat(0.5), figure.faded(sprite.tint));
                pen.sprite(inner.center(), &Sprite { size, anchor, tint, ..(**sprite).clone() });
            }
            _ => {}
        }
        look.border.into_iter().for_each(|border| figure.frame(pen, rect, radius, theme.line, border));
        self.ring(pen, figure, rect, radius);
    }

    pub(super) fn text_color(&self, figure: &Figure) -> Color {
        figure.widget.look.text_color.unwrap_or(self.theme.text)
    }

    pub(super) fn accent(&self, figure: &Figure) -> Color {
        let accent = figure.widget.look.accent.unwrap_or(self.theme.accent);
        match (figure.pressed, figure.hovered) {
            (true, _) => accent.lerp(Color::BLACK, 0.15),
            (_, true) => accent.lerp(Color::WHITE, 0.18),
            _ => accent,
        }
    }

    /// Draws the label of a switch or a radio button, and gives the place of the mark, which is `ems` in size.
    fn labelled_mark(&self, pen: &mut Pen, figure: &Figure, ems: Vec2) -> Rect {
        let (size, inner) = (vec2(figure.set.ems(ems.x), figure.set.ems(ems.y)), figure.inner);
        let mark = Rect::new(inner.min.x, (inner.center().y - 0.5 * size.y).round(), size.x, size.y);
        let room = Rect { min: vec2(mark.max.x + figure.set.ems(parts::BESIDE), inner.min.y), ..inner };
        figure.write(pen, &figure.widget.label, room, Align::Left, self.text_color(figure));
        self.ring(pen, figure, mark, size.y);
        mark
    }

    /// The background of a mark that is on or off.
    fn well(&self, pen: &mut Pen, figure: &Figure, mark: Rect, on: bool) {
        let theme = self.theme;
        if on {
            return figure.fill(pen, mark, mark.height(), self.accent(figure));
        }
        figure.fill(pen, mark, mark.height(), figure.color([theme.field, theme.pressed, theme.field]));
        let edge = if figure.hovered { theme.muted } else { theme.border.lerp(theme.muted, 0.35) };
        figure.frame(pen, mark, mark.height(), theme.line, figure.widget.look.border.unwrap_or(edge));
    }

    fn switch(&self, pen: &mut Pen, figure: &Figure, on: bool) {
        let track = self.labelled_mark(pen, figure, parts::SWITCH);
        self.well(pen, figure, track, on);
        let (side, theme) = (track.height(), self.theme);
        let knob = Rect::new(if on { track.max.x - side } else { track.min.x }, track.min.y, side, side);
        figure.fill(
            pen,
            knob.grown(-side * if on { 0.14 } else { 0.2 }),
            side,
            if on { Color::WHITE } else { theme.muted },
        );
    }

    fn radio(&self, pen: &mut Pen, figure: &Figure) {
        let is_chosen = |(group, place)| self.tree.widget(group).map(Widget::selected) == Some(place);
        let on = self.tree.place_in_group(figure.entity).is_some_and(is_chosen);
        let mark = self.labelled_mark(pen, figure, Vec2::splat(parts::KNOB));
        self.well(pen, figure, mark, on);
        if on {
            figure.fill(pen, mark.grown(-0.29 * mark.height()), mark.height(), Color::WHITE);
        }
    }

    /// A track, of which the first `filled` units are filled.
    fn bar(&self, pen: &mut Pen, figure: &Figure, track: Rect, filled: f32) {
        let look = &figure.widget.look;
        let radius = look.radius.unwrap_or(track.height());
        figure.fill(pen, track, radius, look.color.unwrap_or(self.theme.field));
        if filled > 0.0 {
            // A sliver is cut from the round end, since a narrower shape would stick out of it.
            let part = |width| Rect::new(track.min.x, track.min.y, width, track.height());
            pen.within(Transform::IDENTITY, |pen| {
                if filled < track.height() {
                    pen.clip(part(filled));
                }
                figure.fill(pen, part(max(filled, track.height())).intersection(track), radius, self.accent(figure));
            });
        }
        look.border.into_iter().for_each(|border| figure.frame(pen, track, radius, self.theme.line, border));
    }

    fn slider(&self, pen: &mut Pen, figure: &Figure) {
        let ((left, right), inner) = (parts::travel(figure.widget, figure.rect, self.theme), figure.inner);
        let (x, thickness) = (lerp(left, right, figure.widget.filled()), max(figure.set.ems(0.4), 2.0));
        let track = Rect::new(inner.min.x, (inner.center().y - 0.5 * thickness).round(), inner.width(), thickness);
        self.bar(pen, figure, track, x - track.min.x);
        let knob = Rect::centered(vec2(x, track.center().y), Vec2::splat(figure.set.ems(parts::KNOB)));
        // Opaque even when disabled, so that the track does not show through.
        let white = self.theme.panel.lerp(Color::WHITE, figure.strength);
        pen.color(white).rounded_rect(knob, knob.height());
        let dot = if figure.hovered || figure.pressed { 0.22 } else { 0.3 };
        figure.fill(pen, knob.grown(-dot * knob.height()), knob.height(), self.accent(figure));
        self.ring(pen, figure, knob, knob.height());
    }

    /// What a dropdown or a field holds, or else its hint.
    fn value(&self, pen: &mut Pen, figure: &Figure, room: Rect) {
        match figure.widget.text() {
            "" => figure.write(pen, &figure.widget.label, room, Align::Left, self.theme.muted),
            text => figure.write(pen, text, room, Align::Left, self.text_color(figure)),
        }
    }

    fn dropdown(&self, pen: &mut Pen, figure: &Figure) {
        let (inner, em) = (figure.inner, figure.set.em);
        let text_end = inner.max.x - figure.set.ems(parts::ARROW);
        pen.within(Transform::IDENTITY, |pen| {
            self.value(
                pen.clip(Rect { min: figure.rect.min, max: vec2(text_end + 0.4 * em, figure.rect.max.y) }),
                figure,
                inner,
            );
        });
        let is_open = self.seats.iter().any(|seat| seat.list.is_some() && seat.focus == Some(figure.entity));
        let (middle, reach) =
            (vec2(inner.max.x - 0.35 * em, inner.center().y), vec2(0.3, if is_open { -0.15 } else { 0.15 }) * em);
        let points = [vec2(-1.0, -1.0), vec2(0.0, 1.0), vec2(1.0, -1.0)].map(|corner| middle + corner * reach);
        pen.color(figure.faded(self.text_color(figure)))
            .stroke(Outline::polyline(points), Stroke::new(0.1 * em).round());
    }

    fn field(&self, pen: &mut Pen, figure: &Figure, radius: f32) {
        let (theme, &Figure { widget, rect, inner, .. }) = (self.theme, figure);
        let editing = self.seats.iter().filter(|seat| seat.focus == Some(figure.entity)).find_map(|seat| seat.editing);
        figure.fill(pen, rect, radius, widget.look.color.unwrap_or(theme.field));
        let (width, edge) = match editing {
            Some(_) => (1.5 * theme.line, widget.look.accent.unwrap_or(theme.accent)),
            None if figure.hovered => (theme.line, theme.muted),
            None => (theme.line, widget.look.border.unwrap_or(theme.border)),
        };
        figure.frame(pen, rect, radius, width, edge);
        pen.within(Transform::IDENTITY, |pen| {
            pen.clip(Rect {
                min: vec2(inner.min.x - theme.line, rect.min.y),
                max: vec2(inner.max.x + 2.0 * theme.line, rect.max.y),
            });
            match editing {
                Some(editing) => self.edited(pen, figure, editing),
                None => self.value(pen, figure, inner),
            }
        });
        if editing.is_none() {
            self.ring(pen, figure, rect, radius);
        }
    }

    fn edited(&self, pen: &mut Pen, figure: &Figure, editing: Editing) {
        let (theme, set, shown) = (self.theme, &figure.set, Shown::of(self.world, figure.widget, editing));
        let (shaped, room) = (set.shape(&shown.text, None), figure.inner.translated(vec2(-editing.scroll, 0.0)));
        let origin = vec2(room.min.x, (room.center().y - 0.5 * shaped.size().y * set.em).round());
        let placed =
            |ems: Rect| Rect { min: (origin + ems.min * set.em).round(), max: (origin + ems.max * set.em).round() };
        let (color, accent) = (self.text_color(figure), figure.widget.look.accent.unwrap_or(theme.accent));
        for run in shaped.selection(shown.selected.clone()) {
            figure.fill(pen, placed(run), theme.line, accent.with_alpha(0.55));
        }
        match shown.text.as_str() {
            "" => self.value(pen, figure, figure.inner),
            text => figure.write(pen, text, room, Align::Left, color),
        }
        for run in shaped.selection(shown.composed.clone()).into_iter().map(placed) {
            figure.fill(pen, Rect { min: vec2(run.min.x, run.max.y - theme.line), ..run }, 0.0, color);
        }
        let time = Time::of(self.world);
        let blinks = time.tick().saturating_sub(editing.since) / u64::from(time.ticks_in(BLINK).max(1));
        if shown.selected.is_empty() && (blinks.is_multiple_of(2) || !shown.composed.is_empty()) {
            let caret = placed(shaped.caret(shown.caret));
            figure.fill(pen, Rect::new(caret.min.x, caret.min.y, theme.line, caret.height()), 0.0, color);
        }
    }

    pub(super) fn bars(&self, pen: &mut Pen, figure: &Figure) {
        for axis in 0..2 {
            let Some(bar) = Bar::of(&self.tree.placed(figure.entity), figure.rect, axis, self.theme) else { continue };
            let is_held = |seat: &Seat| match seat.drag {
                Some(drag) => drag.widget == figure.entity && matches!(drag.grip, Grip::Bar(..)),
                None => seat.struck == Some(figure.entity) && seat.pointer.is_some_and(|at| bar.track.contains(at)),
            };
            let color = self.theme.muted.with_alpha(if self.seats.iter().any(is_held) { 1.0 } else { 0.55 });
            let width = parts::bar_width(self.theme);
            let slim = |rect: Rect| rect.grown(-(0.25 * width).round());
            figure.fill(pen, slim(bar.track), width, self.theme.field.with_alpha(0.7));
            figure.fill(pen, slim(bar.thumb), width, color);
        }
    }
}
