//! Every [`EffectPaint`].

use fearless_simd::prelude::*;
use fearless_simd::{i32x8, u8x32};
use verbatick_backend::{Convolve, EffectPaint, Mix, Recolor, Shrink, Texture};

use crate::band::{Area, Band, Sources, Texels};
use crate::lanes::{Factor, LANES, Pixel, Wide, apart, inlined, load, update_span};

#[cfg_attr(simd, inline(always))]
pub(crate) fn draw<S: Simd>(
    simd: S,
    band: &mut Band,
    area: Area,
    effect: &EffectPaint,
    from: &Sources,
    line: &mut Vec<Pixel>,
) {
    let layer = |index| from.texels(Texture::Layer(index));
    match *effect {
        EffectPaint::Shrink(paint) => apart(
            simd,
            #[inline(always)]
            || shrink(simd, band, area, paint, layer(paint.layer)),
        ),
        EffectPaint::Convolve(paint) => apart(
            simd,
            #[inline(always)]
            || convolve(simd, band, area, paint, layer(paint.layer), line),
        ),
        EffectPaint::Recolor(paint) => apart(
            simd,
            #[inline(always)]
            || recolor(simd, band, area, paint, layer(paint.layer)),
        ),
        EffectPaint::Mix(Mix { mask, shown, hidden, .. }) => apart(
            simd,
            #[inline(always)]
            || mix(simd, band, area, [mask, shown, hidden].map(layer)),
        ),
        _ => unreachable!("the frame's feature level was checked"),
    }
}

#[cfg_attr(simd, inline(always))]
fn shrink<S: Simd>(simd: S, band: &mut Band, Area { columns, rows }: Area, paint: Shrink, texels: Texels) {
    #[cold]
    fn clamped(row: &[Pixel], left: usize, x: usize) -> [Pixel; LANES] {
        std::array::from_fn(|lane| row[(x + lane).clamp(left, row.len() - 1)])
    }

    let (factor, source, gain) = (paint.factor as usize, paint.source, paint.gain());
    let (left, right) = (usize::from(source.left), usize::from(source.right));
    for y in rows {
        let row = |down: usize| (y * factor + down).clamp(source.top.into(), usize::from(source.bottom) - 1);
        let rows = [0, 1, 2, 3].map(|down| &texels.from(0, row(down))[..right]);
        // For eight columns from `x`, the sums of their texels.
        let sums = inlined(
            #[inline(always)]
            |x: usize| {
                let mut sum = Wide::splat(simd, [0; 4]);
                for row in &rows[..factor] {
                    let texels = Wide::new(match row.get(x..x + LANES) {
                        Some(texels) if x >= left => load(simd, texels),
                        _ => load(simd, &clamped(row, left, x)),
                    });
                    sum = sum.plus(match paint.threshold {
                        Some(threshold) => texels.scaled(texels.excess(threshold, gain)),
                        None => texels,
                    });
                }
                sum
            },
        );
        update_span(
            simd,
            band.pixels_from(columns.start, y),
            columns.len(),
            #[inline(always)]
            |offset, _| {
                let x = (columns.start + offset) * factor;
                let mut parts = [Wide::splat(simd, [0; 4]); 4];
                for (index, part) in parts[..factor].iter_mut().enumerate() {
                    *part = sums(x + index * LANES);
                }
                let [a, b, c, d] = parts;
                match factor {
                    1 => a.narrow(),
                    2 => a.pair_sums(b).divided(2),
                    _ => a.pair_sums(b).pair_sums(c.pair_sums(d)).divided(4),
                }
            },
        );
    }
}

#[cfg_attr(simd, inline(always))]
fn convolve<S: Simd>(simd: S, band: &mut Band, area: Area, paint: Convolve, texels: Texels, line: &mut Vec<Pixel>) {
    let (Area { columns, rows }, Convolve { source, weights, .. }, reach) = (area, paint, paint.reach());
    for y in rows {
        if !paint.vertical {
            let row = &texels.from(source.left.into(), y)[..source.width()];
            line.clear();
            line.resize(reach, row[0]);
            line.extend_from_slice(row);
            line.resize(line.len() + reach + LANES, row[row.len() - 1]);
        }
        // For each distance, the texels that lie so far before the first pixel and so far after it.
        let taps: [_; Convolve::TAPS] = std::array::from_fn(|distance| {
            let distance = distance.min(reach);
            if paint.vertical {
                let before = y.saturating_sub(distance).max(source.top.into());
                let after = (y + distance).min(usize::from(source.bottom) - 1);
                [texels.from(columns.start, before), texels.from(columns.start, after)]
            } else {
                let first = reach + columns.start - usize::from(source.left);
                [&line[first - distance..], &line[first + distance..]]
            }
        });
        update_span(
            simd,
            band.pixels_from(columns.start, y),
            columns.len(),
            #[inline(always)]
            |offset, _| {
                let mut sum = Wide::new(load(simd, &taps[0][0][offset..])).weighed(weights[0]);
                for ([before, after], weight) in taps[1..=reach].iter().zip(&weights[1..]) {
                    let pair = Wide::new(load(simd, &before[offset..])).plus(Wide::new(load(simd, &after[offset..])));
                    sum = sum.plus(pair.weighed(*weight));
                }
                sum.divided(paint.shift)
            },
        );
    }
}

#[cfg_attr(simd, inline(always))]
fn recolor<S: Simd>(simd: S, band: &mut Band, Area { columns, rows }: Area, paint: Recolor, texels: Texels) {
    for y in rows {
        let texels = texels.from(columns.start, y);
        update_span(
            simd,
            band.pixels_from(columns.start, y),
            columns.len(),
            #[inline(always)]
            |offset, _| -> u8x32<S> {
                let texels: i32x8<S> = load(simd, &texels[offset..]).bitcast();
                let (r, g, b, a) = (texels & 255, (texels >> 8) & 255, (texels >> 16) & 255, (texels >> 24) & 255);
                let (ceiling, mut pixels) = (r.max(g).max(b.max(a)), a << 24);
                for (row, shift) in paint.rows.iter().zip([0_u32, 8, 16]) {
                    let sum = r * row[0] + g * row[1] + b * row[2] + a * row[3] + 2048;
                    pixels |= (sum >> 12).max(0).min(ceiling) << shift;
                }
                pixels.bitcast()
            },
        );
    }
}

#[cfg_attr(simd, inline(always))]
fn mix<S: Simd>(simd: S, band: &mut Band, Area { columns, rows }: Area, layers: [Texels; 3]) {
    for y in rows {
        let [mask, shown, hidden] = layers.map(|layer| layer.from(columns.start, y));
        update_span(
            simd,
            band.pixels_from(columns.start, y),
            columns.len(),
            #[inline(always)]
            |offset, _| {
                let mask = load(simd, &mask[offset..]);
                let shown = Wide::new(load(simd, &shown[offset..])).scaled(Factor::alphas(mask));
                shown.plus(Wide::new(load(simd, &hidden[offset..])).scaled(Factor::alphas(!mask))).narrow()
            },
        );
    }
}
