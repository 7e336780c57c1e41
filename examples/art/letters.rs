//! Pictures that are written as rows of letters, one for each colour. Frames stand side by side, and spaces are ignored.

use verbatick::draw::{Color, Image};

fn color(letter: u8) -> Color {
    Color::hex(match letter {
        b'k' => 0x1b2440,
        b'w' => 0xffffff,
        b'W' => 0xcfe9ff,
        b'r' => 0xf2564b,
        b'R' => 0xb53340,
        b's' => 0xffd9b0,
        b'o' => 0xff8c3a,
        b'p' => 0x9b6bf2,
        b'P' => 0x6340b8,
        b'y' => 0xffd54a,
        b'Y' => 0xe09a1f,
        b'g' => 0x7fd858,
        b'G' => 0x3f9f4a,
        b'e' => 0x9a6240,
        b'E' => 0x7a4a33,
        b'f' => 0xb57c52,
        b'l' => 0xdedede,
        b'm' => 0xc3cbdc,
        b'M' => 0x76819e,
        _ => return Color::TRANSPARENT,
    })
}

/// A PNG file, enlarged `zoom` times.
pub(crate) fn to_png(picture: &str, zoom: u32) -> Vec<u8> {
    let rows: Vec<Vec<u8>> = picture.trim().lines().map(|row| row.replace(' ', "").into_bytes()).collect();
    assert!(rows.iter().all(|row| row.len() == rows[0].len()), "its rows have different lengths: {picture}");
    let (width, height) = (rows[0].len() as u32 * zoom, rows.len() as u32 * zoom);
    let image = Image::from_fn(width, height, |x, y| color(rows[(y / zoom) as usize][(x / zoom) as usize]));
    image.expect("a picture is not empty").to_png()
}
