//! The wgpu backend from a world to a submission, beside a bare wgpu program; and what it holds over many frames.

use bench_harness::{Report, cpu_ms, interleave};
use serde_json::json;
use verbatick_backend::{Backend, Preparer};
use verbatick_backend_wgpu::WgpuBackend;
use verbatick_core::{
    AssetError, AssetSource, Emitter, FrameBuilder, Game, ParticleEffect, Problem, Scene, Sim, Sprite, TickInput,
    Transform, Vocabulary,
};
use verbatick_draw::{Color, Image};
use verbatick_ecs::Query;
use verbatick_math::{Rng, UVec2, Vec2, uvec2, vec2};

use crate::ROUNDS;
use crate::bare::{Bare, Placed};
use crate::contenders::{HEIGHT, WIDTH};

#[global_allocator]
static HEAP: peak_alloc::PeakAlloc = peak_alloc::PeakAlloc;

const IMAGES: u32 = 16;

/// Images of 16 to 2,048 pixels a side, named by number.
struct Squares;

impl AssetSource for Squares {
    fn image(&self, name: &str) -> Result<Image, AssetError> {
        let number: u8 = name.parse().unwrap();
        let side = 16 << (number % 8);
        Ok(Image::from_fn(side, side, |x, y| Color::rgb(x as u8, y as u8, 16 * number)).unwrap())
    }

    fn scene(&self, name: &str, _: &Vocabulary) -> Result<Scene, AssetError> {
        Err(Problem::new(name, "there are no scenes").into())
    }
}

/// Sprites that move, of each image in turn.
struct Crowd {
    sim: Sim,
    builder: FrameBuilder,
    preparer: Preparer,
    gpu: WgpuBackend,
    size: UVec2,
}

/// Each stays in its own band of the screen.
fn drift(mut things: Query<&mut Transform>) {
    for transform in &mut things {
        transform.position.y = (transform.position.y + 0.3) % 60.0 + (transform.position.y / 60.0).floor() * 60.0;
    }
}

impl Crowd {
    fn new(gpu: WgpuBackend, placed: &[Placed], size: UVec2) -> Self {
        let mut sim = Sim::new(&Game::new("crowd", size.x, size.y).assets(Squares).system(drift), 0).unwrap();
        for one in placed {
            let sprite = Sprite::new(one.image.to_string().as_str()).with_size(one.size).with_tint(one.tint);
            sim.world_mut().spawn((Transform::at(one.position), sprite));
        }
        Self { builder: FrameBuilder::new(&sim), sim, preparer: Preparer::new(), gpu, size }
    }

    /// Runs a tick and draws it. Only the way from the world to the submission is timed.
    fn frame(&mut self) -> f64 {
        self.sim.step(&TickInput::default()).unwrap();
        let time = cpu_ms(|| {
            let list = self.builder.build(&self.sim, 0, 0.5).unwrap();
            self.gpu.submit(self.preparer.prepare(&list, self.builder.images(), self.size).unwrap()).unwrap();
            self.builder.recycle(list);
        });
        self.gpu.wait().unwrap();
        time
    }
}

fn scatter(count: u32, size: UVec2) -> Vec<Placed> {
    let mut rng = Rng::new(1);
    let place = |n| {
        let (position, tint) = (vec2(rng.unit(), rng.unit()) * size.as_vec2(), Color::hex(rng.next_u64() as u32));
        Placed { position, angle: 0.0, size: Vec2::splat(8.0), image: n % IMAGES, tint }
    };
    (0..count).map(place).collect()
}

fn open(report: &mut Report, case: &str) -> Option<WgpuBackend> {
    let gpu = report.wants(case).then(WgpuBackend::new)?;
    gpu.inspect_err(|error| report.require(false, &format!("{case}: {error}"))).ok()
}

pub fn submission(report: &mut Report) {
    const CASE: &str = "gpu-sprites";
    let Some(gpu) = open(report, CASE) else { return };
    let size = uvec2(WIDTH, HEIGHT);
    let placed = scatter(100_000, size);
    let (mut crowd, mut bare) = (Crowd::new(gpu, &placed, size), Bare::new(size, placed.len()));
    crowd.frame();
    bare.frame(&placed);
    let [ours, theirs] = interleave(2 * ROUNDS, [&mut || crowd.frame(), &mut || bare.frame(&placed)]);
    report.case(CASE, ours, &[("bare wgpu", theirs)], Some(4.0));

    let counters = crowd.gpu.counters();
    let figures = json!({
        "adapter": crowd.gpu.adapter_name(), "quads": counters.quads, "draw_calls": counters.draw_calls,
        "uploads": counters.uploads, "prepare_ms": counters.prepare_time.as_secs_f64() * 1e3,
        "submit_ms": counters.draw_time.as_secs_f64() * 1e3,
    });
    report.note(CASE, figures);
    report.require(counters.quads >= placed.len(), "every sprite is drawn");
    report.require(counters.draw_calls <= 4, "100,000 sprites take at most 4 draw calls");
    report.require(counters.uploads == 0, "what did not change is not uploaded");
}

/// 100,000 particles from a hundred emitters, beside as many quads from the bare program.
pub fn particles(report: &mut Report) {
    const CASE: &str = "gpu-particles";
    let Some(gpu) = open(report, CASE) else { return };
    let size = uvec2(WIDTH, HEIGHT);
    let placed = scatter(100_000, size);
    let (mut crowd, mut bare) = (Crowd::new(gpu, &[], size), Bare::new(size, placed.len()));
    let effect = ParticleEffect::default().with_life(2.1).with_drag(1.0).with_gravity(vec2(0.0, 20.0));
    for one in &placed[..100] {
        let well_inside = Transform::at(one.position / 2.0 + size.as_vec2() / 4.0);
        crowd.sim.world_mut().spawn((well_inside, Emitter::new(effect.clone(), 480.0)));
    }
    (0..150).for_each(|_| crowd.sim.step(&TickInput::default()).unwrap());
    crowd.frame();
    bare.frame(&placed);
    let [ours, theirs] = interleave(2 * ROUNDS, [&mut || crowd.frame(), &mut || bare.frame(&placed)]);
    report.case(CASE, ours, &[("bare wgpu", theirs)], None);

    let counters = crowd.gpu.counters();
    report.note(CASE, json!({ "quads": counters.quads, "draw_calls": counters.draw_calls }));
    report.require(counters.quads >= placed.len() && counters.draw_calls == 1, "100,000 particles are one draw call");
}

pub fn memory(report: &mut Report) {
    const CASE: &str = "gpu-memory";
    let Some(gpu) = open(report, CASE) else { return };
    let size = uvec2(320, 180);
    let (mut crowd, mut uploads) = (Crowd::new(gpu, &scatter(500, size), size), 0);
    let held =
        |crowd: &Crowd| [HEAP.current_usage(), crowd.gpu.counters().texture_bytes, crowd.gpu.counters().working_bytes];
    (0..200).for_each(|_| _ = crowd.frame());
    let before = held(&crowd);
    for _ in 0..10_000 {
        crowd.frame();
        uploads += crowd.gpu.counters().uploads;
    }
    let after = held(&crowd);
    report.note(CASE, json!({ "heap_textures_buffers": before, "after_10000_frames": after, "uploads": uploads }));
    report.require(uploads == 0 && after.iter().zip(before).all(|(after, before)| *after <= before), "nothing grows");
}
