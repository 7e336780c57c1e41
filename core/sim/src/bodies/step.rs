use std::sync::Arc;

use serde::{Deserialize, Serialize};
use verbatick_ecs::{Commands, Entity, EventReader, EventWriter, Name, Query, Res, ResMut};
use verbatick_physics::{self as solver, BodyId, Settings};

use super::sync::bodies::{self, BodyLink};
use super::sync::colliders::{self, ColliderLink};
use super::sync::joints::{self, JointLink, Joints};
use super::sync::{Fault, Links, Nodes, Solids};
use super::{Collision, Gravity, Joint, JointBroken, Push};
use crate::error::describe;
use crate::rules::Design;
use crate::{Error, Time};

/// The solver's world, and what it was last told. It is in snapshots, and can be rebuilt from the components at the
/// price of its warm start.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct PhysicsCache {
    pub(super) world: Option<solver::World>,
    pub(super) links: AllLinks,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct AllLinks {
    pub(super) bodies: Links<BodyLink>,
    pub(super) colliders: Arc<Links<ColliderLink>>,
    pub(super) joints: Links<JointLink>,
}

impl PhysicsCache {
    /// Raised whenever the links' saved form changes.
    pub(crate) const VERSION: (u32, u32) = (2, solver::STATE_VERSION);
}

impl AllLinks {
    pub(super) fn body_of(&self, world: &solver::World, entity: Entity) -> Option<BodyId> {
        body_of((&self.bodies, &self.colliders), world, entity)
    }
}

/// The entity's own body, or the one that its collider is on.
fn body_of(
    (bodies, colliders): (&Links<BodyLink>, &Links<ColliderLink>),
    world: &solver::World,
    entity: Entity,
) -> Option<BodyId> {
    bodies.get(entity).map(|link| link.id).or_else(|| world.body_of(colliders.get(entity)?.id))
}

pub(crate) fn step_physics(
    cache: ResMut<PhysicsCache>,
    (mut nodes, solids, mut joints, names): (Nodes, Solids, Joints, Query<&Name>),
    (gravity, design, time): (Res<Gravity>, Res<Design>, Time),
    (pushes, mut collisions, mut breaks): (EventReader<Push>, EventWriter<Collision>, EventWriter<JointBroken>),
    mut commands: Commands,
) -> Result<(), Error> {
    let refuse = |error: solver::Error| Error::invalid(error.to_string());
    let blame = |(entity, cause): Fault| {
        Error::invalid(format!("{}: {cause}", describe(entity, names.get(entity).map(Name::as_str))))
    };
    // A game without physics keeps no solver.
    if cache.world.is_none()
        && solids.is_empty()
        && joints.is_empty()
        && nodes.iter().all(|(_, _, body, _)| body.is_none())
    {
        return Ok(());
    }
    let PhysicsCache { world, links } = cache.into_inner();
    let world = match world {
        Some(world) => world,
        None => {
            let mut settings = Settings::new(gravity.0, design.units_per_metre);
            settings.sleeping = design.sleeping;
            world.insert(solver::World::new(settings).map_err(refuse)?)
        }
    };
    #[cfg(feature = "threads")]
    world.set_threads(design.physics_threads);
    world.set_gravity(gravity.0).map_err(refuse)?;
    bodies::sync(world, &mut links.bodies, &nodes, &solids).map_err(blame)?;
    colliders::sync(world, &mut links.colliders, &links.bodies, &nodes, &solids).map_err(blame)?;
    let ends = |world: &_, entity| body_of((&links.bodies, &links.colliders), world, entity);
    joints::sync(world, &mut links.joints, ends, (&mut joints, &nodes), &mut commands).map_err(blame)?;
    for push in pushes {
        push.apply(world, links).map_err(|error| match push.target() {
            Some(entity) => blame((entity, format!("push: {error}"))),
            None => Error::invalid(format!("explosion: {error}")),
        })?;
    }

    if time.scale() == 0.0 {
        return Ok(());
    }
    world.step(time.dt()).map_err(refuse)?;

    bodies::write_back(world, &mut links.bodies, &mut nodes);
    for collision in world.events().iter().filter_map(Collision::from_solver) {
        collisions.send(collision);
    }
    for (entity, joint) in
        world.broken_joints().iter().filter_map(|broken| joints.get(Entity::from_bits(broken.def.user_data)))
    {
        breaks.send(JointBroken { entity, joint: *joint });
        commands.remove::<Joint>(entity);
    }
    Ok(())
}
