use serde::{Deserialize, Serialize};
use verbatick_math::{Vec2, vec2};
use verbatick_physics::{BodyKind, Character};

/// The acceleration of dynamic bodies, in units a second squared. It starts at (0, 1000), and levels set it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Gravity(pub Vec2);

impl Default for Gravity {
    fn default() -> Self {
        Self(vec2(0.0, 1000.0))
    }
}

/// Lets physics move the entity's [`Transform`](crate::Transform). Writing to that transform teleports the body.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Body {
    /// What moves it.
    pub kind: BodyKind,
    /// In world units a second.
    pub velocity: Vec2,
    /// In radians a second.
    pub angular_velocity: f32,
    /// Each second keeps `exp(−linear_damping)` of the velocity.
    pub linear_damping: f32,
    /// Each second keeps `exp(−angular_damping)` of the angular velocity.
    pub angular_damping: f32,
    /// Multiplies gravity.
    pub gravity_scale: f32,
    /// Keeps collisions from turning it.
    pub lock_rotation: bool,
    /// No body passes through a static or kinematic one. A bullet does not pass through dynamic ones either.
    pub bullet: bool,
    /// In kilograms, in place of what its colliders weigh.
    pub mass: Option<f32>,
    /// Makes a dynamic body walk as a game character does; see [`Body::character`].
    pub character: Option<Character>,
}

impl Default for Body {
    fn default() -> Self {
        Self::dynamic()
    }
}

impl Body {
    /// A body of this kind, at rest.
    pub const fn new(kind: BodyKind) -> Self {
        Self {
            kind,
            velocity: Vec2::ZERO,
            angular_velocity: 0.0,
            linear_damping: 0.0,
            angular_damping: 0.0,
            gravity_scale: 1.0,
            lock_rotation: false,
            bullet: false,
            mass: None,
            character: None,
        }
    }

    /// Moved by gravity and collisions.
    pub const fn dynamic() -> Self {
        Self::new(BodyKind::Dynamic)
    }

    /// Moved by its velocity alone. It pushes and carries dynamic bodies.
    pub const fn kinematic() -> Self {
        Self::new(BodyKind::Kinematic)
    }

    /// Never moved by physics. A collider with no body is the same.
    pub const fn fixed() -> Self {
        Self::new(BodyKind::Static)
    }

    /// A body that moves and slides at the velocity that it is given. It climbs slopes, and steps up to `step_height`,
    /// rides platforms and pushes loose bodies, and neither bounces nor turns.
    pub const fn character(step_height: f32) -> Self {
        Self { character: Some(Character::new(step_height)), ..Self::dynamic() }
    }

    /// With this velocity.
    #[must_use]
    pub const fn with_velocity(self, velocity: Vec2) -> Self {
        Self { velocity, ..self }
    }

    /// With this angular velocity.
    #[must_use]
    pub const fn with_angular_velocity(self, angular_velocity: f32) -> Self {
        Self { angular_velocity, ..self }
    }

    /// With this linear and angular damping.
    #[must_use]
    pub const fn with_damping(self, linear_damping: f32, angular_damping: f32) -> Self {
        Self { linear_damping, angular_damping, ..self }
    }

    /// With this gravity scale.
    #[must_use]
    pub const fn with_gravity_scale(self, gravity_scale: f32) -> Self {
        Self { gravity_scale, ..self }
    }

    /// With this mass, in kilograms.
    #[must_use]
    pub const fn with_mass(self, mass: f32) -> Self {
        Self { mass: Some(mass), ..self }
    }

    /// As a bullet.
    #[must_use]
    pub const fn bullet(self) -> Self {
        Self { bullet: true, ..self }
    }

    /// Kept from turning.
    #[must_use]
    pub const fn lock_rotation(self) -> Self {
        Self { lock_rotation: true, ..self }
    }
}
