use verbatick_physics::{BodyDef, BodyId, BodyKind, ColliderDef, Settings, Shape, Vec2, World, vec2};

use crate::engine::{DT, Engine, FRICTION, Form, GRAVITY, Role};

pub struct Ours(pub World);

impl Engine for Ours {
    type Body = BodyId;

    fn new() -> Self {
        let mut settings = Settings::new(vec2(0.0, GRAVITY), 1.0);
        settings.sleeping = false;
        Self(World::new(settings).unwrap())
    }

    fn add(&mut self, role: Role, position: Vec2, form: &Form, collides: bool) -> BodyId {
        let kind = if role == Role::Fixed { BodyKind::Static } else { BodyKind::Dynamic };
        let body = self.0.add_body(&BodyDef::new(kind).at(position)).unwrap();
        let mut collider = ColliderDef::new(match form.half {
            Some(half) => Shape::rect(2.0 * half.x, 2.0 * half.y),
            None => Shape::circle(form.radius),
        });
        collider.friction = FRICTION;
        collider.mask = u32::from(collides);
        self.0.add_collider(body, &collider).unwrap();
        body
    }

    fn step(&mut self) {
        self.0.step(DT).unwrap();
    }

    fn pose(&self, body: BodyId) -> (Vec2, Vec2) {
        let state = self.0.body(body).unwrap();
        (state.position, Vec2::from_angle(state.angle))
    }
}
