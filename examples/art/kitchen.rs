//! Smooth pictures, painted as shapes over each other, and the instruments that the kitchen plays its tune on.

use verbatick::draw::{Color, Image};
use verbatick::math::{Vec2, atan2, clamp, max, min, sin, vec2};

use crate::synth::Track;
use crate::synth::Wave::{Noise, Sine, Square, Triangle};

/// Shapes from the back to the front: how far a point lies outside each, and its colour.
type Shapes = Vec<(f32, u32)>;

const CRUST: u32 = 0xc9813a;
const CRUMB: u32 = 0xfbe3b0;
const INK: u32 = 0x3a2420;

pub(crate) fn files() -> crate::Made {
    let note = |wave, seconds, name, gain| Track::silence(seconds).notes(wave, seconds, name, gain);
    let sweep = |wave, seconds, hertz, gain| Track::silence(seconds).sweep(wave, (0.0, seconds), hertz, gain);
    let chop = sweep(Triangle, 0.12, (620.0, 520.0), 0.25).sweep(Noise, (0.0, 0.04), (7000.0, 2500.0), 0.15);
    let bell = note(Sine, 0.6, "C6", 0.2).notes(Sine, 0.1, ". G6 - - - -", 0.15);
    vec![
        ("icons.png", icons()),
        ("slices.png", strip(7, (224, 56), slice)),
        ("faces.png", strip(12, (56, 56), face)),
        ("kick.wav", sweep(Sine, 0.14, (190.0, 45.0), 0.5).sweep(Noise, (0.0, 0.01), (3000.0, 900.0), 0.15).to_wav()),
        ("hat.wav", sweep(Noise, 0.05, (11000.0, 9000.0), 0.1).to_wav()),
        ("bass.wav", note(Triangle, 0.35, "C3", 0.3).to_small_wav()),
        ("pluck.wav", note(Triangle, 0.3, "C5", 0.12).notes(Square, 0.3, "C4", 0.04).to_wav()),
        ("chop.wav", chop.to_wav()),
        ("splat.wav", sweep(Noise, 0.2, (900.0, 150.0), 0.25).to_small_wav()),
        ("bell.wav", bell.to_small_wav()),
        ("huff.wav", sweep(Square, 0.5, (260.0, 80.0), 0.2).to_small_wav()),
    ]
}

/// Ham, cheese, bread, lettuce and tomato, from above.
pub(crate) fn icons() -> Vec<u8> {
    strip(5, (72, 72), icon)
}

/// Frames side by side, each painted about its middle.
fn strip(frames: u32, (width, height): (u32, u32), paint: fn(u32, Vec2) -> Shapes) -> Vec<u8> {
    let image = Image::from_fn(frames * width, height, |x, y| {
        let at = vec2((x % width) as f32, y as f32) + 0.5 - 0.5 * vec2(width as f32, height as f32);
        let (mut color, mut alpha) = (Color::TRANSPARENT, 0.0);
        for (distance, paint) in paint(x / width, at) {
            let cover = clamp(0.5 - distance, 0.0, 1.0);
            if cover > 0.0 {
                alpha += cover * (1.0 - alpha);
                color = color.with_alpha(1.0).lerp(Color::hex(paint), cover / alpha);
            }
        }
        color.with_alpha(alpha)
    });
    image.expect("a strip is not empty").to_png()
}

fn disc(at: Vec2, x: f32, y: f32, radius: f32) -> f32 {
    at.distance(vec2(x, y)) - radius
}

fn slab(at: Vec2, y: f32, half: (f32, f32), radius: f32) -> f32 {
    let past = (at - vec2(0.0, y)).abs() - vec2(half.0, half.1) + radius;
    past.max(Vec2::ZERO).length() + min(max(past.x, past.y), 0.0) - radius
}

fn edged(distance: f32, width: f32, edge: u32, fill: u32) -> Shapes {
    vec![(distance, edge), (distance + width, fill)]
}

fn icon(frame: u32, at: Vec2) -> Shapes {
    let (angle, mirrored) = (atan2(at.y, at.x), vec2(at.x.abs(), at.y));
    let (mut shapes, details) = match frame {
        0 => {
            let bone = disc(at, 6.0, -3.0, 9.0);
            let ham = edged(slab(at, 0.0, (33.0, 26.0), 23.0), 4.0, 0xc75d80, 0xf9a8c0);
            (ham, edged(bone, 5.0, 0xfff0f0, 0xe884a3))
        }
        1 => {
            let wedge = max(slab(at, 0.0, (31.0, 27.0), 5.0), -0.5 * at.x - 0.86 * at.y - 11.0);
            let holes = [(14.0, -4.0, 6.0), (-10.0, 12.0, 5.0), (16.0, 15.0, 3.5)];
            (edged(wedge, 3.5, 0xe09a1f, 0xffd54a), holes.map(|(x, y, size)| (disc(at, x, y, size), 0xe8a826)).into())
        }
        2 => {
            let loaf = min(slab(at, 8.0, (25.0, 23.0), 6.0), slab(at, -15.0, (32.0, 15.0), 15.0));
            (edged(loaf, 5.0, CRUST, CRUMB), Vec::new())
        }
        3 => {
            let rib = (0.7 * ((at.y + mirrored.x + 80.0) % 17.0 - 8.5).abs()) - 1.2;
            let veins = max(min(mirrored.x - 1.6, rib), at.length() - 21.0);
            (edged(at.length() - 30.0 - 2.2 * sin(9.0 * angle), 3.5, 0x3f9f4a, 0x86d95c), vec![(veins, 0xd6f7a8)])
        }
        _ => {
            let pulp = max((at.length() - 14.0).abs() - 7.0, 3.0 - 5.0 * sin(2.5 * angle).abs());
            (edged(at.length() - 31.0, 4.0, 0xb52a2a, 0xf04a3c), vec![(pulp, 0xffa577)])
        }
    };
    shapes.extend(details);
    shapes
}

/// The five ingredients from the side, then the top of the loaf and the plate.
fn slice(frame: u32, at: Vec2) -> Shapes {
    let waved = |height: f32, rate: f32| at + vec2(0.0, height * sin(rate * at.x));
    match frame {
        0 => edged(slab(waved(3.5, 0.09), 8.0, (92.0, 13.0), 13.0), 3.5, 0xc75d80, 0xf9a8c0),
        1 => {
            let corner = max(0.5 * (at.x - 20.0).abs() + 0.86 * (at.y - 27.0), -at.y);
            edged(min(slab(at, 7.0, (94.0, 12.0), 4.0), corner), 3.0, 0xe09a1f, 0xffd54a)
        }
        2 => edged(slab(at, 10.0, (90.0, 15.0), 11.0), 5.0, CRUST, CRUMB),
        3 => edged(slab(waved(4.0, 0.26), 8.0, (100.0, 13.0), 12.0), 4.0, 0x3f9f4a, 0x86d95c),
        4 => edged(slab(vec2(at.x.abs() - 43.0, at.y), 8.0, (44.0, 13.0), 10.0), 4.0, 0xb52a2a, 0xf04a3c),
        5 => {
            let dome = max(slab(at, 24.0, (92.0, 50.0), 46.0), at.y - 22.0);
            let seeds = [(-50.0, -6.0), (-22.0, -13.0), (-6.0, 2.0), (18.0, -12.0), (46.0, -4.0)];
            let seeds = seeds.map(|(x, y)| (slab(at - vec2(x, 0.0), y, (5.0, 2.2), 2.2), CRUMB));
            [edged(dome, 4.0, 0xa9642a, 0xe0a050), seeds.into()].concat()
        }
        _ => vec![(slab(at, 17.0, (70.0, 9.0), 8.0), 0xb9c6d6), (slab(at, 10.0, (110.0, 6.0), 6.0), 0xffffff)],
    }
}

/// Six customers, each content and then cross.
fn face(frame: u32, at: Vec2) -> Shapes {
    let (who, is_cross, mirrored) = ((frame / 2) as usize, frame % 2 == 1, vec2(at.x.abs(), at.y));
    let skin = [0xffd9b0, 0xa8704a, 0xf2c08c, 0x8a5a3c, 0xffe0c4, 0xd99f6c][who];
    let hair = [0xd9602e, INK, 0x8f96a8, 0x241a2e, 0xe8b73a, 0x5a3a8a][who];
    let tufts = [disc(mirrored, 19.0, 12.0, 8.0), disc(at, 0.0, -19.0, 8.0), disc(mirrored, 16.0, -15.0, 9.0)][who % 3];
    let head = disc(at, 0.0, 5.0, 20.0);
    let (centre, side) = if is_cross { (22.0, at.y - 17.0) } else { (8.0, 12.0 - at.y) };
    let mut shapes = vec![
        (min(disc(at, 0.0, 0.0, 23.0), tufts), hair),
        (max(head, -8.0 - at.y + 0.012 * at.x * at.x), skin),
        (disc(mirrored, 8.0, 4.0, 2.6), INK),
        (max(disc(at, 0.0, centre, 8.5).abs() - 1.3, side), INK),
    ];
    if is_cross {
        shapes.push((max((at.y + 0.45 * mirrored.x - 2.0).abs() - 1.3, (mirrored.x - 8.0).abs() - 5.0), INK));
    }
    shapes
}
