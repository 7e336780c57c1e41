//! LDtk projects as people save them, and bad ones.

use serde_json::{Value, json};
use verbatick_core::{Game, Level, Sim, TickInput};
use verbatick_import::Files;
use verbatick_math::Rng;

use super::{PROJECT, files, game, project, refusal, tile};
use crate::memory::peak;

fn open(files: Files, scene: &'static str) -> Result<(u64, u64), String> {
    let mut sim =
        Sim::new(&Game::new("test", 9, 9).assets(files).scene(scene), 0).map_err(|error| error.to_string())?;
    let digest = sim.assets().scene(sim.world().resource::<Level>().scene.unwrap()).unwrap().digest;
    sim.step(&TickInput::idle()).map_err(|error| error.to_string())?;
    Ok((digest, sim.hash().map_err(|error| error.to_string())?))
}

fn edited(pointer: &str, value: impl Into<Value>) -> Value {
    let mut project = project();
    *project.pointer_mut(pointer).unwrap() = value.into();
    project
}

fn with_external_level(level: impl FnOnce(Value) -> String) -> Files {
    let mut project = project();
    let own = level(project["levels"][0].clone());
    let stub = &mut project["levels"][0];
    (stub["layerInstances"], stub["externalRelPath"]) = (Value::Null, "world\\West.ldtkl".into());
    files(project.to_string()).with_file("maps/world/West.ldtkl", own.into_bytes())
}

#[test]
fn files_as_people_save_them_give_the_same_digest_and_state() {
    let clean = open(files(PROJECT), "maps/world.ldtk").unwrap();
    let variants = [
        files(format!("\u{feff}{}", PROJECT.replace('\n', "\r\n"))),
        files(format!("\u{feff}{PROJECT}").encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>()),
        files(project().to_string()),
        files(PROJECT.replace(": 4,", ": 4.0,").replace(": 3}", ": 3e0}")),
        files(PROJECT.replace("../art/", r"..\\art\\")),
        with_external_level(|level| level.to_string()),
    ];
    for (index, variant) in variants.into_iter().enumerate() {
        assert_eq!(open(variant, "maps/world.ldtk"), Ok(clean), "variant {index}");
    }
}

#[test]
fn the_digest_follows_what_the_level_means() {
    let digest = |project: Value| open(files(project.to_string()), "maps/world.ldtk#West").unwrap().0;
    let (clean, layers) = (digest(project()), "/levels/0/layerInstances");
    assert_eq!(digest(edited("/levels/1/layerInstances/2/intGridCsv/0", 1)), clean);
    assert_eq!(digest(edited("/jsonVersion", "1.4.0")), clean);
    for inner in [
        "2/intGridCsv/0",
        "1/autoLayerTiles/0/f",
        "0/entityInstances/0/fieldInstances/0/__value",
        "0/entityInstances/1/px/0",
    ] {
        assert_ne!(digest(edited(&format!("{layers}/{inner}"), 1)), clean, "{inner}");
    }
    assert_ne!(digest(edited("/defs/layers/2/intGridValues/0/identifier", "ladder")), clean);
}

#[test]
fn mistakes_name_their_file_place_and_cause() {
    let said = |files| open(files, "maps/world.ldtk").unwrap_err();
    assert_eq!(
        said(files(PROJECT.replace("\"1.5.3\"", "\"2.0.0\""))),
        "maps/world.ldtk:2:17: jsonVersion: this engine reads the projects of LDtk 0.8 to 1.x, not 2.0.0"
    );
    assert!(said(files(PROJECT.replace("\"1.5.3\",", "\"1.5.3\", // new"))).contains(":2:26: JSON has no comments"));
    assert!(said(files(PROJECT.replace("\"1.5.3\",", "\"1.5.3\",}"))).contains("JSON allows no trailing comma"));
    assert!(said(files(project()["levels"][0].to_string())).contains("open the project's .ldtk file"));
    let broken = said(with_external_level(|level| level.to_string().replace("\"layerDefUid\":3", "\"layerDefUid\":9")));
    assert!(broken.starts_with("maps/world/West.ldtkl:1:"), "{broken}");
    assert!(broken.ends_with("layerInstances[2].layerDefUid: the project defines no layer with the uid 9"), "{broken}");
    assert!(refusal(&project(), "#Wets").contains(r#"no level or world "Wets"; did you mean "West"?"#));

    let mut outside = edited("/levels/0/externalRelPath", "../../West.ldtkl");
    outside["levels"][0]["layerInstances"] = Value::Null;
    assert!(
        refusal(&outside, "").contains("levels[0].externalRelPath: ../West.ldtkl: this leads out of the asset folder")
    );
    for (pointer, value, cause) in [
        ("/levels/0/layerInstances/2/intGridCsv", json!([1]), "a layer of 6×4 has 24 values, not 1"),
        ("/levels/0/layerInstances/1/__tilesetDefUid", json!(7), "defines no tileset with the uid 7"),
        ("/levels/0/layerInstances/1/__gridSize", json!(0), "expected a whole number from 1"),
        ("/levels/0/__bgColor", json!("red"), "expected a colour"),
        ("/defs/tilesets/0/relPath", json!("../art/tile é.png"), "did you mean \"art/tiles é.png\"?"),
        ("/levels", json!([]), "this world has no levels"),
    ] {
        let said = refusal(&edited(pointer, value), "");
        assert!(said.contains(cause), "{said}");
    }
}

#[test]
fn the_limits_hold() {
    let mut huge = edited("/levels/0/layerInstances/1/__cWid", 4_000_000_000_u32);
    huge["levels"][0]["layerInstances"][1]["__cHei"] = 4_000_000_000_u32.into();
    let (message, bytes) = peak(|| refusal(&huge, ""));
    assert!(message.contains("larger than the limit of 64 million cells") && bytes < 8 << 20, "{bytes}: {message}");
    assert!(refusal(&edited("/defs/tilesets/0/pxWid", 100_000), "").contains("at most 16384 pixels a side"));
    assert!(refusal(&edited("/levels/0/identifier", "x".repeat(600)), "").contains("at most 512 bytes"));
    let tower = edited("/levels/0/layerInstances/1/autoLayerTiles", vec![tile([0, 0], [0, 0], 0, 1.0); 4200]);
    assert!(refusal(&tower, "").contains("more than 4096 heights"));

    let mut twice = edited("/levels/1/externalRelPath", "world/West.ldtkl");
    twice["levels"][1]["layerInstances"] = Value::Null;
    twice["levels"][0] = twice["levels"][1].clone();
    assert!(refusal(&twice, "").contains("an earlier level has this file"));
}

#[test]
fn no_value_anywhere_causes_a_panic() {
    fn pointers(value: &Value, path: String, all: &mut Vec<String>) {
        let listed = value.as_array().into_iter().flatten().enumerate().map(|(index, it)| (index.to_string(), it));
        let keyed = value.as_object().into_iter().flatten().map(|(key, it)| (key.clone(), it));
        listed.chain(keyed).for_each(|(step, inner)| pointers(inner, format!("{path}/{step}"), all));
        all.push(path);
    }
    let mut all = Vec::new();
    pointers(&project(), String::new(), &mut all);
    let odd =
        json!([null, 0, 1, -1, 0.001, 1e-40, 16384, 1e9, -1e9, 4_294_967_295_u32, 1e300, "", "x", [], {}, [0, 0]]);
    let (mut rng, mut ran) = (Rng::new(3), 0);
    for _ in 0..600 {
        let mut project = project();
        for _ in 0..rng.range(1..3) {
            let (pointer, value) = (&all[rng.range(0..all.len() as u32) as usize], &odd[rng.range(0..16_u32) as usize]);
            project.pointer_mut(pointer).into_iter().for_each(|place| *place = value.clone());
        }
        match Sim::new(&game(&project, ""), 0).and_then(|mut sim| sim.step(&TickInput::idle())) {
            Ok(()) => ran += 1,
            Err(error) => assert!(!error.to_string().contains("panicked"), "{error}"),
        }
    }
    assert!((50..500).contains(&ran), "{ran} ran");
}

#[test]
fn a_project_saved_as_json_is_known_by_its_content() {
    let renamed = || files("").with_file("maps/world.json", PROJECT.as_bytes());
    let [west, whole] = ["maps/world.json#West", "maps/world.json"].map(|scene| open(renamed(), scene).unwrap());
    assert_ne!(west, whole);
    let message = open(renamed().with_file("a.tmx", &b"<map/>"[..]), "a.tmx#West").unwrap_err();
    assert_eq!(message, r#"a.tmx: no level "West": only an LDtk project has levels"#);
}

#[test]
fn ten_times_the_level_takes_at_most_twelve_times_the_memory() {
    let [small, big] = [32, 320].map(|columns: i32| {
        let mut project = project();
        let layers = &mut project["levels"][0]["layerInstances"];
        for index in [1, 2] {
            (layers[index]["__cWid"], layers[index]["__cHei"]) = (columns.into(), 32.into());
        }
        let cells = || 0..32 * columns;
        layers[1]["autoLayerTiles"] = cells().map(|at| tile([at / 32 * 4, at % 32 * 4], [1, 0], 0, 1.0)).collect();
        layers[2]["intGridCsv"] = cells().map(|at| at % 2).collect();
        let game = game(&project, "#West");
        peak(|| Sim::new(&game, 0).unwrap()).1
    });
    assert!(big <= 12 * small && big >= 2 * small, "{small} and {big} bytes");
}
