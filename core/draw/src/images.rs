use std::collections::{BTreeMap, BTreeSet};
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

/// The images that a draw list may refer to. A sprite whose image was never there draws magenta, and one whose image
/// has been removed is an error.
///
/// Backends upload an image when they first draw it, and again only after it has been replaced.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Images {
    present: BTreeMap<ImageId, Image>,
    removed: BTreeSet<ImageId>,
}

impl Images {
    /// No images.
    pub const fn new() -> Self {
        Self { present: BTreeMap::new(), removed: BTreeSet::new() }
    }

    /// Adds or replaces an image, and returns the one that it replaced.
    pub fn insert(&mut self, id: ImageId, image: Image) -> Option<Image> {
        self.removed.remove(&id);
        self.present.insert(id, image)
    }

    /// Takes an image out. Its id is stale until another is inserted under it.
    pub fn remove(&mut self, id: ImageId) -> Option<Image> {
        self.present.remove(&id).inspect(|_| _ = self.removed.insert(id))
    }

    /// Whether the image with this id has been removed.
    pub fn is_stale(&self, id: ImageId) -> bool {
        self.removed.contains(&id)
    }

    /// The image with this id.
    pub fn get(&self, id: ImageId) -> Option<&Image> {
        self.present.get(&id)
    }

    /// Whether there is an image with this id.
    pub fn contains(&self, id: ImageId) -> bool {
        self.present.contains_key(&id)
    }

    /// Every image, in order of id.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (ImageId, &Image)> {
        self.present.iter().map(|(id, image)| (*id, image))
    }
}

impl FromIterator<(ImageId, Image)> for Images {
    fn from_iter<I: IntoIterator<Item = (ImageId, Image)>>(images: I) -> Self {
        Self { present: images.into_iter().collect(), removed: BTreeSet::new() }
    }
}
