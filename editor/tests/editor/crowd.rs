//! 100,000 entities.

use verbatick_core::{Game, Key, Transform};
use verbatick_ecs::{Commands, Name};
use verbatick_editor::{Driver, Input};
use verbatick_math::vec2;

use crate::yard::{edit, named, select};

const CROWD: u32 = 100_000;

fn rows(driver: &Driver) -> Vec<String> {
    driver.sights().into_iter().map(|(name, _)| name).filter(|name| name.starts_with("row ")).collect()
}

#[test]
fn only_the_visible_rows_are_drawn_and_any_can_be_reached() {
    fn gather(mut commands: Commands) {
        for number in 0..CROWD {
            let place = vec2((number % 400) as f32, (number / 400) as f32) * 32.0;
            commands.spawn((Name::new(format!("n{number}")), Transform::at(place)));
        }
    }

    let mut driver = edit(Game::new("crowd", 640, 360).startup(gather));
    let top = rows(&driver);
    assert!(driver.sees("100000 entities") && (10..50).contains(&top.len()), "{top:?}");
    assert!(driver.sights().len() < 1_000);

    driver.point_at(driver.find(&top[3]).center()).send(Input::Wheel(vec2(0.0, 50.0))).wait(20);
    assert!(rows(&driver).len() < 50 && rows(&driver).iter().all(|row| !top.contains(row)));

    select(driver.enter("search", "n99999"), "n99999");
    assert_eq!(driver.selected(), [named(&driver, "n99999")]);
    assert_eq!(driver.tap(Key::Delete).world().len(), CROWD as usize - 1);
    assert_eq!(driver.shortcut('z').world().len(), CROWD as usize);
}
