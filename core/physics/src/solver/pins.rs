//! Bare hinges, eight at a time. Chains, bridges and cloth are made of little else.

use fearless_simd::prelude::*;
use verbatick_math::{Vec2, vec2};

use super::Timing;
use super::bodies::{Motions, Start, Twist};
use super::graph::Group;
use super::wide::{Lanes, Vector, Wide, columns, each_lane, inverse};
use crate::joint::Joint;
use crate::store::Arena;

#[derive(Clone, Copy, Default)]
struct Vectors([Lanes; 2]);

impl Vectors {
    #[inline(always)]
    fn get<S: Simd>(&self, simd: S) -> Vector<S> {
        Vector::new(self.0[0].get(simd), self.0[1].get(simd))
    }

    #[inline(always)]
    fn set<S: Simd>(&mut self, vector: Vector<S>) {
        self.0[0].set(vector.x);
        self.0[1].set(vector.y);
    }
}

#[derive(Clone, Copy, Default)]
struct Side {
    inverse_mass: Lanes,
    inverse_inertia: Lanes,
    /// From the centre of mass to the anchor.
    arm: Vectors,
    /// How far the body had turned when `arm` was last brought up to date.
    turned: Lanes,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Pins {
    sides: [Side; 2],
    /// From the first centre of mass to the second, at the start of the step.
    between: Vectors,
    /// The 2×2 effective mass, factored: the inverses of both pivots, and the multiplier.
    factors: [Lanes; 3],
    impulse: Vectors,
    /// The sum of each substep's impulse.
    total: Vectors,
}

impl Pins {
    #[inline(always)]
    pub(super) fn prepare<S: Simd>(
        &mut self,
        simd: S,
        group: &Group,
        (joints, starts): (&Arena<Joint>, &[Start]),
        motions: &Motions,
        timing: &Timing,
    ) {
        let joints = each_lane!(lane => &joints[group.items[lane]]);
        let anchors = each_lane!(lane => {
            let def = &joints[lane].def;
            [def.anchor_a.x, def.anchor_a.y, def.anchor_b.x, def.anchor_b.y]
        });
        let anchors = columns(simd, each_lane!(lane => &anchors[lane]));
        let zero = Wide::splat(simd, 0.0);
        let mut centers = [Vector::new(zero, zero); 2];
        for (index, side) in self.sides.iter_mut().enumerate() {
            let starts = each_lane!(lane => &starts[group.slots[index][lane] as usize]);
            let [x, y, cos, sin] = columns(simd, each_lane!(lane => &starts[lane].pose));
            let [inverse_mass, inverse_inertia, offset_x, offset_y] =
                columns(simd, each_lane!(lane => &starts[lane].mass));
            let (anchor, offset) =
                (Vector::new(anchors[2 * index], anchors[2 * index + 1]), Vector::new(offset_x, offset_y));
            side.inverse_mass.set(inverse_mass);
            side.inverse_inertia.set(inverse_inertia);
            side.arm.set(Vector::new(cos, sin).rotate(anchor).minus(offset));
            side.turned.set(zero);
            centers[index] = Vector::new(x, y).plus(offset);
        }
        self.between.set(centers[1].minus(centers[0]));
        let x = Wide::load_array(simd, each_lane!(lane => joints[lane].impulses[0]));
        let y = Wide::load_array(simd, each_lane!(lane => joints[lane].impulses[1]));
        let impulse = Vector::new(x * timing.carry, y * timing.carry);
        self.impulse.set(impulse);
        self.total = Vectors::default();
        self.push(simd, Self::velocities(simd, group, motions), impulse, group, motions);
    }

    #[inline(always)]
    fn velocities<S: Simd>(simd: S, group: &Group, motions: &Motions) -> [Twist<S>; 2] {
        [motions.velocities(simd, &group.slots[0]), motions.velocities(simd, &group.slots[1])]
    }

    #[inline(always)]
    fn push<S: Simd>(
        &self,
        simd: S,
        [mut a, mut b]: [Twist<S>; 2],
        impulse: Vector<S>,
        group: &Group,
        motions: &Motions,
    ) {
        let [first, second] = &self.sides;
        a.linear = a.linear.minus(impulse.times(first.inverse_mass.get(simd)));
        a.angular -= first.inverse_inertia.get(simd) * first.arm.get(simd).cross(impulse);
        b.linear = b.linear.plus(impulse.times(second.inverse_mass.get(simd)));
        b.angular += second.inverse_inertia.get(simd) * second.arm.get(simd).cross(impulse);
        motions.set_velocities(simd, &group.slots[0], a);
        motions.set_velocities(simd, &group.slots[1], b);
    }

    /// The impulse that would bring the anchors' relative velocity to `-bias`.
    #[inline(always)]
    fn needed<S: Simd>(&self, simd: S, [a, b]: [Twist<S>; 2], bias: Vector<S>) -> Vector<S> {
        let turning = self.sides[1].arm.get(simd).times(b.angular).minus(self.sides[0].arm.get(simd).times(a.angular));
        let excess = b.linear.minus(a.linear).plus(Vector::new(-turning.y, turning.x)).plus(bias);
        let multiplier = self.factors[2].get(simd);
        let y = (multiplier * excess.x - excess.y) * self.factors[1].get(simd);
        Vector::new(-(excess.x * self.factors[0].get(simd)) - multiplier * y, y)
    }

    #[inline(always)]
    pub(super) fn solve<S: Simd>(&mut self, simd: S, group: &Group, motions: &Motions, timing: &Timing) {
        let travels = [motions.travels(simd, &group.slots[0]), motions.travels(simd, &group.slots[1])];
        let mut twists = Self::velocities(simd, group, motions);
        let before = self.impulse.get(simd);
        let mut error = self.between.get(simd);
        let [mut xx, mut xy, mut yy] = [Wide::splat(simd, 0.0); 3];
        for (index, sign) in [(0, -1.0), (1, 1.0)] {
            let side = &mut self.sides[index];
            let (old, inertia) = (side.arm.get(simd), side.inverse_inertia.get(simd));
            let arm = small_rotation(travels[index].angular - side.turned.get(simd)).rotate(old);
            side.arm.set(arm);
            side.turned.set(travels[index].angular);
            // The warm start pushed on the old arm.
            twists[index].angular += inertia * arm.minus(old).cross(before) * sign;
            error = error.plus(travels[index].linear.plus(arm).times(Wide::splat(simd, sign)));
            xx += side.inverse_mass.get(simd) + inertia * arm.y * arm.y;
            xy -= inertia * arm.x * arm.y;
            yy += side.inverse_mass.get(simd) + inertia * arm.x * arm.x;
        }
        let pivot = inverse(simd, xx);
        self.factors[0].set(pivot);
        self.factors[1].set(inverse(simd, yy - xy * pivot * xy));
        self.factors[2].set(xy * pivot);
        let rigid = before.plus(self.needed(simd, twists, error.times(Wide::splat(simd, timing.joint.rate))));
        let impulse = rigid.times(Wide::splat(simd, timing.joint.firmness));
        self.impulse.set(impulse);
        self.push(simd, twists, impulse.minus(before), group, motions);
    }

    #[inline(always)]
    pub(super) fn relax<S: Simd>(&mut self, simd: S, group: &Group, motions: &Motions) {
        let (twists, zero) = (Self::velocities(simd, group, motions), Wide::splat(simd, 0.0));
        let change = self.needed(simd, twists, Vector::new(zero, zero));
        let impulse = self.impulse.get(simd).plus(change);
        self.impulse.set(impulse);
        self.total.set(self.total.get(simd).plus(impulse));
        self.push(simd, twists, change, group, motions);
    }

    /// The last substep's impulse, and the whole step's.
    pub(super) fn impulses(&self, lane: usize) -> [Vec2; 2] {
        [&self.impulse, &self.total].map(|impulse| vec2(impulse.0[0].0[lane], impulse.0[1].0[lane]))
    }
}

/// The cosine and sine of an angle of up to about a radian, from the tangent of its half. Its length is always 1.
#[inline(always)]
fn small_rotation<S: Simd>(angle: Wide<S>) -> Vector<S> {
    let square = angle * angle;
    let tangent = angle * (square * (square * (1.0 / 240.0) + 1.0 / 24.0) + 0.5);
    let square = tangent * tangent;
    Vector::new((-square + 1.0) / (square + 1.0), (tangent + tangent) / (square + 1.0))
}
