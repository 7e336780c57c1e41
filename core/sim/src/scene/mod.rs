//! Levels: their description, how they become entities, and the behaviour that a file alone can ask for.

mod actor;
mod level;
mod model;
mod path;
mod plan;
mod reference;
mod resources;
mod runtime_only;
mod spawn;
mod trigger;
mod widgets;

pub use actor::Actor;
pub(crate) use actor::Actors;
pub use level::{FromScene, Level, load_scene, spawn_prefab, unload_scene};
pub(crate) use level::{change_level, spawn_in_layer};
pub use model::{Background, ColliderForm, ObjectId, Prefab, Scene, SceneJoint, SceneLayer, SceneObject};
pub use path::PathFollower;
pub(crate) use path::follow_paths;
pub(crate) use reference::resolved;
pub(crate) use runtime_only::RuntimeOnly;
pub(crate) use trigger::fire_triggers;
pub use trigger::{Trigger, Triggered};
pub(crate) use widgets::spawn_over_level;
