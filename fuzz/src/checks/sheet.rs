//! JSON atlases.

use verbatick_core::{Animation, AssetSource, Game, Sheet, Sim, TickInput, Transform};
use verbatick_import::{Files, is_atlas};

use super::{run_on, sheet_png};

const ATLAS: &[u8] = include_bytes!("../../../import/tests/import/sheets/files/atlas.json");
const OTHER_PACK: &[u8] = br#"{"frames": {"far": {"frame": {"x": 0, "y": 0, "w": 1, "h": 1}}}}"#;

fn files(bytes: &[u8]) -> Files {
    let files = Files::embedded(&[("b.json", OTHER_PACK)]).with_file("a.json", bytes.to_vec());
    files.with_file("packed.png", sheet_png()).with_file("b.png", sheet_png())
}

/// Whatever a reader accepts, a game can play without an error.
pub(super) fn play(files: Files, name: &str, sheet: &Sheet) {
    let mut sim = Sim::new(&Game::new("fuzz", 64, 64).assets(files), 0).unwrap();
    for clip in sheet.clip_names().take(16) {
        sim.world_mut().spawn((Transform::IDENTITY, Animation::new(name, clip).with_speed(7.0)));
    }
    sim.step(&TickInput::idle()).unwrap();
    run_on(&mut sim);
}

/// An atlas is refused, or plays.
pub fn check(bytes: &[u8]) {
    _ = is_atlas(bytes);
    let files = files(bytes);
    if let (Ok(sheet), true) = (files.sheet("a.json"), super::aseprite::is_quick(bytes)) {
        play(files, "a.json", &sheet);
    }
}

/// An object with every field, an array of several images, and one of a multipack.
pub fn seeds() -> Vec<Vec<u8>> {
    let pages = br#"{"textures": [{"image": "C:\\b.png", "frames": [{"filename": "run (1)", "frame": {"x": 0, "y": 0, "w": 4, "h": 4},
        "spriteSourceSize": {"x": 0, "y": 0, "w": 2, "h": 2}}]},
        {"image": "./packed.png", "frames": [{"filename": "run (2)", "frame": {"x": 4, "y": 0, "w": 4, "h": 4}}]}]}"#;
    let pack = br#"{"frames": [{"filename": "near", "frame": {"x": 0, "y": 0, "w": 4, "h": 4}}],
        "animations": {"both": ["near", "far"]}, "meta": {"image": "packed.png", "related_multi_packs": ["b.json"]}}"#;
    [ATLAS, pages, pack].map(|seed| files(seed).sheet("a.json").map(|_| seed.to_vec()).unwrap()).into()
}
