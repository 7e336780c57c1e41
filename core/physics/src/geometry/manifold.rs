use verbatick_math::{Vec2, clamp, max, min};

use super::{Convex, Pose};

/// Where two shapes touch or come closest, in the frame of the first.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Manifold {
    /// From the first shape toward the second.
    pub(crate) normal: Vec2,
    /// On the core of the second shape, ordered along `normal.perp()`. A lone point is there twice.
    pub(crate) points: [Vec2; 2],
    /// The gap between the surfaces at each point; negative where they overlap.
    pub(crate) gaps: [f32; 2],
    pub(crate) count: u8,
    /// The normal belongs to a face, so it holds while the shapes slide.
    pub(crate) flat: bool,
    /// Two sharp corners line up with no width to push on, so they can pass each other.
    pub(crate) grazing: bool,
}

impl Manifold {
    #[inline]
    pub(crate) fn single(normal: Vec2, point: Vec2, gap: f32, flat: bool) -> Self {
        Self { normal, points: [point; 2], gaps: [gap; 2], count: 1, flat, grazing: false }
    }

    #[inline]
    pub(crate) fn gap(&self) -> f32 {
        min(self.gaps[0], self.gaps[1])
    }

    /// The index of the point with the least gap.
    #[inline]
    pub(crate) fn deepest(&self) -> usize {
        usize::from(self.gaps[1] < self.gaps[0])
    }

    /// A point moved to the first shape's surface, given the second one's radius.
    #[inline]
    pub(crate) fn surface_point(&self, index: usize, radius: f32) -> Vec2 {
        self.points[index] - self.normal * (radius + self.gaps[index])
    }

    /// The middle, on the first shape's surface, of the points whose gaps are within `tolerance` of the least.
    pub(crate) fn middle(&self, radius: f32, tolerance: f32) -> Vec2 {
        let near = self.trimmed(self.gap() + tolerance);
        (near.surface_point(0, radius) + near.surface_point(1, radius)) * 0.5
    }

    /// Without a second point whose gap is over `limit`.
    #[inline]
    pub(crate) fn trimmed(self, limit: f32) -> Self {
        if max(self.gaps[0], self.gaps[1]) <= limit {
            return self;
        }
        let near = self.deepest();
        Self { points: [self.points[near]; 2], gaps: [self.gaps[near]; 2], count: 1, ..self }
    }
}

/// The manifold of `a`, and of `b` at `pose`, or nothing if they are found to be more than `margin` apart.
///
/// Lengths below `epsilon` are taken for rounding noise.
#[inline]
pub(crate) fn manifold(a: &Convex, b: &Convex, pose: Pose, margin: f32, epsilon: f32) -> Option<Manifold> {
    manifold_or_gap(a, b, pose, margin, epsilon).ok()
}

/// As [`manifold`], but shapes that are too far apart give a distance that their gap is no less than.
#[inline]
pub(crate) fn manifold_or_gap(a: &Convex, b: &Convex, pose: Pose, margin: f32, epsilon: f32) -> Result<Manifold, f32> {
    let radius = a.radius + b.radius;
    let found = if b.is_circle() {
        let center = pose.apply(b.middle);
        let (normal, distance, flat) = nearest(a, center);
        Manifold::single(normal, center, distance - radius, flat)
    } else if a.is_circle() {
        let (normal, distance, flat) = nearest(b, pose.unapply(a.middle));
        let normal = -pose.rotation.rotate(normal);
        Manifold::single(normal, a.middle + normal * distance, distance - radius, flat)
    } else {
        polygons(a, &b.placed(pose), margin, epsilon)?
    };
    if found.gap() <= margin { Ok(found) } else { Err(found.gap()) }
}

/// The direction and the signed distance from the core of `shape` to `point`, and whether a face is nearest.
#[inline]
pub(super) fn nearest(shape: &Convex, point: Vec2) -> (Vec2, f32, bool) {
    let from_vertex = |vertex: Vec2, fallback: Vec2| {
        let distance = point.distance(vertex);
        (if distance > 1e-12 { (point - vertex) / distance } else { fallback }, distance, false)
    };
    if shape.is_circle() {
        return from_vertex(shape.middle, Vec2::NEG_Y);
    }
    let (face, distance) = farthest_face(shape, &[point]);
    let ([start, end], normal) = (shape.edge(face), shape.normals()[face]);
    // A segment has no inside, whatever sign rounding gives to the distance.
    if distance >= 0.0 || shape.vertices().len() == 2 {
        if (point - start).dot(end - start) < 0.0 {
            return from_vertex(start, normal);
        }
        if (point - end).dot(start - end) < 0.0 {
            return from_vertex(end, normal);
        }
    }
    (normal, distance, true)
}

/// The face of `shape` that `points` are farthest in front of, and how far.
#[inline]
fn farthest_face(shape: &Convex, points: &[Vec2]) -> (usize, f32) {
    let mut best = (0, f32::MIN);
    for (face, (&vertex, normal)) in shape.vertices().iter().zip(shape.normals()).enumerate() {
        let distance = points.iter().fold(f32::MAX, |least, &point| min(least, normal.dot(point - vertex)));
        if distance > best.1 {
            best = (face, distance);
        }
    }
    best
}

fn polygons(a: &Convex, b: &Convex, margin: f32, epsilon: f32) -> Result<Manifold, f32> {
    let radius = a.radius + b.radius;
    let (face_a, distance_a) = farthest_face(a, b.vertices());
    if distance_a > margin + radius {
        return Err(distance_a - radius);
    }
    let (face_b, distance_b) = farthest_face(b, a.vertices());
    if distance_b > margin + radius {
        return Err(distance_b - radius);
    }
    // A tie goes to `a`, which is the ground where there is one.
    let flipped = distance_b > distance_a + epsilon;
    let (reference, incident, face, distance) =
        if flipped { (b, a, face_b, distance_b) } else { (a, b, face_a, distance_a) };
    let (normal, [start, end]) = (reference.normals()[face], reference.edge(face));
    let tangent = normal.perp();
    let length = tangent.dot(end - start);

    // Facing edges run in opposite directions, so `low` comes first along the tangent.
    let [high, low] = incident.edge(facing_edge(incident, normal));
    let (low_at, high_at) = (tangent.dot(low - start), tangent.dot(high - start));
    let (low_gap, high_gap) = (normal.dot(low - start), normal.dot(high - start));

    if distance > -epsilon {
        let corners = if high_at < -epsilon {
            Some((start, if low_gap < high_gap && (start - low).dot(high - low) < 0.0 { low } else { high }))
        } else if low_at > length + epsilon {
            Some((end, if high_gap < low_gap && (end - high).dot(low - high) < 0.0 { high } else { low }))
        } else if low_at < -epsilon && (start - low).dot(high - low) < 0.0 {
            Some((start, low))
        } else if high_at > length + epsilon && (end - high).dot(low - high) < 0.0 {
            Some((end, high))
        } else {
            None
        };
        if let Some((own, other)) = corners {
            let (on_a, on_b) = if flipped { (other, own) } else { (own, other) };
            let distance = on_a.distance(on_b);
            return Ok(Manifold::single((on_b - on_a) / distance, on_b, distance - radius, false));
        }
    }

    let span = high_at - low_at;
    let clip = |at: f32, gap: f32| {
        let inside = clamp(at, 0.0, length);
        let share = if span > epsilon { clamp((inside - low_at) / span, 0.0, 1.0) } else { 0.0 };
        let gap = if inside == at || span <= epsilon { gap } else { low_gap + (high_gap - low_gap) * share };
        (start + tangent * inside + normal * if flipped { 0.0 } else { gap }, gap - radius)
    };
    let (first, second) = (clip(low_at, low_gap), clip(high_at, high_gap));
    let (normal, first, second) = if flipped { (-normal, second, first) } else { (normal, first, second) };
    let grazing = radius == 0.0 && distance > -epsilon && (high_at < epsilon || low_at > length - epsilon);
    Ok(Manifold { normal, points: [first.0, second.0], gaps: [first.1, second.1], count: 2, flat: true, grazing })
}

/// The edge of `shape` that looks most directly against `normal`.
#[inline]
fn facing_edge(shape: &Convex, normal: Vec2) -> usize {
    let mut best = (0, f32::MAX);
    for (edge, candidate) in shape.normals().iter().enumerate() {
        let alignment = candidate.dot(normal);
        if alignment < best.1 {
            best = (edge, alignment);
        }
    }
    best.0
}
