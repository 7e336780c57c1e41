//! The hierarchy as a flat list, of which only the visible part is ever drawn.

use std::collections::BTreeSet;

use verbatick_ecs::{Entity, Name, Parent, World};

#[derive(Clone, Copy)]
pub(super) struct Row {
    pub(super) entity: Entity,
    pub(super) depth: u8,
}

/// The roots, and what is under those that are `open`.
pub(super) fn tree(world: &World, open: &BTreeSet<Entity>) -> Vec<Row> {
    fn add(rows: &mut Vec<Row>, row: Row, world: &World, open: &BTreeSet<Entity>) {
        rows.push(row);
        if open.contains(&row.entity) {
            for &entity in world.children(row.entity) {
                add(rows, Row { entity, depth: row.depth + 1 }, world, open);
            }
        }
    }

    let mut rows = Vec::with_capacity(world.len());
    for entity in world.query::<Entity>().without::<Parent>() {
        add(&mut rows, Row { entity, depth: 0 }, world, open);
    }
    rows
}

/// The entities that each word fits: as a part of the name, in any case, as the name of a component, or as the id.
pub(super) fn found(world: &World, search: &str) -> Vec<Row> {
    let words = search.split_whitespace().map(|word| {
        let (word, id) = (word.to_lowercase(), word.parse::<Entity>().ok());
        let holders = world.entities_with(&word).unwrap_or_default();
        move |entity: Entity, name: Option<&Name>| {
            name.is_some_and(|name| contains_in_any_case(name.as_str(), &word))
                || holders.binary_search_by_key(&entity.index(), |holder| holder.index()).is_ok()
                || id == Some(entity)
        }
    });
    let words: Vec<_> = words.collect();
    let all = world.query::<(Entity, Option<&Name>)>().into_iter();
    all.filter(|(entity, name)| words.iter().all(|fits| fits(*entity, *name)))
        .map(|(entity, _)| Row { entity, depth: 0 })
        .collect()
}

fn contains_in_any_case(name: &str, lower_case: &str) -> bool {
    match name.is_ascii() {
        true => name.as_bytes().windows(lower_case.len()).any(|part| part.eq_ignore_ascii_case(lower_case.as_bytes())),
        false => name.to_lowercase().contains(lower_case),
    }
}

/// What a row calls an entity: its name, or else a component that says what it is.
pub(crate) fn describe(world: &World, entity: Entity) -> &str {
    const COMMON: [&str; 8] =
        ["body", "children", "collider", "from_scene", "parent", "sprite", "transform", "world_transform"];
    let telling = || world.components_of(entity).find(|name| !COMMON.contains(name) && !name.starts_with("verbatick."));
    world.name(entity).or_else(telling).unwrap_or("entity")
}

/// The entities that [`found`] lists.
pub(crate) fn search(world: &World, words: &str) -> impl Iterator<Item = Entity> + use<> {
    found(world, words).into_iter().map(|row| row.entity)
}
