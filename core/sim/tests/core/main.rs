//! The simulation, through its public API.

mod bodies;
mod cameras;
mod characters;
mod drawing;
mod game;
mod input;
mod joints;
mod machines;
mod pushes;
mod queries;
mod saves;
mod transforms;

use verbatick_core::{Game, Sim, TickInput};
use verbatick_math::Vec2;

fn blank() -> Game {
    Game::new("test", 320, 180)
}

fn start(game: Game) -> Sim {
    Sim::new(&game, 0).unwrap()
}

fn run(sim: &mut Sim, ticks: u32) {
    (0..ticks).for_each(|_| sim.step(&TickInput::idle()).unwrap());
}

fn failure_of_next_tick(sim: &mut Sim) -> String {
    sim.step(&TickInput::idle()).unwrap_err().to_string()
}

#[track_caller]
fn assert_near(actual: Vec2, expected: Vec2, tolerance: f32) {
    assert!(actual.distance(expected) <= tolerance, "{actual} is not within {tolerance} of {expected}");
}
