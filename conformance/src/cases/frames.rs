//! Clips, cameras, the viewport, and frames that are large or follow others.

use verbatick_draw::{Color, PassKind, Shape, Sprite};
use verbatick_math::{Affine2, Vec2, vec2};

use super::{NIGHT, cell, everything, rect, turned};
use crate::scene::Scene;

case_list! {
    Exact: [
        clip_nested, clip_between_pixels, clip_empty, passes_and_cameras,
        camera_far_from_origin, letterbox, pillarbox, output_333_wide, output_one_pixel, image_replaced, many_images,
        images_wider_than_an_atlas, quads_16384, quads_65536, quads_1000000,
    ]
    Blended: [clip_shapes, clip_under_turned_camera]
}

fn clip_nested() -> Scene {
    let mut scene = Scene::new(NIGHT);
    let grid = Sprite::new(scene.grid(), rect(0, 0, 64, 48));
    scene.pass().push_clip(rect(4, 4, 40, 30)).push(grid).push_clip(rect(30, 20, 30, 24)).push(everything(Color::RED));
    scene.pass().pop_clip().push(Shape::rect(rect(0, 10, 64, 2), Color::WHITE)).pop_clip();
    scene.draw(Shape::rect(rect(0, 40, 64, 2), Color::GOLD));
    scene
        .probe(4, 4, cell(0, 0))
        .probe(3, 4, NIGHT)
        .probe(43, 33, Color::RED)
        .probe(44, 33, NIGHT)
        .probe(43, 34, NIGHT);
    scene.probe(4, 10, Color::WHITE).probe(50, 10, NIGHT).probe(63, 40, Color::GOLD);
    scene
}

/// A clip holds the pixels that a sprite in its place would.
fn clip_between_pixels() -> Scene {
    let mut scene = Scene::new(NIGHT);
    scene.pass().push_clip(rect(4.5, 4.6, 20, 19.8)).push(everything(Color::GOLD)).pop_clip();
    scene
        .probe(4, 5, Color::GOLD)
        .probe(4, 4, NIGHT)
        .probe(23, 23, Color::GOLD)
        .probe(24, 23, NIGHT)
        .probe(23, 24, NIGHT);
    scene
}

fn clip_empty() -> Scene {
    let mut scene = Scene::new(NIGHT);
    scene.pass().push_clip(rect(4, 4, 10, 10)).push_clip(rect(30, 30, 10, 10)).push(everything(Color::RED)).pop_clip();
    scene
        .pass()
        .push(everything(Color::GREEN))
        .pop_clip()
        .push_clip(rect(20, 20, 0, 9))
        .push(everything(Color::RED))
        .pop_clip();
    scene.probe(8, 8, Color::GREEN).probe(35, 35, NIGHT).probe(20, 24, NIGHT);
    scene
}

fn clip_under_turned_camera() -> Scene {
    let mut scene = Scene::new(NIGHT);
    let grid = Sprite::centered(scene.grid(), Vec2::splat(64.0));
    scene.pass().transform = turned(30.0, 32.0, 24.0);
    scene.pass().push_clip(rect(-20, -10, 40, 20)).push(grid).push_clip(rect(10, -30, 50, 30));
    scene.pass().push(everything(Color::RED)).pop_clip().pop_clip();
    scene.probe(32, 26, cell(4, 4)).probe(47, 27, Color::RED).probe(50, 8, NIGHT).probe(12, 40, NIGHT);
    scene
}

fn clip_shapes() -> Scene {
    let mut scene = Scene::new(NIGHT);
    scene.pass().push_clip(rect(13, 9, 30, 25)).push(Shape::circle(vec2(20.0, 16.0), 20.0, Color::ORANGE));
    scene.pass().push(Shape::circle(vec2(40.0, 30.0), 14.0, Color::CYAN).outline(3.0)).pop_clip();
    scene.probe(13, 9, Color::ORANGE).probe(12, 9, NIGHT).probe(42, 17, Color::CYAN).probe(43, 17, NIGHT);
    scene
}

fn passes_and_cameras() -> Scene {
    let mut scene = Scene::new(NIGHT);
    let sprite = Sprite::new(scene.grid(), rect(100, 100, 8, 8));
    scene.pass().transform = Affine2::from_scale_angle_translation(Vec2::splat(4.0), 0.0, vec2(-390.0, -392.0));
    scene.draw(sprite).list.add_pass(PassKind::WorldOverlay, turned(0.0, -64.0, -64.0)).push(sprite);
    scene.list.add_pass(PassKind::Ui, Affine2::IDENTITY).push(Shape::rect(rect(0, 0, 12, 10), Color::WHITE));
    scene.probe(11, 9, Color::WHITE).probe(12, 10, cell(0, 0)).probe(36, 36, cell(0, 0)).probe(35, 35, cell(6, 6));
    scene
}

fn camera_far_from_origin() -> Scene {
    let mut scene = Scene::new(NIGHT);
    let sprite = Sprite::new(scene.grid(), rect(0, 0, 32, 32)).transform(turned(0.0, 4_000_010.0, -3_999_992.0));
    scene.pass().transform = turned(0.0, -4e6, 4e6);
    scene.draw(sprite).probe(10, 8, cell(0, 0)).probe(9, 8, NIGHT).probe(41, 39, cell(7, 7));
    scene
}

/// A view of `size` in 64×48 pixels, with a sprite that overflows it.
fn boxed(size: Vec2) -> Scene {
    let mut scene = Scene::new(Color::SKY_BLUE);
    scene.list.view_size = size;
    let grid = scene.grid();
    scene.draw(Sprite::new(grid, rect(-2, -2, 8, 8))).draw(Sprite::new(grid, rect(size.x - 4.0, size.y - 4.0, 8, 8)));
    scene
}

fn letterbox() -> Scene {
    let mut scene = boxed(vec2(32.0, 14.0));
    scene.probe(0, 9, Color::BLACK).probe(0, 10, cell(2, 2)).probe(63, 37, cell(3, 3)).probe(63, 38, Color::BLACK);
    scene.probe(32, 24, Color::SKY_BLUE);
    scene
}

fn pillarbox() -> Scene {
    let mut scene = boxed(vec2(13.0, 16.0));
    scene.probe(11, 0, Color::BLACK).probe(12, 0, cell(2, 2)).probe(50, 47, cell(3, 3)).probe(51, 47, Color::BLACK);
    scene
}

/// Rows come back exact and unpadded, whatever alignment a GPU wants.
fn output_333_wide() -> Scene {
    let mut scene = Scene::sized(333, 21, NIGHT);
    let color_at = |x: u32, y: u32| Color::rgb(x as u8, (y * 12) as u8, (x / 256 * 200) as u8);
    let image = scene.image(333, 21, color_at);
    scene.draw(Sprite::new(image, rect(0, 0, 333, 21)));
    for y in 0..21 {
        scene.probe(0, y, color_at(0, y)).probe(332, y, color_at(332, y));
    }
    scene
}

fn output_one_pixel() -> Scene {
    let mut scene = Scene::sized(1, 1, NIGHT);
    let grid = scene.grid();
    scene.draw(Sprite::new(grid, rect(-3, -5, 8, 8))).probe(0, 0, cell(3, 5));
    scene
}

/// Images that are replaced, resized or removed after a frame has shown them.
fn image_replaced() -> Scene {
    let (mut scene, mut earlier) = (Scene::new(NIGHT), Scene::new(NIGHT));
    for index in 0..3 {
        scene.draw(Sprite::new(earlier.image(8, 8, |_, _| Color::RED), rect(2 + index * 20, 12, 16, 16)));
    }
    scene.earlier_images = Some(earlier.images);
    scene.grid();
    scene.plain(Color::GREEN);
    scene.probe(2, 12, cell(0, 0)).probe(30, 20, Color::GREEN).probe(50, 20, Color::MAGENTA);
    scene
}

fn many_images() -> Scene {
    let mut scene = Scene::new(NIGHT);
    for index in 0..768 {
        let (x, y) = (index % 32, index / 32);
        let color = Color::rgb(x as u8 * 8, y as u8 * 10, (index % 3 * 120) as u8);
        let image = scene.image(1 + index % 23, 1 + index % 17, |_, _| color);
        scene.draw(Sprite::new(image, rect(x * 2, y * 2, 2, 2))).probe(x * 2 + 1, y * 2 + 1, color);
    }
    scene
}

/// Two long images take turns with a small one.
fn images_wider_than_an_atlas() -> Scene {
    let mut scene = Scene::new(NIGHT);
    let (wide, tall) = (scene.image(4096, 8, |x, y| cell(x % 8, y)), scene.image(8, 4096, |x, y| cell(y % 8, x)));
    let sources = [(wide, rect(4088, 0, 8, 8)), (scene.grid(), rect(0, 0, 8, 8)), (tall, rect(0, 4088, 8, 8))];
    for step in 0..6 {
        let (image, source) = sources[step as usize % 3];
        scene.draw(Sprite::new(image, rect(2 + step * 8, 2 + step * 5, 16, 16)).source(source));
        scene.probe(4 + step * 8, 2 + step * 5, if image == tall { cell(0, 1) } else { cell(1, 0) });
    }
    scene
}

/// `count` quads, all but the last of one pixel. The last one is whole.
fn many_quads(count: u32) -> Scene {
    let mut scene = Scene::new(NIGHT);
    let grid = scene.grid();
    for index in 0..count - 1 {
        let (place, round) = (index % (64 * 48), index / (64 * 48));
        let source = rect(round % 8, place / 64 / 6, 1, 1);
        scene.draw(Sprite::new(grid, rect(place % 64, place / 64, 1, 1)).source(source));
    }
    scene.draw(Sprite::new(grid, rect(16, 8, 32, 32)));
    scene.probe(16, 8, cell(0, 0)).probe(47, 8, cell(7, 0)).probe(16, 39, cell(0, 7)).probe(47, 39, cell(7, 7));
    scene
}

fn quads_16384() -> Scene {
    many_quads(16_384)
}

fn quads_65536() -> Scene {
    many_quads(65_536)
}

fn quads_1000000() -> Scene {
    many_quads(1_000_000)
}
