//! Bodies as the solver sees them: rows of four numbers, in slots that are dealt out anew on each step.

use fearless_simd::prelude::*;
use verbatick_math::{Vec2, clamp, exp, vec2, wrap_angle};

use super::wide::{LANES, Vector, Wide, columns, each_lane, rows};
use super::{MAX_SPEED, Timing};
use crate::Settings;
use crate::body::{Body, in_bounds};
use crate::team::Shared;

/// What changes during a step. Each row is x, y, the angle and a spare.
#[derive(Clone, Copy, Default)]
#[repr(C, align(32))]
pub(super) struct Motion {
    pub(super) velocity: [f32; 4],
    /// How far the centre of mass has moved and turned in this step.
    pub(super) travel: [f32; 4],
}

/// What moves a body apart from its constraints.
#[derive(Clone, Copy, Default)]
#[repr(C, align(16))]
pub(super) struct Drive {
    /// The velocity that this substep would have without constraints.
    free: [f32; 4],
    /// The velocity that gravity and forces add in a substep.
    pub(super) gain: [f32; 4],
    /// The share of the velocity that damping leaves after a substep.
    keep: [f32; 4],
}

/// The body at the start of the step.
#[derive(Clone, Copy, Default)]
#[repr(C, align(16))]
pub(super) struct Start {
    /// The origin, and the cosine and sine of the angle.
    pub(super) pose: [f32; 4],
    /// The inverses of mass and inertia, and the offset from the origin to the centre of mass.
    pub(super) mass: [f32; 4],
    pub(super) velocity: [f32; 4],
}

/// A body's slot, with the first substep's gravity applied.
#[inline]
pub(super) fn load(body: &Body, gravity: Vec2, h: f32) -> (Motion, Drive, Start) {
    let velocity = [body.velocity.x, body.velocity.y, body.spin, 0.0];
    let mut drive = Drive { free: velocity, gain: [0.0; 4], keep: [1.0; 4] };
    if body.is_dynamic() {
        let gain = (gravity * body.gravity_scale + body.force * body.mass.inverse) * h;
        let keep = |rate: f32| if rate == 0.0 { 1.0 } else { exp(-rate * h) };
        let linear = keep(body.linear_damping);
        drive.gain = [gain.x, gain.y, body.torque * body.mass.inverse_inertia * h, 0.0];
        drive.keep = [linear, linear, keep(body.angular_damping), 1.0];
        drive.free = std::array::from_fn(|axis| velocity[axis] * drive.keep[axis] + drive.gain[axis]);
    }
    let offset = body.rotation.rotate(body.mass.center);
    let start = Start {
        pose: [body.position.x, body.position.y, body.rotation.x, body.rotation.y],
        mass: [body.mass.inverse, body.mass.inverse_inertia, offset.x, offset.y],
        velocity,
    };
    (Motion { velocity: drive.free, travel: [0.0; 4] }, drive, start)
}

/// Begins a later substep: applies gravity and damping, and once more what the constraints did in the last one.
///
/// That is a warm start. Their summed effect is the velocity less the free velocity, so no constraint is visited.
pub(super) fn accelerate(motions: &mut [Motion], drives: &mut [Drive]) {
    for (motion, drive) in motions.iter_mut().zip(drives) {
        let velocity = motion.velocity;
        let free: [f32; 4] = std::array::from_fn(|axis| velocity[axis] * drive.keep[axis] + drive.gain[axis]);
        motion.velocity = std::array::from_fn(|axis| free[axis] + (velocity[axis] - drive.free[axis]));
        drive.free = free;
    }
}

pub(super) fn advance(motions: &mut [Motion], h: f32) {
    for motion in motions {
        motion.travel = std::array::from_fn(|axis| motion.travel[axis] + motion.velocity[axis] * h);
    }
}

/// Writes a step's outcome to its body. Returns what is left to do for it.
#[inline]
pub(super) fn store(body: &mut Body, motion: &Motion, settings: &Settings, timing: &Timing) -> Chores {
    let dt = timing.dt;
    let (mut shift, mut turn) = (vec2(motion.travel[0], motion.travel[1]), motion.travel[2]);
    if body.is_dynamic() {
        (body.velocity, body.spin) = (vec2(motion.velocity[0], motion.velocity[1]), motion.velocity[2]);
        let fastest = settings.metres(MAX_SPEED);
        if !(body.velocity.length_squared() + shift.length_squared() + body.spin + turn).is_finite() {
            // The bits of a NaN differ by CPU, so none may reach the state.
            (body.velocity, body.spin, shift, turn) = (Vec2::ZERO, 0.0, Vec2::ZERO, 0.0);
        } else if body.velocity.length_squared() > fastest * fastest {
            body.velocity *= fastest / body.velocity.length();
            shift = shift.clamp_length_max(fastest * dt);
        }
        body.spin = clamp(body.spin, -timing.inverse_h, timing.inverse_h);
    } else {
        (shift, turn) = (body.velocity * dt, body.spin * dt);
    }
    let mut position = body.position + shift;
    if turn != 0.0 {
        let offset = body.rotation.rotate(body.mass.center);
        body.place(position, wrap_angle(body.angle + turn));
        position += offset - body.rotation.rotate(body.mass.center);
    }
    (body.position, body.travel) = (in_bounds(position), shift);
    (body.force, body.torque, body.disturbed) = (Vec2::ZERO, 0.0, false);

    let moved = shift.abs().element_sum() + turn.abs() * body.mass.reach;
    let heading = (body.velocity.abs().element_sum() + body.spin.abs() * body.mass.reach) * dt;
    let still = settings.metres(0.05) * dt;
    body.rest = if body.is_dynamic() && moved < still && heading < still { body.rest + dt } else { 0.0 };
    // The slack also runs out by itself, so that bounds shrink around a body that has stopped.
    body.slack -= moved + 0.1 * settings.slop();
    let due = body.slack < heading + settings.slop();
    body.slack = if due { 0.0 } else { body.slack };
    let fast = body.is_dynamic() && shift.length_squared() > 0.25 * body.mass.thickness * body.mass.thickness;
    Chores { bounds: due, fast, halted: !body.is_dynamic() && body.velocity == Vec2::ZERO && body.spin == 0.0 }
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Chores {
    /// Its bounds need a look.
    pub(super) bounds: bool,
    /// It moved far enough to have passed through something.
    pub(super) fast: bool,
    /// It is static or kinematic, and has no motion.
    pub(super) halted: bool,
}

/// A linear and an angular quantity of one body in each lane.
#[derive(Clone, Copy)]
pub(super) struct Twist<S: Simd> {
    pub(super) linear: Vector<S>,
    pub(super) angular: Wide<S>,
}

impl<S: Simd> Twist<S> {
    #[inline(always)]
    pub(super) fn from_rows(simd: S, rows: [&[f32; 4]; LANES]) -> Self {
        let [x, y, angular, _] = columns(simd, rows);
        Self { linear: Vector::new(x, y), angular }
    }
}

/// The motions, as constraints that run at the same time reach them.
pub(super) struct Motions<'a>(Shared<'a, Motion>);

#[expect(unsafe_code)]
impl<'a> Motions<'a> {
    /// # Safety
    /// No two threads may use the same slot through the result.
    pub(super) unsafe fn new(motions: &'a mut [Motion]) -> Self {
        Self(Shared::new(motions))
    }

    #[inline(always)]
    pub(super) fn get(&self, slot: u32) -> Motion {
        // SAFETY: the slot is this thread's alone, and the reference ends here.
        unsafe { *self.0.get(slot as usize) }
    }

    #[inline(always)]
    pub(super) fn set_velocity(&self, slot: u32, velocity: [f32; 4]) {
        // SAFETY: as in `get`.
        unsafe { self.0.get(slot as usize).velocity = velocity };
    }

    #[inline(always)]
    pub(super) fn velocities<S: Simd>(&self, simd: S, slots: &[u32; LANES]) -> Twist<S> {
        let rows = each_lane!(lane => self.get(slots[lane]).velocity);
        Twist::from_rows(simd, each_lane!(lane => &rows[lane]))
    }

    #[inline(always)]
    pub(super) fn travels<S: Simd>(&self, simd: S, slots: &[u32; LANES]) -> Twist<S> {
        let rows = each_lane!(lane => self.get(slots[lane]).travel);
        Twist::from_rows(simd, each_lane!(lane => &rows[lane]))
    }

    #[inline(always)]
    pub(super) fn set_velocities<S: Simd>(&self, simd: S, slots: &[u32; LANES], twist: Twist<S>) {
        let rows = rows(simd, [twist.linear.x, twist.linear.y, twist.angular, Wide::splat(simd, 0.0)]);
        each_lane!(lane => self.set_velocity(slots[lane], rows[lane].to_array()));
    }
}
