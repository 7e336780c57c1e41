//! Levels: their description, how they become entities, and the behaviour that a file alone can ask for.

mod actor;
mod model;
mod path;
mod reference;
mod spawn;
mod trigger;

pub use actor::Actor;
pub(crate) use actor::Actors;
pub use model::{Background, ColliderForm, ObjectId, Prefab, Scene, SceneJoint, SceneLayer, SceneObject};
pub use path::PathFollower;
pub(crate) use path::follow_paths;
pub use spawn::{FromScene, Level, load_scene};
pub(crate) use spawn::{change_level, unload_level};
pub(crate) use trigger::fire_triggers;
pub use trigger::{Trigger, Triggered};
