use verbatick::prelude::*;
use verbatick_examples::maze::{Attempt, Best, EMBERS, Ember, FULL_LANTERN, Gate, Hero, Plan, game};

fn hero(world: &World) -> Vec2 {
    world.query::<&Transform>().with::<Hero>().single().unwrap().position
}

fn state(play: &Harness) -> &'static str {
    play.resource::<GameStates>().current()
}

fn embers(world: &World) -> Vec<IVec2> {
    world.query::<&Transform>().with::<Ember>().iter().map(|at| Plan::square(at.position)).collect()
}

fn gate(world: &World) -> Vec<IVec2> {
    world.query::<&Transform>().with::<Gate>().iter().map(|at| Plan::square(at.position)).collect()
}

/// Walks by the shortest way to the nearest of some squares.
fn walk_to(play: &mut Harness, wanted: fn(&World) -> Vec<IVec2>) -> TestResult {
    let (start, wanted) = (Plan::square(hero(play.world())), wanted(play.world()));
    let flood = play.resource::<Plan>().flood(start);
    let mut route = vec![flood.iter().find(|(square, _)| wanted.contains(square)).unwrap().0];
    while let Some((_, from)) = flood.iter().find(|(square, _)| Some(square) == route.last() && *square != start) {
        route.push(*from);
    }
    route.pop();
    for stop in route.into_iter().rev().map(Plan::place) {
        while state(play) == "playing" && hero(play.world()).distance(stop) > 14.0 {
            let way = (stop - hero(play.world())).normalize();
            play.hold("x", way.x).hold("y", way.y).wait(2)?;
        }
    }
    play.release("x").release("y").wait(1)?;
    Ok(())
}

fn escape(play: &mut Harness) -> TestResult {
    while state(play) == "playing" && !embers(play.world()).is_empty() {
        walk_to(play, embers)?;
    }
    walk_to(play, gate)?;
    assert_eq!(state(play), "won", "{:?}", play.resource::<Attempt>());
    Ok(())
}

#[test]
fn the_maze_can_be_escaped_and_the_best_time_is_kept() -> TestResult {
    let mut play = crate::start(game(), Seed(1))?;
    walk_to(&mut play, embers)?;
    play.wait(14)?.golden("maze")?;
    escape(&mut play)?;
    assert_eq!(play.wait(70)?.sim().goals_reached()?, ["escape"]);
    crate::keep_replay(&play, "maze/escape.replay")?;

    let (first, ticks) = (play.resource::<Plan>().clone(), play.resource::<Attempt>().ticks);
    play.press("again")?.wait(60)?;
    assert_eq!((state(&play), embers(play.world()).len(), play.resource::<Attempt>().ticks), ("playing", EMBERS, 0));
    assert_ne!(*play.resource::<Plan>(), first);

    let mut slower = Harness::with_storage(game(), Seed(1), play.storage())?;
    slower.click_on("Play")?.press("x")?.wait(120)?;
    escape(&mut slower)?;
    assert!(slower.resource::<Attempt>().ticks > ticks);
    assert_eq!(slower.resource::<Best>().ticks, Some(ticks));
    Ok(())
}

#[test]
fn the_gate_is_shut_without_the_embers_and_the_lantern_runs_out() -> TestResult {
    let mut play = crate::start(game(), Seed(2))?;
    assert_eq!(play.wait(30)?.resource::<Attempt>().lantern, FULL_LANTERN);
    walk_to(&mut play, gate)?;
    assert_eq!(state(play.wait(5)?), "playing");
    play.until(2800, |world| world.resource::<GameStates>().is("lost"))?;
    assert_eq!((play.resource::<Attempt>().lantern, play.resource::<Best>().ticks), (0.0, None));
    play.devices().press_pad(0, PadButton::South, 1.0);
    assert_eq!(state(play.wait(60)?), "playing");
    Ok(())
}

#[test]
fn every_room_can_be_reached_and_few_hedges_cover_just_the_shut_squares() {
    for seed in 0..40 {
        let plan = Plan::grow(&mut Rng::new(seed));
        assert_eq!(plan, Plan::grow(&mut Rng::new(seed)));
        let (flood, hedges) = (plan.flood(Plan::START), plan.hedges());
        assert!(Plan::rooms().all(|room| flood.iter().any(|(square, _)| *square == room)));
        let (last, mut shut) = (Plan::square(Plan::AREA.max), 0);
        for square in (0..=last.y).flat_map(|y| (0..=last.x).map(move |x| ivec2(x, y))) {
            assert_ne!(hedges.iter().any(|hedge| hedge.contains(Plan::place(square))), plan.is_open(square));
            shut += usize::from(!plan.is_open(square));
        }
        assert!(hedges.len() * 3 < shut, "{} hedges for {shut} squares", hedges.len());
    }
}

#[test]
fn a_stick_walks_and_the_camera_follows_only_beyond_its_dead_zone() -> TestResult {
    let camera = |play: &Harness| play.world().query::<&Transform>().with::<Camera>().single().unwrap().position;
    let mut play = crate::start(game(), Seed(1))?;
    play.devices().connect_pad(0);
    let start = camera(play.wait(100)?);
    play.devices().tilt_pad(0, PadStick::Left, vec2(0.3, 0.0));
    assert!(hero(play.wait(20)?.world()).x > start.x + 3.0);
    assert_eq!(camera(&play), start);
    play.devices().tilt_pad(0, PadStick::Left, Vec2::ZERO);
    walk_to(&mut play, embers)?;
    assert!(camera(&play).distance(start) > 30.0);
    Ok(())
}
