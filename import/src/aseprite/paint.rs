//! Flattens each frame's layers.

use std::borrow::Cow;
use std::collections::BTreeMap;

use verbatick_draw::Image;
use verbatick_math::uvec2;

use super::MOST_BYTES;
use super::blend::{Rgba, blend, scale};
use super::cels::Unpacked;
use super::document::{Cel, Document, Layer, Palette, invalid};

/// Links, tiles and groups let a few bytes stand for a whole frame's work, so that is limited too.
const MOST_PIXELS_PAINTED: u64 = 1 << 30;

struct Painter<'a> {
    document: &'a Document<'a>,
    tilesets: BTreeMap<u32, Cow<'a, [u8]>>,
    palette: &'a Palette,
    painted: u64,
}

/// A cel to draw, and its layer's number.
type Placed<'a> = (usize, &'a Cel<'a>);

pub(super) fn paint(document: &Document) -> Result<Image, String> {
    let mut painter = Painter { document, tilesets: BTreeMap::new(), palette: &[[0; 4]; 256], painted: 0 };
    for (id, tileset) in &document.tilesets {
        if let Some(data) = tileset.data {
            painter.tilesets.insert(*id, data.unpack().map_err(|cause| invalid(&format!("tileset {id}"), &cause))?);
        }
    }
    let rows = (document.frames.len() as u32).div_ceil(document.columns);
    let size = uvec2(document.columns, rows) * document.size;
    let mut image = vec![0; (size.x * size.y * 4) as usize];
    let mut palettes = document.palettes.iter().peekable();
    for (number, frame) in document.frames.iter().enumerate() {
        if let Some((_, palette)) = palettes.next_if(|(from, _)| *from == number) {
            painter.palette = palette;
        }
        let shown = frame.cels.iter().filter(|(layer, _)| document.layers[**layer].shown);
        let cels: Vec<_> = shown.map(|(layer, cel)| (*layer, cel)).collect();
        let corner = document.corner_of(number as u32);
        let target = &mut image.as_chunks_mut().0[(corner.y * size.x + corner.x) as usize..];
        let painted = painter.paint_group(None, &cels, target, size.x as usize, 0);
        painted.map_err(|cause| invalid(&format!("frame {number}"), &cause))?;
    }
    Image::from_straight(size.x, size.y, image).map_err(|error| error.to_string())
}

impl Painter<'_> {
    /// Paints `cels`, which are in the order of their layers and all within `group`. `held` is the bytes that the
    /// groups around it take.
    fn paint_group(
        &mut self,
        group: Option<usize>,
        cels: &[Placed],
        target: &mut [Rgba],
        stride: usize,
        held: u64,
    ) -> Result<(), String> {
        let document = self.document;
        let child_holding = |layer: usize| {
            let mut outward = std::iter::successors(Some(layer), |layer| document.layers[*layer].parent);
            outward.find(|layer| !document.flattens_groups || document.layers[*layer].parent == group).unwrap_or(layer)
        };
        let mut children: Vec<_> = cels.chunk_by(|a, b| child_holding(a.0) == child_holding(b.0)).collect();
        children.sort_by_cached_key(|cels| {
            let (child, (layer, cel)) = (child_holding(cels[0].0), cels[0]);
            let z_index = if child == layer { cel.z_index } else { 0 };
            (child as i32 + z_index, z_index)
        });
        for cels in children {
            let (child, (number, cel)) = (child_holding(cels[0].0), cels[0]);
            let layer = &document.layers[child];
            if child == number {
                self.paint_cel(layer, cel, target, stride).map_err(|why| format!("layer {:?}: {why}", layer.name))?;
                continue;
            }
            let (width, count) = (document.size.x as usize, u64::from(document.size.x * document.size.y));
            if held + count * 4 > MOST_BYTES {
                return Err("its nested groups take more than the limit of 256 MiB".into());
            }
            self.spend(count)?;
            let mut flat = vec![[0; 4]; count as usize];
            self.paint_group(Some(child), cels, &mut flat, width, held + count * 4)?;
            for (row, flat) in target.chunks_mut(stride).zip(flat.chunks(width)) {
                for (under, over) in row.iter_mut().zip(flat) {
                    *under = blend(layer.mode, *under, *over, layer.opacity);
                }
            }
        }
        Ok(())
    }

    fn paint_cel(&mut self, layer: &Layer, cel: &Cel, target: &mut [Rgba], stride: usize) -> Result<(), String> {
        let document = self.document;
        let frame_pixels = u64::from(document.size.x * document.size.y);
        self.spend(if cel.tiles.is_some() { frame_pixels } else { 0 } + u64::from(cel.size.x * cel.size.y))?;
        let tiles = cel.tiles.map(|masks| {
            let id = layer.tileset.ok_or("it has tiles, and is no tilemap layer")?;
            let tileset = document.tilesets.get(&id).ok_or("its tileset is missing")?;
            let pixels = self.tilesets.get(&id).ok_or("its tileset is in another file; embed it in this one")?;
            Ok::<_, &str>((masks, tileset, &**pixels))
        });
        let (tiles, data) = (tiles.transpose()?, cel.data.unpack()?);
        let source = Unpacked { cel, data: &data, tiles, pixel_bytes: document.pixel_bytes as usize };

        let opacity = scale(cel.opacity.into(), layer.opacity.into()) as u8;
        let span = |axis: usize| {
            let (start, room) = (i64::from(cel.position[axis]), i64::from(document.size[axis]));
            let covered = start.max(0)..(start + i64::from(source.size()[axis])).min(room);
            covered.map(move |at| (at as usize, (at - start) as u32))
        };
        for (row, y) in span(1) {
            for (column, x) in span(0) {
                let over = match source.pixel(uvec2(x, y)) {
                    Some(&[r, g, b, a]) => [r, g, b, a],
                    Some(&[grey, a]) => [grey, grey, grey, a],
                    Some(&[index]) if layer.background || index != document.clear_index => {
                        self.palette[usize::from(index)]
                    }
                    _ => continue,
                };
                let under = &mut target[row * stride + column];
                *under = blend(layer.mode, *under, over, opacity);
            }
        }
        Ok(())
    }

    fn spend(&mut self, pixels: u64) -> Result<(), String> {
        self.painted += pixels;
        if self.painted > MOST_PIXELS_PAINTED {
            return Err(format!("the layers of all frames come to more than {MOST_PIXELS_PAINTED} pixels"));
        }
        Ok(())
    }
}
