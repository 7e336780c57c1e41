use verbatick::prelude::*;
use verbatick_examples::kitchen::{HighScores, Ingredient, Shift, game};

use crate::windows::{SHAPES, golden_in};

fn opened() -> Result<Harness, verbatick::Failure> {
    let mut play = Harness::new(game(), Seed(3))?;
    play.click_on("Open the kitchen")?.until(200, |world| world.resource::<Shift>().beat == 3)?;
    Ok(play)
}

/// Waits until the next tick is so many after a beat that is still to come, and says what is wanted.
fn wait_for_beat(play: &mut Harness, late: u32) -> Result<&'static str, verbatick::Failure> {
    let shift = play.resource::<Shift>();
    let ticks = shift.beat_length() - shift.tick - 1 + late;
    Ok(play.wait(ticks.into())?.resource::<Shift>().wanted().map_or("bread", Ingredient::name))
}

fn lay(play: &mut Harness, late: u32) -> TestResult {
    let wanted = wait_for_beat(play, late)?;
    play.hold(wanted, 1.0).wait(1)?.release(wanted).wait(1)?;
    Ok(())
}

fn state(play: &Harness, name: &str) -> bool {
    play.resource::<GameStates>().is(name)
}

#[test]
fn orders_are_served_in_a_window_of_any_shape() -> TestResult {
    Harness::new(game(), Seed(3))?.wait(2)?.golden("kitchen_title")?;
    let mut play = opened()?;
    while play.resource::<Shift>().served < 2 || play.resource::<Shift>().orders[0].laid < 2 {
        lay(&mut play, 0)?;
    }
    assert_eq!(play.wait(8)?.sim().goals_reached()?, ["serve two orders"]);
    crate::keep_replay(&play, "kitchen/two_orders.replay")?;
    SHAPES.into_iter().try_for_each(|shape| golden_in(&mut play, "kitchen", shape))
}

#[test]
fn a_layer_scores_by_how_near_the_beat_it_is() -> TestResult {
    for (late, score, combo) in [(4, 20, 1), (5, 10, 1), (8, 10, 1), (9, 2, 0)] {
        let mut play = opened()?;
        lay(&mut play, late)?;
        let shift = play.resource::<Shift>();
        assert_eq!((shift.score, shift.combo, shift.orders[0].laid), (score, combo, 1), "{late} ticks late");
    }
    Ok(())
}

#[test]
fn a_second_layer_on_a_beat_or_a_wrong_one_only_ends_the_combo() -> TestResult {
    let mut play = opened()?;
    let progress = |play: &Harness| (play.resource::<Shift>().combo, play.resource::<Shift>().orders[0].laid);
    lay(&mut play, 0)?;
    let wanted = play.resource::<Shift>().wanted().unwrap().name();
    assert_eq!(progress(play.press(wanted)?), (0, 1));
    lay(&mut play, 0)?;
    assert_eq!(progress(&play), (1, 2));
    let wrong = if wait_for_beat(&mut play, 0)? == "ham" { "cheese" } else { "ham" };
    assert_eq!(progress(play.press(wrong)?), (0, 2));
    Ok(())
}

#[test]
fn the_mouse_lays_as_its_button_goes_down() -> TestResult {
    let mut play = opened()?;
    wait_for_beat(play.hover("bread")?, 0)?;
    assert_eq!(play.hold(ui::CLICK, 1.0).wait(1)?.resource::<Shift>().score, 20);
    assert_eq!(play.release(ui::CLICK).wait(2)?.resource::<Shift>().combo, 1);
    Ok(())
}

#[test]
fn a_pad_starts_cooks_pauses_and_resumes() -> TestResult {
    fn tap(play: &mut Harness, button: PadButton) -> TestResult {
        play.devices().press_pad(0, button, 1.0);
        play.wait(1)?.devices().press_pad(0, button, 0.0);
        play.wait(2).map(drop)
    }
    let mut play = Harness::new(game(), Seed(3))?;
    play.devices().connect_pad(0);
    tap(play.wait(1)?, PadButton::South)?;
    play.until(200, |world| world.resource::<Shift>().beat == 4)?;
    tap(&mut play, PadButton::South)?;
    tap(&mut play, PadButton::Start)?;
    let tick = play.resource::<Shift>().tick;
    assert_eq!(play.wait(10)?.resource::<Shift>().tick, tick);
    tap(&mut play, PadButton::Start)?;
    assert!(state(&play, "playing"));
    assert_eq!(play.resource::<Shift>().combo, 1);
    Ok(())
}

#[test]
fn three_walkouts_end_the_shift_and_a_signed_score_is_kept() -> TestResult {
    let mut play = opened()?;
    lay(&mut play, 0)?;
    play.until(2000, |world| world.resource::<GameStates>().is("results"))?;
    assert_eq!(play.resource::<Shift>().walkouts, 3);
    play.type_into("name", "Ada")?.golden("kitchen_results")?;
    assert!(state(play.click_on("Done")?.wait(1)?, "title"));
    let next = Harness::with_storage(game(), Seed(4), play.storage())?;
    assert_eq!(next.resource::<HighScores>().best, [("Ada".to_string(), 20)]);
    next.widget("1.  Ada").map(drop)
}

#[test]
fn a_cook_who_never_misses_lasts_until_closing_time() -> TestResult {
    let mut play = opened()?;
    while !state(&play, "results") {
        lay(&mut play, 0)?;
    }
    assert_eq!((play.resource::<Shift>().walkouts, play.resource::<Shift>().combo), (0, 252));
    assert!(play.sim().goals_reached()?.contains(&"last until closing time"));
    assert_eq!(play.click_on("Again")?.wait(1)?.resource::<Shift>().score, 0);
    assert_eq!(play.resource::<HighScores>().best[0].0, "Chef");
    Ok(())
}
