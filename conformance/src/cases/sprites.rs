//! Which pixels a sprite covers, and which texels it reads.

use verbatick_draw::{Color, Filter, ImageId, Sprite};
use verbatick_math::{Affine2, Mat2, Vec2, vec2};

use super::{NIGHT, cell, gray, rect, turned};
use crate::scene::Scene;

case_list! {
    Exact: [
        sprite_whole_pixels, sprite_between_pixels, sprite_enlarged, sprite_enlarged_unevenly, sprite_shrunk,
        sprite_flipped, sprite_quarter_turns, sprite_turned, sprite_sheared, sprite_source, sprite_fractional_source,
        sprite_every_width, sprite_off_the_edges, sprite_one_texel_stretched, sprite_missing_image,
        sprite_turned_tiles_leave_no_hole,
    ]
    Filtered: [
        bilinear_between_pixels, bilinear_enlarged, bilinear_shrunk, bilinear_flipped, bilinear_turned,
        bilinear_packed_atlas, bilinear_no_dark_rim, bilinear_thin_sources,
    ]
}

fn smooth(sprite: Sprite) -> Sprite {
    sprite.filter(Filter::Bilinear)
}

fn sprite_whole_pixels() -> Scene {
    let mut scene = Scene::new(NIGHT);
    let grid = scene.grid();
    scene.draw(Sprite::new(grid, rect(3, 5, 8, 8))).draw(smooth(Sprite::new(grid, rect(30, 20, 8, 8))));
    scene
        .probe(3, 5, cell(0, 0))
        .probe(10, 12, cell(7, 7))
        .probe(2, 5, NIGHT)
        .probe(11, 12, NIGHT)
        .probe(10, 13, NIGHT);
    scene.probe(31, 22, cell(1, 2));
    scene
}

/// A pixel centre on the left or top edge is covered, and one between two texels takes the later.
fn sprite_between_pixels() -> Scene {
    let mut scene = Scene::new(NIGHT);
    let grid = scene.grid();
    for (index, offset) in [0.25, 0.49, 0.5, 0.51, 0.75].into_iter().enumerate() {
        let (left, first) = (2 + 12 * index as u32, u32::from(offset > 0.5));
        scene.draw(Sprite::new(grid, rect(f64::from(left) + offset, 4.0 + offset, 8, 8)));
        scene.probe(left + first, 4 + first, cell(0, 0)).probe(left + first + 7, 11 + first, cell(7, 7));
        scene.probe(left + first - 1, 6, NIGHT).probe(left + first + 8, 6, NIGHT);
    }
    scene
        .draw(Sprite::new(grid, rect(2.5, 20.5, 24, 24)))
        .draw(Sprite::new(grid, rect(32.5, 20.5, 8, 8)).flip(true, true));
    for step in 0..24 {
        scene.probe(2 + step, 20 + step, cell(step / 3, step / 3));
    }
    scene.probe(32, 20, cell(7, 7)).probe(33, 21, cell(6, 6)).probe(39, 27, cell(0, 0));
    scene
}

fn sprite_enlarged() -> Scene {
    let mut scene = Scene::new(NIGHT);
    let grid = scene.grid();
    scene.draw(Sprite::new(grid, rect(2, 2, 16, 16))).draw(Sprite::new(grid, rect(21, 4, 40, 40)));
    scene.probe(3, 3, cell(0, 0)).probe(4, 3, cell(1, 0)).probe(25, 8, cell(0, 0)).probe(26, 9, cell(1, 1));
    scene
}

fn sprite_enlarged_unevenly() -> Scene {
    let mut scene = Scene::new(NIGHT);
    let grid = scene.grid();
    scene.draw(Sprite::new(grid, rect(2.3, 3.6, 58.9, 13.7))).draw(Sprite::new(grid, rect(9.1, 20.2, 10.3, 26.1)));
    scene.probe(2, 4, cell(0, 0)).probe(2, 3, NIGHT).probe(60, 16, cell(7, 7)).probe(61, 16, NIGHT);
    scene
}

fn sprite_shrunk() -> Scene {
    let mut scene = Scene::new(NIGHT);
    let large = scene.image(96, 96, |x, y| cell(x % 8, y % 8));
    scene.draw(Sprite::new(large, rect(2, 2, 32, 32))).draw(Sprite::new(large, rect(38.2, 3.3, 21.3, 41.9)));
    // Pixel n reads texel 3n + 1.
    scene.probe(2, 2, cell(1, 1)).probe(3, 4, cell(4, 7)).probe(33, 33, cell(6, 6));
    scene
}

fn sprite_flipped() -> Scene {
    let mut scene = Scene::new(NIGHT);
    let grid = scene.grid();
    for (left, x, y) in [(2, true, false), (22, false, true), (42, true, true)] {
        let corner = cell(7 * u32::from(x), 7 * u32::from(y));
        scene.draw(Sprite::new(grid, rect(left, 2, 8, 8)).flip(x, y)).probe(left, 2, corner);
        let mirror = vec2(if x { -2.0 } else { 2.0 }, if y { -2.0 } else { 2.0 });
        let transform = Affine2::from_scale_angle_translation(mirror, 0.0, vec2(left as f32 + 8.0, 28.0));
        scene.draw(Sprite::centered(grid, Vec2::splat(8.0)).transform(transform)).probe(left, 20, corner);
    }
    scene
}

fn sprite_quarter_turns() -> Scene {
    let mut scene = Scene::new(NIGHT);
    let grid = scene.grid();
    for (left, degrees, corner) in [(2, 90.0, cell(0, 7)), (22, 180.0, cell(7, 7)), (42, 270.0, cell(7, 0))] {
        let sprite = Sprite::centered(grid, Vec2::splat(16.0));
        scene.draw(sprite.transform(turned(degrees, left as f32 + 8.0, 12.0))).probe(left, 4, corner);
        scene.draw(sprite.transform(turned(degrees, left as f32 + 8.5, 34.5))).probe(left, 26, corner);
        scene.probe(left + 16, 30, NIGHT).probe(left + 4, 42, NIGHT);
    }
    scene
}

fn sprite_turned() -> Scene {
    let mut scene = Scene::new(NIGHT);
    let sprite = Sprite::centered(scene.grid(), Vec2::splat(24.0));
    scene.draw(sprite.transform(turned(30.0, 18.0, 18.0))).draw(sprite.transform(turned(-113.0, 45.3, 30.6)));
    // (10.5, 0.5) from the middle, turned back by 30°, is (9.34, −4.82): texel (7.1, 2.4).
    scene.probe(28, 18, cell(7, 2)).probe(5, 5, NIGHT);
    scene
}

fn sprite_sheared() -> Scene {
    let mut scene = Scene::new(NIGHT);
    let shear = Affine2::from_mat2_translation(Mat2::from_cols(vec2(1.0, 0.0), vec2(0.6, 1.0)), vec2(4.0, 4.0));
    let sprite = Sprite::new(scene.grid(), rect(0, 0, 32, 40));
    scene.draw(sprite.transform(shear)).probe(5, 4, cell(0, 0)).probe(5, 40, NIGHT).probe(58, 43, cell(7, 7));
    scene
}

fn sprite_source() -> Scene {
    let mut scene = Scene::new(NIGHT);
    let grid = scene.grid();
    scene.draw(Sprite::new(grid, rect(2, 2, 3, 2)).source(rect(4, 5, 3, 2)));
    scene.draw(Sprite::new(grid, rect(10, 10, 40, 30)).source(rect(2, 1, 4, 3)));
    scene.probe(2, 2, cell(4, 5)).probe(4, 3, cell(6, 6)).probe(10, 10, cell(2, 1)).probe(49, 39, cell(5, 3));
    scene
}

/// As the cut-off last tile of a tiled sprite has.
fn sprite_fractional_source() -> Scene {
    let mut scene = Scene::new(NIGHT);
    let sprite = Sprite::new(scene.grid(), rect(4, 4, 30, 20)).source(rect(1.5, 2.25, 3.75, 2.5));
    scene.draw(sprite).draw(sprite.transform(turned(20.0, 28.0, 12.0)));
    scene.probe(7, 9, cell(1, 2)).probe(8, 10, cell(2, 3)).probe(33, 4, cell(5, 2));
    scene
}

/// Spans of each length around the width of a vector, reading up to the image's last texel.
fn sprite_every_width() -> Scene {
    let mut scene = Scene::new(NIGHT);
    let image = scene.image(35, 1, |x, _| cell(x % 8, x / 8));
    for width in 1..=35_u32 {
        let sprite = Sprite::new(image, rect(64 - width, 12 + width, width, 1)).source(rect(35 - width, 0, width, 1));
        scene.draw(sprite).probe(63, 12 + width, cell(2, 4)).probe(63 - width, 12 + width, NIGHT);
        scene.draw(Sprite::new(image, rect(0, width, width, 1)).source(sprite.source).flip(true, false));
        scene.probe(0, width, cell(2, 4));
    }
    scene
}

fn sprite_off_the_edges() -> Scene {
    let mut scene = Scene::new(NIGHT);
    let grid = scene.grid();
    for (x, y) in [(-8.0, -8.0), (56.0, -8.0), (-8.0, 40.0), (56.0, 40.0), (-500.0, 10.0), (1e9, 1e9)] {
        scene.draw(Sprite::new(grid, rect(x, y, 16, 16)));
    }
    scene.draw(Sprite::centered(grid, Vec2::splat(20.0)).transform(turned(40.0, 32.0, 46.0)));
    scene.probe(0, 0, cell(4, 4)).probe(63, 0, cell(3, 4)).probe(0, 47, cell(4, 3)).probe(63, 47, cell(3, 3));
    scene
}

/// Sixteen fraction bits would misplace these edges by several pixels.
fn sprite_one_texel_stretched() -> Scene {
    let mut scene = Scene::sized(2000, 24, NIGHT);
    let (gold, halves) = (scene.plain(Color::GOLD), scene.image(2, 1, cell));
    scene.draw(Sprite::new(gold, rect(0, 0, 1900, 5)).transform(turned(0.2, 30.0, 1.0)));
    scene.draw(Sprite::new(halves, rect(10, 17, 1986, 6)));
    scene.probe(1929, 10, Color::GOLD).probe(1930, 10, NIGHT).probe(1002, 20, cell(0, 0)).probe(1003, 20, cell(1, 0));
    scene
}

fn sprite_missing_image() -> Scene {
    let mut scene = Scene::new(NIGHT);
    let missing = Sprite::new(ImageId::of("missing.png"), rect(4, 4, 20, 12));
    scene
        .draw(missing.tint(Color::TRANSPARENT))
        .draw(smooth(missing).source(rect(32, 32, 8, 8)).transform(turned(25.0, 32.0, 12.0)));
    scene.probe(4, 4, Color::MAGENTA).probe(23, 15, Color::MAGENTA).probe(24, 15, NIGHT).probe(40, 27, Color::MAGENTA);
    scene
}

fn sprite_turned_tiles_leave_no_hole() -> Scene {
    let mut scene = Scene::new(Color::RED);
    let tiles = [scene.plain(Color::SKY_BLUE), scene.plain(Color::SKY_BLUE)];
    // At 45° the shared edges run through pixel centres.
    scene.pass().transform = turned(45.0, 32.0, 24.0) * Affine2::from_scale(Vec2::splat(std::f32::consts::SQRT_2));
    for index in 0..400 {
        scene.draw(Sprite::new(tiles[index as usize % 2], rect(index % 20 * 3 - 30, index / 20 * 3 - 30, 3, 3)));
    }
    for index in 0..64 * 48 {
        scene.probe(index % 64, index / 64, Color::SKY_BLUE);
    }
    scene
}

fn bilinear_between_pixels() -> Scene {
    let mut scene = Scene::new(NIGHT);
    let (grid, step) = (scene.grid(), scene.image(4, 4, |x, _| gray(if x < 2 { 0 } else { 200 })));
    for index in 0..15 {
        let (x, y) = (f64::from(index % 5) * 12.21 + 2.0, f64::from(index / 5) * 11.3 + 2.1);
        scene.draw(smooth(Sprite::new(grid, rect(x, y, 8, 8))));
    }
    scene.draw(smooth(Sprite::new(step, rect(4.25, 40, 4, 4)))).probe(5, 41, gray(0)).probe(6, 41, gray(150));
    scene
}

fn bilinear_enlarged() -> Scene {
    let mut scene = Scene::new(NIGHT);
    let (grid, ramp) = (scene.grid(), scene.image(2, 1, |x, _| gray(160 * x as u8)));
    scene.draw(smooth(Sprite::new(grid, rect(2.4, 2.2, 59, 35)))).draw(smooth(Sprite::new(ramp, rect(2, 40, 16, 6))));
    // Flat for half a texel at each end, and 20 a pixel between.
    scene.probe(5, 42, gray(0)).probe(6, 42, gray(10)).probe(10, 42, gray(90)).probe(14, 42, gray(160));
    scene
}

fn bilinear_shrunk() -> Scene {
    let mut scene = Scene::new(NIGHT);
    let checks = scene.image(40, 40, |x, y| gray(200 * ((x + y) % 2) as u8));
    let large = scene.image(64, 64, |x, y| cell(x / 8, y / 8));
    scene
        .draw(smooth(Sprite::new(checks, rect(2, 2, 20, 20))))
        .draw(smooth(Sprite::new(large, rect(26.3, 2.6, 35, 43))));
    scene.probe(2, 2, gray(100)).probe(13, 8, gray(100));
    // A mipmap's texel is about a pixel wide, so a pixel further than that from a cell's edge has the cell's colour.
    scene.model(|at| {
        let [near, far] =
            [-1.2, 1.2].map(|by| ((at.as_vec2() + 0.5 + by - vec2(26.3, 2.6)) / vec2(35.0, 43.0) * 8.0).floor());
        let within = near == far && near.min_element() >= 0.0 && near.max_element() < 8.0;
        within.then(|| (cell(near.x as u32, near.y as u32).to_array(), 0))
    });
    scene
}

fn bilinear_flipped() -> Scene {
    let mut scene = Scene::new(NIGHT);
    let grid = scene.grid();
    scene.draw(smooth(Sprite::new(grid, rect(2, 2, 28, 28)).flip(true, false))).probe(2, 2, cell(7, 0));
    scene.draw(smooth(Sprite::new(grid, rect(34, 2, 28, 28)).flip(false, true))).probe(34, 2, cell(0, 7));
    scene.draw(smooth(Sprite::new(grid, rect(20.3, 35.7, 8, 8)).flip(true, true)));
    scene
}

fn bilinear_turned() -> Scene {
    let mut scene = Scene::new(NIGHT);
    let sprite = smooth(Sprite::centered(scene.grid(), Vec2::splat(24.0)));
    scene.draw(sprite.transform(turned(17.0, 16.5, 18.5))).draw(sprite.transform(turned(90.0, 47.2, 30.4)));
    // The middle is the mean of the four middle texels.
    scene.probe(16, 18, Color::rgb(135, 135, 140));
    scene
}

/// A green tile packed among red ones shows no red, at any offset, size or angle.
fn bilinear_packed_atlas() -> Scene {
    let mut scene = Scene::sized(96, 64, Color::GREEN);
    let atlas = scene.image(12, 12, |x, y| if x / 4 == 1 && y / 4 == 1 { Color::GREEN } else { Color::RED });
    for index in 0..96 {
        let (step, column, row) = (index as f32, (index % 12) as f32, (index / 12) as f32);
        let degrees = if index % 3 == 0 { step * 11.0 } else { 0.0 };
        let sprite = Sprite::centered(atlas, Vec2::splat(2.5 + step / 20.0)).source(rect(4, 4, 4, 4));
        scene.draw(smooth(sprite).transform(turned(degrees, 4.0 + column * 8.083, 4.0 + row * 8.125)));
    }
    for index in 0..96 * 64 {
        scene.probe(index % 96, index / 96, Color::GREEN);
    }
    // So that drawing nothing cannot pass.
    scene.probes.remove(0);
    scene.draw(Sprite::new(atlas, rect(0, 0, 1, 1)).source(rect(0, 0, 1, 1)));
    scene.probe(0, 0, Color::RED);
    scene
}

/// White with a transparent black surround stays white over white, and only fades over blue.
fn bilinear_no_dark_rim() -> Scene {
    let mut scene = Scene::new(Color::WHITE);
    let inside = |n| (2..6).contains(&n);
    let square = scene.image(8, 8, |x, y| if inside(x) && inside(y) { Color::WHITE } else { Color::TRANSPARENT });
    let blue = scene.plain(Color::BLUE);
    scene.draw(Sprite::new(blue, rect(32, 0, 32, 48)));
    scene.draw(smooth(Sprite::centered(square, Vec2::splat(52.0))).transform(turned(30.0, 32.0, 24.0)));
    for index in 0..32 * 48 {
        scene.probe(index % 32, index / 32, Color::WHITE);
    }
    scene
}

/// Sources one texel wide or high have no neighbour to mix with.
fn bilinear_thin_sources() -> Scene {
    let mut scene = Scene::new(NIGHT);
    let grid = scene.grid();
    for (left, source) in [(10.0, rect(7, 0, 1, 8)), (32.0, rect(0, 7, 8, 1)), (54.0, rect(7, 7, 1, 1))] {
        let sprite = smooth(Sprite::centered(grid, Vec2::splat(16.0)).source(source));
        scene.draw(sprite.transform(turned(0.0, left, 11.0))).draw(sprite.transform(turned(10.0, left, 35.0)));
    }
    scene.probe(17, 18, cell(7, 7)).probe(24, 3, cell(0, 7)).probe(54, 35, cell(7, 7));
    scene
}
