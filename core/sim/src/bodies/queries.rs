use verbatick_ecs::{CompositeParam, Entity, ParamItem, Res, World};
use verbatick_math::{Vec2, vec2};

use super::PhysicsCache;
use crate::Gravity;

/// The cosine of the steepest slope that counts as ground: 50°.
const STEEPEST_GROUND: f32 = 0.642;

/// A place where a body touches another.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Contact {
    /// The entity with the other collider.
    pub other: Entity,
    /// The middle of where they touch.
    pub point: Vec2,
    /// The unit vector from this body toward the other, so +Y for the ground that it stands on.
    pub normal: Vec2,
}

/// A system parameter that asks about bodies, as they were after the last physics step.
#[derive(Clone, Copy)]
pub struct Physics<'w> {
    cache: &'w PhysicsCache,
    gravity: Vec2,
}

impl CompositeParam for Physics<'_> {
    type Parts = (Res<'static, PhysicsCache>, Res<'static, Gravity>);
    type Item<'w> = Physics<'w>;

    fn assemble<'w>((cache, gravity): ParamItem<'w, Self::Parts>) -> Self::Item<'w> {
        Physics { cache: cache.into_inner(), gravity: gravity.0 }
    }
}

impl<'w> Physics<'w> {
    /// The same view of a whole world, for guards, goals and tests.
    pub fn of(world: &'w World) -> Self {
        Self { cache: world.resource(), gravity: world.resource::<Gravity>().0 }
    }

    /// What the body of `entity` touches. Sensors touch nothing; see [`Physics::inside`].
    pub fn contacts(&self, entity: Entity) -> impl Iterator<Item = Contact> + use<'w> {
        let found = self.cache.world.as_ref().zip(self.cache.bodies.get(entity));
        found.into_iter().flat_map(|(world, link)| world.contacts_of(link.id)).map(|touch| Contact {
            other: Entity::from_bits(touch.other.user_data),
            point: touch.point,
            normal: touch.normal,
        })
    }

    /// The flattest thing that the body of `entity` stands on, if its slope is under 50°.
    pub fn ground(&self, entity: Entity) -> Option<Contact> {
        let down = self.gravity.try_normalize().unwrap_or(vec2(0.0, 1.0));
        let flatness = |contact: &Contact| contact.normal.dot(down);
        let standable = self.contacts(entity).filter(|contact| flatness(contact) > STEEPEST_GROUND);
        standable.max_by(|a, b| flatness(a).total_cmp(&flatness(b)))
    }

    /// The entities whose colliders are inside the sensor of `sensor`.
    pub fn inside(&self, sensor: Entity) -> impl Iterator<Item = Entity> + use<'w> {
        let found = self.cache.world.as_ref().zip(self.cache.colliders.get(sensor));
        let inside = found.into_iter().flat_map(|(world, link)| world.inside_sensor(link.id));
        inside.map(|party| Entity::from_bits(party.user_data))
    }
}
