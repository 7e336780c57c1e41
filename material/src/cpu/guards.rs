//! Finds the work that only one side of a select needs, so that a batch with no pixel on that side can skip it.

use std::ops::Range;

use hashbrown::HashMap;

use crate::graph::{Id, Node, Op, Rate};
use crate::stages::{PixelStage, reads};

/// Deeper guards than this are not told apart.
const MAX_DEPTH: usize = 32;

/// A value is needed only by the pixels for which `condition` is `truth`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Guard {
    pub(super) condition: Id,
    pub(super) truth: bool,
}

/// For each node, the guards under which every use of it lies, from the outermost in.
pub(super) struct Guards(HashMap<Id, Vec<Guard>>);

impl Guards {
    pub(super) fn new(stage: &PixelStage) -> Self {
        let mut guards = Self(HashMap::new());
        guards.note_use(stage.color, &[]);
        for id in stage.order.iter().rev() {
            let node = &stage.nodes[*id].0;
            // A loop's own steps are never skipped, so what they read is always needed.
            if matches!(node, Node::Carried(_) | Node::LoopStart | Node::LoopEnd { .. }) {
                guards.0.insert(*id, Vec::new());
            }
            let own = guards.0[id].clone();
            match *node {
                Node::Apply(Op::Select, [condition, if_true, if_false]) if own.len() < MAX_DEPTH => {
                    guards.note_use(condition, &own);
                    for (side, truth) in [(if_true, true), (if_false, false)] {
                        guards.note_use(side, &[&own[..], &[Guard { condition, truth }]].concat());
                    }
                }
                _ => reads(node).for_each(|read| guards.note_use(read, &own)),
            }
        }
        guards
    }

    fn note_use(&mut self, id: Id, under: &[Guard]) {
        let known = self.0.entry(id).or_insert_with(|| under.to_vec());
        known.truncate(shared(known, under));
    }

    /// The unbroken runs of the stage's order that lie under one guard, by their starts and from the outermost in.
    pub(super) fn runs(&self, stage: &PixelStage) -> Vec<(Range<usize>, Guard)> {
        let mut runs: Vec<(Range<usize>, Guard)> = Vec::new();
        let (mut open, mut open_runs): (Vec<Guard>, Vec<usize>) = Default::default();
        for (place, id) in stage.order.iter().enumerate() {
            let is_known = |guard: &Guard| guard.condition < *id || stage.nodes[guard.condition].1 < Rate::EachPixel;
            let guards: Vec<Guard> = self.0[id].iter().copied().filter(is_known).collect();
            open_runs.truncate(shared(&open, &guards));
            for guard in &guards[open_runs.len()..] {
                open_runs.push(runs.len());
                runs.push((place..place, *guard));
            }
            open_runs.iter().for_each(|run| runs[*run].0.end = place + 1);
            open = guards;
        }
        runs
    }
}

/// The length of the start that two lists share.
fn shared(a: &[Guard], b: &[Guard]) -> usize {
    a.iter().zip(b).take_while(|(a, b)| a == b).count()
}
