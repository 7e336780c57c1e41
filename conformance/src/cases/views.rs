//! Viewports, render targets, and worlds that are drawn at a resolution of their own.

use verbatick_draw::{Color, Filter, ImageId, PassKind, Presentation, RenderTarget, Shape, Sprite, Vignette};
use verbatick_math::{Affine2, Vec2, uvec2, vec2};

use super::{NIGHT, cell, everything, gray, rect, turned};
use crate::scene::Scene;

case_list! {
    Exact: [split_screen, target_as_an_image, target_of_a_target, pixel_art_world]
    Blended: [target_translucent, ui_sharper_than_the_world]
    Filtered: [world_enlarged_smoothly, effect_in_one_viewport]
}

const TARGET: ImageId = ImageId::of("target");

fn split_screen() -> Scene {
    let mut scene = Scene::new(NIGHT);
    let grid = Sprite::new(scene.grid(), rect(0, 0, 64, 64));
    scene.pass().set_viewport(rect(0, 0, 30, 48)).push(grid);
    scene.list.add_pass(PassKind::World, turned(0.0, -32.0, -16.0)).set_viewport(rect(34, 4, 30, 40)).push(grid);
    scene.probe(29, 0, cell(3, 0)).probe(30, 0, NIGHT).probe(34, 4, cell(4, 2)).probe(34, 44, NIGHT);
    scene
}

fn target_as_an_image() -> Scene {
    let mut scene = Scene::new(NIGHT);
    let grid = Sprite::new(scene.grid(), rect(2, 2, 8, 8));
    scene
        .list
        .add_target(RenderTarget::new(TARGET, uvec2(12, 14)).background(Color::RED), Affine2::IDENTITY)
        .push(grid);
    let pass = scene.list.add_pass(PassKind::World, Affine2::IDENTITY);
    pass.push(Sprite::new(TARGET, rect(2, 2, 36, 42))).push(Sprite::new(TARGET, rect(44, 4, 12, 14)).flip(false, true));
    pass.push(Sprite::new(TARGET, rect(44, 28, 16, 16)).source(rect(6, 6, 4, 4)));
    scene.probe(7, 7, Color::RED).probe(8, 8, cell(0, 0)).probe(46, 8, cell(0, 7)).probe(44, 28, cell(4, 4));
    scene
}

/// The first is drawn into again after the second has read it.
fn target_of_a_target() -> Scene {
    let mut scene = Scene::new(NIGHT);
    let (first, second) =
        (RenderTarget::new(TARGET, uvec2(8, 8)), RenderTarget::new(ImageId::of("next"), uvec2(20, 9)));
    let grid = Sprite::new(scene.grid(), rect(0, 0, 8, 8));
    scene.list.add_target(first, Affine2::IDENTITY).push(grid);
    let twice = [0, 12].map(|left| Sprite::new(TARGET, rect(left, 0, 8, 8)).into());
    scene.list.add_target(second.background(Color::BLUE), Affine2::IDENTITY).commands.extend(twice);
    scene.list.add_target(first, Affine2::IDENTITY).push(Shape::rect(rect(0, 0, 4, 4), Color::RED));
    let pass = scene.list.add_pass(PassKind::Ui, Affine2::IDENTITY);
    pass.push(Sprite::new(second.image, rect(2, 2, 60, 27))).push(Sprite::new(TARGET, rect(2, 30, 16, 16)));
    scene.probe(38, 2, cell(0, 0)).probe(30, 4, Color::BLUE).probe(2, 30, Color::RED).probe(17, 45, cell(7, 7));
    scene
}

/// Alpha is applied once, not again when the target is shown.
fn target_translucent() -> Scene {
    let mut scene = Scene::new(gray(250));
    let target = scene.list.add_target(RenderTarget::new(TARGET, uvec2(64, 48)), Affine2::IDENTITY);
    target.push(Shape::rounded_rect(rect(4, 4, 40, 30), 8.0, Color::rgba(250, 0, 0, 102)));
    scene.list.add_pass(PassKind::Ui, Affine2::IDENTITY).push(Sprite::new(TARGET, rect(0, 0, 64, 48)));
    scene.probe(20, 20, Color::rgb(250, 150, 150)).probe(60, 40, gray(250));
    scene
}

/// A view of 16×12 units in 70×50 pixels.
fn small_view(presentation: Presentation) -> Scene {
    let mut scene = Scene::sized(70, 50, NIGHT);
    (scene.list.view_size, scene.list.presentation) = (vec2(16.0, 12.0), presentation);
    scene
}

/// Even what is turned or lies between units comes out in whole blocks of four pixels.
fn pixel_art_world() -> Scene {
    let mut scene = small_view(Presentation::PIXEL_ART);
    let grid = scene.grid();
    scene.draw(Sprite::new(grid, rect(0.3, 0.7, 8, 8)));
    scene.draw(Sprite::centered(grid, Vec2::splat(5.0)).transform(turned(30.0, 12.0, 7.0)));
    scene.probe(2, 5, Color::BLACK).probe(3, 4, NIGHT).probe(3, 5, cell(0, 0)).probe(6, 8, cell(0, 0));
    scene.probe(7, 9, cell(1, 1)).probe(66, 48, NIGHT).probe(67, 48, Color::BLACK);
    scene
}

fn ui_sharper_than_the_world() -> Scene {
    let mut scene = small_view(Presentation::PIXEL_ART);
    scene.draw(Shape::rect(rect(1, 1, 4.5, 4), gray(220)));
    scene.list.add_pass(PassKind::WorldOverlay, turned(0.0, 0.0, 6.0)).push(Shape::rect(rect(1, 0, 4.5, 4), gray(220)));
    scene.list.add_pass(PassKind::Ui, Affine2::IDENTITY).push(Shape::circle(vec2(11.0, 6.0), 4.0, Color::GOLD));
    scene.probe(26, 8, Color::rgb(120, 125, 135)).probe(24, 30, gray(220)).probe(25, 30, NIGHT);
    scene
}

fn world_enlarged_smoothly() -> Scene {
    let mut scene = small_view(Presentation::default().world_scale(2.0).upscale(Filter::Bilinear));
    let grid = Sprite::new(scene.grid(), rect(0, 0, 16, 12));
    scene.draw(grid).probe(4, 2, cell(0, 0)).probe(0, 2, Color::BLACK);
    scene
}

fn effect_in_one_viewport() -> Scene {
    let mut scene = Scene::new(NIGHT);
    scene.draw(everything(gray(200)));
    scene.list.add_pass(PassKind::World, Affine2::IDENTITY).set_viewport(rect(32, 0, 32, 48)).push(Vignette::new(1.0));
    scene.probe(0, 0, gray(200)).probe(31, 0, gray(200)).probe(48, 24, gray(200));
    scene
}
