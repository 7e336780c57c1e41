use verbatick::prelude::*;

use super::{Player, Progress};

const PATROL_REACH: f32 = 70.0;
const PATROL_SPEED: f32 = 60.0;
const CHASE_SPEED: f32 = 105.0;
/// It defends this much air around its hive.
const TERRITORY: f32 = 150.0;
const STOMP_BOUNCE: f32 = 520.0;

/// An enemy that patrols, chases whoever comes close, and falls when stomped on.
#[derive(Clone, Default, Serialize, Deserialize)]
struct Bee {
    hive: Vec2,
    heading: f32,
}

pub(super) fn register(game: Game) -> Game {
    let moods = Machine::new(["patrol", "chase", "rest", "stomped", "gone"])
        .requested(["stomped"])
        .when("patrol", "chase", sees_intruder)
        .when("chase", "patrol", |world, bee| !sees_intruder(world, bee))
        .after("chase", "rest", 1.5)
        .after("rest", "patrol", 1.0)
        .after("stomped", "gone", 1.5)
        .on_enter("chase", |world, bee| tint(world, bee, Color::hex(0xff9a8a)))
        .on_exit("chase", |world, bee| tint(world, bee, Color::WHITE))
        .on_enter("stomped", drop_out_of_the_sky)
        .on_enter("gone", |world, bee| _ = world.despawn(bee));
    game.component_with_defaults::<Bee>("bee")
        .machine("bee", moods)
        .actor("Bee", spawn)
        .system(fly)
        .system(meet.after(PHYSICS))
}

fn spawn(actor: &mut Actor) {
    let (hive, size) = (actor.position(), actor.size());
    actor.insert(Bee { hive, heading: -1.0 });
    actor.insert(MachineState::of("bee"));
    actor.insert(SoundLoop::new("buzz.wav").with_range(450.0));
    actor.insert(Body::kinematic());
    actor.insert(Collider::circle(size.x * 0.38).sensor());
}

fn sees_intruder(world: &World, bee: Entity) -> bool {
    let Some(bee) = world.get::<Bee>(bee) else { return false };
    world.query::<(&Transform, &Player)>().into_iter().any(|(at, _)| at.position.distance(bee.hive) < TERRITORY)
}

fn tint(world: &mut World, bee: Entity, color: Color) {
    if let Some(sprite) = world.get_mut::<Sprite>(bee) {
        sprite.tint = color;
    }
}

fn drop_out_of_the_sky(world: &mut World, bee: Entity) {
    world.remove::<Collider>(bee);
    world.remove::<Bee>(bee);
    world.remove::<SoundLoop>(bee);
    world.send(Sound::new("stomp.wav"));
    world.insert(bee, Body::dynamic().with_velocity(vec2(0.0, -120.0)));
    if let Some(sprite) = world.get_mut::<Sprite>(bee) {
        sprite.flip_y = true;
    }
}

fn fly(
    mut bees: Query<(&mut Bee, &MachineState, &Transform, &mut Body, Option<&mut Sprite>)>,
    players: Query<&Transform, With<Player>>,
    time: Time,
) {
    for (bee, state, transform, body, sprite) in &mut bees {
        let from_hive = transform.position - bee.hive;
        if from_hive.x * bee.heading > PATROL_REACH {
            bee.heading = -bee.heading;
        }
        let bob = 8.0 * sin(time.seconds() * 3.0);
        body.velocity = match (state.current(), players.single()) {
            ("chase", Some(player)) => (player.position - transform.position).normalize_or_zero() * CHASE_SPEED,
            ("patrol", _) => vec2(bee.heading * PATROL_SPEED, (bob - from_hive.y) * 2.0),
            _ => Vec2::ZERO,
        };
        if let Some(sprite) = sprite.filter(|_| body.velocity.x != 0.0) {
            sprite.flip_x = body.velocity.x < 0.0;
        }
    }
}

fn meet(
    collisions: EventReader<Collision>,
    mut players: Query<(Entity, &mut Player, &Transform, &mut Body)>,
    mut bees: Query<(&Transform, &mut MachineState), With<Bee>>,
    mut progress: ResMut<Progress>,
) {
    let Some((entity, player, at, body)) = players.single_mut() else { return };
    for other in collisions.iter().filter_map(|hit| hit.began_with(entity)) {
        let Some((bee_at, state)) = bees.get_mut(other) else { continue };
        if body.velocity.y > 0.0 && at.position.y < bee_at.position.y - 6.0 {
            state.request("stomped");
            body.velocity.y = -STOMP_BOUNCE;
            progress.stomps += 1;
        } else {
            player.hurt = !progress.won;
        }
    }
}
