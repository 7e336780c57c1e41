//! Draws the widgets, in the UI pass.

mod controls;
mod floating;

use verbatick_draw::{Align, Color, Group, Shadow, Shape};
use verbatick_ecs::{Entity, World};
use verbatick_math::{Rect, Vec2, vec2};

use super::refresh::attachment;
use super::state::{Grip, Seat, UiState};
use super::tree::Tree;
use super::typeset::Typeset;
use super::{Kind, Theme, Widget, parts};
use crate::{Canvas, Error, Pen, Transform};

/// How much of a disabled widget shows.
const DISABLED: f32 = 0.4;

pub(crate) fn paint(world: &World, canvas: &mut Canvas) -> Result<(), Error> {
    let Some(state) = world.get_resource::<UiState>() else { return Ok(()) };
    let view = Rect { min: Vec2::ZERO, max: canvas.view_size() };
    let painter = Painter { world, tree: Tree::of(world), theme: world.resource(), seats: &state.seats, view };
    let mut shown = Vec::new();
    for &entity in &state.roots {
        let (Some(root), Some(widget)) = (painter.tree.root(entity), painter.tree.widget(entity)) else { continue };
        if !widget.visible || (root.private && !root.serves(canvas.player())) {
            continue;
        }
        let shift = attachment(world, entity).map_or(Vec2::ZERO, |pose| canvas.to_view(canvas.pose(pose).position));
        let mut pen = canvas.ui();
        pen.layer(root.layer);
        if root.modal {
            pen.color(painter.theme.veil).rect(view);
        }
        painter.tree_at(&mut pen, entity, widget, shift, view, true)?;
        shown.push(entity);
    }
    // Under a curtain, and over all else.
    painter.seats.iter().try_for_each(|seat| painter.floating(canvas.ui().layer(i32::MAX - 1), seat, &shown))
}

struct Painter<'w> {
    world: &'w World,
    tree: Tree<'w>,
    theme: &'w Theme,
    seats: &'w [Seat],
    view: Rect,
}

/// A widget as it is in this frame.
struct Figure<'w> {
    entity: Entity,
    widget: &'w Widget,
    set: Typeset<'w>,
    rect: Rect,
    /// Inside its padding.
    inner: Rect,
    hovered: bool,
    pressed: bool,
    focused: bool,
    /// How much of it shows.
    strength: f32,
}

impl Figure<'_> {
    fn faded(&self, color: Color) -> Color {
        color.with_alpha(f32::from(color.a) / 255.0 * self.strength)
    }

    /// Its own colour, or else the one of `usual` that suits it: at rest, hovered or pressed.
    fn color(&self, usual: [Color; 3]) -> Color {
        let look = &self.widget.look;
        let toward = |end: Color, share| look.color.map(|color| color.lerp(Color { a: color.a, ..end }, share));
        match (self.pressed, self.hovered) {
            (true, _) => look.pressed_color.or(toward(Color::BLACK, 0.2)).unwrap_or(usual[2]),
            (_, true) => look.hover_color.or(toward(Color::WHITE, 0.14)).unwrap_or(usual[1]),
            _ => look.color.unwrap_or(usual[0]),
        }
    }

    fn fill(&self, pen: &mut Pen, rect: Rect, radius: f32, color: Color) {
        if color.a > 0 && !rect.is_empty() {
            pen.draw(Shape::rounded_rect(rect, radius, self.faded(color)));
        }
    }

    fn frame(&self, pen: &mut Pen, rect: Rect, radius: f32, width: f32, color: Color) {
        pen.draw(Shape::rounded_rect(rect, radius, self.faded(color)).outline(width));
    }

    /// Text, in the middle of `room` from top to bottom.
    fn write(&self, pen: &mut Pen, text: &str, room: Rect, align: Align, color: Color) {
        if text.is_empty() {
            return;
        }
        let wraps = self.widget.kind == Kind::Label { wraps: true } && self.set.measure(text, None).x > room.width();
        let wrap = wraps.then_some(room.width());
        let x = match align {
            Align::Center => room.center().x,
            Align::Right => room.max.x,
            _ => room.min.x,
        };
        let y = (room.center().y - 0.5 * self.set.measure(text, wrap).y).floor();
        self.set.font.iter().for_each(|(name, _)| _ = pen.font(name));
        pen.draw(self.set.text(text, vec2(x, y)).wrap(wrap).align(align).color(self.faded(color)));
    }
}

impl<'w> Painter<'w> {
    fn figure<'a>(
        &'a self,
        entity: Entity,
        widget: &'a Widget,
        rect: Rect,
        enabled: bool,
    ) -> Result<Figure<'a>, Error> {
        let any = |test: &dyn Fn(&Seat) -> bool| enabled && self.seats.iter().any(test);
        let is_under = |seat: &Seat| seat.struck == Some(entity) && seat.list.is_none();
        let holds = |seat: &Seat| {
            seat.drag.is_some_and(|drag| {
                drag.widget == entity && (drag.grip == Grip::Slider || (drag.grip == Grip::Press && is_under(seat)))
            })
        };
        Ok(Figure {
            entity,
            widget,
            set: Typeset::new(self.world, self.theme, &widget.look)?,
            rect,
            inner: parts::padding(widget, self.theme).inside(rect),
            hovered: widget.is_control() && any(&|seat| is_under(seat) && seat.drag.is_none()),
            pressed: any(&|seat| holds(seat) || seat.accepting == Some(entity)),
            focused: any(&|seat| seat.focus == Some(entity) && !seat.by_pointer),
            strength: if enabled { 1.0 } else { DISABLED },
        })
    }

    /// Draws a widget and its children, moved by `shift`. What lies well outside `clip` is left out.
    fn tree_at(
        &self,
        pen: &mut Pen,
        entity: Entity,
        widget: &'w Widget,
        shift: Vec2,
        clip: Rect,
        enabled: bool,
    ) -> Result<(), Error> {
        let (placed, enabled) = (self.tree.placed(entity), enabled && widget.enabled);
        let figure = self.figure(entity, widget, placed.rect.translated(shift), enabled)?;
        let in_sight = figure.rect.grown(2.0 * figure.set.em).overlaps(clip);
        let scrolls = widget.kind == Kind::Scroll;
        let mut outcome = Ok(());
        pen.within(Transform::IDENTITY, |pen| {
            if let Some(opacity) = widget.look.opacity.filter(|opacity| *opacity < 1.0) {
                pen.group(Group::opacity(opacity));
            }
            if in_sight {
                self.widget(pen, &figure);
            }
            pen.within(Transform::IDENTITY, |pen| {
                let clip = if scrolls { clip.intersection(figure.rect) } else { clip };
                if scrolls {
                    pen.clip(figure.rect);
                }
                let mut children = self.tree.children(entity).filter(|(_, child)| child.visible);
                outcome = children.try_for_each(|(child, inner)| {
                    self.tree_at(pen, child, inner, shift - placed.scroll.round(), clip, enabled)
                });
            });
            if in_sight && scrolls {
                self.bars(pen, &figure);
            }
        });
        outcome
    }

    /// A raised sheet: a panel, a list or a tooltip.
    fn sheet(&self, pen: &mut Pen, figure: &Figure, rect: Rect, radius: f32, colors: [Color; 2], floats: bool) {
        let (theme, depth) = (self.theme, self.theme.text_size);
        if floats && theme.shadow.a > 0 && colors[0].a == u8::MAX {
            let caster = Shape::rounded_rect(rect, radius, Color::WHITE);
            pen.draw(Shadow::new(caster, vec2(0.0, 0.25 * depth), 0.45 * depth).color(figure.faded(theme.shadow)));
        }
        figure.fill(pen, rect, radius, colors[0]);
        figure.frame(pen, rect, radius, theme.line, colors[1]);
    }

    /// The ring around the part of a widget that shows its focus.
    fn ring(&self, pen: &mut Pen, figure: &Figure, rect: Rect, radius: f32) {
        if figure.focused {
            let line = self.theme.line;
            figure.frame(pen, rect.grown(2.5 * line), radius + 2.5 * line, 1.5 * line, self.theme.focus);
        }
    }
}
