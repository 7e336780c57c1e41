//! Finds each image's place in the frame.

use hashbrown::HashMap;
use verbatick_draw::{Color, Filter, Image, ImageId, Images};
use verbatick_math::UVec2;

use super::Fault;
use super::primitives::Remade;
use crate::{Axis, Frame, ImagePaint, Paint, PixelRect};

/// Mixed with a revision, it is the id under which a frame holds an image that `prepare` made.
const MADE: u64 = ImageId::of("verbatick::made").to_u64();

pub(super) struct ImageTable {
    by_id: HashMap<ImageId, Option<Placed>>,
    by_revision: HashMap<u64, Placed>,
    stand_in: Image,
    /// Mipmaps and the like.
    pub(super) remade: Remade,
}

/// An image that quads of the frame can read.
#[derive(Clone, Copy)]
pub(super) struct Placed {
    index: u32,
    pub(super) size: UVec2,
}

impl Placed {
    #[inline]
    pub(super) fn paint(self, source: PixelRect, filter: Filter, u: Axis, v: Axis) -> Paint {
        Paint::Image(ImagePaint { image: self.index, source, filter, u, v })
    }

    /// Its pixels, unless a backend has yet to draw them.
    pub(super) fn pixels(self, frame: &Frame) -> Option<&Image> {
        frame.images.get(self.index as usize).map(|(_, image)| image)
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
        Ok(match self.by_id.get(&id) {
            Some(placed) => *placed,
            None => *self.by_id.entry(id).or_insert(images.get(id).map(|image| push(frame, id, image))),
        })
    }

    /// Adds an image that `prepare` made to the frame, once. Keep it from frame to frame, and a GPU uploads it once.
    pub(super) fn add(&mut self, image: &Image, frame: &mut Frame) -> Placed {
        let id = ImageId::from_u64(MADE ^ image.revision());
        *self.by_revision.entry(image.revision()).or_insert_with(|| push(frame, id, image))
    }

    /// One magenta texel, for whatever is missing.
    pub(super) fn stand_in(&mut self, frame: &mut Frame) -> Placed {
        self.add(&self.stand_in.clone(), frame)
    }
}

fn push(frame: &mut Frame, id: ImageId, image: &Image) -> Placed {
    frame.images.push((id, image.clone()));
    Placed { index: frame.images.len() as u32 - 1, size: image.size() }
}
