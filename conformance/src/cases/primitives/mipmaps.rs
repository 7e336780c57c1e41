//! Images that are shrunk far.

use verbatick_draw::{Color, Filter, ImageId, Images, Sprite, TiledSprite};
use verbatick_math::{Vec2, vec2};

use crate::cases::{NIGHT, gray, rect, turned};
use crate::scene::Scene;

case_list! {
    Filtered: [
        mipmap_does_not_shimmer, mipmap_shrinks_each_axis_by_itself, mipmap_of_a_packed_atlas, mipmap_has_no_dark_rim,
        mipmap_of_a_replaced_image, mipmap_of_a_tiled_sprite,
    ]
}

fn smooth(image: ImageId, size: Vec2) -> Sprite {
    Sprite::centered(image, size).filter(Filter::Bilinear)
}

impl Scene {
    /// Checks of one texel, whose mean is grey 100.
    fn checks(&mut self, side: u32) -> ImageId {
        self.image(side, side, |x, y| gray(200 * ((x + y) % 2) as u8))
    }

    /// Requires every pixel to be `color`, but for the first, which is drawn red so that drawing nothing cannot pass.
    fn all_but_the_first(&mut self, color: Color) {
        let red = self.plain(Color::RED);
        self.draw(Sprite::new(red, rect(0, 0, 1, 1)));
        self.model(move |at| Some((if at.max_element() == 0 { Color::RED } else { color }.to_array(), 0)));
    }
}

/// Fine checks are an even grey at any size, offset and angle.
fn mipmap_does_not_shimmer() -> Scene {
    let mut scene = Scene::new(NIGHT);
    let checks = scene.checks(128);
    scene.draw(smooth(checks, Vec2::splat(70.0)).transform(turned(0.0, 32.3, 24.1)));
    for index in 0..12 {
        let (step, column, row) = (index as f32, (index % 4) as f32, (index / 4) as f32);
        let place = turned(if index % 2 == 0 { 0.0 } else { 23.0 * step }, 8.0 + 16.13 * column, 8.0 + 16.27 * row);
        scene.draw(smooth(checks, Vec2::splat(31.0 - 2.6 * step)).transform(place));
    }
    scene.model(|_| Some((gray(100).to_array(), 0)));
    scene
}

/// Squashing an image blurs nothing along the other axis.
fn mipmap_shrinks_each_axis_by_itself() -> Scene {
    let mut scene = Scene::new(NIGHT);
    let stripes = scene.image(64, 512, |x, y| Color::rgb(200 * (x % 2) as u8, if y % 4 == 0 { 240 } else { 0 }, 0));
    scene.draw(smooth(stripes, vec2(64.0, 50.0)).transform(turned(0.0, 32.0, 24.3)));
    scene.model(|at| Some(([200 * (at.x % 2) as u8, 60, 0, 255], 0)));
    scene
}

/// The green part is of odd size and at an odd place, so no halving of the whole image would keep the red out.
fn mipmap_of_a_packed_atlas() -> Scene {
    let mut scene = Scene::new(Color::GREEN);
    let part = rect(21, 13, 45, 51);
    let atlas =
        scene.image(96, 96, |x, y| if part.contains(vec2(x as f32, y as f32)) { Color::GREEN } else { Color::RED });
    for index in 0..24 {
        let (step, column, row) = (index as f32, (index % 6) as f32, (index / 6) as f32);
        let place = turned(if index % 3 == 0 { 13.0 * step } else { 0.0 }, 6.0 + 10.19 * column, 6.0 + 11.31 * row);
        scene.draw(smooth(atlas, Vec2::splat(1.0 + step)).source(part).transform(place));
    }
    scene.all_but_the_first(Color::GREEN);
    scene
}

/// White in a transparent black surround stays white over white.
fn mipmap_has_no_dark_rim() -> Scene {
    let mut scene = Scene::new(Color::WHITE);
    let inside = |x: u32, y: u32| vec2(x as f32, y as f32).distance(Vec2::splat(50.0)) < 37.0;
    let disc = scene.image(101, 101, |x, y| if inside(x, y) { Color::WHITE } else { Color::TRANSPARENT });
    for (x, side) in [(20.0, 40.0), (45.0, 17.0), (58.0, 5.0)] {
        scene.draw(smooth(disc, Vec2::splat(side)).transform(turned(30.0, x, 24.0)));
    }
    scene.all_but_the_first(Color::WHITE);
    scene
}

fn mipmap_of_a_replaced_image() -> Scene {
    let mut scene = Scene::new(NIGHT);
    scene.image(256, 256, |_, _| Color::RED);
    scene.earlier_images = Some(std::mem::replace(&mut scene.images, Images::new()));
    let checks = scene.checks(256);
    scene.draw(smooth(checks, Vec2::splat(66.0)).transform(turned(0.0, 32.0, 24.0)));
    scene.model(|_| Some((gray(100).to_array(), 0)));
    scene
}

/// Copies smaller than a pixel come to their mean colour even with the nearest filter.
fn mipmap_of_a_tiled_sprite() -> Scene {
    let mut scene = Scene::new(NIGHT);
    let checks = scene.checks(16);
    for (left, scale, filter) in
        [(0, 0.45, Filter::Bilinear), (22, 0.11, Filter::Bilinear), (44, 1e-6, Filter::Nearest)]
    {
        scene.draw(TiledSprite::new(checks, rect(left, 0, 22, 48)).scale(Vec2::splat(scale)).filter(filter));
    }
    scene.model(|_| Some((gray(100).to_array(), 0)));
    scene
}
