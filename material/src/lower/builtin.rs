//! WGSL's built-in functions, by the formulas of its specification.

use std::f32::consts::PI;

use naga::common::wgsl::TryToWgsl;
use naga::{BinaryOperator, MathFunction, ScalarKind, Span, TypeInner};

use super::operator::{dot, each, scalar};
use crate::error::Mistake;
use crate::graph::{Op, Shift, Term};

pub(super) fn unsupported(function: MathFunction, span: Span) -> Mistake {
    Mistake::unsupported(span, &format!("`{}`", function.try_to_wgsl().unwrap_or("this function")))
}

/// The result, if the function is supported. `ty` is that of the first argument, which also stands for any absent one.
pub(super) fn call<'g>(function: MathFunction, ty: &TypeInner, [a, b, c]: [&[Term<'g>]; 3]) -> Option<Vec<Term<'g>>> {
    use MathFunction::*;
    let kind = ty.scalar_kind()?;
    let inner = |a: &[Term<'g>], b: &[Term<'g>]| dot(a.iter().copied(), b);
    let length = |a: &[Term<'g>]| if let [only] = a { only.abs() } else { inner(a, a).sqrt() };
    Some(match function {
        Dot if kind == ScalarKind::Float => vec![inner(a, b)],
        Dot => vec![each([a, b], |[a, b]| a.with(Op::IntMul, b)).into_iter().reduce(|a, b| a.with(Op::IntAdd, b))?],
        Cross => [(1, 2), (2, 0), (0, 1)].map(|(i, j)| a[i] * b[j] - a[j] * b[i]).to_vec(),
        Length => vec![length(a)],
        Distance => vec![length(&each([a, b], |[a, b]| a - b))],
        Normalize => each([a, &[length(a)]], |[a, length]| a / length),
        FaceForward => each([a, &[inner(b, c)]], |[a, facing]| facing.less(0.0).select(a, -a)),
        Reflect => each([a, b, &[inner(a, b) * 2.0]], |[a, b, twice]| a - twice * b),
        Refract => {
            let (cosine, ratio) = (inner(a, b), c[0]);
            let square = 1.0 - ratio * ratio * (1.0 - cosine * cosine);
            let along = ratio * cosine + square.max(0.0).sqrt();
            each([a, b], |[a, b]| square.less(0.0).select(0.0, ratio * a - along * b))
        }
        Modf => [each([a], |[a]| a - a.trunc()), each([a], |[a]| a.trunc())].concat(),
        Transpose => {
            let TypeInner::Matrix { rows, .. } = *ty else { return None };
            (0..rows as usize).flat_map(|row| a[row..].iter().step_by(rows as usize)).copied().collect()
        }
        Determinant => vec![determinant(a)],
        Pack4x8unorm => vec![a.iter().zip(BYTES).fold(a[0].beside(0), |rest, (a, bit)| a.with(Op::Pack(bit), rest))],
        Unpack4x8unorm => unpacked(a[0]),
        _ => {
            let component = |index: usize| [a, b, c].map(|terms| terms[index % terms.len()]);
            let apply = |terms| match kind {
                ScalarKind::Float => of_floats(function, terms),
                _ => of_integers(function, kind, terms),
            };
            return (0..a.len().max(b.len()).max(c.len())).map(component).map(apply).collect();
        }
    })
}

const BYTES: [u8; 4] = [0, 8, 16, 24];

/// Four bytes, each from 0 to 1.
pub(super) fn unpacked(bytes: Term) -> Vec<Term> {
    BYTES.map(|bit| bytes.unary(Op::Unpack(bit))).to_vec()
}

/// By the minors of the first column.
fn determinant<'g>(matrix: &[Term<'g>]) -> Term<'g> {
    let side = matrix.len().isqrt();
    if side == 1 {
        return matrix[0];
    }
    (0..side).fold(matrix[0].beside(0.0), |sum, row| {
        let minor: Vec<_> = (side..matrix.len()).filter(|at| at % side != row).map(|at| matrix[at]).collect();
        let product = matrix[row] * determinant(&minor);
        if row % 2 == 0 { sum + product } else { sum - product }
    })
}

fn of_floats(function: MathFunction, [a, b, c]: [Term; 3]) -> Option<Term> {
    use MathFunction::*;
    Some(match function {
        Abs => a.abs(),
        Min => a.min(b),
        Max => a.max(b),
        Clamp => a.clamp(b, c),
        Saturate => a.clamp(0.0, 1.0),
        Sign => a.greater(0.0).select(1.0, a.less(0.0) & -1.0),
        Floor => a.floor(),
        Ceil => -(-a).floor(),
        Round => a.unary(Op::Round),
        Trunc => a.trunc(),
        Fract => a - a.floor(),
        Fma => a * b + c,
        Mix => a * (1.0 - c) + b * c,
        Step => a.with(Op::LessOrEqual, b) & 1.0,
        SmoothStep => {
            let part = ((c - a) / (b - a)).clamp(0.0, 1.0);
            part * part * (part * -2.0 + 3.0)
        }
        Sqrt => a.sqrt(),
        InverseSqrt => 1.0 / a.sqrt(),
        Radians => a * (PI / 180.0),
        Degrees => a * (180.0 / PI),
        Sin => a.sin(),
        Cos => a.cos(),
        Tan => a.sin() / a.cos(),
        Asin => a.atan2(a.other_side()),
        Acos => a.other_side().atan2(a),
        Atan => a.atan2(a.beside(1.0)),
        Atan2 => a.atan2(b),
        Sinh => (a.exp() - (-a).exp()) * 0.5,
        Cosh => (a.exp() + (-a).exp()) * 0.5,
        Tanh => a.tanh(),
        Asinh => a.asinh(),
        Acosh => (a + (a * a - 1.0).sqrt()).ln(),
        Atanh => ((1.0 + a) / (1.0 - a)).ln() * 0.5,
        Exp => a.exp(),
        Exp2 => a.exp2(),
        Log => a.ln(),
        Log2 => a.log2(),
        Pow => a.pow(b),
        Ldexp => a * b.unary(Op::ToFloat).exp2(),
        _ => return None,
    })
}

fn of_integers<'g>(function: MathFunction, kind: ScalarKind, [a, b, c]: [Term<'g>; 3]) -> Option<Term<'g>> {
    use MathFunction::*;
    let is_signed = kind == ScalarKind::Sint;
    let least = |a, b| scalar(BinaryOperator::Less, kind, a, b).select(a, b);
    let greatest = |a, b| scalar(BinaryOperator::Less, kind, a, b).select(b, a);
    let trailing_zeros = |a: Term<'g>| (a.with(Op::IntSub, 1) & !a).unary(Op::CountOnes);
    let leading_zeros = |a: Term<'g>| trailing_zeros(a.unary(Op::ReverseBits));
    Some(match function {
        Abs if is_signed => greatest(a, a.beside(0).with(Op::IntSub, a)),
        Abs => a,
        Min => least(a, b),
        Max => greatest(a, b),
        Clamp => least(greatest(a, b), c),
        Sign => least(greatest(a, a.beside(u32::MAX)), a.beside(1)),
        CountOneBits => a.unary(Op::CountOnes),
        ReverseBits => a.unary(Op::ReverseBits),
        CountTrailingZeros => trailing_zeros(a),
        CountLeadingZeros => leading_zeros(a),
        FirstTrailingBit => trailing_zeros(a) | a.with(Op::IntEqual, 0),
        FirstLeadingBit => {
            let magnitude = if is_signed { a ^ a.shifted(Shift::RightSigned, 31) } else { a };
            a.beside(31).with(Op::IntSub, leading_zeros(magnitude))
        }
        _ => return None,
    })
}
