use verbatick_backend::{Mismatch, Tolerance, compare, difference_image};
use verbatick_draw::Image;
use verbatick_math::uvec2;

/// 4×2 pixels, all of whose bytes are 100 but for `changes`.
fn picture(changes: &[(usize, u8)]) -> Image {
    let mut bytes = vec![100; 32];
    changes.iter().for_each(|(index, byte)| bytes[*index] = *byte);
    Image::from_premultiplied(4, 2, bytes).unwrap()
}

#[test]
fn the_limits_are_those_of_the_contract() {
    assert_eq!([Tolerance::Exact, Tolerance::Blended, Tolerance::Filtered].map(Tolerance::limit), [0, 1, 2]);
}

#[test]
fn one_alpha_of_one_pixel_counts() {
    let (expected, actual) = (picture(&[]), picture(&[(0, 101), (27, 98)]));
    let found = compare(&expected, &actual, Tolerance::Filtered).unwrap();
    assert_eq!((found.max, found.mean, found.pixels, found.worst), (2, 3.0 / 32.0, 2, uvec2(2, 1)));
    assert_eq!(
        compare(&expected, &actual, Tolerance::Blended).unwrap_err().to_string(),
        "pixel (2, 1) is [100, 100, 100, 98], not [100, 100, 100, 100]: off by 2 where 1 is allowed; 2 pixels differ"
    );
    let map = difference_image(&expected, &actual, Tolerance::Blended);
    assert_eq!(
        [map.pixel(0, 0), map.pixel(1, 0), map.pixel(2, 1)],
        [[255, 255, 0, 255], [25, 25, 25, 255], [255, 0, 0, 255]]
    );
}

#[test]
fn a_bias_and_another_size_are_mismatches() {
    let biased = Image::from_premultiplied(4, 2, vec![99; 32]).unwrap();
    assert!(matches!(compare(&picture(&[]), &biased, Tolerance::Blended), Err(Mismatch::Mean { .. })));
    let turned = Image::from_premultiplied(2, 4, vec![100; 32]).unwrap();
    assert!(matches!(compare(&picture(&[]), &turned, Tolerance::Filtered), Err(Mismatch::Size { .. })));
    assert_eq!(difference_image(&picture(&[]), &turned, Tolerance::Exact).size(), uvec2(4, 4));
}
