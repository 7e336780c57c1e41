use std::collections::BTreeMap;
use std::sync::Arc;

use verbatick_draw::{Color, Image, ImageId, Images};
use verbatick_math::Vec2;

use crate::{AssetSource, Handle};

/// The size at which a missing image is drawn, when its sprite gives none.
const MISSING_SIZE: Vec2 = Vec2::splat(16.0);
/// What sprites without an image are drawn from. No file can have an empty name.
const WHITE: ImageId = ImageId::of("");

/// Loads each image when it is first drawn.
pub(super) struct ImageCache {
    source: Arc<dyn AssetSource>,
    pub(super) images: Images,
    /// Also those that failed, so that each is tried, and logged, once.
    seen: BTreeMap<&'static str, (ImageId, Vec2)>,
}

impl ImageCache {
    pub(super) fn new(source: Arc<dyn AssetSource>) -> Self {
        let images = Image::from_fn(1, 1, |_, _| Color::WHITE).into_iter().map(|white| (WHITE, white)).collect();
        Self { source, images, seen: BTreeMap::new() }
    }

    /// An image's id and size.
    pub(super) fn resolve(&mut self, image: Option<Handle<Image>>) -> (ImageId, Vec2) {
        let Some(name) = image.map(Handle::name).filter(|name| !name.is_empty()) else { return (WHITE, Vec2::ONE) };
        *self.seen.entry(name).or_insert_with(|| {
            let id = ImageId::of(name);
            match self.source.image(name) {
                Ok(image) => {
                    let size = image.size().as_vec2();
                    self.images.insert(id, image);
                    (id, size)
                }
                Err(error) => {
                    tracing::warn!("{error}; drawing magenta in its place");
                    (id, MISSING_SIZE)
                }
            }
        })
    }
}
