//! Games that exist to test the engine, and the probe that compares platforms.

mod bell;
mod bookmark;
mod desk;
mod duel;
mod echo;
mod form;
mod gallery;
mod gap;
mod pile;
mod probe;
mod workshop;

pub use probe::probe;
use verbatick::Game;

/// Every game here, with `fault` planted in `duel` unless it is empty.
pub fn games(fault: &str) -> Vec<Game> {
    vec![
        bell::game(),
        desk::game(),
        duel::game(fault),
        echo::game(),
        form::game(),
        gallery::game(),
        gap::game(),
        pile::game(),
        workshop::game(),
        bookmark::game(),
    ]
}
