//! Image files, told apart by their first bytes.

mod gif;
mod jpeg;
mod orientation;
mod webp;

use verbatick_core::{AssetError, Problem};
use verbatick_draw::{Image, ImageError, MAX_IMAGE_SIDE};

use crate::aseprite;

/// An image of up to this many pixels may come from a file of any length.
const MODEST_PIXELS: u64 = 4096 * 4096;
/// About the tightest that a PNG file can be.
const MOST_PIXELS_A_BYTE: u64 = 8192;

/// Decodes a PNG, JPEG, WebP, GIF or Aseprite file, to the same pixels on every platform.
///
/// `file` is what errors call it. An animated PNG, WebP or GIF gives its first picture, and an Aseprite file all of its
/// frames in rows.
pub fn decode_image(file: &str, bytes: &[u8]) -> Result<Image, AssetError> {
    let decoded = match decoder_for(bytes) {
        Some(decode) => decode(bytes),
        None => Err(format!("not a PNG, JPEG, WebP, GIF or Aseprite image: {}", what_else(bytes))),
    };
    decoded.map_err(|cause| Problem::new(file, cause).into())
}

/// Whether a file's first twelve bytes are those of a format that [`decode_image`] reads.
pub fn has_image_signature(start: &[u8]) -> bool {
    decoder_for(start).is_some()
}

fn decoder_for(start: &[u8]) -> Option<fn(&[u8]) -> Result<Image, String>> {
    Some(match start {
        _ if aseprite::has_signature(start) => aseprite::decode_image,
        [0x89, b'P', b'N', b'G', ..] => |bytes| Image::from_png(bytes).map_err(|error| error.to_string()),
        [0xff, 0xd8, 0xff, ..] => jpeg::decode,
        [b'G', b'I', b'F', b'8', ..] => gif::decode,
        [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P', ..] => webp::decode,
        _ => return None,
    })
}

fn what_else(bytes: &[u8]) -> String {
    let format = match bytes {
        [] => return "the file is empty".into(),
        _ if bytes.starts_with(b"version https://git-lfs") => {
            return "it is a Git LFS pointer; run `git lfs pull`".into();
        }
        [b'B', b'M', ..] => "BMP",
        [b'8', b'B', b'P', b'S', ..] => "Photoshop",
        [b'I', b'I', 42, 0, ..] | [b'M', b'M', 0, 42, ..] => "TIFF",
        [_, _, _, _, b'f', b't', b'y', b'p', ..] => "AVIF or HEIC",
        _ => return "it starts with the signature of none of them".into(),
    };
    format!("it is in {format} format; save it as PNG")
}

/// The number of pixels, if a file of `length` bytes may have memory for that many.
fn admit(width: u32, height: u32, length: usize) -> Result<usize, String> {
    if [width, height].iter().any(|side| !(1..=MAX_IMAGE_SIDE).contains(side)) {
        return Err(ImageError::Size { width, height }.to_string());
    }
    let pixels = u64::from(width * height);
    if pixels > MODEST_PIXELS && pixels / MOST_PIXELS_A_BYTE > length as u64 {
        return Err(too_short(width, height, length));
    }
    Ok(pixels as usize)
}

fn too_short(width: u32, height: u32, length: usize) -> String {
    format!("the file claims {width}×{height} pixels, which is too many for its {length} bytes")
}

/// Turns the packed pixels at the start of `bytes` into `count` RGBA pixels, in place.
fn widen<const N: usize>(bytes: &mut Vec<u8>, count: usize, to_rgba: impl Fn([u8; N]) -> [u8; 4]) {
    bytes.reserve_exact((count * 4).saturating_sub(bytes.len()));
    bytes.resize(count * 4, 0);
    // From the end, so that no pixel is overwritten before it is read.
    for index in (0..count).rev() {
        let pixel = to_rgba(bytes.as_chunks().0[index]);
        bytes.as_chunks_mut().0[index] = pixel;
    }
}

fn finish(width: u32, height: u32, rgba: Vec<u8>) -> Result<Image, String> {
    Image::from_straight(width, height, rgba).map_err(|error| error.to_string())
}
