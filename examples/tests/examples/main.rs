//! The examples, played as their players would.

mod bricks;
mod car;
mod harbour;
mod kitchen;
mod maze;
mod menus;
mod platformer;
mod playground;
mod shooter;
mod skirmish;
mod widgets;
mod windows;

use std::path::{Path, PathBuf};

use verbatick::replay::{Checks, Replay, verify};
use verbatick::{Harness, TestResult};

/// Starts a game, and clicks through its title menu.
fn start(game: verbatick::Game, launch: impl Into<verbatick::Launch>) -> Result<Harness, verbatick::Failure> {
    let mut play = Harness::new(game, launch)?;
    play.click_on("Play")?;
    Ok(play)
}

fn bundled(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("replays").join(name)
}

/// Replaces a bundled replay with what a test has played, if `RECORD_EXAMPLES` is set.
fn keep_replay(play: &Harness, name: &str) -> TestResult {
    std::env::var_os("RECORD_EXAMPLES").map_or(Ok(()), |_| play.write_replay(bundled(name)))
}

fn replays_of(game: &str) -> Vec<PathBuf> {
    bundled(game).read_dir().unwrap().map(|entry| entry.unwrap().path()).collect()
}

#[test]
fn every_bundled_replay_reaches_its_games_goal() {
    for game in verbatick_examples::games() {
        let files = replays_of(game.name());
        assert!(!files.is_empty(), "{} has no replay", game.name());
        for replay in files.iter().map(|file| Replay::open(file).unwrap()) {
            let verdict = verify(&game, &replay, Checks::Outcome, &mut |_| {}).unwrap();
            assert!(!verdict.goals.is_empty(), "{} reaches no goal", replay.name());
        }
    }
}

#[test]
fn the_readmes_first_program_is_at_most_40_lines() {
    let block = include_str!("../../../README.md").split("```rust").nth(1).unwrap().split("```").next().unwrap();
    let (program, _test) = block.split_once("\n#[test]").unwrap();
    assert!(program.contains("fn main()"));
    assert!(program.lines().skip(1).count() <= 40, "it has {} lines", program.lines().skip(1).count());
}
