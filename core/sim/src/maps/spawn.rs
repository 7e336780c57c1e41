//! From a map's layers to entities.

use std::collections::BTreeMap;

use verbatick_ecs::{Entity, MAX_ENTITIES, Name, Value, World};
use verbatick_math::Vec2;

use super::{MapContent, MapLayer, MapPart, MapRole, TileLayer};
use crate::{Assets, Error, FromScene, Handle, Level, ObjectId, Scene, SceneLayer, Sprite, Transform, suggest};

/// Makes a layer's entity, and describes its `objects`. Every object of the level must have its entity already.
pub(crate) fn spawn_layer(
    world: &mut World,
    (handle, scene): (Handle<Scene>, &Scene),
    index: u32,
    objects: &[Entity],
) -> Result<(), String> {
    let content = &scene.layers[index as usize];
    let Some(layer) = &content.map else { return Ok(()) };
    if world.len() >= MAX_ENTITIES {
        return Err(format!("a world has at most {MAX_ENTITIES} entities"));
    }
    let (role, size) = match layer.content {
        MapContent::Map { bounds, .. } => (MapRole::Map, bounds.size()),
        _ => (MapRole::Layer, Vec2::ZERO),
    };
    let (class, properties) = (layer.class.as_str().into(), layer.properties.clone());
    let part = MapPart { role, layer: index, class, size, shape: None, properties };
    let entity = world.spawn((Name::new(&content.name), FromScene::default(), Transform::at(layer.offset), part));

    let MapLayer { visible, tint, blend, .. } = *layer;
    let sprite = Sprite { visible, layer: index as i32, anchor: Vec2::ZERO, ..Sprite::default() };
    match layer.content {
        MapContent::Map { bounds, background: Some(tint) } if !bounds.is_empty() => {
            world.insert(entity, Sprite { tint, size: Some(size), anchor: -bounds.min / size, ..sprite });
        }
        MapContent::Image { image, source, size } => {
            world.insert(entity, Sprite { image: Some(image), source, size, tint, blend, ..sprite });
        }
        MapContent::Tiles(_) => {
            let source = Some((handle, index));
            world.insert(entity, TileLayer { visible, tint, blend, layer: sprite.layer, source, ..Default::default() });
        }
        _ => {}
    }
    describe_objects(world, (content, layer), index, objects);
    if layer.parallax.has_effect() {
        objects.iter().chain([&entity]).for_each(|drawn| _ = world.insert(*drawn, layer.parallax));
    }
    if scene.layers[index as usize + 1..].iter().all(|later| later.map.is_none()) {
        resolve_references(world, scene);
    }
    Ok(())
}

fn describe_objects(world: &mut World, (content, map): (&SceneLayer, &MapLayer), layer: u32, entities: &[Entity]) {
    let shapes = if let MapContent::Objects(shapes) = &map.content { shapes.as_slice() } else { &[] };
    for (index, (object, entity)) in content.objects.iter().zip(entities).enumerate() {
        let (class, shape) = (object.prefab.as_str().into(), shapes.get(index).cloned().flatten());
        let properties = object.properties.iter().cloned().collect();
        world.insert(*entity, MapPart { role: MapRole::Object, layer, class, size: object.size, shape, properties });
    }
}

/// Each map of a level has ids of its own.
fn resolve_references(world: &mut World, scene: &Scene) {
    let map_of =
        |part: &MapPart| scene.layers.get(part.layer as usize).and_then(|layer| layer.included_from.as_deref());
    let mut ids = BTreeMap::<_, BTreeMap<_, _>>::new();
    for (entity, from, part) in world.query::<(Entity, &FromScene, &MapPart)>() {
        ids.entry(map_of(part)).or_default().extend(from.id.as_ref().map(|id| (id.to_string(), entity)));
    }
    for part in world.query_mut::<&mut MapPart>().with::<FromScene>() {
        let Some(ids) = ids.get(&map_of(part)) else { continue };
        part.properties = part.properties.iter().map(|(name, value)| (name.into(), linked(value, ids))).collect();
    }
}

/// A reference to an object that is not in the level becomes null.
fn linked(value: &Value, ids: &BTreeMap<String, Entity>) -> Value {
    match (value, value.as_str()) {
        (Value::Tagged(..), Some(id)) if *value == ObjectId::Text(id.into()).to_reference() => {
            ids.get(id).map_or(Value::Unit, |entity| (*entity).into())
        }
        (Value::List(items), _) => Value::List(items.iter().map(|item| linked(item, ids)).collect()),
        (Value::Map(entries), _) => {
            Value::Map(entries.iter().map(|(key, value)| (key.clone(), linked(value, ids))).collect())
        }
        _ => value.clone(),
    }
}

/// Shows or hides every layer of the level that has this name: its tiles, its image, its objects' sprites, and the
/// layers of the group or map that it holds. Colliders stay.
pub fn show_layer(world: &mut World, name: &str, visible: bool) -> Result<(), Error> {
    let scene = world.resource::<Level>().scene.map(|scene| world.resource::<Assets>().scene(scene)).transpose()?;
    let layers = scene.as_ref().map_or(&[][..], |scene| &scene.layers);
    let named = || (0_u32..).zip(layers).filter(|(_, layer)| layer.name == name);
    // A map's own entity has a name too, which one of its layers may share.
    let is_whole = |layer: &SceneLayer| matches!(&layer.map, Some(MapLayer { content: MapContent::Map { .. }, .. }));
    let only_wholes = named().all(|(_, layer)| is_whole(layer));
    let span = |(index, layer): (u32, &SceneLayer)| match &layer.map {
        Some(map) => index..=index.saturating_add(map.inner_layers),
        None => {
            let included = layers[..index as usize].iter().rev().take_while(|layer| layer.included_from.is_some());
            index - included.count() as u32..=index
        }
    };
    let spans: Vec<_> = named().filter(|(_, layer)| only_wholes || !is_whole(layer)).map(span).collect();
    if spans.is_empty() {
        let hint = suggest(name, layers.iter().map(|layer| layer.name.as_str()));
        return Err(Error::invalid(format!("no layer {name:?}{hint}")));
    }
    let members = world.query_mut::<(&FromScene, Option<&MapPart>, Option<&mut Sprite>, Option<&mut TileLayer>)>();
    for (from, part, sprite, tiles) in members {
        let layer = from.layer.or(part.map(|part| part.layer));
        if layer.is_some_and(|layer| spans.iter().any(|span| span.contains(&layer))) {
            sprite.into_iter().for_each(|sprite| sprite.visible = visible);
            tiles.into_iter().for_each(|tiles| tiles.visible = visible);
        }
    }
    Ok(())
}
