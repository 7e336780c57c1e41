//! Works an editor from a test, by pointer and keys.

use std::time::Duration;

use egui::epaint::{ClippedShape, Shape};
use verbatick_core::{Control, Key, MouseButton};
use verbatick_ecs::{Entity, World};
use verbatick_math::{Rect, Vec2};

use crate::paint::{our_rect, ours};
use crate::run::Run;
use crate::{Editor, Input, landmarks};

/// A little over a sixtieth of a second, so that each frame of play runs a tick.
const FRAME: Duration = Duration::from_nanos(16_666_667);

/// A pointer and a keyboard for an [`Editor`]. Places are in pixels, and each act takes a few frames.
pub struct Driver {
    /// What it works.
    pub editor: Editor,
}

impl Driver {
    /// Takes over an editor, and lets its panels settle.
    pub fn new(editor: Editor) -> Self {
        let mut driver = Self { editor };
        driver.wait(3);
        driver
    }

    /// The world that is shown.
    pub fn world(&self) -> &World {
        self.editor.sim().world()
    }

    /// The selected entities, in order.
    pub fn selected(&self) -> Vec<Entity> {
        self.editor.session.selection.living(self.world()).collect()
    }

    /// What the line at the bottom says.
    pub fn notice(&self) -> &str {
        self.editor.session.notice.as_ref().map_or("", |(_, text)| text)
    }

    /// Every landmark and every text that can be seen, with its place. Those that lie on top come last.
    pub fn sights(&self) -> Vec<(String, Rect)> {
        fn gather(shape: &Shape, clip: egui::Rect, sights: &mut Vec<(String, egui::Rect)>) {
            match shape {
                Shape::Vec(shapes) => shapes.iter().for_each(|shape| gather(shape, clip, sights)),
                Shape::Text(text) => {
                    sights.push((text.galley.text().into(), text.visual_bounding_rect().intersect(clip)))
                }
                _ => {}
            }
        }

        let mut sights = Vec::new();
        self.editor
            .shapes
            .iter()
            .for_each(|ClippedShape { clip_rect, shape, .. }| gather(shape, *clip_rect, &mut sights));
        sights.extend(landmarks::all(&self.editor.context));
        let seen = sights.into_iter().filter(|(_, place)| place.is_positive());
        seen.map(|(name, place)| (name, our_rect(place * self.editor.scale()))).collect()
    }

    /// Whether a text that holds `part` can be seen.
    pub fn sees(&self, part: &str) -> bool {
        self.sights().iter().any(|(text, _)| text.contains(part))
    }

    /// The place of a landmark, or else of exactly this text.
    ///
    /// # Panics
    /// If there is none to be seen.
    #[track_caller]
    pub fn find(&self, name: &str) -> Rect {
        let sights = self.sights();
        let Some((_, place)) = sights.iter().rfind(|(known, _)| known == name) else {
            panic!("{name:?} is not among {:?}", Vec::from_iter(sights.iter().map(|(known, _)| known)));
        };
        *place
    }

    /// The pixel that shows a place in the world.
    pub fn pixel_of(&self, place: Vec2) -> Vec2 {
        ours(self.editor.panels.viewport.to_window(&self.editor.session, place)) * self.editor.scale()
    }

    /// Lets frames pass, each a sixtieth of a second. On however slow a machine, a seek is over before the next.
    pub fn wait(&mut self, frames: u32) -> &mut Self {
        for _ in 0..frames {
            self.editor.advance(FRAME, &mut |_| {});
            while self.editor.session.run.as_ref().is_some_and(Run::is_seeking) {
                self.editor.advance(Duration::ZERO, &mut |_| {});
            }
        }
        self
    }

    /// Waits until the editor is no longer [busy](Editor::is_busy). No ticks fall due meanwhile.
    pub fn settle(&mut self) -> &mut Self {
        loop {
            self.editor.advance(Duration::ZERO, &mut |_| {});
            if !self.editor.is_busy() {
                self.editor.advance(Duration::ZERO, &mut |_| {});
                return self;
            }
            std::thread::sleep(Duration::from_millis(1));
        }
    }

    /// Does one thing, and lets a frame pass.
    pub fn send(&mut self, input: Input) -> &mut Self {
        self.editor.hear(input);
        self.wait(1)
    }

    /// Moves the pointer.
    pub fn point_at(&mut self, pixel: Vec2) -> &mut Self {
        self.send(Input::Pointer(Some(pixel)))
    }

    /// Presses a key or a button, and keeps it down.
    pub fn hold(&mut self, control: impl Into<Control>) -> &mut Self {
        self.send(Input::Press(control.into()))
    }

    /// Lets a key or a button go.
    pub fn release(&mut self, control: impl Into<Control>) -> &mut Self {
        self.send(Input::Release(control.into()))
    }

    /// Presses a key or a button, and lets it go.
    pub fn tap(&mut self, control: impl Into<Control>) -> &mut Self {
        let control = control.into();
        self.hold(control).release(control).wait(2)
    }

    /// Clicks what [`Driver::find`] finds.
    #[track_caller]
    pub fn click(&mut self, name: &str) -> &mut Self {
        self.click_at(self.find(name).center())
    }

    /// Clicks. Unless a run is playing, it first waits long enough for this to be no double click.
    pub fn click_at(&mut self, pixel: Vec2) -> &mut Self {
        if self.editor.mode() != verbatick_core::Mode::Play {
            self.editor.advance(Duration::from_millis(700), &mut |_| {});
        }
        self.point_at(pixel).tap(MouseButton::Left)
    }

    /// Drags with the left button.
    pub fn drag(&mut self, from: Vec2, to: Vec2) -> &mut Self {
        self.drag_with(MouseButton::Left, from, to)
    }

    /// Drags with any button.
    pub fn drag_with(&mut self, button: MouseButton, from: Vec2, to: Vec2) -> &mut Self {
        self.point_at(from).hold(button);
        for share in [0.25, 0.5, 0.75, 1.0] {
            self.point_at(from.lerp(to, share));
        }
        self.wait(1).release(button).wait(2)
    }

    /// Presses a letter with Control, or with Command on a Mac.
    pub fn shortcut(&mut self, letter: char) -> &mut Self {
        let command = if cfg!(target_os = "macos") { Key::SuperLeft } else { Key::ControlLeft };
        self.hold(command).send(Input::Shortcut(letter)).release(command).wait(1)
    }

    /// Clicks a field, types over what it holds, and presses Enter.
    #[track_caller]
    pub fn enter(&mut self, field: &str, text: &str) -> &mut Self {
        self.click(field).shortcut('a').send(Input::Text(text)).tap(Key::Enter)
    }
}
