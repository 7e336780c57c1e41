//! Pairs each entity of the level with what the file alone would make of it.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};

use verbatick_core::{
    Error, FromScene, Level, ObjectId, Provenance, Scene, SceneObject, Transform, WorldEdit, load_scene,
};
use verbatick_ecs::{Entity, Name, World};
use verbatick_math::Vec2;

/// Where an entity of the level stands in the file.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Origin {
    Object,
    Joint,
    New,
    /// New, with the text of this one among the file's own objects.
    CopyOf(usize),
    /// A prefab's child, or an object of a map: the file has no place for changes to it.
    Elsewhere,
}

pub(super) struct Twin<'a> {
    pub(super) origin: Origin,
    /// What the file says of it before any change, if it is or will be one of the file's own objects.
    pub(super) object: Option<Cow<'a, SceneObject>>,
    pub(super) fresh: Entity,
    /// What the file can call it.
    pub(super) id: Option<String>,
}

impl Twin<'_> {
    pub(super) fn is_new(&self) -> bool {
        matches!(self.origin, Origin::New | Origin::CopyOf(_))
    }
}

pub(super) struct Twins<'a> {
    pub(super) scene: &'a Scene,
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
        let mut twins = Self { scene, fresh, pairs, living, objects, joints, missing, dead_ids };

        let mut listed = Vec::new();
        for layer in &scene.layers {
            layer.objects.iter().for_each(|object| flatten(object, layer.included_from.as_deref(), &mut listed));
        }
        let end = loaded.keys().last().map_or(0, |last| last + 1).max(listed.len());
        let mut own = BTreeMap::new();
        for number in 0..end {
            let (origin, id) = match listed.get(number) {
                Some(&(object, None)) => (Origin::Object, object.id.as_ref().map(ToString::to_string)),
                Some(&(object, Some(map))) => (Origin::Elsewhere, object.id.as_ref().map(|id| format!("{map}#{id}"))),
                None if number + scene.joints.len() >= end => (Origin::Joint, None),
                None => (Origin::Elsewhere, None),
            };
            let (entity, fresh) = (present.get(&number).copied(), loaded.get(&number).copied());
            // One that its actor despawns at once stays in the file.
            let slot = if fresh.is_some() { entity } else { Some(Entity::PLACEHOLDER) };
            let object = listed.get(number).filter(|_| origin == Origin::Object).map(|(object, _)| *object);
            own.extend(object.zip(fresh).map(|(object, fresh)| (number as u32, (twins.objects.len(), object, fresh))));
            match origin {
                Origin::Object => twins.objects.push(slot),
                Origin::Joint => twins.joints.push(slot),
                _ => {}
            }
            match (entity, fresh, origin) {
                (Some(entity), Some(fresh), _) => {
                    twins.pair(entity, Twin { origin, object: object.map(Cow::Borrowed), fresh, id })
                }
                (None, Some(fresh), Origin::Elsewhere) => twins.missing.push(fresh),
                (None, Some(_), _) => twins.dead_ids.extend(id),
                _ => {}
            }
        }
        twins.pair_new_objects(world, &own, listed.len())?;
        Ok(twins)
    }

    /// `own` has each of the file's own objects by its number: its place among them, its description and its twin.
    fn pair_new_objects(
        &mut self,
        world: &World,
        own: &BTreeMap<u32, (usize, &'a SceneObject, Entity)>,
        listed: usize,
    ) -> Result<(), Error> {
        for (entity, origin, provenance) in world.query::<(Entity, &FromScene, Option<&Provenance>)>() {
            let Some(layer) = origin.layer.filter(|_| !self.pairs.contains_key(&entity)) else { continue };
            let is_tiles =
                origin.prefab.is_none() && self.scene.layers.get(layer as usize).is_some_and(|it| it.map.is_some());
            let copied_with_its_prefab = origin.number.is_some_and(|number| number as usize >= listed);
            if is_tiles || copied_with_its_prefab {
                continue;
            }
            let twin = match provenance.and_then(|it| own.get(&it.copy_of?)) {
                Some(&(index, object, original)) => {
                    let fresh = self.copy(original, object)?;
                    Twin { origin: Origin::CopyOf(index), object: Some(Cow::Borrowed(object)), fresh, id: None }
                }
                None => {
                    let mut object = SceneObject::default();
                    object.prefab = origin.prefab.map(|prefab| prefab.to_string()).unwrap_or_default();
                    let position = world.get::<Transform>(entity).copied().unwrap_or_default().position;
                    (object.position, object.size) =
                        provenance.map_or((position, Vec2::ZERO), |it| (it.position, it.size));
                    let usual = self.scene.prefabs.get(&object.prefab).map(|prefab| prefab.size);
                    object.size = usual.filter(|_| object.size == Vec2::ZERO).unwrap_or(object.size);
                    let layer = self.loaded_layer(layer);
                    let fresh = match origin.prefab {
                        Some(_) => object.spawn(&mut self.fresh, layer)?,
                        None => self.fresh.spawn((Transform::at(object.position),)),
                    };
                    self.fresh.get_mut::<FromScene>(fresh).into_iter().for_each(|origin| origin.layer = Some(layer));
                    Twin { origin: Origin::New, object: Some(Cow::Owned(object)), fresh, id: None }
                }
            };
            self.pair_parts(world, entity, twin.fresh);
            self.pair(entity, twin);
        }
        Ok(())
    }

    /// What an object's text would make without its id.
    fn copy(&mut self, original: Entity, object: &SceneObject) -> Result<Entity, Error> {
        let copy = WorldEdit::Duplicate(original).apply(&mut self.fresh)?.unwrap_or(original);
        if matches!(&object.id, Some(ObjectId::Text(id)) if self.fresh.name(copy) == Some(id)) {
            self.fresh.remove::<Name>(copy);
            if !object.prefab.is_empty() {
                self.fresh.insert(copy, Name::new(&object.prefab));
            }
        }
        Ok(copy)
    }

    /// Pairs what a new object's prefab gave it, which has no numbers to go by.
    fn pair_parts(&mut self, world: &World, entity: Entity, twin: Entity) {
        let parts = |world: &World, parent| -> Vec<Entity> {
            let is_part = |child: &Entity| world.get::<FromScene>(*child).is_none_or(|origin| origin.layer.is_none());
            world.children(parent).iter().copied().filter(is_part).collect()
        };
        let mut present = parts(world, entity);
        for fresh in parts(&self.fresh, twin) {
            match present.iter().position(|part| world.name(*part) == self.fresh.name(fresh)) {
                Some(index) => {
                    let part = present.remove(index);
                    self.pair(part, Twin { origin: Origin::Elsewhere, object: None, fresh, id: None });
                    self.pair_parts(world, part, fresh);
                }
                None => self.missing.push(fresh),
            }
        }
    }

    /// The layer that an object of `layer` is in once it is saved. A map's layers stand for the one that includes it.
    pub(super) fn loaded_layer(&self, layer: u32) -> u32 {
        let own = (0..).zip(&self.scene.layers).skip(layer as usize).find(|(_, it)| it.included_from.is_none());
        own.map_or(self.scene.layers.len() as u32, |(index, _)| index)
    }

    /// The world's entity for the parent that the file alone would give it, if that is another than it has: `Some(None)`
    /// if that is gone, or there was none.
    pub(super) fn former_parent(&self, world: &World, entity: Entity) -> Option<Option<Entity>> {
        let fresh = self.fresh.parent(self.pairs[&entity].fresh);
        let former = fresh.and_then(|parent| self.living.get(&parent)).copied();
        (former != world.parent(entity) || former.is_none() != fresh.is_none()).then_some(former)
    }

    fn pair(&mut self, entity: Entity, twin: Twin<'a>) {
        self.living.insert(twin.fresh, entity);
        self.pairs.insert(entity, twin);
    }

    /// Whether the file has, or will have, an object for the entity.
    pub(super) fn is_object(&self, entity: Entity) -> bool {
        self.pairs.get(&entity).is_some_and(|twin| twin.object.is_some())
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
