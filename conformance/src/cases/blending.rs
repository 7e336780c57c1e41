//! Tints and blending.

use verbatick_draw::{Blend, Color, Filter, Shape, Sprite};
use verbatick_math::Vec2;

use super::{NIGHT, gray, rect, turned};
use crate::scene::Scene;

case_list! {
    Exact: [tint_opaque, gray_keeps_its_bytes, painting_order]
    Blended: [
        alpha_every_level, alpha_sprites, tint_translucent, additive_sprites, additive_saturates,
        transparent_background, additive_leaves_alpha, hundred_faint_layers, touching_sprites_blend_once,
    ]
    Filtered: [bilinear_tinted_and_additive]
}

fn tint_opaque() -> Scene {
    let mut scene = Scene::new(NIGHT);
    let (grid, plain) = (scene.grid(), scene.plain(Color::rgb(200, 100, 255)));
    scene.draw(Sprite::new(plain, rect(2, 2, 12, 12)).tint(Color::rgb(128, 255, 10))).probe(
        5,
        5,
        Color::rgb(100, 100, 10),
    );
    scene.draw(Sprite::new(grid, rect(2, 30, 8, 8)).tint(Color::CYAN)).probe(2, 30, Color::rgb(0, 30, 220));
    scene.draw(Sprite::new(grid, rect(20, 4, 40, 40)).tint(Color::ORANGE));
    scene
}

/// No sRGB conversion touches a colour, whether it comes from a shape, a texture or the background.
fn gray_keeps_its_bytes() -> Scene {
    let mut scene = Scene::new(gray(0x40));
    let (image, levels) = (scene.plain(gray(0x80)), scene.image(64, 4, |x, y| gray((y * 64 + x) as u8)));
    scene.draw(Shape::rect(rect(4, 4, 24, 24), gray(0x80))).draw(Sprite::new(image, rect(36, 4, 24, 24)));
    scene.draw(Sprite::new(levels, rect(0, 32, 64, 16)));
    scene.probe(10, 10, gray(0x80)).probe(40, 10, gray(0x80)).probe(0, 0, gray(0x40)).probe(1, 32, gray(1));
    scene
}

/// Order survives changes of image and of kind.
fn painting_order() -> Scene {
    let mut scene = Scene::new(NIGHT);
    let colors = [Color::RED, Color::GOLD, Color::SKY_BLUE, Color::PURPLE];
    let images = colors.map(|color| scene.plain(color));
    for step in 0..15_u32 {
        let (place, index) = (rect(2 + step * 3, 2 + step * 2, 16, 16), step as usize % 4);
        match step % 3 {
            0 => scene.draw(Shape::rect(place, colors[index])),
            _ => scene.draw(Sprite::new(images[index], place)),
        };
        scene.probe(2 + step * 3, 2 + step * 2, colors[index]);
    }
    scene
}

/// Every alpha over 64 shades.
fn alpha_every_level() -> Scene {
    let mut scene = Scene::sized(256, 64, NIGHT);
    let shades = scene.image(1, 64, |_, y| Color::rgb(y as u8 * 4, 255 - y as u8 * 4, 200));
    let alphas = scene.image(256, 1, |x, _| Color::rgba(255, 100, 0, x as u8));
    scene.draw(Sprite::new(shades, rect(0, 0, 256, 64))).draw(Sprite::new(alphas, rect(0, 0, 256, 64)));
    // (51, 20, 0) plus four fifths of (100, 155, 200).
    scene.probe(51, 25, Color::rgb(131, 144, 160)).probe(0, 0, Color::rgb(0, 255, 200)).probe(
        255,
        9,
        Color::rgb(255, 100, 0),
    );
    scene
}

fn alpha_sprites() -> Scene {
    let mut scene = Scene::new(Color::rgb(0, 0, 200));
    let (glow, half) = (scene.glow(), scene.plain(Color::rgba(255, 0, 0, 128)));
    scene.draw(Sprite::new(half, rect(2, 2, 10, 10))).probe(5, 5, Color::rgb(128, 0, 100));
    scene.draw(Sprite::new(glow, rect(2, 26, 16, 16))).draw(Sprite::new(glow, rect(20, 4, 42, 42)));
    scene
}

fn tint_translucent() -> Scene {
    let mut scene = Scene::new(gray(100));
    let (glow, white) = (scene.glow(), scene.plain(Color::WHITE));
    scene.draw(Sprite::new(white, rect(2, 2, 10, 10)).tint(Color::rgba(0, 255, 0, 51))).probe(
        5,
        5,
        Color::rgb(80, 131, 80),
    );
    scene.draw(Sprite::new(glow, rect(2, 26, 16, 16)).tint(Color::rgba(90, 255, 255, 200)));
    scene.draw(
        Sprite::centered(glow, Vec2::splat(40.0)).transform(turned(20.0, 41.0, 24.0)).tint(Color::PINK.with_alpha(0.7)),
    );
    scene
}

fn additive_sprites() -> Scene {
    let mut scene = Scene::new(NIGHT);
    let (glow, half) = (scene.glow(), scene.plain(Color::rgba(200, 100, 0, 128)));
    scene.draw(Sprite::new(half, rect(2, 2, 8, 8)).blend(Blend::Additive)).probe(5, 5, Color::rgb(120, 80, 50));
    for (left, tint) in [(10, Color::RED), (20, Color::GREEN), (30, Color::WHITE.with_alpha(0.5))] {
        scene.draw(Sprite::new(glow, rect(left, 10, 32, 32)).tint(tint).blend(Blend::Additive));
    }
    scene
}

fn additive_saturates() -> Scene {
    let mut scene = Scene::new(NIGHT);
    for step in 0..5 {
        scene.draw(
            Shape::rect(rect(4 + step * 8, 4 + step * 4, 24, 24), Color::rgb(100, 60, 10)).blend(Blend::Additive),
        );
    }
    scene.probe(13, 9, Color::rgb(220, 150, 70)).probe(21, 13, Color::rgb(255, 210, 80));
    scene
}

fn transparent_background() -> Scene {
    let mut scene = Scene::new(Color::TRANSPARENT);
    let glow = scene.glow();
    scene.draw(Shape::rect(rect(2, 2, 16, 16), Color::rgba(255, 0, 0, 102)));
    scene
        .draw(Shape::rect(rect(10, 10, 16, 16), Color::rgba(0, 0, 255, 85)))
        .draw(Sprite::new(glow, rect(28, 12, 32, 32)));
    scene.probe(0, 0, Color::TRANSPARENT).probe(4, 4, Color::rgba(102, 0, 0, 102)).probe(
        12,
        12,
        Color::rgba(68, 0, 85, 153),
    );
    scene
}

fn additive_leaves_alpha() -> Scene {
    let mut scene = Scene::new(Color::rgba(0, 0, 255, 51));
    scene.draw(Shape::rect(rect(8, 8, 48, 32), Color::rgb(200, 120, 0)).blend(Blend::Additive));
    scene.probe(0, 0, Color::rgba(0, 0, 51, 51)).probe(20, 20, Color::rgba(200, 120, 51, 51));
    scene
}

/// 100 layers at 4% follow the 8-bit recurrence, which stalls short of the layers' colour.
fn hundred_faint_layers() -> Scene {
    let mut scene = Scene::sized(100, 32, Color::BLACK);
    let faint = Color::rgb(255, 128, 0).with_alpha(0.04);
    let image = scene.plain(faint);
    scene.draw(Shape::rect(rect(0, 16, 100, 16), Color::WHITE));
    let mut pixels = [[0_u32; 3], [255; 3]];
    for layer in 0..100 {
        let place = rect(layer, 0, 100 - layer, 32);
        if layer % 2 == 0 {
            scene.draw(Shape::rect(place, faint))
        } else {
            scene.draw(Sprite::new(image, place))
        };
        // Each layer adds (10, 5, 0) and keeps 245 parts in 255.
        pixels = pixels.map(|pixel| [0, 1, 2].map(|i| [10, 5, 0][i] + (pixel[i] * 245 + 127) / 255));
        for ([r, g, b], y) in pixels.into_iter().zip([8, 24]) {
            scene.probe(layer, y, Color::rgb(r as u8, g as u8, b as u8));
        }
    }
    scene
}

/// At a fractional zoom, translucent tiles cover every pixel exactly once.
fn touching_sprites_blend_once() -> Scene {
    let mut scene = Scene::new(Color::BLACK);
    let tile = scene.image(4, 4, |_, _| Color::rgba(255, 255, 255, 100));
    scene.pass().transform = turned(0.0, -3.5, -2.25) * verbatick_math::Affine2::from_scale(Vec2::splat(1.375));
    for index in 0..13 * 10 {
        let filter = if index % 3 == 0 { Filter::Bilinear } else { Filter::Nearest };
        scene.draw(
            Sprite::new(tile, rect(index % 13 * 4, index / 13 * 4, 4, 4)).filter(filter).flip(index % 2 == 0, false),
        );
    }
    for index in 0..64 * 48 {
        scene.probe(index % 64, index / 64, gray(100));
    }
    scene
}

fn bilinear_tinted_and_additive() -> Scene {
    let mut scene = Scene::new(NIGHT);
    let sprite = Sprite::centered(scene.glow(), Vec2::splat(37.0)).filter(Filter::Bilinear);
    scene.draw(sprite.transform(turned(0.0, 18.5, 18.5)).tint(Color::rgb(0, 255, 255))).probe(
        18,
        18,
        Color::rgb(0, 160, 40),
    );
    scene.draw(sprite.transform(turned(33.0, 43.0, 29.0)).tint(Color::RED.with_alpha(0.8)).blend(Blend::Additive));
    scene
}
