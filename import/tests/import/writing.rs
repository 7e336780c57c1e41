//! Writing a world back as a scene.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use verbatick_core::{
    Animation, Collider, FromScene, Game, Gravity, Shape, Sim, Sprite, TickInput, Transform, spawn_prefab,
};
use verbatick_draw::Color;
use verbatick_ecs::{Entity, Name, World};
use verbatick_import::{Files, write_scene};
use verbatick_math::vec2;

use crate::structure::{Opens, Wiring, wired};
use crate::{Health, LEVEL, Worth, load, test_data};

const ROOM: &str = r#"{
  "$schema": "scene.schema.json", "version": 1.0, "type": "level", "title": "A \"room\" \\",
  "assets": {"spritesheets": {"s": {"url": "art/sheet.png", "frameWidth": 16, "frameHeight": 16,
    "animations": {"spin": {"frames": [[0, 0], [1, 0], [2, 0]]}}}}},
  "prefabs": {
    "coin": {"actor": "Coin", "spritesheet": "s", "defaultAnimation": "spin"},
    "lever": {"actor": "Lever", "children": [{"id": "knob"}]},
    "block": {"physics": {"bodyType": "static"}, "components": {"health": {}}}
  },
  "layers": [
    {
      "objects": [
        {"id": "lever", "prefab": "lever", "x": 1.50, "y": 2e1, "properties": {"door": {"$object": "door"}, "note": 1}},
        {"id": "door", "prefab": "block", "x": 5, "y": 6, "components": {"health": {"most": 20}}},
        {"id": "lift", "prefab": "block", "x": 0, "y": 90,
         "properties": {"path": {"points": [{"x": 0, "y": 90}, {"x": 50, "y": 90}], "waitTime": 0}}},
        {"prefab": "coin", "x": 7, "y": 8}
      ]
    },
    {
      "objects": []
    }
  ],
  "joints": [{"type": "weld", "a": "door", "b": "lift"}]
}
"#;

fn room() -> Sim {
    Sim::new(&wired(ROOM), 0).unwrap()
}

/// The lines that an edit adds to the file, with a minus before those that it takes away, and what is left out.
fn diff_after(edit: impl FnOnce(&mut World)) -> Vec<String> {
    let mut sim = room();
    edit(sim.world_mut());
    let written = write_scene(sim.world()).unwrap();
    let only_in = |one: &str, other: &str| -> Vec<String> {
        let lines = |text: &str| text.lines().map(|line| line.trim_end_matches(',').to_owned()).collect::<Vec<_>>();
        lines(one).into_iter().filter(|line| !lines(other).contains(line)).map(|line| line.trim().to_owned()).collect()
    };
    let removed = only_in(ROOM, &written.text).into_iter().map(|line| format!("-{line:.14}"));
    removed.chain(only_in(&written.text, ROOM)).chain(written.left_out).collect()
}

fn named(world: &World, name: &str) -> Entity {
    world.find(name).unwrap()
}

#[test]
fn a_level_that_is_loaded_and_saved_is_the_same_text() {
    for text in [LEVEL, &LEVEL.replace('\n', "\r\n"), &format!("\n {}", LEVEL.replace(',', " ,\t"))] {
        assert_eq!(write_scene(load(text).unwrap().world()).unwrap().text, text);
    }
    let Some(data) = test_data() else { return };
    for folder in ["strict/platformer", "2025-11/platformer", "2025-11/topdown"].map(|it| data.join("m2d").join(it)) {
        let text = std::fs::read_to_string(folder.join("scenes/level1.json")).unwrap();
        let game = Game::new("any", 320, 180).ignore_unknown_names().assets(Files::folder(folder));
        assert_eq!(write_scene(Sim::new(&game.scene("scenes/level1.json"), 0).unwrap().world()).unwrap().text, text);
    }
}

#[test]
fn what_only_a_run_has_is_left_out() {
    let mut sim = Sim::new(&wired(ROOM).runtime_only("health.current").runtime_only("wiring"), 0).unwrap();
    (0..17).for_each(|_| sim.step(&TickInput::idle()).unwrap());
    let (world, door) = (sim.world_mut(), named(room().world(), "door"));
    assert_eq!(world.get::<Animation>(named(world, "coin")).unwrap().frame(), 2);
    world.spawn((Name::new("bullet"), FromScene::default(), Transform::IDENTITY));
    spawn_prefab(world, "coin", vec2(1.0, 1.0)).unwrap();
    world.insert(door, Wiring::default());
    world.get_mut::<Health>(door).unwrap().current = 1;
    let written = write_scene(world).unwrap();
    assert_eq!((written.text.as_str(), written.left_out.len()), (ROOM, 0));
    let message = Sim::new(&wired(ROOM).runtime_only("helth.current"), 0).unwrap_err().to_string();
    assert!(message.contains(r#"did you mean "health"?"#), "{message}");
}

#[test]
fn an_edit_changes_its_own_line() {
    let moved = diff_after(|world| {
        let door = named(world, "door");
        world.insert(door, Transform::at(vec2(5.0, 6.25)).with_angle(1.0));
        world.get_mut::<Health>(door).unwrap().current = 3;
    });
    let line = r#"{"id": "door", "prefab": "block", "x": 5, "y": 6.25, "components": {"health": {"most": 20, "current": 3}}, "angle": 1}"#;
    assert_eq!(moved, [r#"-{"id": "door","#, line]);

    let stripped = diff_after(|world| {
        let coin = named(world, "coin");
        world.remove::<Worth>(coin);
        world.get_mut::<Sprite>(coin).unwrap().tint = Color::hex(0xff8000);
    });
    let line = r##"{"prefab": "coin", "x": 7, "y": 8, "without": ["worth"], "components": {"sprite": {"tint": "#ff8000ff"}}}"##;
    assert_eq!(stripped, [r#"-{"prefab": "co"#, line]);
    assert_eq!(diff_after(|world| world.resource_mut::<Gravity>().0.y = 5.0)[0], r#""world": {"gravity": {"y": 5}}"#);
}

#[test]
fn new_objects_get_a_line_and_what_they_refer_to_an_id() {
    let added = diff_after(|world| {
        let (old, new) = (named(world, "coin"), spawn_prefab(world, "lever", vec2(3.0, 4.0)).unwrap());
        world.get_mut::<FromScene>(new).unwrap().layer = Some(1);
        world.insert(new, Opens(old));
    });
    let expected = [
        r#"-{"prefab": "co"#,
        r#"-"objects": []"#,
        r#"{"prefab": "coin", "x": 7, "y": 8, "id": 1}"#,
        r#"{"prefab": "lever", "x": 3, "y": 4, "components": {"opens": {"$object": 1}}}"#,
    ];
    assert_eq!(added, expected);
}

#[test]
fn what_a_file_cannot_hold_is_reported() {
    let deleted = diff_after(|world| _ = world.despawn(named(world, "door")));
    assert!(deleted.contains(&r#""joints": []"#.to_owned()), "{deleted:#?}");
    assert!(deleted.iter().any(|line| line.contains(r#""y": 2e1, "properties": {"note": 1}"#)), "{deleted:#?}");
    assert!(deleted.last().unwrap().ends_with(r#""lever": a property refers to an object that is gone"#));
    let knob = diff_after(|world| _ = world.insert(named(world, "knob"), Worth(1)));
    assert_eq!(knob, [r#"entity 4v1 "knob": it has changed, and belongs to a prefab or a map"#]);
}

#[test]
fn a_world_without_a_level_becomes_a_new_file() {
    let mut sim = Sim::new(&Game::new("blank", 320, 180), 0).unwrap();
    sim.world_mut().spawn((FromScene::in_layer(0), Transform::at(vec2(1.0, 2.0)), Collider::circle(3.0)));
    let again = load(write_scene(sim.world()).unwrap().text).unwrap();
    let (at, collider) = again.world().query::<(&Transform, &Collider)>().single().unwrap();
    assert_eq!((at.position, &collider.shape), (vec2(1.0, 2.0), &Shape::circle(3.0)));
}

/// Each object by its name, with its parent, its layer and the components that the edits touch.
fn summary(world: &World) -> Vec<String> {
    let name = |entity: Option<Entity>| entity.and_then(|entity| world.name(entity));
    let describe = |(entity, origin, own): (Entity, &FromScene, &Name)| {
        let wiring = world.get::<Wiring>(entity).map(|wiring| name(wiring.target));
        let (place, health) = (world.get::<Transform>(entity), world.get::<Health>(entity));
        let layer = origin.layer.filter(|_| world.parent(entity).is_none());
        format!("{own:?} {:?} {layer:?} {place:?} {health:?} {wiring:?}", name(world.parent(entity)))
    };
    let mut lines: Vec<_> = world.query::<(Entity, &FromScene, &Name)>().iter().map(describe).collect();
    lines.retain(|line| !line.contains("joint"));
    lines.sort();
    lines
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 150, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_edits_are_there_after_saving_and_loading(edits in prop::collection::vec((0..8, 0..9_usize, 0..9_usize, -99.0..99.0_f32), 0..12)) {
        let mut sim = room();
        let world = sim.world_mut();
        for (step, (kind, first, second, number)) in edits.into_iter().enumerate() {
            let all = world.query::<(Entity, &FromScene, &Name)>().into_iter();
            let all: Vec<_> = all.filter(|(_, it, name)| it.layer.is_some() && name.as_str() != "knob").map(|it| it.0).collect();
            let (Some(&one), Some(&other)) = (all.get(first % all.len().max(1)), all.get(second % all.len().max(1))) else { break };
            match kind {
                0 if world.name(one) != Some("lift") => _ = world.insert(one, Transform::at(vec2(number, 1.0)).with_scale(vec2(2.0, number))),
                1 => _ = world.insert(one, Health { current: first as u32, most: 10 }),
                2 => _ = world.remove::<Health>(one),
                3 => _ = world.despawn(one),
                4 => _ = world.set_parent(one, Some(other)),
                5 => _ = world.insert(one, Wiring { target: Some(other), ..Wiring::default() }),
                6 => world.get_mut::<FromScene>(one).unwrap().layer = Some(second as u32 % 3),
                _ => {
                    let new = spawn_prefab(world, "block", vec2(number, 0.0)).unwrap();
                    world.get_mut::<FromScene>(new).unwrap().layer = Some(second as u32 % 2);
                    world.insert(new, Name::new(format!("new {step}")));
                }
            }
        }
        let text = write_scene(world).unwrap().text;
        let again = Sim::new(&wired(&text), 0).unwrap();
        prop_assert_eq!(summary(again.world()), summary(world), "{}", text);
        prop_assert_eq!(write_scene(again.world()).unwrap().text, text);
    }
}
