use verbatick_ecs::{CompositeParam, Entity, ParamItem, Res, World};
use verbatick_math::{Rect, Vec2, vec2};
use verbatick_physics::{self as solver, BodyId, Filter, JointState, Party, Shape};

use super::PhysicsCache;
use crate::{Error, Gravity, Transform};

/// The cosine of the steepest slope that counts as ground for a body that is not a character: 50°.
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

/// What a [character](crate::Body::character) met in the last step.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Footing {
    /// What it stands on, unless it is in the air.
    pub ground: Option<Contact>,
    /// How fast the ground carries it. Its own velocity comes on top.
    pub carried: Vec2,
    /// The unit vector toward the wall, or slope too steep, that it ran into.
    pub wall: Option<Vec2>,
    /// Whether it struck a ceiling.
    pub ceiling: bool,
}

/// Where a ray or a moving shape meets a collider.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// The entity with the collider.
    pub other: Entity,
    /// The share of the motion that is done by then, from 0 to 1.
    pub fraction: f32,
    /// The point on the collider's surface.
    pub point: Vec2,
    /// The unit vector out of the collider there.
    pub normal: Vec2,
}

/// A system parameter that asks about bodies, as they were after the last physics step.
///
/// Casts and overlaps see every collider but sensors, unless [`only`](Self::only), [`without`](Self::without) or
/// [`with_sensors`](Self::with_sensors) comes first. A ray or point that is not finite meets nothing.
#[derive(Clone, Copy)]
pub struct Physics<'w> {
    cache: &'w PhysicsCache,
    gravity: Vec2,
    filter: Filter,
}

impl CompositeParam for Physics<'_> {
    type Parts = (Res<'static, PhysicsCache>, Res<'static, Gravity>);
    type Item<'w> = Physics<'w>;

    fn assemble<'w>((cache, gravity): ParamItem<'w, Self::Parts>) -> Self::Item<'w> {
        Physics { cache: cache.into_inner(), gravity: gravity.0, filter: Filter::default() }
    }
}

/// # One entity
impl<'w> Physics<'w> {
    /// The same view of a whole world, for guards, goals and tests.
    pub fn of(world: &'w World) -> Self {
        Self { cache: world.resource(), gravity: world.resource::<Gravity>().0, filter: Filter::default() }
    }

    pub(super) fn solver(&self) -> Option<&'w solver::World> {
        self.cache.world.as_ref()
    }

    fn body(&self, entity: Entity) -> Option<(&'w solver::World, BodyId)> {
        let world = self.solver()?;
        Some((world, self.cache.links.body_of(world, entity)?))
    }

    /// How many contacts there are between all bodies.
    pub fn contact_count(&self) -> usize {
        // Each is met from both sides.
        self.solver().map_or(0, |world| world.bodies().map(|body| world.contacts_of(body).count()).sum::<usize>() / 2)
    }

    /// What the body of `entity` touches. Sensors touch nothing; see [`Physics::inside`].
    pub fn contacts(&self, entity: Entity) -> impl Iterator<Item = Contact> + use<'w> {
        let touches = self.body(entity).into_iter().flat_map(|(world, body)| world.contacts_of(body));
        touches.map(|touch| Contact { other: entity_of(touch.other), point: touch.point, normal: touch.normal })
    }

    /// What the body of `entity` stands on: a character's ground, or else the flattest contact under 50°.
    pub fn ground(&self, entity: Entity) -> Option<Contact> {
        if let Some(footing) = self.footing(entity) {
            return footing.ground;
        }
        let down = self.gravity.try_normalize().unwrap_or(vec2(0.0, 1.0));
        let flatness = |contact: &Contact| contact.normal.dot(down);
        let standable = self.contacts(entity).filter(|contact| flatness(contact) > STEEPEST_GROUND);
        standable.max_by(|a, b| flatness(a).total_cmp(&flatness(b)))
    }

    /// What `entity` met in the last step, if it is a character.
    pub fn footing(&self, entity: Entity) -> Option<Footing> {
        let state = self.body(entity).and_then(|(world, body)| world.character(body))?;
        Some(Footing {
            ground: state.ground.map(|on| Contact { other: entity_of(on.other), point: on.point, normal: -on.normal }),
            carried: state.ground.map_or(Vec2::ZERO, |on| on.velocity),
            wall: state.wall.map(|normal| -normal),
            ceiling: state.ceiling,
        })
    }

    /// The entities whose colliders are inside the sensor of `sensor`.
    pub fn inside(&self, sensor: Entity) -> impl Iterator<Item = Entity> + use<'w> {
        let found = self.solver().zip(self.cache.links.colliders.get(sensor));
        found.into_iter().flat_map(|(world, link)| world.inside_sensor(link.id)).map(entity_of)
    }

    /// The kilograms of the body of `entity`; zero unless it is dynamic.
    pub fn mass(&self, entity: Entity) -> f32 {
        self.body(entity).and_then(|(world, body)| world.body(body)).map_or(0.0, |state| state.mass)
    }

    /// Whether the body of `entity` is awake. A static one never is.
    pub fn is_awake(&self, entity: Entity) -> bool {
        self.body(entity).and_then(|(world, body)| world.body(body)).is_some_and(|state| state.awake)
    }

    /// How the [`Joint`](crate::Joint) on `entity` stands, and what it carries.
    pub fn joint(&self, entity: Entity) -> Option<JointState> {
        self.solver()?.joint(self.cache.links.joints.get(entity)?.id)
    }
}

/// # Casts and overlaps
impl Physics<'_> {
    /// Seeing only the categories in `mask`.
    #[must_use]
    pub fn only(self, mask: u32) -> Self {
        Self { filter: self.filter.only(mask), ..self }
    }

    /// Seeing sensors too.
    #[must_use]
    pub fn with_sensors(self) -> Self {
        Self { filter: self.filter.with_sensors(), ..self }
    }

    /// Looking past the body of one entity, such as the one that asks.
    #[must_use]
    pub fn without(mut self, entity: Entity) -> Self {
        self.filter.except = self.body(entity).map(|(_, body)| body);
        self
    }

    /// The first collider that a ray from `origin` to `origin + motion` enters.
    pub fn cast_ray(&self, origin: Vec2, motion: Vec2) -> Option<Hit> {
        answered(self.solver()?.cast_ray(origin, motion, self.filter))?.map(hit_of)
    }

    /// Every collider that a ray enters, nearest first.
    pub fn cast_ray_all(&self, origin: Vec2, motion: Vec2) -> Vec<Hit> {
        let hits = self.solver().and_then(|world| answered(world.cast_ray_all(origin, motion, self.filter)));
        hits.into_iter().flatten().map(hit_of).collect()
    }

    /// The first collider that `shape` meets as it moves from a position, or a pose, by `motion`.
    pub fn cast_shape(&self, shape: &Shape, from: impl Into<Transform>, motion: Vec2) -> Result<Option<Hit>, Error> {
        let Transform { position, angle, .. } = from.into();
        let hit = self.solver().map(|world| world.cast_shape(shape, position, angle, motion, self.filter));
        Ok(hit.transpose().map_err(refuse_query)?.flatten().map(hit_of))
    }

    /// The entities whose colliders hold `point`, in entity order.
    pub fn overlap_point(&self, point: Vec2) -> Vec<Entity> {
        in_order(self.solver().and_then(|world| answered(world.overlap_point(point, self.filter))))
    }

    /// The entities whose colliders overlap or touch `rect`, in entity order. An empty one overlaps nothing.
    pub fn overlap_rect(&self, rect: Rect) -> Vec<Entity> {
        in_order(self.solver().and_then(|world| answered(world.overlap_rect(rect, self.filter))))
    }

    /// The entities whose colliders overlap or touch `shape` at a position, or a pose, in entity order.
    pub fn overlap_shape(&self, shape: &Shape, at: impl Into<Transform>) -> Result<Vec<Entity>, Error> {
        let Transform { position, angle, .. } = at.into();
        let found = self.solver().map(|world| world.overlap_shape(shape, position, angle, self.filter));
        Ok(in_order(found.transpose().map_err(refuse_query)?))
    }
}

fn entity_of(party: Party) -> Entity {
    Entity::from_bits(party.user_data)
}

fn hit_of(hit: solver::Hit) -> Hit {
    Hit { other: entity_of(hit.other), fraction: hit.fraction, point: hit.point, normal: hit.normal }
}

fn in_order(parties: Option<Vec<Party>>) -> Vec<Entity> {
    let mut entities: Vec<_> = parties.into_iter().flatten().map(entity_of).collect();
    entities.sort_unstable();
    entities
}

fn refuse_query(error: solver::Error) -> Error {
    Error::invalid(format!("a shape query: {error}"))
}

/// A query with a bad number finds nothing. Systems repeat their queries, so only the first is logged.
fn answered<T>(answer: Result<T, solver::Error>) -> Option<T> {
    static LOGGED: std::sync::Once = std::sync::Once::new();
    answer.inspect_err(|error| LOGGED.call_once(|| tracing::warn!("a physics query finds nothing: {error}"))).ok()
}
