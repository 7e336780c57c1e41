//! Replay files.

use verbatick_core::{Monkey, Sim};
use verbatick_replay::{Checks, RecordOptions, Replay, record, verify};

use super::framing::{frame, unframe};
use super::{LEVEL, game};

const CHECKPOINT: u8 = 4;

/// A replay is refused, or can be verified and reported on.
pub fn check(bytes: &[u8]) {
    for file in [bytes.to_vec(), frame(b"VBTKRPLY", CHECKPOINT, bytes)] {
        let Ok(replay) = Replay::from_bytes("fuzz", file) else { continue };
        replay.record_options();
        if let Ok(verdict) = verify(&game(LEVEL), &replay, Checks::All, &mut |_| {}) {
            let report = verdict.report(&replay);
            assert_eq!(report.is_empty(), verdict.passed());
        }
    }
}

/// A short replay without checkpoints, and one with them whose hashes are wrong, so that they are read.
pub fn seeds() -> Vec<Vec<u8>> {
    let seed = |(game, checkpoint_seconds)| {
        let sim = Sim::new(&game, 1).unwrap();
        let mut monkey = Monkey::new(&sim, 1);
        let mut inputs: Vec<_> = (0..6).map(|_| monkey.next_input().clone()).collect();
        inputs[2].set_text("a");
        let mut options = RecordOptions::default();
        options.checkpoint_seconds = checkpoint_seconds;
        let plain = unframe(CHECKPOINT, &record(sim, &inputs, &options).unwrap());
        assert_eq!(Replay::from_bytes("seed", frame(b"VBTKRPLY", CHECKPOINT, &plain)).unwrap().last_tick(), 6);
        plain
    };
    [(game(LEVEL), None), (game(LEVEL).tick_rate(30), Some(1))].map(seed).into()
}
