//! The editor in a window.

use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use verbatick_core::{DisplaySettings, Game, Mode, WindowRequest};
use verbatick_draw::{DrawList, Images};
use verbatick_editor::{Editor, Input, Whereabouts};
use verbatick_math::{Rect, UVec2};
use verbatick_replay::Replay;

use super::arguments::Edit;
use super::context::Context;
use super::diagnose::compare_builds;
use super::preloader::Preloader;
use super::speaker::Speaker;
use crate::event::PadChange;
use crate::failure::Status;
use crate::locations::Locations;
use crate::storage::SlotKeeper;
use crate::window::{self, Event, Flow, Show, Wishes};
use crate::{BackendChoice, Failure, Storage, console};

pub(super) fn edit(context: &Context, arguments: &Edit) -> Result<Status, Failure> {
    let editor = match &arguments.file {
        Some(file) if is_replay(file) => open_replay(context, arguments, file)?,
        Some(scene) if arguments.tick.is_some() || arguments.against.is_some() => {
            let scene = scene.display();
            return Err(Failure::bad_input(format!(
                "{scene}: --tick and --against are for a replay, and this is none"
            )));
        }
        Some(scene) if context.locations.level.is_some() => {
            return Err(Failure::bad_input(format!("{}: --level names a level too; give only one", scene.display())));
        }
        Some(scene) => {
            let level = Some(find_scene(context, scene)?);
            open_level(context, arguments, Locations { level, ..context.locations.clone() })?
        }
        None => open_level(context, arguments, context.locations.clone())?,
    };
    show(context, arguments, editor)
}

fn open_level(context: &Context, arguments: &Edit, own: Locations) -> Result<Editor, Failure> {
    let (game, launch) = (own.apply(&context.game)?, context.fresh_launch(arguments.seed.unwrap_or(0), true));
    let mut editor = Editor::new(game, launch).map_err(Failure::bad_input)?;
    editor.set_whereabouts(Arc::new(Places { game: context.game.clone(), given: context.locations.clone(), own }));
    // Trying a level out must not replace the player's saves.
    let slots = Mutex::new(SlotKeeper::new(&Storage::in_memory()));
    editor.set_save_host(move |sim, input| slots.lock().unwrap_or_else(PoisonError::into_inner).reply_to(sim, input));
    Ok(editor)
}

/// Stopping it leads to the level that it was played in.
fn open_replay(context: &Context, arguments: &Edit, file: &Path) -> Result<Editor, Failure> {
    let opened = context.open(file)?;
    let mut editor = open_level(context, arguments, opened.locations.clone())?;
    let mut bisected = None;
    if let Some(against) = &arguments.against {
        bisected = compare_builds(context, file, &opened, against)?;
        if bisected.is_none() {
            console::note(format!("{}: the two builds agree", file.display()));
        }
    }
    editor.open_replay(file, arguments.tick, bisected).map_err(Failure::bad_input)?;
    Ok(editor)
}

/// By its name too, so that one that is missing or damaged is spoken of as a replay.
fn is_replay(file: &Path) -> bool {
    let mut start = [0; 8];
    let is_read = file.is_file() && std::fs::File::open(file).and_then(|mut file| file.read_exact(&mut start)).is_ok();
    file.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("replay"))
        || (is_read && Replay::has_signature(&start))
}

#[derive(Clone)]
struct Places {
    game: Game,
    /// Those of the command line, which go before a replay's notes.
    given: Locations,
    own: Locations,
}

impl Whereabouts for Places {
    fn notes(&self, file: &Path) -> Vec<(String, String)> {
        self.own.notes(file)
    }

    fn of_replay(&self, file: &Path, replay: &Replay) -> Result<(Game, Arc<dyn Whereabouts>), String> {
        let own = self.given.or_noted(file, |name| replay.note(name));
        let game = own.apply(&self.game).map_err(|failure| format!("{}: {failure}", replay.name()))?;
        Ok((game, Arc::new(Self { own, ..self.clone() })))
    }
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
    let shown =
        Shown { editor, scale: 1.0, speaker: Speaker::new(0), preloader: Preloader::default(), pads: Vec::new() };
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
    /// In the order in which they were plugged in, which may have been while nothing was playing.
    pads: Vec<u64>,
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
            Event::Pad(pad, change) => return self.hear_pad(pad, change),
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
    fn hear_pad(&mut self, pad: u64, change: PadChange) {
        match change {
            PadChange::Connected => self.pads.push(pad),
            PadChange::Disconnected => self.pads.retain(|other| *other != pad),
            _ => {}
        }
        if let Some(latch) = self.editor.latch() {
            self.pads.iter().for_each(|pad| latch.connect_pad(*pad));
            Event::Pad(pad, change).feed(latch);
        }
    }
}
