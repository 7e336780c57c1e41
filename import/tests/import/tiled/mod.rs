//! Tiled's maps.

mod drawing;
mod formats;
mod limits;
mod objects;
mod real;

use verbatick_backend_software::SoftwareBackend;
use verbatick_core::{FrameBuilder, Game, Sim, TickInput, TileCells, TileLayer};
use verbatick_draw::{Color, Image};
use verbatick_import::Files;
use verbatick_math::Rect;

const GRID: &str = r#"orientation="orthogonal" width="2" height="2" tilewidth="4" tileheight="4""#;
const TILESET: &str = r#"<tileset firstgid="1" name="own" tilewidth="4" tileheight="4">
    <image source="tiles.png" width="16" height="8"/></tileset>"#;

/// Each pixel says where it is from.
fn texel(x: u32, y: u32) -> [u8; 4] {
    [x as u8, y as u8, 200, 255]
}

fn png(width: u32, height: u32) -> Vec<u8> {
    Image::from_fn(width, height, |x, y| texel(x, y).into()).unwrap().to_png()
}

fn tmx(attributes: &str, content: &str) -> String {
    format!("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<map {attributes}>\n{content}\n</map>\n")
}

/// A layer of two cells by two.
fn layer(attributes: &str, csv: &str) -> String {
    format!(r#"<layer {attributes} width="2" height="2"><data encoding="csv">{csv}</data></layer>"#)
}

fn files(map: impl Into<Vec<u8>>) -> Files {
    Files::embedded(&[]).with_file("tiles.png", png(16, 8)).with_file("map.tmx", map.into())
}

fn game(files: Files) -> Game {
    Game::new("test", 16, 16).background(Color::TRANSPARENT).assets(files).scene("map.tmx")
}

#[track_caller]
fn start(files: Files) -> Sim {
    Sim::new(&game(files), 0).unwrap_or_else(|error| panic!("{error}"))
}

#[track_caller]
fn refusal(files: Files) -> String {
    Sim::new(&game(files), 0).unwrap_err().to_string()
}

fn run(sim: &mut Sim, ticks: u32) {
    (0..ticks).for_each(|_| sim.step(&TickInput::idle()).unwrap());
}

fn cells<'a>(sim: &'a Sim, name: &str) -> TileCells<&'a TileLayer> {
    TileCells::of(sim.world(), sim.world().find(name).unwrap()).unwrap()
}

fn picture_of(sim: &Sim, region: Option<Rect>) -> Image {
    let mut frames = FrameBuilder::new(sim);
    let list = match region {
        Some(region) => frames.build_region(sim, region).unwrap(),
        None => frames.build(sim, 0, 1.0).unwrap(),
    };
    verbatick_backend::render(&mut SoftwareBackend::new(), &list, frames.images(), list.view_size.as_uvec2()).unwrap()
}

/// What the game shows.
fn picture(sim: &Sim) -> Image {
    picture_of(sim, None)
}
