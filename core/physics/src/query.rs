//! Questions about what is where. They see every change at once, without a step.

use verbatick_math::{Rect, Vec2, clamp};

use crate::error::{Result, finite, finite_vector, not_negative, positive};
use crate::geometry::{Convex, Manifold, Pose, cast, manifold, unrotate};
use crate::store::Loan;
use crate::{BodyId, Party, Shape, World};

/// Which colliders a query sees. The default sees all but sensors.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Filter {
    /// A collider's category must share a bit with this.
    pub mask: u32,
    /// Whether sensors are seen too.
    pub sensors: bool,
    /// A body to look past, such as the one that is asking.
    pub except: Option<BodyId>,
}

impl Default for Filter {
    fn default() -> Self {
        Self { mask: u32::MAX, sensors: false, except: None }
    }
}

impl Filter {
    /// Sees only the categories in `mask`.
    #[must_use]
    pub fn only(self, mask: u32) -> Self {
        Self { mask, ..self }
    }

    /// Sees sensors too.
    #[must_use]
    pub fn with_sensors(self) -> Self {
        Self { sensors: true, ..self }
    }

    /// Does not see `body`.
    #[must_use]
    pub fn without(self, body: BodyId) -> Self {
        Self { except: Some(body), ..self }
    }
}

/// Where a ray or a moving shape meets a collider.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// What it meets.
    pub other: Party,
    /// The share of the motion that is done by then, from 0 to 1.
    pub fraction: f32,
    /// The point on the collider's surface.
    pub point: Vec2,
    /// The collider's outward unit normal there.
    pub normal: Vec2,
}

impl World {
    /// The first collider that a ray from `origin` to `origin + motion` enters. A tie goes to the lower id.
    ///
    /// A ray does not see a convex piece that it starts inside. It sees one-way platforms from every side.
    pub fn cast_ray(&self, origin: Vec2, motion: Vec2, filter: Filter) -> Result<Option<Hit>> {
        Ok(self.cast_pieces(&[Convex::disc(0.0)], placement(origin, 0.0)?, motion, filter, false)?.next())
    }

    /// As [`World::cast_ray`], but every collider along the ray, once each, nearest first.
    pub fn cast_ray_all(&self, origin: Vec2, motion: Vec2, filter: Filter) -> Result<Vec<Hit>> {
        Ok(self.cast_pieces(&[Convex::disc(0.0)], placement(origin, 0.0)?, motion, filter, true)?.collect())
    }

    /// The first collider that `shape` meets as it moves from `position` by `motion`, without turning.
    ///
    /// A collider that it already overlaps is hit at fraction 0, unless the motion leads out of it or along it.
    pub fn cast_shape(
        &self,
        shape: &Shape,
        position: Vec2,
        angle: f32,
        motion: Vec2,
        filter: Filter,
    ) -> Result<Option<Hit>> {
        Ok(self
            .cast_pieces(&shape.pieces(Pose::default())?, placement(position, angle)?, motion, filter, false)?
            .next())
    }

    /// The colliders that hold `point`, their outlines included, in the order of their ids.
    pub fn overlap_point(&self, point: Vec2, filter: Filter) -> Result<Vec<Party>> {
        Ok(self.overlap_pieces(&[Convex::disc(0.0)], placement(point, 0.0)?, filter))
    }

    /// The colliders that overlap or touch `rect`, in the order of their ids.
    pub fn overlap_rect(&self, rect: Rect, filter: Filter) -> Result<Vec<Party>> {
        self.overlap_shape(&Shape::rect(rect.width(), rect.height()), rect.center(), 0.0, filter)
    }

    /// The colliders that overlap or touch `shape`, in the order of their ids.
    pub fn overlap_shape(&self, shape: &Shape, position: Vec2, angle: f32, filter: Filter) -> Result<Vec<Party>> {
        Ok(self.overlap_pieces(&shape.pieces(Pose::default())?, placement(position, angle)?, filter))
    }

    /// Throws dynamic bodies away from `center`. Each gets an impulse at its nearest point, which falls from `impulse`
    /// at the centre to nothing at `radius`. Nothing gives shelter.
    pub fn explode(&mut self, center: Vec2, radius: f32, impulse: f32, filter: Filter) -> Result {
        positive("radius", radius)?;
        not_negative("impulse", impulse)?;
        let mut reached = Loan::default();
        self.within(&Convex::disc(0.0), placement(center, 0.0)?, radius, filter, |part, found| {
            reached.push((self.parts[part].body, found.gap(), part, found.surface_point(0, 0.0)));
        });
        reached.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)).then(a.2.cmp(&b.2)));
        reached.dedup_by_key(|reach| reach.0);
        for (index, distance, _, point) in reached {
            let body = &mut self.bodies[index];
            let point = if distance > 0.0 { body.pose().apply(point) } else { body.center() };
            let push = (point - center).normalize_or_zero() * (impulse * clamp(1.0 - distance / radius, 0.0, 1.0));
            self.kick(index, push, point);
        }
        Ok(())
    }

    fn sees(&self, filter: Filter, part: u32) -> bool {
        let collider = &self.colliders[self.parts[part].collider];
        collider.category & filter.mask != 0
            && (filter.sensors || !collider.sensor)
            && filter.except != Some(self.body_id(collider.body))
    }

    /// Visits the parts within `range` of `piece`, in no defined order, each with the manifold in its body's frame.
    fn within(&self, piece: &Convex, pose: Pose, range: f32, filter: Filter, mut visit: impl FnMut(u32, Manifold)) {
        self.broad.overlapping(&piece.aabb(pose).grown(range), &mut |index| {
            let part = &self.parts[index];
            let pose = self.bodies[part.body].pose().relative(pose);
            if self.sees(filter, index)
                && let Some(found) = manifold(&part.shape, piece, pose, range, self.settings.epsilon())
            {
                visit(index, found);
            }
        });
    }

    fn overlap_pieces(&self, pieces: &[Convex], pose: Pose, filter: Filter) -> Vec<Party> {
        let mut colliders = Loan::default();
        for piece in pieces {
            self.within(piece, pose, 0.0, filter, |part, _| colliders.push(self.parts[part].collider));
        }
        colliders.sort_unstable();
        colliders.dedup();
        colliders.into_iter().map(|collider| self.party(collider)).collect()
    }

    fn cast_pieces(
        &self,
        pieces: &[Convex],
        pose: Pose,
        motion: Vec2,
        filter: Filter,
        all: bool,
    ) -> Result<impl Iterator<Item = Hit> + use<>> {
        finite_vector("motion", motion)?;
        let (mut hits, mut limit) = (Loan::default(), 1.0);
        for piece in pieces {
            self.broad.along(&piece.aabb(pose), motion, &mut limit, &mut |part, limit| {
                if self.sees(filter, part)
                    && let Some(hit) = self.cast_at(part, piece, pose, motion)
                    && hit.fraction <= *limit
                {
                    hits.push((hit, part));
                    *limit = if all { 1.0 } else { hit.fraction };
                }
            });
        }
        let order = |a: &(Hit, u32), b: &(Hit, u32)| {
            a.0.fraction.total_cmp(&b.0.fraction).then((a.0.other.collider, a.1).cmp(&(b.0.other.collider, b.1)))
        };
        if all {
            hits.sort_by(|a, b| a.0.other.collider.cmp(&b.0.other.collider).then(order(a, b)));
            hits.dedup_by_key(|hit| hit.0.other.collider);
        }
        hits.sort_by(order);
        Ok(hits.into_iter().map(|hit| hit.0))
    }

    fn cast_at(&self, index: u32, piece: &Convex, pose: Pose, motion: Vec2) -> Option<Hit> {
        let part = &self.parts[index];
        let frame = self.bodies[part.body].pose();
        let (start, local) = (frame.relative(pose), unrotate(frame.rotation, motion));
        let is_ray = piece.is_circle() && piece.radius == 0.0;
        let epsilon = self.settings.epsilon() * if is_ray { 0.1 } else { 1.0 };
        let impact = cast(&part.shape, piece, start, local, 0.0, epsilon)?;
        let found = impact.manifold;
        if is_ray && impact.time == 0.0 && found.gap() < -epsilon {
            return None;
        }
        let fraction = clamp(impact.time_at(0.0, local), 0.0, 1.0) + 0.0;
        let point = if is_ray {
            pose.position + motion * fraction
        } else {
            frame.apply(found.middle(piece.radius, self.settings.slop()))
        };
        Some(Hit { other: self.party(part.collider), fraction, point, normal: frame.rotation.rotate(found.normal) })
    }
}

fn placement(position: Vec2, angle: f32) -> Result<Pose> {
    finite_vector("position", position)?;
    finite("angle", angle)?;
    Ok(Pose::new(position, angle))
}
