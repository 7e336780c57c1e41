use std::f32::consts::{FRAC_PI_2, FRAC_PI_6};

use verbatick_core::{Collider, Key, PathFollower, Shape, Sprite, Transform, WorldTransform};
use verbatick_editor::Driver;
use verbatick_math::{Vec2, vec2};

use super::{InWorld, get, workshop};
use crate::yard::{hash, position, select};

fn size(driver: &Driver, name: &str) -> Vec2 {
    get::<Sprite>(driver, name).size.unwrap()
}

fn shape(driver: &Driver, name: &str) -> Shape {
    get::<Collider>(driver, name).shape
}

/// Swings the handle about a place, by an angle.
fn turn(driver: &mut Driver, about: Vec2, angle: f32) {
    let (from, pivot) = (driver.find("handle turn").center(), driver.pixel_of(about));
    driver.drag(from, pivot + Vec2::from_angle(angle).rotate(from - pivot));
}

#[test]
fn a_side_resizes_the_sprite_and_the_collider_and_the_other_side_stays() {
    let (_yard, mut driver) = workshop();
    let before = hash(&driver);
    driver.click_on(208.0, 80.0).pull("handle right", vec2(28.0, 9.0));
    let seen = |driver: &Driver| (position(driver, "slab"), size(driver, "slab"), shape(driver, "slab"));
    assert_eq!(seen(&driver), (vec2(222.0, 80.0), vec2(60.0, 32.0), Shape::rect(60.0, 32.0)));
    assert_eq!(hash(driver.shortcut('z')), before);

    driver.hold(Key::ShiftLeft).hold(Key::AltLeft).pull("handle top left", vec2(-8.0, -2.0));
    assert_eq!(seen(&driver), (vec2(208.0, 80.0), Vec2::splat(48.0), Shape::rect(48.0, 48.0)));
    driver.release(Key::ShiftLeft).release(Key::AltLeft).pull("handle bottom", vec2(0.0, -70.0));
    assert_eq!(seen(&driver), (vec2(208.0, 56.5), vec2(48.0, 1.0), Shape::rect(48.0, 1.0)));

    driver.click_on(320.0, 70.0).pull("handle left", vec2(-20.0, 0.0));
    assert_eq!((position(&driver, "ball"), shape(&driver, "ball")), (vec2(310.0, 70.0), Shape::circle(40.0)));
}

#[test]
fn handles_work_under_a_turned_and_scaled_parent() {
    let (_yard, mut driver) = workshop();
    let pose = |driver: &Driver| get::<WorldTransform>(driver, "hand").get();
    driver.click_on(400.0, 260.0).pull("handle right", vec2(3.0, 20.0));
    assert_eq!(size(&driver, "hand"), vec2(30.0, 10.0));
    assert!(pose(&driver).position.abs_diff_eq(vec2(400.0, 270.0), 1e-3));
    turn(&mut driver, vec2(400.0, 270.0), FRAC_PI_6);
    assert!((pose(&driver).angle - FRAC_PI_2 - FRAC_PI_6).abs() < 1e-5);
    assert!(pose(&driver).position.abs_diff_eq(vec2(400.0, 270.0), 1e-3));
}

#[test]
fn several_things_turn_about_their_middle() {
    let (_yard, mut driver) = workshop();
    driver.drag_from(vec2(140.0, 120.0), vec2(-110.0, -100.0)).hold(Key::ShiftLeft);
    turn(&mut driver, vec2(85.0, 65.0), FRAC_PI_2 + 0.1);
    let over = get::<Transform>(&driver, "over");
    assert!(over.position.abs_diff_eq(vec2(90.0, 50.0), 1e-3) && (over.angle - FRAC_PI_2).abs() < 1e-6, "{over:?}");
}

#[test]
fn the_collider_has_handles_of_its_own() {
    let (_yard, mut driver) = workshop();
    driver
        .click("Collider")
        .click_on(208.0, 80.0)
        .pull("handle top", vec2(0.0, 10.0))
        .pull("handle middle", vec2(6.0, 0.0));
    assert_eq!(
        (shape(&driver, "slab"), get::<Collider>(&driver, "slab").offset),
        (Shape::rect(32.0, 22.0), vec2(6.0, 5.0))
    );
    assert_eq!((position(&driver, "slab"), size(&driver, "slab")), (vec2(208.0, 80.0), Vec2::splat(32.0)));
    driver.click_on(320.0, 60.0).pull("handle bottom", vec2(0.0, 7.0));
    assert_eq!((shape(&driver, "ball"), get::<Collider>(&driver, "ball").offset), (Shape::circle(37.0), Vec2::ZERO));
    driver.click_on(420.0, 60.0).pull("handle bottom right", vec2(10.0, 20.0));
    assert_eq!(shape(&driver, "pill"), Shape::capsule(40.0, 90.0));
}

#[test]
fn a_polygons_points_are_moved_added_and_removed_and_it_stays_sound() {
    let (_yard, mut driver) = workshop();
    select(&mut driver, "ramp");
    let polygon = |points: &[(f32, f32)]| Shape::polygon(points.iter().map(|point| Vec2::from(*point)));
    driver.tap(Key::C).pull("point 0", vec2(-10.0, 0.0)).pull("new point 1", vec2(5.0, 20.0));
    assert_eq!(shape(&driver, "ramp"), polygon(&[(-50.0, 30.0), (0.0, 50.0), (40.0, 30.0), (40.0, -30.0)]));
    driver.pull("point 2", vec2(-100.0, -30.0));
    assert!(shape(&driver, "ramp").check().is_ok() && !driver.notice().is_empty());
    driver.right_click("point 2").right_click("point 2");
    assert_eq!(shape(&driver, "ramp"), polygon(&[(-50.0, 30.0), (0.0, 50.0), (40.0, -30.0)]));
    assert_eq!(driver.notice(), "It cannot do with fewer points");
}

#[test]
fn a_paths_points_are_moved_added_and_removed_and_its_platform_keeps_to_the_first() {
    let (_yard, mut driver) = workshop();
    let points = |driver: &Driver| get::<PathFollower>(driver, "lift").points;
    driver.click_on(80.0, 200.0).pull("point 1", vec2(20.0, -40.0)).click("new point 1");
    assert_eq!(points(&driver), [vec2(80.0, 200.0), vec2(170.0, 180.0), vec2(260.0, 160.0)]);
    driver.pull("point 0", vec2(-10.0, 30.0));
    assert_eq!((position(&driver, "lift"), points(&driver)[2]), (vec2(70.0, 230.0), vec2(260.0, 160.0)));
    driver.right_click("point 0");
    assert_eq!((position(&driver, "lift"), points(&driver).len()), (vec2(170.0, 180.0), 2));
    assert!(points(driver.click("new point 2"))[2].x > 280.0);
}
