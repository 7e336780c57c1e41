use std::path::PathBuf;
use std::sync::Arc;

use verbatick_draw::{Font, Image, Material};
use verbatick_ecs::{Value, World};

use super::{AssetError, FileVersions, Problem, Sheet};
use crate::machine::{Callbacks, Guard, StateAction};
use crate::{Machine, Scene, suggest};

/// Where assets come from. A name is a relative path with forward slashes, such as `art/coin.png`.
///
/// The same name must give the same scene for as long as a game runs. A source whose files can be edited meanwhile has
/// the last three methods, which give it hot reload.
pub trait AssetSource: Send + Sync + 'static {
    /// Decodes an image.
    fn image(&self, name: &str) -> Result<Image, AssetError>;

    /// Reads a level, and checks all of it against what the game has registered.
    fn scene(&self, name: &str, vocabulary: &Vocabulary) -> Result<Scene, AssetError>;

    /// Reads a state machine, and checks all of it against what the game has registered.
    fn machine(&self, name: &str, _vocabulary: &Vocabulary) -> Result<Machine, AssetError> {
        Err(Problem::new(name, "the game's assets have no state machines").into())
    }

    /// Reads a map that a level has as a layer. Unlike a level, it includes no others.
    fn map(&self, name: &str, _vocabulary: &Vocabulary) -> Result<Scene, AssetError> {
        Err(Problem::new(name, "the game's assets have no maps").into())
    }

    /// Reads a sprite sheet's frames, clips and slices. Its pixels come from [`AssetSource::image`].
    fn sheet(&self, name: &str) -> Result<Sheet, AssetError> {
        Err(Problem::new(name, "the game's assets have no sheet files").into())
    }

    /// Reads a font.
    fn font(&self, name: &str) -> Result<Font, AssetError> {
        Err(Problem::new(name, "the game's assets have no fonts").into())
    }

    /// Reads a material's WGSL. Mistakes in that are found when it is drawn.
    fn material(&self, name: &str) -> Result<Material, AssetError> {
        Err(Problem::new(name, "the game's assets have no materials").into())
    }

    /// Reads a WAV or Ogg file, undecoded.
    fn sound(&self, name: &str) -> Result<Vec<u8>, AssetError> {
        Err(Problem::new(name, "the game's assets have no sounds").into())
    }

    /// The names that it knows of, in any order, for the editor to offer.
    fn names(&self) -> Vec<String> {
        Vec::new()
    }

    /// The file on this machine that `name` is read from, if there is one. The editor saves levels there.
    fn path(&self, _name: &str) -> Option<PathBuf> {
        None
    }

    /// A number that changes whenever the file behind `name` does, or comes or goes. It must be quick. `None` says that
    /// the file is never edited.
    fn stamp(&self, _name: &str) -> Option<u64> {
        None
    }

    /// The bytes that a file holds now.
    fn file(&self, name: &str) -> Result<Vec<u8>, AssetError> {
        Err(Problem::new(name, "the game's assets are not files").into())
    }

    /// The same source, as one run sees it. For each file of a scene, map, sheet, machine or font, it takes the bytes that
    /// `versions` has, or else reads the file and has `versions` remember it.
    fn versioned(&self, _versions: &FileVersions) -> Option<Arc<dyn AssetSource>> {
        None
    }
}

/// The source of a game that was given none.
pub(crate) struct NoAssets;

impl AssetSource for NoAssets {
    fn image(&self, name: &str) -> Result<Image, AssetError> {
        Err(Problem::new(name, "the game has no assets; give it some with `Game::assets`").into())
    }

    fn scene(&self, name: &str, _: &Vocabulary) -> Result<Scene, AssetError> {
        self.image(name).map(|_| Scene::default())
    }

    fn machine(&self, name: &str, _: &Vocabulary) -> Result<Machine, AssetError> {
        self.image(name).map(|_| Machine::new([]))
    }
}

/// The names that a game's scene and machine files may use.
pub struct Vocabulary {
    pub(crate) actors: Vec<&'static str>,
    /// Empty; only its registrations are used.
    pub(crate) world: World,
    pub(crate) runtime_only: crate::scene::RuntimeOnly,
    pub(crate) ignore_unknown: bool,
}

impl Vocabulary {
    /// Says why `name` cannot be a prefab's actor, if it cannot.
    #[doc(hidden)]
    pub fn check_actor(&self, name: &str) -> Result<(), String> {
        if self.ignore_unknown || self.actors.contains(&name) {
            return Ok(());
        }
        Err(format!("no actor {name:?} is registered{}", suggest(name, self.actors.iter().copied())))
    }

    /// Says why a scene cannot set the component `name` to `value`, if it cannot.
    #[doc(hidden)]
    pub fn check_component(&self, name: &str, value: &Value) -> Result<(), String> {
        if !self.has_component(name) {
            return self.check_component_name(name);
        }
        let value = crate::scene::resolved(value, &|_| Ok(verbatick_ecs::Entity::PLACEHOLDER))?;
        self.world.check_value(name, &value).map_err(|error| error.to_string())?;
        match name {
            "tween" => self.check_tween(&value),
            "emitter" => Self::check_emitter(&value),
            _ => Ok(()),
        }
    }

    /// Says why a scene cannot name the component `name`, if it cannot.
    #[doc(hidden)]
    pub fn check_component_name(&self, name: &str) -> Result<(), String> {
        if self.ignore_unknown || self.has_component(name) {
            return Ok(());
        }
        Err(format!("no component {name:?} is registered{}", suggest(name, self.world.component_names())))
    }

    /// Whether a level that is saved leaves out a component, or a field such as `animation.frame`.
    #[doc(hidden)]
    pub fn is_runtime_only(&self, path: &str) -> bool {
        self.runtime_only.contains(path)
    }

    /// The guard that the game registered as `name`, or why there is none.
    #[doc(hidden)]
    pub fn guard(&self, name: &str) -> Result<Guard, String> {
        self.callback("guard", name, &self.world.resource::<Callbacks>().guards, |_, _| false)
    }

    /// The machine action that the game registered as `name`, or why there is none.
    #[doc(hidden)]
    pub fn action(&self, name: &str) -> Result<StateAction, String> {
        self.callback("action", name, &self.world.resource::<Callbacks>().actions, |_, _| {})
    }

    fn callback<F: Copy>(&self, kind: &str, name: &str, known: &[(&str, F)], stand_in: F) -> Result<F, String> {
        let found = known.iter().find(|(known, _)| *known == name).map(|(_, function)| *function);
        found.or(self.ignore_unknown.then_some(stand_in)).ok_or_else(|| {
            format!("no {kind} {name:?} is registered{}", suggest(name, known.iter().map(|(known, _)| *known)))
        })
    }

    pub(crate) fn has_component(&self, name: &str) -> bool {
        self.world.component_names().any(|known| known == name)
    }
}
