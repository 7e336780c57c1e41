//! A tile layer's cells, in any encoding.

use std::collections::BTreeSet;
use std::io::Read;

use base64::Engine;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use verbatick_draw::{Tile, TileChunk, TileGrid};
use verbatick_math::{IVec2, UVec2, ivec2, uvec2};

use super::loader::Loader;
use super::tileset::Tilesets;
use crate::json::Json;
use crate::walk::{At, Fields, Range};

pub(super) const MOST_CELLS: u64 = 64_000_000;

/// Tiled keeps, and exports, an infinite map in squares of this many cells a side.
const TILED_CHUNK: i32 = 16;

const BASE64: GeneralPurpose = GeneralPurpose::new(
    &base64::alphabet::STANDARD,
    GeneralPurposeConfig::new().with_decode_padding_mode(DecodePaddingMode::Indifferent),
);

/// A global id with its four flags, as a tile whose index is the id less one.
pub(super) fn tile_of(gid: u32) -> Option<Tile> {
    let flag = |bit: u32| gid >> bit & 1 == 1;
    let tile = Tile::new((gid & 0x0fff_ffff).checked_sub(1)?);
    Some(tile.flip(flag(31), flag(30)).diagonal(flag(29)).third_turn(flag(28)))
}

#[derive(Default)]
pub(super) struct Cells {
    pub(super) grid: TileGrid,
    /// The first and last cells of the chunks that hold a tile, as Tiled counts those.
    pub(super) span: Option<(IVec2, IVec2)>,
    /// The grid's own chunks, which are what takes memory.
    paid: BTreeSet<(i32, i32)>,
}

pub(super) fn read(loader: &mut Loader, layer: &Fields, tilesets: &Tilesets, infinite: bool) -> Option<Cells> {
    let mut cells = Cells::default();
    let is_blank = |data: &At| matches!(&data.node.json, Json::Text(text) if text.trim().is_empty());
    match layer.get("chunks") {
        Some(chunks) => {
            for chunk in chunks.list() {
                cells.add(loader, (&chunk.open_fields()?, layer), tilesets)?;
            }
        }
        None if infinite && layer.get("data").is_none_or(|data| is_blank(&data)) => {}
        None => cells.add(loader, (layer, layer), tilesets)?,
    }
    Some(cells)
}

impl Cells {
    /// Reads a chunk, or a whole layer.
    fn add(&mut self, loader: &mut Loader, (area, layer): (&Fields, &Fields), tilesets: &Tilesets) -> Option<()> {
        let [width, height] = ["width", "height"].map(|key| area.required(key)?.whole(0));
        let corner = IVec2::from(["x", "y"].map(|key| area.number(key, Range::Any).unwrap_or(0.0) as i32));
        let (size, data) = (uvec2(width?, height?), area.required("data")?);
        let count = u64::from(size.x) * u64::from(size.y);
        loader.cells = loader.cells.saturating_add(count.max(size.max_element().into()));
        if loader.cells > MOST_CELLS {
            return data
                .refuse(|| format!("with these {}×{}, the map passes the limit of 64 million cells", size.x, size.y));
        }
        let bytes = decode(&data, layer, count as usize)?;
        if bytes.len() as u64 != 4 * count {
            let found = if bytes.len() as u64 > 4 * count { "more".into() } else { (bytes.len() / 4).to_string() };
            return data.refuse(|| format!("expected {}×{} = {count} cells, found {found}", size.x, size.y));
        }
        [corner.x, corner.y, size.x as i32].into_iter().for_each(|number| loader.digest.put(b'c', number as u64));
        loader.digest.put_bytes(&bytes);

        let gids = bytes.as_chunks::<4>().0;
        let tile_at = |at: IVec2| tile_of(u32::from_le_bytes(gids[at.y as usize * size.x as usize + at.x as usize]));
        let filled = || {
            let cells = (0..size.y as i32).flat_map(|y| (0..size.x as i32).map(move |x| ivec2(x, y)));
            cells.filter_map(|at| Some((corner + at, tile_at(at)?)))
        };
        let mut last = (None, None);
        for (cell, tile) in filled() {
            let now = (Some(tile.index()), Some(cell & !(TILED_CHUNK - 1)));
            if now.0 != last.0
                && let Err(cause) = tilesets.find(loader, tile)
            {
                return data.refuse(|| format!("the cell at column {}, row {}: {cause}", cell.x, cell.y));
            }
            if now.1 != last.1 {
                self.reach(cell & !(TILED_CHUNK - 1), loader, &data)?;
            }
            last = now;
        }
        // `from_fn` is quicker, but holds a whole band of chunks, empty or not.
        if corner == IVec2::ZERO && self.grid.is_empty() && size.cmple(UVec2::splat(1 << 16)).all() {
            self.grid = TileGrid::from_fn(size, tile_at);
        } else {
            filled().for_each(|(cell, tile)| _ = self.grid.set(cell, tile));
        }
        Some(())
    }

    fn reach(&mut self, first: IVec2, loader: &mut Loader, data: &At) -> Option<()> {
        let last = first + (TILED_CHUNK - 1);
        self.span = Some(self.span.map_or((first, last), |(low, high)| (low.min(first), high.max(last))));
        let is_new = self.paid.insert((first & !(TileChunk::SIDE - 1)).into());
        if is_new { loader.spend(4 * (TileChunk::SIDE * TileChunk::SIDE) as u64, data) } else { Some(()) }
    }
}

/// Four bytes for each cell. It stops soon after `count` of them.
fn decode(data: &At, layer: &Fields, count: usize) -> Option<Vec<u8>> {
    let mut bytes = Vec::new();
    let Json::Text(text) = &data.node.json else {
        for gid in data.list().take(count + 1) {
            bytes.extend(gid.whole(0)?.to_le_bytes());
        }
        return Some(bytes);
    };
    if layer.get("encoding").map_or(Some(false), |at| at.choice(&[("csv", false), ("base64", true)]))? {
        let packed: Vec<_> = text.bytes().filter(|byte| !byte.is_ascii_whitespace()).collect();
        let packed = BASE64.decode(packed).map_or_else(|error| data.refuse(|| format!("bad base64: {error}")), Some)?;
        let methods = ["", "zlib", "gzip", "zstd"].map(|name| (name, name));
        let method = layer.get("compression").map_or(Some(""), |at| at.choice(&methods))?;
        let unpacked = unpack(packed, method, 4 * count as u64 + 4);
        return unpacked.map_or_else(|error| data.refuse(|| format!("this is not valid {method} data: {error}")), Some);
    }
    let text = text.trim();
    for (index, word) in text.split_terminator(',').map(str::trim).take(count + 1).enumerate() {
        let Ok(gid) = word.strip_suffix(".0").unwrap_or(word).parse::<u32>() else {
            return data.refuse(|| format!("cell {index} is {:?}, which is not a tile's id", format!("{word:.20}")));
        };
        bytes.extend(gid.to_le_bytes());
    }
    Some(bytes)
}

fn unpack(packed: Vec<u8>, method: &str, most: u64) -> std::io::Result<Vec<u8>> {
    let reader: Box<dyn Read> = match method {
        "" => return Ok(packed),
        "zstd" => Box::new(ruzstd::decoding::StreamingDecoder::new(&packed[..]).map_err(std::io::Error::other)?),
        // Tiled takes either under either name.
        _ if packed.starts_with(&[0x1f, 0x8b]) => Box::new(flate2::bufread::GzDecoder::new(&packed[..])),
        _ => Box::new(flate2::bufread::ZlibDecoder::new(&packed[..])),
    };
    let mut bytes = Vec::new();
    reader.take(most).read_to_end(&mut bytes)?;
    Ok(bytes)
}
