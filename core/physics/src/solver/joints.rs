//! Sends each group of joints down the path that suits it.

use fearless_simd::prelude::*;

use super::Timing;
use super::bodies::{Motions, Start};
use super::graph::Group;
use super::linkage::Linkage;
use super::pins::Pins;
use crate::World;
use crate::joint::Joint;

#[derive(Clone, Default)]
pub(super) struct Batch {
    pins: Pins,
    /// In place of `pins`, for a heavy group.
    linkages: Vec<Linkage>,
    /// The lanes, as bits, whose joints broke.
    pub(super) broken: u8,
}

impl Batch {
    #[inline(always)]
    pub(super) fn prepare<S: Simd>(
        &mut self,
        simd: S,
        group: &Group,
        (world, starts): (&World, &[Start]),
        motions: &Motions,
        timing: &Timing,
    ) {
        group.upcoming.iter().for_each(|&joint| world.joints.prefetch(joint));
        self.linkages.clear();
        if !group.heavy {
            return self.pins.prepare(simd, group, (&world.joints, starts), motions, timing);
        }
        for lane in 0..group.used.into() {
            let joint = &world.joints[group.items[lane]];
            let angle = world.frame(joint.bodies[1]).1 - world.frame(joint.bodies[0]).1;
            let slots = [group.slots[0][lane], group.slots[1][lane]];
            self.linkages.push(Linkage::new(joint, angle, slots, starts, motions, timing));
        }
    }

    #[inline(always)]
    pub(super) fn solve<S: Simd>(&mut self, simd: S, group: &Group, moved: bool, motions: &Motions, timing: &Timing) {
        if !group.heavy {
            self.pins.solve(simd, group, motions, timing);
        }
        self.linkages.iter_mut().for_each(|linkage| linkage.solve(moved, motions, timing));
    }

    #[inline(always)]
    pub(super) fn relax<S: Simd>(&mut self, simd: S, group: &Group, motions: &Motions, timing: &Timing) {
        if !group.heavy {
            self.pins.relax(simd, group, motions);
        }
        self.linkages.iter_mut().for_each(|linkage| linkage.relax(motions, timing));
    }

    /// Writes a lane's impulses back to its joint.
    #[inline]
    pub(super) fn finish(&mut self, lane: usize, joint: &mut Joint, timing: &Timing) {
        let (impulses, (linear, angular)) = match self.linkages.get(lane) {
            Some(linkage) => (linkage.impulses, linkage.total),
            None => {
                let [impulse, total] = self.pins.impulses(lane);
                ([impulse.x, impulse.y, 0.0, 0.0, 0.0, 0.0, 0.0], (total, 0.0))
            }
        };
        self.broken |= u8::from(joint.bear(impulses, linear / timing.dt, angular / timing.dt)) << lane;
    }
}
