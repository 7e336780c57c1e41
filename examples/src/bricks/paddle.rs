//! The paddle. It is a sensor, so it can never crush a ball against a side; `ball` decides how one comes off it.

use verbatick::prelude::*;

use super::{COURT, kind};

pub(super) const START: Vec2 = vec2(320.0, 336.0);
pub(super) const THICKNESS: f32 = 10.0;
const USUAL_WIDTH: f32 = 64.0;
const SPEED: f32 = 430.0;
const ACCELERATION: f32 = 4200.0;
/// A field of our own, for tweens to move.
const WIDTH: Field<f32> = Field::new("paddle_width");

/// What the player steers.
#[derive(Clone, Serialize, Deserialize)]
pub struct Paddle {
    /// From end to end.
    pub width: f32,
    speed: f32,
}

pub(super) fn register(game: Game) -> Game {
    game.component::<Paddle>("paddle").tween_field(WIDTH, |paddle: &mut Paddle| &mut paddle.width).system(slide)
}

pub(super) fn spawn(mut commands: Commands) {
    let paddle = Paddle { width: USUAL_WIDTH, speed: 0.0 };
    commands.spawn((Scoped::to("playing"), paddle, Transform::at(START), area(USUAL_WIDTH)));
}

fn area(width: f32) -> Collider {
    Collider::rect(width, THICKNESS).sensor().with_filter(kind::PADDLE, kind::BALL | kind::GIFT)
}

fn slide(paddles: Query<(&mut Paddle, &mut Transform, &mut Collider)>, input: Input, time: Time) {
    for (paddle, at, collider) in paddles {
        paddle.speed = approach(paddle.speed, SPEED * input.axis("move"), ACCELERATION * time.dt());
        let room = COURT.grown(-0.5 * paddle.width);
        at.position.x = clamp(at.position.x + paddle.speed * time.dt(), room.min.x, room.max.x);
        *collider = area(paddle.width);
    }
}

pub(super) fn squash() -> Tween {
    Tween::between(Field::SCALE, vec2(1.15, 0.5), Vec2::ONE, 0.4).ease(Ease::OutElastic)
}

/// A whole power-up in one tween: grow, wait, shrink.
pub(super) fn widen() -> Tween {
    let grow = Tween::to(WIDTH, 1.6 * USUAL_WIDTH, 0.4).ease(Ease::OutBack);
    grow.then(Tween::wait(12.0)).then(Tween::to(WIDTH, USUAL_WIDTH, 1.0)).with(squash())
}
