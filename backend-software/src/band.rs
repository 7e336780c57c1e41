//! A band of whole rows of the output, and the plainest paints.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{i32x8, u32x8};
use verbatick_backend::{Frame, Mask, MaskPaint, Paint, Quad};

use crate::lanes::{Factor, LANES, Pixel, Wide, blend_span, padded};
use crate::{image, shape};

pub(crate) struct Band<'a> {
    pixels: &'a mut [Pixel],
    width: usize,
    rows: Range<usize>,
}

/// The part of a quad's bounds that lies in one band.
pub(crate) struct Area {
    pub(crate) columns: Range<usize>,
    pub(crate) rows: Range<usize>,
}

impl<'a> Band<'a> {
    pub(crate) fn new(pixels: &'a mut [Pixel], width: usize, top: usize) -> Self {
        Self { rows: top..top + pixels.len() / width, pixels, width }
    }

    /// The pixels in a row.
    #[cfg_attr(simd, inline(always))]
    pub(crate) fn width(&self) -> usize {
        self.width
    }

    /// The pixels from (`x`, `y`) of the output to the end of the band.
    #[cfg_attr(simd, inline(always))]
    pub(crate) fn pixels_from(&mut self, x: usize, y: usize) -> &mut [Pixel] {
        &mut self.pixels[(y - self.rows.start) * self.width + x..]
    }

    /// Draws those of `quads` whose indices are in `bin`, after filling the band with any `background`.
    #[cfg_attr(simd, inline(always))]
    pub(crate) fn draw<S: Simd>(
        &mut self,
        simd: S,
        frame: &Frame,
        background: Option<Pixel>,
        quads: &[Quad],
        bin: &[u16],
    ) {
        if let Some(color) = background {
            self.pixels.fill(color);
        }
        for index in bin {
            let quad = &quads[usize::from(*index)];
            let rows = quad.bounds.rows();
            let area = Area {
                columns: quad.bounds.columns(),
                rows: rows.start.max(self.rows.start)..rows.end.min(self.rows.end),
            };
            match &quad.paint {
                Paint::Solid => {
                    for y in area.rows {
                        self.fill(simd, area.columns.clone(), y, quad.color);
                    }
                }
                Paint::Image(paint) => {
                    image::draw(simd, self, area, quad.color, paint, &frame.images()[paint.image as usize].1);
                }
                Paint::Mask(paint) => {
                    self.draw_mask(simd, area, quad.color, paint, &frame.masks()[paint.mask as usize])
                }
                Paint::Shape(paint) => {
                    shape::draw(simd, self, area, quad.color, paint, &frame.boxes()[paint.shape as usize]);
                }
                _ => unreachable!("the frame's feature level was checked"),
            }
        }
    }

    /// Blends one colour over part of a row.
    #[cfg_attr(simd, inline(always))]
    pub(crate) fn fill<S: Simd>(&mut self, simd: S, columns: Range<usize>, y: usize, color: Pixel) {
        let behind = self.pixels_from(columns.start, y);
        if color[3] == 255 {
            behind[..columns.len()].fill(color);
        } else {
            let color = u32x8::splat(simd, u32::from_ne_bytes(color)).bitcast();
            blend_span(
                simd,
                behind,
                columns.len(),
                #[inline(always)]
                |_| color,
            );
        }
    }

    #[cfg_attr(simd, inline(always))]
    fn draw_mask<S: Simd>(&mut self, simd: S, area: Area, color: Pixel, paint: &MaskPaint, mask: &Mask) {
        let color = Wide::splat(simd, color);
        let left = (area.columns.start as i32 - paint.corner.x) as usize;
        for y in area.rows {
            let row = &mask.coverage()[(y as i32 - paint.corner.y) as usize * mask.size().x as usize + left..];
            blend_span(
                simd,
                self.pixels_from(area.columns.start, y),
                area.columns.len(),
                #[inline(always)]
                |offset| {
                    let bytes = row[offset..].first_chunk::<LANES>().copied().unwrap_or_else(|| padded(&row[offset..]));
                    color
                        .scaled(Factor::new(i32x8::from_fn(
                            simd,
                            #[inline(always)]
                            |lane| bytes[lane].into(),
                        )))
                        .narrow()
                },
            );
        }
    }
}
