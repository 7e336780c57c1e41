//! Expressions.

use std::rc::Rc;

use naga::{Expression, Handle, ImageQuery, Literal, RelationalFunction, ScalarKind, Span, Type};

use super::{Call, Lowering, Route, Value, builtin, operator, texture};
use crate::error::{Checked, Mistake};
use crate::graph::{Op, TRUE, Term};

impl<'m, 'g> Lowering<'m, 'g> {
    /// The value of an expression. One that no statement emits never changes, and is worked out when first needed.
    pub(super) fn value(
        &mut self,
        handle: Handle<Expression>,
        call: &mut Call<'m, 'g>,
        route: &Route<'g>,
    ) -> Checked<Value<'g>> {
        if let Some(value) = &call.values[handle.index()] {
            return Ok(value.clone());
        }
        let value = self.evaluate(handle, call, route)?;
        Ok(call.values[handle.index()].insert(value).clone())
    }

    pub(super) fn data(
        &mut self,
        handle: Handle<Expression>,
        call: &mut Call<'m, 'g>,
        route: &Route<'g>,
    ) -> Checked<Rc<[Term<'g>]>> {
        match self.value(handle, call, route)? {
            Value::Data(terms) => Ok(terms),
            _ => Err(Mistake::unsupported(call.function.expressions.get_span(handle), "a pointer or a texture here")),
        }
    }

    pub(super) fn zeros(&self, ty: Handle<Type>) -> Rc<[Term<'g>]> {
        vec![self.graph.bits(0); self.types.kinds(ty).len()].into()
    }

    pub(super) fn literal(&self, literal: Literal, span: Span) -> Checked<Term<'g>> {
        Ok(self.graph.bits(match literal {
            Literal::F32(number) => number.to_bits(),
            Literal::I32(number) => number.cast_unsigned(),
            Literal::U32(number) => number,
            Literal::Bool(truth) => u32::from(truth) * TRUE,
            _ => return Err(Mistake::unsupported(span, "other numbers than `f32`, `i32` and `u32`")),
        }))
    }

    pub(super) fn evaluate(
        &mut self,
        handle: Handle<Expression>,
        call: &mut Call<'m, 'g>,
        route: &Route<'g>,
    ) -> Checked<Value<'g>> {
        let (expressions, module) = (&call.function.expressions, self.module);
        let (span, length) = (expressions.get_span(handle), self.types.len(call.type_of(handle, module)));
        let (starts, choice, whole) = match expressions[handle] {
            Expression::FunctionArgument(index) => return Ok(call.arguments[index as usize].clone()),
            Expression::GlobalVariable(global) => return Ok(self.globals[global.index()].clone()),
            Expression::LocalVariable(local) => return Ok(self.pointer(call.locals[local.index()])),
            Expression::Constant(constant) => {
                return Ok(Value::Data(self.constants[module.constants[constant].init.index()].clone()));
            }
            Expression::AccessIndex { base, index } => {
                let start = self.types.offset(call.type_of(base, module), index as usize);
                (vec![start], self.graph.bits(0), self.value(base, call, route)?)
            }
            Expression::Access { base, index } => {
                let (count, each) = self.types.elements(call.type_of(base, module));
                let index = self.data(index, call, route)?[0].index_below(count);
                let (elements, choice) = match index.constant() {
                    Some(index) => (index as usize..index as usize + 1, self.graph.bits(0)),
                    None => (0..count, index),
                };
                (elements.map(|element| element * each).collect(), choice, self.value(base, call, route)?)
            }
            Expression::Load { pointer } => {
                let Value::Pointer { starts, choice } = self.value(pointer, call, route)? else {
                    unreachable!("naga checked the pointer");
                };
                return self.read(&route.memory, &starts, choice, length, span);
            }
            _ => {
                self.spend(length, span)?;
                return Ok(Value::Data(self.compute(handle, length, call, route)?.into()));
            }
        };
        match whole {
            Value::Data(terms) => self.read(&terms, &starts, choice, length, span),
            Value::Pointer { starts: outer, choice: outer_choice } => {
                self.spend(outer.len() * starts.len() / 8, span)?;
                let choice = outer_choice.with(Op::IntMul, starts.len() as u32).with(Op::IntAdd, choice);
                let starts = outer.iter().flat_map(|outer| starts.iter().map(move |start| outer + start)).collect();
                Ok(Value::Pointer { starts, choice })
            }
            _ => Err(Mistake::unsupported(span, "arrays of textures")),
        }
    }

    /// The `length` terms from `starts[choice]`.
    fn read(
        &mut self,
        terms: &[Term<'g>],
        starts: &[usize],
        choice: Term<'g>,
        length: usize,
        span: Span,
    ) -> Checked<Value<'g>> {
        self.spend(starts.len() * length, span)?;
        let candidates = |offset: usize| starts.iter().map(|start| terms[start + offset]).collect::<Vec<_>>();
        Ok(Value::Data((0..length).map(|offset| self.graph.pick(choice, &candidates(offset))).collect()))
    }

    /// An expression that makes `length` new terms.
    fn compute(
        &mut self,
        handle: Handle<Expression>,
        length: usize,
        call: &mut Call<'m, 'g>,
        route: &Route<'g>,
    ) -> Checked<Vec<Term<'g>>> {
        let (graph, module, info, expressions) = (self.graph, self.module, call.info, &call.function.expressions);
        let span = expressions.get_span(handle);
        let type_of = |operand: Handle<Expression>| info[operand].ty.inner_with(&module.types);
        let kind_of = |operand| type_of(operand).scalar_kind().unwrap_or(ScalarKind::Float);
        let mut handles = |operand| self.value(operand, call, route);
        let (texture, sampler) = match expressions[handle] {
            Expression::ImageSample { image, sampler, .. } => (Some(handles(image)?), Some(handles(sampler)?)),
            Expression::ImageLoad { image, .. } | Expression::ImageQuery { image, .. } => (Some(handles(image)?), None),
            _ => (None, None),
        };
        if let Expression::Literal(literal) = expressions[handle] {
            return Ok(vec![self.literal(literal, span)?]);
        }
        let mut data = |operand| self.data(operand, call, route);

        Ok(match (&expressions[handle], texture, sampler) {
            (Expression::ZeroValue(_), ..) => vec![graph.bits(0); length],
            (Expression::Compose { components, .. }, ..) => {
                components.iter().map(|component| data(*component)).collect::<Checked<Vec<_>>>()?.concat()
            }
            (&Expression::Splat { value, .. }, ..) => data(value)?.repeat(length),
            (&Expression::Swizzle { vector, pattern, .. }, ..) => {
                let vector = data(vector)?;
                pattern[..length].iter().map(|component| vector[*component as usize]).collect()
            }
            (&Expression::Unary { op, expr }, ..) => {
                data(expr)?.iter().map(|term| operator::unary(op, kind_of(expr), *term)).collect()
            }
            (&Expression::Binary { op, left, right }, ..) => {
                operator::binary(op, (&data(left)?, type_of(left)), (&data(right)?, type_of(right)))
            }
            (&Expression::Select { condition, accept, reject }, ..) => {
                operator::each([&data(condition)?, &data(accept)?, &data(reject)?], |[truth, a, b]| truth.select(a, b))
            }
            (&Expression::Relational { fun: RelationalFunction::All, argument }, ..) => {
                vec![data(argument)?.iter().fold(graph.bits(TRUE), |all, term| all & *term)]
            }
            (&Expression::Relational { fun: RelationalFunction::Any, argument }, ..) => {
                vec![data(argument)?.iter().fold(graph.bits(0), |any, term| any | *term)]
            }
            (&Expression::As { expr, target }, ..) => {
                data(expr)?.iter().map(|term| operator::convert(*term, kind_of(expr), target.kind)).collect()
            }
            (&Expression::Bitcast { expr, .. }, ..) if kind_of(expr) == ScalarKind::Float => {
                data(expr)?.iter().map(|term| term.portable_bits()).collect()
            }
            (&Expression::Bitcast { expr, .. }, ..) => data(expr)?.to_vec(),
            (&Expression::Math { fun, arg, arg1, arg2, .. }, ..) => {
                let [a, b, c] = [Some(arg), arg1, arg2].map(|operand| data(operand.unwrap_or(arg)));
                builtin::call(fun, type_of(arg), [&a?, &b?, &c?]).ok_or_else(|| builtin::unsupported(fun, span))?
            }
            (
                &Expression::ImageSample { coordinate, offset, gather: None, .. },
                Some(Value::Texture(slot)),
                Some(Value::Sampler(sampler)),
            ) => {
                let offset = offset.map(&mut data).transpose()?;
                texture::sample(graph, slot, sampler, &data(coordinate)?, offset.as_deref())
            }
            (&Expression::ImageLoad { coordinate, .. }, Some(Value::Texture(slot)), _) => {
                texture::load(graph, slot, &data(coordinate)?)
            }
            (Expression::ImageQuery { query: ImageQuery::Size { .. }, .. }, Some(Value::Texture(slot)), _) => {
                texture::size(graph, slot).to_vec()
            }
            (Expression::Derivative { .. }, ..) => return Err(Mistake::unsupported(span, "derivatives")),
            (_, Some(_), _) => return Err(Mistake::unsupported(span, "this way to read a texture")),
            _ => return Err(Mistake::unsupported(span, "this expression")),
        })
    }
}
