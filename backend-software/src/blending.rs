//! Every [`QuadBlend`].

use fearless_simd::prelude::*;
use fearless_simd::u8x32;
use verbatick_backend::{Mask, MaskPaint, QuadBlend};

use crate::band::{Area, Band, mask_from};
use crate::lanes::{Factor, Pixel, Wide, alphas, apart, coverage, load, over, splat, update_span};

/// Blends one colour with the first `count` pixels of `behind`.
#[cfg_attr(simd, inline(always))]
pub(crate) fn fill<S: Simd>(simd: S, behind: &mut [Pixel], count: usize, color: Pixel, blend: QuadBlend) {
    if blend == QuadBlend::Replace || (blend == QuadBlend::Over && color[3] == 255) {
        return behind[..count].fill(color);
    }
    let source = splat(simd, color);
    apart(
        simd,
        #[inline(always)]
        || {
            update_span(
                simd,
                behind,
                count,
                #[inline(always)]
                |_, behind| blended(blend, source, behind),
            )
        },
    );
}

/// Blends an area of `source`, through any mask, with the same area of `band`.
#[cfg_attr(simd, inline(always))]
pub(crate) fn blend_band<S: Simd>(
    simd: S,
    source: &mut Band,
    band: &mut Band,
    Area { columns, rows }: Area,
    blend: QuadBlend,
    mask: Option<(&MaskPaint, &Mask)>,
) {
    for y in rows {
        let source = &*source.pixels_from(columns.start, y);
        let mask = mask.map(|(paint, mask)| mask_from(paint, mask, columns.start, y));
        update_span(
            simd,
            band.pixels_from(columns.start, y),
            columns.len(),
            #[inline(always)]
            |offset, behind| {
                let mut source = load(simd, &source[offset..]);
                if let Some(mask) = mask {
                    source = Wide::new(source).scaled(coverage(simd, &mask[offset..])).narrow();
                }
                blended(blend, source, behind)
            },
        );
    }
}

#[cfg_attr(simd, inline(always))]
fn blended<S: Simd>(blend: QuadBlend, source: u8x32<S>, behind: u8x32<S>) -> u8x32<S> {
    let simd = source.simd;
    match blend {
        QuadBlend::Over => over(source, behind),
        QuadBlend::Multiply => {
            Wide::new(behind).times(Wide::new(simd.saturating_add_u8x32(source, !alphas(source)))).narrow()
        }
        QuadBlend::Screen => simd.saturating_add_u8x32(source, Wide::new(behind).times(Wide::new(!source)).narrow()),
        QuadBlend::Light => {
            let light = Wide::new(source).scaled(Factor::alphas(!behind)).narrow();
            simd.saturating_add_u8x32(behind, light) & splat(simd, [255, 255, 255, 0])
        }
        _ => source,
    }
}
