//! What a game gets from an LDtk project.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use verbatick_core::{
    Body, Collider, Game, Handle, Level, MapPart, Properties, Scene, Sim, Sprite, TickInput, TileCells, TileCollider,
    Transform,
};
use verbatick_draw::Color;
use verbatick_ecs::{Entity, Name};
use verbatick_math::{IVec2, Rect, Vec2, ivec2, vec2};

use super::{files, game, picture, project, start};

fn named(sim: &Sim, name: &str) -> Vec<Entity> {
    let all = sim.world().query::<(Entity, &Name)>();
    all.iter().filter(|(_, own)| own.as_str() == name).map(|(entity, _)| entity).collect()
}

fn place(sim: &Sim, name: &str) -> Vec2 {
    sim.world().get::<Transform>(named(sim, name)[0]).unwrap().position
}

fn properties(sim: &Sim, name: &str) -> Properties {
    sim.world().get::<MapPart>(named(sim, name)[0]).unwrap().properties.clone()
}

/// Each class that has a collider after a tick, and whether that is one-way and whether it is a sensor.
fn colliders(game: &Game) -> Vec<(String, bool, bool)> {
    let mut sim = Sim::new(game, 0).unwrap();
    sim.step(&TickInput::idle()).unwrap();
    let all = sim.world().query::<(&TileCollider, &Collider)>();
    let mut found: Vec<_> = all.iter().map(|(tile, it)| (tile.class.as_str().into(), it.one_way, it.sensor)).collect();
    found.sort();
    found
}

#[test]
fn every_type_of_field_reads_as_its_rust_type() {
    #[derive(Debug, PartialEq, Deserialize)]
    enum Weapon {
        Sword,
        Bow,
    }
    #[derive(Clone, Serialize, Deserialize)]
    struct Knows(Entity, Vec<Option<Entity>>, Option<Entity>, Vec2);

    let with_hero = |part| {
        let game = game(&project(), part).component::<Knows>("knows").actor("Hero", |hero| {
            assert_eq!((hero.property("lives"), hero.property("speed")), (Some(3_u8), Some(1.5_f32)));
            assert_eq!((hero.property("awake"), hero.property("motto")), (Some(true), Some("a\nb".to_owned())));
            assert_eq!(
                (hero.property("cape"), hero.property("weapon")),
                (Some(Color::hex(0xff8000)), Some(Weapon::Bow))
            );
            assert_eq!((hero.property("notes"), hero.property::<i32>("unset")), (Some("notes.txt".to_owned()), None));
            let badge = Sprite::new("art/tiles é.png").with_source(Rect::new(9.0, 3.0, 4.0, 4.0));
            assert_eq!((hero.property("badge"), hero.property("home.cell")), (Some(badge), Some(ivec2(2, 1))));
            assert_eq!(hero.property("scores"), Some(vec![Some(1), None, Some(3)]));
            assert_eq!(hero.property("goal.level"), Some(Handle::<Scene>::new("maps/world.ldtk#East")));
            assert_eq!(hero.property("exits.id"), Some(vec!["near".to_owned(), "far".to_owned()]));
            assert_eq!((hero.size(), hero.property("ldtk.pivot")), (vec2(4.0, 8.0), Some(vec2(0.5, 1.0))));
            assert_eq!(hero.property("ldtk.tags"), Some(vec!["thing".to_owned()]));
            assert_eq!(hero.property("ldtk.color"), Some(Color::hex(0x102030)));
            let (door, exits) = (hero.property("door").unwrap(), hero.property("exits").unwrap());
            let knows = Knows(door, exits, hero.property("goal"), hero.property("home").unwrap());
            hero.insert(knows);
        });
        let sim = Sim::new(&game, 0).unwrap();
        let knows = sim.world().query::<&Knows>().iter().next().unwrap().clone();
        (knows, named(&sim, "Door"), place(&sim, "Hero"))
    };
    let (Knows(door, exits, goal, home), doors, at) = with_hero("#West");
    assert_eq!((vec![door], exits, goal), (doors, vec![Some(door), None], None));
    assert_eq!((at, home), (vec2(6.0, 8.0), vec2(10.0, 6.0)));

    let (Knows(door, exits, goal, home), doors, at) = with_hero("");
    assert_eq!((door, exits, goal), (doors[0], vec![Some(doors[0]), Some(doors[1])], Some(doors[1])));
    assert_eq!((at, home), (vec2(6.0, 16.0), vec2(10.0, 14.0)));
}

type Neighbours = Vec<(Handle<Scene>, Rect, String)>;

#[test]
fn a_game_walks_to_a_neighbour() {
    let mut sim = start(&project(), "#West");
    let west = properties(&sim, "West");
    assert_eq!((west.get("music"), west.get("ldtk.position")), (Some("calm".to_owned()), Some(vec2(-24.0, 8.0))));
    let [(next, bounds, direction)] = &west.get::<Neighbours>("ldtk.neighbours").unwrap()[..] else { panic!() };
    assert_eq!((*bounds, direction.as_str()), (Rect::new(24.0, -8.0, 24.0, 16.0), "e"));
    sim.world_mut().resource_mut::<Level>().load(*next);
    sim.step(&TickInput::idle()).unwrap();
    assert_eq!((named(&sim, "West"), place(&sim, "East"), place(&sim, "Door")), (vec![], Vec2::ZERO, vec2(2.0, 8.0)));
}

#[test]
fn levels_in_a_line_touch() {
    for (layout, step, direction) in
        [("LinearHorizontal", vec2(24.0, 0.0), "w"), ("LinearVertical", vec2(0.0, 16.0), "n")]
    {
        let mut project = project();
        project["worldLayout"] = layout.into();
        let sim = start(&project, "");
        assert_eq!((place(&sim, "West"), place(&sim, "East")), (Vec2::ZERO, step));
        let wanted = vec![("maps/world.ldtk#West".into(), Rect::new(0.0, 0.0, 24.0, 16.0), direction.into())];
        assert_eq!(properties(&sim, "East").get::<Neighbours>("ldtk.neighbours"), Some(wanted));
    }
}

#[test]
fn worlds_are_chosen_by_name() {
    let mut project = project();
    let levels = std::mem::replace(&mut project["levels"], json!([]));
    let mut twin = levels[1].clone();
    (twin["identifier"], twin["iid"]) = ("West".into(), "twin".into());
    project["worlds"] = json!([{"identifier": "Day", "levels": levels}, {"identifier": "Night", "levels": [twin]}]);
    let doors = |part| named(&start(&project, part), "Door").len() + 10 * named(&start(&project, part), "Hero").len();
    assert_eq!(["", "#Day", "#Night", "#West", "#Night/West", "#twin"].map(doors), [12, 12, 1, 11, 1, 1]);
    let scene = properties(&start(&project, "#Night"), "West").get("ldtk.scene");
    assert_eq!(scene, Some("maps/world.ldtk#Night/West".to_owned()));
}

#[test]
fn a_level_at_another_depth_is_scenery_behind_its_world() {
    let mut project = project();
    (project["levels"][1]["worldDepth"], project["levels"][1]["worldX"]) = (1.into(), (-24).into());
    let game = game(&project, "").actor("Door", |door| door.insert(Body::fixed()));
    let sim = Sim::new(&game, 0).unwrap();
    let mut bodies: Vec<_> = named(&sim, "Door").into_iter().map(|door| sim.world().has::<Body>(door)).collect();
    bodies.sort();
    assert_eq!((bodies, colliders(&game).len()), (vec![false, true], 2));
    assert_eq!([picture(&sim).pixel(10, 4), picture(&sim).pixel(10, 10)], [[0, 0x20, 0, 255], [0x20, 0, 0, 255]]);
    assert_eq!(colliders(&super::game(&project, "#East")), [("stone".into(), false, false)]);
}

#[test]
fn names_decide_what_collides() {
    let rule = |value: Value, layer: &str| {
        let mut project = project();
        let terrain = &mut project["defs"]["layers"][2];
        (terrain["intGridValues"][0]["identifier"], terrain["identifier"]) = (value, layer.into());
        colliders(&game(&project, "#East")).pop().map(|(_, one_way, sensor)| (one_way, sensor))
    };
    let (solid, one_way, sensor) = (Some((false, false)), Some((true, false)), Some((false, true)));
    let cases = [("dirt", solid), ("stairs", solid), ("OneWay", one_way), ("one_way2", one_way), ("Ladders", None)];
    for (name, wanted) in cases.into_iter().chain([("non_solid", None), ("water_sensor", sensor)]) {
        assert_eq!(rule(name.into(), "IntGrid"), wanted, "{name}");
    }
    assert_eq!(
        [rule(Value::Null, "IntGrid"), rule("dirt".into(), "Bg"), rule("walls".into(), "Bg")],
        [solid, None, solid]
    );
}

#[test]
fn a_game_overrides_what_collides() {
    let game = game(&project(), "#West");
    assert_eq!(colliders(&game), [("plank".into(), true, false), ("stone".into(), false, false)]);
    let game = game.tile_collider("stone", None).tile_collider("deepWater", Collider::default().sensor());
    let wanted = [("Ice".into(), false, false), ("deepWater".into(), false, true), ("plank".into(), true, false)];
    assert_eq!(colliders(&game.tile_collider("Ice", Collider::default())), wanted);
}

#[test]
fn a_body_lands_on_stone_and_sinks_in_water() {
    let mut project = project();
    project["levels"][0]["layerInstances"][0]["entityInstances"][1]["px"] = json!([21, 12]);
    let fall = |actor: &mut verbatick_core::Actor| actor.insert_bundle((Body::dynamic(), Collider::rect(2.0, 2.0)));
    let game = game(&project, "#West").gravity(vec2(0.0, 100.0)).actor("Hero", fall).actor("Door", fall);
    let mut sim = Sim::new(&game, 0).unwrap();
    (0..90).for_each(|_| sim.step(&TickInput::idle()).unwrap());
    assert!((place(&sim, "Hero").y - 11.0).abs() < 0.5, "{}", place(&sim, "Hero"));
    assert!(place(&sim, "Door").y > 100.0);
}

#[test]
fn cells_have_their_values_tags_and_data() {
    let sim = start(&project(), "#West");
    let [art, terrain] = ["Art", "Terrain"].map(|name| TileCells::of(sim.world(), named(&sim, name)[0]).unwrap());
    let (ice, plank) = (art.kind(IVec2::ZERO).unwrap(), terrain.kind(ivec2(2, 3)).unwrap());
    assert_eq!((art.tile(IVec2::ZERO).unwrap().index(), ice.class.as_str()), (4, "Ice"));
    assert_eq!(
        (ice.properties.get("tags"), ice.properties.get("data")),
        (Some(["Ice", "Cold"].map(String::from)), Some("slip".to_owned()))
    );
    assert_eq!((terrain.value(terrain.cell_at(vec2(9.0, 13.0))), plank.class.as_str()), (2, "plank"));
    assert_eq!(plank.properties.get("group"), Some("Platforms".to_owned()));
}

#[test]
fn a_scene_has_a_level_as_a_layer() {
    let scene = json!({"version": 1, "type": "level", "prefabs": {"Door": {"components": {"body": {}}}},
        "layers": [{"map": "maps/world.ldtk#East"}]});
    let files = files(project().to_string()).with_file("level.json", scene.to_string().into_bytes());
    let sim = Sim::new(&Game::new("test", 9, 9).assets(files).scene("level.json"), 0).unwrap();
    assert!(sim.world().has::<Body>(named(&sim, "Door")[0]));
    assert_eq!(picture(&sim).pixel(23, 15), [0x80, 0x80, 0x80, 255]);
}
