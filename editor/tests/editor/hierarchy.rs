use crate::pictures::golden;
use crate::yard::{Yard, named, select};

#[test]
fn a_row_selects_its_entity() {
    let yard = Yard::new();
    let mut driver = yard.edit();
    select(&mut driver, "box");
    assert_eq!(driver.selected(), [named(&driver, "box")]);
    golden(&mut driver, "editing");
}
