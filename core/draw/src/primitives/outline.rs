use std::f32::consts::{FRAC_PI_2, FRAC_PI_4, PI, TAU};
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use verbatick_math::{Affine2, Rect, Vec2, clamp, sin_cos, tan, vec2};

/// One step along an outline. A curve's last point is its end, and the others are control points.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum PathSegment {
    /// Starts a contour.
    MoveTo(Vec2),
    /// A straight line.
    LineTo(Vec2),
    /// A quadratic Bézier curve.
    QuadTo(Vec2, Vec2),
    /// A cubic Bézier curve.
    CubicTo(Vec2, Vec2, Vec2),
    /// A straight line back to the start of the contour.
    Close,
}

impl PathSegment {
    /// A number for its kind, and its points, the last of which is repeated to make three.
    #[inline]
    fn parts(self) -> Option<(u8, [Vec2; 3])> {
        match self {
            Self::MoveTo(to) => Some((0, [to; 3])),
            Self::LineTo(to) => Some((1, [to; 3])),
            Self::QuadTo(a, to) => Some((2, [a, to, to])),
            Self::CubicTo(a, b, to) => Some((3, [a, b, to])),
            Self::Close => None,
        }
    }

    #[inline]
    fn bits(self) -> Option<(u8, [u64; 3])> {
        let bits = |point: Vec2| u64::from(point.x.to_bits()) << 32 | u64::from(point.y.to_bits());
        self.parts().map(|(kind, points)| (kind, points.map(bits)))
    }
}

/// Which points lie inside an outline that crosses or surrounds itself.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum FillRule {
    /// Those that it winds around at all. A contour that runs the other way cuts a hole.
    #[default]
    NonZero,
    /// Those that it winds around an odd number of times. Any contour inside another cuts a hole.
    EvenOdd,
}

/// Contours of lines and curves, to fill, stroke or clip by. Clones share the segments.
///
/// ```
/// use verbatick_draw::Outline;
/// use verbatick_math::{Rect, vec2};
///
/// let sail = Outline::new().move_to(vec2(0.0, 0.0)).quad_to(vec2(30.0, 20.0), vec2(20.0, 50.0)).line_to(vec2(0.0, 50.0));
/// assert_eq!(sail.close().bounds(), Rect::new(0.0, 0.0, 30.0, 50.0));
/// ```
///
/// Filling closes every contour. The ready-made figures run clockwise. Two outlines are equal if their numbers have the
/// same bits.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Outline(Arc<Vec<PathSegment>>);

impl Outline {
    /// No contours.
    pub fn new() -> Self {
        Self::default()
    }

    /// Straight lines through `points`, left open.
    pub fn polyline(points: impl IntoIterator<Item = Vec2>) -> Self {
        points.into_iter().fold(Self::new(), Self::line_to)
    }

    /// Straight lines through `points` and back to the first.
    pub fn polygon(points: impl IntoIterator<Item = Vec2>) -> Self {
        Self::polyline(points).close()
    }

    /// A rectangle.
    pub fn rect(Rect { min, max }: Rect) -> Self {
        Self::polygon([min, vec2(max.x, min.y), max, vec2(min.x, max.y)])
    }

    /// A rectangle with round corners. No more than half of the shorter side is used as their radius.
    pub fn rounded_rect(rect: Rect, radius: f32) -> Self {
        let rect = if rect.is_finite() { Rect::from_corners(rect.min, rect.max) } else { rect };
        let radius = clamp(radius, 0.0, 0.5 * rect.size().min_element());
        if radius == 0.0 {
            return Self::rect(rect);
        }
        let Rect { min, max } = rect.grown(-radius);
        let corners = [(min, PI), (vec2(max.x, min.y), -FRAC_PI_2), (max, 0.0), (vec2(min.x, max.y), FRAC_PI_2)];
        let round = |outline: Self, (center, start)| outline.arc_to(center, radius, start, FRAC_PI_2);
        corners.into_iter().fold(Self::new(), round).close()
    }

    /// A circle, starting at its rightmost point.
    pub fn circle(center: Vec2, radius: f32) -> Self {
        Self::ellipse(center, Vec2::splat(radius))
    }

    /// An upright ellipse, starting at its rightmost point.
    pub fn ellipse(center: Vec2, radii: Vec2) -> Self {
        Self::new().elliptic_arc_to(center, radii, 0.0, TAU).close()
    }

    /// Part of a circle, left open. It starts at the angle `start` and turns by `sweep`, clockwise if that is positive,
    /// and by at most a whole turn.
    pub fn arc(center: Vec2, radius: f32, start: f32, sweep: f32) -> Self {
        Self::new().arc_to(center, radius, start, sweep)
    }

    /// A slice of a pie: an [arc](Outline::arc) whose ends are joined to its centre.
    pub fn sector(center: Vec2, radius: f32, start: f32, sweep: f32) -> Self {
        Self::new().move_to(center).arc_to(center, radius, start, sweep).close()
    }

    /// Starts another contour.
    #[must_use]
    pub fn move_to(self, to: Vec2) -> Self {
        self.then(PathSegment::MoveTo(to))
    }

    /// Goes on in a straight line. An empty outline starts at `to`.
    #[must_use]
    pub fn line_to(self, to: Vec2) -> Self {
        if self.is_empty() { self.move_to(to) } else { self.then(PathSegment::LineTo(to)) }
    }

    /// Goes on in a quadratic Bézier curve. An empty outline starts at the origin.
    #[must_use]
    pub fn quad_to(self, control: Vec2, to: Vec2) -> Self {
        self.then(PathSegment::QuadTo(control, to))
    }

    /// Goes on in a cubic Bézier curve. An empty outline starts at the origin.
    #[must_use]
    pub fn cubic_to(self, first_control: Vec2, second_control: Vec2, to: Vec2) -> Self {
        self.then(PathSegment::CubicTo(first_control, second_control, to))
    }

    /// Goes straight to the start of an [arc](Outline::arc), then along it. After [`Outline::close`], the arc starts a
    /// contour.
    #[must_use]
    pub fn arc_to(self, center: Vec2, radius: f32, start: f32, sweep: f32) -> Self {
        self.elliptic_arc_to(center, Vec2::splat(radius), start, sweep)
    }

    fn elliptic_arc_to(self, center: Vec2, radii: Vec2, start: f32, sweep: f32) -> Self {
        let sweep = if sweep.abs() > TAU { TAU.copysign(sweep) } else { sweep };
        // A cubic strays from an eighth of a circle by four millionths of the radius.
        let pieces = ((sweep.abs() / FRAC_PI_4 - 0.001).ceil() as u32).max(1);
        let step = sweep / pieces as f32;
        let handle = 4.0 / 3.0 * tan(step / 4.0);
        let place = |piece: u32| {
            // A whole turn ends on the very point at which it began.
            let piece = if piece == pieces && sweep.abs() == TAU { 0 } else { piece };
            let (sin, cos) = sin_cos(start + step * piece as f32);
            (center + radii * vec2(cos, sin), radii * vec2(-sin, cos) * handle)
        };
        let (mut from, mut leaving) = place(0);
        let mut outline = match self.0.last().and_then(|last| last.parts()) {
            Some((_, [.., at])) if at == from => self,
            Some(_) => self.line_to(from),
            None => self.move_to(from),
        };
        for (to, arriving) in (1..=pieces).map(place) {
            outline = outline.cubic_to(from + leaving, to - arriving, to);
            (from, leaving) = (to, arriving);
        }
        outline
    }

    /// Goes straight back to the start of the contour, where a stroke then has a join instead of two caps.
    #[must_use]
    pub fn close(self) -> Self {
        if self.is_empty() { self } else { self.then(PathSegment::Close) }
    }

    /// Adds the contours of `other`, such as a hole.
    #[must_use]
    pub fn with(mut self, other: &Self) -> Self {
        if other.0.first().is_some_and(|first| !matches!(first, PathSegment::MoveTo(_))) {
            self = self.move_to(Vec2::ZERO);
        }
        Arc::make_mut(&mut self.0).extend_from_slice(&other.0);
        self
    }

    /// With every point moved by `transform`.
    #[must_use]
    pub fn transformed(&self, transform: Affine2) -> Self {
        let moved = |point| transform.transform_point2(point);
        let segment = |segment: &PathSegment| match *segment {
            PathSegment::MoveTo(to) => PathSegment::MoveTo(moved(to)),
            PathSegment::LineTo(to) => PathSegment::LineTo(moved(to)),
            PathSegment::QuadTo(a, to) => PathSegment::QuadTo(moved(a), moved(to)),
            PathSegment::CubicTo(a, b, to) => PathSegment::CubicTo(moved(a), moved(b), moved(to)),
            PathSegment::Close => PathSegment::Close,
        };
        Self::new().with(self).0.iter().map(segment).collect()
    }

    fn then(mut self, segment: PathSegment) -> Self {
        if self.is_empty() && !matches!(segment, PathSegment::MoveTo(_)) {
            self = self.move_to(Vec2::ZERO);
        }
        Arc::make_mut(&mut self.0).push(segment);
        self
    }

    /// Its segments. If the first is no [`PathSegment::MoveTo`], the outline starts at the origin.
    #[inline]
    pub fn segments(&self) -> &[PathSegment] {
        &self.0
    }

    /// Whether it has no segments.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Whether it holds neither a NaN nor an infinity.
    #[doc(hidden)]
    pub fn is_finite(&self) -> bool {
        self.points().all(Vec2::is_finite)
    }

    /// The least upright rectangle around its points, control points included.
    pub fn bounds(&self) -> Rect {
        let start = if let Some(PathSegment::MoveTo(start)) = self.0.first() { *start } else { Vec2::ZERO };
        self.points().fold(Rect { min: start, max: start }, |rect, point| rect.union(Rect { min: point, max: point }))
    }

    fn points(&self) -> impl Iterator<Item = Vec2> {
        self.0.iter().filter_map(|segment| segment.parts()).flat_map(|(_, points)| points)
    }
}

impl FromIterator<PathSegment> for Outline {
    fn from_iter<I: IntoIterator<Item = PathSegment>>(segments: I) -> Self {
        Self(Arc::new(segments.into_iter().collect()))
    }
}

impl From<Rect> for Outline {
    fn from(rect: Rect) -> Self {
        Self::rect(rect)
    }
}

impl From<&Outline> for Outline {
    fn from(outline: &Outline) -> Self {
        outline.clone()
    }
}

impl PartialEq for Outline {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.0.iter().map(|a| a.bits()).eq(other.0.iter().map(|b| b.bits()))
    }
}

impl Eq for Outline {}

impl Hash for Outline {
    fn hash<H: Hasher>(&self, state: &mut H) {
        for (kind, [a, b, c]) in self.0.iter().filter_map(|segment| segment.bits()) {
            state.write_u128(u128::from(a ^ b.rotate_left(17)) << 64 | u128::from(c ^ u64::from(kind)));
        }
    }
}
