//! What the pointer does in the viewport.

use egui::{Align2, Color32, Event, Id, Key, Modifiers, Painter, PointerButton, Response, Stroke, StrokeKind, Ui};
use verbatick_core::WorldEdit;
use verbatick_ecs::Entity;
use verbatick_math::{Rect, Vec2, pow, vec2};

use super::Viewport;
use super::drags::{Drag, Pull, Steps, fine_step};
use super::handles::{self, Handle};
use super::lens::Lens;
use super::overlay::{label, outline};
use super::things::{Thing, ancestors};
use crate::paint::{ours, their_rect};
use crate::selection::Selection;
use crate::session::{Session, Tone};
use crate::style::ACCENT;

/// How far the pointer may stray within a click, in points.
const STRAY: f32 = 3.0;
/// What a notch of the wheel multiplies the zoom by.
const NOTCH: f32 = 1.189_207_1;

#[derive(Default)]
pub(super) struct Pointer {
    /// Where it was last seen.
    at: Vec2,
    held: Option<(PointerButton, Gesture)>,
    last_click: Option<Vec2>,
    /// What it is over, and all that this depends on.
    over: Option<((Vec2, (u64, u64), Lens), Option<Entity>)>,
}

enum Gesture {
    /// It has not moved from this point yet.
    Pressed(Vec2, Option<Handle>),
    Panning,
    /// From this place in the world.
    Boxing(Vec2),
    Dragging(Dragging),
}

struct Dragging {
    drag: Drag,
    from: Vec2,
    /// The last that was acted on.
    pull: Option<Pull>,
    has_changed: bool,
    /// The session's count of changes, by which another's edit is noticed.
    changes: u64,
}

fn gesture_id() -> Id {
    Id::unique("viewport drag")
}

impl Pointer {
    pub(super) fn is_busy(&self) -> bool {
        self.held.is_some()
    }

    /// Gives up what it is doing, and puts back what that changed.
    pub(super) fn cancel(&mut self, session: &mut Session) {
        if let Some((_, Gesture::Dragging(_))) = self.held.take() {
            session.abandon(gesture_id());
        }
    }
}

impl Dragging {
    fn new(drag: Drag, from: Vec2, session: &Session) -> Self {
        Self { drag, from, pull: None, has_changed: false, changes: session.revision().0 }
    }

    fn follow(&mut self, pull: Pull, session: &mut Session) {
        if self.pull.replace(pull) == Some(pull) {
            return;
        }
        let world = session.world();
        let edits = match self.drag.edits(world, pull) {
            Ok(edits) => edits,
            Err(cause) => return session.say(Tone::Warning, cause),
        };
        let is_so = |edit: &WorldEdit| {
            matches!(edit, WorldEdit::Set { entity, component, value }
                if world.get_value(*entity, component).is_ok_and(|now| now.as_ref() == Some(value)))
        };
        // Until it changes something, a drag is no step.
        self.has_changed = self.has_changed || !edits.iter().all(is_so);
        if !self.has_changed {
            return;
        }
        session.adjust(gesture_id(), self.drag.label, edits);
        self.changes = session.revision().0;
    }
}

impl Viewport {
    /// Control turns snapping the other way.
    pub(super) fn steps(&self, lens: &Lens, keys: Modifiers) -> Steps {
        Steps { grid: (self.grid.snaps != keys.command).then_some(self.grid.size), fine: fine_step(lens.point()) }
    }

    pub(super) fn take_pointer(&mut self, ui: &Ui, response: &Response, session: &mut Session) {
        let (events, keys, has_space) =
            ui.input(|input| (input.events.clone(), input.modifiers, input.key_down(Key::Space)));
        let is_ours = response.hovered() || response.is_pointer_button_down_on() || response.clicked();
        // One by one, since a slow frame can hold a whole click or drag.
        for event in events {
            match event {
                Event::PointerMoved(to) => self.move_pointer(ours(to), keys, session),
                Event::PointerButton { pos, button, pressed: true, .. }
                    if is_ours && !self.pointer.is_busy() && self.area.contains(ours(pos)) =>
                {
                    self.refresh_overlay(session);
                    let handle = handles::nearest(&self.overlay.handles, ours(pos)).cloned();
                    let gesture = if has_space { Gesture::Panning } else { Gesture::Pressed(ours(pos), handle) };
                    (self.pointer.at, self.pointer.held) = (ours(pos), Some((button, gesture)));
                }
                Event::PointerButton { button, pressed: false, modifiers, .. } => {
                    self.drag_on(modifiers, session);
                    if let Some((button, gesture)) = self.pointer.held.take_if(|(held, _)| *held == button) {
                        self.finish(button, gesture, modifiers, session);
                        session.end_gesture();
                    } else if self.prefabs.is_dragged && response.contains_pointer() {
                        self.place_prefab(self.pointer.at, modifiers, session);
                    }
                }
                Event::MouseWheel { delta, .. } if response.contains_pointer() => {
                    let offset = self.pointer.at - self.area.center();
                    let camera = self.free_camera(session);
                    camera.zoom_by(pow(NOTCH, delta.y), offset);
                    camera.pan(vec2(40.0 * delta.x, 0.0));
                }
                _ => {}
            }
        }
        self.drag_on(keys, session);
        if !ui.input(|input| input.pointer.any_down()) {
            self.pointer.held = None;
            self.prefabs.end_drag();
        }
    }

    fn move_pointer(&mut self, to: Vec2, keys: Modifiers, session: &mut Session) {
        let mut from = std::mem::replace(&mut self.pointer.at, to);
        let has_strayed =
            |held: &mut (_, _)| matches!(held.1, Gesture::Pressed(start, _) if start.distance(to) > STRAY);
        if let Some((button, Gesture::Pressed(start, handle))) = self.pointer.held.take_if(has_strayed) {
            let gesture = match button {
                PointerButton::Primary if self.prefabs.chosen.is_some() => Gesture::Pressed(to, None),
                PointerButton::Primary => self.begin(start, handle, keys, session),
                _ => Gesture::Panning,
            };
            (from, self.pointer.held) = (start, Some((button, gesture)));
        }
        if let Some((_, Gesture::Panning)) = self.pointer.held {
            self.free_camera(session).pan(to - from);
        }
    }

    /// What a drag from a point of the window turns out to be.
    fn begin(&mut self, start: Vec2, handle: Option<Handle>, keys: Modifiers, session: &mut Session) -> Gesture {
        let lens = self.lens(session);
        let from = lens.to_world(start);
        if let Some(drag) = handle.and_then(|handle| handle.drag(session)) {
            return Gesture::Dragging(Dragging::new(drag, from, session));
        }
        let found = self.things.of(session, &mut self.frames).at(session.world(), &lens, start);
        let chains = found.iter().map(|&entity| std::iter::once(entity).chain(ancestors(session.world(), entity)));
        let selected = chains.flatten().find(|entity| session.selection.contains(*entity));
        let Some(held) = selected.or(found.first().copied().filter(|_| !keys.shift)) else {
            return Gesture::Boxing(from);
        };
        if selected.is_none() {
            session.selection = Selection::of([held]);
        }
        let world = session.world();
        let lead = Thing::of(world, held, &mut self.frames).map_or(from, |thing| thing.bounds().min);
        Gesture::Dragging(Dragging::new(Drag::moving(world, session.selection.roots(world), lead), from, session))
    }

    fn pull(&self, from: Vec2, keys: Modifiers, session: &Session) -> Pull {
        let lens = self.lens(session);
        let (by, steps) = (lens.to_world(self.pointer.at) - from, self.steps(&lens, keys));
        Pull { from, by, steps, is_strict: keys.shift, about_middle: keys.alt }
    }

    fn drag_on(&mut self, keys: Modifiers, session: &mut Session) {
        let Some((_, Gesture::Dragging(Dragging { from, changes, .. }))) = self.pointer.held else { return };
        let pull = self.pull(from, keys, session);
        match &mut self.pointer.held {
            Some((_, Gesture::Dragging(dragging))) if changes == session.revision().0 => dragging.follow(pull, session),
            // An undo or a deletion has taken away what it started from.
            held => *held = None,
        }
    }

    fn finish(&mut self, button: PointerButton, gesture: Gesture, keys: Modifiers, session: &mut Session) {
        let (lens, adds) = (self.lens(session), keys.shift || keys.command);
        match (button, gesture) {
            (PointerButton::Primary, Gesture::Pressed(at, _)) if self.prefabs.chosen.is_some() => {
                self.place_prefab(at, keys, session);
            }
            (PointerButton::Primary, Gesture::Pressed(_, Some(handle))) if handle.adds() => {
                let pull = Pull { by: Vec2::ZERO, ..self.pull(Vec2::ZERO, keys, session) };
                if let Some(drag) = handle.drag(session) {
                    Dragging::new(drag, Vec2::ZERO, session).follow(pull, session);
                }
            }
            (PointerButton::Primary, Gesture::Pressed(at, handle)) => {
                let found = self.things.of(session, &mut self.frames).at(session.world(), &lens, at);
                let is_again = self.pointer.last_click.replace(at).is_some_and(|last| last.distance(at) <= STRAY);
                let present = found.iter().position(|entity| is_again && session.selection.primary() == Some(*entity));
                match found.get(present.map_or(0, |present| (present + 1) % found.len())) {
                    Some(_) if adds => session.selection.toggle(found[0]),
                    None if adds || handle.is_some() => {}
                    next => session.selection = Selection::of(next.copied()),
                }
            }
            (PointerButton::Secondary, Gesture::Pressed(_, handle)) => {
                self.prefabs.chosen = None;
                let removal = handle.and_then(|handle| handle.removal()).and_then(|edits| session.report(edits));
                session.edit("Remove point", removal.unwrap_or_default());
            }
            (_, Gesture::Boxing(from)) => {
                let part = Rect::from_corners(lens.to_window(from), self.pointer.at);
                let found = self.things.of(session, &mut self.frames).within(session.world(), &lens, part);
                if !adds {
                    session.selection = Selection::default();
                }
                session.selection.extend(found);
            }
            _ => {}
        }
    }

    /// Shows what a click would take or make, and says where the pointer is.
    pub(super) fn show_pointer(&mut self, painter: &Painter, response: &Response, session: &Session) {
        let (lens, at) = (self.lens(session), self.pointer.at);
        let mut hint = "";
        match &self.pointer.held {
            Some((_, Gesture::Boxing(from))) => {
                let part = their_rect(Rect::from_corners(lens.to_window(*from), at));
                painter.rect(part, 0.0, ACCENT.gamma_multiply(0.15), Stroke::new(1.0, ACCENT), StrokeKind::Inside);
            }
            Some((_, Gesture::Dragging(_))) => hint = "Escape cancels. Ctrl turns snapping the other way",
            _ if !response.contains_pointer() => return,
            _ if self.prefabs.chosen.is_some() => {
                self.show_preview(painter, at, session);
                hint =
                    if self.prefabs.is_dragged { "Let go to place it" } else { "Click to place it. Shift places more" };
            }
            Some(_) => {}
            None => match handles::nearest(&self.overlay.handles, at) {
                Some(handle) => {
                    handle.paint(painter, true);
                    hint = handle.hint();
                }
                None => {
                    let over =
                        self.thing_under_pointer(&lens, session).filter(|it| !session.selection.contains(it.entity));
                    painter.extend(over.into_iter().flat_map(|it| outline(&it, &lens, Color32::from_white_alpha(170))));
                }
            },
        }
        let (step, corner) = (fine_step(lens.point()), vec2(lens.area.min.x + 10.0, lens.area.max.y - 7.0));
        let place = (lens.to_world(at) / step).round() * step + 0.0;
        label(painter, corner, Align2::LEFT_BOTTOM, format!("{}, {}     {hint}", place.x, place.y).trim_end(), 12.0);
    }

    fn thing_under_pointer(&mut self, lens: &Lens, session: &Session) -> Option<Thing> {
        let key = (self.pointer.at, session.revision(), *lens);
        if self.pointer.over.is_none_or(|(known, _)| known != key) {
            let found = self.things.of(session, &mut self.frames).at(session.world(), lens, key.0);
            self.pointer.over = Some((key, found.first().copied()));
        }
        Thing::of(session.world(), self.pointer.over?.1?, &mut self.frames)
    }
}
