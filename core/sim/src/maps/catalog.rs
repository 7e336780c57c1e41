use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use verbatick_draw::{Color, Image};
use verbatick_math::{UVec2, Vec2};

use super::Properties;
use crate::{Collider, Handle, Symbol};

/// An image cut into tiles of one size, which are numbered along its rows.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct TileImage {
    /// The image.
    pub image: Handle<Image>,
    /// The pixels of a tile.
    pub tile_size: UVec2,
    /// The pixels left of the first column and above the first row.
    pub margin: UVec2,
    /// The pixels between tiles.
    pub spacing: UVec2,
    /// How far its tiles are moved from their place, which is on the bottom-left corner of their cell.
    pub offset: Vec2,
    /// The size of one of its pixels in the layer.
    pub scale: Vec2,
}

impl TileImage {
    /// Tiles that fill the image without gaps.
    pub fn new(image: impl Into<Handle<Image>>, tile_size: UVec2) -> Self {
        let (margin, spacing, offset) = Default::default();
        Self { image: image.into(), tile_size, margin, spacing, offset, scale: Vec2::ONE }
    }
}

/// What a tile, or a value of a cell, means to a game.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct TileKind {
    /// What it is, such as `"lava"`; empty if it has no class.
    pub class: Symbol,
    /// What its file says of it.
    pub properties: Properties,
    /// A collider that fills the cell, whatever its own shape is.
    pub fill: Option<Collider>,
    /// Colliders in the pixels of the tile, from its top-left corner. They flip and turn with it.
    pub colliders: Vec<Collider>,
    /// For a value, a colour that fills the cell, under any tiles.
    pub color: Option<Color>,
}

impl TileKind {
    /// Of this class, and no obstacle.
    pub fn new(class: &str) -> Self {
        Self { class: class.into(), ..Self::default() }
    }

    /// As an obstacle that fills its cell.
    #[must_use]
    pub fn solid(self) -> Self {
        self.filled_by(Collider::default())
    }

    /// With a collider like this one, such as a sensor, that fills its cell.
    #[must_use]
    pub fn filled_by(self, collider: Collider) -> Self {
        Self { fill: Some(collider), ..self }
    }

    /// With one more collider, in the pixels of the tile.
    #[must_use]
    pub fn with_collider(mut self, collider: Collider) -> Self {
        self.colliders.push(collider);
        self
    }

    pub(super) fn collides(&self) -> bool {
        self.fill.is_some() || !self.colliders.is_empty()
    }
}

/// What each tile index looks like and means, and what each value of a cell means. Clones share their contents.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct TileCatalog(Arc<Entries>);

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Entries {
    images: BTreeMap<u32, TileImage>,
    animations: BTreeMap<u32, Vec<(u32, u32)>>,
    tiles: BTreeMap<u32, TileKind>,
    values: BTreeMap<u32, TileKind>,
}

impl TileCatalog {
    /// No tiles.
    pub fn new() -> Self {
        Self::default()
    }

    /// Gives the tiles of `image` the indices from `first` up to the next image's first.
    #[must_use]
    pub fn with_image(mut self, first: u32, image: TileImage) -> Self {
        Arc::make_mut(&mut self.0).images.insert(first, image);
        self
    }

    /// Draws the tile `index` as a loop of others, each an index and its milliseconds of play time.
    #[must_use]
    pub fn with_animation(mut self, index: u32, frames: impl IntoIterator<Item = (u32, u32)>) -> Self {
        Arc::make_mut(&mut self.0).animations.insert(index, frames.into_iter().collect());
        self
    }

    /// Says what the tile `index` means.
    #[must_use]
    pub fn with_tile(mut self, index: u32, kind: TileKind) -> Self {
        Arc::make_mut(&mut self.0).tiles.insert(index, kind);
        self
    }

    /// Says what a value means.
    #[must_use]
    pub fn with_value(mut self, value: u32, kind: TileKind) -> Self {
        Arc::make_mut(&mut self.0).values.insert(value, kind);
        self
    }

    /// What the tile `index` means, if anything.
    pub fn tile(&self, index: u32) -> Option<&TileKind> {
        self.0.tiles.get(&index)
    }

    /// What a value means, if anything.
    pub fn value(&self, value: u32) -> Option<&TileKind> {
        self.0.values.get(&value)
    }

    /// The index of the first tile of a class.
    pub fn find_tile(&self, class: &str) -> Option<u32> {
        self.0.tiles.iter().find(|(_, kind)| kind.class == class).map(|(index, _)| *index)
    }

    /// The first value of a class.
    pub fn find_value(&self, class: &str) -> Option<u32> {
        self.0.values.iter().find(|(_, kind)| kind.class == class).map(|(value, _)| *value)
    }

    /// Each image with its first index, in order.
    pub fn images(&self) -> impl Iterator<Item = (u32, &TileImage)> {
        self.0.images.iter().map(|(first, image)| (*first, image))
    }

    pub(super) fn image_of(&self, index: u32) -> Option<&TileImage> {
        self.0.images.range(..=index).next_back().map(|(_, image)| image)
    }

    /// Each animated tile, with the one that it is drawn as at a moment.
    pub(crate) fn stand_ins(&self, milliseconds: u64) -> impl Iterator<Item = (u32, u32)> {
        let animations = self.0.animations.iter();
        animations.filter_map(move |(index, frames)| Some((*index, frame_at(frames, |frame| frame.1, milliseconds)?.0)))
    }

    pub(crate) fn has_colored_values(&self) -> bool {
        self.0.values.values().any(|kind| kind.color.is_some())
    }

    pub(crate) fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    pub(super) fn collides(&self) -> bool {
        self.0.tiles.values().chain(self.0.values.values()).any(TileKind::collides)
    }
}

/// The frame of a loop that shows at a moment.
pub(super) fn frame_at<T>(frames: &[T], length: impl Fn(&T) -> u32, milliseconds: u64) -> Option<&T> {
    let whole = frames.iter().map(|frame| u64::from(length(frame))).sum();
    let Some(mut left) = milliseconds.checked_rem(whole) else { return frames.first() };
    frames.iter().find(|frame| left.checked_sub(length(frame).into()).map(|rest| left = rest).is_none())
}
