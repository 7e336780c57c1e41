//! The settings overlay, as a player meets it.

use verbatick::draw::{Presentation, Scaling};
use verbatick::prelude::*;
use verbatick::replay::{Checks, verify};
use verbatick::{Failure, Storage};

const FILE: &str = "settings.json";
const FIXTURE: &str = include_str!("fixtures/v1-settings.json");

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Done {
    jumps: u32,
    shots: u32,
    run: f32,
}

fn count(input: Input, mut done: ResMut<Done>) {
    done.jumps += u32::from(input.pressed("jump"));
    done.shots += u32::from(input.pressed("fire_weapon"));
    done.run += input.axis("run");
}

fn scenery(canvas: &mut Canvas) {
    canvas.world().color(Color::hex(0x3f9b58)).rect(Rect::new(0.0, 190.0, 320.0, 50.0));
    canvas.world().color(Color::hex(0xffd54a)).circle(vec2(24.0, 30.0), 18.0);
}

fn bare() -> Game {
    Game::new("meadow", 320, 240)
        .background(Color::hex(0x5aa9e6))
        .button("jump", Key::Space)
        .button("jump", PadButton::South)
        .button("fire_weapon", Key::X)
        .axis("run", Key::Left, Key::Right)
        .axis("run", Key::A, Key::D)
        .axis("run", PadStick::Left.left(), PadStick::Left.right())
        .bus("voices")
        .resource::<Done>("done")
        .system(count)
        .draw(scenery)
}

fn game() -> Game {
    bare().settings_overlay().debug_overlay()
}

fn opened() -> Result<Harness, Failure> {
    let mut play = Harness::new(game(), Seed(0))?;
    play.press_control(Key::O)?;
    Ok(play)
}

fn restarted(storage: &Storage) -> Result<Harness, Failure> {
    Harness::with_storage(game(), Seed(0), storage)
}

fn text(play: &Harness, widget: &str) -> String {
    play.widget(widget).unwrap().text().into()
}

fn press_all(play: &mut Harness, controls: &[impl Into<verbatick::Control> + Copy]) -> TestResult {
    controls.iter().try_for_each(|control| play.press_control(*control).map(drop))
}

/// Makes the choices that the fixture holds.
fn change_everything(play: &mut Harness) -> TestResult {
    play.click_on("Pause")?.click_on("Debug overlay")?.click_on("Fullscreen")?.click_on("Vertical sync")?;
    play.choose("resolution", "160 × 120")?.choose("filter", "Smooth")?.choose("backend", "Software")?;
    play.choose("aspect", "Expand, in whole pixels")?.choose("backend", "GPU")?;
    play.click_on("Sound")?.click_on("volume.music")?;
    press_all(play, &[Key::Left; 5])
}

#[test]
fn o_opens_it_and_pauses_and_escape_closes_it() -> TestResult {
    let mut play = opened()?;
    assert_eq!((play.wait(20)?.shows_settings(), play.sim().tick()), (true, 0));
    assert!(play.until(5, |_| false).is_err());
    assert_eq!((play.press_control(Key::Escape)?.shows_settings(), play.sim().tick()), (false, 2));

    play.hold_control(Key::ControlLeft).press_control(Key::O)?;
    assert!(!play.shows_settings(), "a chord is the game's");
    assert!(!Harness::new(bare(), Seed(0))?.press_control(Key::O)?.shows_settings());
    Ok(())
}

#[test]
fn escape_closes_a_list_first() -> TestResult {
    let mut play = opened()?;
    assert!(play.click_on("aspect")?.press_control(Key::Escape)?.shows_settings());
    assert!(!play.press(ui::BACK)?.shows_settings());
    Ok(())
}

#[test]
fn a_button_opens_it_and_a_text_input_keeps_its_o() -> TestResult {
    let menu = ui::panel([ui::text_input("name", ""), ui::button("Options").opens_settings()]);
    let mut play = Harness::new(game().state("title", GameState::new()).screen("title", menu), Seed(0))?;
    assert!(!play.click_on("name")?.press_control(Key::O)?.shows_settings());
    assert!(play.click_on("Options")?.shows_settings());
    assert!(!play.click_on("Close")?.shows_settings());
    assert!(play.click_on("Options")?.shows_settings());

    let (tick, inputs) = (play.sim().tick(), vec![verbatick::TickInput::idle(); 3]);
    assert_eq!(play.feed(inputs)?.sim().tick(), tick + 3);
    Ok(())
}

#[test]
fn it_releases_what_is_held_and_keeps_every_press() -> TestResult {
    let mut play = opened()?;
    play.click_on("Pause")?.click_on("Close")?;
    play.hold_control(Key::D).wait(4)?.hold("run", 1.0).press_control(Key::O)?;
    let tick = play.sim().tick();
    press_all(&mut play, &[Key::X, Key::A])?;
    play.press("jump")?.press_control(Key::Escape)?.wait(3)?;
    assert_eq!((play.resource::<Done>(), play.sim().tick()), (&Done { run: 4.0, ..Done::default() }, tick + 11));
    Ok(())
}

#[test]
fn a_pad_alone_opens_works_and_closes_it() -> TestResult {
    use PadButton::*;

    let mut play = Harness::new(game(), Seed(0))?;
    press_all(&mut play, &[Select, Right, South, Down, Left, Left])?;
    assert_eq!(play.volumes().volume("master"), 0.9);
    press_all(&mut play, &[LeftBumper, South, RightBumper, Right, South, North, East])?;
    assert!(!play.shows_settings());
    press_all(&mut play, &[South, North, North])?;
    assert_eq!(play.resource::<Done>().jumps, 2);

    assert!(!Harness::new(game().button("map", Select), Seed(0))?.press_control(Select)?.shows_settings());
    Ok(())
}

#[test]
fn every_choice_is_stored_and_the_recording_verifies_without_the_overlay() -> TestResult {
    let mut play = opened()?;
    change_everything(&mut play)?;
    play.click_on("Controls")?.click_on("key.0.jump")?.press_control(Key::J)?.click_on("Close")?;
    press_all(&mut play, &[Key::J, Key::Space])?;
    assert_eq!((play.resource::<Done>().jumps, play.sim().view_size()), (1, vec2(426.625, 240.0)));
    assert_eq!(play.resource::<Buses>(), &Buses::default());
    assert!(verify(&bare(), &play.replay()?, Checks::All, &mut |_| {})?.passed());
    play.audit()?;

    let json = |bytes: &[u8]| serde_json::from_slice::<serde_json::Value>(bytes).unwrap();
    assert_eq!(json(&play.storage().read(FILE)?.unwrap()), json(FIXTURE.as_bytes()));
    assert_eq!(restarted(play.storage())?.press_control(Key::J)?.resource::<Done>().jumps, 1);
    Ok(())
}

#[test]
fn the_fixture_applies_at_the_start_and_each_page_resets() -> TestResult {
    let storage = Storage::in_memory();
    storage.write(FILE, FIXTURE)?;
    let mut play = restarted(&storage)?;
    let presentation = Presentation::default().world_scale(0.5).upscale(Filter::Bilinear).scaling(Scaling::Whole);
    let mut display = DisplaySettings::new(presentation).expanding().fullscreen().showing_debug_overlay();
    display.vsync = false;
    assert_eq!((play.display(), play.volumes().volume("music")), (display, 0.25));
    assert_eq!(play.press_control(Key::O)?.sim().view_size(), vec2(426.625, 240.0));
    assert_eq!(["resolution", "filter", "backend"].map(|id| text(&play, id)), ["160 × 120", "Smooth", "GPU"]);

    play.click_on("Reset")?.click_on("Debug overlay")?;
    assert_eq!((play.display(), play.sim().view_size()), (DisplaySettings::default(), vec2(320.0, 240.0)));
    assert_eq!(text(play.click_on("Sound")?, "percent.music"), "25%");
    assert_eq!(text(play.click_on("Reset")?, "percent.music"), "100%");
    drop(play);
    assert_eq!((restarted(&storage)?.display(), storage.problems()), (DisplaySettings::default(), vec![]));
    Ok(())
}

#[test]
fn a_bad_file_is_set_aside_and_a_newer_one_is_left() -> TestResult {
    let cases = [
        ("0.5", "0", "resolution.scale is 0, not from 0.0625 to 16; it is set aside"),
        ("0.25", "25", "volumes.music is 25, not from 0 to 1; it is set aside"),
        ("gpu", "vulkan", "vulkan"),
        ("vsync", "v-sync", "v-sync"),
        ("\"version\": 1", "\"version\": 2", "its version is 2, and this build has 1; it is left"),
    ];
    for (good, bad, words) in cases {
        let (storage, damaged) = (Storage::in_memory(), FIXTURE.replace(good, bad));
        storage.write(FILE, &damaged)?;
        let mut play = restarted(&storage)?;
        assert_eq!(play.display(), DisplaySettings::default());
        play.press_control(Key::O)?.click_on("Fullscreen")?.click_on("Close")?;
        let problems = storage.problems();
        assert!(matches!(&problems[..], [only] if only.starts_with(FILE) && only.contains(words)), "{problems:?}");
        let kept = if words.contains("left") { FILE } else { "settings.damaged-1.json" };
        assert_eq!(storage.read(kept)?, Some(damaged.into()));
    }
    Ok(())
}

#[test]
fn a_control_in_use_is_swapped_or_else_shown_as_a_clash() -> TestResult {
    let mut play = opened()?;
    play.click_on("Controls")?.click_on("key.0.jump")?.press_control(Key::X)?;
    assert_eq!(text(&play, "note"), "X was in use, so Fire weapon is now Space.");

    // It has nothing on a pad to give in exchange.
    play.click_on("pad.0.fire_weapon")?.press_control(PadButton::South)?;
    assert_eq!(text(&play, "note"), "Pad South works both Jump and Fire weapon.");
    play.golden_at("settings_controls", uvec2(800, 560))?;

    play.click_on("Reset")?;
    let cells = ["key.0.jump", "pad.0.fire_weapon", "key.0.run-"];
    assert_eq!(cells.map(|id| text(&play, id)), ["Space", "None", "Left, A"]);
    Ok(())
}

#[test]
fn a_wait_takes_a_chord_refuses_the_overlays_keys_and_can_be_left() -> TestResult {
    let mut play = opened()?;
    play.click_on("Controls")?.click_on("key.0.run-")?;
    press_all(&mut play, &[Key::O, Key::F3])?;
    assert_eq!((text(&play, "key.0.run-").as_str(), play.display().debug_overlay), ("Press…", false));
    play.hold_control(Key::ControlLeft).press_control(Key::O)?.release_control(Key::ControlLeft);
    assert_eq!(text(&play, "key.0.run-"), "Ctrl+O");

    assert_eq!(text(play.click_on("key.0.jump")?.press_control(Key::Escape)?, "key.0.jump"), "Space");
    assert_eq!(text(play.click_on("key.0.jump")?.press_control(PadButton::East)?, "key.0.jump"), "Space");
    assert_eq!(text(play.click_on("pad.0.jump")?.wait(360)?, "pad.0.jump"), "Pad South");
    play.click_on("Close")?.press_control(Key::Space)?;
    assert_eq!(play.resource::<Done>(), &Done { jumps: 1, ..Done::default() });
    Ok(())
}

#[test]
fn each_player_has_their_own_rows() -> TestResult {
    let mut play = Harness::new(game().players(2), Seed(0))?;
    play.press_control(Key::O)?.click_on("Controls")?.click_on("key.1.run+")?.press_control(Key::X)?;
    assert_eq!(text(&play, "note"), "X works both Fire weapon (player 1) and Run + (player 2).");
    Ok(())
}

#[test]
fn the_keys_reach_rows_that_are_scrolled_out_of_sight() -> TestResult {
    let mut play = Harness::new(game().players(2), Seed(0))?;
    press_all(&mut play, &[Key::O, Key::Right, Key::Right, Key::Enter])?;
    press_all(&mut play, &[Key::Down; 8])?;
    press_all(&mut play, &[Key::Left, Key::Enter, Key::L])?;
    assert_eq!(text(&play, "key.1.run+"), "L");
    Ok(())
}

#[test]
fn f3_and_the_switch_show_the_debug_overlay_if_the_game_has_it() -> TestResult {
    let mut play = opened()?;
    assert!(play.press_control(Key::F3)?.display().debug_overlay && play.widget("Debug overlay")?.is_on());
    assert!(!play.click_on("Debug overlay")?.display().debug_overlay);

    let mut play = Harness::new(bare().settings_overlay(), Seed(0))?;
    assert!(!play.press_control(Key::F3)?.display().debug_overlay);
    assert_eq!(play.press_control(Key::O)?.widgets().rect("Debug overlay"), None);
    Ok(())
}

#[test]
fn it_covers_any_window_at_a_readable_size() -> TestResult {
    let mut play = opened()?;
    play.golden_at("settings_display", uvec2(1280, 720))?;
    play.choose("resolution", "160 × 120")?.golden_at("settings_small", uvec2(480, 270))?;
    play.click_on("Sound")?.click_on("volume.music")?.golden_at("settings_sound", uvec2(480, 720))
}
