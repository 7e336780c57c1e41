//! Keeps a platform and its path together, whichever of them is edited.

use std::collections::BTreeSet;

use serde::de::DeserializeOwned;
use verbatick_core::{PathFollower, Transform, WorldEdit};
use verbatick_ecs::{Entity, Value, World, from_value, to_value};
use verbatick_math::Vec2;

/// What must go with `edits`. A platform that is moved takes its path along, or it would return there at once; and one
/// that stands on its path's first point stays on that.
pub(crate) fn to_keep_on_paths(world: &World, edits: &[WorldEdit]) -> Vec<WorldEdit> {
    let sets = edits.iter().filter_map(|edit| match edit {
        WorldEdit::Set { entity, component, value } if world.has::<PathFollower>(*entity) => {
            Some((*entity, &**component, value))
        }
        _ => None,
    });
    let given: BTreeSet<_> = sets.clone().map(|(entity, component, _)| (entity, component)).collect();
    let followed = sets.filter_map(|(entity, component, value)| follower(world, entity, component, value));
    let lacking = followed.filter(|(entity, component, _)| !given.contains(&(*entity, *component)));
    lacking.map(|(entity, component, value)| WorldEdit::Set { entity, component: component.into(), value }).collect()
}

fn follower(world: &World, entity: Entity, component: &str, value: &Value) -> Option<(Entity, &'static str, Value)> {
    fn field<T: DeserializeOwned>(value: &Value, name: &str) -> Option<T> {
        from_value(value.get(name)?).ok()
    }

    let (mut local, mut path) = (*world.get::<Transform>(entity)?, world.get::<PathFollower>(entity)?.clone());
    match component {
        "transform" => {
            let (from, to) = (local.position, field::<Vec2>(value, "position").filter(|to| *to != local.position)?);
            // From the platform, so that a point which it stood on is exactly under it again.
            path.points.iter_mut().for_each(|point| *point = to + (*point - from));
            Some((entity, "path_follower", to_value(&path).ok()?))
        }
        "path_follower" if path.points.first() == Some(&local.position) => {
            local.position = field::<Vec<_>>(value, "points")?.first().copied().filter(|to| *to != local.position)?;
            Some((entity, "transform", to_value(&local).ok()?))
        }
        _ => None,
    }
}
