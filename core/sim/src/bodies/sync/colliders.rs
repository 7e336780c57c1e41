use std::sync::Arc;

use serde::{Deserialize, Serialize};
use verbatick_ecs::{Entity, Parent};
use verbatick_math::Vec2;
use verbatick_physics::{self as solver, ColliderDef, ColliderId, Shape};

use super::bodies::BodyLink;
use super::links::{Links, Step};
use super::{Fault, Nodes, Solids, pose_of};
use crate::{Collider, Transform};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(in crate::bodies) struct ColliderLink {
    pub(in crate::bodies) id: ColliderId,
    told: Collider,
    mount: Mount,
}

/// Where a collider's entity sits on its body.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Mount {
    pub(super) owner: Entity,
    position: Vec2,
    angle: f32,
}

/// Colliders seldom change, so their links stay shared with snapshots until one does.
pub(in crate::bodies) fn sync(
    world: &mut solver::World,
    links: &mut Arc<Links<ColliderLink>>,
    bodies: &Links<BodyLink>,
    nodes: &Nodes,
    solids: &Solids,
) -> Result<(), Fault> {
    let wanted =
        || solids.iter().map(|(entity, collider, parent)| (entity, (collider, Mount::find(nodes, entity, parent))));
    if links.agree_with(wanted(), ColliderLink::says) {
        return Ok(());
    }
    Arc::make_mut(links).reconcile(wanted(), |step| {
        let (entity, (collider, mount), link) = match step {
            Step::Update(_, wanted, link) if link.says(wanted) => return Ok(None),
            Step::Update(entity, wanted, link) => (entity, wanted, Some(link)),
            Step::Add(entity, wanted) => (entity, wanted, None),
            Step::Remove(link) => {
                world.remove_collider(link.id);
                return Ok(None);
            }
        };
        let blame = |error| (entity, format!("collider: {error}"));
        let body = bodies.get(mount.owner).map(|body| body.id).ok_or_else(|| blame(solver::Error::NoSuchBody))?;
        match link {
            Some(link) if world.body_of(link.id) == Some(body) => {
                link.update(world, entity, collider, mount).map_err(blame)?
            }
            Some(link) => {
                world.remove_collider(link.id);
                let id = world.add_collider(body, &mount.def(entity, collider)).map_err(blame)?;
                *link = ColliderLink { id, told: collider.clone(), mount };
            }
            None => {
                let id = world.add_collider(body, &mount.def(entity, collider)).map_err(blame)?;
                return Ok(Some(ColliderLink { id, told: collider.clone(), mount }));
            }
        }
        Ok(None)
    })
}

impl ColliderLink {
    #[inline]
    fn says(&self, (collider, mount): (&Collider, Mount)) -> bool {
        self.mount == mount && self.told == *collider
    }

    fn update(
        &mut self,
        world: &mut solver::World,
        entity: Entity,
        now: &Collider,
        mount: Mount,
    ) -> Result<(), solver::Error> {
        // Editing a grid tile by tile keeps the contacts of all the rest.
        if let (Shape::Tiles { columns, solid: told, .. }, Shape::Tiles { columns: new_columns, solid, .. }) =
            (&mut self.told.shape, &now.shape)
            && (*columns, told.len()) == (*new_columns, solid.len())
        {
            for (index, (told, &solid)) in
                (0..).zip(told.iter_mut().zip(solid)).filter(|(_, (told, solid))| **told != **solid)
            {
                world.set_tile(self.id, index % *columns, index / *columns, solid)?;
                *told = solid;
            }
        }
        if !self.says((now, mount)) {
            world.update_collider(self.id, &mount.def(entity, now))?;
            (self.told, self.mount) = (now.clone(), mount);
        }
        Ok(())
    }
}

impl Mount {
    /// Finds the nearest body from `entity` upward. With none, the entity is its own.
    #[inline]
    pub(super) fn find(nodes: &Nodes, entity: Entity, parent: Option<&Parent>) -> Self {
        parent.and_then(|_| Self::on_ancestor(nodes, entity)).unwrap_or(Self {
            owner: entity,
            position: Vec2::ZERO,
            angle: 0.0,
        })
    }

    fn on_ancestor(nodes: &Nodes, entity: Entity) -> Option<Self> {
        let (mut next, mut relative) = (entity, Transform::IDENTITY);
        loop {
            let (_, local, body, parent) = nodes.get(next)?;
            if body.is_some() {
                // The solver's bodies have no scale, so the owner's goes into the offset.
                let scaled = Transform::IDENTITY.with_scale(pose_of(nodes, next).scale).then(&relative);
                return (next != entity).then_some(Self {
                    owner: next,
                    position: scaled.position,
                    angle: scaled.angle,
                });
            }
            (next, relative) = (parent?.get(), local.copied().unwrap_or_default().then(&relative));
        }
    }

    fn def(&self, entity: Entity, collider: &Collider) -> ColliderDef {
        let mut def = ColliderDef::new(collider.shape.clone());
        def.offset = Transform::at(self.position).with_angle(self.angle).to_outer(collider.offset);
        def.angle = self.angle;
        (def.density, def.restitution) = (collider.density, collider.restitution);
        (def.friction, def.static_friction) =
            (collider.friction, collider.static_friction.unwrap_or(collider.friction));
        (def.rolling_resistance, def.surface_speed) = (collider.rolling_resistance, collider.surface_speed);
        (def.sensor, def.one_way) = (collider.sensor, collider.one_way);
        (def.category, def.mask) = (collider.category, collider.mask);
        def.user_data = entity.to_bits();
        def
    }
}
