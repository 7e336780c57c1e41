//! What a recording pays each tick. The peers have no snapshots or hashes to compare with.

use std::hint::black_box;

use bench_harness::{Report, cpu_ms, interleave};
use serde_json::json;
use verbatick_ecs::{Entity, Snapshot, World};

use crate::components::{Position, our_world, scatter};
use crate::structure::bundles;

struct Recording {
    world: World,
    last: Snapshot,
    moving: Vec<Entity>,
}

impl Recording {
    fn new(entities: usize, pick: impl Fn(&[Entity]) -> Vec<Entity>) -> Self {
        let mut world = our_world();
        let moving = pick(&world.spawn_batch(bundles().take(entities)));
        world.hash().expect("no value is NaN");
        Self { last: world.snapshot(), world, moving }
    }

    /// The time that hashing and keeping a snapshot add to a tick. That includes the pages that the tick has to copy.
    fn tick(&mut self) -> f64 {
        const TICKS: u32 = 10;
        let recorded = cpu_ms(|| {
            for _ in 0..TICKS {
                self.step();
                black_box(self.world.hash().expect("no value is NaN"));
                self.last = self.world.snapshot();
            }
        });
        // The first step copies the shared pages; the rest only write.
        self.step();
        let plain = cpu_ms(|| (0..TICKS).for_each(|_| self.step()));
        self.world.hash().expect("no value is NaN");
        self.last = self.world.snapshot();
        (recorded - plain) / f64::from(TICKS)
    }

    fn step(&mut self) {
        let mut positions = self.world.query_mut::<&mut Position>();
        self.moving.iter().for_each(|&entity| positions.get_mut(entity).expect("it has a position").x += 1.0);
    }
}

pub fn report(report: &mut Report) {
    let scattered = |all: &[Entity]| (0..1000).map(|step| all[(step * 100 + scatter(step) % 100) as usize]).collect();
    let [mut none, mut contiguous, mut scattered, mut all, mut small] = [
        Recording::new(100_000, |_| Vec::new()),
        Recording::new(100_000, |all| all[50_000..51_000].to_vec()),
        Recording::new(100_000, scattered),
        Recording::new(100_000, <[_]>::to_vec),
        Recording::new(10_000, <[_]>::to_vec),
    ];
    let times = interleave(
        31,
        [&mut || none.tick(), &mut || contiguous.tick(), &mut || scattered.tick(), &mut || all.tick(), &mut || {
            small.tick()
        }],
    );
    let [none, contiguous, scattered, all, small] = times.map(|ms| (ms * 1e4).round() / 1e4);
    let figures = json!({
        "unit": "ms for a snapshot and a hash of 100,000 entities",
        "none": none, "contiguous-1%": contiguous, "scattered-1%": scattered, "all": all, "all-of-10,000": small,
    });
    report.note("snapshot", figures);
    report.require(contiguous <= 0.1 * all, "a contiguous 1% of changes costs at most 10% of changing all");
}
