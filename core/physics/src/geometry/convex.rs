use std::f32::consts::PI;

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use verbatick_math::{Vec2, atan2, max, min, vec2};

use super::{Aabb, Pose};
use crate::error::{Error, LIMIT, Result};

pub(crate) const MAX_VERTICES: usize = 8;

/// The one primitive: a convex core grown by a radius. One vertex makes a circle, and two a capsule or a segment.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Convex {
    count: u32,
    pub(crate) radius: f32,
    /// The mean of the vertices.
    pub(crate) middle: Vec2,
    /// The radius of the largest circle about `middle` that fits inside.
    pub(crate) thickness: f32,
    /// The radius of the smallest circle about `middle` that holds the core.
    pub(crate) extent: f32,
    /// In the order of increasing angle.
    vertices: [Vec2; MAX_VERTICES],
    /// The outward normal of the edge from each vertex to the next.
    normals: [Vec2; MAX_VERTICES],
}

/// Area, centroid, and the second moment of area about the centroid.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Moments {
    pub(crate) area: f32,
    pub(crate) centroid: Vec2,
    pub(crate) inertia: f32,
}

impl Moments {
    pub(crate) fn plus(self, other: Self) -> Self {
        let area = self.area + other.area;
        if area <= 0.0 {
            return self;
        }
        let (offset, share) = (other.centroid - self.centroid, other.area / area);
        let inertia = self.inertia + other.inertia + self.area * share * offset.length_squared();
        Self { area, centroid: self.centroid + offset * share, inertia }
    }
}

impl Convex {
    /// From up to [`MAX_VERTICES`] points of a convex outline, in the order of increasing angle.
    pub(crate) fn new(points: &[Vec2], radius: f32) -> Result<Self> {
        let count = points.len();
        let in_range = |value: f32| value.abs() <= 4.0 * LIMIT;
        let fits = (1..=MAX_VERTICES).contains(&count)
            && (0.0..=LIMIT).contains(&radius)
            && points.iter().all(|point| in_range(point.x) && in_range(point.y));
        if !fits {
            return Err(Error::BadShape("it is too large"));
        }
        let middle = points.iter().sum::<Vec2>() / count as f32;
        let mut shape = Self { count: count as u32, radius, middle, ..Self::default() };
        shape.vertices[..count].copy_from_slice(points);
        let mut inner = if count == 1 { 0.0 } else { f32::MAX };
        for (index, &point) in points.iter().enumerate().filter(|_| count > 1) {
            let edge = points[(index + 1) % count] - point;
            let length = edge.length();
            if length < 1e-9 {
                return Err(Error::BadShape("an edge has no length, or is too short for its distance from the body"));
            }
            shape.normals[index] = vec2(edge.y, -edge.x) / length;
            inner = min(inner, shape.normals[index].dot(point - middle));
            shape.extent = max(shape.extent, point.distance(middle));
        }
        if count > 2 && inner <= 0.0 {
            return Err(Error::BadShape("it has no area"));
        }
        shape.thickness = max(inner, 0.0) + radius;
        Ok(shape)
    }

    /// A circle about the origin; with no radius, a point.
    pub(crate) fn disc(radius: f32) -> Self {
        Self { count: 1, radius, thickness: radius, ..Self::default() }
    }

    /// The vertex that lies farthest along `direction`.
    pub(crate) fn support(&self, direction: Vec2) -> Vec2 {
        let farther = |best: Vec2, &vertex: &Vec2| if direction.dot(vertex - best) > 0.0 { vertex } else { best };
        self.vertices().iter().fold(self.vertices[0], farther)
    }

    pub(crate) fn contains(&self, point: Vec2) -> bool {
        super::manifold::nearest(self, point).1 <= self.radius
    }

    #[inline]
    pub(crate) fn vertices(&self) -> &[Vec2] {
        &self.vertices[..(self.count as usize).min(MAX_VERTICES)]
    }

    #[inline]
    pub(crate) fn normals(&self) -> &[Vec2] {
        &self.normals[..(self.count as usize).min(MAX_VERTICES)]
    }

    #[inline]
    pub(crate) fn is_circle(&self) -> bool {
        self.count == 1
    }

    /// The ends of the edge that starts at vertex `index`.
    #[inline]
    pub(crate) fn edge(&self, index: usize) -> [Vec2; 2] {
        let next = if index + 1 == self.count as usize { 0 } else { index + 1 };
        [self.vertices[index % MAX_VERTICES], self.vertices[next % MAX_VERTICES]]
    }

    #[inline]
    pub(crate) fn placed(&self, pose: Pose) -> Self {
        let mut placed = *self;
        placed.middle = pose.apply(self.middle);
        for index in 0..self.vertices().len() {
            placed.vertices[index] = pose.apply(self.vertices[index]);
            placed.normals[index] = pose.rotation.rotate(self.normals[index]);
        }
        placed
    }

    #[inline]
    pub(crate) fn aabb(&self, pose: Pose) -> Aabb {
        let corners = self.vertices().iter().map(|&vertex| Aabb::point(pose.apply(vertex)));
        corners.fold(Aabb::EMPTY, Aabb::union).grown(self.radius)
    }

    /// How far the surface can move when the shape turns by one radian about `pivot`. A radius adds nothing to it.
    #[inline]
    pub(crate) fn swing(&self, pivot: Vec2) -> f32 {
        self.extent + self.middle.distance(pivot)
    }

    /// Exact: a fan of triangles for the core, a strip along each edge, and a sector at each vertex.
    pub(crate) fn moments(&self) -> Moments {
        let radius = self.radius;
        if self.is_circle() {
            let area = PI * radius * radius;
            return Moments { area, centroid: self.middle, inertia: 0.5 * area * radius * radius };
        }
        let count = self.vertices().len();
        let (mut area, mut first, mut second) = (0.0, Vec2::ZERO, 0.0);
        for index in 0..count {
            let [a, b] = self.edge(index).map(|vertex| vertex - self.middle);
            let triangle = 0.5 * a.perp_dot(b);
            area += triangle;
            first += (a + b) * (triangle / 3.0);
            second += triangle * (a.dot(a) + a.dot(b) + b.dot(b)) / 6.0;
            if radius == 0.0 {
                continue;
            }
            let (normal, next) = (self.normals[index], self.normals[(index + 1) % count]);
            let (length, center) = (a.distance(b), (a + b + normal * radius) * 0.5);
            let strip = length * radius;
            let sector = 0.5 * radius * radius * atan2(normal.perp_dot(next).abs(), normal.dot(next));
            let lever = (normal - next).perp() * (radius * radius * radius / 3.0);
            area += strip + sector;
            first += center * strip + b * sector + lever;
            second += strip * ((length * length + radius * radius) / 12.0 + center.length_squared());
            second += sector * (0.5 * radius * radius + b.length_squared()) + 2.0 * b.dot(lever);
        }
        if area <= 0.0 || (count == 2 && radius == 0.0) {
            return Moments::default();
        }
        // Rounding must not move the centre of a symmetric shape, or it would topple by itself.
        let offset = if first.length() < 1e-6 * area * self.extent { Vec2::ZERO } else { first / area };
        Moments { area, centroid: self.middle + offset, inertia: second - area * offset.length_squared() }
    }
}

impl Serialize for Convex {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        (self.vertices(), self.radius).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Convex {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        let (points, radius) = <(Vec<Vec2>, f32)>::deserialize(deserializer)?;
        Self::new(&points, radius).map_err(serde::de::Error::custom)
    }
}
