//! Hints and panels.

use verbatick_core::{EditorPanel, Hint, Launch, Sim, WorldEdit};

use super::*;
use crate::yard::{Health, hash};

#[test]
fn a_hint_gives_a_label_a_range_and_a_step() {
    let yard = Yard::new();
    let hint = Hint::new().label("top speed").range(10.0..=1010.0).step(5.0);
    let mut driver = hero_with(game(&yard).hint("guard.speed", hint), "guard");
    let speed = |driver: &Driver| of::<Guard>(driver, "hero").speed;
    assert!(driver.sees("top speed"));
    assert_eq!(speed(&driver), 10.0);
    drag_by(driver.enter("guard.speed", "101"), "guard.speed", 20.0);
    assert_eq!(speed(&driver), 200.0);
    drag_by(&mut driver, "guard.speed", -100.0);
    driver.enter("guard.speed", "9");
    assert_eq!((speed(&driver), driver.notice()), (10.0, "guard.speed: 9 is not from 10 to 1010"));
}

#[test]
fn a_hint_that_cannot_hold_is_a_mistake() {
    let yard = Yard::new();
    let mistake = |path, hint| Sim::new(&game(&yard).hint(path, hint), Launch::new(1)).err().map(|it| it.to_string());
    let by_one = Hint::new().step(1.0);
    for (path, hint, cause) in [
        ("gaurd.speed", by_one, "no component or resource has that name"),
        ("rules.pase", by_one, "there is no field `pase`; the fields are `pace`, `hard`, `heights`"),
        ("guard.mood.Angry", by_one, "there is no variant `Angry`"),
        ("bag.route.z", by_one, "there is no field `z`"),
        ("guard.motto", by_one, "it is no number"),
        ("guard.speed", Hint::new().range(2.0..1.0), "holds no number"),
        ("guard.speed", Hint::new().step(0.0), "the step is 0, and must be above 0"),
    ] {
        let said = mistake(path, hint).unwrap_or_default();
        assert!(said.contains(&format!("the hint for {path:?}: ")) && said.contains(cause), "{path}: {said}");
    }
    for path in ["guard.mood.Wary", "guard.post.y", "bag.route.x", "bag.loot", "rules.heights", "health"] {
        assert_eq!(mistake(path, by_one), None);
    }
}

#[test]
fn the_engines_hints_name_real_fields() {
    let bare = Game::new("bare", 16, 16);
    let repeated = bare.hints().into_iter().fold(bare, |game, (path, hint)| game.hint(path, hint));
    assert_eq!(Sim::new(&repeated, Launch::new(1)).err().map(|it| it.to_string()), None);
}

fn tuning(panel: &mut EditorPanel) {
    let mut rules = panel.world().resource::<Rules>().clone();
    panel.label(format!("{} selected", panel.selected().len()));
    if panel.slider("Pace", &mut rules.pace, 0.0..=10.0) | panel.toggle("Hard", &mut rules.hard) {
        panel.set_resource(rules);
    }
    if panel.button("Heal") {
        panel.selected().iter().for_each(|entity| panel.set(*entity, Health { current: 99 }));
        panel.edit(WorldEdit::Despawn(panel.world().find("box").unwrap()));
    }
    if panel.button("Stranger") {
        panel.set_resource(0_u8);
    }
}

#[test]
fn a_games_panel_makes_steps_that_can_be_undone() {
    let yard = Yard::new();
    let mut driver = edit(game(&yard).panel("Tuning", tuning));
    select(driver.click("tab Tuning"), "hero");
    assert!(driver.sees("1 selected"));
    let before = hash(&driver);
    drag_by(&mut driver, "Pace", 150.0);
    driver.click("Hard").click("Heal");
    assert_eq!(*driver.world().resource::<Rules>(), Rules { pace: 10.0, hard: true, heights: Vec::new() });
    assert_eq!((of::<Health>(&driver, "hero").current, driver.world().find("box")), (99, None));
    assert_eq!(driver.click("Stranger").notice(), "the resource `u8` is not registered");
    assert!(driver.click("Heal").notice().starts_with("panicked while showing the panel \"Tuning\""));
    driver.shortcut('z').shortcut('z').shortcut('z');
    assert_eq!(hash(&driver), before);
}

#[test]
fn a_panel_that_is_not_worked_changes_nothing() {
    let yard = Yard::new();
    let restless = |panel: &mut EditorPanel| panel.set_resource(Rules { hard: true, ..Rules::default() });
    let mut driver = edit(game(&yard).panel("Restless", restless));
    assert!(driver.click("tab Restless").sees("only when one of its controls is worked"));
    assert!(!driver.world().resource::<Rules>().hard);
}
