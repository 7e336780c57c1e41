use verbatick::prelude::*;
use verbatick_examples::playground::{Piece, Stuff, game};

use crate::keep_replay;

fn position(play: &Harness, entity: Entity) -> Vec2 {
    play.world().get::<Transform>(entity).unwrap().position
}

fn newest_piece(play: &Harness) -> Entity {
    play.world().query::<Entity>().with::<Piece>().iter().last().unwrap()
}

#[test]
fn pouring_fills_the_low_cups_and_dragging_the_high_one() -> TestResult {
    let mut play = crate::start(game(), Seed(0))?;
    for stuff in ["wood", "rubber", "ice", "steel"] {
        play.press(stuff)?.hold("pour", 1.0).wait(70)?;
    }
    play.release("pour").point_at(vec2(760.0, 480.0)).hold("drop", 1.0).wait(5)?.release("drop").wait(60)?;
    assert!(play.sim().goals_reached()?.is_empty());

    let piece = newest_piece(&play);
    let start = position(&play, piece);
    play.point_at(start).hold("drag", 1.0).wait(2)?;
    for stop in [vec2(780.0, 420.0), vec2(935.0, 400.0), vec2(940.0, 90.0), vec2(880.0, 90.0)] {
        play.point_at(stop).wait(20)?;
    }
    play.golden("playground")?;
    play.release("drag").wait(40)?.point_at(vec2(670.0, 490.0)).press("blast")?.wait(20)?;
    assert_eq!(play.sim().goals_reached()?, ["a piece in every cup"]);
    keep_replay(&play, "playground/cups.replay")
}

#[test]
fn rubber_bounces_higher_than_wood() -> TestResult {
    let mut rebounds = Vec::new();
    for (name, stuff) in [("wood", Stuff::Wood), ("rubber", Stuff::Rubber)] {
        let mut play = crate::start(game(), Seed(0))?;
        play.press(name)?.point_at(vec2(580.0, 400.0)).hold("drop", 1.0).wait(5)?.release("drop");
        let piece = newest_piece(&play);
        assert_eq!(play.world().get::<Piece>(piece).unwrap().stuff, stuff);
        play.until(120, |world| world.get::<Transform>(piece).unwrap().position.y > 485.0)?.wait(20)?;
        rebounds.push(500.0 - position(&play, piece).y);
    }
    assert!(rebounds[0] < 12.0 && rebounds[1] > 25.0, "{rebounds:?}");
    Ok(())
}
