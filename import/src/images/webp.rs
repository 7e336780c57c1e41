use std::io::Cursor;

use image_webp::{DecodingError, WebPDecoder};
use verbatick_draw::Image;

use super::{admit, finish, widen};

const CUT_SHORT: &str = "not a valid WebP file: it is cut short";

pub(super) fn decode(bytes: &[u8]) -> Result<Image, String> {
    let mut decoder = WebPDecoder::new(Cursor::new(bytes)).map_err(invalid)?;
    let (width, height) = decoder.dimensions();
    let count = admit(width, height, bytes.len())?;
    admit_chunks(bytes)?;

    let channels = if decoder.has_alpha() { 4 } else { 3 };
    let mut pixels = vec![0; count * 4];
    decoder.read_image(&mut pixels[..count * channels]).map_err(invalid)?;
    if channels == 3 {
        widen(&mut pixels, count, |[r, g, b]| [r, g, b, 255]);
    }
    finish(width, height, pixels)
}

/// A lossy frame has a size of its own, for which the decoder allocates before it compares that with the file's.
fn admit_chunks(bytes: &[u8]) -> Result<(), String> {
    /// What an animation frame holds before its own chunks.
    const FRAME_HEADER: usize = 16;

    let mut rest = bytes.get(12..).unwrap_or_default();
    while let Some((&[a, b, c, d, length @ ..], data)) = rest.split_first_chunk::<8>() {
        let (name, length) = (&[a, b, c, d], u32::from_le_bytes(length) as usize);
        if length > data.len() && matches!(name, b"VP8 " | b"VP8L" | b"ALPH") {
            return Err(CUT_SHORT.into());
        }
        if let [_, _, _, 0x9d, 0x01, 0x2a, w0, w1, h0, h1, ..] = *data {
            let side = |bytes| u32::from(u16::from_le_bytes(bytes) & 0x3fff);
            admit(side([w0, w1]), side([h0, h1]), bytes.len())?;
        }
        let skip = if name == b"ANMF" { FRAME_HEADER } else { length.saturating_add(length % 2) };
        rest = data.get(skip..).unwrap_or_default();
    }
    Ok(())
}

fn invalid(error: DecodingError) -> String {
    match error {
        DecodingError::IoError(_) => CUT_SHORT.into(),
        other => format!("not a valid WebP file: {other}"),
    }
}
