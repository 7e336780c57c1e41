use rapier2d::prelude::*;
use verbatick_math::{Vec2, vec2};

use crate::engine::{DT, Engine, FRICTION, Form, GRAVITY, Role};

pub struct Rapier(PhysicsWorld);

fn point(point: Vec2) -> Vector {
    Vector::new(point.x, point.y)
}

impl Engine for Rapier {
    type Body = RigidBodyHandle;

    fn new() -> Self {
        let mut world = PhysicsWorld::new();
        world.gravity = point(vec2(0.0, GRAVITY));
        world.integration_parameters.dt = DT;
        world.integration_parameters.num_solver_iterations = 4;
        Self(world)
    }

    fn add(&mut self, role: Role, position: Vec2, form: &Form, collides: bool) -> RigidBodyHandle {
        let body = if role == Role::Fixed { RigidBodyBuilder::fixed() } else { RigidBodyBuilder::dynamic() };
        let collider = match (form.half, &form.points[..]) {
            (Some(half), _) => ColliderBuilder::cuboid(half.x, half.y),
            (_, [_]) => ColliderBuilder::ball(form.radius),
            (_, [_, tip]) => ColliderBuilder::capsule_x(tip.x, form.radius),
            (_, points) => ColliderBuilder::convex_polyline(points.iter().copied().map(point).collect()).unwrap(),
        };
        let groups = if collides { InteractionGroups::all() } else { InteractionGroups::none() };
        let collider = collider.density(1.0).friction(FRICTION).collision_groups(groups);
        self.0.insert(body.translation(point(position)).can_sleep(false), collider).0
    }

    fn remove(&mut self, body: RigidBodyHandle) {
        self.0.remove_body(body);
    }

    fn hinge(&mut self, [a, b]: [RigidBodyHandle; 2], anchors: [Vec2; 2]) {
        let joint = RevoluteJointBuilder::new().local_anchor1(point(anchors[0])).local_anchor2(point(anchors[1]));
        self.0.insert_impulse_joint(a, b, joint);
    }

    fn step(&mut self) {
        self.0.step();
    }

    fn pose(&self, body: RigidBodyHandle) -> (Vec2, Vec2) {
        let pose = self.0.bodies[body].position();
        (vec2(pose.translation.x, pose.translation.y), Vec2::from_angle(pose.rotation.angle()))
    }
}
