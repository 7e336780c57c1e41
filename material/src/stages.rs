//! Drops what a material's colour does not depend on, and splits the rest into work for each draw and for each pixel.

use std::collections::BTreeMap;
use std::rc::Rc;

use crate::graph::{Id, Node, Op, Rate};

/// Work for each draw. It fills a list of values: the inputs, then the constants, then the result of each step.
#[derive(Debug)]
pub(crate) struct DrawStage {
    constants: Vec<u32>,
    steps: Vec<(Op, [usize; 3])>,
    /// Which value each word is.
    words: Vec<usize>,
}

impl DrawStage {
    pub(crate) fn word_count(&self) -> usize {
        self.words.len()
    }

    /// Works on from the inputs in `values`, and appends the words.
    pub(crate) fn run(&self, mut values: Vec<u32>, words: &mut Vec<u32>) {
        values.reserve(self.constants.len() + self.steps.len());
        values.extend(&self.constants);
        for (op, operands) in &self.steps {
            values.push(op.apply(operands.map(|operand| values[operand])));
        }
        words.extend(self.words.iter().map(|word| values[*word]));
    }
}

/// Work for each pixel. Of the draw's work, it sees only the words.
pub(crate) struct PixelStage {
    pub(crate) nodes: Vec<(Node, Rate)>,
    /// The nodes to work out, in order.
    pub(crate) order: Vec<Id>,
    /// The constants that those read, and their bits.
    pub(crate) constants: BTreeMap<Id, u32>,
    /// The word that holds each value of the draw that they read.
    pub(crate) words: BTreeMap<Id, usize>,
    /// The word with which each table starts.
    pub(crate) tables: BTreeMap<Rc<[Id]>, usize>,
    pub(crate) color: Id,
}

pub(crate) fn split(mut nodes: Vec<(Node, Rate)>, input_count: usize, color: Id) -> (DrawStage, PixelStage) {
    let is_needed = find_needed(&mut nodes, color);
    let needed = |rate: Rate| (0..nodes.len()).filter(|id| is_needed[*id] && nodes[*id].1 == rate).collect::<Vec<_>>();

    let mut draw = DrawStage { constants: Vec::new(), steps: Vec::new(), words: Vec::new() };
    let mut values = vec![0; nodes.len()];
    for id in [Rate::Never, Rate::EachDraw].into_iter().flat_map(needed) {
        values[id] = input_count + draw.constants.len() + draw.steps.len();
        match nodes[id].0 {
            Node::Constant(bits) => draw.constants.push(bits),
            Node::Apply(op, operands) => draw.steps.push((op, operands.map(|operand| values[operand]))),
            Node::Input(input) => values[id] = input,
            _ => unreachable!("every other node varies by pixel"),
        }
    }

    let order = needed(Rate::EachPixel);
    let (mut constants, mut words, mut tables) = (BTreeMap::new(), BTreeMap::new(), BTreeMap::new());
    let mut add_words = |ids: &[Id]| {
        draw.words.extend(ids.iter().map(|id| values[*id]));
        draw.words.len() - ids.len()
    };
    for id in order.iter().flat_map(|id| reads(&nodes[*id].0)).chain([color]) {
        match nodes[id] {
            (Node::Constant(bits), _) => _ = constants.insert(id, bits),
            (_, Rate::EachDraw) => _ = words.entry(id).or_insert_with(|| add_words(&[id])),
            _ => {}
        }
    }
    for id in &order {
        if let Node::Lookup(_, table) = &nodes[*id].0 {
            tables.entry(table.clone()).or_insert_with(|| add_words(table));
        }
    }
    (draw, PixelStage { nodes, order, constants, words, tables, color })
}

/// The values that a node reads, apart from a table's entries.
pub(crate) fn reads(node: &Node) -> impl Iterator<Item = Id> {
    let updates = if let Node::LoopEnd { updates, .. } = node { &updates[..] } else { &[] };
    node.operands().iter().copied().chain(updates.iter().flat_map(|(variable, next)| [*variable, *next]))
}

/// Which nodes `color` depends on. It also takes the other variables out of the loops.
fn find_needed(nodes: &mut [(Node, Rate)], color: Id) -> Vec<bool> {
    // A loop's variable needs its next value, the loop's markers, and the variable that keeps the loop going.
    let mut for_variable = BTreeMap::new();
    for (end, (node, _)) in nodes.iter().enumerate() {
        if let Node::LoopEnd { start, updates } = node {
            let running = updates[updates.len() - 1].0;
            for_variable.extend(updates.iter().map(|(variable, next)| (*variable, [*next, *start, end, running])));
        }
    }
    let (mut is_needed, mut waiting) = (vec![false; nodes.len()], vec![color]);
    while let Some(id) = waiting.pop() {
        if !std::mem::replace(&mut is_needed[id], true) {
            waiting.extend(nodes[id].0.operands());
            waiting.extend(for_variable.get(&id).into_iter().flatten());
            if let Node::Lookup(_, table) = &nodes[id].0 {
                waiting.extend(table.iter());
            }
        }
    }
    for (node, _) in nodes {
        if let Node::LoopEnd { updates, .. } = node {
            *updates = updates.iter().copied().filter(|(variable, _)| is_needed[*variable]).collect();
        }
    }
    is_needed
}
