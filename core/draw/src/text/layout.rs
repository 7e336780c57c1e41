use std::ops::Range;

use verbatick_math::{Rect, Vec2, clamp, max, vec2};

use super::font::BUILT_IN;
use super::glyph;
use super::shaper::{LAYOUT_SIZE, shape};
use crate::{Align, Font, Fonts, Glyph, Outline, PlacedGlyph, Text};

/// From the middle of a line down to its baseline, in ems. Fixed, so that a glyph from another font never moves its line.
const BELOW_MIDDLE: f32 = 0.375;

/// The most ems of letter spacing, either way.
const MAX_SPACING: f32 = 1024.0;

/// A [`Text`], shaped into glyphs and lines. Its lengths are in ems, from the text's position: multiply them by the font
/// size. Places in the text are byte offsets.
#[derive(Clone, Debug, PartialEq)]
pub struct TextLayout {
    fonts: Vec<Font>,
    glyphs: Vec<PlacedGlyph>,
    graphemes: Vec<Grapheme>,
    /// Never empty.
    lines: Vec<Line>,
    line_height: f32,
    width: f32,
}

/// What a reader takes for one letter. A caret never lies within one.
#[derive(Clone, Debug, PartialEq)]
struct Grapheme {
    bytes: Range<usize>,
    /// Where reading it starts and ends. The end is to the left in right-to-left text.
    edges: [f32; 2],
}

#[derive(Clone, Debug, PartialEq)]
struct Line {
    first_byte: usize,
    /// From the left.
    graphemes: Range<usize>,
}

impl TextLayout {
    /// Lays `text` out. A tab is as wide as four spaces, and other control characters are left out.
    pub fn new(text: &Text, fonts: &Fonts) -> Self {
        let fonts: Vec<Font> = text.fonts.iter().filter_map(|id| fonts.get(*id)).chain(&*BUILT_IN).cloned().collect();
        let (glyphs, graphemes, lines) = Default::default();
        let mut layout =
            Self { fonts: fonts.clone(), glyphs, graphemes, lines, line_height: text.line_height, width: 0.0 };
        let wrap = text.wrap.map(|width| max(width / text.size, 0.0));
        let spacing =
            if text.letter_spacing.is_nan() { 0.0 } else { clamp(text.letter_spacing, -MAX_SPACING, MAX_SPACING) };

        let mut first_byte = 0;
        for paragraph in text.text.split('\n') {
            let (shown, sources) = printable(paragraph, first_byte);
            if shown.is_empty() {
                layout.lines.push(Line { first_byte, graphemes: layout.graphemes.len()..layout.graphemes.len() });
            } else {
                shape(&shown, &fonts, wrap, spacing, |shaped| {
                    shaped.lines().for_each(|line| layout.add_line(&line, shaped.is_rtl(), &sources, text.align));
                });
            }
            first_byte += paragraph.len() + 1;
        }
        layout
    }

    fn add_line(&mut self, line: &parley::Line<()>, is_rtl: bool, sources: &[usize], align: Align) {
        let metrics = line.metrics();
        // The space at which a line was broken takes no room.
        let is_broken = line.text_range().end + 1 < sources.len();
        let hanging = if is_broken { metrics.hanging_advance / LAYOUT_SIZE } else { 0.0 };
        let width = metrics.advance / LAYOUT_SIZE - hanging;
        let left = match align {
            Align::Left => 0.0,
            Align::Center => -0.5 * width,
            Align::Right => -width,
        };
        let baseline = (self.lines.len() as f32 + 0.5) * self.line_height + BELOW_MIDDLE;
        let (first, mut pen) = (self.graphemes.len(), if is_rtl { left - hanging } else { left });

        for run in line.runs() {
            let (font, mut ligature_left) = (run.font().data.id(), pen);
            for cluster in run.visual_clusters() {
                let bytes = sources[cluster.text_range().start]..sources[cluster.text_range().end];
                // A ligature's glyphs come with its first letter, which from the right is the last to be met.
                let mut x = if run.is_rtl() { ligature_left } else { pen };
                for glyph in cluster.glyphs() {
                    let position = vec2(x, baseline) + vec2(glyph.x, glyph.y) / LAYOUT_SIZE;
                    self.glyphs.push(PlacedGlyph {
                        glyph: Glyph { font, index: glyph.id },
                        position,
                        byte: bytes.start,
                    });
                    x += glyph.advance / LAYOUT_SIZE;
                }
                let right = pen + cluster.advance() / LAYOUT_SIZE;
                self.add_grapheme(first, bytes, if run.is_rtl() { [right, pen] } else { [pen, right] });
                pen = right;
                if !cluster.is_ligature_continuation() {
                    ligature_left = pen;
                }
            }
        }
        self.lines.push(Line { first_byte: sources[line.text_range().start], graphemes: first..self.graphemes.len() });
        self.width = max(self.width, width);
    }

    /// The spaces of a tab come to one grapheme.
    fn add_grapheme(&mut self, line_start: usize, bytes: Range<usize>, edges: [f32; 2]) {
        match self.graphemes[line_start..].last_mut() {
            Some(last) if last.bytes.start == bytes.start => {
                let right_edge = usize::from(edges[0] < edges[1]);
                (last.bytes.end, last.edges[right_edge]) = (last.bytes.end.max(bytes.end), edges[right_edge]);
            }
            _ => self.graphemes.push(Grapheme { bytes, edges }),
        }
    }

    /// The width of the longest line, and the height of all lines.
    pub fn size(&self) -> Vec2 {
        vec2(self.width, self.lines.len() as f32 * self.line_height)
    }

    /// The number of lines, which is at least one.
    pub fn line_count(&self) -> usize {
        self.lines.len()
    }

    /// The glyphs, line by line from the left.
    pub fn glyphs(&self) -> &[PlacedGlyph] {
        &self.glyphs
    }

    /// The unhinted outline of one of its glyphs, to be filled by the non-zero rule. A space has none.
    pub fn outline(&self, glyph: Glyph) -> Outline {
        let font = self.fonts.iter().find(|font| font.revision() == glyph.font);
        font.map_or_else(Outline::new, |font| glyph::outline(font, glyph.index))
    }

    /// How far a glyph may reach from its origin along either axis, by what its fonts say.
    #[doc(hidden)]
    pub fn reach(&self) -> f32 {
        self.fonts.iter().map(|font| font.reach).fold(0.0, max)
    }

    /// The bytes of memory that it holds, apart from its fonts'.
    #[doc(hidden)]
    pub fn heap_bytes(&self) -> usize {
        size_of_val(&*self.fonts)
            + size_of_val(&*self.glyphs)
            + size_of_val(&*self.graphemes)
            + size_of_val(&*self.lines)
    }

    /// Where the caret stands before the grapheme that holds `byte`, or after the last of a paragraph: a rectangle
    /// with no width, as high as its line.
    pub fn caret(&self, byte: usize) -> Rect {
        let row = self.lines.partition_point(|line| line.first_byte <= byte).saturating_sub(1);
        let earlier = self.graphemes_in(row).iter().filter(|grapheme| grapheme.bytes.start <= byte);
        let nearest = earlier.max_by_key(|grapheme| grapheme.bytes.start);
        self.stretch(row, [nearest.map_or(0.0, |grapheme| grapheme.edges[usize::from(byte >= grapheme.bytes.end)]); 2])
    }

    /// The place in the text whose caret is nearest to a point, on the line nearest to it.
    pub fn byte_at(&self, point: Vec2) -> usize {
        let row = ((point.y / self.line_height) as usize).min(self.lines.len() - 1);
        let next_line = self.lines.get(row + 1).map(|line| line.first_byte);
        let graphemes = self.graphemes_in(row);
        // The end of a broken line is the start of the next, so it is not on this one.
        let last = graphemes.iter().max_by_key(|grapheme| grapheme.bytes.end);
        let end = last.map(|last| (last.bytes.end, last.edges[1])).filter(|(byte, _)| Some(*byte) != next_line);
        let carets = graphemes.iter().map(|grapheme| (grapheme.bytes.start, grapheme.edges[0])).chain(end);
        let nearest = carets.min_by(|a, b| (a.1 - point.x).abs().total_cmp(&(b.1 - point.x).abs()));
        nearest.map_or(self.lines[row].first_byte, |(byte, _)| byte)
    }

    /// The rectangles that highlight some bytes of the text. Where directions mix, a line may have several.
    pub fn selection(&self, bytes: Range<usize>) -> Vec<Rect> {
        let is_selected = |grapheme: &Grapheme| bytes.contains(&grapheme.bytes.start);
        let runs = (0..self.lines.len()).flat_map(|row| {
            let runs = self.graphemes_in(row).split(|grapheme| !is_selected(grapheme));
            runs.filter_map(move |run| Some((row, run.first()?.edges, run.last()?.edges)))
        });
        runs.map(|(row, left, right)| {
            self.stretch(row, [verbatick_math::min(left[0], left[1]), max(right[0], right[1])])
        })
        .collect()
    }

    fn graphemes_in(&self, row: usize) -> &[Grapheme] {
        &self.graphemes[self.lines[row].graphemes.clone()]
    }

    fn stretch(&self, row: usize, [left, right]: [f32; 2]) -> Rect {
        let top = row as f32 * self.line_height;
        Rect { min: vec2(left, top), max: vec2(right, top + self.line_height) }
    }
}

/// What is shaped of a paragraph that starts at `first_byte` of its text, and the byte of the text that each of its
/// bytes, and its end, comes from.
fn printable(paragraph: &str, first_byte: usize) -> (String, Vec<usize>) {
    let (mut shown, mut sources, mut end) = (String::new(), Vec::new(), first_byte);
    for (offset, character) in paragraph.char_indices() {
        match character {
            '\t' => shown.push_str("    "),
            _ if character.is_control() || matches!(character, '\u{2028}' | '\u{2029}') => continue,
            _ => shown.push(character),
        }
        sources.resize(shown.len(), first_byte + offset);
        end = first_byte + offset + character.len_utf8();
    }
    sources.push(end);
    (shown, sources)
}
