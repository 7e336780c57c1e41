//! The value tree.

use std::collections::BTreeMap;

use glam::Vec2;
use serde::{Deserialize, Serialize};
use verbatick_ecs::*;

use crate::fixture::*;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
enum Shape {
    Point,
    Circle(f32),
    Line(Vec2, Vec2),
    Box { size: Vec2, rounding: f32 },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename = "verbatick::Color")]
struct Color([u8; 3]);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Turret {
    shape: Shape,
    offset: Vec2,
    target: Option<Entity>,
    health: Option<Health>,
    ammo: Vec<u8>,
}

impl Default for Turret {
    fn default() -> Self {
        let shape = Shape::Box { size: Vec2::ONE, rounding: 0.5 };
        Self { shape, offset: Vec2::new(3.0, 4.0), target: None, health: Some(Health::default()), ammo: vec![1, 2] }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Everything {
    integers: (i8, i64, u64, bool),
    floats: (f32, f32, f64),
    text: (char, String),
    shapes: Vec<Shape>,
    by_number: BTreeMap<i32, Coin>,
    by_cell: BTreeMap<(u8, u8), Option<u8>>,
    by_entity: BTreeMap<Entity, Color>,
}

pub(crate) fn everything() -> Everything {
    Everything {
        integers: (-128, i64::MIN, u64::MAX, true),
        floats: (0.1, f32::NEG_INFINITY, 1e-300),
        text: ('€', "a \"b\"\\\n\u{1}</c>".to_owned()),
        shapes: vec![Shape::Point, Shape::Circle(2.0), Shape::Line(Vec2::X, Vec2::Y), Turret::default().shape],
        by_number: [(-1, Coin)].into(),
        by_cell: [((1, 2), Some(3)), ((4, 5), None)].into(),
        by_entity: [("17v3".parse().unwrap(), Color([1, 2, 3]))].into(),
    }
}

#[test]
fn every_shape_survives_the_tree_and_its_json() {
    let value = to_value(&everything()).unwrap();
    for carried in [value.clone(), json(&value.to_json(false)), json(&value.to_json(true))] {
        assert_eq!(from_value::<Everything>(&carried).unwrap(), everything());
    }
    type Fine = (u128, i128, Option<Option<()>>, Option<()>);
    let fine: Fine = (u128::MAX, i128::MIN, Some(None), Some(()));
    assert_eq!(from_value::<Fine>(&to_value(&fine).unwrap()).unwrap(), fine);
    assert!(from_value::<f32>(&to_value(&-0.0_f32).unwrap()).unwrap().is_sign_negative());
}

#[test]
fn serde_attributes_work_in_the_tree() {
    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    #[serde(tag = "kind")]
    enum Tagged {
        Follow {
            #[serde(alias = "whom")]
            target: Entity,
            #[serde(flatten)]
            health: Health,
        },
    }
    let sample = Tagged::Follow { target: "1v1".parse().unwrap(), health: Health::default() };
    assert_eq!(from_value::<Tagged>(&to_value(&sample).unwrap()).unwrap(), sample);
    assert_eq!(from_value::<Tagged>(&json(r#"{"kind":"Follow","whom":"1v1","current":50,"max":50}"#)).unwrap(), sample);
}

#[test]
fn entities_colours_and_vectors_stay_recognisable() {
    let entity: Entity = "17v3".parse().unwrap();
    assert_eq!(to_value(&entity).unwrap().as_entity(), Some(entity));
    assert_eq!(to_value("17v3").unwrap().as_entity(), None);
    assert!(matches!(to_value(&Color([0; 3])).unwrap(), Value::Tagged(tag, _) if tag == "verbatick::Color"));
    assert_eq!(to_value(&at(1.0, 2.0)).unwrap(), Value::Vector(vec![Value::F32(1.0), Value::F32(2.0)]));
}

#[test]
fn pretty_json_keeps_short_lists_on_one_line() {
    let expected = r#"{
  "shape": {
    "Box": {
      "size": [1.0, 1.0],
      "rounding": 0.5
    }
  },
  "offset": [3.0, 4.0],
  "target": null,
  "health": null,
  "ammo": []
}"#;
    assert_eq!(
        to_value(&Turret { health: None, ammo: Vec::new(), ..Turret::default() }).unwrap().to_json(true),
        expected
    );
}

fn turret(text: &str) -> Result<Turret, String> {
    let mut registry = Registry::new();
    registry.component_with_defaults::<Turret>("turret");
    let mut world = World::new(registry).unwrap();
    let entity = world.spawn(());
    let checked = world.check_value("turret", &json(text)).map_err(|error| error.to_string());
    assert_eq!(world.insert_value(entity, "turret", &json(text)).map_err(|error| error.to_string()), checked);
    assert_eq!(world.has::<Turret>(entity), checked.is_ok());
    checked.map(|()| world.remove(entity).unwrap())
}

#[test]
fn a_partial_value_is_merged_over_the_default() {
    assert_eq!(turret("{}").unwrap(), Turret::default());
    let text = r#"{"shape":{"Box":{"size":[2,3]}},"offset":{"y":9},"target":"4v1","health":{"max":60.0},"ammo":[7]}"#;
    let expected = Turret {
        shape: Shape::Box { size: Vec2::new(2.0, 3.0), rounding: 0.5 },
        offset: Vec2::new(3.0, 9.0),
        target: "4v1".parse().ok(),
        health: Some(Health { current: 50, max: 60 }),
        ammo: vec![7],
    };
    assert_eq!(turret(text).unwrap(), expected);
    let plain = Turret { shape: Shape::Point, health: None, ..Turret::default() };
    assert_eq!(turret(r#"{"shape":"Point","health":null}"#).unwrap(), plain);
}

#[test]
fn an_error_carries_the_path_of_the_field() {
    let cases = [
        (r#"{"ammo":[1,256]}"#, "turret.ammo[1]: expected a whole number from 0 to 255, found 256"),
        (r#"{"ammo":[1.5]}"#, "turret.ammo[0]: expected a whole number from 0 to 255, found 1.5"),
        (r#"{"ammo":{}}"#, "turret.ammo: expected a list, found an object"),
        (r#"{"health":{"mux":1}}"#, "turret.health.mux: unknown field; the fields are `current`, `max`"),
        (r#"{"offset":{"z":1}}"#, "turret.offset.z: unknown field; the fields are `x`, `y`"),
        (r#"{"offset":[1,2,3]}"#, "turret.offset: expected a list of 2, found a list of 3"),
        (r#"{"offset":[1,"up"]}"#, r#"turret.offset[1]: expected a number, found "up""#),
        (r#"{"shape":{"Circle":1e300}}"#, "turret.shape.Circle: expected a number that fits in 32 bits, found 1e300"),
        (r#"{"shape":"Circle"}"#, "turret.shape.Circle: expected a number, found null"),
        (
            r#"{"shape":"Star"}"#,
            "turret.shape: unknown variant `Star`, expected one of `Point`, `Circle`, `Line`, `Box`",
        ),
        (r#"{"target":"bee"}"#, r#"turret.target: "bee" is not an entity id such as "17v3""#),
        ("3", "turret: expected an object, found 3"),
    ];
    for (text, expected) in cases {
        assert_eq!(turret(text).unwrap_err(), expected);
    }
    assert_eq!(from_value::<Health>(&json(r#"{"max":1}"#)).unwrap_err().to_string(), "missing field `current`");
    assert_eq!(world().check_value("coim", &Value::Unit).unwrap_err().kind(), ErrorKind::Unregistered);
}

#[test]
fn whatever_nests_shallowly_enough_to_save_also_loads() {
    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
    enum Tree {
        Leaf,
        Node { below: Vec<Tree> },
    }
    #[derive(Debug, Deserialize)]
    struct Endless(#[expect(dead_code)] Option<Box<Endless>>);

    let mut registry = Registry::new();
    registry.component::<Tree>("tree");
    let mut world = World::new(registry).unwrap();
    let (entity, mut tree) = (world.spawn(()), Tree::Leaf);
    while to_value(&tree).is_ok() {
        world.insert(entity, tree.clone());
        let spare = world.clone();
        assert_eq!(Route::Tree.carry(&mut world, spare).get(entity), Some(&tree));
        tree = Tree::Node { below: vec![tree] };
    }
    assert_eq!(to_value(&tree).unwrap_err().message(), "the value is nested more than 96 deep");
    assert_eq!(
        from_value::<Endless>(&Value::Bool(true)).unwrap_err().message(),
        "the value is nested more than 96 deep"
    );
}

#[test]
fn a_probe_says_what_a_type_wants() {
    let wanted =
        |field: &'static str, value| from_value::<Turret>(&Value::record([(field, value)])).unwrap_err().wanted();
    assert_eq!(wanted("shape", Value::probe()), Some((Wanted::Enum(&["Point", "Circle", "Line", "Box"]), "")));
    assert_eq!(wanted("offset", Value::probe()), Some((Wanted::Tuple(2), "")));
    assert_eq!(wanted("target", Value::probe()), Some((Wanted::Option, "")));
    let some = Value::Option(Some(Value::probe().into()));
    assert_eq!(wanted("target", some), Some((Wanted::Text, "verbatick::Entity")));
    assert_eq!(wanted("ammo", Value::List(vec![Value::probe()])), Some((Wanted::Integer(0, 255), "")));
    assert_eq!(wanted("ammo", Value::Bool(true)), None);
}

#[test]
fn resources_and_events_are_read_by_name() {
    let mut registry = Registry::new();
    registry.resource("aim", Vec2::X).event::<Shape>("drawn");
    let mut world = World::new(registry).unwrap();
    assert_eq!(world.resource_value("aim").unwrap(), to_value(&Vec2::X).unwrap());
    assert_eq!(world.check_resource("aim", &Value::Unit).unwrap_err().path(), "aim");
    world.send(Shape::Point);
    world.send(Shape::Circle(2.0));
    ScheduleBuilder::new().build(&world).unwrap().run(&mut world).unwrap();
    world.send(Shape::Circle(3.0));
    let sent = [Shape::Point, Shape::Circle(2.0)].map(|shape| ("drawn", to_value(&shape).unwrap()));
    assert_eq!(world.event_values().unwrap(), sent);
}
