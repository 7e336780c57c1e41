//! Sequences of operations on a world.

use serde::{Deserialize, Serialize};
use verbatick_ecs::{Entity, Name, Registry, World};

use super::Choices;

#[derive(Clone, Serialize, Deserialize)]
struct Count(u8);

#[derive(Clone, Serialize, Deserialize)]
struct Tag;

/// A world that is restored at random, in every way there is, stays the same as one that never is.
pub fn check(bytes: &[u8]) {
    let mut registry = Registry::new();
    registry.component::<Count>("count").component::<Tag>("tag");
    let mut plain = World::new(registry).unwrap();
    let mut restored = plain.clone();
    let (mut choices, mut known) = (Choices(bytes), Vec::new());
    while !choices.0.is_empty() {
        let (operation, number) = (choices.byte() % 14, choices.byte());
        let pair = choices.pick(&known).zip(choices.pick(&known));
        match operation {
            10 => restored.restore_bytes(&restored.to_bytes().unwrap()).unwrap(),
            11 if plain.len() < 500 => restored.restore_value(&restored.to_value().unwrap()).unwrap(),
            12 => {
                let snapshot = restored.snapshot();
                apply(&mut restored, number % 10, number, pair);
                restored.hash().unwrap();
                restored.restore(&snapshot);
            }
            13 => assert_eq!(restored.hash().unwrap(), plain.hash_uncached().unwrap()),
            _ => {
                let made = apply(&mut plain, operation, number, pair);
                assert_eq!(apply(&mut restored, operation, number, pair), made);
                known.extend(made);
            }
        }
    }
    assert_eq!(restored.hash().unwrap(), plain.hash_uncached().unwrap());
    let counted: Vec<_> =
        plain.entities().filter(|entity| plain.has::<Count>(*entity) && !plain.has::<Tag>(*entity)).collect();
    assert!(restored.query::<Entity>().with::<Count>().without::<Tag>().into_iter().eq(counted));
}

fn apply(world: &mut World, operation: u8, number: u8, pair: Option<(Entity, Entity)>) -> Option<Entity> {
    match (operation, pair) {
        (1, Some((entity, _))) => _ = world.despawn(entity),
        (2, Some((entity, _))) => _ = world.insert(entity, Count(number)),
        (3, Some((entity, _))) => _ = world.remove::<Count>(entity),
        (4, Some((entity, _))) => _ = world.insert_bundle(entity, (Tag, Name::new(number.to_string()))),
        (5, Some((child, parent))) => _ = world.set_parent(child, Some(parent).filter(|_| number > 40)),
        (6, _) => world.query_mut::<&mut Count>().without::<Tag>().for_each(|count| count.0 ^= number),
        // Enough to fill pages, and to change how they are packed.
        (7, _) if number > 200 && world.len() < 5_000 => {
            return world.spawn_batch((0..u32::from(number) * 6).map(|_| (Count(1),))).pop();
        }
        (8, _) if number > 200 => {
            let doomed: Vec<_> =
                world.entities().filter(|entity| entity.index() % u32::from(number - 200) != 0).collect();
            doomed.into_iter().for_each(|entity| _ = world.despawn(entity));
        }
        _ => return Some(world.spawn((Count(number), Tag))),
    }
    None
}
