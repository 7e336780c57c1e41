//! Shapes a paragraph and breaks it into lines, with parley.

use std::cell::RefCell;
use std::collections::BTreeSet;

use parley::fontique::{Collection, CollectionOptions, FontInfoOverride, SourceCache};
use parley::{FontContext, FontFamily, FontFamilyName, Layout, LayoutContext, OverflowWrap, StyleProperty};

use crate::Font;

/// Unhinted text scales evenly, so it is laid out at this one size. A power of two divides out exactly.
pub(super) const LAYOUT_SIZE: f32 = 1024.0;

/// A thread that has met more fonts than this forgets them, so that those which were replaced are freed.
const MAX_KNOWN_FONTS: usize = 32;

/// Lends the lines of `paragraph`, at [`LAYOUT_SIZE`]. `wrap` and `letter_spacing` are in ems.
pub(super) fn shape(
    paragraph: &str,
    fonts: &[Font],
    wrap: Option<f32>,
    letter_spacing: f32,
    read: impl FnOnce(&Layout<()>),
) {
    thread_local! {
        // It holds only fonts and scratch memory, so no call affects another.
        static SHAPER: RefCell<Shaper> = RefCell::new(Shaper::new());
    }
    SHAPER.with_borrow_mut(|shaper| {
        let names = shaper.register(fonts);
        let families: Vec<_> = names.iter().map(|name| FontFamilyName::named(name)).collect();
        let mut builder = shaper.context.ranged_builder(&mut shaper.fonts, paragraph, 1.0, false);
        builder.push_default(StyleProperty::FontFamily(FontFamily::List(families.into())));
        builder.push_default(StyleProperty::FontSize(LAYOUT_SIZE));
        builder.push_default(StyleProperty::LetterSpacing(letter_spacing * LAYOUT_SIZE));
        builder.push_default(StyleProperty::OverflowWrap(OverflowWrap::BreakWord));
        builder.build_into(&mut shaper.layout, paragraph);
        // A little more, so that text wrapped at the width that it measures is not broken by rounding.
        shaper.layout.break_all_lines(wrap.map(|width| width * (LAYOUT_SIZE * 1.000_02)));
        read(&shaper.layout);
    });
}

struct Shaper {
    fonts: FontContext,
    /// The revisions of the fonts in `fonts`.
    known: BTreeSet<u64>,
    context: LayoutContext<()>,
    layout: Layout<()>,
}

impl Shaper {
    fn new() -> Self {
        let collection = Collection::new(CollectionOptions { shared: false, system_fonts: false });
        let fonts = FontContext { collection, source_cache: SourceCache::default() };
        Self { fonts, known: BTreeSet::new(), context: LayoutContext::new(), layout: Layout::new() }
    }

    /// Makes each font a family of its own, and returns their names.
    fn register(&mut self, fonts: &[Font]) -> Vec<String> {
        if self.known.len() > MAX_KNOWN_FONTS && fonts.iter().any(|font| !self.known.contains(&font.revision())) {
            *self = Self::new();
        }
        let register = |font: &Font| {
            let name = font.revision().to_string();
            if self.known.insert(font.revision()) {
                // As a regular face, whatever it is, so that parley neither varies it nor fakes a style.
                let (width, style, weight) = Default::default();
                let (width, style, weight) = (Some(width), Some(style), Some(weight));
                let info = FontInfoOverride { family_name: Some(&name), width, style, weight, axes: None };
                self.fonts.collection.register_fonts(font.blob.clone(), Some(info));
            }
            name
        };
        fonts.iter().map(register).collect()
    }
}
