use serde::{Deserialize, Serialize};
use verbatick_ecs::{Entity, EventWriter, Name, Parent, Query, Res, ResMut};
use verbatick_math::Vec2;
use verbatick_physics::{self as solver, BodyDef, BodyId, BodyKind, ColliderDef, ColliderId, Settings};

use super::links::{Links, Step};
use super::{Body, Collider, Collision, Gravity};
use crate::error::describe;
use crate::rules::Design;
use crate::{Error, Time, Transform};

/// The solver's world, and what it was last told. It is in snapshots, and can be rebuilt from the components at the
/// price of its warm start.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct PhysicsCache {
    pub(super) world: Option<solver::World>,
    pub(super) bodies: Links<BodyLink>,
    pub(super) colliders: Links<ColliderLink>,
}

impl PhysicsCache {
    /// Raised whenever the links' saved form changes.
    pub(crate) const VERSION: (u32, u32) = (1, solver::STATE_VERSION);
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct BodyLink {
    pub(super) id: BodyId,
    told: Placed,
}

/// All that the solver's body follows from.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Placed {
    body: Body,
    position: Vec2,
    angle: f32,
    /// The parent, and its pose in the world.
    parent: Option<(Entity, Transform)>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct ColliderLink {
    pub(super) id: ColliderId,
    told: Collider,
    mount: Mount,
}

/// Where a collider's entity sits on its body.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Mount {
    owner: Entity,
    position: Vec2,
    angle: f32,
}

type Nodes<'w, 'a> = Query<'w, (Entity, Option<&'a mut Transform>, Option<&'a mut Body>, Option<&'a Parent>)>;
type Solids<'w, 'a> = Query<'w, (Entity, &'a Collider)>;
/// An entity, and what is wrong with it.
type Fault = (Entity, String);

pub(crate) fn step_physics(
    cache: ResMut<PhysicsCache>,
    (mut nodes, solids, names): (Nodes, Solids, Query<&Name>),
    (gravity, design, time): (Res<Gravity>, Res<Design>, Time),
    mut collisions: EventWriter<Collision>,
) -> Result<(), Error> {
    let refuse = |error: solver::Error| Error::invalid(error.to_string());
    let blame = |(entity, cause): Fault| {
        Error::invalid(format!("{}: {cause}", describe(entity, names.get(entity).map(Name::as_str))))
    };
    // A game without physics keeps no solver.
    if cache.world.is_none() && solids.is_empty() && nodes.iter().all(|(_, _, body, _)| body.is_none()) {
        return Ok(());
    }
    let PhysicsCache { world, bodies, colliders } = cache.into_inner();
    let world = match world {
        Some(world) => world,
        None => {
            let mut settings = Settings::new(gravity.0, design.units_per_metre);
            settings.sleeping = design.sleeping;
            world.insert(solver::World::new(settings).map_err(refuse)?)
        }
    };
    world.set_gravity(gravity.0).map_err(refuse)?;
    sync_bodies(world, bodies, &nodes, &solids).map_err(blame)?;
    sync_colliders(world, colliders, bodies, &nodes, &solids).map_err(blame)?;
    world.step(time.dt()).map_err(refuse)?;
    write_back(world, bodies, &mut nodes);
    for collision in world.events().iter().filter_map(Collision::from_solver) {
        collisions.send(collision);
    }
    Ok(())
}

fn sync_bodies(
    world: &mut solver::World,
    links: &mut Links<BodyLink>,
    nodes: &Nodes,
    solids: &Solids,
) -> Result<(), Fault> {
    let wanted = nodes.iter().filter_map(|(entity, transform, body, parent)| {
        let lone_collider = || solids.contains(entity) && mount(nodes, entity).owner == entity;
        let body = body.copied().or_else(|| lone_collider().then(Body::fixed))?;
        let parent = parent.map(|parent| (parent.get(), pose_of(nodes, parent.get())));
        Some((entity, transform.map(|local| Placed { body, position: local.position, angle: local.angle, parent })))
    });
    links.reconcile(wanted, |step| match step {
        Step::Update(_, Some(placed), link) if link.told == placed => Ok(None),
        Step::Update(entity, Some(placed), link) => {
            update_body(world, entity, link, placed).map(|()| None).map_err(|cause| (entity, cause))
        }
        Step::Add(entity, Some(told)) => match world.add_body(&told.def(entity)) {
            Ok(id) => Ok(Some(BodyLink { id, told })),
            Err(error) => Err((entity, format!("body: {error}"))),
        },
        Step::Add(entity, None) | Step::Update(entity, None, _) => {
            Err((entity, "a `Body`, or a `Collider` on its own, needs a `Transform`".into()))
        }
        Step::Remove(link) => {
            world.remove_body(link.id);
            Ok(None)
        }
    })
}

fn update_body(world: &mut solver::World, entity: Entity, link: &mut BodyLink, now: Placed) -> Result<(), String> {
    let before = std::mem::replace(&mut link.told, now);
    if let (Some((old, was)), Some((new, is))) = (before.parent, now.parent)
        && now.body.kind == BodyKind::Dynamic
        && old == new
        && was != is
    {
        return Err(format!("a dynamic body cannot have a parent that moves, and entity {new} has moved"));
    }
    let (velocity, angular_velocity) = (now.body.velocity, now.body.angular_velocity);
    let updated = if now == (Placed { body: Body { velocity, angular_velocity, ..before.body }, ..before }) {
        world.set_velocity(link.id, velocity, angular_velocity)
    } else {
        world.update_body(link.id, &now.def(entity))
    };
    updated.map_err(|error| format!("body: {error}"))
}

fn sync_colliders(
    world: &mut solver::World,
    links: &mut Links<ColliderLink>,
    bodies: &Links<BodyLink>,
    nodes: &Nodes,
    solids: &Solids,
) -> Result<(), Fault> {
    let wanted = solids.iter().map(|(entity, collider)| (entity, (collider, mount(nodes, entity))));
    links.reconcile(wanted, |step| {
        let (entity, (collider, mount), link) = match step {
            Step::Update(_, (collider, mount), link) if link.mount == mount && link.told == *collider => {
                return Ok(None);
            }
            Step::Update(entity, wanted, link) => (entity, wanted, Some(link)),
            Step::Add(entity, wanted) => (entity, wanted, None),
            Step::Remove(link) => {
                world.remove_collider(link.id);
                return Ok(None);
            }
        };
        let def = mount.def(entity, collider);
        let body = bodies.get(mount.owner).map(|body| body.id).ok_or((entity, "its body is missing".into()))?;
        let id = match link.as_ref().map(|link| link.id) {
            Some(id) if world.body_of(id) == Some(body) => world.update_collider(id, &def).map(|()| id),
            old => {
                old.map(|id| world.remove_collider(id));
                world.add_collider(body, &def)
            }
        };
        let id = id.map_err(|error| (entity, format!("collider: {error}")))?;
        let new = ColliderLink { id, told: collider.clone(), mount };
        Ok(match link {
            Some(link) => Some(std::mem::replace(link, new)),
            None => Some(new),
        })
    })
}

fn write_back(world: &solver::World, links: &mut Links<BodyLink>, nodes: &mut Nodes) {
    for (entity, BodyLink { id, told }) in links.iter_mut().filter(|(_, link)| link.told.body.kind != BodyKind::Static)
    {
        let Some(state) = world.body(*id) else { continue };
        let pose = told.pose();
        let moved = (state.position, state.angle) != (pose.position, pose.angle);
        if !moved && (state.velocity, state.angular_velocity) == (told.body.velocity, told.body.angular_velocity) {
            continue;
        }
        (told.body.velocity, told.body.angular_velocity) = (state.velocity, state.angular_velocity);
        if moved {
            (told.position, told.angle) = told.parent.map_or((state.position, state.angle), |(_, parent)| {
                (parent.to_inner(state.position), (state.angle - parent.angle) * parent.handedness())
            });
        }
        if let Some((_, Some(transform), Some(body), _)) = nodes.get_mut(entity) {
            (transform.position, transform.angle, *body) = (told.position, told.angle, told.body);
        }
    }
}

fn pose_of(nodes: &Nodes, entity: Entity) -> Transform {
    let Some((_, local, _, parent)) = nodes.get(entity) else { return Transform::IDENTITY };
    let local = local.copied().unwrap_or_default();
    parent.map_or(local, |parent| pose_of(nodes, parent.get()).then(&local))
}

/// Finds the nearest body from `entity` upward. With none, the entity is its own.
fn mount(nodes: &Nodes, entity: Entity) -> Mount {
    let (mut next, mut relative) = (entity, Transform::IDENTITY);
    while let Some((_, local, body, parent)) = nodes.get(next) {
        match (body, parent) {
            (Some(_), _) if next != entity => {
                // The solver's bodies have no scale, so the owner's goes into the offset.
                let scaled = Transform::IDENTITY.with_scale(pose_of(nodes, next).scale).then(&relative);
                return Mount { owner: next, position: scaled.position, angle: scaled.angle };
            }
            (None, Some(parent)) => {
                (next, relative) = (parent.get(), local.copied().unwrap_or_default().then(&relative))
            }
            _ => break,
        }
    }
    Mount { owner: entity, position: Vec2::ZERO, angle: 0.0 }
}

impl Placed {
    fn pose(&self) -> Transform {
        let local = Transform::at(self.position).with_angle(self.angle);
        self.parent.map_or(local, |(_, parent)| parent.then(&local))
    }

    fn def(&self, entity: Entity) -> BodyDef {
        let (body, pose) = (&self.body, self.pose());
        let mut def = BodyDef::new(body.kind).at(pose.position);
        def.angle = pose.angle;
        (def.velocity, def.angular_velocity) = (body.velocity, body.angular_velocity);
        (def.linear_damping, def.angular_damping) = (body.linear_damping, body.angular_damping);
        (def.gravity_scale, def.lock_rotation) = (body.gravity_scale, body.lock_rotation);
        def.user_data = entity.to_bits();
        def
    }
}

impl Mount {
    fn def(&self, entity: Entity, collider: &Collider) -> ColliderDef {
        let mut def = ColliderDef::new(collider.shape.clone());
        def.offset = Transform::at(self.position).with_angle(self.angle).to_outer(collider.offset);
        def.angle = self.angle;
        (def.density, def.restitution) = (collider.density, collider.restitution);
        (def.friction, def.static_friction) =
            (collider.friction, collider.static_friction.unwrap_or(collider.friction));
        (def.sensor, def.category, def.mask) = (collider.sensor, collider.category, collider.mask);
        def.user_data = entity.to_bits();
        def
    }
}
