//! The states that a search can branch from.

use std::collections::BTreeMap;
use std::sync::{Arc, Weak};

use verbatick_core::{Monkey, Sim, TickInput};
use verbatick_math::Rng;

use super::novelty::Trait;

/// A trait keeps one state from each of this many seconds of a cycle, so that what depends on timing, such as meeting
/// a moving platform, is tried at several times.
const PHASES: usize = 7;
/// The states kept would fill about this many bytes if they shared none.
const MEMORY: usize = 256 << 20;

/// The way to a state: the monkey's seed and the tick count of each outing.
#[derive(Clone, Default)]
pub(super) struct Path(Vec<(u64, u64)>);

impl Path {
    pub(super) fn then(&self, seed: u64, ticks: u64) -> Self {
        Self([self.0.as_slice(), &[(seed, ticks)]].concat())
    }

    pub(super) fn inputs(&self, mut monkey: Monkey) -> Vec<TickInput> {
        let mut inputs = Vec::new();
        for (seed, ticks) in &self.0 {
            monkey.reseed(*seed);
            inputs.extend((0..*ticks).map(|_| monkey.next_input().clone()));
        }
        inputs
    }
}

pub(super) struct Node {
    pub(super) sim: Sim,
    /// With the controls that it holds, so that a branch can carry on with a jump.
    pub(super) monkey: Monkey,
    pub(super) path: Path,
}

impl Node {
    pub(super) fn root(sim: &Sim, monkey: Monkey) -> Self {
        let mut sim = sim.clone();
        sim.share_state();
        Self { sim, monkey, path: Path::default() }
    }
}

#[derive(Default)]
struct Entry {
    sightings: u64,
    states: [Option<Arc<Node>>; PHASES],
}

pub(super) struct Archive {
    root: Arc<Node>,
    entries: BTreeMap<Trait, Entry>,
    nodes: Vec<Weak<Node>>,
    most_nodes: usize,
}

fn phase(sim: &Sim) -> usize {
    (sim.tick() / u64::from(sim.tick_rate()) % PHASES as u64) as usize
}

impl Archive {
    pub(super) fn new(root: Node) -> Self {
        let size = root.sim.world().to_bytes().map_or(0, |bytes| bytes.len());
        let most_nodes = (MEMORY / (4 * size + 16_384)).max(64);
        Self { root: root.into(), entries: BTreeMap::new(), nodes: Vec::new(), most_nodes }
    }

    pub(super) fn len(&self) -> usize {
        self.entries.len()
    }

    pub(super) fn wants(&self, traits: &[Trait], sim: &Sim) -> bool {
        traits.iter().any(|seen| self.entries.get(seen).is_none_or(|entry| entry.wants(phase(sim))))
    }

    pub(super) fn add(&mut self, traits: &[Trait], node: Option<Node>) {
        let node = node.map(Arc::new);
        self.nodes.extend(node.as_ref().map(Arc::downgrade));
        for seen in traits {
            let entry = self.entries.entry(*seen).or_default();
            if let Some(node) = node.as_ref().filter(|node| entry.wants(phase(&node.sim))) {
                entry.states[phase(&node.sim)] = Some(node.clone());
            }
            entry.sightings += 1;
        }
    }

    /// Picks states of rare traits. Being picked makes a trait less rare, so that dead ends are given up.
    pub(super) fn pick(&mut self, count: usize, rng: &mut Rng) -> Vec<Arc<Node>> {
        let mut total = 0.0;
        let stocked = self.entries.values_mut().filter(|entry| entry.states.iter().any(Option::is_some));
        let mut ladder: Vec<_> = stocked
            .map(|entry| {
                total += 1.0 / (entry.sightings as f64 * entry.sightings as f64);
                (total, entry)
            })
            .collect();
        let pick_one = |_| {
            let height = f64::from(rng.unit()) * total;
            let rung = ladder.partition_point(|(top, _)| *top < height);
            let Some((_, entry)) = ladder.get_mut(rung) else { return self.root.clone() };
            entry.sightings += 2;
            let states: Vec<_> = entry.states.iter().flatten().collect();
            states[rng.range(0..states.len())].clone()
        };
        (0..count).map(pick_one).collect()
    }

    /// Forgets the states of the commonest traits, while there are too many.
    pub(super) fn keep_within_memory(&mut self) {
        self.nodes.retain(|node| node.strong_count() > 0);
        if self.nodes.len() <= self.most_nodes {
            return;
        }
        let mut entries: Vec<_> = self.entries.values_mut().collect();
        entries.sort_by_key(|entry| std::cmp::Reverse(entry.sightings));
        let mut excess = self.nodes.len() - self.most_nodes * 3 / 4;
        for state in entries.into_iter().flat_map(|entry| &mut entry.states) {
            if excess == 0 {
                break;
            }
            excess -= usize::from(state.take().and_then(Arc::into_inner).is_some());
        }
    }
}

impl Entry {
    /// A trait this common is as good as never picked, so its states would be wasted.
    const COMMON: u64 = 500;

    fn wants(&self, phase: usize) -> bool {
        self.sightings < Self::COMMON && self.states[phase].is_none()
    }
}
