use verbatick_core::*;
use verbatick_draw::{Color, ImageId, PassKind, Presentation};
use verbatick_ecs::{Entity, Query};
use verbatick_math::{Affine2, Rect, Rng, Vec2, uvec2, vec2};

use crate::drawing::{numbered, outline_of, placed};
use crate::{assert_near, assert_survives_any_restore, blank, run, start};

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
        sim.world_mut().spawn((Camera::following(target).with_lag(lag).pixel_snap(),));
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

/// A camera on a target that goes right at `speed` units a tick, with a sprite on the target and one at the origin.
fn chase(speed: f32, camera: impl FnOnce(Camera) -> Camera) -> (Sim, Entity) {
    let mut sim = start(blank().display(DisplaySettings::PIXEL_ART));
    let walk = Tween::by(Field::X, speed * 600.0, 10.0);
    let target = sim.world_mut().spawn((Transform::IDENTITY, numbered(1).with_anchor(Vec2::ZERO), walk.delay(0.05)));
    sim.world_mut().spawn((Transform::IDENTITY, numbered(2).with_anchor(Vec2::ZERO)));
    let camera = sim.world_mut().spawn((camera(Camera::following(target)),));
    run(&mut sim, 3);
    (sim, camera)
}

fn centre(sim: &Sim, camera: Entity) -> Vec2 {
    sim.world().get::<Transform>(camera).unwrap().position
}

fn picture(sim: &Sim, fraction: f32) -> Affine2 {
    FrameBuilder::new(sim).build(sim, 0, fraction).unwrap().passes[0].transform
}

#[test]
fn a_camera_waits_for_the_edge_of_its_dead_zone_and_then_keeps_pixels_steady() {
    let (mut sim, camera) = chase(0.3, |camera| camera.with_dead_zone(vec2(25.0, 10.0)).pixel_snap());
    run(&mut sim, 40);
    assert_eq!(centre(&sim, camera), Vec2::ZERO);
    run(&mut sim, 60);
    assert_near(centre(&sim, camera), vec2(17.5, 0.0), 1e-3);
    for _ in 0..60 {
        run(&mut sim, 1);
        assert_eq!(placed(&FrameBuilder::new(&sim).build(&sim, 0, 0.4).unwrap())[0].0.x, 172.0);
    }
}

#[test]
fn a_camera_eases_into_looking_ahead_and_keeps_its_target_in_sight() {
    let (mut sim, camera) = chase(1.0, |camera| camera.with_look_ahead(vec2(0.5, 0.0)));
    run(&mut sim, 18);
    assert_near(centre(&sim, camera), vec2(18.0 + 30.0 * 0.6321, 0.0), 0.01);
    run(&mut sim, 282);
    assert_near(centre(&sim, camera), vec2(330.0, 0.0), 0.01);
    let (mut sim, camera) = chase(10.0, |camera| camera.with_look_ahead(Vec2::ONE));
    run(&mut sim, 300);
    assert_near(centre(&sim, camera), vec2(3000.0 + 320.0 / 3.0, 0.0), 0.01);
}

#[test]
fn zoom_and_rotation_glide_between_ticks_and_stay_in_bounds() {
    let bounds = Rect::new(0.0, 0.0, 2000.0, 2000.0);
    let (mut sim, camera) = chase(0.0, |camera| camera.with_bounds(bounds));
    for (zoom, angle, width) in [(2.0, 0.0, 240.0), (2.0, 1.0, 160.0)] {
        sim.world_mut().get_mut::<Camera>(camera).unwrap().zoom = zoom;
        sim.world_mut().get_mut::<Transform>(camera).unwrap().angle = angle;
        run(&mut sim, 1);
        let to_world = picture(&sim, 0.5).inverse();
        assert_near(to_world.transform_vector2(vec2(320.0, 0.0)), Vec2::from_angle(angle / 2.0) * width, 0.01);
        for corner in [Vec2::ZERO, vec2(320.0, 0.0), vec2(0.0, 180.0), vec2(320.0, 180.0)] {
            assert!(bounds.grown(0.01).contains(to_world.transform_point2(corner)), "{corner}");
        }
    }
}

#[test]
fn a_shake_moves_only_the_picture_holds_in_a_pause_and_dies_away() {
    for snap in [false, true] {
        let (mut sim, camera) = chase(0.0, |camera| if snap { camera.pixel_snap() } else { camera });
        let (rest, rng) = (picture(&sim, 1.0), sim.world().resource::<Rng>().clone());
        sim.world_mut().get_mut::<Camera>(camera).unwrap().shake(1.0);
        let mut furthest = 0.0;
        for _ in 0..10 {
            let before = picture(&sim, 1.0);
            run(&mut sim, 1);
            assert!(picture(&sim, 0.0).abs_diff_eq(before, 1e-3), "it does not jump at a tick");
            let moved = picture(&sim, 0.5).transform_point2(Vec2::ZERO) - vec2(160.0, 90.0);
            assert!(!snap || (moved == moved.round() && picture(&sim, 0.5).matrix2 == rest.matrix2));
            furthest = verbatick_math::max(furthest, moved.length());
            assert_eq!(View::of(sim.world()).to_world(vec2(160.0, 90.0)), Vec2::ZERO);
        }
        assert!((3.0..15.3).contains(&furthest), "{furthest}");
        let held = picture(&sim, 1.0);
        sim.world_mut().set_paused(true);
        run(&mut sim, 5);
        assert!(picture(&sim, 0.3).abs_diff_eq(held, 1e-4) && picture(&sim, 0.3) == picture(&sim, 0.9));
        sim.world_mut().set_paused(false);
        run(&mut sim, 33);
        assert_eq!((picture(&sim, 0.5), sim.world().resource::<Rng>()), (rest, &rng));
    }
}

#[test]
fn a_lively_camera_survives_any_restore() {
    fn build(mut commands: verbatick_ecs::Commands) {
        let target = commands.spawn((Transform::IDENTITY, numbered(1), Tween::by(Field::X, 40.0, 0.15)));
        let mut camera = Camera::following(target).with_lag(0.1).with_dead_zone(Vec2::ONE).with_look_ahead(Vec2::ONE);
        camera.shake(0.8);
        commands.spawn((camera, Tween::to(Field::ZOOM, 0.5, 0.3).with(Tween::to(Field::ANGLE, 0.4, 0.3))));
    }
    assert_survives_any_restore(&blank().startup(build), 12);
}
