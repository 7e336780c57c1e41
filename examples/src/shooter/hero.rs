//! The players: joining, running, shooting, and the camera that keeps both in sight.

use std::f32::consts::FRAC_PI_4;

use verbatick::prelude::*;

use super::combat::{self, FOES, Gift, HEROES, Health, Side, WALLS};
use super::{ACTOR_LAYER, Mission, effects};

const SPEED: f32 = 88.0;
const ACCELERATION: f32 = 900.0;
const HEARTS: u32 = 6;
/// How far each may go from the middle of the two.
const LEASH: Vec2 = vec2(170.0, 88.0);
const SHEETS: [&str; 2] = ["hero1", "hero2"];

/// A player's character.
#[derive(Clone, Serialize, Deserialize)]
pub struct Hero {
    /// 0 or 1.
    pub player: u8,
    /// One of the eight directions, as an angle.
    pub aim: f32,
    /// Triple shots left.
    pub triples: u32,
    reload: Cooldown,
    gun: Entity,
}

/// Marks the middle of the heroes: where the camera looks, and where a new one appears.
#[derive(Clone, Serialize, Deserialize)]
struct Squad;

pub(super) fn register(game: Game) -> Game {
    // An animation controller: systems set `speed` and send events, and it picks the clip. It names no sheet, so it
    // serves both heroes.
    let controller = Machine::new(["up", "down"])
        .nest("up", ["idle", "run"])
        .parameter("speed", 0.0)
        .clip("idle", "idle")
        .clip("run", "run")
        .clip("down", "down")
        .transition(Transition::new("idle", "run").test("speed > 10"))
        .transition(Transition::new("run", "idle").test("speed <= 10"))
        .on("up", "down", "killed")
        .transition(Transition::new("down", "up").after(5.0).when(|world, _| is_playing(world)))
        .on_exit("down", |world, hero| _ = world.insert(hero, Health::shielded(HEARTS, HEARTS / 2)));
    game.component::<Hero>("hero")
        .component::<Squad>("squad")
        .sheet(SHEETS[0], sheet("hero1.png"))
        .sheet(SHEETS[1], sheet("hero2.png"))
        .machine("hero", controller)
        .actor("Start", add_squad)
        .system(join)
        .system(run)
        .system(shoot.run_if(in_state("playing")))
        .system(take_gifts.after(PHYSICS))
        .system(center_squad.after(PHYSICS))
        .system(pose.after(PHYSICS))
}

fn sheet(image: &str) -> Sheet {
    Sheet::grid(image, 12, 14)
        .clip("idle", AnimationClip::numbered([0, 1]).durations([1.6, 0.15]))
        .clip("run", AnimationClip::numbered([2, 0, 3, 0]).fps(12.0))
        .clip("down", AnimationClip::numbered([4]))
}

fn is_playing(world: &World) -> bool {
    world.resource::<GameStates>().is("playing")
}

fn add_squad(start: &mut Actor) {
    start.insert(Squad);
    let camera = Camera::following(start.entity()).with_lag(0.15).pixel_snap();
    let at = Transform::at(start.position());
    start.world().spawn((camera, at, FromScene::default()));
}

/// Gives a hero to each player who lacks one, at the start of a level or on joining.
fn join(
    (squads, heroes): (Query<&Transform, With<Squad>>, Query<&Hero>),
    input: Input,
    mut mission: ResMut<Mission>,
    mut commands: Commands,
) {
    mission.two_players |= input.player(1).pressed("fire");
    let Some(squad) = squads.single() else { return };
    for player in 0..=u8::from(mission.two_players) {
        if heroes.iter().any(|hero| hero.player == player) {
            continue;
        }
        let gun = Sprite::new("gun.png").with_anchor(vec2(-0.1, 0.5)).with_layer(ACTOR_LAYER).with_depth(4.0);
        let gun = commands.spawn((Transform::at(vec2(0.0, 2.0)), gun.y_sorted()));
        let hero = commands.spawn((
            Hero { player, aim: 0.0, triples: 0, reload: Cooldown::new(0.13), gun },
            Health::shielded(HEARTS, HEARTS),
            Transform::at(squad.position),
            combat::walker(),
            Collider::circle(5.0).with_friction(0.0).with_filter(HEROES, WALLS | FOES),
            Sprite::default().with_layer(ACTOR_LAYER).y_sorted(),
            Animation::new(SHEETS[usize::from(player)], "idle"),
            MachineState::of("hero"),
            FromScene::default(),
        ));
        commands.set_parent(gun, Some(hero));
        commands.send(Burst::new(effects::sparkle(), squad.position, 30));
    }
}

fn run(
    heroes: Query<(&mut Hero, &Health, &Transform, &mut Body)>,
    squads: Query<&Transform, With<Squad>>,
    (input, time): (Input, Time),
) {
    let Some(squad) = squads.single() else { return };
    for (hero, health, at, body) in heroes {
        let input = input.player(hero.player.into());
        let push = if health.now > 0 { input.direction("x", "y") } else { Vec2::ZERO };
        // Holding fire locks the aim, so that a hero can strafe.
        if push != Vec2::ZERO && (input.pressed("fire") || !input.held("fire")) {
            hero.aim = (math::atan2(push.y, push.x) / FRAC_PI_4).round() * FRAC_PI_4;
        }
        let strayed = at.position - squad.position;
        let held_back = strayed.abs().cmpgt(LEASH) & (strayed * push).cmpgt(Vec2::ZERO);
        let wanted = Vec2::select(held_back, Vec2::ZERO, push * SPEED);
        body.velocity = body.velocity.move_towards(wanted, ACCELERATION * time.dt());
    }
}

fn shoot(
    heroes: Query<(&mut Hero, &Health, &Transform)>,
    (input, time): (Input, Time),
    mut rng: ResMut<Rng>,
    mut commands: Commands,
) {
    for (hero, health, at) in heroes {
        if health.now == 0 || !input.player(hero.player.into()).held("fire") || !hero.reload.try_use(time) {
            continue;
        }
        let fan: &[f32] = if hero.triples > 0 { &[-0.2, 0.0, 0.2] } else { &[0.0] };
        hero.triples = hero.triples.saturating_sub(1);
        for turn in fan {
            combat::fire(&mut commands, Side::Heroes, at.position, hero.aim + turn + rng.range(-0.03..0.03));
        }
        commands.send(Sound::new("shot.wav").at(at.position).with_volume(0.5).with_pitch(rng.range(0.9..1.1)));
    }
}

fn take_gifts(
    mut heroes: Query<(&mut Hero, &mut Health, &Transform)>,
    gifts: Query<(Entity, &Gift, &Transform)>,
    mut commands: Commands,
) {
    for (entity, gift, place) in gifts {
        let mut standing = (&mut heroes).into_iter().filter(|(_, health, _)| health.now > 0);
        let Some((hero, health, _)) = standing.find(|(.., at)| at.position.distance(place.position) < 13.0) else {
            continue;
        };
        match gift {
            Gift::Heart => health.now = health.most.min(health.now + 2),
            Gift::Triple => hero.triples += 60,
        }
        commands.despawn(entity);
        commands.send(Sound::new("gift.wav").at(place.position));
        commands.send(Burst::new(effects::sparkle(), place.position, 20));
    }
}

fn center_squad(
    mut squads: Query<&mut Transform, With<Squad>>,
    heroes: Query<&Transform, (With<Hero>, Without<Squad>)>,
) {
    if let Some(squad) = squads.single_mut().filter(|_| !heroes.is_empty()) {
        squad.position = heroes.iter().map(|at| at.position).sum::<Vec2>() / heroes.count() as f32;
    }
}

fn pose(
    heroes: Query<(&Hero, &Body, &mut MachineState, &mut Sprite)>,
    mut guns: Query<(&mut Transform, &mut Sprite), Without<Hero>>,
) {
    for (hero, body, state, sprite) in heroes {
        state.set("speed", body.velocity.length());
        sprite.flip_x = cos(hero.aim) < -0.1;
        if let Some((at, gun)) = guns.get_mut(hero.gun) {
            (at.angle, gun.flip_y, gun.visible) = (hero.aim, sprite.flip_x, state.is("up"));
        }
    }
}
