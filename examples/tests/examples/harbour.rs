use std::collections::BTreeSet;

use verbatick::prelude::*;
use verbatick::{BackendChoice, FrameBuilder, Renderer};
use verbatick_examples::harbour::{Boat, game};

use crate::keep_replay;

#[test]
fn the_boat_ties_up_at_the_quay() -> TestResult {
    let mut play = crate::start(game(), Seed(0))?;
    // It starts with the debug overlay showing.
    play.hold_control(Key::F3).release_control(Key::F3);
    play.hold("sail", -1.0).wait(60)?.golden("harbour")?;
    play.until(200, |world| world.query::<&Transform>().with::<Boat>().single().unwrap().position.x <= 470.0)?;
    assert_eq!(play.sim().goals_reached()?, ["tie up at the quay"]);
    keep_replay(&play, "harbour/quay.replay")
}

#[test]
fn each_switch_changes_the_picture_and_the_load_doubles_the_reeds() -> TestResult {
    let mut pictures = BTreeSet::new();
    let switches = ["less", "lights", "water", "reeds", "fireflies", "rain", "words", "bloom", "vignette", "chart"];
    for switch in switches {
        let mut play = crate::start(game(), Seed(0))?;
        play.press(switch)?;
        let picture = Renderer::new(play.sim(), BackendChoice::Software)?.render(play.sim(), 0, [240, 135].into())?;
        // Above the help, which shows the switches too.
        pictures.insert(picture.pixels()[..240 * 125].to_vec());
    }
    assert_eq!(pictures.len(), switches.len());

    let mut play = crate::start(game(), Seed(0))?;
    let commands = |play: &Harness| FrameBuilder::new(play.sim()).build(play.sim(), 0, 1.0).unwrap().command_count();
    let before = commands(&play);
    assert!(commands(play.press("more")?) > before + 1_500);
    Ok(())
}
