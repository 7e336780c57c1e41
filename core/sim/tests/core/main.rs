//! The simulation, through its public API.

mod allocation;
mod animation;
mod bodies;
mod cameras;
mod characters;
mod drawing;
mod game;
mod hooks;
mod input;
mod joints;
mod machines;
mod maps;
mod particles;
mod pushes;
mod queries;
mod saves;
mod sound;
mod states;
mod storage;
mod timers;
mod transforms;
mod tweens;

use verbatick_core::{FrameBuilder, Game, Sim, TickInput};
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

/// Plays `ticks` idle ticks. From every one of them, a new run that is restored from a snapshot, from bytes and from a
/// save must end on the same hash, and draw the same frame.
#[track_caller]
fn assert_survives_any_restore(game: &Game, ticks: u32) {
    let outcome = |mut sim: Sim| {
        let left = ticks - sim.tick() as u32;
        run(&mut sim, left);
        (sim.hash().unwrap(), FrameBuilder::new(&sim).build(&sim, 0, 0.5).unwrap())
    };
    let fresh = || Sim::new(game, 0).unwrap();
    let (expected, mut sim) = (outcome(fresh()), fresh());
    for tick in 0..=ticks {
        let snapshot = sim.snapshot();
        let (mut rolled_back, mut decoded, mut loaded) = (sim.clone(), fresh(), fresh());
        run(&mut rolled_back, 3);
        rolled_back.restore(&snapshot);
        decoded.world_mut().restore_bytes(&sim.world().to_bytes().unwrap()).unwrap();
        loaded.load_state(&sim.save_state().unwrap()).unwrap();
        for (way, restored) in [("a snapshot", rolled_back), ("bytes", decoded), ("a save", loaded)] {
            assert!(outcome(restored) == expected, "restored from {way} at tick {tick}, the run ends differently");
        }
        run(&mut sim, 1);
    }
}
