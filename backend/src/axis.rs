use std::ops::Range;

/// One row of a quad's inverse transform: a fixed-point coordinate, as a function of the output pixel.
///
/// The format is 16.16 with a movable point: a quad gets as many fraction bits as its range leaves room for, so that
/// one texel stretched over the screen is placed as exactly as a large image is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Axis {
    /// The coordinate at the centre of pixel (0, 0), modulo 2³².
    pub origin: i32,
    /// What it gains for each pixel to the right.
    pub step_x: i32,
    /// What it gains for each pixel down.
    pub step_y: i32,
    /// How many of its bits lie below the point, from 1 to 28.
    pub fraction_bits: u32,
    /// The least coordinate of a pixel that the quad covers.
    pub low: i32,
    /// The greatest coordinate of a pixel that the quad covers.
    pub high: i32,
}

impl Axis {
    /// The coordinate at the centre of a pixel. The sum wraps on the way, and is right within the quad's bounds.
    #[inline(always)]
    pub fn at(&self, x: usize, y: usize) -> i32 {
        self.origin.wrapping_add(self.step_x.wrapping_mul(x as i32)).wrapping_add(self.step_y.wrapping_mul(y as i32))
    }

    /// Whether the coordinate of a pixel lies from `low` to `high`.
    #[inline]
    pub fn covers(&self, x: usize, y: usize) -> bool {
        (self.low..=self.high).contains(&self.at(x, y))
    }

    /// Those of `columns`, in row `y`, for which [`Axis::covers`] holds.
    #[inline(always)]
    pub fn covered(&self, columns: Range<usize>, y: usize) -> Range<usize> {
        let none = columns.start..columns.start;
        if columns.is_empty() {
            return none;
        }
        let (mut first, mut last) = (self.at(columns.start, y), self.at(columns.end - 1, y));
        let (mut low, mut high) = (self.low, self.high);
        if self.step_x < 0 {
            // Complementing reverses the order and, unlike negating, cannot overflow.
            (first, last, low, high) = (!first, !last, !high, !low);
        }
        if last < low || first > high {
            return none;
        }
        let step = self.step_x.unsigned_abs();
        let steps_over = |gap: u32| gap.div_ceil(step) as usize;
        let start = if first < low { columns.start + steps_over(low.abs_diff(first)) } else { columns.start };
        let end = if last > high { columns.end - steps_over(last.abs_diff(high)) } else { columns.end };
        start..end.max(start)
    }

    /// The whole part of a coordinate: the texel, counted from the corner of the source, before clamping.
    #[inline(always)]
    pub fn texel(&self, coordinate: i32) -> i32 {
        coordinate >> self.fraction_bits
    }

    /// The first eight bits of a coordinate's fraction: the weight, in 256ths, of the next texel.
    #[inline(always)]
    pub fn weight(&self, coordinate: i32) -> u8 {
        (coordinate << (32 - self.fraction_bits) >> 24) as u8
    }

    /// The coordinate that stands for 1.
    #[inline(always)]
    pub fn one(&self) -> i32 {
        1 << self.fraction_bits
    }
}
