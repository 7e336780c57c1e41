//! A game.

/// The game.
pub fn game() -> verbatick::Game {
    verbatick::Game::new("bricks", 640, 360)
}
