use serde::{Deserialize, Serialize};
use verbatick_ecs::Entity;
use verbatick_math::Vec2;
use verbatick_physics::{self as solver, Filter};

use super::step::AllLinks;

/// An event that pushes dynamic bodies in the next physics step: `commands.send(Push::impulse(ball, kick))`.
///
/// Masses are in kilograms and lengths in world units. A push on an entity that has no body by then does nothing.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Push(Kind);

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Kind {
    Body(Entity, Effect),
    Explosion { center: Vec2, radius: f32, impulse: f32, mask: u32 },
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Effect {
    Force(Vec2),
    ForceAt(Vec2, Vec2),
    Impulse(Vec2),
    ImpulseAt(Vec2, Vec2),
    Torque(f32),
    AngularImpulse(f32),
    DropThrough,
}

impl Push {
    /// Pushes through the centre of mass for one tick.
    pub fn force(entity: Entity, force: Vec2) -> Self {
        Self(Kind::Body(entity, Effect::Force(force)))
    }

    /// As [`Push::force`], at a point of the world, which also turns the body.
    pub fn force_at(entity: Entity, force: Vec2, point: Vec2) -> Self {
        Self(Kind::Body(entity, Effect::ForceAt(force, point)))
    }

    /// Changes the momentum at once.
    pub fn impulse(entity: Entity, impulse: Vec2) -> Self {
        Self(Kind::Body(entity, Effect::Impulse(impulse)))
    }

    /// As [`Push::impulse`], at a point of the world, which also turns the body.
    pub fn impulse_at(entity: Entity, impulse: Vec2, point: Vec2) -> Self {
        Self(Kind::Body(entity, Effect::ImpulseAt(impulse, point)))
    }

    /// Turns the body for one tick.
    pub fn torque(entity: Entity, torque: f32) -> Self {
        Self(Kind::Body(entity, Effect::Torque(torque)))
    }

    /// Changes the angular momentum at once.
    pub fn angular_impulse(entity: Entity, impulse: f32) -> Self {
        Self(Kind::Body(entity, Effect::AngularImpulse(impulse)))
    }

    /// Lets the body fall through the one-way platforms that it is on.
    pub fn drop_through(entity: Entity) -> Self {
        Self(Kind::Body(entity, Effect::DropThrough))
    }

    /// Throws bodies away from `center`, with an impulse that falls to nothing at `radius`.
    pub fn explosion(center: Vec2, radius: f32, impulse: f32) -> Self {
        Self::explosion_among(u32::MAX, center, radius, impulse)
    }

    /// As [`Push::explosion`], for the categories in `mask` alone.
    pub fn explosion_among(mask: u32, center: Vec2, radius: f32, impulse: f32) -> Self {
        Self(Kind::Explosion { center, radius, impulse, mask })
    }

    pub(super) fn target(&self) -> Option<Entity> {
        if let Kind::Body(entity, _) = self.0 { Some(entity) } else { None }
    }

    pub(super) fn apply(&self, world: &mut solver::World, links: &AllLinks) -> Result<(), solver::Error> {
        let (entity, effect) = match self.0 {
            Kind::Body(entity, effect) => (entity, effect),
            Kind::Explosion { center, radius, impulse, mask } => {
                return world.explode(center, radius, impulse, Filter::default().only(mask));
            }
        };
        let Some(body) = links.body_of(world, entity) else { return Ok(()) };
        match effect {
            Effect::Force(force) => world.apply_force(body, force),
            Effect::ForceAt(force, point) => world.apply_force_at(body, force, point),
            Effect::Impulse(impulse) => world.apply_impulse(body, impulse),
            Effect::ImpulseAt(impulse, point) => world.apply_impulse_at(body, impulse, point),
            Effect::Torque(torque) => world.apply_torque(body, torque),
            Effect::AngularImpulse(impulse) => world.apply_angular_impulse(body, impulse),
            Effect::DropThrough => world.drop_through(body).map(drop),
        }
    }
}
