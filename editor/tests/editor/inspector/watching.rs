//! What the inspector shows of a run, and what it asks of the timeline.

use verbatick_core::{Key, MouseButton, Time};
use verbatick_ecs::{Query, ResMut};

use super::*;
use crate::replays::recorded;
use crate::timeline::play;
use crate::yard::{Health, position};

#[test]
fn fields_follow_a_run_and_an_edit_goes_into_it() {
    let yard = Yard::new();
    let mut driver = yard.edit();
    select(&mut driver, "hero");
    driver.click("Play").hold(Key::Right).wait(10).release(Key::Right).click("Pause");
    let x = position(&driver, "hero").x;
    assert!(x > 170.0 && driver.find("transform.position.x").contains(driver.find(&x.to_string()).center()));
    driver.enter("transform.position.x", "50");
    assert_eq!(position(&driver, "hero").x, 50.0);
    assert_eq!(position(driver.click("Stop"), "hero").x, 160.0);
}

#[test]
fn a_fields_menu_plots_it_and_copies_its_path() {
    let yard = Yard::new();
    let mut driver = yard.edit();
    select(&mut driver, "hero");
    driver.click("menu transform.position").click("Plot y");
    assert!(driver.notice().contains("will plot transform.position.y"));
    driver.point_at(driver.find("transform.position.x").center()).tap(MouseButton::Right);
    assert!(driver.sees("Plot x") && driver.sees("Stop plotting y"));
    assert_eq!(driver.click("Copy path").editor.take_copied().as_deref(), Some("transform.position"));
    assert!(driver.click("menu name").sees("Last change") && !driver.sees("Plot"));
}

#[test]
fn a_fields_menu_asks_the_timeline_for_its_last_change() {
    let yard = Yard::new();
    let mut driver = yard.edit();
    play(&mut driver, 40);
    select(&mut driver, "hero");
    driver.click("menu transform.position").click("Last change").settle();
    assert!(driver.sees("tick 30") && driver.sees("walk"));
}

#[test]
fn fields_that_differ_are_opened_up_to_and_say_what_the_other_run_has() {
    fn meddle(walkers: Query<&mut Health>, mut rules: ResMut<Rules>, time: Time) {
        if time.tick() == 89 {
            walkers.into_iter().for_each(|health| health.current = 5);
            rules.heights[777] = 2;
        }
    }

    let yard = Yard::new();
    let game = yard.game().resource_with("rules", Rules { heights: vec![1; 1000], ..Rules::default() });
    let game = game.system(|mut rules: ResMut<Rules>| rules.pace += 1.0);
    let path = recorded(&yard, game.clone());
    let mut driver = edit(game.system(meddle));
    select(&mut driver, "hero");
    driver.click("open health").editor.open_replay(&path, None, None).unwrap();
    let is_under =
        |driver: &Driver, remark, field| (0.0..20.0).contains(&(driver.find(remark).min.y - driver.find(field).max.y));
    assert!(is_under(driver.settle(), "7 in the recording, at tick 90", "health.current"));
    driver.click("tab Resources");
    assert!(is_under(&driver, "1 in the recording, at tick 90", "rules.heights[777]"));
    assert!(!driver.tap(Key::Home).settle().sees("in the recording, at"));
}
