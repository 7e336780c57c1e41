//! Reading files, through the public API.

mod errors;
mod files;
mod formats;
mod gameplay;
mod images;
mod ldtk;
mod levels;
mod machines;
mod memory;
mod physics;
mod schema;
mod sheets;
mod structure;
mod tiled;
mod ui;
mod unloading;
mod writing;

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use verbatick_core::{Error, Game, Sim};
use verbatick_draw::{Color, Image};
use verbatick_import::Files;

const LEVEL: &str = include_str!("level.json");

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Health {
    current: u32,
    most: u32,
}

impl Default for Health {
    fn default() -> Self {
        Self { current: 10, most: 10 }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Worth(u32);

fn sheet_png() -> Vec<u8> {
    Image::from_fn(48, 16, |x, _| Color::rgb(x as u8, 0, 0)).unwrap().to_png()
}

fn game(level: impl Into<Vec<u8>>) -> Game {
    Game::new("test", 320, 180)
        .assets(Files::embedded(&[]).with_file("art/sheet.png", sheet_png()).with_file("level.json", level.into()))
        .component_with_defaults::<Health>("health")
        .component::<Worth>("worth")
        .actor("Coin", |coin| {
            let worth = coin.property("worth").unwrap_or(1);
            coin.insert(Worth(worth));
        })
        .scene("level.json")
}

fn load(level: impl Into<Vec<u8>>) -> Result<Sim, Error> {
    Sim::new(&game(level), 0)
}

/// The folder of other people's files, or nothing if this machine has none.
fn test_data() -> Option<PathBuf> {
    let folder = std::env::var_os("VERBATICK_TEST_DATA").map(PathBuf::from);
    if folder.is_none() {
        eprintln!("skipped: VERBATICK_TEST_DATA is not set");
    }
    folder
}

/// The files below a folder that have one of these extensions, in order.
fn files_under(folder: &Path, extensions: &[&str]) -> Vec<PathBuf> {
    let mut found = Vec::new();
    for path in folder.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_dir() {
            found.extend(files_under(&path, extensions));
        } else if extensions.iter().any(|wanted| path.extension().is_some_and(|end| end == *wanted)) {
            found.push(path);
        }
    }
    found.sort();
    found
}
