//! Draws the examples' images: `cargo run --example make-art`.
//!
//! Each picture of the platformer is rows of letters, one for each colour, enlarged two times. Frames stand side by side.

mod harbour;
mod platformer;

use std::path::Path;

use verbatick::draw::{Color, Image};

const ZOOM: u32 = 2;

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
        b'm' => 0xc3cbdc,
        b'M' => 0x76819e,
        _ => return Color::TRANSPARENT,
    })
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("assets");
    for (name, picture) in platformer::PICTURES {
        let rows: Vec<Vec<u8>> = picture.trim().lines().map(|row| row.replace(' ', "").into_bytes()).collect();
        assert!(rows.iter().all(|row| row.len() == rows[0].len()), "{name} has rows of different lengths");
        let (width, height) = (rows[0].len() as u32 * ZOOM, rows.len() as u32 * ZOOM);
        let image = Image::from_fn(width, height, |x, y| color(rows[(y / ZOOM) as usize][(x / ZOOM) as usize]))?;
        verbatick::replay::write_atomically(&folder.join("platformer").join(name), &image.to_png())?;
    }
    verbatick::replay::write_atomically(&folder.join("harbour/reed.png"), &harbour::reed()?.to_png())?;
    Ok(())
}
