use std::ops::Range;

use verbatick_math::UVec2;

/// A rectangle of whole pixels or texels. It holds `left` and `top`, but not `right` or `bottom`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PixelRect {
    /// Its first column.
    pub left: u16,
    /// Its first row.
    pub top: u16,
    /// The column after its last.
    pub right: u16,
    /// The row after its last.
    pub bottom: u16,
}

impl PixelRect {
    /// All of an image or an output, whose size the limits keep within 16 bits.
    #[inline]
    pub(crate) fn of_size(size: UVec2) -> Self {
        Self { left: 0, top: 0, right: size.x as u16, bottom: size.y as u16 }
    }

    /// The number of columns.
    #[inline]
    pub fn width(self) -> usize {
        self.right.saturating_sub(self.left).into()
    }

    /// The number of rows.
    #[inline]
    pub fn height(self) -> usize {
        self.bottom.saturating_sub(self.top).into()
    }

    /// Its columns.
    #[inline]
    pub fn columns(self) -> Range<usize> {
        self.left.into()..self.right.into()
    }

    /// Its rows.
    #[inline]
    pub fn rows(self) -> Range<usize> {
        self.top.into()..self.bottom.into()
    }

    /// Whether it holds no pixel.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.left >= self.right || self.top >= self.bottom
    }

    /// The least rectangle that holds the pixels of both.
    #[inline]
    pub fn union(self, other: Self) -> Self {
        if self.is_empty() || other.is_empty() {
            return if self.is_empty() { other } else { self };
        }
        Self {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }

    /// With each side moved outward, as far as the numbers go.
    pub(crate) fn grown(self, margin: u16) -> Self {
        let (left, top) = (self.left.saturating_sub(margin), self.top.saturating_sub(margin));
        Self { left, top, right: self.right.saturating_add(margin), bottom: self.bottom.saturating_add(margin) }
    }

    /// The pixels that it touches of a grid that is `factor` times as coarse.
    pub(crate) fn shrunk(self, factor: u16) -> Self {
        let (right, bottom) = (self.right.div_ceil(factor), self.bottom.div_ceil(factor));
        Self { left: self.left / factor, top: self.top / factor, right, bottom }
    }

    /// What the two share, which may be empty.
    #[inline]
    pub fn intersection(self, other: Self) -> Self {
        Self {
            left: self.left.max(other.left),
            top: self.top.max(other.top),
            right: self.right.min(other.right),
            bottom: self.bottom.min(other.bottom),
        }
    }
}
