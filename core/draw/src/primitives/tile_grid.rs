use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use serde::de::{self, SeqAccess, Visitor};
use serde::ser::SerializeSeq;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use verbatick_math::{IVec2, UVec2, ivec2};

/// What a cell shows: the number of a tile in a [`TileSet`](crate::TileSet), and how it is flipped.
///
/// The diagonal flip comes first, then the other two, as in Tiled.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Tile(u32);

const FLIP_X: u32 = 1 << 31;
const FLIP_Y: u32 = 1 << 30;
const DIAGONAL: u32 = 1 << 29;
const THIRD_TURN: u32 = 1 << 28;

/// The bits that hold the index plus one. A cell in which they are zero is empty.
const NUMBER: u32 = THIRD_TURN - 1;

impl Tile {
    /// The greatest index.
    pub const MAX_INDEX: u32 = NUMBER - 1;

    /// The tile with this index, unflipped. A greater index than [`Tile::MAX_INDEX`] counts as that.
    pub const fn new(index: u32) -> Self {
        Self(if index > Self::MAX_INDEX { NUMBER } else { index + 1 })
    }

    /// Its index.
    #[inline]
    pub const fn index(self) -> u32 {
        (self.0 & NUMBER) - 1
    }

    /// Mirrors it once more: left for right if `x`, and top for bottom if `y`.
    #[must_use]
    pub const fn flip(self, x: bool, y: bool) -> Self {
        Self(self.0 ^ (x as u32 * FLIP_X) ^ (y as u32 * FLIP_Y))
    }

    /// Sets whether its rows and columns swap. On a hexagonal layout, that turns it clockwise by 60° instead.
    #[must_use]
    pub const fn diagonal(self, swapped: bool) -> Self {
        Self(self.0 & !DIAGONAL | (swapped as u32 * DIAGONAL))
    }

    /// Sets whether it is turned clockwise by 120°, which only a hexagonal layout shows.
    #[must_use]
    pub const fn third_turn(self, turned: bool) -> Self {
        Self(self.0 & !THIRD_TURN | (turned as u32 * THIRD_TURN))
    }

    /// Turned clockwise by this many right angles, by way of its flips.
    #[must_use]
    pub fn quarter_turns(self, count: i32) -> Self {
        (0..count.rem_euclid(4)).fold(self, |tile, _| {
            let (x, y) = tile.flips();
            tile.flip(x, y).flip(!y, x).diagonal(!tile.is_diagonal())
        })
    }

    /// Whether it is mirrored left for right, and top for bottom.
    #[inline]
    pub const fn flips(self) -> (bool, bool) {
        (self.0 & FLIP_X != 0, self.0 & FLIP_Y != 0)
    }

    /// What [`Tile::diagonal`] set.
    #[inline]
    pub const fn is_diagonal(self) -> bool {
        self.0 & DIAGONAL != 0
    }

    /// What [`Tile::third_turn`] set.
    #[inline]
    pub const fn is_third_turn(self) -> bool {
        self.0 & THIRD_TURN != 0
    }

    #[inline]
    fn from_cell(cell: u32) -> Option<Self> {
        (cell & NUMBER != 0).then_some(Self(cell))
    }
}

impl fmt::Debug for Tile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Tile({}", self.index())?;
        let flags = [(DIAGONAL, "diagonal"), (FLIP_X, "flip x"), (FLIP_Y, "flip y"), (THIRD_TURN, "third turn")];
        flags.iter().filter(|(bit, _)| self.0 & bit != 0).try_for_each(|(_, name)| write!(f, ", {name}"))?;
        f.write_str(")")
    }
}

/// As one number: the index plus one, under four bits for the flips.
impl Serialize for Tile {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u32(self.0)
    }
}

impl<'de> Deserialize<'de> for Tile {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::from_cell(u32::deserialize(deserializer)?).ok_or_else(|| de::Error::custom("the number is not a tile's"))
    }
}

const CHUNK_BITS: u32 = 5;
const CHUNK_CELLS: usize = 1 << (2 * CHUNK_BITS);
const REGION_BITS: u32 = 4;

/// A square of a [`TileGrid`]'s cells, at least one of which holds a tile. It never changes, and clones share it.
#[derive(Clone, PartialEq, Eq)]
pub struct TileChunk(Arc<Cells>);

/// Little-endian, so that they are serialised as they stand.
type Cells = [[u8; 4]; CHUNK_CELLS];

impl TileChunk {
    /// The cells along each side.
    pub const SIDE: i32 = 1 << CHUNK_BITS;

    /// What a cell holds. Its coordinates are taken modulo [`TileChunk::SIDE`], so those of the grid will do.
    #[inline]
    pub fn get(&self, cell: IVec2) -> Option<Tile> {
        Tile::from_cell(u32::from_le_bytes(self.0[slot(cell, CHUNK_BITS)]))
    }

    /// A number that only this chunk and its clones have while any of them lives, by which a cache knows it.
    /// It differs from run to run, so it must never reach game state.
    #[doc(hidden)]
    pub fn identity(&self) -> u64 {
        Arc::as_ptr(&self.0).addr() as u64
    }
}

impl fmt::Debug for TileChunk {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "TileChunk({} tiles)", self.0.iter().filter(|cell| **cell != [0; 4]).count())
    }
}

/// The place of `at` in a square of 2 to the `bits` a side, stored row after row.
#[inline]
fn slot(at: IVec2, bits: u32) -> usize {
    let at = at & ((1 << bits) - 1);
    (at.y << bits | at.x) as usize
}

fn from_slot(slot: usize, bits: u32) -> IVec2 {
    ivec2(slot as i32 & ((1 << bits) - 1), slot as i32 >> bits)
}

type Region = [Option<TileChunk>; 1 << (2 * REGION_BITS)];

/// The row and the column of the region that holds a chunk.
fn region_of(chunk: IVec2) -> (i32, i32) {
    (chunk.y >> REGION_BITS, chunk.x >> REGION_BITS)
}

/// The cells of a tile layer. It has no edges, and only chunks that hold a tile take memory.
///
/// A clone shares everything, and an edit then copies one chunk and its path: a few kilobytes. So a grid can lie in a
/// game's state, be snapshotted at every tick and go into every frame.
///
/// ```
/// use verbatick_draw::{Tile, TileGrid};
/// use verbatick_math::{ivec2, uvec2};
///
/// let mut level = TileGrid::from_fn(uvec2(40, 12), |cell| (cell.y == 11).then_some(Tile::new(0)));
/// let before = level.clone();
/// level.set(ivec2(-3, 11), Tile::new(5).flip(true, false));
/// assert_eq!((level.iter().count(), before.iter().count()), (41, 40));
/// ```
#[derive(Clone, Default, PartialEq, Eq)]
pub struct TileGrid(Arc<BTreeMap<(i32, i32), Arc<Region>>>);

impl TileGrid {
    /// Every cell empty.
    pub fn new() -> Self {
        Self::default()
    }

    /// Asks `tile_at` for each cell from (0, 0) up to `size`, row after row.
    pub fn from_fn(size: UVec2, mut tile_at: impl FnMut(IVec2) -> Option<Tile>) -> Self {
        let (mut grid, size) = (Self::new(), size.min(UVec2::splat(i32::MAX as u32)).as_ivec2());
        let mut band: Vec<Option<Cells>> = Vec::new();
        for y in 0..size.y {
            for cell in (0..size.x).map(|x| ivec2(x, y)) {
                let Some(tile) = tile_at(cell) else { continue };
                let column = (cell.x >> CHUNK_BITS) as usize;
                if band.len() <= column {
                    band.resize(column + 1, None);
                }
                band[column].get_or_insert([[0; 4]; CHUNK_CELLS])[slot(cell, CHUNK_BITS)] = tile.0.to_le_bytes();
            }
            if (y + 1) % TileChunk::SIDE == 0 || y + 1 == size.y {
                for (x, cells) in band.drain(..).enumerate().filter_map(|(x, cells)| Some((x, cells?))) {
                    *grid.chunk_mut(ivec2(x as i32, y >> CHUNK_BITS)) = Some(TileChunk(Arc::new(cells)));
                }
            }
        }
        grid
    }

    /// What a cell holds.
    pub fn get(&self, cell: IVec2) -> Option<Tile> {
        let chunk = cell >> CHUNK_BITS;
        self.0.get(&region_of(chunk))?[slot(chunk, REGION_BITS)].as_ref()?.get(cell)
    }

    /// Puts a tile in a cell, or empties it with `None`, and returns what it held.
    pub fn set(&mut self, cell: IVec2, tile: impl Into<Option<Tile>>) -> Option<Tile> {
        let (tile, before, at) = (tile.into(), self.get(cell), cell >> CHUNK_BITS);
        if tile == before {
            return before;
        }
        let chunk = self.chunk_mut(at);
        let cells = Arc::make_mut(&mut chunk.get_or_insert_with(|| TileChunk(Arc::new([[0; 4]; CHUNK_CELLS]))).0);
        cells[slot(cell, CHUNK_BITS)] = tile.map_or(0, |tile| tile.0).to_le_bytes();
        // Nothing empty is kept, so equal grids have equal bytes whatever their history.
        if tile.is_none() && cells.iter().all(|cell| *cell == [0; 4]) {
            *chunk = None;
            if self.0[&region_of(at)].iter().all(Option::is_none) {
                Arc::make_mut(&mut self.0).remove(&region_of(at));
            }
        }
        before
    }

    fn chunk_mut(&mut self, chunk: IVec2) -> &mut Option<TileChunk> {
        let region = Arc::make_mut(&mut self.0).entry(region_of(chunk));
        &mut Arc::make_mut(region.or_insert_with(|| Arc::new([const { None }; _])))[slot(chunk, REGION_BITS)]
    }

    /// Whether every cell is empty.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Every tile with its cell, chunk by chunk, in an order that depends only on the cells.
    pub fn iter(&self) -> impl Iterator<Item = (IVec2, Tile)> {
        self.chunks(IVec2::MIN, IVec2::MAX).flat_map(|(corner, chunk)| {
            let cells = (0..CHUNK_CELLS).map(move |slot| corner + from_slot(slot, CHUNK_BITS));
            cells.filter_map(|cell| Some((cell, chunk.get(cell)?)))
        })
    }

    /// The chunks that reach into the cells from `first` to `last`, both included, each with its top-left cell.
    pub fn chunks(&self, first: IVec2, last: IVec2) -> impl Iterator<Item = (IVec2, &TileChunk)> {
        let (first, last) = (first >> CHUNK_BITS, last >> CHUNK_BITS);
        let (start, end) = (region_of(first), region_of(last));
        let regions = self.0.range(start..=end.max(start)).filter(move |((_, x), _)| (start.1..=end.1).contains(x));
        regions.flat_map(move |(&(y, x), region)| {
            let corner = ivec2(x, y) << REGION_BITS;
            let (low, high) = (first.max(corner), last.min(corner + ((1 << REGION_BITS) - 1)));
            let places = (low.y..=high.y).flat_map(move |y| (low.x..=high.x).map(move |x| ivec2(x, y)));
            places.filter_map(|at| Some((at << CHUNK_BITS, region[slot(at, REGION_BITS)].as_ref()?)))
        })
    }
}

impl FromIterator<(IVec2, Tile)> for TileGrid {
    fn from_iter<I: IntoIterator<Item = (IVec2, Tile)>>(tiles: I) -> Self {
        let mut grid = Self::new();
        tiles.into_iter().for_each(|(cell, tile)| _ = grid.set(cell, tile));
        grid
    }
}

impl fmt::Debug for TileGrid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "TileGrid({} chunks)", self.chunks(IVec2::MIN, IVec2::MAX).count())
    }
}

/// As a list of chunks, each the column and the row of its top-left cell and then its cells, row after row: decimal
/// numbers in one string for human-readable formats, and four bytes each for the others.
impl Serialize for TileGrid {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let chunks = || self.chunks(IVec2::MIN, IVec2::MAX);
        let mut list = serializer.serialize_seq(Some(chunks().count()))?;
        chunks()
            .try_for_each(|(corner, chunk)| list.serialize_element(&(corner.x, corner.y, Stored(chunk.clone()))))?;
        list.end()
    }
}

impl<'de> Deserialize<'de> for TileGrid {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(GridVisitor)
    }
}

struct GridVisitor;

impl<'de> Visitor<'de> for GridVisitor {
    type Value = TileGrid;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list of chunks of tiles")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut chunks: A) -> Result<TileGrid, A::Error> {
        let mut grid = TileGrid::new();
        while let Some((x, y, Stored(chunk))) = chunks.next_element::<(i32, i32, Stored)>()? {
            if (x | y) % TileChunk::SIDE != 0 || grid.chunk_mut(ivec2(x, y) >> CHUNK_BITS).replace(chunk).is_some() {
                return Err(de::Error::custom(format_args!("the chunk at ({x}, {y}) is misplaced or comes twice")));
            }
        }
        Ok(grid)
    }
}

struct Stored(TileChunk);

impl fmt::Display for Stored {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut cells = self.0.0.iter().map(|cell| u32::from_le_bytes(*cell)).enumerate();
        cells.try_for_each(|(slot, cell)| write!(f, "{}{cell}", if slot == 0 { "" } else { " " }))
    }
}

impl Serialize for Stored {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if serializer.is_human_readable() {
            serializer.collect_str(self)
        } else {
            serializer.serialize_bytes(self.0.0.as_flattened())
        }
    }
}

impl<'de> Deserialize<'de> for Stored {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        // `any`, because serde's buffer for tagged and flattened types claims to be human-readable whatever it holds.
        if deserializer.is_human_readable() {
            deserializer.deserialize_any(ChunkVisitor)
        } else {
            deserializer.deserialize_bytes(ChunkVisitor)
        }
    }
}

struct ChunkVisitor;

impl Visitor<'_> for ChunkVisitor {
    type Value = Stored;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the {CHUNK_CELLS} cells of a chunk, each 0 or a tile, and not all 0")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Stored, E> {
        let cells = text.split(' ').take(CHUNK_CELLS + 1).map(|number| number.parse().map(u32::to_le_bytes));
        let cells: Vec<_> = cells.collect::<Result<_, _>>().map_err(|_| E::custom("a cell of a chunk is no number"))?;
        self.visit_bytes(cells.as_flattened())
    }

    fn visit_bytes<E: de::Error>(self, bytes: &[u8]) -> Result<Stored, E> {
        let (cells, rest) = bytes.as_chunks();
        let cells = Cells::try_from(cells).ok().filter(|_| rest.is_empty());
        let cells = cells.ok_or_else(|| E::invalid_length(bytes.len() / 4, &self))?;
        let filled = || cells.iter().map(|cell| u32::from_le_bytes(*cell)).filter(|cell| *cell != 0);
        if filled().next().is_none() || filled().any(|cell| Tile::from_cell(cell).is_none()) {
            return Err(E::invalid_value(de::Unexpected::Other("other cells"), &self));
        }
        Ok(Stored(TileChunk(Arc::new(cells))))
    }
}
