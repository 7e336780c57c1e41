//! Look-up by name.

use verbatick_ecs::*;

use crate::fixture::*;

#[test]
fn a_system_finds_entities() {
    fn look(names: Names, mut log: ResMut<Log>) {
        let bee = names.find("bee").unwrap();
        let all: Vec<_> = names.find_all("bee").collect();
        log.0.push(format!("{bee} {all:?} {:?} {:?}", names.of(bee), names.find("wasp")));
    }
    let script = |world: &mut World| _ = world.spawn_batch(["hive", "bee"].map(|name| (Name::new(name),)));
    let log = log_of(world, ScheduleBuilder::new().system(look), 2, script);
    assert_eq!(log, [r#"1v1 [1v1] Some("bee") None"#, r#"1v1 [1v1, 3v1] Some("bee") None"#]);
}

#[test]
fn children_and_components_are_found() {
    let mut world = world();
    let (stray, hive) = (world.spawn((Name::new("bee"), Coin)), world.spawn(()));
    let bee = world.spawn((Number(1), Name::new("bee"), Coin));
    world.set_parent(bee, Some(hive)).unwrap();
    assert_eq!((world.find_child(hive, "bee"), world.find_child(stray, "bee")), (Some(bee), None));
    assert_eq!(world.components_of(bee).collect::<Vec<_>>(), ["coin", "name", "number", "parent"]);
    assert_eq!(world.entities_with("coin").unwrap(), [stray, bee]);
    assert!(world.entities_with("coim").unwrap_err().to_string().contains(r#"did you mean "coin"?"#));
    assert_eq!([(); 2].map(|()| world.remove_named(stray, "coin").unwrap()), [true, false]);
    assert_eq!(world.remove_named(bee, "parent").unwrap_err().kind(), ErrorKind::Borrow);
    world.despawn(stray);
    world.spawn((Coin,));
    assert_eq!((world.components_of(stray).count(), world.remove_named(stray, "coin").unwrap()), (0, false));
    assert_eq!(world.query::<&Coin>().count(), 2);
}

#[test]
fn systems_and_groups_are_found() {
    const LATE: SystemGroup = SystemGroup::new("late");
    fn rain() {}
    fn wind() {}
    let mut world = world();
    let mut systems = ScheduleBuilder::new();
    systems.group(LATE.index(5)).system(rain.in_group(LATE).switch("weather")).system(wind);
    systems.build(&world).unwrap().attach(&mut world);
    let found = world.system_named("rain").unwrap();
    assert_eq!((found.position, found.group, found.switch), (1, Some(LATE), Some("weather")));
    assert_eq!(world.group_named("late").unwrap(), LATE);
    let error = world.system_named("wnid").unwrap_err().to_string();
    assert_eq!(error, r#"there is no system "wnid"; did you mean "wind"? (allowed: wind, rain)"#);
    let error = world.group_named("weather").unwrap_err().to_string();
    assert_eq!(error, r#"there is no group "weather" (allowed: late)"#);
}
