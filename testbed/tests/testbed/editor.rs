//! The editor, on the platformer.

use std::fs;
use std::path::Path;

use verbatick::backend::{Tolerance, compare, render};
use verbatick::prelude::*;
use verbatick_backend_software::SoftwareBackend;
use verbatick_backend_wgpu::WgpuBackend;
use verbatick_editor::{Driver, Editor};
use verbatick_examples::platformer::{self, Coin, Progress};

use crate::Bench;

/// Copies the platformer's assets to the folder `assets`, and gives the text of its first level.
pub(crate) fn copy_platformer(bench: &Bench) -> String {
    fs::create_dir(bench.path("assets")).unwrap();
    for entry in Path::new(env!("CARGO_MANIFEST_DIR")).join("../examples/assets/platformer").read_dir().unwrap() {
        let entry = entry.unwrap();
        fs::copy(entry.path(), bench.path("assets").join(entry.file_name())).unwrap();
    }
    fs::read_to_string(bench.path("assets/level1.json")).unwrap()
}

fn open(bench: &Bench) -> Driver {
    let game = platformer::game().assets(Files::folder(bench.path("assets")));
    Driver::new(Editor::new(game, Launch::new(0).with_option("title", "skip")).unwrap())
}

fn coins(world: &World) -> usize {
    world.query::<&Coin>().into_iter().count()
}

#[test]
fn a_level_is_edited_played_scrubbed_and_saved_and_the_game_plays_it() {
    let bench = Bench::new();
    let original = copy_platformer(&bench);
    let mut driver = open(&bench);
    let (ledge, coin, count) = (vec2(352.0, 624.0), vec2(208.0, 688.0), coins(driver.world()));
    let place = |driver: &Driver, entity| driver.world().get::<Transform>(entity).unwrap().position;

    driver.drag(driver.pixel_of(ledge), driver.pixel_of(ledge + vec2(64.0, -96.0)));
    let [platform] = driver.selected()[..] else { panic!("the platform is selected") };
    let moved = place(&driver, platform);
    assert!(moved.distance(vec2(416.0, 528.0)) < 4.0, "{moved}");

    driver.click("prefab coin");
    driver.click_at(driver.pixel_of(coin));
    assert_eq!(coins(driver.world()), count + 1);
    let placed = driver.selected()[0];
    assert!(place(&driver, placed).distance(coin) < 4.0);
    driver.enter("transform.position.x", "200").enter("transform.position.y", "100");
    assert_eq!(place(&driver, placed), vec2(200.0, 100.0));
    let kept = place(driver.shortcut('z'), placed);
    assert!(kept.x == 200.0 && kept.distance(vec2(200.0, 688.0)) < 4.0, "{kept}");

    let edited = driver.world().hash_exact().unwrap();
    driver.click("Play").hold(Key::Right).wait(40).release(Key::Right).click("Pause");
    let (end, taken) = (driver.editor.sim().tick(), |driver: &Driver| driver.world().resource::<Progress>().coins);
    assert_eq!((taken(&driver), coins(driver.world())), (1, count));
    let scrubber = driver.find("scrubber");
    driver.drag(scrubber.center(), vec2(scrubber.min.x, scrubber.center().y));
    assert!(driver.editor.sim().tick() < end / 4);
    assert_eq!((taken(&driver), coins(driver.world())), (0, count + 1));
    assert_eq!(driver.click("Stop").world().hash_exact().unwrap(), edited);

    assert_eq!(driver.shortcut('s').notice(), "Saved level1.json");
    let saved = fs::read_to_string(bench.path("assets/level1.json")).unwrap();
    let only_in =
        |text: &str, other: &str| text.lines().filter(|line| !other.contains(line.trim_end_matches(','))).count();
    assert_eq!((only_in(&original, &saved), only_in(&saved, &original)), (1, 2), "{saved}");

    let game = platformer::game().assets(Files::folder(bench.path("assets")));
    let mut harness = Harness::new(game, Launch::new(0).with_option("title", "skip")).unwrap();
    assert!(harness.world().query::<&Transform>().into_iter().any(|pose| pose.position == moved));
    harness.hold("move", 1.0).wait(40).unwrap();
    assert_eq!(harness.world().resource::<Progress>().coins, 1);
}

#[test]
fn both_backends_draw_it_alike() {
    let mut gpu = match WgpuBackend::new() {
        Ok(gpu) => gpu,
        Err(error) => {
            assert!(std::env::var_os("CI").is_none(), "{error}");
            return eprintln!("skipped: {error}");
        }
    };
    let bench = Bench::new();
    copy_platformer(&bench);
    let mut driver = open(&bench);
    driver.click_at(driver.pixel_of(vec2(112.0, 688.0))).click("Step");
    let list = driver.editor.draw();
    let expected = render(&mut SoftwareBackend::new(), &list, driver.editor.images(), Editor::SIZE).unwrap();
    let actual = render(&mut gpu, &list, driver.editor.images(), Editor::SIZE).unwrap();
    compare(&expected, &actual, Tolerance::Filtered).unwrap();
}

#[test]
fn a_scene_that_cannot_be_opened_is_named_before_any_window() {
    let bench = Bench::new();
    fs::write(bench.path("bad.json"), "{\"version\": 1,").unwrap();
    bench.run("platformer edit bad.json").expect(2).says("bad.json:1:");
    bench.run("platformer edit absent.json").expect(2).says("absent.json");
    bench.run("echo edit bad.json").expect(2).says("has no levels");
    bench.run("platformer edit level2.json").expect(2).says("cannot open a window");
}

#[test]
fn a_replay_that_cannot_be_opened_is_named_before_any_window() {
    let bench = Bench::new();
    bench.ok("duel run --ticks 50 --record d.replay");
    fs::copy(bench.path("d.replay"), bench.path("renamed")).unwrap();
    fs::write(bench.path("bad.replay"), "{}").unwrap();
    for (line, message) in [
        ("duel edit absent.replay", "absent.replay: no such file"),
        ("duel edit bad.replay", "bad.replay: at byte 0: this is not a Verbatick replay"),
        ("echo edit d.replay", "d.replay: this is a replay of the game \"duel\""),
        ("duel edit renamed --tick 51", "there is no tick 51; it runs from 0 to 50"),
        ("duel edit d.replay --against nothing", "nothing: this is neither a trace nor a program"),
        ("platformer edit level2.json --tick 3", "level2.json: --tick and --against are for a replay"),
        ("platformer edit level2.json --level level1.json", "give only one"),
        ("duel edit d.replay --against testbed-", "the two builds agree"),
        ("duel edit d.replay --tick 50", "cannot open a window"),
    ] {
        bench.run(line).expect(2).says(message);
    }
}
