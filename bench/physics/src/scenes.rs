//! The scenes, in metres with Y down.

use std::f32::consts::TAU;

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

    /// Where the body that was added last is.
    pub fn top(&self) -> Vec2 {
        self.engine.pose(self.bodies.last().unwrap().0).0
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

    /// Pyramids side by side, each of touching 1 m boxes with 100 in the bottom row.
    pub fn pyramids(engine: E, count: u32) -> Self {
        let mut scene = Self { engine, bodies: Vec::new() };
        for middle in (0..count).map(|pyramid| 120.0 * (pyramid as f32 - 0.5 * (count - 1) as f32)) {
            scene.wall(vec2(middle, 1.0), vec2(60.0, 1.0));
            for row in 0..100 {
                for column in 0..100 - row {
                    let x = middle + column as f32 + 0.5 * (row + 1) as f32 - 50.0;
                    scene.drop_in(vec2(x, -0.5 - row as f32), Form::rect(Vec2::splat(0.5)));
                }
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
    let mut scene = Scene::pyramids(E::new(), 1);
    let time = scene.run(300);
    let top = scene.top();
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

pub fn joints<E: Engine>() -> Outcome {
    const SIDE: usize = 60;
    let mut scene = Scene { engine: E::new(), bodies: Vec::new() };
    let (mut bodies, mut hinges) = (Vec::new(), Vec::new());
    for (row, column) in (0..SIDE * SIDE).map(|at| (at / SIDE, at % SIDE)) {
        let role = if row == 0 && column.abs_diff(SIDE / 2) <= 3 { Role::Fixed } else { Role::Moving };
        let body = scene.engine.add(role, vec2(column as f32, row as f32), &Form::circle(0.4), false);
        for (_, back, half) in
            [(row, SIDE, 0.5 * Vec2::Y), (column, 1, 0.5 * Vec2::X)].into_iter().filter(|link| link.0 > 0)
        {
            hinges.push(([bodies[bodies.len() - back], body], [half, -half]));
        }
        bodies.push(body);
    }
    hinges.iter().for_each(|&(bodies, anchors)| scene.engine.hinge(bodies, anchors));
    let time = scene.run(300);
    let gaps = hinges.iter().map(|(bodies, anchors)| {
        let [a, b] = bodies.map(|body| scene.engine.pose(body));
        (a.0 + a.1.rotate(anchors[0])).distance(b.0 + b.1.rotate(anchors[1]))
    });
    (time, vec![("mean_gap_mm", 1e3 * gaps.sum::<f32>() / hinges.len() as f32)])
}

/// Twenty polygons and capsules fall into a bin on each step. From 5,000 on, the oldest make way for them.
pub fn rain<E: Engine>() -> Outcome {
    const STEPS: usize = 500;
    let mut scene = Scene::<E>::bin(62.0);
    let mut rng = Rng::new(1);
    let time = cpu_ms(|| {
        for step in 0..STEPS {
            for (body, _) in scene.bodies.drain(..scene.bodies.len().saturating_sub(4980)) {
                scene.engine.remove(body);
            }
            for drop in 0..20 {
                let (sides, size) = (rng.range(2..9u32), rng.range(0.2..0.3));
                let corners = (0..sides).map(|corner| Vec2::from_angle(TAU * corner as f32 / sides as f32) * size);
                let form = match sides {
                    2 => Form {
                        points: vec![vec2(-0.5 * size, 0.0), vec2(0.5 * size, 0.0)],
                        radius: 0.5 * size,
                        half: None,
                    },
                    _ => Form { points: corners.collect(), radius: 0.0, half: None },
                };
                // Each place is used once in 30 steps, by when its last drop has fallen clear.
                let place = step % 30 * 20 + drop;
                let position = vec2(
                    ((place % 150) as f32 - 74.5) * 0.8 + rng.range(-0.1..0.1),
                    -12.0 - (place / 150) as f32 * 2.0,
                );
                scene.drop_in(position, form);
            }
            scene.engine.step();
        }
    });
    (time / STEPS as f64, [&scene.overlaps()[..], &[scene.escaped(62.0)]].concat())
}
