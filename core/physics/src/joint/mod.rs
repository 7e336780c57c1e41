//! Joints: their making, their breaking, and what callers see of them.

mod def;

pub use def::{JointDef, JointKind, Limits, Motor, Spring};
use serde::{Deserialize, Serialize};
use verbatick_math::{Vec2, wrap_angle};

use crate::error::{Error, Result, finite_vector};
use crate::geometry::Pose;
use crate::store::NONE;
use crate::{BodyId, JointId, World};

/// How a joint stands, and what it carries.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct JointState {
    /// Where the first anchor is in the world.
    pub anchor_a: Vec2,
    /// Where the second anchor is in the world.
    pub anchor_b: Vec2,
    /// How far the bodies are turned from the rest angle, in −π..=π.
    pub angle: f32,
    /// How far apart the anchors are: along the axis, if there is one.
    pub translation: f32,
    /// The force on the second body, on average over the last step.
    pub force: Vec2,
    /// The torque on the second body, apart from that of `force`.
    pub torque: f32,
}

/// A joint that broke, and is gone.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct BrokenJoint {
    /// Its id, which is no longer valid.
    pub id: JointId,
    /// What it was.
    pub def: JointDef,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Joint {
    pub(crate) def: JointDef,
    /// The first is `NONE` for the world.
    #[serde(skip)]
    pub(crate) bodies: [u32; 2],
    pub(crate) color: u8,
    /// The last substep's impulses: of the three rows that hold, the spring, the motor, and each limit.
    pub(crate) impulses: [f32; 7],
    pub(crate) force: Vec2,
    pub(crate) torque: f32,
}

impl Joint {
    fn new(def: JointDef) -> Self {
        Self { def, bodies: [NONE; 2], color: u8::MAX, impulses: [0.0; 7], force: Vec2::ZERO, torque: 0.0 }
    }

    /// A bare hinge, which the solver takes eight at a time.
    #[inline]
    pub(crate) fn is_pin(&self) -> bool {
        let def = &self.def;
        matches!(def.kind, JointKind::Revolute) && def.limits.is_none() && def.motor.is_none() && def.spring.is_none()
    }

    /// Takes a step's outcome, and returns whether it breaks the joint.
    #[inline]
    pub(crate) fn bear(&mut self, impulses: [f32; 7], force: Vec2, torque: f32) -> bool {
        let sound = (impulses.iter().sum::<f32>() + force.x + force.y + torque).is_finite();
        (self.impulses, self.force, self.torque) = if sound { (impulses, force, torque) } else { Default::default() };
        self.def.break_force.is_some_and(|limit| force.length() > limit)
            || self.def.break_torque.is_some_and(|limit| torque.abs() > limit)
    }

    fn ends(&self) -> impl Iterator<Item = (u32, u32)> + use<> {
        self.bodies.into_iter().zip(0..).filter(|&(body, _)| body != NONE)
    }
}

impl Default for Joint {
    fn default() -> Self {
        Self::new(JointDef::new(JointKind::Weld, None, BodyId { index: NONE, generation: 0 }))
    }
}

impl World {
    /// Describes a joint at a point of the world that is at rest as the bodies stand now. Nothing is added yet.
    pub fn joint_at(
        &self,
        kind: JointKind,
        body_a: impl Into<Option<BodyId>>,
        body_b: BodyId,
        point: Vec2,
    ) -> Result<JointDef> {
        finite_vector("point", point)?;
        let def = JointDef::new(kind, body_a, body_b);
        let [a, b] = self.joint_bodies(&def)?.map(|body| self.frame(body));
        Ok(JointDef {
            anchor_a: a.0.unapply(point),
            anchor_b: b.0.unapply(point),
            rest_angle: wrap_angle(b.1 - a.1),
            ..def
        })
    }

    /// Adds a joint, and wakes its bodies.
    pub fn add_joint(&mut self, def: &JointDef) -> Result<JointId> {
        def.check()?;
        let bodies = self.joint_bodies(def)?;
        let index = self.joints.insert(Joint::new(*def));
        self.attach_joint(index, bodies);
        Ok(self.joint_id(index))
    }

    /// Makes a joint as `def` describes it: to steer a motor, say, or to move a mouse joint's `anchor_a`.
    pub fn update_joint(&mut self, id: JointId, def: &JointDef) -> Result {
        let index = self.joint_index(id)?;
        def.check()?;
        let bodies = self.joint_bodies(def)?;
        let before = self.joints[index].def;
        let build = |def: &JointDef| {
            let features = (def.limits.is_some(), def.motor.is_some(), def.spring.is_some());
            (def.body_a, def.body_b, def.collide, std::mem::discriminant(&def.kind), features)
        };
        if build(&before) != build(def) {
            self.detach_joint(index);
            self.joints[index] = Joint::new(*def);
            self.attach_joint(index, bodies);
        } else if before != *def {
            self.joints[index].def = *def;
            self.wake_joined(index);
        }
        Ok(())
    }

    /// Removes a joint, and wakes its bodies. Returns whether it was there. A joint also goes with either body.
    pub fn remove_joint(&mut self, id: JointId) -> bool {
        self.joint_index(id).map(|index| self.discard_joint(index)).is_ok()
    }

    /// How a joint stands, if it exists.
    pub fn joint(&self, id: JointId) -> Option<JointState> {
        let joint = &self.joints[self.joint_index(id).ok()?];
        let [a, b] = joint.bodies.map(|body| self.frame(body));
        let (anchor_a, anchor_b) = (a.0.apply(joint.def.anchor_a), b.0.apply(joint.def.anchor_b));
        let translation = match joint.def.kind {
            JointKind::Prismatic { axis } | JointKind::Wheel { axis } => {
                a.0.rotation.rotate(axis.normalize()).dot(anchor_b - anchor_a)
            }
            _ => anchor_a.distance(anchor_b),
        };
        let angle = wrap_angle(b.1 - a.1 - joint.def.rest_angle);
        Some(JointState { anchor_a, anchor_b, angle, translation, force: joint.force, torque: joint.torque })
    }

    /// The description of a joint, if it exists.
    pub fn joint_def(&self, id: JointId) -> Option<JointDef> {
        Some(self.joints[self.joint_index(id).ok()?].def)
    }

    /// Every joint, in the order of their ids.
    pub fn joints(&self) -> impl Iterator<Item = JointId> {
        self.joints.indices().map(|index| self.joint_id(index))
    }

    /// The joints that broke in the last step, in the order of their ids.
    pub fn broken_joints(&self) -> &[BrokenJoint] {
        &self.journal.broken
    }

    /// The pose and angle of a body, or of the world.
    pub(crate) fn frame(&self, body: u32) -> (Pose, f32) {
        if body == NONE { Default::default() } else { (self.bodies[body].pose(), self.bodies[body].angle) }
    }

    fn joint_id(&self, index: u32) -> JointId {
        JointId { index, generation: self.joint_generations.of(index) }
    }

    fn joint_index(&self, id: JointId) -> Result<u32> {
        let current = self.joints.contains(id.index) && self.joint_id(id.index) == id;
        if current { Ok(id.index) } else { Err(Error::NoSuchJoint) }
    }

    pub(crate) fn joint_bodies(&self, def: &JointDef) -> Result<[u32; 2]> {
        Ok([def.body_a.map_or(Ok(NONE), |body| self.body_index(body))?, self.body_index(def.body_b)?])
    }

    /// Whether a joint keeps two bodies from colliding.
    #[inline]
    pub(crate) fn joined(&self, [a, b]: [u32; 2]) -> bool {
        let mut shared = self.body_joints.shared([a, b]).map(|index| &self.joints[index]);
        shared.any(|joint| !joint.def.collide && (joint.bodies == [a, b] || joint.bodies == [b, a]))
    }

    pub(crate) fn link_joint(&mut self, index: u32, bodies: [u32; 2]) {
        self.joints[index].bodies = bodies;
        for (body, side) in self.joints[index].ends() {
            self.body_joints.add(body, index * 2 + side);
            if self.awake.contains(body) {
                self.active_joints.insert(index);
            }
        }
    }

    fn attach_joint(&mut self, index: u32, bodies: [u32; 2]) {
        self.link_joint(index, bodies);
        self.wake_joined(index);
        for (contact, side) in self.body_contacts.sorted_pairs(bodies[1]) {
            if self.contacts[contact].bodies[1 - side] == bodies[0] && !self.may_meet(self.contacts[contact].parts) {
                self.remove_contact(contact);
            }
        }
    }

    fn detach_joint(&mut self, index: u32) {
        self.wake_joined(index);
        let joint = self.joints[index];
        for (body, side) in joint.ends() {
            self.body_joints.remove(body, index * 2 + side);
        }
        self.active_joints.remove(index);
        if !joint.def.collide && joint.bodies[0] != NONE {
            self.search_again(joint.bodies[1]);
        }
    }

    fn wake_joined(&mut self, index: u32) {
        for (body, _) in self.joints[index].ends() {
            if self.bodies[body].is_dynamic() {
                self.disturb(body);
            }
        }
    }

    pub(crate) fn discard_joint(&mut self, index: u32) {
        self.detach_joint(index);
        self.joints.remove(index);
        self.joint_generations.retire(index);
    }

    pub(crate) fn break_joint(&mut self, index: u32) {
        self.journal.broken.push(BrokenJoint { id: self.joint_id(index), def: self.joints[index].def });
        self.discard_joint(index);
    }
}
