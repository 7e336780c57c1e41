//! One playing sound.

use std::f32::consts::{FRAC_PI_2, SQRT_2};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};

use verbatick_math::{clamp, max, sin};

use crate::clip::{Frame, Reader};

/// Seconds over which a change of volume or pan is spread, so that it does not click.
const GLIDE: f32 = 0.01;

/// How a voice should sound now.
#[derive(Clone, Copy)]
pub(crate) struct Levels {
    pub(crate) gain: f32,
    pub(crate) pan: f32,
    pub(crate) speed: f32,
}

/// What a voice and the mixer tell each other, without a lock.
#[derive(Default)]
pub(crate) struct Control {
    left: AtomicU32,
    right: AtomicU32,
    speed: AtomicU32,
    /// The seconds to fade out over. They are above 0 once it has been stopped.
    fade_out: AtomicU32,
    finished: AtomicBool,
}

impl Control {
    pub(crate) fn set(&self, Levels { gain, pan, speed }: Levels) {
        let gains = panned(if speed > 0.0 { gain } else { 0.0 }, pan);
        self.left.store(gains.x.to_bits(), Relaxed);
        self.right.store(gains.y.to_bits(), Relaxed);
        self.speed.store(speed.to_bits(), Relaxed);
    }

    pub(crate) fn stop(&self, fade: f32) {
        self.fade_out.store(max(fade, f32::MIN_POSITIVE).to_bits(), Relaxed);
    }

    pub(crate) fn is_finished(&self) -> bool {
        self.finished.load(Relaxed)
    }
}

/// A straight line to a value, a sample at a time.
struct Ramp {
    to: f32,
    step: f32,
    left: u32,
}

impl Ramp {
    fn at(value: f32) -> Self {
        Self { to: value, step: 0.0, left: 0 }
    }

    fn value(&self) -> f32 {
        self.to - self.step * self.left as f32
    }

    fn head_for(&mut self, to: f32, samples: f32) {
        let left = samples.round() as u32;
        *self = Self { to, step: (to - self.value()) / left.max(1) as f32, left };
    }

    fn advance(&mut self) -> f32 {
        let value = self.value();
        self.left = self.left.saturating_sub(1);
        value
    }
}

pub(crate) struct Voice {
    control: Arc<Control>,
    reader: Reader,
    /// The frame before the present one, that one, and the next two.
    window: [Frame; 4],
    /// How far it is past the present frame.
    fraction: f64,
    /// How many frames of the window lie beyond the end of the file.
    beyond: u32,
    gains: [Ramp; 2],
    /// The last speed above 0, at which it fades when it is told to hold.
    speed: f32,
    /// From 0 to 1. Its sine is the gain, so that a cross-fade keeps its power.
    envelope: Ramp,
    /// The seconds to fade in over, until it has begun.
    fade_in: Option<f32>,
    fade_out: f32,
}

impl Voice {
    pub(crate) fn new(reader: Reader, levels: Levels, fade_in: f32) -> Self {
        let mut voice = Self {
            control: Arc::default(),
            reader,
            window: [Frame::ZERO; 4],
            fraction: 0.0,
            beyond: 0,
            gains: [Ramp::at(0.0), Ramp::at(0.0)],
            speed: 0.0,
            envelope: Ramp::at(0.0),
            fade_in: Some(fade_in),
            fade_out: 0.0,
        };
        voice.control.set(levels);
        (0..3).for_each(|_| voice.shift());
        voice
    }

    pub(crate) fn control(&self) -> &Arc<Control> {
        &self.control
    }

    fn shift(&mut self) {
        let next = self.reader.next();
        self.beyond += u32::from(next.is_none());
        self.window = [self.window[1], self.window[2], self.window[3], next.unwrap_or(Frame::ZERO)];
    }

    /// Takes up what the mixer has asked for, and says whether there is anything to play.
    fn obey(&mut self, rate: f32) -> bool {
        let Control { left, right, speed, fade_out, .. } = &*self.control;
        let [left, right, speed, fade_out] =
            [left, right, speed, fade_out].map(|bits| f32::from_bits(bits.load(Relaxed)));
        if let Some(fade_in) = self.fade_in.take() {
            self.gains = [left, right].map(Ramp::at);
            if fade_out == 0.0 {
                self.envelope.head_for(1.0, fade_in * rate);
            }
        }
        for (gain, wanted) in self.gains.iter_mut().zip([left, right]) {
            if gain.to != wanted {
                gain.head_for(wanted, GLIDE * rate);
            }
        }
        if fade_out != self.fade_out {
            self.fade_out = fade_out;
            self.envelope.head_for(0.0, fade_out * rate * self.envelope.value());
        }
        if speed > 0.0 {
            self.speed = speed;
        }
        speed > 0.0 || self.gains.iter().any(|gain| gain.left > 0)
    }

    /// Adds its next frames to `out`, which plays at `rate` frames a second.
    pub(crate) fn add_to(&mut self, out: &mut [Frame], rate: f64) {
        let moving = self.obey(rate as f32);
        let step = f64::from(self.speed) * f64::from(self.reader.sample_rate()) / rate;
        for frame in out.iter_mut().filter(|_| moving) {
            let sample = catmull_rom(self.window, self.fraction as f32);
            let envelope = self.envelope.advance();
            let envelope = if envelope < 1.0 { sin(envelope * FRAC_PI_2) } else { 1.0 };
            let [left, right] = self.gains.each_mut().map(|gain| gain.advance() * envelope);
            *frame += sample * Frame::new(left, right);
            self.fraction += step;
            while self.fraction >= 1.0 {
                self.fraction -= 1.0;
                self.shift();
            }
        }
        if self.beyond >= 4 || (self.fade_out > 0.0 && (self.envelope.left == 0 || !moving)) {
            self.control.finished.store(true, Relaxed);
        }
    }
}

/// The gain of each ear. Their power is the same at every pan.
fn panned(gain: f32, pan: f32) -> Frame {
    if pan == 0.0 {
        return Frame::splat(gain);
    }
    let right = (clamp(pan, -1.0, 1.0) + 1.0) * 0.5;
    gain * Frame::new((1.0 - right).sqrt(), right.sqrt()) * SQRT_2
}

/// The point at `t`, from 0 to 1, on the spline between the middle two of four frames.
fn catmull_rom([before, now, next, after]: [Frame; 4], t: f32) -> Frame {
    let cubic = (after - before) * 0.5 + (now - next) * 1.5;
    let square = before - now * 2.5 + next * 2.0 - after * 0.5;
    let slope = (next - before) * 0.5;
    ((cubic * t + square) * t + slope) * t + now
}
