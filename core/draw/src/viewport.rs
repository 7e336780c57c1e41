use serde::{Deserialize, Serialize};
use verbatick_math::{Rect, UVec2, Vec2};

use crate::Filter;

/// How the view is scaled to the output.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Scaling {
    /// As large as fits, between black bars.
    #[default]
    Letterbox,
    /// As large as fits with each pixel of the world, or else each view unit, a whole number of pixels wide.
    /// In an output too small for that, it is as [`Scaling::Letterbox`].
    Whole,
}

/// How a view reaches the output.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Presentation {
    /// How the view is scaled.
    pub scaling: Scaling,
    /// The pixels to a view unit at which world passes are drawn, before they are scaled to the output: 1 for pixel
    /// art. Without it, they are drawn at the output's resolution, as the other passes always are.
    pub world_scale: Option<f32>,
    /// How the world is read when it is scaled to the output.
    pub upscale: Filter,
}

impl Presentation {
    /// A pixel of the world to a view unit, enlarged crisply by a whole number.
    pub const PIXEL_ART: Self = Self { scaling: Scaling::Whole, world_scale: Some(1.0), upscale: Filter::Nearest };

    setters!(scaling: Scaling, world_scale: impl Into<Option<f32>>, upscale: Filter);
}

/// Where the view lies in an output: scaled evenly to fit, centred, with its corner on a whole pixel.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewport {
    rect: Rect,
    scale: f32,
}

impl Viewport {
    /// Fits a view of `view_size` units into `output_size` pixels.
    /// If either has no area, the viewport is empty and maps points to themselves.
    pub fn new(view_size: Vec2, output_size: UVec2, presentation: Presentation) -> Self {
        let output = output_size.as_vec2();
        let scales = output / view_size;
        let mut scale = verbatick_math::min(scales.x, scales.y);
        if !(scales.is_finite() && scale > 0.0) {
            return Self { rect: Rect::default(), scale: 1.0 };
        }
        if presentation.scaling == Scaling::Whole {
            let step = presentation.world_scale.unwrap_or(1.0);
            // The margin keeps a rounding error from costing a whole step.
            let whole = (scale / step + 1e-5).floor() * step;
            scale = if whole > 0.0 && whole.is_finite() { whole } else { scale };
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
