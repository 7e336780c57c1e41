//! Recordings of play, on a disk that fills up.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use super::{Desktop, Process};
use crate::writes::Mishap;

impl Desktop {
    /// Plays until the game says `words`, and kills it. The window is tiny, since its pixels are a file too.
    #[track_caller]
    fn play_until_told(&self, blocks: usize, options: &str, words: &str) {
        let mut command = self.bench.command_with(Mishap::FullDisk(blocks), &self.bench.build(""));
        command.args(format!("pile --backend software --size 8x8 --checkpoint-every 1{options}").split(' '));
        let mut game = Process(command.env("DISPLAY", &self.display).stderr(Stdio::piped()).spawn().unwrap());
        let mut lines = BufReader::new(game.0.stderr.take().unwrap()).lines().map(Result::unwrap);
        let line = lines.find(|line| line.contains("File too large")).unwrap();
        assert!(line.contains(words), "{line}");
    }
}

#[test]
fn a_full_disk_costs_no_earlier_recording() {
    let Some(desktop) = Desktop::new() else { return };
    let bench = &desktop.bench;
    for (ticks, file) in [(1, "data/pile/previous.replay"), (2, "data/pile/last.replay"), (3, "mine.replay")] {
        bench.ok(&format!("pile run --ticks {ticks} --record {file}"));
    }
    let earlier = bench.tree();
    desktop.play_until_told(1, "", "this run is not recorded");
    assert!(bench.tree() == earlier);

    let blocks = bench.path("mine.replay").metadata().unwrap().len() as usize / crate::writes::BLOCK;
    desktop.play_until_told(blocks, " --record mine.replay", "the recording stops here");
    bench.ok("pile verify mine.replay").says("ok to tick 3 ");
    bench.ok("pile verify mine.unfinished-1.replay").says("the recording is unfinished");

    desktop.play_until_told(blocks, "", "the recording stops here");
    bench.ok("pile verify data/pile/previous.replay").says("ok to tick 2 ");
    bench.ok("pile verify data/pile/last.replay").says("the recording is unfinished");
    assert_eq!(bench.tree().len(), earlier.len() + 1);
}
