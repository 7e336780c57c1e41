//! Reading UI scenes.

use serde_json::{Value, json};
use verbatick_core::ui::{Widget, Widgets};
use verbatick_core::{Game, GameState, Sim};
use verbatick_draw::Color;
use verbatick_import::{Files, write_scene};

/// It has every type and field.
const WIDGETS: &str = include_str!("widgets.json");

pub(crate) fn game(scene: &str) -> Game {
    let states = ["level", "more"].into_iter();
    states.fold(crate::game(scene).ui(), |game, name| game.state(name, GameState::new().on_action("greet", || {})))
}

fn scene(elements: Value) -> String {
    json!({"version": 1, "type": "ui", "elements": elements}).to_string()
}

fn refusal(game: &Game) -> String {
    Sim::new(game, 0).err().map(|error| error.to_string()).unwrap_or_default()
}

#[test]
fn each_mistake_has_its_place_and_cause() {
    #[rustfmt::skip]
    let cases = [
        (r#""type": "ui""#, r#""type": "iu""#, r#"2:57: type: unknown value "iu""#),
        (r#""layer": -2"#, r#""layer": 0.5"#, "4:21: root.layer: expected a whole number"),
        (r#""heading""#, r#""haeding""#, r#"7:14: elements[1].type: unknown value "haeding"; did you mean "heading"?"#),
        (r#""top""#, r#""topleft""#, r#"elements[1].anchor: unknown value "topleft"; did you mean "top-left"?"#),
        (r#""x": 0, "y": 8"#, r#""x": 0"#, r#"7:5: elements[1]: the field "y" is missing"#),
        (r#""gold""#, r#""glod""#, r#"elements[1].properties.color: "glod" is not a CSS colour; did you mean "gold"?"#),
        (r##""#ccc""##, r#""ccc""#, r##"did you mean "#ccc"?"##),
        (r#""sprite": "sheet""#, r#""sprite": "shet""#, r#"elements[3].sprite: no spritesheet "shet"; did you mean "sheet"?"#),
        ("[2, 0]", "[3, 0]", "elements[3].properties.frame: frame [3, 0] is outside the image"),
        (r#""90%""#, r#""190%""#, r#"elements[4].properties.width: expected a number, "fit", "fill", or a share"#),
        (r#""id": "volume""#, r#""id": "name""#, r#"children[3].id: duplicate id "name"; the element on line 15 has it too"#),
        (r#""value": 7"#, r#""value": 11"#, "properties.value: expected a number from 0 to 10, found 11"),
        (r#""grow": 1"#, r#""grow": 1e-40"#, "properties.grow: expected a number no smaller than 1e-6"),
        (r#""selected": 1"#, r#""selected": 2"#, "properties.selected: expected a whole number from 0 to 1"),
        (r#"["Low", "High"]"#, "[]", "properties.options: this list must not be empty"),
        (r#""fontSize": 10"#, r#""fontSize": "2em""#, r#"properties.fontSize: expected a size such as "16px""#),
        (r#""image": "art/sheet.png""#, r#""image": "art/shet.png""#, "properties.image: art/shet.png: no such file"),
        (r#""hoverColor""#, r#""hoverColour""#, r#"unknown field "hoverColour"; did you mean "hoverColor"?"#),
        (r#""onClick": "level""#, r#""onClick": "levle""#, r#"elements[4].children[1].children[1].children[0].properties.onClick: no game state "levle"; did you mean "level"?"#),
        (r#""action": "greet""#, r#""action": "great""#, r#"no game state has the action "great"; did you mean "greet"?"#),
        (r#""push": "more""#, r#""push": "mroe""#, r#"properties.push: no game state "mroe""#),
        (r#""action": "settings""#, r#""action": "settings", "onClick": "level""#, r#"properties.action: give either "onClick" or "action""#),
        (r#""does": "quit", "#, "", r#"properties: a button needs "onClick" or "action""#),
        (r#"{"type": "spacer"}"#, r#"{"type": "spacer", "root": {}}"#, "children[0].root: this is a tree of its own"),
        (r#""id": "sure""#, r#""root": {"modal": false}"#, "elements[6].root.modal: a dialog is always modal"),
    ];
    assert_eq!(refusal(&game(WIDGETS)), "");
    for (right, wrong, wanted) in cases {
        let message = refusal(&game(&WIDGETS.replacen(right, wrong, 1)));
        assert!(message.contains(wanted) && message.starts_with("level.json:"), "{wrong}: {message}");
        assert_eq!(message.lines().count(), 1, "{message}");
    }
    let all = cases.iter().fold(WIDGETS.to_owned(), |text, (right, wrong, _)| text.replacen(right, wrong, 1));
    // The fields of an unknown type cannot be judged, nor the frame of an unknown sheet.
    assert_eq!(refusal(&game(&all)).lines().count(), cases.len() - 4);
    assert!(refusal(&game(&scene(json!([{"type": "rect"}])))).lines().all(|line| line.ends_with("is missing")));
    assert!(refusal(&crate::game(scene(json!([])))).ends_with("type: to have UI scenes, call `Game::ui`"));
}

#[test]
fn elements_stand_where_m2d_puts_them() {
    let text = |align| json!({"text": "Hello", "align": align});
    let elements = json!([
        {"type": "rect", "id": "all", "x": 5, "y": 5, "fill": true},
        {"type": "rect", "id": "huge", "x": 640, "y": 480, "width": 1280, "height": 960},
        {"type": "button", "id": "button", "anchor": "bottom-right", "x": -110, "y": -30, "properties": {"text": "Go", "action": "greet"}},
        {"type": "text", "id": "plain", "x": 100, "y": 20, "properties": {"text": "Hello ".repeat(40)}},
        {"type": "text", "id": "center", "anchor": "center", "x": 0, "y": 10, "properties": text("center")},
        {"type": "text", "id": "right", "anchor": "right", "x": -10, "y": 0, "properties": text("right")},
        {"type": "rect", "id": "corner", "anchor": "top-right", "width": 10, "height": 20},
    ]);
    let sim = Sim::new(&game(&scene(elements)), 0).unwrap();
    let edges = |id| Widgets::of(sim.world()).rect(id).map(|at| [at.min.x, at.min.y, at.max.x, at.max.y]).unwrap();
    assert_eq!(edges("all"), [0.0, 0.0, 320.0, 180.0]);
    assert_eq!(edges("huge"), [0.0, 0.0, 1280.0, 960.0]);
    assert_eq!(edges("button"), [110.0, 130.0, 310.0, 170.0]);
    assert_eq!(edges("corner"), [310.0, 0.0, 320.0, 20.0]);
    let [plain, center, right] = ["plain", "center", "right"].map(edges);
    assert_eq!([plain[0], plain[1], plain[3]], [100.0, 20.0, 40.0], "one line of 16 units");
    assert!((center[0] + center[2] - 320.0).abs() <= 1.0 && center[1] == 100.0, "{center:?}");
    assert_eq!([right[1], right[2]], [90.0, 310.0]);
    assert!(write_scene(sim.world()).unwrap_err().to_string().contains("is a UI scene"));
}

#[test]
fn colours_are_those_of_css() {
    for (text, wanted) in [
        ("#F80", Color::hex(0xff8800)),
        ("#ff800080", Color::rgba(255, 128, 0, 128)),
        (" RebeccaPurple ", Color::hex(0x663399)),
        ("transparent", Color::TRANSPARENT),
        ("rgba(0, 0, 255, 0.2)", Color::rgba(0, 0, 255, 51)),
        ("rgb(100% 0% 300)", Color::rgb(255, 0, 255)),
        ("rgb(255 0 0 / 20%)", Color::rgba(255, 0, 0, 51)),
        ("hsl(120, 100%, 20%)", Color::hex(0x006600)),
        ("oklch(0.62796 0.25768 29.234)", Color::hex(0xff0000)),
    ] {
        let sim =
            Sim::new(&game(&scene(json!([{"type": "rect", "id": "a", "fill": true, "color": text}]))), 0).unwrap();
        assert_eq!(
            sim.world().get::<Widget>(sim.world().find("a").unwrap()).unwrap().look.color,
            Some(wanted),
            "{text}"
        );
    }
}

#[test]
fn with_no_states_a_button_must_name_a_file_beside_its_own() {
    let refusal_of = |target| {
        let menu = scene(json!([{"type": "button", "x": 0, "y": 0, "properties": {"text": "", "onClick": target}}]));
        let files = Files::embedded(&[("s/one.json", b""), ("s/cave.tmx", b""), ("top.json", b"")]);
        refusal(
            &Game::new("test", 9, 9)
                .ui()
                .assets(files.with_file("s/menu.json", menu.into_bytes()))
                .scene("s/menu.json"),
        )
    };
    assert_eq!(["one", "one.json", "cave.tmx", "menu"].map(refusal_of), [""; 4]);
    assert!(refusal_of("ome").ends_with(r#"did you mean "s/one.json"?"#));
    for target in ["top", "../top", "cave", ""] {
        assert!(refusal_of(target).contains(&format!("elements[0].properties.onClick: no scene {target:?}")));
    }
}

#[test]
fn the_schema_and_the_reader_allow_and_require_the_same_fields() {
    let schema: Value = serde_json::from_str(crate::schema::SCHEMA).unwrap();
    let defs = &schema["$defs"]["ui"]["$defs"];
    let keys = |rule: &Value| rule["properties"].as_object().unwrap().keys().cloned().collect::<Vec<_>>();
    let has = |list: &Value, key: &str| list.as_array().is_some_and(|list| list.contains(&key.into()));
    let nulls = |keys: &[String]| keys.iter().map(|key| (key.clone(), Value::Null)).collect::<Value>();
    let [fields, settings, root] = ["element", "settings", "root"].map(|name| keys(&defs[name]));
    let rules = defs["element"]["allOf"].as_array().unwrap();
    let kinds: Vec<_> = rules.iter().map(|rule| rule["if"]["properties"]["type"]["const"].clone()).collect();
    assert_eq!(defs["element"]["properties"]["type"]["enum"], json!(kinds));
    for word in kinds
        .iter()
        .filter_map(Value::as_str)
        .chain([&fields, &settings, &root].into_iter().flatten().map(String::as_str))
    {
        assert!(WIDGETS.contains(&format!("{word:?}")), "the sample should use {word}");
    }

    for (kind, rule) in kinds.iter().zip(rules.iter().map(|rule| &rule["then"])) {
        let mut full = nulls(&fields);
        (full["type"], full["properties"]) = (kind.clone(), nulls(&settings));
        let bare = [
            json!({"type": kind, "fill": true}),
            json!({"type": kind, "fill": true, "properties": {}, "children": []}),
        ];
        let message = refusal(&game(&scene(json!([full, bare[0], bare[1]]))));
        let levels = [
            (&fields, rule, "", "[1]"),
            (&settings, &rule["properties"]["properties"], ".properties", "[2].properties"),
        ];
        for (names, rule, path, bare) in levels {
            for name in names {
                let is_unknown = message.contains(&format!("[0]{path}.{name}: unknown field"));
                let is_missing = message.contains(&format!("{bare}: the field {name:?} is missing"));
                assert_ne!(is_unknown, has(&rule["propertyNames"]["enum"], name), "{name} of a {kind}");
                assert_eq!(is_missing, has(&rule["required"], name), "{name} of a {kind}");
            }
        }
    }
}
