use jpeg_decoder::{Decoder, Error, PixelFormat};
use verbatick_draw::Image;

use super::orientation::Orientation;
use super::{admit, finish, too_short, widen};

/// Each block of 8×8 pixels takes at least a bit.
const MOST_PIXELS_A_BYTE: usize = 64 * 8;
/// A scan of a few bytes can cost a pass over the whole image. Real files have about ten.
const MOST_SCANS: usize = 500;

pub(super) fn decode(bytes: &[u8]) -> Result<Image, String> {
    let mut decoder = Decoder::new(bytes);
    decoder.read_info().map_err(invalid)?;
    let info = decoder.info().ok_or("not a valid JPEG file: it has no frame")?;
    let (width, height) = (info.width.into(), info.height.into());
    let count = admit(width, height, bytes.len())?;
    if count / MOST_PIXELS_A_BYTE > bytes.len() {
        return Err(too_short(width, height, bytes.len()));
    }
    if count_scans(bytes) > MOST_SCANS {
        return Err(format!("this JPEG file has more than {MOST_SCANS} scans"));
    }

    let mut pixels = decoder.decode().map_err(invalid)?;
    let fits = pixels.len() == count * info.pixel_format.pixel_bytes();
    match info.pixel_format {
        PixelFormat::L8 if fits => widen(&mut pixels, count, |[grey]| [grey, grey, grey, 255]),
        PixelFormat::RGB24 if fits => widen(&mut pixels, count, |[r, g, b]| [r, g, b, 255]),
        PixelFormat::CMYK32 if fits => widen(&mut pixels, count, |[c, m, y, k]| {
            let light = |ink: u8| ((u32::from(255 - ink) * u32::from(255 - k) + 127) / 255) as u8;
            [light(c), light(m), light(y), 255]
        }),
        _ => return Err("this JPEG file does not have 8 bits a channel; save it as PNG".into()),
    }
    let orientation = decoder.exif_data().and_then(Orientation::from_exif).unwrap_or_default();
    let (width, height, pixels) = orientation.apply(width, height, pixels);
    finish(width, height, pixels)
}

/// Up to the end of the picture, and not counting what metadata holds, such as a thumbnail.
fn count_scans(bytes: &[u8]) -> usize {
    let (mut rest, mut scans) = (bytes, 0);
    loop {
        let skip = match rest {
            [] | [0xff, 0xd9, ..] => return scans,
            [0xff, marker @ (0xc0..=0xcf | 0xda..=0xfe), high, low, ..] => {
                scans += usize::from(*marker == 0xda);
                2 + usize::from(u16::from_be_bytes([*high, *low]))
            }
            _ => 1,
        };
        rest = rest.get(skip..).unwrap_or_default();
    }
}

fn invalid(error: Error) -> String {
    match error {
        Error::Io(_) => "not a valid JPEG file: it is cut short".into(),
        Error::Format(cause) => format!("not a valid JPEG file: {cause}"),
        other => format!("{other}; save it as an ordinary JPEG, or as PNG"),
    }
}
