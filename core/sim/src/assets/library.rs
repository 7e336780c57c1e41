use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::{AssetError, AssetSource, Handle, Sheet, Vocabulary};
use crate::{Error, Machine, Scene, suggest};

/// The assets that the simulation reads, loaded when first needed. Images are not among them: only drawing sees
/// those, so repainting one breaks no replay.
pub struct Assets {
    pub(crate) source: Arc<dyn AssetSource>,
    pub(crate) vocabulary: Vocabulary,
    sheets: BTreeMap<&'static str, Arc<Sheet>>,
    scenes: Mutex<BTreeMap<&'static str, Arc<Scene>>>,
    /// The digests of the machine files, which are all read at start-up.
    machines: Mutex<BTreeMap<&'static str, u64>>,
}

impl Assets {
    pub(crate) fn new(
        source: Arc<dyn AssetSource>,
        vocabulary: Vocabulary,
        sheets: BTreeMap<&'static str, Arc<Sheet>>,
    ) -> Self {
        Self { source, vocabulary, sheets, scenes: Mutex::default(), machines: Mutex::default() }
    }

    /// Where they come from.
    pub fn source(&self) -> &Arc<dyn AssetSource> {
        &self.source
    }

    /// The names that the game's scene files may use.
    pub fn vocabulary(&self) -> &Vocabulary {
        &self.vocabulary
    }

    /// A level, validated whole.
    pub fn scene(&self, scene: impl Into<Handle<Scene>>) -> Result<Arc<Scene>, AssetError> {
        let name = scene.into().name();
        if let Some(loaded) = lock(&self.scenes).get(name) {
            return Ok(loaded.clone());
        }
        let loaded = Arc::new(self.source.scene(name, &self.vocabulary)?);
        Ok(lock(&self.scenes).entry(name).or_insert(loaded).clone())
    }

    /// A sheet that the game registered, or one from a level, named as in `level1.json#player`.
    pub fn sheet(&self, sheet: impl Into<Handle<Sheet>>) -> Result<Arc<Sheet>, Error> {
        let name = sheet.into().name();
        if let Some(registered) = self.sheets.get(name) {
            return Ok(registered.clone());
        }
        let Some((scene_name, own_name)) = name.rsplit_once('#') else {
            return Err(Error::invalid(format!("no sheet {name:?}{}", suggest(name, self.sheets.keys().copied()))));
        };
        let scene = self.scene(scene_name)?;
        scene.sheets.get(own_name).cloned().ok_or_else(|| {
            let hint = suggest(own_name, scene.sheets.keys().map(String::as_str));
            Error::invalid(format!("{scene_name} has no sheet {own_name:?}{hint}"))
        })
    }

    pub(crate) fn read_machine(&self, name: &'static str) -> Result<Machine, AssetError> {
        let machine = self.source.machine(name, &self.vocabulary)?;
        lock(&self.machines).insert(name, machine.digest);
        Ok(machine)
    }

    /// The name and digest of each asset read so far, by name.
    pub fn digests(&self) -> Vec<(&'static str, u64)> {
        let mut digests: Vec<_> = lock(&self.scenes).iter().map(|(name, scene)| (*name, scene.digest)).collect();
        digests.extend(lock(&self.machines).iter().map(|(name, digest)| (*name, *digest)));
        digests.sort_unstable();
        digests
    }

    /// The digest that the asset called `name` has now.
    pub fn digest(&self, name: &str) -> Result<u64, AssetError> {
        let of_machine = lock(&self.machines).get(name).copied();
        of_machine.map_or_else(|| self.scene(name).map(|scene| scene.digest), Ok)
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
