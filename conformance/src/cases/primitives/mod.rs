//! Paths, shadows, and sprites that repeat.

mod mipmaps;
mod paths;
mod repeats;
mod shading;
mod tiles;

pub(super) fn cases() -> impl Iterator<Item = &'static crate::Case> {
    [paths::CASES, shading::CASES, repeats::CASES, tiles::CASES, mipmaps::CASES].into_iter().flatten()
}
