use std::sync::Arc;

use verbatick_draw::{Font, Image, Material};

use super::Setup;
use crate::{AssetError, AssetSource, FileVersions, Handle, Scene, Sheet, Vocabulary};

/// A game's assets, joined with the sources that its states bring.
struct Joined {
    own: Arc<dyn AssetSource>,
    others: Vec<(Handle<Scene>, Arc<dyn AssetSource>)>,
}

impl Setup {
    pub(crate) fn join_sources(&self, own: Arc<dyn AssetSource>) -> Arc<dyn AssetSource> {
        let others: Vec<_> =
            self.states.iter().filter_map(|(_, state)| state.scene.zip(state.source.clone())).collect();
        if others.is_empty() { own } else { Arc::new(Joined { own, others }) }
    }

    /// Scenes are known by name alone, so one name cannot stand for two files.
    pub(super) fn clashing_scenes(&self) -> impl Iterator<Item = String> {
        self.states.iter().filter(|(_, state)| state.source.is_some()).filter_map(|(name, state)| {
            let (other, _) = self.states.iter().find(|(other, known)| other != name && known.scene == state.scene)?;
            Some(format!("the state {name:?} has a scene of its own under the name of {other:?}'s; rename one"))
        })
    }
}

impl Joined {
    fn first<T>(&self, read: impl Fn(&dyn AssetSource) -> Result<T, AssetError>) -> Result<T, AssetError> {
        read(&*self.own).or_else(|error| self.others.iter().find_map(|(_, other)| read(&**other).ok()).ok_or(error))
    }

    /// The source and the name of a file that a run knows as `scene:name`.
    fn scoped<'a>(&self, name: &'a str) -> Option<(&dyn AssetSource, &'a str)> {
        let within = |scene: &Handle<Scene>| name.strip_prefix(scene.name())?.strip_prefix(':');
        self.others.iter().find_map(|(scene, other)| Some((&**other, within(scene)?)))
    }
}

#[deny(clippy::missing_trait_methods)]
impl AssetSource for Joined {
    fn map(&self, name: &str, vocabulary: &Vocabulary) -> Result<Scene, AssetError> {
        self.first(|source| source.map(name, vocabulary))
    }

    fn machine(&self, name: &str, vocabulary: &Vocabulary) -> Result<crate::Machine, AssetError> {
        self.first(|source| source.machine(name, vocabulary))
    }

    fn scene(&self, name: &str, vocabulary: &Vocabulary) -> Result<Scene, AssetError> {
        let source = self.others.iter().find(|(scene, _)| scene.name() == name).map_or(&self.own, |(_, other)| other);
        source.scene(name, vocabulary)
    }

    fn image(&self, name: &str) -> Result<Image, AssetError> {
        self.first(|source| source.image(name))
    }

    fn sheet(&self, name: &str) -> Result<Sheet, AssetError> {
        self.first(|source| source.sheet(name))
    }

    fn font(&self, name: &str) -> Result<Font, AssetError> {
        self.first(|source| source.font(name))
    }

    fn material(&self, name: &str) -> Result<Material, AssetError> {
        self.first(|source| source.material(name))
    }

    fn sound(&self, name: &str) -> Result<Vec<u8>, AssetError> {
        self.first(|source| source.sound(name))
    }

    fn names(&self) -> Vec<String> {
        self.others.iter().map(|(_, other)| other).chain([&self.own]).flat_map(|source| source.names()).collect()
    }

    fn path(&self, name: &str) -> Option<std::path::PathBuf> {
        // The editor knows a file by its bare name, which those of other sources do not have.
        self.own.path(name).filter(|_| self.others.iter().all(|(scene, _)| scene.name() != name))
    }

    fn stamp(&self, name: &str) -> Option<u64> {
        if let Some((source, name)) = self.scoped(name) {
            return source.stamp(name);
        }
        let sources = self.others.iter().map(|(_, other)| other).chain([&self.own]);
        sources.filter_map(|source| source.stamp(name)).reduce(|all, stamp| all.rotate_left(1) ^ stamp)
    }

    fn file(&self, name: &str) -> Result<Vec<u8>, AssetError> {
        self.scoped(name).map_or_else(|| self.own.file(name), |(source, name)| source.file(name))
    }

    fn versioned(&self, versions: &FileVersions) -> Option<Arc<dyn AssetSource>> {
        let of = |source: &Arc<dyn AssetSource>, versions| source.versioned(&versions).unwrap_or(source.clone());
        let others = self.others.iter().map(|(scene, other)| (*scene, of(other, versions.within(scene.name()))));
        Some(Arc::new(Self { own: of(&self.own, versions.clone()), others: others.collect() }))
    }
}
