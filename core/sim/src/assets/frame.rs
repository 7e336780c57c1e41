use verbatick_draw::Image;
use verbatick_math::{Rect, Vec2};

use super::Handle;
use crate::SpritePacking;

/// One picture of a [`Sheet::atlas`](crate::Sheet::atlas).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SheetFrame {
    pub(super) source: Rect,
    /// If not the sheet's own.
    pub(super) image: Option<Handle<Image>>,
    /// Where the upright source lies in the whole picture, and that picture's size.
    trim: Option<(Vec2, Vec2)>,
    rotated: bool,
    pub(super) pivot: Option<Vec2>,
}

impl SheetFrame {
    /// These pixels of the sheet's image.
    pub fn new(source: Rect) -> Self {
        Self { source, image: None, trim: None, rotated: false, pivot: None }
    }

    /// Cut from a picture of `whole_size`, in which its top-left corner was at `offset`.
    #[must_use]
    pub fn trimmed(self, offset: Vec2, whole_size: Vec2) -> Self {
        Self { trim: Some((offset, whole_size)), ..self }
    }

    /// Stored a quarter turn clockwise. It is drawn upright.
    #[must_use]
    pub fn rotated(self) -> Self {
        Self { rotated: true, ..self }
    }

    /// In another image than the sheet's.
    #[must_use]
    pub fn in_image(self, image: impl Into<Handle<Image>>) -> Self {
        Self { image: Some(image.into()), ..self }
    }

    /// With the point that sits on the entity, from (0, 0) to (1, 1) of the untrimmed picture; its centre by default.
    #[must_use]
    pub fn with_pivot(self, pivot: Vec2) -> Self {
        Self { pivot: Some(pivot), ..self }
    }

    pub(super) fn packing(&self) -> Option<SpritePacking> {
        let upright = SpritePacking::upright(self.source.size(), self.rotated);
        let (offset, whole_size) = self.trim.or(self.rotated.then_some((Vec2::ZERO, upright)))?;
        Some(SpritePacking { offset, whole_size, rotated: self.rotated })
    }

    pub(super) fn is_sound(&self) -> bool {
        let (offset, whole_size) = self.trim.unwrap_or((Vec2::ZERO, Vec2::ONE));
        let points = [self.source.min, self.source.max, offset, whole_size, self.pivot.unwrap_or_default()];
        points.iter().all(|point| point.is_finite()) && !self.source.is_empty() && whole_size.min_element() > 0.0
    }
}

/// A named region of a sheet's frames, such as a hit box, as it is on one frame.
///
/// [`Sheet::slice`](crate::Sheet::slice) measures all of it in pixels from the top left of the untrimmed frame, and
/// [`Animation::slice`](crate::Animation::slice) in world units from the entity.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SheetSlice {
    /// The region.
    pub bounds: Rect,
    /// The part that stretches, if it is a nine-slice.
    pub center: Option<Rect>,
    /// A point that the artist marked.
    pub pivot: Option<Vec2>,
}

impl SheetSlice {
    /// With no centre and no pivot.
    pub fn new(bounds: Rect) -> Self {
        Self { bounds, center: None, pivot: None }
    }

    pub(crate) fn mapped(self, map: impl Fn(Vec2) -> Vec2) -> Self {
        let map_rect = |rect: Rect| Rect::from_corners(map(rect.min), map(rect.max));
        Self { bounds: map_rect(self.bounds), center: self.center.map(map_rect), pivot: self.pivot.map(&map) }
    }
}
