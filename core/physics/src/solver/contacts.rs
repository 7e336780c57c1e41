//! Contact constraints, eight at a time.
//!
//! Normals and lever arms are fixed for the step, and gaps follow from the bodies' travel along them. Both points of
//! a manifold lie on one tangent, so they share one friction constraint.

use fearless_simd::prelude::*;

use super::Timing;
use super::bodies::{Drive, Motions, Start, Twist};
use super::graph::Group;
use super::wide::{LANES, Lanes, Vector, Wide, columns, each_lane, greater, inverse, lesser};
use crate::contact::Contact;
use crate::store::Arena;

/// One direction in which a contact pushes.
#[derive(Clone, Copy, Default)]
struct Row {
    /// The lever arm on each body.
    levers: [Lanes; 2],
    mass: Lanes,
    impulse: Lanes,
}

#[derive(Clone, Copy, Default)]
struct Point {
    row: Row,
    gap: Lanes,
    first_gap: Lanes,
    /// The sum of `impulse` over the substeps.
    total: Lanes,
}

#[derive(Clone, Copy, Default)]
#[repr(C)]
pub(super) struct Batch {
    inverse_mass: [Lanes; 2],
    inverse_inertia: [Lanes; 2],
    normal: [Lanes; 2],
    friction: Row,
    grip: Lanes,
    surface_speed: Lanes,
    points: [Point; 2],
    /// How much an impulse at one point speeds the other up.
    coupling: Lanes,
    /// How fast each point was closing at the start of the step.
    approach: [Lanes; 2],
    /// For landings, how fast the last relaxation let each point close.
    allowed: [Lanes; 2],
    restitution: Lanes,
    rolling: Lanes,
    rolling_impulse: Lanes,
    pub(super) bounces: bool,
    rolls: bool,
    /// The lanes, as bits, in which an edge is about to slam into the scenery.
    pub(super) landing: u8,
    /// The lanes, as bits, in which the contact now touches; in which that is a change; and in which it was hit.
    pub(super) touching: u8,
    pub(super) changed: u8,
    pub(super) hit: u8,
}

/// The two bodies of each lane, with their velocities split along the normal and the tangent.
struct Pair<S: Simd> {
    simd: S,
    a: Twist<S>,
    b: Twist<S>,
    normal: Vector<S>,
    inverse_mass: [Wide<S>; 2],
    inverse_inertia: [Wide<S>; 2],
    /// The linear part of the relative velocity, along the normal and the tangent.
    speeds: [Wide<S>; 2],
    /// The impulses so far along the normal and the tangent, which `a` and `b` have yet to take in linearly.
    pushes: [Wide<S>; 2],
}

/// What an iteration asks of a point.
#[derive(Clone, Copy)]
struct Aim<S: Simd> {
    /// The fastest that it may close.
    speed: Wide<S>,
    firmness: Wide<S>,
}

const NORMAL: usize = 0;
const TANGENT: usize = 1;

impl<S: Simd> Pair<S> {
    #[inline(always)]
    fn new(simd: S, batch: &Batch, a: Twist<S>, b: Twist<S>) -> Self {
        let normal = Vector::new(batch.normal[0].get(simd), batch.normal[1].get(simd));
        let relative = b.linear.minus(a.linear);
        Self {
            simd,
            a,
            b,
            normal,
            inverse_mass: [batch.inverse_mass[0].get(simd), batch.inverse_mass[1].get(simd)],
            inverse_inertia: [batch.inverse_inertia[0].get(simd), batch.inverse_inertia[1].get(simd)],
            speeds: [normal.dot(relative), normal.cross(relative)],
            pushes: [Wide::splat(simd, 0.0); 2],
        }
    }

    #[inline(always)]
    fn load(simd: S, batch: &Batch, group: &Group, motions: &Motions) -> Self {
        Self::new(simd, batch, motions.velocities(simd, &group.slots[0]), motions.velocities(simd, &group.slots[1]))
    }

    #[inline(always)]
    fn speed(&self, axis: usize, row: &Row) -> Wide<S> {
        let turning = row.levers[1].get(self.simd) * self.b.angular - row.levers[0].get(self.simd) * self.a.angular;
        self.speeds[axis] + turning
    }

    #[inline(always)]
    fn push(&mut self, axis: usize, row: &Row, impulse: Wide<S>) {
        self.pushes[axis] += impulse;
        self.speeds[axis] += (self.inverse_mass[0] + self.inverse_mass[1]) * impulse;
        self.a.angular -= self.inverse_inertia[0] * row.levers[0].get(self.simd) * impulse;
        self.b.angular += self.inverse_inertia[1] * row.levers[1].get(self.simd) * impulse;
    }

    /// Pushes by what it takes to make the row's impulse `impulse`.
    #[inline(always)]
    fn settle(&mut self, axis: usize, row: &mut Row, impulse: Wide<S>) {
        self.push(axis, row, impulse - row.impulse.get(self.simd));
        row.impulse.set(impulse);
    }

    #[inline(always)]
    fn twist(&mut self, impulse: Wide<S>) {
        self.a.angular -= self.inverse_inertia[0] * impulse;
        self.b.angular += self.inverse_inertia[1] * impulse;
    }

    #[inline(always)]
    fn store(mut self, group: &Group, motions: &Motions) {
        let impulse = self.normal.rotate(Vector::new(self.pushes[NORMAL], self.pushes[TANGENT]));
        self.a.linear = self.a.linear.minus(impulse.times(self.inverse_mass[0]));
        self.b.linear = self.b.linear.plus(impulse.times(self.inverse_mass[1]));
        motions.set_velocities(self.simd, &group.slots[0], self.a);
        motions.set_velocities(self.simd, &group.slots[1], self.b);
    }
}

impl Batch {
    #[inline(always)]
    fn row<S: Simd>(&self, simd: S, levers: [Wide<S>; 2], impulse: Wide<S>) -> Row {
        let mut row = Row::default();
        let mut give = self.inverse_mass[0].get(simd) + self.inverse_mass[1].get(simd);
        for side in [0, 1] {
            give += self.inverse_inertia[side].get(simd) * levers[side] * levers[side];
            row.levers[side].set(levers[side]);
        }
        row.mass.set(inverse(simd, give));
        row.impulse.set(impulse);
        row
    }

    /// Sets the constraints up from their contacts, and applies the impulses of the last step.
    #[inline(always)]
    pub(super) fn prepare<S: Simd>(
        &mut self,
        simd: S,
        group: &Group,
        (contacts, starts): (&Arena<Contact>, &[Start]),
        motions: &Motions,
        timing: &Timing,
    ) {
        let contacts = each_lane!(lane => &contacts[group.items[lane]]);
        let a = each_lane!(lane => &starts[group.slots[0][lane] as usize]);
        let b = each_lane!(lane => &starts[group.slots[1][lane] as usize]);
        let [a_x, a_y, a_cos, a_sin] = columns(simd, each_lane!(lane => &a[lane].pose));
        let [b_x, b_y, b_cos, b_sin] = columns(simd, each_lane!(lane => &b[lane].pose));
        let masses =
            [columns(simd, each_lane!(lane => &a[lane].mass)), columns(simd, each_lane!(lane => &b[lane].mass))];
        for side in [0, 1] {
            self.inverse_mass[side].set(masses[side][0]);
            self.inverse_inertia[side].set(masses[side][1]);
        }
        let plane = columns(simd, each_lane!(lane => &contacts[lane].plane));
        let points = columns(simd, each_lane!(lane => &contacts[lane].points));
        let impulses = columns(simd, each_lane!(lane => &contacts[lane].impulses));
        let [sliding, sticking, radius, surface_speed] = columns(simd, each_lane!(lane => &contacts[lane].surface));
        let normal = Vector::new(a_cos, a_sin).rotate(Vector::new(plane[0], plane[1]));
        self.normal[0].set(normal.x);
        self.normal[1].set(normal.y);

        let between = Vector::new(b_x - a_x, b_y - a_y);
        let mut heights = [Wide::splat(simd, 0.0); 2];
        let count = 1 + usize::from(group.heavy);
        for index in 0..count {
            let from_b = Vector::new(b_cos, b_sin).rotate(Vector::new(points[2 * index], points[2 * index + 1]));
            let from_a = from_b.plus(between);
            let gap = normal.dot(from_a) - plane[2 + index];
            let arm_a = from_a.minus(Vector::new(masses[0][2], masses[0][3]));
            let arm_b = from_b.minus(Vector::new(masses[1][2], masses[1][3]));
            let row = self.row(simd, [arm_a.cross(normal), arm_b.cross(normal)], impulses[index] * timing.carry);
            let point = &mut self.points[index];
            *point = Point { row, ..Point::default() };
            point.gap.set(gap);
            point.first_gap.set(gap);
            // Friction acts on the second part's surface, and on the first's below it.
            heights[0] += normal.dot(arm_a) - radius - gap;
            heights[1] += normal.dot(arm_b) - radius;
        }
        if group.heavy {
            let [first, second] = [&self.points[0].row.levers, &self.points[1].row.levers];
            let turning = masses[0][1] * first[0].get(simd) * second[0].get(simd)
                + masses[1][1] * first[1].get(simd) * second[1].get(simd);
            self.coupling.set(masses[0][0] + masses[1][0] + turning);
        }
        let share = 1.0 / count as f32;
        self.friction = self.row(simd, [heights[0] * share, heights[1] * share], impulses[2] * timing.carry);
        self.surface_speed.set(surface_speed);

        let before = [
            Twist::from_rows(simd, each_lane!(lane => &a[lane].velocity)),
            Twist::from_rows(simd, each_lane!(lane => &b[lane].velocity)),
        ];
        let before = Pair::new(simd, self, before[0], before[1]);
        let slip = (before.speed(TANGENT, &self.friction) - surface_speed).abs();
        self.grip.set(slip.simd_gt(Wide::splat(simd, timing.slip_speed)).select(sliding, sticking));

        let mut pair = Pair::load(simd, self, group, motions);
        for index in 0..count {
            let row = &self.points[index].row;
            self.approach[index].set(-before.speed(NORMAL, row));
            pair.push(NORMAL, row, row.impulse.get(simd));
        }
        pair.push(TANGENT, &self.friction, self.friction.impulse.get(simd));
        let zero = Wide::splat(simd, 0.0);
        let restitution = Wide::load_array(simd, each_lane!(lane => contacts[lane].restitution));
        let rolling = Wide::load_array(simd, each_lane!(lane => contacts[lane].rolling));
        (self.bounces, self.rolls) = (restitution.simd_gt(zero).any_true(), rolling.simd_gt(zero).any_true());
        self.landing = 0;
        if group.heavy {
            let speed = greater(self.approach[0].get(simd), self.approach[1].get(simd));
            self.landing =
                (masses[0][0].simd_eq(zero) & speed.simd_gt(Wide::splat(simd, timing.impact_speed))).to_bitmask() as u8;
        }
        if self.bounces {
            self.restitution.set(restitution);
        }
        if self.rolls {
            self.rolling.set(rolling);
            self.rolling_impulse.set(impulses[3] * timing.carry);
            pair.twist(impulses[3] * timing.carry);
        }
        pair.store(group, motions);
    }

    /// One iteration that closes gaps no further than to zero, and pushes overlaps apart like a damped spring.
    #[inline(always)]
    pub(super) fn solve<S: Simd>(&mut self, simd: S, group: &Group, count: usize, motions: &Motions, timing: &Timing) {
        let mut pair = Pair::load(simd, self, group, motions);
        let (zero, one) = (Wide::splat(simd, 0.0), Wide::splat(simd, 1.0));
        let grounded = pair.inverse_mass[0].simd_eq(zero);
        let (hard, soft) = (timing.ground_contact, timing.contact);
        let rate = grounded.select(Wide::splat(simd, hard.rate), Wide::splat(simd, soft.rate));
        let firmness = grounded.select(Wide::splat(simd, hard.firmness), Wide::splat(simd, soft.firmness));
        let mut aims = [Aim { speed: zero, firmness: one }; 2];
        for (aim, point) in aims.iter_mut().zip(&self.points).take(count) {
            let gap = point.gap.get(simd);
            let apart = gap.simd_gt(zero);
            let speed =
                apart.select(gap * timing.inverse_h, greater(gap * rate, Wide::splat(simd, -timing.push_speed)));
            *aim = Aim { speed, firmness: apart.select(one, firmness) };
        }
        let load = self.press(&mut pair, aims, count);
        self.rub(&mut pair, load);
        pair.store(group, motions);
    }

    /// One iteration after the bodies have moved, which takes back the speed that pushing apart gave them.
    #[inline(always)]
    pub(super) fn relax<S: Simd>(&mut self, simd: S, group: &Group, count: usize, motions: &Motions, timing: &Timing) {
        let travel =
            Pair::new(simd, self, motions.travels(simd, &group.slots[0]), motions.travels(simd, &group.slots[1]));
        let mut pair = Pair::load(simd, self, group, motions);
        let zero = Wide::splat(simd, 0.0);
        let mut aims = [Aim { speed: zero, firmness: Wide::splat(simd, 1.0) }; 2];
        for (aim, point) in aims.iter_mut().zip(&mut self.points).take(count) {
            let gap = point.first_gap.get(simd) + travel.speed(NORMAL, &point.row);
            // A point that is still apart answers only for the substep just made. The next may be in another step,
            // whose manifold lets it pass.
            let apart = gap.simd_gt(Wide::splat(simd, 0.02 * timing.slop));
            aim.speed = greater(gap, apart.select(point.gap.get(simd), zero)) * timing.inverse_h;
            point.gap.set(gap);
        }
        if count == 2 && self.landing != 0 {
            self.allowed[0].set(aims[0].speed);
            self.allowed[1].set(aims[1].speed);
        }
        let load = self.press(&mut pair, aims, count);
        for point in &mut self.points[..count] {
            point.total.set(point.total.get(simd) + point.row.impulse.get(simd));
        }
        self.rub(&mut pair, load);
        pair.store(group, motions);
    }

    /// Repeats the last [`Self::relax`] of a batch that has a landing.
    #[inline(always)]
    pub(super) fn relax_again<S: Simd>(&mut self, simd: S, group: &Group, motions: &Motions) {
        let mut pair = Pair::load(simd, self, group, motions);
        let firmness = Wide::splat(simd, 1.0);
        let aims =
            [Aim { speed: self.allowed[0].get(simd), firmness }, Aim { speed: self.allowed[1].get(simd), firmness }];
        let before = [self.points[0].row.impulse.get(simd), self.points[1].row.impulse.get(simd)];
        let load = self.press(&mut pair, aims, 2);
        for (point, before) in self.points.iter_mut().zip(before) {
            point.total.set(point.total.get(simd) - before + point.row.impulse.get(simd));
        }
        self.rub(&mut pair, load);
        pair.store(group, motions);
    }

    /// Solves the normal impulses, and returns their sum. Two points are solved as one: taking turns would tip a box.
    #[inline(always)]
    fn press<S: Simd>(&mut self, pair: &mut Pair<S>, aims: [Aim<S>; 2], count: usize) -> Wide<S> {
        let (simd, [first, second]) = (pair.simd, &mut self.points);
        let (first, second, zero) = (&mut first.row, &mut second.row, Wide::splat(simd, 0.0));
        let alone = first.impulse.get(simd) - first.mass.get(simd) * (pair.speed(NORMAL, first) + aims[0].speed);
        if count == 1 {
            let impulse = greater(alone * aims[0].firmness, zero);
            pair.settle(NORMAL, first, impulse);
            return impulse;
        }
        let other = second.impulse.get(simd) - second.mass.get(simd) * (pair.speed(NORMAL, second) + aims[1].speed);
        let coupling = self.coupling.get(simd);
        let (relief, other_relief) = (first.mass.get(simd) * coupling, second.mass.get(simd) * coupling);
        // Each impulse is what its point needs with no help, less a share of the other's.
        let need = (alone + relief * second.impulse.get(simd)) * aims[0].firmness;
        let other_need = (other + other_relief * first.impulse.get(simd)) * aims[1].firmness;
        let (share, other_share) = (relief * aims[0].firmness, other_relief * aims[1].firmness);
        let independence = greater(-(share * other_share) + 1.0, Wide::splat(simd, 1e-3));
        let guess = greater((need - share * other_need) / independence, zero);
        let other_impulse = greater(other_need - other_share * guess, zero);
        let impulse = greater(need - share * other_impulse, zero);
        pair.settle(NORMAL, first, impulse);
        pair.settle(NORMAL, second, other_impulse);
        impulse + other_impulse
    }

    /// Friction and rolling resistance, under the normal impulse `load`.
    #[inline(always)]
    fn rub<S: Simd>(&mut self, pair: &mut Pair<S>, load: Wide<S>) {
        let simd = pair.simd;
        if self.rolls {
            let (limit, before) = (self.rolling.get(simd) * load, self.rolling_impulse.get(simd));
            let mass = inverse(simd, pair.inverse_inertia[0] + pair.inverse_inertia[1]);
            let impulse = greater(lesser(before - mass * (pair.b.angular - pair.a.angular), limit), -limit);
            pair.twist(impulse - before);
            self.rolling_impulse.set(impulse);
        }
        let limit = self.grip.get(simd) * load;
        let slip = pair.speed(TANGENT, &self.friction) - self.surface_speed.get(simd);
        let impulse = self.friction.impulse.get(simd) - self.friction.mass.get(simd) * slip;
        pair.settle(TANGENT, &mut self.friction, greater(lesser(impulse, limit), -limit));
    }

    /// Drops the impulses of landings, which are over once given: a warm start with them would throw the body up.
    #[inline(always)]
    pub(super) fn forget_landings<S: Simd>(&mut self, simd: S, group: &Group, motions: &Motions) {
        let (mut pair, kept) = (Pair::load(simd, self, group, motions), self.lasting(simd));
        let [first, second] = &mut self.points;
        for (axis, row) in [(NORMAL, &mut first.row), (NORMAL, &mut second.row), (TANGENT, &mut self.friction)] {
            pair.settle(axis, row, row.impulse.get(simd) * kept);
        }
        pair.store(group, motions);
    }

    /// 0 in the lanes that have a landing, and 1 in the others.
    #[inline(always)]
    fn lasting<S: Simd>(&self, simd: S) -> Wide<S> {
        Wide::load_array(simd, each_lane!(lane => f32::from(!self.landing >> lane & 1)))
    }

    /// Sends the points that were struck in this step apart again.
    #[inline(always)]
    pub(super) fn bounce<S: Simd>(
        &mut self,
        simd: S,
        group: &Group,
        drives: &[Drive],
        motions: &Motions,
        timing: &Timing,
    ) {
        let gain_a = Twist::from_rows(simd, each_lane!(lane => &drives[group.slots[0][lane] as usize].gain));
        let gain_b = Twist::from_rows(simd, each_lane!(lane => &drives[group.slots[1][lane] as usize].gain));
        let pull = -Pair::new(simd, self, gain_a, gain_b).speeds[NORMAL];
        let mut pair = Pair::load(simd, self, group, motions);
        let (zero, restitution) = (Wide::splat(simd, 0.0), self.restitution.get(simd));
        let mut added = [zero; 2];
        let count = 1 + usize::from(group.heavy);
        // Two points disturb each other, and a flat landing must not come away spinning.
        for _ in 0..if group.heavy { 4 } else { 1 } {
            for (index, added) in added.iter_mut().enumerate().take(count) {
                let (point, approach) = (&self.points[index], self.approach[index].get(simd));
                let struck = approach.simd_gt(Wide::splat(simd, timing.impact_speed))
                    & point.total.get(simd).simd_gt(zero)
                    & restitution.simd_gt(zero);
                // Energy is kept by counting what the body gained on its way to the surface. Stored velocities lag
                // half a substep behind positions; a little less is given back, so that rounding never adds height.
                let (speed, fall) = (approach + pull * 0.5, point.first_gap.get(simd) - point.gap.get(simd));
                let impact = greater(speed * speed + pull * fall * (2.0 * timing.inverse_h), zero).sqrt();
                let shortfall = restitution * (impact + pull * 0.45) - pair.speed(NORMAL, &point.row);
                let impulse = struck.select(greater(*added + point.row.mass.get(simd) * shortfall, zero), zero);
                pair.push(NORMAL, &point.row, impulse - *added);
                *added = impulse;
            }
        }
        for (point, added) in self.points.iter_mut().zip(added) {
            point.total.set(point.total.get(simd) + added);
        }
        pair.store(group, motions);
    }

    /// How fast the contact in `lane` was closing.
    pub(super) fn approach_speed(&self, group: &Group, lane: usize) -> f32 {
        let speeds = self.approach[..1 + usize::from(group.heavy)].iter().map(|speeds| speeds.0[lane]);
        speeds.filter(|speed| speed.is_finite()).fold(0.0, verbatick_math::max)
    }

    /// Writes the impulses back, and notes the lanes that have news.
    #[inline(always)]
    pub(super) fn finish<S: Simd>(
        &mut self,
        simd: S,
        group: &Group,
        contacts: [Option<&mut Contact>; LANES],
        timing: &Timing,
    ) {
        let zero = Wide::splat(simd, 0.0);
        let [first, second] = &self.points;
        let mut impulses = [first.row.impulse.get(simd), zero, self.friction.impulse.get(simd), zero];
        let (mut total, mut gap) = (first.total.get(simd), first.gap.get(simd));
        let fast = Wide::splat(simd, timing.impact_speed);
        let mut hit = self.approach[0].get(simd).simd_gt(fast) & total.simd_gt(zero);
        if group.heavy {
            impulses[1] = second.row.impulse.get(simd);
            total += second.total.get(simd);
            gap = lesser(gap, second.gap.get(simd));
            hit |= self.approach[1].get(simd).simd_gt(fast) & second.total.get(simd).simd_gt(zero);
        }
        if self.rolls {
            impulses[3] = self.rolling_impulse.get(simd);
        }
        if self.landing != 0 {
            for impulse in &mut impulses {
                *impulse *= self.lasting(simd);
            }
        }
        let size = total + impulses[0] + impulses[1] + impulses[2].abs() + impulses[3].abs();
        let sound = size.simd_lt(Wide::splat(simd, f32::MAX));
        for impulse in &mut impulses {
            *impulse = sound.select(*impulse, zero);
        }
        total = sound.select(total, zero);

        // It takes less to go on touching than to begin, so that a resting contact does not flicker.
        let pressed = total.simd_gt(zero) | gap.simd_lt(Wide::splat(simd, 0.02 * timing.slop));
        let (pressed, close) =
            (pressed.to_bitmask() as u8, gap.simd_lt(Wide::splat(simd, timing.slop)).to_bitmask() as u8);
        let (rows, total) = (super::wide::rows(simd, impulses), total.to_array());
        let mut before = 0;
        for (lane, contact) in contacts.into_iter().enumerate() {
            if let Some(contact) = contact {
                (contact.impulses, contact.impulse) = (rows[lane].to_array(), total[lane]);
                before |= u8::from(contact.touching) << lane;
            }
        }
        let used = u8::MAX >> (LANES as u8 - group.used);
        self.touching = (pressed | (close & before)) & used;
        self.changed = self.touching ^ before;
        self.hit = (hit & sound).to_bitmask() as u8 & used;
    }
}
