use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use verbatick_math::{Affine2, IVec2, Rect, UVec2, Vec2, uvec2};

use crate::{Blend, Color, Filter, ImageId, TileGrid, TileLayout};

/// An image cut into tiles of one size, which are numbered from 0 along its rows.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct TileSheet {
    /// The image.
    pub image: ImageId,
    /// The size of a tile, in the image's pixels and in the layer's units.
    pub tile_size: UVec2,
    /// The pixels left of the first column and above the first row.
    pub margin: UVec2,
    /// The pixels between tiles.
    pub spacing: UVec2,
    /// How far its tiles are moved from their place, which is on the bottom-left corner of their cell.
    pub offset: Vec2,
}

impl TileSheet {
    /// Tiles that fill the image without gaps.
    pub fn new(image: ImageId, tile_size: UVec2) -> Self {
        Self { image, tile_size, margin: UVec2::ZERO, spacing: UVec2::ZERO, offset: Vec2::ZERO }
    }

    setters!(margin: UVec2, spacing: UVec2, offset: Vec2);

    /// The pixels of one of its tiles, unless an image of `image_size` is too small to hold it whole.
    pub fn source(&self, number: u32, image_size: UVec2) -> Option<Rect> {
        let pitch = self.tile_size.saturating_add(self.spacing);
        let spare = image_size.checked_sub(self.margin)?.checked_sub(self.tile_size)?;
        let counts = spare.checked_div(pitch).filter(|_| self.tile_size.min_element() > 0)?.saturating_add(UVec2::ONE);
        let at = uvec2(number % counts.x, number / counts.x);
        let corner = (at.y < counts.y).then(|| self.margin + at * pitch)?;
        Some(Rect { min: corner.as_vec2(), max: (corner + self.tile_size).as_vec2() })
    }
}

/// What each tile index looks like: one or more sheets, each from a first index on. A sheet converts into one, and
/// clones share their contents.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct TileSet {
    sheets: Arc<BTreeMap<u32, TileSheet>>,
    stand_ins: Arc<BTreeMap<u32, u32>>,
}

impl TileSet {
    /// No sheets.
    pub fn new() -> Self {
        Self::default()
    }

    /// Gives `sheet` the indices from `first` up to the next sheet's first. A tile with an image of its own is a sheet.
    #[must_use]
    pub fn with(mut self, first: u32, sheet: TileSheet) -> Self {
        Arc::make_mut(&mut self.sheets).insert(first, sheet);
        self
    }

    /// Draws every tile of `index` as the tile `shown`, which animates them without touching a cell.
    pub fn show_as(&mut self, index: u32, shown: u32) {
        let stand_ins = Arc::make_mut(&mut self.stand_ins);
        _ = if index == shown { stand_ins.remove(&index) } else { stand_ins.insert(index, shown) };
    }

    /// The sheet that a tile of `index` is drawn from, and its number there.
    pub fn find(&self, index: u32) -> Option<(&TileSheet, u32)> {
        let index = self.stand_ins.get(&index).copied().unwrap_or(index);
        self.sheets.range(..=index).next_back().map(|(first, sheet)| (sheet, index - first))
    }

    /// Each sheet with its first index, in order.
    pub fn sheets(&self) -> impl ExactSizeIterator<Item = (u32, &TileSheet)> {
        self.sheets.iter().map(|(first, sheet)| (*first, sheet))
    }
}

impl From<TileSheet> for TileSet {
    fn from(sheet: TileSheet) -> Self {
        Self::new().with(0, sheet)
    }
}

/// The order in which an orthogonal layer's cells are painted, which shows where tiles are larger than cells.
/// Other layouts are painted from the top down.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum TileOrder {
    /// Each row to the right, and the rows downward.
    #[default]
    RightDown,
    /// Each row to the right, and the rows upward.
    RightUp,
    /// Each row to the left, and the rows downward.
    LeftDown,
    /// Each row to the left, and the rows upward.
    LeftUp,
}

/// A layer of a tile map. It is cheap to clone, costs what its visible part costs, and has no seams at any zoom.
///
/// ```
/// use verbatick_draw::{ImageId, Tile, TileGrid, TileSheet, Tiles};
/// use verbatick_math::{ivec2, uvec2, vec2};
///
/// let mut ground = Tiles::new(TileGrid::new(), TileSheet::new(ImageId::of("ground.png"), uvec2(16, 16)));
/// let cell = ground.cell_at(vec2(40.0, 100.0));
/// ground.grid.set(cell, Tile::new(3));
/// assert_eq!((cell, ground.center_of(cell)), (ivec2(2, 6), vec2(40.0, 104.0)));
/// ```
///
/// A tile that its set or its image lacks draws magenta.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Tiles {
    /// What each cell holds.
    pub grid: TileGrid,
    /// What each tile looks like.
    pub set: TileSet,
    /// The size of a cell. Tiles keep their own size whatever it is: scale a layer by `transform`.
    pub cell_size: Vec2,
    /// How the cells are arranged.
    pub layout: TileLayout,
    /// The order of painting.
    pub order: TileOrder,
    /// From the layer's coordinates to the pass's.
    pub transform: Affine2,
    /// Multiplies every pixel.
    pub tint: Color,
    /// How the images are read.
    pub filter: Filter,
    /// How it combines with what lies behind.
    pub blend: Blend,
}

impl Tiles {
    /// An orthogonal layer, whose cells are the size of the first sheet's tiles.
    pub fn new(grid: TileGrid, set: impl Into<TileSet>) -> Self {
        let set: TileSet = set.into();
        let cell_size = set.sheets().next().map_or(Vec2::ONE, |(_, sheet)| sheet.tile_size.as_vec2());
        let (layout, order, transform, tint, filter, blend) = Default::default();
        Self { grid, set, cell_size, layout, order, transform, tint, filter, blend }
    }

    setters!(cell_size: Vec2, layout: TileLayout, order: TileOrder);
    setters!(transform: Affine2, tint: Color, filter: Filter, blend: Blend);

    /// The cell under a point of the pass.
    pub fn cell_at(&self, point: Vec2) -> IVec2 {
        self.layout.cell_at(self.transform.inverse().transform_point2(point), self.cell_size)
    }

    /// The middle of a cell, in the pass's coordinates.
    pub fn center_of(&self, cell: IVec2) -> Vec2 {
        self.transform.transform_point2(self.layout.center(cell, self.cell_size))
    }
}
