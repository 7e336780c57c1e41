use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use verbatick_core::{Game, Launch, Sim};
use verbatick_math::UVec2;
use verbatick_replay::{Playback, RecordOptions, Replay, Save};

use super::arguments::{Look, Recording, Start};
use crate::Failure;
use crate::console::{self, shell_word};
use crate::locations::Locations;

/// What every command has: the game, and the arguments that any of them takes.
pub(crate) struct Context {
    pub(super) game: Game,
    /// What the user types to reach this game's commands.
    pub(super) invocation: String,
    /// Whether the program takes the game's name as its first argument.
    pub(super) named: bool,
    pub(super) locations: Locations,
    pub(super) options: Vec<(&'static str, String)>,
    pub(super) json: bool,
}

/// A run that has just started.
#[derive(Clone)]
pub(super) struct Started {
    pub(super) sim: Sim,
    pub(super) locations: Locations,
    pub(super) save: Option<Save>,
}

/// A replay, and the game as that run had it.
pub(super) struct Opened {
    pub(super) replay: Replay,
    pub(super) game: Game,
    #[cfg_attr(not(feature = "window"), expect(dead_code, reason = "only `play` records on from a replay"))]
    pub(super) locations: Locations,
}

impl Context {
    /// For callers that have no command line.
    #[cfg(feature = "corpus")]
    pub(crate) fn bare(game: Game) -> Self {
        let invocation = game.name().into();
        Self { game, invocation, named: false, locations: Locations::default(), options: Vec::new(), json: false }
    }

    /// Starts a run that no stored record reaches, so that it is the same on every machine.
    pub(super) fn start(&self, start: &Start, default_seed: u64) -> Result<Started, Failure> {
        self.start_with(start, default_seed, Ok)
    }

    pub(super) fn start_with(
        &self,
        start: &Start,
        default_seed: u64,
        add_records: impl FnOnce(Launch) -> Result<Launch, Failure>,
    ) -> Result<Started, Failure> {
        let save = start.load.as_deref().map(Save::open).transpose()?;
        let (launch, locations) = match start.load.as_deref().zip(save.as_ref()) {
            Some((path, save)) => (save.launch(), self.locations.or_noted(path, |name| save.note(name))),
            None => {
                let launch = self.fresh_launch(start.seed.unwrap_or(default_seed), self.locations.level.is_some());
                (launch, self.locations.clone())
            }
        };
        let mut sim = Sim::new(&locations.apply(&self.game)?, add_records(launch)?).map_err(Failure::bad_input)?;
        if let Some((path, save)) = start.load.as_deref().zip(save.as_ref()) {
            self.check_options(path, &save.launch())?;
            save.load_into(&mut sim)?;
        }
        Ok(Started { sim, locations, save })
    }

    /// Whoever names a level wants to see it. That goes by an option, so that a replay holds it.
    pub(super) fn fresh_launch(&self, seed: u64, wants_level: bool) -> Launch {
        let has_title = self.game.declared_options().iter().any(|option| option.name == "title");
        let launch = Launch::new(seed);
        let launch = if has_title && wants_level { launch.with_option("title", "skip") } else { launch };
        self.options.iter().fold(launch, |launch, (name, value)| launch.with_option(name, value))
    }

    fn check_options(&self, file: &Path, recorded: &Launch) -> Result<(), Failure> {
        match self.options.iter().find(|(name, value)| recorded.option(name) != Some(value)) {
            Some((name, _)) => Err(Failure::bad_input(format!("{}: this file keeps its own --{name}", file.display()))),
            None => Ok(()),
        }
    }

    pub(super) fn open(&self, path: &Path) -> Result<Opened, Failure> {
        let replay = Replay::open(path)?;
        self.check_options(path, &replay.launch())?;
        if !replay.is_finished() {
            let end = replay.describe_tick(replay.last_tick());
            console::note(format!("{}: the recording is unfinished; playing its whole part, to {end}", replay.name()));
        }
        let locations = self.locations.or_noted(path, |name| replay.note(name));
        let game = locations.apply(&self.game).map_err(|failure| failure.and(format!("for {}", replay.name())))?;
        Ok(Opened { game, replay, locations })
    }

    /// The line that tells how to look at a tick.
    pub(super) fn see_it(&self, replay: &str, tick: u64) -> String {
        let (command, output) = if cfg!(feature = "window") { ("watch", "") } else { ("shot", " -o frame.png") };
        format!(
            "see it: {} {command} {} --tick {tick}{output}{}",
            self.invocation,
            shell_word(replay),
            self.location_flags()
        )
    }

    /// In a build that has the editor, a last line that tells how to open a divergence there.
    pub(super) fn inspect_it(&self, replay: &str, flags: &str) -> String {
        if !cfg!(feature = "editor") {
            return String::new();
        }
        format!("\n  inspect it: {} edit {}{flags}{}", self.invocation, shell_word(replay), self.location_flags())
    }

    fn location_flags(&self) -> String {
        let given =
            self.location_arguments().map(|(flag, path)| format!(" {flag} {}", shell_word(&path.to_string_lossy())));
        given.collect()
    }

    pub(super) fn location_arguments(&self) -> impl Iterator<Item = (&'static str, &Path)> {
        let Locations { level, assets } = &self.locations;
        [("--level", level), ("--assets", assets)].into_iter().filter_map(|(flag, path)| Some((flag, path.as_deref()?)))
    }

    /// Gives a failure its line of JSON, if that was asked for.
    pub(super) fn report_failure(&self, file: Option<&Path>, failure: &Failure) {
        if self.json {
            console::out(json!({"file": file.map(Path::to_string_lossy), "ok": false, "error": failure.to_string()}));
        }
    }

    /// Prints a result in the form that was asked for.
    pub(super) fn report(&self, text: impl std::fmt::Display, json: Value) {
        if self.json {
            console::out(json)
        } else {
            console::out(text)
        };
    }
}

impl Started {
    pub(super) fn record_options(&self, file: &Path, recording: Option<&Recording>) -> RecordOptions {
        let mut options = RecordOptions::default();
        (options.notes, options.start) = (self.locations.notes(file), self.save.clone());
        if let Some(seconds) = recording.and_then(|recording| recording.checkpoint_every) {
            options.checkpoint_seconds = Some(seconds).filter(|seconds| *seconds > 0);
        }
        options
    }
}

impl Opened {
    pub(super) fn playback(&self) -> Result<Playback, Failure> {
        Ok(Playback::new(&self.game, &self.replay)?)
    }

    /// The last tick that has a state: not one that failed.
    pub(super) fn last_whole_tick(&self) -> u64 {
        self.replay.last_tick() - u64::from(self.replay.failure().is_some())
    }

    /// Says so if the run has left the recording, since what is shown is then not what the player saw.
    pub(super) fn note_if_diverged(&self, sim: &Sim) {
        let (tick, hash) = (sim.tick(), sim.world().hash_uncached().ok());
        if self.replay.hash_at(tick).is_some_and(|recorded| Some(recorded) != hash.map(|hash| hash as u32)) {
            console::note(format!("{}: by tick {tick} this build has diverged from the recording", self.replay.name()));
        }
    }
}

impl Look {
    /// Checks the player, and gives the size of an image.
    pub(super) fn image_size(&self, sim: &Sim) -> Result<UVec2, Failure> {
        let players = sim.actions().players();
        if self.player >= players {
            return Err(Failure::bad_input(format!(
                "--player {}: the game's players are 0 to {}",
                self.player,
                players - 1
            )));
        }
        Ok(self.size.unwrap_or(sim.view_size().as_uvec2()))
    }
}

pub(super) fn same_file(a: &Path, b: &Path) -> bool {
    a.canonicalize().is_ok_and(|a| b.canonicalize().is_ok_and(|b| a == b))
}

/// The files, and the `.replay` files under the folders, each folder's in order of name.
pub(crate) fn find_replays(paths: &[PathBuf]) -> Result<Vec<PathBuf>, Failure> {
    fn gather(folder: &Path, found: &mut Vec<PathBuf>) -> Result<(), Failure> {
        let unreadable = |error| Failure::bad_input(format!("{}: {error}", folder.display()));
        let mut entries: Vec<_> = folder.read_dir().and_then(Iterator::collect).map_err(unreadable)?;
        entries.sort_by_key(std::fs::DirEntry::file_name);
        for entry in entries {
            // Links to folders are not followed, since they can go round in a circle.
            if entry.file_type().map_err(unreadable)?.is_dir() {
                gather(&entry.path(), found)?;
            } else if entry.path().extension().is_some_and(|extension| extension.eq_ignore_ascii_case("replay")) {
                found.push(entry.path());
            }
        }
        Ok(())
    }

    let mut found = Vec::new();
    for path in paths {
        let before = found.len();
        if path.is_dir() {
            gather(path, &mut found)?
        } else {
            found.push(path.clone())
        }
        if found.len() == before {
            return Err(Failure::bad_input(format!("{}: this folder has no .replay files", path.display())));
        }
    }
    Ok(found)
}
