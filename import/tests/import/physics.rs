use verbatick_core::*;
use verbatick_math::{Vec2, vec2};

use crate::load;

const LEVEL: &str = include_str!("physics.json");

#[test]
fn shapes_materials_and_joints_get_what_the_file_says() {
    let sim = load(LEVEL).unwrap();
    let world = sim.world();
    let named = |name| world.find(name).unwrap();
    let collider = |name| world.get::<Collider>(named(name)).unwrap();
    let belt = Collider::rect(32.0, 32.0).with_friction(0.1).with_rolling_resistance(0.2);
    assert_eq!(collider("belt"), &belt.with_surface_speed(40.0).one_way());
    assert_eq!(collider("hill").shape, Shape::height_field([0.0, 9.0, 4.0], 16.0));
    assert_eq!(collider("bowl").shape, Shape::chain([Vec2::ZERO, vec2(9.0, 4.0)]));
    assert_eq!(collider("cave").shape, Shape::tiles(vec2(8.0, 32.0), 2, [true, false, true, true]));
    assert_eq!(collider("axe").shape, Shape::rounded_polygon([Vec2::ZERO, vec2(8.0, 0.0), vec2(0.0, 8.0)], 1.0));

    let character = world.get::<Body>(named("hero")).unwrap().character.unwrap();
    assert_eq!((character.step_height, character.snap_distance, character.max_slope), (3.0, 3.0, 0.5));
    let (axe, body) = (named("axe"), world.get::<Body>(named("axe")).unwrap());
    assert_eq!((body.mass, body.bullet), (Some(3.0), true));
    let handle = world.children(axe)[0];
    assert_eq!(world.get(handle), Some(&Collider::capsule(4.0, 30.0).with_friction(0.7).with_restitution(0.5)));
    assert_eq!(world.get(handle), Some(&Transform::at(vec2(0.0, 20.0))));

    let hinge = Joint::revolute(named("belt"), axe).at(vec2(50.0, 0.0)).with_limits(-0.5, 0.25);
    assert_eq!(world.get(named("hinge")), Some(&hinge.with_motor(1.0, 2.0).with_break_force(1e6)));
    let slider = Joint::new(JointKind::Wheel { axis: Vec2::X }, None, axe).with_anchors(vec2(0.0, 12.0), Vec2::ZERO);
    assert_eq!(world.get(named("joint")), Some(&slider.with_spring(2.0, 1.0)));
}

#[test]
fn each_mistake_gives_its_path_and_its_cause() {
    #[rustfmt::skip]
    let cases = [
        (r#"{"x": 8, "y": 0}"#, r#"{"x": 0, "y": 4}"#, "prefabs.axe.physics: bad shape: "),
        (r#""spacing": 16"#, r#""points": []"#, r#"prefabs.hill.physics.points: unknown field "points""#),
        ("[0, 9, 4]", "[0]", "prefabs.hill.physics: bad shape: a height field needs two heights"),
        (r###""##"]"###, r##""#"]"##, "prefabs.cave.physics.rows[1]: expected 2 tiles"),
        (r#""maxSlope": 0.5"#, r#""maxSlope": 45"#, "character.maxSlope: expected an angle under π/2 radians, found 45"),
        (r#""bodyType": "character", "#, "", r#"character: these settings need "bodyType": "character""#),
        (r#""a": "belt""#, r#""a": "blet""#, r#"26:48: joints[0].a: no object with the id "blet"; did you mean "belt"?"#),
        (r#""a": "belt""#, r#""a": "decal""#, r#"26:5: joints[0]: the object "decal" has no body"#),
        (r#""a": "belt""#, r#""a": "7""#, "joints[0]: it joins an object to itself"),
        (r#""revolute""#, r#""weld""#, r#"joints[0].limits: unknown field "limits""#),
        ("0.25", "90", "joints[0].limits: a hinge's limits are in radians"),
        ("0.25", "-1", "joints[0].limits: the min, -0.5, is above the max, -1"),
        (r#"{"x": 3}"#, "{}", "joints[1].axis: an axis needs a direction"),
        (r#""breakForce": 1e6"#, r#""anchorB": {}"#, r#"joints[0].anchorB: give either "at" or anchors"#),
    ];
    for (right, wrong, expected) in cases {
        let message = load(LEVEL.replacen(right, wrong, 1)).unwrap_err().to_string();
        assert!(message.contains(expected), "{wrong}: {message}");
    }
}
