//! Saves at its fifth tick and loads at its tenth, for ever.

use verbatick::prelude::*;

pub(crate) fn game() -> Game {
    let has_loaded = |world: &World| {
        world.events::<SaveOutcome>().any(|it| it.request == SaveRequest::load("mark") && it.failure.is_none())
    };
    Game::new("bookmark", 64, 64).system(ask).goal("loaded", has_loaded)
}

fn ask(time: Time, mut commands: Commands) {
    match time.tick() {
        5 => commands.send(SaveRequest::save("mark", "")),
        10 => commands.send(SaveRequest::load("mark")),
        _ => {}
    }
}
