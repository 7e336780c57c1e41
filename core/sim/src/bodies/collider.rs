use serde::{Deserialize, Serialize};
use verbatick_math::Vec2;
use verbatick_physics::Shape;

/// A solid shape, or a sensor.
///
/// It belongs to the entity's [`Body`](crate::Body), or else to that of the nearest ancestor with one, which is how a
/// body gets several. With neither, it is static.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Collider {
    /// In world units, whatever the transform's scale.
    pub shape: Shape,
    /// Of its centre from the entity.
    pub offset: Vec2,
    /// In kilograms a square metre.
    pub density: f32,
    /// While sliding. A pair takes the lower of the two.
    pub friction: f32,
    /// Before sliding starts; the same as `friction` if absent.
    pub static_friction: Option<f32>,
    /// 0 stops dead and 1 bounces back at full speed. A pair takes the higher of the two.
    pub restitution: f32,
    /// Reports what enters and leaves it, and blocks nothing.
    pub sensor: bool,
    /// The bits that say what it is.
    pub category: u32,
    /// The categories that it meets. Two colliders meet if each one's mask has a bit of the other's category.
    pub mask: u32,
}

impl Default for Collider {
    fn default() -> Self {
        Self::rect(32.0, 32.0)
    }
}

impl Collider {
    /// A solid shape with a friction of 0.6, no bounce, and category 1, that meets everything.
    pub fn new(shape: Shape) -> Self {
        Self {
            shape,
            offset: Vec2::ZERO,
            density: 1.0,
            friction: 0.6,
            static_friction: None,
            restitution: 0.0,
            sensor: false,
            category: 1,
            mask: u32::MAX,
        }
    }

    /// A box around the entity.
    pub fn rect(width: f32, height: f32) -> Self {
        Self::new(Shape::rect(width, height))
    }

    /// A circle around the entity.
    pub fn circle(radius: f32) -> Self {
        Self::new(Shape::circle(radius))
    }

    /// A box around the entity whose shorter sides are round.
    pub fn capsule(width: f32, height: f32) -> Self {
        Self::new(Shape::capsule(width, height))
    }

    /// As a sensor.
    #[must_use]
    pub fn sensor(self) -> Self {
        Self { sensor: true, ..self }
    }

    /// With this offset.
    #[must_use]
    pub fn with_offset(self, offset: Vec2) -> Self {
        Self { offset, ..self }
    }

    /// With this density.
    #[must_use]
    pub fn with_density(self, density: f32) -> Self {
        Self { density, ..self }
    }

    /// With this sliding friction.
    #[must_use]
    pub fn with_friction(self, friction: f32) -> Self {
        Self { friction, ..self }
    }

    /// With this static friction.
    #[must_use]
    pub fn with_static_friction(self, friction: f32) -> Self {
        Self { static_friction: Some(friction), ..self }
    }

    /// With this restitution.
    #[must_use]
    pub fn with_restitution(self, restitution: f32) -> Self {
        Self { restitution, ..self }
    }

    /// With this category and mask.
    #[must_use]
    pub fn with_filter(self, category: u32, mask: u32) -> Self {
        Self { category, mask, ..self }
    }
}
