//! A small synthesiser: notes and sweeps of plain waves, mixed into a WAV file.

use std::f32::consts::TAU;

use verbatick::math::{Rng, clamp, min, pow, sin};

const RATE: u32 = 22_050;

#[derive(Clone, Copy)]
pub(crate) enum Wave {
    Sine,
    Triangle,
    Square,
    /// Its pitch is how often it takes a new value.
    Noise,
}

/// One channel of samples.
pub(crate) struct Track(Vec<f32>);

impl Track {
    pub(crate) fn silence(seconds: f32) -> Self {
        Self(vec![0.0; samples_in(seconds)])
    }

    /// Adds a tone that glides between two pitches, in hertz, as it dies away. What overruns the track's end wraps
    /// round to its start, so that it loops without a click.
    pub(crate) fn sweep(mut self, wave: Wave, (start, seconds): (f32, f32), (from, to): (f32, f32), gain: f32) -> Self {
        let (first, count, length) = (samples_in(start), samples_in(seconds), self.0.len());
        let (mut rng, mut phase, mut noise) = (Rng::new(first as u64), 0.0_f32, 0.0);
        for index in 0..count {
            let done = index as f32 / count as f32;
            phase += from * pow(to / from, done) / RATE as f32;
            if phase >= 1.0 {
                (phase, noise) = (phase.fract(), rng.range(-1.0..1.0));
            }
            let value = match wave {
                Wave::Sine => sin(phase * TAU),
                Wave::Triangle => 4.0 * (phase - 0.5).abs() - 1.0,
                Wave::Square => clamp(sin(phase * TAU) * 4.0, -1.0, 1.0),
                Wave::Noise => noise,
            };
            let attack = min(index as f32 / samples_in(0.003) as f32, 1.0);
            self.0[(first + index) % length] += value * gain * attack * pow(1.0 - done, 1.5);
        }
        self
    }

    /// Adds notes such as `C4 Eb4 . G4 -` from the start, each `step` seconds long: `.` rests and `-` holds. They
    /// repeat until the track is full.
    pub(crate) fn notes(mut self, wave: Wave, step: f32, notes: &str, gain: f32) -> Self {
        let notes: Vec<_> = notes.split_whitespace().collect();
        let steps = (self.0.len() as f32 / (step * RATE as f32)).round() as usize;
        for place in 0..steps {
            let Some(pitch) = hertz(notes[place % notes.len()]) else { continue };
            let held = notes[place % notes.len() + 1..].iter().take_while(|note| **note == "-").count();
            self = self.sweep(wave, (place as f32 * step, step * (held + 1) as f32), (pitch, pitch), gain);
        }
        self
    }

    /// As 16-bit PCM.
    pub(crate) fn to_wav(&self) -> Vec<u8> {
        self.to_wav_at(RATE)
    }

    /// At half the rate and half the size, for long tracks of low notes.
    pub(crate) fn to_small_wav(&self) -> Vec<u8> {
        Self(self.0.chunks_exact(2).map(|pair| 0.5 * (pair[0] + pair[1])).collect()).to_wav_at(RATE / 2)
    }

    fn to_wav_at(&self, rate: u32) -> Vec<u8> {
        assert!(self.0.iter().all(|sample| sample.abs() <= 1.0), "a track clips");
        let size = self.0.len() as u32 * 2;
        let (pcm_and_mono, frame_and_bits) = (0x0001_0001, 0x0010_0002);
        let format = [16, pcm_and_mono, rate, rate * 2, frame_and_bits].map(u32::to_le_bytes);
        let mut file = [b"RIFF", &(size + 36).to_le_bytes(), b"WAVE", b"fmt "].map(|part| *part).concat();
        file.extend(format.iter().chain([b"data", &size.to_le_bytes()]).flatten());
        file.extend(self.0.iter().flat_map(|sample| ((sample * f32::from(i16::MAX)) as i16).to_le_bytes()));
        file
    }
}

fn samples_in(seconds: f32) -> usize {
    (seconds * RATE as f32).round() as usize
}

fn hertz(note: &str) -> Option<f32> {
    let semitone = "C.D.EF.G.A.B".find(note.chars().next().filter(char::is_ascii_uppercase)?)? as f32;
    let accidental = f32::from(note.contains('#')) - f32::from(note.contains('b'));
    let octave = note.chars().last()?.to_digit(10)? as f32;
    Some(440.0 * pow(2.0, octave - 4.0 + (semitone + accidental - 9.0) / 12.0))
}
