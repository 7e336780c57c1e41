//! Hovering, clicking, dragging and the wheel.

use verbatick_ecs::Entity;
use verbatick_math::{Vec2, clamp, vec2};

use super::Turn;
use crate::Error;
use crate::ui::parts::{self, Bar};
use crate::ui::state::{Drag, Grip};
use crate::ui::{CLICK, Kind, Widget, focus};

/// The ems that a press may stray before it scrolls the area that it is in.
const STRAY: f32 = 0.5;

impl Turn<'_> {
    /// Says whether the pointer was the UI's at any point of this tick.
    pub(super) fn work_pointer(&mut self) -> Result<bool, Error> {
        let input = self.input();
        let (at, wheel, held, pressed) = (input.pointer(), input.wheel(), input.held(CLICK), input.pressed(CLICK));
        let moved = std::mem::replace(&mut self.seat.pointer, at) != at;
        if moved || !self.seat.tested {
            self.test(at);
        }
        if self.seat.list.is_some() && self.list().is_none() {
            self.seat.list = None;
        }
        let had_pointer = self.seat.has_pointer();
        if moved && let Some(option) = at.and_then(|at| self.list()?.option_at(at)) {
            self.highlight(option);
        }
        if wheel != Vec2::ZERO {
            self.turn_wheel(wheel);
        }
        if pressed && let Some(at) = at {
            (self.seat.by_pointer, self.seat.resting_since) = (true, self.world.tick());
            self.seat.drag = self.press(at)?.map(|(widget, grip)| Drag { widget, grip, from: at });
        }
        if let Some(drag) = self.seat.drag {
            let is_live = self.tree().root_of(drag.widget).is_some_and(|root| self.seat.live.contains(&root));
            let drag =
                if is_live && self.tree().is_usable(drag.widget) { drag } else { Drag { grip: Grip::Spent, ..drag } };
            let drag = at.map_or(Ok(drag), |at| self.drag(drag, at))?;
            self.seat.drag = held.then_some(drag);
            if !held {
                self.let_go(drag, at);
            }
        }
        Ok(had_pointer)
    }

    fn test(&mut self, at: Option<Vec2>) {
        let tree = self.tree();
        let hit = |wanted| at.and_then(|at| tree.hit(&self.seat.live, at, wanted));
        let hovered = hit(|widget| widget.is_solid() || !widget.tooltip.is_empty());
        let struck = hovered.and_then(|hovered| match tree.widget(hovered)?.is_solid() {
            true => Some(hovered),
            false => hit(Widget::is_solid),
        });
        if hovered != self.seat.hovered {
            self.seat.resting_since = self.world.tick();
        }
        (self.seat.hovered, self.seat.struck, self.seat.tested) = (hovered, struck, true);
    }

    /// The innermost area that can still scroll that way does.
    fn turn_wheel(&mut self, notches: Vec2) {
        if let (Some(hidden), Some(open)) = (self.list().map(|list| list.hidden()), &mut self.seat.list) {
            open.scrolled = clamp(open.scrolled + notches.y, 0.0, hidden as f32);
            return;
        }
        let (tree, by) = (self.tree(), notches * parts::notch(&self.theme));
        let around = self.seat.struck.into_iter().flat_map(|struck| tree.scrollers(struck));
        let areas: Vec<_> = around.filter(|area| tree.is_usable(*area)).map(|area| (area, tree.placed(area))).collect();
        self.scrolled |= areas.into_iter().any(|(area, placed)| {
            // Most wheels turn one way only.
            let by = if placed.range.y > 0.0 { by } else { vec2(by.x + by.y, 0.0) };
            focus::scroll_to(self.world, area, placed.scroll + by)
        });
    }

    /// What the button takes hold of.
    fn press(&mut self, at: Vec2) -> Result<Option<(Entity, Grip)>, Error> {
        if let (Some(inside), Some(dropdown)) = (self.list().map(|list| list.rect.contains(at)), self.seat.focus) {
            self.seat.list.take_if(|_| !inside);
            return Ok(Some((dropdown, if inside { Grip::List } else { Grip::Spent })));
        }
        let editing = self.seat.editing.take();
        let Some(struck) = self.seat.struck else { return Ok(None) };
        if let Some(bar) = self.press_bar(struck, at) {
            self.seat.editing = editing;
            return Ok(Some(bar));
        }
        let grip = match self.widget(struck).filter(|widget| widget.is_control() && self.tree().is_usable(struck)) {
            Some(Widget { kind: Kind::Slider { .. }, .. }) => Grip::Slider,
            Some(Widget { kind: Kind::TextInput { .. }, .. }) => Grip::Selection,
            Some(_) => Grip::Press,
            None => return Ok(Some(self.hold_content(struck).unwrap_or((struck, Grip::Spent)))),
        };
        let editing = editing.filter(|_| self.seat.focus == Some(struck));
        let tree = self.tree();
        let takes_keys = tree.root_of(struck).and_then(|root| tree.root(root)).is_some_and(|root| !root.pointer_only);
        if takes_keys
            || grip == Grip::Selection
            || matches!(tree.widget(struck).map(|w| &w.kind), Some(Kind::Dropdown { .. }))
        {
            self.move_focus(struck);
        }
        if grip == Grip::Selection {
            self.seat.editing = Some(editing.unwrap_or_default());
            let is_double = self.click_text(struck, at)?;
            return Ok(Some((struck, if is_double { Grip::Spent } else { grip })));
        }
        Ok(Some((struck, grip)))
    }

    /// A press beside the thumb first brings it under the pointer.
    fn press_bar(&mut self, struck: Entity, at: Vec2) -> Option<(Entity, Grip)> {
        let tree = self.tree();
        let mut areas = tree.scrollers(struck).flat_map(|area| [(area, 1), (area, 0)]);
        let (area, axis, bar) = areas.find_map(|(area, axis)| {
            let bar = Bar::of(&tree.placed(area), tree.rect(area), axis, &self.theme)?;
            (bar.track.contains(at) && tree.is_usable(area)).then_some((area, axis, bar))
        })?;
        let jump = if bar.thumb.contains(at) { 0.0 } else { (at - bar.thumb.center())[axis] * bar.gearing };
        Some((area, Grip::Bar(axis as u8, tree.placed(area).scroll[axis] + jump)))
    }

    fn hold_content(&self, within: Entity) -> Option<(Entity, Grip)> {
        let tree = self.tree();
        let area = tree.scrollers(within).find(|area| tree.placed(*area).range != Vec2::ZERO)?;
        Some((area, Grip::Content(tree.placed(area).scroll)))
    }

    fn drag(&mut self, drag: Drag, at: Vec2) -> Result<Drag, Error> {
        let (Drag { widget, grip, from }, tree) = (drag, self.tree());
        match grip {
            Grip::Slider => {
                if let Some((left, right)) =
                    tree.widget(widget).map(|w| parts::travel(w, tree.rect(widget), &self.theme))
                {
                    self.slide(widget, (at.x - left) / (right - left));
                }
            }
            Grip::Selection if at != from && self.seat.focus == Some(widget) => self.select_to(widget, at)?,
            Grip::Bar(axis, scrolled) => {
                let (axis, placed) = (usize::from(axis.min(1)), tree.placed(widget));
                if let Some(bar) = Bar::of(&placed, tree.rect(widget), axis, &self.theme) {
                    let mut to = placed.scroll;
                    to[axis] = (scrolled + (at - from)[axis] * bar.gearing).round();
                    self.scrolled |= focus::scroll_to(self.world, widget, to);
                }
            }
            Grip::Content(scrolled) => self.scrolled |= focus::scroll_to(self.world, widget, scrolled + from - at),
            Grip::Press => {
                let strayed = |(area, _): &(Entity, Grip)| {
                    let scrolls = tree.placed(*area).range.cmpgt(Vec2::ZERO);
                    (scrolls & (at - from).abs().cmpgt(Vec2::splat(STRAY * self.theme.text_size))).any()
                };
                if let Some((widget, grip)) = self.hold_content(widget).filter(strayed) {
                    return self.drag(Drag { widget, grip, from }, at);
                }
            }
            _ => {}
        }
        Ok(drag)
    }

    fn let_go(&mut self, drag: Drag, at: Option<Vec2>) {
        match drag.grip {
            Grip::Press if self.seat.struck == Some(drag.widget) => self.click(drag.widget),
            Grip::List => {
                at.and_then(|at| self.list()?.option_at(at)).into_iter().for_each(|option| self.choose(option))
            }
            _ => {}
        }
    }
}
