use std::f32::consts::TAU;
use std::ops::{Range, RangeInclusive};

use glam::Vec2;
use serde::{Deserialize, Serialize};

/// Seeded random numbers (SplitMix64), the same on every platform. Not for secrets.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rng {
    state: u64,
}

impl Rng {
    /// The sequence of `seed`.
    pub const fn new(seed: u64) -> Self {
        Self { state: seed }
    }

    /// 64 random bits.
    pub fn next_u64(&mut self) -> u64 {
        self.state = self.state.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.state ^ (self.state >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ (mixed >> 31)
    }

    /// A number in `0.0..1.0`.
    pub fn unit(&mut self) -> f32 {
        (self.next_u64() >> 40) as f32 / (1 << 24) as f32
    }

    /// A number in a range of integers or of `f32`. An empty range gives its start.
    pub fn range<T>(&mut self, range: impl SampleRange<T>) -> T {
        range.sample(self)
    }

    /// True with the given probability, from 0 to 1.
    pub fn chance(&mut self, probability: f32) -> bool {
        self.unit() < probability
    }

    /// A vector of length 1.
    pub fn direction(&mut self) -> Vec2 {
        Vec2::from_angle(self.unit() * TAU)
    }

    /// One of `items`, unless there are none.
    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.range(0..items.len()))
    }

    /// Puts `items` in a random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.range(0..=last));
        }
    }

    /// A separate generator, so that drawing from it leaves this sequence alone.
    pub fn fork(&mut self) -> Self {
        Self::new(self.next_u64())
    }

    /// One of the `count` integers from `start`. The bias is below `count` in 2^64.
    fn integer(&mut self, start: i128, count: i128) -> i128 {
        start + ((u128::from(self.next_u64()) * count.max(0) as u128) >> 64) as i128
    }
}

/// A range that [`Rng::range`] can draw from.
pub trait SampleRange<T> {
    /// Draws one value.
    fn sample(self, rng: &mut Rng) -> T;
}

impl SampleRange<f32> for Range<f32> {
    fn sample(self, rng: &mut Rng) -> f32 {
        let value = crate::lerp(self.start, self.end, rng.unit());
        // Rounding can land on the end, which the range leaves out.
        if self.contains(&value) { value } else { self.start }
    }
}

impl SampleRange<f32> for RangeInclusive<f32> {
    fn sample(self, rng: &mut Rng) -> f32 {
        let value = crate::lerp(*self.start(), *self.end(), rng.unit());
        if self.contains(&value) { value } else { *self.start() }
    }
}

macro_rules! integer_ranges {
    ($($integer:ty),+) => {$(
        impl SampleRange<$integer> for Range<$integer> {
            fn sample(self, rng: &mut Rng) -> $integer {
                rng.integer(self.start as i128, self.end as i128 - self.start as i128) as $integer
            }
        }

        impl SampleRange<$integer> for RangeInclusive<$integer> {
            fn sample(self, rng: &mut Rng) -> $integer {
                rng.integer(*self.start() as i128, *self.end() as i128 - *self.start() as i128 + 1) as $integer
            }
        }
    )+};
}

integer_ranges!(u8, u16, u32, u64, usize, i8, i16, i32, i64);
