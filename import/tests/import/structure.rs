//! References, children and prefabs that extend others.

use serde::{Deserialize, Serialize};
use verbatick_core::{Body, BodyKind, Collider, Game, Joint, Shape, Sim, Transform, WorldTransform, spawn_prefab};
use verbatick_ecs::{Entity, World};
use verbatick_math::vec2;

use crate::{Health, game};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Wiring {
    pub(crate) target: Option<Entity>,
    pub(crate) others: Vec<Entity>,
    pub(crate) sound: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Opens(pub(crate) Entity);

pub(crate) fn wired(level: &str) -> Game {
    game(level).component_with_defaults::<Wiring>("wiring").component::<Opens>("opens").actor("Lever", |lever| {
        lever.property("door").into_iter().for_each(|door| lever.insert(Opens(door)));
    })
}

fn level(prefabs: &str, objects: &str) -> String {
    format!(r#"{{"version": 1, "type": "level", "prefabs": {{{prefabs}}}, "layers": [{{"objects": [{objects}]}}]}}"#)
}

fn start(prefabs: &str, objects: &str) -> Sim {
    Sim::new(&wired(&level(prefabs, objects)), 0).unwrap()
}

fn refusal(prefabs: &str, objects: &str) -> String {
    Sim::new(&wired(&level(prefabs, objects)), 0).unwrap_err().to_string()
}

fn named(world: &World, name: &str) -> Entity {
    world.find(name).unwrap()
}

#[test]
fn components_and_properties_refer_to_objects_before_and_after_them() {
    let sim = start(
        r#""lever": {"actor": "Lever"}"#,
        r#"{"id": "a", "prefab": "lever", "x": 0, "y": 0, "properties": {"door": {"$object": 7}}},
           {"id": 7, "x": 0, "y": 0, "components": {"name": "door",
               "wiring": {"target": {"$object": "a"}, "others": [{"$object": "7"}, {"$object": "a"}]}}}"#,
    );
    let (world, [lever, door]) = (sim.world(), ["a", "door"].map(|name| named(sim.world(), name)));
    assert_eq!(world.get(lever), Some(&Opens(door)));
    assert_eq!(world.get(door), Some(&Wiring { target: Some(lever), others: vec![door, lever], sound: "".into() }));
}

const CART: &str = r#"
    "wheel": {"width": 8, "physics": {"shape": "circle"}},
    "cart": {"physics": {}, "components": {"wiring": {"target": {"$object": "front"}}}, "children": [
        {"id": "front", "prefab": "wheel", "x": 20, "components": {"opens": {"$object": ".."}}}]}"#;

#[test]
fn each_object_of_a_prefab_gets_children_of_its_own() {
    let mut sim = start(
        CART,
        r#"{"id": "a", "prefab": "cart", "x": 100, "y": 0, "children": [{"id": "flag", "y": -9}]},
           {"id": "b", "prefab": "cart", "x": 300, "y": 0, "angle": 1.5707964}"#,
    );
    let third = spawn_prefab(sim.world_mut(), "cart", vec2(500.0, 0.0)).unwrap();
    let world = sim.world();
    let wheels = [named(world, "a"), named(world, "b"), third].map(|cart| {
        let wheel = world.get::<Wiring>(cart).unwrap().target.unwrap();
        assert_eq!((world.parent(wheel), world.get(wheel)), (Some(cart), Some(&Opens(cart))));
        assert_eq!(world.get::<Collider>(wheel).unwrap().shape, Shape::circle(4.0));
        wheel
    });
    let place = |entity| world.get::<WorldTransform>(entity).unwrap().position().round();
    assert_eq!(
        [wheels[0], wheels[1], named(world, "flag")].map(place),
        [vec2(120.0, 0.0), vec2(300.0, 20.0), vec2(100.0, -9.0)]
    );
    assert_eq!(world.get::<Transform>(third).unwrap().position.x, 500.0);
    let message = spawn_prefab(sim.world_mut(), "crat", vec2(0.0, 0.0)).unwrap_err().to_string();
    assert!(message.contains(r#"did you mean "cart"?"#), "{message}");
}

#[test]
fn a_prefab_can_hold_a_joint_between_its_parts() {
    let sim = start(
        r#""ball": {"physics": {}}, "pair": {"children": [{"id": "l", "prefab": "ball"}, {"id": "r", "prefab": "ball", "x": 50},
            {"id": "tie", "components": {"joint": {"a": {"$object": "l"}, "b": {"$object": "r"}}}}]}"#,
        r#"{"prefab": "pair", "x": 0, "y": 0}"#,
    );
    let (world, joint) = (sim.world(), sim.world().get::<Joint>(named(sim.world(), "tie")).unwrap());
    assert_eq!((joint.a, joint.b), (world.find("l"), named(world, "r")));
}

#[test]
fn an_heir_changes_only_what_it_gives() {
    let sim = start(
        r#""boss": {"extends": "bee", "physics": {"shape": "box", "bodyType": "kinematic"}, "height": 50,
                    "components": {"health": {"current": 99}}, "without": ["worth"], "children": [{"id": "sting", "x": 2}]},
           "bee": {"extends": "thing", "physics": {"shape": "polygon", "points": [{"x": 0, "y": 0}, {"x": 9, "y": 0}, {"x": 0, "y": 9}]},
                   "children": [{"id": "sting", "x": 1}, {"id": "wing"}]},
           "thing": {"actor": "Coin", "width": 20, "physics": {"friction": 0.7}, "components": {"health": {"most": 50}}}"#,
        r#"{"prefab": "boss", "x": 0, "y": 0}, {"prefab": "thing", "x": 0, "y": 0, "without": ["body"]}"#,
    );
    let (world, [boss, thing]) = (sim.world(), ["boss", "thing"].map(|name| named(sim.world(), name)));
    let collider = world.get::<Collider>(boss).unwrap();
    assert_eq!((&collider.shape, collider.friction), (&Shape::rect(20.0, 50.0), 0.7));
    assert_eq!(world.get::<Body>(boss).unwrap().kind, BodyKind::Kinematic);
    assert_eq!(world.get(boss), Some(&Health { current: 99, most: 50 }));
    let children = world
        .children(boss)
        .iter()
        .map(|it| (world.name(*it).unwrap(), world.get::<Transform>(*it).unwrap().position.x));
    assert_eq!(children.collect::<Vec<_>>(), [("wing", 0.0), ("sting", 2.0)]);
    let has = |entity| (world.has::<crate::Worth>(entity), world.has::<Body>(entity));
    assert_eq!([has(boss), has(thing)], [(false, true), (true, false)]);
}

#[test]
fn cycles_bombs_and_dangling_names_are_refused_with_their_place() {
    const ONE: &str = r#"{"prefab": "p0", "x": 0, "y": 0}"#;
    let series = |count: usize, prefab: fn(usize) -> String| {
        (0..count).map(|index| format!(r#""p{index}": {},"#, prefab(index + 1))).collect::<String>()
            + &format!(r#""p{count}": {{}}"#)
    };
    let doubling = series(40, |next| format!(r#"{{"children": [{{"prefab": "p{next}"}}, {{"prefab": "p{next}"}}]}}"#));
    let long = series(64, |next| format!(r#"{{"extends": "p{next}"}}"#));
    let heirs = (0..3000).map(|index| format!(r#""h{index}": {{"extends": "p0"}},"#)).collect::<String>();
    let heavy = format!(r#"{heirs} "p0": {{"children": [{}{{}}]}}"#, "{},".repeat(2000));
    let cases = [
        (r#""p0": {"extends": "b"}, "b": {"extends": "p0"}"#, ONE, "prefabs.p0: it extends itself: p0 → b → p0"),
        (r#""p0": {"extends": "p1"}"#, ONE, r#"prefabs.p0.extends: no prefab "p1"; did you mean "p0"?"#),
        (r#""p0": {"children": [{"prefab": "p0"}]}"#, ONE, "hold each other more than 64 deep"),
        (&doubling, ONE, "more than 4000000 entities"),
        (&long, ONE, "prefabs.p0: it extends more than 64 prefabs in a row"),
        (&heavy, ONE, "inherit more than 4000000 values"),
        (r#""p0": {"without": ["helth"]}"#, ONE, r#"prefabs.p0.without[0]: no component "helth""#),
        (
            r#""p0": {"components": {"opens": {"$object": ".."}}}"#,
            ONE,
            "layers[0].objects[0]: components.opens: it refers",
        ),
        (r#""p0": {"components": {"health": {"most": {"$object": ".."}}}}"#, ONE, "prefabs.p0.components.health: "),
        (
            "",
            r#"{"id": "door", "x": 0, "y": 0, "components": {"opens": {"$object": "dor"}}}"#,
            r#"did you mean "door"?"#,
        ),
        (
            CART,
            r#"{"x": 0, "y": 0, "components": {"opens": {"$object": "front"}}}"#,
            r#"no object with the id "front""#,
        ),
        ("", r#"{"x": 0, "y": 0, "children": [{"id": 1}, {"id": "1"}]}"#, r#"children[1].id: duplicate id "1""#),
    ];
    for (prefabs, objects, expected) in cases {
        let message = refusal(prefabs, objects);
        assert!(message.starts_with("level.json") && message.contains(expected), "{message}");
    }
    let inherited = refusal(r#""a": {"physics": {"friction": -1}}, "b": {"extends": "a"}, "c": {"extends": "a"}"#, "");
    assert_eq!(inherited.lines().count(), 1, "{inherited}");
}

#[test]
fn declared_sounds_and_fonts_must_exist_and_can_be_named() {
    let with = |assets: &str, name: &str| {
        let object = format!(
            r#"{{"id": "a", "x": 0, "y": 0, "components": {{"wiring": {{"sound": {{"$asset": "{name}"}}}}}}}}"#
        );
        Sim::new(&wired(&level("", &object).replacen('{', &format!(r#"{{"assets": {assets},"#), 1)), 0)
    };
    let sim = with(r#"{"sounds": {"hum": {"url": "art/sheet.png"}}}"#, "hum").unwrap();
    assert_eq!(sim.world().get::<Wiring>(named(sim.world(), "a")).unwrap().sound, "art/sheet.png");
    let message = with(r#"{"sounds": {"hum": {"url": "hum.wav"}}, "fonts": {"big": {"url": "art/sheet.png"}}}"#, "hun");
    let message = message.unwrap_err().to_string();
    let parts =
        ["assets.sounds.hum.url: hum.wav: no such", "assets.fonts.big.url: art/sheet.png: ", r#"did you mean "hum"?"#];
    assert!(parts.iter().all(|part| message.contains(part)), "{message}");
}
