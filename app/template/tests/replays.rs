//! Has the program verify every file in `replays`.

use std::process::Command;

const PROGRAM: &str = env!(concat!("CARGO_BIN_EXE_", env!("CARGO_PKG_NAME")));

#[track_caller]
fn verify(options: &[&str]) {
    let output = Command::new(PROGRAM).args(["verify", "replays"]).args(options).output().expect("the program starts");
    let report = [output.stdout, output.stderr].concat();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&report));
}

/// If this fails, the recorded input no longer does what it did.
#[test]
fn every_replay_reaches_its_goals() {
    verify(&["--outcome"]);
}

/// If this alone fails, after a change that you meant, run `cargo run -- bless replays`.
#[test]
fn every_replay_is_the_same_bit_for_bit() {
    verify(&[]);
}
