//! All that reached a run from outside.

use std::borrow::Cow;
use std::collections::BTreeMap;

use verbatick_core::{TickInput, WorldEdit};

static IDLE: TickInput = TickInput::idle();

#[derive(Clone)]
pub(crate) struct Tape {
    /// The last tick that has an input.
    last: u64,
    /// Each stands from its tick until the next. None has any edits.
    inputs: BTreeMap<u64, TickInput>,
    /// By the tick at which they were made, which is the one before the tick that takes them in.
    edits: BTreeMap<u64, Vec<WorldEdit>>,
}

impl Tape {
    /// With nothing after `tick`.
    pub(super) fn ending_at(tick: u64) -> Self {
        Self { last: tick, inputs: BTreeMap::new(), edits: BTreeMap::new() }
    }

    pub(super) fn last(&self) -> u64 {
        self.last
    }

    /// Adds a tick.
    pub(super) fn push(&mut self, input: &TickInput) {
        let mut input = Cow::Borrowed(input);
        if !input.world_edits().is_empty() {
            self.edits.entry(self.last).or_default().extend_from_slice(input.world_edits());
            input.to_mut().set_world_edits(Vec::new());
        }
        self.last += 1;
        if *self.unedited(self.last) != *input {
            self.inputs.insert(self.last, input.into_owned());
        }
    }

    fn unedited(&self, tick: u64) -> &TickInput {
        self.inputs.range(..=tick).next_back().map_or(&IDLE, |(_, input)| input)
    }

    /// What leads to `tick` from the one before.
    pub(super) fn input(&self, tick: u64) -> Cow<'_, TickInput> {
        let mut input = Cow::Borrowed(self.unedited(tick));
        if let Some(edits) = tick.checked_sub(1).and_then(|before| self.edits.get(&before)) {
            input.to_mut().set_world_edits(edits.clone());
        }
        input
    }

    pub(crate) fn edits(&self) -> &BTreeMap<u64, Vec<WorldEdit>> {
        &self.edits
    }

    pub(super) fn edits_at(&self, tick: u64) -> &[WorldEdit] {
        self.edits.get(&tick).map_or(&[], Vec::as_slice)
    }

    /// Exchanges the edits at `tick` for `other`.
    pub(super) fn swap_edits(&mut self, tick: u64, other: &mut Vec<WorldEdit>) {
        let new = std::mem::replace(other, self.edits.remove(&tick).unwrap_or_default());
        self.edits.extend((!new.is_empty()).then_some((tick, new)));
    }

    /// Exchanges all that comes after `tick` for `other`.
    pub(super) fn swap_rest(&mut self, tick: u64, other: &mut Self) {
        let (inputs, edits) = (self.inputs.split_off(&(tick + 1)), self.edits.split_off(&(tick + 1)));
        let mut rest = std::mem::replace(other, Self { last: self.last, inputs, edits });
        self.last = rest.last;
        self.inputs.append(&mut rest.inputs);
        self.edits.append(&mut rest.edits);
    }
}
