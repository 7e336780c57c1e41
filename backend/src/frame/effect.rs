use crate::PixelRect;

/// A paint that is worked out from the pixels of other layers, in integers. Each `layer` is an index into
/// [`Frame::layers`](crate::Frame::layers).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum EffectPaint {
    /// A layer made smaller.
    Shrink(Shrink),
    /// A layer blurred one way.
    Convolve(Convolve),
    /// A layer with its colours changed.
    Recolor(Recolor),
    /// Two layers, mixed by a third.
    Mix(Mix),
}

/// Pixel (x, y) is the mean, with halves rounded up, of the square of texels from (x, y) × `factor`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Shrink {
    /// What it reads.
    pub layer: u32,
    /// The part of the layer to which every texel is clamped.
    pub source: PixelRect,
    /// The side of the square: 1, 2 or 4.
    pub factor: u32,
    /// With one, which is below 255, each texel first becomes `texel ⊗ (excess × gain + 128) >> 8`, where `excess` is
    /// by how much the greatest of red, green and blue passes it, and `gain` is [`Shrink::gain`].
    pub threshold: Option<u8>,
}

impl Shrink {
    /// The 256ths by which the greatest excess over the threshold comes to 255.
    pub fn gain(&self) -> u16 {
        let range = 255 - u16::from(self.threshold.unwrap_or(0));
        (255 * 256 + range / 2) / range
    }
}

/// Each channel is `min((sum + half) >> shift, 255)`, where `sum` weighs the texels of the pixel's row or column, and
/// `half` is half of `1 << shift`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Convolve {
    /// What it reads.
    pub layer: u32,
    /// The part of the layer to which every texel is clamped. It holds the quad's bounds.
    pub source: PixelRect,
    /// Whether it reads along the column.
    pub vertical: bool,
    /// The weight of a texel at each distance. Over both sides they add up to at most 256.
    pub weights: [u16; Self::TAPS],
    /// From 5 to 8.
    pub shift: u32,
}

impl Convolve {
    /// The number of weights.
    pub const TAPS: usize = 10;

    /// The greatest distance that has a weight.
    pub fn reach(&self) -> usize {
        self.weights.iter().rposition(|weight| *weight != 0).unwrap_or(0)
    }
}

/// Each of red, green and blue is `(row · texel + 2048) >> 12`, of the texel at the pixel's place, clamped from zero to
/// the greatest of that texel's four channels. Alpha is the texel's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Recolor {
    /// What it reads.
    pub layer: u32,
    /// The weights of red, green, blue and alpha, in 4,096ths.
    pub rows: [[i32; 4]; 3],
}

/// `shown ⊗ coverage + hidden ⊗ (255 − coverage)`, of the texels at the pixel's place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mix {
    /// The layer whose alpha is the coverage.
    pub mask: u32,
    /// The layer that is seen where the coverage is 255.
    pub shown: u32,
    /// The layer that is seen where it is zero.
    pub hidden: u32,
}
