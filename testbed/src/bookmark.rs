//! Saves at tick 5 and loads at tick 10, for ever.

use verbatick::prelude::*;

#[derive(Clone, Default, Serialize, Deserialize)]
struct Loaded(bool);

pub(crate) fn game() -> Game {
    let game = Game::new("bookmark", 64, 64).resource::<Loaded>("loaded").system(ask);
    game.goal("loaded", |world| world.resource::<Loaded>().0)
}

fn ask(time: Time, outcomes: EventReader<SaveOutcome>, mut loaded: ResMut<Loaded>, mut commands: Commands) {
    loaded.0 |= outcomes.iter().any(|it| it.request == SaveRequest::load("mark") && it.failure.is_none());
    match time.tick() {
        5 => commands.send(SaveRequest::save("mark", "")),
        10 => commands.send(SaveRequest::load("mark")),
        _ => {}
    }
}
