//! Rectangles, circles and lines.

use verbatick_draw::{Blend, Color, Line, LineCap, Shape};
use verbatick_math::{Affine2, Mat2, Vec2, vec2};

use super::{NIGHT, gray, rect, turned};
use crate::scene::Scene;

case_list! {
    Exact: [rect_whole_pixels]
    Blended: [
        rect_between_pixels, rect_thinner_than_a_pixel, rect_outlined, rect_turned, rect_without_end, rounded_rects,
        rounded_rects_outlined, circles, circles_outlined, circle_far_larger_than_the_view, ellipses, shapes_sheared,
        shapes_translucent, lines_upright, lines_at_every_angle, lines_round_caps,
    ]
}

fn rect_whole_pixels() -> Scene {
    let mut scene = Scene::new(NIGHT);
    scene.draw(Shape::rect(rect(3, 4, 21, 13), Color::ORANGE)).draw(Shape::rect(rect(63, 47, 1, 1), Color::WHITE));
    scene.draw(Shape::rect(rect(30, 20, 0, 9), Color::RED)).draw(Shape::rect(rect(40, -10, 9, 30), Color::CYAN));
    scene.probe(3, 4, Color::ORANGE).probe(23, 16, Color::ORANGE).probe(24, 16, NIGHT).probe(23, 17, NIGHT);
    scene.probe(63, 47, Color::WHITE).probe(30, 24, NIGHT);
    scene
}

/// An upright rectangle's coverage is its exact area.
fn rect_between_pixels() -> Scene {
    let mut scene = Scene::new(Color::BLACK);
    scene.draw(Shape::rect(rect(4.25, 6.6, 50.55, 30.4), Color::WHITE));
    scene.probe(4, 20, gray(191)).probe(54, 20, gray(204)).probe(20, 6, gray(102)).probe(54, 6, gray(82));
    scene.probe(20, 36, gray(255)).probe(20, 37, gray(0));
    scene
}

fn rect_thinner_than_a_pixel() -> Scene {
    let mut scene = Scene::new(Color::BLACK);
    for place in [rect(8.4, 4, 0.2, 40), rect(19.8, 4, 0.4, 40), rect(30, 10.1, 30, 0.6), rect(40.2, 30.3, 0.5, 0.4)] {
        scene.draw(Shape::rect(place, Color::WHITE));
    }
    scene.probe(8, 20, gray(51)).probe(19, 20, gray(51)).probe(20, 20, gray(51)).probe(40, 10, gray(153));
    scene.probe(40, 30, gray(51)).probe(9, 20, gray(0));
    scene
}

/// An outline lies inside the edge, and one that is too wide fills the shape.
fn rect_outlined() -> Scene {
    let mut scene = Scene::new(Color::BLACK);
    scene.draw(Shape::rect(rect(2, 2, 60, 20), Color::WHITE).outline(1.0));
    scene.draw(Shape::rect(rect(2, 26, 36, 20), Color::WHITE).outline(2.4));
    scene.draw(Shape::rect(rect(44, 26, 16, 20), Color::GOLD).outline(50.0));
    scene.probe(2, 2, gray(255)).probe(3, 3, gray(0)).probe(61, 21, gray(255)).probe(62, 10, gray(0));
    scene.probe(4, 35, gray(102)).probe(20, 35, gray(0)).probe(52, 36, Color::GOLD);
    scene
}

fn rect_turned() -> Scene {
    let mut scene = Scene::new(NIGHT);
    scene.draw(Shape::rect(rect(-13, -8, 26, 16), Color::ORANGE).transform(turned(30.0, 18.0, 16.0)));
    scene.draw(Shape::rect(rect(-11, -11, 22, 22), Color::CYAN).outline(3.0).transform(turned(45.0, 46.0, 30.0)));
    scene.probe(18, 16, Color::ORANGE).probe(46, 30, NIGHT).probe(52, 36, Color::CYAN);
    scene
}

/// The edge of a rectangle that runs far out of sight is as exact as any other.
fn rect_without_end() -> Scene {
    let mut scene = Scene::new(Color::BLACK);
    scene.draw(Shape::rect(rect(-1e30, 30.75, 2e30, 1e30), Color::WHITE));
    scene.draw(Shape::rounded_rect(rect(20.4, 4, 1e9, 20), 8.0, Color::WHITE).outline(3.0));
    scene.probe(0, 30, gray(64)).probe(63, 47, gray(255)).probe(20, 14, gray(153)).probe(63, 5, gray(255));
    scene.probe(63, 14, gray(0));
    scene
}

fn rounded_rects() -> Scene {
    let mut scene = Scene::new(NIGHT);
    scene.draw(Shape::rounded_rect(rect(2, 2, 36, 26), 8.0, Color::GOLD));
    scene.draw(Shape::rounded_rect(rect(42.3, 2.6, 19, 26), 1.5, Color::PINK));
    scene.draw(Shape::rounded_rect(rect(2, 32, 60, 14), 1000.0, Color::SKY_BLUE));
    scene.probe(3, 3, NIGHT).probe(5, 5, Color::GOLD).probe(20, 2, Color::GOLD).probe(3, 33, NIGHT).probe(
        9,
        33,
        Color::SKY_BLUE,
    );
    scene
}

fn rounded_rects_outlined() -> Scene {
    let mut scene = Scene::new(NIGHT);
    scene.draw(Shape::rounded_rect(rect(2, 2, 60, 44), 12.0, Color::GOLD).outline(2.0));
    scene.draw(
        Shape::rounded_rect(rect(-17, -11, 34, 22), 4.0, Color::PINK).outline(6.0).transform(turned(-12.0, 32.0, 24.0)),
    );
    scene.probe(30, 3, Color::GOLD).probe(30, 4, NIGHT).probe(32, 24, NIGHT).probe(45, 21, Color::PINK);
    scene
}

fn circles() -> Scene {
    let mut scene = Scene::new(Color::BLACK);
    scene.draw(Shape::circle(vec2(22.5, 24.5), 20.25, Color::WHITE));
    for (y, radius) in [(4.2, 0.8), (10.0, 1.5), (19.7, 3.0), (36.4, 7.0)] {
        scene.draw(Shape::circle(vec2(54.3, y), radius, Color::GOLD));
    }
    // Each of these pixels is 20 from the centre, and so a quarter of a pixel inside.
    scene.probe(42, 24, gray(191)).probe(34, 40, gray(191)).probe(6, 12, gray(191)).probe(43, 24, gray(0));
    scene
}

fn circles_outlined() -> Scene {
    let mut scene = Scene::new(Color::BLACK);
    for (radius, width) in [(22.0, 0.5), (18.0, 1.0), (14.0, 3.75), (5.0, 4.0)] {
        scene.draw(Shape::circle(vec2(32.5, 24.5), radius, Color::WHITE).outline(width));
    }
    scene.probe(38, 32, gray(64)).probe(44, 24, gray(255)).probe(32, 24, gray(0)).probe(40, 24, gray(0));
    scene
}

fn circle_far_larger_than_the_view() -> Scene {
    let mut scene = Scene::new(Color::BLACK);
    scene.draw(Shape::circle(vec2(32.5, 2020.75), 2000.0, Color::WHITE));
    scene.probe(32, 20, gray(64)).probe(32, 19, gray(0)).probe(0, 22, gray(255));
    scene
}

/// Stretching a circle leaves its edge one pixel soft.
fn ellipses() -> Scene {
    let mut scene = Scene::new(NIGHT);
    let stretched = |x, y| Affine2::from_scale(vec2(x, y));
    let unit = Shape::circle(Vec2::ZERO, 1.0, Color::ORANGE);
    scene.draw(unit.transform(turned(0.0, 32.0, 10.0) * stretched(29.0, 7.0)));
    scene.draw(unit.outline(0.3).transform(turned(-15.0, 32.0, 33.0) * stretched(24.0, 10.0)));
    scene
        .probe(58, 10, Color::ORANGE)
        .probe(62, 10, NIGHT)
        .probe(32, 4, Color::ORANGE)
        .probe(32, 2, NIGHT)
        .probe(32, 33, NIGHT);
    scene
}

fn shapes_sheared() -> Scene {
    let mut scene = Scene::new(NIGHT);
    let shear = |x| Affine2::from_mat2_translation(Mat2::from_cols(vec2(1.0, 0.0), vec2(-0.5, -1.0)), vec2(x, 24.0));
    scene.draw(Shape::rounded_rect(rect(-9, -18, 18, 36), 5.0, Color::PINK).transform(shear(19.0)));
    scene.draw(Shape::circle(Vec2::ZERO, 12.0, Color::CYAN).transform(shear(48.0)));
    scene.probe(12, 10, Color::PINK).probe(12, 38, NIGHT).probe(52, 33, Color::CYAN).probe(40, 33, NIGHT);
    scene
}

fn shapes_translucent() -> Scene {
    let mut scene = Scene::new(gray(100));
    scene.draw(Shape::circle(vec2(22.0, 24.0), 19.0, Color::rgba(255, 0, 0, 153)));
    scene.draw(Shape::rounded_rect(rect(26, 8, 34, 32), 6.0, Color::rgba(0, 255, 0, 102)).blend(Blend::Additive));
    scene.probe(10, 24, Color::rgb(193, 40, 40)).probe(32, 24, Color::rgb(193, 142, 40)).probe(
        55,
        24,
        Color::rgb(100, 202, 100),
    );
    scene
}

fn lines_upright() -> Scene {
    let mut scene = Scene::new(Color::BLACK);
    scene.draw(Line::new(vec2(4.0, 4.5), vec2(60.0, 4.5), 1.0, Color::WHITE));
    scene.draw(Line::new(vec2(60.0, 10.0), vec2(4.0, 10.0), 1.2, Color::WHITE));
    scene.draw(Line::new(vec2(20.0, 16.0), vec2(20.0, 44.0), 6.0, Color::GOLD));
    scene.draw(Line::new(vec2(40.0, 30.0), vec2(40.0, 30.0), 6.0, Color::RED));
    scene.probe(4, 4, gray(255)).probe(3, 4, gray(0)).probe(30, 5, gray(0)).probe(30, 9, gray(153)).probe(
        30,
        10,
        gray(153),
    );
    scene.probe(17, 16, Color::GOLD).probe(23, 30, gray(0)).probe(40, 30, gray(0));
    scene
}

fn lines_at_every_angle() -> Scene {
    let mut scene = Scene::sized(64, 64, Color::BLACK);
    for spoke in 0..20 {
        let direction = Vec2::from_angle((spoke as f32 * 18.0).to_radians());
        let [from, to] = [12.0, 30.0].map(|reach| Vec2::splat(32.5) + direction * reach);
        scene.draw(Line::new(from, to, 0.4 + spoke as f32 * 0.12, Color::WHITE));
    }
    scene.probe(52, 32, gray(102)).probe(32, 52, gray(255)).probe(32, 32, gray(0));
    scene
}

fn lines_round_caps() -> Scene {
    let mut scene = Scene::new(NIGHT);
    let round = |from, to, width, color| Line::new(from, to, width, color).cap(LineCap::Round);
    scene.draw(round(vec2(10.0, 10.0), vec2(54.0, 10.0), 12.0, Color::GOLD));
    scene.draw(round(vec2(0.0, 0.0), vec2(30.0, 0.0), 7.0, Color::PINK).transform(turned(25.0, 8.0, 26.0)));
    scene.draw(round(vec2(52.0, 34.0), vec2(52.0, 34.0), 10.0, Color::CYAN));
    scene.probe(5, 10, Color::GOLD).probe(4, 4, NIGHT).probe(52, 34, Color::CYAN);
    scene
}
