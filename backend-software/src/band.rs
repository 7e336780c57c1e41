//! A band of whole rows of a layer, and the plainest paints.

use std::ops::Range;

use fearless_simd::prelude::*;
use verbatick_backend::{Frame, Mask, MaskPaint, Paint, Quad, QuadBlend, Texture};

use crate::lanes::{Pixel, Wide, apart, blend_span, coverage, splat};
use crate::{blending, effect, image, shape, triangle};

pub(crate) struct Band<'a> {
    pixels: &'a mut [Pixel],
    width: usize,
    rows: Range<usize>,
}

/// The part of a quad's bounds that lies in one band.
#[derive(Clone)]
pub(crate) struct Area {
    pub(crate) columns: Range<usize>,
    pub(crate) rows: Range<usize>,
}

/// What quads read.
pub(crate) struct Sources<'a> {
    pub(crate) frame: &'a Frame,
    pub(crate) output: &'a [Pixel],
    /// The layers after the output. The one that is being drawn is empty.
    pub(crate) layers: &'a [Vec<Pixel>],
}

/// An image or a layer.
#[derive(Clone, Copy)]
pub(crate) struct Texels<'a> {
    pub(crate) pixels: &'a [Pixel],
    pub(crate) width: usize,
    /// Whether every pixel is known to have full alpha.
    pub(crate) opaque: bool,
}

/// The memory that one thread draws with.
#[derive(Default)]
pub(crate) struct Worker {
    /// A band in which a quad's source is drawn, when it cannot be blended as it is made.
    aside: Vec<Pixel>,
    scratch: Scratch,
}

/// What paints work in.
#[derive(Default)]
struct Scratch {
    /// A row with its ends repeated.
    line: Vec<Pixel>,
    #[cfg(feature = "materials")]
    evaluator: verbatick_material::Evaluator,
}

impl<'a> Sources<'a> {
    #[inline(always)]
    pub(crate) fn texels(&self, texture: Texture) -> Texels<'a> {
        match texture {
            Texture::Image(index) => {
                let image = &self.frame.images()[index as usize].1;
                Texels { pixels: image.pixels(), width: image.width() as usize, opaque: image.is_opaque() }
            }
            Texture::Layer(index) => {
                let pixels = if index == 0 { self.output } else { &self.layers[index as usize - 1] };
                Texels { pixels, width: self.frame.layers()[index as usize].x as usize, opaque: false }
            }
        }
    }
}

impl<'a> Texels<'a> {
    /// The pixels from (`x`, `y`) to the end.
    #[inline(always)]
    pub(crate) fn from(&self, x: usize, y: usize) -> &'a [Pixel] {
        &self.pixels[y * self.width + x..]
    }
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

    /// The pixels from (`x`, `y`) of the layer to the end of the band.
    #[cfg_attr(simd, inline(always))]
    pub(crate) fn pixels_from(&mut self, x: usize, y: usize) -> &mut [Pixel] {
        &mut self.pixels[(y - self.rows.start) * self.width + x..]
    }

    /// Draws those of `quads` whose indices are in `bin`.
    #[cfg_attr(simd, inline(always))]
    pub(crate) fn draw<S: Simd>(&mut self, simd: S, worker: &mut Worker, from: &Sources, quads: &[Quad], bin: &[u16]) {
        if worker.aside.len() < self.pixels.len() {
            worker.aside.resize(self.pixels.len(), [0; 4]);
        }
        let (frame, width) = (from.frame, self.width);
        for index in bin {
            let quad = &quads[usize::from(*index)];
            let rows = quad.bounds.rows();
            let rows = rows.start.max(self.rows.start)..rows.end.min(self.rows.end);
            let area = Area { columns: quad.bounds.columns(), rows };

            // Paints know how to blend over and to replace. For the rest, the source is made first and blended after.
            let plain = matches!(quad.blend, QuadBlend::Over | QuadBlend::Replace);
            let (masked, direct) = match quad.paint {
                Paint::MaskedImage(index) => (Some(&frame.masked_images()[index as usize]), false),
                Paint::Triangle(index) => (None, plain || triangle::is_flat(&frame.triangles()[index as usize])),
                Paint::Material(_) => (None, quad.blend == QuadBlend::Replace),
                _ => (None, plain || quad.paint == Paint::Solid),
            };
            let (pixels, blend) = match direct {
                true => (&mut *self.pixels, quad.blend),
                false => (&mut worker.aside[..], QuadBlend::Replace),
            };
            let (mut band, part) = (Band { pixels, width, rows: self.rows.clone() }, area.clone());
            let paint = masked.map(|(image, _)| Paint::Image(*image));
            band.paint(
                simd,
                from,
                &mut worker.scratch,
                (part, quad.color, blend),
                paint.as_ref().unwrap_or(&quad.paint),
            );
            if !direct {
                let mut source = Band { pixels: &mut worker.aside, width, rows: self.rows.clone() };
                let mask = masked.map(|(_, mask)| (mask, &frame.masks()[mask.mask as usize]));
                apart(
                    simd,
                    #[inline(always)]
                    || blending::blend_band(simd, &mut source, self, area, quad.blend, mask),
                );
            }
        }
    }

    #[cfg_attr(simd, inline(always))]
    fn paint<S: Simd>(
        &mut self,
        simd: S,
        from: &Sources,
        scratch: &mut Scratch,
        (area, color, blend): (Area, Pixel, QuadBlend),
        paint: &Paint,
    ) {
        let (frame, replaces) = (from.frame, blend == QuadBlend::Replace);
        if replaces && !matches!(paint, Paint::Solid | Paint::Image(_) | Paint::Effect(_)) {
            self.clear(&area);
        }
        match paint {
            Paint::Solid => {
                for y in area.rows {
                    blending::fill(simd, self.pixels_from(area.columns.start, y), area.columns.len(), color, blend);
                }
            }
            Paint::Image(paint) => image::draw(simd, self, area, color, paint, from.texels(paint.texture), replaces),
            Paint::Mask(paint) => apart(
                simd,
                #[inline(always)]
                || self.draw_mask(simd, area, color, paint, &frame.masks()[paint.mask as usize]),
            ),
            Paint::Shape(paint) => apart(
                simd,
                #[inline(always)]
                || shape::draw(simd, self, area, color, paint, &frame.boxes()[paint.shape as usize]),
            ),
            Paint::Triangle(index) => apart(
                simd,
                #[inline(always)]
                || triangle::draw(simd, self, area, color, blend, &frame.triangles()[*index as usize], from),
            ),
            Paint::Effect(index) => {
                effect::draw(simd, self, area, &frame.effects()[*index as usize], from, &mut scratch.line)
            }
            #[cfg(feature = "materials")]
            Paint::Material(index) => apart(
                simd,
                #[inline(always)]
                || crate::material::draw(simd, self, area, color, *index, from, &mut scratch.evaluator),
            ),
            _ => unreachable!("the frame's feature level was checked"),
        }
    }

    /// Makes an area transparent. A source that is blended over that is left as it is.
    pub(crate) fn clear(&mut self, area: &Area) {
        for y in area.rows.clone() {
            self.pixels_from(area.columns.start, y)[..area.columns.len()].fill([0; 4]);
        }
    }

    #[cfg_attr(simd, inline(always))]
    fn draw_mask<S: Simd>(&mut self, simd: S, area: Area, color: Pixel, paint: &MaskPaint, mask: &Mask) {
        let color = Wide::new(splat(simd, color));
        for y in area.rows {
            let row = mask_from(paint, mask, area.columns.start, y);
            blend_span(
                simd,
                self.pixels_from(area.columns.start, y),
                area.columns.len(),
                #[inline(always)]
                |offset| color.scaled(coverage(simd, &row[offset..])).narrow(),
            );
        }
    }
}

/// A mask's bytes, from the one that lies at (`x`, `y`) of the layer to its end.
#[inline(always)]
pub(crate) fn mask_from<'a>(paint: &MaskPaint, mask: &'a Mask, x: usize, y: usize) -> &'a [u8] {
    let (column, row) = ((x as i32 - paint.corner.x) as usize, (y as i32 - paint.corner.y) as usize);
    &mask.coverage()[row * mask.size().x as usize + column..]
}
