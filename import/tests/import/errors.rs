use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use verbatick_core::TickInput;

use crate::{LEVEL, load};

fn refusal(level: impl Into<Vec<u8>>) -> String {
    load(level).unwrap_err().to_string()
}

#[test]
fn each_mistake_gives_its_place_its_path_and_its_cause() {
    #[rustfmt::skip]
    let cases = [
        (r#""version": 1"#, r#""version": 2"#, "2:14: version: this engine reads version 1, not 2"),
        (r#""version": 1"#, r#""version": "1""#, r#"2:14: version: expected the number 1, found the text "1""#),
        (r#""version": 1,"#, "", r#"1:1: the field "version" is missing"#),
        (r#""type": "level""#, r#""type": "levle""#, r#"3:11: type: unknown value "levle"; did you mean "level"? (allowed: level, ui)"#),
        (r#""title""#, r#""titel""#, r#"4:3: titel: unknown field "titel"; did you mean "title"? (allowed: version, type, "#),
        (r#""Café","#, r#""Café", "title": "","#, r#"4:20: title: duplicate key "title""#),
        (r#""width": 640"#, r#""width": 0"#, "5:22: world.width: expected a number above 0, found 0"),
        (r#""width": 640"#, r#""width": 1e30"#, "5:22: world.width: expected a number between -1e9 and 1e9"),
        ("art/sheet.png", "art/shet.png", r#"6:49: assets.spritesheets.things.url: art/shet.png: no such file is built into the game; did you mean "art/sheet.png"?"#),
        (r#""frameWidth": 16"#, r#""frameWidth": 64"#, "6:41: assets.spritesheets.things: a frame of 64×16 does not fit in art/sheet.png, which is 48×16"),
        (r#""frameWidth": 16"#, r#""frameWidth": 1.5"#, "6:80: assets.spritesheets.things.frameWidth: expected a whole number from 1"),
        ("[2, 0]]", "[3, 0]]", "7:48: assets.spritesheets.things.animations.spin.frames[1]: frame [3, 0] is outside the image (allowed: [0, 0] to [2, 0])"),
        ("[[1, 0], [2, 0]]", "[]", "7:39: assets.spritesheets.things.animations.spin.frames: this list must not be empty"),
        (r#""tileX": 2"#, r#""tileY": 1"#, "8:17: background: frame [0, 1] is outside the image"),
        (r#""Coin""#, r#""coin""#, r#"10:23: prefabs.coin.actor: no actor "coin" is registered; did you mean "Coin"?"#),
        (r#"n": "spin""#, r#"n": "spun""#, r#"10:76: prefabs.coin.defaultAnimation: no animation "spun"; did you mean "spin"?"#),
        (r#""isSensor": true"#, r#""isSensor": 1"#, "11:72: prefabs.coin.physics.isSensor: expected true or false, found 1"),
        (r#""frictionAir": 0.1"#, r#""frictionAir": 2"#, "12:41: prefabs.ball.physics.frictionAir: expected a number from 0 to 1, found 2"),
        (r#"{"most": 50}"#, r#"{"most": -1}"#, "12:114: prefabs.ball.components.health: health.most: "),
        (r#"{"health": {"most"#, r#"{"helth": {"most"#, r#"12:113: prefabs.ball.components.helth: no component "helth" is registered; did you mean "health"?"#),
        (r#""lift": {"spritesheet": "things""#, r#""lift": {"spritesheet": "thing""#, r#"13:29: prefabs.lift.spritesheet: no spritesheet "thing"; did you mean "things"?"#),
        (r#""speed""#, r#""sped""#, r#"18:89: layers[0].objects[0].properties.path.sped: unknown field "sped"; did you mean "speed"?"#),
        (r#""prefab": "coin""#, r#""prefab": "coim""#, r#"21:32: layers[1].objects[0].prefab: no prefab "coim"; did you mean "coin"?"#),
        (r#"{"health": {"current": 7}}"#, r#"{"machine_state": {"machine": "m"}}"#, r#"23:7: layers[1].objects[1]: no machine "m""#),
        (r#""id": 3"#, r#""id": "1""#, r#"23:14: layers[1].objects[1].id: duplicate id "1"; the object on line 17 has it too"#),
        (r#""ball", "x": 0, "#, r#""ball", "#, r#"23:7: layers[1].objects[1]: the field "x" is missing"#),
        (r#""Café","#, r#""Café", // a note"#, "4:20: JSON has no comments"),
        (r#""tileX": 2"#, r#""tileX": 2,"#, "8:53: JSON allows no trailing comma"),
        (r#""Café""#, "'Café'", "4:12: JSON text goes between straight double quotes"),
        ("art/sheet", r"art\sheet", r"6:49: this text holds a bad escape; a backslash is written \\"),
        ("640", "0640", "5:22: 0640 is not a JSON number"),
    ];
    let mut wrong = Vec::new();
    for (from, to, expected) in cases {
        assert!(LEVEL.contains(from), "{from}");
        for ending in ["\n", "\r\n", "\r"] {
            let message = refusal(LEVEL.replacen(from, to, 1).replace('\n', ending));
            if !message.starts_with(&format!("level.json:{expected}")) || message.lines().count() != 1 {
                wrong.push(format!("expected {expected}\n   found {message}"));
            }
        }
    }
    wrong.dedup();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn all_mistakes_come_together_in_file_order() {
    let message = refusal(
        LEVEL
            .replace(r#""prefab": "ball""#, r#""prefab": "x""#)
            .replace("gravity\"", "gravty\"")
            .replace("circle", "oval"),
    );
    let paths: Vec<_> = message.lines().map(|line| line.split(": ").nth(1).unwrap()).collect();
    assert_eq!(paths, ["world.gravty", "prefabs.coin.physics.shape", "layers[1].objects[1].prefab"]);
}

#[test]
fn files_that_are_no_scene_are_refused_plainly() {
    assert_eq!(refusal(" \n"), "level.json:2:1: the file is empty");
    assert_eq!(refusal("[]"), "level.json:1:1: expected an object, found a list");
    assert_eq!(refusal(&b"{\n\"caf\xe9\""[..]), "level.json:2:5: this is not UTF-8 text; save the file as UTF-8");
    assert_eq!(refusal("[".repeat(100_000)), "level.json:1:65: nested more than 64 deep");
    assert!(refusal(&LEVEL[..200]).contains("level.json:6:"));
}

#[test]
fn a_flood_of_mistakes_is_counted() {
    let objects = vec![r#"{"prefab": "x", "x": 0, "y": 0}"#; 5_000].join(",");
    let message = refusal(format!(r#"{{"version": 1, "type": "level", "layers": [{{"objects": [{objects}]}}]}}"#));
    assert_eq!((message.lines().count(), message.lines().last()), (1_001, Some("level.json: and 4000 more problems")));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 300, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_mangled_level_runs_or_is_refused_by_name(edits in prop::collection::vec((0..LEVEL.len(), prop::sample::select(&b"0-9e.\"[]{},: \\\xff"[..])), 1..4)) {
        let mut bytes = LEVEL.as_bytes().to_vec();
        edits.into_iter().for_each(|(at, byte)| bytes[at] = byte);
        match load(bytes) {
            Ok(mut sim) => sim.step(&TickInput::idle()).unwrap(),
            Err(error) => prop_assert!(error.to_string().starts_with("level.json:"), "{error}"),
        }
    }
}
