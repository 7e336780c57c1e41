use serde::{Deserialize, Serialize};
use verbatick_core::{Body, Collider, Collision, Game, PHYSICS, Plugin, Sim, Transform};
use verbatick_ecs::{Changed, Commands, Entity, EventReader, IntoSystem, Query, Res, ResMut, SystemGroup, Tick, World};
use verbatick_math::{Vec2, vec2};

use crate::{assert_survives_any_restore, blank, failure_of_next_tick, run, start};

#[derive(Clone, Default, Serialize, Deserialize)]
struct Log(Vec<String>);

#[derive(Clone, Serialize, Deserialize)]
struct Bomb(u32);

fn logging() -> Game {
    blank().gravity(Vec2::ZERO).resource::<Log>("log").component::<Bomb>("bomb")
}

fn note(world: &mut World, what: &str) {
    let line = format!("{} {what}", world.tick());
    world.resource_mut::<Log>().0.push(line);
}

/// The log after `ticks`, which no restore on the way may change.
fn log_of(game: Game, ticks: u32) -> Vec<String> {
    assert_survives_any_restore(&game, ticks);
    let mut sim = start(game);
    run(&mut sim, ticks);
    sim.world().resource::<Log>().0.clone()
}

#[test]
fn component_hooks_see_the_value_and_the_rest_of_the_entity() {
    fn burn(bombs: Query<(Entity, &mut Bomb)>, mut commands: Commands) {
        for (entity, bomb) in bombs {
            bomb.0 -= 1;
            if bomb.0 == 0 {
                commands.despawn(entity);
            }
        }
    }
    let game = logging()
        .on_add::<Bomb>(|world, _, bomb| note(world, &format!("lit for {}", bomb.0)))
        .on_remove::<Bomb>(|world, entity, _| {
            let at = world.get::<Transform>(entity).unwrap().position;
            note(world, &format!("bang at {at}"));
        })
        .startup(|mut commands: Commands| _ = commands.spawn((Bomb(3), Transform::at(vec2(4.0, 5.0)))))
        .system(burn);
    assert_eq!(log_of(game, 5), ["0 lit for 3", "2 bang at [4, 5]"]);
}

#[test]
fn the_engines_groups_switch_like_a_games_own() {
    const SHOP: SystemGroup = SystemGroup::new("shop");
    fn visit(tick: Tick, mut commands: Commands) {
        match tick.get() {
            1 => commands.switch_on(SHOP),
            3 => commands.switch_off(SHOP),
            _ => {}
        }
    }
    fn moved(moved: Query<(), Changed<Transform>>, tick: Tick, mut log: ResMut<Log>) {
        log.0.extend(moved.iter().map(|()| format!("{tick} moved")));
    }
    let mut body = Body::dynamic();
    body.velocity = vec2(60.0, 0.0);
    let shop = SHOP
        .starts_off()
        .set_up(|world: &mut World| world.switch_off(PHYSICS))
        .clean_up(|world: &mut World| world.switch_on(PHYSICS));
    let game = logging()
        .constant(body)
        .startup(|body: Res<Body>, mut commands: Commands| _ = commands.spawn((Transform::IDENTITY, *body)))
        .group(shop)
        .system(visit)
        .system(moved.after(PHYSICS));
    assert_eq!(log_of(game, 7), ["0 moved", "1 moved", "2 moved", "5 moved", "6 moved"]);
}

#[test]
fn a_collision_just_before_a_pause_is_read_once_after_it() {
    fn overlap(mut commands: Commands) {
        commands.spawn((Transform::IDENTITY, Collider::circle(8.0).sensor()));
        commands.spawn((Transform::IDENTITY, Body::dynamic(), Collider::circle(2.0)));
    }
    fn read(collisions: EventReader<Collision>, tick: Tick, mut log: ResMut<Log>) {
        log.0.extend(collisions.iter().map(|collision| format!("{tick} {:?}", collision.phase)));
    }
    let game = || logging().startup(overlap).system(read);
    assert_eq!(log_of(game(), 6), ["1 Began"]);
    let pause = |tick: Tick, mut commands: Commands| commands.set_paused(tick.get() < 3);
    assert_eq!(log_of(game().system(pause.even_if_paused()), 6), ["4 Began"]);
}

#[test]
fn a_misspelt_switch_names_the_system() {
    let mut sim = start(blank().system((|mut commands: Commands| commands.switch_off("phisics")).named("freeze")));
    let failure = failure_of_next_tick(&mut sim);
    assert!(
        failure.contains(r#"`freeze`: there is no switch or group "phisics"; did you mean "physics"?"#),
        "{failure}"
    );
}

#[derive(Clone, Default, PartialEq)]
struct Wind {
    strength: u32,
}

impl Plugin for Wind {
    fn build(&self, game: Game) -> Game {
        let blow = |wind: Res<Wind>, mut log: ResMut<Log>| log.0.push(format!("wind {}", wind.strength));
        game.resource::<Log>("log").system(blow).needs::<Sails>()
    }
}

#[derive(Clone, Default, PartialEq)]
struct Sails;

impl Plugin for Sails {
    fn build(&self, game: Game) -> Game {
        game.needs::<Wind>().system(|mut log: ResMut<Log>| log.0.push("sails".into()))
    }
}

#[test]
fn a_plugin_is_added_once_with_its_settings() {
    assert_eq!(log_of(blank().plugin(Sails), 1), ["wind 0", "sails"]);
    let game = blank().plugin(Wind { strength: 3 }).plugin(Sails).plugin(Wind { strength: 3 }).needs::<Wind>();
    assert_eq!(log_of(game, 1), ["wind 3", "sails"]);
}

#[test]
fn settings_that_come_too_late_are_refused() {
    let error = Sim::new(&blank().plugin(Sails).plugin(Wind { strength: 3 }), 0).unwrap_err().to_string();
    assert!(error.contains("Wind` is added with two different settings"), "{error}");
}
