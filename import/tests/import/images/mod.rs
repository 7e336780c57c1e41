//! Image files, against what other decoders read in them. `make.py` writes the fixtures and those values.

mod limits;

use std::path::Path;

use verbatick_draw::Image;
use verbatick_import::decode_image;

use crate::test_data;

fn fixture(name: &str) -> Vec<u8> {
    std::fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/import/images/files").join(name)).unwrap()
}

#[track_caller]
fn decoded(name: &str, bytes: &[u8]) -> Image {
    decode_image(name, bytes).unwrap_or_else(|error| panic!("{error}"))
}

#[track_caller]
fn refusal(bytes: &[u8]) -> String {
    decode_image("a.img", bytes).unwrap_err().to_string()
}

fn checksum(image: &Image) -> u32 {
    let mut crc = flate2::Crc::new();
    crc.update(image.pixels().as_flattened());
    crc.sum()
}

/// The most by which any channel differs.
#[track_caller]
pub(crate) fn difference(ours: &Image, theirs: &Image) -> u8 {
    assert_eq!(ours.size(), theirs.size());
    let pairs = ours.pixels().as_flattened().iter().zip(theirs.pixels().as_flattened());
    pairs.map(|(a, b)| a.abs_diff(*b)).max().unwrap()
}

/// How far a fixture is from Pillow's reading of it.
fn error_in(name: &str) -> u8 {
    difference(&decoded(name, &fixture(name)), &Image::from_png(&fixture(&format!("{name}.png"))).unwrap())
}

#[test]
fn all_of_pngsuite_has_the_pixels_that_pypng_reads() {
    let Some(data) = test_data() else { return };
    assert_eq!(include_str!("pngsuite.txt").lines().count(), 161);
    for line in include_str!("pngsuite.txt").lines() {
        let name = line.split(' ').next().unwrap();
        let image = decoded(name, &std::fs::read(data.join("pngsuite").join(name)).unwrap());
        assert_eq!(format!("{name} {}x{} {:08x}", image.width(), image.height(), checksum(&image)), line);
    }
}

#[test]
fn real_art_has_the_size_that_its_header_gives() {
    let Some(data) = test_data() else { return };
    let files = crate::files_under(&data.join("art"), &["png"]);
    assert!(files.len() >= 20);
    for path in files {
        let bytes = std::fs::read(&path).unwrap();
        let image = decoded(&path.display().to_string(), &bytes);
        assert_eq!(image.size().to_array().map(u32::to_be_bytes).as_flattened(), &bytes[16..24]);
        assert!(image.pixels().iter().any(|pixel| pixel[3] > 0), "{}", path.display());
    }
}

#[test]
fn jpeg_is_within_rounding_of_libjpeg() {
    let errors = ["plain.jpg", "halved.jpg", "progressive.jpg", "grey.jpg", "cmyk.jpg"].map(error_in);
    assert!(errors.iter().all(|error| *error <= 3), "{errors:?}");
}

#[test]
fn jpeg_stands_upright_in_every_orientation() {
    let errors = [1, 2, 3, 4, 5, 6, 7, 8].map(|code| error_in(&format!("turned{code}.jpg")));
    assert!(errors.iter().all(|error| *error <= 3), "{errors:?}");
}

#[test]
fn a_jpeg_whose_metadata_has_the_length_of_aseprites_signature_is_a_jpeg() {
    let plain = fixture("plain.jpg");
    let padded = [&plain[..2], &[0xff, 0xef, 0xe0, 0xa5], &vec![0; 0xe0a5 - 2], &plain[2..]].concat();
    assert_eq!(decoded("a.jpg", &padded), decoded("a.jpg", &plain));
}

#[test]
fn webp_and_gif_are_exact_and_an_animation_gives_its_first_picture() {
    let names = ["lossless.webp", "lossy.webp", "alpha.webp", "animated.webp", "interlaced.gif", "animated.gif"];
    assert_eq!(names.map(error_in), [0; 6]);
}

#[test]
fn a_gif_frame_keeps_its_place_on_the_screen() {
    let mut bytes = Vec::new();
    let frame = gif::Frame { left: 2, top: 1, ..gif::Frame::from_indexed_pixels(2, 1, [0, 1], None) };
    gif::Encoder::new(&mut bytes, 5, 3, &[9, 8, 7, 1, 2, 3]).unwrap().write_frame(&frame).unwrap();
    let mut expected = [[0; 4]; 15];
    (expected[7], expected[8]) = ([9, 8, 7, 255], [1, 2, 3, 255]);
    assert_eq!(decoded("a.gif", &bytes).pixels(), expected);
}

/// JPEG leaves a decoder some freedom, so these are our own values. They must hold on every platform.
#[test]
fn jpeg_pixels_are_pinned() {
    let names = ["plain.jpg", "halved.jpg", "progressive.jpg", "grey.jpg", "cmyk.jpg"];
    assert_eq!(
        names.map(|name| checksum(&decoded(name, &fixture(name)))),
        [1723054280, 3055655920, 1552393888, 817419037, 2116288965]
    );
}

#[test]
fn what_is_no_image_is_named() {
    let start = "a.img: not a PNG, JPEG, WebP, GIF or Aseprite image: ";
    for (bytes, cause) in [
        (&b""[..], "the file is empty"),
        (b"version https://git-lfs.github.com/spec/v1", "it is a Git LFS pointer; run `git lfs pull`"),
        (b"BM\0\0", "it is in BMP format; save it as PNG"),
        (b"<svg>", "it starts with the signature of none of them"),
    ] {
        assert_eq!(refusal(bytes), format!("{start}{cause}"));
    }
}
