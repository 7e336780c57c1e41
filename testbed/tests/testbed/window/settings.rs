//! The settings overlay, through a real window.

use serde_json::{Value, json};
use verbatick::prelude::*;

use super::{Desktop, eventually};

/// In a window of this size, a unit of the overlay is a pixel.
const SIZE: Vec2 = vec2(800.0, 560.0);
const BLUE: u32 = 0x0000ff;
const PANEL: u32 = 0x2a3247;
const CHOSEN_TAB: u32 = 0x3674e0;

/// The overlay as a harness lays it out, which says where the mouse must go.
struct Guide(Harness);

impl Guide {
    fn new() -> Self {
        let game = verbatick_testbed::games("").into_iter().find(|game| game.name() == "desk").unwrap();
        let mut play = Harness::new(game, Seed(0)).unwrap();
        play.press_control(Key::O).unwrap();
        Self(play)
    }

    /// A point that is `down` from the middle of a widget, and `inward` from its right edge.
    fn point(&self, widget: &str, inward: f32, down: f32) -> (usize, usize) {
        let rect = self.0.widgets().rect(widget).unwrap();
        let at = vec2(rect.max.x - inward, rect.center().y + down) + (SIZE - vec2(1024.0, 576.0)) / 2.0;
        (at.x as usize, at.y as usize)
    }
}

impl Desktop {
    fn click_at(&self, (x, y): (usize, usize)) {
        self.xdotool(&format!("mousemove --window WINDOW {x} {y} click 1"));
    }

    /// Does something, and waits until that changes one of these pixels.
    #[track_caller]
    fn changes(&self, places: &[(usize, usize)], act: impl FnOnce()) {
        let look = || self.pixels(places.iter().copied());
        let before = look().unwrap();
        act();
        eventually("the picture to change", || look().filter(|now| *now != before));
    }

    /// Opens a dropdown by the mouse, and goes through it by the keys.
    #[track_caller]
    fn pick(&self, guide: &Guide, list: &str, keys: &str) {
        let below: Vec<_> = (30..130).map(|down| guide.point(list, 60.0, down as f32)).collect();
        self.changes(&below, || self.click_at(guide.point(list, 60.0, 0.0)));
        keys.split(' ').for_each(|key| self.changes(&below, || self.xdotool(&format!("key {key}"))));
        self.xdotool("key Return");
    }

    fn turn_to(&self, guide: &mut Guide, page: &str) {
        guide.0.click_on(page).unwrap();
        let (x, y) = guide.point(page, 6.0, 0.0);
        self.click_at((x, y));
        self.xdotool("mousemove --window WINDOW 5 5");
        self.sees(x, y, CHOSEN_TAB);
    }

    #[track_caller]
    fn stores(&self, setting: &str, value: Value) {
        eventually(&format!("{setting} to be stored as {value}"), || {
            let bytes = std::fs::read(self.bench.path("data/desk/settings.json")).ok()?;
            (serde_json::from_slice::<Value>(&bytes).unwrap()["value"][setting] == value).then_some(())
        });
    }
}

#[test]
fn settings_change_the_backend_swaps_and_the_window_resizes_and_the_recording_verifies() {
    let Some(mut desktop) = Desktop::new() else { return };
    let mut guide = Guide::new();
    let on_panel = guide.point("Settings", -20.0, 0.0);
    desktop.start("desk --backend software --size 800x560 --record d.replay");
    desktop.xdotool("keydown space");
    desktop.plays_on("d.replay");
    desktop.xdotool("key o keyup space key s");
    desktop.sees(on_panel.0, on_panel.1, PANEL);

    desktop.pick(&guide, "resolution", "Down");
    desktop.stores("resolution", json!({"scale": 1.0}));
    desktop.pick(&guide, "filter", "Down");
    desktop.stores("filter", json!("bilinear"));
    desktop.pick(&guide, "aspect", "Down Down");
    desktop.stores("expand", json!(true));
    desktop.pick(&guide, "backend", "Up");
    desktop.stores("backend", json!("gpu"));
    desktop.sees(on_panel.0, on_panel.1, PANEL);

    desktop.turn_to(&mut guide, "Sound");
    desktop.click_at(guide.point("volume.music", guide.0.widgets().rect("volume.music").unwrap().width() / 2.0, 0.0));
    desktop.stores("volumes", json!({"music": 0.5}));
    desktop.xdotool("key Left");
    desktop.stores("volumes", json!({"music": 0.45}));

    desktop.turn_to(&mut guide, "Controls");
    let (x, y) = guide.point("key.0.score", 10.0, 0.0);
    desktop.click_at((x, y));
    desktop.xdotool("mousemove --window WINDOW 5 5");
    desktop.sees(x, y, 0x191e2c);
    desktop.changes(&[(x, y)], || desktop.xdotool("key j"));

    // The game goes on under the overlay, so its view expands, at once and again with the window.
    desktop.click_at(guide.point("Pause", 10.0, 0.0));
    desktop.stores("pause", json!(false));
    desktop.xdotool("windowsize WINDOW 1200 400 key Escape");
    desktop.sees(1190, 390, BLUE);
    desktop.xdotool("key j key space");
    desktop.plays_on("d.replay");
    let ran = desktop.end_with("Escape").expect(0);
    let backends: Vec<_> = ran.err.lines().filter_map(|line| line.strip_prefix("drawing with the ")).collect();
    assert_eq!(backends, ["software backend", "gpu backend"]);

    desktop.bench.ok("desk verify d.replay");
    let resources = &desktop.bench.ok("desk dump d.replay").json()["resources"];
    assert_eq!((&resources["score"]["points"], &resources["heard"]["plain"]), (&json!(2), &json!(0)));
    assert_eq!(resources["verbatick.input"]["view_size"], json!([300.0, 100.0]));

    desktop.start("desk --size 900x200");
    desktop.sees(890, 190, BLUE);
    desktop.end_with("Escape").expect(0).says("drawing with the gpu backend");

    desktop.start("desk watch d.replay --backend software --size 800x560 --tick 5");
    desktop.xdotool("key o key Next");
    desktop.sees(on_panel.0, on_panel.1, PANEL);
    desktop.changes(&[on_panel], || desktop.xdotool("key Escape"));
    desktop.end_with("Escape").expect(0).says("stopped at tick 5 ");
}
