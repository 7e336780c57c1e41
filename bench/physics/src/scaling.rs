//! Our engine against itself: with more threads, with sleeping bodies, and with more bodies.

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use bench_harness::{Report, interleave, wall_ms};
use serde_json::json;
use verbatick_physics::{Settings, World, vec2};

use crate::engine::{Engine, Form, GRAVITY, Role};
use crate::ours::Ours;
use crate::scenes::Scene;

pub fn run(report: &mut Report) {
    for (case, measure) in [("threads", threads as fn(&mut Report)), ("sleepers", sleepers), ("growth", growth)] {
        if report.wants(case) {
            measure(report);
        }
    }
}

fn threads(report: &mut Report) {
    let [mut two, mut one] = [2, 1].map(|threads| {
        let mut scene = Scene::pyramids(Ours::new(), 1);
        scene.engine.0.set_threads(threads);
        move || wall_ms(|| (0..10).for_each(|_| scene.engine.step())) / 10.0
    });
    let [two, one] = interleave(30, [&mut two, &mut one]);
    report.case("threads", two, &[("one thread", one)], Some(1.0 / 1.4));
}

fn sleepers(report: &mut Report) {
    let [mut crowded, mut alone] = [100_000, 0].map(|count| {
        let mut engine = Ours(World::new(Settings::new(vec2(0.0, GRAVITY), 1.0)).unwrap());
        for at in 0..count {
            let (column, shelf) = (at % 1000, 10.0 + (at / 1000) as f32 * 3.0);
            if column == 0 {
                engine.add(Role::Fixed, vec2(0.0, shelf + 0.5), &Form::rect(vec2(800.0, 0.5)), true);
            }
            engine.add(Role::Moving, vec2((column - 500) as f32 * 1.5, shelf - 0.5), &Form::rect(vec2(0.5, 0.5)), true);
        }
        (0..60).for_each(|_| engine.step());
        let awake = |world: &World| world.bodies().filter(|&body| world.body(body).unwrap().awake).count();
        assert_eq!(awake(&engine.0), 0);
        let mut scene = Scene::pyramids(engine, 1);
        let top = scene.engine.0.bodies().last().unwrap();
        move || {
            scene.engine.0.wake(top).unwrap();
            scene.run(10)
        }
    });
    let [crowded, alone] = interleave(30, [&mut crowded, &mut alone]);
    report.case("sleepers", crowded, &[("without", alone)], Some(1.05));
}

/// Ten pyramids against one, so that each body has the same work to do.
fn growth(report: &mut Report) {
    const COUNTS: [u32; 2] = [10, 1];
    let [mut large, mut small] = COUNTS.map(|count| {
        let mut scene = Scene::pyramids(Ours::new(), count);
        move || scene.run(4)
    });
    let [large, small] = interleave(15, [&mut large, &mut small]);
    report.case("growth", large, &[("a tenth of the bodies", small)], Some(13.0));

    // Each gets a new thread, since a step's working memory belongs to its thread.
    let [large, small] = COUNTS.map(|count| {
        let measure = move || {
            let before = IN_USE.load(Relaxed);
            let mut scene = Scene::pyramids(Ours::new(), count);
            scene.run(20);
            IN_USE.load(Relaxed) - before
        };
        std::thread::spawn(measure).join().unwrap()
    });
    report.note("  bytes", json!({ "large": large, "small": small, "ratio": large as f64 / small as f64 }));
    report.require(large <= 11 * small, "ten times the bodies take at most 11 times the memory");
}

static IN_USE: AtomicUsize = AtomicUsize::new(0);

struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

// SAFETY: every call goes to the system allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        IN_USE.fetch_add(layout.size(), Relaxed);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        IN_USE.fetch_sub(layout.size(), Relaxed);
        unsafe { System.dealloc(pointer, layout) }
    }

    unsafe fn realloc(&self, pointer: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        IN_USE.fetch_add(size.wrapping_sub(layout.size()), Relaxed);
        unsafe { System.realloc(pointer, layout, size) }
    }
}
