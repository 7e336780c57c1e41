use serde::{Deserialize, Serialize};
use verbatick_math::{Affine2, Vec2};

use crate::{Blend, Color};

/// Which point of each line of text lies at the text's position.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Align {
    /// Its left end.
    #[default]
    Left,
    /// Its middle.
    Center,
    /// Its right end.
    Right,
}

/// Text in the default font. A newline starts another line.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Text {
    /// What it says.
    pub text: String,
    /// The top of the first line, at the point that `align` names, before `transform`.
    pub position: Vec2,
    /// The font size: the height of an em.
    pub size: f32,
    /// How the lines are placed around `position`.
    pub align: Align,
    /// From the text's coordinates to the pass's.
    pub transform: Affine2,
    /// Its colour.
    pub color: Color,
    /// How it combines with what lies behind.
    pub blend: Blend,
}

impl Text {
    /// White text whose top-left corner is at `position`.
    pub fn new(text: impl Into<String>, position: Vec2, size: f32) -> Self {
        let (align, color, blend) = Default::default();
        Self { text: text.into(), position, size, align, transform: Affine2::IDENTITY, color, blend }
    }

    setters!(align: Align, transform: Affine2, color: Color, blend: Blend);
}
