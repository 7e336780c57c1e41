//! Scene files.

use verbatick_core::Sim;

use super::{LEVEL, game, run_or_refuse};

/// A scene runs, or is refused.
pub fn check(bytes: &[u8]) {
    run_or_refuse(Sim::new(&game(bytes).ui(), 0));
}

/// A level with every field, one that sets the engine's components by name, one with clips, and a UI scene.
pub fn seeds() -> Vec<Vec<u8>> {
    let components = br#"{"version": 1, "type": "level", "prefabs": {"p": {}}, "layers": [{"objects": [{"prefab": "p", "x": 1, "y": 2,
        "components": {"camera": {"zoom": 2, "lag": 1, "target": "0v1"}, "body": {"velocity": [3, 4]}, "transform": {"scale": [1, 2]},
        "collider": {"shape": {"capsule": {"width": 4, "height": 9}}}, "sprite": {"image": "art/sheet.png", "size": [99, 70], "tiled": true},
        "path_follower": {"points": [[0, 0], [5, 5]], "speed": 90, "wait": 0, "leg": 1, "elapsed": 0.5}}}]}]}"#;
    let clips = br#"{"version": 1, "type": "level", "assets": {"spritesheets": {"s": {"url": "art/sheet.png", "frameWidth": 16, "frameHeight": 16, "margin": 0, "spacing": 0,
        "animations": {"a": {"frames": [0, 2], "durations": [0.01, 1], "pingPong": true, "reverse": true, "events": [{"frame": 1, "name": "e"}]}}}}},
        "prefabs": {"p": {"spritesheet": "s", "defaultAnimation": "a"}}, "layers": [{"objects": [{"prefab": "p", "x": 1, "y": 2,
        "components": {"animation": {"speed": -90, "start_frame": 1, "playhead":
        {"step": 3, "frame": 0, "ticks": 5, "backward": true, "finished": false, "played_through": false}}}}]}]}"#;
    let widgets = include_bytes!("../../../import/tests/import/widgets.json");
    [LEVEL, components, clips, widgets].map(|seed| Sim::new(&game(seed).ui(), 0).map(|_| seed.to_vec()).unwrap()).into()
}
