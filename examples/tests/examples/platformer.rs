use proptest::test_runner::{Config, RngSeed, TestRunner};
use verbatick::Failure;
use verbatick::prelude::*;
use verbatick::replay::{Checks, strategy, verify};
use verbatick_examples::platformer::{Player, Progress, game};

fn hero(world: &World) -> Vec2 {
    world.query::<&Transform>().with::<Player>().single().unwrap().position
}

fn standing(world: &World) -> bool {
    Physics::of(world).ground(world.query::<Entity>().with::<Player>().single().unwrap()).is_some()
}

fn place_of(world: &World, name: &str) -> Vec2 {
    world.get::<Transform>(world.find(name).unwrap()).unwrap().position
}

fn run_to(play: &mut Harness, x: f32) -> Result<&mut Harness, Failure> {
    play.hold("move", 1.0).until(300, |world| hero(world).x >= x)
}

fn leap(play: &mut Harness) -> Result<&mut Harness, Failure> {
    Ok(play.hold("jump", 1.0).wait(8)?.until(200, standing)?.release("jump"))
}

fn hop(play: &mut Harness, from: f32, to: f32) -> TestResult {
    run_to(run_to(play, from)?.hold("jump", 1.0).wait(2)?, to)?.release("move").until(200, standing)?;
    play.release("jump").wait(1).map(drop)
}

/// Plays by looking, as a person does, so that it survives tuning.
fn play_to_the_flag(play: &mut Harness) -> TestResult {
    play.wait(20)?;
    for x in [185.0, 555.0, 805.0, 1015.0, 1165.0] {
        leap(run_to(play, x)?)?.wait(1)?;
    }
    play.release("move").until(600, |world| place_of(world, "ferry").x < 1560.0)?;
    run_to(play, 1490.0)?.release("move").until(60, standing)?;
    play.until(600, |world| place_of(world, "ferry").x > 1850.0)?;
    // This one lands on the second bee.
    leap(run_to(play, 1885.0)?)?.wait(1)?;
    run_to(play, 2235.0)?.release("move").until(600, |world| place_of(world, "hoist").y > 630.0)?;
    play.hold("jump", 1.0);
    run_to(play, 2350.0)?.release("move").release("jump").until(600, |world| place_of(world, "hoist").y < 420.0)?;
    leap(play.hold("move", 1.0))?.until(300, |world| world.resource::<Progress>().won)?.release("move").wait(45)?;
    Ok(())
}

#[test]
fn the_level_can_be_won_without_dying_and_then_played_again() -> TestResult {
    let mut play = crate::start(game(), Seed(0))?;
    play_to_the_flag(&mut play)?;
    let progress = play.resource::<Progress>();
    assert!(progress.deaths == 0 && progress.coins >= 9 && progress.stomps == 1, "{progress:?}");
    crate::keep_replay(&play, "platformer/level1.replay")?;

    play.press("restart")?;
    assert_eq!((play.resource::<Progress>().score(), hero(play.world()).x), (0, 112.0));
    Ok(())
}

#[test]
fn the_second_level_follows_the_first_and_can_be_won_without_dying() -> TestResult {
    let mut play = crate::start(game(), Seed(0))?;
    play_to_the_flag(&mut play)?;
    play.press("next")?.wait(10)?;
    let floor = hero(play.world()).y;
    assert!((floor - hero(run_to(&mut play, 400.0)?.world()).y - 64.0).abs() < 0.5, "the slope is walked up");
    for (from, to) in [(660.0, 800.0), (0.0, 900.0), (950.0, 1130.0), (1190.0, 1300.0)] {
        hop(&mut play, from, to)?;
    }
    play.golden("platformer_lake")?;
    // There is no waiting by the last bee, so set off as the ferry turns back.
    play.until(600, |world| place_of(world, "ferry").x > 2000.0)?;
    for (from, to) in [(1350.0, 1445.0), (0.0, 1560.0)] {
        hop(&mut play, from, to)?;
    }
    run_to(&mut play, 1800.0)?.release("move").until(600, |world| place_of(world, "ferry").x > 1990.0)?;
    play.hold("move", 1.0).until(300, |world| world.resource::<Progress>().won)?;
    assert!(play.world().events::<Sound>().any(|sound| sound.file.name() == "flag.wav"));
    let progress = play.release("move").wait(30)?.resource::<Progress>();
    assert!(progress.deaths == 0 && progress.coins >= 6, "{progress:?}");
    let goals = verify(&game(), &play.replay()?, Checks::Outcome, &mut |_| {}).unwrap().goals;
    assert_eq!(goals.iter().map(|(name, _)| *name).collect::<Vec<_>>(), ["reach the flag", "cross the lake"]);
    crate::keep_replay(&play, "platformer/level2.replay")?;

    assert!(play.press("next")?.world().find("hoist").is_some(), "the first level comes round again");
    Ok(())
}

#[test]
fn the_first_frame_looks_right() -> TestResult {
    crate::start(game(), Seed(0))?.golden("platformer_start")
}

#[test]
fn a_held_jump_rises_as_high_as_the_level_says_and_a_tap_less() -> TestResult {
    let mut heights = Vec::new();
    for ticks in [60, 2] {
        let mut play = crate::start(game(), Seed(0))?;
        let floor = hero(play.wait(10)?.world()).y;
        let mut top = floor;
        for tick in 0..60 {
            top = math::min(top, hero(play.hold("jump", f32::from(tick < ticks)).wait(1)?.world()).y);
        }
        heights.push(floor - top);
    }
    assert!((heights[0] - 120.0).abs() < 2.0 && heights[1] < 60.0, "{heights:?}");
    Ok(())
}

#[test]
fn the_hero_jumps_up_through_a_ledge_and_drops_down_again() -> TestResult {
    let mut play = crate::start(game(), Seed(0))?;
    run_to(&mut play, 335.0)?.release("move").wait(20)?;
    let floor = hero(play.world()).y;
    assert!((floor - hero(leap(&mut play)?.world()).y - 96.0).abs() < 0.5);
    assert!((floor - hero(play.press("drop")?.wait(2)?.until(60, standing)?.world()).y).abs() < 0.5);
    Ok(())
}

#[test]
fn a_pit_or_a_sting_sends_the_hero_home() -> TestResult {
    for jumps in [&[555.0][..], &[555.0, 805.0]] {
        let mut play = crate::start(game(), Seed(0))?;
        for x in jumps {
            leap(run_to(&mut play, *x)?)?.wait(1)?;
        }
        let mut last = Vec2::ZERO;
        play.until(300, |world| {
            last = if world.resource::<Progress>().deaths == 0 { hero(world) } else { last };
            world.resource::<Progress>().deaths == 1
        })?;
        assert_eq!(last.y > 800.0, jumps.len() == 1, "it died at {last}");
        assert_eq!(hero(play.world()).x, 112.0);
    }
    Ok(())
}

#[test]
fn no_input_gets_the_hero_through_the_left_wall() {
    let sim = Sim::new(&game(), 0).unwrap();
    let config = Config { cases: 12, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() };
    let outcome = TestRunner::new(config).run(&strategy::inputs(&sim, 200), |inputs| {
        crate::start(game().invariant("inside", |world| hero(world).x > 0.0), Seed(0))?.feed(inputs)?;
        Ok(())
    });
    outcome.unwrap();
}
