//! Crawlers, whose state machine is the file `crawler.json`; nests and turrets, whose machines are code; and drums.

use verbatick::prelude::*;

use super::combat::{self, FOES, Gift, HEROES, Health, Hurt, Remains, Side, WALLS};
use super::{ACTOR_LAYER, Hero};

pub(super) const MOST_CRAWLERS: usize = 16;
const SIGHT: f32 = 150.0;

/// It hatches crawlers. A site is clear when it has none of these.
#[derive(Clone, Serialize, Deserialize)]
pub struct Nest;

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Crawler;

#[derive(Clone, Serialize, Deserialize)]
struct Turret {
    cannon: Entity,
    reload: Cooldown,
}

pub(super) fn register(game: Game) -> Game {
    let game = game.with(crawlers).with(nests).with(turrets);
    game.actor("Drum", |drum| {
        drum.insert_bundle((Health::new(2), Remains { points: 10, blast: 44.0, gift: None }));
        drum.insert_bundle((Collider::circle(5.0), combat::thing(2).with_layer(ACTOR_LAYER).y_sorted()));
    })
}

fn crawlers(game: Game) -> Game {
    let sheet = Sheet::grid("crawler.png", 14, 12)
        .clip("hatch", AnimationClip::numbered([3, 4, 3, 4]).once())
        .clip("walk", AnimationClip::numbered([0, 1]).fps(6.0))
        .clip("run", AnimationClip::numbered([0, 1]).fps(14.0))
        .clip("crouch", AnimationClip::numbered([2]).durations([0.35]).once());
    game.component::<Crawler>("crawler")
        .sheet("crawler", sheet)
        .machine_file("crawler", "crawler.json")
        .machine_guard("sees_hero", |world, crawler| prey(world, crawler, SIGHT).is_some())
        .machine_guard("can_reach", |world, crawler| prey(world, crawler, 40.0).is_some())
        .machine_action("stop", |world, crawler| drive(world, crawler, Vec2::ZERO))
        .machine_action("chase", |world, crawler| rush(world, crawler, 58.0))
        .machine_action("pounce", |world, crawler| rush(world, crawler, 170.0))
        .machine_action("roam", |world, crawler| {
            let way = world.resource_mut::<Rng>().direction();
            drive(world, crawler, way * 30.0);
        })
        .system(bite.after(PHYSICS))
}

fn nests(game: Game) -> Game {
    let sheet = Sheet::grid("nest.png", 24, 24)
        .clip("throb", AnimationClip::numbered([0, 1]).fps(3.0))
        .clip("swell", AnimationClip::numbered([1, 2, 1, 2]).once());
    let machine = Machine::new(["throb", "swell"])
        .sheet("nest")
        .clip("throb", "throb")
        .clip("swell", "swell")
        .transition(Transition::new("throb", "swell").after(1.3).when(is_disturbed))
        .transition(Transition::new("swell", "throb").after_clip())
        .on_exit("swell", hatch);
    game.component::<Nest>("nest").sheet("nest", sheet).machine("nest", machine).actor("Nest", |nest| {
        nest.insert_bundle((Nest, MachineState::of("nest"), SoundLoop::new("throb.wav").with_range(170.0)));
        nest.insert_bundle((Health::new(16), Remains { points: 500, blast: 24.0, gift: Some(Gift::Heart) }));
        nest.insert_bundle(foe(10.0, Animation::new("nest", "throb")));
    })
}

fn turrets(game: Game) -> Game {
    let sheet = Sheet::grid("turret.png", 16, 16)
        .clip("dark", AnimationClip::numbered([0]))
        .clip("warn", AnimationClip::numbered([1, 0]).fps(12.0))
        .clip("lit", AnimationClip::numbered([1]));
    let machine = Machine::new(["asleep", "awake"])
        .nest("awake", ["warn", "fire", "cool"])
        .sheet("turret")
        .clip("asleep", "dark")
        .clip("warn", "warn")
        .clip("fire", "lit")
        .clip("cool", "dark")
        .when("asleep", "awake", |world, turret| prey(world, turret, SIGHT).is_some())
        .after("warn", "fire", 0.7)
        .after("fire", "cool", 0.5)
        .after("cool", "asleep", 1.3)
        .on_update("awake", track);
    let game = game.component::<Turret>("turret").sheet("turret", sheet).machine("turret", machine);
    game.actor("Turret", add_turret).system(fire_cannons)
}

fn foe(radius: f32, animation: Animation) -> (Collider, Sprite, Animation) {
    let collider = Collider::circle(radius).with_friction(0.0).with_filter(FOES, WALLS | HEROES | FOES);
    (collider, Sprite::default().with_layer(ACTOR_LAYER).y_sorted(), animation)
}

/// The way to the nearest hero who is standing, within `range` and in plain sight.
fn prey(world: &World, hunter: Entity, range: f32) -> Option<Vec2> {
    let from = world.get::<Transform>(hunter)?.position;
    let heroes = world.query::<(&Transform, &Health)>().with::<Hero>().into_iter();
    let ways = heroes.filter(|(_, health)| health.now > 0).map(|(at, _)| at.position - from);
    ways.filter(|way| way.length() < range && Physics::of(world).only(WALLS).cast_ray(from, *way).is_none())
        .min_by(|a, b| a.length().total_cmp(&b.length()))
}

fn drive(world: &mut World, crawler: Entity, velocity: Vec2) {
    if let Some(body) = world.get_mut::<Body>(crawler) {
        body.velocity = velocity;
    }
    if let Some(sprite) = world.get_mut::<Sprite>(crawler).filter(|_| velocity.x != 0.0) {
        sprite.flip_x = velocity.x < 0.0;
    }
}

fn rush(world: &mut World, crawler: Entity, speed: f32) {
    if let Some(way) = prey(world, crawler, SIGHT) {
        drive(world, crawler, way.normalize_or_zero() * speed);
    }
}

fn bite(
    crawlers: Query<(&Transform, &MachineState), With<Crawler>>,
    heroes: Query<(Entity, &Transform), With<Hero>>,
    mut hurts: EventWriter<Hurt>,
) {
    for (crawler, _) in crawlers.iter().filter(|(_, state)| state.is("pounce")) {
        for (who, _) in heroes.iter().filter(|(_, hero)| hero.position.distance(crawler.position) < 12.0) {
            hurts.send(Hurt { who, damage: 1 });
        }
    }
}

fn is_disturbed(world: &World, nest: Entity) -> bool {
    let Some(nest) = world.get::<Transform>(nest) else { return false };
    world.query::<&Transform>().with::<Hero>().into_iter().any(|hero| hero.position.distance(nest.position) < 230.0)
}

fn hatch(world: &mut World, nest: Entity) {
    let Some(at) = world.get::<Transform>(nest).map(|at| at.position) else { return };
    let brood = if world.resource::<super::Mission>().two_players { 2 } else { 1 };
    for _ in 0..brood.min(MOST_CRAWLERS - world.query::<&Crawler>().count()) {
        let place = Transform::at(at + world.resource_mut::<Rng>().direction() * 16.0);
        let crawler =
            world.spawn((Crawler, MachineState::of("crawler"), place, combat::walker(), FromScene::default()));
        world.insert_bundle(crawler, (Health::new(2), Remains { points: 50, blast: 0.0, gift: None }));
        world.insert_bundle(crawler, foe(5.0, Animation::new("crawler", "hatch")));
        world.send(Sound::new("hatch.wav").at(at));
    }
}

fn add_turret(turret: &mut Actor) {
    let look = Sprite::new("cannon.png").with_anchor(vec2(0.25, 0.5)).with_layer(ACTOR_LAYER).with_depth(1.0);
    let (base, reload) = (turret.entity(), Cooldown::new(turret.property("reload").unwrap_or(0.2)));
    let cannon = turret.world().spawn((Transform::IDENTITY, look.y_sorted()));
    turret.world().set_parent(cannon, Some(base)).expect("a new entity makes no cycle");
    turret.insert_bundle((Turret { cannon, reload }, MachineState::of("turret")));
    turret.insert_bundle((Health::new(8), Remains { points: 200, blast: 20.0, gift: Some(Gift::Triple) }));
    turret.insert_bundle(foe(7.0, Animation::new("turret", "dark")));
}

/// It turns slowly, so a hero can run round it.
fn track(world: &mut World, turret: Entity) {
    let (Some(way), Some(&Turret { cannon, .. })) = (prey(world, turret, SIGHT), world.get(turret)) else { return };
    let step = 4.0 * Time::of(world).dt();
    if let Some(cannon) = world.get_mut::<Transform>(cannon) {
        cannon.angle += clamp(math::wrap_angle(math::atan2(way.y, way.x) - cannon.angle), -step, step);
    }
}

fn fire_cannons(
    turrets: Query<(&mut Turret, &MachineState)>,
    poses: Query<&WorldTransform>,
    time: Time,
    mut commands: Commands,
) {
    for (turret, state) in turrets {
        let Some(cannon) = poses.get(turret.cannon).map(WorldTransform::get) else { continue };
        if state.is("fire") && turret.reload.try_use(time) {
            combat::fire(&mut commands, Side::Foes, cannon.position, cannon.angle);
            commands.send(Sound::new("cannon.wav").at(cannon.position));
        }
    }
}
