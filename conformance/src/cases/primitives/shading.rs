//! Gradients and shadows.

use verbatick_draw::{Blend, Color, Gradient, Outline, Path, Shadow, Shape, Sprite, Stroke};
use verbatick_math::{Affine2, Vec2, vec2};

use super::paths::star;
use crate::cases::{NIGHT, gray, rect, turned};
use crate::scene::Scene;

case_list! {
    Exact: [gradient_linear, gradient_stops]
    Blended: [gradient_to_transparent, gradient_in_paths]
    Filtered: [
        gradient_radial, shadow_blurs, shadow_without_blur, shadow_of_turned_casters, shadow_of_a_sprite,
        shadow_larger_than_the_view,
    ]
}

const BLACK: Color = Color::BLACK;
const WHITE: Color = Color::WHITE;

fn gradient_linear() -> Scene {
    let mut scene = Scene::new(NIGHT);
    let ramp = |from, to| Gradient::linear(from, to, [gray(0), gray(160)]);
    scene.draw(Path::fill(rect(2, 2, 60, 10), ramp(vec2(12.0, 0.0), vec2(52.0, 0.0))));
    scene.draw(Path::fill(rect(2, 14, 20, 32), ramp(vec2(0.0, 40.0), vec2(0.0, 20.0))));
    let slanted = Gradient::linear(vec2(26.0, 16.0), vec2(58.0, 44.0), [Color::RED, Color::GOLD, Color::BLUE]);
    scene.draw(Path::fill(rect(24, 14, 38, 32), slanted)).probe(24, 14, Color::RED).probe(61, 45, Color::BLUE);
    (0..40).for_each(|step| _ = scene.probe(12 + step, 5, gray(2 + 4 * step as u8)));
    scene.probe(11, 5, gray(0)).probe(52, 5, gray(160)).probe(5, 39, gray(4)).probe(5, 19, gray(160));
    scene
}

/// Hard edges, also at the very ends; one colour; and a gradient of no length.
fn gradient_stops() -> Scene {
    let mut scene = Scene::new(NIGHT);
    let along = |colors: &[Color]| Gradient::linear(vec2(12.0, 0.0), vec2(52.0, 0.0), colors.to_vec());
    let flag = along(&[Color::RED]).stop(0.25, Color::RED).stop(0.25, WHITE).stop(0.7, WHITE).stop(0.7, Color::BLUE);
    let ends = along(&[Color::RED]).stop(0.0, WHITE).stop(1.0, WHITE).stop(1.0, Color::BLUE);
    let point = Gradient::radial(vec2(32.0, 40.0), 0.0, [Color::RED, Color::CYAN]);
    for (top, gradient) in (2..).step_by(11).zip([flag, ends, along(&[Color::GOLD]), point]) {
        scene.draw(Path::fill(rect(2, top, 60, 10), gradient));
    }
    scene.probe(21, 5, Color::RED).probe(22, 5, WHITE).probe(39, 5, WHITE).probe(40, 5, Color::BLUE);
    scene.probe(11, 16, Color::RED).probe(12, 16, WHITE).probe(51, 16, WHITE).probe(52, 16, Color::BLUE);
    scene.probe(2, 28, Color::GOLD).probe(61, 28, Color::GOLD).probe(32, 40, Color::CYAN);
    scene
}

/// White that fades to transparent black stays white over white.
fn gradient_to_transparent() -> Scene {
    let mut scene = Scene::new(WHITE);
    let fade = Gradient::linear(vec2(2.0, 0.0), vec2(62.0, 0.0), [WHITE, Color::TRANSPARENT]);
    scene.draw(Shape::rect(rect(0, 24, 64, 24), Color::BLUE)).draw(Path::fill(rect(0, 12, 64, 24), fade.clone()));
    scene.draw(Path::fill(rect(0, 38, 64, 8), fade).tint(Color::RED).blend(Blend::Additive));
    (0..64).for_each(|x| _ = scene.probe(x, 18, WHITE));
    scene.probe(0, 30, WHITE).probe(63, 30, Color::BLUE).probe(0, 40, Color::MAGENTA);
    scene
}

/// The gradient turns with its path.
fn gradient_in_paths() -> Scene {
    let mut scene = Scene::new(NIGHT);
    let ramp = Gradient::linear(vec2(-8.0, 0.0), vec2(8.0, 0.0), [Color::RED, Color::CYAN]);
    scene.draw(Path::fill(star(16.0), ramp.clone()).transform(turned(0.0, 17.0, 24.0)));
    scene.draw(Path::stroke(Outline::circle(Vec2::ZERO, 11.0), 5.0, ramp).transform(turned(90.0, 48.0, 24.0)));
    scene.probe(48, 12, Color::RED).probe(48, 35, Color::CYAN).probe(48, 24, NIGHT).probe(8, 20, Color::RED);
    scene
}

fn gradient_radial() -> Scene {
    let mut scene = Scene::new(NIGHT);
    scene.draw(Path::fill(rect(0, 0, 36, 48), Gradient::radial(vec2(16.5, 20.5), 20.0, [gray(200), gray(0)])));
    scene.probe(16, 20, gray(200)).probe(19, 24, gray(150)).probe(8, 14, gray(100)).probe(35, 47, gray(0));
    let rings = Gradient::radial(Vec2::ZERO, 10.0, [Color::GOLD, Color::RED, Color::TRANSPARENT]);
    let squashed = Affine2::from_scale_angle_translation(vec2(1.1, 2.0), 0.3, vec2(50.0, 24.0));
    scene.draw(Path::fill(Outline::circle(Vec2::ZERO, 9.0), rings).transform(squashed));
    scene
}

/// A blurred edge is half dark, and 84% dark one standard deviation further in.
fn shadow_blurs() -> Scene {
    let mut scene = Scene::sized(128, 64, gray(200));
    for (left, width, blur) in [(5.5, 14, 1.0), (30.5, 20, 2.0), (74.5, 36, 5.0)] {
        scene.draw(Shadow::new(rect(left - 2.0, 13, width, 32), vec2(2.0, 3.0), blur).color(BLACK));
    }
    scene.probe(12, 32, BLACK).probe(30, 32, gray(100)).probe(32, 32, gray(33)).probe(28, 32, gray(167));
    scene.probe(57, 2, gray(200));
    scene
}

fn shadow_without_blur() -> Scene {
    let mut scene = Scene::new(gray(200));
    for card in [Shape::rect(rect(6, 6, 20, 30), WHITE), Shape::rect(rect(34, 6, 20, 30), WHITE).outline(3.0)] {
        scene.draw(Shadow::new(card, vec2(5.0, 7.0), 0.0)).draw(card);
    }
    scene.probe(30, 42, gray(100)).probe(31, 42, gray(200)).probe(30, 43, gray(200)).probe(25, 35, WHITE);
    scene.probe(41, 20, gray(100)).probe(42, 20, gray(200));
    scene
}

/// Neither the offset nor the blur turns or grows with the caster, but both do with the camera.
fn shadow_of_turned_casters() -> Scene {
    let mut scene = Scene::sized(96, 64, gray(200));
    scene.pass().transform = Affine2::from_scale(Vec2::splat(2.0));
    let bar = Shape::rounded_rect(rect(-1, -4, 2, 8), 0.5, Color::RED);
    let bar = bar.transform(Affine2::from_scale_angle_translation(vec2(5.0, 2.0), 2.5, vec2(11.0, 13.0)));
    scene.draw(Shadow::new(bar, vec2(2.0, 3.0), 1.5)).draw(bar).probe(22, 26, Color::RED);
    let wire = Path::stroke(star(8.0), Stroke::new(1.5).round(), WHITE).transform(turned(20.0, 35.0, 16.0));
    scene.draw(Shadow::new(wire, Vec2::ZERO, 1.0).color(Color::BLUE).blend(Blend::Additive));
    scene
}

/// The ring's hole lets the light through, and its opaque neighbour in the atlas casts nothing.
fn shadow_of_a_sprite() -> Scene {
    let mut scene = Scene::new(gray(200));
    let hole = |x: u32, y: u32| (2..8).contains(&x) && (1..6).contains(&y);
    let atlas = scene.image(16, 8, |x, y| if hole(x, y) { Color::TRANSPARENT } else { Color::GOLD });
    let ring = Sprite::new(atlas, rect(6, 8, 20, 24)).source(rect(0, 0, 10, 8));
    scene.draw(Shadow::new(ring, vec2(2.0, 4.0), 1.5).color(BLACK)).probe(18, 22, gray(200));
    scene.draw(Shadow::new(ring.flip(false, true).transform(turned(15.0, 38.0, -2.0)), Vec2::ZERO, 2.0));
    scene
}

/// It is made in squares, whose joints must not show.
fn shadow_larger_than_the_view() -> Scene {
    let mut scene = Scene::sized(1100, 24, gray(200));
    scene.draw(Shadow::new(rect(-1_000_000, 11.5, 2_000_000, 5000), Vec2::ZERO, 2.0));
    (0..1100).for_each(|x| _ = scene.probe(x, 2, gray(200)).probe(x, 11, gray(150)).probe(x, 22, gray(100)));
    scene
}
