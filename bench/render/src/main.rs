//! The software backend, `prepare` included, beside vello_cpu and tiny-skia; then materials and the GPU.

mod bare;
mod contenders;
mod effects;
mod gpu;
mod paths;
mod sprites;
mod text;
mod tiles;

use std::hint::black_box;
use std::process::ExitCode;

use bench_harness::{Report, cpu_ms, interleave, wall_ms};
use serde_json::json;

use crate::contenders::{Contender, Ours, Scene, TinySkia, Vello};
use crate::paths::Paths;
use crate::sprites::{Kind, Sprites};
use crate::text::Page;
use crate::tiles::Map;

const ROUNDS: usize = 15;

/// A second of play passes before the timing starts, in which whatever a contender caches fills up.
const WARM_FRAMES: u32 = 60;

const SPRITE_CASES: [(&str, Kind, f64); 4] = [
    ("whole-pixel", Kind::WholePixel, 0.12),
    ("tinted", Kind::Tinted, 0.15),
    ("sub-pixel", Kind::SubPixel, 0.25),
    ("rotated", Kind::Rotated, 0.5),
];

fn main() -> ExitCode {
    let mut report = Report::from_args();
    for (case, kind, target) in SPRITE_CASES {
        against_peers(&mut report, case, || Sprites::new(kind), 0, Some(target));
    }
    against_peers(&mut report, "text", Page::new, 0, Some(0.5));
    against_peers(&mut report, "tile-map", || Map::new(256), 0, Some(0.5));
    against_peers(&mut report, "moving-paths", || Paths::new(false), WARM_FRAMES, Some(1.5));
    against_peers(&mut report, "turning-paths", || Paths::new(true), WARM_FRAMES, None);
    huge_map(&mut report);
    two_threads(&mut report);
    effects::ripple(&mut report);
    effects::lit_and_bloomed(&mut report);
    gpu::submission(&mut report);
    gpu::particles(&mut report);
    gpu::memory(&mut report);
    report.finish()
}

/// Times one frame after another, from `frame` on.
fn player(contender: &mut dyn Contender, scene: &dyn Scene, mut frame: u32) -> impl FnMut() -> f64 {
    move || {
        frame += 1;
        cpu_ms(|| _ = black_box(contender.draw(black_box(scene), frame)))
    }
}

fn against_peers<S: Scene>(report: &mut Report, case: &str, scene: impl Fn() -> S, warm: u32, target: Option<f64>) {
    if !report.wants(case) {
        return;
    }
    let scene = &scene();
    let (mut ours, mut vello, mut atlas, mut skia) =
        (Ours::new(scene, 1), Vello::new(false), Vello::new(true), TinySkia::new());
    for frame in 0..warm {
        ours.draw(scene, frame);
        vello.draw(scene, frame);
    }

    let (picture, limits) = (ours.draw(scene, warm), scene.same_picture());
    let peers = ["vello_cpu", "vello_cpu with its glyph atlas", "tiny-skia"];
    for (peer, theirs) in
        peers.into_iter().zip([vello.draw(scene, warm), atlas.draw(scene, warm), skia.draw(scene, warm)])
    {
        let gaps = || picture.iter().zip(theirs).map(|(a, b)| a.abs_diff(*b));
        let (max, mean) = (gaps().max().unwrap(), gaps().map(f64::from).sum::<f64>() / picture.len() as f64);
        report.note(case, json!({ "difference_from": peer, "max": max, "mean": (mean * 1e3).round() / 1e3 }));
        let same = picture.len() == theirs.len() && max <= limits.0 && mean <= limits.1;
        report.require(same, &format!("{case}: {peer} draws the same picture"));
    }

    let [ours, vello, atlas, skia] = [&mut ours as &mut dyn Contender, &mut vello, &mut atlas, &mut skia];
    let [mut ours, mut vello, mut atlas, mut skia] =
        [ours, vello, atlas, skia].map(|contender| player(contender, scene, warm));
    if case == "text" {
        let [ours, times @ ..] = interleave(ROUNDS, [&mut ours, &mut vello, &mut atlas, &mut skia]);
        report.case(case, ours, &peers.into_iter().zip(times).collect::<Vec<_>>(), target);
    } else {
        let [ours, vello, skia] = interleave(ROUNDS, [&mut ours, &mut vello, &mut skia]);
        report.case(case, ours, &[(peers[0], vello), (peers[2], skia)], target);
    }
}

/// A 4,096×4,096 map, against one that is barely larger than the screen.
fn huge_map(report: &mut Report) {
    const CASE: &str = "huge-tile-map";
    if report.wants(CASE) {
        let (huge, small) = (Map::new(4096), Map::new(2 * tiles::REACH));
        let (mut first, mut second) = (Ours::new(&huge, 1), Ours::new(&small, 1));
        report.require(first.draw(&huge, 0) == second.draw(&small, 0), "both tile maps show the same picture");
        let [huge, small] =
            interleave(4 * ROUNDS, [&mut player(&mut first, &huge, 0), &mut player(&mut second, &small, 0)]);
        report.case(CASE, huge, &[("its visible part", small)], Some(1.1));
    }
}

/// The wall time of a frame of each of the sprite scenes.
fn two_threads(report: &mut Report) {
    const CASE: &str = "two-threads";
    if report.wants(CASE) {
        let scenes = SPRITE_CASES.map(|(_, kind, _)| Sprites::new(kind));
        let [mut one, mut two] = [1, 2].map(|threads| Ours::new(&scenes[0], threads));
        report.require(scenes.iter().all(|scene| one.draw(scene, 0) == two.draw(scene, 0)), "threads change no pixel");
        let time = |ours: &mut Ours| wall_ms(|| scenes.iter().for_each(|scene| _ = black_box(ours.draw(scene, 0))));
        let [two, one] = interleave(3 * ROUNDS, [&mut || time(&mut two), &mut || time(&mut one)]);
        report.case(CASE, two, &[("one thread", one)], Some(1.0 / 1.6));
    }
}
