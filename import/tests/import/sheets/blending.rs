//! Every blend mode, against the formulas of the W3C's Compositing and Blending.

use verbatick_math::{Rng, max, min};

use super::aseprite::pixels;
use super::builder::*;

type Rgb = [f32; 3];

const MODES: usize = 19;
const WIDTH: usize = 32;

fn luma([r, g, b]: Rgb) -> f32 {
    0.3 * r + 0.59 * g + 0.11 * b
}

fn ends(colour: Rgb) -> (f32, f32) {
    (colour.into_iter().fold(9.0, min), colour.into_iter().fold(-9.0, max))
}

fn luma_of(source: Rgb, colour: Rgb) -> Rgb {
    let light = luma(source);
    let colour = colour.map(|level| level + light - luma(colour));
    let (low, high) = ends(colour);
    let shrink = if low < 0.0 { light / (light - low) } else { min(1.0, (1.0 - light) / (high - light)) };
    colour.map(|level| light + (level - light) * shrink)
}

fn saturation_of(source: Rgb, colour: Rgb) -> Rgb {
    let ((low, high), (least, most)) = (ends(colour), ends(source));
    colour.map(|level| (level - low) / (high - low) * (most - least))
}

fn channel(mode: usize, b: f32, s: f32) -> f32 {
    match mode {
        0 => s,
        1 => b * s,
        2 => b + s - b * s,
        3 => channel(8, s, b),
        4 => min(b, s),
        5 => max(b, s),
        6 => min(1.0, b / (1.0 - s)),
        7 => 1.0 - min(1.0, (1.0 - b) / s),
        8 if s <= 0.5 => 2.0 * b * s,
        8 => channel(2, b, 2.0 * s - 1.0),
        9 if s <= 0.5 => b - (1.0 - 2.0 * s) * b * (1.0 - b),
        9 => b + (2.0 * s - 1.0) * (if b <= 0.25 { ((16.0 * b - 12.0) * b + 4.0) * b } else { b.sqrt() } - b),
        10 => (b - s).abs(),
        11 => b + s - 2.0 * b * s,
        16 => min(1.0, b + s),
        17 => max(0.0, b - s),
        _ => min(1.0, b / s),
    }
}

fn mixed(mode: usize, under: Rgb, over: Rgb) -> Rgb {
    match mode {
        12 => luma_of(under, saturation_of(under, over)),
        13 => luma_of(under, saturation_of(over, under)),
        14 => luma_of(under, over),
        15 => luma_of(over, under),
        _ => [0, 1, 2].map(|at| channel(mode, under[at], over[at])),
    }
}

/// No two channels are equal, since Aseprite then departs from the formulas; a real file tests that.
fn any_colour(rng: &mut Rng, alpha: u8) -> [u8; 4] {
    let [r, g, b] = [1, 2, 3].map(|rest| rng.range(0..=83_u8) * 3 + rest);
    [r, g, b, alpha]
}

#[test]
fn every_blend_mode_is_within_rounding_of_its_formula() {
    let mut rng = Rng::new(7);
    let under: Vec<_> = (0..WIDTH * MODES).map(|_| any_colour(&mut rng, 255)).collect();
    let over: Vec<_> = (0..WIDTH * MODES).map(|index| any_colour(&mut rng, [255, 140][index % 2])).collect();
    let size = [WIDTH as u16, MODES as u16];
    let mut chunks = vec![layer(PLAIN), on(0).raw(size, under.as_flattened())];
    for (mode, row) in (0..).zip(over.chunks(WIDTH)) {
        let cel = Cel { at: [0, mode as i16], ..on(mode + 1) };
        chunks.extend([layer(Layer { mode, ..PLAIN }), cel.raw([size[0], 1], row.as_flattened())]);
    }
    let bytes = file(size, 32, LAYER_OPACITY, &[chunks]);

    let shares = |pixel: [u8; 4]| [0, 1, 2].map(|at| f32::from(pixel[at]) / 255.0);
    for (index, pixel) in pixels(&bytes).into_iter().enumerate() {
        let (mode, alpha, below) = (index / WIDTH, f32::from(over[index][3]) / 255.0, shares(under[index]));
        let mixed = mixed(mode, below, shares(over[index]));
        let expected = [0, 1, 2].map(|at| (below[at] + (mixed[at] - below[at]) * alpha) * 255.0);
        let close = (0..3).all(|at| (f32::from(pixel[at]) - expected[at]).abs() <= 2.0);
        assert!(close && pixel[3] == 255, "mode {mode}: {pixel:?}, not {expected:?}");
    }
    assert_stored("modes.aseprite", &bytes);
}
