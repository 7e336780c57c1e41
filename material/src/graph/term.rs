//! Arithmetic that adds to a graph. `+ − × ÷` treat a term as a float, and `& | ^ !` as bits or a truth.

use std::ops::{Add, BitAnd, BitOr, BitXor, Div, Mul, Neg, Not, Sub};

use super::{Graph, Id, Op, Rate, Shift, TRUE, ZERO};

const SIGN: u32 = 1 << 31;

/// One scalar of a graph.
#[derive(Clone, Copy)]
pub(crate) struct Term<'g> {
    graph: &'g Graph,
    id: Id,
}

/// A term, or a constant.
pub(crate) trait Operand: Copy {
    fn id_in(self, graph: &Graph) -> Id;
}

impl Operand for Term<'_> {
    fn id_in(self, _: &Graph) -> Id {
        self.id
    }
}

impl Operand for f32 {
    fn id_in(self, graph: &Graph) -> Id {
        graph.float(self).id
    }
}

impl Operand for u32 {
    fn id_in(self, graph: &Graph) -> Id {
        graph.bits(self).id
    }
}

impl<'g> Term<'g> {
    pub(super) fn new(graph: &'g Graph, id: Id) -> Self {
        Self { graph, id }
    }

    pub(crate) fn id(self) -> Id {
        self.id
    }

    pub(crate) fn constant(self) -> Option<u32> {
        self.graph.constant(self.id)
    }

    pub(super) fn rate(self) -> Rate {
        self.graph.rate(self.id)
    }

    /// `other`, as a term of the same graph.
    pub(crate) fn beside(self, other: impl Operand) -> Self {
        Self::new(self.graph, other.id_in(self.graph))
    }

    pub(crate) fn unary(self, op: Op) -> Self {
        self.graph.apply(op, [self.id, ZERO, ZERO])
    }

    pub(crate) fn with(self, op: Op, other: impl Operand) -> Self {
        self.graph.apply(op, [self.id, other.id_in(self.graph), ZERO])
    }

    pub(crate) fn ternary(self, op: Op, second: impl Operand, third: impl Operand) -> Self {
        self.graph.apply(op, [self.id, second.id_in(self.graph), third.id_in(self.graph)])
    }

    pub(crate) fn select(self, if_true: impl Operand, if_false: impl Operand) -> Self {
        self.ternary(Op::Select, if_true, if_false)
    }

    pub(crate) fn min(self, other: impl Operand) -> Self {
        self.with(Op::Min, other)
    }

    pub(crate) fn max(self, other: impl Operand) -> Self {
        self.with(Op::Max, other)
    }

    /// A NaN becomes `low`.
    pub(crate) fn clamp(self, low: impl Operand, high: impl Operand) -> Self {
        self.max(low).min(high)
    }

    pub(crate) fn less(self, other: impl Operand) -> Self {
        self.with(Op::Less, other)
    }

    pub(crate) fn greater(self, other: impl Operand) -> Self {
        self.beside(other).less(self)
    }

    pub(crate) fn abs(self) -> Self {
        self & !SIGN
    }

    pub(crate) fn sqrt(self) -> Self {
        self.unary(Op::Sqrt)
    }

    pub(crate) fn floor(self) -> Self {
        self.unary(Op::Floor)
    }

    pub(crate) fn trunc(self) -> Self {
        self.abs().floor() | (self & SIGN)
    }

    pub(crate) fn shifted(self, shift: Shift, bits: u8) -> Self {
        self.unary(Op::ShiftBy(shift, bits))
    }

    /// Flipping the sign bit puts unsigned numbers in the order of signed ones, and back.
    pub(crate) fn reordered(self) -> Self {
        self ^ SIGN
    }

    /// As an index into `count` things: one that is out of range, negative or not, is the last.
    pub(crate) fn index_below(self, count: usize) -> Self {
        self.reordered().with(Op::IntMin, (count as u32 - 1) ^ SIGN).reordered()
    }

    /// Toward zero, and no further than the floats that an `i32` can hold.
    pub(crate) fn to_signed(self) -> Self {
        self.clamp(-2_147_483_648.0, 2_147_483_520.0).unary(Op::Truncate)
    }

    pub(crate) fn to_unsigned(self) -> Self {
        const HALF: f32 = 2_147_483_648.0;
        let number = self.max(0.0);
        number.less(HALF).select(number.to_signed(), (number - HALF).to_signed() ^ SIGN)
    }

    pub(crate) fn unsigned_to_float(self) -> Self {
        self.shifted(Shift::Right, 16).unary(Op::ToFloat) * 65_536.0 + (self & 0xffff).unary(Op::ToFloat)
    }

    /// The bits of a float, with one pattern for every NaN: CPUs differ in those that they make.
    pub(crate) fn portable_bits(self) -> Self {
        self.with(Op::Equal, self).select(self, 0x7fc0_0000)
    }
}

macro_rules! operators {
    ($($name:ident::$method:ident => $op:ident),*) => {$(
        impl<T: Operand> $name<T> for Term<'_> {
            type Output = Self;

            fn $method(self, other: T) -> Self {
                self.with(Op::$op, other)
            }
        }

        impl<'g> $name<Term<'g>> for f32 {
            type Output = Term<'g>;

            fn $method(self, other: Term<'g>) -> Term<'g> {
                other.beside(self).with(Op::$op, other)
            }
        }
    )*};
}

operators!(Add::add => Add, Sub::sub => Sub, Mul::mul => Mul, Div::div => Div);
operators!(BitAnd::bitand => And, BitOr::bitor => Or, BitXor::bitxor => Xor);

impl Neg for Term<'_> {
    type Output = Self;

    fn neg(self) -> Self {
        self.with(Op::Xor, SIGN)
    }
}

impl Not for Term<'_> {
    type Output = Self;

    fn not(self) -> Self {
        self.with(Op::Xor, TRUE)
    }
}
