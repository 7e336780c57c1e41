use verbatick_math::Vec2;

/// A rectangle, rounded rectangle, circle or line, in the coordinates of a [`ShapePaint`](crate::ShapePaint).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct RoundedBox {
    /// Its middle.
    pub center: Vec2,
    /// From its middle to its sides.
    pub half_size: Vec2,
    /// The two radii of each corner.
    pub radius: Vec2,
    /// The thickness of its outline, which is less than `half_size`. Without one, it is filled.
    pub outline: Option<Vec2>,
    /// The cosine of the angle between the directions in which the two coordinates grow.
    pub skew: f32,
}

impl RoundedBox {
    /// A corner with a radius below this is square.
    pub const MIN_RADIUS: f32 = 1.0 / 64.0;

    /// How much of the pixel at `point` it covers. This is the formula that every backend follows.
    pub fn coverage(&self, point: Vec2) -> u8 {
        let point = point - self.center;
        let outer = self.filled(point, self.half_size, self.radius);
        let inner = self.outline.map_or(0.0, |width| self.filled(point, self.half_size - width, self.radius - width));
        ((outer - inner) * 255.0 + 0.5) as u8
    }

    fn filled(&self, point: Vec2, half_size: Vec2, radius: Vec2) -> f32 {
        use verbatick_math::{clamp, max, min};

        let inside = half_size - point.abs();
        let sides = (inside + 0.5).min(half_size * 2.0).clamp(Vec2::ZERO, Vec2::ONE);
        let square = sides.x * sides.y;
        let corner = radius - inside;
        if radius.min_element() < Self::MIN_RADIUS || corner.min_element() <= 0.0 {
            return square;
        }
        // The distance to an ellipse, to first order: how far its equation is from holding, over its slope.
        let unit = corner * (1.0 / radius);
        let reach = (unit.x * unit.x + unit.y * unit.y).sqrt();
        let (slope_x, slope_y) = (unit.x * radius.y, unit.y * radius.x);
        let cross = if point.x * point.y < 0.0 { -2.0 * self.skew } else { 2.0 * self.skew };
        let slope = max(slope_x * slope_x + slope_y * slope_y + cross * slope_x * slope_y, 1e-20).sqrt();
        let distance = (reach - 1.0) * reach * (radius.x * radius.y) / slope;
        min(square, clamp(0.5 - distance, 0.0, 1.0))
    }
}
