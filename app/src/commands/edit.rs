//! The editor in a window.

use std::path::{Path, PathBuf};
use std::time::Duration;

use verbatick_core::{DisplaySettings, Mode, WindowRequest};
use verbatick_draw::{DrawList, Images};
use verbatick_editor::{Editor, Input};
use verbatick_math::{Rect, UVec2};

use super::arguments::Edit;
use super::context::Context;
use super::preloader::Preloader;
use super::speaker::Speaker;
use crate::failure::Status;
use crate::locations::Locations;
use crate::window::{self, Event, Flow, Show, Wishes};
use crate::{BackendChoice, Failure, console};

pub(super) fn edit(context: &Context, arguments: &Edit) -> Result<Status, Failure> {
    let mut locations = context.locations.clone();
    if let Some(scene) = &arguments.file {
        locations.level = Some(find_scene(context, scene)?);
    }
    let (game, launch) = (locations.apply(&context.game)?, context.fresh_launch(arguments.seed.unwrap_or(0), true));
    let editor = Editor::new(game, launch).map_err(Failure::bad_input)?;
    show(context, arguments, editor)
}

/// A file goes before an asset of the same name.
fn find_scene(context: &Context, scene: &Path) -> Result<PathBuf, Failure> {
    if context.game.first_scene().is_none() {
        return Err(Failure::bad_input(format!(
            "{}: the game {:?} has no levels",
            scene.display(),
            context.game.name()
        )));
    }
    let game = Locations { level: None, ..context.locations.clone() }.apply(&context.game)?;
    let as_asset = || game.asset_source()?.path(scene.to_str()?).filter(|path| path.is_file());
    Ok(if scene.exists() { None } else { as_asset() }.unwrap_or_else(|| scene.into()))
}

fn show(context: &Context, arguments: &Edit, editor: Editor) -> Result<Status, Failure> {
    let (title, design) = (format!("{} editor", context.game.name()), Editor::SIZE.as_vec2());
    let (size, backend, display) = (arguments.size, arguments.backend, DisplaySettings::default());
    let window = window::open(Wishes { title, design, size, backend, display })?;
    let shown = Shown { editor, scale: 1.0, speaker: Speaker::new(0), preloader: Preloader::default() };
    let (shown, outcome) = window.run(|| Ok(shown));
    if let Some(path) = shown.and_then(|mut shown| shown.editor.rescue()) {
        console::note(format!("the unsaved level is in {}; the editor will offer to recover it", path.display()));
    }
    outcome.map(|()| Status::Success)
}

struct Shown {
    editor: Editor,
    /// The display's pixels to a point.
    scale: f32,
    speaker: Speaker,
    preloader: Preloader,
}

impl Show for Shown {
    #[cfg(feature = "gamepad")]
    const HEARS_PADS: bool = true;

    fn event(&mut self, event: Event) {
        self.editor.hear(match event {
            Event::Press(control) => Input::Press(control),
            Event::Repeat(key) => Input::Repeat(key),
            Event::Release(control) => Input::Release(control),
            Event::Shortcut(letter) => Input::Shortcut(letter),
            Event::Text(text) => Input::Text(text),
            Event::Edit(edit) => Input::Edit(edit),
            Event::Paste(text) => Input::Paste(text),
            Event::Pointer(at) => Input::Pointer(at),
            Event::Wheel(notches) => Input::Wheel(notches),
            Event::FocusLost => Input::FocusLost,
            Event::Pad(..) => return self.hear_pad(event),
            Event::Scale(scale) => return self.scale = scale,
            Event::Compose(_) | Event::Touch(..) | Event::View(_) => return,
        });
    }

    fn fitted(&mut self, pixels: UVec2, _: DisplaySettings, _: BackendChoice) {
        self.editor.fit(pixels, self.scale);
    }

    fn advance(&mut self, elapsed: Duration, _: &mut Vec<WindowRequest>) -> Result<Flow, Failure> {
        self.editor.advance(elapsed, &mut |sim| {
            self.preloader.follow(sim, &mut self.speaker);
            self.speaker.hear(sim);
        });
        if self.editor.mode() != Mode::Play {
            self.speaker.silence();
        }
        Ok(if self.editor.is_closed() { Flow::Quit } else { Flow::Continue })
    }

    fn draw(&mut self) -> Result<DrawList, Failure> {
        Ok(self.editor.draw())
    }

    fn images(&self) -> &Images {
        self.editor.images()
    }

    fn caret(&self) -> Option<Rect> {
        self.editor.caret()
    }

    fn take_copied(&mut self) -> Option<String> {
        self.editor.take_copied()
    }

    fn cursor(&self) -> &'static str {
        self.editor.cursor()
    }

    fn may_close(&mut self) -> bool {
        self.editor.ask_to_close();
        self.editor.is_closed()
    }
}

impl Shown {
    fn hear_pad(&mut self, event: Event) {
        if let Some(latch) = self.editor.latch() {
            event.feed(latch);
        }
    }
}
