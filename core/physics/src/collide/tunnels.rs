//! Contacts look ahead along the motion that a body has before the solver. This catches what the solver then sends
//! somewhere else, fast enough to pass through something.

use verbatick_math::{Vec2, min};

use super::one_way::catches;
use crate::World;
use crate::geometry::{Aabb, Convex, Pose, cast, unrotate};
use crate::store::Loan;

impl World {
    /// Moves each of the `fast` bodies back to the first thing that its middle went into.
    pub(crate) fn undo_tunnelling(&mut self, fast: &[u32]) {
        let setbacks: Loan<_> = fast.iter().filter_map(|&body| Some((body, self.setback(body)?))).collect();
        for (index, setback) in setbacks {
            let body = &mut self.bodies[index];
            body.position = crate::body::in_bounds(body.position - setback);
            body.travel -= setback;
            self.update_bounds(index);
        }
        self.broad.refit();
    }

    fn setback(&self, index: u32) -> Option<Vec2> {
        let body = &self.bodies[index];
        let mut first: Option<((f32, u32, u32), Vec2)> = None;
        for own in self.parts_of(index) {
            let shape = &self.parts[own].shape;
            let path = Aabb::point(body.pose().apply(shape.middle)).swept(-body.travel).grown(0.25 * shape.thickness);
            let mut visit = |other: u32| {
                if let Some((time, motion)) = self.breach(own, other)
                    && first.is_none_or(|(best, _)| (time, own, other) < best)
                {
                    first = Some(((time, own, other), motion * (1.0 - time)));
                }
            };
            if body.bullet {
                self.broad.overlapping(&path, &mut visit);
            } else {
                self.broad.overlapping_scenery(&path, &mut visit);
            }
        }
        first.map(|(_, setback)| setback).filter(|setback| setback.is_finite())
    }

    /// When in the last step part `own` met part `other`, if its middle went on into it, and their relative motion.
    fn breach(&self, own: u32, other: u32) -> Option<(f32, Vec2)> {
        let (mover, wall) = (&self.parts[own], &self.parts[other]);
        let colliders = [mover, wall].map(|part| &self.colliders[part.collider]);
        let (body, obstacle) = (&self.bodies[mover.body], &self.bodies[wall.body]);
        let passes = colliders[0].sensor || colliders[1].sensor || colliders[0].one_way.is_some();
        if passes || (obstacle.bullet && obstacle.is_dynamic()) || !self.may_meet([own, other]) {
            return None;
        }
        let travel = body.travel - obstacle.travel;
        let motion = unrotate(obstacle.rotation, travel);
        let start = obstacle.pose().relative(body.pose()).moved(-motion);
        let (epsilon, slop) = (self.settings.epsilon(), self.settings.slop());

        // A body that merely slides along a surface keeps its middle clear of it.
        let core = Convex::disc(0.25 * mover.shape.thickness);
        let middle = Pose { position: start.apply(mover.shape.middle), ..Pose::default() };
        let deep = cast(&wall.shape, &core, middle, motion, 0.0, epsilon);
        let deep = deep.filter(|impact| impact.time > 0.0 || impact.manifold.gap() > -core.radius)?;
        if let Some(up) = colliders[1].one_way {
            let point = deep.manifold.surface_point(0, core.radius);
            let dropping = self.contact_between([own, other]).is_some_and(|contact| contact.dropping);
            if dropping || !catches(&wall.shape, up, &mover.shape.placed(start), deep.manifold.normal, point, slop) {
                return None;
            }
        }
        let whole = cast(&wall.shape, &mover.shape, start, motion, 0.0, epsilon).filter(|impact| impact.time > 0.0);
        Some((whole.map_or(deep.time, |whole| min(whole.time, deep.time)), travel))
    }
}
