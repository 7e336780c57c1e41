//! Hop about, and gather every star. The game is a library, so that the program and the tests can both make it.

mod hero;
mod look;
mod stars;

pub use hero::Hero;
pub use stars::Progress;
use verbatick::prelude::*;

/// Replays and saves belong to the game of this name.
const NAME: &str = "starter";

/// The whole game.
pub fn game() -> Game {
    Game::new(NAME, 640, 360)
        .assets(embed!("template/assets"))
        .scene("level.json")
        .with(hero::add)
        .with(stars::add)
        .with(look::add)
}
