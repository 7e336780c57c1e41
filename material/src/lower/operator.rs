//! WGSL's operators and conversions.

use naga::{BinaryOperator, ScalarKind, TypeInner, UnaryOperator};

use crate::graph::{Op, Shift, Term};

/// Applies `function` to each component in turn. A scalar among vectors serves for every component.
pub(super) fn each<'g, const N: usize>(
    operands: [&[Term<'g>]; N],
    function: impl Fn([Term<'g>; N]) -> Term<'g>,
) -> Vec<Term<'g>> {
    let length = operands.iter().map(|terms| terms.len()).max().unwrap_or(0);
    (0..length).map(|index| function(operands.map(|terms| terms[index % terms.len()]))).collect()
}

/// The sum of the products, from the first to the last.
pub(super) fn dot<'g>(a: impl IntoIterator<Item = Term<'g>>, b: &[Term<'g>]) -> Term<'g> {
    a.into_iter().zip(b).fold(b[0].beside(0.0), |sum, (a, b)| sum + a * *b)
}

pub(super) fn unary(operator: UnaryOperator, kind: ScalarKind, term: Term) -> Term {
    match (operator, kind) {
        (UnaryOperator::Negate, ScalarKind::Float) => -term,
        (UnaryOperator::Negate, _) => term.beside(0).with(Op::IntSub, term),
        (UnaryOperator::LogicalNot | UnaryOperator::BitwiseNot, _) => !term,
    }
}

pub(super) fn binary<'g>(
    operator: BinaryOperator,
    (left, left_type): (&[Term<'g>], &TypeInner),
    (right, right_type): (&[Term<'g>], &TypeInner),
) -> Vec<Term<'g>> {
    use TypeInner::{Matrix, Vector};
    match (operator, left_type, right_type) {
        (BinaryOperator::Multiply, &Matrix { columns, rows, .. }, Matrix { .. } | Vector { .. }) => {
            let row = |row: usize| left[row..].iter().step_by(rows as usize).copied();
            right.chunks(columns as usize).flat_map(|column| (0..rows as usize).map(|n| dot(row(n), column))).collect()
        }
        (BinaryOperator::Multiply, Vector { .. }, Matrix { .. }) => {
            right.chunks(left.len()).map(|column| dot(left.iter().copied(), column)).collect()
        }
        _ => {
            let kind = left_type.scalar_kind().unwrap_or(ScalarKind::Float);
            each([left, right], |[a, b]| scalar(operator, kind, a, b))
        }
    }
}

pub(super) fn scalar<'g>(operator: BinaryOperator, kind: ScalarKind, a: Term<'g>, b: Term<'g>) -> Term<'g> {
    use BinaryOperator::*;
    use ScalarKind::{Float, Sint, Uint};
    match (operator, kind) {
        (Add, Float) => a + b,
        (Add, _) => a.with(Op::IntAdd, b),
        (Subtract, Float) => a - b,
        (Subtract, _) => a.with(Op::IntSub, b),
        (Multiply, Float) => a * b,
        (Multiply, _) => a.with(Op::IntMul, b),
        (Divide, Float) => a / b,
        (Divide, Sint) => a.with(Op::IntDiv, b),
        (Divide, _) => a.with(Op::UnsignedDiv, b),
        (Modulo, Float) => a - b * (a / b).trunc(),
        (Modulo, _) => {
            let remainder = a.with(Op::IntSub, scalar(Divide, kind, a, b).with(Op::IntMul, b));
            b.with(Op::IntEqual, 0).select(0, remainder)
        }
        (Equal, Float) => a.with(Op::Equal, b),
        (Equal, _) => a.with(Op::IntEqual, b),
        (NotEqual, _) => !scalar(Equal, kind, a, b),
        (Less, Float) => a.less(b),
        (Less, Uint) => a.reordered().with(Op::IntLess, b.reordered()),
        (Less, _) => a.with(Op::IntLess, b),
        (LessEqual, Float) => a.with(Op::LessOrEqual, b),
        (LessEqual, _) => !scalar(Less, kind, b, a),
        (Greater, _) => scalar(Less, kind, b, a),
        (GreaterEqual, _) => scalar(LessEqual, kind, b, a),
        (And | LogicalAnd, _) => a & b,
        (InclusiveOr | LogicalOr, _) => a | b,
        (ExclusiveOr, _) => a ^ b,
        (ShiftLeft, _) => a.with(Op::Shift(Shift::Left), b & 31),
        (ShiftRight, Sint) => a.with(Op::Shift(Shift::RightSigned), b & 31),
        (ShiftRight, _) => a.with(Op::Shift(Shift::Right), b & 31),
    }
}

pub(super) fn convert(term: Term, from: ScalarKind, to: ScalarKind) -> Term {
    use ScalarKind::{Bool, Float, Sint, Uint};
    match (from, to) {
        _ if from == to => term,
        (_, Bool) => scalar(BinaryOperator::NotEqual, from, term, term.beside(0)),
        (Bool, Float) => term & 1.0,
        (Bool, _) => term & 1,
        (Float, Sint) => term.to_signed(),
        (Float, Uint) => term.to_unsigned(),
        (Sint, Float) => term.unary(Op::ToFloat),
        (Uint, Float) => term.unsigned_to_float(),
        _ => term,
    }
}
