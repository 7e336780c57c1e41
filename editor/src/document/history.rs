//! Undoing and redoing, by snapshots. They share all that an edit did not touch, so none is ever dropped.

use verbatick_core::WorldEdit;
use verbatick_ecs::Snapshot;
use verbatick_import::{WrittenScene, write_edited_scene};

struct Step {
    label: String,
    edits: Vec<WorldEdit>,
    after: Snapshot,
    /// Tells its state from every other that there has been.
    stamp: u64,
}

pub(super) struct History {
    start: Snapshot,
    steps: Vec<Step>,
    /// How many of them are in force.
    done: usize,
    stamps: u64,
}

impl History {
    pub(super) fn new(start: Snapshot) -> Self {
        Self { start, steps: Vec::new(), done: 0, stamps: 0 }
    }

    /// Adds a step, or with `joins` adds to the last.
    pub(super) fn push(&mut self, label: &str, mut edits: Vec<WorldEdit>, after: Snapshot, joins: bool) {
        self.steps.truncate(self.done);
        if let Some(last) = self.steps.pop_if(|_| joins) {
            edits = joined(last.edits, edits);
        }
        self.stamps += 1;
        self.steps.push(Step { label: label.into(), edits, after, stamp: self.stamps });
        self.done = self.steps.len();
    }

    pub(super) fn present(&self) -> &Snapshot {
        self.steps[..self.done].last().map_or(&self.start, |step| &step.after)
    }

    pub(super) fn stamp(&self) -> u64 {
        self.steps[..self.done].last().map_or(0, |step| step.stamp)
    }

    pub(super) fn to_undo(&self) -> Option<&str> {
        self.steps[..self.done].last().map(|step| &*step.label)
    }

    pub(super) fn to_redo(&self) -> Option<&str> {
        self.steps.get(self.done).map(|step| &*step.label)
    }

    pub(super) fn undo(&mut self) {
        self.done = self.done.saturating_sub(1);
    }

    pub(super) fn forget_undone(&mut self) {
        self.steps.truncate(self.done);
    }

    pub(super) fn redo(&mut self) {
        self.done = self.steps.len().min(self.done + 1);
    }

    /// What writes the present as a scene, on any thread.
    pub(super) fn writer(&self) -> impl FnOnce() -> Result<WrittenScene, String> + Send + use<> {
        let spawns: Vec<_> = self.edits().filter(|edit| matches!(edit, WorldEdit::Spawn { .. })).cloned().collect();
        let (present, start) = (self.present().clone(), self.start.clone());
        move || write_edited_scene(present.world(), start.world(), &spawns).map_err(|error| error.to_string())
    }

    /// All that leads from the start to the present.
    pub(super) fn edits(&self) -> impl Iterator<Item = &WorldEdit> {
        self.steps[..self.done].iter().flat_map(|step| &step.edits)
    }
}

/// The edits of two frames of one drag. The later ones set the same things again, as a rule.
pub(crate) fn joined(mut earlier: Vec<WorldEdit>, later: Vec<WorldEdit>) -> Vec<WorldEdit> {
    let tail = earlier.len().saturating_sub(later.len());
    if earlier[tail..].iter().zip(&later).all(|(earlier, later)| later.replaces(earlier)) {
        earlier.truncate(tail);
    }
    earlier.extend(later);
    earlier
}
