//! Tests of the draw list, images and text layout.
