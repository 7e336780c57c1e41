//! Save files.

use verbatick_core::{Sim, TickInput};
use verbatick_replay::Save;

use super::framing::{frame, unframe};
use super::{LEVEL, game, run_on};

const STATE: u8 = 2;

/// A save loads and runs on, or is refused and changes nothing.
pub fn check(bytes: &[u8]) {
    let Ok(save) = Save::from_bytes("fuzz", &frame(b"VBTKSAVE", STATE, bytes)) else { return };
    let mut sim = Sim::new(&game(LEVEL), 0).unwrap();
    let before = sim.world().hash_exact().unwrap();
    match save.load_into(&mut sim) {
        Ok(()) => run_on(&mut sim),
        Err(_) => assert_eq!(sim.world().hash_exact().unwrap(), before),
    }
}

/// A save made while a body is inside a sensor.
pub fn seeds() -> Vec<Vec<u8>> {
    let mut sim = Sim::new(&game(LEVEL), 0).unwrap();
    (0..8).for_each(|_| sim.step(&TickInput::idle()).unwrap());
    let plain = unframe(STATE, &Save::of(&sim).unwrap().to_bytes().unwrap());
    Save::from_bytes("seed", &frame(b"VBTKSAVE", STATE, &plain)).unwrap().load_into(&mut sim).unwrap();
    vec![plain]
}
