//! From the world to a draw list. Nothing here can write to the world.

mod canvas;
mod frame;
mod image_cache;
mod pen;
mod tiling;

pub use canvas::Canvas;
pub use frame::FrameBuilder;
pub use pen::Pen;
