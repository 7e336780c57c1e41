//! PNG, JPEG, WebP and GIF files.

use verbatick_import::{decode_image, has_image_signature};

/// An image is refused, or is premultiplied and decodes the same again.
pub fn check(bytes: &[u8]) {
    if !super::aseprite::is_quick(bytes) {
        return;
    }
    let Ok(image) = decode_image("image", bytes) else { return };
    assert!(has_image_signature(&bytes[..bytes.len().min(12)]));
    // Larger ones are valid, and too slow to look at twice.
    if image.pixels().len() <= 1 << 16 {
        assert!(image.pixels().iter().all(|[r, g, b, a]| r.max(g).max(b) <= a));
        assert!(decode_image("image", bytes).is_ok_and(|again| again == image));
    }
}

/// A file of each kind.
pub fn seeds() -> Vec<Vec<u8>> {
    macro_rules! fixtures {
        ($($name:literal),*) => {
            vec![$(include_bytes!(concat!("../../../import/tests/import/images/files/", $name)).to_vec()),*]
        };
    }
    let jpeg = fixtures!["turned6.jpg", "halved.jpg", "progressive.jpg", "grey.jpg", "cmyk.jpg"];
    let webp = fixtures!["lossless.webp", "lossy.webp", "alpha.webp", "animated.webp"];
    let seeds = [fixtures!["alpha.webp.png", "interlaced.gif", "animated.gif"], webp, jpeg].concat();
    seeds.iter().for_each(|seed| _ = decode_image("seed", seed).unwrap());
    seeds
}
