//! From a level's description to its entities.

use verbatick_ecs::{Entity, Name, Value, World};
use verbatick_math::{Vec2, vec2};

use super::plan::{Placed, Plan};
use super::reference::resolved;
use super::resources::set_resources;
use super::{Actor, Actors, Background, FromScene, Prefab, Scene, SceneJoint, SceneObject};
use crate::machine::Machines;
use crate::maps::spawn_layer;
use crate::states::Declared;
use crate::{
    Animation, Assets, Body, BodyKind, Collider, Handle, Joint, MachineState, Problem, Sheet, Sprite, Transform,
};

type Source<'a> = (Handle<Scene>, &'a Scene);

pub(super) fn spawn_level(world: &mut World, source @ (_, scene): Source, problems: &mut Vec<Problem>) {
    let problem = |position, path, cause: String| Problem { position, path, ..Problem::new(&scene.file, cause) };
    if let Some(Err(cause)) = scene.background.as_ref().map(|background| spawn_background(world, scene, background)) {
        problems.push(problem(None, "background".into(), cause));
    }
    let layers = (0..).zip(&scene.layers);
    let roots = layers.clone().flat_map(|(layer, content)| {
        content.objects.iter().enumerate().map(move |(index, object)| (layer, index, object))
    });
    let plan = match Plan::place(world, scene, roots, true) {
        Ok(plan) => plan,
        Err(problem) => return problems.push(problem),
    };
    // Before the actors, so that those can read the resources and the tiles.
    set_resources(world, scene, &plan, problems);
    let mut roots = vec![Vec::new(); scene.layers.len()];
    for placed in plan.placed.iter().filter(|placed| world.parent(placed.entity).is_none()) {
        roots[placed.layer as usize].push(placed.entity);
    }
    for (layer, _) in layers.filter(|(_, content)| content.map.is_some()) {
        if let Err(cause) = spawn_layer(world, source, layer, &roots[layer as usize]) {
            problems.push(problem(None, format!("layers[{layer}]"), cause));
        }
    }
    finish_objects(world, source, &plan, problems);
    for (index, joint) in scene.joints.iter().enumerate() {
        if let Err(cause) = spawn_joint(world, joint, &plan, plan.placed.len() + index) {
            problems.push(problem(joint.place, format!("joints[{index}]"), cause));
        }
    }
}

pub(super) fn spawn_one(
    world: &mut World,
    source: Source,
    (object, layer): (&SceneObject, u32),
    problems: &mut Vec<Problem>,
) -> Entity {
    match Plan::place(world, source.1, std::iter::once((layer, 0, object)), false) {
        Ok(plan) => {
            finish_objects(world, source, &plan, problems);
            plan.placed[0].entity
        }
        Err(problem) => {
            problems.push(problem);
            Entity::PLACEHOLDER
        }
    }
}

fn finish_objects(world: &mut World, source: Source, plan: &Plan, problems: &mut Vec<Problem>) {
    /// A prefab's mistake is found again for each of its objects.
    const MOST_PROBLEMS: usize = 1_000;

    for number in 0..plan.placed.len() {
        let mut causes = Vec::new();
        let outcome = finish_object(world, source, (plan, number), &mut causes);
        problems.extend(causes.into_iter().chain(outcome.err()).map(|cause| plan.problem(number, cause)));
        if problems.len() >= MOST_PROBLEMS {
            return;
        }
    }
}

fn spawn_joint(world: &mut World, given: &SceneJoint, plan: &Plan, number: usize) -> Result<(), String> {
    let body = |id: &String| {
        let found = Some(plan.find(id, None, world)?);
        let found = found.filter(|object| world.has::<Body>(*object) || world.has::<Collider>(*object));
        found.ok_or_else(|| format!("the object {id:?} has no body"))
    };
    let joint = Joint { a: given.a.as_ref().map(body).transpose()?, b: body(&given.b)?, ..given.joint };
    let origin = FromScene { number: Some(number as u32), ..FromScene::default() };
    let entity = world.spawn((Name::new(given.name.as_deref().unwrap_or("joint")), origin, joint));
    set_components(world, entity, (&[], &given.components), (plan, None))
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
    let frame = sheet.frame_size(background.cell);
    let reach = (ENDLESS / frame).ceil() * frame;
    let span = |extent: Option<f32>, reach: f32| extent.map_or((-reach, 2.0 * reach), |extent| (0.0, extent));
    let ((x, width), (y, height)) = (span(scene.width, reach.x), span(scene.height, reach.y));
    let sprite = sheet.sprite(background.cell).tiled_over(vec2(width, height));
    let sprite = sprite.with_anchor(Vec2::ZERO).with_layer(-1);
    world.spawn((Name::new("background"), FromScene::default(), Transform::at(vec2(x, y)), sprite));
    Ok(())
}

fn finish_object(
    world: &mut World,
    source: Source,
    (plan, number): (&Plan, usize),
    problems: &mut Vec<String>,
) -> Result<(), String> {
    let Placed { object, prefab, entity, layer, .. } = plan.placed[number];
    // An earlier actor may have despawned it.
    if !world.contains(entity) {
        return Ok(());
    }
    let none = Prefab::default();
    let prefab = prefab.unwrap_or(&none);
    add_sprite(world, source, entity, (object, prefab))?;
    add_body(world, entity, (object, prefab))?;

    let actor = prefab.actor.as_ref().and_then(|name| world.resource::<Actors>().0.get(name.as_str()).copied());
    if let Some(finish) = actor {
        let find = |id: &str, world: &World| plan.find(id, Some(number), world);
        finish(&mut Actor { world, entity, object, problems, find: &find });
    }
    // After the actor, which may have made the sprite, and may have chosen another layer.
    if let Some(sprite) = world.get_mut::<Sprite>(entity).filter(|sprite| sprite.layer == 0) {
        sprite.layer = layer as i32;
    }
    // Last, so that what the file says of one object wins over what the actor gives them all.
    set_components(world, entity, (&prefab.without, &prefab.components), (plan, Some(number)))?;
    set_components(world, entity, (&object.without, &object.components), (plan, Some(number)))?;

    let assets = world.resource::<Assets>();
    if assets.vocabulary.ignore_unknown {
        // Machines, and the sheets that no level has, are in the code of a game that is not here.
        if world.get::<Animation>(entity).is_some_and(|animation| assets.sheet(animation.sheet()).is_err()) {
            world.remove::<Animation>(entity);
        }
        world.remove::<MachineState>(entity);
    } else {
        Declared::check_scope(world, entity).map_err(|cause| format!("components.scoped: {cause}"))?;
    }
    if let Some(state) = world.get::<MachineState>(entity) {
        world.resource::<Machines>().find(state)?;
    }
    Ok(())
}

fn add_sprite(
    world: &mut World,
    (handle, scene): Source,
    entity: Entity,
    (object, prefab): (&SceneObject, &Prefab),
) -> Result<(), String> {
    let Some(sheet_name) = &prefab.sheet else {
        object.sprite.iter().for_each(|sprite| _ = world.insert(entity, sprite.clone()));
        return Ok(());
    };
    let sheet = find_sheet(scene, sheet_name)?;
    world.insert(entity, sheet.sprite([0, 0]).tiled_over(object.size));
    if let Some(clip) = &prefab.clip {
        world.insert(entity, Animation::new(format!("{}#{sheet_name}", handle.name()).as_str(), clip));
    }
    Ok(())
}

fn add_body(world: &mut World, entity: Entity, (object, prefab): (&SceneObject, &Prefab)) -> Result<(), String> {
    if let Some(mut body) = prefab.body {
        if object.path.is_some() {
            body.kind = BodyKind::Kinematic;
        }
        world.insert(entity, body);
    }
    if let Some(mut collider) = prefab.collider.as_ref().or(object.collider.as_ref()).cloned() {
        let own = object.collider.as_ref().map(|own| own.shape.clone());
        collider.shape = own.or_else(|| prefab.form.at_size(object.size)).unwrap_or(collider.shape);
        collider.shape.check().map_err(|error| error.to_string())?;
        world.insert(entity, collider);
    }
    for part in &prefab.parts {
        let child = world.spawn(part.clone());
        world.set_parent(child, Some(entity)).map_err(|error| error.to_string())?;
    }
    object.path.iter().for_each(|path| _ = world.insert(entity, path.clone()));
    object.trigger.iter().for_each(|trigger| _ = world.insert(entity, trigger.clone()));
    Ok(())
}

fn set_components(
    world: &mut World,
    entity: Entity,
    (without, components): (&[String], &[(String, Value)]),
    (plan, from): (&Plan, Option<usize>),
) -> Result<(), String> {
    let takes =
        |world: &World, name| world.contains(entity) && world.resource::<Assets>().vocabulary.has_component(name);
    for name in without {
        if takes(world, name) {
            world.remove_named(entity, name).map_err(|error| format!("without: {error}"))?;
        }
    }
    for (name, value) in components {
        if takes(world, name) {
            let value = resolved(value, &|id| plan.find(id, from, world));
            let set =
                value.and_then(|value| world.merge_value(entity, name, &value).map_err(|error| error.to_string()));
            set.map_err(|cause| format!("components.{name}: {cause}"))?;
        }
    }
    Ok(())
}
