//! Other people's maps, against Tiled's own pictures of them.

use std::path::{Path, PathBuf};

use verbatick_core::{Game, MapContent, MapPart, MapRole, Sim, Sprite, show_layer};
use verbatick_draw::{Color, Image};
use verbatick_import::Files;
use verbatick_math::{Rng, vec2};

use super::{picture_of, run};
use crate::test_data;

fn maps(folder: &Path) -> Vec<PathBuf> {
    let mut entries: Vec<_> = folder.read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    entries.sort();
    let is_map =
        |path: &Path| path.ends_with("map.json") || path.extension().is_some_and(|end| end == "tmx" || end == "tmj");
    entries
        .into_iter()
        .flat_map(|path| if path.is_dir() { maps(&path) } else { Vec::from_iter(is_map(&path).then_some(path)) })
        .collect()
}

fn game(files: Files, path: &Path) -> Game {
    let name = path.file_name().unwrap().to_str().unwrap();
    Game::new("test", 320, 180).background(Color::TRANSPARENT).assets(files).scene(name)
}

/// The share of pixels that are more than 2 from Tiled's, if Tiled has a picture of more than objects.
fn mismatch(path: &Path) -> Option<f64> {
    let mut sim =
        Sim::new(&game(Files::around(path.parent().unwrap()), path), 0).unwrap_or_else(|error| panic!("{error}"));
    run(&mut sim.clone(), 2);
    let scene = sim.assets().scene(path.file_name().unwrap().to_str().unwrap()).unwrap();
    let mut reference = path.with_extension("expected.png");
    let has_objects = |content: &MapContent| matches!(content, MapContent::Objects(_));
    for layer in scene.layers.iter().filter(|layer| has_objects(&layer.map.as_ref().unwrap().content)) {
        show_layer(sim.world_mut(), &layer.name, false).unwrap();
        reference = path.with_extension("tiles.expected.png");
    }
    for (part, sprite) in sim.world_mut().query_mut::<(&MapPart, &mut Sprite)>() {
        sprite.visible &= part.role != MapRole::Map;
    }
    let theirs = Image::from_png(&std::fs::read(reference).ok()?).unwrap();
    let mut region = scene.map_bounds().unwrap();
    if path.ends_with("infinite_diamond.tmx") {
        // Tiled 1.8 frames an infinite isometric map half of its nominal 40 cells of 232 pixels too far left.
        region = region.translated(vec2(-20.0 * 232.0, 0.0));
    }
    let ours = picture_of(&sim, Some(region));
    assert_eq!(ours.size(), theirs.size(), "{}", path.display());
    let mut wrong = 0;
    for (a, b) in ours.pixels().chunks(256).zip(theirs.pixels().chunks(256)).filter(|(a, b)| a != b) {
        wrong += a.iter().zip(b).filter(|(a, b)| a != b && (0..4).any(|i| a[i].abs_diff(b[i]) > 2)).count();
    }
    Some(wrong as f64 / ours.pixels().len() as f64)
}

#[test]
fn every_real_map_runs_and_looks_as_it_does_in_tiled() {
    /// docs/maps.md explains it.
    const EXCEPTION: &str = "tiled/pytiled_parser/layer_tests/all_layer_types/map.json";

    let Some(data) = test_data() else { return };
    let all = maps(&data.join("tiled"));
    let compared: Vec<_> = all.iter().filter_map(|path| Some((path, mismatch(path)?))).collect();
    let differing: Vec<_> = compared.iter().filter(|(_, share)| *share > 0.001).collect();
    assert!(matches!(differing[..], [(path, _)] if path.ends_with(EXCEPTION)), "{differing:#?}");
    assert_eq!((all.len(), compared.len()), (66, 60));
}

#[test]
fn a_damaged_real_map_runs_or_is_refused() {
    const WORDS: [&[u8]; 10] =
        [b"-1", b"0", b"4294967295", b"1e30", b"16384", b"999999999", b"\"", b"<", b"", b"0.001"];

    let Some(data) = test_data() else { return };
    let (mut rng, mut outcomes) = (Rng::new(7), [0; 2]);
    for path in maps(&data.join("tiled")) {
        let (bytes, name) = (std::fs::read(&path).unwrap(), path.file_name().unwrap().to_str().unwrap());
        for _ in 0..if bytes.len() < 4000 { 12 } else { 0 } {
            let mut damaged = bytes.clone();
            let from = rng.range(0..bytes.len() as u32) as usize;
            let start = (from..bytes.len()).find(|at| bytes[*at].is_ascii_digit()).unwrap_or(from);
            let length = bytes[start..].iter().take_while(|byte| byte.is_ascii_digit()).count();
            damaged.splice(start..start + length, WORDS[rng.range(0..WORDS.len() as u32) as usize].iter().copied());
            let files = Files::around(path.parent().unwrap()).with_file(name, damaged);
            let outcome =
                Sim::new(&game(files, &path), 0).and_then(|mut sim| sim.step(&verbatick_core::TickInput::idle()));
            assert!(!outcome.as_ref().is_err_and(|error| error.to_string().contains("panic")), "{outcome:?}");
            outcomes[usize::from(outcome.is_ok())] += 1;
        }
    }
    assert!(outcomes.iter().all(|count| *count > 50), "{outcomes:?}");
}
