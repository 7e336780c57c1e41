//! Pushing bodies from outside.

use verbatick_math::{Vec2, clamp};

use crate::body::in_bounds;
use crate::error::{LIMIT, Result, finite, finite_vector};
use crate::{BodyId, World};

impl World {
    /// Changes a dynamic body's momentum at once, through its centre of mass.
    pub fn apply_impulse(&mut self, id: BodyId, impulse: Vec2) -> Result {
        finite_vector("impulse", impulse)?;
        self.jolt(self.body_index(id)?, impulse, 0.0);
        Ok(())
    }

    /// As [`World::apply_impulse`], at a point of the world, which also turns the body.
    pub fn apply_impulse_at(&mut self, id: BodyId, impulse: Vec2, point: Vec2) -> Result {
        let index = self.body_index(id)?;
        finite_vector("impulse", impulse)?;
        finite_vector("point", point)?;
        self.kick(index, impulse, point);
        Ok(())
    }

    /// Changes a dynamic body's angular momentum at once.
    pub fn apply_angular_impulse(&mut self, id: BodyId, impulse: f32) -> Result {
        finite("impulse", impulse)?;
        self.jolt(self.body_index(id)?, Vec2::ZERO, impulse);
        Ok(())
    }

    /// Pushes a dynamic body through its centre of mass during the next step.
    pub fn apply_force(&mut self, id: BodyId, force: Vec2) -> Result {
        finite_vector("force", force)?;
        self.push(self.body_index(id)?, force, 0.0);
        Ok(())
    }

    /// As [`World::apply_force`], at a point of the world, which also turns the body.
    pub fn apply_force_at(&mut self, id: BodyId, force: Vec2, point: Vec2) -> Result {
        let index = self.body_index(id)?;
        finite_vector("force", force)?;
        finite_vector("point", point)?;
        self.push(index, force, (point - self.bodies[index].center()).perp_dot(force));
        Ok(())
    }

    /// Turns a dynamic body during the next step.
    pub fn apply_torque(&mut self, id: BodyId, torque: f32) -> Result {
        finite("torque", torque)?;
        self.push(self.body_index(id)?, Vec2::ZERO, torque);
        Ok(())
    }

    pub(crate) fn kick(&mut self, index: u32, impulse: Vec2, point: Vec2) {
        self.jolt(index, impulse, (point - self.bodies[index].center()).perp_dot(impulse));
    }

    fn jolt(&mut self, index: u32, linear: Vec2, angular: f32) {
        let body = &mut self.bodies[index];
        if body.is_dynamic() && (linear, angular) != (Vec2::ZERO, 0.0) {
            body.velocity = in_bounds(body.velocity + linear * body.mass.inverse);
            body.spin = clamp(body.spin + angular * body.mass.inverse_inertia, -LIMIT, LIMIT);
            self.disturb(index);
        }
    }

    fn push(&mut self, index: u32, force: Vec2, torque: f32) {
        let body = &mut self.bodies[index];
        if body.is_dynamic() && (force, torque) != (Vec2::ZERO, 0.0) {
            body.force += force;
            body.torque += torque;
            self.disturb(index);
        }
    }
}
