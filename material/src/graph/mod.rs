//! A material as a list of scalar operations, each after its operands. Adding one folds constants and reuses equals.
//!
//! There are no branches: both sides are worked out, and a `Select` chooses. A loop lies between two markers.

mod elementary;
mod op;
mod term;

use std::cell::RefCell;
use std::rc::Rc;

use hashbrown::HashMap;

pub(crate) use self::op::{Op, Shift, TRUE};
pub(crate) use self::term::Term;

/// A node's place in the graph.
pub(crate) type Id = usize;

/// The constant zero, which also stands for the operands that an operation does not have.
const ZERO: Id = 0;

/// With more entries than this, a table is quicker than a chain of selects.
const MAX_SELECT_CHAIN: usize = 3;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Node {
    Constant(u32),
    /// One of the numbers that a draw is given.
    Input(usize),
    /// The column (0) or the row (1) of the pixel in the output.
    Coordinate(usize),
    Apply(Op, [Id; 3]),
    /// The four bytes of a texture's slot at a column and a row within it.
    Texel(usize, [Id; 2]),
    /// The entry at an index within a table, no entry of which varies by pixel.
    Lookup(Id, Rc<[Id]>),
    /// A variable of the loop that is about to start, and its first value.
    Carried(Id),
    LoopStart,
    /// Gives each variable its next value, in order. The last says whether the pixel takes another turn.
    LoopEnd {
        start: Id,
        updates: Rc<[(Id, Id)]>,
    },
}

/// How often a value changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Rate {
    Never,
    EachDraw,
    EachPixel,
}

impl Node {
    pub(crate) fn operands(&self) -> &[Id] {
        match self {
            Self::Apply(_, operands) => operands,
            Self::Texel(_, operands) => operands,
            Self::Lookup(operand, _) | Self::Carried(operand) => std::slice::from_ref(operand),
            _ => &[],
        }
    }
}

pub(crate) struct Graph(RefCell<Nodes>);

#[derive(Default)]
struct Nodes {
    list: Vec<(Node, Rate)>,
    known: HashMap<Node, Id>,
}

impl Graph {
    pub(crate) fn new() -> Self {
        let graph = Self(RefCell::default());
        graph.bits(0);
        graph
    }

    pub(crate) fn len(&self) -> usize {
        self.0.borrow().list.len()
    }

    pub(crate) fn into_nodes(self) -> Vec<(Node, Rate)> {
        self.0.into_inner().list
    }

    pub(crate) fn bits(&self, bits: u32) -> Term<'_> {
        self.shared(Node::Constant(bits), Rate::Never)
    }

    pub(crate) fn float(&self, number: f32) -> Term<'_> {
        self.bits(number.to_bits())
    }

    pub(crate) fn input(&self, index: usize) -> Term<'_> {
        self.shared(Node::Input(index), Rate::EachDraw)
    }

    pub(crate) fn coordinate(&self, axis: usize) -> Term<'_> {
        self.shared(Node::Coordinate(axis), Rate::EachPixel)
    }

    pub(crate) fn texel(&self, slot: usize, at: [Term; 2]) -> Term<'_> {
        self.shared(Node::Texel(slot, at.map(Term::id)), Rate::EachPixel)
    }

    /// The entry at `index`, which lies within `entries`.
    pub(crate) fn pick<'g>(&'g self, index: Term<'g>, entries: &[Term<'g>]) -> Term<'g> {
        let is_table = entries.len() > MAX_SELECT_CHAIN && entries.iter().all(|entry| entry.rate() < Rate::EachPixel);
        if let Some(index) = index.constant() {
            entries[index as usize]
        } else if is_table && index.rate() == Rate::EachPixel {
            self.shared(Node::Lookup(index.id(), entries.iter().map(|entry| entry.id()).collect()), Rate::EachPixel)
        } else {
            let choose = |rest, (place, entry): (u32, &Term<'g>)| index.with(Op::IntEqual, place).select(*entry, rest);
            (1..).zip(&entries[1..]).fold(entries[0], choose)
        }
    }

    /// Starts a loop, and returns its marker and a variable for each of `firsts`.
    pub(crate) fn start_loop(&self, firsts: &[Term]) -> (Id, Vec<Term<'_>>) {
        let variables = firsts.iter().map(|first| self.push(Node::Carried(first.id()), Rate::EachPixel)).collect();
        (self.push(Node::LoopStart, Rate::EachPixel).id(), variables)
    }

    pub(crate) fn end_loop(&self, start: Id, variables: &[Term], nexts: &[Term]) {
        let updates = variables.iter().zip(nexts).map(|(variable, next)| (variable.id(), next.id())).collect();
        self.push(Node::LoopEnd { start, updates }, Rate::EachPixel);
        // What was worked out from the variables is stale once they move on.
        let Nodes { list, known } = &mut *self.0.borrow_mut();
        for (node, _) in list[start..].iter().filter(|(_, rate)| *rate == Rate::EachPixel) {
            known.remove(node);
        }
    }

    fn apply(&self, op: Op, operands: [Id; 3]) -> Term<'_> {
        let rates = operands.map(|id| self.rate(id));
        let constants = operands.map(|id| self.constant(id));
        if let [Some(a), Some(b), Some(c)] = constants {
            return self.bits(op.apply([a, b, c]));
        }
        let (rate, [a, b, c]) = (rates.into_iter().fold(Rate::Never, Rate::max), operands);
        let product = |id: Id| match self.0.borrow().list[id] {
            (Node::Apply(Op::Mul, [x, y, _]), its_rate) if its_rate == rate => Some([x, y]),
            _ => None,
        };
        const ONE: u32 = 1.0_f32.to_bits();
        let same = match (op, constants) {
            (Op::Add | Op::Sub | Op::IntAdd | Op::IntSub | Op::Or | Op::Xor, [_, Some(0), _]) => a,
            (Op::Add | Op::IntAdd | Op::Or | Op::Xor, [Some(0), ..]) => b,
            (Op::Mul | Op::Div, [_, Some(ONE), _]) | (Op::And, [_, Some(TRUE), _]) => a,
            (Op::Mul, [Some(ONE), ..]) | (Op::And | Op::Select, [Some(TRUE), ..]) => b,
            (Op::And | Op::IntMul, [Some(0), ..] | [_, Some(0), _]) => ZERO,
            (Op::Select, [Some(0), ..]) => c,
            (Op::Select, _) if b == c => b,
            (Op::Shift(shift), [_, Some(bits), _]) => {
                return self.apply(Op::ShiftBy(shift, bits as u8), [a, ZERO, ZERO]);
            }
            _ => {
                let node = match (op, product(a), product(b)) {
                    (Op::Add, Some([x, y]), _) => Node::Apply(Op::MulAdd, [x, y, b]),
                    (Op::Add, _, Some([x, y])) => Node::Apply(Op::MulAdd, [x, y, a]),
                    _ => Node::Apply(op, operands),
                };
                return self.shared(node, rate);
            }
        };
        Term::new(self, same)
    }

    fn constant(&self, id: Id) -> Option<u32> {
        if let Node::Constant(bits) = self.0.borrow().list[id].0 { Some(bits) } else { None }
    }

    fn rate(&self, id: Id) -> Rate {
        self.0.borrow().list[id].1
    }

    fn shared(&self, node: Node, rate: Rate) -> Term<'_> {
        let Nodes { list, known } = &mut *self.0.borrow_mut();
        let id = *known.entry(node).or_insert_with_key(|node| {
            list.push((node.clone(), rate));
            list.len() - 1
        });
        Term::new(self, id)
    }

    fn push(&self, node: Node, rate: Rate) -> Term<'_> {
        self.0.borrow_mut().list.push((node, rate));
        Term::new(self, self.len() - 1)
    }
}
