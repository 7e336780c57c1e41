//! [`Op::apply`] for a batch of pixels at once. It keeps to the instructions that every CPU rounds alike.
//!
//! A lane that its pixel does not need may hold anything, so no instruction trusts an index.

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, i32x16, mask32x16, u16x32, u32x16};

use super::Texture;
use super::code::{Action, Instruction};
use crate::TEXTURE_SLOTS;
use crate::graph::{Op, Shift, TRUE};

/// The pixels in a batch: enough to hide the cost of choosing an instruction, and few enough to stay in the cache.
pub(super) const BATCH: usize = 128;

const LANES: usize = 16;

#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Register(pub(super) [u32; BATCH]);

impl Register {
    pub(super) const ZERO: Self = Self([0; BATCH]);
}

#[inline(always)]
pub(super) fn run<S: Simd>(
    simd: S,
    instructions: &[Instruction],
    registers: &mut [Register],
    words: &[u32],
    textures: &[Texture; TEXTURE_SLOTS],
) {
    let mut next = 0;
    while let Some(instruction) = instructions.get(next) {
        next += 1;
        let (result, [first, second, third]) = (instruction.result as usize, instruction.operands.map(|n| n as usize));
        let count = registers.len();
        assert!(result < count && first < count && second < count && third < count);

        // Works a vector out from the operands, each as the given type, for every part of the batch.
        macro_rules! lanes {
            ($kind:ident: |$($name:ident),*| $vector:expr) => {
                for start in (0..BATCH).step_by(LANES) {
                    let [$($name,)* ..] = [first, second, third];
                    $(let $name: $kind<S> = u32x16::from_slice(simd, &registers[$name].0[start..start + LANES]).bitcast();)*
                    let bits: u32x16<S> = $vector.bitcast();
                    bits.store_slice(&mut registers[result].0[start..start + LANES]);
                }
            };
        }

        match instruction.action {
            Action::Apply(Op::Add) => lanes!(f32x16: |a, b| a + b),
            Action::Apply(Op::Sub) => lanes!(f32x16: |a, b| a - b),
            Action::Apply(Op::Mul) => lanes!(f32x16: |a, b| a * b),
            Action::Apply(Op::Div) => lanes!(f32x16: |a, b| a / b),
            Action::Apply(Op::MulAdd) => lanes!(f32x16: |a, b, c| a * b + c),
            Action::Apply(Op::Sqrt) => lanes!(f32x16: |a| a.sqrt()),
            Action::Apply(Op::Floor) => lanes!(f32x16: |a| a.floor()),
            Action::Apply(Op::Round) => lanes!(f32x16: |a| a.round_ties_even()),
            Action::Apply(Op::Min) => lanes!(f32x16: |a, b| a.simd_lt(b).select(a, b)),
            Action::Apply(Op::Max) => lanes!(f32x16: |a, b| a.simd_gt(b).select(a, b)),
            Action::Apply(Op::Less) => lanes!(f32x16: |a, b| truths(a.simd_lt(b))),
            Action::Apply(Op::LessOrEqual) => lanes!(f32x16: |a, b| truths(a.simd_le(b))),
            Action::Apply(Op::Equal) => lanes!(f32x16: |a, b| truths(a.simd_eq(b))),
            Action::Apply(Op::Truncate) => lanes!(f32x16: |a| simd.cvt_i32_f32x16(a)),
            Action::Apply(Op::ToFloat) => lanes!(i32x16: |a| simd.cvt_f32_i32x16(a)),
            Action::Apply(Op::IntAdd) => lanes!(u32x16: |a, b| a + b),
            Action::Apply(Op::IntSub) => lanes!(u32x16: |a, b| a - b),
            Action::Apply(Op::IntMul) => lanes!(u32x16: |a, b| a * b),
            Action::Apply(Op::IntMin) => lanes!(i32x16: |a, b| a.min(b)),
            Action::Apply(Op::IntMax) => lanes!(i32x16: |a, b| a.max(b)),
            Action::Apply(Op::IntLess) => lanes!(i32x16: |a, b| truths(a.simd_lt(b))),
            Action::Apply(Op::IntEqual) => lanes!(i32x16: |a, b| truths(a.simd_eq(b))),
            Action::Apply(Op::And) => lanes!(u32x16: |a, b| a & b),
            Action::Apply(Op::Or) => lanes!(u32x16: |a, b| a | b),
            Action::Apply(Op::Xor) => lanes!(u32x16: |a, b| a ^ b),
            Action::Apply(Op::ShiftBy(Shift::Left, bits)) => lanes!(u32x16: |a| a << u32::from(bits)),
            Action::Apply(Op::ShiftBy(Shift::Right, bits)) => lanes!(u32x16: |a| a >> u32::from(bits)),
            Action::Apply(Op::ShiftBy(Shift::RightSigned, bits)) => lanes!(i32x16: |a| a >> u32::from(bits)),
            Action::Apply(Op::Select) => lanes!(u32x16: |a, b, c| (a & b) | (!a & c)),
            Action::Apply(Op::Unpack(bit)) => {
                lanes!(i32x16: |a| simd.cvt_f32_i32x16((a >> u32::from(bit)) & 255) * (1.0 / 255.0));
            }
            Action::Apply(Op::Pack(bit)) => lanes!(i32x16: |a, b| b | (byte(a.bitcast()) << u32::from(bit))),
            Action::Apply(Op::MixBytes) => lanes!(u32x16: |a, b, c| mix_bytes(a, b, c)),
            Action::Apply(op) => one_by_one(op, result, [first, second, third], registers),
            Action::Texel { slot } => {
                let texture = &textures[usize::from(slot)];
                lanes!(u32x16: |column, row| row * texture.stride + column);
                gather(&mut registers[result], texture.texels, u32::from_le_bytes);
            }
            Action::Lookup { first_word } => {
                lanes!(u32x16: |index| index + first_word);
                gather(&mut registers[result], words, |word| word);
            }
            Action::Copy => lanes!(u32x16: |a| a),
            Action::JumpIfAny(to) if any(&registers[first], true) => next = to as usize,
            Action::SkipUnless { truth, to } if !any(&registers[first], truth) => next = to as usize,
            Action::JumpIfAny(_) | Action::SkipUnless { .. } => {}
        }
    }
}

#[inline(always)]
fn truths<S: Simd>(mask: mask32x16<S>) -> i32x16<S> {
    mask.to_vector()
}

#[inline(always)]
fn any(truths: &Register, truth: bool) -> bool {
    let other = if truth { 0 } else { TRUE };
    truths.0.iter().fold(0, |found, lane| found | (lane ^ other)) != 0
}

#[inline(always)]
fn byte<S: Simd>(level: f32x16<S>) -> i32x16<S> {
    let (zero, one) = (f32x16::splat(level.simd, 0.0), f32x16::splat(level.simd, 1.0));
    let level = level.simd_gt(zero).select(level, zero);
    level.simd.cvt_i32_f32x16(level.simd_lt(one).select(level, one) * 255.0 + 0.5)
}

#[inline(always)]
fn mix_bytes<S: Simd>(a: u32x16<S>, b: u32x16<S>, weight: u32x16<S>) -> u16x32<S> {
    let (a, b, weight): (u16x32<S>, u16x32<S>, u16x32<S>) =
        (a.bitcast(), b.bitcast(), (weight | (weight << 16)).bitcast());
    let even = (a << 8) + ((b & 0xff) - (a & 0xff)) * weight + 128;
    let odd = (a & 0xff00) + ((b >> 8) - (a >> 8)) * weight + 128;
    (even >> 8) | (odd & 0xff00)
}

/// Replaces each index with its entry, or with the last.
#[inline(always)]
fn gather<T: Copy>(indices: &mut Register, entries: &[T], bits: impl Fn(T) -> u32) {
    let Some(last) = entries.len().checked_sub(1) else { return *indices = Register::ZERO };
    for lane in &mut indices.0 {
        *lane = bits(entries[(*lane as usize).min(last)]);
    }
}

/// For the operations that have no vector instruction on most CPUs.
#[inline(never)]
fn one_by_one(op: Op, result: usize, operands: [usize; 3], registers: &mut [Register]) {
    for lane in 0..BATCH {
        registers[result].0[lane] = op.apply(operands.map(|operand| registers[operand].0[lane]));
    }
}
