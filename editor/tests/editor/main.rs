//! The editor, worked by pointer and keys.

mod crowd;
mod hierarchy;
mod modes;
mod pictures;
mod saving;
mod undoing;
mod yard;
