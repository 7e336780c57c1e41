use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, Weak};

use verbatick_draw::Font;
use verbatick_ecs::World;

use super::versions::Contents;
use super::{AssetError, AssetProgress, AssetSource, FileVersions, Handle, Media, Problem, Sheet, Vocabulary, lock};
use crate::{Error, Machine, Scene, suggest};

/// The assets that the simulation reads, loaded when first needed. Images are not among them: only drawing sees
/// those, so repainting one breaks no replay.
pub struct Assets {
    pub(crate) source: Arc<dyn AssetSource>,
    pub(crate) vocabulary: Arc<Vocabulary>,
    pub(super) run: Arc<Run>,
    edition: Arc<Edition>,
    /// A snapshot has this too, so a level is in memory for as long as any state is in it.
    level: Option<(&'static str, Arc<Scene>)>,
}

/// What lasts for a whole run.
pub(super) struct Run {
    pub(super) sheets: BTreeMap<&'static str, Arc<Sheet>>,
    pub(super) media: Arc<Media>,
    pub(super) progress: AssetProgress,
    read_so_far: Mutex<BTreeMap<&'static str, Kind>>,
}

#[derive(Clone, Copy)]
enum Kind {
    Scene,
    Sheet,
    Machine,
    Font,
}

/// The assets as they are from one reload to the next.
struct Edition {
    versions: FileVersions,
    source: Arc<dyn AssetSource>,
    scenes: Mutex<BTreeMap<&'static str, CachedScene>>,
    sheets: Mutex<BTreeMap<&'static str, Arc<Sheet>>>,
    /// Those that widgets are measured in.
    fonts: Mutex<BTreeMap<&'static str, (Font, u64)>>,
    digests: Mutex<BTreeMap<&'static str, u64>>,
}

#[derive(Default)]
struct CachedScene {
    shared: Weak<Scene>,
    /// Until the level next changes.
    kept: Option<Arc<Scene>>,
}

impl Edition {
    fn new(source: &Arc<dyn AssetSource>, versions: FileVersions) -> Arc<Self> {
        let versioned = if versions.is_unused() { None } else { source.versioned(&versions) };
        let (scenes, sheets, fonts, digests) = Default::default();
        Arc::new(Self { versions, source: versioned.unwrap_or_else(|| source.clone()), scenes, sheets, fonts, digests })
    }
}

impl Assets {
    pub(crate) fn new(
        source: Arc<dyn AssetSource>,
        versions: FileVersions,
        vocabulary: Vocabulary,
        sheets: BTreeMap<&'static str, Arc<Sheet>>,
    ) -> Self {
        let (progress, read_so_far) = Default::default();
        let run = Arc::new(Run { sheets, media: Arc::new(Media::new(source.clone())), progress, read_so_far });
        Self { edition: Edition::new(&source, versions), source, vocabulary: vocabulary.into(), run, level: None }
    }

    /// Where they come from.
    pub fn source(&self) -> &Arc<dyn AssetSource> {
        &self.source
    }

    /// The names that the game's scene files may use.
    #[doc(hidden)]
    pub fn vocabulary(&self) -> &Vocabulary {
        &self.vocabulary
    }

    /// A level, validated whole. Unless it is the present one, it is let go when the level next changes.
    pub fn scene(&self, scene: impl Into<Handle<Scene>>) -> Result<Arc<Scene>, AssetError> {
        let name = scene.into().name();
        if let Some((_, present)) = self.level.as_ref().filter(|(level, _)| *level == name) {
            return Ok(present.clone());
        }
        let cached = lock(&self.edition.scenes).get(name).and_then(|cached| cached.shared.upgrade());
        let scene = cached.map_or_else(|| self.read_scene(name).map(Arc::new), Ok)?;
        let cached = CachedScene { shared: Arc::downgrade(&scene), kept: Some(scene.clone()) };
        lock(&self.edition.scenes).insert(name, cached);
        Ok(scene)
    }

    /// A sheet that the game registered, a sheet file, or a level's sheet, named as in `level1.json#player`.
    pub fn sheet(&self, sheet: impl Into<Handle<Sheet>>) -> Result<Arc<Sheet>, Error> {
        let (name, registered) = (sheet.into().name(), &self.run.sheets);
        if let Some(registered) = registered.get(name) {
            return Ok(registered.clone());
        }
        let Some((scene_name, own_name)) = name.rsplit_once('#') else {
            return self.sheet_file(name).map_err(|error| match name.contains(['.', '/']) {
                true => error.into(),
                false => Error::invalid(format!("no sheet {name:?}{}", suggest(name, registered.keys().copied()))),
            });
        };
        let scene = self.scene(scene_name)?;
        scene.sheets.get(own_name).cloned().ok_or_else(|| {
            let hint = suggest(own_name, scene.sheets.keys().map(String::as_str));
            Error::invalid(format!("{scene_name} has no sheet {own_name:?}{hint}"))
        })
    }

    /// The sheets that the game registered, and the present level's.
    #[doc(hidden)]
    pub fn sheet_names(&self) -> Vec<String> {
        let of_level =
            self.level.iter().flat_map(|(level, it)| it.sheets.keys().map(move |own| format!("{level}#{own}")));
        self.run.sheets.keys().map(|name| (*name).into()).chain(of_level).collect()
    }

    /// A font that the simulation measures text in. One that is only drawn with is in no replay's digests.
    pub fn font(&self, font: impl Into<Handle<Font>>) -> Result<Font, AssetError> {
        self.font_file(font.into().name()).map(|(font, _)| font)
    }

    /// The name and digest of each asset read since the start or the last reload, by name.
    #[doc(hidden)]
    pub fn digests(&self) -> Vec<(&'static str, u64)> {
        lock(&self.edition.digests).iter().map(|(name, digest)| (*name, *digest)).collect()
    }

    /// The digest that the asset called `name` has now.
    #[doc(hidden)]
    pub fn digest(&self, name: &str) -> Result<u64, AssetError> {
        let (known, name) = (lock(&self.edition.digests).get(name).copied(), Handle::<Scene>::new(name).name());
        let of_sheet = || self.sheet_file(name).map(|sheet| sheet.digest);
        let of_scene = || self.read_scene(name).map(|scene| digest_of(&scene));
        let of_font = |_: AssetError| self.font_file(name).map(|(_, digest)| digest);
        known.map_or_else(|| of_scene().or_else(|error| of_sheet().or_else(of_font).or(Err(error))), Ok)
    }

    fn read_scene(&self, name: &'static str) -> Result<Scene, AssetError> {
        let scene = self.run.progress.during(1, |_| self.edition.source.scene(name, &self.vocabulary))?;
        self.note(name, Kind::Scene, digest_of(&scene)).map(|()| scene)
    }

    fn sheet_file(&self, name: &'static str) -> Result<Arc<Sheet>, AssetError> {
        if let Some(loaded) = lock(&self.edition.sheets).get(name) {
            return Ok(loaded.clone());
        }
        let loaded = self.run.progress.during(1, |_| self.edition.source.sheet(name))?;
        loaded.check().map_err(|cause| Problem::new(name, cause))?;
        self.note(name, Kind::Sheet, loaded.digest)?;
        Ok(lock(&self.edition.sheets).entry(name).or_insert(loaded.into()).clone())
    }

    fn font_file(&self, name: &'static str) -> Result<(Font, u64), AssetError> {
        if let Some(loaded) = lock(&self.edition.fonts).get(name) {
            return Ok(loaded.clone());
        }
        let font = self.edition.source.font(name)?;
        let digest = twox_hash::XxHash3_64::oneshot(font.bytes());
        self.note(name, Kind::Font, digest)?;
        Ok(lock(&self.edition.fonts).entry(name).or_insert((font, digest)).clone())
    }

    pub(crate) fn read_machine(&self, name: &'static str) -> Result<Machine, AssetError> {
        let machine = self.edition.source.machine(name, &self.vocabulary)?;
        self.note(name, Kind::Machine, machine.digest).map(|()| machine)
    }

    /// A level that was let go is read again, and must not bring in a change that no replay would have.
    fn note(&self, name: &'static str, kind: Kind, digest: u64) -> Result<(), AssetError> {
        lock(&self.run.read_so_far).insert(name, kind);
        if *lock(&self.edition.digests).entry(name).or_insert(digest) == digest {
            return Ok(());
        }
        Err(Problem::new(name, "it has changed since this run first read it").into())
    }

    /// Checks that every asset that the run has had can still be read.
    pub(super) fn check_all(&self) -> Result<(), AssetError> {
        let all = lock(&self.run.read_so_far).clone();
        all.into_iter().try_for_each(|(name, kind)| match kind {
            Kind::Scene => self.read_scene(name).map(drop),
            Kind::Sheet => self.sheet_file(name).map(drop),
            Kind::Font => self.font_file(name).map(drop),
            Kind::Machine => self.read_machine(name).map(drop),
        })
    }

    pub(crate) fn media(&self) -> &Arc<Media> {
        &self.run.media
    }

    pub(super) fn versions(&self) -> &FileVersions {
        &self.edition.versions
    }

    pub(super) fn sheet_files(&self) -> Vec<Arc<Sheet>> {
        lock(&self.edition.sheets).values().cloned().collect()
    }

    /// As they are once these files have been reloaded.
    pub(super) fn after(&self, reloaded: &Contents) -> Self {
        Self { edition: Edition::new(&self.source, self.versions().after(reloaded)), level: None, ..self.share() }
    }

    /// Makes `level` the only one that the world keeps in memory.
    pub(crate) fn keep_only(world: &mut World, level: Option<(Handle<Scene>, Arc<Scene>)>) {
        let assets = world.resource::<Self>();
        lock(&assets.edition.scenes).values_mut().for_each(|cached| cached.kept = None);
        let assets = Self { level: level.map(|(handle, scene)| (handle.name(), scene)), ..assets.share() };
        world.set_constant(assets);
    }

    /// Whether both have the same files and level.
    pub(super) fn is(&self, other: &Self) -> bool {
        let level = |assets: &Self| assets.level.as_ref().map(|(_, scene)| Arc::as_ptr(scene));
        Arc::ptr_eq(&self.edition, &other.edition) && level(self) == level(other)
    }

    pub(super) fn share(&self) -> Self {
        let (source, vocabulary) = (self.source.clone(), self.vocabulary.clone());
        Self { source, vocabulary, run: self.run.clone(), edition: self.edition.clone(), level: self.level.clone() }
    }
}

/// A level's sheet files are read with it, so they count toward its digest.
pub(super) fn digest_of(scene: &Scene) -> u64 {
    let of_files = scene.sheets.values().map(|sheet| sheet.digest).filter(|digest| *digest != 0);
    of_files.fold(scene.digest, |digest, sheet| digest.rotate_left(1) ^ sheet)
}
