use std::collections::BTreeMap;
use std::ops::Range;

use serde::{Deserialize, Serialize};
use verbatick_math::{Affine2, Vec2};

use crate::{Blend, Color, FontId, Fonts, TextLayout};

/// Which point of each line of text lies at the text's position.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Align {
    /// Its left end.
    #[default]
    Left,
    /// Its middle.
    Center,
    /// Its right end.
    Right,
}

/// Lines of text. A newline starts another paragraph.
///
/// ```
/// use verbatick_draw::{Align, Color, Text};
/// use verbatick_math::vec2;
///
/// let hint = Text::new("Press ", vec2(160.0, 20.0), 12.0)
///     .span("Space", Color::GOLD)
///     .then(" to jump")
///     .align(Align::Center)
///     .wrap(200.0)
///     .outline(1.0, Color::BLACK);
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Text {
    /// What it says.
    pub text: String,
    /// The top of the first line, at the point that `align` names, before `transform`.
    pub position: Vec2,
    /// The font size: the height of an em.
    pub size: f32,
    /// Each character comes from the first of these that has it, or else from the built-in fonts.
    pub fonts: Vec<FontId>,
    /// How the lines are placed around `position`.
    pub align: Align,
    /// The width past which lines are broken: between words, or within one that is wider than that.
    pub wrap: Option<f32>,
    /// From one baseline to the next, in ems.
    pub line_height: f32,
    /// Space added after each letter, in ems.
    pub letter_spacing: f32,
    /// Whether pixels are covered wholly or not at all, and glyphs start on whole pixels, as a pixel font needs.
    pub crisp: bool,
    /// A border around the glyphs.
    pub outline: Option<TextOutline>,
    /// A copy of the glyphs and their border, behind them.
    pub shadow: Option<TextShadow>,
    /// From the text's coordinates to the pass's.
    pub transform: Affine2,
    /// Its colour, outside any span.
    pub color: Color,
    /// How it combines with what lies behind.
    pub blend: Blend,
    /// The bytes at which the colour changes: to a span's, or back to `color`.
    spans: BTreeMap<usize, Option<Color>>,
}

/// A border that lies outside a text's glyphs.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct TextOutline {
    /// Its thickness, in the text's coordinates. No more than the font size is used.
    pub width: f32,
    /// Its colour.
    pub color: Color,
}

/// A sharp shadow behind a text.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct TextShadow {
    /// From the text to its shadow, in the text's coordinates.
    pub offset: Vec2,
    /// Its colour.
    pub color: Color,
}

impl Text {
    /// White text in the built-in font, whose top-left corner is at `position`.
    pub fn new(text: impl Into<String>, position: Vec2, size: f32) -> Self {
        Self {
            text: text.into(),
            position,
            size,
            fonts: Vec::new(),
            align: Align::Left,
            wrap: None,
            line_height: 1.25,
            letter_spacing: 0.0,
            crisp: false,
            outline: None,
            shadow: None,
            transform: Affine2::IDENTITY,
            color: Color::WHITE,
            blend: Blend::Alpha,
            spans: BTreeMap::new(),
        }
    }

    setters!(align: Align, wrap: impl Into<Option<f32>>, line_height: f32, letter_spacing: f32, crisp: bool);
    setters!(transform: Affine2, color: Color, blend: Blend);

    /// Adds a font. The first is the text's own, and later ones supply the characters that it lacks.
    /// In a game, `Canvas::font` loads a font and gives its id.
    #[must_use]
    pub fn font(mut self, font: FontId) -> Self {
        self.fonts.push(font);
        self
    }

    /// Gives it a border.
    #[must_use]
    pub fn outline(self, width: f32, color: Color) -> Self {
        Self { outline: Some(TextOutline { width, color }), ..self }
    }

    /// Gives it a shadow.
    #[must_use]
    pub fn shadow(self, offset: Vec2, color: Color) -> Self {
        Self { shadow: Some(TextShadow { offset, color }), ..self }
    }

    /// Goes on with more text.
    #[must_use]
    pub fn then(mut self, text: impl AsRef<str>) -> Self {
        self.text.push_str(text.as_ref());
        self
    }

    /// Goes on with text of another colour.
    #[must_use]
    pub fn span(self, text: impl AsRef<str>, color: Color) -> Self {
        let (start, text) = (self.text.len(), text.as_ref());
        self.then(text).color_range(start..start + text.len(), color)
    }

    /// Colours some bytes of the text. Colours never move a glyph, and a ligature takes that of its first letter.
    #[must_use]
    pub fn color_range(mut self, bytes: Range<usize>, color: Color) -> Self {
        if !bytes.is_empty() {
            self.spans.insert(bytes.end, self.span_at(bytes.end));
            self.spans.extract_if(bytes.clone(), |_, _| true).for_each(drop);
            self.spans.insert(bytes.start, Some(color));
        }
        self
    }

    /// The colour of the character that starts at a byte of the text.
    pub fn color_at(&self, byte: usize) -> Color {
        self.span_at(byte).unwrap_or(self.color)
    }

    /// Whether any of it has a colour of its own.
    #[doc(hidden)]
    pub fn has_spans(&self) -> bool {
        !self.spans.is_empty()
    }

    fn span_at(&self, byte: usize) -> Option<Color> {
        self.spans.range(..=byte).next_back().and_then(|(_, color)| *color)
    }

    /// The width of its longest line and the height of all its lines, before `transform`. It is the same on every
    /// platform and at every resolution.
    pub fn measure(&self, fonts: &Fonts) -> Vec2 {
        TextLayout::new(self, fonts).size() * self.size
    }

    /// Whether it holds no NaN and no infinity.
    #[doc(hidden)]
    pub fn is_finite(&self) -> bool {
        let lengths = [self.wrap, self.outline.map(|outline| outline.width)].into_iter().flatten();
        lengths.chain([self.size, self.line_height, self.letter_spacing]).all(f32::is_finite)
            && self.shadow.is_none_or(|shadow| shadow.offset.is_finite())
            && self.position.is_finite()
            && self.transform.is_finite()
    }
}
