use verbatick_core::{FromScene, Key, MouseButton, PathFollower, Sprite, Transform};
use verbatick_editor::{Driver, Input};
use verbatick_math::{Vec2, vec2};

use super::{InWorld, edit_hills, get, hills, selected, workshop};
use crate::yard::{hash, position, select};

#[test]
fn a_click_takes_the_topmost_and_the_next_what_is_under_it() {
    let (_yard, mut driver) = workshop();
    for expected in ["over", "under", "over"] {
        assert_eq!(selected(driver.click_on(75.0, 65.0)), [expected]);
    }
    for expected in ["lamp", "bulb"] {
        assert_eq!(selected(driver.click_on(200.0, 300.0)), [expected]);
    }
    assert_eq!(selected(driver.click_on(300.0, 300.0)), [""; 0]);
    for key in [Key::ShiftLeft, Key::ControlLeft] {
        driver.click_on(208.0, 80.0).hold(key).click_on(110.0, 80.0).click_on(300.0, 300.0);
        assert_eq!(selected(&driver), ["under", "slab"]);
        assert_eq!(selected(driver.click_on(208.0, 80.0).release(key)), ["under"]);
    }
}

#[test]
fn what_has_no_picture_is_marked_and_picked_by_its_shape() {
    let (_yard, mut driver) = workshop();
    let area = driver.find("viewport");
    let named_there =
        |name: &str| driver.sights().iter().any(|(text, place)| text == name && area.contains(place.center()));
    assert!(named_there("exit") && named_there("start") && !named_there("slab"));
    for (place, name) in
        [((62.0, 312.0), "start"), ((580.0, 260.0), "exit"), ((560.0, 85.0), "ramp"), ((400.0, 275.0), "hand")]
    {
        assert_eq!(selected(driver.click_on(place.0, place.1)), [name]);
    }
    // Within their bounds, and outside their shapes.
    for place in [(515.0, 50.0), (294.0, 44.0), (415.0, 260.0)] {
        assert_eq!(selected(driver.tap(Key::Escape).click_on(place.0, place.1)), [""; 0]);
    }
}

#[test]
fn a_box_selects_what_it_touches() {
    let (_yard, mut driver) = workshop();
    assert_eq!(selected(driver.drag_from(vec2(250.0, 130.0), vec2(-140.0, -45.0))), ["under", "slab"]);
    driver.hold(Key::ShiftLeft).drag_from(vec2(150.0, 280.0), vec2(80.0, 20.0)).release(Key::ShiftLeft);
    assert_eq!(selected(&driver), ["under", "slab", "lamp"]);
    assert_eq!(driver.shortcut('a').selected().len(), 12);
}

#[test]
fn a_drag_moves_the_selection_in_one_step() {
    let (_yard, mut driver) = workshop();
    let before = hash(&driver);
    driver.drag_from(vec2(250.0, 130.0), vec2(-140.0, -45.0)).drag_from(vec2(208.0, 80.0), vec2(25.2, -14.9));
    assert_eq!([position(&driver, "slab"), position(&driver, "under")], [vec2(233.0, 65.0), vec2(115.0, 55.0)]);
    assert_eq!(hash(driver.shortcut('z')), before);

    driver.hold(Key::ShiftLeft).drag_from(vec2(208.0, 80.0), vec2(9.0, 40.0)).release(Key::ShiftLeft);
    assert_eq!(position(&driver, "slab"), vec2(208.0, 120.0));
}

#[test]
fn a_child_follows_the_pointer_under_a_turned_and_scaled_parent() {
    let (_yard, mut driver) = workshop();
    driver.drag_from(vec2(400.0, 260.0), vec2(30.0, 20.0));
    assert!(position(&driver, "hand").abs_diff_eq(vec2(50.0, -15.0), 1e-4));
}

#[test]
fn a_platform_takes_its_path_along() {
    let (_yard, mut driver) = workshop();
    driver.click_on(80.0, 200.0).drag_from(vec2(80.0, 200.0), vec2(10.0, 30.0));
    assert_eq!(get::<PathFollower>(&driver, "lift").points, [vec2(90.0, 230.0), vec2(250.0, 230.0)]);
    driver.enter("transform.position.x", "100");
    assert_eq!(get::<PathFollower>(&driver, "lift").points, [vec2(100.0, 230.0), vec2(260.0, 230.0)]);
    assert_eq!(position(driver.click("Step"), "lift"), vec2(100.0, 230.0));
}

#[test]
fn escape_cancels_a_drag_in_the_level_and_in_a_run() {
    let (_yard, mut driver) = workshop();
    let cancel = |driver: &mut Driver| {
        let from = driver.pixel_of(vec2(208.0, 80.0));
        driver.point_at(from).hold(MouseButton::Left).point_at(from + 20.0).point_at(from + 40.0).wait(1);
        assert!(position(driver, "slab").x > 230.0);
        driver.tap(Key::Escape).point_at(from + 60.0).release(MouseButton::Left).wait(2);
        assert_eq!((position(driver, "slab"), selected(driver)), (vec2(208.0, 80.0), vec!["slab"]));
    };
    let before = hash(&driver);
    cancel(&mut driver);
    assert!(hash(driver.shortcut('y')) == before && !driver.sees("unsaved"));
    let before = hash(driver.click("Step"));
    cancel(&mut driver);
    assert_eq!(hash(driver.shortcut('y')), before);
}

#[test]
fn a_whole_drag_may_fall_within_one_frame() {
    let (_yard, mut driver) = workshop();
    let (from, to) = (driver.pixel_of(vec2(208.0, 80.0)), driver.pixel_of(vec2(228.0, 110.0)));
    driver.point_at(from);
    for input in
        [Input::Press(MouseButton::Left.into()), Input::Pointer(Some(to)), Input::Release(MouseButton::Left.into())]
    {
        driver.editor.hear(input);
    }
    assert_eq!(position(driver.wait(1), "slab"), vec2(228.0, 110.0));
}

#[test]
fn snapping_puts_a_corner_on_the_grid() {
    let (_yard, mut driver) = workshop();
    driver.click("Snap").enter("grid size", "25").drag_from(vec2(110.0, 80.0), vec2(22.0, 60.0));
    assert_eq!(position(&driver, "under"), vec2(75.0 + 30.0, 100.0 + 20.0));
    assert_eq!(position(driver.tap(Key::Right), "under"), vec2(130.0, 120.0));
    driver.hold(Key::ControlLeft).drag_from(vec2(130.0, 120.0), vec2(7.0, 8.0));
    assert_eq!(position(&driver, "under"), vec2(137.0, 128.0));
}

#[test]
fn arrows_move_by_one_or_ten_and_a_held_key_is_one_step() {
    let (_yard, mut driver) = workshop();
    select(&mut driver, "slab");
    driver.tap(Key::Up).hold(Key::ShiftLeft).hold(Key::Left).send(Input::Repeat(Key::Left)).wait(1);
    driver.send(Input::Repeat(Key::Left)).release(Key::Left).release(Key::ShiftLeft);
    assert_eq!(position(&driver, "slab"), vec2(178.0, 79.0));
    assert_eq!(position(driver.shortcut('z'), "slab"), vec2(208.0, 79.0));
    driver.click("search").tap(Key::Left).tap(Key::Escape);
    assert_eq!((position(&driver, "slab"), selected(&driver)), (vec2(208.0, 79.0), vec!["slab"]));
}

#[test]
fn a_prefab_is_placed_by_a_click_or_a_drag_with_others_of_its_kind() {
    let yard = hills();
    let mut driver = edit_hills(&yard);
    let count = driver.world().len();
    let made = |driver: &Driver| {
        let (world, entity) = (driver.world(), driver.selected()[0]);
        let (sprite, layer) = (world.get::<Sprite>(entity).unwrap(), world.get::<FromScene>(entity).unwrap().layer);
        assert_eq!(layer, Some(sprite.layer as u32));
        (world.len() - count, world.get::<Transform>(entity).unwrap().position, sprite.size.unwrap(), sprite.layer)
    };
    driver.click("prefab coin").click_on(500.0, 300.0);
    assert_eq!(made(&driver), (1, vec2(500.0, 300.0), Vec2::splat(24.0), 1));
    driver.click("Snap");
    driver.drag(driver.find("prefab earth").center(), driver.pixel_of(vec2(700.0, 203.0)));
    assert_eq!(made(&driver), (2, vec2(704.0, 208.0), Vec2::splat(32.0), 0));

    driver
        .click("prefab bee")
        .hold(Key::ShiftLeft)
        .click_on(900.0, 100.0)
        .click_on(1000.0, 100.0)
        .release(Key::ShiftLeft);
    driver.tap(Key::Escape).click_on(1100.0, 100.0);
    driver.drag(driver.find("prefab earth").center(), driver.find("search").center()).click_on(1100.0, 100.0);
    assert_eq!(driver.world().len(), count + 4);
}
