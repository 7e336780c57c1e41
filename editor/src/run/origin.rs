//! Where a run comes from, and how it becomes a replay.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use verbatick_core::{Game, Launch, Reload, Sim};
use verbatick_replay::{Error, Playback, RecordOptions, Recorder, Replay, write_atomically_with};

use super::Run;
use super::tape::Tape;
use crate::document::{Opening, joined};

/// Where a game's level and assets are, if they are not its own. Replays note that, to be played the same way.
pub trait Whereabouts: Send + Sync {
    /// The notes for the header of a replay that is to be `file`.
    fn notes(&self, file: &Path) -> Vec<(String, String)>;

    /// The game as the replay in `file` had it, and where its files are.
    fn of_replay(&self, file: &Path, replay: &Replay) -> Result<(Game, Arc<dyn Whereabouts>), String>;
}

#[derive(Clone)]
pub(super) struct Origin {
    source: Source,
    whereabouts: Option<Arc<dyn Whereabouts>>,
}

#[derive(Clone)]
enum Source {
    /// With the name and text of the level that was played, if it is a scene.
    Play(Option<(&'static str, String)>),
    Replay(Replay),
}

/// A replay that has been written.
pub(crate) struct Recorded {
    pub(crate) last_tick: u64,
    /// The first tick that came out otherwise than it did in the editor.
    pub(crate) strayed_at: Option<u64>,
}

impl Run {
    /// A play of the edited level, paused before its first tick.
    pub(crate) fn play(
        game: &Game,
        launch: &Launch,
        whereabouts: Option<Arc<dyn Whereabouts>>,
        opening: Opening,
    ) -> Result<Self, String> {
        let pin = opening.scene.as_ref().map(|(name, text)| Reload::pinning(name, text.as_bytes()));
        let game = game.clone().reloadable().before_reloads(pin.iter());
        let sim = Sim::new(&game, launch.clone()).map_err(|error| error.to_string())?;
        let mut tape = Tape::ending_at(sim.tick());
        tape.swap_edits(sim.tick(), &mut joined(Vec::new(), opening.edits));
        Ok(Self::new(Origin { source: Source::Play(opening.scene), whereabouts }, sim, tape))
    }

    /// A replay, paused at its first tick.
    pub(crate) fn replay(
        game: &Game,
        replay: &Replay,
        whereabouts: Option<Arc<dyn Whereabouts>>,
    ) -> Result<Self, Error> {
        // Its files are kept as they were read, so that going back finds what going forward did.
        let mut playback = Playback::new(&game.clone().reloadable(), replay)?;
        let mut tape = Tape::ending_at(replay.first_tick());
        while let Some((_, input)) = playback.next_input() {
            tape.push(input);
        }
        Ok(Self::new(Origin { source: Source::Replay(replay.clone()), whereabouts }, playback.into_sim(), tape))
    }

    /// The replay that it was opened from.
    pub(crate) fn opened(&self) -> Option<&Replay> {
        match &self.origin.source {
            Source::Replay(replay) => Some(replay),
            Source::Play(_) => None,
        }
    }

    /// Gives the work of writing the run, as it is now, to `path`. That is told each tick that it reaches.
    pub(crate) fn recording(
        &self,
        path: PathBuf,
    ) -> impl FnOnce(&mut dyn FnMut(u64)) -> Result<Recorded, Error> + Send + use<> {
        let (origin, hashes, first) = (self.origin.clone(), self.past.hashes().to_vec(), self.past.first());
        let (mut sim, mut tape) = (self.past.moment_before(first).clone(), self.past.tape().clone());
        // Edits and pinned files need a tick to take them in.
        if tape.last() == first || !tape.edits_at(tape.last()).is_empty() {
            let mut held = tape.input(tape.last()).into_owned();
            held.keep_only_held();
            tape.push(&held);
        }
        let on_saved = self.history.on_saved();
        move |progress| {
            let (options, pins) = (origin.options(&path), origin.pins(&sim));
            let mut recorded = Recorded { last_tick: first, strayed_at: None };
            write_atomically_with(&path, |file| {
                let mut recorder = Recorder::new(file, &path.display().to_string(), &mut sim, &options)?;
                for (index, tick) in (first + 1..=tape.last()).enumerate() {
                    let mut input = tape.input(tick);
                    if let Some(pins) = pins.as_ref().filter(|_| index == 0) {
                        let reload = input.reload().cloned().unwrap_or_default().with_pins_of(pins);
                        input.to_mut().set_reload(Some(reload));
                    }
                    recorded.last_tick = tick;
                    let hash = match recorder.step(&mut sim, &input) {
                        Ok(hash) => Some(hash as u32),
                        Err(Error::Tick { .. }) => None,
                        Err(error) => return Err(error),
                    };
                    if hashes.get(index).is_some_and(|seen| Some(*seen) != hash) {
                        recorded.strayed_at.get_or_insert(tick);
                    }
                    if hash.is_none() {
                        break;
                    }
                    progress(tick);
                }
                recorder.finish(&sim).map(drop)
            })?;
            on_saved();
            Ok(recorded)
        }
    }
}

impl Origin {
    fn options(&self, file: &Path) -> RecordOptions {
        let mut options = match &self.source {
            Source::Play(_) => RecordOptions::default(),
            Source::Replay(replay) => replay.record_options(),
        };
        let notes = self.whereabouts.as_ref().map(|whereabouts| whereabouts.notes(file)).unwrap_or_default();
        options.notes.retain(|(old, _)| notes.iter().all(|(new, _)| new != old));
        options.notes.extend(notes);
        options
    }

    /// The files that the run started with, and that the game would not find.
    fn pins(&self, sim: &Sim) -> Option<Reload> {
        match &self.source {
            Source::Play(scene) => {
                let (name, text) = scene.as_ref()?;
                let is_there = sim.assets().source().file(name).is_ok_and(|bytes| bytes == text.as_bytes());
                (!is_there).then(|| Reload::pinning(name, text.as_bytes()))
            }
            // A branch may have left out the tick that held them.
            Source::Replay(replay) => replay
                .reloads()
                .map(|(_, reload)| reload.clone())
                .reduce(|earlier, later| earlier.with_pins_of(&later))
                .map(|all| Reload::default().with_pins_of(&all)),
        }
    }
}
