//! Blur and bloom. A wide blur is a narrow one of a smaller picture, so its cost falls as its radius grows.

use verbatick_draw::{Blend, Bloom, Blur};
use verbatick_math::{clamp, exp};

use super::finite;
use crate::prepare::geometry::{greater, lesser, round};
use crate::prepare::layers::Stretch;
use crate::prepare::{Fault, Ink, Target};
use crate::{Convolve, EffectPaint, PixelRect, Shrink};

/// The widest standard deviation, in pixels, of which the weights hold three.
const WIDEST: f64 = (Convolve::TAPS - 1) as f64 / 3.0;

/// Below this standard deviation, a pixel's neighbours have no weight.
const NARROWEST: f64 = 0.25;

/// The most by which a picture is shrunk.
const MAX_FACTOR: u32 = 4096;

pub(super) fn lower_blur(blur: &Blur, to: &mut Target) -> Result<(), Fault> {
    finite("blur", &[blur.radius])?;
    let gaussian = Gaussian::new(f64::from(blur.radius) * to.unit);
    gaussian.blur(to.effect_area(gaussian.reach()), to)
}

pub(super) fn lower_bloom(bloom: &Bloom, to: &mut Target) -> Result<(), Fault> {
    finite("bloom", &[bloom.radius, bloom.threshold, bloom.intensity])?;
    let gaussian = Gaussian::new(f64::from(bloom.radius) * to.unit);
    let (area, ink) = (to.effect_area(gaussian.reach()), Ink::new(bloom.tint, Blend::Additive));
    if area.is_empty() || ink.is_invisible() || bloom.intensity <= 0.0 || bloom.threshold >= 1.0 {
        return Ok(());
    }
    let threshold = (clamp(bloom.threshold * 255.0, 0.0, 254.0) + 0.5) as u8;
    let gain = lesser(bloom.intensity.into(), Bloom::MAX_INTENSITY.into());
    gaussian.blur_aside(area, Some(threshold), gain, ink, to)
}

pub(super) struct Gaussian {
    /// By how much the picture is shrunk first: a power of two.
    factor: u32,
    /// The standard deviation in the smaller picture's pixels.
    deviation: f64,
}

impl Gaussian {
    /// A blur with a standard deviation of so many pixels.
    pub(super) fn new(pixels: f64) -> Self {
        let pixels = lesser(greater(pixels, 0.0), WIDEST * f64::from(MAX_FACTOR));
        let factor = ((pixels / WIDEST).ceil() as u32).next_power_of_two();
        let side = f64::from(factor);
        // Shrinking and enlarging blur a little too, and variances add.
        let resampling = if factor == 1 { 0.0 } else { (side * side - 1.0) / 12.0 + side * side / 6.0 };
        Self { factor, deviation: (pixels * pixels - resampling).sqrt() / side }
    }

    /// How many pixels a colour spreads.
    fn reach(&self) -> u16 {
        (((3.0 * self.deviation).ceil() + 3.0) * f64::from(self.factor)) as u16
    }

    /// Blurs part of the layer that is being drawn, reading nothing outside that part.
    pub(super) fn blur(&self, area: PixelRect, to: &mut Target) -> Result<(), Fault> {
        match self.factor {
            _ if area.is_empty() || self.deviation < NARROWEST => Ok(()),
            1 => self.convolve(area, 1.0, to),
            _ => self.blur_aside(area, None, 1.0, Ink::REPLACE, to),
        }
    }

    /// Blurs a smaller copy of `area`, and draws that over it.
    fn blur_aside(
        &self,
        area: PixelRect,
        mut threshold: Option<u8>,
        gain: f64,
        ink: Ink,
        to: &mut Target,
    ) -> Result<(), Fault> {
        let (original, mut source, mut left) = (to.frame.layer(), area, self.factor);
        while left > 1 || threshold.is_some() {
            let (layer, factor) = (to.frame.layer(), left.min(4));
            to.begin_layer(factor)?;
            let shrink = Shrink { layer, source, factor, threshold: threshold.take() };
            (source, left) = (source.shrunk(factor as u16), left / factor);
            to.add_effect(source, EffectPaint::Shrink(shrink));
            if layer != original {
                to.pool.give_back(layer);
            }
        }
        self.convolve(source, gain, to)?;
        let small = to.frame.layer();
        to.frame.draw_into(original);
        Stretch::enlarged(to.frame.placed(small), source, self.factor).draw(area, ink, to);
        to.pool.give_back(small);
        Ok(())
    }

    /// Blurs `source` across into another layer, and down from there back into this one.
    fn convolve(&self, source: PixelRect, gain: f64, to: &mut Target) -> Result<(), Fault> {
        let layer = to.frame.layer();
        let across = Convolve { layer, source, vertical: false, weights: self.weights(256.0), shift: 8 };
        let between = to.begin_layer(1)?;
        to.add_effect(source, EffectPaint::Convolve(across));

        // The gain comes last and before rounding, which keeps a faint glow smooth.
        let doublings = (gain.ceil() as u32).next_power_of_two().ilog2();
        let weights = self.weights(256.0 * gain / f64::from(1 << doublings));
        let down = Convolve { layer: between, source, vertical: true, weights, shift: 8 - doublings };
        to.frame.draw_into(layer);
        to.add_effect(source, EffectPaint::Convolve(down));
        to.pool.give_back(between);
        Ok(())
    }

    /// Whole weights that add up to `total`. Sums from the far end are what is rounded, so errors do not pile up.
    fn weights(&self, total: f64) -> [u16; Convolve::TAPS] {
        let deviation = greater(self.deviation, NARROWEST) as f32;
        let bell: [f64; Convolve::TAPS] =
            std::array::from_fn(|distance| exp(-0.5 * (distance * distance) as f32 / (deviation * deviation)).into());
        let scale = total / (2.0 * bell.iter().sum::<f64>() - bell[0]);
        let (mut weights, mut exact, mut given) = ([0; Convolve::TAPS], 0.0, 0);
        for distance in (1..Convolve::TAPS).rev() {
            exact += bell[distance] * scale;
            weights[distance] = round(exact) as u16 - given;
            given += weights[distance];
        }
        weights[0] = (round(total) as u16).saturating_sub(2 * given);
        weights
    }
}
