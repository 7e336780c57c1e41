use std::fmt;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, OnceLock};

use verbatick_math::{UVec2, uvec2};

use crate::Color;

/// The most pixels along one side of an image or an output.
pub const MAX_IMAGE_SIDE: u32 = 16_384;

/// Why an image could not be made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ImageError {
    /// A side is zero, or longer than [`MAX_IMAGE_SIDE`].
    #[error("the image is {width}×{height} pixels; each side must be from 1 to {MAX_IMAGE_SIDE}")]
    Size {
        /// The width asked for.
        width: u32,
        /// The height asked for.
        height: u32,
    },
    /// The bytes are not four for each pixel.
    #[error("the image's size calls for {expected} bytes, but there are {actual}")]
    Length {
        /// Width × height × 4.
        expected: usize,
        /// How many were given.
        actual: usize,
    },
    /// The bytes are not a whole, valid PNG file.
    #[error("not a valid PNG file: {0}")]
    Png(String),
}

/// Premultiplied RGBA8 pixels, in rows from the top. It never changes, and clones share the pixels.
///
/// A colour channel may exceed alpha: that is light which adds to whatever lies behind it.
#[derive(Clone)]
pub struct Image(Arc<Pixels>);

struct Pixels {
    size: UVec2,
    revision: u64,
    bytes: Vec<u8>,
    opaque: OnceLock<bool>,
}

impl Image {
    /// Takes RGBA bytes with straight alpha, as image files hold them.
    pub fn from_straight(width: u32, height: u32, mut rgba: Vec<u8>) -> Result<Self, ImageError> {
        for pixel in rgba.as_chunks_mut().0 {
            *pixel = Color::from(*pixel).premultiplied();
        }
        Self::from_premultiplied(width, height, rgba)
    }

    /// Takes RGBA bytes whose colours are already multiplied by alpha.
    pub fn from_premultiplied(width: u32, height: u32, rgba: Vec<u8>) -> Result<Self, ImageError> {
        static NEXT_REVISION: AtomicU64 = AtomicU64::new(0);

        let expected = pixel_count(width, height)? * 4;
        if rgba.len() != expected {
            return Err(ImageError::Length { expected, actual: rgba.len() });
        }
        let revision = NEXT_REVISION.fetch_add(1, Ordering::Relaxed);
        Ok(Self(Arc::new(Pixels { size: uvec2(width, height), revision, bytes: rgba, opaque: OnceLock::new() })))
    }

    /// Asks `color_at(x, y)` for each pixel.
    pub fn from_fn(width: u32, height: u32, mut color_at: impl FnMut(u32, u32) -> Color) -> Result<Self, ImageError> {
        let mut rgba = Vec::with_capacity(pixel_count(width, height)? * 4);
        for y in 0..height {
            rgba.extend((0..width).flat_map(|x| color_at(x, y).premultiplied()));
        }
        Self::from_premultiplied(width, height, rgba)
    }

    /// Pixels in a row.
    #[inline]
    pub fn width(&self) -> u32 {
        self.0.size.x
    }

    /// The number of rows.
    #[inline]
    pub fn height(&self) -> u32 {
        self.0.size.y
    }

    /// Its width and height.
    #[inline]
    pub fn size(&self) -> UVec2 {
        self.0.size
    }

    /// The premultiplied red, green, blue and alpha of one pixel.
    ///
    /// # Panics
    /// If the pixel lies outside the image.
    #[track_caller]
    pub fn pixel(&self, x: u32, y: u32) -> [u8; 4] {
        assert!(x < self.width() && y < self.height(), "pixel ({x}, {y}) lies outside {self:?}");
        self.pixels()[(y * self.width() + x) as usize]
    }

    /// Every premultiplied pixel, row after row with no padding.
    #[inline]
    pub fn pixels(&self) -> &[[u8; 4]] {
        self.0.bytes.as_chunks().0
    }

    /// Whether every pixel has full alpha. Only the first call looks.
    #[inline]
    pub fn is_opaque(&self) -> bool {
        *self.0.opaque.get_or_init(|| self.pixels().iter().all(|pixel| pixel[3] == 255))
    }

    /// RGBA bytes with straight alpha. Light that exceeds a pixel's alpha raises the alpha, so that it is not lost.
    pub fn to_straight_rgba(&self) -> Vec<u8> {
        let mut rgba = self.0.bytes.clone();
        for pixel in rgba.as_chunks_mut::<4>().0 {
            let [r, g, b, a] = *pixel;
            let alpha = a.max(r).max(g).max(b);
            if alpha != 0 && a != 255 {
                let divide = |channel: u8| ((u16::from(channel) * 255 + u16::from(alpha / 2)) / u16::from(alpha)) as u8;
                *pixel = [divide(r), divide(g), divide(b), alpha];
            }
        }
        rgba
    }

    /// A number that only this image and its clones have, by which a backend knows what it has already uploaded.
    /// It differs from run to run, so it must never reach game state.
    #[inline]
    pub fn revision(&self) -> u64 {
        self.0.revision
    }
}

/// Width × height, if that is a size which an image may have.
pub(crate) fn pixel_count(width: u32, height: u32) -> Result<usize, ImageError> {
    if [width, height].iter().all(|side| (1..=MAX_IMAGE_SIDE).contains(side)) {
        Ok((width * height) as usize)
    } else {
        Err(ImageError::Size { width, height })
    }
}

impl PartialEq for Image {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || (self.size() == other.size() && self.0.bytes == other.0.bytes)
    }
}

impl Eq for Image {}

impl fmt::Debug for Image {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Image({}×{})", self.width(), self.height())
    }
}
