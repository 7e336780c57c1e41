//! The world as lines, for whoever draws it.

use std::f32::consts::{PI, TAU};

use verbatick_math::{Rect, Vec2, atan2};

use crate::geometry::{Aabb, Convex, Pose};
use crate::store::NONE;
use crate::{BodyKind, World};

/// What a [`DebugLine`] shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum DebugKind {
    /// The outline of a static body.
    Static,
    /// The outline of a kinematic body.
    Kinematic,
    /// The outline of a dynamic body that is awake.
    Awake,
    /// The outline of a dynamic body that is asleep.
    Asleep,
    /// The outline of a sensor.
    Sensor,
    /// From where two bodies touch, 20 cm along the normal.
    Contact,
    /// From a joint's first body, through its anchors, to the second body.
    Joint,
    /// From a centre of mass to where it would be in a tenth of a second.
    Velocity,
}

/// A line in the world.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct DebugLine {
    /// What it shows.
    pub kind: DebugKind,
    /// One end.
    pub from: Vec2,
    /// The other end.
    pub to: Vec2,
}

impl World {
    /// The lines that show the shapes, contacts, joints and velocities in and around `view`, in that order.
    pub fn debug_lines(&self, view: Rect) -> Vec<DebugLine> {
        let view = Aabb { min: view.min, max: view.max };
        let mut parts = Vec::new();
        self.broad.overlapping(&view, &mut |part| parts.push(part));
        parts.sort_unstable();
        let mut bodies: Vec<_> = parts.iter().map(|&part| self.parts[part].body).collect();
        bodies.sort_unstable();
        bodies.dedup();

        let mut lines = Vec::new();
        let mut path = |kind, points: &[Vec2]| {
            let ends = points.windows(2).filter(|ends| ends[0] != ends[1]);
            lines.extend(ends.map(|ends| DebugLine { kind, from: ends[0], to: ends[1] }));
        };
        for part in parts.iter().map(|&part| &self.parts[part]) {
            let body = &self.bodies[part.body];
            let kind = match body.kind {
                _ if self.colliders[part.collider].sensor => DebugKind::Sensor,
                BodyKind::Static => DebugKind::Static,
                BodyKind::Kinematic => DebugKind::Kinematic,
                BodyKind::Dynamic if self.awake.contains(part.body) => DebugKind::Awake,
                BodyKind::Dynamic => DebugKind::Asleep,
            };
            path(kind, &outline(&part.shape.placed(body.pose()), body.rotation));
        }
        for (index, side) in bodies.iter().flat_map(|&body| self.body_contacts.sorted_pairs(body)) {
            let contact = &self.contacts[index];
            if side == 1 && contact.touching && !contact.sensor {
                let (normal, point, _) = self.locate(contact);
                path(DebugKind::Contact, &[point, point + normal * self.settings.metres(0.2)]);
            }
        }
        for (_, joint) in self.joints.iter() {
            let [a, b] = joint.bodies.map(|body| self.frame(body).0);
            let points = [a.position, a.apply(joint.def.anchor_a), b.apply(joint.def.anchor_b), b.position];
            let points = &points[usize::from(joint.bodies[0] == NONE)..];
            if points.iter().fold(Aabb::EMPTY, |area, &point| area.union(Aabb::point(point))).overlaps(&view) {
                path(DebugKind::Joint, points);
            }
        }
        for body in bodies.iter().map(|&body| &self.bodies[body]) {
            path(DebugKind::Velocity, &[body.center(), body.center() + body.velocity * 0.1]);
        }
        lines
    }
}

/// A closed path round `shape`. That of a circle starts with a spoke along `rotation`, to show how it turns.
fn outline(shape: &Convex, rotation: Vec2) -> Vec<Vec2> {
    let arc = |center: Vec2, from: Vec2, angle: f32| {
        let steps = if shape.radius > 0.0 { (angle * 12.0 / PI) as u32 + 1 } else { 1 };
        (0..=steps).map(move |step| Pose::new(center, angle * step as f32 / steps as f32).apply(from * shape.radius))
    };
    if shape.is_circle() {
        return std::iter::once(shape.middle).chain(arc(shape.middle, rotation, TAU)).collect();
    }
    let normals = shape.normals();
    let corners = normals.iter().enumerate().flat_map(|(edge, &normal)| {
        let next = normals[(edge + 1) % normals.len()];
        arc(shape.edge(edge)[1], normal, atan2(normal.perp_dot(next).abs(), normal.dot(next)))
    });
    let mut points: Vec<_> = corners.collect();
    points.extend(points.first().copied());
    points
}
