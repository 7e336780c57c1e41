//! An asset folder built into the binary.

use verbatick::AssetSource;
use verbatick::prelude::*;

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/app/fixtures/assets");
/// What `embed!` gives a release build, or one that has left its source behind.
const BUILT_IN: &[(&str, &[u8])] = verbatick::__files_under!("tests/app/fixtures/assets");

fn digests_and_hash(files: Files) -> (Vec<(&'static str, u64)>, u64) {
    let game = Game::new("cave", 8, 8).assets(files).machine_file("lamp", "lamp.json").scene("level.json");
    let mut sim = Sim::new(&game, 0).unwrap();
    (sim.assets().digests(), sim.hash().unwrap())
}

#[test]
fn the_whole_folder_is_built_in_with_the_same_digests_whatever_its_line_endings() {
    assert!(BUILT_IN.iter().map(|(name, _)| *name).eq(["lamp.json", "level.json", "maps é/Cave.tmx"]));
    let of_folder = digests_and_hash(Files::folder(FOLDER));
    assert_eq!(of_folder.0.len(), 2);
    assert_eq!(digests_and_hash(Files::embedded(BUILT_IN)), of_folder);
    for ending in ["\n", "\r\n"] {
        let converted = BUILT_IN.iter().fold(Files::embedded(&[]), |files, (name, bytes)| {
            files.with_file(name, str::from_utf8(bytes).unwrap().lines().collect::<Vec<_>>().join(ending).into_bytes())
        });
        assert_eq!(digests_and_hash(converted), of_folder);
    }
}

#[test]
fn only_a_debug_build_watches_the_folder() {
    let files = embed!("tests/app/fixtures/assets");
    assert_eq!(files.stamp("level.json").is_some(), cfg!(debug_assertions));
    assert_eq!(digests_and_hash(files), digests_and_hash(Files::embedded(BUILT_IN)));
}

#[test]
fn the_wrong_letter_case_is_refused_in_the_same_words_by_both() {
    for files in [Files::folder(FOLDER), Files::embedded(BUILT_IN)] {
        assert!(files.contains("maps é/Cave.tmx"));
        for name in ["maps é/cave.tmx", "Maps É/Cave.tmx", r"MAPS é\CAVE.TMX"] {
            assert!(!files.contains(name));
            assert_eq!(
                files.file(name).unwrap_err().problems()[0].cause,
                r#"the letter case differs from that of the file "maps é/Cave.tmx"; it must match, on every system"#
            );
        }
    }
}
