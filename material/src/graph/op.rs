//! The operations that a material comes down to. Every value is 32 bits, and a truth is all of them or none.

/// Each gives the same bits on every CPU, apart from those of a NaN, which lowering never lets a material see.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Op {
    Add,
    Sub,
    Mul,
    Div,
    /// `a × b + c`, rounded twice.
    MulAdd,
    Sqrt,
    Floor,
    /// To the nearest whole number, or the even one.
    Round,
    /// `a` if it is less than `b`, otherwise `b`.
    Min,
    /// `a` if it is greater than `b`, otherwise `b`.
    Max,
    Less,
    LessOrEqual,
    Equal,
    /// From a float that an `i32` can hold.
    Truncate,
    /// From an `i32`.
    ToFloat,
    IntAdd,
    IntSub,
    IntMul,
    /// Signed. A quotient that does not exist is `a`.
    IntDiv,
    UnsignedDiv,
    IntMin,
    IntMax,
    IntLess,
    IntEqual,
    And,
    Or,
    Xor,
    /// By `b`, which is below 32.
    Shift(Shift),
    ShiftBy(Shift, u8),
    CountOnes,
    ReverseBits,
    /// `b` if `a`, otherwise `c`.
    Select,
    /// The byte at this bit, from 0 to 1.
    Unpack(u8),
    /// `b`, with `a` from 0 to 1 as the byte at this bit.
    Pack(u8),
    /// Each byte of `a`, taken `c` 256ths of the way to that of `b`, as a sprite's bilinear filter does.
    MixBytes,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Shift {
    Left,
    Right,
    RightSigned,
}

pub(crate) const TRUE: u32 = u32::MAX;

impl Op {
    pub(crate) fn apply(self, [a, b, c]: [u32; 3]) -> u32 {
        let [x, y, z] = [a, b, c].map(f32::from_bits);
        let [i, j] = [a, b].map(u32::cast_signed);
        let truth = |holds: bool| if holds { TRUE } else { 0 };
        match self {
            Self::Add => (x + y).to_bits(),
            Self::Sub => (x - y).to_bits(),
            Self::Mul => (x * y).to_bits(),
            Self::Div => (x / y).to_bits(),
            Self::MulAdd => (x * y + z).to_bits(),
            Self::Sqrt => x.sqrt().to_bits(),
            Self::Floor => x.floor().to_bits(),
            Self::Round => x.round_ties_even().to_bits(),
            Self::Min => Self::Select.apply([truth(x < y), a, b]),
            Self::Max => Self::Select.apply([truth(x > y), a, b]),
            Self::Less => truth(x < y),
            Self::LessOrEqual => truth(x <= y),
            Self::Equal => truth(x == y),
            Self::Truncate => (x as i32).cast_unsigned(),
            Self::ToFloat => (i as f32).to_bits(),
            Self::IntAdd => a.wrapping_add(b),
            Self::IntSub => a.wrapping_sub(b),
            Self::IntMul => a.wrapping_mul(b),
            Self::IntDiv => i.checked_div(j).unwrap_or(i).cast_unsigned(),
            Self::UnsignedDiv => a.checked_div(b).unwrap_or(a),
            Self::IntMin => i.min(j).cast_unsigned(),
            Self::IntMax => i.max(j).cast_unsigned(),
            Self::IntLess => truth(i < j),
            Self::IntEqual => truth(a == b),
            Self::And => a & b,
            Self::Or => a | b,
            Self::Xor => a ^ b,
            Self::Shift(Shift::Left) => a.wrapping_shl(b),
            Self::Shift(Shift::Right) => a.wrapping_shr(b),
            Self::Shift(Shift::RightSigned) => i.wrapping_shr(b).cast_unsigned(),
            Self::ShiftBy(shift, bits) => Self::Shift(shift).apply([a, bits.into(), 0]),
            Self::CountOnes => a.count_ones(),
            Self::ReverseBits => a.reverse_bits(),
            Self::Select => (a & b) | (!a & c),
            Self::Unpack(bit) => (f32::from((a >> bit) as u8) * (1.0 / 255.0)).to_bits(),
            Self::Pack(bit) => b | u32::from((x * 255.0 + 0.5) as u8) << bit,
            Self::MixBytes => {
                let (from, to, weight) = (a.to_le_bytes(), b.to_le_bytes(), c & 255);
                let mix = |n: usize| (u32::from(from[n]) * (256 - weight) + u32::from(to[n]) * weight + 128) >> 8;
                u32::from_le_bytes(std::array::from_fn(|n| mix(n) as u8))
            }
        }
    }
}
