//! Our engine behind components, against the bare one.

use bench_harness::{Report, interleave};
use verbatick_core::{Body, Collider, Game, Sim, TickInput, Transform};
use verbatick_ecs::Entity;
use verbatick_math::{Vec2, vec2};

use crate::engine::{Engine, FRICTION, Form, GRAVITY, Role};
use crate::ours::{Ours, shape_of};
use crate::scenes::Scene;

/// A step is a whole tick: the components are compared with the solver and written back, and world transforms derived.
struct Entities(Sim);

impl Engine for Entities {
    type Body = Entity;

    fn new() -> Self {
        let game = Game::new("bench", 200, 120).units_per_metre(1.0).gravity(vec2(0.0, GRAVITY)).sleeping(false);
        Self(Sim::new(&game, 0).unwrap())
    }

    fn add(&mut self, role: Role, position: Vec2, form: &Form, collides: bool) -> Entity {
        let body = if role == Role::Fixed { Body::fixed() } else { Body::dynamic() };
        let collider = Collider::new(shape_of(form)).with_friction(FRICTION).with_filter(1, u32::from(collides));
        self.0.world_mut().spawn((Transform::at(position), body, collider))
    }

    fn remove(&mut self, body: Entity) {
        self.0.world_mut().despawn(body);
    }

    fn hinge(&mut self, [a, b]: [Entity; 2], anchors: [Vec2; 2]) {
        self.0.world_mut().spawn((verbatick_core::Joint::revolute(a, b).with_anchors(anchors[0], anchors[1]),));
    }

    fn step(&mut self) {
        self.0.step(&TickInput::idle()).unwrap();
    }

    fn pose(&self, body: Entity) -> (Vec2, Vec2) {
        let transform = self.0.world().get::<Transform>(body).unwrap();
        (transform.position, Vec2::from_angle(transform.angle))
    }
}

pub fn run(report: &mut Report) {
    let (mut entities, mut bare) = (Scene::pyramids(Entities::new(), 1), Scene::pyramids(Ours::new(), 1));
    let [through, alone] = interleave(30, [&mut || entities.run(10), &mut || bare.run(10)]);
    assert_eq!(entities.top(), bare.top(), "both did the same work");
    report.case("through-ecs", through, &[("bare", alone)], Some(1.15));
}
