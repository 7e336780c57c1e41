//! Every example, played at random for most of an hour.
#![expect(unsafe_code, reason = "counts the heap's bytes")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::sync::Mutex;

use verbatick::prelude::*;
use verbatick::replay::{ExploreOptions, RecordOptions, Recorder, Replay, Save, audit, explore, record};
use verbatick::{BackendChoice, Failure, Monkey, Renderer};

const TICKS: u64 = 200_000;
/// A run is judged by its stretches, which are of equal length.
const STRETCHES: usize = 10;
/// A prime, so that frames fall on every phase of whatever repeats.
const TICKS_PER_FRAME: u64 = 211;
/// The states in which an example is played, as against its menus and endings.
const PLAYING: [&str; 2] = ["playing", "gallery"];
/// How far the peak may rise in a typical late stretch. A leak of a byte a tick adds 20,000.
const CREEP_BYTES: isize = 8 * 1024;
/// How far the peak of the last stretch may pass that of the first half: so many bytes, or a share of it.
const LEEWAY_BYTES: isize = 64 * 1024;
/// The arrays of physics grow by an eighth, whenever chance brings more contacts than ever before.
const RUN_LEEWAY_DIVISOR: isize = 8;
/// The renderer's caches hold the last 300 frames, which differ by chance.
const DRAWING_LEEWAY_DIVISOR: isize = 4;
const AUDITED_TICKS: usize = 600;
const EXPLORED_TICKS: u64 = 7_680;

thread_local! {
    static LIVE_BYTES: Cell<isize> = const { Cell::new(0) };
}

/// Counts for each thread, since games run side by side.
struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

// SAFETY: each call goes to the system allocator unchanged. The other methods go through these two.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        LIVE_BYTES.set(LIVE_BYTES.get().wrapping_add_unsigned(layout.size()));
        // SAFETY: passed on from the caller.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        LIVE_BYTES.set(LIVE_BYTES.get().wrapping_sub_unsigned(layout.size()));
        // SAFETY: passed on from the caller.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[derive(Clone, Copy, Default)]
struct Stretch {
    /// The most that were live between two ticks, of the run and its recording, and of the renderer.
    peak_bytes: [isize; 2],
    ticks_in_play: u64,
}

/// The input is that of `run --monkey`, which also plays on after a `Quit`.
struct Run {
    sim: Sim,
    monkey: Monkey,
    stretches: [Stretch; STRETCHES],
}

impl Run {
    /// Plays as a window does: recorded, checked and drawn.
    fn play(game: &Game, ticks: u64) -> Result<Self, Failure> {
        let before = LIVE_BYTES.get();
        let mut sim = Sim::new(game, 0)?;
        let (mut monkey, mut renderer) = (Monkey::new(&sim, 0), Renderer::new(&sim, BackendChoice::Software)?);
        let mut recorder = Recorder::new(std::io::empty(), "the recording", &mut sim, &RecordOptions::default())?;
        let (mut stretches, mut drawing) = ([Stretch::default(); STRETCHES], 0);
        for stretch in &mut stretches {
            for _ in 0..ticks / STRETCHES as u64 {
                recorder.step(&mut sim, monkey.next_input())?;
                if let Some(name) = sim.invariants_broken()?.first() {
                    return Err(Failure::new(format!("tick {}: the invariant {name:?} is broken", sim.tick())));
                }
                if sim.tick().is_multiple_of(TICKS_PER_FRAME) {
                    drawing -= LIVE_BYTES.get();
                    renderer.render(&sim, 0, sim.view_size().as_uvec2())?;
                    drawing += LIVE_BYTES.get();
                }
                let [of_run, of_drawing] = stretch.peak_bytes;
                stretch.peak_bytes = [of_run.max(LIVE_BYTES.get() - before - drawing), of_drawing.max(drawing)];
                stretch.ticks_in_play += u64::from(PLAYING.contains(&sim.world().resource::<GameStates>().current()));
            }
        }
        recorder.finish(&sim)?;
        Ok(Self { sim, monkey, stretches })
    }

    /// Gives its figures, as an error unless the memory is flat and most of every stretch is play.
    fn judge(&self) -> Result<String, Failure> {
        let [run, drawing] = [0, 1].map(|part| self.stretches.map(|stretch| stretch.peak_bytes[part]));
        let early = |peaks: [isize; STRETCHES]| *peaks[..STRETCHES / 2].iter().max().unwrap();
        let growth = |peaks: [isize; STRETCHES]| peaks[STRETCHES - 1] - early(peaks);
        let shares = self.stretches.map(|stretch| 100 * STRETCHES as u64 * stretch.ticks_in_play / self.sim.tick());
        let told = |peaks: [isize; STRETCHES]| format!("{:?} KiB, {:+} bytes", peaks.map(|it| it >> 10), growth(peaks));
        let figures = format!("run {}; drawing {}; % in play {shares:?}", told(run), told(drawing));
        let swells = |peaks, divisor: isize| growth(peaks) > LEEWAY_BYTES.max(early(peaks) / divisor);
        let mut rises = Vec::from_iter(run[STRETCHES / 2 - 1..].windows(2).map(|pair| pair[1] - pair[0]));
        rises.sort_unstable();
        let creeps = rises[rises.len() / 2] > CREEP_BYTES;
        if creeps || swells(run, RUN_LEEWAY_DIVISOR) || swells(drawing, DRAWING_LEEWAY_DIVISOR) {
            Err(Failure::new(format!("its memory grows: {figures}")))
        } else if shares.iter().any(|share| *share < 50) {
            Err(Failure::new(format!("it is seldom in a state of {PLAYING:?}: {figures}")))
        } else {
            Ok(figures)
        }
    }

    /// Audits what comes next, since the bundled replays hold only young worlds.
    fn audit(mut self, game: &Game) -> TestResult {
        let inputs: Vec<_> = (0..AUDITED_TICKS).map(|_| self.monkey.next_input().clone()).collect();
        let mut options = RecordOptions::default();
        options.start = Some(Save::of(&self.sim)?);
        let replay = Replay::from_bytes("the audit", record(self.sim, &inputs, &options)?)?;
        audit(game, &replay, &mut |_| {})?.map_or(Ok(()), |divergence| Err(Failure::new(divergence.report(&replay))))
    }
}

fn explore_briefly(game: &Game) -> TestResult {
    let mut options = ExploreOptions::default();
    (options.seed, options.search_ticks, options.shrink_ticks) = (1, EXPLORED_TICKS, 0);
    (options.goals, options.threads) = (Some(Vec::new()), 1);
    let discovery = explore(&Sim::new(game, options.seed)?, &options, &mut |_| {}).discovery;
    discovery.map_or(Ok(()), |discovery| Err(Failure::new(format!("`explore --seed 1`: {}", discovery.found))))
}

fn endure(game: &Game) -> Result<String, Failure> {
    let run = Run::play(game, TICKS)?;
    let figures = run.judge()?;
    run.audit(game).and_then(|()| explore_briefly(game)).map(|()| figures)
}

#[test]
#[cfg_attr(debug_assertions, ignore = "too slow without --release")]
fn every_example_endures() {
    let (games, failed) = (Mutex::new(verbatick_examples::games().into_iter()), Mutex::new(Vec::new()));
    let take_games = || {
        for game in std::iter::from_fn(|| games.lock().unwrap().next()) {
            let outcome = endure(&game).inspect_err(|_| failed.lock().unwrap().push(game.name()));
            eprintln!("{}: {}", game.name(), outcome.unwrap_or_else(|failure| format!("FAILED: {failure}")));
        }
    };
    let threads = std::thread::available_parallelism().map_or(1, usize::from);
    std::thread::scope(|scope| (0..threads).for_each(|_| _ = scope.spawn(take_games)));
    assert_eq!(failed.into_inner().unwrap(), [""; 0]);
}

#[test]
fn a_leak_of_a_byte_a_tick_is_found_and_so_is_a_run_that_stops_playing() -> TestResult {
    /// A debug build plays a shorter run, which leaks as much.
    const HASTE: u64 = if cfg!(debug_assertions) { 50 } else { 1 };

    fn leak(ticks: u64) {
        std::hint::black_box(vec![1_u8; (ticks * HASTE) as usize].leak());
    }
    fn pause_late(time: Time, mut states: ResMut<GameStates>) {
        if time.tick() * HASTE > TICKS / 10 * 9 {
            states.push("paused");
        }
    }

    let sound = || Game::new("planted", 16, 16).state("playing", GameState::new()).state("paused", GameState::new());
    Run::play(&sound(), TICKS / HASTE)?.judge()?;
    for (game, fault) in [
        (sound().system(|| leak(1)), "its memory grows"),
        (sound().draw(|_: &mut Canvas| leak(TICKS_PER_FRAME)), "its memory grows"),
        (sound().system(pause_late), "it is seldom in a state"),
    ] {
        let verdict = Run::play(&game, TICKS / HASTE)?.judge();
        assert!(verdict.as_ref().is_err_and(|failure| failure.to_string().starts_with(fault)), "{verdict:?}");
    }
    Ok(())
}
