#[path = "../../../fuzz/src/checks/mod.rs"]
#[expect(unreachable_pub, reason = "it is the fuzz crate's library")]
mod checks;

use std::path::Path;

#[test]
fn the_fuzz_targets_pass_on_their_seeds_and_on_every_input_that_once_failed() {
    for (name, check, seeds) in checks::TARGETS {
        seeds().iter().take(8).for_each(|seed| check(seed));
        let kept = Path::new(env!("CARGO_MANIFEST_DIR")).join("../fuzz/regressions").join(name);
        for file in kept.read_dir().into_iter().flatten().map(|entry| entry.unwrap().path()) {
            eprintln!("{}", file.display());
            check(&std::fs::read(file).unwrap());
        }
    }
}
