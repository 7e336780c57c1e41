//! Keeps the view where it was when an edited level starts again.

use verbatick_ecs::{Entity, World};
use verbatick_math::Vec2;

use super::Handle;
use super::media::present_scene;
use crate::{Camera, FromScene, Joint, Level, PathFollower, Scene, Transform};

/// The objects of a level that cameras follow.
pub(crate) struct Standings {
    level: Handle<Scene>,
    followed: Vec<Standing>,
}

struct Standing {
    entity: Entity,
    origin: FromScene,
    /// Where the file put it.
    placed: Option<Vec2>,
    position: Vec2,
}

impl Standings {
    pub(super) fn of(world: &World, level: Handle<Scene>, scene: &Scene) -> Self {
        let targets = world.query::<&Camera>().into_iter().filter_map(|camera| camera.target);
        let followed = targets.filter_map(|entity| {
            let (origin, position) =
                (world.get::<FromScene>(entity)?.clone(), world.get::<Transform>(entity)?.position);
            Some(Standing { entity, placed: placement(scene, &origin), origin, position })
        });
        Self { level, followed: followed.collect() }
    }

    pub(super) fn carry_over(&self, world: &mut World) {
        let same_level = world.resource::<Level>().scene == Some(self.level);
        let Some(scene) = present_scene(world).filter(|_| same_level) else { return };
        for standing in &self.followed {
            let Some(successor) = successor(world, &standing.origin) else { continue };
            for camera in world.query_mut::<&mut Camera>() {
                camera.target = camera.target.map(|target| if target == standing.entity { successor } else { target });
            }
            // One that was moved in the file is to be seen there.
            let unmoved = standing.placed.is_some() && standing.placed == placement(&scene, &standing.origin);
            if unmoved
                && !is_tied(world, successor)
                && let Some(transform) = world.get_mut::<Transform>(successor)
            {
                transform.position = standing.position;
            }
        }
    }
}

/// Where a file puts the object of this id and prefab, if it has just one.
fn placement(scene: &Scene, origin: &FromScene) -> Option<Vec2> {
    let prefab = origin.prefab.unwrap_or_default();
    let objects = scene.layers.iter().flat_map(|layer| &layer.objects);
    only(objects.filter(|object| object.id == origin.id && object.prefab == prefab.as_str()))
        .map(|object| object.position)
}

fn successor(world: &World, origin: &FromScene) -> Option<Entity> {
    let same = |other: &FromScene| other.layer.is_some() && (&other.id, other.prefab) == (&origin.id, origin.prefab);
    let objects = world.query::<(Entity, &FromScene)>().into_iter();
    only(objects.filter(|(_, other)| same(other))).map(|(entity, _)| entity).filter(|_| origin.layer.is_some())
}

/// Whether moving it alone would tear something.
fn is_tied(world: &World, entity: Entity) -> bool {
    let mut joints = world.query::<&Joint>().into_iter();
    world.has::<PathFollower>(entity) || joints.any(|joint| joint.a == Some(entity) || joint.b == entity)
}

fn only<T>(mut items: impl Iterator<Item = T>) -> Option<T> {
    items.next().filter(|_| items.next().is_none())
}
