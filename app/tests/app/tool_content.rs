//! The `verbatick` program on maps, sheets and other editors' files.

use std::fs;
use std::path::PathBuf;

use serde_json::{Value, json};
use tempfile::TempDir;
use verbatick::draw::{Color, Image};

use crate::tool::tool;

const CLEAR: [u8; 4] = [0; 4];
const TILESET: &str = r#"<tileset tilewidth="4" tileheight="4"><image source="../art/tiles.png"/></tileset>"#;
const MAP: &str = r##"<map orientation="orthogonal" width="2" height="1" tilewidth="4" tileheight="4" backgroundcolor="#102030">
    <tileset firstgid="1" source="../sets/a.tsx"/>
    <layer name="ground" offsetx="-2" width="2" height="1"><data encoding="csv">2,0</data></layer>
    <objectgroup name="things"><object id="7" gid="3" x="4" y="4"/></objectgroup></map>"##;
const PROJECT: &str = include_str!("../../../import/tests/import/ldtk/project.ldtk");

/// Each pixel says where it is from.
fn texel(x: u32, y: u32) -> [u8; 4] {
    [x as u8, y as u8, 200, 255]
}

fn write(folder: &TempDir, name: &str, bytes: impl AsRef<[u8]>) {
    let path = folder.path().join(name);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, bytes).unwrap();
}

/// Each file refers to one in another folder.
fn content() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    let png = Image::from_fn(22, 16, |x, y| texel(x, y).into()).unwrap().to_png();
    let rect = |x, y, w, h| json!({"x": x, "y": y, "w": w, "h": h});
    let atlas = json!({"meta": {"image": "../art/tiles.png"}, "frames": [
        {"filename": "plain", "frame": rect(1, 1, 3, 2)},
        {"filename": "packed", "frame": rect(8, 4, 3, 2), "rotated": true, "trimmed": true,
            "spriteSourceSize": rect(2, 1, 3, 2), "sourceSize": {"w": 6, "h": 5}, "pivot": {"x": 1, "y": 1}},
    ]});
    write(&folder, "art/tiles.png", &png);
    write(&folder, "art/tiles é.png", &png);
    write(&folder, "sets/a.tsx", TILESET);
    write(&folder, "sets/atlas.json", atlas.to_string());
    write(&folder, "maps/a.tmx", MAP);
    write(&folder, "maps/world.json", PROJECT);
    folder
}

#[track_caller]
fn render(folder: &TempDir, line: &str) -> Image {
    tool(folder, &format!("render -o out.png --backend software {line}"), 0);
    Image::from_png(&fs::read(folder.path().join("out.png")).unwrap()).unwrap()
}

#[test]
fn check_tells_json_files_apart_by_their_content() {
    let folder = content();
    write(&folder, "1.json", r#"{"tilewidth": 4, "tileheight": 4, "image": "art/tiles.png"}"#);
    write(&folder, "2.json", r#"{"type": "template", "object": {"name": "door"}}"#);
    write(&folder, "3.json", include_str!("../../../import/tests/import/machine.json"));
    let map = json!({"orientation": "isometric", "width": 1, "height": 1, "tilewidth": 4, "tileheight": 2,
        "layers": [{"type": "objectgroup", "objects": [{"template": "2.json"}]}]});
    write(&folder, "4.json", map.to_string());
    let said =
        tool(&folder, "check 1.json 2.json 3.json 4.json maps/world.json sets/atlas.json sets/a.tsx maps/a.tmx", 0);
    let summaries: Vec<_> = said.lines().map(|line| line.split_once(": ok, ").unwrap().1).collect();
    let expected = [
        "a tileset",
        "an object template",
        "a state machine",
        "a Tiled map of 1 layer and 1 object",
        "an LDtk project of 2 levels and 3 objects",
        "a sheet of 2 frames",
        "a tileset",
        "a Tiled map of 2 layers and 1 object",
    ];
    assert_eq!(summaries, expected);
}

#[test]
fn a_bad_file_that_another_refers_to_is_named() {
    let folder = content();
    for line in ["check maps/a.tmx", "check sets/atlas.json", "check maps/world.json"] {
        tool(&folder, &format!("{line} --assets ."), 0);
    }
    assert!(tool(&folder, "check maps/a.tmx --assets maps", 2).contains("leads out of the asset folder"));

    write(&folder, "sets/a.tsx", TILESET.replace("/>", r#" width="22" height="16"/>"#));
    write(&folder, "art/tiles.png", "no picture");
    for line in ["check maps/a.tmx", "check sets/a.tsx", "render maps/a.tmx -o out.png"] {
        assert!(tool(&folder, line, 2).contains("tiles.png: not a PNG"), "{line}");
    }
    assert!(!folder.path().join("out.png").exists());
}

#[test]
fn check_goes_through_every_world() {
    let (folder, mut project) = (content(), serde_json::from_str::<Value>(PROJECT).unwrap());
    let mut levels = std::mem::replace(&mut project["levels"], json!([]));
    levels[1]["layerInstances"][2]["layerDefUid"] = 99.into();
    project["worlds"] =
        json!([{"identifier": "Day", "levels": [levels[0]]}, {"identifier": "Night", "levels": [levels[1]]}]);
    write(&folder, "maps/two.ldtk", project.to_string());
    tool(&folder, "check maps/two.ldtk --level Day", 0);
    assert!(tool(&folder, "check maps/two.ldtk", 2).contains("defines no layer with the uid 99"));
}

#[test]
fn render_draws_a_map_with_room_for_its_offsets() {
    let folder = content();
    let probes = |options: &str| {
        let image = render(&folder, &format!("maps/a.tmx{options}"));
        assert_eq!((image.width(), image.height()), (10, 4));
        [0, 5, 6].map(|x| image.pixel(x, 0))
    };
    let ground = Color::hex(0x102030).to_array();
    assert_eq!(probes(""), [texel(4, 0), ground, texel(8, 0)]);
    assert_eq!(probes(" --transparent --hide-layer things"), [texel(4, 0), CLEAR, CLEAR]);
    assert_eq!(probes(" --hide-layer ground --hide-layer things"), [ground; 3]);
}

#[test]
fn render_draws_a_projects_first_world_or_one_level() {
    let folder = content();
    let [world, east] = ["", " --level East"].map(|options| render(&folder, &format!("maps/world.json{options}")));
    assert_eq!([&world, &east].map(|image| (image.width(), image.height())), [(48, 24), (24, 16)]);
    assert!((0..24).all(|x| (0..16).all(|y| world.pixel(24 + x, y) == east.pixel(x, y))));
    let bare = render(&folder, "maps/world.json --level East --transparent --hide-layer Terrain");
    assert_eq!([&east, &bare].map(|image| image.pixel(23, 15)), [[0x80, 0x80, 0x80, 255], CLEAR]);
    assert!(tool(&folder, "render maps/world.json -o out.png --level Eastt", 2).contains("did you mean \"East\""));
}

#[test]
fn render_draws_a_frame_upright_and_untrimmed() {
    let folder = content();
    let [first, second] =
        ["", " --frame 1"].map(|more| render(&folder, &format!("sets/atlas.json --transparent{more}")));
    assert_eq!([&first, &second].map(|image| (image.width(), image.height())), [(3, 2), (6, 5)]);
    assert_eq!(first.pixel(2, 1), texel(3, 2));
    // It is stored turned clockwise, so its top-left pixel is the top-right one there.
    assert_eq!([(1, 1), (2, 1), (4, 2)].map(|(x, y)| second.pixel(x, y)), [CLEAR, texel(9, 4), texel(8, 6)]);
}

#[test]
fn simulate_runs_a_map_and_a_level_of_a_project() {
    let folder = content();
    let objects = |line: &str| serde_json::from_str::<Value>(&tool(&folder, line, 0)).unwrap()["objects"].take();
    let tile = json!({"id": 7, "x": 6.0, "y": 2.0, "angle": 0.0, "vx": 0.0, "vy": 0.0});
    assert_eq!(objects("simulate maps/a.tmx --ticks 3"), json!([tile]));
    let door = json!({"id": "far", "x": 2.0, "y": 8.0, "angle": 0.0, "vx": 0.0, "vy": 0.0});
    assert_eq!(objects("simulate maps/world.json --level East --ticks 3"), json!([door]));
}

#[test]
fn an_option_that_does_not_fit_the_file_is_refused() {
    let folder = content();
    for (line, expected) in [
        (
            "render sets/atlas.json -o a.png --frame 2",
            "sets/atlas.json: no frame 2; its frames are numbered from 0 to 1",
        ),
        ("render maps/a.tmx -o a.png --frame 0", "maps/a.tmx: this is a Tiled map, and --frame is for a sheet"),
        ("render maps/b.json -o a.png --frame 0", "maps/b.json: no such file"),
        ("render sets/a.tsx -o a.png", "sets/a.tsx: this is a tileset, which is no picture by itself"),
        ("check maps/a.tmx --level A", "maps/a.tmx: --level is for an LDtk project, and this is a Tiled map"),
        ("simulate sets/atlas.json --ticks 1", "sets/atlas.json: this is a sheet; only a level or a map can be run"),
    ] {
        let said = tool(&folder, line, 2);
        assert!(said.contains(expected), "{said}");
    }
}

#[test]
fn real_files_are_drawn_as_their_editors_draw_them() {
    let Some(data) = std::env::var_os("VERBATICK_TEST_DATA").map(PathBuf::from) else {
        return eprintln!("skipped: VERBATICK_TEST_DATA is not set");
    };
    let folder = tempfile::tempdir().unwrap();
    for (file, options, reference) in [
        ("tiled/flame/8_tiles-flips.tmx", &[][..], "tiled/flame/8_tiles-flips.expected.png"),
        ("sheets/asefile/linked_cels.aseprite", &["--frame", "2"], "sheets/asefile/linked_cels_03.png"),
    ] {
        let output = std::process::Command::new(env!("CARGO_BIN_EXE_verbatick"))
            .args(["render", "--transparent", "--backend", "software", "-o", "out.png"])
            .args(options)
            .arg(std::path::absolute(data.join(file)).unwrap())
            .current_dir(folder.path())
            .output()
            .unwrap();
        assert!(output.status.success(), "{output:?}");
        let [ours, theirs] = [folder.path().join("out.png"), data.join(reference)]
            .map(|path| Image::from_png(&fs::read(path).unwrap()).unwrap());
        assert!(ours == theirs, "{file}");
    }
}
