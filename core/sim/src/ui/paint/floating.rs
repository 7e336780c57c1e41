//! What floats over every root: open lists and tooltips.

use verbatick_draw::Align;
use verbatick_ecs::Entity;
use verbatick_math::{Rect, Vec2, max, min, vec2};

use super::{Figure, Painter};
use crate::ui::state::{OpenList, Seat};
use crate::ui::{Kind, Widget, parts};
use crate::{Error, Pen, Time};

/// The seconds for which the pointer or the focus rests before a tooltip shows.
const TOOLTIP_DELAY: f32 = 0.5;
/// The ems at which a tooltip wraps.
const TOOLTIP_WIDTH: f32 = 18.0;

impl Painter<'_> {
    /// Draws those of one player, if they belong to one of the roots that are `shown`.
    pub(super) fn floating(&self, pen: &mut Pen, seat: &Seat, shown: &[Entity]) -> Result<(), Error> {
        let of = |entity: Entity| {
            let is_shown = self.tree.root_of(entity).is_some_and(|root| shown.contains(&root));
            self.tree.widget(entity).filter(|_| is_shown && self.tree.is_shown(entity)).map(|widget| (entity, widget))
        };
        if let (Some(open), Some((entity, widget))) = (seat.list, seat.focus.and_then(of)) {
            self.list(pen, &self.figure(entity, widget, self.tree.rect(entity), true)?, open);
            return Ok(());
        }
        let time = Time::of(self.world);
        let rested = time.tick().saturating_sub(seat.resting_since) > time.ticks_in(TOOLTIP_DELAY).into();
        // The focus that a root starts with is nobody's question.
        let asked = seat.focus.filter(|_| seat.moved_focus && !seat.by_pointer && seat.editing.is_none());
        match [seat.hovered, asked].into_iter().flatten().filter_map(of).find(|(_, widget)| !widget.tooltip.is_empty())
        {
            Some((entity, widget)) if rested && seat.drag.is_none() => self.tooltip(pen, entity, &widget.tooltip),
            _ => Ok(()),
        }
    }

    fn list(&self, pen: &mut Pen, figure: &Figure, open: OpenList) {
        let theme = self.theme;
        let Some(list) = parts::List::of(figure.widget, open, figure.rect, self.view.max, theme) else { return };
        self.sheet(pen, figure, list.rect, theme.radius + theme.line, [theme.field, theme.border], true);
        let indent = max(figure.inner.min.x - figure.rect.min.x - 3.0 * theme.line, 0.0);
        let accent = figure.widget.look.accent.unwrap_or(theme.accent);
        for (option, row) in list.shown() {
            if option == open.highlighted {
                figure.fill(pen, row, max(theme.radius - 2.0 * theme.line, 0.0), theme.control);
            }
            let room = row.translated(vec2(indent, 0.0));
            figure.write(pen, &list.options[option as usize], room, Align::Left, self.text_color(figure));
            if option as usize == figure.widget.selected() {
                let dot = Rect::centered(
                    vec2(row.max.x - 0.8 * figure.set.em, row.center().y),
                    Vec2::splat(0.45 * figure.set.em),
                );
                figure.fill(pen, dot, dot.height(), accent);
            }
        }
        if list.hidden() > 0 {
            let (track, width) = (list.rect.grown(-3.0 * theme.line), 2.0 * theme.line);
            let each = track.height() / list.options.len() as f32;
            let thumb =
                Rect::new(track.max.x - width, track.min.y + each * list.first as f32, width, each * list.rows as f32);
            figure.fill(pen, thumb, width, theme.muted);
        }
    }

    /// Under its widget, or over it at the bottom of the view.
    fn tooltip(&self, pen: &mut Pen, entity: Entity, text: &str) -> Result<(), Error> {
        let (theme, about) = (self.theme, self.tree.shown_rect(entity));
        let mut label = Widget::new(Kind::Label { wraps: true });
        label.look.text_scale = Some(0.9);
        let figure = self.figure(entity, &label, about, true)?;
        let (set, gap) = (&figure.set, 4.0 * theme.line);
        let padding = vec2(set.ems(0.7), set.ems(0.4));
        let widest = min(set.ems(TOOLTIP_WIDTH), self.view.width() - 2.0 * (padding.x + gap));
        let size = set.measure(text, Some(widest)) + 2.0 * padding;
        let below = about.max.y + gap;
        let top = if below + size.y <= self.view.max.y { below } else { about.min.y - gap - size.y };
        let corner =
            vec2(about.center().x - 0.5 * size.x, top).min(self.view.max - size - gap).max(Vec2::splat(gap)).round();
        let rect = Rect { min: corner, max: corner + size };
        self.sheet(pen, &figure, rect, theme.radius, [theme.field, theme.border], true);
        figure.write(pen, text, Rect { min: rect.min + padding, max: rect.max - padding }, Align::Left, theme.text);
        Ok(())
    }
}
