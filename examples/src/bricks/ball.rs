//! The balls. Physics bounces them off bricks and sides, and these systems keep the bounces fair.

use verbatick::prelude::*;

use super::look::{self, FIRE, ICE};
use super::{COURT, Paddle, Run, in_play, kind, paddle};

const RADIUS: f32 = 5.0;
pub(super) const SERVING_SPEED: f32 = 260.0;
const TOP_SPEED: f32 = 400.0;
/// How far from straight up a ball leaves the paddle's very end, in radians.
const WIDEST_ANGLE: f32 = 1.05;
/// The least share of its speed that goes up or down, so that no ball shuttles sideways for ever.
const LEAST_CLIMB: f32 = 0.3;

/// A ball. Until it is served it has no `Body`, and rides on the paddle.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Ball {
    /// For this many more seconds, each brick that it hits blows up.
    pub fire: f32,
    pub(super) speed: f32,
}

pub(super) fn register(game: Game) -> Game {
    game.component::<Ball>("ball").system(serve.run_if(in_play)).system(bounce.after(PHYSICS)).system(fly.index(110))
}

pub(super) fn spawn(ball: Ball, at: Vec2, commands: &mut Commands) -> Entity {
    let trail = Emitter::new(look::trail(ICE), 90.0);
    commands.spawn((Scoped::to("playing"), ball, Transform::at(at), Sprite::new("ball.png").with_layer(2), trail))
}

pub(super) fn put_on_paddle(commands: &mut Commands) {
    let ball = spawn(Ball::default(), paddle::START, commands);
    commands.insert(ball, Tween::between(Field::SCALE, Vec2::ZERO, Vec2::ONE, 0.4).ease(Ease::OutBack));
}

pub(super) fn launch(ball: Entity, velocity: Vec2, commands: &mut Commands) {
    let shape = Collider::circle(RADIUS).with_restitution(1.0).with_friction(0.0);
    commands.insert(ball, shape.with_filter(kind::BALL, kind::SOLID | kind::PADDLE));
    commands.insert(ball, Body::dynamic().lock_rotation().with_velocity(velocity));
}

fn upward(angle: f32) -> Vec2 {
    vec2(sin(angle), -cos(angle))
}

fn serve(
    waiting: Query<(Entity, &mut Ball, &mut Transform), Without<Body>>,
    paddles: Query<&Transform, (With<Paddle>, Without<Ball>)>,
    (input, mut run, mut rng): (Input, ResMut<Run>, ResMut<Rng>),
    mut commands: Commands,
) {
    let Some(paddle) = paddles.single() else { return };
    for (entity, ball, at) in waiting {
        at.position = paddle.position - vec2(0.0, 0.5 * paddle::THICKNESS + RADIUS + 1.0);
        if input.pressed("serve") {
            (ball.speed, run.streak) = (SERVING_SPEED + 25.0 * run.wall as f32, 0);
            launch(entity, ball.speed * upward(0.5 * input.axis("move") + rng.range(-0.3..0.3)), &mut commands);
            commands.send(Sound::new("bounce.wav"));
        }
    }
}

/// Off the paddle, a ball goes the way of the side that it struck. That is how the player aims.
fn bounce(
    hits: EventReader<Collision>,
    mut balls: Query<(&mut Ball, &mut Body, &Transform)>,
    paddles: Query<(&Paddle, &Transform)>,
    mut run: ResMut<Run>,
    mut commands: Commands,
) {
    for hit in hits.iter().filter(|hit| hit.began()) {
        let (ball, other) = if balls.contains(hit.a) { (hit.a, hit.b) } else { (hit.b, hit.a) };
        let Some((ball, body, at)) = balls.get_mut(ball) else { continue };
        let knock = Sound::new("bounce.wav").at(at.position);
        let Some((paddle, middle)) = paddles.get(other) else {
            commands.send(knock.with_pitch(1.5).with_volume(0.4));
            continue;
        };
        let side = clamp((at.position.x - middle.position.x) / (0.5 * paddle.width), -1.0, 1.0);
        (ball.speed, run.streak) = (math::min(ball.speed + 6.0, TOP_SPEED), 0);
        body.velocity = ball.speed * upward(side * WIDEST_ANGLE);
        paddle::squash().add_to(other, &mut commands);
        commands.send(Burst::new(look::sparks(ICE), at.position, 8));
        commands.send(knock);
    }
}

fn fly(balls: Query<(Entity, &mut Ball, &mut Body, &Transform, &mut Emitter)>, time: Time, mut commands: Commands) {
    for (entity, ball, body, at, trail) in balls {
        let way = body.velocity.normalize_or_zero();
        let climb = math::max(way.y.abs(), LEAST_CLIMB) * if way.y < 0.0 { -1.0 } else { 1.0 };
        body.velocity = vec2(way.x, climb).normalize() * ball.speed;
        ball.fire = approach(ball.fire, 0.0, time.dt());
        trail.effect = look::trail(if ball.fire > 0.0 { FIRE } else { ICE });
        if at.position.y > COURT.max.y + 2.0 * RADIUS {
            commands.despawn(entity);
        }
    }
}
