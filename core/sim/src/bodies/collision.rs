use serde::{Deserialize, Serialize};
use verbatick_ecs::Entity;
use verbatick_math::Vec2;
use verbatick_physics::{Event, EventKind};

/// What a [`Collision`] reports.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum CollisionPhase {
    /// The two began to touch, or one entered the other, a sensor.
    Began,
    /// They parted, or one was despawned.
    Ended,
    /// They struck each other at a metre a second or more, whether or not they were touching already.
    Hit,
}

/// An event about two entities with [`Collider`](crate::Collider)s. In each tick, ends come first, then beginnings,
/// then hits.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Collision {
    /// What happened.
    pub phase: CollisionPhase,
    /// One of the two: the sensor, if there is one.
    pub a: Entity,
    /// The other.
    pub b: Entity,
    /// Whether `a` is a sensor.
    pub sensor: bool,
    /// Where they met. This and the fields below are zero for sensors and for ends.
    pub point: Vec2,
    /// The unit vector from `a` toward `b`.
    pub normal: Vec2,
    /// How fast they were approaching along the normal.
    pub speed: f32,
    /// The impulse along the normal during the tick.
    pub impulse: f32,
}

impl Collision {
    /// Whether the two began to touch.
    pub fn began(&self) -> bool {
        self.phase == CollisionPhase::Began
    }

    /// Whether the two parted.
    pub fn ended(&self) -> bool {
        self.phase == CollisionPhase::Ended
    }

    /// The other entity, if `entity` is one of the two.
    pub fn other(&self, entity: Entity) -> Option<Entity> {
        [(self.a, self.b), (self.b, self.a)].into_iter().find(|(own, _)| *own == entity).map(|(_, other)| other)
    }

    /// What began to touch `entity`, if that is what this reports.
    pub fn began_with(&self, entity: Entity) -> Option<Entity> {
        self.other(entity).filter(|_| self.began())
    }

    pub(super) fn from_solver(event: &Event) -> Option<Self> {
        let (phase, sensor) = match event.kind {
            EventKind::ContactBegin => (CollisionPhase::Began, false),
            EventKind::ContactEnd => (CollisionPhase::Ended, false),
            EventKind::SensorEnter => (CollisionPhase::Began, true),
            EventKind::SensorExit => (CollisionPhase::Ended, true),
            EventKind::Hit => (CollisionPhase::Hit, false),
            _ => return None,
        };
        let (a, b) = (Entity::from_bits(event.a.user_data), Entity::from_bits(event.b.user_data));
        let Event { point, normal, speed, impulse, .. } = *event;
        Some(Self { phase, a, b, sensor, point, normal, speed, impulse })
    }
}
