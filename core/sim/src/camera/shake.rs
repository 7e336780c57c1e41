use serde::{Deserialize, Serialize};
use verbatick_math::{Rng, lerp, max, min, vec2};

use crate::Transform;

/// How a [`Camera`](crate::Camera) shakes. The picture moves by the square of the trauma.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct CameraShake {
    /// The furthest that the picture moves, as a share of its height.
    pub reach: f32,
    /// The furthest that it turns, in radians. A camera that keeps to pixels never turns.
    pub angle: f32,
    /// Changes of direction in a second.
    pub frequency: f32,
    /// The trauma that it loses in a second.
    pub decay: f32,
}

impl Default for CameraShake {
    fn default() -> Self {
        Self { reach: 0.06, angle: 0.04, frequency: 25.0, decay: 1.5 }
    }
}

/// A shake at the end of a tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Tremor {
    trauma: f32,
    /// How far along the noise it is. It runs on from shake to shake, so that no two are alike.
    phase: f64,
}

impl CameraShake {
    pub(super) fn is_sound(&self) -> bool {
        [self.reach, self.angle, self.frequency, self.decay].iter().all(|number| (0.0..=1e6).contains(number))
    }

    /// Shows the trauma for a tick, and wears it down.
    pub(super) fn advance(&self, trauma: &mut f32, last: Tremor, dt: f32) -> Tremor {
        let shown = min(max(*trauma, 0.0), 1.0);
        *trauma = max(shown - self.decay * dt, 0.0);
        Tremor { trauma: shown, phase: last.phase + if shown > 0.0 { f64::from(self.frequency * dt) } else { 0.0 } }
    }

    /// The move, for a picture of this height, and the turn; or `None` at rest.
    pub(super) fn jolt(&self, [was, is]: [Tremor; 2], fraction: f32, height: f32) -> Option<Transform> {
        let trauma = lerp(was.trauma, is.trauma, fraction);
        let phase = was.phase + (is.phase - was.phase) * f64::from(fraction);
        (trauma > 0.0).then(|| {
            let [x, y, turn] = [0, 1, 2].map(|channel| trauma * trauma * noise(channel, phase));
            Transform::at(vec2(x, y) * self.reach * height).with_angle(turn * self.angle)
        })
    }
}

/// Glides between random values from −1 to 1, one for each whole number.
fn noise(channel: u64, phase: f64) -> f32 {
    let (cell, t) = (phase as u64, phase.fract() as f32);
    let value = |cell: u64| Rng::new(cell ^ (channel << 62)).unit() * 2.0 - 1.0;
    lerp(value(cell), value(cell.wrapping_add(1)), t * t * (3.0 - 2.0 * t))
}
