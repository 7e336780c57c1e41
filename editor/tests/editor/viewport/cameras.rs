use std::sync::atomic::{AtomicU32, Ordering};

use verbatick_core::{Camera, Canvas, DisplaySettings, Key, MouseButton, Transform};
use verbatick_draw::Image;
use verbatick_ecs::{Commands, ResMut};
use verbatick_editor::{Driver, Input};
use verbatick_math::{Rect, Vec2, uvec2, vec2};

use super::{InWorld, WORKSHOP, edit_hills, hills, selected, workshop};
use crate::pictures::{golden_image, picture};
use crate::yard::{Yard, edit, position, select};

const RED: [u8; 4] = [255, 0, 0, 255];

/// The box around the pixels of the sprite `over`, in a part of the window.
fn red_pixels(driver: &mut Driver, part: Rect) -> Rect {
    let (image, min, max) = (picture(driver), part.min.as_uvec2(), part.max.as_uvec2());
    let all = (min.y..max.y).flat_map(|y| (min.x..max.x).map(move |x| uvec2(x, y)));
    let red = all.filter(|at| image.pixel(at.x, at.y) == RED);
    red.map(|at| Rect { min: at.as_vec2(), max: at.as_vec2() + 1.0 }).reduce(Rect::union).unwrap()
}

/// The picture, `pixel_of` and picking agree on where the sprite's edges are.
#[track_caller]
fn check_edges(driver: &mut Driver) {
    driver.tap(Key::Escape).send(Input::Pointer(None)).wait(1);
    let (min, max) = (driver.pixel_of(vec2(50.0, 40.0)), driver.pixel_of(vec2(90.0, 80.0)));
    let drawn = red_pixels(driver, Rect { min, max }.grown(8.0));
    assert!(drawn.min.abs_diff_eq(min, 0.51) && drawn.max.abs_diff_eq(max, 0.51), "{drawn:?} {min} {max}");
    assert_eq!(selected(driver.click_at(drawn.min + 1.0)), ["over"]);
    assert_eq!(selected(driver.tap(Key::Escape).click_at(drawn.min - 1.0)), [""; 0]);
}

#[test]
fn picking_and_the_picture_agree_whatever_the_window_the_scale_and_the_panels() {
    for (pixels, scale) in [(uvec2(1280, 800), 1.0), (uvec2(1501, 913), 1.25), (uvec2(1800, 1100), 2.0)] {
        let (_yard, mut driver) = workshop();
        driver.editor.fit(pixels, scale);
        driver.wait(3).click("Grid");
        check_edges(&mut driver);

        let before = driver.find("viewport");
        let edge = vec2(before.min.x, before.center().y);
        driver.drag(edge, edge + vec2(53.0, 0.0) * scale);
        assert!(driver.find("viewport").min.x > before.min.x + 40.0);
        check_edges(&mut driver);

        driver.click("Step");
        check_edges(&mut driver);

        let corner = driver.click_on(60.0, 50.0).find("handle top left").center();
        assert!(corner.distance(driver.pixel_of(vec2(50.0, 40.0)) - 6.0 * scale) < 0.01);
    }
}

#[test]
fn the_wheel_zooms_about_the_pointer_and_other_buttons_pan() {
    let (_yard, mut driver) = workshop();
    let (held, other) = (vec2(70.0, 60.0), vec2(170.0, 60.0));
    let (at, apart) = (driver.pixel_of(held), driver.pixel_of(other).x - driver.pixel_of(held).x);
    driver.click("Grid").point_at(at).send(Input::Wheel(vec2(0.0, -4.0)));
    assert!(driver.pixel_of(held).distance(at) < 0.01);
    assert!((driver.pixel_of(other).x - at.x - 2.0 * apart).abs() < 0.01);

    driver.drag_with(MouseButton::Middle, at, at + vec2(30.0, 10.0));
    driver.drag_with(MouseButton::Right, at, at + vec2(5.0, 20.0));
    driver.hold(Key::Space).drag(at, at + vec2(10.0, 10.0)).release(Key::Space);
    assert!(driver.pixel_of(held).distance(at + vec2(45.0, 40.0)) < 0.01);
    assert_eq!(position(&driver, "over"), held);
    check_edges(&mut driver);

    driver.click("zoom");
    assert!((driver.pixel_of(other).x - driver.pixel_of(held).x - 100.0).abs() < 0.01);
}

#[test]
fn f_frames_the_selection_or_the_level() {
    let (_yard, mut driver) = workshop();
    let (area, opening) = (driver.find("viewport"), driver.pixel_of(Vec2::ZERO));
    assert!(area.contains(opening) && area.contains(driver.pixel_of(vec2(640.0, 360.0))));
    select(&mut driver, "exit");
    assert!(driver.tap(Key::F).pixel_of(vec2(580.0, 290.0)).distance(area.center()) < 1.0);
    assert_eq!(driver.tap(Key::Escape).tap(Key::F).pixel_of(Vec2::ZERO), opening);
}

#[test]
fn a_game_is_played_through_its_own_camera_and_has_the_pointer_there() {
    fn look(mut commands: Commands) {
        commands.spawn((Camera::default().with_zoom(2.0), Transform::at(vec2(170.0, 100.0))));
    }
    fn note_pointer(input: verbatick_core::Input, mut seen: ResMut<Option<Vec2>>) {
        *seen = input.pointer();
    }

    for display in [DisplaySettings::default(), DisplaySettings::PIXEL_ART] {
        let yard = Yard::with_level(WORKSHOP);
        let game =
            yard.game().display(display).pointer().startup(look).resource::<Option<Vec2>>("seen").system(note_pointer);
        let mut driver = edit(game);
        driver.editor.fit(uvec2(2000, 1400), 1.25);
        let area = driver.wait(3).click("Play").find("viewport");
        let view = Rect { min: driver.pixel_of(vec2(10.0, 10.0)), max: driver.pixel_of(vec2(330.0, 190.0)) };
        let width = if display == DisplaySettings::PIXEL_ART { 1280.0 } else { area.width() };
        assert!(view.center().distance(area.center()) < 1.5 && (view.width() - width).abs() < 1.0, "{view:?} {area:?}");

        let seen = |driver: &mut Driver| *driver.wait(2).world().resource::<Option<Vec2>>();
        assert!(seen(driver.click_on(60.0, 50.0)).unwrap().distance(vec2(100.0, 80.0)) < 0.1);
        assert_eq!((seen(driver.point_at(view.min - vec2(-9.0, 3.0))), driver.selected()), (None, vec![]));
        check_edges(driver.click("Pause"));

        driver.click("Game camera").click("Play");
        assert_eq!(seen(driver.click_on(60.0, 50.0)), None);
        assert_eq!(selected(&driver), ["over"]);
    }
}

#[test]
fn an_idle_frame_does_not_go_through_the_world_again() {
    static RUNS: AtomicU32 = AtomicU32::new(0);
    fn count(_: &mut Canvas) {
        RUNS.fetch_add(1, Ordering::Relaxed);
    }
    fn count_gizmo(_: &mut verbatick_core::Gizmos) {
        RUNS.fetch_add(1, Ordering::Relaxed);
    }

    let yard = Yard::new();
    let mut driver = edit(yard.game().draw(count).gizmo(count_gizmo));
    let runs = |driver: &mut Driver| {
        (0..5).for_each(|_| _ = driver.wait(1).editor.draw());
        RUNS.swap(0, Ordering::Relaxed)
    };
    assert!(runs(driver.click_on(400.0, 96.0)) > 0);
    assert_eq!(runs(&mut driver), 0);
    assert_eq!(runs(driver.tap(Key::Left)), 2);
}

#[test]
fn the_platformers_level_has_its_outlines_paths_and_preview() {
    let yard = hills();
    let mut driver = edit_hills(&yard);
    select(&mut driver, "ferry");
    driver.tap(Key::F);
    driver.point_at(driver.pixel_of(vec2(1700.0, 648.0))).send(Input::Wheel(vec2(0.0, 2.0))).wait(30);
    driver.click("prefab flag");
    driver.point_at(driver.pixel_of(vec2(1700.0, 480.0)));
    let (window, area) = (picture(&mut driver), driver.find("viewport"));
    let part = Image::from_fn(area.max.x as u32, area.max.y as u32 - 34, |x, y| window.pixel(x, y + 34).into());
    golden_image(&part.unwrap(), "viewport");
}

#[test]
fn no_zoom_and_no_edit_makes_a_picture_that_cannot_be_drawn() {
    let yard = Yard::with_level(&WORKSHOP.replace(r#""components": {}"#, r#""components": {"camera": {}}"#));
    let mut driver = yard.edit();
    driver.editor.fit(uvec2(900, 600), 1.0);
    driver.wait(2).shortcut('a').point_at(Vec2::new(400.0, 300.0));
    for notches in [-200.0, 200.0] {
        picture(driver.send(Input::Wheel(vec2(0.0, notches))));
    }
    driver.tap(Key::F);
    for (field, value) in [("transform.scale.x", "0"), ("transform.scale.x", "1e38"), ("transform.position.x", "3e38")]
    {
        select(&mut driver, "over");
        picture(driver.enter(field, value));
        picture(driver.tap(Key::F));
        assert!(driver.sees("unsaved"));
        driver.shortcut('z').tap(Key::F);
    }
    select(driver.click("Game camera"), "start");
    driver.editor.fit(uvec2(900, 1000), 1.0);
    picture(driver.wait(2).enter("camera.zoom", "0"));
    assert!(driver.pixel_of(Vec2::ZERO).is_finite());
}

#[test]
fn a_turned_camera_in_a_part_of_the_view_is_picked_through() {
    fn look(mut commands: Commands) {
        let camera = Camera::default().with_bounds(Rect::centered(Vec2::ZERO, Vec2::splat(5e3)));
        let camera = camera.with_viewport(Rect::new(0.5, 0.25, 0.5, 0.75));
        commands.spawn((camera, Transform::at(vec2(120.0, 100.0)).with_angle(0.7)));
    }

    let yard = Yard::with_level(WORKSHOP);
    let mut driver = edit(yard.game().startup(look));
    let at = driver.click("Game camera").pixel_of(vec2(53.0, 43.0));
    assert!(at.x > driver.find("viewport").center().x);
    assert_eq!(picture(&mut driver).pixel(at.x as u32, at.y as u32), RED);
    assert_eq!(position(driver.drag_from(vec2(53.0, 43.0), vec2(20.0, 5.0)), "over"), vec2(90.0, 65.0));
}
