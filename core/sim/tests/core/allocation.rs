//! A steady game reuses its memory, so it needs no pools.
#![expect(unsafe_code, reason = "counts allocations")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::backtrace::Backtrace;
use std::cell::Cell;

use serde::{Deserialize, Serialize};
use verbatick_core::{Body, Camera, Collider, Collision, Game, Physics, Shape, Sprite, TickInput, Transform};
use verbatick_ecs::{Added, Changed, Commands, EventReader, Name, Names, Query, Removed, ResMut, Tick, With};
use verbatick_math::{Vec2, vec2};

use crate::{blank, start};

thread_local! {
    static COUNT: Cell<usize> = const { Cell::new(0) };
    static TRACING: Cell<bool> = const { Cell::new(false) };
    static FIRST: Cell<Option<Backtrace>> = const { Cell::new(None) };
}

/// Counts for each thread, since tests run side by side.
struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

// SAFETY: each call goes to the system allocator unchanged. Growing a block goes through `alloc` too.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        let count = COUNT.get() + 1;
        if TRACING.replace(false) {
            FIRST.set(Some(Backtrace::force_capture()));
        }
        COUNT.set(count);
        // SAFETY: passed on from the caller.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        // SAFETY: passed on from the caller.
        unsafe { System.dealloc(pointer, layout) }
    }
}

/// How often `work` allocates.
pub(crate) fn allocations(work: impl FnOnce()) -> usize {
    let before = COUNT.get();
    work();
    COUNT.get() - before
}

/// Fails, showing where the first was, if `work` makes any allocation.
#[track_caller]
pub(crate) fn assert_allocates_nothing(work: impl FnOnce()) {
    FIRST.set(None);
    TRACING.set(true);
    let count = allocations(work);
    TRACING.set(false);
    if let Some(first) = FIRST.take() {
        panic!("{count} allocations, of which the first was at\n{first}");
    }
}

const LANES: u32 = 60;
const WALL: u32 = 1;
const BULLET: u32 = 2;

#[derive(Clone, Serialize, Deserialize)]
struct Bullet;

#[derive(Clone, Default, Serialize, Deserialize)]
struct Tally {
    fired: u32,
    hits: u32,
    gone: u32,
    moves: u32,
    hooked: u32,
    sightings: u32,
}

/// A third of the lanes end at a box, a third at tiles, and a third at a sensor.
fn build_range(mut commands: Commands) {
    commands.spawn((Transform::at(vec2(150.0, 95.0)), Collider::rect(20.0, 200.0)));
    commands.spawn((Transform::at(vec2(140.0, 195.0)), Collider::new(Shape::tiles(Vec2::splat(20.0), 1, [true; 10]))));
    commands.spawn((Transform::at(vec2(150.0, 495.0)), Collider::rect(20.0, 200.0).sensor()));
    let mut drift = Body::kinematic();
    drift.velocity = vec2(-1.0, 0.0);
    let ship = commands.spawn((Name::new("ship"), Transform::at(vec2(-20.0, 0.0)), Sprite::new("ship.png"), drift));
    let gun = commands.spawn((Transform::at(vec2(4.0, 0.0)), Sprite::new("gun.png")));
    commands.set_parent(gun, Some(ship));
}

fn film(names: Names, mut commands: Commands) {
    commands.spawn((Transform::IDENTITY, Camera::following(names.find("ship").unwrap())));
}

fn aim(physics: Physics, mut tally: ResMut<Tally>) {
    tally.sightings += u32::from(physics.cast_ray(vec2(0.0, 5.0), vec2(200.0, 0.0)).is_some());
}

fn fire(tick: Tick, mut commands: Commands) {
    for lane in (0..LANES).filter(|lane| u64::from(lane % 2) == tick.get() % 2) {
        let mut body = Body::dynamic();
        (body.velocity, body.bullet) = (vec2(1_200.0, 0.0), lane % 4 == 0);
        let shape = if lane % 3 == 0 { Collider::rect(4.0, 2.0) } else { Collider::circle(2.0) };
        let at = Transform::at(vec2(0.0, lane as f32 * 10.0));
        commands.spawn((Bullet, at, Sprite::new("bullet.png"), body, shape.with_filter(BULLET, WALL)));
    }
}

fn strike(hits: EventReader<Collision>, bullets: Query<&Bullet>, mut tally: ResMut<Tally>, mut commands: Commands) {
    for hit in hits.iter().filter(|hit| hit.began()) {
        tally.hits += 1;
        commands.despawn(if bullets.contains(hit.a) { hit.a } else { hit.b });
    }
}

fn watch(
    (new, gone): (Query<(), Added<Bullet>>, Removed<Bullet>),
    moved: Query<&Bullet, (Changed<Transform>, With<Body>)>,
    mut tally: ResMut<Tally>,
) {
    tally.fired += new.count() as u32;
    tally.gone += gone.len() as u32;
    tally.moves += moved.count() as u32;
}

fn range() -> Game {
    blank()
        .gravity(Vec2::ZERO)
        .component::<Bullet>("bullet")
        .resource::<Tally>("tally")
        .on_remove::<Bullet>(|world, _, _| world.resource_mut::<Tally>().hooked += 1)
        .startup(build_range)
        .system(aim)
        .system(strike)
        .system(fire)
        .system(watch)
}

#[test]
fn a_steady_stream_of_bullets_allocates_nothing() {
    assert_settles(range());
}

#[test]
fn a_camera_that_follows_allocates_nothing() {
    assert_settles(range().startup(film));
}

fn assert_settles(game: Game) {
    let (mut sim, idle) = (start(game), TickInput::idle());
    let mut play = |ticks| {
        *sim.world_mut().resource_mut() = Tally::default();
        (0..ticks).for_each(|_| _ = sim.step(&idle).and_then(|()| sim.hash()).unwrap());
    };
    assert!(allocations(|| play(200)) > 0);
    assert_allocates_nothing(|| play(200));
    let Tally { fired, hits, gone, moves, hooked, sightings } = *sim.world().resource();
    assert_eq!(sightings, 200);
    assert_eq!([fired, hits, gone, hooked], [200 * LANES / 2; 4]);
    // Each flies at least 120 units, at 20 a tick.
    assert!(moves >= 6 * fired, "{moves}");
}
