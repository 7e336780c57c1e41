use std::fs::{self, File};

use super::{BLOCK, Mishap};
use crate::Bench;

impl Bench {
    #[track_caller]
    fn command_survives(&self, line: &str, file: &str) {
        self.survives(file, 2, &self.build(""), |command| command.args(line.split(' ')));
    }

    /// Standard error, and the status unless it was killed.
    fn suffer(&self, mishap: Mishap, line: &str) -> (String, Option<i32>) {
        let ran = self.command_with(mishap, &self.build("")).args(line.split(' ')).output().unwrap();
        (String::from_utf8(ran.stderr).unwrap(), ran.status.code())
    }
}

/// `line` ends with the output's name, and may read `a.replay`, which is a run of its game.
#[track_caller]
fn output_survives(line: &str) {
    let (bench, file) = (Bench::new(), line.rsplit(' ').next().unwrap());
    bench.ok(&format!("{} run --ticks 40 --monkey --record a.replay", line.split(' ').next().unwrap()));
    bench.put(file, "earlier");
    bench.command_survives(line, file);
}

#[test]
fn a_recording() {
    output_survives("duel run --ticks 400 --monkey --checkpoint-every 1 --record out.replay");
}

#[test]
fn a_save() {
    output_survives("duel run --ticks 5 --save out.save");
}

#[test]
fn a_shot_and_a_captured_frame() {
    output_survives("gap shot a.replay --backend software -o out.png");
    output_survives("gap shot a.replay -o out.frame");
}

#[test]
fn a_film_in_one_file() {
    output_survives("gap film a.replay --fps 6 --size 80x50 --backend software -o out.gif");
    output_survives("gap film a.replay --fps 6 --size 80x50 --backend software -o out.apng");
}

#[test]
fn a_film_of_numbered_frames() {
    let (bench, line) = (Bench::new(), "pile film a.replay --fps 2 --backend software -o frames");
    bench.ok("pile run --ticks 60 --record a.replay");
    (0..5).for_each(|index| bench.put(&format!("frames/{index:06}.png"), "earlier"));
    bench.command_survives(line, "frames");

    let frames = bench.path("frames").read_dir().unwrap().map(|entry| entry.unwrap().metadata().unwrap().len());
    let blocks: Vec<_> = frames.map(|bytes| bytes.div_ceil(BLOCK as u64)).collect();
    let first = bench.path("frames/000000.png").metadata().unwrap().len().div_ceil(BLOCK as u64);
    assert!(blocks.iter().any(|blocks| *blocks > first), "no mishap came after the first frame: {blocks:?}");
    assert_eq!(blocks.len(), 3, "the longer film's tail is gone, and so is what the kill left");
}

#[test]
#[cfg(feature = "default")]
fn a_mix() {
    output_survives("bell mix a.replay -o out.wav");
}

#[test]
fn a_junit_report_and_a_trace() {
    output_survives("duel verify a.replay --junit out.xml");
    output_survives("duel trace a.replay -o out.trace");
}

#[test]
fn what_exploring_found() {
    output_survives("duel explore --threads 1 --shrink-ticks 0 -o out.replay");
}

#[test]
fn a_blessed_replay() {
    let bench = Bench::new();
    bench.run_faulty("changed-constant", "duel run --ticks 100 --record old.replay").expect(0);
    bench.command_survives("duel bless old.replay", "old.replay");
}

#[test]
fn a_recording_that_is_killed_over_an_earlier_one_plays_beside_it() {
    let (bench, line) = (Bench::new(), "duel run --ticks 100000 --monkey --record a.replay");
    bench.ok("duel run --ticks 5 --record a.replay");
    for unfinished in ["a.unfinished-1.replay", "a.unfinished-2.replay"] {
        assert_eq!(bench.suffer(Mishap::Kill(8), line).1, None);
        let verdict = bench.ok(&format!("duel verify {unfinished} --json")).json();
        assert!(verdict["finished"] == false && verdict["tick"].as_u64() >= Some(60), "{verdict}");
    }
    bench.ok("duel verify a.replay").says("ok to tick 5 ");

    // An empty file, such as `mktemp` makes, has nothing to lose.
    bench.put("a.replay", "");
    bench.suffer(Mishap::Kill(8), line);
    bench.ok("duel verify a.replay").says("the recording is unfinished");
}

#[test]
fn a_failure_whose_replay_does_not_fit_names_none() {
    let (bench, line) = (Bench::new(), "echo run --ticks 600 --monkey");
    bench.run(&format!("{line} --record whole.replay")).expect(1).says("replay: whole.replay");
    let blocks = (bench.path("whole.replay").metadata().unwrap().len() as usize - 1) / BLOCK;
    let (said, status) = bench.suffer(Mishap::FullDisk(blocks), line);
    assert!(status == Some(1) && said.contains("the planted panic") && said.contains("replay: not written"), "{said}");
}

#[test]
fn results_that_do_not_fit_in_their_file_are_a_failure() {
    let bench = Bench::new();
    bench.ok("duel run --ticks 5 --record a.replay");
    let mut command = bench.command_with(Mishap::FullDisk(1), &bench.build(""));
    let ran = command.args(["duel", "dump", "a.replay"]).stdout(File::create(bench.path("out")).unwrap()).output();
    let (ran, written) = (ran.unwrap(), fs::read(bench.path("out")).unwrap());
    assert_eq!((ran.status.code(), written.len()), (Some(2), BLOCK));
    assert!(ran.stderr.starts_with(b"standard output: File too large"), "{ran:?}");
}
