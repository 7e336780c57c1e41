use verbatick_ecs::World;

use crate::{Game, suggest};

/// The engine's components and fields that a run works out, and that a scene file never needs.
const OF_THE_ENGINE: &[&str] = &[
    "animation.playhead",
    "camera.motion",
    "children",
    "from_scene",
    "lifetime.elapsed",
    "parent",
    "path_follower.elapsed",
    "path_follower.leg",
    "soundscape.applied",
    "machine_state.current",
    "machine_state.events",
    "machine_state.outer",
    "machine_state.real_time",
    "verbatick.provenance",
    "verbatick.tile_solids",
    "verbatick.steered",
    "world_transform",
];

/// What saving a level leaves out.
#[derive(Clone, Default)]
pub(crate) struct RuntimeOnly(Vec<&'static str>);

impl RuntimeOnly {
    pub(crate) fn contains(&self, path: &str) -> bool {
        // A tween's parts are tweens, to any depth.
        let is_progress = path.starts_with("tween.") && path.ends_with(".progress");
        is_progress || OF_THE_ENGINE.contains(&path) || self.0.contains(&path)
    }

    pub(crate) fn mistakes(&self, world: &World) -> impl Iterator<Item = String> {
        let components = self.0.iter().filter_map(|path| path.split('.').next());
        let unknown = components.filter(|name| world.component_names().all(|known| known != *name));
        unknown.map(|name| format!("runtime_only: no component {name:?}{}", suggest(name, world.component_names())))
    }
}

/// # Saving levels
impl Game {
    /// Keeps a component, such as `"combo"`, or a field, such as `"health.current"`, out of a level that is written
    /// back as a scene.
    pub fn runtime_only(mut self, path: &'static str) -> Self {
        self.runtime_only.0.push(path);
        self
    }
}
