use serde::{Deserialize, Serialize};
use verbatick_ecs::{Entity, Name, Value, World};
use verbatick_math::Vec2;

use super::duplicate::duplicate;
use crate::sim::guarded;
use crate::transform::pose_now;
use crate::{Assets, Error, FromScene, Level, PathFollower, Provenance, SceneObject, Transform};

/// A change that is made to a world from outside, as the editor makes them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum WorldEdit {
    // Replays hold the position of each variant and field, so new ones go at the end.
    /// Adds or replaces a component.
    Set {
        /// Whose it is.
        entity: Entity,
        /// Its registered name.
        component: String,
        /// All of it, or a part if it was registered with defaults.
        value: Value,
    },
    /// Takes a component away.
    Remove {
        /// Whose it is.
        entity: Entity,
        /// Its registered name.
        component: String,
    },
    /// Changes a resource.
    SetResource {
        /// Its registered name.
        name: String,
        /// The fields to change.
        value: Value,
    },
    /// Makes an object of the level.
    Spawn {
        /// One of the level's prefabs. Without one, the object has only a name and a transform.
        prefab: Option<String>,
        /// Its place in the world.
        position: Vec2,
        /// The index of the level's layer that it is saved in.
        layer: u32,
    },
    /// Copies an entity and all that is under it.
    Duplicate(Entity),
    /// Despawns an entity and all that is under it. One that is gone already is no error.
    Despawn(Entity),
    /// Gives an entity another parent, or none, and keeps it where it is in the world.
    Reparent {
        /// What moves in the hierarchy.
        entity: Entity,
        /// What it goes under.
        parent: Option<Entity>,
    },
}

impl WorldEdit {
    /// Makes the change, and gives the entity that it made, if it made one. After an error, the world may be part of
    /// the way there.
    pub fn apply(&self, world: &mut World) -> Result<Option<Entity>, Error> {
        // Hooks and actors are the game's own code.
        guarded(|| "taking an edit".into(), || self.make(world))?
    }

    fn make(&self, world: &mut World) -> Result<Option<Entity>, Error> {
        match self {
            Self::Set { entity, component, value } => world.insert_value(*entity, component, value)?,
            Self::Remove { entity, component } => _ = world.remove_named(*entity, component)?,
            Self::SetResource { name, value } => world.merge_resource(name, value)?,
            Self::Spawn { prefab, position, layer } => {
                return spawn(world, prefab.as_deref(), *position, *layer).map(Some);
            }
            Self::Duplicate(entity) => return duplicate(world, *entity).map(Some),
            Self::Despawn(entity) => _ = world.despawn(*entity),
            Self::Reparent { entity, parent } => reparent(world, *entity, *parent)?,
        }
        Ok(None)
    }

    /// Whether making this leaves nothing of `earlier` to be seen, so that a drag need keep only its last step.
    #[doc(hidden)]
    pub fn replaces(&self, earlier: &Self) -> bool {
        match (self, earlier) {
            (Self::Set { entity, component, .. }, Self::Set { entity: other, component: theirs, .. }) => {
                (entity, component) == (other, theirs)
            }
            (Self::SetResource { name, value }, Self::SetResource { name: other, value: theirs }) => {
                name == other && covers(value, theirs)
            }
            _ => false,
        }
    }
}

/// Whether a value, which may be partial, gives every field that an earlier one gave.
fn covers(later: &Value, earlier: &Value) -> bool {
    match (later, earlier) {
        (Value::Struct(_), Value::Struct(fields)) => {
            fields.iter().all(|(name, field)| later.get(name).is_some_and(|own| covers(own, field)))
        }
        (Value::Map(own), Value::Map(theirs)) => {
            own.len() == theirs.len() && own.iter().zip(theirs).all(|(a, b)| a.0 == b.0 && covers(&a.1, &b.1))
        }
        (Value::Option(Some(own)), Value::Option(Some(theirs))) => covers(own, theirs),
        (Value::Variant(name, own), Value::Variant(other, theirs)) => name == other && covers(own, theirs),
        (Value::Tagged(_, own), _) => covers(own, earlier),
        (_, Value::Tagged(_, theirs)) => covers(later, theirs),
        _ => !matches!(later, Value::Struct(_) | Value::Map(_) | Value::Option(Some(_)) | Value::Variant(..)),
    }
}

fn spawn(world: &mut World, prefab: Option<&str>, position: Vec2, layer: u32) -> Result<Entity, Error> {
    let scene = world.resource::<Level>().scene.map(|level| world.resource::<Assets>().scene(level)).transpose()?;
    let size = scene.as_ref().map_or(Vec2::ZERO, |scene| scene.usual_size(prefab.unwrap_or_default()));
    let entity = match prefab {
        Some(prefab) => {
            SceneObject { prefab: prefab.into(), position, size, ..SceneObject::default() }.spawn(world, layer)?
        }
        None => world.spawn((Name::new("object"), Transform::at(position))),
    };
    if scene.is_some() {
        let origin = FromScene { layer: Some(layer), ..world.get(entity).cloned().unwrap_or_default() };
        world.insert_bundle(entity, (origin, Provenance { copy_of: None, position, size }));
    }
    Ok(entity)
}

fn reparent(world: &mut World, entity: Entity, parent: Option<Entity>) -> Result<(), Error> {
    let frame_of = |parent: Option<Entity>| parent.map_or(Transform::IDENTITY, |parent| pose_now(world, parent));
    let (pose, old_frame, frame) = (pose_now(world, entity), frame_of(world.parent(entity)), frame_of(parent));
    world.set_parent(entity, parent)?;
    for point in world.get_mut::<PathFollower>(entity).into_iter().flat_map(|path| &mut path.points) {
        *point = frame.to_inner(old_frame.to_outer(*point));
    }
    if let Some(local) = world.get_mut::<Transform>(entity) {
        local.position = frame.to_inner(pose.position);
        local.angle = frame.handedness() * (pose.angle - frame.angle);
        local.scale = Vec2::select(frame.scale.cmpeq(Vec2::ZERO), pose.scale, pose.scale / frame.scale);
    }
    Ok(())
}
