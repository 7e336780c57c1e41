use serde::{Deserialize, Serialize};
use verbatick_ecs::Entity;
use verbatick_math::Vec2;
use verbatick_physics::{self as solver, BodyDef, BodyId, BodyKind};

use super::colliders::Mount;
use super::links::{Links, Step};
use super::{Fault, Nodes, Solids, pose_of};
use crate::{Body, Transform};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(in crate::bodies) struct BodyLink {
    pub(in crate::bodies) id: BodyId,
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

pub(in crate::bodies) fn sync(
    world: &mut solver::World,
    links: &mut Links<BodyLink>,
    nodes: &Nodes,
    solids: &Solids,
) -> Result<(), Fault> {
    const FIXED: Body = Body::fixed();
    let wanted = nodes.iter().filter_map(|(entity, transform, body, parent)| {
        let lone_collider = || solids.contains(entity) && Mount::find(nodes, entity, parent).owner == entity;
        Some((entity, (transform, body.or_else(|| lone_collider().then_some(&FIXED))?, parent)))
    });
    links.reconcile(wanted, |step| {
        let (entity, (transform, body, parent), link) = match step {
            Step::Update(_, (Some(local), body, None), link) if link.told.is_root_like(local, body) => return Ok(None),
            Step::Update(entity, wanted, link) => (entity, wanted, Some(link)),
            Step::Add(entity, wanted) => (entity, wanted, None),
            Step::Remove(link) => {
                world.remove_body(link.id);
                return Ok(None);
            }
        };
        let local =
            transform.ok_or_else(|| (entity, "a `Body`, or a `Collider` on its own, needs a `Transform`".into()))?;
        let parent = parent.map(|parent| (parent.get(), pose_of(nodes, parent.get())));
        let told = Placed { body: *body, position: local.position, angle: local.angle, parent };
        match link {
            Some(link) if link.told == told => Ok(None),
            Some(link) => update(world, entity, link, told).map(|()| None).map_err(|cause| (entity, cause)),
            None => match world.add_body(&told.def(entity)) {
                Ok(id) => Ok(Some(BodyLink { id, told })),
                Err(error) => Err((entity, format!("body: {error}"))),
            },
        }
    })
}

fn update(world: &mut solver::World, entity: Entity, link: &mut BodyLink, now: Placed) -> Result<(), String> {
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

/// Copies what the step changed into the components. The pages of bodies that lie still are left shared.
pub(in crate::bodies) fn write_back(world: &solver::World, links: &mut Links<BodyLink>, nodes: &mut Nodes) {
    for (entity, BodyLink { id, told }) in links.iter_mut().filter(|(_, link)| link.told.body.kind != BodyKind::Static)
    {
        let Some(state) = world.body(*id) else { continue };
        let moved = (state.position, state.angle) != told.pose();
        if !moved && (state.velocity, state.angular_velocity) == (told.body.velocity, told.body.angular_velocity) {
            continue;
        }
        (told.body.velocity, told.body.angular_velocity) = (state.velocity, state.angular_velocity);
        if moved {
            (told.position, told.angle) = told.parent.as_ref().map_or((state.position, state.angle), |(_, parent)| {
                (parent.to_inner(state.position), (state.angle - parent.angle) * parent.handedness())
            });
        }
        if let Some((_, Some(transform), Some(body), _)) = nodes.get_mut(entity) {
            (transform.position, transform.angle) = (told.position, told.angle);
            (body.velocity, body.angular_velocity) = (state.velocity, state.angular_velocity);
        }
    }
}

impl Placed {
    /// Whether it says the same as the components of an entity that has no parent.
    #[inline]
    fn is_root_like(&self, local: &Transform, body: &Body) -> bool {
        self.parent.is_none() && self.position == local.position && self.angle == local.angle && self.body == *body
    }

    /// The position and angle in the world.
    #[inline]
    fn pose(&self) -> (Vec2, f32) {
        let Some((_, parent)) = &self.parent else { return (self.position, self.angle) };
        let pose = parent.then(&Transform::at(self.position).with_angle(self.angle));
        (pose.position, pose.angle)
    }

    fn def(&self, entity: Entity) -> BodyDef {
        let body = &self.body;
        let mut def = BodyDef::new(body.kind);
        (def.position, def.angle) = self.pose();
        (def.velocity, def.angular_velocity) = (body.velocity, body.angular_velocity);
        (def.linear_damping, def.angular_damping) = (body.linear_damping, body.angular_damping);
        (def.gravity_scale, def.lock_rotation) = (body.gravity_scale, body.lock_rotation);
        (def.bullet, def.mass, def.character) = (body.bullet, body.mass, body.character);
        def.user_data = entity.to_bits();
        def
    }
}
