//! Images made from a part of one of the game's: mipmaps, and blocks of repeats.

use verbatick_draw::Image;
use verbatick_math::UVec2;

use crate::prepare::Fault;
use crate::prepare::cache::Cache;
use crate::prepare::geometry::{Point, greater, lesser};
use crate::prepare::images::{ImageTable, Placed};
use crate::{Frame, PixelRect};

const BUDGET: usize = 64 << 20;

pub(super) type Texel = [u8; 4];

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(in crate::prepare) struct Recipe {
    /// The part's left, top, right and bottom.
    part: [u16; 4],
    /// What it is shrunk to.
    pub(super) size: UVec2,
    /// How often that is repeated.
    pub(super) copies: UVec2,
    /// The texels on each side that continue the repeat, for a filter to read.
    pub(super) rim: UVec2,
}

/// What recipes have made, by the revision of the image that each started from.
pub(in crate::prepare) struct Remade(Cache<(u64, Recipe), Image>);

impl Remade {
    pub(in crate::prepare) fn new() -> Self {
        Self(Cache::lasting(BUDGET))
    }

    pub(in crate::prepare) fn end_frame(&mut self) {
        self.0.end_frame();
    }

    pub(in crate::prepare) fn bytes(&self) -> usize {
        self.0.bytes()
    }
}

impl Recipe {
    pub(in crate::prepare) fn mipmap(part: PixelRect, size: UVec2) -> Self {
        Self { part: [part.left, part.top, part.right, part.bottom], size, copies: UVec2::ONE, rim: UVec2::ZERO }
    }

    /// Adds what it makes of `image` to the frame.
    pub(in crate::prepare) fn follow(
        self,
        image: &Image,
        table: &mut ImageTable,
        frame: &mut Frame,
    ) -> Result<Placed, Fault> {
        let [left, top, right, bottom] = self.part;
        let part = PixelRect { left, top, right, bottom };
        let made = table.remade.0.get_or_make((image.revision(), self), |_| {
            let (texels, size) = (shrink(image, part, self.size), self.size * self.copies + 2 * self.rim);
            if size == self.size {
                return finished(size, texels);
            }
            let wrap = |i: usize| (0..size[i]).map(move |at| (at + self.size[i] - self.rim[i]) % self.size[i]);
            let places = wrap(1).flat_map(|y| wrap(0).map(move |x| (y * self.size.x + x) as usize));
            finished(size, places.map(|place| texels[place]).collect())
        });
        let made = made.clone();
        table.add_made(&made, part.width() * part.height(), frame)
    }
}

/// An image, and the bytes that it owns.
pub(super) fn finished(size: UVec2, texels: Vec<Texel>) -> (Image, usize) {
    let bytes = size_of_val(texels.as_slice());
    let image = Image::from_premultiplied(size.x, size.y, texels.into_flattened());
    (image.expect("what `prepare` makes has a valid size"), bytes)
}

/// A part of an image at another size.
pub(super) fn shrink(image: &Image, part: PixelRect, size: UVec2) -> Vec<Texel> {
    let whole = [part.width() as f64, part.height() as f64];
    let step = [0, 1].map(|i| whole[i] / f64::from(size[i]));
    average(image, part, [[0.0; 2], whole], [0.0; 2], step, size)
}

/// The mean of each of `size` boxes that lie `step` apart from `start`, counted from the corner of `part`.
/// All outside `limits` is clear, and texels clamp to `part`.
pub(super) fn average(
    image: &Image,
    part: PixelRect,
    limits: [Point; 2],
    start: Point,
    step: Point,
    size: UVec2,
) -> Vec<Texel> {
    // For each box along an axis, the texels that it overlaps and its share of each.
    let [columns, rows] = [(0, part.width()), (1, part.height())].map(|(i, count)| -> Vec<Vec<(usize, f32)>> {
        let shares = |index: u32| {
            let from = greater(start[i] + f64::from(index) * step[i], limits[0][i]);
            let to = lesser(start[i] + f64::from(index + 1) * step[i], limits[1][i]);
            let [first, last] = [from, to.ceil() - 1.0].map(|edge| (edge as usize).min(count - 1));
            let share = |texel: usize| {
                let low = if texel == first { from } else { texel as f64 };
                let high = if texel == last { to } else { texel as f64 + 1.0 };
                (texel, ((high - low) / step[i]) as f32)
            };
            if from < to { (first..=last).map(share).collect() } else { Vec::new() }
        };
        (0..size[i]).map(shares).collect()
    });

    let mut texels = Vec::with_capacity(columns.len() * rows.len());
    let mut sums = vec![[0.0_f32; 4]; part.width()];
    for shares in &rows {
        sums.fill([0.0; 4]);
        for (row, share) in shares {
            let row = &image.pixels()[(part.rows().start + row) * image.width() as usize..][part.columns()];
            for (sum, channel) in sums.as_flattened_mut().iter_mut().zip(row.as_flattened()) {
                *sum += f32::from(*channel) * share;
            }
        }
        texels.extend(columns.iter().map(|shares| {
            let add =
                |sum: [f32; 4], (column, share): &(usize, f32)| [0, 1, 2, 3].map(|i| sum[i] + sums[*column][i] * share);
            shares.iter().fold([0.5; 4], add).map(|channel| channel as u8)
        }));
    }
    texels
}
