//! From the world to a draw list. Nothing here can write to the world.

mod batch;
mod canvas;
mod debug;
mod editor;
mod frame;
mod loaded;
mod maps;
mod packing;
mod pen;
mod solids;
mod sprites;

pub use canvas::Canvas;
pub use debug::DebugView;
pub use frame::FrameBuilder;
pub use pen::Pen;
