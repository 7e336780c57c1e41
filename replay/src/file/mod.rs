//! Bytes on disk: the container that replays, saves and traces share, and writing that loses nothing.

mod atomic;
mod container;
mod packed;

pub(crate) use atomic::{PendingFile, Successor};
pub use atomic::{write_atomically, write_atomically_with};
pub(crate) use container::{Format, Record, RecordReader, RecordWriter};
pub(crate) use packed::Packed;
