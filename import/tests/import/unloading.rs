//! Assets come with their level, and go with it.

use std::sync::{Arc, Barrier, Mutex};

use verbatick_core::{FrameBuilder, Game, Level, Sim, TickInput};
use verbatick_draw::{Color, Image, ImageId};
use verbatick_import::Files;

use crate::memory::peak;

/// The level `N.json` shows `N.png` and `common.png`. `read` is told of each file that is read.
fn game(read: impl Fn(&str) + Send + Sync + 'static) -> Game {
    let png = Image::from_fn(256, 256, |_, _| Color::WHITE).unwrap().to_png();
    let files = Files::from_fn(move |name| {
        read(name);
        let Some(number) = name.strip_suffix(".json") else { return Some(png.clone()) };
        let object = |image: &str| {
            format!(r#"{{"prefab": "p", "x": 0, "y": 0, "components": {{"sprite": {{"image": "{image}.png"}}}}}}"#)
        };
        let (objects, title) = ([object(number), object("common")].join(","), "x".repeat(100_000));
        let level = format!(
            r#"{{"version": 1, "type": "level", "title": "{title}", "prefabs": {{"p": {{}}}}, "layers": [{{"objects": [{objects}]}}]}}"#
        );
        Some(level.into_bytes())
    });
    Game::new("tour", 64, 64).assets(files).scene("0.json")
}

fn go_to(sim: &mut Sim, level: u32) {
    sim.world_mut().resource_mut::<Level>().load(format!("{level}.json").as_str());
    sim.step(&TickInput::idle()).unwrap();
}

#[test]
fn memory_is_flat_however_many_levels_are_played() {
    let tour = |levels: u32| {
        let mut sim = Sim::new(&game(|_| {}), 0).unwrap();
        let mut frames = FrameBuilder::new(&sim);
        for level in 1..levels {
            go_to(&mut sim, level);
            frames.build(&sim, 0, 1.0).unwrap();
            assert!(frames.images().contains(ImageId::of(&format!("{level}.png"))));
        }
    };
    let (few, many) = (peak(|| tour(5)).1, peak(|| tour(30)).1);
    // A level has 100 kB of text, and an image 262 kB of pixels.
    assert!(many < few + 50_000, "{few} bytes for 5 levels, and {many} for 30");
}

#[test]
fn a_snapshot_keeps_its_level_and_its_handles_load_again() {
    let reads = Arc::new(Mutex::new(Vec::new()));
    let log = reads.clone();
    let mut sim = Sim::new(&game(move |name| log.lock().unwrap().push(name.to_owned())), 0).unwrap();
    let mut frames = FrameBuilder::new(&sim);
    let (first, snapshot) = (frames.build(&sim, 0, 1.0).unwrap(), sim.snapshot());
    for level in 1..4 {
        go_to(&mut sim, level);
        frames.build(&sim, 0, 1.0).unwrap();
    }
    assert!(!frames.images().contains(ImageId::of("0.png")));
    reads.lock().unwrap().clear();

    sim.restore(&snapshot);
    assert_eq!(frames.build(&sim, 0, 1.0).unwrap(), first);
    assert_eq!(*reads.lock().unwrap(), ["0.png"]);
}

#[test]
fn preloading_decodes_side_by_side_and_leaves_drawing_nothing_to_read() {
    let (both, seen) = (Barrier::new(2), Arc::new(Mutex::new((None, Vec::new()))));
    let shared = seen.clone();
    let game = game(move |name| {
        if name.ends_with(".png") {
            let mut seen = shared.lock().unwrap();
            let progress = seen.0.as_ref().and_then(verbatick_core::AssetProgress::get);
            seen.1.push(progress);
            drop(seen);
            both.wait();
        }
    });
    let mut sim = Sim::new(&game, 0).unwrap();
    let (hash, progress) = (sim.hash().unwrap(), sim.assets().progress());
    seen.lock().unwrap().0 = Some(progress.clone());
    sim.preload(2, &|_| {});
    FrameBuilder::new(&sim).build(&sim, 0, 1.0).unwrap();
    assert_eq!(seen.lock().unwrap().1, [Some((0, 2)); 2]);
    assert_eq!((progress.get(), sim.hash().unwrap()), (None, hash));
}
