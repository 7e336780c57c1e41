//! Any joint, one at a time. Each kind is up to three rows that hold, solved as a block, and a free coordinate on
//! which its spring, motor and limits act.

use verbatick_math::{Vec2, clamp, vec2, wrap_angle};

use super::bodies::{Motions, Start};
use super::{Softness, Timing};
use crate::geometry::Pose;
use crate::joint::{Joint, JointKind, Limits, Motor, Spring};

const SPRING: usize = 3;
const MOTOR: usize = 4;
const LOWER: usize = 5;
const UPPER: usize = 6;

/// A coordinate of the joint: its value, and how it changes with the bodies' velocities.
#[derive(Clone, Copy, Default)]
struct Row {
    value: f32,
    axis: Vec2,
    levers: [f32; 2],
}

type Velocities = [[f32; 4]; 2];

impl Row {
    #[inline]
    fn speed(&self, [a, b]: &Velocities) -> f32 {
        self.axis.dot(vec2(b[0] - a[0], b[1] - a[1])) + self.levers[1] * b[2] - self.levers[0] * a[2]
    }
}

#[derive(Clone, Copy, Default)]
struct Side {
    slot: u32,
    inverse_mass: f32,
    inverse_inertia: f32,
    /// From the centre of mass to the anchor, at the start of the step.
    arm: Vec2,
}

#[derive(Clone, Copy)]
pub(super) struct Linkage {
    sides: [Side; 2],
    kind: JointKind,
    limits: Option<Limits>,
    motor: Option<Motor>,
    spring: Option<Softness>,
    /// At the start of the step: from the first centre of mass to the second, the first body's rotation, and the
    /// joint's angle.
    between: Vec2,
    rotation: Vec2,
    angle: f32,
    /// Rows that are not in use are zero.
    held: [Row; 3],
    /// The factors of their effective mass: the inverse pivots, and the multipliers 1–0, 2–0 and 2–1.
    factors: ([f32; 3], [f32; 3]),
    /// What the spring and the limits act on, and what the motor drives; each with its effective mass.
    free: (Row, f32),
    driven: (Row, f32),
    pub(super) impulses: [f32; 7],
    /// The sum of each substep's [`Linkage::reaction`].
    pub(super) total: (Vec2, f32),
}

impl Linkage {
    /// Sets the joint up, and applies the impulses of the last step. `angle` is that between its bodies.
    pub(super) fn new(
        joint: &Joint,
        angle: f32,
        slots: [u32; 2],
        starts: &[Start],
        motions: &Motions,
        timing: &Timing,
    ) -> Self {
        let def = &joint.def;
        let [a, b] = [(slots[0], def.anchor_a), (slots[1], def.anchor_b)].map(|(slot, anchor)| {
            let Start { pose, mass, .. } = starts[slot as usize];
            let (rotation, offset) = (vec2(pose[2], pose[3]), vec2(mass[2], mass[3]));
            let side =
                Side { slot, inverse_mass: mass[0], inverse_inertia: mass[1], arm: rotation.rotate(anchor) - offset };
            (side, vec2(pose[0], pose[1]) + offset, rotation)
        });
        // The angle wraps as far from the limits as it can.
        let middle = def
            .limits
            .filter(|_| def.kind == JointKind::Revolute)
            .map_or(0.0, |limits| 0.5 * (limits.min + limits.max));
        let drag = matches!(def.kind, JointKind::Mouse { .. }).then_some(Spring { hertz: 5.0, damping_ratio: 0.7 });
        let mut linkage = Self {
            sides: [a.0, b.0],
            kind: def.kind,
            limits: def.limits,
            motor: def.motor,
            spring: def.spring.or(drag).map(|spring| Softness::new(spring.hertz, spring.damping_ratio, timing.h)),
            between: b.1 - a.1,
            rotation: a.2,
            angle: middle + wrap_angle(angle - def.rest_angle - middle),
            held: Default::default(),
            factors: Default::default(),
            free: Default::default(),
            driven: Default::default(),
            total: Default::default(),
            impulses: joint.impulses.map(|impulse| impulse * timing.carry),
        };
        linkage.linearise([[0.0; 4]; 2]);
        let mut velocities = slots.map(|slot| motions.get(slot).velocity);
        linkage.push_all(&mut velocities, 1.0);
        linkage.store(velocities, motions);
        linkage
    }

    /// Works the rows out for bodies that have come this far in the step.
    fn linearise(&mut self, [travel_a, travel_b]: [[f32; 4]; 2]) {
        let turns = [travel_a[2], travel_b[2]].map(|angle| Pose::new(Vec2::ZERO, angle).rotation);
        let (arm_a, arm_b) = (turns[0].rotate(self.sides[0].arm), turns[1].rotate(self.sides[1].arm));
        let apart = self.between + vec2(travel_b[0] - travel_a[0], travel_b[1] - travel_a[1]) + (arm_b - arm_a);
        let rotation = turns[0].rotate(self.rotation);
        let along = |axis: Vec2, arm_a: Vec2| Row {
            value: axis.dot(apart),
            axis,
            levers: [arm_a.perp_dot(axis), arm_b.perp_dot(axis)],
        };
        // An axis that turns with the first body pushes on it where the second anchor is.
        let guide = |axis: Vec2| along(rotation.rotate(axis.normalize()), arm_a + apart);
        let angle = Row { value: self.angle + travel_b[2] - travel_a[2], axis: Vec2::ZERO, levers: [1.0; 2] };
        let (x, y, none) = (along(Vec2::X, arm_a), along(Vec2::Y, arm_a), Row::default());
        let (held, free, driven) = match self.kind {
            JointKind::Revolute => ([x, y, none], angle, angle),
            JointKind::Prismatic { axis } => ([guide(axis.perp()), angle, none], guide(axis), guide(axis)),
            JointKind::Wheel { axis } => ([guide(axis.perp()), none, none], guide(axis), angle),
            JointKind::Weld => ([x, y, if self.spring.is_some() { none } else { angle }], angle, none),
            JointKind::Motor { .. } => ([guide(Vec2::X), guide(Vec2::Y), none], none, angle),
            JointKind::Mouse { .. } => ([x, y, none], none, none),
            JointKind::Distance { length } => {
                let line = along(apart.normalize_or(Vec2::X), arm_a);
                let rigid = self.spring.is_none() && self.limits.is_none() && self.motor.is_none();
                ([if rigid { Row { value: line.value - length, ..line } } else { none }, none, none], line, line)
            }
        };
        let give = |a: usize, b: usize| self.give(&held[a], &held[b]);
        // A row that the others already decide, or that no body can answer, drops out.
        let pivot = |rest: f32, whole: f32| if rest > 1e-6 * whole { 1.0 / rest } else { 0.0 };
        let first = pivot(give(0, 0), give(0, 0));
        let (one, two) = (give(1, 0) * first, give(2, 0) * first);
        let (second, coupling) = (pivot(give(1, 1) - one * give(1, 0), give(1, 1)), give(2, 1) - two * give(1, 0));
        let third = pivot(give(2, 2) - two * give(2, 0) - coupling * second * coupling, give(2, 2));
        let with_mass = |row: Row| (row, pivot(self.give(&row, &row), 0.0));
        (self.free, self.driven) = (with_mass(free), with_mass(driven));
        (self.held, self.factors) = (held, ([first, second, third], [one, two, coupling * second]));
    }

    /// How much a unit impulse along one row changes the speed along another.
    #[inline]
    fn give(&self, one: &Row, other: &Row) -> f32 {
        let [a, b] = &self.sides;
        (a.inverse_mass + b.inverse_mass) * one.axis.dot(other.axis)
            + a.inverse_inertia * one.levers[0] * other.levers[0]
            + b.inverse_inertia * one.levers[1] * other.levers[1]
    }

    #[inline]
    fn push(&self, velocities: &mut Velocities, row: &Row, impulse: f32) {
        for (index, impulse) in [(0, -impulse), (1, impulse)] {
            let (side, velocity) = (&self.sides[index], &mut velocities[index]);
            velocity[0] += side.inverse_mass * impulse * row.axis.x;
            velocity[1] += side.inverse_mass * impulse * row.axis.y;
            velocity[2] += side.inverse_inertia * impulse * row.levers[index];
        }
    }

    /// Each row, with the impulse along it.
    #[inline]
    fn loads(&self) -> [(&Row, f32); 5] {
        let (held, impulses) = (&self.held, &self.impulses);
        let free = (&self.free.0, impulses[SPRING] + impulses[LOWER] + impulses[UPPER]);
        [
            (&held[0], impulses[0]),
            (&held[1], impulses[1]),
            (&held[2], impulses[2]),
            free,
            (&self.driven.0, impulses[MOTOR]),
        ]
    }

    fn push_all(&self, velocities: &mut Velocities, sign: f32) {
        for (row, impulse) in self.loads() {
            self.push(velocities, row, sign * impulse);
        }
    }

    /// The linear impulse on the second body, and the angular one apart from that.
    fn reaction(&self) -> (Vec2, f32) {
        self.loads().iter().fold((Vec2::ZERO, 0.0), |(linear, angular), (row, impulse)| {
            (linear + row.axis * *impulse, angular + if row.axis == Vec2::ZERO { row.levers[1] * impulse } else { 0.0 })
        })
    }

    fn store(&self, velocities: Velocities, motions: &Motions) {
        motions.set_velocity(self.sides[0].slot, velocities[0]);
        motions.set_velocity(self.sides[1].slot, velocities[1]);
    }

    /// One iteration that also corrects errors of position. After the first substep, the bodies have `moved`.
    pub(super) fn solve(&mut self, moved: bool, motions: &Motions, timing: &Timing) {
        let [a, b] = self.sides.map(|side| motions.get(side.slot));
        let mut velocities = [a.velocity, b.velocity];
        if moved {
            // The warm start pushed along the old rows.
            self.push_all(&mut velocities, -1.0);
            self.linearise([a.travel, b.travel]);
            self.push_all(&mut velocities, 1.0);
        }
        self.iterate(velocities, timing.joint, motions, timing);
    }

    /// One iteration that takes back the speed that correcting errors gave.
    pub(super) fn relax(&mut self, motions: &Motions, timing: &Timing) {
        self.iterate(self.sides.map(|side| motions.get(side.slot).velocity), Softness::RIGID, motions, timing);
        let (linear, angular) = self.reaction();
        self.total = (self.total.0 + linear, self.total.1 + angular);
    }

    /// What must hold comes last, so that it has the last word.
    fn iterate(&mut self, mut velocities: Velocities, hold: Softness, motions: &Motions, timing: &Timing) {
        let (free, driven) = (self.free, self.driven);
        let (rest, pull) = match self.kind {
            JointKind::Distance { length } => (length, Softness::RIGID),
            JointKind::Motor { .. } | JointKind::Mouse { .. } => (0.0, self.spring.unwrap_or(Softness::RIGID)),
            _ => (0.0, Softness::RIGID),
        };
        if let Some(spring) = self.spring {
            self.settle(
                &mut velocities,
                SPRING,
                free,
                spring.rate * (free.0.value - rest),
                spring.firmness,
                [f32::MIN, f32::MAX],
            );
        }
        if let Some(Motor { speed, strength }) = self.motor {
            let most = strength * timing.h;
            // A limit is soft, so a strong motor that aimed beyond one would get there.
            let limits = self.limits.filter(|_| !matches!(self.kind, JointKind::Wheel { .. }));
            let speed = limits.map_or(speed, |limits| {
                let toward = |room: f32| room * if room > 0.0 { timing.inverse_h } else { hold.rate };
                clamp(speed, -toward(free.0.value - limits.min), toward(limits.max - free.0.value))
            });
            self.settle(
                &mut velocities,
                MOTOR,
                driven,
                pull.rate * driven.0.value - speed,
                pull.firmness,
                [-most, most],
            );
        }
        if let Some(Limits { min, max }) = self.limits {
            for (index, limit, inward, range) in
                [(LOWER, min, 1.0, [0.0, f32::MAX]), (UPPER, max, -1.0, [f32::MIN, 0.0])]
            {
                let error = free.0.value - limit;
                let (rate, firmness) =
                    if error * inward > 0.0 { (timing.inverse_h, 1.0) } else { (hold.rate, hold.firmness) };
                self.settle(&mut velocities, index, free, rate * error, firmness, range);
            }
        }
        match self.kind {
            JointKind::Motor { velocity, max_force } => {
                self.hold(&mut velocities, pull, velocity, Some(max_force * timing.h))
            }
            JointKind::Mouse { max_force } => self.hold(&mut velocities, pull, Vec2::ZERO, Some(max_force * timing.h)),
            _ => self.hold(&mut velocities, hold, Vec2::ZERO, None),
        }
        self.store(velocities, motions);
    }

    #[inline]
    fn settle(
        &mut self,
        velocities: &mut Velocities,
        index: usize,
        (row, mass): (Row, f32),
        bias: f32,
        firmness: f32,
        [least, most]: [f32; 2],
    ) {
        let impulse = clamp(firmness * (self.impulses[index] - mass * (row.speed(velocities) + bias)), least, most);
        self.push(velocities, &row, impulse - self.impulses[index]);
        self.impulses[index] = impulse;
    }

    /// Solves the block. The first two rows aim for `speed`, with a combined impulse of at `most`.
    fn hold(&mut self, velocities: &mut Velocities, softness: Softness, speed: Vec2, most: Option<f32>) {
        let ([first, second, third], [one, two, three]) = self.factors;
        let [a, b, c] = self.held.map(|row| row.speed(velocities) + softness.rate * row.value);
        let a = a - speed.x;
        let b = b - speed.y - one * a;
        let z = (c - two * a - three * b) * third;
        let y = b * second - three * z;
        let x = a * first - one * y - two * z;
        let pair = vec2(self.impulses[0] - x, self.impulses[1] - y) * softness.firmness;
        let pair = most.map_or(pair, |most| pair.clamp_length_max(most));
        for (index, impulse) in [pair.x, pair.y, (self.impulses[2] - z) * softness.firmness].into_iter().enumerate() {
            self.push(velocities, &self.held[index], impulse - self.impulses[index]);
            self.impulses[index] = impulse;
        }
    }
}
