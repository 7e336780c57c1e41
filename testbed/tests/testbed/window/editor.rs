//! A level, edited in a real window.

use super::{Desktop, eventually};
use crate::editor::copy_platformer;

#[test]
fn a_prefab_is_placed_by_the_pointer_and_saved_by_the_keys() {
    let Some(mut desktop) = Desktop::new() else { return };
    let coins = |text: &str| text.matches(r#""prefab": "coin""#).count();
    let before = coins(&copy_platformer(&desktop.bench));
    desktop.start("platformer edit assets/level1.json --backend software");

    // The second prefab of the list, whose row lights up when it is picked.
    desktop.xdotool("mousemove --window WINDOW 150 613 sleep 0.3 click 1");
    eventually("the coin to be picked", || desktop.pixel(150, 613).filter(|color| color & 0xff > 0x70));
    desktop.xdotool("mousemove --window WINDOW 600 360 sleep 0.3 click 1");
    let recovery = desktop.bench.path("assets/.level1.json.recovery");
    eventually("the recovery file", || recovery.exists().then_some(()));

    desktop.xdotool("key ctrl+s");
    eventually("the save", || (!recovery.exists()).then_some(()));
    assert_eq!(coins(&std::fs::read_to_string(desktop.bench.path("assets/level1.json")).unwrap()), before + 1);
}
