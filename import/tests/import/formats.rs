//! Files that were written for a released format must keep opening, so these fixtures are never edited.

use verbatick_core::ui::Widgets;
use verbatick_core::{Body, Error, Gravity, Joint, JointKind, Level, Sim, Transform, Trigger};
use verbatick_import::Files;
use verbatick_math::{Vec2, vec2};

use crate::schema::EMPTY_MAP;
use crate::{Health, Worth, game, machines, sheet_png, ui};

const LEVEL: &str = include_str!("fixtures/v1-level.json");
const UI: &str = include_str!("fixtures/v1-ui.json");
const MACHINE: &str = include_str!("fixtures/v1-machine.json");

fn level(text: &str) -> Result<Sim, Error> {
    let files = Files::embedded(&[("empty.tmx", EMPTY_MAP.as_bytes()), ("hum.wav", b"")]);
    let files = files.with_file("art/sheet.png", sheet_png()).with_file("level.json", text.as_bytes().to_vec());
    Sim::new(&game("").assets(files), 0)
}

#[test]
fn a_version_1_level_has_its_world_objects_and_joints() {
    let sim = level(LEVEL).unwrap();
    let world = sim.world();
    assert_eq!((world.resource::<Level>().width, world.resource::<Gravity>().0), (Some(320.0), vec2(0.0, 500.0)));
    let axle = world.get::<Joint>(world.find("axle").unwrap()).unwrap();
    assert_eq!((axle.kind, axle.break_force, axle.collide), (JointKind::Wheel { axis: Vec2::Y }, Some(9.0), true));
    let (first, second) = (axle.a.unwrap(), axle.b);
    let (pose, body) = (world.get::<Transform>(first).unwrap(), world.get::<Body>(first).unwrap());
    assert_eq!((pose.angle, body.gravity_scale, body.mass, body.bullet), (1.0, 2.0, Some(1.0), true));
    assert_eq!(world.get::<Health>(second), Some(&Health { current: 10, most: 3 }));
    assert_eq!((world.query::<&Joint>().count(), world.query::<&Worth>().count()), (3, 0));
    assert_eq!(world.query::<&Trigger>().single().unwrap().names[0].as_str(), "boo");
}

#[test]
fn a_version_1_ui_scene_has_its_widgets() {
    let sim = Sim::new(&ui::game(UI), 0).unwrap();
    let widgets = Widgets::of(sim.world());
    let widget = |id: &'static str| widgets.get(id).unwrap();
    assert_eq!((widget("name").text(), widget("volume").value(), widget("loaded").value()), ("Ada", 7.0, 0.25));
    assert_eq!((widget("music").is_on(), widget("speed").selected()), (true, 1));
    assert_eq!((widget("quality").label.as_str(), widget("music").tooltip.as_str()), ("Choose", "Plays in menus too"));
}

#[test]
fn a_version_1_machine_runs() {
    let states = machines::states(&mut machines::start(MACHINE).unwrap(), 9);
    assert_eq!(states, "still spinning spinning spinning spinning broken broken broken still");
}

#[test]
fn a_later_version_of_each_is_refused_as_such() {
    let later = |text: &str| text.replacen(r#""version": 1"#, r#""version": 2"#, 1);
    for started in [level(&later(LEVEL)), Sim::new(&ui::game(&later(UI)), 0), machines::start(later(MACHINE))] {
        let message = started.unwrap_err().to_string();
        assert!(message.contains("version: this engine reads version 1, not 2"), "{message}");
    }
}
