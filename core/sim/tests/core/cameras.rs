use verbatick_core::*;
use verbatick_draw::{Color, ImageId, PassKind, Presentation};
use verbatick_ecs::Query;
use verbatick_math::{Rect, Vec2, uvec2, vec2};

use crate::drawing::{numbered, outline_of, placed};
use crate::{assert_near, blank, run, start};

#[test]
fn each_player_looks_through_their_own_camera() {
    let mut sim = start(blank().players(3));
    sim.world_mut().spawn((Transform::at(vec2(10.0, 0.0)), Sprite::solid(Color::RED, vec2(2.0, 2.0))));
    sim.world_mut().spawn((Camera::default(),));
    sim.world_mut().spawn((Camera::default().for_player(1).with_zoom(2.0), Transform::at(vec2(10.0, 0.0))));
    run(&mut sim, 1);
    let mut frames = FrameBuilder::new(&sim);
    let corners = [0, 1, 2].map(|player| placed(&frames.build(&sim, player, 1.0).unwrap())[0].0);
    assert_eq!(corners, [vec2(169.0, 89.0), vec2(158.0, 88.0), vec2(169.0, 89.0)]);
    assert_eq!(View::of(sim.world()).to_world_for(1, vec2(180.0, 90.0)), vec2(20.0, 0.0));
}

#[test]
fn cameras_fill_viewports_and_images_with_their_own_layers() {
    fn paint(canvas: &mut Canvas) {
        canvas.ui().sprite(Vec2::ZERO, &Sprite::new("monitor"));
        canvas.target("sketch", uvec2(8, 8)).circle(Vec2::ZERO, 1.0);
        canvas.world().layer(2).line(Vec2::ZERO, Vec2::ONE, 1.0);
    }

    let mut sim = start(blank().draw(paint));
    let world = sim.world_mut();
    world.spawn((Transform::IDENTITY, numbered(0)));
    world.spawn((Transform::at(vec2(500.0, 0.0)), numbered(1).with_layer(1)));
    world.spawn((Camera::default().with_viewport(Rect::new(0.0, 0.0, 0.5, 1.0)),));
    world.spawn((Camera::default().with_viewport(Rect::new(0.5, 0.0, 0.5, 1.0)), Transform::at(vec2(500.0, 0.0))));
    world.spawn((Camera::default().into_image("monitor", uvec2(40, 30)).with_layers(0..=1),));
    run(&mut sim, 1);

    let list = FrameBuilder::new(&sim).build(&sim, 0, 1.0).unwrap();
    let shown: Vec<_> =
        list.passes.iter().zip(outline_of(&list)).filter(|(pass, _)| !pass.commands.is_empty()).collect();
    let shown: Vec<_> = shown
        .iter()
        .map(|(pass, (_, commands))| (pass.target.map(|target| target.image), pass.viewport, &**commands))
        .collect();
    let half = |x| Some(Rect::new(x, 0.0, 160.0, 180.0));
    let expected = [
        (Some(ImageId::of("sketch")), None, "Shape"),
        (Some(ImageId::of("monitor")), None, "sprite0"),
        (None, half(0.0), "sprite0 Line"),
        (None, half(160.0), "Shape"),
        (None, half(160.0), "sprite1 Line"),
        (None, None, "sprite255"),
    ];
    assert_eq!((&shown[..], list.passes.last().unwrap().kind), (&expected[..], PassKind::Ui));
    assert_eq!(placed(&list).last().unwrap().1, vec2(20.0, 15.0), "a sprite has the size of the camera's image");

    let view = View::of(sim.world());
    assert_eq!([80.0, 250.0].map(|x| view.to_world(vec2(x, 90.0))), [Vec2::ZERO, vec2(510.0, 0.0)]);
    assert_eq!(view.to_view(Vec2::ZERO), vec2(80.0, 90.0));
}

#[test]
fn a_pixel_art_camera_keeps_a_slow_target_still_and_the_scenery_on_whole_pixels() {
    fn creep(sprites: Query<(&mut Transform, &Sprite)>) {
        sprites.into_iter().filter(|(_, sprite)| sprite.tint.r == 1).for_each(|(at, _)| at.position.x += 0.3);
    }

    for lag in [0.0, 0.2] {
        let mut sim = start(blank().display(DisplaySettings::PIXEL_ART).system(creep));
        let target = sim.world_mut().spawn((Transform::IDENTITY, numbered(1).with_anchor(Vec2::ZERO)));
        sim.world_mut().spawn((Transform::at(vec2(100.4, 0.0)), numbered(2).with_anchor(Vec2::ZERO)));
        sim.world_mut().spawn((Camera::following(target).with_lag(lag).with_pixel_snap(),));
        run(&mut sim, 200);
        let (mut frames, mut seen) = (FrameBuilder::new(&sim), Vec::new());
        for _ in 0..100 {
            run(&mut sim, 1);
            for fraction in [0.3, 0.7, 1.0] {
                let corners = placed(&frames.build(&sim, 0, fraction).unwrap());
                seen.push((corners[0].0.x, corners[1].0.x));
            }
        }
        assert!(seen.iter().all(|(target, scenery)| *target == seen[0].0 && scenery.fract() == 0.0), "{seen:?}");
        assert!(seen.is_sorted_by(|a, b| a.1 >= b.1) && (seen[0].1 - seen[299].1 - 30.0).abs() <= 1.0, "{seen:?}");
    }
}

#[test]
fn an_expanded_view_takes_the_windows_shape_and_is_part_of_the_state() {
    let design = vec2(320.0, 180.0);
    let (smooth, whole) = (DisplaySettings::new(Presentation::default()), DisplaySettings::PIXEL_ART);
    for (display, window, expected) in [
        (smooth, uvec2(1000, 360), design),
        (smooth.expanding(), uvec2(1000, 360), vec2(500.0, 180.0)),
        (smooth.expanding(), uvec2(640, 480), vec2(320.0, 240.0)),
        (whole.expanding(), uvec2(1000, 600), vec2(333.3125, 200.0)),
        (smooth.expanding(), uvec2(9000, 1), vec2(1280.0, 180.0)),
    ] {
        assert_near(display.view_size(design, window), expected, 0.07);
    }

    let mut sim = start(blank());
    sim.world_mut().spawn((Camera::default().with_bounds(Rect::new(0.0, 0.0, 900.0, 900.0)),));
    let (before, mut input) = (sim.snapshot(), TickInput::idle());
    input.set_view_size(Some(vec2(500.0, 180.0)));
    sim.step(&input).unwrap();
    run(&mut sim, 1);
    assert_eq!(View::of(sim.world()).to_world(vec2(500.0, 0.0)), vec2(500.0, 0.0));
    assert_eq!(FrameBuilder::new(&sim).build(&sim, 0, 1.0).unwrap().view_size, vec2(500.0, 180.0));
    sim.restore(&before);
    assert_eq!(sim.view_size(), design);
}

#[test]
fn a_camera_does_not_see_its_own_image_and_a_frame_forgets_the_targets_of_the_last() {
    let mut sim = start(blank().draw(|canvas: &mut Canvas| _ = canvas.target("sketch", uvec2(8, 8))));
    for name in ["monitor", "sketch"] {
        sim.world_mut().spawn((Transform::IDENTITY, Sprite::new(name)));
    }
    sim.world_mut().spawn((Camera::default().into_image("monitor", uvec2(40, 30)),));
    run(&mut sim, 1);
    let mut frames = FrameBuilder::new(&sim);
    let list = frames.build(&sim, 0, 1.0).unwrap();
    let sprites: Vec<_> = list.passes.iter().map(|pass| pass.commands.len()).filter(|count| *count > 0).collect();
    assert_eq!(sprites, [1, 2]);
    assert_eq!(frames.build(&sim, 0, 1.0).unwrap(), list);
}

#[test]
fn a_viewport_keeps_its_offset_and_one_in_pixels_is_refused() {
    let mut sim = start(blank());
    let shifted = Camera::default().with_viewport(Rect::new(0.5, 0.0, 1.0, 1.0));
    let camera = sim.world_mut().spawn((shifted, numbered(0)));
    run(&mut sim, 1);
    let list = FrameBuilder::new(&sim).build(&sim, 0, 1.0).unwrap();
    assert_eq!(list.passes[0].viewport, Some(Rect::new(160.0, 0.0, 320.0, 180.0)));
    sim.world_mut().get_mut::<Camera>(camera).unwrap().output = CameraOutput::Viewport(Rect::new(0.0, 0.0, 80.0, 60.0));
    assert!(crate::failure_of_next_tick(&mut sim).contains("from 0 to 1"));
}

#[test]
fn a_presentation_that_is_asked_for_is_state() {
    let ask = |mut commands: verbatick_ecs::Commands| commands.send(WindowRequest::Present(Presentation::PIXEL_ART));
    let mut sim = start(blank().system(ask));
    let (before, mut frames) = (sim.snapshot(), FrameBuilder::new(&sim));
    run(&mut sim, 1);
    assert_eq!(frames.build(&sim, 0, 1.0).unwrap().presentation, Presentation::PIXEL_ART);
    sim.restore(&before);
    assert_eq!(frames.build(&sim, 0, 1.0).unwrap().presentation, Presentation::default());
}

#[test]
fn overlay_text_stands_where_its_own_transform_puts_it() {
    fn label(canvas: &mut Canvas) {
        let place = Transform::at(vec2(30.0, 40.0)).to_affine();
        canvas.overlay().draw(verbatick_draw::Text::new("A", Vec2::ONE, 8.0).transform(place));
    }
    let sim = start(blank().draw(label));
    let list = FrameBuilder::new(&sim).build(&sim, 0, 1.0).unwrap();
    let [verbatick_draw::Command::Text(text)] = &list.passes[0].commands[..] else { panic!("{list:?}") };
    assert_eq!(text.transform.transform_point2(text.position), vec2(31.0, 41.0));
}
