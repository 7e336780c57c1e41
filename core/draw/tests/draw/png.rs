use std::path::PathBuf;

use verbatick_draw::{Color, Image, ImageError};

fn sample() -> Image {
    Image::from_fn(33, 7, |x, y| Color::rgba(x as u8 * 7, 200, 9, y as u8 * 40)).unwrap()
}

/// A file that claims a size, and holds almost nothing.
fn claiming(width: u32, height: u32) -> Vec<u8> {
    let mut file = Vec::new();
    png::Encoder::new(&mut file, width, height).write_header().unwrap().write_chunk(png::chunk::IDAT, &[0]).unwrap();
    file
}

#[test]
fn an_image_survives_a_round_trip() {
    assert_eq!(Image::from_png(&sample().to_png()), Ok(sample()));
}

#[test]
fn sizes_are_refused_before_the_memory_is_spent() {
    assert_eq!(Image::from_png(&claiming(16_385, 1)), Err(ImageError::Size { width: 16_385, height: 1 }));
    assert_eq!(Image::from_png(&claiming(1 << 30, 1 << 30)), Err(ImageError::Size { width: 1 << 30, height: 1 << 30 }));
    let error = Image::from_png(&claiming(16_384, 16_384)).unwrap_err();
    assert_eq!(error.to_string(), "not a valid PNG file: it is too short to hold 16384×16384 pixels");
}

#[test]
fn a_damaged_file_is_refused_or_still_right() {
    let file = sample().to_png();
    assert!(Image::from_png(b"GIF89a").unwrap_err().to_string().contains("PNG signature"));
    assert!(Image::from_png(&file[..file.len() / 2]).unwrap_err().to_string().contains("cut short"));
    for index in 0..file.len() {
        let mut flipped = file.clone();
        flipped[index] ^= 0x10;
        for damaged in [&flipped[..], &file[..index]] {
            assert!(Image::from_png(damaged).ok().is_none_or(|image| image == sample()), "byte {index}");
        }
    }
}

#[test]
fn all_of_pngsuite_decodes() {
    let Some(data) = std::env::var_os("VERBATICK_TEST_DATA") else {
        return eprintln!("skipped: VERBATICK_TEST_DATA is not set");
    };
    let folder = PathBuf::from(data).join("pngsuite");
    let load = |name: &str| {
        Image::from_png(&std::fs::read(folder.join(name)).unwrap()).unwrap_or_else(|error| panic!("{name}: {error}"))
    };
    let names = std::fs::read_dir(&folder).unwrap().map(|file| file.unwrap().file_name().into_string().unwrap());
    let names: Vec<_> = names.filter(|name| name.len() == 12 && name.ends_with(".png")).collect();
    assert!(names.len() >= 160);
    for name in &names {
        let image = load(name);
        assert_eq!(Image::from_png(&image.to_png()).unwrap(), image, "{name}");
        // The fourth letter tells an interlaced file from its plain twin.
        if name.starts_with(['b', 's']) && &name[3..4] == "i" && !name.starts_with("bg") {
            assert_eq!(image, load(&format!("{}n{}", &name[..3], &name[4..])), "{name}");
        }
    }
    assert_eq!(load("basn0g01.png").pixel(0, 0), [255; 4]);
    assert_eq!(load("basn0g08.png").pixel(5, 1), [37, 37, 37, 255]);
    assert_eq!(load("basn2c08.png").pixel(5, 1), [255, 255, 218, 255]);
    for see_through in ["tbbn0g04.png", "tbwn0g16.png", "tbrn2c08.png", "tbbn2c16.png", "tbbn3p08.png", "basn4a16.png"]
    {
        assert_eq!(load(see_through).pixel(0, 0), [0; 4], "{see_through}");
    }
}
