//! The editor, worked by pointer and keys.

mod crowd;
mod hierarchy;
mod inspector;
mod modes;
mod pictures;
mod replays;
mod saving;
mod timeline;
mod undoing;
mod viewport;
mod watching;
mod yard;
