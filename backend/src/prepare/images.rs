//! Finds each image's place in the frame.

use hashbrown::HashMap;
use verbatick_draw::{Color, Filter, Image, ImageId, Images};
use verbatick_math::UVec2;

use super::Fault;
use super::primitives::Remade;
use crate::{Axis, Frame, ImagePaint, MAX_MASK_BYTES, Paint, PixelRect, Texture};

/// Reading this many texels counts against a frame's limit as one byte, which bounds the time that a frame can take.
const TEXELS_TO_A_BYTE: usize = 8;

/// Mixed with a revision, it is the id under which a frame holds an image that `prepare` made.
const MADE: u64 = ImageId::of("verbatick::made").to_u64();

pub(super) struct ImageTable {
    by_id: HashMap<ImageId, Entry>,
    by_revision: HashMap<u64, Placed>,
    stand_in: Image,
    /// Mipmaps and the like.
    pub(super) remade: Remade,
}

#[derive(Clone, Copy)]
enum Entry {
    Ready(Placed),
    Missing,
    Stale,
}

/// An image that quads of the frame can read.
#[derive(Clone, Copy)]
pub(super) struct Placed {
    pub(super) texture: Texture,
    pub(super) size: UVec2,
}

impl Placed {
    #[inline]
    pub(super) fn paint(self, source: PixelRect, filter: Filter, u: Axis, v: Axis) -> Paint {
        Paint::Image(ImagePaint { texture: self.texture, source, filter, u, v })
    }

    /// Its pixels, unless a backend has yet to draw them.
    pub(super) fn pixels(self, frame: &Frame) -> Option<&Image> {
        match self.texture {
            Texture::Image(index) => Some(&frame.images[index as usize].1),
            Texture::Layer(_) => None,
        }
    }
}

impl ImageTable {
    pub(super) fn new() -> Self {
        let stand_in = Image::from_fn(1, 1, |_, _| Color::MAGENTA).expect("one pixel is a valid size");
        Self { by_id: HashMap::new(), by_revision: HashMap::new(), stand_in, remade: Remade::new() }
    }

    pub(super) fn begin_frame(&mut self) {
        self.by_id.clear();
        self.by_revision.clear();
    }

    /// Adds one of the game's images to the frame, once, unless it is missing.
    #[inline]
    pub(super) fn find(&mut self, id: ImageId, images: &Images, frame: &mut Frame) -> Result<Option<Placed>, Fault> {
        match self.by_id.get(&id).copied().unwrap_or_else(|| self.enter(id, images, frame)) {
            Entry::Ready(placed) => Ok(Some(placed)),
            Entry::Missing => Ok(None),
            Entry::Stale => Err(Fault::StaleImage(id)),
        }
    }

    /// One of the game's images, if the frame already has it.
    #[inline(always)]
    pub(super) fn ready(&self, id: ImageId) -> Option<Placed> {
        if let Entry::Ready(placed) = self.by_id.get(&id)? { Some(*placed) } else { None }
    }

    #[cold]
    fn enter(&mut self, id: ImageId, images: &Images, frame: &mut Frame) -> Entry {
        let absent = if images.is_stale(id) { Entry::Stale } else { Entry::Missing };
        *self.by_id.entry(id).or_insert(images.get(id).map_or(absent, |image| Entry::Ready(push(frame, id, image))))
    }

    /// Makes `id` stand for a render target, which is stale while it has no pixels to read.
    pub(super) fn set_target(&mut self, id: ImageId, drawn: Option<Placed>) {
        self.by_id.insert(id, drawn.map_or(Entry::Stale, Entry::Ready));
    }

    /// Adds an image that `prepare` made to the frame, once. Keep it from frame to frame, and a GPU uploads it once.
    pub(super) fn add(&mut self, image: &Image, frame: &mut Frame) -> Placed {
        let id = ImageId::from_u64(MADE ^ image.revision());
        *self.by_revision.entry(image.revision()).or_insert_with(|| push(frame, id, image))
    }

    /// Adds an image that was made by reading `texels_read`. It counts against the frame's limit once, cached or not.
    pub(super) fn add_made(&mut self, image: &Image, texels_read: usize, frame: &mut Frame) -> Result<Placed, Fault> {
        let known = frame.images.len();
        let placed = self.add(image, frame);
        if frame.images.len() > known {
            frame.mask_bytes += size_of_val(image.pixels()).max(texels_read / TEXELS_TO_A_BYTE);
        }
        if frame.mask_bytes > MAX_MASK_BYTES { Err(Fault::TooLarge) } else { Ok(placed) }
    }

    /// One magenta texel, for whatever is missing.
    pub(super) fn stand_in(&mut self, frame: &mut Frame) -> Placed {
        self.add(&self.stand_in.clone(), frame)
    }
}

fn push(frame: &mut Frame, id: ImageId, image: &Image) -> Placed {
    frame.images.push((id, image.clone()));
    Placed { texture: Texture::Image(frame.images.len() as u32 - 1), size: image.size() }
}
