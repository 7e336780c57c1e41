//! Sprites on one thread: the software backend, `prepare` included, beside vello_cpu and tiny-skia.

mod contenders;
mod scene;

use std::hint::black_box;
use std::process::ExitCode;

use bench_harness::{Report, cpu_ms, interleave};
use serde_json::json;

use crate::contenders::{Contender, Ours, TinySkia, Vello};
use crate::scene::{Kind, Scene};

const ROUNDS: usize = 15;

const CASES: [(&str, Kind, f64); 4] = [
    ("whole-pixel", Kind::WholePixel, 0.2),
    ("tinted", Kind::Tinted, 0.25),
    ("sub-pixel", Kind::SubPixel, 0.35),
    ("rotated", Kind::Rotated, 0.7),
];

/// The contenders round differently in each of about five layers. These limits, on one channel and on the mean,
/// allow for that, and not for a sprite that is missing or misplaced.
const SAME_PICTURE: (u8, f64) = (16, 2.0);

fn main() -> ExitCode {
    let mut report = Report::from_args();
    for (case, kind, target) in CASES {
        if !report.wants(case) {
            continue;
        }
        let scene = Scene::new(kind);
        let (mut ours, mut vello, mut skia) = (Ours::new(&scene), Vello::new(&scene), TinySkia::new(&scene));

        let picture = ours.draw(&scene);
        for (peer, theirs) in [("vello_cpu", vello.draw(&scene)), ("tiny-skia", skia.draw(&scene))] {
            let gaps = || picture.iter().zip(theirs).map(|(a, b)| a.abs_diff(*b));
            let (max, mean) = (gaps().max().unwrap(), gaps().map(f64::from).sum::<f64>() / picture.len() as f64);
            report.note(case, json!({ "difference_from": peer, "max": max, "mean": (mean * 1e3).round() / 1e3 }));
            let same = picture.len() == theirs.len() && max <= SAME_PICTURE.0 && mean <= SAME_PICTURE.1;
            report.require(same, &format!("{case}: {peer} draws the same picture"));
        }

        let time = |contender: &mut dyn Contender| cpu_ms(|| _ = black_box(contender.draw(black_box(&scene))));
        let [ours, vello, skia] =
            interleave(ROUNDS, [&mut || time(&mut ours), &mut || time(&mut vello), &mut || time(&mut skia)]);
        report.case(case, ours, &[("vello_cpu", vello), ("tiny-skia", skia)], Some(target));
    }
    report.finish()
}
