//! What all of the editor's panels look at and change.

use std::sync::Arc;

use egui::Id;
use verbatick_core::{Game, Launch, Mode, Sim, WorldEdit};
use verbatick_ecs::{Entity, World};

use crate::document::Document;
use crate::field::Watch;
use crate::run::{Run, SaveHost, Whereabouts};
use crate::selection::Selection;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Tone {
    Plain,
    Warning,
    Error,
}

pub(crate) struct Session {
    pub(crate) game: Game,
    pub(crate) launch: Launch,
    pub(crate) whereabouts: Option<Arc<dyn Whereabouts>>,
    pub(crate) save_host: Option<SaveHost>,
    pub(crate) document: Document,
    /// While there is one, it is shown and edited in place of the document.
    pub(crate) run: Option<Run>,
    pub(crate) selection: Selection,
    /// What was selected in the document when the run began.
    parked_selection: Selection,
    pub(crate) watch: Watch,
    /// The last thing that there was to say.
    pub(crate) notice: Option<(Tone, String)>,
    /// The drag, or the typing, that made the last step and may add to it.
    gesture: Option<Id>,
    changes: u64,
}

impl Session {
    pub(crate) fn new(game: Game, launch: Launch) -> Result<Self, String> {
        let document = Document::open(&game, &launch, None)?;
        let (whereabouts, run, selection, parked_selection, watch, notice, gesture, changes) = Default::default();
        Ok(Self {
            game,
            launch,
            whereabouts,
            save_host: None,
            document,
            run,
            selection,
            parked_selection,
            watch,
            notice,
            gesture,
            changes,
        })
    }

    /// What is shown.
    pub(crate) fn sim(&self) -> &Sim {
        self.run.as_ref().map_or(self.document.sim(), Run::sim)
    }

    pub(crate) fn world(&self) -> &World {
        self.sim().world()
    }

    pub(crate) fn mode(&self) -> Mode {
        match &self.run {
            None => Mode::Edit,
            Some(run) if run.is_running() => Mode::Play,
            Some(_) => Mode::Pause,
        }
    }

    /// Differs whenever what is shown may have changed, for caches.
    pub(crate) fn revision(&self) -> (u64, u64) {
        (self.changes, self.run.as_ref().map_or(0, Run::revision))
    }

    pub(crate) fn say(&mut self, tone: Tone, text: impl Into<String>) {
        self.notice = Some((tone, text.into()));
    }

    /// Shows the error, if there is one.
    pub(crate) fn report<T>(&mut self, outcome: Result<T, impl ToString>) -> Option<T> {
        outcome.map_err(|error| self.say(Tone::Error, error.to_string())).ok()
    }
}

/// # Editing
impl Session {
    /// Makes the edits as one step, and selects any entities that they made. If one is refused, none is made, and the
    /// cause is shown.
    pub(crate) fn edit(&mut self, label: &str, edits: Vec<WorldEdit>) {
        self.change(None, label, edits);
    }

    /// As [`Session::edit`], for each frame of a drag or each letter of a word: they all make one step.
    pub(crate) fn adjust(&mut self, gesture: Id, label: &str, edits: Vec<WorldEdit>) {
        self.change(Some(gesture), label, edits);
    }

    pub(crate) fn end_gesture(&mut self) {
        self.gesture = None;
    }

    /// Takes back for good the step that a gesture has made so far.
    pub(crate) fn abandon(&mut self, gesture: Id) {
        match &mut self.run {
            _ if self.gesture != Some(gesture) => return,
            Some(run) => run.abandon(),
            None => self.document.abandon(),
        }
        (self.gesture, self.changes) = (None, self.changes + 1);
    }

    fn change(&mut self, gesture: Option<Id>, label: &str, mut edits: Vec<WorldEdit>) {
        if edits.is_empty() {
            return;
        }
        edits.extend(crate::paths::to_keep_on_paths(self.world(), &edits));
        let joins = gesture.is_some() && gesture == self.gesture;
        let made = match &mut self.run {
            Some(run) => run.edit(label, edits, joins),
            None => self.document.edit(label, edits, joins),
        };
        let Some(made) = self.report(made) else { return };
        (self.gesture, self.notice, self.changes) = (gesture, None, self.changes + 1);
        if !made.is_empty() {
            self.selection = Selection::of(made);
        }
    }

    pub(crate) fn duplicate_selection(&mut self) {
        self.edit("Duplicate", self.selection.roots(self.world()).map(WorldEdit::Duplicate).collect());
    }

    pub(crate) fn delete_selection(&mut self) {
        self.edit("Delete", self.selection.roots(self.world()).map(WorldEdit::Despawn).collect());
    }

    pub(crate) fn to_undo(&self) -> Option<&str> {
        self.run.as_ref().map_or(self.document.to_undo(), Run::to_undo)
    }

    pub(crate) fn to_redo(&self) -> Option<&str> {
        self.run.as_ref().map_or(self.document.to_redo(), Run::to_redo)
    }

    pub(crate) fn undo(&mut self) {
        let Some(label) = self.to_undo() else { return };
        self.say(Tone::Plain, format!("Undone: {label}"));
        match &mut self.run {
            Some(run) => run.undo(),
            None => self.document.undo(),
        }
        (self.gesture, self.changes) = (None, self.changes + 1);
    }

    pub(crate) fn redo(&mut self) {
        let Some(label) = self.to_redo() else { return };
        self.say(Tone::Plain, format!("Redone: {label}"));
        match &mut self.run {
            Some(run) => run.redo(),
            None => self.document.redo(),
        }
        (self.gesture, self.changes) = (None, self.changes + 1);
    }
}

/// # The level and its runs
impl Session {
    /// Starts a run of the edited level, paused, unless there is a run.
    pub(crate) fn begin_run(&mut self) -> Option<&mut Run> {
        if self.run.is_none() {
            let mut opening = self.report(self.document.opening())?;
            let left_out = std::mem::take(&mut opening.left_out);
            let run = self.report(Run::play(&self.game, &self.launch, self.whereabouts.clone(), opening))?;
            self.show_run(run);
            self.warn_of("Playing", &left_out);
        }
        self.run.as_mut()
    }

    pub(crate) fn show_run(&mut self, mut run: Run) {
        run.save_host = self.save_host.clone();
        // Ids go by the order of spawning, which deleting and adding objects changes.
        let (old, new) = (self.world(), run.sim().world());
        let kept = Selection::of(self.selection.living(old).filter(|entity| old.name(*entity) == new.name(*entity)));
        let selection = std::mem::replace(&mut self.selection, kept);
        if self.run.replace(run).is_none() {
            self.parked_selection = selection;
        }
        (self.gesture, self.notice, self.changes) = (None, None, self.changes + 1);
    }

    /// Goes back to the level, as it was when the run began.
    pub(crate) fn stop(&mut self) {
        if self.run.take().is_some() {
            self.selection = std::mem::take(&mut self.parked_selection);
            (self.gesture, self.notice, self.changes) = (None, None, self.changes + 1);
        }
    }

    /// Says whether it is saved.
    pub(crate) fn save(&mut self) -> bool {
        let saved = self.document.save(&self.game, &self.launch);
        let Some((left_out, failure)) = self.report(saved) else { return false };
        self.say(Tone::Plain, format!("Saved {}", self.document.title()));
        self.warn_of("Saved", &left_out);
        if let Some(cause) = failure {
            let said = self.notice.take().map_or_else(String::new, |(_, text)| text);
            self.say(Tone::Warning, format!("{said}\nIts first tick fails: {cause}"));
        }
        self.end_gesture();
        true
    }

    /// Reads the level again, from its file or from its recovery file's `text`, and says whether it could.
    pub(crate) fn reopen(&mut self, text: Option<&[u8]>) -> bool {
        let recovery = text.and(self.document.recovery_path());
        let opened = Document::open(&self.game, &self.launch, text).map_err(|cause| match recovery {
            Some(path) => format!("{} cannot be opened in place of the level: {cause}", path.display()),
            None => cause,
        });
        let Some(document) = self.report(opened) else { return false };
        self.stop();
        if text.is_none() {
            self.document.forget_recovery();
        }
        (self.document, self.selection) = (document, Selection::default());
        (self.gesture, self.changes) = (None, self.changes + 1);
        true
    }

    fn warn_of(&mut self, doing: &str, left_out: &[String]) {
        if !left_out.is_empty() {
            self.say(Tone::Warning, format!("{doing} without what a scene has no place for: {}", left_out.join("\n")));
        }
    }
}

/// Makes edits in a world that stands still, and gives the entities that they made. After an error, restore it.
pub(crate) fn apply(sim: &mut Sim, edits: &[WorldEdit], mode: Mode) -> Result<Vec<Entity>, String> {
    let made: Result<Vec<_>, _> = edits.iter().filter_map(|edit| edit.apply(sim.world_mut()).transpose()).collect();
    // The hash is what finds a NaN.
    made.and_then(|made| sim.refresh(mode).and_then(|()| sim.hash()).map(|_| made)).map_err(|error| error.to_string())
}
