//! What an editor has changed besides the level's entities.

use std::collections::BTreeSet;

use verbatick_core::{Assets, Error, FromScene, Provenance, WorldEdit};
use verbatick_ecs::{Entity, World};

use super::changes::{difference, is_derived, relinked, without_fields};
use super::editor::Editor;

/// They are under `world` in the file.
const WRITTEN_APART: [&str; 2] = ["verbatick.gravity", "verbatick.level"];

impl Editor<'_> {
    pub(super) fn note_resources(&mut self, opened: &World, spawns: &[WorldEdit]) -> Result<(), Error> {
        // What the actors of new objects did to a resource, they will do again.
        let mut base = opened.clone();
        for edit in spawns {
            edit.apply(&mut base)?;
        }
        let (world, vocabulary) = (self.world, self.world.resource::<Assets>().vocabulary());
        let was_of_level = |to: Entity| opened.get::<FromScene>(to).and_then(|origin| origin.number).map(|_| to);
        for name in world.resource_names().filter(|name| !WRITTEN_APART.contains(name)) {
            let (was, now) = (base.resource_value(name)?, world.resource_value(name)?);
            let is_edited = was != now;
            let (was, now) =
                (relinked(&was, &was_of_level), relinked(&now, &|to| self.twins.pairs.get(&to).map(|_| to)));
            let part = now.as_ref().map(|now| difference(was.as_ref(), now));
            let cause = match part {
                _ if was == now && !is_edited => continue,
                Some(part) if was != now => {
                    match vocabulary.check_resource(name, &part).map(|()| self.ids.link(&part, &self.twins)) {
                        Ok((Some(linked), true)) => {
                            self.resources.push((name, linked));
                            continue;
                        }
                        Ok(_) => "it refers to a joint or a prefab's child, which have no id".into(),
                        Err(cause) => cause,
                    }
                }
                _ => "it refers to an entity that is not in the level".into(),
            };
            self.left_out.push(format!("resource {name:?}: {cause}"));
        }
        Ok(())
    }

    /// Names the changes to entities that the game makes by itself, such as its camera.
    pub(super) fn note_strangers(&mut self, opened: &World) -> Result<(), Error> {
        let world = self.world;
        for entity in world.entities().filter(|entity| !self.twins.pairs.contains_key(entity)).collect::<Vec<_>>() {
            let is_new_part = || world.parent(entity).is_some_and(|parent| self.twins.pairs.contains_key(&parent));
            match opened.contains(entity) {
                true if has_changed(entity, opened, world)? => {
                    self.leave_out(entity, "it has changed, and is no object of the file")
                }
                false if world.has::<Provenance>(entity) || is_new_part() => {
                    self.leave_out(entity, "it is a copy of what is no object of the file");
                }
                _ => {}
            }
        }
        for entity in opened.entities().filter(|entity| !world.contains(*entity)) {
            let is_numbered = opened.get::<FromScene>(entity).is_some_and(|origin| origin.number.is_some());
            if !is_numbered && opened.parent(entity).is_none_or(|parent| world.contains(parent)) {
                let name = opened.name(entity).map_or_else(String::new, |name| format!(" {name:?}"));
                self.left_out.push(format!("entity {entity}{name}: it is gone, and is no object of the file"));
            }
        }
        Ok(())
    }
}

fn has_changed(entity: Entity, opened: &World, world: &World) -> Result<bool, Error> {
    let (goes, names) =
        (|path: &str| is_derived(path, entity, world), opened.components_of(entity).chain(world.components_of(entity)));
    for name in names.filter(|name| !goes(name)).collect::<BTreeSet<_>>() {
        let authored = |value| without_fields(value, name, &goes);
        if opened.get_value(entity, name)?.map(authored) != world.get_value(entity, name)?.map(authored) {
            return Ok(true);
        }
    }
    Ok(opened.parent(entity) != world.parent(entity))
}
