use verbatick_draw::{Align, Color, Command, DrawList, Filter, ImageId, Line, PassKind, Shape, Sprite, Text, Viewport};
use verbatick_math::{Affine2, Rect, Vec2, uvec2, vec2};

#[test]
fn a_command_stays_small() {
    assert!(size_of::<Command>() <= 88, "{} bytes", size_of::<Command>());
}

#[test]
fn a_list_survives_json_and_bincode() {
    let rect = Rect::new(1.0, 2.0, 3.0, 4.1);
    let mut list = DrawList::new(vec2(320.0, 180.0), Color::SKY_BLUE);
    list.add_pass(PassKind::WorldOverlay, Affine2::from_angle(0.3))
        .push_clip(rect)
        .push(Sprite::new(ImageId::of("coin.png"), rect).source(rect).filter(Filter::Bilinear))
        .push(Shape::circle(Vec2::ONE, 2.0, Color::RED).outline(0.5))
        .push(Line::new(Vec2::ZERO, Vec2::ONE, 2.0, Color::RED))
        .push(Text::new("a\n\"b\"", Vec2::ONE, 9.0).align(Align::Right))
        .pop_clip();

    assert_eq!(serde_json::from_str::<DrawList>(&serde_json::to_string(&list).unwrap()).unwrap(), list);
    let bytes = bincode::serde::encode_to_vec(&list, bincode::config::legacy()).unwrap();
    assert_eq!(bincode::serde::decode_from_slice(&bytes, bincode::config::legacy()).unwrap(), (list, bytes.len()));
}

#[test]
fn a_viewport_centres_the_view_on_whole_pixels() {
    let viewport = Viewport::new(vec2(320.0, 180.0), uvec2(640, 481), Default::default());
    assert_eq!((viewport.rect(), viewport.scale()), (Rect::new(0.0, 60.0, 640.0, 360.0), 2.0));
    assert_eq!(viewport.to_view(vec2(100.0, 50.0)), vec2(50.0, -5.0));
    assert_eq!(viewport.to_output(vec2(320.0, 180.0)), vec2(640.0, 420.0));
    assert_eq!(
        Viewport::new(vec2(320.0, 180.0), uvec2(1000, 270), Default::default()).rect(),
        Rect::new(260.0, 0.0, 480.0, 270.0)
    );
}

#[test]
fn a_viewport_without_area_keeps_points_finite() {
    for (view, output) in [(vec2(320.0, 180.0), uvec2(0, 0)), (Vec2::ZERO, uvec2(9, 9)), (Vec2::NAN, uvec2(9, 9))] {
        let viewport = Viewport::new(view, output, Default::default());
        assert!(viewport.rect().is_empty());
        assert_eq!(viewport.to_view(vec2(3.0, 4.0)), vec2(3.0, 4.0));
    }
}
