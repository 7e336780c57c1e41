//! Edits and branches. Each changes the run's inputs, and undoing one changes them back and runs the ticks again.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use verbatick_core::{Sim, WorldEdit};
use verbatick_ecs::Entity;

use super::Run;
use super::tape::Tape;
use crate::document::joined;

/// It holds what the tape would have without it, or once it is undone, with it.
enum Change {
    /// All the edits of each tick at which it made any. A drag during play lasts for many ticks.
    Edits(BTreeMap<u64, Vec<WorldEdit>>),
    /// All that comes after a tick.
    Branch(u64, Tape),
}

impl Change {
    /// The last tick that it leaves as it was.
    fn tick(&self) -> u64 {
        match self {
            Self::Edits(edits) => edits.keys().next().copied().unwrap_or(u64::MAX),
            Self::Branch(tick, _) => *tick,
        }
    }

    fn swap(&mut self, tape: &mut Tape) {
        match self {
            Self::Edits(edits) => edits.iter_mut().for_each(|(tick, edits)| tape.swap_edits(*tick, edits)),
            Self::Branch(tick, rest) => tape.swap_rest(*tick, rest),
        }
    }
}

struct Step {
    label: String,
    change: Change,
    /// Whether a replay was written while this was the last step. The thread that writes it says so.
    is_saved: Arc<AtomicBool>,
}

#[derive(Default)]
pub(super) struct History {
    done: Vec<Step>,
    undone: Vec<Step>,
}

impl History {
    fn push(&mut self, label: &str, change: Change) {
        self.done.push(Step { label: label.into(), change, is_saved: Arc::default() });
        self.undone.clear();
    }

    /// Gives what to call once a replay holds all the steps that are now done.
    pub(super) fn on_saved(&self) -> impl FnOnce() + Send + use<> {
        let last = self.done.last().map(|step| step.is_saved.clone());
        move || last.into_iter().for_each(|is_saved| is_saved.store(true, Ordering::Relaxed))
    }
}

/// A copy with the edits made, and the entities that they made.
pub(super) fn with_edits(sim: &Sim, edits: &[WorldEdit]) -> Result<(Sim, Vec<Entity>), verbatick_core::Error> {
    let mut copy = sim.clone();
    let made = edits.iter().filter_map(|edit| edit.apply(copy.world_mut()).transpose()).collect::<Result<_, _>>()?;
    copy.hash()?;
    Ok((copy, made))
}

impl Run {
    /// Makes edits at the tick that is shown, for the next one to take in. Any inputs that are recorded after it stay,
    /// and now play out from the edited world.
    pub(crate) fn edit(&mut self, label: &str, edits: Vec<WorldEdit>, joins: bool) -> Result<Vec<Entity>, String> {
        let tick = self.sim.tick();
        if self.is_seeking() {
            return Err(format!("the run is still on its way to tick {}; edit it when it is there", self.target));
        }
        let mut before = self.past.tape().edits_at(tick).to_vec();
        if self.edited.is_none() && !before.is_empty() {
            return Err(format!("an earlier edit at tick {tick} cannot be made; undo it, or take control before it"));
        }
        self.sim.share_state();
        let exact = self.edited.as_ref().unwrap_or(&self.sim);
        let (edited, made) = with_edits(exact, &edits).map_err(|error| error.to_string())?;

        let mut replaced = match self.history.done.pop_if(|step| joins && matches!(step.change, Change::Edits(_))) {
            Some(Step { change: Change::Edits(replaced), .. }) => replaced,
            _ => BTreeMap::new(),
        };
        let kept = replaced.entry(tick).or_insert_with(|| before.clone()).len();
        let own = joined(before.split_off(kept), edits);
        before.extend(own);
        self.past.rewrite_after(tick).swap_edits(tick, &mut before);
        self.history.push(label, Change::Edits(replaced));
        self.inquiry.take_if(|inquiry| inquiry.until() > tick);
        self.edited = Some(edited);
        self.refresh();
        Ok(made)
    }

    /// Drops all that comes after the tick that is shown, and plays on from there with the devices' input.
    pub(crate) fn take_control(&mut self) {
        if !self.is_live() {
            let mut change = Change::Branch(self.target, Tape::ending_at(self.target));
            self.swap(&mut change);
            self.history.push("Take control", change);
        }
        self.set_running(true);
    }

    /// Whether nothing that was done here has changed the run up to `tick`.
    pub(crate) fn is_unchanged_until(&self, tick: u64) -> bool {
        self.history.done.iter().all(|step| step.change.tick() >= tick)
    }

    /// Whether it has an edit or a branch that no replay holds.
    pub(crate) fn is_unsaved(&self) -> bool {
        self.history.done.last().is_some_and(|step| !step.is_saved.load(Ordering::Relaxed))
    }

    pub(crate) fn to_undo(&self) -> Option<&str> {
        self.history.done.last().map(|step| &*step.label)
    }

    pub(crate) fn to_redo(&self) -> Option<&str> {
        self.history.undone.last().map(|step| &*step.label)
    }

    pub(crate) fn undo(&mut self) {
        let Some(mut step) = self.history.done.pop() else { return };
        self.swap(&mut step.change);
        self.history.undone.push(step);
    }

    /// Undoes the last step for good.
    pub(crate) fn abandon(&mut self) {
        self.undo();
        self.history.undone.clear();
    }

    pub(crate) fn redo(&mut self) {
        let Some(mut step) = self.history.undone.pop() else { return };
        self.swap(&mut step.change);
        self.history.done.push(step);
    }

    fn swap(&mut self, change: &mut Change) {
        let tick = change.tick();
        change.swap(self.past.rewrite_after(tick));
        if matches!(change, Change::Branch(..)) {
            self.set_running(false);
            self.target = tick.min(self.past.reach());
        }
        self.inquiry.take_if(|inquiry| inquiry.until() >= tick);
        if self.sim.tick() > tick {
            self.sim = self.past.moment_before(tick).clone();
        }
        self.catch_up();
    }
}
