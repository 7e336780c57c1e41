//! Making entities, and giving them components.

use std::hint::black_box;

use bench_harness::{cpu_ms, interleave};
use bevy_ecs::component::Component;

use crate::Times;
use crate::components::{Health, Position, Velocity, mover, our_world};

const ENTITIES: u32 = 100_000;
const ROUNDS: usize = 41;

pub fn bundles() -> impl ExactSizeIterator<Item = (Position, Velocity, Health)> {
    (0..ENTITIES).map(mover).map(|(position, velocity)| (position, velocity, Health(100)))
}

/// Making and dropping the world is not timed.
fn time_filling<W>(mut world: W, fill: impl FnOnce(&mut W)) -> f64 {
    cpu_ms(|| fill(black_box(&mut world)))
}

/// One entity at a time, into an empty world.
pub fn spawn() -> Times {
    interleave(
        ROUNDS,
        [
            &mut || time_filling(our_world(), |world| bundles().for_each(|bundle| _ = world.spawn(bundle))),
            &mut || time_filling(hecs::World::new(), |world| bundles().for_each(|bundle| _ = world.spawn(bundle))),
            &mut || {
                time_filling(bevy_ecs::world::World::new(), |world| {
                    bundles().for_each(|bundle| _ = world.spawn(bundle))
                })
            },
        ],
    )
}

/// All at once, keeping the ids.
pub fn spawn_batch() -> Times {
    fn keep<T>(ids: Vec<T>) {
        assert_eq!(black_box(ids).len(), ENTITIES as usize);
    }
    interleave(
        ROUNDS,
        [
            &mut || time_filling(our_world(), |world| keep(world.spawn_batch(bundles()))),
            &mut || time_filling(hecs::World::new(), |world| keep(world.spawn_batch(bundles()).collect())),
            &mut || time_filling(bevy_ecs::world::World::new(), |world| keep(world.spawn_batch(bundles()).collect())),
        ],
    )
}

/// The storage that bevy_ecs recommends for a component that comes and goes.
#[derive(Component)]
#[component(storage = "SparseSet")]
struct SparseHealth(i32);

/// Gives every entity a component, and then takes it from each.
pub fn add_remove() -> Times {
    let (mut ours, mut hecs, mut bevy) = (our_world(), hecs::World::new(), bevy_ecs::world::World::new());
    let our_ids = ours.spawn_batch((0..ENTITIES).map(mover));
    let hecs_ids: Vec<_> = hecs.spawn_batch((0..ENTITIES).map(mover)).collect();
    let bevy_ids: Vec<_> = bevy.spawn_batch((0..ENTITIES).map(mover)).collect();
    let check = |taken: i32| assert_eq!(taken, 3 * ENTITIES as i32);
    interleave(
        ROUNDS,
        [
            &mut || {
                cpu_ms(|| {
                    our_ids.iter().for_each(|&id| assert!(ours.insert(id, Health(3))));
                    check(our_ids.iter().map(|&id| ours.remove::<Health>(id).unwrap().0).sum());
                })
            },
            &mut || {
                cpu_ms(|| {
                    hecs_ids.iter().for_each(|&id| hecs.insert_one(id, Health(3)).unwrap());
                    check(hecs_ids.iter().map(|&id| hecs.remove_one::<Health>(id).unwrap().0).sum());
                })
            },
            &mut || {
                cpu_ms(|| {
                    bevy_ids.iter().for_each(|&id| _ = bevy.entity_mut(id).insert(SparseHealth(3)));
                    check(bevy_ids.iter().map(|&id| bevy.entity_mut(id).take::<SparseHealth>().unwrap().0).sum());
                })
            },
        ],
    )
}
