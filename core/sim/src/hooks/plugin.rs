use std::any::type_name;
use std::sync::Arc;

use crate::Game;

/// A part of a game that other parts, or other games, can share. Its fields are its settings, which systems read with
/// `Res<ThePlugin>`; they are constants, not state.
///
/// However many parts ask for a plugin, it is added once. For a module that only your own game adds, a function and
/// [`Game::with`] are enough.
pub trait Plugin: Clone + PartialEq + Send + Sync + 'static {
    /// Adds its types, systems and so on.
    fn build(&self, game: Game) -> Game;
}

/// # Plugins
impl Game {
    /// Adds a plugin, unless the game has it already. Having it with other settings is a mistake.
    pub fn plugin<P: Plugin>(mut self, plugin: P) -> Self {
        match self.added::<P>().map(|added| *added == plugin) {
            Some(true) => self,
            Some(false) => {
                self.mistakes.push(format!(
                    "the plugin `{}` is added with two different settings; add it once, before the plugins that need it",
                    type_name::<P>()
                ));
                self
            }
            None => {
                // It is listed first, so that plugins may need each other.
                self.hooks.plugins.push(Arc::new(plugin.clone()));
                plugin.build(self.constant(plugin.clone()))
            }
        }
    }

    /// Adds a plugin with its default settings, unless the game has it already, with any settings.
    pub fn needs<P: Plugin + Default>(self) -> Self {
        if self.added::<P>().is_some() { self } else { self.plugin(P::default()) }
    }

    fn added<P: Plugin>(&self) -> Option<&P> {
        self.hooks.plugins.iter().find_map(|plugin| plugin.downcast_ref())
    }
}
