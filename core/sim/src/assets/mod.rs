//! Assets by name: handles, where they come from, and what the simulation has read.

mod handle;
mod library;
mod problem;
mod sheet;
mod source;

pub use handle::Handle;
pub use library::Assets;
pub use problem::{AssetError, Problem};
pub use sheet::{AnimationClip, Sheet};
pub(crate) use source::NoAssets;
pub use source::{AssetSource, Vocabulary};
