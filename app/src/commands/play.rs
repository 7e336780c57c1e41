use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use verbatick_core::{CopyText, FrameBuilder, RecordWatcher, Sim, TextEntry, TickInput, WindowRequest};
use verbatick_draw::{DrawList, Images};
use verbatick_math::{Rect, UVec2};
use verbatick_replay::{Error, Recorder};

use super::arguments::Play;
use super::context::{Context, Started, same_file};
use super::hot_reload::HotReload;
use super::live_input::LiveInput;
use super::loading;
use super::overlaid::{Overlaid, ShowsGame, first_backend};
use super::preloader::Preloader;
use super::speaker::Speaker;
use crate::console::{self, shell_word};
use crate::debug::Stopwatch;
use crate::failure::Status;
use crate::locations::data_folder;
use crate::overlay::{Beneath, Host};
use crate::storage::{BackgroundKeeper, Keeper, SlotKeeper};
use crate::window::{self, Event, Flow, Show, Wishes};
use crate::{Failure, Storage};

pub(super) fn play(context: &Context, arguments: &Play) -> Result<Status, Failure> {
    let opened = arguments.from.as_deref().map(|path| context.open(path)).transpose()?;
    let storage = Storage::in_folder(data_folder(&context.game));
    let mut keeper = Keeper::new(&storage, &context.game);
    let mut prelude = None;
    let started = match &opened {
        Some(opened) => {
            let (playback, until) = (opened.playback()?, arguments.tick.unwrap_or(opened.last_whole_tick()));
            playback.check_reachable(opened.replay.first_tick(), until)?;
            let (sim, save) = (playback.sim().clone(), opened.replay.record_options().start);
            prelude = Some((playback, until));
            Started { sim, locations: opened.locations.clone(), save }
        }
        None => context.start_with(&arguments.start, now().as_nanos() as u64, |launch| keeper.add_records(launch))?,
    };
    arguments.look.image_size(&started.sim)?;

    let host = Host::new(&context.game, &started.sim, &storage, UVec2::ONE);
    let (mut display, backend) = (host.screen.display, first_backend(&host, arguments.look.backend));
    display.fullscreen = (display.fullscreen || arguments.fullscreen) && arguments.look.size.is_none();
    display.vsync &= !arguments.no_vsync;
    display.debug_overlay |= arguments.debug_overlay;
    let (title, design) = (started.sim.name().into(), started.sim.design_size());
    let window = window::open(Wishes { title, design, size: arguments.look.size, backend, display })?;
    // Only once there is a window, so that without one no earlier recording is replaced.
    let begin = || {
        let mut session = Session::begin(context, started, arguments, keeper, SlotKeeper::new(&storage))?;
        if let Some((mut playback, until)) = prelude {
            while session.sim.tick() < until
                && let Some((_, input)) = playback.next_input()
            {
                session.step(input)?;
            }
            opened.iter().for_each(|opened| opened.note_if_diverged(&session.sim));
        }
        session.input.latch.follow(&session.sim);
        Ok(Overlaid::new(session, host, arguments.look.backend))
    };
    let (session, outcome) = loading::run(window, (design, display.presentation), begin, |overlaid| &overlaid.show.sim);
    match session.map(|overlaid| overlaid.show) {
        Some(session) => session.end(context, outcome, arguments.recording.record.is_some()),
        None => outcome.map(|()| Status::Success),
    }
}

#[expect(clippy::disallowed_methods, reason = "it only picks a seed, which is recorded, and a file's name")]
fn now() -> Duration {
    SystemTime::now().duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default()
}

/// A game in the hands of a player. It is always recorded, if there is anywhere to write.
struct Session {
    sim: Sim,
    recording: Option<(Recorder<File>, PathBuf)>,
    /// Why the recording stopped before the run did.
    cut_off: Option<Error>,
    input: LiveInput,
    keeper: BackgroundKeeper,
    slots: SlotKeeper,
    speaker: Speaker,
    preloader: Preloader,
    hot_reload: HotReload,
    stopwatch: Stopwatch,
    frames: FrameBuilder,
    player: usize,
    broken: Vec<&'static str>,
    copied: Option<String>,
}

impl Session {
    fn begin(
        context: &Context,
        mut started: Started,
        arguments: &Play,
        mut keeper: Keeper,
        slots: SlotKeeper,
    ) -> Result<Self, Failure> {
        let chosen = arguments.recording.record.as_ref();
        let path = chosen.cloned().unwrap_or_else(|| data_folder(&context.game).join("last.replay"));
        let options = started.record_options(&path, Some(&arguments.recording));
        let recording = match Recorder::create(&path, &mut started.sim, &options) {
            Ok(mut recorder) => {
                if chosen.is_none() {
                    rotate_recordings(&mut recorder, &path, arguments.from.as_deref());
                }
                if let Some(unfinished) = recorder.unfinished_path() {
                    let (unfinished, path) = (unfinished.display(), path.display());
                    console::note(format!("recording to {unfinished}, which replaces {path} when the run ends"));
                }
                Some((recorder, path))
            }
            Err(error @ Error::Io { .. }) if chosen.is_none() => {
                tracing::warn!("this run is not recorded: {error}");
                None
            }
            Err(error) => return Err(error.into()),
        };
        let sim = started.sim;
        let (mut input, frames) = (LiveInput::new(&sim), FrameBuilder::new(&sim));
        input.latch.set_rebindings(keeper.rebindings());
        // A replay's records are those of another time, and perhaps another player.
        let watcher = arguments.from.is_none().then(|| RecordWatcher::new(&sim)).transpose()?;
        if watcher.is_none() && !context.game.default_records()?.is_empty() {
            console::note("this run has the replay's stored records, and its changes to them are not kept");
        }
        let keeper = BackgroundKeeper::start(keeper, watcher, &input.latch)?;
        let player = arguments.look.player;
        Ok(Self {
            sim,
            recording,
            cut_off: None,
            input,
            keeper,
            slots,
            speaker: Speaker::new(player),
            preloader: Preloader::default(),
            hot_reload: HotReload::new(),
            stopwatch: Stopwatch::default(),
            frames,
            player,
            broken: Vec::new(),
            copied: None,
        })
    }

    fn step(&mut self, input: &TickInput) -> Result<(), Failure> {
        let tick = self.sim.tick() + 1;
        let recorded = self.recording.as_mut().map(|(recorder, _)| {
            self.stopwatch.time(tick, |observer| recorder.step_observed(&mut self.sim, input, observer))
        });
        match recorded {
            Some(Ok(_)) | None => {}
            Some(Err(error @ Error::Tick { .. })) => return Err(error.into()),
            // A full disk is no reason to take the game away from its player.
            Some(Err(error)) => {
                tracing::warn!("the recording stops here: {error}");
                (self.recording, self.cut_off) = (None, Some(error));
            }
        }
        if self.sim.tick() < tick {
            let stepped = self.stopwatch.time(tick, |observer| self.sim.step_observed(input, observer));
            stepped.map_err(|error| Failure::new(format!("tick {tick}: {error}")))?;
        }
        self.keeper.look(&self.sim, &self.input.latch)?;
        for invariant in self.sim.invariants_broken()? {
            if !self.broken.contains(&invariant) {
                self.broken.push(invariant);
                tracing::warn!("tick {tick}: the invariant {invariant:?} is broken");
            }
        }
        Ok(())
    }

    fn end(mut self, context: &Context, outcome: Result<(), Failure>, chosen_file: bool) -> Result<Status, Failure> {
        self.keeper.look_at_bindings(&self.input.latch);
        drop(self.keeper);
        let Some((recorder, mut path)) = self.recording else {
            outcome?;
            return self.cut_off.filter(|_| chosen_file).map_or(Ok(Status::Success), |error| Err(error.into()));
        };
        let unfinished = recorder.unfinished_path().map(PathBuf::from);
        let finished = recorder.finish(&self.sim);
        let Err(failure) = outcome else {
            finished?;
            console::note(format!("recorded {} ticks to {}", self.sim.tick(), path.display()));
            return Ok(Status::Success);
        };
        if let Err(why) = finished {
            tracing::warn!("the recording is unfinished: {why}");
            path = unfinished.unwrap_or(path);
        }
        if !chosen_file {
            // Out of the rotation, so that playing again does not lose it.
            let kept = path.with_file_name(format!("failure-{}.replay", now().as_secs()));
            path = fs::rename(&path, &kept).map_or(path, |()| kept);
        }
        let file = path.display().to_string();
        Err(failure.and(format!("replay: {}", shell_word(&file))).and(context.see_it(&file, self.sim.tick())))
    }
}

impl ShowsGame for Session {
    fn parts(&mut self) -> (Beneath<'_>, &mut Speaker) {
        (Beneath { sim: &self.sim, latch: Some(&mut self.input.latch) }, &mut self.speaker)
    }

    fn frames(&mut self) -> &mut FrameBuilder {
        &mut self.frames
    }

    fn stopwatch(&mut self) -> &mut Stopwatch {
        &mut self.stopwatch
    }
}

impl Show for Session {
    #[cfg(feature = "gamepad")]
    const HEARS_PADS: bool = true;

    fn event(&mut self, event: Event) {
        self.input.hear(event);
    }

    fn advance(&mut self, elapsed: Duration, requests: &mut Vec<WindowRequest>) -> Result<Flow, Failure> {
        self.preloader.follow(&self.sim, &mut self.speaker);
        for _ in 0..self.input.ticks_due(elapsed) {
            let mut input = self.input.take(&self.sim);
            input.set_reload(self.hot_reload.look(&self.sim, &self.speaker));
            self.slots.answer(&self.sim, &mut input);
            self.step(&input)?;
            self.slots.serve(&self.sim);
            self.preloader.follow(&self.sim, &mut self.speaker);
            self.input.latch.follow(&self.sim);
            self.speaker.hear(&self.sim);
            requests.extend(self.sim.world().events::<WindowRequest>());
            if self.sim.actions().uses_text()
                && let Some(CopyText(text)) = self.sim.world().events().last()
            {
                self.copied = Some(text.clone());
            }
            if self.sim.wants_to_quit() {
                return Ok(Flow::Quit);
            }
        }
        Ok(Flow::Continue)
    }

    fn draw(&mut self) -> Result<DrawList, Failure> {
        let fraction = self.input.fraction();
        let mut list = self.input.latch.showing(&mut self.sim, |sim| self.frames.build(sim, self.player, fraction))?;
        self.hot_reload.draw(&mut list);
        Ok(list)
    }

    fn images(&self) -> &Images {
        self.frames.images()
    }

    fn take_copied(&mut self) -> Option<String> {
        self.copied.take()
    }

    fn caret(&self) -> Option<Rect> {
        self.sim.world().get_resource::<TextEntry>()?.caret()
    }
}

/// Keeps the last run's recording as `previous.replay`, unless this run is made from that. It takes a recording that
/// has begun, so that a disk with no room for one costs neither of the two.
fn rotate_recordings(recorder: &mut Recorder<File>, last: &Path, source: Option<&Path>) {
    let previous = last.with_file_name("previous.replay");
    if recorder.unfinished_path().is_some()
        && !source.is_some_and(|source| same_file(source, &previous))
        && fs::rename(last, previous).is_ok()
    {
        // If it cannot now, it does at its end.
        _ = recorder.take_place();
    }
}
