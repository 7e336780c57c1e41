//! The pixels of one cel, be it an image or a tilemap.

use std::borrow::Cow;

use miniz_oxide::inflate::decompress_to_vec_zlib_with_limit;
use verbatick_math::{UVec2, uvec2};

use super::document::{Cel, Packed, TileMasks, Tileset};

impl<'a> Packed<'a> {
    pub(super) fn unpack(self) -> Result<Cow<'a, [u8]>, String> {
        if !self.compressed {
            return Ok(Cow::Borrowed(&self.bytes[..self.length]));
        }
        match decompress_to_vec_zlib_with_limit(self.bytes, self.length) {
            Ok(bytes) if bytes.len() == self.length => Ok(Cow::Owned(bytes)),
            _ => Err(format!("its pixels are damaged, or do not unpack to the {} bytes of its size", self.length)),
        }
    }
}

/// A cel that is ready to be read.
pub(super) struct Unpacked<'a> {
    pub(super) cel: &'a Cel<'a>,
    pub(super) data: &'a [u8],
    /// For a tilemap, its tileset and the pixels of that.
    pub(super) tiles: Option<(TileMasks, &'a Tileset<'a>, &'a [u8])>,
    pub(super) pixel_bytes: usize,
}

impl<'a> Unpacked<'a> {
    /// In pixels.
    pub(super) fn size(&self) -> UVec2 {
        self.cel.size * self.tiles.map_or(UVec2::ONE, |(_, tileset, _)| tileset.tile_size)
    }

    /// The bytes of a pixel within its size, unless no tile is there.
    pub(super) fn pixel(&self, at: UVec2) -> Option<&'a [u8]> {
        let (pixels, index) = match self.tiles {
            None => (self.data, at.y * self.cel.size.x + at.x),
            Some((masks, tileset, pixels)) => (pixels, self.index_in_tileset(at, masks, tileset)?),
        };
        Some(&pixels[index as usize * self.pixel_bytes..][..self.pixel_bytes])
    }

    fn index_in_tileset(&self, at: UVec2, masks: TileMasks, tileset: &Tileset) -> Option<u32> {
        let size = tileset.tile_size;
        let (cell, within) = (at / size, at % size);
        let tile = u32::from_le_bytes(self.data.as_chunks().0[(cell.y * self.cel.size.x + cell.x) as usize]);
        let id = tile & masks.id;
        let x = if tile & masks.flip_x == 0 { within.x } else { size.x - 1 - within.x };
        let y = if tile & masks.flip_y == 0 { within.y } else { size.y - 1 - within.y };
        let within = if tile & masks.diagonal == 0 { uvec2(x, y) } else { uvec2(y, x) };
        let is_drawn = id < tileset.count && !(id == 0 && tileset.zero_is_empty) && within.cmplt(size).all();
        is_drawn.then(|| (id * size.y + within.y) * size.x + within.x)
    }
}
