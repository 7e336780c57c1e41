//! Assets by name: handles, where they come from, and what the simulation has read.

mod clip;
mod frame;
mod handle;
mod library;
mod media;
mod preload;
mod problem;
mod reload;
mod restart;
mod sheet;
mod source;
mod versions;
mod watcher;

pub use clip::AnimationClip;
pub(crate) use clip::Timeline;
pub use frame::{SheetFrame, SheetSlice};
pub use handle::Handle;
pub use library::Assets;
pub(crate) use media::Media;
pub use preload::AssetProgress;
pub use problem::{AssetError, Problem};
pub use reload::Reload;
pub(crate) use reload::{Reloading, begin_reload, finish_reload};
pub use sheet::Sheet;
pub(crate) use source::NoAssets;
pub use source::{AssetSource, Vocabulary};
pub use versions::FileVersions;
pub use watcher::{AssetWatcher, EditedAsset};

fn lock<T>(mutex: &std::sync::Mutex<T>) -> std::sync::MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(std::sync::PoisonError::into_inner)
}
