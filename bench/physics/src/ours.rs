use verbatick_physics::{
    BodyDef, BodyId, BodyKind, ColliderDef, JointDef, JointKind, Settings, Shape, Vec2, World, vec2,
};

use crate::engine::{DT, Engine, FRICTION, Form, GRAVITY, Role};

pub struct Ours(pub World);

pub fn shape_of(form: &Form) -> Shape {
    match (form.half, &form.points[..]) {
        (Some(half), _) => Shape::rect(2.0 * half.x, 2.0 * half.y),
        (_, [_]) => Shape::circle(form.radius),
        (_, [_, tip]) => Shape::capsule(2.0 * (tip.x + form.radius), 2.0 * form.radius),
        (_, points) => Shape::polygon(points.iter().copied()),
    }
}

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
        let mut collider = ColliderDef::new(shape_of(form));
        collider.friction = FRICTION;
        collider.mask = u32::from(collides);
        self.0.add_collider(body, &collider).unwrap();
        body
    }

    fn remove(&mut self, body: BodyId) {
        self.0.remove_body(body);
    }

    fn hinge(&mut self, [a, b]: [BodyId; 2], anchors: [Vec2; 2]) {
        let mut def = JointDef::new(JointKind::Revolute, a, b);
        [def.anchor_a, def.anchor_b] = anchors;
        self.0.add_joint(&def).unwrap();
    }

    fn step(&mut self) {
        self.0.step(DT).unwrap();
    }

    fn pose(&self, body: BodyId) -> (Vec2, Vec2) {
        let state = self.0.body(body).unwrap();
        (state.position, Vec2::from_angle(state.angle))
    }
}
