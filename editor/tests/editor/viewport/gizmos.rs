use verbatick_core::{FrameBuilder, Gizmos, Sprite, Transform, WorldTransform};
use verbatick_draw::Color;
use verbatick_ecs::{Entity, Query};
use verbatick_editor::{Driver, Input};
use verbatick_math::vec2;

use super::{InWorld, get};
use crate::pictures::picture;
use crate::yard::{Health, Yard, edit};

fn aura(walkers: Query<(Entity, &Health, &WorldTransform)>, gizmos: &mut Gizmos) {
    for (entity, health, transform) in walkers {
        let (at, radius, is_selected) =
            (transform.position(), 10.0 * health.current as f32, gizmos.is_selected(entity));
        let width = 4.0 * gizmos.units_per_point();
        gizmos.pen().outline(width).color(if is_selected { Color::RED } else { Color::BLUE }).circle(at, radius);
        if is_selected {
            let drag =
                move |health: &mut Health, to: verbatick_math::Vec2| health.current = (to.distance(at) / 10.0) as u32;
            gizmos.handle(entity, at + vec2(radius, 0.0), drag);
        }
    }
}

fn color_at(driver: &mut Driver, x: f32, y: f32) -> Color {
    let at = driver.send(Input::Pointer(None)).wait(1).pixel_of(vec2(x, y)).as_uvec2();
    picture(driver).pixel(at.x, at.y).into()
}

#[test]
fn a_gizmo_is_drawn_in_the_editor_alone_and_its_handle_edits_a_field() {
    let yard = Yard::new();
    let mut driver = edit(yard.game().gizmo(aura));
    assert_eq!(color_at(driver.click("Grid"), 160.0, 215.5), Color::BLUE);
    assert!(!driver.sees("gizmo 0"));
    assert_eq!(color_at(driver.click_on(160.0, 284.0), 160.0, 215.5), Color::RED);

    driver.pull("gizmo 0", vec2(33.0, 0.0)).shortcut('s');
    assert_eq!(color_at(&mut driver, 160.0, 185.5), Color::RED);
    assert!(yard.text().contains(r#""components": {"health": {"current": 10}}"#));
    assert_eq!(get::<Health>(driver.shortcut('z'), "hero").current, 7);

    let sim = driver.editor.sim();
    let sprites = sim.world().query::<&Sprite>().count();
    assert_eq!(FrameBuilder::new(sim).build(sim, 0, 1.0).unwrap().command_count(), sprites);
    assert_ne!(color_at(driver.click("Play"), 160.0, 215.5), Color::RED);
}

#[test]
fn a_gizmos_mistakes_are_reported() {
    fn astray(placed: Query<(Entity, &Transform)>, gizmos: &mut Gizmos) {
        for (entity, _) in placed.iter().filter(|(entity, _)| gizmos.is_selected(*entity)).collect::<Vec<_>>() {
            gizmos.handle(entity, vec2(50.0, 50.0), |_: &mut Health, _| panic!("too far"));
        }
    }

    let yard = Yard::new();
    let mut driver = edit(yard.game().gizmo(astray));
    assert!(driver.click_on(400.0, 96.0).pull("gizmo 0", vec2(9.0, 9.0)).notice().contains("Health"));
    assert!(driver.click_on(160.0, 284.0).pull("gizmo 0", vec2(9.0, 9.0)).notice().contains("too far"));
}
