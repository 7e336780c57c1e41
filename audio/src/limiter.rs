use verbatick_math::{max, min};

use crate::clip::Frame;

/// Seconds for which the gain stays down after a peak. It is longer than a bass wave, which so keeps its shape.
const HOLD: f64 = 0.05;
/// Seconds in which the gain then doubles, about.
const RELEASE: f64 = 0.07;

/// Turns a mix down when it would clip, and leaves any other untouched. It does not look ahead, so it adds no delay.
pub(crate) struct Limiter {
    gain: f32,
    held: f64,
}

impl Limiter {
    pub(crate) fn new() -> Self {
        Self { gain: 1.0, held: 0.0 }
    }

    pub(crate) fn apply(&mut self, frames: &mut [Frame], sample_rate: f64) {
        let dt = 1.0 / sample_rate;
        let recovery = 1.0 + (0.7 * dt / RELEASE) as f32;
        for frame in frames {
            self.held -= dt;
            if self.held <= 0.0 {
                self.gain = min(1.0, self.gain * recovery);
            }
            let peak = max(frame.x.abs(), frame.y.abs());
            if peak * self.gain > 1.0 {
                self.gain = 1.0 / peak;
            }
            if peak * self.gain > 0.99 {
                self.held = HOLD;
            }
            *frame *= self.gain;
        }
    }
}
