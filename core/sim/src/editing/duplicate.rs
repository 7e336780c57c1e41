//! Copies an entity through the value tree, so that it works for any component.

use std::collections::BTreeMap;

use verbatick_ecs::{Entity, Value, World};
use verbatick_math::Vec2;

use crate::{Assets, Error, FromScene, Level, Provenance, SceneObject, Transform};

pub(super) fn duplicate(world: &mut World, root: Entity) -> Result<Entity, Error> {
    if !world.contains(root) {
        return Err(Error::invalid(format!("there is no entity {root} to copy")));
    }
    let mut originals = vec![root];
    let mut next = 0;
    while let Some(&entity) = originals.get(next) {
        originals.extend(world.children(entity));
        next += 1;
    }
    let copies: BTreeMap<_, _> = originals.iter().map(|original| (*original, world.spawn(()))).collect();
    let scene = world.resource::<Level>().scene.map(|level| world.resource::<Assets>().scene(level)).transpose()?;
    let listed: Vec<_> = scene.iter().flat_map(|scene| scene.listed()).collect();
    for original in originals {
        let (copy, parent) = (copies[&original], world.parent(original));
        world.set_parent(copy, parent.map(|parent| copies.get(&parent).copied().unwrap_or(parent)))?;
        let names = world.components_of(original).filter(|name| !["parent", "children"].contains(name));
        for name in names.collect::<Vec<_>>() {
            if let Some(mut value) = world.get_value(original, name)? {
                relink(&mut value, &copies);
                world.insert_value(copy, name, &value)?;
            }
        }
        let Some(origin) = world.get_mut::<FromScene>(copy) else { continue };
        let (copy_of, object) = (origin.number, origin.number.and_then(|number| listed.get(number as usize)));
        // A prefab's own children come with the prefab, and are no objects of the level.
        let comes_with_prefab = original != root && copy_of.is_some() && object.is_none();
        (origin.id, origin.number, origin.layer) = (None, None, origin.layer.filter(|_| !comes_with_prefab));
        if let Some(&&SceneObject { position, size, .. }) = object {
            world.insert(copy, Provenance { copy_of, position, size });
        }
    }
    let (copy, position) = (copies[&root], world.get::<Transform>(root).copied().unwrap_or_default().position);
    if scene.is_some() && !world.has::<Provenance>(copy) {
        world.insert(copy, Provenance { copy_of: None, position, size: Vec2::ZERO });
    }
    Ok(copy)
}

/// Makes what referred to an original refer to its copy.
fn relink(value: &mut Value, copies: &BTreeMap<Entity, Entity>) {
    if let Some(copy) = value.as_entity().and_then(|entity| copies.get(&entity)) {
        return *value = (*copy).into();
    }
    match value {
        Value::Option(Some(inner)) | Value::Tagged(_, inner) | Value::Variant(_, inner) => relink(inner, copies),
        Value::List(items) => items.iter_mut().for_each(|item| relink(item, copies)),
        Value::Struct(fields) => fields.iter_mut().for_each(|(_, field)| relink(field, copies)),
        Value::Map(entries) => {
            entries.iter_mut().flat_map(|(key, item)| [key, item]).for_each(|part| relink(part, copies));
        }
        _ => {}
    }
}
