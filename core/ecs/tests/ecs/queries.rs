//! Queries, and the borrows that they may hold together.

use verbatick_ecs::*;

use crate::fixture::*;

#[test]
fn filters_options_and_look_ups() {
    let mut world = world();
    let plain = world.spawn((Number(1),));
    let coin = world.spawn((Number(2), Coin));
    let empty = world.spawn(());
    assert_eq!(world.query::<&Number>().with::<Coin>().single(), Some(&Number(2)));
    assert_eq!(world.query::<&Number>().single(), None);
    assert_eq!(world.query::<Entity>().without::<Coin>().iter().collect::<Vec<_>>(), [plain, empty]);
    let pairs: Vec<_> = world.query::<Option<(&Number, &Coin)>>().iter().collect();
    assert_eq!(pairs, [None, Some((&Number(2), &Coin)), None]);
    assert_eq!(world.query::<Has<Coin>>().iter().collect::<Vec<_>>(), [false, true, false]);
    assert!(world.query::<&Health>().is_empty());

    let mut numbers = world.query_mut::<&mut Number>().without::<Coin>();
    assert!(numbers.contains(plain) && !numbers.contains(coin) && numbers.get_mut(empty).is_none());
    numbers.single_mut().unwrap().0 += 10;
    for number in &mut numbers {
        number.0 *= 2;
    }
    assert_eq!(numbers.get(plain), Some(&Number(22)));
}

#[test]
fn an_iterator_that_has_started_counts_and_folds_the_rest() {
    let mut world = world();
    let entities = world.spawn_batch((0..9000).map(|number| (Number(number),)));
    let gaps = [0, 63, 64, 127, 300, 4095, 8192];
    gaps.iter().for_each(|&gap| _ = world.despawn(entities[gap as usize]));
    let expected: Vec<_> = (0..9000).filter(|number| !gaps.contains(number)).collect();
    let query = world.query::<&Number>();
    for taken in [0, 1, 62, 200, 4089, 4090, 8993] {
        let started = || {
            let mut numbers = query.iter();
            (0..taken).for_each(|index| assert_eq!(numbers.next().unwrap().0, expected[index]));
            numbers
        };
        let mut rest = Vec::new();
        started().for_each(|number| rest.push(number.0));
        assert_eq!((started().count(), &rest[..]), (expected.len() - taken, &expected[taken..]));
    }
}

#[test]
fn disjoint_queries_may_share_a_component() {
    fn feed(mut coins: Query<(&mut Number, &Coin)>, others: Query<&Number, Without<Coin>>, mut score: ResMut<Score>) {
        let others: Vec<_> = others.iter().collect();
        coins.for_each(|(number, _)| number.0 += 100);
        score.0 = others.iter().map(|number| number.0).sum();
    }
    fn swap(mut coins: Query<&mut Number, With<Coin>>, others: Query<&mut Number, Without<Coin>>) {
        for other in others {
            std::mem::swap(other, coins.single_mut().unwrap());
        }
    }
    let mut world = world();
    world.spawn((Number(1),));
    world.spawn((Number(2), Coin));
    world.spawn((Number(3),));
    let before = world.snapshot();
    run(&mut world, feed).unwrap();
    run(&mut world, swap).unwrap();
    let numbers = |world: &World| world.query::<&Number>().iter().map(|number| number.0).collect::<Vec<_>>();
    assert_eq!((numbers(&world), world.resource::<Score>().0), (vec![102, 3, 1], 4));
    assert_eq!(numbers(before.world()), [1, 2, 3]);
}

#[test]
fn borrows_that_could_overlap_are_refused_at_start_up() {
    fn two(_: Query<&mut Number, With<Coin>>, _: Query<&Number, With<Health>>) {}
    fn optional(_: Query<(&mut Number, Option<&Coin>)>, _: Query<&mut Number, Without<Coin>>) {}
    fn twice(_: Query<(&Number, Option<&mut Number>)>) {}
    fn resource(_: Res<Score>, _: ResMut<Score>) {}
    fn everything(_: &World, _: Query<&mut Number>) {}
    fn constant(_: ResMut<Gravity>) {}
    let queries = "one query writes `ecs::fixture::Number` and another borrows it; \
                   keep them apart with `With` and `Without`";
    assert_eq!(refusal(two), format!("in system `two`: {queries}"));
    assert_eq!(refusal(optional), format!("in system `optional`: {queries}"));
    assert_eq!(refusal(twice), "in system `twice`: a query writes `ecs::fixture::Number` and borrows it again");
    assert_eq!(
        refusal(resource),
        "in system `resource`: one parameter writes the resource `ecs::fixture::Score` and another borrows it"
    );
    assert_eq!(
        refusal(everything),
        "in system `everything`: `&World` reads everything, but another parameter writes `ecs::fixture::Number`"
    );
    assert_eq!(refusal(constant), "in system `constant`: the constant `ecs::fixture::Gravity` is read-only");
    assert!(panic_text(|| world().query_mut::<(&mut Coin, &mut Coin)>().count()).ends_with("borrows it again"));
}

#[test]
fn a_filter_borrows_nothing() {
    fn count(mut numbers: Query<&mut Number>, numbered: Query<(Entity, Has<Number>), With<Number>>) {
        for (entity, _) in numbered.iter().filter(|&(_, has)| has) {
            numbers.get_mut(entity).unwrap().0 += 1;
        }
    }
    let mut world = world();
    world.spawn_batch((0..200).map(|number| (Number(number),)));
    let _shared = world.snapshot();
    run(&mut world, count).unwrap();
    assert!(world.query::<&Number>().iter().map(|number| number.0).eq(1..201));
}
