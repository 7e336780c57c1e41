//! Differences between states.

use std::collections::BTreeMap;

use verbatick_ecs::*;

use crate::fixture::*;

fn lines(differences: Vec<Difference>) -> Vec<String> {
    differences.iter().map(Difference::to_string).collect()
}

#[test]
fn a_difference_names_the_entity_and_the_field() {
    let mut left = world();
    let bee = left.spawn((Name::new("bee"), at(1.0, 2.0), Health { current: 40, max: 50 }));
    let mut right = left.clone();
    assert_eq!(left.diff(&right, Exactness::Exact), []);
    right.get_mut::<Health>(bee).unwrap().current = 35;
    right.insert_bundle(bee, (at(1.0, 2.25), Number(4)));
    right.spawn((Number(1),));
    (left.resource_mut::<Score>().0, right.resource_mut::<Score>().0) = (1, 2);
    run(&mut right, || {}).unwrap();
    let expected = [
        "tick   0 != 1",
        "resources.score   1 != 2",
        r#"entity 0v1 "bee"   health.current   40 != 35"#,
        r#"entity 0v1 "bee"   position.y   2.0 != 2.25"#,
        r#"entity 0v1 "bee"   number   (absent) != 4"#,
        r#"entity 1v1   (absent) != {"number":1}"#,
    ];
    let differences = left.diff(&right, Exactness::Logical);
    let Difference { entity, name, path, left: old, .. } = differences[2].clone();
    assert_eq!(
        (entity, name.as_deref(), &*path, old),
        (Some(bee), Some("bee"), "health.current", Some(Value::Int(40)))
    );
    assert_eq!(lines(differences), expected);
    assert_eq!(lines(diff_values(&left.to_value().unwrap(), &right.to_value().unwrap(), Exactness::Logical)), expected);
}

#[test]
fn worlds_show_a_resource_that_one_side_has_not_touched() {
    let mut right = world();
    right.resource_mut::<Score>().0 = 2;
    assert_eq!(lines(world().diff(&right, Exactness::Logical)), ["resources.score   0 != 2"]);
}

#[test]
fn only_an_exact_diff_sees_caches_and_the_sign_of_zero() {
    let [left, right] = [(0.0, 1.0), (-0.0, 3.0)].map(|(x, contact)| {
        let mut world = world();
        world.spawn((at(x, f32::NAN),));
        world.resource_mut::<Contacts>().0 = vec![0.0, contact];
        world
    });
    assert_eq!(left.diff(&right, Exactness::Logical), []);
    let expected = ["entity 0v1   position.x   0.0 != -0.0", "caches.contacts[1]   1.0 != 3.0"];
    assert_eq!(lines(left.diff(&right, Exactness::Exact)), expected);
}

#[test]
fn paths_go_through_lists_maps_and_variants() {
    type Sample = (Vec<u8>, BTreeMap<u8, Option<u8>>, Result<(u8, u8), u8>, Result<u8, u8>);
    let left: Sample = (vec![1, 2], [(1, Some(1)), (2, None), (3, None)].into(), Ok((1, 2)), Ok(1));
    let right: Sample = (vec![1], [(2, None), (3, Some(0))].into(), Ok((1, 3)), Err(1));
    let expected = [
        "[0][1]   2 != (absent)",
        "[1][1]   1 != (absent)",
        "[1][3]   null != 0",
        "[2].Ok[1]   2 != 3",
        r#"[3]   {"Ok":1} != {"Err":1}"#,
    ];
    assert_eq!(lines(diff_values(&to_value(&left).unwrap(), &to_value(&right).unwrap(), Exactness::Exact)), expected);
}

#[test]
fn a_map_in_another_order_differs_as_its_hash_does() {
    let differences = diff_values(&json(r#"{"a":1,"b":2}"#), &json(r#"{"b":2,"a":1}"#), Exactness::Logical);
    assert_eq!(lines(differences), [r#"{"a":1,"b":2} != {"b":2,"a":1}"#]);
}
