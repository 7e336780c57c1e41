//! Sprite sheets from Aseprite's own files, and from the JSON that it and TexturePacker export.

mod atlas;
mod clips;
mod digest;
mod frames;
mod neighbours;
mod tags;

use verbatick_core::{AssetError, Problem, Sheet, SheetFrame, SheetSlice};
use verbatick_math::{Rect, UVec2, Vec2};

use crate::aseprite::{self, Document};
use crate::read::{LARGEST_FILE, TOO_LARGE};
use crate::{Files, has_image_signature};
pub use atlas::is_atlas;
pub(crate) use tags::{Direction, Slice, Tag};

/// What a file says, whichever its format.
#[derive(Default)]
struct Draft {
    /// The assets that hold the frames.
    images: Vec<String>,
    frames: Vec<Frame>,
    tags: Vec<Tag>,
    /// TexturePacker's animations, with the numbers of their frames.
    animations: Vec<(String, Vec<u32>)>,
    slices: Vec<Slice>,
}

#[derive(Clone, Default)]
struct Frame {
    name: String,
    /// An index in the draft's images.
    image: u32,
    corner: UVec2,
    /// Of the pixels that are stored, when they stand upright.
    size: UVec2,
    rotated: bool,
    offset: Vec2,
    whole_size: UVec2,
    pivot: Option<Vec2>,
    milliseconds: Option<u32>,
}

impl Frame {
    fn stored_size(&self) -> UVec2 {
        if self.rotated { UVec2::new(self.size.y, self.size.x) } else { self.size }
    }
}

/// Reads an Aseprite file, or a JSON atlas from Aseprite or TexturePacker.
///
/// `file` is what errors call it. `name` is its name in `files`, where an atlas's image is looked for beside it.
pub(crate) fn parse_sheet(file: &str, bytes: &[u8], name: &str, files: &Files) -> Result<Sheet, AssetError> {
    let refuse = |cause: String| AssetError::from(Problem::new(file, cause));
    let draft = if bytes.len() as u64 > LARGEST_FILE {
        return Err(refuse(TOO_LARGE.into()));
    } else if aseprite::has_signature(bytes) {
        Draft::of_aseprite(name, Document::read(bytes).map_err(refuse)?)
    } else if has_image_signature(bytes) {
        return Err(refuse("this is a plain image; to cut it into frames, give their size with `Sheet::grid`".into()));
    } else {
        atlas::read(file, bytes, name, files)?
    };
    draft.finish().map_err(refuse)
}

impl Draft {
    fn of_aseprite(name: &str, document: Document) -> Self {
        let frames = (0..).zip(&document.frames).map(|(number, frame)| Frame {
            corner: document.corner_of(number),
            size: document.size,
            whole_size: document.size,
            milliseconds: Some(frame.milliseconds),
            ..Frame::default()
        });
        let frames = frames.collect();
        Self { images: vec![name.into()], frames, tags: document.tags, slices: document.slices, ..Self::default() }
    }

    fn finish(mut self) -> Result<Sheet, String> {
        // TexturePacker writes the centre for every frame that was given no pivot.
        if self.frames.iter().all(|frame| frame.pivot.is_none_or(|pivot| pivot == Vec2::splat(0.5))) {
            self.frames.iter_mut().for_each(|frame| frame.pivot = None);
        }
        let clips = clips::gather(&self)?;
        let mut sheet = Sheet::atlas(self.images[0].as_str(), self.frames.iter().map(|frame| self.to_frame(frame)));
        for (name, clip) in &clips {
            sheet = sheet.clip(name, clip.timed(&self.frames));
        }
        for Slice { name, keys } in &self.slices {
            sheet = sheet.with_slice(name, keys.iter().copied());
        }
        sheet.digest = digest::digest(&self, &clips);
        Ok(sheet)
    }

    fn to_frame(&self, frame: &Frame) -> SheetFrame {
        let min = frame.corner.as_vec2();
        let mut made = SheetFrame::new(Rect { min, max: min + frame.stored_size().as_vec2() });
        if frame.image != 0 {
            made = made.in_image(self.images[frame.image as usize].as_str());
        }
        if frame.rotated {
            made = made.rotated();
        }
        if frame.offset != Vec2::ZERO || frame.whole_size != frame.size {
            made = made.trimmed(frame.offset, frame.whole_size.as_vec2());
        }
        frame.pivot.into_iter().fold(made, SheetFrame::with_pivot)
    }
}

/// A slice's shape from a frame on.
type SliceKey = (u32, SheetSlice);
