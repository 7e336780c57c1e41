//! Moving a million entities. bevy_ecs skips its change detection, which the others do not pay for either.

use bench_harness::{cpu_ms, interleave};
use bevy_ecs::change_detection::DetectChangesMut;
use bevy_ecs::component::Component;
use bevy_ecs::query::QueryState;
use serde::{Deserialize, Serialize};

use crate::Times;
use crate::components::{Position, Velocity, Worlds, mover, registry};

const ENTITIES: u32 = 1_000_000;
const ROUNDS: usize = 61;
const PASSES: u32 = 4;

type Moving = (&'static mut Position, &'static Velocity);

fn uniform() -> Worlds {
    let mut worlds = Worlds::new(registry());
    (0..ENTITIES).for_each(|number| worlds.spawn(mover(number)));
    worlds
}

/// The time of one pass. An untimed pass comes first, so that each library starts with its own data in the cache.
fn per_pass(mut pass: impl FnMut()) -> f64 {
    pass();
    cpu_ms(|| (0..PASSES).for_each(|_| pass())) / f64::from(PASSES)
}

fn time(
    mut worlds: Worlds,
    ours: fn(&mut verbatick_ecs::World),
    hecs: fn(&mut hecs::World),
    bevy: fn(&mut QueryState<Moving>, &mut bevy_ecs::world::World),
) -> Times {
    let mut query = worlds.bevy.query();
    let times = interleave(
        ROUNDS,
        [&mut || per_pass(|| ours(&mut worlds.ours)), &mut || per_pass(|| hecs(&mut worlds.hecs)), &mut || {
            per_pass(|| bevy(&mut query, &mut worlds.bevy))
        }],
    );
    worlds.assert_same_positions();
    times
}

fn time_for_loops(worlds: Worlds) -> Times {
    time(
        worlds,
        |world| {
            for (position, velocity) in world.query_mut::<Moving>() {
                position.advance(velocity);
            }
        },
        |world| {
            for (position, velocity) in world.query_mut::<Moving>() {
                position.advance(velocity);
            }
        },
        |query, world| {
            for (mut position, velocity) in query.iter_mut(world) {
                position.bypass_change_detection().advance(velocity);
            }
        },
    )
}

pub fn for_loop() -> Times {
    time_for_loops(uniform())
}

pub fn for_each() -> Times {
    time(
        uniform(),
        |world| world.query_mut::<Moving>().for_each(|(position, velocity)| position.advance(velocity)),
        |world| world.query_mut::<Moving>().into_iter().for_each(|(position, velocity)| position.advance(velocity)),
        // Slices are the fastest way through a bevy_ecs table.
        |query, world| {
            for (mut positions, velocities) in query.contiguous_iter_mut(world).expect("the components are in tables") {
                let pairs = positions.bypass_change_detection().iter_mut().zip(velocities);
                pairs.for_each(|(position, velocity)| position.advance(velocity));
            }
        },
    )
}

#[derive(Clone, Copy, Component, Serialize, Deserialize)]
struct Kind<const N: u32>(u32);

/// Twenty kinds take turns, and every other one has a velocity. So no two matches are neighbours in slot order.
pub fn fragmented() -> Times {
    macro_rules! build {
        ($($moving:literal $still:literal),*) => {{
            let mut registry = registry();
            $(registry.component::<Kind<$moving>>(stringify!($moving)).component::<Kind<$still>>(stringify!($still));)*
            let mut worlds = Worlds::new(registry);
            for first in (0..ENTITIES).step_by(20) {$(
                let (position, velocity) = mover(first + $moving);
                worlds.spawn((position, velocity, Kind::<$moving>(first)));
                worlds.spawn((mover(first + $still).0, Kind::<$still>(first)));
            )*}
            worlds
        }};
    }
    time_for_loops(build!(0 1, 2 3, 4 5, 6 7, 8 9, 10 11, 12 13, 14 15, 16 17, 18 19))
}
