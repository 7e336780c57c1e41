use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::{AssetError, AssetSource, Handle, Sheet, Vocabulary};
use crate::{Error, Scene, suggest};

/// The assets that the simulation reads, loaded when first needed. Images are not among them: only drawing sees
/// those, so repainting one breaks no replay.
pub struct Assets {
    pub(crate) source: Arc<dyn AssetSource>,
    pub(crate) vocabulary: Vocabulary,
    sheets: BTreeMap<&'static str, Arc<Sheet>>,
    scenes: Mutex<BTreeMap<&'static str, Arc<Scene>>>,
}

impl Assets {
    pub(crate) fn new(
        source: Arc<dyn AssetSource>,
        vocabulary: Vocabulary,
        sheets: BTreeMap<&'static str, Arc<Sheet>>,
    ) -> Self {
        Self { source, vocabulary, sheets, scenes: Mutex::default() }
    }

    /// Where they come from.
    pub fn source(&self) -> &Arc<dyn AssetSource> {
        &self.source
    }

    /// A level, validated whole.
    pub fn scene(&self, scene: impl Into<Handle<Scene>>) -> Result<Arc<Scene>, AssetError> {
        let name = scene.into().name();
        if let Some(loaded) = self.scenes().get(name) {
            return Ok(loaded.clone());
        }
        let loaded = Arc::new(self.source.scene(name, &self.vocabulary)?);
        Ok(self.scenes().entry(name).or_insert(loaded).clone())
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

    /// The name and digest of each asset read so far, by name.
    pub fn digests(&self) -> Vec<(&'static str, u64)> {
        self.scenes().iter().map(|(name, scene)| (*name, scene.digest)).collect()
    }

    /// The digest that the asset called `name` has now.
    pub fn digest(&self, name: &str) -> Result<u64, AssetError> {
        self.scene(name).map(|scene| scene.digest)
    }

    fn scenes(&self) -> MutexGuard<'_, BTreeMap<&'static str, Arc<Scene>>> {
        self.scenes.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
