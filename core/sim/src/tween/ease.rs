use std::f32::consts::{FRAC_PI_2, TAU};

use serde::{Deserialize, Serialize};
use verbatick_math::{cos, pow, sin};

/// How a change spreads over its time. `In` starts gently, `Out` ends gently, and `InOut` does both.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Ease {
    /// At a steady pace.
    #[default]
    Linear,
    /// Stays at the start, and jumps at the end.
    Hold,
    /// Starts as a quarter of a wave.
    InSine,
    /// Ends as a quarter of a wave.
    OutSine,
    /// Half a wave.
    InOutSine,
    /// Starts as the square of the time.
    InQuad,
    /// Ends as the square of the time.
    OutQuad,
    /// Starts and ends as the square of the time.
    InOutQuad,
    /// Starts as the cube of the time.
    InCubic,
    /// Ends as the cube of the time.
    OutCubic,
    /// Starts and ends as the cube of the time.
    InOutCubic,
    /// Starts as the fourth power of the time.
    InQuart,
    /// Ends as the fourth power of the time.
    OutQuart,
    /// Starts and ends as the fourth power of the time.
    InOutQuart,
    /// Starts as the fifth power of the time.
    InQuint,
    /// Ends as the fifth power of the time.
    OutQuint,
    /// Starts and ends as the fifth power of the time.
    InOutQuint,
    /// Doubles ten times.
    InExpo,
    /// Halves what is left ten times.
    OutExpo,
    /// Doubles, and then halves what is left.
    InOutExpo,
    /// Starts as a quarter of a circle.
    InCirc,
    /// Ends as a quarter of a circle.
    OutCirc,
    /// Two quarters of a circle.
    InOutCirc,
    /// Draws back by a tenth first.
    InBack,
    /// Overshoots by a tenth.
    OutBack,
    /// Draws back and overshoots.
    InOutBack,
    /// Winds up like a spring.
    InElastic,
    /// Settles like a spring.
    OutElastic,
    /// Winds up and settles like a spring.
    InOutElastic,
    /// Bounces off the start.
    InBounce,
    /// Bounces on the end.
    OutBounce,
    /// Bounces off the start and on the end.
    InOutBounce,
}

impl Ease {
    /// The share of the change at the share `t` of the time. It is exactly 0 up to 0, and exactly 1 from 1.
    pub fn apply(self, t: f32) -> f32 {
        use Ease::*;
        if t >= 1.0 {
            return 1.0;
        } else if t <= 0.0 || t.is_nan() {
            return 0.0;
        }
        let rise: fn(f32) -> f32 = match self {
            Linear => return t,
            Hold => return 0.0,
            InSine | OutSine | InOutSine => |t| 1.0 - cos(t * FRAC_PI_2),
            InQuad | OutQuad | InOutQuad => |t| t * t,
            InCubic | OutCubic | InOutCubic => |t| t * t * t,
            InQuart | OutQuart | InOutQuart => |t| (t * t) * (t * t),
            InQuint | OutQuint | InOutQuint => |t| (t * t) * (t * t) * t,
            InExpo | OutExpo | InOutExpo => doubling,
            InCirc | OutCirc | InOutCirc => |t| 1.0 - (1.0 - t * t).sqrt(),
            InBack | OutBack | InOutBack => |t| t * t * (t + 1.70158 * (t - 1.0)),
            InElastic | OutElastic | InOutElastic => |t| doubling(t) * sin((1.0 - t) * TAU / 0.3 + FRAC_PI_2),
            InBounce | OutBounce | InOutBounce => |t| 1.0 - dropped(1.0 - t),
        };
        match self {
            InSine | InQuad | InCubic | InQuart | InQuint | InExpo | InCirc | InBack | InElastic | InBounce => rise(t),
            OutSine | OutQuad | OutCubic | OutQuart | OutQuint | OutExpo | OutCirc | OutBack | OutElastic
            | OutBounce => 1.0 - rise(1.0 - t),
            _ if t < 0.5 => 0.5 * rise(2.0 * t),
            _ => 1.0 - 0.5 * rise(2.0 - 2.0 * t),
        }
    }
}

/// Lowered to start at 0, so that it does not begin with a jump.
fn doubling(t: f32) -> f32 {
    (pow(2.0, 10.0 * t) - 1.0) / 1023.0
}

/// How far a ball has fallen, when each bounce is a quarter as high as the last.
fn dropped(t: f32) -> f32 {
    let t = t * 2.75;
    let (top, height) = match t {
        ..1.0 => (0.0, 1.0),
        ..2.0 => (1.5, 0.25),
        ..2.5 => (2.25, 0.0625),
        _ => (2.625, 0.015625),
    };
    1.0 - height + (t - top) * (t - top)
}
