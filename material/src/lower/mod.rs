//! From naga's IR to a graph, by running the material on terms in place of numbers. Calls are inlined, and loops with a
//! small, constant count are unrolled.

mod builtin;
mod expression;
mod flow;
mod interface;
mod loops;
mod operator;
mod texture;
mod types;

use std::ops::Range;
use std::rc::Rc;

use hashbrown::HashSet;
use naga::valid::{FunctionInfo, ModuleInfo};
use naga::{Block, Expression, Function, Handle, Module, Span, TypeInner};

pub(crate) use self::interface::Interface;
use self::texture::Sampler;
use self::types::Types;
use crate::error::{Checked, Mistake};
use crate::graph::{Graph, Id, Op, TRUE, Term};
use crate::inputs;

/// The most operations that one pixel may spend in loops. A pixel that would spend more is magenta.
const LOOP_BUDGET: u32 = 100_000;

/// Bounds on the time and the memory that lowering takes.
const MAX_STEPS: usize = 2_000_000;
const MAX_NODES: usize = 200_000;

// The first slots of memory: what is left of `LOOP_BUDGET`, and whether the pixel was discarded.
const BUDGET: usize = 0;
const DISCARDED: usize = 1;

/// What an expression stands for.
#[derive(Clone)]
enum Value<'g> {
    Data(Rc<[Term<'g>]>),
    /// To the slot `starts[choice]` of memory. There are several starts after an index that is not constant.
    Pointer {
        starts: Rc<[usize]>,
        choice: Term<'g>,
    },
    Texture(usize),
    Sampler(Sampler),
}

/// One way through the code: which pixels take it, and what their variables hold.
#[derive(Clone)]
struct Route<'g> {
    taken: Term<'g>,
    memory: Vec<Term<'g>>,
}

/// One call of a function.
struct Call<'m, 'g> {
    function: &'m Function,
    info: &'m FunctionInfo,
    arguments: Vec<Value<'g>>,
    values: Vec<Option<Value<'g>>>,
    /// The first slot of each local variable.
    locals: Vec<usize>,
    /// The slots of its result. The one after them says whether it has returned.
    result: Range<usize>,
    /// The routes that have jumped, and wait for the end of what they left.
    returns: Vec<Route<'g>>,
    breaks: Vec<Route<'g>>,
    continues: Vec<Route<'g>>,
}

struct Lowering<'m, 'g> {
    graph: &'g Graph,
    module: &'m Module,
    info: &'m ModuleInfo,
    types: Types<'m>,
    /// The value of each of the module's constant expressions, and of each of its variables.
    constants: Vec<Rc<[Term<'g>]>>,
    globals: Vec<Value<'g>>,
    /// The slots of the private variables.
    privates: Vec<Range<usize>>,
    /// The loops that could not be unrolled, which are not tried again.
    rolled: HashSet<*const Block>,
    steps: usize,
    depth: usize,
}

/// Adds a module's material to `graph`, and returns the node that holds a pixel's four bytes.
pub(crate) fn lower(module: &Module, info: &ModuleInfo, graph: &Graph) -> Checked<(Interface, Id)> {
    let types = Types::new(module)?;
    let (constants, globals, privates, rolled) = Default::default();
    let mut lowering =
        Lowering { graph, module, info, types, constants, globals, privates, rolled, steps: 0, depth: 0 };
    let mut route = Route { taken: graph.bits(TRUE), memory: vec![graph.bits(LOOP_BUDGET), graph.bits(0)] };
    let (interface, entry) = lowering.interface(&mut route.memory)?;

    let screen = [0, 1].map(|axis| graph.coordinate(axis).unary(Op::ToFloat) + 0.5);
    let mapped = |first: usize| {
        [first, first + 1]
            .map(|at| screen[0] * graph.input(at) + (screen[1] * graph.input(at + 2) + graph.input(at + 4)))
    };
    let size = [0, 1].map(|axis| graph.input(inputs::SIZE + axis));
    let pixel = Value::Data([mapped(inputs::UV), mapped(inputs::POSITION), size, screen].as_flattened().into());
    let color = lowering.call(entry, vec![pixel], &mut route)?;

    let bytes =
        color.iter().zip([0, 8, 16, 24]).fold(graph.bits(0), |rest, (term, bit)| term.with(Op::Pack(bit), rest));
    let within_budget = graph.bits(0).with(Op::IntLess, route.memory[BUDGET]);
    let magenta = u32::from_le_bytes([255, 0, 255, 255]);
    Ok((interface, route.memory[DISCARDED].select(0, within_budget.select(bytes, magenta)).id()))
}

impl<'g> Lowering<'_, 'g> {
    /// Counts work, and refuses a material that takes too much of it.
    fn spend(&mut self, steps: usize, span: Span) -> Checked<()> {
        self.steps += steps;
        if self.steps > MAX_STEPS || self.graph.len() > MAX_NODES {
            return Err(Mistake::at(span, "the material is too large, once its calls are inlined"));
        }
        Ok(())
    }

    fn pointer(&self, start: usize) -> Value<'g> {
        Value::Pointer { starts: [start].into(), choice: self.graph.bits(0) }
    }
}

impl<'m> Call<'m, '_> {
    fn type_of(&self, expression: Handle<Expression>, module: &'m Module) -> &'m TypeInner {
        self.info[expression].ty.inner_with(&module.types)
    }
}
