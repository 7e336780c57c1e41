//! What recording, rolling back and seeking cost. The peer of each case is the same game without them.

mod maps;

use std::io::{Seek, SeekFrom, Write};
use std::process::ExitCode;

use bench_harness::{Report, cpu_ms, interleave};
use serde_json::json;
use verbatick::prelude::*;
use verbatick::replay::{Playback, RecordOptions, Recorder, Replay, Rollback, Seeker};
use verbatick::{Monkey, TickInput};
use verbatick_examples::platformer;

#[global_allocator]
static MEMORY: peak_alloc::PeakAlloc = peak_alloc::PeakAlloc;

const IDLE: TickInput = TickInput::idle();
const HOUR: u64 = 60 * 60 * 60;

fn main() -> ExitCode {
    let mut report = Report::from_args();
    for (name, game, targets) in [("pyramid", pyramid(), Some([1.1, 10.0 / 8.0])), ("movers", movers(), None)] {
        let sim = Sim::new(&game, 0).unwrap();
        recording(&mut report, &format!("record-{name}"), &sim, targets.map(|targets| targets[0]), targets.is_none());
        rolling_back(&mut report, &format!("rollback-{name}"), &sim, targets.map(|targets| targets[1]));
    }
    if report.wants("ui-idle") {
        idle_widgets(&mut report);
    }
    if report.wants("seek") {
        an_hour(&mut report);
    }
    maps::loading(&mut report);
    report.finish()
}

/// The physics benchmark's scene, as entities.
fn pyramid() -> Game {
    fn build(mut commands: Commands) {
        commands.spawn((Transform::at(vec2(0.0, 1.0)), Collider::rect(400.0, 2.0)));
        for row in 0..100 {
            for column in row..100 {
                let at = vec2(column as f32 - 0.5 * row as f32 - 49.5, -0.5 - row as f32);
                commands.spawn((Transform::at(at), Body::dynamic(), Collider::rect(1.0, 1.0)));
            }
        }
    }
    Game::new("pyramid", 200, 120).units_per_metre(1.0).gravity(vec2(0.0, 10.0)).sleeping(false).startup(build)
}

fn movers() -> Game {
    #[derive(Clone, Serialize, Deserialize)]
    struct Drift(Vec2);

    fn build(mut commands: Commands, mut rng: ResMut<Rng>) {
        for _ in 0..10_000 {
            commands.spawn((Transform::at(rng.direction() * 100.0), Drift(rng.direction())));
        }
    }
    fn drift(mut all: Query<(&mut Transform, &Drift)>) {
        all.for_each(|(transform, drift)| transform.position += drift.0);
    }
    Game::new("movers", 200, 120).component::<Drift>("drift").startup(build).system(drift)
}

/// A file that keeps nothing.
struct Sink;

impl Write for Sink {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        Ok(bytes.len())
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}

impl Seek for Sink {
    fn seek(&mut self, _: SeekFrom) -> std::io::Result<u64> {
        Ok(0)
    }
}

fn hashes_only() -> RecordOptions {
    let mut options = RecordOptions::default();
    options.checkpoint_seconds = None;
    options
}

/// 300 ticks of each run, taken in turns of ten, so that all meet the same scene and the same machine.
fn recording(report: &mut Report, case: &str, start: &Sim, target: Option<f64>, snapshots: bool) {
    if !report.wants(case) {
        return;
    }
    let mut sims = [(); 3].map(|()| start.clone());
    let options = [hashes_only(), RecordOptions::default()];
    let mut recorders: Vec<_> =
        sims.iter_mut().zip(&options).map(|(sim, options)| Recorder::new(Sink, case, sim, options).unwrap()).collect();
    let (mut totals, mut kept) = ([0.0; 3], None);
    for turn in 0..90 {
        let run = (turn + turn / 3) % 3;
        let sim = &mut sims[run];
        totals[run] += cpu_ms(|| {
            for _ in 0..10 {
                let Some(recorder) = recorders.get_mut(run) else {
                    sim.step(&IDLE).unwrap();
                    continue;
                };
                recorder.step(sim, &IDLE).unwrap();
                kept = snapshots.then(|| sim.snapshot());
            }
        }) / 300.0;
    }
    report.case(case, totals[0], &[("unrecorded", totals[2])], target);
    report.case(&format!("{case}-checkpoints"), totals[1], &[("unrecorded", totals[2])], None);
}

/// Restoring and running 8 ticks again, without and with a snapshot of each, against running 8 ticks.
fn rolling_back(report: &mut Report, case: &str, start: &Sim, target: Option<f64>) {
    if !report.wants(case) {
        return;
    }
    let mut sim = start.clone();
    (0..100).for_each(|_| sim.step(&IDLE).unwrap());
    let (from, mut rollback) = (sim.tick(), Rollback::new(sim.clone()));
    (0..8).for_each(|_| rollback.step(IDLE).unwrap());
    let snapshot = sim.snapshot();
    let mut keeping = sim.clone();
    let eight = |sim: &mut Sim| (0..8).for_each(|_| sim.step(&IDLE).unwrap());
    let [once, every_tick, plain] = interleave(
        15,
        [
            &mut || {
                cpu_ms(|| {
                    keeping.restore(&snapshot);
                    eight(&mut keeping);
                })
            },
            &mut || cpu_ms(|| rollback.rerun_from(from, |_, _| {}).unwrap()),
            &mut || {
                // A tick first, so that the copying that a restore defers is not counted here.
                sim.restore(&snapshot);
                sim.step(&IDLE).unwrap();
                cpu_ms(|| eight(&mut sim))
            },
        ],
    );
    report.case(case, once, &[("8 ticks", plain)], target);
    report.case(&format!("{case}-snapshots"), every_tick, &[("8 ticks", plain)], None);
}

/// A tick of a screen of 1,000 widgets with the pointer resting on it, against one in which a new size of view has it
/// laid out. Their texts are already measured in both.
fn idle_widgets(report: &mut Report) {
    fn build(mut ui: Ui) {
        let row = |index: usize| {
            let (name, volume) = (ui::label(format!("Channel {index}")), ui::slider("volume", 0.0..=1.0, 0.5));
            ui::row([name, volume.grow(1.0), ui::toggle("Mute", false), ui::button("Reset")])
        };
        let rest = [ui::heading("Mixer"), ui::scroll((0..199).map(row)), ui::button("Save"), ui::button("Close")];
        ui.spawn(ui::panel(rest));
    }
    const TICKS: usize = 200;
    let mut resting = IDLE;
    resting.player_mut(0).set_pointer(Some(vec2(640.0, 360.0)));
    let resized = [1280.0, 1300.0].map(|width| {
        let mut input = resting.clone();
        input.set_view_size(Some(vec2(width, 720.0)));
        input
    });
    let mut idle = Sim::new(&Game::new("widgets", 1280, 720).ui().startup(build), 0).unwrap();
    (0..3).for_each(|_| idle.step(&resting).unwrap());
    let (mut busy, layouts) = (idle.clone(), Widgets::of(idle.world()).layouts());
    let [resting_ms, resized_ms] = interleave(
        15,
        [&mut || cpu_ms(|| (0..TICKS).for_each(|_| idle.step(&resting).unwrap())) / TICKS as f64, &mut || {
            cpu_ms(|| (0..TICKS).for_each(|tick| busy.step(&resized[tick % 2]).unwrap())) / TICKS as f64
        }],
    );
    report.case("ui-idle", resting_ms, &[("laying out", resized_ms)], Some(0.05));
    report.require(idle.world().query::<&ui::Widget>().count() == 1_000, "the screen has 1,000 widgets");
    report.require(Widgets::of(idle.world()).layouts() == layouts, "an idle screen is not laid out");
}

fn an_hour(report: &mut Report) {
    let game = platformer::game();
    let path = std::env::temp_dir().join(format!("verbatick-hour-{}.replay", std::process::id()));
    let mut sim = Sim::new(&game, Launch::new(0).with_option("title", "skip")).unwrap();
    // A player in a level works the game's own controls, and does not also type, point and scroll.
    let controls = Sim::new(&Game::new("controls", 960, 540).with(platformer::controls), 0).unwrap();
    let mut monkey = Monkey::new(&controls, 0);
    let mut recorder = Recorder::create(&path, &mut sim, &hashes_only()).unwrap();
    let memory_by_half = [(); 2].map(|()| {
        MEMORY.reset_peak_usage();
        (0..HOUR / 2).for_each(|_| _ = recorder.step(&mut sim, monkey.next_input()).unwrap());
        MEMORY.peak_usage()
    });
    let bytes = recorder.finish(&sim).unwrap().metadata().unwrap().len();
    let replay = Replay::open(&path).unwrap();
    std::fs::remove_file(path).unwrap();

    let mut seeker = Seeker::new(Playback::new(&game, &replay).unwrap());
    let through = cpu_ms(|| seeker.seek(HOUR).unwrap());
    let mut rng = Rng::new(1);
    let slowest = (0..200).map(|_| cpu_ms(|| seeker.seek(rng.range(0..=HOUR)).unwrap())).fold(0.0, f64::max);
    report.case("seek", slowest, &[("playing through", through)], Some(0.01));
    report.note(
        "hour",
        json!({"bytes": bytes, "peak_heap_by_half_hour": memory_by_half, "times_real_time": (3.6e6 / through).round()}),
    );
    report.require(bytes <= 1_500_000, "an hour of the platformer is at most 1.5 MB");
    report.require(memory_by_half[1] <= memory_by_half[0] + 16_384, "memory does not grow with a recording's length");
}
