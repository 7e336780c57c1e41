//! Widgets and the clipboard, through a real window.

use super::Desktop;

#[test]
fn text_is_cut_and_pasted_and_a_button_is_clicked_between_bars() {
    let Some(mut desktop) = Desktop::new() else { return };
    // The view is doubled, and starts 100 pixels down.
    desktop.start("form --backend software --size 400x400 --record f.replay");
    desktop.sees(40, 280, 0xff0000);
    desktop.xdotool("key --delay 300 a b ctrl+a ctrl+x c ctrl+v ctrl+v");
    desktop.xdotool("mousemove --window WINDOW 40 280");
    desktop.sees(40, 280, 0x00ff00);
    desktop.xdotool("click 1");
    desktop.plays_on("f.replay");
    let ran = desktop.end_with("Escape");
    assert!(!ran.err.contains("only within the game"), "{}", ran.err);
    ran.expect(0);
    desktop.bench.ok("form verify f.replay");
    assert_eq!(desktop.bench.ok("form dump f.replay").json()["resources"]["entered"], "cabab");
}
