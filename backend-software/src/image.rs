//! Sprites. Three routes give the same bytes: the less a transform does, the less work its route takes.

use fearless_simd::prelude::*;
use fearless_simd::{i32x8, u8x32, u32x8, u64x4};
use verbatick_backend::{Axis, ImagePaint};
use verbatick_draw::Filter;

use crate::band::{Area, Band, Texels};
use crate::lanes::{
    Factor, LANES, Pixel, Tint, Wide, apart, blend, blend_span, first_lanes, gather, inlined, lane_numbers, load,
    permute, store,
};

/// Blends the image over the area or, if it `replaces`, puts it in its place.
#[cfg_attr(simd, inline(always))]
pub(crate) fn draw<S: Simd>(
    simd: S,
    band: &mut Band,
    area: Area,
    color: Pixel,
    paint: &ImagePaint,
    image: Texels,
    replaces: bool,
) {
    if color == [255; 4] {
        Sampler::<S, false>::new(simd, color, paint, image).draw(band, area, image.opaque, replaces);
    } else {
        Sampler::<S, true>::new(simd, color, paint, image).draw(band, area, false, replaces);
    }
}

#[derive(Clone, Copy)]
struct Sampler<'a, S: Simd, const TINTED: bool> {
    simd: S,
    /// From the corner of the source to the end of the image.
    texels: &'a [Pixel],
    stride: usize,
    last_column: i32,
    last_row: i32,
    paint: &'a ImagePaint,
    tint: Tint<S>,
}

impl<'a, S: Simd, const TINTED: bool> Sampler<'a, S, TINTED> {
    #[cfg_attr(simd, inline(always))]
    fn new(simd: S, color: Pixel, paint: &'a ImagePaint, image: Texels<'a>) -> Self {
        let (source, stride) = (paint.source, image.width);
        let texels = image.from(source.left.into(), source.top.into());
        let (last_column, last_row) = (source.width() as i32 - 1, source.height() as i32 - 1);
        Self { simd, texels, stride, last_column, last_row, paint, tint: Tint::new(simd, color) }
    }

    #[cfg_attr(simd, inline(always))]
    fn draw(self, band: &mut Band, area: Area, opaque: bool, replaces: bool) {
        let ImagePaint { u, v, filter, .. } = self.paint;
        let covers_bounds = (u.low, u.high, v.low, v.high) == (i32::MIN, i32::MAX, i32::MIN, i32::MAX);
        let upright = covers_bounds && u.step_y == 0 && v.step_x == 0;
        // The first texel along an axis, if the pixels take one texel each from there on.
        let run = |axis: &Axis, step: i32, count: usize, last: i32| {
            let first = axis.texel(axis.at(area.columns.start, area.rows.start));
            (step == axis.one() && first >= 0 && first + count as i32 <= last + 1).then_some(first as usize)
        };

        // The upright routes store whole vectors of an opaque image, and blend only the columns that are left over.
        let opaque = opaque || (replaces && !TINTED);
        if replaces {
            let stored = if upright && opaque { area.columns.len() / LANES * LANES } else { 0 };
            band.clear(&Area { columns: area.columns.start + stored..area.columns.end, rows: area.rows.clone() });
        }

        let simd = self.simd;
        match (*filter == Filter::Bilinear, upright) {
            (false, true) => {
                let column = run(u, u.step_x, area.columns.len(), self.last_column);
                match column.zip(run(v, v.step_y, area.rows.len(), self.last_row)) {
                    Some((column, row)) => {
                        let texels = &self.texels[row * self.stride + column..];
                        apart(
                            simd,
                            #[inline(always)]
                            move || self.copy_rows(band, area, texels, opaque),
                        );
                    }
                    None => apart(
                        simd,
                        #[inline(always)]
                        move || self.nearest_strips(band, area, opaque),
                    ),
                }
            }
            (true, true) => apart(
                simd,
                #[inline(always)]
                || self.bilinear_strips(band, area, opaque),
            ),
            (false, false) => apart(
                simd,
                #[inline(always)]
                || self.slanted::<false>(band, area),
            ),
            (true, false) => apart(
                simd,
                #[inline(always)]
                || self.slanted::<true>(band, area),
            ),
        }
    }

    #[cfg_attr(simd, inline(always))]
    fn tint(&self, texels: u8x32<S>) -> u8x32<S> {
        if TINTED { self.tint_wide(Wide::new(texels)) } else { texels }
    }

    #[cfg_attr(simd, inline(always))]
    fn tint_wide(&self, texels: Wide<S>) -> u8x32<S> {
        if TINTED { texels.tinted(self.tint).narrow() } else { texels.narrow() }
    }

    /// The texels from the start of a row of the source, which is clamped, to the end of the image.
    #[cfg_attr(simd, inline(always))]
    fn row(&self, row: i32) -> &'a [Pixel] {
        &self.texels[row.min(self.last_row).max(0) as usize * self.stride..]
    }

    /// A texel to a pixel, from the start of `texels`.
    #[cfg_attr(simd, inline(always))]
    fn copy_rows(self, band: &mut Band, area: Area, texels: &[Pixel], opaque: bool) {
        const BLOCK: usize = 4 * LANES;
        let (count, rows, width) = (area.columns.len(), area.rows.len(), band.width());
        let pixels = band.pixels_from(area.columns.start, area.rows.start);
        if opaque {
            for (behind, texels) in pixels.chunks_mut(width).zip(texels.chunks(self.stride)).take(rows) {
                behind[..count].copy_from_slice(&texels[..count]);
            }
            return;
        }
        // Most of the width goes in blocks of several vectors, which share one check of the bounds.
        let blocked = count - count % BLOCK;
        for row in 0..if blocked == 0 { 0 } else { rows } {
            let (behind, texels) = (&mut pixels[row * width..][..blocked], &texels[row * self.stride..][..blocked]);
            for (behind, texels) in behind.as_chunks_mut::<BLOCK>().0.iter_mut().zip(texels.as_chunks::<BLOCK>().0) {
                for (behind, texels) in behind.as_chunks_mut::<LANES>().0.iter_mut().zip(texels.as_chunks::<LANES>().0)
                {
                    blend(self.tint(load(self.simd, texels)), behind);
                }
            }
        }
        for x in (blocked..count).step_by(LANES) {
            let inside = first_lanes(self.simd, count - x);
            for row in 0..rows {
                let source = load(self.simd, &texels[row * self.stride + x..]);
                blend(self.tint(source) & inside, &mut pixels[row * width + x..]);
            }
        }
    }

    /// The coordinates of the eight columns from `x`, and which of them are in the area. The rest repeat the last.
    #[cfg_attr(simd, inline(always))]
    fn strip(&self, area: &Area, x: usize) -> (i32x8<S>, u8x32<S>) {
        let (u, count) = (&self.paint.u, area.columns.end - x);
        let lanes = lane_numbers(self.simd).min(count as i32 - 1);
        (lanes * u.step_x + u.at(x, area.rows.start), first_lanes(self.simd, count))
    }

    /// Goes down strips eight pixels wide, in which the columns to read stay the same.
    #[cfg_attr(simd, inline(always))]
    fn nearest_strips(self, band: &mut Band, area: Area, opaque: bool) {
        let (ImagePaint { u, v, .. }, width) = (*self.paint, band.width());
        for x in area.columns.clone().step_by(LANES) {
            let (coordinates, inside) = self.strip(&area, x);
            let columns = Columns::new(coordinates >> u.fraction_bits, self.last_column);
            let (pixels, hides) = (band.pixels_from(x, area.rows.start), opaque && x + LANES <= area.columns.end);
            for (down, y) in area.rows.clone().enumerate() {
                let (source, behind) = (columns.read(self.row(v.texel(v.at(x, y)))), &mut pixels[down * width..]);
                if hides { store(source, behind) } else { blend(self.tint(source) & inside, behind) }
            }
        }
    }

    /// As [`Self::nearest_strips`], and each row of texels is mixed across once for all the pixels that use it.
    #[cfg_attr(simd, inline(always))]
    fn bilinear_strips(self, band: &mut Band, area: Area, opaque: bool) {
        let ImagePaint { u, v, .. } = *self.paint;
        for x in area.columns.clone().step_by(LANES) {
            let (coordinates, inside) = self.strip(&area, x);
            let columns = coordinates >> u.fraction_bits;
            let (left, right) = (Columns::new(columns, self.last_column), Columns::new(columns + 1, self.last_column));
            let weights = Factor::weights(coordinates, u.fraction_bits);
            let across = inlined(
                #[inline(always)]
                |row: i32| {
                    let texels = self.row(row);
                    Wide::new(left.read(texels)).mixed(Wide::new(right.read(texels)), weights)
                },
            );

            let hides = opaque && x + LANES <= area.columns.end;
            let mut held = v.texel(v.at(x, area.rows.start));
            let (mut upper, mut lower) = (across(held), across(held + 1));
            let (width, pixels) = (band.width(), band.pixels_from(x, area.rows.start));
            for (down, y) in area.rows.clone().enumerate() {
                let coordinate = v.at(x, y);
                let row = v.texel(coordinate);
                if row != held {
                    upper = if row == held + 1 { lower } else { across(row) };
                    (lower, held) = (across(row + 1), row);
                }
                let texels = upper.mixed(lower, Factor::weight(self.simd, v.weight(coordinate)));
                let (source, behind) = (self.tint_wide(texels), &mut pixels[down * width..]);
                if hides { store(source, behind) } else { blend(source & inside, behind) }
            }
        }
    }

    /// Any transform: every pixel finds its own texels.
    #[cfg_attr(simd, inline(always))]
    fn slanted<const BILINEAR: bool>(self, band: &mut Band, area: Area) {
        let ImagePaint { u, v, .. } = *self.paint;
        let simd = self.simd;
        let (u_lanes, v_lanes) = (lane_numbers(simd) * u.step_x, lane_numbers(simd) * v.step_x);
        // Clamping a coordinate to the last texel gives the texel after it no weight, so pairs need no more care.
        let limit = |axis: &Axis, last: i32| (i64::from(last) << axis.fraction_bits).min(i32::MAX.into()) as i32;
        let (u_limit, v_limit) = (limit(&u, self.last_column), limit(&v, self.last_row));

        for y in area.rows {
            let span = v.covered(u.covered(area.columns.clone(), y), y);
            let (mut us, mut vs) = (u_lanes + u.at(span.start, y), v_lanes + v.at(span.start, y));
            blend_span(
                simd,
                band.pixels_from(span.start, y),
                span.len(),
                #[inline(always)]
                |_| {
                    let (across, down) = (us.max(0).min(u_limit), vs.max(0).min(v_limit));
                    us += u.step_x.wrapping_mul(LANES as i32);
                    vs += v.step_x.wrapping_mul(LANES as i32);
                    let rows = down >> v.fraction_bits;
                    let upper = rows * self.stride as i32 + (across >> u.fraction_bits);
                    if !BILINEAR {
                        return self.tint(gather(self.texels, upper));
                    }
                    let lower = upper + (((rows - self.last_row) >> 31) & self.stride as i32);
                    let weights = Factor::weights(across, u.fraction_bits);
                    let (upper, lower) =
                        (mix_pairs(self.texels, upper, weights), mix_pairs(self.texels, lower, weights));
                    self.tint_wide(upper.mixed(lower, Factor::weights(down, v.fraction_bits)))
                },
            );
        }
    }
}

/// Eight columns of the source, in order or in reverse.
#[derive(Clone, Copy)]
struct Columns<S: Simd> {
    first: usize,
    /// Each column, counted from `first`.
    offsets: i32x8<S>,
    /// Whether one load holds them all, as it does unless the image is shrunk.
    close: bool,
}

impl<S: Simd> Columns<S> {
    #[cfg_attr(simd, inline(always))]
    fn new(columns: i32x8<S>, last_column: i32) -> Self {
        let columns = columns.max(0).min(last_column);
        let (start, end) = (columns[0], columns[LANES - 1]);
        let first = start.min(end);
        Self { first: first as usize, offsets: columns - first, close: start.abs_diff(end) < LANES as u32 }
    }

    #[cfg_attr(simd, inline(always))]
    fn read(&self, row: &[Pixel]) -> u8x32<S> {
        let texels = &row[self.first..];
        if self.close { permute(load(self.offsets.simd, texels), self.offsets) } else { gather(texels, self.offsets) }
    }
}

/// Mixes the texel at each index with the one after it. One load fetches both.
#[cfg_attr(simd, inline(always))]
fn mix_pairs<S: Simd>(texels: &[Pixel], indices: i32x8<S>, weights: Factor<S>) -> Wide<S> {
    #[cold]
    fn last_alone(texels: &[Pixel], index: usize) -> u64 {
        u32::from_le_bytes(texels[index]).into()
    }

    let simd = indices.simd;
    let pair = inlined(
        #[inline(always)]
        |lane: usize| {
            let index = indices[lane] as u32 as usize;
            match texels.get(index..index + 2).and_then(|pair| pair.as_flattened().first_chunk()) {
                Some(bytes) => u64::from_le_bytes(*bytes),
                None => last_alone(texels, index),
            }
        },
    );
    let low: u32x8<S> = u64x4::simd_from(simd, [pair(0), pair(1), pair(2), pair(3)]).bitcast();
    let high: u32x8<S> = u64x4::simd_from(simd, [pair(4), pair(5), pair(6), pair(7)]).bitcast();
    let (left, right) = simd.deinterleave_u32x8(low, high);
    Wide::new(left.bitcast()).mixed(Wide::new(right.bitcast()), weights)
}
