//! Box2D through its C API. Every id passed to it came from the same, living world.

use boxdd_sys::ffi::*;
use verbatick_math::{Vec2, vec2};

use crate::engine::{DT, Engine, FRICTION, Form, GRAVITY, Role};

pub struct Box2d(b2WorldId);

fn point(point: Vec2) -> b2Vec2 {
    b2Vec2 { x: point.x, y: point.y }
}

impl Box2d {
    /// Writes a snapshot into `image` if it fits, and returns its size.
    pub fn snapshot(&self, image: &mut [u8]) -> usize {
        unsafe { b2World_Snapshot(self.0, image.as_mut_ptr(), image.len() as i32) as usize }
    }
}

impl Engine for Box2d {
    type Body = b2BodyId;

    fn new() -> Self {
        unsafe {
            let def = b2WorldDef { gravity: point(vec2(0.0, GRAVITY)), enableSleep: false, ..b2DefaultWorldDef() };
            Self(b2CreateWorld(&def))
        }
    }

    fn add(&mut self, role: Role, position: Vec2, form: &Form, collides: bool) -> b2BodyId {
        unsafe {
            let type_ = if role == Role::Fixed { b2BodyType_b2_staticBody } else { b2BodyType_b2_dynamicBody };
            let body = b2CreateBody(self.0, &b2BodyDef { type_, position: point(position), ..b2DefaultBodyDef() });
            let mut def = b2DefaultShapeDef();
            (def.density, def.material.friction, def.filter.maskBits) = (1.0, FRICTION, collides.into());
            let (points, radius): (Vec<_>, _) = (form.points.iter().copied().map(point).collect(), form.radius);
            match points[..] {
                [center] => b2CreateCircleShape(body, &def, &b2Circle { center, radius }),
                [center1, center2] => b2CreateCapsuleShape(body, &def, &b2Capsule { center1, center2, radius }),
                _ => {
                    let polygon = match form.half {
                        Some(half) => b2MakeBox(half.x, half.y),
                        None => b2MakePolygon(&b2ComputeHull(points.as_ptr(), points.len() as i32), radius),
                    };
                    b2CreatePolygonShape(body, &def, &polygon)
                }
            };
            body
        }
    }

    fn remove(&mut self, body: b2BodyId) {
        unsafe { b2DestroyBody(body) }
    }

    fn hinge(&mut self, bodies: [b2BodyId; 2], anchors: [Vec2; 2]) {
        unsafe {
            let mut def = b2DefaultRevoluteJointDef();
            [def.base.bodyIdA, def.base.bodyIdB] = bodies;
            [def.base.localFrameA.p, def.base.localFrameB.p] = anchors.map(point);
            b2CreateRevoluteJoint(self.0, &def);
        }
    }

    fn step(&mut self) {
        unsafe { b2World_Step(self.0, DT, 4) }
    }

    fn pose(&self, body: b2BodyId) -> (Vec2, Vec2) {
        let transform = unsafe { b2Body_GetTransform(body) };
        (vec2(transform.p.x, transform.p.y), vec2(transform.q.c, transform.q.s))
    }
}

impl Drop for Box2d {
    fn drop(&mut self) {
        unsafe { b2DestroyWorld(self.0) }
    }
}
