use serde::{Deserialize, Serialize};
use verbatick_math::{Affine2, Rect, Vec2};

use crate::{Blend, Color, Filter, ImageId};

/// One of [`Particles`], in 28 bytes.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Particle {
    /// Its middle.
    pub position: Vec2,
    /// Its width and height.
    pub size: Vec2,
    /// How far it is turned about its middle.
    pub angle: f32,
    /// Multiplies the image.
    pub color: Color,
    /// Which of [`Particles::frames`] it shows. After the last comes the first again.
    pub frame: u32,
}

impl Particle {
    /// An upright particle, as high as it is wide.
    #[inline]
    pub fn new(position: Vec2, size: f32, color: Color) -> Self {
        Self { position, size: Vec2::splat(size), angle: 0.0, color, frame: 0 }
    }

    setters!(size: Vec2, angle: f32, frame: u32);
}

/// Many small sprites of one image, or dots, as one command. A GPU draws them in one call.
///
/// ```
/// use verbatick_draw::{Blend, Color, Particle, Particles};
/// use verbatick_math::vec2;
///
/// let sparks = (0..100).map(|index| Particle::new(vec2(index as f32, 20.0), 2.0, Color::GOLD));
/// assert_eq!(Particles::dots(sparks).blend(Blend::Additive).particles.len(), 100);
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Particles {
    /// What each shows. Without an image, each is a rectangle with smooth, fully round ends: a dot or a streak.
    pub image: Option<ImageId>,
    /// The parts of the image that particles choose from, in its pixels. With none, each shows all of it.
    pub frames: Vec<Rect>,
    /// The particles, in painting order.
    pub particles: Vec<Particle>,
    /// From the particles' coordinates to the pass's.
    pub transform: Affine2,
    /// How the image is read.
    pub filter: Filter,
    /// How each combines with what lies behind.
    pub blend: Blend,
}

impl Particles {
    /// Particles that show `image`, read with [`Filter::Nearest`].
    pub fn new(image: ImageId, particles: impl IntoIterator<Item = Particle>) -> Self {
        Self { image: Some(image), ..Self::dots(particles) }
    }

    /// Particles that need no image.
    pub fn dots(particles: impl IntoIterator<Item = Particle>) -> Self {
        let (image, frames, transform, filter, blend) = Default::default();
        Self { image, frames, particles: particles.into_iter().collect(), transform, filter, blend }
    }

    setters!(frames: impl Into<Vec<Rect>>, transform: Affine2, filter: Filter, blend: Blend);
}
