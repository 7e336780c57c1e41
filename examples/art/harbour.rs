use verbatick::draw::{Color, Image, ImageError};
use verbatick::math::{clamp, max};

/// A white bulrush, for the game to tint: a bent stem, a head and a leaf.
pub(crate) fn reed() -> Result<Image, ImageError> {
    Image::from_fn(16, 128, |x, y| {
        let (x, down) = (x as f32 + 0.5, (y as f32 + 0.5) / 128.0);
        let stroke = |middle: f32, half_width: f32| clamp(half_width - (x - middle).abs() + 0.5, 0.0, 1.0);
        // As wide as `half_width` in the middle of a stretch, and nothing beyond its ends.
        let bulge = |from: f32, to: f32, half_width: f32| {
            let along = (2.0 * down - from - to) / (to - from);
            (half_width + 0.5) * max(1.0 - along * along, 0.0).sqrt() - 0.5
        };
        let stem = 8.0 + 3.0 * (1.0 - down) * (1.0 - down);
        let leaf = stroke(8.0 - 16.0 * (1.0 - down) * (1.0 - down), bulge(0.38, 1.1, 1.3));
        Color::WHITE.with_alpha(max(max(stroke(stem, 0.3 + 0.8 * down), stroke(stem, bulge(0.06, 0.26, 2.6))), leaf))
    })
}
