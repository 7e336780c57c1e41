use verbatick_draw::{Color, Image};
use verbatick_math::{UVec2, uvec2};

use crate::Tolerance;

/// How two pictures of one size differ, over all four premultiplied channels.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Difference {
    /// The greatest difference in one channel.
    pub max: u8,
    /// The mean difference over all channels of all pixels.
    pub mean: f64,
    /// How many pixels differ at all.
    pub pixels: usize,
    /// The first pixel that differs by `max`.
    pub worst: UVec2,
}

/// Why a picture is not close enough to the one expected.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Mismatch {
    /// The sizes differ.
    #[error("the picture is {}×{} pixels, not {}×{}", actual.x, actual.y, expected.x, expected.y)]
    Size {
        /// The size expected.
        expected: UVec2,
        /// The size found.
        actual: UVec2,
    },
    /// Some pixel is too far off.
    #[error(
        "pixel ({}, {}) is {actual:?}, not {expected:?}: off by {} where {} is allowed; {} pixels differ",
        difference.worst.x, difference.worst.y, difference.max, tolerance.limit(), difference.pixels
    )]
    #[non_exhaustive]
    Pixel {
        /// The figures.
        difference: Difference,
        /// The limit that was passed.
        tolerance: Tolerance,
        /// What the worst pixel should be.
        expected: [u8; 4],
        /// What it is.
        actual: [u8; 4],
    },
    /// Every pixel is close enough, but too many are off.
    #[error(
        "the mean difference is {:.3} where {} is allowed; {} pixels differ",
        difference.mean, tolerance.mean_limit(), difference.pixels
    )]
    #[non_exhaustive]
    Mean {
        /// The figures.
        difference: Difference,
        /// The limit that was passed.
        tolerance: Tolerance,
    },
}

impl Mismatch {
    /// The figures, unless the sizes differ.
    pub fn difference(&self) -> Option<Difference> {
        match self {
            Self::Size { .. } => None,
            Self::Pixel { difference, .. } | Self::Mean { difference, .. } => Some(*difference),
        }
    }
}

/// Checks that `actual` is within `tolerance` of `expected`, and measures the difference.
pub fn compare(expected: &Image, actual: &Image, tolerance: Tolerance) -> Result<Difference, Mismatch> {
    if expected.size() != actual.size() {
        return Err(Mismatch::Size { expected: expected.size(), actual: actual.size() });
    }
    let mut difference = Difference::default();
    let mut total = 0_u64;
    for ((a, b), index) in expected.pixels().iter().zip(actual.pixels()).zip(0_u32..).filter(|((a, b), _)| a != b) {
        difference.pixels += 1;
        for gap in gaps(*a, *b) {
            total += u64::from(gap);
            if gap > difference.max {
                (difference.max, difference.worst) = (gap, uvec2(index % expected.width(), index / expected.width()));
            }
        }
    }
    difference.mean = total as f64 / (expected.pixels().len() * 4) as f64;

    if difference.max > tolerance.limit() {
        let UVec2 { x, y } = difference.worst;
        Err(Mismatch::Pixel { difference, tolerance, expected: expected.pixel(x, y), actual: actual.pixel(x, y) })
    } else if difference.mean > tolerance.mean_limit() {
        Err(Mismatch::Mean { difference, tolerance })
    } else {
        Ok(difference)
    }
}

/// A map of where two pictures differ: a dim copy where they agree, yellow within `tolerance`, and red beyond it or
/// where only one of them has a pixel.
pub fn difference_image(expected: &Image, actual: &Image, tolerance: Tolerance) -> Image {
    let (size, shared) = (expected.size().max(actual.size()), expected.size().min(actual.size()));
    let color_at = |x, y| {
        if x >= shared.x || y >= shared.y {
            return Color::RED;
        }
        let pixel @ [r, g, b, _] = expected.pixel(x, y);
        match gaps(pixel, actual.pixel(x, y)).into_iter().fold(0, u8::max) {
            0 => Color::rgb(r / 4, g / 4, b / 4),
            gap if gap <= tolerance.limit() => Color::YELLOW,
            _ => Color::RED,
        }
    };
    Image::from_fn(size.x, size.y, color_at).expect("each side is that of an image")
}

fn gaps(a: [u8; 4], b: [u8; 4]) -> [u8; 4] {
    std::array::from_fn(|channel| a[channel].abs_diff(b[channel]))
}
