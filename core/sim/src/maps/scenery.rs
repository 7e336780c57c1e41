//! What moves a picture by the camera and the clock alone, and so writes no state.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use verbatick_draw::Image;
use verbatick_math::{Rect, Vec2};

use super::catalog::frame_at;
use crate::{Handle, Sprite};

/// Draws an entity's sprite or tiles as if nearer or further than the world. Its transform and colliders stay put.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Parallax {
    /// How fast it scrolls: 1 with the world, 0.5 at half the speed, and 0 not at all.
    pub factor: Vec2,
    /// The middle of the view at which it is drawn in its true place.
    pub origin: Vec2,
    /// Repeats a sprite without end, left and right.
    pub repeat_x: bool,
    /// Repeats a sprite without end, up and down.
    pub repeat_y: bool,
}

impl Parallax {
    /// Scrolling at this share of the world's speed.
    pub fn new(factor: Vec2) -> Self {
        Self { factor, origin: Vec2::ZERO, repeat_x: false, repeat_y: false }
    }

    /// With a sprite repeated along X, Y or both.
    #[must_use]
    pub fn repeated(self, x: bool, y: bool) -> Self {
        Self { repeat_x: x, repeat_y: y, ..self }
    }

    /// How far from its true place it is drawn, for a view with this middle.
    #[doc(hidden)]
    pub fn shift(&self, middle: Vec2) -> Vec2 {
        (Vec2::ONE - self.factor) * (middle - self.origin)
    }

    pub(super) fn has_effect(&self) -> bool {
        self.factor != Vec2::ONE || self.repeat_x || self.repeat_y
    }
}

impl Default for Parallax {
    fn default() -> Self {
        Self::new(Vec2::ONE)
    }
}

/// One picture of an animated tile.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct TileFrame {
    /// Its file.
    pub image: Handle<Image>,
    /// Its pixels there.
    pub source: Rect,
    /// How long it shows, in play time.
    pub milliseconds: u32,
}

impl TileFrame {
    /// These pixels of an image, for this long.
    pub fn new(image: impl Into<Handle<Image>>, source: Rect, milliseconds: u32) -> Self {
        Self { image: image.into(), source, milliseconds }
    }
}

/// Draws a tile object's sprite as a loop of frames, for as long as the sprite itself is the first of them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TileFrames(Arc<[TileFrame]>);

impl TileFrames {
    pub(crate) fn shown(&self, sprite: &Sprite, milliseconds: u64) -> Option<&TileFrame> {
        self.0.first().filter(|first| (Some(first.image), Some(first.source)) == (sprite.image, sprite.source))?;
        frame_at(&self.0, |frame| frame.milliseconds, milliseconds)
    }
}

impl FromIterator<TileFrame> for TileFrames {
    fn from_iter<I: IntoIterator<Item = TileFrame>>(frames: I) -> Self {
        Self(frames.into_iter().collect())
    }
}
