use std::cell::RefCell;
use std::sync::Arc;

use parley::fontique::{Blob, Collection, CollectionOptions, FontInfoOverride, SourceCache};
use parley::{FontContext, FontFamily, FontFamilyName, Layout, LayoutContext, PositionedLayoutItem, StyleProperty};
use skrifa::instance::{LocationRef, Size};
use skrifa::outline::{DrawSettings, OutlinePen};
use skrifa::{FontRef, GlyphId, MetadataProvider};
use verbatick_math::{Vec2, vec2};

use crate::{Align, PathSegment};

/// The default font, then those that supply the symbols which it lacks. System fonts are never used.
static FONTS: [(&str, &[u8]); 3] = [
    ("default", epaint_default_fonts::UBUNTU_LIGHT),
    ("symbols", epaint_default_fonts::HACK_REGULAR),
    ("pictures", epaint_default_fonts::NOTO_EMOJI_REGULAR),
];

/// Unhinted text scales evenly, so it is laid out at this one size. A power of two divides out exactly.
const LAYOUT_SIZE: f32 = 1024.0;

/// From one baseline to the next, in ems.
const LINE_HEIGHT: f32 = 1.25;

/// From the top of a line to its baseline, in ems. Fixed, so that a symbol from another font never moves its line.
const BASELINE: f32 = 1.0;

/// The width of the longest line of `text` at the font size `size`, and the height of all its lines, each of which is
/// 1.25 × `size`. It is the same on every platform.
pub fn measure_text(text: &str, size: f32) -> Vec2 {
    TextLayout::new(text, Align::Left).size() * size
}

/// Text shaped into glyphs. All its lengths are in ems: multiply them by the font size.
#[derive(Clone, Debug, PartialEq)]
pub struct TextLayout {
    glyphs: Vec<PlacedGlyph>,
    size: Vec2,
}

impl TextLayout {
    /// Lays `text` out with the top of its first line at the origin. A tab is as wide as four spaces.
    pub fn new(text: &str, align: Align) -> Self {
        thread_local! {
            // It holds only fonts and scratch memory, so no call affects another.
            static SHAPER: RefCell<Shaper> = RefCell::new(Shaper::new());
        }
        let mut layout = Self { glyphs: Vec::new(), size: Vec2::ZERO };
        for line in text.split('\n') {
            let line = line.replace('\t', "    ").replace(is_control_or_separator, "");
            let first = layout.glyphs.len();
            let width = SHAPER.with_borrow_mut(|shaper| shaper.shape(&line, &mut layout.glyphs));
            let left = match align {
                Align::Left => 0.0,
                Align::Center => -0.5 * width,
                Align::Right => -width,
            };
            for glyph in &mut layout.glyphs[first..] {
                glyph.position += vec2(left, layout.size.y + BASELINE);
            }
            layout.size = vec2(verbatick_math::max(layout.size.x, width), layout.size.y + LINE_HEIGHT);
        }
        layout
    }

    /// The width of the longest line, and the height of all lines.
    pub fn size(&self) -> Vec2 {
        self.size
    }

    /// The glyphs, line by line from the left.
    pub fn glyphs(&self) -> &[PlacedGlyph] {
        &self.glyphs
    }
}

fn is_control_or_separator(character: char) -> bool {
    character.is_control() || matches!(character, '\u{2028}' | '\u{2029}')
}

/// A glyph in a [`TextLayout`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PlacedGlyph {
    /// Which glyph it is.
    pub glyph: Glyph,
    /// Its origin, on the baseline.
    pub position: Vec2,
}

/// One glyph of one font.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Glyph {
    font: u32,
    index: u32,
}

impl Glyph {
    /// Its unhinted outline in ems, with Y down, to be filled by the non-zero rule. A space has none.
    pub fn outline(self) -> Vec<PathSegment> {
        let mut pen = Pen(Vec::new());
        let font = FontRef::new(FONTS[self.font as usize].1).ok();
        let glyph = font.and_then(|font| font.outline_glyphs().get(GlyphId::new(self.index)));
        let settings = DrawSettings::unhinted(Size::new(LAYOUT_SIZE), LocationRef::default());
        if glyph.is_some_and(|glyph| glyph.draw(settings, &mut pen).is_ok()) { pen.0 } else { Vec::new() }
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

struct Shaper {
    fonts: FontContext,
    /// The id that parley gave each of [`FONTS`].
    font_ids: [u64; FONTS.len()],
    context: LayoutContext<()>,
    layout: Layout<()>,
}

impl Shaper {
    fn new() -> Self {
        let mut collection = Collection::new(CollectionOptions { shared: false, system_fonts: false });
        let font_ids = FONTS.map(|(name, bytes)| {
            let blob = Blob::new(Arc::new(bytes));
            let id = blob.id();
            collection.register_fonts(blob, Some(FontInfoOverride { family_name: Some(name), ..Default::default() }));
            id
        });
        let fonts = FontContext { collection, source_cache: SourceCache::default() };
        Self { fonts, font_ids, context: LayoutContext::new(), layout: Layout::new() }
    }

    /// Adds the glyphs of one line, whose baseline starts at the origin, and returns its width.
    fn shape(&mut self, line: &str, glyphs: &mut Vec<PlacedGlyph>) -> f32 {
        if line.is_empty() {
            return 0.0;
        }
        let families = FONTS.map(|(name, _)| FontFamilyName::named(name));
        let mut builder = self.context.ranged_builder(&mut self.fonts, line, 1.0, false);
        builder.push_default(StyleProperty::FontFamily(FontFamily::List(families[..].into())));
        builder.push_default(StyleProperty::FontSize(LAYOUT_SIZE));
        builder.build_into(&mut self.layout, line);
        self.layout.break_all_lines(None);

        let mut width = 0.0;
        for item in self.layout.lines().flat_map(|line| line.items()) {
            let PositionedLayoutItem::GlyphRun(run) = item else { continue };
            let font = self.font_ids.iter().position(|id| *id == run.run().font().data.id()).unwrap_or(0) as u32;
            for glyph in run.glyphs() {
                let position = vec2(width + glyph.x, glyph.y) / LAYOUT_SIZE;
                glyphs.push(PlacedGlyph { glyph: Glyph { font, index: glyph.id }, position });
                width += glyph.advance;
            }
        }
        width / LAYOUT_SIZE
    }
}
