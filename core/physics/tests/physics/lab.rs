//! A world that tests describe in metres, whatever its own units are.

use verbatick_physics::*;

pub(crate) const DT: f32 = 1.0 / 60.0;

/// Runs `test` in metres, and again in pixels.
pub(crate) fn in_both_units(test: impl Fn(Lab)) {
    for scale in [1.0, 50.0] {
        println!("at {scale} units to the metre");
        test(Lab::new(scale));
    }
}

#[derive(Clone)]
pub(crate) struct Lab {
    pub(crate) world: World,
    pub(crate) scale: f32,
    /// Every event so far.
    pub(crate) log: Vec<Event>,
}

impl Lab {
    pub(crate) fn new(scale: f32) -> Self {
        Self { world: World::new(Settings::new(vec2(0.0, 10.0 * scale), scale)).unwrap(), scale, log: Vec::new() }
    }

    pub(crate) fn weightless(mut self) -> Self {
        self.world.set_gravity(Vec2::ZERO).unwrap();
        self
    }

    pub(crate) fn at(&self, x: f32, y: f32) -> Vec2 {
        vec2(x, y) * self.scale
    }

    pub(crate) fn rect(&self, width: f32, height: f32) -> ColliderDef {
        ColliderDef::new(Shape::rect(width * self.scale, height * self.scale))
    }

    pub(crate) fn circle(&self, radius: f32) -> ColliderDef {
        ColliderDef::new(Shape::circle(radius * self.scale))
    }

    pub(crate) fn capsule(&self, width: f32, height: f32) -> ColliderDef {
        ColliderDef::new(Shape::capsule(width * self.scale, height * self.scale))
    }

    pub(crate) fn points(&self, points: &[(f32, f32)]) -> Vec<Vec2> {
        points.iter().map(|&(x, y)| self.at(x, y)).collect()
    }

    pub(crate) fn polygon(&self, points: &[(f32, f32)]) -> ColliderDef {
        ColliderDef::new(Shape::polygon(self.points(points)))
    }

    pub(crate) fn add(&mut self, kind: BodyKind, x: f32, y: f32, collider: &ColliderDef) -> BodyId {
        let body = self.world.add_body(&BodyDef::new(kind).at(self.at(x, y))).unwrap();
        self.world.add_collider(body, collider).unwrap();
        body
    }

    pub(crate) fn dynamic(&mut self, x: f32, y: f32, collider: &ColliderDef) -> BodyId {
        self.add(BodyKind::Dynamic, x, y, collider)
    }

    pub(crate) fn fixed(&mut self, x: f32, y: f32, collider: &ColliderDef) -> BodyId {
        self.add(BodyKind::Static, x, y, collider)
    }

    /// A floor whose top is at y = 0.
    pub(crate) fn ground(&mut self) -> BodyId {
        self.fixed(0.0, 0.5, &self.rect(200.0, 1.0))
    }

    pub(crate) fn edit(&mut self, body: BodyId, change: impl FnOnce(&mut BodyDef)) {
        let def = with(self.world.body_def(body).unwrap(), change);
        self.world.update_body(body, &def).unwrap();
    }

    pub(crate) fn throw(&mut self, body: BodyId, x: f32, y: f32) {
        self.world.set_velocity(body, self.at(x, y), 0.0).unwrap();
    }

    pub(crate) fn run(&mut self, steps: u32) {
        for _ in 0..steps {
            self.world.step(DT).unwrap();
            self.log.extend(self.world.events());
        }
    }

    pub(crate) fn state(&self, body: BodyId) -> BodyState {
        self.world.body(body).unwrap()
    }

    pub(crate) fn position(&self, body: BodyId) -> Vec2 {
        self.state(body).position / self.scale
    }

    pub(crate) fn velocity(&self, body: BodyId) -> Vec2 {
        self.state(body).velocity / self.scale
    }

    pub(crate) fn logged(&self, kind: EventKind) -> Vec<Event> {
        self.log.iter().filter(|event| event.kind == kind).copied().collect()
    }
}

pub(crate) fn slippery(collider: ColliderDef) -> ColliderDef {
    with(collider, |def| def.friction = 0.0)
}

pub(crate) fn one_way(collider: ColliderDef) -> ColliderDef {
    with(collider, |def| def.one_way = true)
}

/// Seeded, and with no files of past failures.
pub(crate) fn cases(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(1);
    proptest::test_runner::Config { cases, rng_seed, failure_persistence: None, ..Default::default() }
}

pub(crate) fn with<T>(mut value: T, change: impl FnOnce(&mut T)) -> T {
    change(&mut value);
    value
}

#[track_caller]
pub(crate) fn near(actual: f32, expected: f32, tolerance: f32) {
    assert!((actual - expected).abs() <= tolerance, "{actual} is not within {tolerance} of {expected}");
}

#[track_caller]
pub(crate) fn near_point(actual: Vec2, x: f32, y: f32, tolerance: f32) {
    assert!(actual.distance(vec2(x, y)) <= tolerance, "{actual} is not within {tolerance} of [{x}, {y}]");
}

pub(crate) fn save(world: &World) -> Vec<u8> {
    bincode::serde::encode_to_vec(world, bincode::config::legacy()).unwrap()
}

pub(crate) fn load(bytes: &[u8]) -> Result<World, bincode::error::DecodeError> {
    bincode::serde::decode_from_slice(bytes, bincode::config::legacy().with_limit::<{ 1 << 26 }>()).map(|read| read.0)
}
