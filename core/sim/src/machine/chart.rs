//! A machine with its names resolved, ready to run.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::iter::successors;

use super::definition::Moment;
use super::parameter::Test;
use super::{Machine, StateAction, Transition};
use crate::{Assets, Handle, Sheet, Symbol, suggest};

#[derive(Default)]
pub(super) struct Node {
    pub(super) name: Symbol,
    pub(super) parent: Option<usize>,
    initial: Option<usize>,
    requested: bool,
    pub(super) clip: Option<Symbol>,
    pub(super) actions: Vec<(Moment, StateAction)>,
    /// By rank.
    pub(super) edges: Vec<Edge>,
}

pub(super) struct Edge {
    /// Its place among all the machine's transitions. The lowest wins.
    pub(super) rank: usize,
    pub(super) to: usize,
    /// Whether it leads to a state inside the one that owns it, as every any-state transition does.
    pub(super) inward: bool,
    pub(super) tests: Vec<Test>,
    pub(super) rule: Transition,
}

#[derive(Default)]
pub(super) struct Chart {
    /// A parent comes before its children, and the machine starts in the first.
    pub(super) nodes: Vec<Node>,
    numbers: BTreeMap<Symbol, usize>,
    /// By rank.
    pub(super) from_any: Vec<Edge>,
    pub(super) parameters: BTreeMap<Symbol, f32>,
    pub(super) sheet: Option<Handle<Sheet>>,
}

impl Chart {
    /// The chart of all that is right in a machine, and what is wrong.
    pub(super) fn new(machine: &Machine) -> (Self, Vec<String>) {
        let mut chart = Self { parameters: machine.parameters.clone(), sheet: machine.sheet, ..Self::default() };
        let mut faults = Vec::new();
        if machine.states.is_empty() {
            faults.push("it has no states".into());
        }
        let mut note = |outcome: Result<(), String>| faults.extend(outcome.err());
        for &(name, parent) in &machine.states {
            note(chart.add_state(name, parent));
        }
        let mut transitions: Vec<_> = machine.transitions.iter().collect();
        transitions.sort_by_key(|transition| Reverse(transition.priority));
        for (rank, rule) in transitions.into_iter().enumerate() {
            note(chart.add_edge(rank, rule).map_err(|cause| format!("from {:?} to {:?}: {cause}", rule.from, rule.to)));
        }
        for &(state, moment, action) in &machine.actions {
            note(chart.find(state).map(|node| chart.nodes[node].actions.push((moment, action))));
        }
        for &(state, clip) in &machine.clips {
            note(chart.find(state).map(|node| chart.nodes[node].clip = Some(clip)));
        }
        for &state in &machine.requested {
            note(chart.find(state).map(|node| chart.nodes[node].requested = true));
        }
        (chart, faults)
    }

    fn add_state(&mut self, name: Symbol, parent: Option<Symbol>) -> Result<(), String> {
        if name.is_empty() || name == Machine::ANY {
            return Err(format!("a state cannot be called {name:?}"));
        }
        if self.numbers.contains_key(&name) {
            return Err(format!("the state {name:?} is declared twice"));
        }
        // It is added even if its parent is unknown, so that the mistake is not reported again at each use.
        let (number, found) = (self.nodes.len(), parent.map(|parent| self.find(parent)).transpose());
        let parent = found.clone().unwrap_or_default();
        if let Some(parent) = parent {
            self.nodes[parent].initial.get_or_insert(number);
        }
        self.numbers.insert(name, number);
        self.nodes.push(Node { name, parent, ..Node::default() });
        found.map(drop).map_err(|cause| format!("the parent of {name:?}: {cause}"))
    }

    fn add_edge(&mut self, rank: usize, rule: &Transition) -> Result<(), String> {
        let from = (rule.from != Machine::ANY).then(|| self.find(rule.from)).transpose()?;
        let to = self.find(rule.to)?;
        if let Some(seconds) = rule.seconds.filter(|seconds| !(0.0..f32::INFINITY).contains(seconds)) {
            return Err(format!("it waits {seconds} seconds; that must be a number from 0"));
        }
        let tests = rule.tests.iter().map(|test| Test::parse(test, &self.parameters)).collect::<Result<_, _>>()?;
        let inward = from.is_none_or(|from| from != to && self.is_within(to, from));
        let edge = Edge { rank, to, inward, tests, rule: rule.clone() };
        match from {
            Some(from) => self.nodes[from].edges.push(edge),
            None => self.from_any.push(edge),
        }
        Ok(())
    }

    pub(super) fn find(&self, state: Symbol) -> Result<usize, String> {
        let names = self.numbers.keys().map(|name| name.as_str());
        self.numbers.get(&state).copied().ok_or_else(|| format!("no state {state:?}{}", suggest(&state, names)))
    }

    /// A state, and then those around it.
    pub(super) fn outward(&self, node: usize) -> impl Iterator<Item = usize> {
        successors(Some(node), |node| self.nodes[*node].parent)
    }

    pub(super) fn is_within(&self, node: usize, outer: usize) -> bool {
        self.outward(node).any(|around| around == outer)
    }

    /// Where entering a state ends up.
    pub(super) fn innermost(&self, node: usize) -> usize {
        successors(Some(node), |node| self.nodes[*node].initial).last().unwrap_or(node)
    }

    pub(super) fn events(&self) -> impl Iterator<Item = Symbol> {
        self.nodes.iter().flat_map(|node| &node.edges).chain(&self.from_any).filter_map(|edge| edge.rule.event)
    }

    /// The outermost states that nothing leads to.
    pub(super) fn unreachable(&self) -> impl Iterator<Item = Symbol> {
        let mut reached = vec![false; self.nodes.len()];
        let roots = (0..self.nodes.len()).filter(|node| *node == 0 || self.nodes[*node].requested);
        let mut targets: Vec<_> = roots.chain(self.from_any.iter().map(|edge| edge.to)).collect();
        while let Some(target) = targets.pop() {
            for node in self.outward(self.innermost(target)) {
                if !std::mem::replace(&mut reached[node], true) {
                    targets.extend(self.nodes[node].edges.iter().map(|edge| edge.to));
                }
            }
        }
        self.nodes.iter().enumerate().filter_map(move |(number, node)| {
            (!reached[number] && node.parent.is_none_or(|parent| reached[parent])).then_some(node.name)
        })
    }

    pub(super) fn missing_clips(&self, assets: &Assets) -> Vec<String> {
        let Some(handle) = self.sheet else { return Vec::new() };
        let sheet = match assets.sheet(handle) {
            Ok(sheet) => sheet,
            Err(_) if assets.vocabulary.ignore_unknown => return Vec::new(),
            Err(error) => return vec![error.to_string()],
        };
        let fault = |node: &Node| {
            Some(format!("state {:?}: sheet {handle:?} has {}", node.name, sheet.find_clip(node.clip?).err()?))
        };
        self.nodes.iter().filter_map(fault).collect()
    }
}
