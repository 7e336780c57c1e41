//! Text in the built-in fonts.

use verbatick_draw::{Align, Blend, Color, Text};
use verbatick_math::{Affine2, vec2};

use super::{NIGHT, rect, turned};
use crate::scene::Scene;

case_list! {
    Blended: [text_sizes, text_aligned_lines, text_colors, text_turned, text_symbols, text_clipped, text_huge]
}

fn text_sizes() -> Scene {
    let mut scene = Scene::sized(160, 72, NIGHT);
    for (top, size) in [(1.0, 8.0), (11.2, 11.5), (25.0, 16.0)] {
        scene.draw(Text::new("Waltz, bad nymph 0123", vec2(2.3, top), size));
    }
    scene.draw(Text::new("AVé fig", vec2(2.0, 38.0), 28.0)).probe(159, 71, NIGHT);
    scene
}

/// A full block is 0.6 em wide, and a line 1.25 em high.
fn text_aligned_lines() -> Scene {
    let mut scene = Scene::sized(120, 56, NIGHT);
    for (x, align) in [(2.0, Align::Left), (60.0, Align::Center), (118.0, Align::Right)] {
        scene.draw(Text::new("█\nabc", vec2(x, 2.0), 20.0).align(align));
    }
    for (inside, outside) in [(3, 15), (55, 52), (64, 67), (116, 104)] {
        scene.probe(inside, 14, Color::WHITE).probe(outside, 14, NIGHT);
    }
    scene
}

fn text_colors() -> Scene {
    let mut scene = Scene::sized(96, 72, Color::rgb(0, 0, 200));
    let text = |top| Text::new("█ Colour", vec2(2.0, top), 18.0);
    scene.draw(text(0.0).color(Color::GOLD)).probe(7, 12, Color::GOLD);
    scene.draw(text(24.0).color(Color::rgba(255, 0, 0, 153))).probe(7, 36, Color::rgb(153, 0, 80));
    scene.draw(text(48.0).color(Color::GREEN).blend(Blend::Additive)).probe(7, 60, Color::rgb(0, 255, 200));
    scene
}

fn text_turned() -> Scene {
    let mut scene = Scene::sized(96, 72, NIGHT);
    let text = Text::new("█ Turn", vec2(0.0, 0.0), 18.0);
    scene.draw(text.clone().transform(turned(25.0, 36.0, 0.0))).probe(36, 13, Color::WHITE);
    scene.draw(text.clone().transform(turned(-90.0, 0.0, 66.0))).probe(12, 61, Color::WHITE);
    scene.draw(text.transform(turned(0.0, 92.0, 48.0) * Affine2::from_scale(vec2(-1.0, 1.0)))).probe(
        87,
        60,
        Color::WHITE,
    );
    scene
}

/// From the fonts behind the default one, and a box for what none of them has.
fn text_symbols() -> Scene {
    let mut scene = Scene::sized(128, 56, NIGHT);
    scene.draw(Text::new("█←→♥⭐\nЖΩß€漢", vec2(2.0, 2.0), 20.0)).probe(8, 14, Color::WHITE);
    scene
}

fn text_clipped() -> Scene {
    let mut scene = Scene::new(NIGHT);
    scene.draw(Text::new("Edges of it all", vec2(-6.0, -10.0), 18.0));
    scene.pass().push_clip(rect(10, 24, 40, 11)).push(Text::new("█clip█", vec2(4.0, 14.0), 24.0)).pop_clip();
    scene.probe(10, 24, Color::WHITE).probe(9, 24, NIGHT).probe(10, 23, NIGHT).probe(10, 35, NIGHT);
    scene
}

/// Only the visible part of a glyph is ever rasterised.
fn text_huge() -> Scene {
    let mut scene = Scene::new(NIGHT);
    scene.draw(Text::new("█", vec2(52.0, -2500.0), 5000.0).color(Color::GOLD));
    scene.draw(Text::new("g", vec2(-20.0, -130.0), 150.0)).probe(63, 0, Color::GOLD);
    scene
}
