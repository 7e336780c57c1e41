//! Tests of the draw list, images and text layout.

mod color;
mod fonts;
mod image;
mod list;
#[cfg(feature = "png")]
mod png;
mod text;
