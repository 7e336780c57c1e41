use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use verbatick_core::{Key, Transform};
use verbatick_ecs::Entity;
use verbatick_editor::Driver;
use verbatick_math::vec2;

use crate::yard::{LEVEL, Yard, hash};

/// What to do, to which entity, and a number for it.
type Act = (u8, usize, u8);

fn act(driver: &mut Driver, (kind, which, amount): Act) {
    let sights = driver.sights();
    let rows =
        sights.iter().filter_map(|(name, place)| Some((name.strip_prefix("row ")?.parse().ok()?, place.center())));
    let rows: Vec<(Entity, _)> = rows.filter(|(entity, _)| driver.world().has::<Transform>(*entity)).collect();
    let Some(&(entity, row)) = rows.get(which % rows.len().max(1)) else { return };
    driver.click_at(row);
    let at = driver.pixel_of(driver.world().get::<Transform>(entity).unwrap().position);
    _ = match kind {
        0 => driver.shortcut('d'),
        1 => driver.tap(Key::Delete),
        2 => driver.drag(row, rows[usize::from(amount) % rows.len()].1),
        3 => driver.drag(at, at + vec2(f32::from(amount) - 30.0, 25.0)),
        4 => driver.enter("transform.position.y", &amount.to_string()),
        _ => driver.shortcut('z'),
    };
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 6, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn random_edits_are_undone_and_redone_through_the_same_hashes(acts in prop::collection::vec((0..6u8, 0..16usize, 0..60u8), 6..12)) {
        let yard = Yard::new();
        let mut driver = yard.edit();
        let mut seen = vec![hash(&driver)];
        // The last leaves nothing to redo.
        for one in [(0, 0, 0)].into_iter().chain(acts).chain([(0, 0, 0)]) {
            act(&mut driver, one);
            seen.push(hash(&driver));
        }
        let mut undone = vec![hash(&driver)];
        undone.extend((1..seen.len()).map(|_| hash(driver.shortcut('z'))));
        prop_assert_eq!(undone.last(), seen.first());
        prop_assert!(undone.iter().all(|state| seen.contains(state)));
        driver.shortcut('s');
        prop_assert_eq!(yard.text(), LEVEL);

        undone.dedup();
        prop_assert!(undone.len() > 1);
        let mut redone = vec![hash(&driver)];
        redone.extend((1..seen.len()).map(|_| hash(driver.shortcut('y'))));
        redone.dedup();
        redone.reverse();
        prop_assert_eq!(redone, undone);
    }
}
