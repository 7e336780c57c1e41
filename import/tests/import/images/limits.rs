use super::*;
use crate::memory::peak;

fn patched(name: &str, marker: &[u8], offset: usize, with: &[u8]) -> Vec<u8> {
    let mut bytes = fixture(name);
    let at = bytes.windows(marker.len()).position(|window| window == marker).unwrap() + offset;
    bytes[at..][..with.len()].copy_from_slice(with);
    bytes
}

fn png_of(side: u32, data: &[u8]) -> Vec<u8> {
    let chunk = |name: &[u8], data: &[u8]| {
        let (body, mut crc) = ([name, data].concat(), flate2::Crc::new());
        crc.update(&body);
        [&(data.len() as u32).to_be_bytes(), &body[..], &crc.sum().to_be_bytes()].concat()
    };
    let header = [&side.to_be_bytes()[..], &side.to_be_bytes(), &[8, 6, 0, 0, 0]].concat();
    let data = miniz_oxide::deflate::compress_to_vec_zlib(data, 1);
    [b"\x89PNG\r\n\x1a\n".to_vec(), chunk(b"IHDR", &header), chunk(b"IDAT", &data), chunk(b"IEND", &[])].concat()
}

#[test]
fn a_small_file_that_claims_a_huge_image_is_refused_before_the_memory_is_spent() {
    let (past_limit, too_short) = ("16384", "too many for its");
    for (bytes, cause) in [
        (png_of(20_000, &[0]), past_limit),
        (png_of(16_000, &[0]), "too short to hold 16000×16000"),
        (patched("plain.jpg", &[0xff, 0xc0], 5, &[0xff; 4]), past_limit),
        (patched("progressive.jpg", &[0xff, 0xc2], 5, &[0x0f; 4]), too_short),
        (patched("interlaced.gif", b"GIF", 6, &[0xff; 4]), past_limit),
        (patched("interlaced.gif", b"GIF", 6, &[0x3f; 4]), too_short),
        (patched("lossless.webp", b"VP8L", 9, &[0xf0, 0xff, 0xfe, 0x0f]), too_short),
        (patched("lossy.webp", b"VP8 ", 14, &[0x3f; 4]), too_short),
        (patched("alpha.webp", b"VP8 ", 14, &[0x3f; 4]), too_short),
        (patched("animated.webp", b"VP8X", 12, &[0, 0x80, 0, 0, 0x80, 0]), past_limit),
    ] {
        let (message, held) = peak(|| refusal(&bytes));
        assert!(message.starts_with("a.img: ") && message.contains(cause) && held < 1 << 20, "{held}: {message}");
    }
}

#[test]
fn a_png_is_not_unpacked_past_its_size() {
    let bomb = png_of(1, &vec![0; 8 << 20]);
    let (image, held) = peak(|| decoded("a.png", &bomb));
    assert!(image.pixels() == [[0; 4]] && held < 1 << 20, "{held}");
}

#[test]
fn a_jpeg_of_endless_scans_is_refused() {
    let file = fixture("progressive.jpg");
    let scan = [0xff, 0xda, 0, 8, 1, 1, 0, 1, 63, 0, 0];
    let bytes = [&file[..file.len() - 2], &scan.repeat(600), &[0xff, 0xd9]].concat();
    assert_eq!(refusal(&bytes), "a.img: this JPEG file has more than 500 scans");
}

#[test]
fn a_file_that_is_cut_short_is_refused_or_still_whole() {
    for name in ["turned1.jpg", "lossless.webp", "lossy.webp", "alpha.webp", "animated.webp", "interlaced.gif"] {
        let bytes = fixture(name);
        let whole = decoded(name, &bytes);
        for length in (0..bytes.len()).step_by(3) {
            assert!(decode_image(name, &bytes[..length]).ok().is_none_or(|image| image == whole), "{name}: {length}");
        }
    }
}
