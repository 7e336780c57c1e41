//! Tile layers seen from so far that a cell is a few pixels at most. Each chunk is then one small image of its tiles'
//! mean colours, which does not shimmer, and a whole map is thousands of quads instead of millions.

use hashbrown::HashMap;
use verbatick_draw::{Color, Image, Images, Tile, TileChunk, TileLayout, TileSet, Tiles};
use verbatick_math::{IVec2, UVec2, Vec2, ivec2};

use super::measure::{length, power_of_two_above};
use super::recipe::{Texel, finished, shrink};
use super::tiles::Look;
use crate::prepare::cache::Cache;
use crate::prepare::geometry::{Transform, greater};
use crate::prepare::images::ImageTable;
use crate::prepare::sprite::{Placement, Source};
use crate::prepare::{Fault, Ink, Target};
use crate::{Frame, PixelRect};

const BUDGET: usize = 32 << 20;

/// A layer is far when its cells are smaller than this many pixels each way.
const CELL_PIXELS: f64 = 4.0;

/// This many tile sets are told apart at once.
const MAX_SETS: usize = 64;

const SIDE: u32 = TileChunk::SIDE as u32;

pub(super) struct FarTiles {
    /// By a chunk's identity, a set's number and the size. Holding the chunk keeps its identity from being reused.
    pictures: Cache<(u64, u64, UVec2), (Image, TileChunk)>,
    /// Sets, the latest last, each with the revisions of its images and a number that no other has had.
    sets: Vec<(TileSet, Vec<Option<u64>>, u64)>,
    sets_seen: u64,
}

impl FarTiles {
    pub(super) fn new() -> Self {
        Self { pictures: Cache::lasting(BUDGET), sets: Vec::new(), sets_seen: 0 }
    }

    pub(super) fn end_frame(&mut self) {
        self.pictures.end_frame();
    }

    pub(super) fn bytes(&self) -> usize {
        self.pictures.bytes()
    }

    /// Draws `chunks`, if the layer is far and each of its tiles fills one rectangular cell. Says whether it did.
    pub(super) fn lower(
        &mut self,
        layer: &Tiles,
        chunks: &[(IVec2, &TileChunk)],
        from_cells: &Transform,
        images: &Images,
        table: &mut ImageTable,
        to: &mut Target,
    ) -> Result<bool, Fault> {
        let pixels = [from_cells.x_axis, from_cells.y_axis].map(length);
        let fits = |size: UVec2, offset: Vec2| size.as_vec2() == layer.cell_size && offset == Vec2::ZERO;
        if greater(pixels[0], pixels[1]) >= CELL_PIXELS
            || layer.layout != TileLayout::Orthogonal
            || !layer.set.sheets().all(|(_, sheet)| fits(sheet.tile_size, sheet.offset))
        {
            return Ok(false);
        }
        let mut revisions = Vec::new();
        for (_, sheet) in layer.set.sheets() {
            match table.find(sheet.image, images, to.frame)?.map(|placed| placed.pixels(to.frame)) {
                Some(None) => return Ok(false),
                found => revisions.push(found.flatten().map(Image::revision)),
            }
        }
        let set = self.number(&layer.set, revisions);

        let size = UVec2::from([0, 1].map(|i| {
            let texels = power_of_two_above(greater(0.76 * pixels[i] * f64::from(SIDE), 1.0)) as u32;
            texels.min((layer.cell_size[i] as u32).clamp(1, CELL_PIXELS as u32) * SIDE)
        }));
        let mut stamps = Stamps { size: (size / SIDE).max(UVec2::ONE), texels: Vec::new(), starts: HashMap::new() };
        for &(corner, chunk) in chunks {
            let [min, max] = [0, SIDE].map(|cells| [0, 1].map(|i| f64::from(corner[i]) + f64::from(cells)));
            let placement = Placement::of_rect(min, max, from_cells, to.region.bounds);
            if placement.bounds.is_empty() {
                continue;
            }
            let key = (chunk.identity(), set, size);
            let picture = match self.pictures.get(&key) {
                Some((picture, _)) => picture,
                None => {
                    let whole = stamps.picture(chunk, layer, images, table, to.frame)?;
                    let (picture, bytes) = finished(size, shrink(&whole, PixelRect::of_size(whole.size()), size));
                    &self.pictures.insert(key, (picture, chunk.clone()), bytes + (4 * SIDE * SIDE) as usize).0
                }
            };
            let source = Source::whole(table.add_made(picture, 0, to.frame)?);
            placement.draw_as_it_is(&source, Ink::new(layer.tint, layer.blend), layer.filter, to);
        }
        Ok(true)
    }

    fn number(&mut self, set: &TileSet, revisions: Vec<Option<u64>>) -> u64 {
        let known = self.sets.iter().rposition(|(held, at, _)| *at == revisions && held == set);
        let number = known.map_or(self.sets_seen, |index| self.sets.remove(index).2);
        self.sets_seen += 1;
        if self.sets.len() == MAX_SETS {
            self.sets.remove(0);
        }
        self.sets.push((set.clone(), revisions, number));
        number
    }
}

/// Tiles, each flipped and shrunk to `size`.
struct Stamps {
    size: UVec2,
    texels: Vec<Texel>,
    starts: HashMap<Tile, usize>,
}

impl Stamps {
    fn picture(
        &mut self,
        chunk: &TileChunk,
        layer: &Tiles,
        images: &Images,
        table: &mut ImageTable,
        frame: &mut Frame,
    ) -> Result<Image, Fault> {
        let (width, height) = (self.size.x as usize, self.size.y as usize);
        let stride = width * SIDE as usize;
        let mut texels = vec![[0; 4]; stride * height * SIDE as usize];
        for cell in (0..TileChunk::SIDE).flat_map(|y| (0..TileChunk::SIDE).map(move |x| ivec2(x, y))) {
            let Some(tile) = chunk.get(cell) else { continue };
            let start = match self.starts.get(&tile) {
                Some(start) => *start,
                None => self.add(tile, Look::of(tile.index(), layer, images, table, frame)?.source, frame),
            };
            let rows = texels[cell.y as usize * height * stride + cell.x as usize * width..].chunks_mut(stride);
            for (row, stamp) in rows.zip(self.texels[start..][..width * height].chunks(width)) {
                row.iter_mut().zip(stamp).for_each(|(texel, color)| *texel = *color);
            }
        }
        Ok(finished(self.size * SIDE, texels).0)
    }

    fn add(&mut self, tile: Tile, source: Source, frame: &Frame) -> usize {
        let swap = |at: UVec2| if tile.is_diagonal() { UVec2::new(at.y, at.x) } else { at };
        let (size, flips, start) = (self.size, <[bool; 2]>::from(tile.flips()), self.texels.len());
        let shrunk = source.image.pixels(frame).map(|image| shrink(image, source.texels, swap(size)));
        self.texels.extend((0..size.element_product()).map(|index| {
            let at = [index % size.x, index / size.x];
            let at = swap([0, 1].map(|i| if flips[i] { size[i] - 1 - at[i] } else { at[i] }).into());
            shrunk.as_ref().map_or(Color::MAGENTA.to_array(), |texels| texels[(at.y * swap(size).x + at.x) as usize])
        }));
        self.starts.insert(tile, start);
        start
    }
}
