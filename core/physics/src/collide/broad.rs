//! Loose boxes around the parts. Two parts have a contact while their boxes overlap.

use serde::{Deserialize, Serialize};
use verbatick_math::{Vec2, min};

use super::tree::Tree;
use crate::contact::Contact;
use crate::geometry::Aabb;
use crate::store::{BitSet, Loan, make_room, prefetch};
use crate::{BodyKind, World};

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Bounds {
    /// Holds the part, and where it is expected to go in the next step.
    pub(crate) loose: Aabb,
    /// What `loose` was at the last search. Pairs that overlapped then are known, so no set of pairs is needed.
    searched: Aabb,
}

impl Bounds {
    pub(crate) fn is_valid(&self) -> bool {
        let ordered = |aabb: &Aabb| aabb.min.cmple(aabb.max).all() && aabb.girth().is_finite();
        ordered(&self.loose) && (ordered(&self.searched) || self.searched == Aabb::EMPTY)
    }
}

#[derive(Clone, Copy, Debug, Default)]
struct Place {
    leaf: u32,
    is_scenery: bool,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct BroadPhase {
    bounds: Vec<Bounds>,
    places: Vec<Place>,
    /// The parts whose `searched` box may be out of date.
    moved: BitSet,
    /// The parts of dynamic bodies, then the scenery: those of static and kinematic ones.
    trees: [Tree; 2],
}

impl BroadPhase {
    #[inline]
    pub(crate) fn bounds(&self, part: u32) -> &Bounds {
        &self.bounds[part as usize]
    }

    #[inline(always)]
    pub(crate) fn prefetch(&self, part: u32) {
        prefetch(self.bounds.as_ptr().wrapping_add(part as usize));
    }

    fn record(&mut self, part: u32, bounds: Bounds, place: Place) {
        let at = part as usize;
        if at >= self.bounds.len() {
            make_room(&mut self.bounds, at + 1);
            self.bounds.resize(at + 1, Bounds::default());
            self.places.resize(at + 1, Place::default());
        }
        (self.bounds[at], self.places[at]) = (bounds, place);
        self.moved.insert(part);
    }

    fn insert(&mut self, part: u32, loose: Aabb, is_scenery: bool) {
        let leaf = self.trees[usize::from(is_scenery)].insert(part, loose);
        self.record(part, Bounds { loose, searched: Aabb::EMPTY }, Place { leaf, is_scenery });
    }

    pub(crate) fn restore(&mut self, parts: impl Iterator<Item = (u32, Bounds, bool)> + Clone) {
        for is_scenery in [false, true] {
            let members = parts.clone().filter(|part| part.2 == is_scenery);
            let (tree, leaves) = Tree::of(members.clone().map(|(part, bounds, _)| (part, bounds.loose)));
            self.trees[usize::from(is_scenery)] = tree;
            for ((part, bounds, _), leaf) in members.zip(leaves) {
                self.record(part, bounds, Place { leaf, is_scenery });
            }
        }
    }

    pub(crate) fn remove(&mut self, part: u32) {
        let place = self.places[part as usize];
        self.trees[usize::from(place.is_scenery)].remove(place.leaf);
        self.moved.remove(part);
    }

    fn update(&mut self, part: u32, loose: Aabb) {
        let place = self.places[part as usize];
        self.bounds[part as usize].loose = loose;
        self.trees[usize::from(place.is_scenery)].update(place.leaf, loose);
        self.moved.insert(part);
    }

    pub(crate) fn refit(&mut self) {
        self.trees.iter_mut().for_each(Tree::refit);
    }

    /// Visits the parts whose boxes overlap `area`, in no defined order.
    pub(crate) fn overlapping(&self, area: &Aabb, visit: &mut impl FnMut(u32)) {
        self.trees.iter().for_each(|tree| tree.overlapping(area, visit));
    }

    /// As [`Self::overlapping`], without dynamic bodies.
    #[inline]
    pub(crate) fn overlapping_scenery(&self, area: &Aabb, visit: &mut impl FnMut(u32)) {
        self.trees[1].overlapping(area, visit);
    }

    /// As [`Tree::along`].
    pub(crate) fn along(&self, mover: &Aabb, motion: Vec2, limit: &mut f32, visit: &mut impl FnMut(u32, &mut f32)) {
        self.trees.iter().rev().for_each(|tree| tree.along(mover, motion, limit, visit));
    }

    /// The pairs that have come to overlap since the last search, in ascending order.
    fn search(&mut self, pairs: &mut Vec<u64>) {
        pairs.clear();
        let mut visit = |a: u32, b: u32| {
            if !self.bounds(a).searched.overlaps(&self.bounds(b).searched) {
                pairs.push(u64::from(a.min(b)) << 32 | u64::from(a.max(b)));
            }
        };
        let [dynamic, scenery] = &self.trees;
        dynamic.moved_pairs(&mut visit);
        dynamic.moved_pairs_with(scenery, &mut visit);
        scenery.moved_pairs(&mut visit);
        pairs.sort_unstable();
        self.trees.iter_mut().for_each(Tree::forget_moves);
        for part in self.moved.iter() {
            let bounds = &mut self.bounds[part as usize];
            bounds.searched = bounds.loose;
        }
        self.moved.clear();
    }
}

impl World {
    pub(crate) fn list_part(&mut self, index: u32) {
        let part = &self.parts[index];
        let body = &self.bodies[part.body];
        let loose = part.shape.aabb(body.pose()).grown(0.5 * self.settings.contact_margin());
        self.broad.insert(index, loose, !body.is_dynamic());
    }

    pub(crate) fn list_parts(&mut self, body: u32) {
        self.parts_of(body).collect::<Loan<_>>().into_iter().for_each(|part| self.list_part(part));
    }

    pub(crate) fn unlist_parts(&mut self, body: u32) {
        self.parts_of(body).collect::<Loan<_>>().into_iter().for_each(|part| self.broad.remove(part));
    }

    /// Has the next search find the pairs of a body's parts anew, since some that could not meet now may.
    pub(crate) fn search_again(&mut self, body: u32) {
        for part in self.parts_of(body).collect::<Loan<_>>() {
            self.broad.bounds[part as usize].searched = Aabb::EMPTY;
            self.broad.update(part, self.broad.bounds(part).loose);
        }
        self.broad.refit();
    }

    /// Wakes what leant on a body that was moved from outside, and lets queries find it where it now is.
    pub(crate) fn teleported(&mut self, body: u32) {
        for (index, side) in self.body_contacts.sorted_pairs(body) {
            let contact = &self.contacts[index];
            if contact.count > 0 && self.bodies[contact.bodies[1 - side]].is_dynamic() {
                self.wake_island(contact.bodies[1 - side]);
            }
        }
        self.lift_character(body);
        self.update_bounds(body);
        self.broad.refit();
    }

    /// Makes the boxes of a body's parts hold where it is and where it is heading. A refit must follow.
    pub(crate) fn update_bounds(&mut self, index: u32) {
        let body = &self.bodies[index];
        let settings = &self.settings;
        let farthest = Vec2::splat(settings.metres(crate::solver::MAX_SPEED) * self.dt);
        let motion = body.free_motion(settings.gravity, self.dt).clamp(-farthest, farthest);
        let motion = if motion.is_finite() { motion } else { Vec2::ZERO };
        let turn = min(body.spin.abs() * self.dt, 2.0);
        let mut slack = settings.metres(1.0);
        for part in self.body_colliders.of(index).flat_map(|collider| self.collider_parts.of(collider)) {
            let shape = &self.parts[part].shape;
            let margin = 0.5 * settings.contact_margin() + turn * shape.swing(body.mass.center);
            let now = shape.aabb(body.pose()).grown(margin);
            let mut loose = self.broad.bounds(part).loose;
            let roomy = match body.kind {
                BodyKind::Static => now,
                _ => now.swept(motion * 2.0).grown(min(settings.metres(0.05), 0.25 * (shape.extent + shape.radius))),
            };
            // A box that was stretched for a speed long gone would keep idle contacts alive.
            if loose.clearance(&now.swept(motion)) < 0.0 || loose.girth() > 1.25 * roomy.girth() {
                loose = roomy;
                self.broad.update(part, loose);
            }
            slack = min(slack, loose.clearance(&now));
        }
        self.bodies[index].slack = slack;
    }

    /// Gives a contact to each new pair of parts that may meet.
    pub(crate) fn find_pairs(&mut self, pairs: &mut Vec<u64>) {
        self.broad.search(pairs);
        let unpack = |pair: u64| [(pair >> 32) as u32, pair as u32];
        // A sleeping contact can outlive the overlap of its boxes, and so be found twice.
        pairs.retain(|&pair| self.may_meet(unpack(pair)) && self.contact_between(unpack(pair)).is_none());
        for &pair in pairs.iter() {
            self.add_contact(unpack(pair));
        }
    }

    pub(crate) fn contact_between(&self, [a, b]: [u32; 2]) -> Option<&Contact> {
        let shared = self.body_contacts.shared([a, b].map(|part| self.parts[part].body));
        shared.map(|index| &self.contacts[index]).find(|contact| contact.parts == [a, b] || contact.parts == [b, a])
    }
}
