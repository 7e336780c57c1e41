use std::f32::consts::PI;

use serde::{Deserialize, Serialize};
use verbatick_math::Vec2;

use crate::BodyId;
use crate::error::{Error, Result, finite, finite_vector, not_negative, positive, require};

/// How a joint ties its second body to its first.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
#[non_exhaustive]
pub enum JointKind {
    /// A hinge: the anchors stay together. Limits, motor and spring act on the angle.
    Revolute,
    /// A slider: the second anchor stays on a line through the first, and the bodies do not turn against each other.
    /// Limits, motor and spring act along the line.
    Prismatic {
        /// The direction of the line, in the first body's frame.
        axis: Vec2,
    },
    /// A rod between the anchors. A spring, limits or a motor free its length, and act on it: limits alone make a rope.
    Distance {
        /// The length of the rod, or that at which the spring rests.
        length: f32,
    },
    /// The bodies move as one. A spring lets the joint bend.
    Weld,
    /// A slider on which the second body turns freely. Limits and spring act along the line, and the motor on the
    /// angle.
    Wheel {
        /// The direction of the suspension, in the first body's frame.
        axis: Vec2,
    },
    /// Drives the second anchor at a velocity against the first. The motor does the same for the angle. A spring adds
    /// a pull toward the first anchor and the rest angle, within the same force and torque.
    Motor {
        /// In the first body's frame.
        velocity: Vec2,
        /// The greatest force that it uses.
        max_force: f32,
    },
    /// Drags the second anchor toward the first, as with a pointer. The spring is 5 Hz with a damping ratio of 0.7
    /// unless one is given.
    Mouse {
        /// The greatest force that it uses.
        max_force: f32,
    },
}

/// The range of a joint's angle, translation or length. Angles lie within ±π of the rest angle.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Limits {
    /// The least.
    pub min: f32,
    /// The greatest.
    pub max: f32,
}

impl Limits {
    /// From `min` to `max`.
    pub const fn new(min: f32, max: f32) -> Self {
        Self { min, max }
    }
}

/// Drives a joint at a speed. At a speed of zero it is a brake.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Motor {
    /// Radians or units per second.
    pub speed: f32,
    /// The greatest torque or force that it uses.
    pub strength: f32,
}

impl Motor {
    /// Drives at `speed`, with at most `strength`.
    pub const fn new(speed: f32, strength: f32) -> Self {
        Self { speed, strength }
    }
}

/// Pulls a joint toward its rest. It is given as a frequency, so that it behaves alike whatever the masses are.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Spring {
    /// Swings per second, were there no damping.
    pub hertz: f32,
    /// 0 swings on, and 1 just fails to overshoot.
    pub damping_ratio: f32,
}

impl Spring {
    /// Swings `hertz` times a second, less what damping takes.
    pub const fn new(hertz: f32, damping_ratio: f32) -> Self {
        Self { hertz, damping_ratio }
    }
}

/// Describes a joint to add, or what one should become.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct JointDef {
    /// What it allows.
    pub kind: JointKind,
    /// The first body; without one, the joint holds on to the world.
    pub body_a: Option<BodyId>,
    /// The second body.
    pub body_b: BodyId,
    /// A point in the first body's frame, or in the world.
    pub anchor_a: Vec2,
    /// A point in the second body's frame.
    pub anchor_b: Vec2,
    /// The second body's angle less the first one's, when the joint's angle is zero.
    pub rest_angle: f32,
    /// See [`JointKind`] for what they limit.
    pub limits: Option<Limits>,
    /// See [`JointKind`] for what it drives.
    pub motor: Option<Motor>,
    /// See [`JointKind`] for what it pulls.
    pub spring: Option<Spring>,
    /// The joint breaks when it carries a greater force.
    pub break_force: Option<f32>,
    /// The joint breaks when it carries a greater torque.
    pub break_torque: Option<f32>,
    /// Whether the two bodies still collide. The default is false.
    pub collide: bool,
    /// The caller's own.
    pub user_data: u64,
}

impl JointDef {
    /// A joint between the origins of two bodies. [`World::joint_at`](crate::World::joint_at) starts from a point of
    /// the world instead.
    pub fn new(kind: JointKind, body_a: impl Into<Option<BodyId>>, body_b: BodyId) -> Self {
        Self {
            kind,
            body_a: body_a.into(),
            body_b,
            anchor_a: Vec2::ZERO,
            anchor_b: Vec2::ZERO,
            rest_angle: 0.0,
            limits: None,
            motor: None,
            spring: None,
            break_force: None,
            break_torque: None,
            collide: false,
            user_data: 0,
        }
    }

    /// With these limits.
    #[must_use]
    pub fn with_limits(self, min: f32, max: f32) -> Self {
        Self { limits: Some(Limits { min, max }), ..self }
    }

    /// With this motor.
    #[must_use]
    pub fn with_motor(self, speed: f32, strength: f32) -> Self {
        Self { motor: Some(Motor { speed, strength }), ..self }
    }

    /// With this spring.
    #[must_use]
    pub fn with_spring(self, hertz: f32, damping_ratio: f32) -> Self {
        Self { spring: Some(Spring { hertz, damping_ratio }), ..self }
    }

    pub(crate) fn check(&self) -> Result {
        if self.body_a == Some(self.body_b) {
            return Err(Error::BadJoint("it joins a body to itself"));
        }
        finite_vector("anchor_a", self.anchor_a)?;
        finite_vector("anchor_b", self.anchor_b)?;
        finite("rest_angle", self.rest_angle)?;
        match self.kind {
            JointKind::Weld | JointKind::Motor { .. } | JointKind::Mouse { .. } if self.limits.is_some() => {
                return Err(Error::BadJoint("weld, motor and mouse joints have no limits"));
            }
            JointKind::Weld | JointKind::Mouse { .. } if self.motor.is_some() => {
                return Err(Error::BadJoint("weld and mouse joints have no motor"));
            }
            JointKind::Revolute | JointKind::Weld => {}
            JointKind::Prismatic { axis } | JointKind::Wheel { axis } => positive("the length of axis", axis.length())?,
            JointKind::Distance { length } => not_negative("length", length)?,
            JointKind::Motor { velocity, max_force } => {
                finite_vector("velocity", velocity).and(not_negative("max_force", max_force))?;
            }
            JointKind::Mouse { max_force } => not_negative("max_force", max_force)?,
        }
        if let Some(Limits { min, max }) = self.limits {
            finite("limits.min", min).and(finite("limits.max", max))?;
            require(min <= max, "limits.max", max, "at least limits.min")?;
            if self.kind == JointKind::Revolute {
                require(min >= -PI, "limits.min", min, "at least -π").and(require(
                    max <= PI,
                    "limits.max",
                    max,
                    "at most π",
                ))?;
            }
        }
        if let Some(motor) = self.motor {
            finite("motor.speed", motor.speed).and(not_negative("motor.strength", motor.strength))?;
        }
        if let Some(spring) = self.spring {
            positive("spring.hertz", spring.hertz).and(not_negative("spring.damping_ratio", spring.damping_ratio))?;
        }
        not_negative("break_force", self.break_force.unwrap_or(0.0))?;
        not_negative("break_torque", self.break_torque.unwrap_or(0.0))
    }
}
