use std::io::{self, Write};
use std::ops::Range;

use verbatick_core::{Heard, Problem, Sim};

use crate::{Mixer, SAMPLE_RATE};

const FRAME_BYTES: u32 = 4;
const HEADER_BYTES: u32 = 44;

/// Writes a run's sound as a 16-bit stereo WAV file, a tick at a time.
///
/// A cue that is sent while `Time::tick` gives N starts on frame N × [`SAMPLE_RATE`] ÷ the tick rate, rounded down.
#[derive(Debug)]
pub struct Mixdown<W> {
    mixer: Mixer,
    out: W,
    player: usize,
    ticks: Range<u64>,
    /// The tick that the mix has reached.
    reached: u64,
    frames: Vec<[f32; 2]>,
    bytes: Vec<u8>,
    report: MixdownReport,
}

/// What a [`Mixdown`] wrote.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct MixdownReport {
    /// The length, in samples of one channel.
    pub frames: u64,
    /// The greatest sample, from 0 to 1.
    pub peak: f32,
    /// What is wrong with the sound files that were left out.
    pub problems: Vec<Problem>,
}

impl<W: Write> Mixdown<W> {
    /// Begins a file of what `player` hears between two ticks. `sim` may be at an earlier tick than the first.
    ///
    /// It is an error, before anything is written, if that would not fit in WAV's 4 GiB.
    pub fn new(sim: &Sim, player: usize, ticks: Range<u64>, mut out: W) -> io::Result<Self> {
        let frames = frame_of(ticks.end, sim).saturating_sub(frame_of(ticks.start, sim));
        if frames > u128::from((u32::MAX - HEADER_BYTES) / FRAME_BYTES) {
            let minutes = frames / u128::from(SAMPLE_RATE) / 60;
            let (hours, minutes) = (minutes / 60, minutes % 60);
            let cause = format!("{hours} h {minutes} min of sound is too long; WAV's 4 GiB hold 6 h 12 min");
            return Err(io::Error::new(io::ErrorKind::FileTooLarge, cause));
        }
        out.write_all(&header(frames as u32 * FRAME_BYTES))?;
        let (mixer, report) = (Mixer::new(sim.assets().source().clone()), MixdownReport::default());
        Ok(Self { mixer, out, player, ticks, reached: sim.tick(), frames: Vec::new(), bytes: Vec::new(), report })
    }

    /// Mixes the tick that `sim` has just run. Call it after every tick, up to the last.
    pub fn hear(&mut self, sim: &Sim) -> io::Result<()> {
        let tick = self.reached;
        if sim.tick().checked_sub(1) != Some(tick) {
            return Err(out_of_step(format!("tick {} cannot be mixed straight after tick {tick}", sim.tick())));
        }
        self.reached = sim.tick();
        self.mixer.hear(&Heard::of(sim.world(), self.player));
        self.frames.resize((frame_of(tick + 1, sim) - frame_of(tick, sim)) as usize, [0.0; 2]);
        self.mixer.render(&mut self.frames);
        self.report.problems.extend(self.mixer.take_problems());
        if !self.ticks.contains(&tick) {
            return Ok(());
        }
        self.bytes.clear();
        for sample in self.frames.as_flattened() {
            self.report.peak = verbatick_math::max(self.report.peak, sample.abs());
            self.bytes.extend(((sample * 32_768.0).round() as i16).to_le_bytes());
        }
        self.report.frames += self.frames.len() as u64;
        self.out.write_all(&self.bytes)
    }

    /// Flushes the file. It is an error if the last tick has not been reached.
    pub fn finish(mut self) -> io::Result<MixdownReport> {
        if self.reached < self.ticks.end {
            return Err(out_of_step(format!("the mix ends at tick {}, not {}", self.reached, self.ticks.end)));
        }
        self.out.flush().map(|()| self.report)
    }
}

/// From the tick itself rather than a running total, so that no rounding builds up.
fn frame_of(tick: u64, sim: &Sim) -> u128 {
    u128::from(tick) * u128::from(SAMPLE_RATE) / u128::from(sim.tick_rate())
}

fn out_of_step(cause: String) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidInput, cause)
}

fn header(data_bytes: u32) -> Vec<u8> {
    let (integers, channels, bits) = (1u16, 2u16, 16u16);
    let parts: [&[u8]; 12] = [
        b"RIFF",
        &(HEADER_BYTES - 8 + data_bytes).to_le_bytes(),
        b"WAVEfmt ",
        &16u32.to_le_bytes(),
        &integers.to_le_bytes(),
        &channels.to_le_bytes(),
        &SAMPLE_RATE.to_le_bytes(),
        &(SAMPLE_RATE * FRAME_BYTES).to_le_bytes(),
        &(FRAME_BYTES as u16).to_le_bytes(),
        &bits.to_le_bytes(),
        b"data",
        &data_bytes.to_le_bytes(),
    ];
    parts.concat()
}
