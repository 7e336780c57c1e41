//! What the inspector shows of a run, and what it asks of the timeline.

use verbatick_core::{Key, MouseButton};

use super::*;
use crate::yard::position;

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
