//! Times verbatick-ecs beside hecs and bevy_ecs. Each case also checks that all three got the same result.

mod components;
mod iterate;
mod memory;
mod mixed;
mod state;
mod structure;

use std::process::ExitCode;

use bench_harness::Report;

/// The milliseconds of ours, hecs and bevy_ecs, in that order.
type Times = [f64; 3];

type Case = (&'static str, fn() -> Times, Option<f64>);

const CASES: [Case; 7] = [
    ("iterate", iterate::for_loop, Some(1.1)),
    ("iterate-for-each", iterate::for_each, Some(1.6)),
    ("fragmented", iterate::fragmented, Some(2.2)),
    ("spawn", structure::spawn, Some(0.8)),
    ("spawn-batch", structure::spawn_batch, None),
    ("add-remove", structure::add_remove, Some(0.3)),
    ("mixed", mixed::ticks, Some(0.9)),
];

fn main() -> ExitCode {
    let mut report = Report::from_args();
    for (name, case, target) in CASES {
        if report.wants(name) {
            let [ours, hecs, bevy] = case();
            report.case(name, ours, &[("hecs", hecs), ("bevy_ecs", bevy)], target);
        }
    }
    if report.wants("memory") {
        memory::report(&report);
    }
    if report.wants("snapshot") {
        state::report(&mut report);
    }
    report.finish()
}
