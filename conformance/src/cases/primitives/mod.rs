//! Paths, shadows, and sprites that repeat.

pub(super) fn cases() -> impl Iterator<Item = &'static crate::Case> {
    std::iter::empty()
}
