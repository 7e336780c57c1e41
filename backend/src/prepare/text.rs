//! Text to quads, one mask for each glyph.

use hashbrown::HashMap;
use tiny_skia::Path;
use verbatick_draw::{Align, Glyph, Text, TextLayout};
use verbatick_math::{IVec2, ivec2, uvec2};

use super::cache::Cache;
use super::geometry::{Point, Transform, greater, pixels_around, point, round};
use super::{Fault, Ink, Target, raster};
use crate::{MAX_QUADS, Mask, MaskPaint, Paint, PixelRect};

const MASK_BUDGET: usize = 16 << 20;
const LAYOUT_BUDGET: usize = (4 << 20) / 3;

/// Glyphs are placed to 2 to the minus this of a pixel.
const SUBPIXEL_BITS: u32 = 2;
const SUBPIXELS: f64 = (1 << SUBPIXEL_BITS) as f64;

/// Glyphs are sized to one part in this many of a pixel to the em.
const SIZE_STEPS: f64 = 64.0;

/// Above this many pixels to the em, only the visible part of a glyph is rasterised, and it is not kept.
const MAX_CACHED_EM: f64 = 1024.0;

/// No glyph reaches further than this many ems from its origin.
const GLYPH_REACH: f64 = 4.0;

pub(super) struct TextCaches {
    /// A cache for each alignment, so that a borrowed string is a whole key.
    layouts: [Cache<String, TextLayout>; 3],
    glyphs: Glyphs,
}

struct Glyphs {
    /// Bounded by the number of glyphs in the fonts.
    outlines: HashMap<Glyph, Option<Path>>,
    masks: Cache<GlyphKey, Option<GlyphMask>>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct GlyphKey {
    glyph: Glyph,
    /// From ems to pixels, in [`SIZE_STEPS`].
    matrix: [[i32; 2]; 2],
    subpixel: [i32; 2],
}

struct GlyphMask {
    mask: Mask,
    /// The mask's corner, from the pixel that holds the glyph's origin.
    offset: IVec2,
    /// Its index in the last frame that showed it.
    place: u32,
}

impl TextCaches {
    pub(super) fn new() -> Self {
        let glyphs = Glyphs { outlines: HashMap::new(), masks: Cache::new(MASK_BUDGET) };
        Self { layouts: [LAYOUT_BUDGET; 3].map(Cache::new), glyphs }
    }

    pub(super) fn bytes(&self) -> usize {
        self.layouts.iter().map(Cache::bytes).sum::<usize>() + self.glyphs.masks.bytes()
    }

    pub(super) fn end_frame(&mut self) {
        self.layouts.iter_mut().for_each(Cache::end_frame);
        self.glyphs.masks.end_frame();
    }

    pub(super) fn lower(&mut self, text: &Text, to: &mut Target) -> Result<(), Fault> {
        if !(text.position.is_finite() && text.size.is_finite() && text.transform.is_finite()) {
            return Err(Fault::NonFinite("text"));
        }
        if text.text.len() > MAX_QUADS {
            return Err(Fault::TooLarge);
        }
        let ink = Ink::new(text.color, text.blend);
        if text.size <= 0.0 || ink.is_invisible() || to.region.bounds.is_empty() {
            return Ok(());
        }
        let size = f64::from(text.size);
        let from_ems = Transform { x_axis: [size, 0.0], y_axis: [0.0, size], origin: point(text.position) };
        let to_output = to.camera.after(&text.transform.into()).after(&from_ems);

        let layouts = &mut self.layouts[match text.align {
            Align::Center => 1,
            Align::Right => 2,
            _ => 0,
        }];
        let layout = match layouts.get(text.text.as_str()) {
            Some(layout) => layout,
            None => {
                let layout = TextLayout::new(&text.text, text.align);
                let bytes = text.text.len() + size_of_val(layout.glyphs());
                layouts.insert(text.text.clone(), layout, bytes)
            }
        };
        self.glyphs.lower(layout, &to_output, ink, to)
    }
}

impl Glyphs {
    fn lower(&mut self, layout: &TextLayout, to_output: &Transform, ink: Ink, to: &mut Target) -> Result<(), Fault> {
        let Transform { x_axis, y_axis, .. } = *to_output;
        let em = greater(x_axis[0].abs() + y_axis[0].abs(), x_axis[1].abs() + y_axis[1].abs());
        let matrix = [x_axis, y_axis].map(|axis| axis.map(|n| round(n * SIZE_STEPS)));

        for placed in layout.glyphs() {
            let origin = to_output.point(point(placed.position));
            if pixels_around([origin; 2], em * GLYPH_REACH + 1.0, to.region.bounds).is_empty() {
                continue;
            }
            let shown = if em > MAX_CACHED_EM {
                self.show_huge(placed.glyph, &Transform { origin, ..*to_output }, to)
            } else {
                self.show(placed.glyph, matrix, origin, to)
            };
            if let Some((bounds, paint)) = shown {
                to.add(bounds, ink, Paint::Mask(paint));
                to.check_size()?;
            }
        }
        Ok(())
    }

    #[inline]
    fn show(&mut self, glyph: Glyph, matrix: [[i32; 2]; 2], origin: Point, to: &mut Target) -> Option<Shown> {
        // A level baseline goes between two rows of pixels, where it is sharp.
        let y = if matrix[0][1] == 0 {
            round(origin[1] + 1.0 / 512.0) << SUBPIXEL_BITS
        } else {
            round(origin[1] * SUBPIXELS)
        };
        let at = [round(origin[0] * SUBPIXELS), y];
        let key = GlyphKey { glyph, matrix, subpixel: at.map(|n| n & ((1 << SUBPIXEL_BITS) - 1)) };
        let pixel = IVec2::from(at) >> SUBPIXEL_BITS;

        let entry = match self.masks.get(&key) {
            Some(entry) => entry,
            None => {
                let path = outline(&mut self.outlines, glyph);
                let plan = path.map(|path| (path, plan_mask(path, &key)));
                if plan.is_some_and(|(_, plan)| visible_part(pixel + plan.offset, plan.size, to).is_none()) {
                    return None;
                }
                let entry = plan.and_then(|(path, plan)| {
                    let mask = raster::fill(path, &plan.to_mask, plan.size.as_uvec2())?;
                    Some(GlyphMask { mask, offset: plan.offset, place: u32::MAX })
                });
                let bytes = entry.as_ref().map_or(0, |entry| entry.mask.coverage().len());
                self.masks.insert(key, entry, bytes)
            }
        };
        let GlyphMask { mask, offset, place } = entry.as_mut()?;
        let corner = pixel + *offset;
        let bounds = visible_part(corner, mask.size().as_ivec2(), to)?;
        *place = to.add_mask(mask, *place);
        Some((bounds, MaskPaint { mask: *place, corner }))
    }

    fn show_huge(&mut self, glyph: Glyph, to_output: &Transform, to: &mut Target) -> Option<Shown> {
        let path = outline(&mut self.outlines, glyph)?;
        let bounds = pixels_around(extent(path, to_output), 1.0, to.region.bounds);
        let corner = ivec2(bounds.left.into(), bounds.top.into());
        let size = uvec2(bounds.width() as u32, bounds.height() as u32);
        let mask = raster::fill(path, &moved_back(to_output, corner), size)?;
        Some((bounds, MaskPaint { mask: to.add_mask(&mask, u32::MAX), corner }))
    }
}

/// The pixels that a glyph touches, and its mask.
type Shown = (PixelRect, MaskPaint);

#[derive(Clone, Copy)]
struct MaskPlan {
    to_mask: Transform,
    offset: IVec2,
    size: IVec2,
}

fn plan_mask(path: &Path, key: &GlyphKey) -> MaskPlan {
    let [x_axis, y_axis] = key.matrix.map(|axis| axis.map(|n| f64::from(n) / SIZE_STEPS));
    let transform = Transform { x_axis, y_axis, origin: key.subpixel.map(|n| f64::from(n) / SUBPIXELS) };
    let [min, max] = extent(path, &transform);
    let (offset, end) = (IVec2::from(min.map(|n| n.floor() as i32)), IVec2::from(max.map(|n| n.ceil() as i32)));
    MaskPlan { to_mask: moved_back(&transform, offset), offset, size: end - offset }
}

fn outline(outlines: &mut HashMap<Glyph, Option<Path>>, glyph: Glyph) -> Option<&Path> {
    outlines.entry(glyph).or_insert_with(|| raster::path(&glyph.outline())).as_ref()
}

fn extent(path: &Path, transform: &Transform) -> [Point; 2] {
    let bounds = path.bounds();
    transform.extent([bounds.left().into(), bounds.top().into()], [bounds.right().into(), bounds.bottom().into()])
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
