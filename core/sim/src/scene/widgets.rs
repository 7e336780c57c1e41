//! UI scenes: what their buttons may name, and how their trees are spawned.

use verbatick_ecs::{Entity, MAX_ENTITIES, World};

use super::{FromScene, Scene};
use crate::states::Declared;
use crate::{AssetError, Assets, Error, Handle, Problem, Vocabulary, ui};

impl Scene {
    /// Whether it is a UI scene, and not a level.
    #[doc(hidden)]
    pub fn is_ui(&self) -> bool {
        !self.widgets.is_empty()
    }
}

/// # UI scenes
impl Vocabulary {
    /// Says why the game cannot have a UI scene, if it cannot.
    #[doc(hidden)]
    pub fn check_ui(&self) -> Result<(), String> {
        if ui::is_enabled(&self.world) { Ok(()) } else { Err("to have UI scenes, call `Game::ui`".into()) }
    }

    /// Whether the game has states. Without any, it goes from scene to scene by their files.
    #[doc(hidden)]
    pub fn has_states(&self) -> bool {
        !self.world.resource::<Declared>().is_empty()
    }

    /// Says why a click cannot enter the game state `name`, if it cannot.
    #[doc(hidden)]
    pub fn check_state(&self, name: &str) -> Result<(), String> {
        if self.ignore_unknown { Ok(()) } else { self.world.resource::<Declared>().find(name).map(drop) }
    }

    /// Says why a click cannot ask the game's states for the action `name`, if it cannot.
    #[doc(hidden)]
    pub fn check_state_action(&self, name: &str) -> Result<(), String> {
        if self.ignore_unknown { Ok(()) } else { self.world.resource::<Declared>().check_action(name) }
    }
}

/// Spawns widgets that go when the level changes. If a state holds the level, a pause over that keeps input from them.
pub(super) fn spawn_as_level(world: &mut World, scene: &Scene) -> Result<(), Problem> {
    for root in spawn_trees(world, scene, Declared::holder_of_level(world))? {
        world.insert(root, FromScene::default());
    }
    Ok(())
}

/// Spawns the widgets of a state that was pushed, which leave the level as it is.
pub(crate) fn spawn_over_level(world: &mut World, scene: Handle<Scene>, state: &str) -> Result<(), Error> {
    let scene = world.resource::<Assets>().scene(scene)?;
    Ok(spawn_trees(world, &scene, Some(state)).map(drop).map_err(AssetError::from)?)
}

fn spawn_trees(world: &mut World, scene: &Scene, scope: Option<&str>) -> Result<Vec<Entity>, Problem> {
    let mut count = world.len();
    scene.widgets.iter().for_each(|tree| tree.visit(&mut |_| count += 1));
    if count > MAX_ENTITIES {
        return Err(Problem::new(&scene.file, format!("its widgets would be more than {MAX_ENTITIES} entities")));
    }
    let trees = scene.widgets.iter().map(|tree| scope.into_iter().fold(tree.clone(), ui::Node::scoped));
    trees.map(|tree| tree.spawn(world, None).map_err(|error| Problem::new(&scene.file, error.to_string()))).collect()
}
