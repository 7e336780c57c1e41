use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use verbatick_math::UVec2;

/// A byte of coverage for each pixel of a rectangle, such as a glyph's. It never changes, and clones share the bytes.
#[derive(Clone)]
pub struct Mask {
    id: u64,
    size: UVec2,
    coverage: Arc<[u8]>,
}

impl Mask {
    pub(crate) fn new(size: UVec2, coverage: Arc<[u8]>) -> Self {
        static NEXT_ID: AtomicU64 = AtomicU64::new(0);
        Self { id: NEXT_ID.fetch_add(1, Ordering::Relaxed), size, coverage }
    }

    /// A number that only this mask and its clones have, by which a backend knows what it has already uploaded.
    pub fn id(&self) -> u64 {
        self.id
    }

    /// Its width and height.
    #[inline]
    pub fn size(&self) -> UVec2 {
        self.size
    }

    /// Its bytes, row after row with no padding.
    #[inline]
    pub fn coverage(&self) -> &[u8] {
        &self.coverage
    }
}

impl fmt::Debug for Mask {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Mask({}×{})", self.size.x, self.size.y)
    }
}
