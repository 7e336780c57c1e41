//! Snapshots, hashes and saves.

use proptest::prelude::*;
use serde::{Deserialize, Serialize};
use verbatick_ecs::*;

use crate::fixture::*;

fn sample_in(mut world: World) -> World {
    let bee = world.spawn((Name::new("bee"), at(1.5, -2.0), Health { current: 40, max: 50 }));
    let [gone, coin] = [(); 2].map(|()| world.spawn((Coin,)));
    world.set_parent(coin, Some(bee)).unwrap();
    world.despawn(gone);
    run(&mut world, |mut hits: EventWriter<Hit>| hits.send(Hit(7))).unwrap();
    world.resource_mut::<Score>().0 = 3;
    world.resource_mut::<Contacts>().0.push(0.5);
    world
}

fn sample() -> World {
    sample_in(world())
}

const SAMPLE: &str = concat!(
    r#"{"tick":1,"resources":{"score":3},"entities":["#,
    r#"{"id":"0v1","components":{"children":["2v1"],"health":{"current":40,"max":50},"name":"bee","#,
    r#""position":[1.5,-2.0]}},{"id":"2v1","components":{"coin":null,"parent":"0v1"}}],"#,
    r#""events":{"hit":{"last_tick":[{"event":7,"readers_before":0}],"this_tick":[],"held":[]}},"free":["1v3"],"version":1}"#,
);

#[test]
fn the_dump_reads_well() {
    assert_eq!(sample().to_value().unwrap().to_json(false), SAMPLE);
}

/// If this changes, every recorded replay changes: the engine's simulation version must be raised with it.
#[test]
fn the_hash_is_pinned() {
    assert_eq!(format!("{:016x}", sample().hash().unwrap()), "b6b536063c5835ae");
}

#[test]
fn t5_a_save_does_not_change_later_ids() {
    for route in Route::ALL {
        let mut original = world();
        let four = [(); 4].map(|()| original.spawn((Coin,)));
        original.despawn(four[2]);
        original.despawn(four[0]);
        let loaded = route.carry(&mut original, sample());
        for mut world in [original, loaded] {
            assert_eq!([(); 3].map(|()| world.spawn(()).to_string()), ["0v3", "2v3", "4v1"], "{route:?}");
        }
    }
}

#[test]
fn t6_a_spawn_that_was_rolled_back_leaves_no_trace() {
    let (mut untouched, mut rolled_back) = (sample(), sample());
    let snapshot = rolled_back.snapshot();
    let extra = rolled_back.spawn_batch((0..5000).map(|number| (Number(number),)));
    rolled_back.despawn(extra[0]);
    rolled_back.restore(&snapshot);
    for world in [&mut untouched, &mut rolled_back] {
        world.spawn_batch((0..3).map(|number| (Number(number),)));
        let order: Vec<_> = world.query::<(Entity, &Number)>().iter().map(|(id, n)| format!("{id}={}", n.0)).collect();
        assert_eq!(order, ["1v3=0", "3v1=1", "4v1=2"]);
    }
    assert_eq!(untouched.hash().unwrap(), rolled_back.hash().unwrap());
}

#[test]
fn every_part_of_the_state_is_in_the_hash() {
    let changes: [fn(&mut World, Entity); 10] = [
        |_, _| {},
        |world, bee| world.get_mut::<Health>(bee).unwrap().max += 1,
        |world, _| world.query_mut::<&mut Position>().for_each(|position| position.0.y = 2.0),
        |world, bee| _ = world.insert(bee, Coin),
        |world, bee| _ = world.remove::<Name>(bee),
        |world, _| _ = world.spawn(()),
        |world, _| {
            let passing = world.spawn(());
            world.despawn(passing);
        },
        |world, _| world.resource_mut::<Score>().0 = 0,
        |world, _| world.send(Hit(1)),
        |world, _| run(world, |mut hits: EventWriter<Hit>| hits.send(Hit(7))).unwrap(),
    ];
    let hashes = changes.map(|change| {
        let mut world = sample();
        let bee = world.find("bee").unwrap();
        world.hash().unwrap();
        change(&mut world, bee);
        assert_eq!(world.hash().unwrap(), world.hash_uncached().unwrap());
        world.hash().unwrap()
    });
    assert_eq!(hashes.iter().collect::<std::collections::BTreeSet<_>>().len(), changes.len());
}

#[test]
fn registration_order_and_unused_types_do_not_show() {
    let mut other = Registry::new();
    other.event::<Stranger>("a").event::<Hit>("hit").cache("contacts", Contacts::default());
    other.resource("b", Stranger).resource("score", Score(0)).component::<Stranger>("c").component::<Coin>("coin");
    other.component::<Health>("health").component::<Position>("position");
    let mut other = sample_in(World::new(other).unwrap());
    let bee = other.find("bee").unwrap();
    other.insert(bee, Stranger);
    other.remove::<Stranger>(bee);
    *other.resource_mut::<Stranger>() = Stranger;
    assert_eq!(other.hash().unwrap(), sample().hash().unwrap());
    assert_eq!(other.to_value().unwrap(), sample().to_value().unwrap());
}

#[test]
fn only_the_exact_hash_sees_caches_and_the_sign_of_zero() {
    let hashes = |x: f32, contact: f32| {
        let mut world = world();
        world.spawn((at(x, 1.0),));
        world.resource_mut::<Contacts>().0.push(contact);
        (world.hash().unwrap(), world.hash_exact().unwrap())
    };
    let base = hashes(0.0, 1.0);
    for other in [hashes(-0.0, 1.0), hashes(0.0, 2.0), hashes(0.0, f32::NAN)] {
        assert!(other.0 == base.0 && other.1 != base.1);
    }
    assert_eq!(hashes(0.0, f32::NAN), hashes(0.0, -f32::NAN));
}

#[test]
fn a_nan_is_an_error_that_names_the_field() {
    let mut world = sample();
    let bee = world.find("bee").unwrap();
    let hash = world.hash().unwrap();
    world.get_mut::<Position>(bee).unwrap().0.y = f32::NAN;
    for error in [world.hash(), world.hash(), world.hash_uncached(), world.hash_exact()].map(Result::unwrap_err) {
        assert_eq!(error.to_string(), r#"entity 0v1 "bee": position.y: the value is NaN"#);
        assert_eq!((error.kind(), error.entity(), error.path()), (ErrorKind::NotANumber, Some(bee), "position.y"));
    }
    world.get_mut::<Position>(bee).unwrap().0.y = -2.0;
    assert_eq!(world.hash().unwrap(), hash);

    let mut registry = Registry::new();
    registry.resource("winds", vec![Some(1.0_f64)]);
    let mut world = World::new(registry).unwrap();
    world.resource_mut::<Vec<Option<f64>>>().push(Some(f64::NAN));
    assert_eq!(world.hash().unwrap_err().to_string(), "winds[1]: the value is NaN");
}

#[test]
fn caches_travel_in_bytes_but_not_in_the_tree() {
    let mut original = sample();
    assert_eq!(Route::Bytes.carry(&mut original, world()).hash_exact().unwrap(), original.hash_exact().unwrap());
    let mut loaded = Route::Tree.carry(&mut original, sample());
    assert!(loaded.resource::<Contacts>().0.is_empty());
    assert_eq!(loaded.set_cache_bytes("contacts", &[1]).unwrap_err().path(), "contacts");
    assert_eq!(loaded.cache_bytes("score").unwrap_err().to_string(), "the cache `score` is not registered");
    for name in original.cache_names() {
        loaded.set_cache_bytes(name, &original.cache_bytes(name).unwrap()).unwrap();
    }
    assert_eq!(loaded.hash_exact().unwrap(), original.hash_exact().unwrap());
}

#[test]
fn a_bad_tree_is_refused_whole_with_its_place() {
    let cases = [
        (r#""version":1"#, r#""version":2"#, "the state has format 2, and this build reads 1"),
        (r#""tick":1,"#, "", "missing field `tick`"),
        (r#""tick":1,"#, r#""tock":1,"#, "unknown field `tock`"),
        (r#""coin":"#, r#""coim":"#, "entity 2v1: the component `coim` is not registered"),
        (r#""score":"#, r#""contacts":"#, "resources: the resource `contacts` is not registered"),
        ("[1.5,-2.0]", "[1.5]", r#"entity 0v1 "bee": position: expected a list of 2, found a list of 1"#),
        (r#""id":"2v1""#, r#""id":2"#, "entities[1].id: expected text, found 2"),
        ("1v3", "2v3", "the slot of entity 2v3 is listed twice"),
        ("1v3", "4000000000v3", "a slot below entity 4000000000v3 is neither alive nor free"),
        (r#"["2v1"]"#, r#"["2v1","2v1"]"#, r#"entity 0v1 "bee": it lists the child 2v1 twice"#),
        (r#"["2v1"]"#, r#"["1v3"]"#, r#"entity 0v1 "bee": it lists 1v3, which is not its child"#),
        (r#""children":["2v1"],"#, "", "entity 2v1: its parent 0v1 does not list it"),
        (
            r#"["2v1"]"#,
            r#"["2v1","0v1"],"parent":"0v1""#,
            r#"entity 0v1 "bee": its ancestors form a cycle or are more than 64"#,
        ),
    ];
    let mut world = world();
    world.spawn((Number(1),));
    let before = world.hash_exact().unwrap();
    for (from, to, expected) in cases {
        assert_eq!(world.restore_value(&json(&SAMPLE.replace(from, to))).unwrap_err().to_string(), expected);
        assert_eq!(world.hash_exact().unwrap(), before);
    }
}

#[test]
fn a_field_that_an_old_tree_lacks_comes_from_the_default() {
    let mut world = world();
    world.restore_value(&json(&SAMPLE.replace(r#","max":50"#, ""))).unwrap();
    assert_eq!(world.hash().unwrap(), sample().hash().unwrap());
}

#[test]
fn a_type_that_bytes_cannot_carry_is_named() {
    #[derive(Clone, Serialize, Deserialize)]
    #[serde(untagged)]
    enum Loose {
        Number(u8),
    }
    let mut registry = Registry::new();
    registry.component::<Loose>("loose");
    let mut world = World::new(registry).unwrap();
    world.spawn((Loose::Number(1),));
    assert_eq!(
        world.restore_bytes(&world.to_bytes().unwrap()).unwrap_err().to_string(),
        "loose: the type cannot be read from positional bytes, as with `serde(untagged)` or `serde(tag)`"
    );
}

#[test]
fn truncated_bytes_are_refused() {
    let (bytes, mut world) = (sample().to_bytes().unwrap(), world());
    let before = world.hash_exact().unwrap();
    assert!((0..bytes.len()).all(|len| world.restore_bytes(&bytes[..len]).is_err()));
    assert_eq!(world.hash_exact().unwrap(), before);
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn damaged_bytes_give_an_error_or_a_sound_world(
        damage in prop::collection::vec((any::<prop::sample::Index>(), prop_oneof![0..6_u8, any::<u8>()]), 1..4),
    ) {
        let mut world = sample();
        let (mut bytes, before) = (world.to_bytes().unwrap(), world.hash_exact().unwrap());
        damage.into_iter().for_each(|(place, byte)| *place.get_mut(&mut bytes) = byte);
        if world.restore_bytes(&bytes).is_err() {
            prop_assert_eq!(world.hash_exact().unwrap(), before);
        }
        let new = world.spawn(());
        prop_assert!(world.component_names().all(|name| world.get_value(new, name).unwrap().is_none()));
        world.entities().collect::<Vec<_>>().into_iter().for_each(|entity| _ = world.despawn(entity));
        prop_assert!(world.is_empty());
    }
}
