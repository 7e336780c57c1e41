//! Power-ups, which fall out of bricks for the paddle to catch.

use verbatick::prelude::*;

use super::{Ball, COURT, MOST_LIVES, Paddle, Run, ball, kind, look, paddle};

const MOST_BALLS: usize = 9;

/// A power-up. They are in the order of their pictures in `gifts.png`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Gift {
    /// A wider paddle, for a while.
    Wide,
    /// Two more balls.
    Split,
    /// The balls blow up what they hit, for a while.
    Fire,
    /// Another life.
    Life,
}

impl Gift {
    pub(super) fn sprite(self) -> Sprite {
        Sprite::new("gifts.png").with_source(Rect::new(22.0 * f32::from(self as u8), 0.0, 22.0, 18.0))
    }
}

pub(super) fn register(game: Game) -> Game {
    game.component::<Gift>("gift").system(catch.after(PHYSICS)).system(forget_missed)
}

pub(super) fn drop_one(at: Vec2, rng: &mut Rng, commands: &mut Commands) {
    let gift = match rng.range(0..10) {
        0..3 => Gift::Wide,
        3..7 => Gift::Split,
        7..9 => Gift::Fire,
        _ => Gift::Life,
    };
    commands.spawn((
        Scoped::to("playing"),
        gift,
        Transform::at(at),
        Body::dynamic().with_velocity(vec2(0.0, 100.0)),
        Collider::rect(22.0, 18.0).with_filter(kind::GIFT, kind::PADDLE),
        gift.sprite().with_layer(1),
        Tween::to(Field::SCALE, Vec2::splat(1.2), 0.25).ease(Ease::InOutSine).ping_pong().looping(),
    ));
}

fn catch(
    touches: EventReader<Collision>,
    (paddles, gifts): (Query<Entity, With<Paddle>>, Query<(&Gift, &Transform)>),
    mut balls: Query<(&mut Ball, &Transform)>,
    mut run: ResMut<Run>,
    mut commands: Commands,
) {
    let Some(paddle) = paddles.single() else { return };
    for caught in touches.iter().filter_map(|touch| touch.began_with(paddle)) {
        let Some((gift, at)) = gifts.get(caught) else { continue };
        commands.despawn(caught);
        commands.send(Sound::new("gift.wav"));
        commands.send(Burst::new(look::sparks(Color::YELLOW), at.position, 24));
        let mut balls: Vec<_> = (&mut balls).into_iter().collect();
        match gift {
            Gift::Wide => commands.insert(paddle, paddle::widen()),
            Gift::Fire => balls.iter_mut().for_each(|(ball, _)| ball.fire = 6.0),
            Gift::Life => run.lives = MOST_LIVES.min(run.lives + 1),
            Gift::Split => {
                let Some((first, at)) = balls.first().filter(|_| balls.len() + 2 <= MOST_BALLS) else { continue };
                let twin = Ball { fire: first.fire, speed: math::max(first.speed, ball::SERVING_SPEED) };
                for way in [vec2(-0.6, -0.8), vec2(0.6, -0.8)] {
                    let entity = ball::spawn(twin.clone(), at.position, &mut commands);
                    ball::launch(entity, way * twin.speed, &mut commands);
                }
            }
        }
    }
}

fn forget_missed(gifts: Query<(Entity, &Transform), With<Gift>>, mut commands: Commands) {
    for (gift, _) in gifts.iter().filter(|(_, at)| at.position.y > COURT.max.y + 20.0) {
        commands.despawn(gift);
    }
}
