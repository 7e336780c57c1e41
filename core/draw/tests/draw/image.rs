use verbatick_draw::{Color, Image, ImageError, ImageId};

#[test]
fn sizes_and_lengths_are_checked() {
    for (width, height) in [(0, 1), (1, 0), (16_385, 1), (u32::MAX, u32::MAX)] {
        assert_eq!(Image::from_straight(width, height, vec![]), Err(ImageError::Size { width, height }));
        assert_eq!(Image::from_fn(width, height, |_, _| Color::RED), Err(ImageError::Size { width, height }));
    }
    assert_eq!(Image::from_premultiplied(2, 2, vec![0; 15]), Err(ImageError::Length { expected: 16, actual: 15 }));
    assert_eq!(Image::from_fn(16_384, 1, |_, _| Color::RED).unwrap().width(), 16_384);
}

#[test]
fn every_premultiplied_pixel_survives_straight_alpha() {
    let image = Image::from_fn(256, 256, |x, y| Color::rgba(x as u8, 0, 255, y as u8)).unwrap();
    assert_eq!(image.pixel(200, 51), [40, 0, 51, 51]);
    assert_eq!(Image::from_straight(256, 256, image.to_straight_rgba()).unwrap(), image);
}

#[test]
fn added_light_is_kept_in_straight_alpha() {
    let glow = Image::from_premultiplied(1, 1, vec![100, 50, 0, 0]).unwrap();
    assert_eq!(glow.to_straight_rgba(), [255, 128, 0, 100]);
}

#[test]
fn equality_is_by_pixels_and_revision_by_identity() {
    let red = |width, height| Image::from_fn(width, height, |_, _| Color::RED).unwrap();
    let (a, b) = (red(2, 1), red(2, 1));
    assert!(a == b && a != red(1, 2) && a.is_opaque());
    assert!(a.revision() != b.revision() && a.revision() == a.clone().revision());
}

#[test]
fn ids_are_the_published_fnv_1a_hashes() {
    assert_eq!(ImageId::of("a"), ImageId::from_u64(0xaf63_dc4c_8601_ec8c));
    assert_eq!(ImageId::of("foobar").to_u64(), 0x8594_4171_f739_67e8);
}
