use serde::{Deserialize, Serialize};
use verbatick_ecs::Entity;
use verbatick_math::Vec2;
use verbatick_physics::{JointKind, Limits, Motor, Spring};

/// Ties two bodies together, or one to the world. Write to it to steer its motor or move its anchors.
///
/// A child's collider stands for the body that it is on, and anchors are then in that body's frame.
///
/// It can be on any entity. It is taken off when it breaks, and when either body is despawned.
///
/// ```
/// # use verbatick_core::{Body, Collider, Joint, Transform};
/// # use verbatick_ecs::Commands;
/// # use verbatick_math::vec2;
/// fn add_windmill(mut commands: Commands) {
///     let hub = vec2(160.0, 60.0);
///     let sail = commands.spawn((Transform::at(hub), Body::dynamic(), Collider::rect(80.0, 6.0)));
///     commands.insert(sail, Joint::revolute(None, sail).at(hub).with_motor(1.5, 1e4));
/// }
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Joint {
    /// What it allows, and what its limits, motor and spring act on.
    pub kind: JointKind,
    /// The first body; without one, it holds on to the world.
    pub a: Option<Entity>,
    /// The second body.
    pub b: Entity,
    /// A point of the first body, relative to it, or a point of the world.
    pub anchor_a: Vec2,
    /// A point of the second body, relative to it.
    pub anchor_b: Vec2,
    /// The second body's angle less the first one's, when the joint's angle is zero.
    pub rest_angle: f32,
    /// A point of the world. The next step sets both anchors and the rest angle from it, and clears it.
    pub place: Option<Vec2>,
    /// The range of its angle, translation or length.
    pub limits: Option<Limits>,
    /// What drives it.
    pub motor: Option<Motor>,
    /// What pulls it to its rest.
    pub spring: Option<Spring>,
    /// It breaks under a greater force.
    pub break_force: Option<f32>,
    /// It breaks under a greater torque.
    pub break_torque: Option<f32>,
    /// Whether the two bodies still collide.
    pub collide: bool,
}

/// The event that a [`Joint`] broke under its load.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct JointBroken {
    /// The entity that it was on.
    pub entity: Entity,
    /// What it was.
    pub joint: Joint,
}

impl Default for Joint {
    /// A hinge with no body, which the next step takes off.
    fn default() -> Self {
        Self::revolute(None, Entity::PLACEHOLDER)
    }
}

impl Joint {
    /// A joint between the two bodies' origins.
    pub fn new(kind: JointKind, a: impl Into<Option<Entity>>, b: Entity) -> Self {
        let (anchor_a, anchor_b, rest_angle, place) = Default::default();
        let (limits, motor, spring, break_force, break_torque, collide) = Default::default();
        let a = a.into();
        Self {
            kind,
            a,
            b,
            anchor_a,
            anchor_b,
            rest_angle,
            place,
            limits,
            motor,
            spring,
            break_force,
            break_torque,
            collide,
        }
    }

    /// A hinge.
    pub fn revolute(a: impl Into<Option<Entity>>, b: Entity) -> Self {
        Self::new(JointKind::Revolute, a, b)
    }

    /// A slider along `axis`, which turns with the first body.
    pub fn prismatic(a: impl Into<Option<Entity>>, b: Entity, axis: Vec2) -> Self {
        Self::new(JointKind::Prismatic { axis }, a, b)
    }

    /// A rod between the anchors. [`Joint::with_spring`] makes it a spring.
    pub fn distance(a: impl Into<Option<Entity>>, b: Entity, length: f32) -> Self {
        Self::new(JointKind::Distance { length }, a, b)
    }

    /// Keeps the anchors no more than `length` apart.
    pub fn rope(a: impl Into<Option<Entity>>, b: Entity, length: f32) -> Self {
        Self::distance(a, b, length).with_limits(0.0, length)
    }

    /// Makes the two move as one.
    pub fn weld(a: impl Into<Option<Entity>>, b: Entity) -> Self {
        Self::new(JointKind::Weld, a, b)
    }

    /// A wheel that slides along `axis`. Give it a spring for suspension, and a motor to drive it.
    pub fn wheel(chassis: Entity, wheel: Entity, axis: Vec2) -> Self {
        Self::new(JointKind::Wheel { axis }, chassis, wheel)
    }

    /// Drives `b` at a velocity against `a`, with at most `max_force`.
    pub fn motor(a: impl Into<Option<Entity>>, b: Entity, velocity: Vec2, max_force: f32) -> Self {
        Self::new(JointKind::Motor { velocity, max_force }, a, b)
    }

    /// Takes hold of `body` at a point of the world. Write to `anchor_a` to drag it.
    pub fn mouse(body: Entity, point: Vec2, max_force: f32) -> Self {
        Self::new(JointKind::Mouse { max_force }, None, body).at(point)
    }

    /// At a point of the world, and at rest as the bodies stand at the next step.
    #[must_use]
    pub fn at(self, point: Vec2) -> Self {
        Self { place: Some(point), ..self }
    }

    /// With these anchors, each relative to its body.
    #[must_use]
    pub fn with_anchors(self, anchor_a: Vec2, anchor_b: Vec2) -> Self {
        Self { anchor_a, anchor_b, place: None, ..self }
    }

    /// With these limits.
    #[must_use]
    pub fn with_limits(self, min: f32, max: f32) -> Self {
        Self { limits: Some(Limits::new(min, max)), ..self }
    }

    /// With a motor of this speed, and at most this torque or force.
    #[must_use]
    pub fn with_motor(self, speed: f32, strength: f32) -> Self {
        Self { motor: Some(Motor::new(speed, strength)), ..self }
    }

    /// With a spring of this frequency. A damping ratio of 1 just fails to overshoot.
    #[must_use]
    pub fn with_spring(self, hertz: f32, damping_ratio: f32) -> Self {
        Self { spring: Some(Spring::new(hertz, damping_ratio)), ..self }
    }

    /// Breaking under a force greater than this.
    #[must_use]
    pub fn with_break_force(self, force: f32) -> Self {
        Self { break_force: Some(force), ..self }
    }

    /// Breaking under a torque greater than this.
    #[must_use]
    pub fn with_break_torque(self, torque: f32) -> Self {
        Self { break_torque: Some(torque), ..self }
    }

    /// Letting its two bodies collide.
    #[must_use]
    pub fn colliding(self) -> Self {
        Self { collide: true, ..self }
    }
}
