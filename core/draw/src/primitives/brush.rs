use serde::{Deserialize, Serialize};
use verbatick_math::Vec2;

use crate::Color;

/// What a path is painted with. A [`Color`] and a [`Gradient`] each convert into one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Brush {
    /// One colour.
    Color(Color),
    /// Colours that change from place to place.
    Gradient(Gradient),
}

impl From<Color> for Brush {
    fn from(color: Color) -> Self {
        Self::Color(color)
    }
}

impl From<Gradient> for Brush {
    fn from(gradient: Gradient) -> Self {
        Self::Gradient(gradient)
    }
}

/// Where a gradient's positions 0 and 1 lie, in the coordinates of the path's outline.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum GradientShape {
    /// Along a line.
    #[non_exhaustive]
    Linear {
        /// Position 0.
        from: Vec2,
        /// Position 1.
        to: Vec2,
    },
    /// Outward from a point.
    #[non_exhaustive]
    Radial {
        /// Position 0.
        center: Vec2,
        /// The distance to position 1.
        radius: f32,
    },
}

/// Colours that blend into each other. The first and the last go on without end.
///
/// They are mixed premultiplied, so a fade to [`Color::TRANSPARENT`] does not darken on the way.
///
/// ```
/// use verbatick_draw::{Color, Gradient};
/// use verbatick_math::vec2;
///
/// let dusk = Gradient::linear(vec2(0.0, 0.0), vec2(0.0, 180.0), [Color::BLUE, Color::GOLD]).stop(0.8, Color::PINK);
/// assert_eq!(dusk.stops[1], (0.8, Color::PINK));
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Gradient {
    /// Where it lies. One of no length shows its last colour.
    pub shape: GradientShape,
    /// Positions from 0 to 1, each with its colour. Two at one position make a hard edge. A position below an earlier
    /// one counts as equal to it.
    pub stops: Vec<(f32, Color)>,
}

impl Gradient {
    /// `colors`, evenly spaced along a line.
    pub fn linear(from: Vec2, to: Vec2, colors: impl IntoIterator<Item = Color>) -> Self {
        Self::even(GradientShape::Linear { from, to }, colors.into_iter().collect())
    }

    /// `colors`, evenly spaced from a centre out to `radius`.
    pub fn radial(center: Vec2, radius: f32, colors: impl IntoIterator<Item = Color>) -> Self {
        Self::even(GradientShape::Radial { center, radius }, colors.into_iter().collect())
    }

    fn even(shape: GradientShape, colors: Vec<Color>) -> Self {
        let gaps = (colors.len().max(2) - 1) as f32;
        Self {
            shape,
            stops: colors.into_iter().enumerate().map(|(index, color)| (index as f32 / gaps, color)).collect(),
        }
    }

    /// Adds a colour at `position`, after any that are there.
    #[must_use]
    pub fn stop(mut self, position: f32, color: Color) -> Self {
        let index = self.stops.partition_point(|(other, _)| *other <= position);
        self.stops.insert(index, (position, color));
        self
    }
}
