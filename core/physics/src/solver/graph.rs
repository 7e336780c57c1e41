//! Colours constraints so that no two of a colour share a slot. Those of one colour can then run in any order, in
//! SIMD lanes or on threads, with one result.

use std::ops::Range;

use super::wide::LANES;
use crate::store::{NONE, make_room};

const COLORS: usize = 32;
/// The colour of a constraint that has none.
const UNCOLORED: u8 = u8::MAX;

/// Which slot holds which body.
#[derive(Default)]
pub(super) struct Slots {
    /// By body. It is `NONE` for all but the awake dynamic bodies, and for all between steps.
    of_body: Vec<u32>,
    /// By slot: first the awake dynamic bodies. A static or kinematic body has a copy for each of its constraints, so
    /// that they need not take turns. `NONE` is the world, and a spare slot for idle lanes.
    pub(super) bodies: Vec<u32>,
    pub(super) dynamic: usize,
}

impl Slots {
    pub(super) fn deal(&mut self, span: usize, dynamic: impl Iterator<Item = u32>) {
        self.of_body.resize(span, NONE);
        self.bodies.clear();
        self.bodies.extend(dynamic);
        self.dynamic = self.bodies.len();
        for (&body, slot) in self.bodies.iter().zip(0..) {
            self.of_body[body as usize] = slot;
        }
    }

    pub(super) fn release(&mut self) {
        for &body in &self.bodies[..self.dynamic] {
            self.of_body[body as usize] = NONE;
        }
    }

    #[inline]
    pub(super) fn of(&self, body: u32) -> u32 {
        self.of_body.get(body as usize).copied().unwrap_or(NONE)
    }

    #[inline]
    fn copy(&mut self, body: u32) -> u32 {
        self.bodies.push(body);
        self.bodies.len() as u32 - 1
    }

    #[inline]
    fn claim(&mut self, body: u32) -> u32 {
        match self.of(body) {
            NONE => self.copy(body),
            slot => slot,
        }
    }
}

/// A constraint to be placed in the graph.
#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub(super) item: u32,
    pub(super) bodies: [u32; 2],
    /// The colour that it would like to keep.
    pub(super) color: u8,
    /// It needs the longer code path. Those that do not are batched apart.
    pub(super) heavy: bool,
}

/// Up to eight constraints of one colour. Idle lanes repeat the first item, on a spare slot.
#[derive(Clone, Copy, Default)]
pub(super) struct Group {
    pub(super) slots: [[u32; LANES]; 2],
    pub(super) items: [u32; LANES],
    /// The items of the next group, to prefetch.
    pub(super) upcoming: [u32; LANES],
    pub(super) used: u8,
    pub(super) heavy: bool,
}

/// A run of groups. Those of a colour are `parallel`; the constraints that found no colour are not.
#[derive(Clone)]
pub(super) struct Stage {
    pub(super) groups: Range<usize>,
    pub(super) parallel: bool,
}

#[derive(Default)]
pub(super) struct Graph {
    pub(super) groups: Vec<Group>,
    pub(super) stages: Vec<Stage>,
    /// By slot, the colours in use.
    masks: Vec<u32>,
    /// The item and the slots of each constraint, by colour and weight.
    buckets: Vec<Vec<[u32; 3]>>,
    /// The constraints that need a new colour, with their slots.
    newcomers: Vec<(Edge, [u32; 2])>,
}

impl Graph {
    /// Constraints keep their colours where they can, since a change in the order of solving jolts a resting pile.
    /// `recolor` is told of each new one.
    pub(super) fn build(
        &mut self,
        slots: &mut Slots,
        edges: impl Iterator<Item = Edge>,
        mut recolor: impl FnMut(u32, u8),
    ) {
        self.masks.clear();
        self.masks.resize(slots.dynamic, 0);
        self.buckets.resize(2 * (COLORS + 1), Vec::new());
        self.buckets.iter_mut().for_each(Vec::clear);
        let mut newcomers = std::mem::take(&mut self.newcomers);
        for edge in edges {
            let held = [slots.claim(edge.bodies[0]), slots.claim(edge.bodies[1])];
            let bit = 1u32.checked_shl(edge.color.into()).unwrap_or(0);
            if bit & !self.taken(held) == 0 {
                newcomers.push((edge, held));
            } else {
                self.place(edge, held, edge.color.into());
            }
        }
        for (edge, held) in newcomers.drain(..) {
            let free = !self.taken(held);
            // The ground has the last word, so that nothing is pressed through it.
            let grounded = held.iter().any(|&slot| slot as usize >= slots.dynamic);
            let color = if grounded && free != 0 { free.ilog2() } else { free.trailing_zeros() };
            self.place(edge, held, color as usize);
            recolor(edge.item, if free == 0 { UNCOLORED } else { color as u8 });
        }
        self.newcomers = newcomers;
        self.batch(slots);
    }

    #[inline(always)]
    fn taken(&self, [a, b]: [u32; 2]) -> u32 {
        let mask = |slot: u32| self.masks.get(slot as usize).copied().unwrap_or(0);
        mask(a) | mask(b)
    }

    #[inline(always)]
    fn place(&mut self, edge: Edge, [a, b]: [u32; 2], color: usize) {
        for slot in [a, b] {
            if let Some(mask) = self.masks.get_mut(slot as usize) {
                *mask |= (1u64 << color) as u32;
            }
        }
        self.buckets[2 * color + usize::from(edge.heavy)].push([edge.item, a, b]);
    }

    fn batch(&mut self, slots: &mut Slots) {
        self.groups.clear();
        self.stages.clear();
        for color in std::iter::once(COLORS).chain(0..COLORS) {
            let (first, parallel) = (self.groups.len(), color < COLORS);
            for heavy in [false, true] {
                for members in self.buckets[2 * color + usize::from(heavy)].chunks(if parallel { LANES } else { 1 }) {
                    let spare = if members.len() < LANES { slots.copy(NONE) } else { NONE };
                    let (items, used) = ([members[0][0]; LANES], members.len() as u8);
                    let mut group = Group { slots: [[spare; LANES]; 2], items, upcoming: items, used, heavy };
                    for (lane, &[item, a, b]) in members.iter().enumerate().take(LANES) {
                        (group.items[lane], group.slots[0][lane], group.slots[1][lane]) = (item, a, b);
                    }
                    if let Some(previous) = self.groups.last_mut() {
                        previous.upcoming = group.items;
                    }
                    let count = self.groups.len();
                    make_room(&mut self.groups, count + 1);
                    self.groups.push(group);
                }
            }
            if self.groups.len() > first {
                self.stages.push(Stage { groups: first..self.groups.len(), parallel });
            }
        }
    }
}
