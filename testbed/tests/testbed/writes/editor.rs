use verbatick::Failure;
use verbatick::prelude::*;
use verbatick_editor::{Driver, Editor};

use super::survives;
use crate::Bench;

/// Boxes called b0, b1 and so on.
fn level(boxes: usize) -> String {
    let objects: Vec<_> =
        (0..boxes).map(|id| serde_json::json!({"id": format!("b{id}"), "prefab": "box", "x": id, "y": 0})).collect();
    let layers = [serde_json::json!({"objects": objects})];
    format!("{:#}", serde_json::json!({"version": 1, "type": "level", "prefabs": {"box": {}}, "layers": layers}))
}

fn open() -> Driver {
    let game = Game::new("boxes", 320, 180).assets(Files::folder(".")).scene("level.json");
    Driver::new(Editor::new(game, Launch::new(0)).unwrap())
}

fn delete_a_box(driver: &mut Driver) -> &mut Driver {
    let row = format!("row {}", driver.world().find("b0").unwrap());
    driver.click(&row).tap(Key::Delete)
}

fn outcome(driver: &Driver) -> TestResult {
    if driver.notice().contains("os error") { Err(Failure::new(driver.notice())) } else { Ok(()) }
}

#[test]
fn a_level() {
    let prepare = |bench: &Bench| bench.put("level.json", level(9));
    survives("writes::editor::a_level", "level.json", prepare, || outcome(delete_a_box(&mut open()).shortcut('s')));
}

#[test]
fn a_recovery_file() {
    let prepare = |bench: &Bench| {
        bench.put("level.json", level(8));
        bench.put(".level.json.recovery", level(9));
    };
    survives("writes::editor::a_recovery_file", ".level.json.recovery", prepare, || {
        let mut driver = open();
        delete_a_box(driver.click("Recover"));
        // A thread writes it.
        for _ in 0..3_000 {
            outcome(driver.wait(61))?;
            if std::fs::read_to_string(".level.json.recovery")?.matches("\"id\"").count() == 8 {
                return Ok(());
            }
            std::thread::sleep(std::time::Duration::from_millis(20));
        }
        Err(Failure::new("it is never written"))
    });
}

#[test]
fn a_replay() {
    let prepare = |bench: &Bench| {
        bench.put("level.json", level(2));
        bench.put("run.replay", "earlier");
    };
    survives("writes::editor::a_replay", "run.replay", prepare, || {
        let mut driver = open();
        driver.click("Step").click("Save replay…").enter("replay path", "run.replay");
        outcome(driver.click("Replace").settle())
    });
}
