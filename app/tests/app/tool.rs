use std::fs;
use std::process::Command;

use serde_json::{Value, json};
use tempfile::TempDir;
use verbatick::draw::{Color, Image};

/// A game's folder, with a two-frame sheet, red and blue, and a level under `scenes`.
fn project() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    let sheet = Image::from_fn(16, 8, |x, _| if x < 8 { Color::hex(0xff0000) } else { Color::hex(0x0000ff) }).unwrap();
    let level = json!({
        "version": 1, "type": "level", "world": {"width": 100, "height": 60, "gravity": {"x": 0, "y": 600}},
        "assets": {"spritesheets": {"s": {"url": "s.png", "frameWidth": 8, "frameHeight": 8, "animations": {"blue": {"frames": [[1, 0]]}}}}},
        "prefabs": {
            "floor": {"actor": "Unheard", "spritesheet": "s", "physics": {"bodyType": "static"}, "components": {"unknown": 1, "machine_state": {"machine": "m"}, "animation": {"sheet": "s"}}},
            "box": {"spritesheet": "s", "defaultAnimation": "blue", "physics": {"frictionAir": 0}},
        },
        "layers": [
            {"name": "ground", "objects": [{"id": 7, "prefab": "floor", "x": 50, "y": 55, "width": 100, "height": 10}]},
            {"name": "things", "objects": [{"id": "crate", "prefab": "box", "x": 20, "y": 10, "width": 10, "height": 10}]},
        ],
    });
    fs::create_dir(folder.path().join("scenes")).unwrap();
    fs::write(folder.path().join("s.png"), sheet.to_png()).unwrap();
    fs::write(folder.path().join("scenes/a.json"), level.to_string()).unwrap();
    folder
}

/// Standard output, or standard error if the status is not 0.
#[track_caller]
pub(crate) fn tool(folder: &TempDir, line: &str, status: i32) -> String {
    let output = Command::new(env!("CARGO_BIN_EXE_verbatick"))
        .args(line.split(' '))
        .current_dir(folder.path())
        .output()
        .unwrap();
    assert_eq!(output.status.code(), Some(status), "{output:?}");
    String::from_utf8(if status == 0 { output.stdout } else { output.stderr }).unwrap()
}

#[test]
fn check_reports_every_file() {
    let folder = project();
    assert_eq!(
        tool(&folder, "check scenes/a.json s.png", 0),
        "scenes/a.json: ok, a level of 2 objects\ns.png: ok, an image of 16×8\n"
    );
    fs::write(folder.path().join("bad.png"), &fs::read(folder.path().join("s.png")).unwrap()[..40]).unwrap();
    let errors = tool(&folder, "check bad.png s.png none.replay scenes/a.json --assets scenes", 2);
    let starts: Vec<_> = errors.lines().map(|line| line.split(':').next().unwrap()).collect();
    assert_eq!(starts, ["bad.png", "none.replay", "scenes/a.json"]);
}

#[test]
#[cfg(unix)]
fn a_full_disk_or_a_kill_in_render_keeps_the_earlier_picture() {
    let folder = project();
    fs::write(folder.path().join("out.png"), "earlier").unwrap();
    // A write past a limit on the size of files fails if the signal is ignored, and kills if it is not.
    for (signal, status, files) in [("''", Some(2), 3), ("-", None, 4)] {
        let script = format!("trap {signal} XFSZ; ulimit -c 0; ulimit -f 0; exec \"$0\" \"$@\"");
        let mut command = Command::new("sh");
        let ran = command.args(["-c", &script, env!("CARGO_BIN_EXE_verbatick")]);
        let ran = ran
            .args("render s.png -o out.png --backend software".split(' '))
            .current_dir(folder.path())
            .output()
            .unwrap();
        assert_eq!((ran.status.code(), folder.path().read_dir().unwrap().count()), (status, files), "{ran:?}");
        assert_eq!(ran.stderr.starts_with(b"out.png: File too large"), status.is_some(), "{ran:?}");
        assert_eq!(fs::read(folder.path().join("out.png")).unwrap(), b"earlier");
    }
}

#[test]
fn a_ui_scene_is_checked_drawn_and_run() {
    let folder = project();
    let menu = json!({"version": 1, "type": "ui", "elements": [
        {"type": "rect", "x": 20, "y": 20, "width": 40, "height": 40, "color": "lime"},
        {"type": "button", "id": "go", "anchor": "center", "x": 0, "y": 9, "properties": {"text": "Go", "onClick": "a"}},
        {"type": "button", "x": 300, "y": 20, "properties": {"text": "Any", "action": "unheard"}},
    ]});
    for name in ["scenes/menu.json", "apart.json"] {
        fs::write(folder.path().join(name), menu.to_string()).unwrap();
    }
    for assets in ["", " --assets .", " --assets scenes"] {
        assert_eq!(
            tool(&folder, &format!("check scenes/menu.json{assets}"), 0),
            "scenes/menu.json: ok, a UI scene of 3 widgets\n"
        );
        assert!(
            tool(&folder, &format!("check apart.json{assets}"), 2)
                .contains(r#"elements[1].properties.onClick: no scene "a""#)
        );
    }
    tool(&folder, "render scenes/menu.json -o menu.png --backend software --transparent", 0);
    let picture = Image::from_png(&fs::read(folder.path().join("menu.png")).unwrap()).unwrap();
    assert_eq!((picture.width(), picture.height()), (1280, 720));
    assert_eq!([picture.pixel(39, 39), picture.pixel(40, 40)], [[0, 255, 0, 255], [0; 4]]);
    let line: Value = serde_json::from_str(&tool(&folder, "simulate scenes/menu.json --ticks 2", 0)).unwrap();
    assert_eq!(line["objects"], json!([{"id": "go", "x": 640.0, "y": 369.0, "angle": 0.0, "vx": 0.0, "vy": 0.0}]));
}

#[test]
fn check_finds_the_line_of_a_mistake_in_a_material_and_refuses_a_bad_font() {
    let folder = project();
    let source = "\u{feff}fn material(pixel: Pixel) -> vec4f {\r\n    return vec4f(pixel.uv, 0.0, 1.0);\r\n}";
    for (name, text) in
        [("good.wgsl", source), ("bad.wgsl", &source.replace("pixel.uv", "pixle.uv")), ("a.ttf", source)]
    {
        fs::write(folder.path().join(name), text).unwrap();
    }
    assert_eq!(tool(&folder, "check good.wgsl", 0), "good.wgsl: ok, a material\n");
    assert!(tool(&folder, "check bad.wgsl", 2).starts_with("bad.wgsl:2:18: "));
    assert!(tool(&folder, "check a.ttf", 2).starts_with("a.ttf: "));
}

#[test]
fn render_draws_the_whole_world_at_scale_1() {
    let folder = project();
    let probes = |options: &str| {
        tool(&folder, &format!("render scenes/a.json -o out.png --backend software{options}"), 0);
        let image = Image::from_png(&fs::read(folder.path().join("out.png")).unwrap()).unwrap();
        assert_eq!((image.width(), image.height()), (100, 60));
        [(14, 5), (15, 5), (24, 14), (99, 59)].map(|(x, y)| image.pixel(x, y))
    };
    let (red, blue, night) = ([255, 0, 0, 255], [0, 0, 255, 255], Color::hex(0x1d2330).to_array());
    assert_eq!(probes(""), [night, blue, blue, red]);
    assert_eq!(probes(" --transparent --hide-layer things"), [[0; 4], [0; 4], [0; 4], red]);
    assert!(tool(&folder, "render scenes/a.json -o out.png --hide-layer thing", 2).contains("did you mean \"things\""));

    tool(&folder, "render s.png -o copy.png --transparent --backend software", 0);
    assert_eq!(fs::read(folder.path().join("copy.png")).unwrap(), fs::read(folder.path().join("s.png")).unwrap());
}

#[test]
fn simulate_prints_a_line_for_the_last_tick_or_for_every_kth() {
    let folder = project();
    let lines = |options: &str| -> Vec<Value> {
        tool(&folder, &format!("simulate scenes/a.json {options}"), 0)
            .lines()
            .map(|line| serde_json::from_str(line).unwrap())
            .collect()
    };
    let every = lines("--ticks 120 --every 10");
    assert_eq!(
        every.iter().map(|line| line["tick"].as_u64().unwrap()).collect::<Vec<_>>(),
        (1..=12).map(|n| n * 10).collect::<Vec<_>>()
    );
    assert_eq!(lines("--ticks 120"), every[11..]);
    assert_eq!(every[0]["objects"][0], json!({"id": 7, "x": 50.0, "y": 55.0, "angle": 0.0, "vx": 0.0, "vy": 0.0}));
    let (falling, landed) = (&every[0]["objects"][1], &every[11]["objects"][1]);
    assert!(falling["id"] == "crate" && (falling["vy"].as_f64().unwrap() - 100.0).abs() < 0.01, "{falling}");
    assert!((landed["y"].as_f64().unwrap() - 45.0).abs() < 0.1, "{landed}");
}
