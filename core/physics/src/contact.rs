//! Pairs of parts whose bounds overlap: their making, their ending, and what callers see of them.

use serde::{Deserialize, Serialize};
use verbatick_math::{Vec2, max, min, vec2};

use crate::collider::Part;
use crate::geometry::Pose;
use crate::store::Loan;
use crate::{BodyId, BodyKind, ColliderId, Event, EventKind, Party, World};

/// A place where a body touches another, as [`World::contacts_of`] gives it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ContactState {
    /// The body's own collider.
    pub collider: ColliderId,
    /// What it touches.
    pub other: Party,
    /// The unit vector from this body toward the other, so +Y for the ground that it stands on.
    pub normal: Vec2,
    /// The middle of where they touch.
    pub point: Vec2,
    /// The gap between them; negative where they overlap.
    pub separation: f32,
    /// The impulse along the normal during the last step in which they were awake.
    pub impulse: f32,
}

/// Two parts near each other. Where only one body is dynamic, it is the second.
///
/// The manifold is kept in the bodies' own frames, so it stays valid while they move a little. The arrays of four
/// are what the solver loads as SIMD rows.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[repr(C, align(64))]
pub(crate) struct Contact {
    pub(crate) parts: [u32; 2],
    #[serde(skip)]
    pub(crate) bodies: [u32; 2],
    /// How many points the manifold has.
    pub(crate) count: u8,
    /// The colour that it had in the last step's constraint graph.
    pub(crate) color: u8,
    pub(crate) touching: bool,
    #[serde(skip)]
    pub(crate) sensor: bool,
    /// One of the parts is a one-way platform.
    #[serde(skip)]
    pub(crate) one_way: bool,
    /// Its manifold was made anew in the last step, so its shapes are worth prefetching. It decides nothing else.
    #[serde(skip)]
    pub(crate) restless: bool,
    /// The platform was told to let the body through.
    pub(crate) dropping: bool,
    /// How far the second body may move from `anchor` before the manifold is made anew. With no points, that must
    /// also cover where it is heading.
    pub(crate) tolerance: f32,
    /// How far the second part's core moves for each radian that the bodies turn against each other.
    pub(crate) lever: f32,
    /// The impulse along the normal, summed over the last step.
    pub(crate) impulse: f32,
    /// The second body's pose in the first one's frame, when the manifold was made.
    pub(crate) anchor: Pose,
    /// The normal in the first body's frame, and for each point the height along it at which the gap is zero.
    pub(crate) plane: [f32; 4],
    /// Two points on the second part's core, in its body's frame.
    pub(crate) points: [f32; 4],
    /// The last substep's impulses: along the normal at each point, of friction, and against rolling.
    pub(crate) impulses: [f32; 4],
    /// Sliding friction, static friction, the second part's radius, and the speed of the surfaces.
    #[serde(skip)]
    pub(crate) surface: [f32; 4],
    #[serde(skip)]
    pub(crate) restitution: f32,
    /// The rolling resistance times the radius.
    #[serde(skip)]
    pub(crate) rolling: f32,
}

const _: () = assert!(size_of::<Contact>() == 128, "a contact should fill two cache lines");

impl Contact {
    #[inline]
    pub(crate) fn normal(&self) -> Vec2 {
        vec2(self.plane[0], self.plane[1])
    }

    #[inline]
    pub(crate) fn point(&self, index: usize) -> Vec2 {
        vec2(self.points[2 * index], self.points[2 * index + 1])
    }

    #[inline]
    pub(crate) fn clear(&mut self) {
        (self.count, self.impulse, self.impulses) = (0, 0.0, [0.0; 4]);
    }
}

impl World {
    /// Where a body touched others in the last step, sensors aside. A collider of several pieces may appear once for each.
    pub fn contacts_of(&self, body: BodyId) -> impl Iterator<Item = ContactState> {
        let ends = self.body_index(body).map(|body| self.body_contacts.sorted_pairs(body)).unwrap_or_default();
        ends.into_iter().filter_map(|(index, side)| {
            let contact = &self.contacts[index];
            (contact.touching && !contact.sensor).then(|| {
                let colliders = self.colliders_in(contact);
                let (normal, point, separation) = self.locate(contact);
                ContactState {
                    collider: self.collider_id(colliders[side]),
                    other: self.party(colliders[1 - side]),
                    normal: if side == 0 { normal } else { -normal },
                    point,
                    separation,
                    impulse: contact.impulse,
                }
            })
        })
    }

    /// What is inside a sensor as of the last step, in the order of the colliders' ids.
    pub fn inside_sensor(&self, sensor: ColliderId) -> impl Iterator<Item = Party> {
        let mut inside = Loan::default();
        if let Some(sensor) = self.collider_index(sensor).ok().filter(|&index| self.colliders[index].sensor) {
            for (index, side) in self.body_contacts.pairs(self.colliders[sensor].body) {
                let colliders = self.colliders_in(&self.contacts[index]);
                if self.contacts[index].touching && colliders[side] == sensor {
                    inside.push(colliders[1 - side]);
                }
            }
        }
        inside.sort_unstable();
        inside.dedup();
        inside.into_iter().map(|collider| self.party(collider))
    }

    #[inline]
    pub(crate) fn colliders_in(&self, contact: &Contact) -> [u32; 2] {
        contact.parts.map(|part| self.parts[part].collider)
    }

    /// The normal, the middle and the least gap of a contact, as its bodies stand now.
    pub(crate) fn locate(&self, contact: &Contact) -> (Vec2, Vec2, f32) {
        let [a, b] = contact.bodies.map(|body| self.bodies[body].pose());
        let normal = a.rotation.rotate(contact.normal());
        let [first, second] = [0, 1].map(|index| {
            let point = b.apply(contact.point(index));
            let gap = normal.dot(point - a.position) - contact.plane[2 + index];
            (point - normal * (contact.surface[2] + 0.5 * gap), gap)
        });
        let point = if (first.1 - second.1).abs() < self.settings.contact_margin() {
            (first.0 + second.0) * 0.5
        } else if first.1 < second.1 {
            first.0
        } else {
            second.0
        };
        (normal, point, min(first.1, second.1))
    }

    /// Whether two parts may touch or sense each other.
    pub(crate) fn may_meet(&self, parts: [u32; 2]) -> bool {
        let [a, b] = parts.map(|part| &self.parts[part]);
        let (first, second) = (&self.colliders[a.collider], &self.colliders[b.collider]);
        let liveliest = self.bodies[a.body].kind.max(self.bodies[b.body].kind);
        let sensing = first.sensor || second.sensor;
        let needed = if sensing { BodyKind::Kinematic } else { BodyKind::Dynamic };
        a.body != b.body && liveliest >= needed && first.meets(second) && (sensing || !self.joined([a.body, b.body]))
    }

    pub(crate) fn add_contact(&mut self, mut parts: [u32; 2]) {
        // The normal turns with the first body, so that should be the steadier and the flatter one.
        let rank = |part: u32| {
            let part = &self.parts[part];
            (self.bodies[part.body].kind, part.shape.is_circle())
        };
        if rank(parts[1]) < rank(parts[0]) {
            parts.reverse();
        }
        let index = self.contacts.insert(Contact { parts, color: u8::MAX, ..Contact::default() });
        self.link_contact(index);
    }

    /// Fills in all of a contact that follows from its parts, and lists it.
    pub(crate) fn link_contact(&mut self, index: u32) {
        let contact = &mut self.contacts[index];
        let [first, second] = contact.parts.map(|part| &self.parts[part]);
        let (a, b) = (&self.colliders[first.collider], &self.colliders[second.collider]);
        contact.bodies = [first.body, second.body];
        contact.sensor = a.sensor || b.sensor;
        contact.one_way = a.one_way.is_some() || b.one_way.is_some();
        let at_rest = min(max(a.static_friction, a.friction), max(b.static_friction, b.friction));
        contact.surface =
            [min(a.friction, b.friction), at_rest, second.shape.radius, a.surface_speed + b.surface_speed];
        contact.restitution = max(a.restitution, b.restitution);
        contact.rolling =
            max(a.rolling_resistance, b.rolling_resistance) * max(first.shape.radius, second.shape.radius);
        if contact.bodies.iter().any(|&body| self.bodies[body].is_character) {
            (contact.surface[0], contact.surface[1], contact.restitution, contact.rolling) = (0.0, 0.0, 0.0, 0.0);
        }
        self.body_contacts.add_pair(contact.bodies, index);
        if contact.bodies.iter().any(|&body| self.awake.contains(body)) {
            self.active.insert(index);
        }
    }

    pub(crate) fn remove_contact(&mut self, index: u32) {
        self.set_touching(index, false, 0.0);
        self.body_contacts.remove_pair(self.contacts[index].bodies, index);
        self.active.remove(index);
        self.contacts.remove(index);
    }

    /// Removes the contacts of the `chosen` parts of a body, and wakes what leant on them.
    pub(crate) fn drop_contacts(&mut self, body: u32, chosen: impl Fn(u32, &Part) -> bool) {
        for (index, side) in self.body_contacts.sorted_pairs(body) {
            let contact = self.contacts[index];
            if chosen(contact.parts[side], &self.parts[contact.parts[side]]) {
                self.remove_contact(index);
                if contact.count > 0 && self.bodies[contact.bodies[1 - side]].is_dynamic() {
                    self.wake_island(contact.bodies[1 - side]);
                }
            }
        }
    }

    /// Records whether a contact touches, with an event if that is news about its colliders.
    pub(crate) fn set_touching(&mut self, index: u32, touching: bool, speed: f32) {
        if std::mem::replace(&mut self.contacts[index].touching, touching) == touching {
            return;
        }
        let colliders = self.colliders_in(&self.contacts[index]);
        let compound = colliders.iter().any(|&collider| self.colliders[collider].compound);
        if compound && !self.journal.count(colliders, touching) {
            return;
        }
        if self.contacts[index].sensor {
            let kind = if touching { EventKind::SensorEnter } else { EventKind::SensorExit };
            for [sensor, other] in [colliders, [colliders[1], colliders[0]]] {
                if self.colliders[sensor].sensor {
                    self.journal.pending.push(Event::new(kind, self.party(sensor), self.party(other)));
                }
            }
        } else {
            self.report(index, if touching { EventKind::ContactBegin } else { EventKind::ContactEnd }, speed);
        }
    }

    pub(crate) fn report(&mut self, index: u32, kind: EventKind, speed: f32) {
        let contact = &self.contacts[index];
        let [a, b] = self.colliders_in(contact);
        let mut event = Event::new(kind, self.party(a.min(b)), self.party(a.max(b)));
        if kind != EventKind::ContactEnd {
            let (normal, point, _) = self.locate(contact);
            let normal = if a < b { normal } else { -normal };
            event = Event { normal, point, speed, impulse: contact.impulse, ..event };
        }
        self.journal.pending.push(event);
    }
}
