//! Statements and calls. A branch splits a route in two, and where routes meet, selects join their variables.

use std::rc::Rc;

use naga::{Block, Function, Handle, Span, Statement, SwitchCase, SwitchValue};

use super::interface::check_memory;
use super::{Call, DISCARDED, Lowering, Route, Value};
use crate::error::{Checked, Mistake};
use crate::graph::{Op, TRUE, Term};

/// The most blocks within one another, through all calls.
const MAX_DEPTH: usize = 128;

/// The route that reaches the end of some code, unless all of them jumped away.
pub(super) type Onward<'g> = Checked<Option<Route<'g>>>;

impl<'g> Route<'g> {
    /// The part of it for which `condition` holds.
    pub(super) fn narrowed(&self, condition: Term<'g>) -> Self {
        Self { taken: self.taken & condition, memory: self.memory.clone() }
    }

    /// Joins two routes that share no pixel. Of their pixels, `is_mine` holds for those of this one.
    fn joined(mut self, is_mine: Term<'g>, other: &Self) -> Self {
        for (mine, theirs) in self.memory.iter_mut().zip(&other.memory).filter(|(a, b)| a.id() != b.id()) {
            *mine = is_mine.select(*mine, *theirs);
        }
        Self { taken: self.taken | other.taken, ..self }
    }

    /// The earliest to jump is chosen last, so that the work of the others can be skipped when no pixel needs it.
    pub(super) fn join_all(routes: impl DoubleEndedIterator<Item = Self>) -> Option<Self> {
        routes.rev().reduce(|later, earlier| {
            let taken = earlier.taken;
            earlier.joined(taken, &later)
        })
    }
}

impl<'m, 'g> Lowering<'m, 'g> {
    /// Runs a function on `route`, and returns its result.
    pub(super) fn call(
        &mut self,
        handle: Handle<Function>,
        arguments: Vec<Value<'g>>,
        route: &mut Route<'g>,
    ) -> Checked<Rc<[Term<'g>]>> {
        let (function, span) = (&self.module.functions[handle], self.module.functions.get_span(handle));
        self.spend(function.expressions.len() / 8, span)?;
        let mut inner = Route { taken: route.taken, memory: std::mem::take(&mut route.memory) };
        let first = inner.memory.len();
        let result = first..first + function.result.as_ref().map_or(0, |result| self.types.kinds(result.ty).len());
        inner.memory.resize(result.end + 1, self.graph.bits(0));

        let (info, values) = (&self.info[handle], vec![None; function.expressions.len()]);
        let (locals, returns, breaks, continues) = Default::default();
        let mut call = Call { function, info, arguments, values, locals, result, returns, breaks, continues };
        for (handle, local) in function.local_variables.iter() {
            let first = local.init.map(|init| self.data(init, &mut call, &inner)).transpose()?;
            call.locals.push(inner.memory.len());
            inner.memory.extend(first.unwrap_or_else(|| self.zeros(local.ty)).iter());
            check_memory(&inner.memory, function.local_variables.get_span(handle))?;
        }

        let end = self.block(&function.body, &mut call, inner)?;
        route.memory = Route::join_all(call.returns.into_iter().chain(end)).expect("every route ends somewhere").memory;
        let result = route.memory[call.result].into();
        route.memory.truncate(first);
        Ok(result)
    }

    pub(super) fn block(&mut self, block: &'m Block, call: &mut Call<'m, 'g>, route: Route<'g>) -> Onward<'g> {
        let mut onward = Some(route);
        self.depth += 1;
        for (statement, span) in block.span_iter() {
            let Some(route) = onward else { break };
            if self.depth > MAX_DEPTH {
                return Err(Mistake::at(*span, format!("blocks and calls nest more than {MAX_DEPTH} deep")));
            }
            // Any statement may copy or join the memory.
            self.spend(1 + route.memory.len() / 64, *span)?;
            onward = self.statement(statement, *span, call, route)?;
        }
        self.depth -= 1;
        Ok(onward)
    }

    fn statement(
        &mut self,
        statement: &'m Statement,
        span: Span,
        call: &mut Call<'m, 'g>,
        mut route: Route<'g>,
    ) -> Onward<'g> {
        match statement {
            Statement::Emit(expressions) => {
                for handle in expressions.clone() {
                    call.values[handle.index()] = Some(self.evaluate(handle, call, &route)?);
                }
            }
            Statement::Store { pointer, value } => {
                let (pointer, terms) = (self.value(*pointer, call, &route)?, self.data(*value, call, &route)?);
                let Value::Pointer { starts, choice } = pointer else { unreachable!("naga checked the pointer") };
                self.spend(starts.len() * terms.len(), span)?;
                for (start, number) in starts.iter().zip(0..) {
                    let is_chosen = choice.with(Op::IntEqual, number);
                    for (slot, term) in route.memory[*start..].iter_mut().zip(terms.iter()) {
                        *slot = is_chosen.select(*term, *slot);
                    }
                }
            }
            Statement::Call { function, arguments, result } => {
                let arguments = arguments.iter().map(|argument| self.value(*argument, call, &route));
                let arguments = arguments.collect::<Checked<_>>()?;
                let terms = self.call(*function, arguments, &mut route)?;
                if let Some(result) = result {
                    call.values[result.index()] = Some(Value::Data(terms));
                }
            }
            // As in WGSL, the function goes on, and its colour is ignored.
            Statement::Kill => route.memory[DISCARDED] = self.graph.bits(TRUE),
            Statement::Block(block) => return self.block(block, call, route),
            Statement::If { condition, accept, reject } => {
                let condition = self.data(*condition, call, &route)?[0];
                return self.branch(condition, [accept, reject], call, route);
            }
            Statement::Switch { selector, cases } => {
                let selector = self.data(*selector, call, &route)?[0];
                return self.switch(selector, cases, call, route);
            }
            Statement::Loop { body, continuing, break_if } => {
                return self.repeat(super::loops::Loop { body, continuing, break_if: *break_if }, call, route);
            }
            Statement::Break => return jump(&mut call.breaks, route),
            Statement::Continue => return jump(&mut call.continues, route),
            Statement::Return { value } => {
                if let Some(value) = value {
                    let terms = self.data(*value, call, &route)?;
                    route.memory[call.result.clone()].copy_from_slice(&terms);
                }
                route.memory[call.result.end] = self.graph.bits(TRUE);
                return jump(&mut call.returns, route);
            }
            _ => return Err(Mistake::unsupported(span, "this statement")),
        }
        Ok(Some(route))
    }

    fn branch(
        &mut self,
        condition: Term<'g>,
        [accept, reject]: [&'m Block; 2],
        call: &mut Call<'m, 'g>,
        route: Route<'g>,
    ) -> Onward<'g> {
        if let Some(truth) = condition.constant() {
            return self.block(if truth == TRUE { accept } else { reject }, call, route);
        }
        let jumps = call.jumps();
        let accepted = self.block(accept, call, route.narrowed(condition))?;
        let rejected = self.block(reject, call, route.narrowed(!condition))?;
        let joined = match (accepted, rejected) {
            (Some(accepted), Some(rejected)) => Some(accepted.joined(condition, &rejected)),
            (accepted, rejected) => accepted.or(rejected),
        };
        Ok(call.after(jumps, route.taken, joined))
    }

    fn switch(
        &mut self,
        selector: Term<'g>,
        cases: &'m [SwitchCase],
        call: &mut Call<'m, 'g>,
        route: Route<'g>,
    ) -> Onward<'g> {
        let matches = |case: &SwitchCase| match case.value {
            SwitchValue::I32(number) => Some(selector.with(Op::IntEqual, number.cast_unsigned())),
            SwitchValue::U32(number) => Some(selector.with(Op::IntEqual, number)),
            SwitchValue::Default => None,
        };
        let never = self.graph.bits(0);
        let is_default = !cases.iter().filter_map(matches).fold(never, |any, matched| any | matched);

        let (jumps, outer_breaks) = (call.jumps(), call.breaks.len());
        // In WGSL, only the empty cases of a list of values fall through.
        for list in cases.split_inclusive(|case| !case.fall_through) {
            let condition = list.iter().fold(never, |any, case| any | matches(case).unwrap_or(is_default));
            if condition.constant() != Some(0) {
                let end = self.block(&list[list.len() - 1].body, call, route.narrowed(condition))?;
                call.breaks.extend(end);
            }
        }
        let joined = Route::join_all(call.breaks.drain(outer_breaks..));
        Ok(call.after(jumps, route.taken, joined))
    }
}

fn jump<'g>(waiting: &mut Vec<Route<'g>>, route: Route<'g>) -> Onward<'g> {
    waiting.push(route);
    Ok(None)
}

impl<'g> Call<'_, 'g> {
    pub(super) fn jumps(&self) -> usize {
        self.returns.len() + self.breaks.len() + self.continues.len()
    }

    /// The route after a statement that `entered` went into. If none jumped out of it, the same pixels go on.
    pub(super) fn after(&self, jumps: usize, entered: Term<'g>, route: Option<Route<'g>>) -> Option<Route<'g>> {
        route.map(|route| if self.jumps() == jumps { Route { taken: entered, ..route } } else { route })
    }
}
