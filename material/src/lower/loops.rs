//! Loops: unrolled where every pixel takes the same few turns, and otherwise kept, under a budget.

use std::ops::Range;

use naga::{Block, Expression, Handle, Statement};

use super::flow::Onward;
use super::{BUDGET, Call, DISCARDED, Lowering, Route, Value};
use crate::graph::{Op, TRUE, Term};

const MAX_UNROLLED_TURNS: usize = 64;
const MAX_UNROLLED_NODES: usize = 2048;

/// The least that a turn costs. It keeps the turns well below the number at which some drivers end a loop themselves.
const MIN_TURN_COST: usize = 16;

#[derive(Clone, Copy)]
pub(super) struct Loop<'m> {
    pub(super) body: &'m Block,
    pub(super) continuing: &'m Block,
    pub(super) break_if: Option<Handle<Expression>>,
}

impl<'m, 'g> Lowering<'m, 'g> {
    pub(super) fn repeat(&mut self, code: Loop<'m>, call: &mut Call<'m, 'g>, route: Route<'g>) -> Onward<'g> {
        let (jumps, breaks, returns) = (call.jumps(), call.breaks.len(), call.returns.len());
        if !self.rolled.contains(&std::ptr::from_ref(code.body)) {
            let (first_node, mut onward) = (self.graph.len(), route.clone());
            for _ in 0..=MAX_UNROLLED_TURNS {
                let Some(next) = self.turn(code, call, onward)? else {
                    let joined = Route::join_all(call.breaks.drain(breaks..));
                    return Ok(call.after(jumps, route.taken, joined));
                };
                if call.jumps() != jumps || self.graph.len() - first_node > MAX_UNROLLED_NODES {
                    break;
                }
                onward = next;
            }
            // Nothing refers to the nodes of this attempt, so they come to nothing.
            call.breaks.truncate(breaks);
            call.returns.truncate(returns);
            self.rolled.insert(code.body);
        }
        self.keep(code, call, route)
    }

    /// One turn. The route that it returns goes round again.
    fn turn(&mut self, code: Loop<'m>, call: &mut Call<'m, 'g>, route: Route<'g>) -> Onward<'g> {
        let (jumps, continues, entered) = (call.jumps(), call.continues.len(), route.taken);
        let end = self.block(code.body, call, route)?;
        let joined = Route::join_all(call.continues.drain(continues..).chain(end));
        let Some(route) = call.after(jumps, entered, joined) else { return Ok(None) };
        let onward = self.block(code.continuing, call, route)?;
        let (Some(route), Some(break_if)) = (&onward, code.break_if) else { return Ok(onward) };
        let leaves = self.data(break_if, call, route)?[0];
        if leaves.constant() != Some(0) {
            call.breaks.push(route.narrowed(leaves));
        }
        Ok((leaves.constant() != Some(TRUE)).then(|| route.narrowed(!leaves)))
    }

    fn keep(&mut self, code: Loop<'m>, call: &mut Call<'m, 'g>, mut route: Route<'g>) -> Onward<'g> {
        let mut is_written = vec![false; route.memory.len()];
        is_written[BUDGET] = true;
        for block in [code.body, code.continuing] {
            self.find_writes(block, call, &mut |slots| is_written[slots].fill(true));
        }
        let slots: Vec<usize> = (0..is_written.len()).filter(|slot| is_written[*slot]).collect();
        let has_budget = |budget: Term<'g>| budget.beside(0).with(Op::IntLess, budget);

        // The last variable says whether the pixel is still in the loop.
        let mut firsts: Vec<Term> = slots.iter().map(|slot| route.memory[*slot]).collect();
        firsts.push(route.taken & has_budget(route.memory[BUDGET]));
        let (start, variables) = self.graph.start_loop(&firsts);
        let running = variables[slots.len()];
        for (slot, variable) in slots.iter().zip(&variables) {
            route.memory[*slot] = *variable;
        }

        let (breaks, returns) = (call.breaks.len(), call.returns.len());
        let onward = self.turn(code, call, Route { taken: running, memory: route.memory.clone() })?;
        let goes_on = onward.as_ref().map_or(self.graph.bits(0), |onward| onward.taken);
        let may_return = call.returns.len() > returns;
        let ends = call.breaks.drain(breaks..).chain(call.returns.drain(returns..)).chain(onward);
        let mut memory = Route::join_all(ends).expect("every route ends somewhere").memory;
        memory[BUDGET] = memory[BUDGET].with(Op::IntSub, (self.graph.len() - start).max(MIN_TURN_COST) as u32);

        // A pixel that has left keeps its values while others go on.
        let next = |(slot, variable): (&usize, &Term<'g>)| running.select(memory[*slot], *variable);
        let mut nexts: Vec<Term> = slots.iter().zip(&variables).map(next).collect();
        nexts.push(goes_on & has_budget(memory[BUDGET]));
        self.graph.end_loop(start, &variables, &nexts);

        if may_return {
            let has_returned = route.memory[call.result.end];
            call.returns.push(route.narrowed(has_returned));
            route = route.narrowed(!has_returned);
            route.memory[call.result.end] = self.graph.bits(0);
        }
        Ok(Some(route))
    }

    /// Reports every slot to which `block` might write.
    fn find_writes(&self, block: &Block, call: &Call, found: &mut dyn FnMut(Range<usize>)) {
        for statement in block {
            let inner: Vec<&Block> = match statement {
                Statement::Block(block) => vec![block],
                Statement::If { accept, reject, .. } => vec![accept, reject],
                Statement::Loop { body, continuing, .. } => vec![body, continuing],
                Statement::Switch { cases, .. } => cases.iter().map(|case| &case.body).collect(),
                _ => Vec::new(),
            };
            inner.into_iter().for_each(|block| self.find_writes(block, call, found));
            match statement {
                Statement::Store { pointer, .. } => self.find_variable(*pointer, call, found),
                Statement::Return { .. } => found(call.result.start..call.result.end + 1),
                Statement::Kill => found(DISCARDED..DISCARDED + 1),
                Statement::Call { arguments, .. } => {
                    arguments.iter().for_each(|argument| self.find_variable(*argument, call, found));
                    self.privates
                        .iter()
                        .cloned()
                        .chain(std::iter::once(DISCARDED..DISCARDED + 1))
                        .for_each(&mut *found);
                }
                _ => {}
            }
        }
    }

    /// Reports the slots of the variable into which an expression points, if it is a pointer.
    fn find_variable(&self, mut pointer: Handle<Expression>, call: &Call, found: &mut dyn FnMut(Range<usize>)) {
        let root = loop {
            match call.function.expressions[pointer] {
                Expression::Access { base, .. } | Expression::AccessIndex { base, .. } => pointer = base,
                Expression::LocalVariable(local) => break self.pointer(call.locals[local.index()]),
                Expression::GlobalVariable(global) => break self.globals[global.index()].clone(),
                Expression::FunctionArgument(index) => break call.arguments[index as usize].clone(),
                _ => return,
            }
        };
        if let Value::Pointer { starts, .. } = root {
            let length = self.types.len(call.type_of(pointer, self.module));
            starts.iter().for_each(|start| found(*start..start + length));
        }
    }
}
