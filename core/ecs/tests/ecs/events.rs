//! Each reader sees each event once.

use verbatick_ecs::*;

use crate::fixture::*;

fn send_tick(tick: Tick, mut hits: EventWriter<Hit>) {
    hits.send(Hit(tick.get() as u32));
}

fn reader<const NAME: char>(hits: EventReader<Hit>, mut log: ResMut<Log>) {
    log.0.extend(hits.iter().map(|hit| format!("{NAME}{}", hit.0)));
}

fn seen(world: &World, name: char) -> Vec<u32> {
    world.resource::<Log>().0.iter().filter_map(|line| line.strip_prefix(name)?.parse().ok()).collect()
}

fn around_a_writer(world: &World) -> Schedule {
    ScheduleBuilder::new().system(reader::<'a'>).system(send_tick).system(reader::<'b'>).build(world).unwrap()
}

#[test]
fn t3_each_reader_gets_each_event_once_at_any_frame_rate() {
    for frame_rate in [30, 60, 240] {
        let mut world = world();
        let schedule = ScheduleBuilder::new().system(reader::<'a'>).system(reader::<'b'>).build(&world).unwrap();
        for frame in 1..=frame_rate {
            world.send(Hit(frame));
            while world.tick() < u64::from(frame * 60 / frame_rate) {
                schedule.run(&mut world).unwrap();
            }
        }
        (0..3).for_each(|_| schedule.run(&mut world).unwrap());
        let expected: Vec<_> = (1..=frame_rate).collect();
        assert_eq!([seen(&world, 'a'), seen(&world, 'b')], [expected.clone(), expected]);
    }
}

#[test]
fn readers_before_and_after_a_writer_miss_nothing_across_restores() {
    let mut world = world();
    let schedule = around_a_writer(&world);
    for route in Route::ALL {
        world.send(Hit(100 + world.tick() as u32));
        world = route.carry(&mut world, crate::fixture::world());
        schedule.run(&mut world).unwrap();
    }
    assert_eq!(seen(&world, 'a'), [100, 0, 101, 1, 102, 2, 103, 3, 104]);
    assert_eq!(seen(&world, 'b'), [100, 0, 101, 1, 102, 2, 103, 3, 104, 4]);
    assert_eq!(world.events::<Hit>().collect::<Vec<_>>(), [&Hit(104), &Hit(4)]);
}

#[test]
fn a_system_sees_its_own_events_in_the_next_tick() {
    fn chain(hits: EventReader<Hit>, mut more: EventWriter<Hit>) {
        hits.iter().filter(|hit| hit.0 > 0).for_each(|hit| more.send(Hit(hit.0 - 1)));
    }
    let mut world = world();
    let any_hit = |hits: EventReader<Hit>| !hits.is_empty();
    let schedule = ScheduleBuilder::new().system(chain.run_if(any_hit)).system(reader::<'a'>).build(&world).unwrap();
    world.send(Hit(3));
    let counts = [(); 5].map(|()| schedule.run(&mut world).map(|()| seen(&world, 'a').len()).unwrap());
    assert_eq!((seen(&world, 'a'), counts), (vec![3, 2, 1, 0], [2, 3, 4, 4, 4]));
}

#[test]
fn a_skipped_reader_misses_its_share_and_disturbs_nobody() {
    let mut world = world();
    let mut systems = ScheduleBuilder::new();
    systems.system(reader::<'a'>).system(reader::<'c'>.every(2)).system(send_tick).system(reader::<'b'>);
    let schedule = systems.build(&world).unwrap();
    (0..5).for_each(|_| schedule.run(&mut world).unwrap());
    assert_eq!(['a', 'c', 'b'].map(|name| seen(&world, name)), [vec![0, 1, 2, 3], vec![1, 3], vec![0, 1, 2, 3, 4]]);
}

#[test]
fn unrelated_systems_and_names_do_not_show_in_pending_events() {
    let (mut plain, mut padded) = (world(), world());
    around_a_writer(&plain).run(&mut plain).unwrap();
    let mut systems = ScheduleBuilder::new();
    systems.system(|| {}).system(reader::<'a'>.named("x")).system(|_: Res<Score>| {}).system(send_tick.named("y"));
    systems.system(reader::<'b'>).build(&padded).unwrap().run(&mut padded).unwrap();
    assert_eq!(plain.hash().unwrap(), padded.hash().unwrap());
    assert_eq!(plain.to_value().unwrap(), padded.to_value().unwrap());
}

#[test]
fn start_up_events_reach_every_reader_without_a_tick_passing() {
    let mut world = world();
    let start_up = ScheduleBuilder::new().system(reader::<'s'>).system(|mut c: Commands| c.send(Hit(9))).build(&world);
    start_up.unwrap().run_once(&mut world).unwrap();
    assert_eq!(world.tick(), 0);
    let schedule = around_a_writer(&world);
    (0..2).for_each(|_| schedule.run(&mut world).unwrap());
    assert_eq!([seen(&world, 'a'), seen(&world, 'b')], [vec![9, 0], vec![9, 0, 1]]);
}

#[test]
fn a_read_system_sees_the_last_tick() {
    fn flash(hits: EventReader<Hit>, canvas: &mut Vec<u32>) {
        canvas.extend(hits.iter().map(|hit| hit.0));
    }
    let (mut world, mut canvas) = (world(), Vec::new());
    (0..3).for_each(|_| run(&mut world, send_tick).unwrap());
    world.send(Hit(50));
    flash.into_read_system().run(&world, &mut canvas).unwrap();
    assert_eq!(canvas, [2]);
}
