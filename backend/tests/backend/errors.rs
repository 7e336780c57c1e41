use std::iter::repeat_n;

use verbatick_backend::{DrawError, FeatureLevel, MAX_COMMANDS, Preparer};
use verbatick_draw::{Clip, Color, Command, DrawList, ImageId, Images, Line, PassKind, Shape, Sprite, Text};
use verbatick_math::{Affine2, Rect, Vec2, uvec2, vec2};

use crate::{SIZE, list_of};

const SQUARE: Rect = Rect::new(0.0, 0.0, 8.0, 8.0);

fn error_of(list: &DrawList) -> Option<DrawError> {
    Preparer::new().prepare(list, &Images::new(), SIZE).err()
}

#[test]
fn every_non_finite_number_is_named_even_where_nothing_shows() {
    for bad in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY] {
        let (rect, point, moved) = (Rect::new(0.0, 0.0, 8.0, bad), vec2(bad, 0.0), Affine2::from_scale(vec2(1.0, bad)));
        let (sprite, shape) = (Sprite::new(ImageId::of("a"), SQUARE), Shape::rect(SQUARE, Color::TRANSPARENT));
        let line = |from, to, width| Line::new(from, to, width, Color::RED);
        let commands: [(&str, Command); 15] = [
            ("sprite", Sprite::new(sprite.image, rect).into()),
            ("sprite", sprite.source(rect).into()),
            ("sprite", sprite.transform(moved).into()),
            ("shape", Shape::rect(rect, Color::RED).into()),
            ("shape", Shape::rounded_rect(SQUARE, bad, Color::RED).into()),
            ("shape", shape.outline(bad).into()),
            ("shape", shape.transform(moved).into()),
            ("line", line(point, Vec2::ONE, 1.0).into()),
            ("line", line(Vec2::ONE, point, 1.0).into()),
            ("line", line(Vec2::ZERO, Vec2::ONE, bad).into()),
            ("line", line(Vec2::ZERO, Vec2::ONE, 1.0).transform(moved).into()),
            ("text", Text::new("", point, 8.0).into()),
            ("text", Text::new("", Vec2::ZERO, bad).into()),
            ("text", Text::new("", Vec2::ZERO, 8.0).transform(moved).into()),
            ("clip", Clip::rect(rect).into()),
        ];
        for (kind, command) in commands {
            let list = list_of([Clip::rect(Rect::default()).into(), command, Command::PopClip]);
            assert_eq!(error_of(&list), Some(DrawError::NonFiniteGeometry { pass: 0, command: 1, kind }));
        }
        let mut list = list_of([shape]);
        list.add_pass(PassKind::Ui, moved);
        assert_eq!(error_of(&list), Some(DrawError::NonFiniteCamera { pass: 1 }));
    }
}

#[test]
fn clips_must_balance_within_a_pass() {
    let (push, pop) = (Command::from(Clip::rect(SQUARE)), Command::PopClip);
    let unbalanced = |command| Some(DrawError::Unbalanced { pass: 0, command, kind: "clip" });
    assert_eq!(error_of(&list_of([push.clone(), pop.clone(), pop.clone()])), unbalanced(2));
    let mut list = list_of([push.clone(), push.clone(), pop.clone()]);
    list.add_pass(PassKind::Ui, Affine2::IDENTITY).pop_clip();
    assert_eq!(error_of(&list), unbalanced(0));

    let nested = |depth| error_of(&list_of(repeat_n(push.clone(), depth).chain(repeat_n(pop.clone(), depth))));
    assert_eq!((nested(64), nested(65)), (None, Some(DrawError::TooDeep { pass: 0, command: 64 })));
}

#[test]
fn sizes_and_counts_are_limited() {
    let (mut preparer, list, images) = (Preparer::new(), list_of([Shape::rect(SQUARE, Color::RED)]), Images::new());
    let too_wide = preparer.prepare(&list, &images, uvec2(16_385, 1)).err();
    assert_eq!(too_wide, Some(DrawError::OutputSize { width: 16_385, height: 1 }));
    for side in [0.0, -1.0, f32::NAN, f32::INFINITY] {
        assert!(matches!(error_of(&DrawList::new(vec2(4.0, side), Color::RED)), Some(DrawError::ViewSize { .. })));
    }
    let count = MAX_COMMANDS + 1;
    assert_eq!(error_of(&list_of(repeat_n(Command::PopClip, count))), Some(DrawError::TooManyCommands { count }));
}

#[test]
fn a_minimised_window_gets_an_empty_frame_and_then_goes_on() {
    let (mut preparer, list, images) = (Preparer::new(), list_of([Shape::rect(SQUARE, Color::RED)]), Images::new());
    for size in [uvec2(0, 0), uvec2(0, 9), uvec2(9, 0)] {
        let frame = preparer.prepare(&list, &images, size).unwrap();
        assert!(frame.is_empty() && frame.quads().is_empty());
        assert_eq!(frame.check(FeatureLevel::QUADS), Err(DrawError::OutputSize { width: size.x, height: size.y }));
    }
    assert_eq!(preparer.prepare(&list, &images, SIZE).unwrap().quads().len(), 1);
}

#[test]
fn a_frame_of_too_many_huge_glyphs_is_refused() {
    let mut list = list_of(repeat_n(Text::new("l", vec2(-3000.0, -15_000.0), 20_000.0), 100));
    list.view_size = vec2(4096.0, 4096.0);
    let error = Preparer::new().prepare(&list, &Images::new(), uvec2(4096, 4096)).err();
    assert!(matches!(error, Some(DrawError::FrameTooLarge { pass: 0, .. })), "{error:?}");
}
