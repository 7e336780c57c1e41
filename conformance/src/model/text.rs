//! What text means.

use verbatick_draw::{Fonts, PathSegment, Text, TextLayout};
use verbatick_math::{Affine2, Rect, Vec2, vec2};

use super::{Model, SAMPLES, premultiplied};

/// How far a glyph may be from a pixel's true coverage. It is placed only to a quarter of a pixel.
const GLYPH_EDGE: f32 = 0.25;

impl Model {
    /// Fills the outlines with plain tiny-skia, enlarged and not smoothed.
    pub(super) fn text(&mut self, text: &Text, to_output: Affine2, fonts: &Fonts) {
        let is_plain = text.outline.is_none() && text.shadow.is_none() && !text.crisp && !text.has_spans();
        assert!(is_plain, "a case with styled text has a model of its own");
        let layout = TextLayout::new(text, fonts);
        let mut path = tiny_skia::PathBuilder::new();
        for placed in layout.glyphs() {
            let mut origin = to_output.transform_point2(text.position + placed.position * text.size);
            if to_output.x_axis.y == 0.0 {
                origin.y = origin.y.round();
            }
            let place = |point: Vec2| (origin + to_output.transform_vector2(point * text.size)) * SAMPLES as f32;
            for segment in layout.outline(placed.glyph).segments() {
                match *segment {
                    PathSegment::MoveTo(to) => path.move_to(place(to).x, place(to).y),
                    PathSegment::LineTo(to) => path.line_to(place(to).x, place(to).y),
                    PathSegment::QuadTo(a, to) => path.quad_to(place(a).x, place(a).y, place(to).x, place(to).y),
                    PathSegment::CubicTo(a, b, to) => {
                        let [a, b, to] = [a, b, to].map(place);
                        path.cubic_to(a.x, a.y, b.x, b.y, to.x, to.y);
                    }
                    PathSegment::Close => path.close(),
                }
            }
        }
        let fine = self.size * SAMPLES;
        let (Some(path), Some(mut mask)) = (path.finish(), tiny_skia::Mask::new(fine.x, fine.y)) else { return };
        mask.fill_path(&path, tiny_skia::FillRule::Winding, false, tiny_skia::Transform::identity());
        let inside = |point: Vec2| {
            let at = (point * SAMPLES as f32).as_uvec2().min(fine - 1);
            mask.data()[(at.y * fine.x + at.x) as usize] != 0
        };
        let (min, max) =
            (vec2(path.bounds().left(), path.bounds().top()), vec2(path.bounds().right(), path.bounds().bottom()));
        let rect = Rect { min: min / SAMPLES as f32, max: max / SAMPLES as f32 };
        self.figure(rect, Affine2::IDENTITY, premultiplied(text.color, text.blend), GLYPH_EDGE, inside);
    }
}
