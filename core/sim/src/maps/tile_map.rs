use std::sync::Arc;

use serde::{Deserialize, Serialize};
use verbatick_draw::{Tile, TileChunk, TileGrid, TileLayout, TileOrder};
use verbatick_math::{IVec2, Vec2};

use super::TileCatalog;
use crate::Collider;

/// A tile layer as it is before play: its tiles, its values, and what they mean. Clones share their contents.
///
/// As a component, beside a [`Transform`](crate::Transform), it makes a layer with no file. The engine then adds a
/// [`TileLayer`](crate::TileLayer), which holds every later change; to start again from another map, spawn another.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct TileMap {
    /// What its tiles and values are.
    pub catalog: TileCatalog,
    /// The size of a cell.
    pub cell_size: Vec2,
    /// How the cells are arranged.
    pub layout: TileLayout,
    /// The order of painting.
    pub order: TileOrder,
    /// Whether its tiles and values have their colliders.
    pub collides: bool,
    /// A collider that fills the cell of each tile that has none of its own, whatever its own shape is.
    pub fill: Option<Collider>,
    pub(crate) tiles: TileGrid,
    /// Further tiles, over `tiles`, from back to front.
    pub(crate) planes: Arc<Vec<Plane>>,
    /// Each value is the index of a tile. Zero is left out.
    pub(crate) values: TileGrid,
}

/// Tiles that are drawn together.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Plane {
    pub(crate) grid: TileGrid,
    pub(crate) opacity: f32,
    pub(crate) offset: Vec2,
}

impl TileMap {
    /// The greatest value of a cell.
    pub const MAX_VALUE: u32 = Tile::MAX_INDEX;

    /// Empty rectangular cells.
    pub fn new(catalog: TileCatalog, cell_size: Vec2) -> Self {
        let (layout, order, tiles, planes, values) = Default::default();
        Self { catalog, cell_size, layout, order, collides: true, fill: None, tiles, planes, values }
    }

    /// With these tiles.
    #[must_use]
    pub fn with_tiles(self, tiles: TileGrid) -> Self {
        Self { tiles, planes: Arc::default(), ..self }
    }

    /// With this layout.
    #[must_use]
    pub fn with_layout(self, layout: TileLayout) -> Self {
        Self { layout, ..self }
    }

    /// With a number in each of these cells, besides any tile. The rest have 0.
    #[must_use]
    pub fn with_values(self, values: impl IntoIterator<Item = (IVec2, u32)>) -> Self {
        let values = values.into_iter().filter(|(_, value)| *value != 0);
        Self { values: values.map(|(cell, value)| (cell, Tile::new(value))).collect(), ..self }
    }

    /// Puts a tile over those that it overlaps, with an opacity of its own, and drawn `offset` from its place. Gives
    /// the number of cells that had to be set aside for stacked tiles, for a reader to hold against its limit.
    ///
    /// Each pair of opacity and offset, at each height of a stack, is one draw command. A map may have 4,096. Past 256,
    /// a tile is sure to be over only those of its own cell.
    #[doc(hidden)]
    pub fn stack(&mut self, cell: IVec2, tile: Tile, opacity: f32, offset: Vec2) -> Result<u32, String> {
        const MOST_PLANES: usize = 4096;
        const MOST_IN_FULL_ORDER: usize = 256;

        let in_full_order = self.planes.len() < MOST_IN_FULL_ORDER;
        let is_under = |plane: &Plane| {
            let apart = (offset - plane.offset) / self.cell_size;
            let (low, high) = (apart.floor().as_ivec2(), apart.ceil().as_ivec2());
            let overlapped = [low, high, low.with_x(high.x), low.with_y(high.y)];
            let holds = |step: IVec2| plane.grid.get(cell.saturating_add(step)).is_some();
            holds(IVec2::ZERO) || (in_full_order && plane.offset != offset && overlapped.into_iter().any(holds))
        };
        let free = self.planes.iter().rposition(is_under).map_or(0, |top| top + 1);
        if free == 0 && (opacity, offset) == (1.0, Vec2::ZERO) && self.tiles.get(cell).is_none() {
            self.tiles.set(cell, tile);
            return Ok(0);
        }
        let planes = Arc::make_mut(&mut self.planes);
        let alike = planes[free..].iter().position(|plane| (plane.opacity, plane.offset) == (opacity, offset));
        let index = alike.map_or(planes.len(), |above| free + above);
        if index >= MOST_PLANES {
            return Err(format!("a layer's stacked tiles have more than {MOST_PLANES} heights, opacities and offsets"));
        }
        planes.extend(alike.is_none().then(|| Plane { grid: TileGrid::new(), opacity, offset }));
        let grid = &mut planes[index].grid;
        let taken = if grid.chunks(cell, cell).next().is_none() { TileChunk::SIDE * TileChunk::SIDE } else { 0 };
        grid.set(cell, tile);
        Ok(taken as u32)
    }

    /// A cell's tiles from back to front, each with its offset.
    pub(super) fn tiles_at(&self, cell: IVec2) -> impl Iterator<Item = (Tile, Vec2)> {
        let stacked = self.planes.iter().filter_map(move |plane| Some((plane.grid.get(cell)?, plane.offset)));
        self.tiles.get(cell).map(|tile| (tile, Vec2::ZERO)).into_iter().chain(stacked)
    }

    pub(super) fn tile_grids(&self) -> impl Iterator<Item = &TileGrid> {
        std::iter::once(&self.tiles).chain(self.planes.iter().map(|plane| &plane.grid))
    }
}
