//! A steady game reuses its memory.
#![expect(unsafe_code, reason = "counts allocations")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use verbatick_ecs::{Commands, Entity, EventReader, EventWriter, Query, ResMut, ScheduleBuilder, With};

use crate::fixture::*;

thread_local! {
    static ALLOCATED: Cell<usize> = const { Cell::new(0) };
}

struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

// SAFETY: each call goes to the system allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATED.set(ALLOCATED.get() + layout.size());
        // SAFETY: passed on from the caller.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        // SAFETY: passed on from the caller.
        unsafe { System.dealloc(pointer, layout) }
    }
}

pub(crate) fn bytes_allocated(work: impl FnOnce()) -> usize {
    let before = ALLOCATED.get();
    work();
    ALLOCATED.get() - before
}

#[test]
fn a_stream_of_bullets_allocates_nothing() {
    fn fire(mut commands: Commands) {
        (0..20).for_each(|lane| _ = commands.spawn((at(0.0, lane as f32), Number(30), Coin)));
    }
    fn fly(bullets: Query<(Entity, &mut Number)>, mut commands: Commands, mut hits: EventWriter<Hit>) {
        for (bullet, life) in bullets {
            life.0 -= 1;
            if life.0 == 0 {
                commands.despawn(bullet);
                hits.send(Hit(1));
            }
        }
    }
    fn count(hits: EventReader<Hit>, mut score: ResMut<Score>) {
        score.0 += hits.len() as u32;
    }
    let mut world = world();
    let schedule = ScheduleBuilder::new().system(count).system(fire).system(fly).build(&world).unwrap();
    let mut play = || (0..100).for_each(|_| _ = schedule.run(&mut world).and_then(|()| world.hash()).unwrap());
    assert!(bytes_allocated(&mut play) > 0);
    assert_eq!(bytes_allocated(&mut play), 0);
    assert_eq!(world.resource::<Score>().0, 170 * 20);
}

#[test]
fn after_a_snapshot_only_the_pages_that_are_written_are_copied() {
    let mut world = world();
    let entities = world.spawn_batch((0..40_000).map(|number| (Number(number), at(0.0, 0.0))));
    world.insert(entities[20_000], Coin);
    let mut snapshot = None;
    assert!(bytes_allocated(|| snapshot = Some(world.snapshot())) < 4096);
    let write = |mut numbers: Query<(&mut Number, &Position), With<Coin>>| numbers.for_each(|(number, _)| number.0 = 0);
    let schedule = ScheduleBuilder::new().system(write).build(&world).unwrap();
    let page = 4096 * size_of::<Number>();
    assert!((page..page + 1024).contains(&bytes_allocated(|| schedule.run(&mut world).unwrap())));
}
