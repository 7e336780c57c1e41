//! Entities, registration and the hierarchy.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use verbatick_ecs::*;

use crate::fixture::*;

#[test]
fn an_id_prints_parses_and_packs() {
    let entity: Entity = "17v3".parse().unwrap();
    assert_eq!((entity.to_string().as_str(), entity.index(), entity.to_bits()), ("17v3", 17, (3 << 32) + 17));
    assert_eq!(Entity::from_bits(entity.to_bits()), entity);
    assert!(entity < "18v1".parse().unwrap());
    assert_eq!("17v2".parse::<Entity>().unwrap_err().to_string(), r#""17v2" is not an entity id such as "17v3""#);
    assert_eq!(serde_json::to_string(&entity).unwrap(), r#""17v3""#);
}

#[test]
fn a_stale_id_finds_nothing_in_a_reused_slot() {
    let mut world = world();
    let old = world.spawn((Number(1), Coin));
    assert!(world.despawn(old));
    let new = world.spawn((Number(2),));
    assert_eq!(format!("{old} {new}"), "0v1 0v3");
    assert!(!world.contains(old) && !world.despawn(old) && !world.insert(old, Coin) && !world.has::<Coin>(new));
    assert_eq!((world.remove::<Number>(old), world.get::<Number>(old)), (None, None));
    assert_eq!(world.get::<Number>(new), Some(&Number(2)));
    assert!(!world.contains(Entity::PLACEHOLDER));
}

#[test]
fn names_find_the_first_in_slot_order() {
    let mut world = world();
    let [_, first, _] = ["ant", "bee", "bee"].map(|name| world.spawn((Name::new(name),)));
    assert_eq!((world.find("bee"), world.find("cow"), world.name(first)), (Some(first), None, Some("bee")));
}

#[test]
fn t7_a_direct_call_with_an_unregistered_type_names_it_and_changes_nothing() {
    let mut world = world();
    let entity = world.spawn(());
    let before = world.hash().unwrap();
    let expected = "the component `ecs::fixture::Stranger` is not registered";
    assert_eq!(panic_text(|| world.spawn((Coin, Stranger))), expected);
    assert_eq!(panic_text(|| world.insert_bundle(entity, (Coin, Stranger))), expected);
    assert_eq!(panic_text(|| world.has::<Stranger>(entity)), expected);
    assert_eq!(panic_text(|| world.query::<&Stranger>().count()), expected);
    assert_eq!(panic_text(|| *world.resource::<Stranger>()), expected.replace("component", "resource"));
    assert_eq!(panic_text(|| world.send(Stranger)), expected.replace("component", "event"));
    assert_eq!(panic_text(|| world.set_constant(Stranger)), expected.replace("component", "constant"));
    assert_eq!(world.hash().unwrap(), before);
}

#[test]
fn mistakes_in_registration_surface_when_the_world_is_made() {
    #[derive(Clone, Default, Serialize, Deserialize)]
    struct Lopsided {
        #[serde(skip_serializing)]
        _lost: u8,
    }
    let error = |mistake: fn(&mut Registry) -> &mut Registry| {
        let mut registry = registry();
        mistake(&mut registry);
        let error = World::new(registry).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Registration);
        error.to_string().replace("ecs::fixture::", "")
    };
    assert_eq!(
        error(|r| r.component::<Coin>("gold")),
        r#"the component `Coin` is registered twice, as "coin" and "gold""#
    );
    assert_eq!(error(|r| r.component::<Hit>("coin")), r#"the component name "coin" is used by both `Coin` and `Hit`"#);
    assert_eq!(error(|r| r.cache("score", Coin)), r#"the resource name "score" is used by both `Score` and `Coin`"#);
    assert_eq!(error(|r| r.event::<Coin>("")), "the event `Coin` has an empty name");
    assert_eq!(error(|r| r.constant(Score(1))), "the type `Score` is registered twice, at least once as a constant");
    let lopsided = error(|r| r.resource("odd", Lopsided::default()));
    assert!(lopsided.ends_with("Lopsided` cannot be saved and loaded: odd: missing field `_lost`"), "{lopsided}");
}

#[test]
fn one_type_may_be_a_component_a_resource_and_an_event() {
    let mut registry = Registry::new();
    registry.component::<Hit>("hit").resource("hit", Hit(0)).event::<Hit>("hit");
    let empty = World::new(registry).unwrap();
    let mut world = empty.clone();
    let entity = world.spawn((Hit(1),));
    world.resource_mut::<Hit>().0 = 2;
    world.send(Hit(3));
    for route in Route::ALL {
        let mut copy = route.carry(&mut world, empty.clone());
        run(&mut copy, || {}).unwrap();
        assert_eq!((copy.get(entity), copy.resource(), copy.events().next()), (Some(&Hit(1)), &Hit(2), Some(&Hit(3))));
    }
}

#[test]
fn a_constant_is_not_state() {
    let mut world = world();
    let (hash, snapshot) = (world.hash().unwrap(), world.snapshot());
    world.set_constant(Gravity(2));
    world.restore(&snapshot);
    assert_eq!((world.resource::<Gravity>().0, snapshot.world().resource::<Gravity>().0), (2, 10));
    assert_eq!(world.hash().unwrap(), hash);
}

#[test]
fn the_entity_limit_is_a_clear_refusal() {
    let mut world = world();
    let last = world.spawn_batch(std::iter::repeat_n((), MAX_ENTITIES))[MAX_ENTITIES - 1];
    assert_eq!(panic_text(|| world.spawn(())), "a world holds at most 4000000 entities");
    let error = run(&mut world, |mut commands: Commands| _ = commands.spawn(())).unwrap_err();
    assert_eq!(error.message(), "panicked: a world holds at most 4000000 entities");
    world.despawn(last);
    assert_eq!(world.spawn(()).to_string(), "3999999v3");
}

#[test]
fn a_despawn_reaches_every_column_of_a_large_registry() {
    #[derive(Clone, Serialize, Deserialize)]
    struct Tag<const A: u8, const B: u8>;
    fn row<const A: u8>(registry: &mut Registry) {
        let name = |b| &*format!("tag{A}{b}").leak();
        registry.component::<Tag<A, 0>>(name(0)).component::<Tag<A, 1>>(name(1)).component::<Tag<A, 2>>(name(2));
        registry.component::<Tag<A, 3>>(name(3)).component::<Tag<A, 4>>(name(4)).component::<Tag<A, 5>>(name(5));
    }
    let mut registry = Registry::new();
    [row::<0>, row::<1>, row::<2>, row::<3>, row::<4>, row::<5>].iter().for_each(|row| row(&mut registry));
    let mut world = World::new(registry).unwrap();
    for name in world.component_names().filter(|name| name.starts_with("tag")).collect::<Vec<_>>() {
        let entity = world.spawn(());
        assert_eq!(world.to_value().unwrap().to_string().matches("tag").count(), 0);
        world.insert_value(entity, name, &Value::Unit).unwrap();
        world.despawn(entity);
    }
}

#[test]
fn each_value_is_dropped_exactly_once() {
    #[derive(Clone, Serialize, Deserialize)]
    struct Counted(Arc<()>);
    let counter = Arc::new(());
    let live = || Arc::strong_count(&counter) - 1;
    let mut registry = Registry::new();
    registry.component::<Counted>("counted");
    let mut world = World::new(registry).unwrap();
    let entities = world.spawn_batch(std::iter::repeat_n((), 4096));
    // The page is indexed, then packed as its span grows, then indexed again as it fills.
    for (picked, expected) in [(0..10, 10), (4000..4090, 100), (5..705, 795)] {
        entities[picked].iter().for_each(|&entity| _ = world.insert(entity, Counted(counter.clone())));
        assert_eq!(live(), expected);
        let snapshot = world.snapshot();
        assert_eq!(live(), expected);
        world.remove::<Counted>(entities[3]);
        assert_eq!(live(), 2 * expected - 1);
        world.restore(&snapshot);
    }
    world.despawn(entities[0]);
    assert_eq!(live(), 794);
    drop(world);
    assert_eq!(live(), 0);
}

#[test]
fn children_keep_their_order_and_die_with_their_parent() {
    let mut world = world();
    let [root, a, b, c, leaf, other] = [(); 6].map(|()| world.spawn(()));
    for (child, parent) in [(c, root), (a, root), (b, root), (leaf, a), (c, root)] {
        world.set_parent(child, Some(parent)).unwrap();
    }
    assert_eq!(world.children(root), [c, a, b]);
    world.despawn(a);
    assert_eq!((world.children(root), world.contains(leaf)), (&[c, b][..], false));
    world.set_parent(b, Some(other)).unwrap();
    world.despawn(root);
    assert_eq!(world.entities().collect::<Vec<_>>(), [b, other]);
    world.set_parent(b, None).unwrap();
    assert!(!world.has::<Children>(other) && !world.has::<Parent>(b));
}

#[test]
fn cycles_and_great_depth_are_refused() {
    let mut world = world();
    let chain: Vec<_> = (0..=MAX_HIERARCHY_DEPTH).map(|_| world.spawn(())).collect();
    chain.windows(2).for_each(|pair| world.set_parent(pair[1], Some(pair[0])).unwrap());
    let extra = world.spawn((Name::new("extra"),));
    let hash = world.hash().unwrap();
    let mut error = |child, parent| world.set_parent(child, Some(parent)).unwrap_err().to_string();
    assert_eq!(error(chain[0], chain[9]), "entity 0v1: cannot be a child of 9v1: it would be its own ancestor");
    assert_eq!(
        error(extra, chain[64]),
        r#"entity 65v1 "extra": cannot be a child of 64v1: the hierarchy would be more than 64 deep"#
    );
    assert!(error(chain[0], extra).ends_with("more than 64 deep"));
    assert_eq!(error(extra, "99v1".parse().unwrap()), "entity 99v1 does not exist");
    assert_eq!(world.hash().unwrap(), hash);
    Route::Bytes.carry(&mut world, crate::fixture::world());
}

#[test]
fn the_hierarchy_cannot_be_written_directly() {
    let mut world = world();
    let [parent, child] = [(); 2].map(|()| world.spawn(()));
    world.set_parent(child, Some(parent)).unwrap();
    let link = *world.get::<Parent>(child).unwrap();
    let expected = "the component `parent` is read-only; use `set_parent`";
    assert_eq!(panic_text(|| world.spawn((link,))), expected);
    assert_eq!(panic_text(|| world.insert(parent, link)), expected);
    assert_eq!(panic_text(|| world.remove::<Parent>(child)), expected);
    assert_eq!(panic_text(|| world.get_mut::<Parent>(child).is_some()), expected);
    assert_eq!(world.insert_value(parent, "parent", &child.into()).unwrap_err().to_string(), expected);
    assert!(refusal(|_: Query<&mut Children>| {}).ends_with("`children` is read-only; use `set_parent`"));
}
