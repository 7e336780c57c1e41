//! The chunks of a frame. Those that change neither the picture nor the sheet are passed over.

use verbatick_core::SheetSlice;
use verbatick_math::{Rect, ivec2, uvec2, vec2};

use super::MOST_BYTES;
use super::blend::Mode;
use super::cursor::Cursor;
use super::document::{Cel, Document, Layer, Packed, Palette, TileMasks, Tileset};
use crate::sheets::{Direction, Slice, Tag};

const DEEPEST: usize = 64;
/// Deflate cannot pack more bytes than this into one.
const MOST_DEFLATE_RATIO: u64 = 1032;

impl<'a> Document<'a> {
    pub(super) fn read_chunk(&mut self, mut chunk: Cursor<'a>) -> Result<(), String> {
        match chunk.word()? {
            0x0004 if !self.has_new_palette => self.read_old_palette(chunk, |level| level),
            0x0011 if !self.has_new_palette => self.read_old_palette(chunk, |level| (level << 2) | (level >> 4)),
            0x2004 => self.read_layer(chunk),
            0x2005 => self.read_cel(chunk),
            0x2018 => self.read_tags(chunk),
            0x2019 => self.read_palette(chunk),
            0x2022 => self.read_slice(chunk),
            0x2023 => self.read_tileset(chunk),
            _ => Ok(()),
        }
    }

    /// The palette of the frame being read, which starts as the one before it.
    fn palette(&mut self) -> &mut Palette {
        let frame = self.frames.len() - 1;
        if self.palettes.last().is_none_or(|(from, _)| *from != frame) {
            self.palettes.push((frame, self.palettes.last().map_or([[0; 4]; 256], |(_, palette)| *palette)));
        }
        let last = self.palettes.len() - 1;
        &mut self.palettes[last].1
    }

    fn read_old_palette(&mut self, mut chunk: Cursor, widen: fn(u8) -> u8) -> Result<(), String> {
        let (palette, mut index) = (self.palette(), 0);
        for _ in 0..chunk.word()? {
            index += usize::from(chunk.byte()?);
            // A count of 0 stands for 256.
            for _ in 0..=chunk.byte()?.wrapping_sub(1) {
                let [r, g, b] = chunk.array()?.map(widen);
                if let Some(entry) = palette.get_mut(index) {
                    *entry = [r, g, b, 255];
                }
                index += 1;
            }
        }
        Ok(())
    }

    fn read_palette(&mut self, mut chunk: Cursor) -> Result<(), String> {
        self.has_new_palette = true;
        let (_, first, last, _) = (chunk.dword()?, chunk.dword()?, chunk.dword()?, chunk.take(8)?);
        for entry in self.palette().get_mut(first as usize..=last.min(255) as usize).unwrap_or_default() {
            let is_named = chunk.word()? & 1 != 0;
            *entry = chunk.array()?;
            if is_named {
                chunk.text()?;
            }
        }
        Ok(())
    }

    fn read_layer(&mut self, mut chunk: Cursor) -> Result<(), String> {
        const VISIBLE: u32 = 1;
        const BACKGROUND: u32 = 8;
        const REFERENCE: u32 = 64;
        const GROUP: u32 = 1;
        const TILEMAP: u32 = 2;

        let (flags, kind, level, _) = (chunk.word()?, chunk.word()?, chunk.word()? as usize, chunk.take(4)?);
        let (mode, opacity, _, name) = (chunk.word()?, chunk.byte()?, chunk.take(3)?, chunk.text()?);
        if level > DEEPEST {
            return Err(format!("layer {name:?} is nested more than {DEEPEST} deep"));
        }
        let background = flags & BACKGROUND != 0;
        // Aseprite lays a grey layer plainly in the four modes that work on colour.
        let mode = if background || (self.pixel_bytes == 2 && (12..=15).contains(&mode)) { 0 } else { mode };
        let mode = Mode::numbered(mode).ok_or_else(|| format!("layer {name:?} has the unknown blend mode {mode}"))?;
        let opacity = if self.has_layer_opacity && !background { opacity } else { 255 };
        let tileset = (kind == TILEMAP).then(|| chunk.dword()).transpose()?;

        self.open_groups.truncate(level);
        let parent = self.open_groups.last().copied();
        let shown = flags & (VISIBLE | REFERENCE) == VISIBLE && parent.is_none_or(|group| self.layers[group].shown);
        if kind == GROUP {
            self.open_groups.push(self.layers.len());
        }
        self.layers.push(Layer { name, parent, shown, background, mode, opacity, tileset });
        Ok(())
    }

    fn read_cel(&mut self, mut chunk: Cursor<'a>) -> Result<(), String> {
        let (layer, position) = (chunk.word()? as usize, ivec2(chunk.short()?, chunk.short()?));
        let (opacity, kind, z_index, _) = (chunk.byte()?, chunk.word()?, chunk.short()?, chunk.take(5)?);
        if layer >= self.layers.len() {
            return Err(format!("a cel is on layer {layer}, and there are {} layers", self.layers.len()));
        }
        let cel = match kind {
            1 => {
                let frame = chunk.word()?;
                let linked = self.frames.get(frame as usize).and_then(|frame| frame.cels.get(&layer));
                let linked = linked.ok_or_else(|| format!("a cel is linked to frame {frame}, which has none"))?;
                Cel { position, opacity, z_index, ..*linked }
            }
            0 | 2 | 3 => {
                let size = uvec2(chunk.word()?, chunk.word()?);
                let tiles = (kind == 3).then(|| read_tile_masks(&mut chunk)).transpose()?;
                let unit = if tiles.is_some() { 4 } else { self.pixel_bytes };
                let data = self.admit(chunk.0, kind != 0, u64::from(size.x * size.y) * u64::from(unit))?;
                Cel { position, opacity, z_index, size, data, tiles }
            }
            other => return Err(format!("a cel is of the unknown type {other}")),
        };
        let last = self.frames.len() - 1;
        self.frames[last].cels.insert(layer, cel);
        Ok(())
    }

    fn read_tileset(&mut self, mut chunk: Cursor<'a>) -> Result<(), String> {
        let (id, flags, count) = (chunk.dword()?, chunk.dword()?, chunk.dword()?);
        let (tile_size, _, _) = (uvec2(chunk.word()?, chunk.word()?), chunk.take(16)?, chunk.text()?);
        if tile_size.min_element() == 0 {
            return Err("a tileset's tiles have no size".into());
        }
        if flags & 1 != 0 {
            chunk.take(8)?;
        }
        let mut data = None;
        if flags & 2 != 0 {
            let packed = chunk.dword().and_then(|length| chunk.take(length as usize))?;
            let tile_bytes = u64::from(tile_size.x * tile_size.y) * u64::from(self.pixel_bytes);
            data = Some(self.admit(packed, true, tile_bytes.saturating_mul(count.into()))?);
        }
        self.tilesets.insert(id, Tileset { tile_size, count, zero_is_empty: flags & 4 != 0, data });
        Ok(())
    }

    fn admit(&mut self, bytes: &'a [u8], compressed: bool, length: u64) -> Result<Packed<'a>, String> {
        self.unpacked = self.unpacked.saturating_add(length);
        if self.unpacked > MOST_BYTES {
            return Err("its pixels unpack to more than the limit of 256 MiB".into());
        }
        if length > bytes.len() as u64 * if compressed { MOST_DEFLATE_RATIO } else { 1 } {
            return Err(format!("it is too short to hold {length} bytes of pixels"));
        }
        Ok(Packed { bytes, compressed, length: length as usize })
    }

    fn read_tags(&mut self, mut chunk: Cursor) -> Result<(), String> {
        let (count, _) = (chunk.word()?, chunk.take(8)?);
        for _ in 0..count {
            let (from, to, direction, repeats) = (chunk.word()?, chunk.word()?, chunk.byte()?, chunk.word()?);
            let (_, name) = (chunk.take(10)?, chunk.text()?);
            // Aseprite too plays a direction that it does not know forward.
            let direction = Direction::NAMED.get(usize::from(direction)).unwrap_or(&Direction::NAMED[0]).1;
            self.tags.push(Tag { name, from, to, direction, repeats });
        }
        Ok(())
    }

    fn read_slice(&mut self, mut chunk: Cursor) -> Result<(), String> {
        let rect = |chunk: &mut Cursor| -> Result<Rect, String> {
            Ok(Rect::new(chunk.long()? as f32, chunk.long()? as f32, chunk.dword()? as f32, chunk.dword()? as f32))
        };
        let (count, flags, _, name) = (chunk.dword()?, chunk.dword()?, chunk.dword()?, chunk.text()?);
        let mut keys = Vec::new();
        for _ in 0..count {
            let (frame, mut slice) = (chunk.dword()?, SheetSlice::new(rect(&mut chunk)?));
            if flags & 1 != 0 {
                slice.center = Some(rect(&mut chunk)?.translated(slice.bounds.min));
            }
            if flags & 2 != 0 {
                slice.pivot = Some(slice.bounds.min + vec2(chunk.long()? as f32, chunk.long()? as f32));
            }
            keys.push((frame, slice));
        }
        self.slices.push(Slice { name, keys });
        Ok(())
    }
}

fn read_tile_masks(chunk: &mut Cursor) -> Result<TileMasks, String> {
    let bits = chunk.word()?;
    if bits != 32 {
        return Err(format!("a tilemap has {bits} bits a tile, not 32"));
    }
    let masks =
        TileMasks { id: chunk.dword()?, flip_x: chunk.dword()?, flip_y: chunk.dword()?, diagonal: chunk.dword()? };
    chunk.take(10).map(|_| masks)
}
