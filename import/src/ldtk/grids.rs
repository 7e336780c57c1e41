//! Tile, auto and IntGrid layers. LDtk saves the tiles that its rules chose, so the rules are never run.

use verbatick_core::{AssetSource, TileCatalog, TileMap};
use verbatick_draw::{Tile, TileChunk};
use verbatick_math::{IVec2, UVec2, Vec2, uvec2};

use super::Reader;
use super::definitions::defined;
use super::document::{for_each, given, number, numbers, whole};
use super::levels::Placement;
use super::tilesets::Tileset;
use crate::walk::{At, Fields, Range};

impl<'a> Reader<'a> {
    pub(super) fn grid(&mut self, at: &At, fields: &Fields, has_values: bool, layer: &Placement) -> Option<TileMap> {
        let [columns, rows] = ["__cWid", "__cHei"].map(|key| fields.required(key)?.whole(0));
        let counts = uvec2(columns?, rows?);
        // Memory is taken a chunk at a time.
        let room = counts.to_array().map(|count| u64::from(count.max(1)).next_multiple_of(TileChunk::SIDE as u64));
        self.budget.cells(at, room[0].saturating_mul(room[1]))?;
        let tileset = match given(fields, "__tilesetDefUid") {
            Some(uid) => Some((uid.whole(0)?, defined(&self.definitions.tilesets, "tileset", &uid)?)),
            None => None,
        };
        let mut map = TileMap::new(self.catalog(at, layer, tileset)?, Vec2::splat(layer.grid * layer.definition.scale));
        if has_values {
            map = self.with_values(map, &fields.required("intGridCsv")?, counts)?;
        }
        if let Some((_, tileset)) = tileset {
            let (mut placed, mut failed) = (false, false);
            for key in ["gridTiles", "autoLayerTiles"] {
                for_each(fields, key, |at, fields| {
                    let (cell, tile, opacity, offset) =
                        read_tile(fields, tileset, layer, counts).filter(|_| !failed)?;
                    self.digest.tile(cell, tile, opacity, offset);
                    let taken = map.stack(cell, tile, opacity, offset).map_err(|cause| at.report(|| cause)).ok();
                    (placed, failed) = (true, taken.and_then(|taken| self.budget.cells(at, taken.into())).is_none());
                    Some(())
                });
            }
            if let Some(image) = tileset.image.as_deref().filter(|_| placed && layer.visible) {
                self.require_image(at, image);
            }
        }
        map.collides = !layer.scenery;
        self.digest.numbers([counts.x, counts.y, layer.grid.to_bits()]);
        Some(map)
    }

    fn with_values(&mut self, map: TileMap, at: &At, counts: UVec2) -> Option<TileMap> {
        let (listed, wanted) = (at.list(), counts.element_product() as usize);
        if listed.len() != wanted {
            let found = listed.len();
            return at.refuse(|| format!("a layer of {}×{} has {wanted} values, not {found}", counts.x, counts.y));
        }
        let values = (0..).zip(listed).filter_map(|(index, at)| {
            let value = at.whole(0).filter(|value| *value != 0)?;
            if value > TileMap::MAX_VALUE {
                return at.refuse(|| format!("a value is at most {}", TileMap::MAX_VALUE));
            }
            self.digest.numbers([index, value]);
            Some((uvec2(index % counts.x, index / counts.x).as_ivec2(), value))
        });
        Some(map.with_values(values))
    }

    /// One for all the levels' layers that are alike.
    fn catalog(&mut self, at: &At, layer: &Placement, tileset: Option<(u32, &'a Tileset)>) -> Option<TileCatalog> {
        let key = (layer.definition.uid, tileset.map(|(uid, _)| uid), layer.grid.to_bits());
        let number = self.catalogs.len() as u32;
        if let Some((number, known)) = self.catalogs.get(&key) {
            self.digest.numbers([*number]);
            return Some(known.clone());
        }
        let mut catalog = TileCatalog::new();
        let tileset = tileset.map(|(_, tileset)| tileset);
        self.budget.entries(at, layer.definition.values.len() + tileset.map_or(0, |tileset| tileset.kinds.len()))?;
        let drawn = tileset.and_then(|tileset| Some((tileset, tileset.image.as_deref()?)));
        if let Some((tileset, image)) = drawn {
            // The image may have been resized since the project was saved.
            let size = self.image_sizes.entry(image).or_insert_with(|| Some(self.files.image(image).ok()?.size()));
            let parts = tileset.cut(size.unwrap_or(tileset.image_size), layer.grid, layer.definition.scale);
            self.budget.entries(at, parts.len())?;
            catalog = parts.into_iter().fold(catalog, |catalog, (first, part)| catalog.with_image(first, part));
        }
        for (tile, kind) in tileset.iter().flat_map(|tileset| &tileset.kinds) {
            self.budget.cells(at, self.digest.kind(*tile, kind) as u64 / 4)?;
            catalog = catalog.with_tile(*tile, kind.clone());
        }
        for (value, defined) in &layer.definition.values {
            let mut kind = defined.clone();
            kind.color = defined.color.filter(|_| drawn.is_none());
            self.digest.kind(*value, &kind);
            catalog = catalog.with_value(*value, kind);
        }
        self.digest.numbers([number]);
        self.catalogs.insert(key, (number, catalog.clone()));
        Some(catalog)
    }
}

/// A tile with its nearest cell, its opacity and its offset from that cell, if the editor shows it.
fn read_tile(fields: &Fields, tileset: &Tileset, layer: &Placement, counts: UVec2) -> Option<(IVec2, Tile, f32, Vec2)> {
    let place = Vec2::from(numbers(&fields.required("px")?, Range::Any)?);
    let index = match given(fields, "src") {
        Some(corner) => tileset.tile_at(numbers(&corner, Range::NotNegative)?.into()),
        None => fields.required("t")?.whole(0).filter(|tile| tileset.has(*tile)),
    };
    let flips = whole(fields, "f").unwrap_or(0);
    let flips = [flips & 1 != 0, flips & 2 != 0];
    let (side, pivot) = (tileset.side as f32, layer.definition.tile_pivot);
    let corner = place + Vec2::select(flips.into(), 1.0 - pivot, pivot) * (layer.grid - side);
    let cell = (place / layer.grid + 0.5).floor();
    let offset = (corner - cell * layer.grid) * layer.definition.scale + 0.0;
    let (tile, opacity) =
        (Tile::new(index?).flip(flips[0], flips[1]), number(fields, "a", Range::Share).unwrap_or(1.0));
    // Stamps near an edge leave tiles beyond it.
    let shown = corner.cmpgt(Vec2::splat(-side)).all() && corner.cmplt(counts.as_vec2() * layer.grid).all();
    shown.then_some((cell.as_ivec2(), tile, opacity, offset))
}
