use std::collections::{BTreeMap, BTreeSet};
use std::ops::{Deref, DerefMut};
use std::sync::Arc;

use verbatick_draw::{Tile, TileGrid};
use verbatick_ecs::{Entity, World};
use verbatick_math::{IVec2, Vec2};

use super::layer::Spot;
use super::{MapContent, TileCatalog, TileKind, TileLayer, TileMap};
use crate::transform::pose_now;
use crate::{Assets, Transform};

/// The cells of one tile layer as they are now. `L` is `&TileLayer` to read them, or `&mut TileLayer` to change them.
///
/// A cell has tiles, which are drawn, and a value, which is a number that is 0 unless it has been set. There is no
/// edge: every pair of `i32`s is a cell.
pub struct TileCells<L> {
    layer: L,
    pub(crate) map: TileMap,
    pose: Transform,
}

impl TileLayer {
    /// The map that the layer started from, and where that lay.
    pub(super) fn start(&self, own: Option<&TileMap>, assets: &Assets) -> Option<(TileMap, Transform)> {
        if let Some(own) = own {
            return Some((own.clone(), Transform::IDENTITY));
        }
        let (scene, index) = self.source?;
        let scene = assets.scene(scene).ok()?;
        let layer = scene.layers.get(index as usize)?.map.as_ref()?;
        let MapContent::Tiles(map) = &layer.content else { return None };
        Some((map.clone(), Transform::at(layer.offset)))
    }
}

impl<'w> TileCells<&'w TileLayer> {
    /// The cells of an entity in a whole world, for actors, goals and tests.
    pub fn of(world: &'w World, entity: Entity) -> Option<Self> {
        Self::new(world.get(entity)?, world.get(entity), Some(pose_now(world, entity)), world.resource())
    }
}

impl<'w> TileCells<&'w mut TileLayer> {
    /// As [`TileCells::of`], to change.
    pub fn of_mut(world: &'w mut World, entity: Entity) -> Option<Self> {
        let TileCells { map, pose, .. } = TileCells::of(world, entity)?;
        Some(Self { layer: world.get_mut(entity)?, map, pose })
    }
}

impl<L: Deref<Target = TileLayer>> TileCells<L> {
    pub(super) fn new(layer: L, own: Option<&TileMap>, pose: Option<Transform>, assets: &Assets) -> Option<Self> {
        let (map, first_pose) = layer.start(own, assets)?;
        Some(Self { layer, map, pose: pose.unwrap_or(first_pose) })
    }

    /// How the layer is drawn.
    pub fn layer(&self) -> &TileLayer {
        &self.layer
    }

    /// What its tiles and values are.
    pub fn catalog(&self) -> &TileCatalog {
        &self.map.catalog
    }

    /// The size of a cell.
    pub fn cell_size(&self) -> Vec2 {
        self.map.cell_size
    }

    /// The cell under a point of the world.
    pub fn cell_at(&self, point: Vec2) -> IVec2 {
        self.map.layout.cell_at(self.pose.to_inner(point), self.map.cell_size)
    }

    /// The middle of a cell, in the world.
    pub fn center_of(&self, cell: IVec2) -> Vec2 {
        self.pose.to_outer(self.map.layout.center(cell, self.map.cell_size))
    }

    /// A cell's tile; the top one, if it has several.
    pub fn tile(&self, cell: IVec2) -> Option<Tile> {
        self.stack(cell).last()
    }

    /// All of a cell's tiles, from back to front.
    pub fn stack(&self, cell: IVec2) -> impl Iterator<Item = Tile> {
        self.placed(cell).map(|(tile, _)| tile)
    }

    /// A cell's value.
    pub fn value(&self, cell: IVec2) -> u32 {
        self.layer.values.get(&cell.into()).copied().unwrap_or_else(|| self.first_value(cell))
    }

    /// The class and properties of what is in a cell: of its value, or else of the top tile that has any.
    pub fn kind(&self, cell: IVec2) -> Option<&TileKind> {
        self.value_kind(cell).or_else(|| self.stack(cell).filter_map(|tile| self.catalog().tile(tile.index())).last())
    }

    /// Whether its map has any tile, or one has been set.
    #[doc(hidden)]
    pub fn has_tiles(&self) -> bool {
        self.map.tile_grids().any(|grid| !grid.is_empty()) || self.layer.tiles.values().any(Option::is_some)
    }

    /// Every cell that has a tile or a value, row after row. It costs the whole layer.
    pub fn filled(&self) -> impl Iterator<Item = IVec2> {
        let first = self.map.tile_grids().chain([&self.map.values]).flat_map(TileGrid::iter);
        let edited = self.layer.tiles.keys().chain(self.layer.values.keys()).copied();
        let all: BTreeSet<Spot> = first.map(|(cell, _)| cell.into()).chain(edited).collect();
        all.into_iter().map(Spot::get).filter(|cell| self.tile(*cell).is_some() || self.value(*cell) != 0)
    }

    pub(super) fn placed(&self, cell: IVec2) -> impl Iterator<Item = (Tile, Vec2)> {
        let edit = self.layer.tiles.get(&cell.into());
        let first = edit.is_none().then(|| self.map.tiles_at(cell));
        edit.copied().flatten().map(|tile| (tile, Vec2::ZERO)).into_iter().chain(first.into_iter().flatten())
    }

    pub(crate) fn value_kind(&self, cell: IVec2) -> Option<&TileKind> {
        self.catalog().value(Some(self.value(cell)).filter(|value| *value != 0)?)
    }

    /// The map, with the edits made to the cells from `first` to `last`.
    pub(crate) fn edited_between(&self, first: IVec2, last: IVec2) -> TileMap {
        let mut map = self.map.clone();
        for (cell, tile) in between(&self.layer.tiles, first, last) {
            map.tiles.set(cell, tile);
            if map.planes.iter().any(|plane| plane.grid.get(cell).is_some()) {
                Arc::make_mut(&mut map.planes).iter_mut().for_each(|plane| _ = plane.grid.set(cell, None));
            }
        }
        for (cell, value) in between(&self.layer.values, first, last) {
            map.values.set(cell, (value != 0).then(|| Tile::new(value)));
        }
        map
    }

    fn first_value(&self, cell: IVec2) -> u32 {
        self.map.values.get(cell).map_or(0, Tile::index)
    }
}

impl<L: DerefMut<Target = TileLayer>> TileCells<L> {
    /// How the layer is drawn, to change.
    pub fn layer_mut(&mut self) -> &mut TileLayer {
        &mut self.layer
    }

    /// Makes this a cell's only tile, or empties it with `None`. Colliders follow before physics next steps.
    pub fn set_tile(&mut self, cell: IVec2, tile: impl Into<Option<Tile>>) {
        let tile = tile.into();
        let as_at_first = self.map.tiles.get(cell) == tile && self.map.tiles_at(cell).count() == tile.iter().len();
        let layer = &mut *self.layer;
        record(&mut layer.tiles, &mut layer.stale, cell, (!as_at_first).then_some(tile));
    }

    /// Sets a cell's value, to at most [`TileMap::MAX_VALUE`]. Colliders follow before physics next steps.
    pub fn set_value(&mut self, cell: IVec2, value: u32) {
        let edit = Some(value.min(TileMap::MAX_VALUE)).filter(|value| *value != self.first_value(cell));
        let layer = &mut *self.layer;
        record(&mut layer.values, &mut layer.stale, cell, edit);
    }
}

/// A cell that is as it was at first has no edit, so that equal layers have equal state.
fn record<T: Copy + PartialEq>(
    edits: &mut Arc<BTreeMap<Spot, T>>,
    stale: &mut BTreeSet<Spot>,
    cell: IVec2,
    edit: Option<T>,
) {
    if edits.get(&cell.into()).copied() != edit {
        match edit {
            Some(edit) => Arc::make_mut(edits).insert(cell.into(), edit),
            None => Arc::make_mut(edits).remove(&cell.into()),
        };
        stale.insert(Spot::block_of(cell));
    }
}

fn between<T: Copy>(edits: &BTreeMap<Spot, T>, first: IVec2, last: IVec2) -> impl Iterator<Item = (IVec2, T)> {
    let rows = edits.range(Spot::from(first)..=Spot::from(last.max(first))).map(|(spot, edit)| (spot.get(), *edit));
    rows.filter(move |(cell, _)| (first.x..=last.x).contains(&cell.x))
}
