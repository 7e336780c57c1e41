//! Text to quads, one mask for each glyph: first the shadows, then the borders, then the glyphs themselves.

mod glyphs;
mod stamp;

use verbatick_draw::{Blend, Color, Font, Fonts, Text, TextLayout};
use verbatick_math::{Vec2, clamp};

use self::glyphs::Glyphs;
use self::stamp::{BORDER_STEPS, Cut};
use super::cache::Cache;
use super::geometry::{Transform, point};
use super::{Fault, Ink, Target};
use crate::MAX_QUADS;

const LAYOUT_BUDGET: usize = 4 << 20;

pub(super) struct TextCaches {
    fonts: Fonts,
    layouts: Cache<Vec<u8>, TextLayout>,
    /// All that the latest layout depends on.
    key: Vec<u8>,
    glyphs: Glyphs,
}

impl TextCaches {
    pub(super) fn new() -> Self {
        Self { fonts: Fonts::new(), layouts: Cache::new(LAYOUT_BUDGET), key: Vec::new(), glyphs: Glyphs::new() }
    }

    pub(super) fn bytes(&self) -> usize {
        self.layouts.bytes() + self.glyphs.bytes()
    }

    pub(super) fn begin_frame(&mut self, fonts: &Fonts) {
        // A layout keeps its fonts alive, so none may outlast a font's replacement.
        let is_kept = |(id, font)| fonts.get(id).map(Font::revision) == Some(Font::revision(font));
        if !self.fonts.iter().all(is_kept) {
            self.layouts = Cache::new(LAYOUT_BUDGET);
        }
        self.fonts = fonts.clone();
    }

    pub(super) fn end_frame(&mut self) {
        self.layouts.end_frame();
        self.glyphs.end_frame();
    }

    pub(super) fn lower(&mut self, text: &Text, to: &mut Target) -> Result<(), Fault> {
        if !text.is_finite() {
            return Err(Fault::NonFinite("text"));
        }
        if text.text.len() > MAX_QUADS {
            return Err(Fault::TooLarge);
        }
        if text.size <= 0.0 || to.region.bounds.is_empty() {
            return Ok(());
        }
        self.write_key(text);
        let layout = match self.layouts.get(&self.key[..]) {
            Some(layout) => layout,
            None => {
                let layout = TextLayout::new(text, &self.fonts);
                let bytes = self.key.len() + layout.heap_bytes();
                self.layouts.insert(self.key.clone(), layout, bytes)
            }
        };

        let (size, to_pass) = (f64::from(text.size), to.camera.after(&text.transform.into()));
        let to_output =
            to_pass.after(&Transform { x_axis: [size, 0.0], y_axis: [0.0, size], origin: point(text.position) });
        let mut draw = |offset: Vec2, cut: Cut, color: Option<Color>| {
            let ink_at = |byte: usize| Ink::new(color.unwrap_or_else(|| text.color_at(byte)), text.blend);
            let only_ink = (color.is_some() || !text.has_spans()).then(|| ink_at(0));
            let ink_at = |byte| only_ink.unwrap_or_else(|| ink_at(byte));
            self.glyphs.lower(layout, &to_output, to_pass.vector(point(offset)), cut, &ink_at, to)
        };

        let plain = Cut { border: 0, is_hollow: false, is_crisp: text.crisp };
        let border =
            text.outline.map_or(0, |outline| (clamp(outline.width / text.size, 0.0, 1.0) * BORDER_STEPS + 0.5) as u16);
        if let Some(shadow) = text.shadow {
            draw(shadow.offset, Cut { border, ..plain }, Some(shadow.color))?;
        }
        if let Some(outline) = text.outline.filter(|_| border > 0) {
            // Behind opaque glyphs it is solid, since two edges that each cover part of a pixel would leave a seam.
            let is_opaque = |byte| text.color_at(byte).a == 255 && text.blend == Blend::Alpha;
            let is_hollow = !layout.glyphs().iter().all(|glyph| is_opaque(glyph.byte));
            draw(Vec2::ZERO, Cut { border, is_hollow, ..plain }, Some(outline.color))?;
        }
        draw(Vec2::ZERO, plain, None)
    }

    fn write_key(&mut self, text: &Text) {
        let wrap = text.wrap.map_or(f32::INFINITY, |width| width / text.size);
        let key = &mut self.key;
        key.clear();
        key.extend([wrap, text.line_height, text.letter_spacing].map(f32::to_le_bytes).as_flattened());
        key.push(text.align as u8);
        key.extend(text.text.len().to_le_bytes());
        key.extend(text.text.as_bytes());
        key.extend(
            text.fonts.iter().filter_map(|id| self.fonts.get(*id)).flat_map(|font| font.revision().to_le_bytes()),
        );
    }
}
