//! Instructions that fearless_simd does not offer, each of which does the work of several and gives the same bytes.

#[cfg(target_arch = "x86")]
use std::arch::x86::*;
#[cfg(target_arch = "x86_64")]
use std::arch::x86_64::*;

use fearless_simd::prelude::*;
use fearless_simd::{i32x8, kernel, u8x32, u16x16};

/// For each byte `b`, a number of 32,768ths by which every byte `a` multiplies, rounded, to exactly `a ⊗ b`.
/// One lies within a step or two of `b ÷ 255`. The search runs, and proves that, when the crate is compiled.
pub(crate) static FRACTIONS: [u16; 256] = {
    let (mut fractions, mut b) = ([0; 256], 1);
    while b < 256 {
        let (mut fraction, mut a) = (b * 257 / 2 - 1, 0);
        while a < 256 {
            let (product, exact) = ((a * fraction + (1 << 14)) >> 15, (a * b + 127) / 255);
            assert!(product <= exact && fraction < 1 << 15);
            (fraction, a) = if product == exact { (fraction, a + 1) } else { (fraction + 1, 0) };
        }
        fractions[b] = fraction as u16;
        b += 1;
    }
    fractions
};

kernel!(
    #[inline(always)]
    pub(crate) fn times_fraction(token: Avx2, channels: [u16; 16], fractions: [u16; 16]) -> [u16; 16] {
        let (channels, fractions) = (u16x16::simd_from(token, channels), u16x16::simd_from(token, fractions));
        u16x16::simd_from(token, _mm256_mulhrs_epi16(channels.into(), fractions.into())).into()
    }
);

kernel!(
    #[inline(always)]
    pub(crate) fn over(token: Avx2, source: [u8; 32], behind: [u8; 32]) -> [u8; 32] {
        let (source, behind) = (u8x32::simd_from(token, source), u8x32::simd_from(token, behind).into());
        // Packing the halves again takes one instruction, where shifting and merging take three.
        let (clear, zero) = ((!source).into(), _mm256_setzero_si256());
        let scale = |channels, first: u64| {
            // Four times over: a pixel's alpha byte, then an index that stands for zero.
            let alpha_of = |pixel: u64| ((0x8003 + 4 * (first + pixel)) * 0x0001_0001_0001_0001).cast_signed();
            let factors =
                _mm256_shuffle_epi8(clear, _mm256_set_epi64x(alpha_of(1), alpha_of(0), alpha_of(1), alpha_of(0)));
            let product = _mm256_add_epi16(_mm256_mullo_epi16(channels, factors), _mm256_set1_epi16(128));
            _mm256_mulhi_epu16(product, _mm256_set1_epi16(257))
        };
        let (low, high) = (scale(_mm256_unpacklo_epi8(behind, zero), 0), scale(_mm256_unpackhi_epi8(behind, zero), 2));
        u8x32::simd_from(token, _mm256_adds_epu8(source.into(), _mm256_packus_epi16(low, high))).into()
    }
);

kernel!(
    #[inline(always)]
    pub(crate) fn divide_by_255(token: Avx2, product: [u16; 16]) -> [u16; 16] {
        let product = u16x16::simd_from(token, product).into();
        u16x16::simd_from(token, _mm256_mulhi_epu16(product, _mm256_set1_epi16(257))).into()
    }
);

kernel!(
    #[inline(always)]
    pub(crate) fn mix(token: Avx2, a: [u16; 16], b: [u16; 16], weight: [u16; 16]) -> [u16; 16] {
        let (a, b) = (u16x16::simd_from(token, a), u16x16::simd_from(token, b));
        let step = _mm256_mulhrs_epi16((b - a).into(), u16x16::simd_from(token, weight).into());
        (a + u16x16::simd_from(token, step)).into()
    }
);

kernel!(
    #[inline(always)]
    pub(crate) fn permute(token: Avx2, words: [i32; 8], order: [i32; 8]) -> [i32; 8] {
        let (words, order) = (i32x8::simd_from(token, words), i32x8::simd_from(token, order));
        i32x8::simd_from(token, _mm256_permutevar8x32_epi32(words.into(), order.into())).into()
    }
);
