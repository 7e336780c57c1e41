use verbatick::prelude::*;

use super::Progress;

const RUN_SPEED: f32 = 280.0;
const GROUND_ACCELERATION: f32 = 2600.0;
const AIR_ACCELERATION: f32 = 1600.0;
/// A jump still works this many ticks after running off an edge, or when pressed this many before landing.
const GRACE_TICKS: u8 = 6;
const STEP_HEIGHT: f32 = 8.0;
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
    ground_grace: u8,
    jump_grace: u8,
    rising: bool,
}

pub(super) fn register(game: Game) -> Game {
    game.component_with_defaults::<Player>("player")
        .actor("Player", spawn)
        .system(run_and_jump)
        .system(start_again.after(PHYSICS))
        .system(pick_clip.after(PHYSICS))
}

fn spawn(actor: &mut Actor) {
    let (entity, home) = (actor.entity(), actor.position());
    let jump_height = actor.property("jumpHeight").unwrap_or(240.0);
    actor.insert(Player { home, jump_height, ..Player::default() });
    let size = actor.size();
    actor.insert(Body::character(STEP_HEIGHT));
    actor.insert(Collider::rect(size.x * 0.75, size.y));
    actor.world().spawn((Camera::following(entity).with_lag(0.12), FromScene::default()));
}

fn run_and_jump(
    mut players: Query<(Entity, &mut Player, &mut Body)>,
    (input, time, physics): (Input, Time, Physics),
    (gravity, progress): (Res<Gravity>, Res<Progress>),
    mut commands: Commands,
) {
    for (entity, player, body) in &mut players {
        let grounded = physics.ground(entity).is_some();
        let steer = if progress.won { 0.0 } else { input.axis("move") };
        let acceleration = if grounded { GROUND_ACCELERATION } else { AIR_ACCELERATION };
        body.velocity.x = approach(body.velocity.x, steer * RUN_SPEED, acceleration * time.dt());
        if input.pressed("drop") {
            commands.send(Push::drop_through(entity));
        }

        player.ground_grace = if grounded { GRACE_TICKS } else { player.ground_grace.saturating_sub(1) };
        player.jump_grace = if input.pressed("jump") { GRACE_TICKS } else { player.jump_grace.saturating_sub(1) };
        if player.ground_grace > 0 && player.jump_grace > 0 && !progress.won {
            body.velocity.y = -(2.0 * gravity.0.y * player.jump_height).abs().sqrt();
            (player.ground_grace, player.jump_grace, player.rising) = (0, 0, true);
            commands.send(Sound::new("jump.wav"));
        } else if player.rising && (body.velocity.y >= 0.0 || !input.held("jump")) {
            // Letting go early makes a short hop.
            body.velocity.y *= 0.5;
            player.rising = false;
        }
    }
}

fn has_fallen(player: &Player, at: &Transform, level: &Level) -> bool {
    at.position.y > level.height.unwrap_or(player.home.y + 2000.0) + ABYSS
}

pub(super) fn is_above_the_abyss(world: &World) -> bool {
    !world.query::<(&Player, &Transform)>().into_iter().any(|(player, at)| has_fallen(player, at, world.resource()))
}

fn start_again(
    mut players: Query<(&mut Player, &mut Transform, &mut WorldTransform, &mut Body)>,
    level: Res<Level>,
    mut progress: ResMut<Progress>,
    mut commands: Commands,
) {
    for (player, transform, drawn, body) in &mut players {
        if player.hurt || has_fallen(player, transform, &level) {
            (transform.position, body.velocity) = (player.home, Vec2::ZERO);
            (player.hurt, player.rising) = (false, false);
            drawn.snap();
            progress.deaths += 1;
            commands.send(Sound::new("hurt.wav"));
        }
    }
}

fn pick_clip(mut players: Query<(&Player, &Body, &mut Sprite, &mut Animation)>, assets: Res<Assets>) {
    for (player, body, sprite, animation) in &mut players {
        let clip = match (player.ground_grace > 0, body.velocity.x != 0.0) {
            (false, _) => "jump",
            (true, true) => "run",
            (true, false) => "idle",
        };
        // Someone else's level may have fewer clips.
        if assets.sheet(animation.sheet()).is_ok_and(|sheet| sheet.has_clip(clip)) {
            animation.play(clip);
        }
        if body.velocity.x != 0.0 {
            sprite.flip_x = body.velocity.x < 0.0;
        }
    }
}
