//! Scene and state machine files.

use verbatick_core::{Error, Sim, State};
use verbatick_import::{Files, is_machine};

use super::{LEVEL, assert_no_panic, game, run_on, sheet_png};

const MACHINE: &[u8] = include_bytes!("../../../import/tests/import/machine.json");

fn start(bytes: &[u8]) -> Result<Sim, Error> {
    if !is_machine(bytes) {
        return Sim::new(&game(bytes), 0);
    }
    let files = Files::embedded(&[("level.json", LEVEL)]).with_file("art/sheet.png", sheet_png());
    let game = game(LEVEL).assets(files.with_file("machine.json", bytes.to_vec()));
    let mut sim = Sim::new(&game.machine_file("it", "machine.json"), 0)?;
    sim.world_mut().spawn((State::of("it"),));
    Ok(sim)
}

/// A scene or a machine runs, or is refused.
pub fn check(bytes: &[u8]) {
    match start(bytes) {
        Ok(mut sim) => run_on(&mut sim),
        Err(error) => assert_no_panic(&error),
    }
}

/// A level with every field, one that sets the engine's components by name, one with clips, and a machine.
pub fn seeds() -> Vec<Vec<u8>> {
    let components = br#"{"version": 1, "type": "level", "prefabs": {"p": {}}, "layers": [{"objects": [{"prefab": "p", "x": 1, "y": 2,
        "components": {"camera": {"zoom": 2, "lag": 1, "target": "0v1"}, "body": {"velocity": [3, 4]}, "transform": {"scale": [1, 2]},
        "collider": {"shape": {"capsule": {"width": 4, "height": 9}}}, "sprite": {"image": "art/sheet.png", "size": [99, 70], "tiled": true},
        "path_follower": {"points": [[0, 0], [5, 5]], "speed": 90, "wait": 0, "leg": 1, "elapsed": 0.5}}}]}]}"#;
    let clips = br#"{"version": 1, "type": "level", "assets": {"spritesheets": {"s": {"url": "art/sheet.png", "frameWidth": 16, "frameHeight": 16,
        "animations": {"a": {"frames": [0, 2], "durations": [0.01, 1], "pingPong": true, "reverse": true, "events": [{"frame": 1, "name": "e"}]}}}}},
        "prefabs": {"p": {"spritesheet": "s", "defaultAnimation": "a"}}, "layers": [{"objects": [{"prefab": "p", "x": 1, "y": 2,
        "components": {"animation": {"speed": -90, "start_frame": 1, "playhead":
        {"step": 3, "frame": 0, "ticks": 5, "backward": true, "finished": false, "played_through": false}}}}]}]}"#;
    [LEVEL, components, clips, MACHINE].map(|seed| start(seed).map(|_| seed.to_vec()).unwrap()).into()
}
