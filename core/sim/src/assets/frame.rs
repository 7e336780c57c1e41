use verbatick_math::{Rect, Vec2};

/// One picture of a [`Sheet::atlas`](crate::Sheet::atlas).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SheetFrame {
    pub(super) source: Rect,
    /// Where the source lies in the whole picture, and that picture's size.
    trim: Option<(Vec2, Vec2)>,
    pivot: Option<Vec2>,
}

impl SheetFrame {
    /// These pixels of the sheet's image.
    pub fn new(source: Rect) -> Self {
        Self { source, trim: None, pivot: None }
    }

    /// Cut from a picture of `whole_size`, in which its top-left corner was at `offset`.
    #[must_use]
    pub fn trimmed(self, offset: Vec2, whole_size: Vec2) -> Self {
        Self { trim: Some((offset, whole_size)), ..self }
    }

    /// With the point that sits on the entity, from (0, 0) to (1, 1) of the untrimmed picture; its centre by default.
    #[must_use]
    pub fn with_pivot(self, pivot: Vec2) -> Self {
        Self { pivot: Some(pivot), ..self }
    }

    pub(super) fn has_own_anchor(&self) -> bool {
        self.trim.is_some() || self.pivot.is_some()
    }

    /// The pivot, as a share of the source.
    pub(super) fn anchor(&self) -> Vec2 {
        let (offset, whole_size) = self.trim.unwrap_or((Vec2::ZERO, self.source.size()));
        (self.pivot.unwrap_or(Vec2::splat(0.5)) * whole_size - offset) / self.source.size()
    }

    pub(super) fn is_sound(&self) -> bool {
        self.source.is_finite() && !self.source.is_empty() && self.anchor().is_finite()
    }
}
