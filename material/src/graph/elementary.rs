//! Elementary functions, as Taylor series over a reduced range. Libraries and GPUs each round these in their own way,
//! so both backends work them out from plain arithmetic. Outside its domain, each gives a number that is portable.

use std::f32::consts::{FRAC_1_SQRT_2, FRAC_PI_2, FRAC_PI_4, LN_2, LOG2_E, PI, SQRT_2, TAU};

use super::{Op, Shift, Term};

/// Stands for the logarithm of zero, since a GPU need not have infinities.
const LOG_OF_ZERO: f32 = -1e30;

impl Term<'_> {
    /// The polynomial with `count` coefficients, each of which `next` makes from its degree and the one before.
    fn series(self, count: u8, first: f64, next: impl Fn(f64, f64) -> f64) -> Self {
        let mut coefficients = vec![first];
        for degree in 1..count {
            coefficients.push(next(degree.into(), coefficients[usize::from(degree) - 1]));
        }
        let terms = coefficients.into_iter().rev().map(|coefficient| self.beside(coefficient as f32));
        terms.reduce(|sum, coefficient| sum * self + coefficient).unwrap_or(self)
    }

    /// An angle in turns, from −½ to ½.
    fn turns(self) -> Self {
        let turns = self * (1.0 / TAU);
        turns - turns.unary(Op::Round)
    }

    /// The sine of at most a quarter of a turn.
    fn sine_of_turns(self) -> Self {
        const TURN: f64 = std::f64::consts::TAU;
        let series = (self * self).series(6, TURN, |n, last| -last * TURN * TURN / (2.0 * n * (2.0 * n + 1.0)));
        // Rounding can pass 1, which would take `sqrt(1.0 - s * s)` out of its domain.
        (series * self).clamp(-1.0, 1.0)
    }

    pub(crate) fn sin(self) -> Self {
        let turns = self.turns();
        turns.min(0.5 - turns).max(-0.5 - turns).sine_of_turns()
    }

    pub(crate) fn cos(self) -> Self {
        (0.25 - self.turns().abs()).sine_of_turns()
    }

    pub(crate) fn exp2(self) -> Self {
        let power = self.clamp(-127.0, 127.499);
        let whole = power.unary(Op::Round);
        let scale = whole.unary(Op::Truncate).with(Op::IntAdd, 127).shifted(Shift::Left, 23);
        (power - whole).series(7, 1.0, |n, last| last * std::f64::consts::LN_2 / n) * scale
    }

    pub(crate) fn exp(self) -> Self {
        (self * LOG2_E).exp2()
    }

    pub(crate) fn log2(self) -> Self {
        let exponent = self.with(Op::IntSub, FRAC_1_SQRT_2).shifted(Shift::RightSigned, 23);
        let mantissa = self.with(Op::IntSub, exponent.shifted(Shift::Left, 23));
        let ratio = (mantissa - 1.0) / (mantissa + 1.0);
        let first = 2.0 * std::f64::consts::LOG2_E;
        let fraction = (ratio * ratio).series(5, first, |n, _| first / (2.0 * n + 1.0)) * ratio;
        self.greater(0.0).select(fraction + exponent.unary(Op::ToFloat), LOG_OF_ZERO)
    }

    pub(crate) fn ln(self) -> Self {
        self.log2() * LN_2
    }

    pub(crate) fn pow(self, exponent: Self) -> Self {
        match exponent.constant().map(f32::from_bits) {
            Some(2.0) => self * self,
            Some(3.0) => self * self * self,
            Some(4.0) => (self * self) * (self * self),
            _ => (self.log2() * exponent).exp2(),
        }
    }

    /// The angle of the point (`x`, `self`).
    pub(crate) fn atan2(self, x: Self) -> Self {
        let (across, down) = (x.abs(), self.abs());
        let slope = across.min(down) / across.max(down).max(1e-37);
        let is_steep = slope.greater(SQRT_2 - 1.0);
        let rest = is_steep.select((slope - 1.0) / (slope + 1.0), slope);
        let series = (rest * rest).series(8, 1.0, |n, last| -last.signum() / (2.0 * n + 1.0));
        let angle = series * rest + is_steep.select(FRAC_PI_4, 0.0);
        let angle = down.greater(across).select(FRAC_PI_2 - angle, angle);
        let angle = x.less(0.0).select(PI - angle, angle);
        self.less(0.0).select(-angle, angle)
    }

    /// The other side of a right triangle whose hypotenuse is 1.
    pub(crate) fn other_side(self) -> Self {
        ((1.0 - self) * (1.0 + self)).max(0.0).sqrt()
    }

    pub(crate) fn tanh(self) -> Self {
        1.0 - 2.0 / ((self.min(20.0) * 2.0).exp() + 1.0)
    }

    pub(crate) fn asinh(self) -> Self {
        let size = (self.abs() + (self * self + 1.0).sqrt()).ln();
        self.less(0.0).select(-size, size)
    }
}
