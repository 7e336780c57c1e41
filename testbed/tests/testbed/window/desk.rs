//! The wheel, chords, text, rebinding and stored records, through a real window.

use serde_json::{Value, json};
use verbatick::replay::Replay;

use super::{Desktop, eventually};

const PLAY: &str = "desk --backend software --size 400x200 --record d.replay";
const SCORE: &str = "data/desk/records/score.json";
const GREEN: u32 = 0x00ff00;

fn stored(desktop: &Desktop) -> Value {
    let bytes = std::fs::read(desktop.bench.path(SCORE)).unwrap_or_default();
    serde_json::from_slice::<Value>(&bytes).unwrap_or_default()["value"].take()
}

fn resources(desktop: &Desktop) -> Value {
    desktop.bench.ok("desk verify d.replay");
    desktop.bench.ok("desk dump d.replay").json()["resources"].take()
}

#[test]
fn the_wheel_chords_and_typing_are_heard() {
    let Some(mut desktop) = Desktop::new() else { return };
    desktop.start(PLAY);
    desktop.xdotool("mousemove --window WINDOW 200 150 click --repeat 12 --delay 1 5 click 4 click 7");
    desktop.sees(350, 50, GREEN);
    desktop.xdotool("key --delay 100 s ctrl+s F2");
    desktop.sees(250, 50, GREEN);
    desktop.xdotool("type --delay 300 sé語x");
    desktop.xdotool("key --delay 300 BackSpace ctrl+s dead_circumflex o");
    desktop.plays_on("d.replay");
    desktop.end_with("Escape").expect(0);
    let expected = json!({"wheel": [1.0, 11.0], "notches": 12, "plain": 1, "chords": 2, "line": "sé語ô"});
    assert_eq!(resources(&desktop)["heard"], expected);
}

#[test]
fn a_rebinding_and_a_score_outlast_the_run_and_only_play_touches_them() {
    let Some(mut desktop) = Desktop::new() else { return };
    desktop.start(PLAY);
    desktop.xdotool("key space key F1");
    desktop.sees(50, 50, GREEN);
    desktop.xdotool("key j");
    desktop.sees(150, 50, GREEN);
    eventually("the score to be stored during play", || (stored(&desktop)["points"] == 1).then_some(()));
    desktop.end_with("Escape").expect(0);
    let first = resources(&desktop)["score"].take();
    assert_eq!(stored(&desktop), first);
    std::fs::rename(desktop.bench.path("d.replay"), desktop.bench.path("first.replay")).unwrap();

    desktop.start(PLAY);
    desktop.sees(150, 50, GREEN);
    desktop.xdotool("key --delay 100 space j j");
    desktop.plays_on("d.replay");
    desktop.end_with("F9").expect(1).says("the planted panic");
    let whole_ticks = Replay::open(desktop.bench.path("d.replay")).unwrap().last_tick() - 1;
    let second = json!({"points": 3, "ticks": first["ticks"].as_u64().unwrap() + whole_ticks});
    assert_eq!(stored(&desktop), second);

    for line in ["verify first.replay", "audit first.replay", "run --ticks 5 --save s.save"] {
        desktop.bench.ok(&format!("desk {line}"));
    }
    desktop.bench.run("desk explore --ticks 1 -o found.replay").expect(1);
    desktop.start("desk watch first.replay --backend software --size 400x400");
    desktop.xdotool("key End");
    desktop.end_with("Escape").expect(0);
    desktop.start(&format!("{PLAY} --from first.replay"));
    desktop.xdotool("key --delay 100 j j j j");
    desktop.plays_on("d.replay");
    desktop.end_with("Escape").expect(0).says("its changes to them are not kept");
    assert_eq!((&resources(&desktop)["score"]["points"], stored(&desktop)), (&json!(5), second));

    desktop.start(&format!("{PLAY} --load s.save"));
    desktop.xdotool("key --delay 100 j");
    desktop.end_with("Escape").expect(0);
    assert_eq!([&resources(&desktop)["score"]["points"], &stored(&desktop)["points"]], [4, 4]);
}

#[test]
fn a_damaged_record_is_reported_by_play_and_unseen_by_run() {
    let Some(mut desktop) = Desktop::new() else { return };
    std::fs::create_dir_all(desktop.bench.path("data/desk/records")).unwrap();
    std::fs::write(desktop.bench.path(SCORE), "{\"format\": 1,").unwrap();
    assert_eq!(desktop.bench.ok("desk run --ticks 5").err, "");
    desktop.start(PLAY);
    desktop.end_with("Escape").expect(0).says("score.json: EOF while parsing").says("score.damaged-1.json");
    assert_eq!(
        std::fs::read(desktop.bench.path("data/desk/records/score.damaged-1.json")).unwrap(),
        b"{\"format\": 1,"
    );
    assert_eq!(stored(&desktop)["points"], 0);
}
