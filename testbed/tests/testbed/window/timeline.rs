//! The editor's timeline, in a real window.

use verbatick::replay::Replay;

use super::{Desktop, eventually};
use crate::editor::copy_platformer;

#[test]
fn a_replay_opens_at_a_tick_in_its_own_level_and_a_longer_one_is_saved_elsewhere() {
    let Some(mut desktop) = Desktop::new() else { return };
    copy_platformer(&desktop.bench);
    desktop.bench.ok("platformer run --ticks 40 --monkey --level assets/level2.json --record p.replay");
    desktop.start("platformer edit p.replay --tick 38 --backend software");
    desktop.xdotool("key --delay 200 F10 F10 F10 ctrl+shift+s");
    let is_dimmed = |color: &u32| color & 0xff < 0x24;
    eventually("the dialog", || desktop.pixel(4, 4).filter(is_dimmed));
    desktop.xdotool("key --delay 200 ctrl+a o slash q Return");
    let saved = eventually("the replay", || Replay::open(desktop.bench.path("o/q.replay")).ok());
    assert_eq!((saved.last_tick(), saved.note("level.relative")), (41, Some("../assets/level2.json")));
    desktop.bench.ok("platformer verify o/q.replay");
}
