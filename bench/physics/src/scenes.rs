//! The scenes, in metres with Y down.

use bench_harness::cpu_ms;
use verbatick_math::{Rng, Vec2, vec2};

use crate::engine::{Engine, Form, Role};
use crate::overlap::overlaps;

/// The milliseconds that a step took on average, and named figures of quality.
pub type Outcome = (f64, Vec<(&'static str, f32)>);

/// An engine, and the moving bodies in it.
pub struct Scene<E: Engine> {
    pub engine: E,
    bodies: Vec<(E::Body, Form)>,
}

impl<E: Engine> Scene<E> {
    fn wall(&mut self, center: Vec2, half: Vec2) {
        self.engine.add(Role::Fixed, center, &Form::rect(half), true);
    }

    fn drop_in(&mut self, position: Vec2, form: Form) {
        self.bodies.push((self.engine.add(Role::Moving, position, &form, true), form));
    }

    pub fn run(&mut self, steps: u32) -> f64 {
        cpu_ms(|| (0..steps).for_each(|_| self.engine.step())) / f64::from(steps)
    }

    fn overlaps(&self) -> [(&'static str, f32); 2] {
        let (mean, most) = overlaps(self.bodies.iter().map(|(body, form)| (form, self.engine.pose(*body))));
        [("mean_overlap_mm", mean), ("max_overlap_mm", most)]
    }

    /// How many bodies are outside a bin of this half width, whose floor is at zero.
    fn escaped(&self, half_width: f32) -> (&'static str, f32) {
        let positions = self.bodies.iter().map(|(body, _)| self.engine.pose(*body).0);
        ("escaped", positions.filter(|at| !(at.x.abs() < half_width && at.y < 0.0)).count() as f32)
    }

    /// Touching 1 m boxes, `base` of them in the bottom row.
    pub fn pyramid(engine: E, base: u32) -> Self {
        let mut scene = Self { engine, bodies: Vec::new() };
        scene.wall(vec2(0.0, 1.0), vec2(base as f32, 1.0));
        for row in 0..base {
            for column in 0..base - row {
                let x = column as f32 + 0.5 * (row + 1) as f32 - 0.5 * base as f32;
                scene.drop_in(vec2(x, -0.5 - row as f32), Form::rect(Vec2::splat(0.5)));
            }
        }
        scene
    }

    fn bin(half_width: f32) -> Self {
        let mut scene = Self { engine: E::new(), bodies: Vec::new() };
        scene.wall(vec2(0.0, 1.0), vec2(half_width + 2.0, 1.0));
        for side in [-1.0, 1.0] {
            scene.wall(vec2(side * (half_width + 1.0), -30.0), vec2(1.0, 30.0));
        }
        scene
    }
}

pub fn pyramid<E: Engine>() -> Outcome {
    let mut scene = Scene::pyramid(E::new(), 100);
    let time = scene.run(300);
    let top = scene.engine.pose(scene.bodies.last().unwrap().0).0;
    (time, [[("top_drift_m", top.x.abs()), ("top_sink_m", top.y + 99.5)], scene.overlaps()].concat())
}

pub fn bin<E: Engine>() -> Outcome {
    let mut scene = Scene::<E>::bin(62.0);
    let mut rng = Rng::new(1);
    for row in 0..50 {
        for column in 0..200 {
            let position = vec2((column as f32 - 99.5) * 0.6 + rng.range(-0.04..0.04), -0.5 - row as f32 * 0.6);
            let half = rng.range(0.20..0.25);
            scene.drop_in(
                position,
                if (row + column) % 2 == 0 { Form::circle(half) } else { Form::rect(Vec2::splat(half)) },
            );
        }
    }
    let time = scene.run(400);
    (time, [&scene.overlaps()[..], &[scene.escaped(62.0)]].concat())
}
