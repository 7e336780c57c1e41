use std::io::Cursor;

use png::{BitDepth, ColorType, Decoder, DecodingError, Encoder, EncodingError, Transformations};

use crate::image::pixel_count;
use crate::{Image, ImageError};

const SIGNATURE: &[u8] = b"\x89PNG\r\n\x1a\n";

/// Deflate cannot pack more bytes than this into one.
const MAX_DEFLATE_RATIO: usize = 1032;

impl Image {
    /// Decodes a PNG file of any colour type and depth. Gamma and colour profiles are ignored, 16-bit channels keep
    /// their high byte, and an animation gives its default image.
    pub fn from_png(file: &[u8]) -> Result<Self, ImageError> {
        if !file.starts_with(SIGNATURE) {
            return Err(ImageError::Png("it does not start with the PNG signature".to_owned()));
        }
        let mut decoder = Decoder::new(Cursor::new(file));
        decoder.set_transformations(Transformations::ALPHA | Transformations::STRIP_16);
        decoder.set_ignore_text_chunk(true);
        decoder.set_ignore_iccp_chunk(true);

        let header = decoder.read_header_info().map_err(invalid)?;
        let (width, height) = header.size();
        let pixels = pixel_count(width, height)?;
        if (header.raw_row_length() - 1).saturating_mul(height as usize) / MAX_DEFLATE_RATIO > file.len() {
            return Err(ImageError::Png(format!("it is too short to hold {width}×{height} pixels")));
        }

        let mut reader = decoder.read_info().map_err(invalid)?;
        let mut rgba = vec![0; pixels * 4];
        let frame = reader.next_frame(&mut rgba).map_err(invalid)?;
        match frame.color_type {
            _ if (frame.width, frame.height) != (width, height) => {
                return Err(ImageError::Png("its first frame is smaller than the image".to_owned()));
            }
            ColorType::Rgba => {}
            // From the end, so that no pixel is overwritten before it is read.
            ColorType::GrayscaleAlpha => (0..pixels).rev().for_each(|index| {
                let (gray, alpha) = (rgba[index * 2], rgba[index * 2 + 1]);
                rgba[index * 4..][..4].copy_from_slice(&[gray, gray, gray, alpha]);
            }),
            other => return Err(ImageError::Png(format!("its {other:?} pixels cannot be expanded"))),
        }
        Self::from_straight(width, height, rgba)
    }

    /// Encodes it as an 8-bit RGBA PNG file.
    pub fn to_png(&self) -> Vec<u8> {
        let mut file = Vec::new();
        self.write_png(&mut file).expect("an image has a valid size, and writing to memory cannot fail");
        file
    }

    fn write_png(&self, file: &mut Vec<u8>) -> Result<(), EncodingError> {
        let mut encoder = Encoder::new(file, self.width(), self.height());
        encoder.set_color(ColorType::Rgba);
        encoder.set_depth(BitDepth::Eight);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&self.to_straight_rgba())?;
        writer.finish()
    }
}

fn invalid(error: DecodingError) -> ImageError {
    ImageError::Png(match error {
        DecodingError::IoError(_) => "it is cut short".to_owned(),
        other => other.to_string(),
    })
}
