//! The viewport's keys.

use egui::{Id, Key, Modifiers, Ui};
use verbatick_math::{Rect, Vec2};

use super::drags::{Drag, Pull, Steps};
use super::{Tool, Viewport};
use crate::selection::Selection;
use crate::session::Session;

const ARROWS: [(Key, Vec2); 4] =
    [(Key::ArrowLeft, Vec2::NEG_X), (Key::ArrowRight, Vec2::X), (Key::ArrowUp, Vec2::NEG_Y), (Key::ArrowDown, Vec2::Y)];

impl Viewport {
    pub(super) fn take_keys(&mut self, ui: &Ui, session: &mut Session) {
        self.is_nudging &= ui.input(|input| ARROWS.iter().any(|(key, _)| input.key_down(*key)));
        // Escape takes the keyboard from a field before any panel is shown, and is then not for the viewport.
        let is_elsewhere = ui.ctx().egui_wants_keyboard_input() || ui.memory(|it| it.top_modal_layer().is_some());
        let was_elsewhere = std::mem::replace(&mut self.keys_were_elsewhere, is_elsewhere || ui.ctx().any_popup_open());
        let pressed = |modifiers, key| ui.input_mut(|input| input.consume_key(modifiers, key));
        if self.pointer.is_busy() {
            if pressed(Modifiers::NONE, Key::Escape) {
                self.pointer.cancel(session);
            }
            return;
        }
        if is_elsewhere || was_elsewhere {
            return;
        }
        if pressed(Modifiers::NONE, Key::Escape) && self.prefabs.chosen.take().is_none() {
            session.selection = Selection::default();
        }
        if pressed(Modifiers::COMMAND, Key::A) {
            let (lens, all) = (self.lens(session), Rect::centered(Vec2::ZERO, Vec2::splat(1e18)));
            session.selection =
                Selection::of(self.things.of(session, &mut self.frames).within(session.world(), &lens, all));
        }
        if pressed(Modifiers::NONE, Key::F) {
            self.frame(session);
        }
        if pressed(Modifiers::NONE, Key::C) {
            self.tool = if self.tool == Tool::Object { Tool::Collider } else { Tool::Object };
        }
        self.grid.snaps ^= pressed(Modifiers::NONE, Key::G);
        self.nudge(ui, session);
    }

    /// The selection, or the whole level if there is none.
    pub(super) fn frame(&mut self, session: &Session) {
        if session.selection.living(session.world()).next().is_some() {
            return self.frame_selection(session);
        }
        self.free_camera(session);
        self.frame_level(session);
    }

    fn nudge(&mut self, ui: &Ui, session: &mut Session) {
        if session.selection.primary().is_none() {
            return;
        }
        let presses = |key| ui.input_mut(|input| input.count_and_consume_key(Modifiers::NONE, key)) as f32;
        let way: Vec2 = ARROWS.into_iter().map(|(key, way)| way * presses(key)).sum();
        if way == Vec2::ZERO {
            return;
        }
        let fine = self.steps(&self.lens(session), Modifiers::NONE).step();
        let by = way * fine * if ui.input(|input| input.modifiers.shift) { 10.0 } else { 1.0 };
        let pull =
            Pull { from: Vec2::ZERO, by, steps: Steps { grid: None, fine }, is_strict: false, about_middle: false };
        let world = session.world();
        let edits = Drag::moving(world, session.selection.roots(world), Vec2::ZERO).edits(world, pull);
        let edits = session.report(edits).unwrap_or_default();
        session.adjust(Id::unique("viewport nudge"), "Move", edits);
        self.is_nudging = true;
    }
}
