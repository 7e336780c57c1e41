//! A frame in a file.
