use serde::Deserialize;
use verbatick_core::{Body, Collider, Handle, MapPart, Shape, Sprite, TileCollider, Transform};
use verbatick_ecs::Entity;
use verbatick_math::{Vec2, ivec2, vec2};

use super::*;
use crate::Worth;

fn part<'a>(sim: &'a Sim, name: &str) -> &'a MapPart {
    sim.world().get(sim.world().find(name).unwrap()).unwrap()
}

fn place(sim: &Sim, name: &str) -> Vec2 {
    sim.world().get::<Transform>(sim.world().find(name).unwrap()).unwrap().position
}

fn properties(all: &[(&str, &str, &str)]) -> String {
    let each =
        all.iter().map(|(name, kind, value)| format!(r#"<property name="{name}" type="{kind}" value="{value}"/>"#));
    format!("<properties>{}</properties>", each.collect::<String>())
}

#[test]
fn properties_have_their_types_on_maps_layers_and_objects() {
    #[derive(Debug, PartialEq, Deserialize)]
    struct Loot {
        count: u32,
        doors: Vec<Option<Entity>>,
    }
    let loot = r#"<property name="loot" type="class"><properties><property name="count" type="int" value="3"/>
        <property name="doors" type="list"><item type="object" value="2"/><item type="object" value="9"/></property>
        </properties></property></properties>"#;
    let own = properties(&[
        ("open", "bool", "true"),
        ("speed", "float", "2"),
        ("code", "string", "007"),
        ("glow", "color", "#80112233"),
        ("art", "file", "a/../b\\c.png"),
        ("door", "object", "2"),
    ]);
    let content = format!(
        r#"{}<objectgroup name="things" class="loose">{}<object id="1" name="chest">{}</object></objectgroup>
        <objectgroup><object id="2" name="door"/></objectgroup>"#,
        properties(&[("start", "object", "1")]),
        properties(&[("floor", "int", "-2")]),
        own.replace("</properties>", loot),
    );
    let sim = start(files(tmx(GRID, &content)));
    let (chest, door) = (&part(&sim, "chest").properties, sim.world().find("door"));
    assert_eq!(
        (chest.get("open"), chest.get("speed"), chest.get("code")),
        (Some(true), Some(2.0), Some("007".to_owned()))
    );
    assert_eq!(
        (chest.get("glow"), chest.get("art")),
        (Some(Color::rgba(0x11, 0x22, 0x33, 0x80)), Some(Handle::<Image>::new("b/c.png")))
    );
    assert_eq!((chest.get("door"), chest.get("loot")), (door, Some(Loot { count: 3, doors: vec![door, None] })));
    assert_eq!(part(&sim, "map").properties.get("start"), sim.world().find("chest"));
    assert_eq!(
        (part(&sim, "things").class.as_str(), part(&sim, "things").properties.get("floor")),
        ("loose", Some(-2))
    );

    let mut loaded = start(files(tmx(GRID, &content)));
    loaded.load_state(&sim.save_state().unwrap()).unwrap();
    assert_eq!(part(&loaded, "chest"), part(&sim, "chest"));
}

#[test]
fn a_class_is_a_prefab_whose_actor_sees_what_the_tile_and_the_template_say() {
    let tile = format!(
        r#"<tile id="1" type="Coin">{}</tile></tileset>"#,
        properties(&[("worth", "int", "1"), ("shiny", "bool", "true")])
    );
    let tileset = TILESET.replace("</tileset>", &tile);
    let template = format!(
        r#"<template><tileset firstgid="7" source="../coins.tsx"/><object name="big" gid="8" width="8" height="8">{}</object></template>"#,
        properties(&[("worth", "int", "10")])
    );
    let objects = format!(
        r#"<tileset firstgid="1" source="coins.tsx"/><objectgroup><object name="small" gid="2"/>
        <object template="kinds/big.tx" x="10" y="20"/><object name="odd" template="kinds/big.tx">{}</object>
        <object name="stranger" class="Unknown"/></objectgroup>"#,
        properties(&[("worth", "int", "99")])
    );
    let files = files(tmx(GRID, &objects))
        .with_file("coins.tsx", tileset.into_bytes())
        .with_file("kinds/big.tx", template.into_bytes());
    let game = game(files).component::<Worth>("worth").actor("Coin", |coin| {
        let worth = coin.property("worth").unwrap();
        coin.insert(Worth(worth));
    });
    let sim = Sim::new(&game, 0).unwrap();
    let find = |name| sim.world().find(name).unwrap();
    let worths =
        ["small", "big", "odd", "stranger"].map(|name| sim.world().get::<Worth>(find(name)).map(|worth| worth.0));
    assert_eq!(worths, [Some(1), Some(10), Some(99), None]);
    assert_eq!((place(&sim, "big"), part(&sim, "big").properties.get("shiny")), (vec2(14.0, 16.0), Some(true)));
    let sprite = sim.world().get::<Sprite>(find("big")).unwrap();
    assert_eq!((sprite.source, sprite.size), (Some(Rect::new(4.0, 0.0, 4.0, 4.0)), Some(Vec2::splat(8.0))));
}

#[test]
fn objects_have_their_place_and_shape_and_collide_only_if_asked_to() {
    let objects = format!(
        r#"<objectgroup offsetx="100"><object name="box" x="10" y="20" width="8" height="2" rotation="90">{}</object>
        <object name="ball" width="6" height="6"><ellipse/></object><object name="spot" x="1" y="2"><point/></object>
        <object name="line" x="5" y="5"><polyline points="0,0 -4,2"/></object></objectgroup>"#,
        properties(&[("oneWay", "bool", "true")])
    );
    let sim = start(files(tmx(GRID, &objects)));
    let names = ["box", "ball", "spot", "line"];
    for (name, expected) in
        names.into_iter().zip([vec2(109.0, 24.0), vec2(103.0, 3.0), vec2(101.0, 2.0), vec2(103.0, 6.0)])
    {
        assert_eq!(place(&sim, name), expected, "{name}");
    }
    let line = Shape::chain([vec2(2.0, -1.0), vec2(-2.0, 1.0)]);
    let shapes = [Some(Shape::rect(8.0, 2.0)), Some(Shape::circle(3.0)), None, Some(line)];
    assert_eq!(names.map(|name| part(&sim, name).shape.clone()), shapes);
    assert_eq!(sim.world().query::<&Collider>().iter().collect::<Vec<_>>(), [&Collider::rect(8.0, 2.0).one_way()]);

    let diamond = r#"<objectgroup><object name="box" width="4" height="4"/></objectgroup>"#;
    let sim =
        start(files(tmx(&GRID.replace("orthogonal", "isometric").replace("tilewidth=\"4", "tilewidth=\"8"), diamond)));
    let corners = [vec2(0.0, -2.0), vec2(4.0, 0.0), vec2(0.0, 2.0), vec2(-4.0, 0.0)];
    assert_eq!((place(&sim, "box"), part(&sim, "box").shape.clone()), (vec2(8.0, 2.0), Some(Shape::polygon(corners))));
}

#[test]
fn collision_shapes_become_colliders_by_the_properties_of_tiles_and_layers() {
    let tiles = format!(
        r#"<tile id="0" type="slab"><objectgroup><object y="3" width="4" height="1"/><object x="1"/></objectgroup></tile>
        <tile id="1" type="water">{}</tile></tileset>"#,
        properties(&[("sensor", "bool", "true")])
    );
    let load = |layer_properties: &[_]| {
        let csv = format!("{0},{0},2,3", 1 + (1_u32 << 30));
        let layer = layer(r#"name="a" offsety="50""#, &csv).replace("<data", &(properties(layer_properties) + "<data"));
        let mut sim = start(files(tmx(GRID, &(TILESET.replace("</tileset>", &tiles) + &layer))));
        sim.world_mut().spawn((
            verbatick_ecs::Name::new("ball"),
            Transform::at(vec2(4.0, 40.0)),
            Body::dynamic(),
            Collider::circle(2.0),
        ));
        run(&mut sim, 30);
        let all = sim.world().query::<(&TileCollider, &Collider)>().into_iter();
        (
            all.map(|(mark, collider)| (mark.class.as_str(), collider.sensor)).collect::<Vec<_>>(),
            place(&sim, "ball").y.round(),
        )
    };
    assert_eq!(load(&[]), (vec![("water", true), ("slab", false)], 48.0));
    assert_eq!(load(&[("solid", "bool", "true")]), (vec![("water", true), ("", false), ("slab", false)], 48.0));
    let (colliders, height) = load(&[("sensor", "bool", "true")]);
    assert!(colliders.len() == 3 && colliders.iter().all(|(_, sensor)| *sensor) && height > 100.0, "{colliders:?}");
    let (colliders, height) = load(&[("solid", "bool", "false")]);
    assert!(colliders.is_empty() && height > 100.0, "{colliders:?} {height}");
}

#[test]
fn an_edit_to_a_map_is_in_its_saves_and_a_reload_undoes_it() {
    let load = || start(files(tmx(GRID, &[TILESET, &layer(r#"name="a""#, "1,0,0,0")].concat())));
    let (mut sim, mut loaded) = (load(), load());
    let layer = sim.world().find("a").unwrap();
    TileCells::of_mut(sim.world_mut(), layer).unwrap().set_tile(ivec2(0, 0), None);
    assert_ne!(sim.hash().unwrap(), loaded.hash().unwrap());
    loaded.load_state(&sim.save_state().unwrap()).unwrap();
    assert_eq!((cells(&loaded, "a").filled().count(), loaded.hash().unwrap()), (0, sim.hash().unwrap()));
    verbatick_core::load_scene(sim.world_mut(), "map.tmx").unwrap();
    assert_eq!(cells(&sim, "a").filled().count(), 1);
}

#[test]
fn a_map_keeps_the_games_gravity() {
    let sim = Sim::new(&game(files(tmx(GRID, ""))).gravity(Vec2::ZERO), 0).unwrap();
    assert_eq!(sim.world().resource::<verbatick_core::Gravity>().0, Vec2::ZERO);
}

#[test]
fn a_scene_that_includes_maps_gives_their_classes_its_prefabs() {
    let objects = format!(
        r#"<objectgroup><object id="1" name="NAME" type="crate" width="4" height="4">{}</object></objectgroup>"#,
        properties(&[("own", "object", "1")])
    );
    let scene = r#"{"version": 1, "type": "level", "prefabs": {"crate": {"components": {"body": {}}}},
        "layers": [{"map": "map.tmx"}, {"map": "other.tmx"}]}"#;
    let [one, other] = ["one", "other"].map(|name| tmx(GRID, &objects.replace("NAME", name)).into_bytes());
    let files = files(one).with_file("other.tmx", other).with_file("level.json", scene.as_bytes());
    let sim = Sim::new(&game(files).scene("level.json"), 0).unwrap();
    for name in ["one", "other"] {
        assert!(sim.world().has::<Body>(sim.world().find(name).unwrap()));
        assert_eq!(part(&sim, name).properties.get("own"), sim.world().find(name));
    }
}

#[test]
fn edits_to_a_maps_tiles_survive_a_restore_at_any_tick() {
    fn dig(time: verbatick_core::Time, mut layers: verbatick_core::TileLayersMut) {
        let mut ground = layers.find_mut("ground").unwrap();
        let (from, to) = (ivec2(time.tick() as i32 % 4, 2), ivec2(time.tick() as i32 % 3, 0));
        let moved = ground.tile(from);
        ground.set_tile(from, ground.tile(to));
        ground.set_tile(to, moved);
    }
    let mut sim = Sim::new(&game(files(include_str!("everything.tmx"))).system(dig), 0).unwrap();
    let (first, mut snapshots) = (picture(&sim), Vec::new());
    for _ in 0..7 {
        snapshots.push(sim.snapshot());
        run(&mut sim, 1);
    }
    let end = (sim.hash().unwrap(), picture(&sim));
    for (tick, snapshot) in (0..).zip(&snapshots) {
        sim.restore(snapshot);
        assert_eq!(picture(&sim) == first, tick == 0);
        run(&mut sim, 7 - tick);
        assert_eq!((sim.hash().unwrap(), picture(&sim)), end, "from tick {tick}");
    }
}
