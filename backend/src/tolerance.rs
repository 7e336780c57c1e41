//! The limits of the pixel contract. They stand only here, and are never loosened to pass a case.

/// How far a backend's picture may be from the software backend's, in any channel of any pixel, alpha included.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Tolerance {
    /// 0, for opaque content read with the nearest filter: integers alone choose each byte.
    Exact,
    /// 1, for blended content, shapes and text: a GPU rounds its blending and its square roots as it likes.
    Blended,
    /// 2, for filtered sprites, lights and effects.
    Filtered,
}

impl Tolerance {
    /// The greatest difference allowed in one channel of one pixel.
    pub const fn limit(self) -> u8 {
        match self {
            Self::Exact => 0,
            Self::Blended => 1,
            Self::Filtered => 2,
        }
    }

    /// The greatest mean difference allowed over all channels of all pixels. Rounding errs now and then, so this
    /// catches a bias that stays within [`Tolerance::limit`], such as truncating where one should round.
    pub const fn mean_limit(self) -> f64 {
        match self {
            Self::Exact => 0.0,
            Self::Blended => 0.25,
            Self::Filtered => 0.25,
        }
    }
}
