use verbatick_backend::{Frame, Paint, PixelRect, Preparer};
use verbatick_draw::{Align, Images, Text};
use verbatick_math::vec2;

use crate::{SIZE, list_of};

fn glyphs(frame: &Frame) -> Vec<(PixelRect, Vec<u8>)> {
    let mask_of = |paint| match paint {
        Paint::Mask(paint) => frame.masks()[paint.mask as usize].coverage().to_vec(),
        other => panic!("{other:?}"),
    };
    frame.quads().iter().map(|quad| (quad.bounds, mask_of(quad.paint))).collect()
}

#[test]
fn a_glyph_is_rasterised_once() {
    let (mut preparer, list) = (Preparer::new(), list_of([Text::new("o\no\no", vec2(0.0, 0.0), 16.0)]));
    let mut mask_ids = || {
        let frame = preparer.prepare(&list, &Images::new(), SIZE).unwrap();
        assert_eq!((frame.quads().len(), frame.masks().len()), (3, 1));
        frame.masks()[0].id()
    };
    assert_eq!(mask_ids(), mask_ids());
}

#[test]
fn the_caches_stay_bounded_and_change_nothing() {
    let (mut preparer, images) = (Preparer::new(), Images::new());
    let mut sizes = Vec::new();
    for step in 0..150 {
        let align = [Align::Left, Align::Center, Align::Right][step % 3];
        let list = list_of([
            Text::new("W", vec2(0.0, -300.0), 700.0 + step as f32),
            Text::new(format!("tick {step}"), vec2(step as f32 * 0.37, 4.0), 14.0),
            Text::new("same", vec2(100.0, 40.0), 14.0).align(align),
        ]);
        let warm = glyphs(preparer.prepare(&list, &images, SIZE).unwrap());
        assert!(warm == glyphs(Preparer::new().prepare(&list, &images, SIZE).unwrap()), "step {step}");
        sizes.push(preparer.cached_bytes());
    }
    assert!(sizes.iter().all(|bytes| *bytes <= 20 << 20));
    assert!(sizes.windows(2).filter(|pair| pair[1] < pair[0]).count() >= 2, "they overflowed more than once");
}

#[test]
fn what_is_no_longer_drawn_leaves_the_caches() {
    let cached_after = |stretches: &[(u32, &str)]| {
        let (mut preparer, images) = (Preparer::new(), Images::new());
        for (frames, text) in stretches {
            let list = list_of([Text::new(*text, vec2(0.0, 0.0), 14.0)]);
            (0..*frames).for_each(|_| _ = preparer.prepare(&list, &images, SIZE).unwrap());
        }
        preparer.cached_bytes()
    };
    let with_passing_text = |frames| cached_after(&[(1, "only for a while"), (frames, "same")]);
    let steady = |frames| cached_after(&[(frames, "same")]);
    assert!(with_passing_text(290) > steady(290));
    assert_eq!(with_passing_text(340), steady(340));
    assert!(steady(340) > 0);
}
