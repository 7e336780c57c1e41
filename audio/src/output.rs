//! Sums the voices. A device's callback calls it, so it neither waits, allocates nor frees.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use verbatick_math::clamp;

use crate::SAMPLE_RATE;
use crate::clip::Frame;
use crate::limiter::Limiter;
use crate::voice::Voice;

/// Leaves room for all that is fading out, even when ticks are a millisecond apart.
const MOST_VOICES: usize = 1_024;
/// The frames that a voice plays between two looks at its control.
const BLOCK: usize = 128;

/// It renders when it is asked to, whether by a device's callback or by the writer of a file.
#[derive(Clone)]
pub(crate) struct Output {
    /// Only one thread renders at a time, so a callback never waits for this.
    mix: Arc<Mutex<Mix>>,
    /// A callback that finds this taken leaves it for its next call.
    handover: Arc<Mutex<Handover>>,
}

struct Mix {
    voices: Vec<Voice>,
    limiter: Limiter,
    sample_rate: f64,
}

/// Voices on their way to the thread that renders, and on their way back to be freed.
struct Handover {
    starting: Vec<Voice>,
    finished: Vec<Voice>,
    playing: usize,
}

impl Output {
    pub(crate) fn new() -> Self {
        let room = || Vec::with_capacity(MOST_VOICES);
        let mix = Mix { voices: room(), limiter: Limiter::new(), sample_rate: SAMPLE_RATE.into() };
        let handover = Handover { starting: room(), finished: room(), playing: 0 };
        Self { mix: Arc::new(Mutex::new(mix)), handover: Arc::new(Mutex::new(handover)) }
    }

    /// Starts `voice` at the next render, and says whether there was room for it.
    pub(crate) fn play(&self, voice: Voice) -> bool {
        let mut handover = lock(&self.handover);
        handover.finished.clear();
        let has_room = handover.playing + handover.starting.len() < MOST_VOICES;
        if has_room {
            handover.starting.push(voice);
        }
        has_room
    }

    /// Fills `samples` with frames of `channels` samples each. Channels past the second are silent.
    pub(crate) fn render(&self, samples: &mut [f32], channels: u16) {
        let (mix, channels) = (&mut *lock(&self.mix), usize::from(channels));
        if let Ok(mut handover) = self.handover.try_lock() {
            handover.finished.extend(mix.voices.extract_if(.., |voice| voice.control().is_finished()));
            mix.voices.append(&mut handover.starting);
            handover.playing = mix.voices.len();
        }
        for block in samples.chunks_mut(BLOCK * channels) {
            let sum = &mut [Frame::ZERO; BLOCK][..block.len() / channels];
            mix.voices.iter_mut().rev().for_each(|voice| voice.add_to(sum, mix.sample_rate));
            mix.limiter.apply(sum, mix.sample_rate);
            for (out, frame) in block.chunks_mut(channels).zip(sum) {
                let [left, right] = frame.to_array().map(|sample| clamp(sample, -1.0, 1.0));
                out.fill(0.0);
                match out {
                    [first, second, ..] => (*first, *second) = (left, right),
                    mono => mono.fill((left + right) / 2.0),
                }
            }
        }
    }

    #[cfg(feature = "device")]
    pub(crate) fn set_sample_rate(&self, sample_rate: u32) {
        lock(&self.mix).sample_rate = sample_rate.into();
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
