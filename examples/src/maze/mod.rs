//! A game.

/// The game.
pub fn game() -> verbatick::Game {
    verbatick::Game::new("maze", 640, 360)
}
