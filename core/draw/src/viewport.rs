use verbatick_math::{Rect, UVec2, Vec2};

/// Where the view lies in an output: scaled evenly to fit, centred, with its corner on a whole pixel.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewport {
    rect: Rect,
    scale: f32,
}

impl Viewport {
    /// Fits a view of `view_size` units into `output_size` pixels.
    /// If either has no area, the viewport is empty and maps points to themselves.
    pub fn fit(view_size: Vec2, output_size: UVec2) -> Self {
        let output = output_size.as_vec2();
        let scales = output / view_size;
        let scale = verbatick_math::min(scales.x, scales.y);
        if !(scales.is_finite() && scale > 0.0) {
            return Self { rect: Rect::default(), scale: 1.0 };
        }
        // The pixels whose centres the view holds, as for a sprite.
        let size = (view_size * scale - 0.5).ceil().clamp(Vec2::ONE, output);
        let min = ((output - size) * 0.5).floor();
        Self { rect: Rect { min, max: min + size }, scale }
    }

    /// The whole pixels that show the view. The rest of the output is black bars.
    pub fn rect(self) -> Rect {
        self.rect
    }

    /// Pixels to a view unit.
    pub fn scale(self) -> f32 {
        self.scale
    }

    /// From a point in output pixels to view units. A point on a bar lands outside the view.
    pub fn to_view(self, point: Vec2) -> Vec2 {
        (point - self.rect.min) / self.scale
    }

    /// From a point in view units to output pixels.
    pub fn to_output(self, point: Vec2) -> Vec2 {
        point * self.scale + self.rect.min
    }
}
