//! A page of 16-pixel text that fills the screen. The peers are handed glyphs that are already shaped and placed.

use std::sync::Arc;

use skrifa::{FontRef, MetadataProvider};
use vello_cpu::peniko::{Blob, FontData};
use verbatick_draw::{Color, Fonts, Pass, Text, TextLayout};
use verbatick_math::{Affine2, Rng, Vec2, vec2};

use crate::contenders::{HEIGHT, Scene, Vello, WIDTH, skia_paint, skia_path, vello_color};

const SIZE: f32 = 16.0;
const INK: Color = Color::hex(0xe8e0d0);

/// None has a ligature, so each letter is one glyph.
const WORDS: &str = "The harbour wakes slowly, and quiet boats nudge their ropes while 12 gulls judge every crate; \
    Dozens more wheel above Kestrel Quay, watching six keepers climb toward a lamp";

pub struct Page {
    lines: Vec<Text>,
    font: FontData,
    for_vello: Vec<vello_cpu::Glyph>,
    for_skia: Vec<tiny_skia::Path>,
}

impl Page {
    pub fn new() -> Self {
        let (mut rng, words) = (Rng::new(1), WORDS.split(' ').collect::<Vec<_>>());
        let bytes = epaint_default_fonts::UBUNTU_LIGHT;
        let (font, letters) = (FontData::new(Blob::new(Arc::new(bytes)), 0), FontRef::new(bytes).unwrap().charmap());
        let mut page = Self { lines: Vec::new(), font, for_vello: Vec::new(), for_skia: Vec::new() };
        for top in (0..HEIGHT - 20).step_by(20) {
            let mut line = Text::new("", vec2(8.0, top as f32 + 4.0), SIZE).color(INK);
            while line.measure(&Fonts::new()).x < WIDTH as f32 - 100.0 {
                line.text.extend([rng.pick(&words).unwrap(), " "]);
            }
            let layout = TextLayout::new(&line, &Fonts::new());
            for placed in layout.glyphs() {
                let at = line.position + placed.position * SIZE;
                let (at, id) =
                    (at.with_y(at.y.round()), letters.map(line.text.as_bytes()[placed.byte]).unwrap().to_u32());
                let to_page = Affine2::from_scale_angle_translation(Vec2::splat(SIZE), 0.0, at);
                if let Some(path) = skia_path(&layout.outline(placed.glyph).transformed(to_page)) {
                    page.for_skia.push(path);
                    page.for_vello.push(vello_cpu::Glyph { id, x: at.x, y: at.y });
                }
            }
            page.lines.push(line);
        }
        page
    }
}

impl Scene for Page {
    /// Thin stems are sampled and placed differently by each.
    fn same_picture(&self) -> (u8, f64) {
        (160, 3.0)
    }

    fn ours(&self, _: u32, pass: &mut Pass) {
        pass.commands.extend(self.lines.iter().cloned().map(Into::into));
    }

    fn vello(&self, _: u32, Vello { context, resources, glyph_atlas, .. }: &mut Vello) {
        context.set_paint(vello_color(INK));
        let run = context.glyph_run(resources, &self.font).font_size(SIZE).hint(false).atlas_cache(*glyph_atlas);
        run.fill_glyphs(self.for_vello.iter().copied()).unwrap();
    }

    fn tiny_skia(&self, _: u32, target: &mut tiny_skia::Pixmap) {
        let paint = skia_paint(INK);
        for path in &self.for_skia {
            target.fill_path(path, &paint, tiny_skia::FillRule::Winding, tiny_skia::Transform::identity(), None);
        }
    }
}
