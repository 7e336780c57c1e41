//! Blur, bloom, vignette, colour matrices and lights.

use std::f32::consts::{FRAC_PI_2, TAU};

use verbatick_draw::{
    Bloom, Blur, Clip, Color, ColorMatrix, Group, Light, Lighting, Occluder, Shape, Sprite, Vignette,
};
use verbatick_math::{Affine2, Vec2, vec2};

use super::{NIGHT, cell, everything, gray, rect};
use crate::scene::Scene;

case_list! {
    Filtered: [
        blur_narrow, blur_wide, blur_in_view_units, blur_within_a_clip, blur_of_a_group, bloom_threshold, bloom_tinted,
        glow_through_a_layer, vignette, color_matrices, color_matrix_of_a_translucent_group, light_ambient, light_points,
        light_cones, light_shadows, light_under_a_camera, light_haze,
    ]
}

/// A blurred edge is half bright, and 84% bright one standard deviation further in.
fn blur_narrow() -> Scene {
    let mut scene = Scene::new(Color::BLACK);
    scene.draw(Shape::rect(rect(16.5, 12.5, 60, 60), gray(200))).draw(Blur::new(2.0));
    scene.probe(16, 36, gray(100)).probe(18, 36, gray(168)).probe(48, 12, gray(100)).probe(48, 10, gray(32));
    scene.probe(63, 47, gray(200)).probe(16, 12, gray(50));
    scene
}

fn blur_wide() -> Scene {
    let mut scene = Scene::sized(160, 96, Color::BLACK);
    scene.draw(Shape::rect(rect(80.5, 0, 80, 96), gray(200))).draw(Shape::circle(vec2(24.0, 48.0), 12.0, Color::RED));
    scene.draw(Blur::new(12.0)).probe(80, 4, gray(100)).probe(159, 95, gray(200));
    scene
}

/// The output has three pixels to a unit, and the camera's zoom does not count.
fn blur_in_view_units() -> Scene {
    let mut scene = Scene::sized(96, 48, Color::BLACK);
    scene.list.view_size = vec2(32.0, 16.0);
    scene.pass().transform = Affine2::from_scale(Vec2::splat(0.5));
    scene.draw(Shape::rect(rect(31, 0, 40, 32), gray(200))).draw(Blur::new(1.0));
    scene.probe(46, 24, gray(100)).probe(49, 24, gray(168)).probe(43, 24, gray(32));
    scene
}

/// It reads nothing from beyond the clip's bounds.
fn blur_within_a_clip() -> Scene {
    let mut scene = Scene::new(NIGHT);
    let grid = Sprite::new(scene.grid(), rect(0, 0, 64, 48));
    let pane = rect(12, 8, 40, 32);
    scene.draw(grid).pass().push_clip(pane).push_clip(Clip::rounded_rect(pane, 8.0));
    scene.pass().push(Blur::new(3.0)).pop_clip().pop_clip();
    scene.probe(11, 20, cell(1, 3)).probe(12, 8, cell(1, 1));
    scene
}

/// Its edges fade without darkening, and what lies behind stays sharp.
fn blur_of_a_group() -> Scene {
    let mut scene = Scene::new(Color::WHITE);
    scene.draw(Shape::rect(rect(0, 24, 64, 24), Color::BLACK));
    scene.pass().push_group(Group::new()).push(Shape::rect(rect(20.5, 10, 24, 28), Color::WHITE));
    scene.pass().push(Blur::new(2.0)).pop_group();
    (0..64).for_each(|x| _ = scene.probe(x, 23, Color::WHITE));
    scene.probe(4, 24, Color::BLACK).probe(20, 28, gray(128));
    scene
}

fn bloom_threshold() -> Scene {
    let mut scene = Scene::new(Color::BLACK);
    scene.draw(Shape::rect(rect(0, 0, 12, 48), gray(140))).draw(Shape::rect(rect(44, 0, 20, 48), Color::WHITE));
    scene.draw(Bloom::new(3.0)).probe(11, 24, gray(140)).probe(12, 24, Color::BLACK).probe(43, 24, gray(111));
    scene
}

fn bloom_tinted() -> Scene {
    let mut scene = Scene::sized(96, 64, NIGHT);
    scene.draw(Shape::circle(vec2(30.0, 32.0), 6.0, Color::WHITE)).draw(Shape::rect(rect(64, 12, 3, 40), Color::GOLD));
    scene.draw(Bloom::new(6.0).threshold(0.3).intensity(2.0).tint(Color::rgb(255, 128, 60))).probe(0, 0, NIGHT);
    scene
}

/// R12: a translucent panel and a glow, through a layer over nothing. The glow is light with no alpha.
fn glow_through_a_layer() -> Scene {
    let mut scene = Scene::new(Color::TRANSPARENT);
    scene.draw(Shape::rect(rect(0, 24, 64, 24), gray(100))).pass().push_group(Group::new());
    scene.draw(Shape::rect(rect(0, 0, 12, 48), Color::rgba(100, 100, 100, 102)));
    scene.draw(Shape::rect(rect(44, 0, 20, 48), Color::WHITE)).draw(Bloom::new(3.0)).pass().pop_group();
    scene.probe(4, 36, gray(100)).probe(4, 12, Color::rgba(40, 40, 40, 102));
    scene.probe(43, 36, gray(211)).probe(43, 12, Color::rgba(111, 111, 111, 0));
    scene
}

fn vignette() -> Scene {
    let mut scene = Scene::new(gray(200));
    scene.draw(Vignette::new(1.0).color(Color::rgba(0, 0, 200, 153)).inner(0.3).outer(0.9));
    scene.probe(32, 24, gray(200)).probe(0, 0, Color::rgb(80, 80, 200)).probe(63, 47, Color::rgb(80, 80, 200));
    scene
}

fn color_matrices() -> Scene {
    let mut scene = Scene::new(Color::rgb(200, 100, 40));
    let grid = Sprite::new(scene.grid(), rect(0, 16, 64, 32));
    let matrices = [ColorMatrix::INVERT, ColorMatrix::saturation(0.0), ColorMatrix::hue(TAU / 3.0)];
    scene.draw(grid);
    for (left, matrix) in (0..).step_by(16).zip(matrices.into_iter().chain([ColorMatrix::contrast(2.0)])) {
        scene.pass().push_clip(rect(left, 0, 16, 48)).push(matrix).pop_clip();
    }
    scene.probe(4, 4, Color::rgb(55, 155, 215)).probe(20, 4, gray(117)).probe(36, 4, Color::rgb(40, 200, 100));
    scene.probe(52, 4, Color::rgb(255, 73, 0));
    scene
}

/// What is transparent stays so, even where the matrix adds to each channel.
fn color_matrix_of_a_translucent_group() -> Scene {
    let mut scene = Scene::new(Color::BLACK);
    scene.pass().push_group(Group::new()).push(Shape::circle(vec2(32.0, 24.0), 20.0, Color::rgba(255, 0, 0, 102)));
    scene.pass().push(ColorMatrix::INVERT).pop_group();
    scene.probe(32, 24, Color::rgb(0, 102, 102)).probe(14, 6, Color::BLACK);
    scene
}

/// A grey floor under `lighting`.
fn lit(lighting: Lighting) -> Scene {
    let mut scene = Scene::new(NIGHT);
    scene.draw(everything(gray(200))).draw(lighting);
    scene
}

fn light_ambient() -> Scene {
    let mut scene = lit(Lighting::new(Color::rgb(51, 102, 255)));
    scene.draw(Shape::rect(rect(8, 8, 8, 8), Color::GOLD)).probe(0, 0, Color::rgb(40, 80, 200)).probe(
        9,
        9,
        Color::GOLD,
    );
    scene
}

/// Halfway out, a light gives nine sixteenths. Lights add, and never brighten a colour beyond itself.
fn light_points() -> Scene {
    let red = Light::point(vec2(20.5, 24.5), 20.0, Color::rgb(240, 0, 0));
    let blue = Light::point(vec2(44.5, 24.5), 20.0, Color::rgb(0, 60, 255)).intensity(3.0);
    let mut scene = lit(Lighting::new(Color::BLACK).light(red).light(blue).softness(0.0));
    scene.probe(20, 24, Color::rgb(188, 0, 0)).probe(20, 14, Color::rgb(106, 0, 0)).probe(0, 0, Color::BLACK);
    scene.probe(44, 24, Color::rgb(0, 141, 200));
    scene
}

fn light_cones() -> Scene {
    let right = Light::cone(vec2(2.5, 12.5), 60.0, 0.0, 0.6, Color::WHITE);
    let down = Light::cone(vec2(20.5, 26.5), 30.0, FRAC_PI_2, 2.0, Color::ORANGE).feather(0.1);
    let mut scene = lit(Lighting::new(Color::BLACK).light(right).light(down).softness(0.0));
    scene.probe(32, 12, gray(113)).probe(10, 2, Color::BLACK).probe(20, 24, Color::BLACK);
    scene
}

/// A polygon is lit itself, and a wall is not. One light passes through both.
fn light_shadows() -> Scene {
    let lighting = Lighting::new(gray(51)).light(Light::point(vec2(24.5, 24.5), 4000.0, Color::rgb(204, 204, 0)));
    let lighting = lighting.light(Light::point(vec2(24.5, 24.5), 4000.0, Color::rgb(0, 0, 102)).shadows(false));
    let wall = Occluder::wall([vec2(12.0, 16.0), vec2(12.0, 30.0), vec2(18.0, 36.0)]);
    let lighting =
        lighting.occluder(rect(36, 18, 10, 12)).occluder(wall).occluder(Occluder::circle(vec2(26.0, 10.0), 3.0));
    let mut scene = lit(lighting);
    let (bright, dark) = (Color::rgb(200, 200, 120), Color::rgb(40, 40, 120));
    scene.probe(40, 24, bright).probe(56, 24, dark).probe(4, 24, dark).probe(30, 44, bright);
    scene
}

fn light_under_a_camera() -> Scene {
    let lighting = Lighting::new(Color::BLACK).light(Light::cone(vec2(100.0, 100.0), 20.0, 0.0, 2.5, Color::WHITE));
    let mut scene = lit(lighting.occluder(rect(105, 99, 1, 2)).softness(0.5));
    let camera = Affine2::from_scale_angle_translation(Vec2::splat(2.0), FRAC_PI_2, vec2(32.0, 4.0));
    scene.pass().transform = camera * Affine2::from_translation(Vec2::splat(-100.0));
    scene.probe(32, 28, Color::BLACK).probe(10, 1, Color::BLACK);
    scene
}

/// The light shows over black.
fn light_haze() -> Scene {
    let mut scene = Scene::new(Color::BLACK);
    let lighting = Lighting::new(gray(51)).light(Light::point(vec2(32.5, 20.5), 30.0, Color::rgb(250, 200, 100)));
    scene.draw(Shape::rect(rect(0, 32, 64, 16), gray(200))).draw(lighting.haze(0.4).softness(0.0));
    scene.probe(32, 20, Color::rgb(100, 80, 40)).probe(0, 47, gray(40));
    scene
}
