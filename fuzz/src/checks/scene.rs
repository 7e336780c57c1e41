//! Scene files.

use verbatick_core::Sim;

use super::{LEVEL, assert_no_panic, game, run_on};

/// A scene runs, or is refused.
pub fn check(bytes: &[u8]) {
    match Sim::new(&game(bytes), 0) {
        Ok(mut sim) => run_on(&mut sim),
        Err(error) => assert_no_panic(&error),
    }
}

/// A level with every field, and one that sets the engine's components by name.
pub fn seeds() -> Vec<Vec<u8>> {
    let components = br#"{"version": 1, "type": "level", "prefabs": {"p": {}}, "layers": [{"objects": [{"prefab": "p", "x": 1, "y": 2,
        "components": {"camera": {"zoom": 2, "lag": 1, "target": "0v1"}, "body": {"velocity": [3, 4]}, "transform": {"scale": [1, 2]},
        "collider": {"shape": {"capsule": {"width": 4, "height": 9}}}, "sprite": {"image": "art/sheet.png", "size": [99, 70], "tiled": true},
        "path_follower": {"points": [[0, 0], [5, 5]], "speed": 90, "wait": 0, "leg": 1, "elapsed": 0.5}}}]}]}"#;
    [LEVEL, components].map(|seed| Sim::new(&game(seed), 0).map(|_| seed.to_vec()).unwrap()).into()
}
