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
    /// Slows a round shape that rolls; about 0.05 for rubber. A pair takes the higher of the two.
    pub rolling_resistance: f32,
    /// Makes a conveyor, which carries what is on top toward +X at this speed.
    pub surface_speed: f32,
    /// Makes a platform that stops only what lands on its top.
    pub one_way: bool,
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
            rolling_resistance: 0.0,
            surface_speed: 0.0,
            one_way: false,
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

    /// A filled outline, convex or not, with its points relative to the entity.
    pub fn polygon(points: impl IntoIterator<Item = Vec2>) -> Self {
        Self::new(Shape::polygon(points))
    }

    /// A line through points that are relative to the entity.
    pub fn chain(points: impl IntoIterator<Item = Vec2>) -> Self {
        Self::new(Shape::chain(points))
    }

    /// As a platform that stops only what lands on its top.
    #[must_use]
    pub fn one_way(self) -> Self {
        Self { one_way: true, ..self }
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

    /// With this rolling resistance.
    #[must_use]
    pub fn with_rolling_resistance(self, rolling_resistance: f32) -> Self {
        Self { rolling_resistance, ..self }
    }

    /// As a conveyor of this speed.
    #[must_use]
    pub fn with_surface_speed(self, surface_speed: f32) -> Self {
        Self { surface_speed, ..self }
    }

    /// With this category and mask.
    #[must_use]
    pub fn with_filter(self, category: u32, mask: u32) -> Self {
        Self { category, mask, ..self }
    }
}
