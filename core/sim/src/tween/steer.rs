//! A tween moves a kinematic body by its velocity, since a teleport would leave riders behind.

use serde::{Deserialize, Serialize};
use verbatick_ecs::{Entity, Query, World};
use verbatick_math::{Vec2, wrap_angle};

use crate::transform::pose_now;
use crate::{Body, BodyKind, Transform};

/// Marks a body whose velocity a tween set in the last tick.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Steered {
    position: Option<Leg<Vec2>>,
    angle: Option<Leg<f32>>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Leg<T> {
    goal: T,
    /// As physics left them. What differs from these was written by the game, and stands.
    reached: T,
    velocity: T,
}

impl<T: Copy + Default + PartialEq> Leg<T> {
    fn toward(goal: T) -> Option<Self> {
        Some(Self { goal, reached: goal, velocity: T::default() })
    }

    /// Stops, and makes up for the rounding in physics.
    fn finish(self, place: &mut T, velocity: &mut T) {
        if *place == self.reached {
            *place = self.goal;
        }
        if *velocity == self.velocity {
            *velocity = T::default();
        }
    }
}

/// A kinematic body, before a tween writes to its transform.
pub(super) struct Helm {
    actual: Transform,
    meant: Transform,
}

impl Helm {
    /// Leaves the body at rest, exactly where the last tick's tween meant it to be.
    pub(super) fn take(world: &mut World, entity: Entity) -> Option<Self> {
        let steered = world.has::<Steered>(entity).then(|| world.remove::<Steered>(entity)).flatten();
        let (mut body, actual) = (*world.get::<Body>(entity)?, *world.get::<Transform>(entity)?);
        let mut meant = actual;
        if let Some(Steered { position, angle }) = steered {
            position.into_iter().for_each(|leg| leg.finish(&mut meant.position, &mut body.velocity));
            angle.into_iter().for_each(|leg| leg.finish(&mut meant.angle, &mut body.angular_velocity));
            world.insert_bundle(entity, (body, meant));
        }
        (body.kind == BodyKind::Kinematic).then_some(Self { actual, meant })
    }

    /// Takes back the tween's move, and has physics make it.
    pub(super) fn steer(self, world: &mut World, entity: Entity, dt: f32) {
        let (Some(goal), Some(mut body)) =
            (world.get::<Transform>(entity).copied(), world.get::<Body>(entity).copied())
        else {
            return;
        };
        let parent = world.parent(entity).map_or(Transform::IDENTITY, |parent| pose_now(world, parent));
        let (mut pose, mut steered) = (goal, Steered { position: None, angle: None });
        if goal.position != self.meant.position {
            body.velocity = (parent.to_outer(goal.position) - parent.to_outer(self.actual.position)) / dt;
            (pose.position, steered.position) = (self.actual.position, Leg::toward(goal.position));
        }
        if goal.angle != self.meant.angle {
            body.angular_velocity = parent.handedness() * wrap_angle(goal.angle - self.actual.angle) / dt;
            (pose.angle, steered.angle) = (self.actual.angle, Leg::toward(goal.angle));
        }
        if steered.position.is_some() || steered.angle.is_some() {
            world.insert_bundle(entity, (body, pose, steered));
        }
    }
}

pub(super) fn note_steered(bodies: Query<(&mut Steered, &Transform, &Body)>) {
    for (steered, pose, body) in bodies {
        if let Some(leg) = &mut steered.position {
            (leg.reached, leg.velocity) = (pose.position, body.velocity);
        }
        if let Some(leg) = &mut steered.angle {
            (leg.reached, leg.velocity) = (pose.angle, body.angular_velocity);
        }
    }
}
