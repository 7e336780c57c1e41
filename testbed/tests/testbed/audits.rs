use std::path::Path;

use verbatick::replay::{Replay, audit};

#[test]
#[cfg_attr(debug_assertions, ignore = "too slow without --release")]
fn every_examples_replays_pass_an_audit() {
    for game in verbatick_examples::games() {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../examples/replays").join(game.name());
        let files: Vec<_> = folder.read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
        assert!(!files.is_empty(), "{} has no replay", game.name());
        for file in files {
            let found = audit(&game, &Replay::open(&file).unwrap(), &mut |_| {}).unwrap();
            assert_eq!(found, None, "{}", file.display());
        }
    }
}
