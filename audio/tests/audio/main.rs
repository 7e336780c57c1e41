//! The mixer, judged by its samples.

#[cfg(all(feature = "device", target_os = "linux"))]
mod device;
mod files;
mod levels;
mod mixdown;
mod music;
mod rollback;

use std::path::PathBuf;

use verbatick_audio::Mixer;
use verbatick_core::{Game, Heard, Sim, TickInput};
use verbatick_ecs::World;
use verbatick_import::Files;

/// The frames in a tick, at 60 ticks a second.
const TICK: usize = 800;

type Frames = Vec<[f32; 2]>;

fn wav_of(format: u16, bits: u16, channels: u16, rate: u32, data: &[u8]) -> Vec<u8> {
    let frame = channels * bits / 8;
    let words = [format, channels, rate as u16, (rate >> 16) as u16, 0, 0, frame, bits].map(u16::to_le_bytes);
    let size = |extra: usize| ((data.len() + extra) as u32).to_le_bytes();
    [b"RIFF", &size(36)[..], b"WAVEfmt \x10\0\0\0", words.as_flattened(), b"data", &size(0), data].concat()
}

/// Mono floats at the mixer's own rate, which pass through it exactly.
fn wav(samples: impl IntoIterator<Item = f32>) -> Vec<u8> {
    wav_of(3, 32, 1, 48_000, &samples.into_iter().flat_map(f32::to_le_bytes).collect::<Vec<_>>())
}

fn sine(hertz: f32, rate: u32, index: usize) -> f32 {
    let turns = (f64::from(hertz) * index as f64 / f64::from(rate)).fract();
    verbatick_math::sin(turns as f32 * std::f32::consts::TAU)
}

/// A sample that tells its own place in the file `ramp.wav`.
fn ramp(index: usize) -> f32 {
    index as f32 / 524_288.0
}

fn files() -> Files {
    Files::embedded(&[])
        .with_file("click.wav", wav([0.5]))
        .with_file("flat.wav", wav([0.25; 48_000]))
        .with_file("ramp.wav", wav((0..240_000).map(ramp)))
        .with_file("tone.wav", wav((0..48_000).map(|index| 0.5 * sine(200.0, 48_000, index))))
        .with_file("left.wav", wav_of(1, 16, 2, 48_000, &[0, 0x40, 0, 0].repeat(100)))
        .with_file("right.wav", wav_of(1, 16, 2, 48_000, &[0, 0, 0, 0x40].repeat(100)))
}

/// Its view's diagonal is 500.
fn game(files: Files) -> Game {
    Game::new("test", 400, 300).assets(files)
}

fn real_sounds() -> Option<PathBuf> {
    let folder = std::env::var_os("VERBATICK_TEST_DATA").map(|data| PathBuf::from(data).join("sounds"));
    match &folder {
        Some(folder) => assert!(folder.is_dir(), "VERBATICK_TEST_DATA is set, and {} is missing", folder.display()),
        None => eprintln!("skipped: VERBATICK_TEST_DATA is not set"),
    }
    folder
}

fn listen(mixer: &mut Mixer, sim: &Sim) -> Frames {
    let mut frames = vec![[0.0; 2]; TICK];
    mixer.hear(&Heard::of(sim.world(), 0));
    mixer.render(&mut frames);
    frames
}

/// The frame and the left sample of all that is not silence.
fn sounding(frames: &[[f32; 2]]) -> Vec<(usize, f32)> {
    frames.iter().map(|frame| frame[0]).enumerate().filter(|(_, sample)| *sample != 0.0).collect()
}

fn greatest_step(frames: &[[f32; 2]]) -> f32 {
    frames.windows(2).map(|pair| (pair[1][0] - pair[0][0]).abs()).fold(0.0, verbatick_math::max)
}

#[track_caller]
fn assert_near(actual: [f32; 2], expected: [f32; 2]) {
    let near = actual.iter().zip(expected).all(|(actual, expected)| (actual - expected).abs() < 1e-4);
    assert!(near, "{actual:?} is not {expected:?}");
}

struct Rig {
    sim: Sim,
    mixer: Mixer,
}

impl Rig {
    fn new() -> Self {
        Self::of(&game(files()).bus("voices"))
    }

    fn of(game: &Game) -> Self {
        let sim = Sim::new(game, 0).unwrap();
        Self { mixer: Mixer::new(sim.assets().source().clone()), sim }
    }

    fn world(&mut self) -> &mut World {
        self.sim.world_mut()
    }

    fn skip(&mut self, ticks: usize) {
        (0..ticks).for_each(|_| self.sim.step(&TickInput::idle()).unwrap());
    }

    fn play(&mut self, ticks: usize) -> Frames {
        let tick = |_| {
            self.skip(1);
            listen(&mut self.mixer, &self.sim)
        };
        (0..ticks).flat_map(tick).collect()
    }

    /// The frame that is heard once any short fade is over.
    fn settled(&mut self) -> [f32; 2] {
        self.play(2)[2 * TICK - 1]
    }
}
