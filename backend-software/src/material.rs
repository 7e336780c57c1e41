//! Materials, which `verbatick-material` evaluates.

use fearless_simd::prelude::*;
use verbatick_material::{Evaluator, Texture};

use crate::band::{Area, Band, Sources};
use crate::lanes::{Pixel, Wide, load, update_span};

/// Puts the pixels that the frame's material of this `index` covers in place of those of the band.
#[cfg_attr(simd, inline(always))]
pub(crate) fn draw<S: Simd>(
    simd: S,
    band: &mut Band,
    Area { columns, rows }: Area,
    color: Pixel,
    index: u32,
    from: &Sources,
    evaluator: &mut Evaluator,
) {
    let paint = &from.frame.materials()[index as usize];
    let textures = paint.textures.map(|(texture, source)| {
        let texels = from.texels(texture);
        Texture::new(texels.from(source.left.into(), source.top.into()), texels.width as u32)
    });
    let [u, v] = paint.axes;
    let spans = rows.map(|y| (y, v.covered(u.covered(columns.clone(), y), y)));
    let words = &from.frame.words()[paint.words.clone()];
    let (mut shaded, tint) =
        (evaluator.shade(&paint.program, words, &textures, spans.clone()), Wide::splat(simd, color));
    for (y, span) in spans {
        let behind = band.pixels_from(span.start, y);
        if color == [255; 4] {
            behind[..span.len()].copy_from_slice(&shaded[..span.len()]);
        } else {
            update_span(
                simd,
                behind,
                span.len(),
                #[inline(always)]
                |offset, _| Wide::new(load(simd, &shaded[offset..])).times(tint).narrow(),
            );
        }
        shaded = &shaded[span.len()..];
    }
}
