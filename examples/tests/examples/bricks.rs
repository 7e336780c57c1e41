use verbatick::prelude::*;
use verbatick_examples::bricks::{Ball, Brick, COURT, Gift, HighScore, Paddle, Run, game};

fn paddle(world: &World) -> (f32, Vec2) {
    world.query::<(&Paddle, &Transform)>().single().map(|(paddle, at)| (paddle.width, at.position)).unwrap()
}

fn is_in(world: &World, state: &str) -> bool {
    world.resource::<GameStates>().is(state)
}

/// Where the paddle should be: under the next ball, a little to one side so as to aim at a brick, or else under a gift.
fn best_place(world: &World) -> f32 {
    let (width, home) = paddle(world);
    let landing = |(at, body): (&Transform, &Body)| {
        let seconds = (home.y - 10.0 - at.position.y) / body.velocity.y;
        let (room, x) = (COURT.grown(-5.0), at.position.x + body.velocity.x * seconds);
        let folded = ((x - room.min.x).rem_euclid(2.0 * room.width()) - room.width()).abs();
        (body.velocity.y > 0.0 && seconds > -0.03).then_some((seconds, room.max.x - folded))
    };
    let moving = || world.query::<(&Transform, &Body)>();
    let ball = moving().with::<Ball>().iter().filter_map(landing).min_by(|a, b| a.0.total_cmp(&b.0));
    let gift = moving().with::<Gift>().iter().filter_map(landing).min_by(|a, b| a.0.total_cmp(&b.0));
    let Some((_, x)) = ball.filter(|ball| gift.is_none_or(|gift| ball.0 < gift.0 + 0.7)) else {
        return gift.map_or(COURT.center().x, |gift| gift.1);
    };
    let brick = world.query::<&Transform>().with::<Brick>().iter().last().map_or(home, |at| at.position);
    x - 0.5 * width * clamp(math::atan2(brick.x - x, home.y - brick.y), -0.8, 0.8)
}

fn play_until(play: &mut Harness, done: fn(&World) -> bool) -> TestResult {
    for _ in 0..6000 {
        let world = play.world();
        if done(world) {
            play.release("move").release("serve");
            return Ok(());
        }
        assert!(!is_in(world, "lost"), "{:?}", play.resource::<Run>());
        let waiting = world.query::<&Ball>().count() > world.query::<&Body>().with::<Ball>().count();
        let push = clamp((best_place(world) - paddle(world).1.x) / 30.0, -1.0, 1.0);
        play.hold("serve", f32::from(waiting)).hold("move", push).wait(2)?;
    }
    panic!("the bot is stuck: {:?}", play.resource::<Run>());
}

#[test]
fn every_wall_can_be_cleared_and_the_high_score_is_kept() -> TestResult {
    let mut play = crate::start(game(), Seed(1))?;
    play_until(play.wait(40)?, |world| world.resource::<Run>().score > 250)?;
    play.wait(8)?.golden("bricks")?;
    play_until(&mut play, |world| is_in(world, "cleared"))?;
    assert_eq!(play.wait(60)?.sim().goals_reached()?, ["clear a wall"]);
    crate::keep_replay(&play, "bricks/first_wall.replay")?;

    play_until(&mut play, |world| is_in(world, "won"))?;
    assert!(play.sim().goals_reached()?.contains(&"clear every wall"));

    let score = play.resource::<Run>().score;
    let run = play.wait(1)?.press("serve")?.resource::<Run>();
    assert_eq!((run.wall, run.lives, run.score), (0, 3, 0));
    assert_eq!(Harness::with_storage(game(), Seed(2), play.storage())?.resource::<HighScore>().points, score);
    Ok(())
}

#[test]
fn a_ball_breaks_the_brick_that_it_hits_and_comes_back() -> TestResult {
    for seed in 0..8 {
        let mut play = crate::start(game(), Seed(seed))?;
        let bricks = play.world().query::<&Brick>().count();
        play.press("serve")?.until(90, |world| world.query::<&Brick>().count() < bricks)?;
        let velocity = play.world().query::<&Body>().with::<Ball>().single().unwrap().velocity;
        assert!(velocity.y > 0.0 && (velocity.length() - 260.0).abs() < 0.1, "seed {seed}: {velocity}");
    }
    Ok(())
}

#[test]
fn three_misses_lose_and_a_pad_starts_again() -> TestResult {
    let mut play = crate::start(game(), Seed(0))?;
    play.devices().connect_pad(0);
    for lives in [2, 1, 0] {
        play.devices().tilt_pad(0, PadStick::Left, Vec2::ZERO);
        play.wait(10)?.press("serve")?;
        let side = if lives == 1 { 1.0 } else { -1.0 };
        play.devices().tilt_pad(0, PadStick::Left, vec2(side, 0.0));
        play.wait(70)?;
        assert_eq!(paddle(play.world()).1.x, COURT.center().x + side * (0.5 * COURT.width() - 32.0));
        play.until(1200, |world| world.resource::<Run>().lives == lives)?;
    }
    assert!(is_in(play.world(), "lost"));
    play.devices().press_pad(0, PadButton::South, 1.0);
    assert_eq!(play.wait(2)?.resource::<Run>().lives, 3);
    assert!(!is_in(play.world(), "lost"));
    Ok(())
}

#[test]
fn each_gift_does_its_own_work_and_no_other() -> TestResult {
    fn drop_gift<const INDEX: usize>(mut commands: Commands) {
        let gift = [Gift::Wide, Gift::Split, Gift::Fire, Gift::Life][INDEX];
        let (falling, shape) = (Body::dynamic().with_velocity(vec2(0.0, 100.0)), Collider::circle(2.0));
        commands.spawn((gift, Transform::at(vec2(345.0, 315.0)), falling, shape.with_filter(u32::MAX, u32::MAX)));
    }
    let games = [
        game().startup(drop_gift::<0>),
        game().startup(drop_gift::<1>),
        game().startup(drop_gift::<2>),
        game().startup(drop_gift::<3>),
    ];
    for (index, game) in games.into_iter().enumerate() {
        let mut play = crate::start(game, Seed(0))?;
        let world = play.press("serve")?.wait(30)?.world();
        let (balls, lives) = (world.query::<&Ball>(), world.resource::<Run>().lives);
        let effects =
            [paddle(world).0 > 90.0, balls.count() == 3, balls.iter().any(|ball| ball.fire > 0.0), lives == 4];
        assert_eq!(effects, [0, 1, 2, 3].map(|effect| effect == index));
    }
    Ok(())
}
