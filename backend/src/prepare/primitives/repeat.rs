//! Tiled and nine-slice sprites to quads.

use verbatick_draw::{Filter, ImageId, Images, MAX_IMAGE_SIDE, NineSlice, SliceFill, TiledSprite};
use verbatick_math::{Affine2, Rect, UVec2};

use super::measure::{in_sight, scaling};
use super::recipe::Recipe;
use crate::PixelRect;
use crate::prepare::geometry::{Linear, Point, Transform, greater, lesser, pixels_around, point};
use crate::prepare::images::ImageTable;
use crate::prepare::sprite::{Placement, Source, mipmap_side};
use crate::prepare::{Fault, Ink, Target};

/// A small source is repeated within one image, until that spans this many pixels or has this many texels.
const BLOCK_PIXELS: f64 = 64.0;
const BLOCK_TEXELS: u32 = 256;

/// A stretch of one axis, and how a source fills it.
#[derive(Clone, Copy)]
struct Span {
    from: f64,
    to: f64,
    /// The length of a copy, unless one copy is stretched over it all.
    period: Option<f64>,
    /// Where one of the copies starts.
    anchor: f64,
}

/// A rectangle in sight, in coordinates that run from zero at its first corner to its size.
struct Sheet {
    size: Point,
    to_output: Transform,
    local: [Linear; 2],
    ink: Ink,
    filter: Filter,
}

pub(super) fn lower_tiled(
    sprite: &TiledSprite,
    images: &Images,
    table: &mut ImageTable,
    to: &mut Target,
) -> Result<(), Fault> {
    let TiledSprite { image, source, rect, scale, offset, transform, tint, filter, blend, .. } = *sprite;
    if !(finite(source, rect, transform) && scale.is_finite() && offset.is_finite()) {
        return Err(Fault::NonFinite("tiled sprite"));
    }
    let sheet = Sheet::new(rect, transform, Ink::new(tint, blend), filter, to);
    let Some(sheet) = sheet.filter(|_| scale.min_element() > 0.0) else { return Ok(()) };
    let Some(source) = whole_texels(image, source, images, table, to)? else { return Ok(()) };
    let span = |i: usize| {
        let period = source.size[i] * f64::from(scale[i]);
        Span { from: 0.0, to: sheet.size[i], period: Some(period), anchor: f64::from(offset[i]) % period }
    };
    sheet.fill(source, [span(0), span(1)], table, to)
}

pub(super) fn lower_nine_slice(
    panel: &NineSlice,
    images: &Images,
    table: &mut ImageTable,
    to: &mut Target,
) -> Result<(), Fault> {
    let NineSlice { image, source, borders, rect, scale, edges, middle, transform, tint, filter, blend, .. } = *panel;
    if !(finite(source, rect, transform) && scale.is_finite()) {
        return Err(Fault::NonFinite("nine-slice"));
    }
    let sheet = Sheet::new(rect, transform, Ink::new(tint, blend), filter, to);
    let Some(sheet) = sheet.filter(|_| scale > 0.0) else { return Ok(()) };
    let Some(source) = whole_texels(image, source, images, table, to)? else { return Ok(()) };
    let (sides, count) = ([[borders.left, borders.right], [borders.top, borders.bottom]], source.texel_count());
    if source.missing || (0..2).any(|i| sides[i][0].saturating_add(sides[i][1]) > count[i]) {
        let whole = sheet.size.map(|to| Span { from: 0.0, to, period: None, anchor: 0.0 });
        return sheet.fill(Source::stand_in(table, to.frame), whole, table, to);
    }

    // The four cuts along each axis, in the image and on the sheet.
    let [columns, rows] = [(0, source.texels.left), (1, source.texels.top)].map(|(i, corner)| {
        let ([before, after], size) = (sides[i], sheet.size[i]);
        let unit = lesser(scale.into(), size / f64::from(before + after));
        let (inner, outer) = (f64::from(before) * unit, size - f64::from(after) * unit);
        let texels = [0, before, count[i] - after, count[i]].map(|texel| corner + texel as u16);
        (texels, [0.0, inner, greater(inner, outer), size])
    });
    for at in (0..9).map(|slice| [slice % 3, slice / 3]) {
        let fill = match at {
            [1, 1] => middle,
            [1, _] | [_, 1] => edges,
            _ => SliceFill::Stretch,
        };
        let [(left, right, across), (top, bottom, down)] =
            [(columns, at[0]), (rows, at[1])].map(|((texels, cuts), i)| {
                // Borders that meet leave no texels between them, so the one beside the cut is stretched.
                let first = if i == 1 { texels[1].min(texels[2].max(texels[0] + 1) - 1) } else { texels[i] };
                let end = if i == 1 { texels[2].max(first + 1) } else { texels[i + 1] };
                let period = (fill == SliceFill::Repeat && i == 1).then(|| f64::from(end - first) * f64::from(scale));
                (first, end, Span { from: cuts[i], to: cuts[i + 1], period, anchor: cuts[i] })
            });
        let texels = PixelRect { left, top, right, bottom };
        if fill != SliceFill::Empty && !texels.is_empty() {
            sheet.fill(of_texels(source, texels), [across, down], table, to)?;
        }
    }
    Ok(())
}

fn finite(source: Option<Rect>, rect: Rect, transform: Affine2) -> bool {
    source.is_none_or(Rect::is_finite) && rect.is_finite() && transform.is_finite()
}

/// The texels that `rect` of an image reaches into, unless it is empty.
fn whole_texels(
    image: ImageId,
    rect: Option<Rect>,
    images: &Images,
    table: &mut ImageTable,
    to: &mut Target,
) -> Result<Option<Source>, Fault> {
    if rect.is_some_and(Rect::is_empty) {
        return Ok(None);
    }
    Source::find(image, rect, images, table, to.frame).map(|source| Some(of_texels(source, source.texels)))
}

fn of_texels(source: Source, texels: PixelRect) -> Source {
    Source { texels, start: [0.0; 2], size: [texels.width() as f64, texels.height() as f64], ..source }
}

impl Sheet {
    fn new(rect: Rect, transform: Affine2, ink: Ink, filter: Filter, to: &Target) -> Option<Self> {
        let (min, max) = (point(rect.min), point(rect.max));
        let flips = [0, 1].map(|i| if max[i] < min[i] { -1.0 } else { 1.0 });
        let size = [0, 1].map(|i| (max[i] - min[i]).abs());
        let to_output = to.camera.after(&transform.into()).after(&scaling(flips, min));
        let hidden = pixels_around(to_output.extent([0.0; 2], size), 1.0, to.region.bounds).is_empty();
        Some(Self { size, to_output, local: to_output.inverse().filter(|_| !hidden)?, ink, filter })
    }

    fn fill(&self, source: Source, mut spans: [Span; 2], table: &mut ImageTable, to: &mut Target) -> Result<(), Fault> {
        let ink = source.ink(self.ink);
        if ink.is_invisible() || spans.iter().any(|span| span.to <= span.from) {
            return Ok(());
        }
        let source = self.block(source, &mut spans, table, to)?;
        let [low, high] = in_sight(&self.local, to.region.bounds);
        // No copy is narrower than a pixel, so there are no more in sight than this.
        let most = 2 * (to.region.bounds.width() + to.region.bounds.height()) + 8;
        // Each copy in sight: its two edges, and the fractions of the source at them.
        let [columns, rows] = [0, 1].map(|i| {
            let Span { from, to, period, anchor } = spans[i];
            let (length, anchor) = period.map_or((to - from, from), |period| (period, anchor));
            let first = if period.is_some() { ((greater(low[i], from) - anchor) / length).floor() } else { 0.0 };
            let edge = move |index: usize| anchor + (first + index as f64) * length;
            let copies = (0..if period.is_some() { most } else { 1 }).take_while(move |index| edge(*index) < high[i]);
            copies.map_while(move |index| {
                let edges =
                    [greater(edge(index), from), if period.is_some() { lesser(edge(index + 1), to) } else { to }];
                (edges[0] < to).then(|| (edges, edges.map(|at| (at - edge(index)) / length)))
            })
        });
        for ([top, bottom], down) in rows {
            for ([left, right], across) in columns.clone() {
                let fractions = [across, down];
                let start = [0, 1].map(|i| source.start[i] + source.size[i] * fractions[i][0]);
                let size = [0, 1].map(|i| source.size[i] * (fractions[i][1] - fractions[i][0]));
                let placement = Placement::of_rect([left, top], [right, bottom], &self.to_output, to.region.bounds);
                placement.draw_as_it_is(&Source { start, size, ..source }, ink, self.filter, to);
            }
            to.check_size()?;
        }
        Ok(())
    }

    /// What to repeat in place of `source`, with `spans` changed to suit: its mipmap, several copies of it, or one with
    /// a rim that the filter can read across.
    fn block(
        &self,
        source: Source,
        spans: &mut [Span; 2],
        table: &mut ImageTable,
        to: &mut Target,
    ) -> Result<Source, Fault> {
        let (image, count) = (source.image.pixels(to.frame).cloned(), source.texel_count());
        let plain = Recipe::mipmap(source.texels, count);
        let mut recipe = plain;
        for (i, span) in spans.iter_mut().enumerate() {
            let pixels = span.period.unwrap_or(span.to - span.from) / self.local[i].slope();
            // Copies narrower than a pixel blur into one colour along this axis, whatever the filter.
            let blurs = span.period.is_some() && pixels < 1.0;
            if blurs {
                recipe.size[i] = 1;
            } else if self.filter == Filter::Bilinear && image.is_some() {
                recipe.size[i] = mipmap_side(count[i], (source.size[i] / pixels) * (source.size[i] / pixels));
            }
            span.period = span.period.filter(|_| recipe.size[i] > 1);
            if let Some(period) = span.period.as_mut().filter(|_| image.is_some()) {
                let copies = ((BLOCK_PIXELS / pixels) as u32).min(BLOCK_TEXELS / recipe.size[i]);
                recipe.copies[i] = 1 << copies.max(1).ilog2();
                recipe.rim[i] = (self.filter == Filter::Bilinear && recipe.size[i] + 2 <= MAX_IMAGE_SIDE).into();
                *period *= f64::from(recipe.copies[i]);
            }
        }
        let Some(image) = image.filter(|_| recipe != plain) else { return Ok(source) };
        let [start, size] = [recipe.rim, recipe.size * recipe.copies].map(|texels: UVec2| point(texels.as_vec2()));
        Ok(Source { start, size, ..Source::whole(recipe.follow(&image, table, to.frame)?) })
    }
}
