use skrifa::instance::{LocationRef, Size};
use skrifa::outline::{DrawSettings, OutlinePen};
use skrifa::{FontRef, GlyphId, MetadataProvider};
use verbatick_math::{Vec2, vec2};

use super::shaper::LAYOUT_SIZE;
use crate::{Font, Outline, PathSegment};

/// A glyph in a [`TextLayout`](crate::TextLayout).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PlacedGlyph {
    /// Which glyph it is.
    pub glyph: Glyph,
    /// Its origin, on the baseline.
    pub position: Vec2,
    /// The byte of the text at which its first character starts.
    pub byte: usize,
}

/// One glyph of one font. It holds the font's [`Font::revision`], so it must never reach game state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Glyph {
    pub(super) font: u64,
    pub(super) index: u32,
}

/// A damaged glyph has no outline.
pub(super) fn outline(font: &Font, index: u32) -> Outline {
    let mut pen = Pen(Vec::new());
    let font = FontRef::from_index(font.bytes(), 0).ok();
    let glyph = font.and_then(|font| font.outline_glyphs().get(GlyphId::new(index)));
    let settings = DrawSettings::unhinted(Size::new(LAYOUT_SIZE), LocationRef::default());
    if glyph.is_some_and(|glyph| glyph.draw(settings, &mut pen).is_ok()) {
        pen.0.into_iter().collect()
    } else {
        Outline::new()
    }
}

struct Pen(Vec<PathSegment>);

fn in_ems(x: f32, y: f32) -> Vec2 {
    vec2(x, -y) / LAYOUT_SIZE
}

impl OutlinePen for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.push(PathSegment::MoveTo(in_ems(x, y)));
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.push(PathSegment::LineTo(in_ems(x, y)));
    }

    fn quad_to(&mut self, x0: f32, y0: f32, x: f32, y: f32) {
        self.0.push(PathSegment::QuadTo(in_ems(x0, y0), in_ems(x, y)));
    }

    fn curve_to(&mut self, x0: f32, y0: f32, x1: f32, y1: f32, x: f32, y: f32) {
        self.0.push(PathSegment::CubicTo(in_ems(x0, y0), in_ems(x1, y1), in_ems(x, y)));
    }

    fn close(&mut self) {
        self.0.push(PathSegment::Close);
    }
}
