//! A pause starts at a tick boundary, and loses nothing.

use verbatick_ecs::*;

use crate::fixture::*;

fn reader<const NAME: char>(hits: EventReader<Hit>, tick: Tick, mut log: ResMut<Log>) {
    log.0.extend(hits.iter().map(|hit| format!("{tick}{NAME}{}", hit.0)));
}

fn send_tick(tick: Tick, mut hits: EventWriter<Hit>) {
    hits.send(Hit(tick.get() as u32));
}

/// Ticks 1 and 2 are paused.
fn pause_twice(tick: Tick, mut commands: Commands) {
    commands.set_paused(tick.get() < 2);
}

fn of(log: &[String], name: char) -> String {
    log.iter().filter(|line| line.contains(name)).cloned().collect::<Vec<_>>().join(" ")
}

#[test]
fn an_event_from_just_before_a_pause_reaches_each_reader_once() {
    let mut systems = ScheduleBuilder::new();
    systems.system(pause_twice.even_if_paused()).system(reader::<'a'>).system(reader::<'m'>.even_if_paused());
    systems.system(send_tick).system(reader::<'b'>);
    let log = log_of(world, &systems, 5, |_| {});
    assert_eq!(['a', 'm', 'b'].map(|name| of(&log, name)), ["3a0 4a3", "1m0 4m3", "0b0 3b3 4b4"]);
}

#[test]
fn events_from_during_a_pause_reach_each_reader_once() {
    let mut systems = ScheduleBuilder::new();
    systems.system(pause_twice.even_if_paused()).system(reader::<'a'>).system(reader::<'m'>.even_if_paused());
    systems.system(send_tick.even_if_paused()).system(reader::<'b'>);
    let log = log_of(world, &systems, 5, |world| _ = (world.tick() == 2).then(|| world.send(Hit(9))));
    let expected = ["3a0 3a1 3a9 3a2 4a3", "1m0 2m1 2m9 3m2 4m3", "0b0 3b1 3b9 3b2 3b3 4b4"];
    assert_eq!(['a', 'm', 'b'].map(|name| of(&log, name)), expected);
}

#[test]
fn the_condition_of_a_paused_group_misses_nothing() {
    const GROUP: SystemGroup = SystemGroup::new("group");
    let mut systems = ScheduleBuilder::new();
    systems.group(GROUP.run_if(|hits: EventReader<Hit>| !hits.is_empty())).system(reader::<'a'>.in_group(GROUP));
    systems.system(pause_twice.even_if_paused()).system(send_tick.every(100));
    assert_eq!(log_of(world, &systems, 5, |_| {}), ["3a0"]);
}

#[test]
fn a_long_pause_holds_all_from_before_it_and_the_latest_of_the_rest() {
    fn flood(tick: Tick, mut hits: EventWriter<Hit>) {
        (0..2_000).for_each(|number| hits.send(Hit(tick.get() as u32 * 2_000 + number)));
    }
    let mut world = world();
    let mut systems = ScheduleBuilder::new();
    systems.system(pause_twice.even_if_paused()).system(reader::<'a'>).system(flood.even_if_paused());
    let schedule = systems.build(&world).unwrap();
    (0..4).for_each(|_| schedule.run(&mut world).unwrap());
    let expected = (0..2_000).chain(6_000 - MAX_HELD_EVENTS..6_000).map(|number| format!("3a{number}"));
    assert_eq!(world.resource::<Log>().0, expected.collect::<Vec<_>>());
}

#[test]
fn changes_from_before_and_during_a_pause_are_seen_after_it() {
    fn watch(new: Query<&Number, Added<Number>>, tick: Tick, mut log: ResMut<Log>) {
        log.0.extend(new.iter().map(|number| format!("{tick}a{}", number.0)));
    }
    let spawn = |world: &mut World| _ = world.spawn((Number(world.tick() as u32),));
    let mut systems = ScheduleBuilder::new();
    systems.system(pause_twice.even_if_paused()).system(watch).system(spawn.even_if_paused());
    assert_eq!(log_of(world, &systems, 5, |_| {}), ["3a0", "3a1", "3a2", "4a3"]);
}

#[test]
fn a_pause_that_is_over_leaves_no_trace() {
    let [plain, paused] = [false, true].map(|pause| {
        let mut world = world();
        world.send(Hit(1));
        let schedule = ScheduleBuilder::new().system(|_: EventReader<Hit>| {}).build(&world).unwrap();
        for tick in 0..3 {
            world.set_paused(pause && tick < 2);
            schedule.run(&mut world).unwrap();
        }
        world.hash().unwrap()
    });
    assert_eq!(plain, paused);
}
