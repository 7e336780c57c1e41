use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use verbatick_draw::Font;

use super::{AssetError, AssetSource, Handle, Problem, Sheet, Vocabulary};
use crate::{Error, Machine, Scene, suggest};

/// The assets that the simulation reads, loaded when first needed. Images are not among them: only drawing sees
/// those, so repainting one breaks no replay.
pub struct Assets {
    pub(crate) source: Arc<dyn AssetSource>,
    pub(crate) vocabulary: Vocabulary,
    sheets: BTreeMap<&'static str, Arc<Sheet>>,
    sheet_files: Mutex<BTreeMap<&'static str, Arc<Sheet>>>,
    scenes: Mutex<BTreeMap<&'static str, Arc<Scene>>>,
    /// Those that widgets are measured in, each with its digest.
    fonts: Mutex<BTreeMap<&'static str, (Font, u64)>>,
    /// The digests of the machine files, which are all read at start-up.
    machines: Mutex<BTreeMap<&'static str, u64>>,
}

impl Assets {
    pub(crate) fn new(
        source: Arc<dyn AssetSource>,
        vocabulary: Vocabulary,
        sheets: BTreeMap<&'static str, Arc<Sheet>>,
    ) -> Self {
        Self {
            source,
            vocabulary,
            sheets,
            sheet_files: Mutex::default(),
            scenes: Mutex::default(),
            fonts: Mutex::default(),
            machines: Mutex::default(),
        }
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

    /// A sheet that the game registered, a sheet file, or a level's sheet, named as in `level1.json#player`.
    pub fn sheet(&self, sheet: impl Into<Handle<Sheet>>) -> Result<Arc<Sheet>, Error> {
        let name = sheet.into().name();
        if let Some(registered) = self.sheets.get(name) {
            return Ok(registered.clone());
        }
        let Some((scene_name, own_name)) = name.rsplit_once('#') else {
            return self.sheet_file(name).map_err(|error| match name.contains(['.', '/']) {
                true => error.into(),
                false => Error::invalid(format!("no sheet {name:?}{}", suggest(name, self.sheets.keys().copied()))),
            });
        };
        let scene = self.scene(scene_name)?;
        scene.sheets.get(own_name).cloned().ok_or_else(|| {
            let hint = suggest(own_name, scene.sheets.keys().map(String::as_str));
            Error::invalid(format!("{scene_name} has no sheet {own_name:?}{hint}"))
        })
    }

    fn sheet_file(&self, name: &'static str) -> Result<Arc<Sheet>, AssetError> {
        if let Some(loaded) = lock(&self.sheet_files).get(name) {
            return Ok(loaded.clone());
        }
        let loaded = self.source.sheet(name)?;
        loaded.check().map_err(|cause| Problem::new(name, cause))?;
        Ok(lock(&self.sheet_files).entry(name).or_insert(loaded.into()).clone())
    }

    /// A font that the simulation measures text in. One that is only drawn with is in no replay's digests.
    pub fn font(&self, font: impl Into<Handle<Font>>) -> Result<Font, AssetError> {
        self.font_file(font.into().name()).map(|(font, _)| font)
    }

    fn font_file(&self, name: &'static str) -> Result<(Font, u64), AssetError> {
        if let Some(loaded) = lock(&self.fonts).get(name) {
            return Ok(loaded.clone());
        }
        let font = self.source.font(name)?;
        let digest = twox_hash::XxHash3_64::oneshot(font.bytes());
        Ok(lock(&self.fonts).entry(name).or_insert((font, digest)).clone())
    }

    pub(crate) fn read_machine(&self, name: &'static str) -> Result<Machine, AssetError> {
        let machine = self.source.machine(name, &self.vocabulary)?;
        lock(&self.machines).insert(name, machine.digest);
        Ok(machine)
    }

    /// The name and digest of each asset read so far, by name.
    pub fn digests(&self) -> Vec<(&'static str, u64)> {
        let mut digests: Vec<_> = lock(&self.scenes).iter().map(|(name, scene)| (*name, digest_of(scene))).collect();
        digests.extend(lock(&self.sheet_files).iter().map(|(name, sheet)| (*name, sheet.digest)));
        digests.extend(lock(&self.machines).iter().map(|(name, digest)| (*name, *digest)));
        digests.extend(lock(&self.fonts).iter().map(|(name, (_, digest))| (*name, *digest)));
        digests.sort_unstable();
        digests
    }

    /// The digest that the asset called `name` has now.
    pub fn digest(&self, name: &str) -> Result<u64, AssetError> {
        let of_machine = lock(&self.machines).get(name).copied();
        let of_sheet = || self.sheet_file(Handle::<Sheet>::new(name).name()).map(|sheet| sheet.digest);
        let of_file = || self.scene(name).map(|scene| digest_of(&scene)).or_else(|error| of_sheet().or(Err(error)));
        let of_font = || self.font_file(Handle::<Font>::new(name).name()).map(|(_, digest)| digest);
        of_machine.map_or_else(|| of_file().or_else(|error| of_font().or(Err(error))), Ok)
    }
}

/// A level's sheet files are read with it, so they count toward its digest.
fn digest_of(scene: &Scene) -> u64 {
    let of_files = scene.sheets.values().map(|sheet| sheet.digest).filter(|digest| *digest != 0);
    of_files.fold(scene.digest, |digest, sheet| digest.rotate_left(1) ^ sheet)
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
