//! Sheets from Aseprite's files, from JSON atlases and from grids.

mod aseprite;
mod atlases;
mod blending;
mod builder;
mod drawing;
mod limits;
mod real;
mod scenes;

use verbatick_backend_software::SoftwareBackend;
use verbatick_core::{Animation, AssetSource, FrameBuilder, Game, Sheet, Sim, Sprite, TickInput, Transform};
use verbatick_draw::{Color, Filter, Image};
use verbatick_import::Files;
use verbatick_math::{Rect, UVec2, Vec2, vec2};

/// Its first frame is trimmed, rotated and has a pivot. Its second is the same picture, stored plainly.
const ATLAS: &str = include_str!("files/atlas.json");

/// The picture of both those frames: 8×6, and clear but for 3×2 at (4, 1).
fn figure(x: u32, y: u32) -> [u8; 4] {
    if (4..7).contains(&x) && (1..3).contains(&y) { [x as u8 * 30, y as u8 * 100, 200, 255] } else { [0; 4] }
}

/// White wherever no frame lies, so that a source that strays shows.
fn atlas_png() -> Vec<u8> {
    let texel = |x, y| match (x, y) {
        // A quarter turn clockwise puts the top row down the right side.
        (1 | 2, 1..4) => figure(4 + (y - 1), 1 + (2 - x)),
        (4..12, 1..7) => figure(x - 4, y - 1),
        _ => [255; 4],
    };
    Image::from_fn(16, 8, |x, y| texel(x, y).into()).unwrap().to_png()
}

fn files(json: impl Into<Vec<u8>>) -> Files {
    Files::embedded(&[]).with_file("art/packed.png", atlas_png()).with_file("art/a.json", json.into())
}

/// [`ATLAS`], with the first `old` changed.
#[track_caller]
fn edited(old: &str, new: &str) -> Files {
    assert!(ATLAS.contains(old), "{old}");
    files(ATLAS.replacen(old, new, 1))
}

#[track_caller]
fn sheet(files: &Files, name: &str) -> Sheet {
    files.sheet(name).unwrap_or_else(|error| panic!("{error}"))
}

#[track_caller]
fn refusal(files: &Files) -> String {
    files.sheet("art/a.json").unwrap_err().to_string()
}

fn game(files: &Files, size: UVec2) -> Game {
    Game::new("test", size.x, size.y).background(Color::TRANSPARENT).assets(files.clone())
}

#[track_caller]
fn start(game: &Game) -> Sim {
    Sim::new(game, 0).unwrap_or_else(|error| panic!("{error}"))
}

fn step(sim: &mut Sim) {
    sim.step(&TickInput::idle()).unwrap();
}

fn picture(sim: &Sim) -> Image {
    let mut frames = FrameBuilder::new(sim);
    let list = frames.build(sim, 0, 1.0).unwrap();
    verbatick_backend::render(&mut SoftwareBackend::new(), &list, frames.images(), list.view_size.as_uvec2()).unwrap()
}

fn drawn(files: &Files, size: UVec2, at: Transform, sprite: Sprite) -> Image {
    let mut sim = start(&game(files, size));
    sim.world_mut().spawn((at, sprite.with_filter(Filter::Nearest)));
    step(&mut sim);
    picture(&sim)
}

/// A frame's whole picture, as a game draws it.
fn frame(files: &Files, sheet: &Sheet, number: u32) -> Image {
    let sprite = sheet.sprite([number, 0]).with_anchor(Vec2::ZERO);
    drawn(files, sheet.frame_size([number, 0]).as_uvec2(), Transform::IDENTITY, sprite)
}

fn cropped(image: &Image, part: Rect) -> Image {
    let (corner, size) = (part.min.as_uvec2(), part.size().as_uvec2());
    let pixels = (0..size.y).flat_map(|y| (0..size.x).flat_map(move |x| image.pixel(corner.x + x, corner.y + y)));
    Image::from_premultiplied(size.x, size.y, pixels.collect()).unwrap()
}

/// The number of the frame that a clip shows on each of its first ticks.
fn played(files: &Files, name: &str, clip: &str, ticks: usize) -> Vec<u32> {
    let (sheet, mut sim) = (sheet(files, name), start(&game(files, UVec2::ONE)));
    let entity = sim.world_mut().spawn((Transform::IDENTITY, Animation::new(name, clip)));
    let shown = |_| {
        step(&mut sim);
        let source = sim.world().get::<Sprite>(entity).unwrap().source.unwrap();
        (0..sheet.frame_count().unwrap()).find(|number| sheet.frame([*number, 0]) == source).unwrap()
    };
    (0..ticks).map(shown).collect()
}

/// The frames of a clip's first 90 ticks in order, up to `count` of them.
fn order(files: &Files, name: &str, clip: &str, count: usize) -> Vec<u32> {
    let mut frames = played(files, name, clip, 90);
    frames.dedup();
    frames.truncate(count);
    frames
}
