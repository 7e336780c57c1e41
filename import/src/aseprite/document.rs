//! What a file holds, with its pixels still packed.

use std::collections::BTreeMap;

use verbatick_draw::MAX_IMAGE_SIDE;
use verbatick_math::{IVec2, UVec2, uvec2};

use super::MOST_BYTES;
use super::blend::Mode;
use super::cursor::Cursor;
use crate::sheets::{Slice, Tag};

/// Rows of frames are kept this short while they can be, since some GPUs hold no wider image.
const USUAL_WIDTH: u32 = 4096;

pub(super) type Palette = [[u8; 4]; 256];

#[derive(Default)]
pub(crate) struct Document<'a> {
    pub(crate) size: UVec2,
    /// Frames in a row of the image.
    pub(super) columns: u32,
    /// 1 if indexed, 2 if grey, 4 if RGBA.
    pub(super) pixel_bytes: u32,
    pub(super) clear_index: u8,
    pub(super) has_layer_opacity: bool,
    /// Whether each group is flattened first, and has an opacity and a blend mode of its own.
    pub(super) flattens_groups: bool,
    pub(super) layers: Vec<Layer>,
    /// The groups around the next layer, outermost first.
    pub(super) open_groups: Vec<usize>,
    pub(crate) frames: Vec<Frame<'a>>,
    /// Each palette, with the frame from which it holds.
    pub(super) palettes: Vec<(usize, Palette)>,
    pub(super) has_new_palette: bool,
    pub(super) tilesets: BTreeMap<u32, Tileset<'a>>,
    pub(crate) tags: Vec<Tag>,
    pub(crate) slices: Vec<Slice>,
    /// The bytes that its cels and tilesets unpack to.
    pub(super) unpacked: u64,
}

pub(crate) struct Frame<'a> {
    pub(crate) milliseconds: u32,
    /// By layer.
    pub(super) cels: BTreeMap<usize, Cel<'a>>,
}

pub(super) struct Layer {
    pub(super) name: String,
    pub(super) parent: Option<usize>,
    /// Whether it and every group around it are visible, and it is no reference layer.
    pub(super) shown: bool,
    pub(super) background: bool,
    pub(super) mode: Mode,
    pub(super) opacity: u8,
    pub(super) tileset: Option<u32>,
}

#[derive(Clone, Copy)]
pub(super) struct Cel<'a> {
    pub(super) position: IVec2,
    pub(super) opacity: u8,
    pub(super) z_index: i32,
    /// In pixels, or in tiles.
    pub(super) size: UVec2,
    pub(super) data: Packed<'a>,
    pub(super) tiles: Option<TileMasks>,
}

#[derive(Clone, Copy)]
pub(super) struct TileMasks {
    pub(super) id: u32,
    pub(super) flip_x: u32,
    pub(super) flip_y: u32,
    pub(super) diagonal: u32,
}

pub(super) struct Tileset<'a> {
    pub(super) tile_size: UVec2,
    pub(super) count: u32,
    pub(super) zero_is_empty: bool,
    /// Absent if the tiles are in another file.
    pub(super) data: Option<Packed<'a>>,
}

#[derive(Clone, Copy)]
pub(super) struct Packed<'a> {
    pub(super) bytes: &'a [u8],
    pub(super) compressed: bool,
    /// Once unpacked.
    pub(super) length: usize,
}

impl<'a> Document<'a> {
    pub(crate) fn read(bytes: &'a [u8]) -> Result<Self, String> {
        let (mut file, mut document) = (Cursor(bytes), Self::default());
        let (count, milliseconds) = document.read_header(&mut file).map_err(|cause| invalid("the header", &cause))?;
        document.columns = columns(document.size, count)?;
        for number in 0..count {
            let read = document.read_frame(&mut file, milliseconds);
            read.map_err(|cause| invalid(&format!("frame {number}"), &cause))?;
        }
        Ok(document)
    }

    /// Where a frame lies in the image. That depends on no pixel, so repainting changes no sprite's source.
    pub(crate) fn corner_of(&self, frame: u32) -> UVec2 {
        uvec2(frame % self.columns, frame / self.columns) * self.size
    }

    /// Gives the number of frames, and the duration of any that has none of its own.
    fn read_header(&mut self, file: &mut Cursor) -> Result<(u32, u32), String> {
        let mut header = Cursor(&file.take(128)?[6..]);
        let count = header.word()?;
        self.size = uvec2(header.word()?, header.word()?);
        self.pixel_bytes = match header.word()? {
            bits @ (8 | 16 | 32) => bits / 8,
            other => return Err(format!("its pixels have {other} bits, not 8, 16 or 32")),
        };
        let flags = header.dword()?;
        (self.has_layer_opacity, self.flattens_groups) = (flags & 1 != 0, flags & 2 != 0);
        let milliseconds = header.word()?;
        header.take(8)?;
        self.clear_index = header.byte()?;
        if count == 0 || self.size.min_element() == 0 {
            return Err("it has no frames, or they have no size".into());
        }
        Ok((count, milliseconds.max(1)))
    }

    fn read_frame(&mut self, file: &mut Cursor<'a>, usual_milliseconds: u32) -> Result<(), String> {
        let mut frame = file.part()?;
        if frame.word()? != 0xf1fa {
            return Err("it does not start as a frame does".into());
        }
        let (old_count, milliseconds, _, new_count) = (frame.word()?, frame.word()?, frame.word()?, frame.dword()?);
        let milliseconds = if milliseconds == 0 { usual_milliseconds } else { milliseconds };
        self.frames.push(Frame { milliseconds, cels: BTreeMap::new() });
        for number in 0..if new_count == 0 { old_count } else { new_count } {
            let read = frame.part().and_then(|chunk| self.read_chunk(chunk));
            read.map_err(|cause| format!("chunk {number}: {cause}"))?;
        }
        Ok(())
    }
}

pub(super) fn invalid(place: &str, cause: &str) -> String {
    format!("cannot read this Aseprite file: {place}: {cause}")
}

fn columns(size: UVec2, count: u32) -> Result<u32, String> {
    let fits = |columns: &u32| {
        let image = uvec2(*columns, count.div_ceil(*columns)) * size;
        image.max_element() <= MAX_IMAGE_SIDE && u64::from(image.x * image.y) * 4 <= MOST_BYTES
    };
    let usual = (USUAL_WIDTH / size.x).clamp(1, count);
    (usual..=count).chain((1..usual).rev()).find(fits).ok_or_else(|| {
        let UVec2 { x, y } = size;
        format!(
            "{count} frames of {x}×{y} are past the limits of an image: {MAX_IMAGE_SIDE} pixels a side, and 256 MiB"
        )
    })
}
