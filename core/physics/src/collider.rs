use std::sync::Arc;

use serde::{Deserialize, Serialize};
use verbatick_math::Vec2;

use crate::error::{Error, Result, finite, finite_vector, not_negative};
use crate::geometry::{Convex, Pose};
use crate::store::Loan;
use crate::tiles::Grid;
use crate::{BodyId, ColliderId, Shape, World};

/// Describes a shape to attach to a body, and what it is made of.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ColliderDef {
    /// Its outline.
    pub shape: Shape,
    /// Where the shape's origin lies in the body's frame.
    pub offset: Vec2,
    /// How the shape is turned in the body's frame.
    pub angle: f32,
    /// Kilograms per square metre. The default is 1.
    pub density: f32,
    /// The coefficient of friction while sliding. A pair takes the lower. The default is 0.6.
    pub friction: f32,
    /// The coefficient of friction at rest. It counts as at least `friction`, so the default, 0, means the same.
    pub static_friction: f32,
    /// The share of the approach speed that a bounce gives back. A pair takes the higher. The default is 0.
    pub restitution: f32,
    /// The torque that resists rolling, as a share of the normal force times the radius. A pair takes the higher.
    pub rolling_resistance: f32,
    /// Makes a conveyor: the surface runs round the shape at this speed, so a positive one carries what is on top
    /// toward +X.
    pub surface_speed: f32,
    /// A sensor reports what enters and leaves it, stops nothing and weighs nothing.
    pub sensor: bool,
    /// Makes a platform that stops only what lands on it from above, which is −Y turned by `angle` and with the body.
    pub one_way: bool,
    /// The groups that it belongs to, as bits. The default is 1.
    pub category: u32,
    /// The groups that it meets. Two colliders meet if each one's mask has a bit of the other's category.
    pub mask: u32,
    /// The caller's own; it comes back in events and queries.
    pub user_data: u64,
}

impl ColliderDef {
    /// A solid collider that meets everything.
    pub fn new(shape: Shape) -> Self {
        Self {
            shape,
            offset: Vec2::ZERO,
            angle: 0.0,
            density: 1.0,
            friction: 0.6,
            static_friction: 0.0,
            restitution: 0.0,
            rolling_resistance: 0.0,
            surface_speed: 0.0,
            sensor: false,
            one_way: false,
            category: 1,
            mask: u32::MAX,
            user_data: 0,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Collider {
    pub(crate) body: u32,
    pub(crate) density: f32,
    pub(crate) friction: f32,
    pub(crate) static_friction: f32,
    pub(crate) restitution: f32,
    pub(crate) rolling_resistance: f32,
    pub(crate) surface_speed: f32,
    pub(crate) sensor: bool,
    /// For a one-way platform, the direction of its solid side in the body's frame.
    pub(crate) one_way: Option<Vec2>,
    /// It may have several parts, so it may touch another collider in several places.
    pub(crate) compound: bool,
    pub(crate) category: u32,
    pub(crate) mask: u32,
    pub(crate) user_data: u64,
}

impl Collider {
    fn new(body: u32, def: &ColliderDef) -> Result<(Self, Loan<Convex>, Option<Grid>)> {
        finite_vector("offset", def.offset)?;
        finite("angle", def.angle)?;
        let pose = Pose::new(def.offset, def.angle);
        let (pieces, grid) = (def.shape.pieces(pose)?, def.shape.grid(pose)?);
        let collider = Self {
            body,
            density: def.density,
            friction: def.friction,
            static_friction: def.static_friction,
            restitution: def.restitution,
            rolling_resistance: def.rolling_resistance,
            surface_speed: def.surface_speed,
            sensor: def.sensor,
            one_way: def.one_way.then(|| pose.rotation.rotate(Vec2::NEG_Y)),
            compound: pieces.len() != 1 || grid.is_some(),
            category: def.category,
            mask: def.mask,
            user_data: def.user_data,
        };
        collider.check()?;
        Ok((collider, pieces, grid))
    }

    pub(crate) fn check(&self) -> Result {
        not_negative("density", self.density)?;
        not_negative("friction", self.friction)?;
        not_negative("static_friction", self.static_friction)?;
        not_negative("restitution", self.restitution)?;
        not_negative("rolling_resistance", self.rolling_resistance)?;
        finite_vector("one_way", self.one_way.unwrap_or_default())?;
        finite("surface_speed", self.surface_speed)
    }

    #[inline]
    pub(crate) fn meets(&self, other: &Self) -> bool {
        self.category & other.mask != 0 && other.category & self.mask != 0
    }
}

/// One convex piece of a collider, in its body's frame.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Part {
    pub(crate) collider: u32,
    #[serde(skip)]
    pub(crate) body: u32,
    pub(crate) shape: Convex,
}

impl World {
    /// Attaches a collider to a body, which takes on its mass.
    pub fn add_collider(&mut self, body: BodyId, def: &ColliderDef) -> Result<ColliderId> {
        let body = self.body_index(body)?;
        let (collider, pieces, grid) = Collider::new(body, def)?;
        let index = Arc::make_mut(&mut self.colliders).insert(collider);
        self.body_colliders.add(body, index);
        self.grids.extend(grid.map(|grid| (index, grid)));
        self.add_parts(index, pieces);
        Ok(self.collider_id(index))
    }

    /// Makes a collider as `def` describes it, under the same id. Contacts that last through the change send no event.
    pub fn update_collider(&mut self, id: ColliderId, def: &ColliderDef) -> Result {
        let index = self.collider_index(id)?;
        let body = self.colliders[index].body;
        let (collider, pieces, grid) = Collider::new(body, def)?;
        self.drop_contacts(body, |_, part| part.collider == index);
        for part in self.collider_parts.sorted(index) {
            self.discard_part(part);
        }
        Arc::make_mut(&mut self.colliders)[index] = collider;
        self.grids.remove(&index);
        self.grids.extend(grid.map(|grid| (index, grid)));
        self.add_parts(index, pieces);
        Ok(())
    }

    /// Removes a collider, and wakes what touched it. Returns whether it was there.
    pub fn remove_collider(&mut self, id: ColliderId) -> bool {
        let Ok(index) = self.collider_index(id) else { return false };
        let body = self.colliders[index].body;
        self.drop_contacts(body, |_, part| part.collider == index);
        self.discard_collider(index);
        self.update_mass(body);
        self.disturb(body);
        true
    }

    /// The colliders of a body, in the order of their ids.
    pub fn colliders_of(&self, body: BodyId) -> impl Iterator<Item = ColliderId> {
        let indices = self.body_index(body).map(|body| self.body_colliders.sorted(body)).unwrap_or_default();
        indices.into_iter().map(|index| self.collider_id(index))
    }

    /// The body that a collider is attached to.
    pub fn body_of(&self, collider: ColliderId) -> Option<BodyId> {
        Some(self.body_id(self.colliders[self.collider_index(collider).ok()?].body))
    }

    pub(crate) fn collider_id(&self, index: u32) -> ColliderId {
        ColliderId { index, generation: self.collider_generations.of(index) }
    }

    pub(crate) fn collider_index(&self, id: ColliderId) -> Result<u32> {
        let current = self.colliders.contains(id.index) && self.collider_id(id.index) == id;
        if current { Ok(id.index) } else { Err(Error::NoSuchCollider) }
    }

    pub(crate) fn add_parts(&mut self, collider: u32, pieces: Loan<Convex>) {
        let body = self.colliders[collider].body;
        for shape in pieces {
            let part = Arc::make_mut(&mut self.parts).insert(Part { collider, body, shape });
            self.collider_parts.add(collider, part);
            self.list_part(part);
        }
        self.update_mass(body);
        self.disturb(body);
    }

    /// Its contacts must be gone already.
    pub(crate) fn discard_collider(&mut self, index: u32) {
        for part in self.collider_parts.sorted(index) {
            self.discard_part(part);
        }
        self.body_colliders.remove(self.colliders[index].body, index);
        Arc::make_mut(&mut self.colliders).remove(index);
        self.grids.remove(&index);
        self.collider_generations.retire(index);
    }

    /// Its contacts must be gone already.
    pub(crate) fn discard_part(&mut self, part: u32) {
        self.broad.remove(part);
        self.collider_parts.remove(self.parts[part].collider, part);
        Arc::make_mut(&mut self.parts).remove(part);
    }
}
