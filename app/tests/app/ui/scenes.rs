//! UI scenes in a game.

use std::path::PathBuf;

use serde_json::{Value, json};
use verbatick::draw::Image;
use verbatick::replay::{Checks, verify};
use verbatick::{BackendChoice, Files, Level, Renderer, TickInput, WindowRequest};

use super::*;

const WIDGETS: &str = include_str!("../../../../import/tests/import/widgets.json");

fn scene(elements: Value) -> Vec<u8> {
    json!({"version": 1, "type": "ui", "elements": elements}).to_string().into_bytes()
}

/// A button, with the field that says what it does.
fn button(text: &str, y: u32, (key, value): (&str, &str)) -> Value {
    json!({"type": "button", "x": 320, "y": y, "properties": {"text": text, key: value}})
}

fn files(widgets: &str) -> Files {
    let colors = [Color::hex(0xd04040), Color::hex(0x40a040), Color::hex(0x4080ff)];
    let level = json!({"version": 1, "type": "level", "world": {"gravity": {"y": 50}},
        "prefabs": {"ball": {"physics": {}}}, "layers": [{"objects": [{"prefab": "ball", "x": 0, "y": 0}]}]});
    let pause = json!([button("Resume", 100, ("does", "pop")), button("Leave", 200, ("onClick", "menu"))]);
    Files::embedded(&[])
        .with_file("art/sheet.png", Image::from_fn(48, 16, |x, _| colors[x as usize / 16]).unwrap().to_png())
        .with_file("menu.json", widgets.as_bytes().to_vec())
        .with_file("level.json", level.to_string().into_bytes())
        .with_file("hud.json", scene(json!([button("Pause", 30, ("push", "more"))])))
        .with_file("pause.json", scene(pause))
}

fn game_of(widgets: &str) -> Game {
    let menu = GameState::new().scene("menu.json").on_action("greet", |mut ui: Ui| ui.set_visible("sure", true));
    let level = GameState::new().scene("level.json").on_enter(|mut states: ResMut<GameStates>| states.push("hud"));
    Game::new("scenes", 640, 360)
        .ui()
        .assets(files(widgets))
        .state("menu", menu)
        .state("level", level)
        .state("hud", GameState::new().scene("hud.json"))
        .state("more", GameState::new().scene("pause.json").pauses())
}

fn stack(play: &Harness) -> Vec<&'static str> {
    play.resource::<GameStates>().stack().collect()
}

fn ball(play: &Harness) -> Option<f32> {
    Some(play.world().get::<Transform>(play.world().find("ball")?)?.position.y)
}

#[test]
fn every_widget_of_a_scene_shows_and_works() -> TestResult {
    let mut play = Harness::new(game_of(WIDGETS), Seed(0))?;
    play.golden("ui_scene")?;
    assert_eq!(play.press(ui::ACROSS)?.widget("volume")?.value(), 8.0);
    play.type_into("name", "Lovelace")?.choose("quality", "High")?.choose("speed", "Slow")?.click_on("music")?;
    assert_eq!([play.widget("name")?.text(), play.widget("quality")?.text()], ["Lovel", "High"]);
    assert_eq!((play.widget("speed")?.selected(), play.widget("music")?.is_on()), (0, false));
    assert!(play.click_on("badge")?.widgets().clicked("badge") && play.click_on("more").is_err());
    assert!(play.click_on("settings")?.world().events().any(|asked| matches!(asked, WindowRequest::OpenSettings)));

    assert!(play.click_on("greet")?.wait(2)?.click_on("7").is_err(), "the dialog is modal");
    assert!(play.press(ui::BACK)?.wait(1)?.widget("sure").is_err());
    assert!(play.click_on("7")?.sim().wants_to_quit());
    Ok(())
}

#[test]
fn a_pushed_state_shows_its_scene_over_the_level() -> TestResult {
    let mut play = Harness::new(game_of(WIDGETS), Seed(0))?;
    play.click_on("play")?.wait(10)?.click_on("Pause")?;
    let stopped = ball(&play);
    assert!(stack(&play) == ["level", "hud", "more"] && stopped > Some(0.0) && play.widget("form").is_err());
    assert!(ball(play.wait(5)?) == stopped && play.click_on("Pause").is_err());
    assert!(ball(play.click_on("Resume")?.wait(2)?) > stopped && play.widget("Resume").is_err());
    assert_eq!(play.resource::<Gravity>().0.y, 50.0);

    play.click_on("Pause")?.click_on("Leave")?;
    assert!(stack(&play) == ["menu"] && ball(&play).is_none() && play.widget("Pause").is_err());
    play.audit()
}

#[test]
fn a_pause_keeps_input_from_the_scene_under_it() -> TestResult {
    let mut play = Harness::new(game_of(&WIDGETS.replace(r#""enabled": false"#, r#""enabled": true"#)), Seed(0))?;
    assert!(play.click_on("more")?.click_on("badge").is_err());
    assert!(play.click_on("Resume")?.click_on("badge").is_ok());
    Ok(())
}

#[test]
fn trees_keep_the_order_of_the_file_when_slots_are_reused() -> TestResult {
    let cover = |id| json!({"type": "rect", "id": id, "fill": true, "root": {}, "properties": {"onClick": "menu"}});
    let menu = String::from_utf8(scene(json!(["back", "middle", "front"].map(cover)))).unwrap();
    let mut play = Harness::new(game_of(&menu), Seed(0))?;
    (0..4).try_for_each(|_| play.click_on("front").map(drop))
}

#[test]
fn with_no_states_scenes_load_each_other_like_levels() -> TestResult {
    let first = scene(json!([button("Next", 50, ("onClick", "second"))]));
    let second = scene(json!([button("Back", 50, ("onClick", "first")), button("Go", 100, ("onClick", "level"))]));
    let files = files("").with_file("first.json", first).with_file("second.json", second);
    let mut play = Harness::new(Game::new("scenes", 640, 360).ui().assets(files).scene("first.json"), Seed(0))?;
    play.click_on("Next")?.click_on("Back")?.click_on("Next")?.click_on("Go")?;
    assert!(ball(&play).is_some() && play.world().query::<&ui::Widget>().count() == 0);
    Ok(())
}

#[test]
fn a_scene_is_in_the_digests_and_survives_a_restore() -> TestResult {
    let (game, mut play) = (game_of(WIDGETS), Harness::new(game_of(WIDGETS), Seed(0))?);
    let replay = play.click_on("play")?.wait(3)?.click_on("Pause")?.replay()?;
    let verdict = |text: String| verify(&game_of(&text), &replay, Checks::All, &mut |_| {});
    assert!(verdict(WIDGETS.replace("Every widget", "Retitled").replace('\n', "\r\n"))?.passed());
    let changed = verdict(WIDGETS.replace("Options", "Choices"))?;
    assert!(!changed.passed() && changed.report(&replay).contains("menu.json"), "{}", changed.report(&replay));

    let (mut decoded, mut loaded) = (Sim::new(&game, 0)?, Sim::new(&game, 0)?);
    decoded.world_mut().restore_bytes(&play.world().to_bytes()?)?;
    loaded.load_state(&play.sim().save_state()?)?;
    let ends = [play.sim().clone(), decoded, loaded].map(|mut sim| {
        assert!(Widgets::of(sim.world()).rect("Resume").is_some());
        sim.world_mut().resource_mut::<GameStates>().pop();
        (0..3).for_each(|_| sim.step(&TickInput::idle()).unwrap());
        assert!(Widgets::of(sim.world()).find("Resume").is_none());
        sim.hash().unwrap()
    });
    assert_eq!(ends, [ends[0]; 3]);
    Ok(())
}

#[test]
fn an_edit_to_a_scene_is_reloaded() -> TestResult {
    let folder = tempfile::tempdir().unwrap();
    let save =
        |text| std::fs::write(folder.path().join("menu.json"), scene(json!([button(text, 50, ("does", "quit"))])));
    save("Old").unwrap();
    let game = game_of("").assets(Files::folder(folder.path()));
    let mut play = Harness::new(game, Seed(0))?;
    save("Newer").unwrap();
    assert!(play.wait(1)?.reload_assets()?.wait(1)?.widget("Old").is_err());
    assert!(play.click_on("Newer")?.sim().wants_to_quit());
    Ok(())
}

#[test]
fn a_family_is_a_font_of_the_scene_or_else_the_default() -> TestResult {
    let text = |id| json!({"type": "text", "id": id, "x": 0, "y": 0, "properties": {"text": "iiiiiiiiii", "fontSize": "10px", "fontFamily": id}});
    let menu = json!({"version": 1, "type": "ui", "assets": {"fonts": {"Hack": {"url": "hack.ttf"}}},
        "elements": (["Arial, 'hack', serif", "Arial"].map(text))});
    let files = files(&menu.to_string()).with_file("hack.ttf", epaint_default_fonts::HACK_REGULAR);
    let play = Harness::new(game_of("").assets(files), Seed(0))?;
    assert!(rect(&play, "Arial, 'hack', serif").width() == 61.0 && rect(&play, "Arial").width() < 30.0);
    Ok(())
}

#[test]
fn the_real_menus_draw_and_lead_to_their_levels() -> TestResult {
    let Some(data) = std::env::var_os("VERBATICK_TEST_DATA").map(PathBuf::from) else {
        eprintln!("skipped: VERBATICK_TEST_DATA is not set");
        return Ok(());
    };
    let start = |folder: &str, level: &'static str| {
        let game = Game::new("m2d", 1280, 720).ui().assets(Files::folder(data.join("m2d").join(folder)));
        let actors = "Bee Coin Ghost MovingPlatform Platform Player TopDownPlayer Trigger Turret".split(' ');
        let game = actors.fold(game, |game, name| game.actor(name, |_| {}));
        let game = game.state("mainMenu", GameState::new().scene("scenes/mainMenu.json"));
        Harness::new(game.state(level, GameState::new().scene(&format!("scenes/{level}.json"))), Seed(0))
    };
    for (folder, level, y, [backdrop, button, hovered], objects) in [
        ("strict/platformer", "level1", 280, [0x298ccc, 0x2e7d32, 0x4caf50], 18),
        ("2025-11/topdown", "level1", 400, [0x1a1a2e, 0x0f3460, 0x16213e], 259),
        ("2025-11/doner", "gameplay", 340, [0x2d1b0e, 0x4a7c23, 0x3d6a1a], 0),
    ] {
        let mut play = start(folder, level)?;
        let mut renderer = Renderer::new(play.sim(), BackendChoice::Software)?;
        let mut colors = |play: &Harness| {
            let picture = renderer.render(play.sim(), 0, uvec2(640, 360)).unwrap();
            [picture.pixel(0, 0), picture.pixel(639, 359), picture.pixel(274, y / 2)]
        };
        assert_eq!(colors(&play), [backdrop, backdrop, button].map(|rgb| Color::hex(rgb).to_array()), "{folder}");
        assert_eq!(colors(play.hover("startGame")?)[2], Color::hex(hovered).to_array(), "{folder}");
        play.click(ui::CLICK, vec2(640.0, y as f32))?.wait(2)?;
        assert_eq!(play.resource::<Level>().scene.map(Handle::name), Some(&*format!("scenes/{level}.json")));
        assert_eq!((stack(&play), play.world().len()), (vec![level], objects));
    }
    let refusal = start("2025-11/platformer", "level1").err().unwrap().to_string();
    assert!(refusal.contains(r#": elements[3].properties.onClick: no game state "settings""#), "{refusal}");
    Ok(())
}
