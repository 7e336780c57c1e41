use serde::{Deserialize, Serialize};
use verbatick_math::{Rect, Vec2, vec2};

use crate::Color;

/// An [`Effect`](crate::Effect) that multiplies what has been drawn by the sum of the light that falls on it.
/// Full white light leaves a colour as it is, and more adds nothing. Draw what shines by itself afterwards.
///
/// ```
/// # use verbatick_draw::*;
/// # use verbatick_math::*;
/// let night = Lighting::new(Color::hex(0x202840))
///     .light(Light::point(vec2(80.0, 60.0), 90.0, Color::ORANGE))
///     .light(Light::cone(vec2(300.0, 20.0), 400.0, 2.8, 0.3, Color::WHITE))
///     .occluder(Rect::new(110.0, 50.0, 12.0, 30.0))
///     .haze(0.15);
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Lighting {
    /// The light that falls everywhere.
    pub ambient: Color,
    /// The lights, in the pass's coordinates.
    pub lights: Vec<Light>,
    /// What casts shadows, in the pass's coordinates.
    pub occluders: Vec<Occluder>,
    /// The [`Blur::radius`](crate::Blur::radius) of the light, in view units, which softens the edges of shadows.
    pub softness: f32,
    /// From 0 to 1: how much of the lights also shows in the air, as in mist.
    pub haze: f32,
}

impl Lighting {
    /// Ambient light alone, with a softness of 1 and no haze.
    pub fn new(ambient: Color) -> Self {
        Self { ambient, lights: Vec::new(), occluders: Vec::new(), softness: 1.0, haze: 0.0 }
    }

    /// Adds a light.
    #[must_use]
    pub fn light(mut self, light: Light) -> Self {
        self.lights.push(light);
        self
    }

    /// Adds something that casts shadows.
    #[must_use]
    pub fn occluder(mut self, occluder: impl Into<Occluder>) -> Self {
        self.occluders.push(occluder.into());
        self
    }

    setters!(softness: f32, haze: f32);
}

/// A lamp. At the fraction `d` of its radius, it gives `color × intensity × (1 − d²)²`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Light {
    /// Where it is.
    pub position: Vec2,
    /// How far it reaches.
    pub radius: f32,
    /// Its colour, which its alpha multiplies.
    pub color: Color,
    /// Multiplies the colour, from 0 to [`Light::MAX_INTENSITY`].
    pub intensity: f32,
    /// The angle at which the middle of its beam points.
    pub direction: f32,
    /// The angle across its beam. With a whole turn, it shines every way.
    pub spread: f32,
    /// From 0 to 1: over how much of the way from the beam's edge to its middle the light fades in.
    pub feather: f32,
    /// Whether occluders stop it.
    pub shadows: bool,
}

impl Light {
    /// A greater intensity counts as this.
    pub const MAX_INTENSITY: f32 = 4.0;

    /// A light that shines every way, and casts shadows.
    pub fn point(position: Vec2, radius: f32, color: Color) -> Self {
        Self::cone(position, radius, 0.0, std::f32::consts::TAU, color)
    }

    /// A beam that is `spread` radians wide, with a feather of 0.5, and casts shadows.
    pub fn cone(position: Vec2, radius: f32, direction: f32, spread: f32, color: Color) -> Self {
        Self { position, radius, color, intensity: 1.0, direction, spread, feather: 0.5, shadows: true }
    }

    setters!(intensity: f32, feather: f32, shadows: bool);
}

/// Something that stops light.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Occluder {
    /// Its corners, in order either way round.
    pub points: Vec<Vec2>,
    /// Whether it is a polygon, and not a wall of no thickness.
    pub closed: bool,
}

impl Occluder {
    /// A polygon whose sides do not cross. Light stops where it would leave the polygon, so the thing itself is lit.
    pub fn polygon(points: impl IntoIterator<Item = Vec2>) -> Self {
        Self { points: points.into_iter().collect(), closed: true }
    }

    /// A line through the points that stops light from either side.
    pub fn wall(points: impl IntoIterator<Item = Vec2>) -> Self {
        Self { closed: false, ..Self::polygon(points) }
    }

    /// A circle, as a polygon of 24 sides.
    pub fn circle(center: Vec2, radius: f32) -> Self {
        Self::polygon((0..24).map(|corner| {
            let (sin, cos) = verbatick_math::sin_cos(corner as f32 * (std::f32::consts::TAU / 24.0));
            center + vec2(cos, sin) * radius
        }))
    }
}

impl From<Rect> for Occluder {
    fn from(Rect { min, max }: Rect) -> Self {
        Self::polygon([min, vec2(max.x, min.y), max, vec2(min.x, max.y)])
    }
}
