//! The editor, worked by pointer and keys.

mod hierarchy;
mod pictures;
mod yard;
