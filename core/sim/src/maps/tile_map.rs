use std::sync::Arc;

use serde::{Deserialize, Serialize};
use verbatick_draw::{Tile, TileGrid, TileLayout, TileOrder};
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

    /// Puts a tile over those that a cell has, with an opacity of its own, and drawn `offset` from its place.
    ///
    /// Each pair of opacity and offset, at each height of a stack, is one draw command. A map may have 4,096.
    pub fn stack(&mut self, cell: IVec2, tile: Tile, opacity: f32, offset: Vec2) -> Result<(), String> {
        const MOST_PLANES: usize = 4096;

        let free = self.planes.iter().rposition(|plane| plane.grid.get(cell).is_some()).map_or(0, |top| top + 1);
        if free == 0 && (opacity, offset) == (1.0, Vec2::ZERO) && self.tiles.get(cell).is_none() {
            self.tiles.set(cell, tile);
            return Ok(());
        }
        let planes = Arc::make_mut(&mut self.planes);
        if let Some(plane) = planes[free..].iter_mut().find(|plane| (plane.opacity, plane.offset) == (opacity, offset))
        {
            plane.grid.set(cell, tile);
        } else if planes.len() < MOST_PLANES {
            planes.push(Plane { grid: TileGrid::from_iter([(cell, tile)]), opacity, offset });
        } else {
            return Err(format!("a layer's stacked tiles have more than {MOST_PLANES} heights, opacities and offsets"));
        }
        Ok(())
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
