use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use verbatick_math::Vec2;

use crate::store::Loan;
use crate::{BodyId, BrokenJoint, ColliderId, World};

/// A collider and its body, as events and queries name them. In an end or an exit, they may have been removed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Party {
    /// The collider.
    pub collider: ColliderId,
    /// Its body.
    pub body: BodyId,
    /// The collider's `user_data`.
    pub user_data: u64,
    /// The body's `user_data`.
    pub body_user_data: u64,
}

/// What happened to two colliders.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum EventKind {
    /// They stopped touching, or one was removed.
    ContactEnd,
    /// `b` left the sensor `a`, or one was removed.
    SensorExit,
    /// They began to touch.
    ContactBegin,
    /// `b` entered the sensor `a`. Two sensors that meet each report the other.
    SensorEnter,
    /// They struck each other at 1 m/s or more, whether or not they were touching elsewhere already.
    Hit,
}

/// Something that happened during a step, or through a removal before it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Event {
    /// What happened.
    pub kind: EventKind,
    /// The sensor, or else the collider with the lower id.
    pub a: Party,
    /// The other collider.
    pub b: Party,
    /// Where they met. This and the fields below are zero unless it is a begin or a hit.
    pub point: Vec2,
    /// The unit vector from `a` toward `b`.
    pub normal: Vec2,
    /// How fast they were approaching along the normal.
    pub speed: f32,
    /// The impulse along the normal during the step.
    pub impulse: f32,
}

impl Event {
    pub(crate) fn new(kind: EventKind, a: Party, b: Party) -> Self {
        Self { kind, a, b, point: Vec2::ZERO, normal: Vec2::ZERO, speed: 0.0, impulse: 0.0 }
    }

    fn key(&self) -> (EventKind, ColliderId, ColliderId) {
        (self.kind, self.a.collider, self.b.collider)
    }
}

/// How many pairs that have parted may keep their place in the counts, besides one for each pair that touches.
const SPARE_PAIRS: usize = 1024;

/// Turns changes in the contacts of parts into events of colliders.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Journal {
    pub(crate) published: Vec<Event>,
    pub(crate) pending: Vec<Event>,
    pub(crate) broken: Vec<BrokenJoint>,
    /// How many contacts of two colliders are touching, where that can be more than one.
    #[serde(skip)]
    counts: BTreeMap<[u32; 2], u32>,
    /// How many of those counts are not 0.
    #[serde(skip)]
    touching_pairs: usize,
}

impl Journal {
    /// Counts one touching contact more or fewer. Returns whether it was the pair's first or last.
    pub(crate) fn count(&mut self, [a, b]: [u32; 2], touching: bool) -> bool {
        let key = [a.min(b), a.max(b)];
        let count = self.counts.entry(key).or_default();
        self.touching_pairs -= usize::from(*count > 0);
        *count = if touching { *count + 1 } else { count.saturating_sub(1) };
        let count = *count;
        self.touching_pairs += usize::from(count > 0);
        // Colliders' numbers are used again, so a pair that has parted is likely to be back.
        if self.counts.len() > 2 * self.touching_pairs + SPARE_PAIRS {
            self.counts.retain(|_, count| *count > 0);
        }
        count == u32::from(touching)
    }

    /// Sorts the pending events, and makes them the step's.
    pub(crate) fn publish(&mut self) {
        // The standard stable sort allocates, so this sorts positions, which break the ties.
        let mut order: Loan<u32> = (0..self.pending.len() as u32).collect();
        order.sort_unstable_by(|&first, &second| {
            let (a, b) = (&self.pending[first as usize], &self.pending[second as usize]);
            a.key().cmp(&b.key()).then(b.speed.total_cmp(&a.speed)).then(first.cmp(&second))
        });
        self.published.clear();
        self.published.extend(order.iter().map(|&position| self.pending[position as usize]));
        std::mem::swap(&mut self.published, &mut self.pending);
        let events = &mut self.pending;
        // Of the hits between the parts of two colliders, the hardest stands for all.
        events.dedup_by(|a, b| a.kind == EventKind::Hit && a.key() == b.key());

        // A contact that passes from one part to the next ends and begins in one step, which is no news.
        self.published.clear();
        let of_kind = |kind| {
            &events
                [events.partition_point(|event| event.kind < kind)..events.partition_point(|event| event.kind <= kind)]
        };
        for run in events.chunk_by(|a, b| a.kind == b.kind) {
            let mut opposites = match run[0].kind {
                EventKind::ContactEnd => of_kind(EventKind::ContactBegin),
                EventKind::ContactBegin => of_kind(EventKind::ContactEnd),
                EventKind::SensorExit => of_kind(EventKind::SensorEnter),
                EventKind::SensorEnter => of_kind(EventKind::SensorExit),
                EventKind::Hit => &[],
            }
            .iter()
            .map(|event| (event.a.collider, event.b.collider))
            .peekable();
            for event in run {
                let pair = (event.a.collider, event.b.collider);
                while opposites.next_if(|opposite| *opposite < pair).is_some() {}
                if opposites.next_if_eq(&pair).is_none() {
                    self.published.push(*event);
                }
            }
        }
        events.clear();
        // A level's first step can have thousands of times the usual number.
        let usual = 2 * self.published.len() + 256;
        for events in [&mut self.published, events].into_iter().filter(|events| events.capacity() > 4 * usual) {
            events.shrink_to(usual);
        }
    }
}

impl World {
    /// What happened in the last step, ordered by kind as [`EventKind`] lists them, then by the ids of `a` and `b`.
    pub fn events(&self) -> &[Event] {
        &self.journal.published
    }

    pub(crate) fn party(&self, collider: u32) -> Party {
        let body = self.colliders[collider].body;
        Party {
            collider: self.collider_id(collider),
            body: self.body_id(body),
            user_data: self.colliders[collider].user_data,
            body_user_data: self.bodies[body].user_data,
        }
    }
}
