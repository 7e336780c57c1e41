//! The keyboard and pads: moving the focus, and working what has it.

use verbatick_ecs::Entity;
use verbatick_math::Vec2;

use super::Turn;
use crate::ui::state::{Push, Way};
use crate::ui::{ACCEPT, ACROSS, BACK, DOWN, Kind, NEXT, UiEventKind, Widget, focus, parts};
use crate::{InputSource, Time};

/// The seconds before a held direction repeats, and between its repeats.
const REPEAT: (f32, f32) = (0.4, 0.08);
/// A stick points a way above the first of these, and then until it is below the second.
const PUSHED: (f32, f32) = (0.5, 0.35);
/// The presses in which the keys cross a slider that has no step.
const FREE_STEPS: f32 = 20.0;
/// A step of less than this share of a slider's way would be lost in rounding, so to the keys it has none.
const FINEST_STEP: f32 = 1e-6;

const AXES: [(&str, Way, Way); 3] =
    [(ACROSS, Way::Left, Way::Right), (DOWN, Way::Up, Way::Down), (NEXT, Way::Previous, Way::Next)];

impl Turn<'_> {
    pub(super) fn work_keys(&mut self) {
        let focus = self.seat.focus.filter(|focus| self.hears_keys(*focus));
        let step = self.direction(focus.is_some());
        if focus.is_some() {
            [ACROSS, DOWN, NEXT, ACCEPT].into_iter().for_each(|action| self.answer(action));
        }
        let input = self.input();
        let (accepts, holds, backs) = (input.pressed(ACCEPT), input.held(ACCEPT), input.pressed(BACK));
        self.seat.accepting.take_if(|_| !holds);
        if backs && self.go_back() {
            self.answer(BACK);
        } else if let Some(focus) = focus.filter(|_| self.seat.drag.is_none()) {
            match step {
                _ if accepts => self.accept(focus),
                Some(way) => self.step(focus, way),
                None => return,
            }
            self.seat.by_pointer = false;
        }
    }

    /// In a root that is for the pointer only, that is while a text input or a list is open.
    fn hears_keys(&self, focus: Entity) -> bool {
        let tree = self.tree();
        let root = tree.root_of(focus).and_then(|root| tree.root(root));
        root.is_some_and(|root| !root.pointer_only || self.seat.editing.is_some() || self.seat.list.is_some())
    }

    fn answer(&mut self, action: &str) {
        let input = self.input();
        let source = input.source(action).filter(|_| input.held(action));
        self.taken.extend(source);
    }

    /// The way that was pushed in this tick, or that repeats.
    fn direction(&mut self, has_focus: bool) -> Option<Way> {
        let (input, time, before) = (self.input(), Time::of(self.world), self.seat.push);
        let pushes = AXES.into_iter().filter_map(|(action, back, forth)| {
            let value = input.axis(action);
            let way = if value < 0.0 { back } else { forth };
            let is_kept = before.is_some_and(|push| push.way == way);
            // A stick that is held near a diagonal keeps its way.
            (value.abs() > if is_kept { PUSHED.1 } else { PUSHED.0 }).then_some((value.abs() + f32::from(is_kept), way))
        });
        let way = pushes.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, way)| way);
        let fresh = way.map(|way| Push { way, since: has_focus.then_some(time.tick()) });
        self.seat.push = before.filter(|push| Some(push.way) == way).or(fresh);
        let held = time.tick().saturating_sub(self.seat.push?.since?);
        let [delay, period] = [REPEAT.0, REPEAT.1].map(|seconds| u64::from(time.ticks_in(seconds).max(1)));
        way.filter(|_| held == 0 || held.checked_sub(delay).is_some_and(|past| past.is_multiple_of(period)))
    }

    fn step(&mut self, focus: Entity, way: Way) {
        let sign = if way.is_forward() { 1 } else { -1 };
        let by_keyboard = self.input().source(ACROSS) == Some(InputSource::Keyboard);
        match (self.seat.list, self.widget(focus), way.axis()) {
            (Some(list), _, Some(1)) => self.highlight(list.highlighted.saturating_add_signed(sign)),
            (Some(_), _, Some(_)) => {}
            (_, _, Some(0)) if self.seat.editing.is_some() && by_keyboard => {}
            (_, Some(widget @ &Widget { kind: Kind::Slider { min, max, step, .. }, .. }), Some(0)) => {
                let share = step / (max - min).abs();
                let share = if (FINEST_STEP..f32::INFINITY).contains(&share) { share } else { 1.0 / FREE_STEPS };
                // From an end that is between two steps, the next is the nearer of them.
                let at = widget.filled() / share;
                let next = if way.is_forward() { (at + 0.01).floor() + 1.0 } else { (at - 0.01).ceil() - 1.0 };
                self.slide(focus, next * share);
            }
            _ => self.leave(focus, way),
        }
    }

    fn leave(&mut self, focus: Entity, way: Way) {
        let next = focus::neighbour(&self.tree(), self.seat, way);
        if way.axis().is_some_and(|axis| self.scroll_first(focus, next, axis, way.is_forward())) {
            return;
        }
        if let Some(next) = next {
            self.move_focus(next);
            focus::reveal(self.world, next);
            self.scrolled = true;
        }
    }

    /// Before the focus leaves an area, or goes round it, what is left of the area is scrolled through. So is an area
    /// that has no controls, such as one of text.
    fn scroll_first(&mut self, focus: Entity, next: Option<Entity>, axis: usize, forward: bool) -> bool {
        let (tree, sign) = (self.tree(), if forward { 1.0 } else { -1.0 });
        let ahead = |next: &Entity| (tree.rect(*next).center() - tree.rect(focus).center())[axis] * sign > 0.0;
        let next = next.filter(ahead);
        let is_left = |area: &Entity| next.is_none_or(|next| tree.scrollers(next).all(|other| other != *area));
        let mut areas: Vec<_> = tree.scrollers(focus).filter(is_left).collect();
        if next.is_none() {
            let root = tree.root_of(focus);
            let plain =
                tree.all().filter(|(area, widget, _)| widget.kind == Kind::Scroll && tree.root_of(*area) == root);
            areas.extend(
                plain.map(|(area, ..)| area).filter(|area| tree.is_usable(*area) && tree.controls([*area]).is_empty()),
            );
        }
        let by = Vec2::AXES[axis] * sign * parts::notch(&self.theme);
        let moves: Vec<_> = areas.into_iter().map(|area| (area, tree.placed(area).scroll + by)).collect();
        let scrolled = moves.into_iter().any(|(area, to)| focus::scroll_to(self.world, area, to));
        self.scrolled |= scrolled;
        scrolled
    }

    fn accept(&mut self, focus: Entity) {
        let is_field = matches!(self.widget(focus), Some(Widget { kind: Kind::TextInput { .. }, .. }));
        match self.seat.list {
            Some(list) => self.choose(list.highlighted),
            None if is_field && self.seat.editing.is_none() => focus::give(self.world, self.seat, Some(focus)),
            // The keyboard's Enter comes in order with the text, as an editing key.
            None if is_field && self.input().source(ACCEPT) == Some(InputSource::Keyboard) => {}
            None if is_field => self.report(focus, UiEventKind::Submitted),
            None => {
                self.seat.accepting = Some(focus);
                self.click(focus);
            }
        }
    }

    /// Closes the innermost thing that is open, and says whether there was one.
    fn go_back(&mut self) -> bool {
        if self.seat.list.take().is_some() {
            return true;
        }
        let was_editing = self.seat.editing.take().is_some();
        let tree = self.tree();
        let root = self.seat.focus.and_then(|focus| tree.root_of(focus)).filter(|_| was_editing).or(self.seat.top);
        let cancel = tree.controls(root).into_iter().find(|(_, widget)| widget.cancels).map(|(entity, _)| entity);
        cancel.into_iter().for_each(|cancel| self.click(cancel));
        was_editing || cancel.is_some()
    }
}
