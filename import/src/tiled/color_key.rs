//! An image with one colour made transparent is an image of its own, named as in `tiles.png#key=ff00ff`.

use verbatick_draw::{Color, Image};

const MARK: &str = "#key=";

pub(super) fn keyed_name(name: &str, Color { r, g, b, .. }: Color) -> String {
    format!("{name}{MARK}{r:02x}{g:02x}{b:02x}")
}

/// The file and the colour in such a name.
pub(crate) fn split_color_key(name: &str) -> Option<(&str, Color)> {
    let (file, digits) = name.rsplit_once(MARK).filter(|(_, digits)| digits.len() == 6)?;
    Some((file, Color::hex(u32::from_str_radix(digits, 16).ok()?)))
}

pub(crate) fn without_color(image: Image, key: Color) -> Image {
    let pixels = image.pixels().iter().flat_map(|pixel| if *pixel == key.to_array() { [0; 4] } else { *pixel });
    Image::from_premultiplied(image.width(), image.height(), pixels.collect()).unwrap_or(image)
}
