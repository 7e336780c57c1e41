//! State machine files.

use verbatick_core::{Error, MachineState, Sim};
use verbatick_import::{Files, is_machine};

use super::{LEVEL, game, run_or_refuse, sheet_png};

const MACHINE: &[u8] = include_bytes!("../../../import/tests/import/machine.json");

fn start(bytes: &[u8]) -> Result<Sim, Error> {
    let files = Files::embedded(&[("level.json", LEVEL)]).with_file("art/sheet.png", sheet_png());
    let game = game(LEVEL).assets(files.with_file("machine.json", bytes.to_vec()));
    let mut sim = Sim::new(&game.machine_file("it", "machine.json"), 0)?;
    sim.world_mut().spawn((MachineState::of("it"),));
    Ok(sim)
}

/// A machine runs, or is refused. One that starts is known for a machine by its text.
pub fn check(bytes: &[u8]) {
    let started = start(bytes);
    assert!(started.is_err() || is_machine(bytes));
    run_or_refuse(started);
}

/// A machine with every field, and one that changes state on every tick.
pub fn seeds() -> Vec<Vec<u8>> {
    let restless = br#"{"version": 1, "type": "machine", "parameters": {"n": 1}, "initial": "a",
        "states": {"a": {}, "b": {"initial": "c", "states": {"c": {}}}},
        "transitions": [{"from": "a", "to": "b", "test": "n >= 1"}, {"from": "c", "to": "a", "after": 0.01}]}"#;
    [MACHINE, restless].map(|seed| start(seed).map(|_| seed.to_vec()).unwrap()).into()
}
