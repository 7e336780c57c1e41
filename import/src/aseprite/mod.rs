//! Aseprite's own files. Their structure is read without unpacking a pixel, so a simulation never pays for those.

mod blend;
mod cels;
mod chunks;
mod cursor;
mod document;
mod paint;

use verbatick_draw::Image;

pub(crate) use document::Document;

/// The most bytes that may be unpacked from a file, and the most that its frames may take.
const MOST_BYTES: u64 = crate::read::LARGEST_FILE;

/// A file starts with its length, whose high byte is lower than the fourth byte of any other image.
pub(crate) fn has_signature(start: &[u8]) -> bool {
    matches!(start, [_, _, _, ..=0x10, 0xe0, 0xa5, ..])
}

/// Every frame, in rows.
pub(crate) fn decode_image(bytes: &[u8]) -> Result<Image, String> {
    paint::paint(&Document::read(bytes)?)
}
