//! Times the physics engine beside Box2D with AVX2 and rapier, and prints the quality that each reaches.

mod box2d;
mod engine;
mod entities;
mod ours;
mod overlap;
mod rapier;
mod scaling;
mod scenes;

use std::hint::black_box;
use std::process::ExitCode;

use bench_harness::{Report, cpu_ms, interleave};
use serde_json::{Value, json};

use crate::box2d::Box2d;
use crate::engine::Engine;
use crate::ours::Ours;
use crate::rapier::Rapier;
use crate::scenes::{Outcome, Scene};

/// Runs a scene on all three engines. `limits` are the figures of quality that ours must stay within.
fn race(report: &mut Report, case: &str, runs: [fn() -> Outcome; 3], limits: &[(&str, f32)]) {
    if !report.wants(case) {
        return;
    }
    let mut qualities = [const { Vec::new() }; 3];
    let mut runs = runs.into_iter();
    let [mut ours, mut box2d, mut rapier] = qualities.each_mut().map(|quality| {
        let run = runs.next().unwrap();
        move || {
            let time;
            (time, *quality) = run();
            time
        }
    });
    let [ours, box2d, rapier] = interleave(3, [&mut ours, &mut box2d, &mut rapier]);
    report.case(case, ours, &[("box2d", box2d), ("rapier", rapier)], Some(1.0));
    for (engine, quality) in ["ours", "box2d", "rapier"].iter().zip(&qualities) {
        let figures = quality.iter().map(|&(name, value)| (name, (f64::from(value) * 1e3).round() / 1e3));
        report.note(&format!("  {engine}"), figures.collect::<Value>());
    }
    for &(name, limit) in limits {
        let holds = qualities[0].iter().any(|&(figure, value)| figure == name && value <= limit);
        report.require(holds, &format!("{case}: {name} is at most {limit}"));
    }
}

fn snapshot(report: &mut Report) {
    let (mut ours, mut box2d) = (Scene::pyramids(Ours::new(), 1), Scene::pyramids(Box2d::new(), 1));
    ours.run(60);
    box2d.run(60);
    let mut image = vec![0; box2d.engine.snapshot(&mut [])];
    let mut clone = || cpu_ms(|| drop(black_box(ours.engine.0.clone())));
    let mut write = || cpu_ms(|| assert_eq!(box2d.engine.snapshot(&mut image), image.len()));
    let [clone, write] = interleave(31, [&mut clone, &mut write]);
    report.case("snapshot", clone, &[("box2d", write)], Some(1.0));
    let saved = bincode::serde::encode_to_vec(&ours.engine.0, bincode::config::legacy()).unwrap().len();
    report.note("  saved bytes", json!({ "ours": saved, "box2d": image.len() }));
    report.require(2 * saved <= image.len(), "the saved form is at most half of Box2D's");
}

fn main() -> ExitCode {
    let mut report = Report::from_args();
    macro_rules! on_all {
        ($scene:ident) => {
            [scenes::$scene::<Ours>, scenes::$scene::<Box2d>, scenes::$scene::<Rapier>]
        };
    }
    race(
        &mut report,
        "pyramid",
        on_all!(pyramid),
        &[("top_drift_m", 0.03), ("top_sink_m", 0.73), ("max_overlap_mm", 21.0)],
    );
    race(&mut report, "bin", on_all!(bin), &[("mean_overlap_mm", 11.0), ("escaped", 0.0)]);
    race(&mut report, "joints", on_all!(joints), &[("mean_gap_mm", 15.0)]);
    race(&mut report, "rain", on_all!(rain), &[("escaped", 0.0)]);
    if report.wants("snapshot") {
        snapshot(&mut report);
    }
    if report.wants("through-ecs") {
        entities::run(&mut report);
    }
    scaling::run(&mut report);
    report.finish()
}
