//! A pixel's work as instructions on registers, each of which holds one value for a batch of pixels.

use std::ops::Range;

use super::guards::{Guard, Guards};
use crate::graph::{Id, Node, Op};
use crate::stages::{PixelStage, reads};

/// The first two registers hold the pixels' columns and rows.
const COORDINATES: usize = 2;

/// Fewer instructions than this are quicker to run than to test for.
const MIN_SKIPPED: usize = 6;

#[derive(Clone, Copy, Debug)]
pub(super) enum Action {
    Apply(Op),
    Texel {
        slot: u8,
    },
    Lookup {
        first_word: u32,
    },
    Copy,
    /// Goes to an instruction if the first operand is true for any pixel.
    JumpIfAny(u32),
    /// Goes to an instruction unless the first operand is `truth` for some pixel.
    SkipUnless {
        truth: bool,
        to: u32,
    },
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Instruction {
    pub(super) action: Action,
    pub(super) result: u32,
    pub(super) operands: [u32; 3],
}

pub(crate) struct Code {
    pub(super) instructions: Vec<Instruction>,
    /// The registers that hold the same for every pixel: each with its bits, or with its word.
    pub(super) constants: Vec<(usize, u32)>,
    pub(super) words: Vec<(usize, usize)>,
    pub(super) register_count: usize,
    pub(super) color: usize,
}

impl Code {
    pub(crate) fn new(stage: &PixelStage) -> Self {
        let (registers, register_count) = allocate(stage);
        let mut code = Self {
            instructions: Vec::new(),
            constants: stage.constants.iter().map(|(id, bits)| (registers[*id], *bits)).collect(),
            words: stage.words.iter().map(|(id, word)| (registers[*id], *word)).collect(),
            register_count,
            color: registers[stage.color],
        };
        let instruction = |action, result: Id, operands: &[Id]| Instruction {
            action,
            result: registers[result] as u32,
            operands: std::array::from_fn(|index| operands.get(index).map_or(0, |id| registers[*id] as u32)),
        };

        let mut skips =
            Guards::new(stage).runs(stage).into_iter().filter(|(run, _)| run.len() >= MIN_SKIPPED).peekable();
        // The skips that wait to learn where they land, and the start of each loop that is open.
        let (mut open, mut loops): (Vec<(Range<usize>, Guard, usize)>, Vec<usize>) = Default::default();
        let out = &mut code.instructions;
        for (place, id) in stage.order.iter().enumerate() {
            while let Some((run, guard)) = skips.next_if(|(run, _)| run.start == place) {
                open.push((run, guard, out.len()));
                out.push(instruction(Action::Copy, *id, &[guard.condition]));
            }
            let node = &stage.nodes[*id].0;
            let mut push = |action| out.push(instruction(action, *id, node.operands()));
            match node {
                Node::Apply(op, _) => push(Action::Apply(*op)),
                Node::Texel(slot, _) => push(Action::Texel { slot: *slot as u8 }),
                Node::Lookup(_, table) => push(Action::Lookup { first_word: stage.tables[table] as u32 }),
                Node::Carried(_) => push(Action::Copy),
                Node::LoopStart => loops.push(out.len()),
                Node::LoopEnd { updates, .. } => {
                    out.extend(updates.iter().map(|(variable, next)| instruction(Action::Copy, *variable, &[*next])));
                    let (start, running) = (loops.pop().expect("a loop has a start"), updates[updates.len() - 1].0);
                    out.push(instruction(Action::JumpIfAny(start as u32), running, &[running]));
                }
                Node::Coordinate(_) | Node::Constant(_) | Node::Input(_) => {}
            }
            while let Some((_, guard, at)) = open.pop_if(|(run, ..)| run.end == place + 1) {
                out[at].action = Action::SkipUnless { truth: guard.truth, to: out.len() as u32 };
            }
        }
        code
    }
}

/// Gives each node a register, which is used again once nothing more will read it. Also returns how many there are.
fn allocate(stage: &PixelStage) -> (Vec<usize>, usize) {
    let (nodes, order) = (&stage.nodes, &stage.order);
    let mut last_read: Vec<Id> = (0..nodes.len()).collect();
    // From the outermost in. What a loop reads from before its start must outlast every turn.
    let mut loops: Vec<Range<Id>> = Vec::new();
    for id in order.iter().rev().copied() {
        loops.pop_if(|span| span.start == id);
        if let Node::LoopEnd { start, .. } = nodes[id].0 {
            loops.push(start..id);
        }
        for read in reads(&nodes[id].0) {
            let until = loops.iter().find(|span| read < span.start).map_or(id, |span| span.end);
            last_read[read] = last_read[read].max(until);
        }
    }
    last_read[stage.color] = Id::MAX;

    let (mut registers, mut count) = (vec![0; nodes.len()], COORDINATES);
    for id in stage.constants.keys().chain(stage.words.keys()) {
        (registers[*id], count) = (count, count + 1);
    }
    let (mut free, mut held) = (Vec::new(), std::collections::BTreeSet::new());
    for id in order.iter().copied() {
        // An instruction reads each lane before it writes it, so its result may replace an operand.
        while let Some(&(_, register)) = held.first().filter(|(until, _)| *until <= id) {
            held.pop_first();
            free.push(register);
        }
        match nodes[id].0 {
            Node::Coordinate(axis) => registers[id] = axis,
            Node::LoopStart | Node::LoopEnd { .. } => {}
            _ => {
                registers[id] = free.pop().unwrap_or(count);
                count = count.max(registers[id] + 1);
                held.insert((last_read[id], registers[id]));
            }
        }
    }
    (registers, count)
}
