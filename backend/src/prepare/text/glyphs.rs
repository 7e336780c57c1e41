//! Places glyphs on the pixel grid, and keeps their masks.

use verbatick_draw::{Glyph, TextLayout};
use verbatick_math::{IVec2, ivec2, uvec2};

use super::stamp::{Cut, Stamp};
use crate::prepare::cache::Cache;
use crate::prepare::geometry::{Point, Transform, greater, pixels_around, point, round};
use crate::prepare::{Fault, Ink, Target};
use crate::{Mask, MaskPaint, Paint, PixelRect};

const MASK_BUDGET: usize = 14 << 20;
const STAMP_BUDGET: usize = 2 << 20;

/// Glyphs are placed to 2 to the minus this of a pixel.
const SUBPIXEL_BITS: u32 = 2;
const SUBPIXELS: f64 = (1 << SUBPIXEL_BITS) as f64;

/// Glyphs are sized to one part in this many of a pixel to the em.
const SIZE_STEPS: f64 = 64.0;

/// Above this many pixels to the em, or along a side, only the visible part of a glyph is rasterised, and it is not kept.
const MAX_CACHED_SIDE: f64 = 1024.0;

/// Some fonts understate how far their glyphs reach, so this many ems are added, which also hold any border.
const SPARE_REACH: f64 = 2.0;

/// Added before rounding to a whole pixel, so that a place halfway between two does not fall either way by chance.
const TIE_BREAK: f64 = 1.0 / 512.0;

pub(super) struct Glyphs {
    stamps: Cache<(Glyph, Cut), Option<Stamp>>,
    masks: Cache<GlyphKey, Option<GlyphMask>>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct GlyphKey {
    glyph: Glyph,
    cut: Cut,
    /// From ems to pixels, in [`SIZE_STEPS`].
    matrix: (i32, i32, i32, i32),
    subpixel: (u8, u8),
}

struct GlyphMask {
    mask: Mask,
    /// The mask's corner, from the pixel that holds the glyph's origin.
    offset: IVec2,
    /// Its index in the last frame that showed it.
    place: u32,
}

/// The pixels that a glyph touches, and its mask.
type Shown = (PixelRect, MaskPaint);

impl Glyphs {
    pub(super) fn new() -> Self {
        Self { stamps: Cache::new(STAMP_BUDGET), masks: Cache::new(MASK_BUDGET) }
    }

    pub(super) fn bytes(&self) -> usize {
        self.stamps.bytes() + self.masks.bytes()
    }

    pub(super) fn end_frame(&mut self) {
        self.stamps.end_frame();
        self.masks.end_frame();
    }

    /// Draws every glyph, moved by `shift` pixels, with the ink for its byte of the text.
    pub(super) fn lower(
        &mut self,
        layout: &TextLayout,
        to_output: &Transform,
        shift: Point,
        cut: Cut,
        ink_at: &impl Fn(usize) -> Ink,
        to: &mut Target,
    ) -> Result<(), Fault> {
        let Transform { x_axis, y_axis, origin } = *to_output;
        let em = greater(x_axis[0].abs() + y_axis[0].abs(), x_axis[1].abs() + y_axis[1].abs());
        let [[a, b], [c, d]] = [x_axis, y_axis].map(|axis| axis.map(|n| round(n * SIZE_STEPS)));
        let (reach, bounds) = (em * (f64::from(layout.reach()) + SPARE_REACH) + 1.0, to.region.bounds);
        let low = [bounds.left, bounds.top].map(|edge| f64::from(edge) - reach);
        let high = [bounds.right, bounds.bottom].map(|edge| f64::from(edge) + reach);
        // Each part of a crisp glyph's place is rounded by itself, so that moving text keeps its shape.
        let whole = |pixels: f64| (pixels + 0.5 + TIE_BREAK).floor();
        let start =
            [0, 1].map(|i| if cut.is_crisp { whole(origin[i]) + whole(shift[i]) } else { origin[i] + shift[i] });

        for placed in layout.glyphs() {
            let within = to_output.vector(point(placed.position));
            let origin = [0, 1].map(|i| start[i] + if cut.is_crisp { whole(within[i]) } else { within[i] });
            let ink = ink_at(placed.byte);
            if !(0..2).all(|i| low[i] < origin[i] && origin[i] < high[i]) || ink.is_invisible() {
                continue;
            }
            let shown = if em > MAX_CACHED_SIDE {
                let stamp = stamp(&mut self.stamps, layout, placed.glyph, cut);
                stamp.and_then(|stamp| show_huge(stamp, &Transform { origin, ..*to_output }, to))
            } else {
                // A level baseline goes between two rows of pixels, where it is sharp.
                let y =
                    if b == 0 { round(origin[1] + TIE_BREAK) << SUBPIXEL_BITS } else { round(origin[1] * SUBPIXELS) };
                let at = ivec2(round(origin[0] * SUBPIXELS), y);
                let subpixel = at & ((1 << SUBPIXEL_BITS) - 1);
                let key = GlyphKey {
                    glyph: placed.glyph,
                    cut,
                    matrix: (a, b, c, d),
                    subpixel: (subpixel.x as u8, subpixel.y as u8),
                };
                match self.masks.get(&key) {
                    Some(entry) => entry.as_mut().and_then(|entry| entry.show(at >> SUBPIXEL_BITS, to)),
                    None => self.show_new(layout, key, at >> SUBPIXEL_BITS, to),
                }
            };
            if let Some((bounds, paint)) = shown {
                to.add(bounds, ink, Paint::Mask(paint));
                to.check_size()?;
            }
        }
        Ok(())
    }

    #[cold]
    fn show_new(&mut self, layout: &TextLayout, key: GlyphKey, pixel: IVec2, to: &mut Target) -> Option<Shown> {
        let Some(stamp) = stamp(&mut self.stamps, layout, key.glyph, key.cut) else {
            self.masks.insert(key, None, 0);
            return None;
        };
        let ((a, b, c, d), (x, y)) = (key.matrix, key.subpixel);
        let [x_axis, y_axis] = [[a, b], [c, d]].map(|axis| axis.map(|n| f64::from(n) / SIZE_STEPS));
        let transform = Transform { x_axis, y_axis, origin: [x, y].map(|n| f64::from(n) / SUBPIXELS) };
        let [min, max] = stamp.extent(&transform);
        if (0..2).any(|i| max[i] - min[i] > MAX_CACHED_SIDE) {
            return show_huge(stamp, &moved_back(&transform, -pixel), to);
        }
        let offset = IVec2::from(min.map(|n| n.floor() as i32));
        let size = IVec2::from(max.map(|n| n.ceil() as i32)) - offset;
        visible_part(pixel + offset, size, to)?;
        let mask = stamp.mask(&moved_back(&transform, offset), size.as_uvec2())?;
        let bytes = mask.coverage().len();
        self.masks.insert(key, Some(GlyphMask { mask, offset, place: u32::MAX }), bytes).as_mut()?.show(pixel, to)
    }
}

impl GlyphMask {
    #[inline]
    fn show(&mut self, pixel: IVec2, to: &mut Target) -> Option<Shown> {
        let corner = pixel + self.offset;
        let bounds = visible_part(corner, self.mask.size().as_ivec2(), to)?;
        self.place = to.add_mask(&self.mask, self.place);
        Some((bounds, MaskPaint { mask: self.place, corner }))
    }
}

fn show_huge(stamp: &Stamp, to_output: &Transform, to: &mut Target) -> Option<Shown> {
    let bounds = pixels_around(stamp.extent(to_output), 1.0, to.region.bounds);
    let corner = ivec2(bounds.left.into(), bounds.top.into());
    let mask = stamp.mask(&moved_back(to_output, corner), uvec2(bounds.width() as u32, bounds.height() as u32))?;
    Some((bounds, MaskPaint { mask: to.add_mask(&mask, u32::MAX), corner }))
}

fn stamp<'a>(
    stamps: &'a mut Cache<(Glyph, Cut), Option<Stamp>>,
    layout: &TextLayout,
    glyph: Glyph,
    cut: Cut,
) -> Option<&'a Stamp> {
    let make = |_: &_| {
        let stamp = Stamp::new(layout.outline(glyph), cut);
        let bytes = stamp.as_ref().map_or(0, Stamp::bytes);
        (stamp, bytes)
    };
    stamps.get_or_make((glyph, cut), make).as_ref()
}

fn moved_back(transform: &Transform, by: IVec2) -> Transform {
    Transform { origin: [0, 1].map(|i| transform.origin[i] - f64::from(by[i])), ..*transform }
}

#[inline]
fn visible_part(corner: IVec2, size: IVec2, to: &Target) -> Option<PixelRect> {
    let [left, top, right, bottom] =
        [corner.x, corner.y, corner.x + size.x, corner.y + size.y].map(|edge| edge.clamp(0, u16::MAX.into()) as u16);
    Some(PixelRect { left, top, right, bottom }.intersection(to.region.bounds)).filter(|part| !part.is_empty())
}
