//! Fills, strokes, joins, caps, dashes and arcs.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use verbatick_draw::{Blend, Color, FillRule, LineCap, LineJoin, Outline, Path, Stroke};
use verbatick_math::{Affine2, Mat2, Vec2, vec2};

use crate::cases::{NIGHT, gray, rect, turned};
use crate::scene::Scene;

case_list! {
    Exact: [path_on_whole_pixels]
    Blended: [
        path_curves, path_fill_rules, path_between_pixels, path_transformed, path_larger_than_the_view, path_arcs,
        stroke_joins, stroke_miter_limit, stroke_caps, stroke_curves, stroke_dashes, stroke_overlaps_itself_once,
        stroke_thinner_than_a_pixel,
    ]
}

const WHITE: Color = Color::WHITE;

fn through<const N: usize>(points: [(i32, i32); N]) -> Outline {
    Outline::polyline(points.map(|(x, y)| vec2(x as f32, y as f32)))
}

/// Five points, joined so that the middle is wound around twice.
pub(super) fn star(radius: f32) -> Outline {
    Outline::polygon((0..5).map(|point| Vec2::from_angle(point as f32 * 0.4 * TAU - FRAC_PI_2) * radius))
}

fn leaf() -> Outline {
    let upper = Outline::new().move_to(vec2(-12.0, 0.0)).quad_to(vec2(0.0, -16.0), vec2(12.0, 0.0));
    upper.cubic_to(vec2(4.0, 12.0), vec2(-2.0, -2.0), vec2(-12.0, 0.0))
}

/// The second contour is left open, and a fill closes it.
fn path_on_whole_pixels() -> Scene {
    let mut scene = Scene::new(NIGHT);
    let ell = through([(30, 4), (40, 4), (40, 30), (58, 30), (58, 40), (30, 40)]);
    scene.draw(Path::fill(Outline::rect(rect(4, 4, 20, 12)).with(&ell), Color::GOLD));
    scene
        .probe(4, 4, Color::GOLD)
        .probe(23, 15, Color::GOLD)
        .probe(24, 15, NIGHT)
        .probe(3, 4, NIGHT)
        .probe(4, 16, NIGHT);
    scene.probe(30, 20, Color::GOLD).probe(40, 29, NIGHT).probe(57, 39, Color::GOLD);
    scene
}

fn path_curves() -> Scene {
    let mut scene = Scene::new(NIGHT);
    scene.draw(Path::fill(leaf(), WHITE).transform(turned(0.0, 15.0, 12.0)));
    scene.draw(Path::fill(Outline::ellipse(vec2(46.3, 11.6), vec2(15.0, 8.0)), Color::ORANGE));
    scene.draw(Path::fill(Outline::rounded_rect(rect(4, 26, 56, 18), 7.0), Color::CYAN.with_alpha(0.6)));
    // The leaf's top is halfway to its control point.
    scene.probe(15, 5, WHITE).probe(15, 3, NIGHT).probe(4, 26, NIGHT).probe(30, 26, Color::rgb(8, 165, 173));
    scene
}

fn path_fill_rules() -> Scene {
    let mut scene = Scene::new(NIGHT);
    for (left, rule, middle) in [(16, FillRule::NonZero, WHITE), (48, FillRule::EvenOdd, NIGHT)] {
        let place = turned(0.0, left as f32, 16.0);
        scene.draw(Path::fill(star(15.0), WHITE).rule(rule).transform(place)).probe(left, 16, middle);
        // One hole runs with the frame around it, and one against it.
        let frame = Outline::rect(rect(-14, 16, 28, 12)).with(&Outline::rect(rect(-11, 19, 8, 6)));
        scene.draw(Path::fill(frame.with(&Outline::rect(rect(11, 19, -8, 6))), WHITE).rule(rule).transform(place));
        scene.probe(left - 7, 38, middle).probe(left + 7, 38, NIGHT).probe(left, 38, WHITE);
    }
    scene
}

/// One outline, drawn from the cache at every quarter of a pixel, on both sides of zero.
fn path_between_pixels() -> Scene {
    let mut scene = Scene::new(Color::BLACK);
    let square = Path::fill(rect(20, 20, 8, 6), gray(100));
    for index in 0..16 {
        let (column, row) = (index % 4, index / 4);
        let at = vec2(column as f32 * 14.25 - 16.0, row as f32 * 11.25 - 18.0);
        scene.draw(square.clone().transform(Affine2::from_translation(at)));
        scene.probe(4 + 14 * column, 5 + 11 * row, gray(100 - 25 * column as u8));
    }
    scene
}

fn path_transformed() -> Scene {
    let mut scene = Scene::new(NIGHT);
    let shear = Affine2::from_mat2_translation(Mat2::from_cols(vec2(-1.2, 0.3), vec2(0.8, 1.5)), vec2(45.0, 14.0));
    scene
        .draw(Path::fill(leaf(), WHITE).transform(turned(70.0, 12.0, 14.0)))
        .draw(Path::fill(leaf(), WHITE).transform(shear));
    // The pen is stretched too: six pixels wide and two high.
    let stretched = Affine2::from_scale_angle_translation(vec2(3.0, 1.0), 0.0, vec2(8.0, 32.0));
    scene.draw(Path::stroke(rect(0, 0, 16, 12), 2.0, Color::GOLD).transform(stretched));
    scene
        .probe(5, 38, Color::GOLD)
        .probe(10, 38, Color::GOLD)
        .probe(11, 38, NIGHT)
        .probe(30, 32, Color::GOLD)
        .probe(30, 33, NIGHT);
    scene
}

/// It is rasterised in squares, whose joints must not show through its translucent paint.
fn path_larger_than_the_view() -> Scene {
    let mut scene = Scene::sized(600, 40, Color::BLACK);
    let veil = Color::WHITE.with_alpha(0.4);
    scene.draw(Path::fill(Outline::circle(vec2(300.0, 3004.0), 3000.0), veil));
    scene.draw(Path::fill(through([(-1_000_000, 34), (1_000_000, 34), (0, 3_000_000)]), Color::BLUE));
    (0..600).for_each(|x| _ = scene.probe(x, 30, gray(102)).probe(x, 33, gray(102)).probe(x, 34, Color::BLUE));
    scene.probe(300, 3, Color::BLACK).probe(300, 5, gray(102)).probe(0, 17, Color::BLACK).probe(0, 21, gray(102));
    scene
}

/// Angles run from +X toward +Y, which is down.
fn path_arcs() -> Scene {
    let mut scene = Scene::new(NIGHT);
    scene.draw(Path::fill(Outline::sector(vec2(14.0, 14.0), 12.0, 0.0, 1.5 * PI), WHITE));
    scene.probe(19, 19, WHITE).probe(8, 8, WHITE).probe(19, 8, NIGHT).probe(24, 24, NIGHT);
    scene.draw(Path::stroke(Outline::arc(vec2(46.0, 16.0), 11.0, 0.0, -PI), 4.0, Color::GOLD));
    scene.probe(46, 4, Color::GOLD).probe(46, 2, NIGHT).probe(46, 7, NIGHT).probe(46, 26, NIGHT);
    scene.draw(Path::stroke(Outline::arc(vec2(14.0, 37.0), 7.0, 1.0, 40.0), Stroke::new(3.0).round(), Color::CYAN));
    scene.draw(Path::fill(Outline::arc(vec2(46.0, 30.0), 14.0, 0.5, 2.0), Color::PINK)).probe(46, 41, Color::PINK);
    scene
}

fn stroke_joins() -> Scene {
    let mut scene = Scene::sized(96, 48, NIGHT);
    // The outer corner is at (2, 2). A round join reaches to 2.5 from it, and a bevel to 4.2.
    let joins =
        [(0, LineJoin::Miter, WHITE, WHITE), (32, LineJoin::Round, NIGHT, WHITE), (64, LineJoin::Bevel, NIGHT, NIGHT)];
    for (left, join, tip, near_tip) in joins {
        let (place, pen) = (turned(0.0, left as f32, 0.0), Stroke::new(12.0).join(join));
        scene.draw(Path::stroke(through([(8, 22), (8, 8), (28, 8)]), pen.clone(), WHITE).transform(place));
        let triangle = through([(6, 43), (16, 30), (26, 43)]).close();
        scene.draw(Path::stroke(triangle, Stroke::new(4.0).join(join), Color::GOLD).transform(place));
        scene.probe(left + 2, 2, tip).probe(left + 4, 4, near_tip).probe(left + 14, 14, NIGHT);
    }
    scene
}

/// The miter of this corner is √10 widths long.
fn stroke_miter_limit() -> Scene {
    let mut scene = Scene::new(NIGHT);
    for (left, limit, tip) in [(0, 3.2, WHITE), (32, 3.1, NIGHT)] {
        let corner = through([(8, 42), (16, 18), (24, 42)]).transformed(turned(0.0, left as f32, 0.0));
        scene.draw(Path::stroke(corner, Stroke::new(8.0).miter_limit(limit), WHITE)).probe(left + 16, 12, tip);
    }
    scene
}

fn stroke_caps() -> Scene {
    let mut scene = Scene::new(NIGHT);
    let caps =
        [(8, LineCap::Butt, NIGHT, NIGHT), (24, LineCap::Round, WHITE, NIGHT), (40, LineCap::Square, WHITE, WHITE)];
    for (y, cap, beyond, corner) in caps {
        scene.draw(Path::stroke(through([(10, y), (28, y)]), Stroke::new(10.0).cap(cap), WHITE));
        scene.draw(Path::stroke(through([(44, y + 3), (56, y - 3)]), Stroke::new(6.0).cap(cap), Color::GOLD));
        scene
            .probe(10, y as u32 - 5, WHITE)
            .probe(6, y as u32, beyond)
            .probe(32, y as u32 + 4, corner)
            .probe(4, y as u32, NIGHT);
    }
    scene
}

fn stroke_curves() -> Scene {
    let mut scene = Scene::new(NIGHT);
    let wave = Outline::new().move_to(vec2(5.0, 14.0)).cubic_to(vec2(25.0, -14.0), vec2(39.0, 42.0), vec2(59.0, 14.0));
    scene.draw(Path::stroke(wave, 5.0, WHITE)).probe(32, 14, WHITE).probe(32, 5, NIGHT);
    let ring = Outline::new().move_to(vec2(4.0, 43.0)).cubic_to(vec2(50.0, 18.0), vec2(-14.0, 18.0), vec2(32.0, 43.0));
    scene.draw(Path::stroke(ring, Stroke::new(2.5).round(), Color::GOLD));
    scene
        .draw(Path::stroke(leaf().close(), Stroke::new(2.0).round(), Color::CYAN).transform(turned(-20.0, 48.0, 38.0)));
    scene
}

fn stroke_dashes() -> Scene {
    let mut scene = Scene::new(NIGHT);
    let pen = |dashes: &[f32]| Stroke::new(4.0).dashes(dashes);
    let pens = [pen(&[6.0, 4.0]), pen(&[6.0, 4.0]).dash_offset(-13.0), pen(&[5.0, 2.0, 3.0]), pen(&[0.0, 8.0]).round()];
    for (y, pen) in (4..).step_by(6).zip(pens) {
        scene.draw(Path::stroke(through([(4, y), (61, y)]), pen, WHITE));
    }
    let shown = |on: bool| if on { WHITE } else { NIGHT };
    for x in 0..57 {
        scene.probe(4 + x, 4, shown(x % 10 < 6)).probe(4 + x, 10, shown((x + 7) % 10 < 6));
        scene.probe(4 + x, 16, shown(matches!(x % 20, 0..5 | 7..10 | 15..17)));
    }
    scene.probe(12, 22, WHITE).probe(16, 22, NIGHT);
    scene.draw(Path::stroke(
        Outline::arc(vec2(16.0, 37.0), 8.0, 0.0, 6.0),
        Stroke::new(2.0).dashes([5.0, 3.0]),
        Color::GOLD,
    ));
    scene.draw(Path::stroke(through([(34, 43), (34, 30), (60, 30), (50, 44)]), pen(&[17.0, 4.0]), Color::CYAN));
    scene
}

fn stroke_overlaps_itself_once() -> Scene {
    let mut scene = Scene::new(Color::BLACK);
    let knot = Path::stroke(through([(4, 24), (24, 24), (24, 8), (12, 8), (12, 44)]), 6.0, WHITE.with_alpha(0.4));
    scene.draw(knot.clone().rule(FillRule::EvenOdd)).probe(12, 24, gray(102)).probe(22, 22, gray(102)).probe(
        12,
        40,
        gray(102),
    );
    scene.draw(Path::fill(rect(32, 0, 32, 48), gray(100)));
    scene.draw(knot.tint(Color::RED).blend(Blend::Additive).transform(turned(0.0, 32.0, 0.0)));
    scene.probe(44, 24, Color::rgb(202, 100, 100));
    scene
}

/// It fades rather than breaks up, so each column holds as much light as the stroke is wide.
fn stroke_thinner_than_a_pixel() -> Scene {
    let mut scene = Scene::new(Color::BLACK);
    for (index, width) in [0.8, 0.4, 0.2, 0.05].into_iter().enumerate() {
        let y = 4.5 + 6.0 * index as f32;
        scene.draw(Path::stroke(Outline::polyline([vec2(0.0, y), vec2(64.0, y)]), width, WHITE));
    }
    scene.draw(Path::stroke(through([(0, 30), (64, 46)]), 0.2, WHITE));
    scene.model(|at| {
        let level = [(4, 204), (10, 102), (16, 51), (22, 13)].iter().find(|(y, _)| *y == at.y).map_or(0, |row| row.1);
        let slanted = 51.0 * (1.0 - (at.y as f32 - 29.5 - (at.x as f32 + 0.5) / 4.0).abs());
        Some(if at.y < 28 { (gray(level).to_array(), 0) } else { (gray(slanted as u8).to_array(), 12) })
    });
    scene
}
