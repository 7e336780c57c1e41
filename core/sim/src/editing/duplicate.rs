//! Copies an entity through the value tree, so that it works for any component.

use std::collections::BTreeMap;

use verbatick_ecs::{Entity, Value, World};

use crate::{Assets, Error, FromScene, Level, SceneObject};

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
    let listed = objects_listed(world)?;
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
        if let Some(origin) = world.get_mut::<FromScene>(copy) {
            // A prefab's own children come with the prefab, and are no objects of the level.
            let comes_with_prefab = original != root && origin.number.is_some_and(|number| number as usize >= listed);
            (origin.id, origin.number, origin.layer) = (None, None, origin.layer.filter(|_| !comes_with_prefab));
        }
    }
    Ok(copies[&root])
}

/// How many objects the level's file lists, children included.
fn objects_listed(world: &World) -> Result<usize, Error> {
    fn count(objects: &[SceneObject]) -> usize {
        objects.iter().map(|object| 1 + count(&object.children)).sum()
    }

    let Some(level) = world.resource::<Level>().scene else { return Ok(0) };
    Ok(world.resource::<Assets>().scene(level)?.layers.iter().map(|layer| count(&layer.objects)).sum())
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
