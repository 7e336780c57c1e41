//! Text: the command, and its layout.

mod command;
mod layout;

pub use command::{Align, Text};
pub use layout::{Glyph, PlacedGlyph, TextLayout, measure_text};
