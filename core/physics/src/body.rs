use serde::{Deserialize, Serialize};
use verbatick_math::{Vec2, clamp, max, min, vec2};

use crate::error::{Error, LIMIT, Result, finite, finite_vector, not_negative, positive};
use crate::geometry::{Moments, Pose};
use crate::store::Loan;
use crate::{BodyId, Character, World};

/// What moves a body.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum BodyKind {
    /// Nothing does. Its velocity is always zero.
    Static,
    /// Its velocity alone. It pushes dynamic bodies and carries them by friction.
    Kinematic,
    /// Gravity, forces, contacts and joints.
    #[default]
    Dynamic,
}

/// Describes a body to add, or what one should become.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct BodyDef {
    /// What moves it.
    pub kind: BodyKind,
    /// Where its origin is.
    pub position: Vec2,
    /// Radians from +X toward +Y.
    pub angle: f32,
    /// The velocity of its centre of mass, in units per second.
    pub velocity: Vec2,
    /// Radians per second.
    pub angular_velocity: f32,
    /// A rate per second: a step keeps exp(−rate·dt) of the velocity.
    pub linear_damping: f32,
    /// As `linear_damping`, for the angular velocity.
    pub angular_damping: f32,
    /// Multiplies gravity. The default is 1.
    pub gravity_scale: f32,
    /// Whether a dynamic body is kept from turning.
    pub lock_rotation: bool,
    /// No body passes through a static or kinematic one. A bullet is also kept from passing through dynamic bodies
    /// that are not bullets, however it is deflected during a step.
    pub bullet: bool,
    /// Makes a dynamic body a character. It has no effect on other kinds.
    pub character: Option<Character>,
    /// Kilograms, in place of the mass that follows from the colliders' densities. The inertia scales with it.
    pub mass: Option<f32>,
    /// The caller's own; it comes back in events and queries.
    pub user_data: u64,
}

impl BodyDef {
    /// A body at rest at the origin.
    pub fn new(kind: BodyKind) -> Self {
        Self {
            kind,
            position: Vec2::ZERO,
            angle: 0.0,
            velocity: Vec2::ZERO,
            angular_velocity: 0.0,
            linear_damping: 0.0,
            angular_damping: 0.0,
            gravity_scale: 1.0,
            lock_rotation: false,
            bullet: false,
            character: None,
            mass: None,
            user_data: 0,
        }
    }

    /// With its origin at `position`.
    #[must_use]
    pub fn at(self, position: Vec2) -> Self {
        Self { position, ..self }
    }

    pub(crate) fn check(&self) -> Result {
        finite_vector("position", self.position)?;
        finite("angle", self.angle)?;
        finite_vector("velocity", self.velocity)?;
        finite("angular_velocity", self.angular_velocity)?;
        not_negative("linear_damping", self.linear_damping)?;
        not_negative("angular_damping", self.angular_damping)?;
        finite("gravity_scale", self.gravity_scale)?;
        self.character.as_ref().map_or(Ok(()), Character::check)?;
        self.mass.map_or(Ok(()), |mass| positive("mass", mass))
    }
}

/// How a body stands and moves.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct BodyState {
    /// What moves it.
    pub kind: BodyKind,
    /// Where its origin is.
    pub position: Vec2,
    /// The angle as it was given until the body turns, and from then on in −π..=π.
    pub angle: f32,
    /// The velocity of its centre of mass.
    pub velocity: Vec2,
    /// Radians per second.
    pub angular_velocity: f32,
    /// Kilograms; zero unless it is dynamic. A dynamic body whose colliders weigh nothing has a mass of 1.
    pub mass: f32,
    /// Kilograms times units squared, about the centre of mass; zero if nothing can turn it.
    pub inertia: f32,
    /// The centre of mass, in the body's own frame.
    pub local_center: Vec2,
    /// Whether steps move it. Static bodies are never awake.
    pub awake: bool,
    /// The caller's own.
    pub user_data: u64,
}

/// The fields that every contact reads come first, to share a cache line.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[repr(C, align(64))]
pub(crate) struct Body {
    pub(crate) position: Vec2,
    #[serde(skip)]
    pub(crate) rotation: Vec2,
    pub(crate) velocity: Vec2,
    pub(crate) spin: f32,
    pub(crate) kind: BodyKind,
    pub(crate) lock_rotation: bool,
    pub(crate) bullet: bool,
    #[serde(skip)]
    pub(crate) is_character: bool,
    /// Changed from outside since the last step, so its bounds must be looked at.
    pub(crate) disturbed: bool,
    #[serde(skip)]
    pub(crate) mass: Mass,
    pub(crate) gravity_scale: f32,
    pub(crate) angle: f32,
    pub(crate) linear_damping: f32,
    pub(crate) angular_damping: f32,
    pub(crate) force: Vec2,
    pub(crate) torque: f32,
    /// How far it can move before a part might leave its bounds.
    pub(crate) slack: f32,
    /// For how many seconds it has been nearly still.
    pub(crate) rest: f32,
    /// How far its centre moved. It is set by the solver for the rest of that step, and zero while it sleeps.
    #[serde(skip)]
    pub(crate) travel: Vec2,
    pub(crate) given_mass: Option<f32>,
    pub(crate) user_data: u64,
}

const _: () = assert!(size_of::<Body>() == 128, "a body should fill two cache lines");

/// What follows from a body's colliders.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Mass {
    pub(crate) center: Vec2,
    pub(crate) inverse: f32,
    pub(crate) inverse_inertia: f32,
    /// The distance from the centre to the farthest point.
    pub(crate) reach: f32,
    /// As `reach`, to the farthest point of any core.
    pub(crate) swing: f32,
    /// The thickness of the thinnest part.
    pub(crate) thickness: f32,
    pub(crate) total: f32,
}

/// `vector` held to what a caller may give, so that a saved world always loads.
#[inline]
pub(crate) fn in_bounds(vector: Vec2) -> Vec2 {
    vec2(clamp(vector.x, -LIMIT, LIMIT), clamp(vector.y, -LIMIT, LIMIT))
}

impl Body {
    #[inline]
    pub(crate) fn pose(&self) -> Pose {
        Pose { position: self.position, rotation: self.rotation }
    }

    #[inline]
    pub(crate) fn is_dynamic(&self) -> bool {
        self.kind == BodyKind::Dynamic
    }

    #[inline]
    pub(crate) fn center(&self) -> Vec2 {
        self.pose().apply(self.mass.center)
    }

    #[inline]
    pub(crate) fn place(&mut self, position: Vec2, angle: f32) {
        (self.position, self.angle, self.rotation) = (position, angle, Pose::new(position, angle).rotation);
    }

    /// Roughly how far a step of `dt` moves it if nothing is in the way; a little more rather than less.
    #[inline]
    pub(crate) fn free_motion(&self, gravity: Vec2, dt: f32) -> Vec2 {
        let scale = if self.is_dynamic() { self.gravity_scale } else { 0.0 };
        (self.velocity + (gravity * scale + self.force * self.mass.inverse) * dt) * dt
    }

    pub(crate) fn def(&self, character: Option<Character>) -> BodyDef {
        BodyDef {
            kind: self.kind,
            position: self.position,
            angle: self.angle,
            velocity: self.velocity,
            angular_velocity: self.spin,
            linear_damping: self.linear_damping,
            angular_damping: self.angular_damping,
            gravity_scale: self.gravity_scale,
            lock_rotation: self.lock_rotation,
            bullet: self.bullet,
            character,
            mass: self.given_mass,
            user_data: self.user_data,
        }
    }

    fn adopt(&mut self, def: &BodyDef) {
        self.kind = def.kind;
        self.linear_damping = def.linear_damping;
        self.angular_damping = def.angular_damping;
        self.gravity_scale = def.gravity_scale;
        self.lock_rotation = def.lock_rotation;
        self.bullet = def.bullet;
        self.is_character = def.character.is_some() && self.is_dynamic();
        self.given_mass = def.mass;
        self.user_data = def.user_data;
        self.place(def.position, def.angle);
        (self.velocity, self.spin) = self.allowed(def.velocity, def.angular_velocity);
    }

    /// As much of a velocity as this body can have.
    pub(crate) fn allowed(&self, velocity: Vec2, spin: f32) -> (Vec2, f32) {
        match self.kind {
            BodyKind::Static => (Vec2::ZERO, 0.0),
            BodyKind::Dynamic if self.lock_rotation || self.is_character => (velocity, 0.0),
            _ => (velocity, spin),
        }
    }
}

impl World {
    /// Adds a body, with no colliders yet.
    pub fn add_body(&mut self, def: &BodyDef) -> Result<BodyId> {
        def.check()?;
        let mut body = Body::default();
        body.adopt(def);
        let index = self.bodies.insert(body);
        self.set_character(index, def.character);
        self.update_mass(index);
        self.disturb(index);
        Ok(self.body_id(index))
    }

    /// Removes a body with its colliders and joints, and wakes what touched it. Returns whether it was there.
    ///
    /// The next step reports the end of each of its contacts and overlaps.
    pub fn remove_body(&mut self, id: BodyId) -> bool {
        let Ok(index) = self.body_index(id) else { return false };
        for (joint, _) in self.body_joints.sorted_pairs(index) {
            self.discard_joint(joint);
        }
        self.set_character(index, None);
        self.drop_contacts(index, |_, _| true);
        for collider in self.body_colliders.sorted(index) {
            self.discard_collider(collider);
        }
        self.awake.remove(index);
        self.disturbed.remove(index);
        self.bodies.remove(index);
        self.body_generations.retire(index);
        true
    }

    /// Makes a body as `def` describes it, pose and velocity included. [`World::body_def`] gives a starting point.
    pub fn update_body(&mut self, id: BodyId, def: &BodyDef) -> Result {
        let index = self.body_index(id)?;
        def.check()?;
        let before = self.def_of(index);
        if before == *def {
            return Ok(());
        }
        let remade = (before.kind, before.character.is_some()) != (def.kind, def.character.is_some());
        if remade {
            self.drop_contacts(index, |_, _| true);
            self.unlist_parts(index);
        }
        self.bodies[index].adopt(def);
        self.set_character(index, def.character);
        self.update_mass(index);
        if remade {
            self.lift_character(index);
            self.list_parts(index);
        }
        if (before.position, before.angle) != (def.position, def.angle) {
            self.teleported(index);
        }
        self.disturb(index);
        Ok(())
    }

    /// Teleports a body. It keeps its velocity, and meets nothing on the way.
    pub fn set_pose(&mut self, id: BodyId, position: Vec2, angle: f32) -> Result {
        let index = self.body_index(id)?;
        finite_vector("position", position)?;
        finite("angle", angle)?;
        let body = &mut self.bodies[index];
        if (body.position, body.angle) != (position, angle) {
            body.place(position, angle);
            self.teleported(index);
            self.disturb(index);
        }
        Ok(())
    }

    /// Sets a body's velocity, and wakes it if that is a change. Static bodies ignore it.
    pub fn set_velocity(&mut self, id: BodyId, linear: Vec2, angular: f32) -> Result {
        let index = self.body_index(id)?;
        finite_vector("velocity", linear)?;
        finite("angular_velocity", angular)?;
        let body = &mut self.bodies[index];
        let allowed = body.allowed(linear, angular);
        if (body.velocity, body.spin) != allowed {
            (body.velocity, body.spin) = allowed;
            self.disturb(index);
        }
        Ok(())
    }

    /// How a body stands and moves, if it exists.
    #[inline]
    pub fn body(&self, id: BodyId) -> Option<BodyState> {
        let body = &self.bodies[self.body_index(id).ok()?];
        Some(BodyState {
            kind: body.kind,
            position: body.position,
            angle: body.angle,
            velocity: body.velocity,
            angular_velocity: body.spin,
            mass: body.mass.total,
            inertia: if body.mass.inverse_inertia > 0.0 { 1.0 / body.mass.inverse_inertia } else { 0.0 },
            local_center: body.mass.center,
            awake: body.kind != BodyKind::Static && self.awake.contains(id.index),
            user_data: body.user_data,
        })
    }

    /// The description that would make a body as this one is now.
    pub fn body_def(&self, id: BodyId) -> Option<BodyDef> {
        Some(self.def_of(self.body_index(id).ok()?))
    }

    pub(crate) fn def_of(&self, index: u32) -> BodyDef {
        self.bodies[index].def(self.characters.get(&index).map(|controller| controller.settings))
    }

    /// Every body, in the order of their ids.
    pub fn bodies(&self) -> impl Iterator<Item = BodyId> {
        self.bodies.indices().map(|index| self.body_id(index))
    }

    #[inline]
    pub(crate) fn body_id(&self, index: u32) -> BodyId {
        BodyId { index, generation: self.body_generations.of(index) }
    }

    #[inline]
    pub(crate) fn body_index(&self, id: BodyId) -> Result<u32> {
        if self.bodies.contains(id.index) && self.body_id(id.index) == id {
            Ok(id.index)
        } else {
            Err(Error::NoSuchBody)
        }
    }

    /// The parts of all of a body's colliders, in no defined order.
    #[inline]
    pub(crate) fn parts_of(&self, body: u32) -> impl Iterator<Item = u32> {
        self.body_colliders.of(body).flat_map(|collider| self.collider_parts.of(collider))
    }

    /// Works out all that follows from a body's kind and colliders.
    pub(crate) fn update_mass(&mut self, index: u32) {
        let body = &self.bodies[index];
        let mut mass = Mass::default();
        self.dynamic.remove(index);
        if body.is_dynamic() {
            self.dynamic.insert(index);
            let square_metre = self.settings.metres(1.0) * self.settings.metres(1.0);
            let mut parts: Loan<_> = self.parts_of(index).collect();
            parts.sort_unstable();
            let sum = parts.iter().fold(Moments::default(), |sum, &part| {
                let part = &self.parts[part];
                let collider = &self.colliders[part.collider];
                let density = if collider.sensor { 0.0 } else { collider.density / square_metre };
                let own = part.shape.moments();
                sum.plus(Moments { area: own.area * density, inertia: own.inertia * density, ..own })
            });
            let weighs = (1e-20..1e30).contains(&sum.area) && sum.centroid.is_finite();
            mass.total = body.given_mass.unwrap_or(if weighs { sum.area } else { 1.0 });
            mass.inverse = 1.0 / mass.total;
            if weighs {
                mass.center = sum.centroid;
            }
            if weighs && !body.lock_rotation && !body.is_character && sum.inertia > 0.0 {
                mass.inverse_inertia = 1.0 / clamp(sum.inertia * (mass.total / sum.area), 1e-30, 1e30);
            }
        }
        if body.kind != BodyKind::Static {
            let shapes = || self.parts_of(index).map(|part| &self.parts[part].shape);
            mass.reach = shapes().map(|shape| shape.swing(mass.center) + shape.radius).fold(0.0, max);
            mass.swing = shapes().map(|shape| shape.swing(mass.center)).fold(0.0, max);
            mass.thickness = shapes().map(|shape| shape.thickness).fold(f32::MAX, min);
        }
        self.bodies[index].mass = mass;
    }
}
