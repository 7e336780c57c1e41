use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize};

use crate::Image;

/// How a draw list refers to an image. It derives from a name, never from load order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct ImageId(u64);

impl ImageId {
    /// The id of the image called `name`: the 64-bit FNV-1a hash of its bytes.
    pub const fn of(name: &str) -> Self {
        let (bytes, mut hash, mut index) = (name.as_bytes(), 0xcbf2_9ce4_8422_2325_u64, 0);
        while index < bytes.len() {
            hash = (hash ^ bytes[index] as u64).wrapping_mul(0x0100_0000_01b3);
            index += 1;
        }
        Self(hash)
    }

    /// The id with this number.
    pub const fn from_u64(number: u64) -> Self {
        Self(number)
    }

    /// Its number.
    pub const fn to_u64(self) -> u64 {
        self.0
    }
}

impl From<u64> for ImageId {
    fn from(number: u64) -> Self {
        Self(number)
    }
}

impl fmt::Debug for ImageId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "ImageId({:#018x})", self.0)
    }
}

/// The images that a draw list may refer to. A sprite whose image is absent draws magenta.
///
/// Backends upload an image when they first draw it, and again only after it has been replaced.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Images(BTreeMap<ImageId, Image>);

impl Images {
    /// No images.
    pub const fn new() -> Self {
        Self(BTreeMap::new())
    }

    /// Adds or replaces an image, and returns the one that it replaced.
    pub fn insert(&mut self, id: ImageId, image: Image) -> Option<Image> {
        self.0.insert(id, image)
    }

    /// Takes an image out.
    pub fn remove(&mut self, id: ImageId) -> Option<Image> {
        self.0.remove(&id)
    }

    /// The image with this id.
    pub fn get(&self, id: ImageId) -> Option<&Image> {
        self.0.get(&id)
    }

    /// Whether there is an image with this id.
    pub fn contains(&self, id: ImageId) -> bool {
        self.0.contains_key(&id)
    }

    /// Every image, in order of id.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (ImageId, &Image)> {
        self.0.iter().map(|(id, image)| (*id, image))
    }
}

impl FromIterator<(ImageId, Image)> for Images {
    fn from_iter<I: IntoIterator<Item = (ImageId, Image)>>(images: I) -> Self {
        Self(images.into_iter().collect())
    }
}
