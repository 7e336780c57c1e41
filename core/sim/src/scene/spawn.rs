use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use verbatick_ecs::{Entity, Name, World};
use verbatick_math::{Vec2, vec2};

use super::{Actor, Actors, Background, ObjectId, Scene, SceneJoint, SceneObject};
use crate::machine::Machines;
use crate::rules::Design;
use crate::{
    Animation, AssetError, Assets, Body, BodyKind, Collider, Error, Gravity, Handle, Joint, Problem, Sheet, Sprite,
    State, Transform,
};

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
}

/// Marks an entity that goes when another level is loaded. Every object of a level has it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct FromScene {
    /// What the file calls it.
    pub id: Option<ObjectId>,
    /// The index of its layer in the file; absent for what is not an object of the file.
    pub layer: Option<u32>,
}

pub(crate) fn change_level(world: &mut World) -> Result<(), Error> {
    world.resource::<Level>().next.map_or(Ok(()), |next| load_scene(world, next))
}

/// Despawns everything that is marked [`FromScene`], and spawns the level. If it is refused, nothing changes.
pub fn load_scene(world: &mut World, scene: impl Into<Handle<Scene>>) -> Result<(), Error> {
    let handle = scene.into();
    let scene = world.resource::<Assets>().scene(handle)?;
    let before = world.snapshot();
    let problems = replace_level(world, handle, &scene);
    if problems.is_empty() {
        return Ok(());
    }
    world.restore(&before);
    Err(problems.into_iter().collect::<AssetError>().into())
}

pub(crate) fn unload_level(world: &mut World) {
    let old: Vec<_> = world.query::<Entity>().with::<FromScene>().into_iter().collect();
    for entity in old {
        world.despawn(entity);
    }
    *world.resource_mut() = Level::default();
    *world.resource_mut::<Gravity>() = world.resource::<Design>().gravity;
}

fn replace_level(world: &mut World, handle: Handle<Scene>, scene: &Scene) -> Vec<Problem> {
    unload_level(world);
    *world.resource_mut() = Level { scene: Some(handle), width: scene.width, height: scene.height, next: None };
    *world.resource_mut::<Gravity>() = scene.gravity;

    let mut problems = Vec::new();
    let mut report =
        |position, path, cause: String| problems.push(Problem { position, path, ..Problem::new(&scene.file, cause) });
    if let Some(Err(cause)) = scene.background.as_ref().map(|background| spawn_background(world, scene, background)) {
        report(None, "background".into(), cause);
    }
    for (layer, content) in (0..).zip(&scene.layers) {
        for (index, object) in content.objects.iter().enumerate() {
            let mut causes = Vec::new();
            if let Err(cause) = spawn_object(world, (handle, scene), layer, object, &mut causes) {
                causes.push(cause);
            }
            causes
                .into_iter()
                .for_each(|cause| report(object.place, format!("layers[{layer}].objects[{index}]"), cause));
        }
    }
    for (layer, _) in (0..).zip(&scene.layers).filter(|(_, content)| content.map.is_some()) {
        if let Err(cause) = crate::maps::spawn_layer(world, (handle, scene), layer, &[]) {
            report(None, format!("layers[{layer}]"), cause);
        }
    }
    let objects = world.query::<(Entity, &FromScene)>().into_iter().filter(|_| !scene.joints.is_empty());
    let ids = objects.filter_map(|(entity, object)| Some((object.id.as_ref()?.to_string(), entity))).collect();
    for (index, joint) in scene.joints.iter().enumerate() {
        if let Err(cause) = spawn_joint(world, joint, &ids) {
            report(joint.place, format!("joints[{index}]"), cause);
        }
    }
    problems
}

fn spawn_joint(world: &mut World, given: &SceneJoint, ids: &BTreeMap<String, Entity>) -> Result<(), String> {
    let body = |id: &String| {
        let found = ids.get(id).filter(|object| world.has::<Body>(**object) || world.has::<Collider>(**object));
        found.copied().ok_or_else(|| format!("the object {id:?} has no body"))
    };
    let joint = Joint { a: given.a.as_ref().map(body).transpose()?, b: body(&given.b)?, ..given.joint };
    world.spawn((Name::new(given.name.as_deref().unwrap_or("joint")), FromScene::default(), joint));
    Ok(())
}

fn find_sheet<'a>(scene: &'a Scene, name: &str) -> Result<&'a Sheet, String> {
    let sheet = scene.sheets.get(name).ok_or_else(|| format!("no sheet {name:?}"))?;
    sheet.check().map_err(|cause| format!("sheet {name:?}: {cause}"))?;
    Ok(sheet)
}

fn spawn_background(world: &mut World, scene: &Scene, background: &Background) -> Result<(), String> {
    /// How far a background reaches, each way, in a world that has no size. `f32` is still finer than a pixel there.
    const ENDLESS: f32 = 1_000_000.0;

    let sheet = find_sheet(scene, &background.sheet)?;
    let frame = sheet.frame(background.cell);
    let reach = (ENDLESS / frame.size()).ceil() * frame.size();
    let span = |extent: Option<f32>, reach: f32| extent.map_or((-reach, 2.0 * reach), |extent| (0.0, extent));
    let ((x, width), (y, height)) = (span(scene.width, reach.x), span(scene.height, reach.y));
    let sprite = Sprite::new(sheet.image()).with_source(frame).tiled_over(vec2(width, height));
    let sprite = sprite.with_anchor(Vec2::ZERO).with_layer(-1);
    world.spawn((Name::new("background"), FromScene::default(), Transform::at(vec2(x, y)), sprite));
    Ok(())
}

fn spawn_object(
    world: &mut World,
    (handle, scene): (Handle<Scene>, &Scene),
    layer: u32,
    object: &SceneObject,
    problems: &mut Vec<String>,
) -> Result<(), String> {
    let prefab = scene.prefabs.get(&object.prefab).ok_or_else(|| format!("no prefab {:?}", object.prefab))?;
    let name = match &object.id {
        Some(ObjectId::Text(id)) => id,
        _ => &object.prefab,
    };
    let start = object.path.as_ref().and_then(|path| path.points.first()).unwrap_or(&object.position);
    let entity = world.spawn((
        Name::new(name),
        FromScene { id: object.id.clone(), layer: Some(layer) },
        Transform::at(*start).with_angle(object.angle),
    ));

    if let Some(sheet_name) = &prefab.sheet {
        let sheet = find_sheet(scene, sheet_name)?;
        let sprite = Sprite::new(sheet.image()).with_source(sheet.frame([0, 0])).tiled_over(object.size);
        world.insert(entity, sprite);
        if let Some(clip) = &prefab.clip {
            world.insert(entity, Animation::new(format!("{}#{sheet_name}", handle.name()).as_str(), clip));
        }
    }
    if let Some(mut body) = prefab.body {
        if object.path.is_some() {
            body.kind = BodyKind::Kinematic;
        }
        world.insert(entity, body);
    }
    if let Some(collider) = &prefab.collider {
        let mut collider = collider.clone();
        collider.shape = prefab.form.at_size(object.size).unwrap_or(collider.shape);
        collider.shape.check().map_err(|error| error.to_string())?;
        world.insert(entity, collider);
    }
    for part in &prefab.parts {
        let child = world.spawn(part.clone());
        world.set_parent(child, Some(entity)).map_err(|error| error.to_string())?;
    }
    if let Some(path) = &object.path {
        world.insert(entity, path.clone());
    }
    if let Some(trigger) = &object.trigger {
        world.insert(entity, trigger.clone());
    }

    let actor = prefab.actor.as_ref().and_then(|name| world.resource::<Actors>().0.get(name.as_str()).copied());
    if let Some(finish) = actor {
        finish(&mut Actor { world, entity, object, problems });
    }
    // After the actor, which may have made the sprite, and may have chosen another layer.
    if let Some(sprite) = world.get_mut::<Sprite>(entity).filter(|sprite| sprite.layer == 0) {
        sprite.layer = layer as i32;
    }
    // Last, so that what the file says of one object wins over what the actor gives them all.
    for (name, value) in prefab.components.iter().chain(&object.components) {
        if world.contains(entity) && world.resource::<Assets>().vocabulary.has_component(name) {
            world.merge_value(entity, name, value).map_err(|error| format!("components.{name}: {error}"))?;
        }
    }
    let assets = world.resource::<Assets>();
    if assets.vocabulary.ignore_unknown {
        // Machines, and the sheets that no level has, are in the code of a game that is not here.
        if world.get::<Animation>(entity).is_some_and(|animation| assets.sheet(animation.sheet()).is_err()) {
            world.remove::<Animation>(entity);
        }
        world.remove::<State>(entity);
    }
    if let Some(state) = world.get::<State>(entity) {
        world.resource::<Machines>().find(state)?;
    }
    Ok(())
}
