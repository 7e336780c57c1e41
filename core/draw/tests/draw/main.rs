//! Tests of the draw list, images and text layout.

mod capture;
mod color;
mod fonts;
mod image;
mod list;
#[cfg(feature = "png")]
mod png;
mod primitives;
mod text;
