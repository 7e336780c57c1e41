//! Eight lanes at a time, using only operations that give the same bits on every CPU.

use fearless_simd::prelude::*;
use fearless_simd::{f32x4, f32x8};

pub(super) const LANES: usize = 8;

pub(super) type Wide<S> = f32x8<S>;

/// One number for each lane, in memory.
#[derive(Clone, Copy, Default)]
#[repr(C, align(32))]
pub(super) struct Lanes(pub(super) [f32; LANES]);

impl Lanes {
    #[inline(always)]
    pub(super) fn get<S: Simd>(&self, simd: S) -> Wide<S> {
        Wide::load_array_ref(simd, &self.0)
    }

    #[inline(always)]
    pub(super) fn set<S: Simd>(&mut self, value: Wide<S>) {
        value.store_array(&mut self.0);
    }
}

#[inline(always)]
pub(super) fn greater<S: Simd>(a: Wide<S>, b: Wide<S>) -> Wide<S> {
    a.simd_gt(b).select(a, b)
}

#[inline(always)]
pub(super) fn lesser<S: Simd>(a: Wide<S>, b: Wide<S>) -> Wide<S> {
    a.simd_lt(b).select(a, b)
}

/// `1 / value`, or zero where that is not positive.
#[inline(always)]
pub(super) fn inverse<S: Simd>(simd: S, value: Wide<S>) -> Wide<S> {
    let zero = Wide::splat(simd, 0.0);
    value.simd_gt(zero).select(Wide::splat(simd, 1.0) / value, zero)
}

/// A vector in each lane.
#[derive(Clone, Copy)]
pub(super) struct Vector<S: Simd> {
    pub(super) x: Wide<S>,
    pub(super) y: Wide<S>,
}

impl<S: Simd> Vector<S> {
    #[inline(always)]
    pub(super) fn new(x: Wide<S>, y: Wide<S>) -> Self {
        Self { x, y }
    }

    #[inline(always)]
    pub(super) fn plus(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }

    #[inline(always)]
    pub(super) fn minus(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }

    #[inline(always)]
    pub(super) fn times(self, scale: Wide<S>) -> Self {
        Self::new(self.x * scale, self.y * scale)
    }

    #[inline(always)]
    pub(super) fn dot(self, other: Self) -> Wide<S> {
        self.x * other.x + self.y * other.y
    }

    #[inline(always)]
    pub(super) fn cross(self, other: Self) -> Wide<S> {
        self.x * other.y - self.y * other.x
    }

    /// `other`, turned by the angle whose cosine and sine this is.
    #[inline(always)]
    pub(super) fn rotate(self, other: Self) -> Self {
        Self::new(self.x * other.x - self.y * other.y, self.y * other.x + self.x * other.y)
    }
}

/// Turns a row of four numbers for each lane into four wide numbers.
#[inline(always)]
pub(super) fn columns<S: Simd>(simd: S, rows: [&[f32; 4]; LANES]) -> [Wide<S>; 4] {
    #[inline(always)]
    fn pair<S: Simd>(simd: S, low: &[f32; 4], high: &[f32; 4]) -> Wide<S> {
        simd.combine_f32x4(f32x4::load_array_ref(simd, low), f32x4::load_array_ref(simd, high))
    }
    let [a, b, c, d, e, f, g, h] = rows;
    transpose(simd, [pair(simd, a, e), pair(simd, b, f), pair(simd, c, g), pair(simd, d, h)])
}

/// The reverse of [`columns`].
#[inline(always)]
pub(super) fn rows<S: Simd>(simd: S, columns: [Wide<S>; 4]) -> [f32x4<S>; LANES] {
    let [a, b, c, d] = transpose(simd, columns);
    let [(a, e), (b, f), (c, g), (d, h)] =
        [simd.split_f32x8(a), simd.split_f32x8(b), simd.split_f32x8(c), simd.split_f32x8(d)];
    [a, b, c, d, e, f, g, h]
}

/// Transposes the low halves as one 4×4 matrix, and the high halves as another.
#[inline(always)]
fn transpose<S: Simd>(simd: S, [a, b, c, d]: [Wide<S>; 4]) -> [Wide<S>; 4] {
    let ((ac_low, ac_high), (bd_low, bd_high)) = (zip_halves(simd, a, c), zip_halves(simd, b, d));
    let ((first, second), (third, fourth)) = (zip_halves(simd, ac_low, bd_low), zip_halves(simd, ac_high, bd_high));
    [first, second, third, fourth]
}

#[inline(always)]
fn zip_halves<S: Simd>(simd: S, a: Wide<S>, b: Wide<S>) -> (Wide<S>, Wide<S>) {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = simd.level().as_avx2() {
        let (low, high) = unpack(avx2, a.to_array(), b.to_array());
        return (Wide::load_array(simd, low), Wide::load_array(simd, high));
    }
    let ((a_low, a_high), (b_low, b_high)) = (simd.split_f32x8(a), simd.split_f32x8(b));
    (
        simd.combine_f32x4(simd.zip_low_f32x4(a_low, b_low), simd.zip_low_f32x4(a_high, b_high)),
        simd.combine_f32x4(simd.zip_high_f32x4(a_low, b_low), simd.zip_high_f32x4(a_high, b_high)),
    )
}

#[cfg(target_arch = "x86_64")]
fearless_simd::kernel!(
    #[inline(always)]
    fn unpack(avx2: Avx2, a: [f32; 8], b: [f32; 8]) -> ([f32; 8], [f32; 8]) {
        use std::arch::x86_64::{_mm256_unpackhi_ps, _mm256_unpacklo_ps};
        let (a, b) = (f32x8::load_array(avx2, a).into(), f32x8::load_array(avx2, b).into());
        let low: f32x8<_> = _mm256_unpacklo_ps(a, b).simd_into(avx2);
        let high: f32x8<_> = _mm256_unpackhi_ps(a, b).simd_into(avx2);
        (low.to_array(), high.to_array())
    }
);

/// An array with `$value` for each lane. Unlike `array::map`, this is sure to be inlined into SIMD code.
macro_rules! each_lane {
    ($lane:ident => $value:expr) => {
        each_lane!($lane => $value; 0 1 2 3 4 5 6 7)
    };
    ($lane:ident => $value:expr; $($index:literal)+) => {
        [$({ let $lane: usize = $index; $value }),+]
    };
}
pub(super) use each_lane;

/// Runs `$work` compiled for AVX2, or else for the level that every CPU of the target has. More levels would gain
/// little, and each adds much to the time that this crate takes to build.
macro_rules! dispatch {
    ($level:expr, $simd:ident => $work:expr) => {
        match $level {
            #[cfg(test)]
            fearless_simd::Level::Fallback($simd) => dispatch!($simd => $work),
            #[cfg(target_arch = "x86_64")]
            level => match (level.as_avx2(), level.as_sse2()) {
                (Some($simd), _) => dispatch!($simd => $work),
                (None, Some($simd)) => dispatch!($simd => $work),
                (None, None) => unreachable!("every x86-64 CPU has SSE2"),
            },
            #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
            level => {
                let $simd = level.as_neon().expect("the target has NEON");
                dispatch!($simd => $work)
            }
            #[cfg(not(any(target_arch = "x86_64", all(target_arch = "aarch64", target_feature = "neon"))))]
            level => fearless_simd::dispatch!(level, $simd => $work),
        }
    };
    ($simd:ident => $work:expr) => {
        fearless_simd::Simd::vectorize($simd, #[inline(always)] || $work)
    };
}
pub(super) use dispatch;
