//! Each watcher sees each change once.

use std::collections::BTreeMap;

use proptest::prelude::*;
use verbatick_ecs::*;

use crate::fixture::*;

fn watch<const NAME: char>(
    (added, changed): (Query<Entity, Added<Number>>, Query<(Entity, &Number), Changed<Number>>),
    (removed, tick, mut log): (Removed<Number>, Tick, ResMut<Log>),
) {
    log.0.extend(removed.iter().map(|entity| format!("{tick}{NAME} -{entity}")));
    log.0.extend(added.iter().map(|entity| format!("{tick}{NAME} +{entity}")));
    log.0.extend(changed.iter().map(|(entity, number)| format!("{tick}{NAME} {entity}={}", number.0)));
}

fn first(world: &World) -> Entity {
    world.entities().next().unwrap()
}

fn life_of_a_number(world: &mut World) {
    match world.tick() {
        0 => _ = world.spawn((Number(1),)),
        1 => _ = world.insert(first(world), Number(2)),
        2 => _ = world.insert(first(world), Number(2)),
        3 => {
            world.despawn(first(world));
            world.spawn((Number(2),));
        }
        4 => _ = world.remove::<Number>(first(world)),
        _ => {}
    }
}

#[test]
fn watchers_before_and_after_a_writer_see_each_change_once() {
    let mut systems = ScheduleBuilder::new();
    systems.system(watch::<'a'>).system(life_of_a_number).system(watch::<'b'>);
    let expected = [
        ["0b +0v1", "0b 0v1=1", "1a +0v1", "1a 0v1=1", "1b 0v1=2", "2a 0v1=2", "3b -0v1"],
        ["3b +0v3", "3b 0v3=2", "4a -0v1", "4a +0v3", "4a 0v3=2", "4b -0v3", "5a -0v3"],
    ];
    assert_eq!(log_of(world, &systems, 7, |_| {}), expected.as_flattened());
}

#[test]
fn changes_between_ticks_are_seen_and_a_skipped_watcher_sees_their_sum() {
    let log = |period| log_of(world, ScheduleBuilder::new().system(watch::<'a'>.every(period)), 7, life_of_a_number);
    assert_eq!(log(1), ["0a +0v1", "0a 0v1=1", "1a 0v1=2", "3a -0v1", "3a +0v3", "3a 0v3=2", "4a -0v3"]);
    assert_eq!(log(5), ["0a +0v1", "0a 0v1=1", "5a -0v1"]);
}

#[test]
fn borrowing_or_flipping_the_sign_of_zero_is_no_change() {
    fn flip(positions: Query<&mut Position>) {
        positions.into_iter().for_each(|position| position.0.x = -position.0.x);
    }
    fn report(moved: Query<Entity, Changed<Position>>, mut log: ResMut<Log>) {
        log.0.extend(moved.iter().map(|entity| entity.to_string()));
    }
    let start = || {
        let mut world = world();
        world.spawn_batch([(at(0.0, 5.0),), (at(1.0, 5.0),)]);
        world
    };
    let log = log_of(start, ScheduleBuilder::new().system(flip).system(report), 3, |_| {});
    assert_eq!(log, ["0v1", "1v1", "1v1", "1v1"]);
}

#[test]
fn a_watcher_that_writes_sees_its_own_change_in_the_next_tick() {
    fn halve(numbers: Query<&mut Number, Changed<Number>>, mut log: ResMut<Log>) {
        for number in numbers {
            log.0.push(number.0.to_string());
            number.0 /= 2;
        }
    }
    let script = |world: &mut World| _ = world.is_empty().then(|| world.spawn((Number(4),)));
    assert_eq!(log_of(world, ScheduleBuilder::new().system(halve), 7, script), ["4", "2", "1", "0"]);
}

#[test]
fn entities_start_and_stop_matching_a_filter() {
    type Plain = (With<Number>, Without<Coin>);
    fn report(came: Query<Entity, StartedMatching<Plain>>, went: StoppedMatching<Plain>, mut log: ResMut<Log>) {
        assert!(went.iter().all(|entity| went.contains(entity)) && !went.contains(Entity::PLACEHOLDER));
        log.0.push(format!("{} {}", came.count(), went.len()));
    }
    fn script(world: &mut World) {
        match world.tick() {
            0 => _ = world.spawn((Number(0), Coin)),
            1 | 4 => _ = world.remove::<Coin>(first(world)),
            2 => _ = world.insert(first(world), Number(9)),
            3 => _ = world.insert(first(world), Coin),
            _ => _ = world.despawn(first(world)),
        }
    }
    let log = log_of(world, ScheduleBuilder::new().system(report), 6, script);
    assert_eq!(log, ["0 0", "1 0", "0 0", "0 1", "1 0", "0 1"]);
}

#[test]
fn a_condition_watches_apart_from_its_system() {
    let any_gone = |gone: Removed<Number>| !gone.is_empty();
    let log = log_of(world, ScheduleBuilder::new().system(watch::<'a'>.run_if(any_gone)), 6, life_of_a_number);
    assert_eq!(log, ["3a +0v3", "3a 0v3=2", "4a -0v3"]);
}

#[test]
fn a_save_loads_into_a_build_with_other_watchers() {
    fn coins(new: Query<(), Added<Coin>>, mut log: ResMut<Log>) {
        log.0.push(format!("{} coins", new.count()));
    }
    let mut old = world();
    let bee = old.spawn((Number(1), Coin));
    old.spawn((Number(7),));
    let dropped = |_: Removed<Health>| {};
    ScheduleBuilder::new().system(dropped).system(watch::<'a'>).build(&old).unwrap().run(&mut old).unwrap();
    old.insert(bee, Number(2));
    old.resource_mut::<Log>().0.clear();

    let mut new = Route::Json.carry(&mut old, world());
    let schedule = ScheduleBuilder::new().system(coins).system(watch::<'n'>).system(watch::<'a'>).build(&new).unwrap();
    schedule.run(&mut new).unwrap();
    assert_eq!(new.resource::<Log>().0, ["1 coins", "1n 0v1=2", "1a 0v1=2"]);
}

#[test]
fn the_names_of_watchers_are_in_no_hash_or_save() {
    let [mut plain, mut renamed] = ["one", "other"].map(|name| {
        let mut world = world();
        world.spawn((Number(1),));
        run(&mut world, watch::<'a'>.named(name)).unwrap();
        world
    });
    assert_eq!(plain.hash().unwrap(), renamed.hash().unwrap());
    assert_eq!(plain.to_value().unwrap(), renamed.to_value().unwrap());
}

#[test]
fn start_up_uses_up_no_change() {
    let mut world = world();
    world.spawn((Number(1),));
    ScheduleBuilder::new().system(watch::<'s'>).build(&world).unwrap().run_once(&mut world).unwrap();
    run(&mut world, watch::<'a'>).unwrap();
    assert_eq!(world.resource::<Log>().0, ["0s +0v1", "0s 0v1=1", "0a +0v1", "0a 0v1=1"]);
}

#[test]
fn a_watcher_needs_a_registered_type_and_a_place_in_the_schedule() {
    assert!(refusal(|_: Query<(), Changed<Stranger>>| {}).contains("Stranger` is not registered"));
    assert!(refusal(|_: Removed<Stranger>| {}).contains("Stranger` is not registered"));
    fn draw(_: Query<(), Added<Coin>>, _: &mut ()) {}
    let error = draw.into_read_system().check(&world()).unwrap_err().to_string();
    assert!(error.starts_with("in system `draw`: only a system in the schedule can watch"), "{error}");
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn news_is_the_difference_of_two_maps_across_pages_snapshots_and_hashes(
        ticks in prop::collection::vec(prop::collection::vec((0..7_u8, 0..12_usize, 0..3_u32), 0..5), 10),
    ) {
        let mut world = world();
        let mut entities = world.spawn_batch((0..8_400).map(|_| ()));
        entities.retain(|entity| entity.index() % 700 == 0);
        let schedule = ScheduleBuilder::new().system(watch::<'a'>).build(&world).unwrap();
        let (mut before, mut now, mut snapshots) = (BTreeMap::<Entity, u32>::new(), BTreeMap::new(), Vec::new());
        for (tick, actions) in ticks.into_iter().enumerate() {
            for (action, place, value) in actions {
                let entity = entities[place];
                match action {
                    0..3 => _ = (world.insert(entity, Number(value)), now.insert(entity, value)),
                    3 => _ = (world.remove::<Number>(entity), now.remove(&entity)),
                    4 => (_, _, entities[place]) = (world.despawn(entity), now.remove(&entity), world.spawn(())),
                    5 => snapshots.push(world.snapshot()),
                    _ => _ = world.hash().unwrap(),
                }
            }
            schedule.run(&mut world).unwrap();
            let removed = before.keys().filter(|id| !now.contains_key(id)).map(|id| format!("{tick}a -{id}"));
            let added = now.keys().filter(|id| !before.contains_key(id)).map(|id| format!("{tick}a +{id}"));
            let changed = now.iter().filter(|(id, value)| before.get(*id) != Some(*value));
            let changed = changed.map(|(id, value)| format!("{tick}a {id}={value}"));
            let expected: Vec<_> = removed.chain(added).chain(changed).collect();
            prop_assert_eq!(std::mem::take(&mut world.resource_mut::<Log>().0), expected);
            before = now.clone();
        }
    }
}
