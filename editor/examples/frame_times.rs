//! Prints how long the editor takes to lay out and list a frame of a world of 100,000 sprites.
#![expect(clippy::disallowed_methods, reason = "it is a stopwatch")]

use std::time::Instant;

use verbatick_core::{Game, Launch, MouseButton, Sprite, Transform};
use verbatick_draw::Color;
use verbatick_ecs::{Commands, Name};
use verbatick_editor::{Driver, Editor, Input};
use verbatick_math::vec2;

fn gather(mut commands: Commands) {
    for number in 0..100_000 {
        let place = Transform::at(vec2((number % 400) as f32, (number / 400) as f32) * 32.0);
        commands.spawn((Name::new(format!("n{number}")), place, Sprite::solid(Color::ORANGE, vec2(24.0, 24.0))));
    }
}

/// `frame` lets one frame pass.
fn time(what: &str, driver: &mut Driver, mut frame: impl FnMut(&mut Driver, f32)) {
    let mut times = Vec::from_iter((0..60_u8).map(|number| {
        let start = Instant::now();
        frame(driver, number.into());
        driver.editor.draw();
        start.elapsed()
    }));
    times.sort();
    println!("{what:<10} median {:>8.1?}   worst {:>8.1?}", times[30], times[59]);
}

fn main() -> Result<(), String> {
    let driver = &mut Driver::new(Editor::new(Game::new("crowd", 640, 360).startup(gather), Launch::new(0))?);
    let (start, row) = (driver.pixel_of(vec2(320.0, 160.0)), driver.find("n3").center());
    time("idle", driver, |driver, _| _ = driver.wait(1));
    time("scrolling", driver.point_at(row), |driver, _| _ = driver.send(Input::Wheel(vec2(0.0, 5.0))));
    driver.point_at(start).hold(MouseButton::Left);
    time("dragging", driver, |driver, step| _ = driver.point_at(start + step));
    assert!(driver.release(MouseButton::Left).wait(2).sees("unsaved"), "the drag has moved a sprite");
    time("playing", driver.click("Play"), |driver, _| _ = driver.wait(1));
    Ok(())
}
