//! Plays the game with no window. A test that fails writes its replay, and says where.

use game::{Hero, Progress, game};
use verbatick::prelude::*;

fn hero_position(world: &World) -> Vec2 {
    world.query::<(&Hero, &Transform)>().single().expect("there is one hero").1.position
}

#[test]
fn running_right_takes_a_star() -> TestResult {
    let mut play = Harness::new(game(), Seed(0))?;
    play.hold("move", 1.0).until(120, |world| world.resource::<Progress>().stars == 1)?;
    assert!(!play.resource::<Progress>().won);
    // This fails if the run would not be the same a second time.
    play.audit()
}

#[test]
fn a_fall_leads_home() -> TestResult {
    let mut play = Harness::new(game(), Seed(0))?;
    let home = hero_position(play.world());
    play.hold("move", 1.0).until(300, |world| hero_position(world).y > 400.0)?;
    play.release("move").until(60, |world| hero_position(world) == home)?;
    Ok(())
}

#[test]
fn restarting_forgets_the_stars() -> TestResult {
    let mut play = Harness::new(game(), Seed(0))?;
    play.hold("move", 1.0).until(120, |world| world.resource::<Progress>().stars == 1)?;
    assert_eq!(play.press("restart")?.resource::<Progress>().stars, 0);
    Ok(())
}

#[test]
fn the_start_looks_as_it_should() -> TestResult {
    Harness::new(game(), Seed(0))?.wait(30)?.golden("start")
}
