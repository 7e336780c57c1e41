use verbatick_core::{Key, Transform, WorldTransform};
use verbatick_editor::{Driver, Input};
use verbatick_math::vec2;

use crate::pictures::golden;
use crate::yard::{Yard, hash, named, position, row, select};

fn drop_on(driver: &mut Driver, name: &str, landmark: &str) {
    driver.drag(driver.find(&row(driver, name)).center(), driver.find(landmark).center());
}

fn listed(driver: &Driver) -> Vec<&'static str> {
    ["floor", "box", "hero"].into_iter().filter(|name| driver.sees(&row(driver, name))).collect()
}

#[test]
fn a_row_selects_its_entity() {
    let yard = Yard::new();
    let mut driver = yard.edit();
    select(&mut driver, "box");
    assert_eq!(driver.selected(), [named(&driver, "box")]);
    golden(&mut driver, "editing");
}

#[test]
fn shift_selects_a_range_and_control_one_more_or_less() {
    let yard = Yard::new();
    let mut driver = yard.edit();
    let [floor, the_box, hero] = ["floor", "box", "hero"].map(|name| named(&driver, name));
    select(&mut driver, "floor");
    select(driver.hold(Key::ShiftLeft), "hero");
    assert_eq!(driver.release(Key::ShiftLeft).selected(), [floor, the_box, hero]);
    select(driver.hold(if cfg!(target_os = "macos") { Key::SuperLeft } else { Key::ControlLeft }), "box");
    assert_eq!(driver.selected(), [floor, hero]);
}

#[test]
fn a_search_finds_names_in_any_case_and_components() {
    let yard = Yard::new();
    let mut driver = yard.edit();
    for (words, found) in
        [("LOO", &["floor"][..]), ("health", &["hero"]), ("body", &["floor", "box"]), ("body x", &["box"])]
    {
        assert_eq!(listed(driver.enter("search", words)), found, "{words}");
    }
}

#[test]
fn keys_that_are_typed_into_the_search_do_nothing_else() {
    let yard = Yard::new();
    let mut driver = yard.edit();
    select(&mut driver, "box");
    let before = hash(&driver);
    driver.click("search").send(Input::Text("bo")).tap(Key::Left).tap(Key::Delete).shortcut('d');
    assert_eq!(hash(&driver), before);
}

#[test]
fn a_drag_gives_a_parent_or_none_and_nothing_moves() {
    let yard = Yard::new();
    let mut driver = yard.edit();
    let (the_box, hero, onto) = (named(&driver, "box"), named(&driver, "hero"), row(&driver, "box"));
    drop_on(&mut driver, "hero", &onto);
    assert_eq!((driver.world().parent(hero), position(&driver, "hero")), (Some(the_box), vec2(-240.0, 188.0)));
    assert_eq!(driver.world().get::<WorldTransform>(hero).unwrap().position(), vec2(160.0, 284.0));
    assert_eq!(listed(driver.click(&format!("open {the_box}"))), ["floor", "box"]);
    driver.click(&format!("open {the_box}"));

    let (before, onto) = (hash(&driver), row(&driver, "hero"));
    drop_on(&mut driver, "box", &onto);
    assert_eq!(hash(&driver), before, "nothing goes under its own child");
    assert_ne!(driver.notice(), "");

    drop_on(&mut driver, "hero", "no parent");
    assert_eq!(driver.world().parent(hero), None);
    assert_eq!(driver.world().get(hero), Some(&Transform::at(vec2(160.0, 284.0))));
}

#[test]
fn a_copy_has_copies_of_the_children_and_a_deletion_takes_them_along() {
    let yard = Yard::new();
    let mut driver = yard.edit();
    let onto = row(&driver, "floor");
    drop_on(&mut driver, "hero", &onto);
    select(&mut driver, "floor");
    let (floor, count) = (named(&driver, "floor"), driver.world().len());
    let [copy] = driver.shortcut('d').selected()[..] else { panic!("one copy is selected") };
    let (ours, theirs) = (driver.world().children(copy), driver.world().children(floor));
    assert!(copy != floor && ours.len() == 1 && theirs.len() == 1 && ours != theirs);
    assert_eq!(driver.world().len(), count + 2);
    assert_eq!(driver.tap(Key::Delete).world().len(), count);
    assert!(driver.world().contains(floor));
}
