//! A game-like tick on 20,000 entities, in five systems. A quarter of them chase another, found by id. Each tick, 1%
//! die and are replaced, and 2% catch fire or are put out.

use bench_harness::{cpu_ms, interleave};
use bevy_ecs::component::Component;
use serde::{Deserialize, Serialize};

use crate::Times;
use crate::components::{Health, Position, Velocity, checksum, mover, registry, scatter};

const ENTITIES: u32 = 20_000;
const LIFETIME: u32 = 100;
const FUSE: u32 = 50;
const TICKS: u32 = 20;

/// A replacement takes over the seat of the one that died.
#[derive(Clone, Copy, Component, Serialize, Deserialize)]
struct Life {
    seat: u32,
    left: u32,
}

/// Ticks until the entity catches fire or is put out.
#[derive(Clone, Copy, Component, Serialize, Deserialize)]
struct Fuse(u32);

#[derive(Clone, Copy, Component, Serialize, Deserialize)]
struct Chase {
    seat: u32,
}

#[derive(Clone, Copy, Component, Serialize, Deserialize)]
struct Burning(i32);

type Actor = (Position, Velocity, Health, Life, Fuse);

fn actor(seat: u32, left: u32) -> (Actor, Option<Chase>) {
    let (position, velocity) = mover(seat);
    let fuse = Fuse(1 + scatter(seat + ENTITIES) % FUSE);
    let chase = scatter(seat + 2 * ENTITIES).is_multiple_of(4).then(|| Chase { seat: scatter(!seat) % ENTITIES });
    ((position, velocity, Health(1000), Life { seat, left }, fuse), chase)
}

fn first_actors() -> impl Iterator<Item = (Actor, Option<Chase>)> {
    (0..ENTITIES).map(|seat| actor(seat, 1 + scatter(seat) % LIFETIME))
}

fn chaser(
    (position, velocity, health, life, fuse): Actor,
    chase: Chase,
) -> (Position, Velocity, Health, Life, Fuse, Chase) {
    (position, velocity, health, life, fuse, chase)
}

#[inline(always)]
fn toward(from: &Position, to: &Position) -> Velocity {
    Velocity { x: (to.x - from.x) * 0.1, y: (to.y - from.y) * 0.1 }
}

/// Counts down, and starts again from `period` on reaching zero.
#[inline(always)]
fn runs_out(left: &mut u32, period: u32) -> bool {
    *left -= 1;
    if *left == 0 {
        *left = period;
        return true;
    }
    false
}

/// The positions and the total health, which must come out the same in each library.
type Outcome = (u64, i32);

pub fn ticks() -> Times {
    let (mut ours, mut hecs, mut bevy) = (with_ours::Game::new(), with_hecs::Game::new(), with_bevy::Game::new());
    let per_tick = |tick: &mut dyn FnMut()| cpu_ms(|| (0..TICKS).for_each(|_| tick())) / f64::from(TICKS);
    let times = interleave(
        101,
        [&mut || per_tick(&mut || ours.tick()), &mut || per_tick(&mut || hecs.tick()), &mut || {
            per_tick(&mut || bevy.tick())
        }],
    );
    assert_eq!(ours.outcome(), hecs.outcome(), "hecs played another game");
    assert_eq!(ours.outcome(), bevy.outcome(), "bevy_ecs played another game");
    times
}

mod with_ours {
    use verbatick_ecs::{Commands, Entity, Has, Query, Res, ResMut, Schedule, ScheduleBuilder, World};

    use super::*;

    #[derive(Clone, Serialize, Deserialize)]
    struct Seats(Vec<Entity>);

    fn steer(chasers: Query<(&Chase, &Position, &mut Velocity)>, positions: Query<&Position>, seats: Res<Seats>) {
        for (chase, position, velocity) in chasers {
            if let Some(target) = positions.get(seats.0[chase.seat as usize]) {
                *velocity = toward(position, target);
            }
        }
    }

    fn advance(mut movers: Query<(&mut Position, &Velocity)>) {
        movers.for_each(|(position, velocity)| position.advance(velocity));
    }

    fn burn(mut burning: Query<(&mut Health, &Burning)>) {
        burning.for_each(|(health, burning)| health.0 -= burning.0);
    }

    fn ignite(mut fuses: Query<(Entity, &mut Fuse, Has<Burning>)>, mut commands: Commands) {
        fuses.for_each(|(entity, fuse, burning)| {
            if runs_out(&mut fuse.0, FUSE) {
                if burning { commands.remove::<Burning>(entity) } else { commands.insert(entity, Burning(1)) }
            }
        });
    }

    fn replace(lives: Query<(Entity, &mut Life)>, mut seats: ResMut<Seats>, mut commands: Commands) {
        for (entity, life) in lives {
            if runs_out(&mut life.left, LIFETIME) {
                commands.despawn(entity);
                seats.0[life.seat as usize] = match actor(life.seat, LIFETIME) {
                    (actor, Some(chase)) => commands.spawn(chaser(actor, chase)),
                    (actor, None) => commands.spawn(actor),
                };
            }
        }
    }

    pub struct Game(World, Schedule);

    impl Game {
        pub fn new() -> Self {
            let mut registry = registry();
            registry.component::<Life>("life").component::<Fuse>("fuse").component::<Chase>("chase");
            registry.component::<Burning>("burning").resource("seats", Seats(Vec::new()));
            let mut world = World::new(registry).unwrap();
            let seats = first_actors().map(|(actor, chase)| match chase {
                Some(chase) => world.spawn(chaser(actor, chase)),
                None => world.spawn(actor),
            });
            world.resource_mut::<Seats>().0 = seats.collect();
            let mut systems = ScheduleBuilder::new();
            let schedule =
                systems.system(steer).system(advance).system(burn).system(ignite).system(replace).build(&world);
            Self(world, schedule.unwrap())
        }

        pub fn tick(&mut self) {
            self.1.run(&mut self.0).unwrap();
        }

        pub fn outcome(&self) -> Outcome {
            (checksum(self.0.query::<&Position>()), self.0.query::<&Health>().iter().map(|health| health.0).sum())
        }
    }
}

mod with_hecs {
    use hecs::{Entity, World};

    use super::*;

    pub struct Game {
        world: World,
        seats: Vec<Entity>,
        // Plain lists, applied by direct calls, spare hecs the type erasure of its command buffer.
        fuses_out: Vec<(Entity, bool)>,
        dead: Vec<(Entity, u32)>,
    }

    fn spawn(world: &mut World, (actor, chase): (Actor, Option<Chase>)) -> Entity {
        match chase {
            Some(chase) => world.spawn(chaser(actor, chase)),
            None => world.spawn(actor),
        }
    }

    impl Game {
        pub fn new() -> Self {
            let mut world = World::new();
            let seats = first_actors().map(|actor| spawn(&mut world, actor)).collect();
            Self { world, seats, fuses_out: Vec::new(), dead: Vec::new() }
        }

        pub fn tick(&mut self) {
            let Self { world, seats, fuses_out, dead } = self;

            let positions = world.view::<&Position>();
            world.query::<(&Chase, &Position, &mut Velocity)>().iter().for_each(|(chase, position, velocity)| {
                if let Some(target) = positions.get(seats[chase.seat as usize]) {
                    *velocity = toward(position, target);
                }
            });
            drop(positions);

            let movers = world.query_mut::<(&mut Position, &Velocity)>();
            movers.into_iter().for_each(|(position, velocity)| position.advance(velocity));

            world
                .query_mut::<(&mut Health, &Burning)>()
                .into_iter()
                .for_each(|(health, burning)| health.0 -= burning.0);

            world.query_mut::<(Entity, &mut Fuse, Option<&Burning>)>().into_iter().for_each(
                |(entity, fuse, burning)| {
                    if runs_out(&mut fuse.0, FUSE) {
                        fuses_out.push((entity, burning.is_some()));
                    }
                },
            );
            for (entity, burning) in fuses_out.drain(..) {
                if burning {
                    world.remove_one::<Burning>(entity).unwrap();
                } else {
                    world.insert_one(entity, Burning(1)).unwrap();
                }
            }

            world.query_mut::<(Entity, &mut Life)>().into_iter().for_each(|(entity, life)| {
                if runs_out(&mut life.left, LIFETIME) {
                    dead.push((entity, life.seat));
                }
            });
            for (entity, seat) in dead.drain(..) {
                world.despawn(entity).unwrap();
                seats[seat as usize] = spawn(world, actor(seat, LIFETIME));
            }
        }

        pub fn outcome(&mut self) -> Outcome {
            let health = self.world.query_mut::<&Health>().into_iter().map(|health| health.0).sum();
            (checksum(self.world.query_mut::<&Position>()), health)
        }
    }
}

mod with_bevy {
    use bevy_ecs::prelude::*;

    use super::*;

    #[derive(Resource)]
    struct Seats(Vec<Entity>);

    fn steer(mut chasers: Query<(&Chase, &Position, &mut Velocity)>, positions: Query<&Position>, seats: Res<Seats>) {
        chasers.iter_mut().for_each(|(chase, position, mut velocity)| {
            if let Ok(target) = positions.get(seats.0[chase.seat as usize]) {
                *velocity.bypass_change_detection() = toward(position, target);
            }
        });
    }

    fn advance(mut movers: Query<(&mut Position, &Velocity)>) {
        movers.iter_mut().for_each(|(mut position, velocity)| position.bypass_change_detection().advance(velocity));
    }

    fn burn(mut burning: Query<(&mut Health, &Burning)>) {
        burning.iter_mut().for_each(|(mut health, burning)| health.bypass_change_detection().0 -= burning.0);
    }

    fn ignite(mut fuses: Query<(Entity, &mut Fuse, Has<Burning>)>, mut commands: Commands) {
        fuses.iter_mut().for_each(|(entity, mut fuse, burning)| {
            if runs_out(&mut fuse.bypass_change_detection().0, FUSE) {
                let mut entity = commands.entity(entity);
                _ = if burning { entity.remove::<Burning>() } else { entity.insert(Burning(1)) };
            }
        });
    }

    fn replace(mut lives: Query<(Entity, &mut Life)>, mut seats: ResMut<Seats>, mut commands: Commands) {
        lives.iter_mut().for_each(|(entity, mut life)| {
            if runs_out(&mut life.bypass_change_detection().left, LIFETIME) {
                commands.entity(entity).despawn();
                seats.0[life.seat as usize] = match actor(life.seat, LIFETIME) {
                    (actor, Some(chase)) => commands.spawn(chaser(actor, chase)).id(),
                    (actor, None) => commands.spawn(actor).id(),
                };
            }
        });
    }

    pub struct Game(World, Schedule);

    impl Game {
        pub fn new() -> Self {
            let mut world = World::new();
            let seats = first_actors().map(|(actor, chase)| match chase {
                Some(chase) => world.spawn(chaser(actor, chase)).id(),
                None => world.spawn(actor).id(),
            });
            let seats = Seats(seats.collect());
            world.insert_resource(seats);
            let mut schedule = Schedule::default();
            schedule.add_systems((steer, advance, burn, ignite, replace).chain());
            Self(world, schedule)
        }

        pub fn tick(&mut self) {
            self.1.run(&mut self.0);
            self.0.clear_trackers();
        }

        pub fn outcome(&mut self) -> Outcome {
            let health = self.0.query::<&Health>().iter(&self.0).map(|health| health.0).sum();
            (checksum(self.0.query::<&Position>().iter(&self.0)), health)
        }
    }
}
