//! The maths crate, through its public API.

use std::f32::consts::PI;

use verbatick_math::*;

#[test]
fn random_bits_are_those_of_splitmix64() {
    let mut rng = Rng::new(0);
    assert_eq!([rng.next_u64(), rng.next_u64()], [0xe220_a839_7b1d_cdaf, 0x6e78_9e6a_a1b9_65f4]);
}

#[test]
fn ranges_are_filled_evenly_and_never_left() {
    let mut rng = Rng::new(1);
    let mut counts = [0; 5];
    for _ in 0..10_000 {
        counts[(rng.range(-2..=2i32) + 2) as usize] += 1;
        assert_eq!(rng.range(1.0..1.0f32.next_up()), 1.0);
    }
    assert!(counts.iter().all(|count| (1_850..2_150).contains(count)), "{counts:?}");
    assert_eq!(rng.range(4..4), 4);
    assert_eq!(rng.pick::<u8>(&[]), None);
    assert_eq!(rng.clone().range(0..=u64::MAX), rng.next_u64());
}

#[test]
fn a_shuffle_keeps_every_item() {
    let sorted: Vec<u32> = (0..50).collect();
    let mut items = sorted.clone();
    Rng::new(2).shuffle(&mut items);
    assert_ne!(items, sorted);
    items.sort_unstable();
    assert_eq!(items, sorted);
}

#[test]
fn the_sign_of_zero_follows_the_argument_order() {
    assert!(min(0.0, -0.0).is_sign_negative() && min(-0.0, 0.0).is_sign_positive());
    assert!(max(0.0, -0.0).is_sign_negative() && max(-0.0, 0.0).is_sign_positive());
    assert!(clamp(f32::NAN, 0.0, 1.0).is_nan());
}

#[test]
fn values_approach_and_angles_wrap() {
    assert_eq!([approach(0.0, 5.0, 2.0), approach(4.0, 5.0, 2.0), approach(0.0, -5.0, 2.0)], [2.0, 5.0, -2.0]);
    assert!((wrap_angle(3.5 * PI) + 0.5 * PI).abs() < 1e-5);
    assert_eq!(wrap_angle(1.0), 1.0);
}

#[test]
fn rectangles_are_half_open() {
    let rect = Rect::new(0.0, 0.0, 10.0, 10.0);
    assert!(rect.contains(vec2(0.0, 0.0)) && !rect.contains(vec2(10.0, 5.0)));
    assert!(!rect.overlaps(rect.translated(vec2(10.0, 0.0))));
    assert_eq!(rect.intersection(Rect::new(5.0, -5.0, 10.0, 10.0)), Rect::new(5.0, 0.0, 5.0, 5.0));
}
