//! Text in a font of square cells, so that where each glyph belongs is worked out on paper, to the pixel.
//!
//! At size 8 a cell is a pixel, a line is 10 high, and its baseline lies 8 below its top. Latin letters are 4 apart,
//! `i` takes 2 and the ligature 5; א and ב take 5 and ג 4; CJK takes 8.

use verbatick_draw::{Align, Color, Text};
use verbatick_math::{Affine2, UVec2, Vec2, max, min, vec2};

use super::font_file::{DISC_RADIUS, cells, open_type, true_type};
use super::{NIGHT, turned};
use crate::scene::Scene;

case_list! {
    Exact: [
        text_kerning_and_ligatures, text_right_to_left, text_wrapped, text_cjk_wrapped, text_spans,
        text_crisp_outline_and_shadow,
    ]
    Blended: [text_hollow, text_open_type, text_zoomed_and_turned]
}

const WHITE: Color = Color::WHITE;

fn scene(width: u32, height: u32) -> Scene {
    let mut scene = Scene::sized(width, height, NIGHT);
    scene.list.fonts.insert("cells.ttf", true_type());
    scene.list.fonts.insert("cells.otf", open_type());
    scene
}

fn text(text: &str, x: f32, y: f32) -> Text {
    Text::new(text, vec2(x, y), 8.0).font("cells.ttf".into())
}

/// Glyphs of one colour along a baseline: which they are, and the left side of each.
type Row = (&'static str, &'static [i16], i16, Color);

/// The top-left corner of each of a row's cells.
fn corners((characters, lefts, baseline, _): Row, cell: f32) -> Vec<Vec2> {
    assert_eq!(characters.chars().count(), lefts.len());
    let placed = characters.chars().zip(lefts).flat_map(|(character, left)| {
        cells(character).map(move |(x, y)| vec2((*left).into(), baseline.into()) + vec2(x.into(), y.into()) * cell)
    });
    placed.collect()
}

impl Scene {
    /// Requires exactly these rows, later ones on top. Each has a size of cell, and pixels by which its cells grow.
    fn shows_grown(mut self, rows: impl IntoIterator<Item = (Row, f32, f32)>) -> Self {
        let rows: Vec<_> = rows.into_iter().map(|(row, cell, by)| (corners(row, cell), row.3, cell, by)).collect();
        self.model(move |at| {
            let top = rows.iter().rev().find(|(corners, _, cell, by)| {
                corners
                    .iter()
                    .any(|corner| (at.as_vec2() + 0.5 - corner - cell / 2.0).abs().max_element() < cell / 2.0 + by)
            });
            Some((top.map_or(NIGHT, |row| row.1).to_array(), 0))
        });
        self
    }

    fn shows(self, rows: &[Row]) -> Self {
        self.shows_grown(rows.iter().map(|row| (*row, 1.0, 0.0)))
    }

    /// Requires the mean of `color_at` over each pixel: exactly where that is even, and nearly at an edge.
    fn shows_smoothly(mut self, color_at: impl Fn(Vec2) -> Color + 'static) -> Self {
        self.model(move |at: UVec2| {
            let grid = |spread: f32| {
                (0..64).map(move |n| at.as_vec2() + 0.5 + (vec2((n % 8) as f32, (n / 8) as f32) - 3.5) * spread)
            };
            let colors: Vec<_> = grid(1.0 / 8.0).map(&color_at).collect();
            let mean =
                |channel: usize| colors.iter().map(|color| u32::from(color.to_array()[channel])).sum::<u32>() / 64;
            let is_even = grid(1.0 / 5.0).all(|point| color_at(point) == colors[0]);
            Some((std::array::from_fn(|channel| mean(channel) as u8), if is_even { 0 } else { 56 }))
        });
        self
    }
}

/// From a point to the nearest of some cells.
fn distance(point: Vec2, corners: &[Vec2], cell: f32) -> f32 {
    corners.iter().map(|corner| point.distance(point.clamp(*corner, corner + cell))).fold(f32::MAX, min)
}

fn text_kerning_and_ligatures() -> Scene {
    let mut scene = scene(40, 32);
    scene.draw(text("LTLH\nfif i", 2.0, 0.0)).draw(text("HAT", 2.0, 20.0).letter_spacing(0.25));
    scene.shows(&[("LTLH", &[2, 5, 9, 13], 8, WHITE), ("ﬁfi", &[2, 7, 15], 18, WHITE), ("HAT", &[2, 8, 14], 28, WHITE)])
}

/// A paragraph runs the way of its first letter.
fn text_right_to_left() -> Scene {
    let mut scene = scene(48, 44);
    scene.draw(text("HA אבג T\nאב HA ג", 2.0, 0.0));
    scene.draw(text("אב גא בג", 46.0, 20.0).align(Align::Right).wrap(25.0));
    scene.shows(&[
        ("HAגבאT", &[2, 6, 14, 18, 23, 32], 8, WHITE),
        ("גHAבא", &[2, 10, 14, 22, 27], 18, WHITE),
        ("אגבא", &[23, 28, 36, 41], 28, WHITE),
        ("גב", &[37, 41], 38, WHITE),
    ])
}

/// The space at a break takes no room, and a word that is too long is broken.
fn text_wrapped() -> Scene {
    let mut scene = scene(80, 32);
    for (x, align) in [(2.0, Align::Left), (40.0, Align::Center), (78.0, Align::Right)] {
        scene.draw(text("HA AH HHHHAAH", x, 0.0).wrap(20.0).align(align));
    }
    scene.shows(&[
        ("HAAHHAAHHAAH", &[2, 6, 14, 18, 30, 34, 42, 46, 58, 62, 70, 74], 8, WHITE),
        ("HHHHAHHHHAHHHHA", &[2, 6, 10, 14, 18, 30, 34, 38, 42, 46, 58, 62, 66, 70, 74], 18, WHITE),
        ("AHAHAH", &[2, 6, 36, 40, 70, 74], 28, WHITE),
    ])
}

/// Lines break between any two characters, but none starts with a comma.
fn text_cjk_wrapped() -> Scene {
    let mut scene = scene(32, 40);
    scene.draw(text("日本日本日本、日", 2.0, 0.0).wrap(26.0).line_height(1.5));
    scene.shows(&[
        ("日本日", &[2, 10, 18], 9, WHITE),
        ("本日", &[2, 10], 21, WHITE),
        ("本、日", &[2, 10, 18], 33, WHITE),
    ])
}

/// Colours disturb neither kerning nor direction.
fn text_spans() -> Scene {
    let (red, gold) = (Color::RED, Color::GOLD);
    let mut scene = scene(40, 22);
    scene.draw(text("L", 2.0, 0.0).span("THAT", red).then("H\nא").span("ב", gold).then("ג").color_range(2..4, gold));
    scene.shows(&[
        ("LH", &[2, 21], 8, WHITE),
        ("TT", &[5, 17], 8, red),
        ("HA", &[9, 13], 8, gold),
        ("גא", &[2, 11], 18, WHITE),
        ("ב", &[6], 18, gold),
    ])
}

fn text_crisp_outline_and_shadow() -> Scene {
    let mut scene = scene(48, 26);
    let text = Text::new("LAT", vec2(4.2, 0.0), 16.0).font("cells.ttf".into()).crisp(true);
    scene.draw(text.outline(1.0, Color::RED).shadow(vec2(2.0, 3.0), Color::BLACK));
    scene.shows_grown([
        (("LAT", &[6, 14, 22][..], 19, Color::BLACK), 2.0, 1.0),
        (("LAT", &[4, 12, 20], 16, Color::RED), 2.0, 1.0),
        (("LAT", &[4, 12, 20], 16, WHITE), 2.0, 0.0),
    ])
}

/// The border does not show through glyphs that are not opaque.
fn text_hollow() -> Scene {
    let mut scene = scene(56, 36);
    scene.draw(
        Text::new("HT", vec2(6.0, -10.0), 40.0)
            .font("cells.ttf".into())
            .color(Color::TRANSPARENT)
            .outline(2.0, Color::GOLD),
    );
    let corners = corners(("HT", &[6, 26], 30, WHITE), 5.0);
    scene.shows_smoothly(move |point| match distance(point, &corners, 5.0) {
        0.0 | 2.0.. => NIGHT,
        _ => Color::GOLD,
    })
}

fn text_open_type() -> Scene {
    let mut scene = scene(84, 40);
    scene.draw(Text::new("OLT", vec2(4.0, -4.0), 40.0).font("cells.otf".into()).outline(2.0, Color::RED));
    let (corners, radius) = (corners(("LT", &[39, 54], 36, WHITE), 5.0), f32::from(DISC_RADIUS) * 5.0);
    let to_disc = move |point: Vec2| max(point.distance(vec2(4.0 + radius, 36.0 - radius)) - radius, 0.0);
    scene.shows_smoothly(move |point| match min(to_disc(point), distance(point, &corners, 5.0)) {
        0.0 => WHITE,
        ..2.0 => Color::RED,
        _ => NIGHT,
    })
}

/// Tiny text under a camera that enlarges it 50 times has edges no wider than a pixel.
fn text_zoomed_and_turned() -> Scene {
    let (mut scene, camera) = (scene(72, 64), turned(30.0, 32.0, -10.0));
    scene.pass().transform = camera * Affine2::from_scale(Vec2::splat(50.0));
    scene.draw(Text::new("HA", Vec2::ZERO, 0.96).font("cells.ttf".into()));
    let corners = corners(("HA", &[0, 24], 48, WHITE), 6.0);
    scene.shows_smoothly(move |point| match distance(camera.inverse().transform_point2(point), &corners, 6.0) {
        0.0 => WHITE,
        _ => NIGHT,
    })
}
