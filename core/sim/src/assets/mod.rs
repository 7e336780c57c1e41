//! Assets by name: handles, where they come from, and what the simulation has read.

mod clip;
mod frame;
mod handle;
mod library;
mod problem;
mod sheet;
mod source;

pub use clip::AnimationClip;
pub(crate) use clip::Timeline;
pub use frame::{SheetFrame, SheetSlice};
pub use handle::Handle;
pub use library::Assets;
pub use problem::{AssetError, Problem};
pub use sheet::Sheet;
pub(crate) use source::NoAssets;
pub use source::{AssetSource, Vocabulary};
