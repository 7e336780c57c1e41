//! Component hooks run once, in a fixed order, and never on a restore.

use verbatick_ecs::*;

use crate::fixture::*;

fn hooked(more: fn(&mut Registry) -> &mut Registry) -> World {
    let mut registry = registry();
    registry.on_add::<Number>(|world, _, number| note(world, format!("+{}", number.0)));
    registry.on_remove::<Number>(|world, entity, number| {
        assert_eq!(world.get(entity), Some(number));
        note(world, format!("-{}", number.0));
    });
    more(&mut registry);
    World::new(registry).unwrap()
}

fn log(world: &World) -> String {
    world.resource::<Log>().0.join(" ")
}

#[test]
fn every_way_to_add_and_remove_calls_them_and_no_restore_does() {
    fn play(tick: Tick, all: Query<Entity>, mut commands: Commands) {
        match (tick.get(), all.single()) {
            (0, _) => _ = commands.spawn((Number(1),)),
            (1, Some(entity)) => commands.insert(entity, Number(2)),
            (2 | 3, Some(entity)) => commands.remove::<Number>(entity),
            (4, Some(entity)) => commands.insert(entity, Number(3)),
            (_, entity) => entity.into_iter().for_each(|entity| commands.despawn(entity)),
        }
    }
    fn by_name(world: &mut World) {
        if world.tick() == 6 {
            let entity = world.spawn_batch([(Number(4),)])[0];
            assert!(world.remove_named(entity, "number").unwrap());
            world.insert_value(entity, "number", &json("\"bad\"")).unwrap_err();
            world.insert_value(entity, "number", &json("5")).unwrap();
            world.merge_value(entity, "number", &json("6")).unwrap();
        }
    }
    let log = log_of(|| hooked(|registry| registry), ScheduleBuilder::new().system(play), 8, by_name);
    assert_eq!(log.join(" "), "+1 -2 +3 -3 +4 -4 +5 -6");
}

#[test]
fn they_run_in_order_of_name_on_a_whole_entity() {
    let mut world = hooked(|registry| {
        registry.on_add::<Coin>(|world, coin, _| note(world, format!("+coin:{}", world.has::<Number>(coin))));
        registry.on_remove::<Coin>(|world, coin, _| note(world, format!("-coin:{}", world.children(coin).len())));
        registry.on_remove::<Number>(|world, entity, _| note(world, format!("{}", world.parent(entity).is_some())))
    });
    let parent = world.spawn((Number(1), Coin));
    for child in world.spawn_batch([(Number(2),), (Number(3),)]) {
        world.set_parent(child, Some(parent)).unwrap();
    }
    assert!(world.despawn(parent));
    assert_eq!(log(&world), "+coin:true +1 +2 +3 -coin:2 -1 false -3 true -2 true");
    assert!(world.is_empty());
}

#[test]
fn a_hook_may_despawn_its_own_entity() {
    let mut world = hooked(|registry| {
        registry.on_add::<Coin>(|world, coin, _| _ = world.despawn(coin));
        registry.on_remove::<Number>(|world, entity, _| _ = (world.despawn(entity), world.spawn((at(0.0, 0.0),))))
    });
    world.spawn((Number(1), Coin));
    let other = world.spawn((Number(2),));
    assert_eq!(world.remove::<Number>(other), None);
    assert_eq!(log(&world), "+1 -1 +2 -2");
    assert_eq!((world.len(), world.query::<&Position>().count()), (2, 2));
}

#[test]
fn what_a_hook_adds_to_a_dying_entity_is_cleaned_up_too() {
    let mut world = hooked(|registry| {
        registry.on_remove::<Position>(|world, entity, _| {
            world.insert(entity, Number(1));
            let child = world.spawn((Number(2),));
            world.set_parent(child, Some(entity)).unwrap();
        })
    });
    let entity = world.spawn((at(0.0, 0.0),));
    world.despawn(entity);
    assert_eq!((log(&world).as_str(), world.len()), ("+1 +2 -2 -1", 0));
}

#[test]
fn endless_hooks_fail_the_tick_and_a_restore_recovers() {
    let mut world = hooked(|registry| registry.on_add::<Coin>(|world, _, _| _ = world.spawn((Coin,))));
    let start = world.snapshot();
    let error = run(&mut world, |mut commands: Commands| _ = commands.spawn((Coin,))).unwrap_err();
    assert!(error.to_string().contains("hooks set each other off over 64 deep"), "{error}");
    world.restore(&start);
    world.spawn((Number(1),));
    assert_eq!(log(&world), "+1");
}

#[test]
fn a_hook_needs_a_component_that_games_write() {
    let refusal = |add: fn(&mut Registry) -> &mut Registry| {
        let mut registry = registry();
        add(&mut registry);
        World::new(registry).unwrap_err().to_string()
    };
    assert!(refusal(|registry| registry.on_add::<Stranger>(|_, _, _| {})).contains("Stranger` is not registered"));
    assert!(refusal(|registry| registry.on_remove::<Parent>(|_, _, _| {})).contains("Parent` takes no hooks"));
}
