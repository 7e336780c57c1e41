//! Ghost collisions: a body sinks a hair into the floor, and so meets the buried side or corner of the next piece.
//!
//! A contact is a ghost if it lies under the face of an abutting neighbour that the body is in front of, and its
//! normal leans out over that face. Nothing about neighbours is stored, so pieces may come and go freely.

use verbatick_math::{Vec2, max, min};

use crate::World;
use crate::contact::Contact;
use crate::geometry::{Aabb, Convex, Manifold, Pose};

/// A suspect contact, in the frame of its first body, which is not dynamic.
struct Suspect<'a> {
    ground: &'a Convex,
    /// The moving shape, at the pose of the manifold.
    mover: Convex,
    /// How far it has yet to travel to that pose.
    travel: Vec2,
    normal: Vec2,
    /// On the surface of `ground`.
    points: [Vec2; 2],
    /// How far from a corner the contact may lie.
    range: f32,
    slop: f32,
}

impl World {
    /// `found` if it is real. For a ghost, the manifold that the joined surface would give, if one is needed.
    pub(super) fn without_ghost(
        &self,
        contact: &Contact,
        found: Manifold,
        pose: Pose,
        travel: Vec2,
    ) -> Option<Manifold> {
        let [first, second] = contact.parts.map(|part| &self.parts[part]);
        let ground = &first.shape;
        if ground.radius > 0.0 {
            return Some(found);
        }
        let points = [0, 1].map(|index| found.surface_point(index, second.shape.radius));
        // A part on its way to an impact passes through the neighbour unhindered, so it may strike at any depth.
        let range = self.settings.contact_margin() + 0.5 * second.shape.thickness + travel.length();
        let near = |corner: &&Vec2| points.iter().all(|point| point.distance_squared(**corner) <= range * range);
        let mut corners = ground.vertices().iter().filter(near).peekable();
        if corners.peek().is_none() {
            return Some(found);
        }
        let frame = self.bodies[first.body].pose();
        let area = corners.fold(Aabb::EMPTY, |area, &corner| area.union(Aabb::point(frame.apply(corner))));
        let mover = second.shape.placed(pose.moved(travel));
        let suspect =
            Suspect { ground, mover, travel, normal: found.normal, points, range, slop: self.settings.slop() };

        let mut verdict: Option<(u32, Option<Manifold>)> = None;
        self.broad.overlapping_scenery(&area.grown(self.settings.contact_margin()), &mut |index| {
            let (part, other) = (&self.parts[index], &self.colliders[second.collider]);
            let collider = &self.colliders[part.collider];
            // The lowest index decides, since the order of the search must not.
            let eligible = index != contact.parts[0] && verdict.is_none_or(|(best, _)| index < best);
            if eligible && !collider.sensor && collider.meets(other) && !part.shape.is_circle() {
                let pose = frame.relative(self.bodies[part.body].pose());
                let solid_side = collider.one_way.map(|up| pose.rotation.rotate(up));
                if let Some(remedy) = suspect.hidden_by(&part.shape.placed(pose), solid_side) {
                    verdict = Some((index, remedy));
                }
            }
        });
        verdict.map_or(Some(found), |(_, remedy)| remedy)
    }
}

impl Suspect<'_> {
    /// If a face of `neighbour` shows the contact to be a ghost, what to put in its place.
    fn hidden_by(&self, neighbour: &Convex, solid_side: Option<Vec2>) -> Option<Option<Manifold>> {
        let faces = neighbour.normals().iter().enumerate();
        let mut faces = faces.filter(|(_, up)| solid_side.is_none_or(|side| side.dot(**up) > 0.5));
        faces.find_map(|(face, &up)| self.hidden_under(neighbour.edge(face).map(|end| end + up * neighbour.radius), up))
    }

    fn hidden_under(&self, [start, end]: [Vec2; 2], up: Vec2) -> Option<Option<Manifold>> {
        let height = |point: Vec2| up.dot(point - start);
        let buried = |point: &Vec2| height(*point) <= 0.5 * self.slop;
        let lean = up.perp_dot(self.normal);
        if lean.abs() < 1e-4 || height(self.mover.middle - self.travel) <= 0.0 || !self.points.iter().all(buried) {
            return None;
        }
        // `out` runs along the face, away from the ground piece.
        let side = lean.signum();
        let out = up.perp() * side;
        let (inner, outer) = (min(out.dot(start), out.dot(end)), max(out.dot(start), out.dot(end)));
        let (corners, sunken) = (self.ground.vertices(), self.ground.vertices().iter().all(buried));
        let (margin, count) = (4.0 * self.slop, corners.len());
        corners.iter().enumerate().find_map(|(index, &corner)| {
            let abuts = (inner - margin..outer - self.slop).contains(&out.dot(corner));
            let near = self.points.iter().all(|point| point.distance(corner) <= self.range);
            if !(abuts && near && buried(&corner) && height(corner) > -margin) {
                return None;
            }
            if sunken {
                // The neighbour carries the body, unless its lowest point is just past the seam.
                let lowest = self.mover.support(-up);
                let past = (out.dot(corner) - margin..inner).contains(&out.dot(lowest));
                return Some(past.then(|| self.against(corner, up)));
            }
            // The ground rises from the seam, and only that slope can be touched.
            let onward = if side > 0.0 { (index + count - 1) % count } else { index };
            let slope = self.ground.normals()[onward];
            let rises = !self.ground.edge(onward).iter().all(buried);
            (rises && slope.perp_dot(self.normal) * side > 1e-4).then(|| Some(self.against(corner, slope)))
        })
    }

    /// The moving shape against a plane.
    fn against(&self, point: Vec2, normal: Vec2) -> Manifold {
        let lowest = self.mover.support(-normal);
        Manifold::single(normal, lowest, normal.dot(lowest - point) - self.mover.radius, false)
    }
}
