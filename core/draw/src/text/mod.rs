//! Text: the command, fonts, and layout.

mod command;
mod font;
mod glyph;
mod layout;
mod shaper;

pub use command::{Align, Text, TextOutline, TextShadow};
pub use font::{Font, FontError, FontId, Fonts};
pub use glyph::{Glyph, PlacedGlyph};
pub use layout::TextLayout;
