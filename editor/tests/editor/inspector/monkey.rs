use verbatick_core::Key;
use verbatick_math::Rng;

use super::*;
use crate::yard::hash;

const WORDS: [&str; 8] = ["0", "-1", "7.5", "inf", "1e30", "4294967295", "é ü", "#12345678"];

/// Works the inspector's controls at random, those of the engine's own state among them.
fn meddle(driver: &mut Driver, rng: &mut Rng) {
    let (corner, middle) = (driver.find("tab Selection").max, driver.find("tab Resources").center() + vec2(0.0, 300.0));
    let is_control =
        |name: &str| name.contains('.') || ["open ", "choose ", "Add comp"].iter().any(|it| name.starts_with(it));
    let mut sights = driver.sights();
    sights.retain(|(name, place)| place.max.x > corner.x - 60.0 && place.min.y > corner.y && is_control(name));
    if sights.iter().any(|(name, _)| name.starts_with("choose ")) {
        sights.retain(|(name, _)| name.starts_with("choose "));
    }
    let (name, place) = &sights[rng.range(0..sights.len() as u32) as usize];
    match rng.range(0..8_u32) {
        0 => driver.point_at(middle).send(Input::Wheel(vec2(0.0, rng.range(-8.0..10.0)))).wait(8),
        1 => driver.drag(place.center(), place.center() - vec2(30.0, 0.0)),
        _ if name.contains(' ') => driver.click_at(place.center()),
        _ => driver.click_at(place.center()).send(Input::Text(WORDS[rng.range(0..8_u32) as usize])).tap(Key::Enter),
    };
}

#[test]
fn whatever_is_done_to_the_fields_is_drawn_and_can_be_undone() {
    for seed in 0..2 {
        let (yard, mut rng) = (Yard::new(), Rng::new(seed));
        let mut driver = edit(game(&yard));
        let before = hash(&driver);
        if seed % 2 == 0 {
            select(&mut driver, "box");
            add(&mut driver, "emitter");
            add(&mut driver, "camera");
        } else {
            driver.click("open engine state");
        }
        for _ in 0..30 {
            meddle(&mut driver, &mut rng);
        }
        crate::pictures::picture(&mut driver);
        assert_ne!(hash(driver.tap(Key::Escape)), before);
        driver.hold(if cfg!(target_os = "macos") { Key::SuperLeft } else { Key::ControlLeft });
        (0..32).for_each(|_| _ = driver.send(Input::Shortcut('z')));
        assert_eq!(hash(&driver), before, "seed {seed}");
    }
}
