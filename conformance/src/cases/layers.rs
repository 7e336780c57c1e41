//! Groups, the other blend modes, and clips of any shape.

use verbatick_draw::{Blend, Clip, Color, Filter, Group, Outline, Path, Shape, Sprite, Text};
use verbatick_math::{Affine2, Vec2, vec2};

use super::{NIGHT, cell, everything, gray, rect, turned};
use crate::scene::Scene;

case_list! {
    Exact: [transform_stack, clip_inverted_rect]
    Blended: [
        group_opacity, group_nested, group_blends, group_in_a_clip, multiply, screen, clip_rounded, clip_by_path,
        clip_by_text, clip_by_sprite, clip_of_every_kind_nested, clip_keeps_what_lies_behind,
    ]
    Filtered: [clip_by_filtered_sprite]
}

fn transform_stack() -> Scene {
    let mut scene = Scene::new(NIGHT);
    let grid = Sprite::new(scene.grid(), rect(0, 0, 8, 8));
    scene.pass().push_transform(turned(0.0, 20.0, 4.0)).push(grid).push_transform(Affine2::from_scale(vec2(3.0, 2.0)));
    scene.pass().push_transform(turned(90.0, 12.0, 8.0)).push(grid).pop_transform().pop_transform();
    scene.pass().push(grid.transform(turned(0.0, 10.0, 0.0))).pop_transform().push(grid);
    scene.probe(0, 0, cell(0, 0)).probe(20, 4, cell(0, 0)).probe(37, 11, cell(7, 7));
    scene.probe(55, 20, cell(0, 0)).probe(32, 35, cell(7, 7));
    scene
}

/// Where its parts overlap, only the upper one shows.
fn group_opacity() -> Scene {
    let mut scene = Scene::new(Color::BLACK);
    scene.pass().push_group(Group::opacity(0.4)).push(Shape::rect(rect(6, 6, 30, 24), Color::rgb(250, 0, 0)));
    scene.pass().push(Shape::circle(vec2(38.0, 28.0), 16.0, Color::rgb(0, 0, 250))).pop_group();
    scene.probe(8, 8, Color::rgb(100, 0, 0)).probe(32, 26, Color::rgb(0, 0, 100)).probe(60, 4, Color::BLACK);
    scene
}

fn group_nested() -> Scene {
    let mut scene = Scene::new(Color::BLACK);
    for step in 0..3 {
        let bar = rect(4 + 20 * step, 4 + 4 * step, 16, 30);
        scene.pass().push_group(Group::opacity(0.8)).push(Shape::rect(bar, gray(250)));
    }
    scene.pass().pop_group().pop_group().push(Shape::rect(rect(0, 20, 64, 4), Color::rgb(0, 250, 0))).pop_group();
    scene.probe(8, 8, gray(200)).probe(28, 12, gray(160)).probe(48, 16, gray(128)).probe(48, 21, Color::rgb(0, 200, 0));
    scene
}

fn group_blends() -> Scene {
    let mut scene = Scene::new(gray(100));
    for (left, blend) in [(2, Blend::Alpha), (18, Blend::Additive), (34, Blend::Multiply), (50, Blend::Screen)] {
        scene.pass().push_group(Group::new().blend(blend)).push(Shape::rect(rect(left, 4, 12, 26), Color::RED));
        scene.pass().push(Shape::rounded_rect(rect(left, 16, 12, 28), 5.0, gray(102))).pop_group();
    }
    scene.probe(8, 24, gray(102)).probe(24, 24, gray(202)).probe(40, 24, gray(40)).probe(56, 24, gray(162));
    scene.probe(34, 43, gray(100));
    scene
}

fn group_in_a_clip() -> Scene {
    let mut scene = Scene::new(Color::BLACK);
    scene.pass().push_clip(rect(10, 8, 40, 30)).push_group(Group::new().tint(Color::rgb(255, 102, 0)));
    scene.pass().push(everything(gray(200))).push_clip(rect(30, 0, 30, 20)).push(everything(gray(50))).pop_clip();
    scene.pass().pop_group().pop_clip();
    scene.probe(10, 8, Color::rgb(200, 80, 0)).probe(49, 19, Color::rgb(50, 20, 0)).probe(50, 19, Color::BLACK);
    scene
}

/// A sprite, a shape and a translucent shape over every level of grey.
fn over_a_ramp(blend: Blend) -> Scene {
    let mut scene = Scene::sized(256, 32, NIGHT);
    let (ramp, grid) = (scene.image(256, 1, |x, _| gray(x as u8)), scene.grid());
    scene.draw(Sprite::new(ramp, rect(0, 0, 256, 32))).draw(Sprite::new(grid, rect(0, 0, 256, 8)).blend(blend));
    scene.draw(Shape::rect(rect(0, 10, 256, 8), Color::rgb(255, 102, 0)).blend(blend));
    scene.draw(Shape::rounded_rect(rect(0, 20, 256, 10), 4.0, Color::rgba(255, 0, 0, 102)).blend(blend));
    scene
}

fn multiply() -> Scene {
    let mut scene = over_a_ramp(Blend::Multiply);
    scene.probe(200, 12, Color::rgb(200, 80, 0)).probe(200, 24, Color::rgb(200, 120, 120));
    scene
}

fn screen() -> Scene {
    let mut scene = over_a_ramp(Blend::Screen);
    scene.probe(100, 12, Color::rgb(255, 162, 100)).probe(100, 24, Color::rgb(162, 100, 100));
    scene
}

/// The grid, filling the view, within `clip`.
fn grid_within(clip: impl FnOnce(&mut Scene) -> Clip) -> Scene {
    let mut scene = Scene::new(NIGHT);
    let (grid, clip) = (Sprite::new(scene.grid(), rect(0, 0, 64, 48)), clip(&mut scene));
    scene.pass().push_clip(clip).push(grid).pop_clip();
    scene
}

fn clip_inverted_rect() -> Scene {
    let mut scene = grid_within(|_| Clip::rect(rect(10, 10, 30, 20)).inverted(true));
    scene.probe(9, 10, cell(1, 1)).probe(10, 10, NIGHT).probe(39, 29, NIGHT).probe(40, 29, cell(5, 4));
    scene
}

fn clip_rounded() -> Scene {
    let mut scene = grid_within(|_| Clip::rounded_rect(rect(6, 6, 52, 36), 12.0));
    scene.probe(7, 7, NIGHT).probe(6, 24, cell(0, 4)).probe(5, 24, NIGHT).probe(56, 40, NIGHT);
    scene
}

fn clip_by_path() -> Scene {
    let arrow = [vec2(4.0, 4.0), vec2(60.0, 24.0), vec2(4.0, 44.0), vec2(20.0, 24.0)];
    let mut scene = grid_within(|_| Path::fill(Outline::polygon(arrow), Color::WHITE).into());
    scene.probe(33, 25, cell(4, 4)).probe(12, 24, NIGHT).probe(50, 8, NIGHT);
    scene
}

fn clip_by_text() -> Scene {
    let mut scene = grid_within(|_| Text::new("H#", vec2(2.0, -2.0), 44.0).into());
    scene.probe(0, 0, NIGHT).probe(63, 47, NIGHT);
    scene
}

/// Only the mask's alpha counts.
fn clip_by_sprite() -> Scene {
    let mut scene = Scene::new(Color::BLACK);
    let steps = scene.image(6, 1, |x, _| Color::rgba(0, 90, 0, 51 * x as u8));
    for (top, inverted) in [(4, false), (26, true)] {
        let mask = Clip::from(Sprite::new(steps, rect(2, top, 60, 18))).inverted(inverted);
        scene.pass().push_clip(rect(0, top, 64, 18)).push_clip(mask).push(everything(gray(250))).pop_clip().pop_clip();
    }
    (0..6).for_each(|step| _ = scene.probe(6 + 10 * step, 10, gray(50 * step as u8)));
    (0..6).for_each(|step| _ = scene.probe(6 + 10 * step, 30, gray(250 - 50 * step as u8)));
    scene.probe(0, 10, Color::BLACK).probe(0, 30, gray(250));
    scene
}

fn clip_by_filtered_sprite() -> Scene {
    let mut scene = grid_within(|scene| {
        let glow = Sprite::centered(scene.glow(), vec2(60.0, 36.0)).filter(Filter::Bilinear);
        glow.transform(turned(25.0, 32.0, 24.0)).into()
    });
    scene.probe(0, 47, NIGHT).probe(63, 0, NIGHT);
    scene
}

fn clip_of_every_kind_nested() -> Scene {
    let mut scene = Scene::new(NIGHT);
    scene.pass().push_clip(Clip::circle(vec2(32.0, 24.0), 22.0)).push(everything(Color::BLUE));
    scene.pass().push_transform(turned(45.0, 32.0, 24.0)).push_clip(rect(-40, -8, 80, 16)).push(everything(Color::RED));
    scene.pass().push_clip(Clip::circle(Vec2::ZERO, 5.0).inverted(true)).push(everything(Color::GOLD)).pop_clip();
    scene.pass().pop_clip().pop_transform().pop_clip();
    scene.probe(32, 24, Color::RED).probe(42, 34, Color::GOLD).probe(44, 12, Color::BLUE).probe(52, 44, NIGHT);
    scene
}

/// A clip is not a group: what is drawn within it still blends with what was drawn before it.
fn clip_keeps_what_lies_behind() -> Scene {
    let mut scene = Scene::new(gray(200));
    scene.pass().push_clip(Clip::circle(vec2(32.0, 24.0), 20.0));
    scene.pass().push(Shape::rect(rect(0, 0, 32, 48), gray(102)).blend(Blend::Multiply));
    scene.pass().push(Shape::rect(rect(32, 0, 32, 48), gray(40)).blend(Blend::Additive)).pop_clip();
    scene.probe(24, 24, gray(80)).probe(40, 24, gray(240)).probe(4, 4, gray(200));
    scene
}
