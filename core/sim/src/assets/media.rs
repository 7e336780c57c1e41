//! The images, fonts and materials of a run. Only drawing reads them, so they come and go without any record.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex};

use verbatick_draw::{Font, Image, Material};
use verbatick_ecs::World;

use super::{AssetError, AssetSource, Assets, Handle, lock};
use crate::{Level, MapContent, Scene, SceneObject, Symbol};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Kind {
    Image,
    Font,
    Material,
}

pub(super) type Key = (Kind, &'static str);

#[derive(Clone)]
pub(super) enum Medium {
    Image(Image),
    Font(Font),
    Material(Material),
}

pub(crate) struct Media {
    source: Arc<dyn AssetSource>,
    held: Mutex<Held>,
    revision: AtomicU64,
}

#[derive(Default)]
struct Held {
    entries: BTreeMap<Key, Entry>,
    level: Option<Handle<Scene>>,
    /// What that level's file names.
    listed: BTreeSet<Key>,
}

struct Entry {
    loaded: Result<Medium, AssetError>,
    /// Its file's, just before it was first read.
    stamp: Option<u64>,
    /// Whether it has been asked for in the present level.
    wanted: bool,
}

impl Media {
    pub(super) fn new(source: Arc<dyn AssetSource>) -> Self {
        Self { source, held: Mutex::default(), revision: AtomicU64::new(0) }
    }

    /// Changes whenever something has been replaced or let go.
    pub(crate) fn revision(&self) -> u64 {
        self.revision.load(Ordering::Acquire)
    }

    pub(crate) fn image(&self, name: &'static str) -> Result<Image, AssetError> {
        let Medium::Image(image) = self.get((Kind::Image, name))? else { unreachable!("a key has its kind") };
        Ok(image)
    }

    pub(crate) fn font(&self, name: &str) -> Result<Font, AssetError> {
        let Medium::Font(font) = self.get(key(Kind::Font, name))? else { unreachable!("a key has its kind") };
        Ok(font)
    }

    pub(crate) fn material(&self, name: &str) -> Result<Material, AssetError> {
        let Medium::Material(found) = self.get(key(Kind::Material, name))? else { unreachable!("a key has its kind") };
        Ok(found)
    }

    pub(super) fn get(&self, key: Key) -> Result<Medium, AssetError> {
        if let Some(entry) = lock(&self.held).entries.get_mut(&key) {
            entry.wanted = true;
            return entry.loaded.clone();
        }
        // With no lock held, so that threads decode side by side.
        let entry = Entry { stamp: self.source.stamp(key.1), loaded: self.read(key), wanted: true };
        lock(&self.held).entries.entry(key).or_insert(entry).loaded.clone()
    }

    pub(super) fn read(&self, (kind, name): Key) -> Result<Medium, AssetError> {
        match kind {
            Kind::Image => self.source.image(name).map(Medium::Image),
            Kind::Font => self.source.font(name).map(Medium::Font),
            Kind::Material => self.source.material(name).map(Medium::Material),
        }
    }

    pub(super) fn replace(&self, key: Key, medium: Medium) {
        lock(&self.held).entries.get_mut(&key).into_iter().for_each(|entry| entry.loaded = Ok(medium.clone()));
        self.revision.fetch_add(1, Ordering::Release);
    }

    /// Each that is held, with its first stamp and whether it could be read.
    pub(super) fn held(&self) -> BTreeMap<Key, (Option<u64>, bool)> {
        lock(&self.held).entries.iter().map(|(key, entry)| (*key, (entry.stamp, entry.loaded.is_ok()))).collect()
    }

    /// If the world is in another level, lets go of what the last one named and this one does not. What only code asks
    /// for goes after a whole level without it.
    pub(crate) fn follow_level(&self, world: &World) {
        let level = world.resource::<Level>().scene;
        if lock(&self.held).level == level {
            return;
        }
        let listed = present_scene(world).map(|scene| listed_in(&scene)).unwrap_or_default();
        let held = &mut *lock(&self.held);
        held.entries.retain(|key, entry| {
            (std::mem::take(&mut entry.wanted) && !held.listed.contains(key)) || listed.contains(key)
        });
        (held.level, held.listed) = (level, listed);
        self.revision.fetch_add(1, Ordering::Release);
    }
}

fn key(kind: Kind, name: &str) -> Key {
    (kind, Symbol::new(name).as_str())
}

pub(super) fn present_scene(world: &World) -> Option<Arc<Scene>> {
    world.resource::<Assets>().scene(world.resource::<Level>().scene?).ok()
}

/// The images and fonts that a level's file names.
pub(super) fn listed_in(scene: &Scene) -> BTreeSet<Key> {
    let mut images: Vec<_> = scene.sheets.values().flat_map(|sheet| sheet.images()).collect();
    let mut objects: Vec<&SceneObject> = scene.prefabs.values().flat_map(|prefab| &prefab.children).collect();
    for layer in &scene.layers {
        objects.extend(&layer.objects);
        match layer.map.as_ref().map(|map| &map.content) {
            Some(MapContent::Tiles(map)) => images.extend(map.catalog.images().map(|(_, tiles)| tiles.image)),
            Some(MapContent::Image { image, .. }) => images.push(*image),
            _ => {}
        }
    }
    while let Some(object) = objects.pop() {
        images.extend(object.sprite.as_ref().and_then(|sprite| sprite.image));
        objects.extend(&object.children);
    }
    let fonts = scene.fonts.values().map(|file| key(Kind::Font, file));
    images.into_iter().map(|image| (Kind::Image, image.name())).chain(fonts).collect()
}
