//! Sheets that a level names.

use verbatick_import::write_scene;
use verbatick_math::uvec2;

use super::drawing::painted;
use super::*;

const AN_OBJECT: &str = r#""layers": [{"objects": [{"prefab": "p", "x": 8, "y": 8, "width": 8, "height": 6}]}]"#;

fn level(sheet: &str, rest: &str) -> Game {
    let level = format!(r#"{{"version": 1, "type": "level", "assets": {{"spritesheets": {{"s": {sheet}}}}}, {rest}}}"#);
    let files = files(ATLAS).with_file("a.ase", super::aseprite::everything());
    game(&files.with_file("level.json", level.into_bytes()), uvec2(16, 12)).scene("level.json")
}

fn with_prefab(sheet: &str, fields: &str) -> Game {
    level(sheet, &format!(r#""prefabs": {{"p": {{"spritesheet": "s"{fields}}}}}, {AN_OBJECT}"#))
}

fn sources(game: &Game, ticks: usize) -> Vec<Vec2> {
    let mut sim = start(game);
    let corner = |_| {
        step(&mut sim);
        sim.world().query::<&Sprite>().single().unwrap().source.unwrap().min
    };
    let mut corners: Vec<_> = (0..ticks).map(corner).collect();
    corners.dedup();
    corners
}

#[test]
fn a_prefab_shows_a_packed_frame_upright_with_or_without_an_animation() {
    let expected = painted(uvec2(16, 12), |x, y| figure(x.wrapping_sub(6), y.wrapping_sub(2)));
    for fields in ["", r#", "defaultAnimation": "pas_léger""#] {
        let mut sim = start(&with_prefab(r#"{"url": "art/a.json"}"#, fields));
        for _ in 0..2 {
            assert_eq!(picture(&sim).pixels(), expected.pixels());
            (0..5).for_each(|_| step(&mut sim));
        }
    }
}

#[test]
fn a_background_repeats_a_packed_frame_with_its_gaps() {
    let rest = r#""background": {"spritesheet": "s"}, "prefabs": {}, "layers": [{"objects": []}]"#;
    let sim = start(&level(r#"{"url": "art/a.json"}"#, rest));
    assert_eq!(picture(&sim).pixels(), painted(uvec2(16, 12), |x, y| figure(x % 8, y % 6)).pixels());
}

#[test]
fn a_level_plays_a_files_tags_and_adds_clips_of_its_own() {
    let sheet = r#"{"url": "a.ase", "animations": {"own": {"frames": [2, 0], "loop": false}}}"#;
    let columns = |clip: &str| -> Vec<_> {
        sources(&with_prefab(sheet, &format!(r#", "defaultAnimation": "{clip}""#)), 60).iter().map(|at| at.x).collect()
    };
    assert_eq!((columns("twice"), columns("own")), (vec![2.0, 4.0, 2.0, 4.0], vec![4.0, 0.0]));
}

#[test]
fn a_grid_has_a_margin_and_spacing() {
    let sheet = r#"{"url": "art/packed.png", "frameWidth": 4, "frameHeight": 2, "margin": 1, "spacing": 1,
        "animations": {"a": {"frames": [2, 5], "loop": false}}}"#;
    assert_eq!(sources(&with_prefab(sheet, r#", "defaultAnimation": "a""#), 20), [vec2(11.0, 1.0), vec2(11.0, 4.0)]);
}

#[test]
fn a_levels_mistakes_about_its_sheets_are_named() {
    #[rustfmt::skip]
    let cases = [
        (r#"{"url": "a.ase"}"#, r#", "defaultAnimation": "twise""#, r#"no animation "twise"; did you mean "twice"?"#),
        (r#"{"url": "a.ase", "animations": {"a": {"frames": [3]}}}"#, "", "frame 3 is outside the image (allowed: 0 to 2)"),
        (r#"{"url": "art/packed.png"}"#, "", r#"the field "frameWidth" is missing"#),
        (r#"{"url": "art/b.json"}"#, "", "art/b.json: no such file"),
        (r#"{"url": "art/a.json", "frameWidth": 4, "frameHeight": 4}"#, "", "an atlas lists its own frames"),
        (r#"{"url": "art/packed.png", "frameWidth": 4, "frameHeight": 4, "margin": 4294967295}"#, "", "does not fit"),
    ];
    for (sheet, fields, cause) in cases {
        let message = Sim::new(&with_prefab(sheet, fields), 0).unwrap_err().to_string();
        assert!(message.starts_with("level.json:1:") && message.contains(cause), "{message}");
    }
}

#[test]
fn what_an_animation_sets_on_a_sprite_is_not_saved() {
    let mut sim = start(&with_prefab(r#"{"url": "art/a.json"}"#, r#", "defaultAnimation": "white""#));
    let before = write_scene(sim.world()).unwrap().text;
    step(&mut sim);
    assert_eq!(write_scene(sim.world()).unwrap().text, before);
}
