//! Keeps the manifolds of contacts up to date.

use verbatick_math::{Vec2, max, min};

use crate::World;
use crate::contact::Contact;
use crate::geometry::{Convex, Manifold, Pose, advance, cast, manifold, manifold_or_gap, unrotate};
use crate::store::{Loan, make_room};
use crate::team::{Shared, Team};

/// What the rest of a step needs to know of a contact, in a quarter of a cache line.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Link {
    pub(crate) contact: u32,
    pub(crate) bodies: [u32; 2],
    pub(crate) count: u8,
    pub(crate) color: u8,
    status: Status,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Status {
    #[default]
    Quiet,
    Sensor,
    /// It was touching, and now has no points.
    Parted,
    /// It has points, and a sleeping body.
    Rousing,
    /// Its bounds no longer overlap.
    Gone,
}

/// How the second part moves in the first one's frame during the coming step, if nothing stops it.
#[derive(Clone, Copy)]
struct Approach {
    pose: Pose,
    motion: Vec2,
    /// The most that turning adds to the motion of any point.
    swing: f32,
}

impl World {
    /// Updates the active contacts, waking what they reach. Lists those with points in `links`, and those of sensors
    /// in `sensors`.
    pub(crate) fn collide(&mut self, team: &Team, batch: &mut Vec<u32>, links: &mut Vec<Link>, sensors: &mut Vec<u32>) {
        links.clear();
        sensors.clear();
        self.active.list_into(batch);
        while !batch.is_empty() {
            let start = links.len();
            make_room(links, start + batch.len());
            links.resize(start + batch.len(), Link::default());
            self.update_contacts(team, batch, &mut links[start..]);

            let mut rousing = Loan::<u32>::default();
            let mut kept = start;
            for at in start..links.len() {
                let link = links[at];
                match link.status {
                    Status::Quiet => {}
                    Status::Sensor => sensors.push(link.contact),
                    Status::Parted => self.set_touching(link.contact, false, 0.0),
                    Status::Rousing => rousing.extend(link.bodies),
                    Status::Gone => self.remove_contact(link.contact),
                }
                links[kept] = link;
                kept += usize::from(link.count > 0);
            }
            links.truncate(kept);

            batch.clear();
            if !rousing.is_empty() {
                let done = self.active.frozen();
                rousing.retain(|&body| self.bodies[body].is_dynamic());
                rousing.into_iter().for_each(|body| self.wake_island(body));
                batch.extend(self.active.iter().filter(|&contact| !done(contact)));
            }
        }
    }

    #[expect(unsafe_code)]
    fn update_contacts(&mut self, team: &Team, indices: &[u32], links: &mut [Link]) {
        let mut contacts = std::mem::take(&mut self.contacts);
        let shared = Shared::new(contacts.slots_mut());
        team.chunks(links, 256, |start, links| {
            let indices = &indices[start..start + links.len()];
            for (at, (link, &index)) in links.iter_mut().zip(indices).enumerate() {
                if let Some(&[next, .., later]) = indices.get(at + 6..at + 16) {
                    shared.prefetch(later);
                    // SAFETY: as below; this contact is in the same chunk.
                    let next = unsafe { shared.get(next as usize) };
                    for side in [0, 1] {
                        self.bodies.prefetch(next.bodies[side]);
                        self.broad.prefetch(next.parts[side]);
                        if next.restless {
                            self.parts.prefetch(next.parts[side]);
                        }
                    }
                }
                // SAFETY: `indices` comes from a set, so nothing else refers to this contact.
                let contact = unsafe { shared.get(index as usize) };
                let status = self.update_contact(contact);
                *link =
                    Link { contact: index, bodies: contact.bodies, count: contact.count, color: contact.color, status };
            }
        });
        self.contacts = contacts;
    }

    #[inline]
    fn update_contact(&self, contact: &mut Contact) -> Status {
        let [first, second] = contact.parts;
        if !self.broad.bounds(first).loose.overlaps(&self.broad.bounds(second).loose) {
            contact.clear();
            return Status::Gone;
        }
        if contact.sensor {
            return Status::Sensor;
        }
        let (a, b) = (&self.bodies[contact.bodies[0]], &self.bodies[contact.bodies[1]]);
        let pose = a.pose().relative(b.pose());
        let (shift, turn) = (pose.position - contact.anchor.position, pose.rotation - contact.anchor.rotation);
        let drift = shift.length_squared() + turn.length_squared() * (contact.lever * contact.lever);
        let mut tolerance = contact.tolerance;
        if contact.count == 0 {
            let motion = b.free_motion(self.settings.gravity, self.dt) - a.free_motion(self.settings.gravity, self.dt);
            let swing = (a.spin.abs() * a.mass.swing + b.spin.abs() * b.mass.swing) * self.dt;
            tolerance = max(tolerance - motion.length() - swing, 0.0);
        }
        // The drift's two terms add up to at most √2 times the root of their squares.
        let reusable = 2.0 * drift < tolerance * tolerance;
        contact.restless = !reusable | a.disturbed | b.disturbed;
        if contact.restless {
            self.renew(contact, pose);
        }
        if contact.count == 0 {
            return if contact.touching { Status::Parted } else { Status::Quiet };
        }
        let asleep = |side: usize| !self.awake.contains(contact.bodies[side]);
        if asleep(1) || (asleep(0) && a.is_dynamic()) { Status::Rousing } else { Status::Quiet }
    }

    fn renew(&self, contact: &mut Contact, pose: Pose) {
        let [a, b] = contact.bodies.map(|body| &self.bodies[body]);
        let [first, second] = contact.parts.map(|part| &self.parts[part].shape);
        let (gravity, dt) = (self.settings.gravity, self.dt);
        let motion = unrotate(a.rotation, b.free_motion(gravity, dt) - a.free_motion(gravity, dt));
        let levers = [first.swing(a.mass.center), second.swing(b.mass.center)];
        let swing = (a.spin.abs() * levers[0] + b.spin.abs() * levers[1]) * dt;
        let margin = self.settings.contact_margin();
        (contact.anchor, contact.lever, contact.tolerance) = (pose, second.swing(Vec2::ZERO), 0.0);
        let found = manifold_or_gap(first, second, pose, margin + motion.length() + swing, self.settings.epsilon());
        if let Err(gap) = found {
            // Half the margin is given up, so that a pair just outside it need not be looked at on every step.
            contact.tolerance = min(gap - 0.5 * margin, self.settings.metres(1.0));
        }
        let found =
            found.ok().and_then(|start| self.anticipate(first, second, start, Approach { pose, motion, swing }));
        let Some((found, travel)) = found.filter(|(found, _)| !found.grazing && found.gap().is_finite()) else {
            contact.dropping = false;
            return contact.clear();
        };
        let found = if a.is_dynamic() { Some(found) } else { self.without_ghost(contact, found, pose, travel) };
        let Some(found) = found.filter(|found| !contact.one_way || self.one_way_holds(contact, found, pose, travel))
        else {
            return contact.clear();
        };
        let skin = if a.is_character | b.is_character { self.settings.skin() } else { 0.0 };
        keep(contact, &Manifold { gaps: found.gaps.map(|gap| gap - skin), ..found }, pose.moved(travel));

        // A manifold for a pose that has yet to come is good for this step only.
        if travel == Vec2::ZERO {
            let size = min(first.extent + first.radius, second.extent + second.radius);
            contact.tolerance = min(margin, size * if found.flat { 0.1 } else { 0.03 });
        }
    }

    /// The manifold that the coming step needs, and how far the second part travels to where it was made.
    ///
    /// A manifold acts as an endless plane. One that would stop a part is therefore tested against the real shapes,
    /// and gives way to the manifold of their impact, or to none if they miss.
    #[inline]
    fn anticipate(&self, a: &Convex, b: &Convex, start: Manifold, approach: Approach) -> Option<(Manifold, Vec2)> {
        let Approach { pose, motion, swing } = approach;
        let (margin, epsilon) = (self.settings.contact_margin(), self.settings.epsilon());
        let closing = -motion.dot(start.normal);
        let limit = margin + max(closing, 0.0) + swing;
        let here = (start.trimmed(limit), Vec2::ZERO);
        if start.gap() <= epsilon + swing {
            return Some(here);
        }
        if start.gap() >= closing + swing {
            return (start.gap() <= margin).then_some(here);
        }
        let impact = advance(a, b, pose, motion, swing, epsilon, start)?;
        let found = impact.manifold;
        // Landing on the face that it already looks at, the part can keep the manifold of where it is.
        let same = start.flat && found.flat && !found.grazing && start.normal == found.normal;
        Some(if same && start.gap() <= margin { here } else { (found.trimmed(limit), motion * impact.time) })
    }

    /// Finds out which sensor contacts overlap, now that the bodies have moved. What went right through a sensor is
    /// inside it until the next step.
    pub(crate) fn sense(&mut self, sensors: &[u32]) {
        let epsilon = self.settings.epsilon();
        for &index in sensors {
            let contact = &self.contacts[index];
            let [a, b] = contact.bodies.map(|body| &self.bodies[body]);
            let [first, second] = contact.parts.map(|part| &self.parts[part].shape);
            let (pose, motion) = (a.pose().relative(b.pose()), unrotate(a.rotation, b.travel - a.travel));
            let overlaps = manifold(first, second, pose, 0.0, epsilon).is_some_and(|found| found.gap() < 0.0);
            let crossed = || {
                let fast = motion.length() > max(first.thickness + second.thickness, self.settings.slop());
                fast && cast(first, second, pose.moved(-motion), motion, 0.0, epsilon).is_some_and(|impact| {
                    let depth = -motion.dot(impact.manifold.normal) * (1.0 - impact.time);
                    depth > self.settings.contact_margin() && !impact.manifold.grazing
                })
            };
            self.set_touching(index, overlaps || (!contact.touching && crossed()), 0.0);
        }
    }
}

/// Stores a manifold that was made with the second body at `pose`. Each impulse passes to the nearest new point.
#[inline]
fn keep(contact: &mut Contact, found: &Manifold, pose: Pose) {
    let points = found.points.map(|point| pose.unapply(point));
    let [first, second, ..] = contact.impulses;
    if contact.count == 0 || contact.normal().dot(found.normal) < 0.5 {
        contact.impulses = [0.0; 4];
    } else if found.count < contact.count {
        (contact.impulses[0], contact.impulses[1]) = (first + second, 0.0);
    } else if found.count > contact.count {
        let [to_first, to_second] = points.map(|point| point.distance_squared(contact.point(0)));
        if to_second < to_first {
            contact.impulses.swap(0, 1);
        }
    }
    let [low, high] = [0, 1].map(|index| found.normal.dot(found.points[index]) - found.gaps[index]);
    contact.plane = [found.normal.x, found.normal.y, low, high];
    contact.points = [points[0].x, points[0].y, points[1].x, points[1].y];
    contact.count = found.count;
}
