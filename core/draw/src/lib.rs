//! The draw list, images and text layout.
