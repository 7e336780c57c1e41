use std::collections::{BTreeMap, VecDeque};

use verbatick::prelude::*;
use verbatick::replay::{Checks, verify};
use verbatick_examples::shooter::{FOES, Health, Hero, Mission, Nest, WALLS, game};

const WAYS: [(i32, i32); 8] = [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)];
const CELL: f32 = 16.0;

fn is_in(world: &World, state: &str) -> bool {
    world.resource::<GameStates>().is(state)
}

fn hero(world: &World, player: u8) -> (&Hero, Vec2, &Health, &MachineState) {
    let mut heroes = world.query::<(&Hero, &Transform, &Health, &MachineState)>().into_iter();
    heroes
        .find(|(hero, ..)| hero.player == player)
        .map(|(hero, at, health, state)| (hero, at.position, health, state))
        .unwrap()
}

fn cell_of(point: Vec2) -> (i32, i32) {
    (point / CELL).as_ivec2().into()
}

fn center_of(cell: (i32, i32)) -> Vec2 {
    (IVec2::from(cell).as_vec2() + 0.5) * CELL
}

/// For each open cell, the next one on the shortest way to a nest.
fn routes(world: &World) -> BTreeMap<(i32, i32), (i32, i32)> {
    let nests = world.query::<&Transform>().with::<Nest>().into_iter().map(|at| cell_of(at.position));
    let mut next: BTreeMap<_, _> = nests.map(|cell| (cell, cell)).collect();
    let mut open: VecDeque<_> = next.keys().copied().collect();
    let is_free = |cell| Physics::of(world).only(WALLS).overlap_point(center_of(cell)).is_empty();
    while let Some(cell) = open.pop_front() {
        for (x, y) in WAYS {
            let beside = (cell.0 + x, cell.1 + y);
            if !next.contains_key(&beside) && [beside, (beside.0, cell.1), (cell.0, beside.1)].into_iter().all(is_free)
            {
                next.insert(beside, cell);
                open.push_back(beside);
            }
        }
    }
    next
}

/// Which of the eight directions has the nearest foe in the line of fire.
fn line_of_fire(world: &World, from: Vec2) -> Option<Vec2> {
    let hits = WAYS.into_iter().map(|way| IVec2::from(way).as_vec2().normalize()).filter_map(|way| {
        let hit = Physics::of(world).only(WALLS | FOES).cast_shape(&Shape::circle(3.0), from, way * 130.0).unwrap()?;
        world.get::<MachineState>(hit.other).map(|_| (way, hit.point.distance(from)))
    });
    hits.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(way, _)| way)
}

/// Plays by looking: shoots what is in line, and otherwise heads for the nearest nest.
fn fight(play: &mut Harness, players: u8, until: impl Fn(&World) -> bool) -> TestResult {
    let (mut nests, mut next) = (0, BTreeMap::new());
    for _ in 0..2000 {
        let left = play.world().query::<&Nest>().count();
        if std::mem::replace(&mut nests, left) != left {
            next = routes(play.world());
        }
        for player in 0..players {
            let (me, at, ..) = hero(play.world(), player);
            let (push, fire) = match line_of_fire(play.world(), at) {
                Some(way) if way.dot(vec2(cos(me.aim), sin(me.aim))) > 0.9 => (Vec2::ZERO, true),
                Some(way) => (way, false),
                None => {
                    (next.get(&cell_of(at)).map_or(Vec2::X, |cell| (center_of(*cell) - at).normalize_or_zero()), false)
                }
            };
            play.player(player.into()).hold("x", push.x).hold("y", push.y).hold("fire", f32::from(fire));
        }
        if until(play.wait(2)?.world()) {
            for player in (0..players).rev() {
                play.player(player.into()).release("x").release("y").release("fire");
            }
            return Ok(());
        }
        assert!(!is_in(play.world(), "lost"), "the bot lost with {left} nests left");
    }
    panic!("the bot is stuck with {nests} nests left");
}

fn keep(play: &Harness, name: &str, goal: &str) -> TestResult {
    let reached = verify(&game(), &play.replay()?, Checks::Outcome, &mut |_| {}).unwrap().goals;
    assert_eq!(reached.iter().map(|(name, _)| *name).collect::<Vec<_>>(), [goal]);
    crate::keep_replay(play, name)
}

#[test]
fn one_player_clears_the_yard_and_goes_on_with_the_score() -> TestResult {
    let mut play = crate::start(game(), Seed(0))?;
    fight(play.wait(2)?, 1, |world| world.query::<&Nest>().count() == 2)?;
    play.wait(6)?.golden("shooter_yard")?;
    fight(&mut play, 1, |world| is_in(world, "won"))?;
    keep(play.wait(10)?, "shooter/yard.replay", "clear the yard")?;

    let world = play.press("again")?.wait(45)?.world();
    assert!(world.find("Depot").is_some() && world.resource::<Mission>().score >= 1500);
    Ok(())
}

#[test]
fn two_players_clear_the_depot_and_start_afresh() -> TestResult {
    let mut play = crate::start(game(), Launch::new(0).with_option("site", "depot"))?;
    play.wait(2)?.player(1).press("fire")?.wait(1)?;
    fight(&mut play, 2, |world| world.query::<&Nest>().count() == 3)?;
    play.wait(6)?.golden("shooter_depot")?;
    fight(&mut play, 2, |world| is_in(world, "won"))?;
    keep(play.wait(10)?, "shooter/depot.replay", "clear the depot")?;

    let world = play.press("again")?.wait(45)?.world();
    assert_eq!((world.resource::<Mission>().score, world.query::<&Nest>().count()), (0, 3));
    assert_eq!(world.query::<&Hero>().count(), 2);
    Ok(())
}

#[test]
fn a_hero_who_stands_about_is_overrun_and_tries_again() -> TestResult {
    let mut play = crate::start(game(), Seed(0))?;
    let start = hero(play.wait(1)?.world(), 0).1;
    play.hold("x", 1.0).wait(170)?.release("x").until(1500, |world| is_in(world, "lost"))?;
    assert!(hero(play.wait(320)?.world(), 0).3.is("down"), "nobody gets up after a defeat");
    play.golden("shooter_lost")?;
    let (_, at, health, _) = hero(play.press("again")?.wait(45)?.world(), 0);

    assert_eq!((at, health.now), (start, health.most));
    assert!(is_in(play.world(), "playing"));
    Ok(())
}

#[test]
fn a_fallen_hero_gets_up_while_the_other_stands() -> TestResult {
    let mut play = crate::start(game(), Seed(0))?;
    play.player(1).press("fire")?.hold("x", 1.0).wait(170)?.release("x");
    play.player(0).hold("x", 1.0).wait(40)?.release("x").player(1).hold("x", 1.0).wait(40)?.release("x");
    play.until(2000, |world| hero(world, 1).3.is("down"))?.player(0).hold("x", -1.0);
    play.until(310, |world| hero(world, 1).3.is("up"))?;
    assert!(is_in(play.world(), "playing") && hero(play.world(), 1).2.now == 3);
    Ok(())
}

#[test]
fn the_second_player_joins_by_key_and_holding_fire_locks_the_aim() -> TestResult {
    let mut play = crate::start(game(), Seed(0))?;
    assert_eq!(play.wait(2)?.world().query::<&Hero>().count(), 1);
    play.devices().press(Key::Enter);
    play.wait(2)?.devices().press(Key::Up);
    play.devices().press(Key::S);
    play.devices().press(Key::D);
    let world = play.wait(20)?.world();
    let (first, second) = (hero(world, 0), hero(world, 1));
    assert_eq!((first.0.aim, second.0.aim), (std::f32::consts::FRAC_PI_4, 0.0));
    assert!(second.1.y < first.1.y - 30.0);
    assert!(world.query::<&Animation>().with::<Hero>().into_iter().all(|animation| animation.clip() == "run"));
    Ok(())
}

#[test]
fn a_second_pad_joins_and_its_stick_aims_in_eight_directions() -> TestResult {
    let mut play = crate::start(game(), Seed(0))?;
    play.devices().connect_pad(0);
    play.devices().connect_pad(1);
    play.devices().tilt_pad(1, PadStick::Left, vec2(-0.9, 0.2));
    play.wait(2)?.devices().press_pad(1, PadButton::South, 1.0);
    let world = play.wait(10)?.world();
    assert_eq!((hero(world, 0).0.aim, hero(world, 1).0.aim.abs()), (0.0, std::f32::consts::PI));
    assert!(hero(world, 1).1.x < hero(world, 0).1.x - 5.0);
    Ok(())
}
