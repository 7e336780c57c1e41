//! Running systems: commands, conditions and failures.

use verbatick_ecs::*;

use crate::fixture::*;

fn add_one(mut score: ResMut<Score>) {
    score.0 += 1;
}

#[test]
fn commands_apply_in_order_before_the_next_system() {
    fn build(world: &World, mut commands: Commands, mut more: Commands) {
        commands.despawn(world.find("old").unwrap());
        let parent = commands.spawn((Name::new("new"), Number(1), Coin));
        let child = more.spawn((Number(2),));
        commands.set_parent(child, Some(parent));
        commands.remove::<Number>(parent);
        more.insert(parent, Number(3));
        commands.remove::<Coin>(parent);
        commands.run(move |world| world.resource_mut::<Log>().0.push(format!("{parent} {child}")));
    }
    fn look(parents: Query<(&Number, &Children), Without<Coin>>, mut log: ResMut<Log>) {
        log.0.push(format!("{:?}", parents.single().unwrap()));
    }
    let mut world = world();
    let [_, gap] = ["old", "gap"].map(|name| world.spawn((Name::new(name),)));
    world.despawn(gap);
    ScheduleBuilder::new().system(build).system(look).build(&world).unwrap().run(&mut world).unwrap();
    assert_eq!(world.resource::<Log>().0, ["1v3 2v1", "(Number(3), Children([2v1]))"]);
    assert_eq!((world.find("old"), world.tick()), (None, 1));
}

#[test]
fn commands_on_a_dead_entity_do_nothing() {
    fn late(mut commands: Commands) {
        let [dead, orphan] = [(); 2].map(|()| commands.spawn(()));
        commands.despawn(dead);
        commands.despawn(dead);
        commands.insert(dead, Coin);
        commands.set_parent(orphan, Some(dead));
    }
    let mut world = world();
    run(&mut world, late).unwrap();
    assert_eq!((world.len(), world.query::<&Coin>().count(), world.query::<&Parent>().count()), (1, 0, 0));
}

#[test]
fn t7_an_unregistered_type_is_an_error_that_names_it() {
    fn careless(mut commands: Commands) {
        commands.spawn((Coin, Stranger));
    }
    let expected = |role: &str| format!("in system `s`: the {role} `ecs::fixture::Stranger` is not registered");
    assert_eq!(refusal((|_: Query<Option<&Stranger>>| {}).named("s")), expected("component"));
    assert_eq!(refusal((|_: Query<Entity, Without<Stranger>>| {}).named("s")), expected("component"));
    assert_eq!(refusal((|_: ResMut<Stranger>| {}).named("s")), expected("resource"));
    assert_eq!(refusal((|_: EventReader<Stranger>| {}).named("s")), expected("event"));
    assert_eq!(refusal((|_: EventWriter<Stranger>| {}).named("s")), expected("event"));
    assert_eq!(refusal(add_one.run_if(|_: Res<Stranger>| true).named("s")), expected("resource"));
    let error = run(&mut world(), careless.named("s")).unwrap_err();
    assert_eq!((error.to_string(), error.kind()), (expected("component"), ErrorKind::Unregistered));
}

#[test]
fn a_returned_error_names_the_system_and_stops_the_tick() {
    fn parse(mut commands: Commands) -> Result<(), std::num::ParseIntError> {
        commands.spawn((Coin,));
        "many".parse::<u8>().map(drop)
    }
    let mut world = world();
    let schedule = ScheduleBuilder::new().system(add_one).system(parse).system(add_one).build(&world).unwrap();
    let error = schedule.run(&mut world).unwrap_err();
    assert_eq!(error.to_string(), "in system `parse`: invalid digit found in string");
    assert!(error.system() == Some("parse") && error.returned().unwrap().is::<std::num::ParseIntError>());
    assert_eq!((world.tick(), world.resource::<Score>().0, world.len()), (0, 1, 0));
}

#[test]
fn a_panic_becomes_an_error_and_the_world_can_be_restored() {
    fn explode(numbers: Query<&mut Number>, mut commands: Commands) {
        commands.spawn((Coin,));
        for number in numbers {
            number.0 += 1;
            assert!(number.0 < 3, "{} is too many", number.0);
        }
    }
    let mut world = world();
    world.spawn_batch((0..5).map(|number| (Number(number),)));
    let (hash, snapshot) = (world.hash().unwrap(), world.snapshot());
    let error = run(&mut world, explode).unwrap_err();
    assert_eq!((error.kind(), &*error.to_string()), (ErrorKind::Panic, "in system `explode`: panicked: 3 is too many"));
    assert_eq!(world.hash().unwrap(), world.hash_uncached().unwrap());
    world.restore(&snapshot);
    assert_eq!(world.hash_uncached().unwrap(), hash);
    run(&mut world, |_: Commands| {}).unwrap();
    assert_eq!(world.len(), 5, "the failed system's commands must not linger");
}

#[test]
fn conditions_and_periods() {
    const SCORING: SystemGroup = SystemGroup::new("scoring");
    fn note(tick: Tick, mut log: ResMut<Log>) {
        log.0.push(tick.to_string());
    }
    let mut world = world();
    let schedule = ScheduleBuilder::new()
        .system(note.every(2).run_if(|tick: Tick| tick.get() != 2).run_if(|| true))
        .group(SCORING.run_if(|score: Res<Score>| score.0 < 3))
        .system(add_one.in_group(SCORING))
        .system(add_one.in_group(SCORING))
        .build(&world)
        .unwrap();
    (0..7).for_each(|_| schedule.run(&mut world).unwrap());
    assert_eq!(world.resource::<Log>().0, ["0", "4", "6"]);
    assert_eq!(world.resource::<Score>().0, 4, "a group's condition is tested once for all its members");
    assert_eq!(refusal(add_one.every(0)), "in system `add_one`: `every` needs at least 1 tick");
}

#[test]
fn an_observer_sees_the_world_after_each_system() {
    fn double(world: &mut World) -> Result<(), String> {
        world.resource_mut::<Score>().0 *= 2;
        Ok(())
    }
    let mut world = world();
    let mut systems = ScheduleBuilder::new();
    let schedule = systems.system(add_one).system(add_one.run_if(|| false).named("off")).system(double).build(&world);
    let mut seen = Vec::new();
    let mut observe = |index, name: &str, world: &World| {
        seen.push((format!("{index} {name} {}", world.resource::<Score>().0), world.hash_exact().unwrap()));
    };
    schedule.unwrap().run_observed(&mut world, &mut observe).unwrap();
    let (lines, hashes): (Vec<_>, Vec<_>) = seen.into_iter().unzip();
    assert_eq!(lines, ["0 add_one 1", "1 off 1", "2 double 2"]);
    assert!(hashes[0] == hashes[1] && hashes[1] != hashes[2]);
}

#[test]
fn default_names_drop_paths_and_generics() {
    fn clear<T: Component>(_: Query<&T>) {}
    assert_eq!(clear::<Option<Coin>>.into_system().name(), "clear");
    assert_eq!((|| {}).into_system().name(), "closure in default_names_drop_paths_and_generics");
}

struct Rules<'w> {
    score: Res<'w, Score>,
    gravity: Res<'w, Gravity>,
}

impl CompositeParam for Rules<'_> {
    type Parts = (Res<'static, Score>, Res<'static, Gravity>);
    type Item<'w> = Rules<'w>;

    fn assemble<'w>((score, gravity): ParamItem<'w, Self::Parts>) -> Self::Item<'w> {
        Rules { score, gravity }
    }
}

#[test]
fn a_composite_parameter_works_everywhere_and_is_checked() {
    fn log(rules: Rules, mut log: ResMut<Log>) {
        log.0.push(rules.gravity.0.to_string());
    }
    fn draw(rules: Rules, tick: Tick, canvas: &mut String) {
        *canvas = format!("{} {} {tick}", rules.score.0, rules.gravity.0);
    }
    let (mut world, mut canvas) = (world(), String::new());
    run(&mut world, log.run_if(|rules: Rules| rules.score.0 == 0)).unwrap();
    draw.into_read_system().run(&world, &mut canvas).unwrap();
    assert_eq!((&*world.resource::<Log>().0[0], &*canvas), ("10", "0 10 1"));
    assert!(refusal(|_: Rules, _: ResMut<Score>| {}).contains("writes the resource"));
}

#[test]
fn a_read_system_reports_its_failures_by_name() {
    fn lost(_: Res<Stranger>, _: &mut u8) {}
    fn refuse(_: &mut u8) -> Result<(), &'static str> {
        Err("no canvas")
    }
    fn crash(_: &World, canvas: &mut u8) {
        panic!("canvas {canvas}");
    }
    let world = world();
    let error = |system: ReadSystem<u8>| system.run(&world, &mut 4).unwrap_err().to_string();
    let expected = "in system `lost`: the resource `ecs::fixture::Stranger` is not registered";
    assert_eq!(lost.into_read_system().check(&world).unwrap_err().to_string(), expected);
    assert_eq!(error(lost.into_read_system()), expected);
    assert_eq!(error(refuse.into_read_system()), "in system `refuse`: no canvas");
    assert_eq!(error(crash.into_read_system()), "in system `crash`: panicked: canvas 4");
}

#[test]
fn one_schedule_and_one_snapshot_serve_several_threads() {
    let mut world = world();
    let entity = world.spawn((Number(0),));
    let grow = |mut numbers: Query<&mut Number>| numbers.for_each(|number| number.0 += 1);
    let schedule = ScheduleBuilder::new().system(grow).build(&world).unwrap();
    let snapshot = world.snapshot();
    let play = |ticks| {
        let mut world = snapshot.world().clone();
        (0..ticks).for_each(|_| schedule.run(&mut world).unwrap());
        world.get::<Number>(entity).unwrap().0
    };
    let results = std::thread::scope(|scope| [30, 50].map(|n| scope.spawn(move || play(n))).map(|t| t.join().unwrap()));
    assert_eq!((results, play(0)), ([30, 50], 0));
}
