//! The heap that a world takes.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use bench_harness::Report;
use serde_json::json;

use crate::components::our_world;
use crate::structure::bundles;

thread_local! {
    static LIVE_BYTES: Cell<isize> = const { Cell::new(0) };
}

struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

fn count(change: isize) {
    LIVE_BYTES.set(LIVE_BYTES.get() + change);
}

// SAFETY: each call goes to the system allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        count(layout.size() as isize);
        unsafe { System.alloc(layout) }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        count(layout.size() as isize);
        unsafe { System.alloc_zeroed(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        count(-(layout.size() as isize));
        unsafe { System.dealloc(pointer, layout) }
    }

    unsafe fn realloc(&self, pointer: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        count(size as isize - layout.size() as isize);
        unsafe { System.realloc(pointer, layout, size) }
    }
}

fn bytes_per_entity<W>(new: impl FnOnce() -> W, fill: impl FnOnce(&mut W)) -> f64 {
    let before = LIVE_BYTES.get();
    let mut world = new();
    fill(std::hint::black_box(&mut world));
    ((LIVE_BYTES.get() - before) as f64 / bundles().len() as f64 * 10.0).round() / 10.0
}

/// Bytes for each of 100,000 entities whose components take 20.
pub fn report(report: &Report) {
    let figures = json!({
        "unit": "bytes per entity",
        "ours": bytes_per_entity(our_world, |world| _ = world.spawn_batch(bundles())),
        "hecs": bytes_per_entity(hecs::World::new, |world| _ = world.spawn_batch(bundles())),
        "bevy_ecs": bytes_per_entity(bevy_ecs::world::World::new, |world| _ = world.spawn_batch(bundles())),
    });
    report.note("memory", figures);
}
