//! Component hooks and plugins.

mod plugin;

use std::any::Any;
use std::sync::Arc;

pub use plugin::Plugin;
use verbatick_ecs::{Component, ComponentHook};

use crate::Game;

/// What a game has declared for this feature.
#[derive(Clone, Default)]
pub(crate) struct Setup {
    plugins: Vec<Arc<dyn Any + Send + Sync>>,
}

impl crate::feature::Feature for Setup {}

/// # Component hooks
///
/// A hook runs inside the call that sets it off, and may change the world in any way. Restoring a snapshot and loading
/// a save run none.
impl Game {
    /// Calls `hook` whenever an entity gains a `T`, once the rest of the bundle is on it too. Replacing a value is not
    /// gaining one.
    pub fn on_add<T: Component>(self, hook: ComponentHook<T>) -> Self {
        self.register("", move |registry| _ = registry.on_add(hook))
    }

    /// Calls `hook` just before an entity loses a `T`, by removal or by despawning, while the entity is still whole.
    pub fn on_remove<T: Component>(self, hook: ComponentHook<T>) -> Self {
        self.register("", move |registry| _ = registry.on_remove(hook))
    }
}
