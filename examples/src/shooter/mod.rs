//! A game.

/// The game.
pub fn game() -> verbatick::Game {
    verbatick::Game::new("shooter", 640, 360)
}
