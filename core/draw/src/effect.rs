use serde::{Deserialize, Serialize};

use crate::{Blend, Color, Command, Lighting, Material};

/// Commands that are drawn by themselves, on transparency, and then laid over what lies behind as one picture.
/// An [`Effect`] within a group changes only the group.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Group {
    /// Multiplies every pixel of the picture.
    pub tint: Color,
    /// How the picture combines with what lies behind.
    pub blend: Blend,
}

impl Group {
    /// A group at full opacity.
    pub fn new() -> Self {
        Self { tint: Color::WHITE, blend: Blend::Alpha }
    }

    /// A group that fades as a whole, from 0 to 1, so that its parts do not show through each other.
    pub fn opacity(opacity: f32) -> Self {
        Self::new().tint(Color::WHITE.with_alpha(opacity))
    }

    setters!(tint: Color, blend: Blend);
}

impl Default for Group {
    fn default() -> Self {
        Self::new()
    }
}

/// A change to what has been drawn so far: in the latest [`Group`] if there is one, and otherwise in the pass's
/// viewport, earlier passes included. Clips confine it, and a blur reads nothing from beyond their bounds.
///
/// Its sizes are in view units, whatever the camera, so it looks alike at every resolution.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Effect {
    /// Blurs it.
    Blur(Blur),
    /// Makes its bright parts glow.
    Bloom(Bloom),
    /// Shades its corners.
    Vignette(Vignette),
    /// Changes its colours.
    ColorMatrix(ColorMatrix),
    /// Darkens it, except where lights fall.
    Lighting(Lighting),
    /// Replaces it with what a material returns, which reads it as `source`.
    Material(Material),
}

macro_rules! effects_from {
    ($($kind:ident),*) => {$(
        impl From<$kind> for Effect {
            fn from(effect: $kind) -> Self {
                Self::$kind(effect)
            }
        }

        impl From<$kind> for Command {
            fn from(effect: $kind) -> Self {
                Effect::from(effect).into()
            }
        }
    )*};
}

effects_from!(Blur, Bloom, Vignette, ColorMatrix, Lighting, Material);

/// A Gaussian blur.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Blur {
    /// The standard deviation, in view units. A point spreads about three times as far.
    pub radius: f32,
}

impl Blur {
    /// A blur of this [`radius`](#structfield.radius).
    pub fn new(radius: f32) -> Self {
        Self { radius }
    }
}

/// A blurred copy of what is bright, added as light. It leaves alpha as it was.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Bloom {
    /// As [`Blur::radius`].
    pub radius: f32,
    /// From 0 to 1: a pixel begins to glow when its brightest channel passes this, and glows fully at 1.
    pub threshold: f32,
    /// Multiplies the glow, from 0 to [`Bloom::MAX_INTENSITY`].
    pub intensity: f32,
    /// Multiplies the glow.
    pub tint: Color,
}

impl Bloom {
    /// A greater intensity counts as this.
    pub const MAX_INTENSITY: f32 = 8.0;

    /// A bloom with a threshold of 0.6 and an intensity of 1.
    pub fn new(radius: f32) -> Self {
        Self { radius, threshold: 0.6, intensity: 1.0, tint: Color::WHITE }
    }

    setters!(threshold: f32, intensity: f32, tint: Color);
}

/// A colour that fades in from an ellipse in the middle of the viewport toward its corners.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Vignette {
    /// The colour from `outer` on.
    pub color: Color,
    /// Where it begins: 0 is the middle and 1 a corner.
    pub inner: f32,
    /// Where it is whole.
    pub outer: f32,
}

impl Vignette {
    /// Black, from 0.4 of the way out, that reaches the opacity `strength` in the corners.
    pub fn new(strength: f32) -> Self {
        Self { color: Color::BLACK.with_alpha(strength), inner: 0.4, outer: 1.0 }
    }

    setters!(color: Color, inner: f32, outer: f32);
}

/// Makes each of red, green and blue a weighted sum of all three. It leaves alpha as it was.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ColorMatrix {
    /// For each of red, green and blue: the weights of the old red, green and blue, then a number to add.
    /// Channels run from 0 to 1.
    pub rows: [[f32; 4]; 3],
}

impl ColorMatrix {
    /// Changes nothing.
    pub const IDENTITY: Self = Self::scaled(1.0, 0.0);

    /// Turns each colour into its opposite.
    pub const INVERT: Self = Self::scaled(-1.0, 1.0);

    /// An entry that is further from zero counts as this.
    pub const MAX_ENTRY: f32 = 64.0;

    /// The matrix with these [`rows`](#structfield.rows).
    pub const fn new(rows: [[f32; 4]; 3]) -> Self {
        Self { rows }
    }

    const fn scaled(gain: f32, offset: f32) -> Self {
        Self::new([[gain, 0.0, 0.0, offset], [0.0, gain, 0.0, offset], [0.0, 0.0, gain, offset]])
    }

    /// Multiplies each channel: 0 is black and 1 changes nothing.
    pub const fn brightness(gain: f32) -> Self {
        Self::scaled(gain, 0.0)
    }

    /// Multiplies each channel's distance from mid-grey.
    pub const fn contrast(gain: f32) -> Self {
        Self::scaled(gain, 0.5 - 0.5 * gain)
    }

    /// Multiplies each colour's distance from the grey of its Rec. 709 luma: 0 is grey and 1 changes nothing.
    pub const fn saturation(gain: f32) -> Self {
        let [r, g, b] = [0.2126 * (1.0 - gain), 0.7152 * (1.0 - gain), 0.0722 * (1.0 - gain)];
        Self::new([[r + gain, g, b, 0.0], [r, g + gain, b, 0.0], [r, g, b + gain, 0.0]])
    }

    /// Turns each colour about the line of greys. A third of a turn takes red to green.
    pub fn hue(radians: f32) -> Self {
        let (sin, cos) = verbatick_math::sin_cos(radians);
        let (shared, skew) = ((1.0 - cos) / 3.0, sin / 3.0_f32.sqrt());
        let (same, next, last) = (shared + cos, shared + skew, shared - skew);
        Self::new([[same, last, next, 0.0], [next, same, last, 0.0], [last, next, same, 0.0]])
    }

    /// The matrix that applies this one, then `next`.
    #[must_use]
    pub fn then(self, next: Self) -> Self {
        let entry = |row: [f32; 4], column: usize| {
            let offset = if column == 3 { row[3] } else { 0.0 };
            (0..3).fold(offset, |sum, i| sum + row[i] * self.rows[i][column])
        };
        Self::new(next.rows.map(|row| std::array::from_fn(|column| entry(row, column))))
    }
}
