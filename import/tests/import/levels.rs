use verbatick_core::*;
use verbatick_draw::Color;
use verbatick_import::Files;
use verbatick_math::{Rect, pow, vec2};

use crate::{Health, LEVEL, Worth, load, test_data};

fn run(sim: &mut Sim, ticks: u32) {
    (0..ticks).for_each(|_| sim.step(&TickInput::idle()).unwrap());
}

#[test]
fn objects_get_what_the_file_says() {
    let sim = load(LEVEL).unwrap();
    let world = sim.world();
    let [background, lift, gold, ball] = ["background", "lift", "gold", "ball"].map(|name| world.find(name).unwrap());
    assert_eq!((world.resource::<Gravity>().0, world.resource::<Level>().width), (vec2(0.0, 600.0), Some(640.0)));

    let look =
        |entity| world.get::<Sprite>(entity).map(|sprite| (sprite.layer, sprite.size.unwrap(), sprite.source.unwrap()));
    let frame = |column: f32| Rect::new(16.0 * column, 0.0, 16.0, 16.0);
    assert_eq!(look(background), Some((-1, vec2(640.0, 480.0), frame(2.0))));
    assert_eq!(look(lift), Some((0, vec2(64.0, 8.0), frame(0.0))));
    assert_eq!(look(gold), Some((1, vec2(10.0, 32.0), frame(1.0))));
    assert_eq!(look(ball), None);

    assert_eq!(world.get(lift), Some(&Transform::at(vec2(100.0, 400.0)).with_angle(0.5)));
    assert_eq!(world.get(lift), Some(&Collider::rect(64.0, 8.0).with_friction(0.5).with_static_friction(0.9)));
    assert_eq!(world.get(gold), Some(&Collider::circle(5.0).with_friction(0.1).sensor()));
    assert_eq!(world.get(gold), Some(&Worth(5)));
    assert_eq!(world.get::<Sprite>(gold).unwrap().tint, Color::hex(0xff8000));
    assert_eq!(world.get(ball), Some(&Health { current: 7, most: 50 }));
}

#[test]
fn paths_triggers_and_air_friction_act_as_the_format_says() {
    let mut sim = load(LEVEL).unwrap();
    let [lift, ball] = ["lift", "ball"].map(|name| sim.world().find(name).unwrap());
    let mut fired = Vec::new();
    for _ in 0..20 {
        run(&mut sim, 1);
        fired.extend(sim.world().events::<Triggered>().map(|event| (event.name.as_str(), event.by)));
    }
    assert_eq!(fired, [("ding", ball), ("dong", ball)]);
    assert!((sim.world().get::<Body>(ball).unwrap().velocity.x - 60.0 * pow(0.9, 20.0)).abs() < 1e-3);
    run(&mut sim, 40);
    assert!((sim.world().get::<Transform>(lift).unwrap().position.x - 250.0).abs() < 1e-2);
}

#[test]
fn reloading_replaces_the_level_and_keeps_the_rest() {
    let mut sim = load(LEVEL).unwrap();
    let own = sim.world_mut().spawn((Worth(9),));
    let old_ball = sim.world().find("ball").unwrap();
    run(&mut sim, 10);
    sim.world_mut().resource_mut::<Level>().reload();
    run(&mut sim, 1);
    let (world, ball) = (sim.world(), sim.world().find("ball").unwrap());
    assert!(world.contains(own) && !world.contains(old_ball));
    assert_eq!((world.len(), world.get::<Transform>(ball).unwrap().position.x), (5, 0.0));
}

#[test]
fn a_level_that_an_actor_refuses_leaves_the_world_as_it_was() {
    let files = Files::embedded(&[("level.json", LEVEL.as_bytes())]).with_file("art/sheet.png", crate::sheet_png());
    let files = files.with_file("bad.json", LEVEL.replace(r#""worth": 5"#, r#""worth": "lots""#).into_bytes());
    let mut sim = Sim::new(&crate::game("").assets(files), 0).unwrap();
    let before = sim.hash().unwrap();
    let message = load_scene(sim.world_mut(), "bad.json").unwrap_err().to_string();
    assert!(message.starts_with("bad.json:21:7: layers[1].objects[0]: properties.worth: "), "{message}");
    assert_eq!(sim.hash().unwrap(), before);
}

#[test]
fn how_a_file_is_saved_changes_neither_its_digest_nor_its_run() {
    let utf16 = |unit: fn(u16) -> [u8; 2], mark: &str| {
        format!("{mark}{LEVEL}").encode_utf16().flat_map(unit).collect::<Vec<u8>>()
    };
    let variants = [
        format!("\u{feff}{LEVEL}").into_bytes(),
        LEVEL.replace('\n', "\r\n").into_bytes(),
        LEVEL.replace('\n', "\r").into_bytes(),
        LEVEL.replace("16,", "16.0,").replace(r#""worth": 5"#, r#""worth": 5e0"#).replace('é', r"\u00e9").into_bytes(),
        LEVEL
            .replace("\"version\": 1,\n  \"type\": \"level\",", r#""$schema": "x", "type": "level", "version": 1.0,"#)
            .into_bytes(),
        utf16(u16::to_le_bytes, "\u{feff}"),
        utf16(u16::to_be_bytes, "\u{feff}"),
        utf16(u16::to_le_bytes, ""),
        LEVEL.replace("Café", "Another title").into_bytes(),
    ];
    let result = |bytes: Vec<u8>| {
        let mut sim = load(bytes).unwrap();
        run(&mut sim, 5);
        (sim.assets().digests(), sim.hash().unwrap())
    };
    let clean = result(LEVEL.into());
    variants.into_iter().for_each(|variant| assert_eq!(result(variant), clean));
    assert_ne!(result(LEVEL.replace("300", "301").into()).0, clean.0);
}

#[test]
fn the_real_levels_load_and_run() {
    let Some(data) = test_data() else { return };
    for (folder, objects) in [("strict/platformer", 18), ("2025-11/platformer", 18), ("2025-11/topdown", 259)] {
        let files = Files::folder(data.join("m2d").join(folder));
        let game = Game::new("test", 320, 180).ignore_unknown_names().assets(files).scene("scenes/level1.json");
        let mut sim = Sim::new(&game, 0).unwrap();
        assert_eq!(sim.world().len(), objects);
        run(&mut sim, 120);
        if folder == "strict/platformer" {
            let at = sim.world().get::<Transform>(sim.world().find("player").unwrap()).unwrap().position;
            assert!(at.distance(vec2(100.0, 1368.0)) < 0.1, "the player stands on the floor, not at {at}");
        }
    }
}

#[test]
fn a_sprite_that_an_actor_makes_is_on_its_objects_layer() {
    let level = LEVEL.replace(r#""ball": {"#, r#""ball": {"actor": "Ball", "#);
    let game =
        crate::game(level).actor("Ball", |ball| ball.insert_bundle((Worth(2), Sprite::solid(Color::RED, ball.size()))));
    let sim = Sim::new(&game, 0).unwrap();
    assert_eq!(sim.world().get::<Sprite>(sim.world().find("ball").unwrap()).unwrap().layer, 1);
}
