//! Arithmetic on eight pixels at once. It is all in integers, so a shortcut for one CPU gives the same bytes.

use fearless_simd::prelude::*;
use fearless_simd::{i32x8, u8x32, u16x16, u32x8};

#[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
use crate::avx2;

/// Premultiplied red, green, blue and alpha.
pub(crate) type Pixel = [u8; 4];

/// The pixels in a vector, at every SIMD level.
pub(crate) const LANES: usize = 8;

/// Returns from the calling function by way of an AVX2 kernel, where the SIMD level has one.
macro_rules! prefer_avx2 {
    ($simd:expr, $kernel:ident($($argument:expr),*)) => {
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        if let Some(token) = $simd.level().as_avx2() {
            return avx2::$kernel(token, $($argument.into()),*).simd_into($simd);
        }
    };
}

/// Runs `work` as a function of its own, so that its loops have the registers to themselves.
#[inline(never)]
pub(crate) fn apart<S: Simd>(simd: S, work: impl FnOnce()) {
    simd.vectorize(work);
}

/// Lets a closure that is bound to a name carry `#[inline(always)]`, which is allowed only on an argument.
#[cfg_attr(simd, inline(always))]
pub(crate) fn inlined<F>(closure: F) -> F {
    closure
}

/// Eight of one pixel.
#[cfg_attr(simd, inline(always))]
pub(crate) fn splat<S: Simd>(simd: S, pixel: Pixel) -> u8x32<S> {
    u32x8::splat(simd, u32::from_ne_bytes(pixel)).bitcast()
}

/// The texel at each index.
#[cfg_attr(simd, inline(always))]
pub(crate) fn gather<S: Simd>(texels: &[Pixel], indices: i32x8<S>) -> u8x32<S> {
    u32x8::from_fn(
        indices.simd,
        #[inline(always)]
        |lane| u32::from_ne_bytes(texels[indices[lane] as u32 as usize]),
    )
    .bitcast()
}

/// The first eight bytes of a mask, with zeros for any that are missing.
#[cfg_attr(simd, inline(always))]
pub(crate) fn coverage<S: Simd>(simd: S, bytes: &[u8]) -> Factor<S> {
    let bytes = bytes.first_chunk::<LANES>().copied().unwrap_or_else(|| padded(bytes));
    Factor::new(i32x8::from_fn(
        simd,
        #[inline(always)]
        |lane| bytes[lane].into(),
    ))
}

/// The first eight pixels, with zeros for any that are missing.
#[cfg_attr(simd, inline(always))]
pub(crate) fn load<S: Simd>(simd: S, pixels: &[Pixel]) -> u8x32<S> {
    match pixels.first_chunk::<LANES>() {
        Some(chunk) => u8x32::from_slice(simd, chunk.as_flattened()),
        None => u8x32::from_slice(simd, padded(pixels).as_flattened()),
    }
}

#[cold]
fn padded<T: Copy + Default>(items: &[T]) -> [T; LANES] {
    std::array::from_fn(|lane| items.get(lane).copied().unwrap_or_default())
}

/// Overwrites the first eight pixels, or as many as there are.
#[cfg_attr(simd, inline(always))]
pub(crate) fn store<S: Simd>(vector: u8x32<S>, pixels: &mut [Pixel]) {
    #[cold]
    fn store_some(bytes: [u8; 32], pixels: &mut [Pixel]) {
        pixels.copy_from_slice(&bytes.as_chunks().0[..pixels.len()]);
    }

    match pixels.first_chunk_mut::<LANES>() {
        Some(chunk) => vector.store_slice(chunk.as_flattened_mut()),
        None => store_some(vector.into(), pixels),
    }
}

/// 0, 1 … 7.
#[cfg_attr(simd, inline(always))]
pub(crate) fn lane_numbers<S: Simd>(simd: S) -> i32x8<S> {
    [0, 1, 2, 3, 4, 5, 6, 7].simd_into(simd)
}

/// Every bit of the first `count` pixels.
#[cfg_attr(simd, inline(always))]
pub(crate) fn first_lanes<S: Simd>(simd: S, count: usize) -> u8x32<S> {
    ((lane_numbers(simd) - count as i32) >> 31).bitcast()
}

/// For each lane, the pixel of `pixels` whose number, from 0 to 7, is in that lane of `order`.
#[cfg_attr(simd, inline(always))]
pub(crate) fn permute<S: Simd>(pixels: u8x32<S>, order: i32x8<S>) -> u8x32<S> {
    let simd = pixels.simd;
    let pixels: i32x8<S> = pixels.bitcast();
    permute_words(simd, pixels, order).bitcast()
}

#[cfg_attr(simd, inline(always))]
fn permute_words<S: Simd>(simd: S, words: i32x8<S>, order: i32x8<S>) -> i32x8<S> {
    prefer_avx2!(simd, permute(words, order));
    let bytes = order * 0x0404_0404 + 0x0302_0100;
    simd.swizzle_dyn_u8x32(words.bitcast(), bytes.bitcast()).bitcast()
}

/// `a × b ÷ 255`, rounded, for lanes up to 255.
#[cfg_attr(simd, inline(always))]
fn multiply<S: Simd>(a: u16x16<S>, b: u16x16<S>) -> u16x16<S> {
    let product = a * b + 128;
    prefer_avx2!(a.simd, divide_by_255(product));
    (product + (product >> 8)) >> 8
}

/// `(a × (256 − weight) + b × weight + 128) >> 8`, given the weight times 128.
#[cfg_attr(simd, inline(always))]
fn mix<S: Simd>(a: u16x16<S>, b: u16x16<S>, weight: u16x16<S>) -> u16x16<S> {
    prefer_avx2!(a.simd, mix(a, b, weight));
    ((a << 8) + (b - a) * (weight >> 7) + 128) >> 8
}

/// One number for each of eight pixels, in both halves of its lane.
#[derive(Clone, Copy)]
pub(crate) struct Factor<S: Simd>(u16x16<S>);

impl<S: Simd> Factor<S> {
    /// From numbers that fit in 16 bits.
    #[cfg_attr(simd, inline(always))]
    pub(crate) fn new(numbers: i32x8<S>) -> Self {
        Self((numbers | (numbers << 16)).bitcast())
    }

    /// The alphas of eight pixels.
    #[cfg_attr(simd, inline(always))]
    pub(crate) fn alphas(pixels: u8x32<S>) -> Self {
        let words: u32x8<S> = pixels.bitcast();
        Self::new((words >> 24).bitcast())
    }

    /// The bilinear weights of eight coordinates.
    #[cfg_attr(simd, inline(always))]
    pub(crate) fn weights(coordinates: i32x8<S>, fraction_bits: u32) -> Self {
        let fractions: u32x8<S> = (coordinates << (32 - fraction_bits)).bitcast();
        Self::new((fractions >> 24 << 7).bitcast())
    }

    /// One bilinear weight for all eight pixels.
    #[cfg_attr(simd, inline(always))]
    pub(crate) fn weight(simd: S, weight: u8) -> Self {
        Self(u16x16::splat(simd, u16::from(weight) << 7))
    }
}

/// Eight pixels with 16 bits to a channel, which leaves room to multiply.
#[derive(Clone, Copy)]
pub(crate) struct Wide<S: Simd> {
    red_blue: u16x16<S>,
    green_alpha: u16x16<S>,
}

impl<S: Simd> Wide<S> {
    #[cfg_attr(simd, inline(always))]
    pub(crate) fn new(pixels: u8x32<S>) -> Self {
        let pairs: u16x16<S> = pixels.bitcast();
        Self { red_blue: pairs & 0xff, green_alpha: pairs >> 8 }
    }

    #[cfg_attr(simd, inline(always))]
    pub(crate) fn splat(simd: S, pixel: Pixel) -> Self {
        Self::new(splat(simd, pixel))
    }

    #[cfg_attr(simd, inline(always))]
    pub(crate) fn narrow(self) -> u8x32<S> {
        (self.red_blue | (self.green_alpha << 8)).bitcast()
    }

    /// Multiplies channel by channel.
    #[cfg_attr(simd, inline(always))]
    pub(crate) fn tinted(self, Tint(tint): Tint<S>) -> Self {
        Self { red_blue: tinted(self.red_blue, tint.red_blue), green_alpha: tinted(self.green_alpha, tint.green_alpha) }
    }

    /// Multiplies every channel of each pixel by a number up to 255.
    #[cfg_attr(simd, inline(always))]
    pub(crate) fn scaled(self, Factor(factor): Factor<S>) -> Self {
        Self { red_blue: multiply(self.red_blue, factor), green_alpha: multiply(self.green_alpha, factor) }
    }

    /// Multiplies channel by channel.
    #[cfg_attr(simd, inline(always))]
    pub(crate) fn times(self, other: Self) -> Self {
        Self {
            red_blue: multiply(self.red_blue, other.red_blue),
            green_alpha: multiply(self.green_alpha, other.green_alpha),
        }
    }

    #[cfg_attr(simd, inline(always))]
    pub(crate) fn plus(self, other: Self) -> Self {
        Self { red_blue: self.red_blue + other.red_blue, green_alpha: self.green_alpha + other.green_alpha }
    }

    /// Multiplies by a whole number, without dividing.
    #[cfg_attr(simd, inline(always))]
    pub(crate) fn weighed(self, weight: u16) -> Self {
        Self { red_blue: self.red_blue * weight, green_alpha: self.green_alpha * weight }
    }

    /// The sum of each two neighbours among these eight pixels and the `next` eight.
    #[cfg_attr(simd, inline(always))]
    pub(crate) fn pair_sums(self, next: Self) -> Self {
        Self {
            red_blue: pair_sums(self.red_blue, next.red_blue),
            green_alpha: pair_sums(self.green_alpha, next.green_alpha),
        }
    }

    /// Divides by two to the power of `shift`, rounds, and stops at 255.
    #[cfg_attr(simd, inline(always))]
    pub(crate) fn divided(self, shift: u32) -> u8x32<S> {
        let half = 1_u16 << (shift - 1);
        let (red_blue, green_alpha) = ((self.red_blue + half) >> shift, (self.green_alpha + half) >> shift);
        Self { red_blue: red_blue.min(255), green_alpha: green_alpha.min(255) }.narrow()
    }

    /// By how much the greatest of red, green and blue passes `threshold`, times `gain` 256ths.
    #[cfg_attr(simd, inline(always))]
    pub(crate) fn excess(self, threshold: u8, gain: u16) -> Factor<S> {
        let (red_blue, green_alpha): (i32x8<S>, i32x8<S>) = (self.red_blue.bitcast(), self.green_alpha.bitcast());
        let greatest = (red_blue & 0xff).max(red_blue >> 16).max(green_alpha & 0xff);
        let Factor(excess) = Factor::new((greatest - i32::from(threshold)).max(0));
        Factor((excess * gain + 128) >> 8)
    }

    /// Goes toward `other` by bilinear weights.
    #[cfg_attr(simd, inline(always))]
    pub(crate) fn mixed(self, other: Self, Factor(weight): Factor<S>) -> Self {
        Self {
            red_blue: mix(self.red_blue, other.red_blue, weight),
            green_alpha: mix(self.green_alpha, other.green_alpha, weight),
        }
    }
}

#[cfg_attr(simd, inline(always))]
fn pair_sums<S: Simd>(first: u16x16<S>, second: u16x16<S>) -> u16x16<S> {
    let (even, odd) = first.simd.deinterleave_u32x8(first.bitcast(), second.bitcast());
    (even + odd).bitcast()
}

/// A colour in the form that the SIMD level multiplies by fastest.
#[derive(Clone, Copy)]
pub(crate) struct Tint<S: Simd>(Wide<S>);

impl<S: Simd> Tint<S> {
    #[cfg_attr(simd, inline(always))]
    pub(crate) fn new(simd: S, color: Pixel) -> Self {
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        if simd.level().as_avx2().is_some() {
            let [red, green, blue, alpha] = color.map(|channel| u32::from(avx2::FRACTIONS[usize::from(channel)]));
            let red_blue = u32x8::splat(simd, red | blue << 16).bitcast();
            return Self(Wide { red_blue, green_alpha: u32x8::splat(simd, green | alpha << 16).bitcast() });
        }
        Self(Wide::splat(simd, color))
    }
}

/// [`multiply`], by lanes of a [`Tint`].
#[cfg_attr(simd, inline(always))]
fn tinted<S: Simd>(channels: u16x16<S>, tint: u16x16<S>) -> u16x16<S> {
    prefer_avx2!(channels.simd, times_fraction(channels, tint));
    multiply(channels, tint)
}

/// Blends eight pixels over the first eight of `behind`. A lane of zeros changes nothing.
#[cfg_attr(simd, inline(always))]
pub(crate) fn blend<S: Simd>(source: u8x32<S>, behind: &mut [Pixel]) {
    store(over(source, load(source.simd, behind)), behind);
}

#[cfg_attr(simd, inline(always))]
pub(crate) fn over<S: Simd>(source: u8x32<S>, behind: u8x32<S>) -> u8x32<S> {
    let simd = source.simd;
    prefer_avx2!(simd, over(source, behind));
    simd.saturating_add_u8x32(source, Wide::new(behind).scaled(Factor::alphas(!source)).narrow())
}

/// Each pixel's alpha, in all its channels.
#[cfg_attr(simd, inline(always))]
pub(crate) fn alphas<S: Simd>(pixels: u8x32<S>) -> u8x32<S> {
    let Factor(pairs) = Factor::alphas(pixels);
    (pairs | (pairs << 8)).bitcast()
}

/// Blends `count` pixels over the start of `behind`, asking `source` for the eight that start at each offset.
/// `behind` should run on past the span where it can, so that the last vector is a whole one.
#[cfg_attr(simd, inline(always))]
pub(crate) fn blend_span<S: Simd>(
    simd: S,
    behind: &mut [Pixel],
    count: usize,
    mut source: impl FnMut(usize) -> u8x32<S>,
) {
    let (chunks, rest) = behind[..count].as_chunks_mut::<LANES>();
    for (index, chunk) in chunks.iter_mut().enumerate() {
        blend(source(index * LANES), chunk);
    }
    if !rest.is_empty() {
        let done = count - rest.len();
        blend(source(done) & first_lanes(simd, count - done), &mut behind[done..]);
    }
}

/// Replaces the first `count` pixels of `behind` by what `update` makes of each offset and the eight pixels there.
#[cfg_attr(simd, inline(always))]
pub(crate) fn update_span<S: Simd>(
    simd: S,
    behind: &mut [Pixel],
    count: usize,
    mut update: impl FnMut(usize, u8x32<S>) -> u8x32<S>,
) {
    let mut offset = 0;
    while offset < count {
        let pixels = &mut behind[offset..];
        let old = load(simd, pixels);
        let mut new = update(offset, old);
        if count - offset < LANES {
            new = old ^ ((new ^ old) & first_lanes(simd, count - offset));
        }
        store(new, pixels);
        offset += LANES;
    }
}
