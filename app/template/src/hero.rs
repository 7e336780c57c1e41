//! Running, jumping and falling.

use verbatick::prelude::*;

const RUN_SPEED: f32 = 220.0;
const ACCELERATION: f32 = 2000.0;
const JUMP_SPEED: f32 = 620.0;
/// A jump still works this many ticks after running off an edge.
const GRACE_TICKS: u8 = 6;
/// How far below the level a fall ends.
const DEEPEST_FALL: f32 = 100.0;

/// The one whom the player steers.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Hero {
    /// Where it starts, and starts again after a fall.
    pub home: Vec2,
    grace: u8,
}

pub(super) fn add(game: Game) -> Game {
    game.axis("move", Key::Left, Key::Right)
        .axis("move", Key::A, Key::D)
        .axis("move", PadButton::Left, PadButton::Right)
        .button("jump", Key::Space)
        .button("jump", Key::Up)
        .button("jump", PadButton::South)
        .component::<Hero>("hero")
        // The level's prefab names this actor, which finishes each of its objects.
        .actor("Hero", |actor| {
            let home = actor.position();
            actor.insert(Hero { home, grace: 0 });
        })
        .system(run_and_jump)
        .system(come_back.after(PHYSICS))
        .system(animate.after(PHYSICS))
}

fn run_and_jump(
    heroes: Query<(Entity, &mut Hero, &mut Body)>,
    input: Input,
    time: Time,
    physics: Physics,
    mut commands: Commands,
) {
    for (entity, hero, body) in heroes {
        body.velocity.x = approach(body.velocity.x, input.axis("move") * RUN_SPEED, ACCELERATION * time.dt());
        hero.grace = if physics.ground(entity).is_some() { GRACE_TICKS } else { hero.grace.saturating_sub(1) };
        if input.pressed("jump") && hero.grace > 0 {
            (body.velocity.y, hero.grace) = (-JUMP_SPEED, 0);
            commands.send(Sound::new("jump.wav"));
        } else if input.released("jump") && body.velocity.y < 0.0 {
            // Letting go early makes a short hop.
            body.velocity.y *= 0.5;
        }
    }
}

fn come_back(heroes: Query<(&Hero, &mut Transform, &mut WorldTransform, &mut Body)>, level: Res<Level>) {
    for (hero, at, drawn, body) in heroes {
        if level.height.is_some_and(|height| at.position.y > height + DEEPEST_FALL) {
            (at.position, body.velocity) = (hero.home, Vec2::ZERO);
            drawn.snap();
        }
    }
}

fn animate(heroes: Query<(&Hero, &Body, &mut Animation, &mut Sprite)>) {
    for (hero, body, animation, sprite) in heroes {
        let is_moving = body.velocity.x != 0.0;
        animation.play(match (hero.grace > 0, is_moving) {
            (false, _) => "jump",
            (true, true) => "run",
            (true, false) => "idle",
        });
        if is_moving {
            sprite.flip_x = body.velocity.x < 0.0;
        }
    }
}
