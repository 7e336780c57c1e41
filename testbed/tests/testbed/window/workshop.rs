//! Hot reload and the progress screen.

use std::fs;

use verbatick::draw::{Color, Image};
use verbatick::replay::Replay;

use super::{Desktop, LOADING};

const BACKGROUND: u32 = 0x0000ff;

#[test]
fn edits_show_while_it_plays_a_slow_level_has_a_screen_and_the_recording_verifies() {
    let Some(mut desktop) = Desktop::new() else { return };
    let folder = desktop.bench.path("");
    let save = |name: &str, bytes: &[u8]| fs::write(folder.join(name), bytes).unwrap();
    let paint = |color| save("box.png", &Image::from_fn(20, 20, |_, _| Color::hex(color)).unwrap().to_png());
    let place = |x: &str| {
        let object = format!(r#"{{"prefab": "box", "x": {x}, "y": 80}}"#);
        let prefabs = r#"{"box": {"components": {"sprite": {"image": "box.png"}}}}"#;
        let level = format!(
            r#"{{"version": 1, "type": "level", "prefabs": {prefabs}, "layers": [{{"objects": [{object}]}}]}}"#
        );
        save("room.json", level.as_bytes());
    };
    paint(0xff0000);
    place("50");
    desktop.start("workshop --backend software --size 400x200 --record w.replay");
    desktop.sees(100, 160, 0xff0000);
    paint(0x00ff00);
    desktop.sees(100, 160, 0x00ff00);

    place("oops");
    desktop.sees(398, 2, 0x371326);
    desktop.sees(100, 160, 0x00ff00);
    place("150");
    desktop.sees(300, 160, 0x00ff00);
    desktop.sees(398, 2, BACKGROUND);

    desktop.xdotool("key space");
    desktop.sees(398, 2, LOADING);
    // The middle of the bar: its track, and the piece that passes along it.
    desktop.sees(200, 100, 0x343a48);
    desktop.sees(200, 100, 0x4c8dff);
    save("open", b"");
    desktop.sees(398, 2, BACKGROUND);
    desktop.end_with("Escape").expect(0).says("room.json:1:").says("reloaded room.json");

    desktop.bench.ok("workshop verify w.replay");
    let replay = Replay::open(desktop.bench.path("w.replay")).unwrap();
    let reloaded = replay.reloads().last().unwrap().0;
    for (tick, x) in [(reloaded - 1, 50), (reloaded, 150)] {
        desktop.bench.ok(&format!("workshop shot w.replay --tick {tick} -o shot.png --backend software"));
        let shot = Image::from_png(&fs::read(desktop.bench.path("shot.png")).unwrap()).unwrap();
        assert_eq!(shot.pixel(x, 80), [0, 255, 0, 255]);
    }
}
