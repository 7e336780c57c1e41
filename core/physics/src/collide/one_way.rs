//! Platforms that stop only what comes from their solid side.

use verbatick_math::Vec2;

use crate::contact::Contact;
use crate::error::Result;
use crate::geometry::{Convex, Manifold, Pose};
use crate::{BodyId, World};

/// A surface is on the solid side if it faces within 60° of it.
const FACING: f32 = 0.5;

/// Whether a platform stops `other`, which is not yet resting on it. `normal` points out of the platform at `point`.
/// All are in one frame.
pub(crate) fn catches(platform: &Convex, up: Vec2, other: &Convex, normal: Vec2, point: Vec2, slop: f32) -> bool {
    // What meets a corner must come from above it, or a ball that flies in from the side would be thrown up.
    let on_face = platform.normals().iter().any(|face| face.dot(normal) > 0.9999);
    let axis = if on_face { normal } else { up };
    normal.dot(up) > FACING && axis.dot(other.support(-axis) - point) - other.radius > -2.0 * slop
}

impl World {
    /// Lets a body fall through the one-way platforms that it is on. Returns whether there were any.
    pub fn drop_through(&mut self, body: BodyId) -> Result<bool> {
        let body = self.body_index(body)?;
        let mut dropped = false;
        for (index, side) in self.body_contacts.sorted_pairs(body) {
            let contact = &self.contacts[index];
            if contact.count > 0 && self.colliders[self.colliders_in(contact)[1 - side]].one_way.is_some() {
                self.contacts[index].dropping = true;
                dropped = true;
            }
        }
        if dropped {
            self.lift_character(body);
            self.disturb(body);
        }
        Ok(dropped)
    }

    /// Whether a manifold of a contact with a one-way part holds. It was made after `travel` from `pose`.
    pub(super) fn one_way_holds(&self, contact: &mut Contact, found: &Manifold, pose: Pose, travel: Vec2) -> bool {
        let slop = self.settings.slop();
        if contact.dropping {
            // Once it is well inside, it is like any body that came from below.
            contact.dropping = found.gap() > -3.0 * slop && contact.normal().dot(found.normal) > FACING;
            return false;
        }
        let [first, second] = contact.parts.map(|part| &self.parts[part]);
        let shapes = [first.shape, second.shape.placed(pose)];
        let ups = [first, second].map(|part| self.colliders[part.collider].one_way);
        let holds = |up: Vec2, side: usize, normal: Vec2, point: Vec2| match contact.count {
            0 => catches(&shapes[side], up, &shapes[1 - side], normal, point, slop),
            _ => normal.dot(up) > FACING,
        };
        let point = found.surface_point(found.deepest(), second.shape.radius);
        let on_second = point + found.normal * found.gap() - travel;
        ups[0].is_none_or(|up| holds(up, 0, found.normal, point))
            && ups[1].is_none_or(|up| holds(pose.rotation.rotate(up), 1, -found.normal, on_second))
    }
}
