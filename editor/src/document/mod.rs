//! The level that is being edited: the game as it starts, with the edits made so far.

mod file;
mod history;

use std::path::{Path, PathBuf};

use file::SceneFile;
use history::History;
pub(crate) use history::joined;
use verbatick_core::{Game, Launch, Level, Mode, Reload, Sim, TickInput, WorldEdit};
use verbatick_ecs::Entity;
use verbatick_import::WrittenScene;

/// How a play of the edited level begins.
pub(crate) struct Opening {
    /// The level's name, and the text that stands in for its file.
    pub(crate) scene: Option<(&'static str, String)>,
    /// What the first tick takes in, where there is no scene to hold the edits.
    pub(crate) edits: Vec<WorldEdit>,
    /// The edits that the scene has no place for.
    pub(crate) left_out: Vec<String>,
}

pub(crate) struct Document {
    sim: Sim,
    history: History,
    /// The level's name, if it is a scene that can be written.
    scene: Option<&'static str>,
    file: Option<SceneFile>,
    /// The stamps of the states that the file and the recovery file hold.
    saved: Option<u64>,
    recoverable: Option<u64>,
}

impl Document {
    /// Starts `game`, with `text` in place of its level's file if that is given.
    pub(crate) fn open(game: &Game, launch: &Launch, text: Option<&[u8]>) -> Result<Self, String> {
        let start = |game: &Game| Sim::new(game, launch.clone()).map_err(|error| error.to_string());
        // The writer compares with the level as it was first read, whatever is saved over it.
        let mut sim = start(&game.clone().reloadable())?;
        let level = sim.world().resource::<Level>().scene;
        let is_scene = |level: &_| sim.assets().scene(*level).is_ok_and(|it| it.text.is_some() && !it.is_ui());
        let scene = level.filter(is_scene).map(|level| level.name());
        let mut file = scene.and_then(|name| sim.assets().source().path(name)).map(SceneFile::open).transpose()?;
        if let Some((name, text)) = scene.zip(text) {
            file.iter_mut().for_each(SceneFile::doubt_if_newer_than_recovery);
            sim = start(&game.clone().reloadable().before_reloads([&Reload::pinning(name, text)].into_iter()))?;
        }
        sim.refresh(Mode::Edit).map_err(|error| error.to_string())?;
        let history = History::new(sim.snapshot());
        Ok(Self { sim, history, scene, file, saved: text.is_none().then_some(0), recoverable: Some(0) })
    }

    pub(crate) fn sim(&self) -> &Sim {
        &self.sim
    }

    /// Makes all of the edits as one step, or none of them. With `joins`, they become part of the step before.
    pub(crate) fn edit(&mut self, label: &str, edits: Vec<WorldEdit>, joins: bool) -> Result<Vec<Entity>, String> {
        let made = crate::session::apply(&mut self.sim, &edits, Mode::Edit);
        match made {
            Ok(_) => self.history.push(label, edits, self.sim.snapshot(), joins),
            Err(_) => self.sim.restore(self.history.present()),
        }
        made
    }

    pub(crate) fn to_undo(&self) -> Option<&str> {
        self.history.to_undo()
    }

    pub(crate) fn to_redo(&self) -> Option<&str> {
        self.history.to_redo()
    }

    pub(crate) fn undo(&mut self) {
        self.history.undo();
        self.sim.restore(self.history.present());
    }

    /// Undoes the last step for good.
    pub(crate) fn abandon(&mut self) {
        self.undo();
        self.history.forget_undone();
    }

    pub(crate) fn redo(&mut self) {
        self.history.redo();
        self.sim.restore(self.history.present());
    }

    /// A scene is played from the text that saving would write, so that it lasts when the game starts the level again.
    pub(crate) fn opening(&self) -> Result<Opening, String> {
        let Some(name) = self.scene else {
            return Ok(Opening { scene: None, edits: self.history.edits().cloned().collect(), left_out: Vec::new() });
        };
        let WrittenScene { text, left_out, .. } = self.written()?;
        Ok(Opening { scene: Some((name, text)), edits: Vec::new(), left_out })
    }

    fn written(&self) -> Result<WrittenScene, String> {
        self.history.writer()()
    }
}

/// # The file
impl Document {
    pub(crate) fn title(&self) -> String {
        match (self.path().and_then(Path::file_name), self.sim.world().resource::<Level>().scene) {
            (Some(file), _) => file.display().to_string(),
            (None, level) => level.map_or(self.sim.name(), |level| level.name()).into(),
        }
    }

    pub(crate) fn path(&self) -> Option<&Path> {
        self.file.as_ref().map(|file| &*file.path)
    }

    pub(crate) fn is_unsaved(&self) -> bool {
        self.saved != Some(self.history.stamp())
    }

    /// Why it cannot be saved, if it cannot.
    pub(crate) fn why_unsavable(&self) -> Option<String> {
        let cause = match (&self.file, self.scene, self.sim.world().resource::<Level>().scene) {
            (Some(_), ..) => return None,
            (_, Some(_), _) => "is built into the game; name its file, as in `edit assets/level.json`",
            (_, _, Some(_)) => "is a map or a UI scene, and only a level's scene file can be saved",
            _ => "starts in no level, so there is no file to save; name one, as in `edit assets/level.json`",
        };
        Some(format!("{} {cause}", self.title()))
    }

    pub(crate) fn is_changed_on_disk(&self) -> bool {
        self.file.as_ref().is_some_and(SceneFile::is_changed)
    }

    pub(crate) fn is_newly_changed_on_disk(&mut self) -> bool {
        self.file.as_mut().is_some_and(SceneFile::is_newly_changed)
    }

    /// Writes the file, and gives the edits that it has no place for, and why its first tick fails if it does.
    pub(crate) fn save(&mut self, game: &Game, launch: &Launch) -> Result<(Vec<String>, Option<String>), String> {
        self.why_unsavable().map_or(Ok(()), Err)?;
        let WrittenScene { text, left_out, .. } = self.written()?;
        // A component may name a machine or a state that there is not, and the file could not be opened again.
        let pin = self.scene.map(|name| Reload::pinning(name, text.as_bytes()));
        let mut trial = Sim::new(&game.clone().reloadable().before_reloads(pin.iter()), launch.clone())
            .map_err(|cause| format!("Not saved, for the level would not load: {cause}"))?;
        self.file.iter_mut().try_for_each(|file| file.write(&text))?;
        (self.saved, self.recoverable) = (Some(self.history.stamp()), Some(self.history.stamp()));
        // Only a tick builds bodies. Its failure may be the game's and not the level's, so it stops no save.
        Ok((left_out, trial.step(&TickInput::idle()).err().map(|cause| cause.to_string())))
    }

    pub(crate) fn recovery_path(&self) -> Option<PathBuf> {
        self.file.as_ref().map(SceneFile::recovery_path)
    }

    pub(crate) fn recovered(&self) -> Option<Vec<u8>> {
        self.file.as_ref()?.recovered()
    }

    /// Brings the recovery file up to date, in the background. An error is that of the write before, which is
    /// then tried again.
    pub(crate) fn keep_recovery(&mut self) -> Result<(), String> {
        let (stamp, is_unsaved) = (self.history.stamp(), self.is_unsaved());
        let Some(file) = self.file.as_mut().filter(|file| !file.is_writing_recovery()) else { return Ok(()) };
        let earlier = file.finish_recovery();
        if self.recoverable.replace(stamp) == Some(stamp) && earlier.is_ok() {
            return Ok(());
        }
        if !is_unsaved {
            file.forget_recovery();
            return Ok(());
        }
        file.start_recovery(self.history.writer()).inspect_err(|_| self.recoverable = None).and(earlier)
    }

    /// Writes any unsaved work to the recovery file now, and says where that is.
    pub(crate) fn rescue(&mut self) -> Option<PathBuf> {
        self.await_recovery();
        _ = self.keep_recovery();
        self.await_recovery();
        self.recovery_path().filter(|path| self.is_unsaved() && self.recoverable.is_some() && path.exists())
    }

    fn await_recovery(&mut self) {
        if self.file.as_mut().is_some_and(|file| file.finish_recovery().is_err()) {
            self.recoverable = None;
        }
    }

    /// Gives up what is unsaved, so that it is not offered again.
    pub(crate) fn forget_recovery(&mut self) {
        self.file.iter_mut().for_each(SceneFile::forget_recovery);
        self.recoverable = Some(self.history.stamp());
    }
}

impl Drop for Document {
    /// A panic loses nothing.
    fn drop(&mut self) {
        self.rescue();
    }
}
