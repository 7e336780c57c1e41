use verbatick::prelude::*;

use super::Progress;

const RUN_SPEED: f32 = 280.0;
const GROUND_ACCELERATION: f32 = 2600.0;
const AIR_ACCELERATION: f32 = 1600.0;
/// A jump still works this many ticks after running off an edge, or when pressed this many before landing.
const GRACE_TICKS: u8 = 6;
/// How far below the level a fall ends.
const ABYSS: f32 = 150.0;

/// The hero.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Player {
    /// Where it starts, and starts again.
    pub home: Vec2,
    /// Set to send it home.
    pub hurt: bool,
    jump_height: f32,
    /// Relative to what it stands on.
    run_speed: f32,
    ground_grace: u8,
    jump_grace: u8,
    rising: bool,
}

pub(super) fn register(game: Game) -> Game {
    game.component::<Player>("player")
        .actor("Player", spawn)
        .system(run_and_jump)
        .system(start_again.after(PHYSICS))
        .system(pick_clip.after(PHYSICS))
}

fn spawn(actor: &mut Actor) {
    let (entity, home) = (actor.entity(), actor.position());
    let jump_height = actor.property("jumpHeight").unwrap_or(240.0);
    actor.insert(Player { home, jump_height, ..Player::default() });
    // The game sets the speed itself, and friction would stick the hero to walls.
    let size = actor.size();
    actor.insert(Body::dynamic().with_locked_rotation());
    actor.insert(Collider::rect(size.x * 0.75, size.y).with_friction(0.0));
    actor.world().spawn((Camera::following(entity).with_lag(0.12), FromScene::default()));
}

fn run_and_jump(
    mut players: Query<(Entity, &mut Player, &mut Body)>,
    others: Query<&Body, Without<Player>>,
    (input, time, physics): (Input, Time, Physics),
    (gravity, progress): (Res<Gravity>, Res<Progress>),
) {
    for (entity, player, body) in &mut players {
        let ground = physics.ground(entity).filter(|_| !player.rising);
        let carried = ground.and_then(|ground| others.get(ground.other)).map_or(Vec2::ZERO, |lift| lift.velocity);
        let steer = if progress.won { 0.0 } else { input.axis("move") };
        let acceleration = if ground.is_some() { GROUND_ACCELERATION } else { AIR_ACCELERATION };
        player.run_speed = approach(player.run_speed, steer * RUN_SPEED, acceleration * time.dt());
        body.velocity.x = carried.x + player.run_speed;

        player.ground_grace = if ground.is_some() { GRACE_TICKS } else { player.ground_grace.saturating_sub(1) };
        player.jump_grace = if input.pressed("jump") { GRACE_TICKS } else { player.jump_grace.saturating_sub(1) };
        if player.ground_grace > 0 && player.jump_grace > 0 && !progress.won {
            body.velocity.y = -(2.0 * gravity.0.y * player.jump_height).abs().sqrt();
            (player.ground_grace, player.jump_grace, player.rising) = (0, 0, true);
        } else if player.rising && (body.velocity.y >= 0.0 || !input.held("jump")) {
            // Letting go early makes a short hop.
            body.velocity.y *= 0.5;
            player.rising = false;
        } else if ground.is_some() && carried.y > 0.0 {
            body.velocity.y = carried.y;
        }
    }
}

fn start_again(
    mut players: Query<(&mut Player, &mut Transform, &mut WorldTransform, &mut Body)>,
    level: Res<Level>,
    mut progress: ResMut<Progress>,
) {
    for (player, transform, drawn, body) in &mut players {
        let bottom = level.height.unwrap_or(player.home.y + 2000.0);
        if player.hurt || transform.position.y > bottom + ABYSS {
            (transform.position, body.velocity) = (player.home, Vec2::ZERO);
            (player.hurt, player.run_speed, player.rising) = (false, 0.0, false);
            drawn.snap();
            progress.deaths += 1;
        }
    }
}

fn pick_clip(mut players: Query<(&Player, &mut Sprite, &mut Animation)>, assets: Res<Assets>) {
    for (player, sprite, animation) in &mut players {
        let clip = match (player.ground_grace > 0, player.run_speed != 0.0) {
            (false, _) => "jump",
            (true, true) => "run",
            (true, false) => "idle",
        };
        // Someone else's level may have fewer clips.
        if assets.sheet(animation.sheet()).is_ok_and(|sheet| sheet.has_clip(clip)) {
            animation.play(clip);
        }
        if player.run_speed != 0.0 {
            sprite.flip_x = player.run_speed < 0.0;
        }
    }
}
