use verbatick_core::Transform;
use verbatick_ecs::Commands;

use super::*;

#[test]
fn a_list_grows_is_rearranged_and_shrinks() {
    let yard = Yard::new();
    let mut driver = hero_with(game(&yard), "bag");
    driver.click("add bag.route").enter("bag.route[0].x", "4").click("add bag.route").enter("bag.route[1].y", "9");
    assert_eq!(of::<Bag>(&driver, "hero").route, [vec2(4.0, 0.0), vec2(4.0, 9.0)]);
    driver.click("menu bag.route[1]").click("Move up");
    assert_eq!(of::<Bag>(&driver, "hero").route, [vec2(4.0, 9.0), vec2(4.0, 0.0)]);
    driver.click("remove bag.route[0]").click("add bag.tags").click("add bag.tags");
    let bag = of::<Bag>(&driver, "hero");
    assert_eq!((bag.route, bag.tags.len()), (vec![vec2(4.0, 0.0)], 2));
}

#[test]
fn a_map_takes_new_keys_but_none_twice() {
    let yard = Yard::new();
    let mut driver = hero_with(game(&yard), "bag");
    driver.click("add bag.loot").click("add bag.loot").enter("key bag.loot.new1", "gold").enter("bag.loot.gold", "12");
    let both = BTreeMap::from([("gold".into(), 12), ("new2".into(), 0)]);
    assert_eq!(of::<Bag>(&driver, "hero").loot, both);
    driver.enter("key bag.loot.new2", "gold");
    assert_eq!(driver.notice(), "bag.loot.new2: there is an entry for \"gold\" already");
    assert_eq!(of::<Bag>(&driver, "hero").loot, both);
    driver.click("remove bag.loot.new2");
    assert_eq!(of::<Bag>(&driver, "hero").loot, BTreeMap::from([("gold".into(), 12)]));
}

#[test]
fn resources_show_without_a_selection_and_on_their_tab() {
    let yard = Yard::new();
    let mut driver = edit(game(&yard));
    driver.click("rules.hard");
    select(&mut driver, "hero");
    assert!(!has_landmark(&driver, "rules.hard"));
    drag_by(driver.click("tab Resources"), "rules.pace", 25.0);
    assert_eq!(*driver.world().resource::<Rules>(), Rules { pace: 2.5, hard: true, heights: Vec::new() });
    driver.shortcut('z');
    assert_eq!(*driver.world().resource::<Rules>(), Rules { pace: 0.0, hard: true, heights: Vec::new() });
    select(&mut driver, "box");
    assert!(has_landmark(&driver, "transform.angle"));
}

#[test]
fn a_huge_list_is_folded_into_runs_and_only_its_visible_rows_are_drawn() {
    let yard = Yard::new();
    let mut driver =
        edit(yard.game().resource_with("rules", Rules { heights: (0..100_000).collect(), ..Rules::default() }));
    driver.click("open rules.heights").click("open rules.heights[70000..80000]");
    driver.click("open rules.heights[70100..70200]");
    let drawn = driver.sights().iter().filter(|(name, _)| name.starts_with("rules.heights[")).count();
    assert!((10..40).contains(&drawn), "{drawn}");
    scroll_to(&mut driver, "rules.heights[70150]");
    driver.enter("rules.heights[70150]", "1");
    assert_eq!(driver.world().resource::<Rules>().heights[70_149..70_152], [70_149, 1, 70_151]);
}

#[test]
fn one_entity_is_found_among_a_hundred_thousand() {
    fn crowd(mut commands: Commands) {
        (0..100_000).for_each(|_| _ = commands.spawn((Transform::IDENTITY,)));
        commands.spawn((verbatick_ecs::Name::new("needle"),));
    }

    let yard = Yard::new();
    let mut driver = hero_with(game(&yard).startup(crowd), "guard");
    assert!(driver.click("guard.friend").sees("There are more"));
    driver.send(Input::Text("need")).tap(verbatick_core::Key::Enter);
    assert_eq!(of::<Guard>(&driver, "hero").friend, Some(named(&driver, "needle")));
}

#[test]
fn a_resource_is_played_and_saved_as_it_was_edited() {
    let yard = Yard::new();
    let mut driver = edit(game(&yard));
    driver.enter("rules.pace", "4").enter("verbatick.gravity.y", "50").click("Step");
    assert_eq!((driver.world().tick(), driver.world().resource::<Rules>().pace), (1, 4.0));
    assert_eq!(driver.click("Stop").shortcut('s').notice(), "Saved level.json");
    let saved = edit(game(&yard));
    assert_eq!(saved.world().resource::<Rules>().pace, 4.0);
    assert_eq!(saved.world().resource::<verbatick_core::Gravity>().0, vec2(0.0, 50.0));
}
