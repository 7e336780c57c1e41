use serde::{Deserialize, Serialize};
use verbatick_ecs::{Entity, World};
use verbatick_math::Vec2;

use super::spawn::{spawn_level, spawn_one};
use super::widgets::spawn_as_level;
use super::{ObjectId, Scene, SceneObject};
use crate::rules::Design;
use crate::{AssetError, Assets, Error, Gravity, Handle, Problem, Symbol, suggest};

/// The resource that says which level is in the world, and changes it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Level {
    /// The level, if any is loaded.
    pub scene: Option<Handle<Scene>>,
    /// The world's width, which bounds cameras.
    pub width: Option<f32>,
    /// The world's height, which bounds cameras.
    pub height: Option<f32>,
    next: Option<Handle<Scene>>,
}

impl Level {
    /// Switches to a level near the end of this tick, as [`load_scene`] does. One that is refused fails the tick.
    pub fn load(&mut self, scene: impl Into<Handle<Scene>>) {
        self.next = Some(scene.into());
    }

    /// Starts the present level afresh.
    pub fn reload(&mut self) {
        self.next = self.scene;
    }

    pub(crate) fn reload_unless_leaving(&mut self) {
        self.next = self.next.or(self.scene);
    }
}

/// Marks an entity that goes when another level is loaded. Every object of a level has it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct FromScene {
    /// What the file calls it.
    pub id: Option<ObjectId>,
    /// The index of its layer in the level. It is absent for what is not an object of the level, and saving the level
    /// leaves that out.
    pub layer: Option<u32>,
    /// The prefab that it was made from.
    pub prefab: Option<Symbol>,
    /// Its number among what the level spawned: the objects as the file lists them, each before its children, then
    /// what their prefabs added, then the joints.
    pub number: Option<u32>,
}

impl FromScene {
    /// Makes an entity an object of a layer of the level, which is saved with that.
    pub fn in_layer(layer: u32) -> Self {
        Self { layer: Some(layer), ..Self::default() }
    }
}

pub(crate) fn change_level(world: &mut World) -> Result<(), Error> {
    world.resource::<Level>().next.map_or(Ok(()), |next| load_scene(world, next))
}

/// Despawns everything that is marked [`FromScene`], and spawns the level. If it is refused, nothing changes.
pub fn load_scene(world: &mut World, scene: impl Into<Handle<Scene>>) -> Result<(), Error> {
    let handle = scene.into();
    let scene = world.resource::<Assets>().scene(handle)?;
    let (before, mut problems) = (world.snapshot(), Vec::new());
    despawn_level(world);
    *world.resource_mut() = Level { scene: Some(handle), width: scene.width, height: scene.height, next: None };
    if scene.is_ui() {
        problems.extend(spawn_as_level(world, &scene).err());
    } else {
        *world.resource_mut::<Gravity>() = scene.gravity;
        spawn_level(world, (handle, &scene), &mut problems);
    }
    refuse_if_any(problems).inspect_err(|_| world.restore(&before))?;
    Assets::keep_only(world, Some((handle, scene)));
    Ok(())
}

/// Makes one more object of a prefab of the present level, over its layers. It goes when the level does. If it is
/// refused, it is despawned again.
pub fn spawn_prefab(world: &mut World, prefab: &str, position: Vec2) -> Result<Entity, Error> {
    spawn_in_layer(world, &SceneObject { prefab: prefab.into(), position, ..SceneObject::default() }, None)
}

/// An object with no size takes its prefab's, and one with no layer goes over them all.
pub(crate) fn spawn_in_layer(world: &mut World, object: &SceneObject, layer: Option<u32>) -> Result<Entity, Error> {
    let prefab = &object.prefab;
    let no_level = || Error::invalid(format!("no level is loaded, so there is no prefab {prefab:?}"));
    let handle = world.resource::<Level>().scene.ok_or_else(no_level)?;
    let scene = world.resource::<Assets>().scene(handle)?;
    let usual = scene.prefabs.get(prefab).map(|found| found.size).ok_or_else(|| {
        let hint = suggest(prefab, scene.prefabs.keys().map(String::as_str));
        Error::invalid(format!("{} has no prefab {prefab:?}{hint}", scene.file))
    })?;
    let object = SceneObject { size: if object.size == Vec2::ZERO { usual } else { object.size }, ..object.clone() };
    let (layer, mut problems) = (layer.unwrap_or(scene.layers.len().saturating_sub(1) as u32), Vec::new());
    let entity = spawn_one(world, (handle, &scene), (&object, layer), &mut problems);
    refuse_if_any(problems).map(|()| entity).inspect_err(|_| _ = world.despawn(entity))
}

fn refuse_if_any(problems: Vec<Problem>) -> Result<(), Error> {
    if problems.is_empty() { Ok(()) } else { Err(problems.into_iter().collect::<AssetError>().into()) }
}

/// Despawns everything that is marked [`FromScene`], and leaves the world with no level, no particles and the game's
/// own gravity. Another level that [`Level::load`] has asked for still comes.
pub fn unload_scene(world: &mut World) {
    despawn_level(world);
    Assets::keep_only(world, None);
}

fn despawn_level(world: &mut World) {
    let old: Vec<_> = world.query::<Entity>().with::<FromScene>().into_iter().collect();
    for entity in old {
        world.despawn(entity);
    }
    crate::clear_particles(world);
    let level = world.resource_mut::<Level>();
    *level = Level { next: level.next.filter(|next| Some(*next) != level.scene), ..Level::default() };
    *world.resource_mut::<Gravity>() = world.resource::<Design>().gravity;
}
