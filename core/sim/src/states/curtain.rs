use serde::{Deserialize, Serialize};
use verbatick_draw::Color;
use verbatick_math::{Rect, Vec2, clamp, max, vec2};

use crate::{Canvas, Time};

/// A transition between game states. It closes over the old one for half its time, and opens on the new one.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Curtain {
    look: Look,
    seconds: f32,
    color: Color,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Look {
    Fade,
    Wipe(Vec2),
    Iris(Vec2),
    Unseen,
}

impl Curtain {
    /// Fades to black and back.
    pub fn fade(seconds: f32) -> Self {
        Self { look: Look::Fade, seconds, color: Color::BLACK }
    }

    /// Sweeps across the view in `direction`.
    pub fn wipe(seconds: f32, direction: Vec2) -> Self {
        Self { look: Look::Wipe(direction), ..Self::fade(seconds) }
    }

    /// Closes in on a point of the view, and opens from its middle.
    pub fn iris(seconds: f32, on: Vec2) -> Self {
        Self { look: Look::Iris(on), ..Self::fade(seconds) }
    }

    /// Draws nothing, for a game that draws its own by [`GameStates::covered`](crate::GameStates::covered).
    pub fn unseen(seconds: f32) -> Self {
        Self { look: Look::Unseen, ..Self::fade(seconds) }
    }

    /// In this colour.
    #[must_use]
    pub fn with_color(self, color: Color) -> Self {
        Self { color, ..self }
    }
}

/// A curtain on its way.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Drawn {
    curtain: Curtain,
    pub(super) closing: bool,
    /// Ticks since it began to close, or to open.
    ticks: u32,
    half: u32,
}

impl Drawn {
    pub(super) fn new(curtain: Curtain, time: Time) -> Self {
        Self { curtain, closing: true, ticks: 0, half: time.ticks_in(curtain.seconds * 0.5).max(1) }
    }

    /// A tick later, unless it is wholly open by then.
    pub(super) fn advanced(self) -> Option<Self> {
        match (self.ticks.saturating_add(1), self.closing) {
            (ticks, true) if ticks >= self.half => Some(Self { closing: false, ticks: 0, ..self }),
            (ticks, false) if ticks > self.half => None,
            (ticks, _) => Some(Self { ticks, ..self }),
        }
    }

    pub(super) fn covered(self, fraction: f32) -> f32 {
        let done = clamp((self.ticks as f32 - 1.0 + fraction) / self.half.max(1) as f32, 0.0, 1.0);
        if self.closing { done } else { 1.0 - done }
    }

    pub(super) fn draw(self, canvas: &mut Canvas) {
        let (covered, size, color) = (self.covered(canvas.fraction()), canvas.view_size(), self.curtain.color);
        let mut pen = canvas.ui();
        pen.layer(i32::MAX).color(color);
        match self.curtain.look {
            Look::Unseen => {}
            _ if covered == 0.0 => {}
            Look::Fade => {
                _ = pen.color(color.with_alpha(0.0).lerp(color, covered)).rect(Rect { min: Vec2::ZERO, max: size })
            }
            _ if covered == 1.0 => _ = pen.rect(Rect { min: Vec2::ZERO, max: size }),
            Look::Wipe(direction) => {
                let along = direction.try_normalize().unwrap_or(Vec2::X);
                let (reach, across) = (along.abs().dot(size) * 0.5, size.length());
                // Opening, its far edge follows the way that its near edge went.
                let edge = reach * (2.0 * covered - 1.0);
                let (from, to) = if self.closing { (-reach - 1.0, edge) } else { (-edge, reach + 1.0) };
                pen.at(crate::Transform::at(size * 0.5).with_angle(verbatick_math::atan2(along.y, along.x)));
                pen.rect(Rect { min: vec2(from, -across), max: vec2(to, across) });
            }
            Look::Iris(on) => {
                let center = if self.closing { on.clamp(Vec2::ZERO, size) } else { size * 0.5 };
                let far = vec2(max(center.x, size.x - center.x), max(center.y, size.y - center.y)).length();
                pen.outline(far * covered + 1.0).circle(center, far + 1.0);
            }
        }
    }
}
