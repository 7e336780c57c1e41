//! Triangles, a row at a time.

use fearless_simd::prelude::*;
use fearless_simd::{i32x8, u8x32};
use verbatick_backend::{Axis, ImagePaint, QuadBlend, Triangle};
use verbatick_draw::Filter;

use crate::band::{Area, Band, Sources, Texels};
use crate::blending::fill;
use crate::lanes::{Factor, Pixel, Tint, Wide, gather, lane_numbers, over, splat, update_span};

/// Whether it is all of one colour, and so can be drawn with any blend that leaves uncovered pixels alone.
pub(crate) fn is_flat(triangle: &Triangle) -> bool {
    triangle.image.is_none() && flat_color(triangle).is_some()
}

#[inline(always)]
fn flat_color(triangle: &Triangle) -> Option<Pixel> {
    let is_level = triangle.color.iter().all(|axis| axis.step_x == 0 && axis.step_y == 0);
    is_level.then(|| triangle.color.map(|axis| axis.texel(axis.origin).clamp(0, 255) as u8))
}

#[cfg_attr(simd, inline(always))]
pub(crate) fn draw<S: Simd>(
    simd: S,
    band: &mut Band,
    area: Area,
    color: Pixel,
    blend: QuadBlend,
    triangle: &Triangle,
    from: &Sources,
) {
    let (flat, tint) = (flat_color(triangle), Tint::new(simd, color));
    let image = triangle.image.as_ref().map(|paint| (paint, from.texels(paint.texture)));
    let solid = flat.filter(|_| image.is_none()).map(|flat| {
        std::array::from_fn(|channel| ((u16::from(flat[channel]) * u16::from(color[channel]) + 127) / 255) as u8)
    });
    let [a, b, c] = &triangle.edges;
    for y in area.rows {
        let span = c.covered(b.covered(a.covered(area.columns.clone(), y), y), y);
        if span.is_empty() {
            continue;
        }
        let behind = band.pixels_from(span.start, y);
        if let Some(solid) = solid {
            fill(simd, behind, span.len(), solid, blend);
            continue;
        }
        update_span(
            simd,
            behind,
            span.len(),
            #[inline(always)]
            |offset, behind| {
                let x = span.start + offset;
                let mut paint = Wide::new(match flat {
                    Some(flat) => splat(simd, flat),
                    None => colors(simd, &triangle.color, x, y),
                });
                if let Some((image, texels)) = image {
                    paint = paint.times(sample(simd, image, texels, triangle.repeat, x, y));
                }
                over(paint.tinted(tint).narrow(), behind)
            },
        );
    }
}

#[cfg_attr(simd, inline(always))]
fn coordinates<S: Simd>(simd: S, axis: &Axis, x: usize, y: usize) -> i32x8<S> {
    lane_numbers(simd) * axis.step_x + axis.at(x, y)
}

#[cfg_attr(simd, inline(always))]
fn colors<S: Simd>(simd: S, axes: &[Axis; 4], x: usize, y: usize) -> u8x32<S> {
    let mut pixels = i32x8::splat(simd, 0);
    for (axis, shift) in axes.iter().zip([0_u32, 8, 16, 24]) {
        pixels |= (coordinates(simd, axis, x, y) >> Triangle::COLOR_BITS).max(0).min(255) << shift;
    }
    pixels.bitcast()
}

#[cfg_attr(simd, inline(always))]
fn sample<S: Simd>(simd: S, paint: &ImagePaint, texels: Texels, repeat: bool, x: usize, y: usize) -> Wide<S> {
    let ImagePaint { u, v, source, .. } = paint;
    let (across, down) = (coordinates(simd, u, x, y), coordinates(simd, v, x, y));
    let (columns, rows) = (across >> u.fraction_bits, down >> v.fraction_bits);
    let (width, height, stride) = (source.width() as i32, source.height() as i32, texels.width as i32);
    let texels = texels.from(source.left.into(), source.top.into());

    let (left, upper) = (within(columns, width, repeat), within(rows, height, repeat) * stride);
    let first = Wide::new(gather(texels, upper + left));
    if paint.filter != Filter::Bilinear {
        return first;
    }
    let (right, lower) = (within(columns + 1, width, repeat), within(rows + 1, height, repeat) * stride);
    let weights = Factor::weights(across, u.fraction_bits);
    let upper = first.mixed(Wide::new(gather(texels, upper + right)), weights);
    let lower = Wide::new(gather(texels, lower + left)).mixed(Wide::new(gather(texels, lower + right)), weights);
    upper.mixed(lower, Factor::weights(down, v.fraction_bits))
}

/// Columns or rows, brought within `count` of them.
#[cfg_attr(simd, inline(always))]
fn within<S: Simd>(numbers: i32x8<S>, count: i32, repeat: bool) -> i32x8<S> {
    let (simd, mut numbers) = (numbers.simd, numbers.max(0));
    if repeat {
        // A coordinate has at most 23 whole bits, so the quotient is out by one at most.
        numbers -= simd.cvt_i32_f32x8(simd.cvt_f32_i32x8(numbers) * (1.0 / count as f32)) * count;
        numbers += (numbers >> 31) & count;
        numbers -= !((numbers - count) >> 31) & count;
    }
    numbers.max(0).min(count - 1)
}
