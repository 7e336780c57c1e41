//! Pairs each entity of the level with what the file alone would make of it.

use std::collections::{BTreeMap, BTreeSet};

use verbatick_core::{Error, FromScene, Level, Scene, SceneObject, Transform, load_scene, spawn_prefab};
use verbatick_ecs::{Entity, World};

/// Where an entity of the level stands in the file.
#[derive(Clone, Copy)]
pub(super) enum Origin<'a> {
    Object(&'a SceneObject),
    Joint,
    New,
    /// A prefab's child, or an object of a map: the file has no place for changes to it.
    Elsewhere,
}

pub(super) struct Twin<'a> {
    pub(super) origin: Origin<'a>,
    pub(super) fresh: Entity,
    /// What the file can call it.
    pub(super) id: Option<String>,
}

pub(super) struct Twins<'a> {
    /// The world, with the level loaded afresh. Its new entities share no id with any of the world's.
    pub(super) fresh: World,
    /// By the world's entity.
    pub(super) pairs: BTreeMap<Entity, Twin<'a>>,
    /// The world's entity for each fresh one that is still there.
    pub(super) living: BTreeMap<Entity, Entity>,
    /// For each of the file's own objects, each before its children, and for each of its joints.
    pub(super) objects: Vec<Option<Entity>>,
    pub(super) joints: Vec<Option<Entity>>,
    /// What is gone, and which the file cannot leave out.
    pub(super) missing: Vec<Entity>,
    /// The ids of the objects that are gone.
    pub(super) dead_ids: BTreeSet<String>,
}

impl<'a> Twins<'a> {
    pub(super) fn new(world: &World, scene: &'a Scene) -> Result<Self, Error> {
        let mut fresh = world.clone();
        if let Some(handle) = world.resource::<Level>().scene {
            load_scene(&mut fresh, handle)?;
        }
        let (present, loaded) = (by_number(world), by_number(&fresh));
        let (pairs, living, objects, joints, missing, dead_ids) = Default::default();
        let mut twins = Self { fresh, pairs, living, objects, joints, missing, dead_ids };

        let mut listed = Vec::new();
        for layer in &scene.layers {
            layer.objects.iter().for_each(|object| flatten(object, layer.included_from.as_deref(), &mut listed));
        }
        let end = loaded.keys().last().map_or(0, |last| last + 1).max(listed.len());
        for number in 0..end {
            let (origin, id) = match listed.get(number) {
                Some(&(object, None)) => (Origin::Object(object), object.id.as_ref().map(ToString::to_string)),
                Some(&(object, Some(map))) => (Origin::Elsewhere, object.id.as_ref().map(|id| format!("{map}#{id}"))),
                None if number + scene.joints.len() >= end => (Origin::Joint, None),
                None => (Origin::Elsewhere, None),
            };
            let (entity, fresh) = (present.get(&number).copied(), loaded.get(&number).copied());
            // One that its actor despawns at once stays in the file.
            let slot = if fresh.is_some() { entity } else { Some(Entity::PLACEHOLDER) };
            match origin {
                Origin::Object(_) => twins.objects.push(slot),
                Origin::Joint => twins.joints.push(slot),
                _ => {}
            }
            match (entity, fresh, origin) {
                (Some(entity), Some(fresh), _) => twins.pair(entity, Twin { origin, fresh, id }),
                (None, Some(fresh), Origin::Elsewhere) => twins.missing.push(fresh),
                (None, Some(_), _) => twins.dead_ids.extend(id),
                _ => {}
            }
        }
        twins.pair_new_objects(world, scene, listed.len())?;
        Ok(twins)
    }

    fn pair_new_objects(&mut self, world: &World, scene: &Scene, listed: usize) -> Result<(), Error> {
        for (entity, origin) in world.query::<(Entity, &FromScene)>() {
            let Some(layer) = origin.layer.filter(|_| !self.pairs.contains_key(&entity)) else { continue };
            let is_tiles =
                origin.prefab.is_none() && scene.layers.get(layer as usize).is_some_and(|it| it.map.is_some());
            let copied_with_its_prefab = origin.number.is_some_and(|number| number as usize >= listed);
            if is_tiles || copied_with_its_prefab {
                continue;
            }
            let position = world.get::<Transform>(entity).copied().unwrap_or_default().position;
            let fresh = match origin.prefab {
                Some(prefab) => spawn_prefab(&mut self.fresh, &prefab, position)?,
                None => self.fresh.spawn((Transform::at(position),)),
            };
            self.pair(entity, Twin { origin: Origin::New, fresh, id: None });
        }
        Ok(())
    }

    fn pair(&mut self, entity: Entity, twin: Twin<'a>) {
        self.living.insert(twin.fresh, entity);
        self.pairs.insert(entity, twin);
    }

    /// Whether the file has, or will have, an object for the entity.
    pub(super) fn is_object(&self, entity: Entity) -> bool {
        self.pairs.get(&entity).is_some_and(|twin| matches!(twin.origin, Origin::Object(_) | Origin::New))
    }
}

/// Of copies with one number, the first counts.
fn by_number(world: &World) -> BTreeMap<usize, Entity> {
    let mut numbered = BTreeMap::new();
    for (entity, origin) in world.query::<(Entity, &FromScene)>() {
        origin.number.into_iter().for_each(|number| _ = numbered.entry(number as usize).or_insert(entity));
    }
    numbered
}

fn flatten<'a>(object: &'a SceneObject, map: Option<&'a str>, out: &mut Vec<(&'a SceneObject, Option<&'a str>)>) {
    out.push((object, map));
    object.children.iter().for_each(|child| flatten(child, map, out));
}
