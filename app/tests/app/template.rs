//! The game that `verbatick new` starts from, built and linted where it lies.

#[path = "../../template/src/lib.rs"]
#[expect(unreachable_pub, reason = "it is written as a library")]
pub(crate) mod library;
#[path = "../../template/tests/lints.rs"]
mod lints;
#[path = "../../template/tests/play.rs"]
mod play;

/// These run only in a game of their own, which `scripts/check-new` makes. In a block, tests are built but not run.
#[allow(dead_code, unnameable_test_items)]
const _: () = {
    #[path = "../../template/build.rs"]
    mod build;
    #[path = "../../template/src/main.rs"]
    mod main;
    #[path = "../../template/tests/replays.rs"]
    mod replays;
};

#[test]
fn a_new_game_has_the_engines_own_bans() {
    assert_eq!(include_str!("../../template/clippy.toml"), include_str!("../../../clippy.toml"));
}
