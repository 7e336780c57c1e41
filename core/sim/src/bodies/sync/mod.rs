//! Tells the solver what changed in the components, by comparing them with what it was last told.

pub(super) mod bodies;
pub(super) mod colliders;
pub(super) mod joints;
mod links;

pub(super) use links::Links;
use verbatick_ecs::{Entity, Parent, Query};

use crate::{Body, Collider, Transform};

pub(super) type Nodes<'w, 'a> =
    Query<'w, (Entity, Option<&'a mut Transform>, Option<&'a mut Body>, Option<&'a Parent>)>;
pub(super) type Solids<'w, 'a> = Query<'w, (Entity, &'a Collider, Option<&'a Parent>)>;
/// An entity, and what is wrong with it.
pub(super) type Fault = (Entity, String);

fn pose_of(nodes: &Nodes, entity: Entity) -> Transform {
    let Some((_, local, _, parent)) = nodes.get(entity) else { return Transform::IDENTITY };
    let local = local.copied().unwrap_or_default();
    parent.map_or(local, |parent| pose_of(nodes, parent.get()).then(&local))
}
