//! One character's move and slide.

use verbatick_math::{Vec2, clamp, cos, max};

use super::{Controller, Departure, Footing};
use crate::World;
use crate::collide::catches;
use crate::geometry::{Convex, Manifold, Pose, cast, manifold, unrotate};
use crate::store::{Loan, NONE};

/// The most surfaces that one move slides along.
const SLIDES: u32 = 6;

/// What a cast ran into.
#[derive(Clone, Copy)]
struct Obstacle {
    part: u32,
    /// The share of the motion that leaves exactly the skin between them. It may be a little below zero.
    time: f32,
    normal: Vec2,
    point: Vec2,
}

pub(super) struct Walker<'a> {
    world: &'a World,
    /// Its solid parts.
    parts: Loan<u32>,
    pose: Pose,
    velocity: Vec2,
    up: Vec2,
    /// A surface is a floor if its normal points up by at least this much.
    flatness: f32,
    skin: f32,
    /// A body that casts pass through.
    ignored: u32,
    controller: Controller,
}

impl<'a> Walker<'a> {
    pub(super) fn new(world: &'a World, body: u32, velocity: Vec2) -> Self {
        let settings = world.characters[&body].settings;
        let mut parts: Loan<_> =
            world.parts_of(body).filter(|&part| !world.colliders[world.parts[part].collider].sensor).collect();
        parts.sort_unstable();
        Self {
            world,
            parts,
            pose: world.bodies[body].pose(),
            velocity,
            up: settings.up.normalize_or_zero(),
            flatness: max(cos(settings.max_slope) - 1e-4, 1e-4),
            skin: world.settings.skin(),
            ignored: NONE,
            controller: Controller::new(settings),
        }
    }

    pub(super) fn finish(self) -> (Vec2, Vec2, Controller) {
        (self.pose.position, self.velocity, self.controller)
    }

    pub(super) fn run(&mut self, departure: &Departure, dt: f32) {
        if let Some(ride) = &departure.ride {
            let carried = self.world.bodies[ride.body].pose().apply(ride.anchor) - ride.point + ride.belt * dt;
            if ride.velocity != Vec2::ZERO || self.world.bodies[ride.body].travel != Vec2::ZERO {
                let velocity = self.velocity;
                self.ignored = if ride.belt == Vec2::ZERO { ride.body } else { NONE };
                self.slide(carried, false);
                (self.ignored, self.velocity) = (NONE, velocity);
            }
        }
        self.escape();

        let gain = departure.acceleration * dt;
        let motion = (self.velocity + gain * 0.5) * dt;
        self.velocity += gain;
        let rising = motion.dot(self.up) > 0.0;
        let standing = departure.ride.as_ref().filter(|_| !rising);
        let mut reach = 2.0 * self.skin;
        if let Some(ride) = standing {
            self.slide(self.along_floor(motion, ride.normal), true);
            // Going down the steepest slope takes as much as the level part of the motion.
            let descent = self.level(motion).length() * (1.0 - self.flatness * self.flatness).sqrt() / self.flatness;
            reach += max(self.controller.settings.snap_distance, descent);
        } else {
            self.slide(motion, false);
        }
        if !rising && self.land(reach) {
            self.velocity = self.level(self.velocity);
        } else if let Some(ride) = &departure.ride {
            self.velocity += ride.velocity;
        }
    }

    fn level(&self, vector: Vec2) -> Vec2 {
        vector - self.up * vector.dot(self.up)
    }

    /// The motion along a floor that has the same level part as `motion`.
    fn along_floor(&self, motion: Vec2, normal: Vec2) -> Vec2 {
        let level = self.level(motion);
        level - self.up * (level.dot(normal) / max(normal.dot(self.up), self.flatness))
    }

    fn slide(&mut self, mut motion: Vec2, walking: bool) {
        let mut previous = Vec2::ZERO;
        for _ in 0..SLIDES {
            let Some(obstacle) = self.advance(motion) else { return };
            motion *= 1.0 - clamp(obstacle.time, 0.0, 1.0);
            let (normal, rise) = (obstacle.normal, obstacle.normal.dot(self.up));
            if rise >= self.flatness {
                motion = self.along_floor(motion, normal);
            } else if walking {
                if !self.step_up(self.level(motion)) {
                    self.controller.wall = Some(normal);
                    self.velocity = clip(self.velocity, self.level(normal).normalize_or_zero());
                }
                return;
            } else {
                if rise <= -self.flatness {
                    self.controller.ceiling = true;
                } else {
                    self.controller.wall = Some(normal);
                }
                (motion, self.velocity) = (self.deflect(motion, normal), self.deflect(self.velocity, normal));
            }
            if motion.dot(previous) < -1e-3 * motion.length() {
                // It is wedged between two surfaces.
                self.velocity = Vec2::ZERO;
                return;
            }
            previous = normal;
        }
    }

    /// `vector` turned along a surface. A steep slope neither lifts what runs at it nor slows its fall.
    fn deflect(&self, vector: Vec2, normal: Vec2) -> Vec2 {
        if normal.dot(self.up) <= 0.0 || vector.dot(normal) >= 0.0 {
            return clip(vector, normal);
        }
        normal.perp() * (vector.dot(self.up) / normal.perp().dot(self.up))
    }

    /// Goes up, on and down again, if that ends on a floor.
    fn step_up(&mut self, onward: Vec2) -> bool {
        let start = self.pose;
        let height = self.controller.settings.step_height;
        self.advance(self.up * (height + self.skin));
        let top = self.pose.position;
        // However slowly it walks, it must get far enough over the edge to stand.
        self.advance(onward.normalize_or_zero() * max(onward.length(), 2.0 * self.skin));
        let gone = (self.pose.position - top).length();
        let stepped = gone > self.skin && self.land((top - start.position).length() + self.skin);
        // A round foot could otherwise catch the edge of something higher.
        let sole = self.sole(start);
        let low = self
            .controller
            .footing
            .take()
            .is_some_and(|footing| footing.point.dot(self.up) - sole <= height + self.skin);
        if !(stepped && low) {
            self.pose = start;
        }
        stepped && low
    }

    /// The height of its lowest point.
    fn sole(&self, pose: Pose) -> f32 {
        let down = unrotate(pose.rotation, -self.up);
        let shapes = self.parts.iter().map(|&part| &self.world.parts[part].shape);
        -shapes.map(|shape| shape.radius - pose.apply(shape.support(down)).dot(self.up)).fold(f32::MIN, max)
    }

    /// Settles on a floor within `reach` below, if there is one.
    fn land(&mut self, reach: f32) -> bool {
        let down = -self.up * reach;
        let Some(obstacle) = self.sweep(down) else { return false };
        let pose = self.pose.moved(down * clamp(obstacle.time, -self.skin / reach, 1.0));
        let part = &self.world.parts[obstacle.part];
        let frame = self.world.bodies[part.body].pose();
        let mut normal = obstacle.normal;
        if normal.dot(self.up) < self.flatness {
            // A round foot on the edge of a step stands on the step's top.
            let corner = frame.unapply(obstacle.point);
            let at_corner = |face: &usize| part.shape.edge(*face).iter().any(|end| end.distance(corner) < self.skin);
            let faces = (0..part.shape.normals().len())
                .filter(at_corner)
                .map(|face| frame.rotation.rotate(part.shape.normals()[face]));
            let low = obstacle.point.dot(self.up) - self.sole(pose) <= self.controller.settings.step_height + self.skin;
            match faces.filter(|_| low).find(|face| face.dot(self.up) >= self.flatness) {
                Some(face) => normal = face,
                None => return false,
            }
        }
        // Rounding must not make a character that stands still creep.
        if pose.position.distance(self.pose.position) > self.world.settings.epsilon() {
            self.pose = pose;
        }
        self.controller.footing =
            Some(Footing { collider: self.world.collider_id(part.collider), point: obstacle.point, normal });
        true
    }

    /// Moves as far as it can.
    fn advance(&mut self, motion: Vec2) -> Option<Obstacle> {
        let obstacle = self.sweep(motion);
        self.pose = self.pose.moved(motion * obstacle.map_or(1.0, |obstacle| clamp(obstacle.time, 0.0, 1.0)));
        obstacle
    }

    /// Visits each of its parts with each solid part that it may meet within `motion`.
    fn neighbours(&self, motion: Vec2, mut visit: impl FnMut(u32, u32)) {
        let world = self.world;
        for &own in self.parts.iter() {
            let area = world.parts[own].shape.aabb(self.pose).grown(self.skin).swept(motion);
            world.broad.overlapping(&area, &mut |other| {
                let part = &world.parts[other];
                if part.body != self.ignored && !world.colliders[part.collider].sensor && world.may_meet([own, other]) {
                    visit(own, other);
                }
            });
        }
    }

    /// The first thing that comes within half the skin. What lies level with the floor never does, so seams are no
    /// obstacle.
    fn sweep(&self, motion: Vec2) -> Option<Obstacle> {
        let mut first: Option<((f32, u32, u32), Obstacle)> = None;
        self.neighbours(motion, |own, other| {
            let (shape, part) = (&self.world.parts[own].shape, &self.world.parts[other]);
            let frame = self.world.bodies[part.body].pose();
            let (start, local) = (frame.relative(self.pose), unrotate(frame.rotation, motion));
            if let Some(impact) = cast(&part.shape, shape, start, local, 0.5 * self.skin, self.world.settings.epsilon())
                && first.is_none_or(|(best, _)| (impact.time, other, own) < best)
                && self.is_solid([own, other], shape, start, &impact.manifold)
            {
                let found = impact.manifold;
                let (normal, point) =
                    (frame.rotation.rotate(found.normal), frame.apply(found.middle(shape.radius, self.skin)));
                first = Some((
                    (impact.time, other, own),
                    Obstacle { part: other, time: impact.time_at(self.skin, local), normal, point },
                ));
            }
        });
        first.map(|(_, obstacle)| obstacle)
    }

    fn is_solid(&self, parts: [u32; 2], shape: &Convex, pose: Pose, found: &Manifold) -> bool {
        let platform = &self.world.parts[parts[1]];
        let Some(up) = self.world.colliders[platform.collider].one_way else { return true };
        let contact = self.world.contact_between(parts);
        let resting = contact.is_some_and(|contact| contact.count > 0) && found.normal.dot(up) > 0.5;
        let point = found.surface_point(found.deepest(), shape.radius);
        contact.is_none_or(|contact| !contact.dropping)
            && (resting
                || catches(&platform.shape, up, &shape.placed(pose), found.normal, point, self.world.settings.slop()))
    }

    /// Gets out of what has moved into it, deepest first. Loose bodies do not push it, unless it stands on them.
    fn escape(&mut self) {
        for _ in 0..SLIDES {
            let mut deepest: Option<((f32, u32, u32), Vec2)> = None;
            self.neighbours(Vec2::ZERO, |own, other| {
                let (shape, part) = (&self.world.parts[own].shape, &self.world.parts[other]);
                let body = &self.world.bodies[part.body];
                let pose = body.pose().relative(self.pose);
                if let Some(found) = manifold(&part.shape, shape, pose, 0.25 * self.skin, self.world.settings.epsilon())
                    && let normal = body.rotation.rotate(found.normal)
                    && (!body.is_dynamic() || normal.dot(self.up) >= self.flatness)
                    && deepest.is_none_or(|(best, _)| (found.gap(), other, own) < best)
                    && self.is_solid([own, other], shape, pose, &found)
                {
                    deepest = Some(((found.gap(), other, own), normal));
                }
            });
            let Some(((gap, ..), normal)) = deepest else { return };
            self.pose = self.pose.moved(normal * (self.skin - gap));
        }
    }
}

/// `vector` without any part that goes into a surface.
fn clip(vector: Vec2, normal: Vec2) -> Vec2 {
    vector + normal * max(-vector.dot(normal), 0.0)
}
