//! Knock down three walls of bricks with a ball and a paddle, and catch what falls out of them.
//!
//! Read this file for the flow from wall to wall, and then `paddle`, `ball`, `wall`, `gift` and `look`. Each registers
//! its own types and systems.

mod ball;
mod gift;
mod look;
mod paddle;
mod wall;

pub use ball::Ball;
pub use gift::Gift;
pub use paddle::Paddle;
use verbatick::prelude::*;
pub use wall::Brick;

use crate::menus;

/// Where the ball can go. It is open at the bottom.
pub const COURT: Rect = Rect::new(112.0, 12.0, 416.0, 348.0);
const MOST_LIVES: u32 = 5;

/// Collision categories. Two colliders meet only if each one's mask has the other's category.
mod kind {
    pub(super) const SOLID: u32 = 1;
    pub(super) const PADDLE: u32 = 2;
    pub(super) const BALL: u32 = 4;
    pub(super) const GIFT: u32 = 8;
}

/// How this game is going.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Run {
    /// Which wall, from 0.
    pub wall: usize,
    /// Balls left, with the one in play.
    pub lives: u32,
    /// Points so far.
    pub score: u32,
    /// Bricks broken since the paddle was last hit. Each is worth more than the one before.
    pub streak: u32,
    /// The breather between walls.
    rest: Timer,
}

impl Default for Run {
    fn default() -> Self {
        Self { wall: 0, lives: 3, score: 0, streak: 0, rest: Timer::once(1.2) }
    }
}

/// What is kept from one run to the next.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct HighScore {
    /// The most that any game has scored.
    pub points: u32,
}

/// The game.
pub fn game() -> Game {
    let playing = GameState::new().on_enter(start_over.run_if(menus::restarting));
    let playing = playing.on_enter(begin).on_enter(wall::build).on_enter(paddle::spawn);
    // These are pushed on top of "playing", so the court stays, and its sparks fly on.
    let over = || GameState::new().on_enter(sweep_up);
    let ending = || over().on_enter(fall_silent).on_action("serve", again);
    Game::new("bricks", 640, 360)
        .assets(embed!("assets/bricks"))
        .background(Color::hex(0x12142b))
        .gravity(Vec2::ZERO)
        // Nothing bounces at under a metre a second, so a short metre keeps glancing blows lively.
        .units_per_metre(20.0)
        .axis("move", Key::Left, Key::Right)
        .axis("move", Key::A, Key::D)
        .axis("move", PadButton::Left, PadButton::Right)
        .axis("move", PadStick::Left.left(), PadStick::Left.right())
        .button("serve", Key::Space)
        .button("serve", PadButton::South)
        .resource::<Run>("run")
        .stored::<HighScore>("high_score")
        .state("playing", playing)
        .state("cleared", over().update(next_wall).draw(look::cleared))
        .state("won", ending().on_enter(look::confetti).draw(look::won))
        .state("lost", ending().draw(look::lost))
        .with(|game| menus::add(game, "Bricks", "Knock down three walls of bricks."))
        .startup(add_camera)
        .with(paddle::register)
        .with(ball::register)
        .with(wall::register)
        .with(gift::register)
        .with(look::register)
        .system(judge.index(150).run_if(in_play))
        .goal("clear a wall", |world| world.resource::<GameStates>().is("cleared"))
        .goal("clear every wall", |world| world.resource::<GameStates>().is("won"))
        .invariant("balls stay in the court", |world| {
            let inside = |at: Vec2| at.x > COURT.min.x && at.x < COURT.max.x && at.y > COURT.min.y;
            world.query::<&Transform>().with::<Ball>().iter().all(|ball| inside(ball.position))
        })
        .invariant("no score beats the high score", |world| {
            world.resource::<Run>().score <= world.resource::<HighScore>().points
        })
}

/// Whether no other state is on top.
fn in_play(states: Res<GameStates>) -> bool {
    states.is("playing")
}

/// It never moves. It is there to be shaken.
fn add_camera(view: View, mut commands: Commands) {
    commands.spawn((Transform::at(view.size() * 0.5), Camera::default()));
}

fn shake(cameras: &mut Query<&mut Camera>, trauma: f32) {
    for camera in cameras {
        camera.trauma = math::max(camera.trauma, trauma);
    }
}

fn begin(mut run: ResMut<Run>, mut music: ResMut<Music>, mut commands: Commands) {
    run.rest.restart();
    music.play("tune.wav").volume(0.5);
    ball::put_on_paddle(&mut commands);
}

/// Runs once the balls and the bricks have had their turn, and decides what comes next.
fn judge(
    (bricks, balls, mut cameras): (Query<&Brick>, Query<&Ball>, Query<&mut Camera>),
    (mut run, mut high): (ResMut<Run>, ResMut<HighScore>),
    mut states: ResMut<GameStates>,
    mut commands: Commands,
) {
    high.points = high.points.max(run.score);
    if bricks.is_empty() {
        commands.send(Sound::new("cleared.wav"));
        states.push(if run.wall + 1 < wall::WALLS.len() { "cleared" } else { "won" });
    } else if balls.is_empty() {
        commands.send(Sound::new("miss.wav"));
        shake(&mut cameras, 0.7);
        run.lives -= 1;
        if run.lives == 0 { states.push("lost") } else { ball::put_on_paddle(&mut commands) }
    }
}

fn sweep_up(loose: Query<(Entity, &Transform), With<Body>>, mut commands: Commands) {
    for (entity, at) in loose {
        commands.send(Burst::new(look::sparks(Color::WHITE), at.position, 16));
        commands.despawn(entity);
    }
}

fn fall_silent(mut music: ResMut<Music>) {
    music.stop();
}

/// Switching to "playing" despawns what is `Scoped` to it, and runs its `on_enter` hooks again.
fn next_wall(mut run: ResMut<Run>, mut states: ResMut<GameStates>, time: Time) {
    if run.rest.tick(time) {
        run.wall += 1;
        states.switch("playing");
    }
}

fn start_over(mut run: ResMut<Run>) {
    *run = Run::default();
}

fn again(run: ResMut<Run>, mut states: ResMut<GameStates>) {
    start_over(run);
    states.switch("playing");
}
