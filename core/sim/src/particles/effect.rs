use std::f32::consts::PI;

use serde::{Deserialize, Serialize};
use verbatick_draw::{Blend, Color, Image};
use verbatick_math::{Rect, Vec2};

use super::Spread;
use crate::Handle;

/// How particles move and look, for an [`Emitter`](crate::Emitter) or a [`Burst`](crate::Burst). The default is white
/// dots that fly every way and fade. All particles of equal effects are one draw command.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
#[must_use]
pub struct ParticleEffect {
    /// The seconds that a particle lives, up to an hour.
    pub life: Spread,
    /// Where particles start, in the emitter's frame.
    pub shape: SpawnShape,
    /// Their first speed, in units a second.
    pub speed: Spread,
    /// The angle at which they leave, in the emitter's frame.
    pub direction: Spread,
    /// Measures `direction` from the line that leads from the emitter to where the particle starts.
    pub outward: bool,
    /// The share of the emitter's velocity that they start with.
    pub inherit: f32,
    /// Their acceleration, along the world's axes.
    pub gravity: Vec2,
    /// Each second keeps `exp(−drag)` of their velocity.
    pub drag: f32,
    /// Their width, in world units. An image keeps its proportions.
    pub size: Spread,
    /// Multiplies the size. The values are spread evenly over a life, and blended.
    pub sizes: Vec<f32>,
    /// The colours, spread evenly over a life, and blended.
    pub colors: Vec<Color>,
    /// How far their images are turned at first, in the emitter's frame.
    pub angle: Spread,
    /// How fast their images turn, in radians a second.
    pub spin: Spread,
    /// Above 0, each points along its path, and is longer by the distance that it covers in these seconds.
    pub streak: f32,
    /// What they show, tinted by their colour. Without one they are dots.
    pub image: Option<Handle<Image>>,
    /// The parts of the image from which each picks one.
    pub frames: Vec<Rect>,
    /// Plays the frames in order over a life, instead.
    pub animated: bool,
    /// How they combine with what is under them.
    pub blend: Blend,
    /// As a sprite's.
    pub layer: i32,
    /// As a sprite's. At a tie, particles are over sprites.
    pub depth: f32,
    /// Has them move and turn with their emitter, instead of being left behind.
    pub local: bool,
}

/// Where particles start. It is centred on the emitter, and turns and scales with it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum SpawnShape {
    /// On the emitter.
    #[default]
    Point,
    /// Anywhere in a circle of this radius.
    Circle(f32),
    /// On the edge of a circle of this radius.
    Ring(f32),
    /// Anywhere in a rectangle of this size. One with no height is a line.
    Rect(Vec2),
}

impl SpawnShape {
    /// How far from the emitter it reaches.
    pub(super) fn reach(self) -> f32 {
        match self {
            Self::Point => 0.0,
            Self::Circle(radius) | Self::Ring(radius) => radius.abs(),
            Self::Rect(size) => size.length() * 0.5,
        }
    }
}

impl Default for ParticleEffect {
    fn default() -> Self {
        Self {
            life: Spread(0.5, 1.0),
            shape: SpawnShape::Point,
            speed: Spread(20.0, 60.0),
            direction: Spread(-PI, PI),
            outward: false,
            inherit: 0.0,
            gravity: Vec2::ZERO,
            drag: 0.0,
            size: Spread(2.0, 4.0),
            sizes: Vec::new(),
            colors: vec![Color::WHITE, Color::TRANSPARENT],
            angle: Spread::default(),
            spin: Spread::default(),
            streak: 0.0,
            image: None,
            frames: Vec::new(),
            animated: false,
            blend: Blend::Alpha,
            layer: 0,
            depth: 0.0,
            local: false,
        }
    }
}

impl ParticleEffect {
    /// Living for these seconds.
    pub fn with_life(self, life: impl Into<Spread>) -> Self {
        Self { life: life.into(), ..self }
    }

    /// Starting in this shape.
    pub fn with_shape(self, shape: SpawnShape) -> Self {
        Self { shape, ..self }
    }

    /// At this speed.
    pub fn with_speed(self, speed: impl Into<Spread>) -> Self {
        Self { speed: speed.into(), ..self }
    }

    /// Leaving at this angle.
    pub fn with_direction(self, direction: impl Into<Spread>) -> Self {
        Self { direction: direction.into(), ..self }
    }

    /// Leaving straight away from the emitter. A direction that is set afterward is relative to that.
    pub fn outward(self) -> Self {
        Self { outward: true, direction: Spread::default(), ..self }
    }

    /// With this share of the emitter's velocity.
    pub fn with_inherit(self, inherit: f32) -> Self {
        Self { inherit, ..self }
    }

    /// With this acceleration.
    pub fn with_gravity(self, gravity: Vec2) -> Self {
        Self { gravity, ..self }
    }

    /// With this drag.
    pub fn with_drag(self, drag: f32) -> Self {
        Self { drag, ..self }
    }

    /// Of this width.
    pub fn with_size(self, size: impl Into<Spread>) -> Self {
        Self { size: size.into(), ..self }
    }

    /// With the size multiplied by these over a life.
    pub fn with_sizes(self, sizes: impl IntoIterator<Item = f32>) -> Self {
        Self { sizes: sizes.into_iter().collect(), ..self }
    }

    /// With these colours over a life.
    pub fn with_colors(self, colors: impl IntoIterator<Item = Color>) -> Self {
        Self { colors: colors.into_iter().collect(), ..self }
    }

    /// Turned this far at first.
    pub fn with_angle(self, angle: impl Into<Spread>) -> Self {
        Self { angle: angle.into(), ..self }
    }

    /// Turning this fast.
    pub fn with_spin(self, spin: impl Into<Spread>) -> Self {
        Self { spin: spin.into(), ..self }
    }

    /// As streaks of these seconds.
    pub fn with_streak(self, streak: f32) -> Self {
        Self { streak, ..self }
    }

    /// Showing this image.
    pub fn with_image(self, image: impl Into<Handle<Image>>) -> Self {
        Self { image: Some(image.into()), ..self }
    }

    /// Showing these parts of the image.
    pub fn with_frames(self, frames: impl IntoIterator<Item = Rect>) -> Self {
        Self { frames: frames.into_iter().collect(), ..self }
    }

    /// Playing the frames over a life.
    pub fn animated(self) -> Self {
        Self { animated: true, ..self }
    }

    /// With this blend.
    pub fn with_blend(self, blend: Blend) -> Self {
        Self { blend, ..self }
    }

    /// On this layer.
    pub fn with_layer(self, layer: i32) -> Self {
        Self { layer, ..self }
    }

    /// At this depth.
    pub fn with_depth(self, depth: f32) -> Self {
        Self { depth, ..self }
    }

    /// Moving with the emitter.
    pub fn local(self) -> Self {
        Self { local: true, ..self }
    }
}
