//! Where a run's level and assets are, if not the game's own, and how a replay or a save remembers that.

use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use verbatick_core::{AssetError, AssetSource, FileVersions, Game, Scene, Sheet, Vocabulary};
use verbatick_draw::{Font, Image, Material};
use verbatick_import::{Files, MapFile, parse_scene_beside, read_file};

use crate::Failure;

#[derive(Clone, Debug, Default, clap::Args)]
pub(crate) struct Locations {
    /// A scene, a map or PROJECT.ldtk#LEVEL to play in place of the game's first level
    #[arg(long, global = true, value_name = "FILE")]
    pub(crate) level: Option<PathBuf>,
    /// A folder to look in for assets before the game's own
    #[arg(long, global = true, value_name = "DIR")]
    pub(crate) assets: Option<PathBuf>,
}

impl Locations {
    /// The notes for the header of `file`. Each path is kept as it was typed, and as seen from the file, so that it is
    /// still found from another folder, and after the two have moved together.
    pub(crate) fn notes(&self, file: &Path) -> Vec<(String, String)> {
        let mut notes = Vec::new();
        for (name, path) in [("level", &self.level), ("assets", &self.assets)] {
            let Some(path) = path else { continue };
            notes.push((name.into(), path.to_string_lossy().into()));
            notes.extend(relative_to(folder_of(file), path).map(|relative| (format!("{name}.relative"), relative)));
        }
        notes
    }

    /// These locations, and for any that is not given, the one in the notes of `file`.
    pub(crate) fn or_noted<'a>(&self, file: &Path, note: impl Fn(&str) -> Option<&'a str>) -> Self {
        let noted = |name: &str| {
            let beside = note(&format!("{name}.relative")).map(|relative| folder_of(file).join(relative));
            let typed = note(name).map(PathBuf::from);
            let same = |found: &PathBuf| {
                typed.as_ref().is_some_and(|typed| typed.canonicalize().ok() == found.canonicalize().ok())
            };
            beside.filter(|found| found.exists() && !same(found)).or(typed)
        };
        Self {
            level: self.level.clone().or_else(|| noted("level")),
            assets: self.assets.clone().or_else(|| noted("assets")),
        }
    }

    /// The game, reading from these locations first.
    pub(crate) fn apply(&self, game: &Game) -> Result<Game, Failure> {
        self.overlay(game, Files::folder)
    }

    /// As [`Locations::apply`], for the `verbatick` program: the level's references may lead out of its folder.
    pub(crate) fn apply_to_lone_file(&self, game: &Game) -> Result<Game, Failure> {
        self.overlay(game, Files::around)
    }

    fn overlay(&self, game: &Game, near: fn(PathBuf) -> Files) -> Result<Game, Failure> {
        let own = game.asset_source().cloned().unwrap_or_else(|| Arc::new(Files::folder(default_asset_folder())));
        let mut first = self.assets.as_deref().map(existing_folder).transpose()?.map(Files::folder);
        let level = match (&self.level, game.first_scene()) {
            (Some(path), Some(name)) => {
                let (file, part) = split_part(path);
                let is_map = part.is_some() || (file.is_file() && MapFile::of(&read_file(file)?).is_some());
                let stand_in = if is_map {
                    let (files, map) = files_near(file, self.assets.as_deref(), near)?;
                    first = Some(files);
                    StandIn::Map(part.into_iter().fold(map, |map, part| format!("{map}#{part}")))
                } else {
                    first = first.or_else(|| Some(near(asset_folder_of(file))));
                    let folder = self.assets.clone().unwrap_or_else(|| asset_folder_of(file));
                    StandIn::Scene(file.into(), files_near(file, Some(&folder), near).ok())
                };
                Some((name.to_owned(), stand_in))
            }
            (Some(_), None) => {
                return Err(Failure::bad_input(format!("--level: the game {:?} has no levels", game.name())));
            }
            (None, _) => None,
        };
        Ok(game.clone().assets(Overlay { level, first, own, versions: FileVersions::default() }))
    }
}

/// Where a game's recordings, records and bindings are kept on this machine.
#[cfg(feature = "window")]
pub(crate) fn data_folder(game: &Game) -> PathBuf {
    let chosen = std::env::var_os("VERBATICK_DATA_DIR").filter(|folder| !folder.is_empty()).map(PathBuf::from);
    let base = chosen.unwrap_or_else(|| dirs::data_local_dir().unwrap_or_else(std::env::temp_dir).join("verbatick"));
    base.join(crate::commands::file_name_for(game))
}

fn existing_folder(folder: &Path) -> Result<PathBuf, Failure> {
    if folder.is_dir() {
        Ok(folder.into())
    } else {
        Err(Failure::bad_input(format!("{}: no such folder", folder.display())))
    }
}

/// A path such as `world.ldtk#Cave`, as the file and what follows the `#`.
fn split_part(path: &Path) -> (&Path, Option<&str>) {
    let split = path.to_str().and_then(|text| text.rsplit_once('#')).map(|(file, part)| (Path::new(file), Some(part)));
    split.filter(|(file, _)| !path.exists() && file.is_file()).unwrap_or((path, None))
}

/// The files that a map or a sheet can refer to, and its own name among them. One that lies in the asset folder that the
/// user named is kept inside that, as it will be in a game; otherwise its references may lead anywhere.
pub(crate) fn lone_file(file: &Path, assets: Option<&Path>) -> Result<(Files, String), Failure> {
    files_near(file, assets, Files::around)
}

fn files_near(file: &Path, assets: Option<&Path>, near: fn(PathBuf) -> Files) -> Result<(Files, String), Failure> {
    let name = file.file_name().unwrap_or_default().to_string_lossy();
    let Some(assets) = assets.map(existing_folder).transpose()? else {
        return Ok((near(folder_of(file).into()), name.into()));
    };
    Ok(match relative_to(&assets, folder_of(file)) {
        Some(way) if way.is_empty() => (Files::folder(assets), name.into()),
        Some(way) if way.split('/').next() != Some("..") => (Files::folder(assets), format!("{way}/{name}")),
        Some(way) => (near(assets), format!("{way}/{name}")),
        None => (near(folder_of(file).into()), name.into()),
    })
}

/// Where a lone scene's images are: beside it, or one up from a folder called `scenes`.
fn asset_folder_of(scene: &Path) -> PathBuf {
    let folder = folder_of(scene);
    match folder.canonicalize() {
        _ if folder.ends_with("scenes") => folder_of(folder).into(),
        Ok(full) if full.ends_with("scenes") => folder.join(".."),
        _ => folder.into(),
    }
}

/// `assets` in the package that cargo is running, or else beside the program, or else in the working folder.
fn default_asset_folder() -> PathBuf {
    let package = std::env::var_os("CARGO_MANIFEST_DIR").map(PathBuf::from);
    let program = std::env::current_exe().ok().map(|program| folder_of(&program).to_owned());
    let mut candidates = package.into_iter().chain(program).map(|folder| folder.join("assets"));
    candidates.find(|folder| folder.is_dir()).unwrap_or_else(|| "assets".into())
}

fn folder_of(file: &Path) -> &Path {
    file.parent().filter(|folder| *folder != "").unwrap_or(Path::new("."))
}

/// With forward slashes, so that it means the same on every system.
pub(crate) fn relative_to(folder: &Path, target: &Path) -> Option<String> {
    let (folder, target) =
        (folder.canonicalize().or_else(|_| std::path::absolute(folder)).ok()?, target.canonicalize().ok()?);
    let shared = folder.components().zip(target.components()).take_while(|(a, b)| a == b).count();
    let up = folder.components().skip(shared).map(|_| Component::ParentDir);
    let parts: Option<Vec<_>> =
        up.chain(target.components().skip(shared)).map(|part| part.as_os_str().to_str()).collect();
    parts.filter(|_| shared > 0).map(|parts| parts.join("/"))
}

/// What is played in place of a game's first level.
#[derive(Clone)]
enum StandIn {
    /// With the files that it is among, and its name there.
    Scene(PathBuf, Option<(Files, String)>),
    /// By its name among the files that are looked in first.
    Map(String),
}

struct Overlay {
    /// The name of the game's first level, and the file that stands in for it.
    level: Option<(String, StandIn)>,
    first: Option<Files>,
    own: Arc<dyn AssetSource>,
    /// They know a scene file that stands in for the first level by that level's name.
    versions: FileVersions,
}

impl Overlay {
    fn stand_in_for(&self, name: &str) -> Option<&Path> {
        match &self.level {
            Some((first, StandIn::Scene(file, _))) if first == name => Some(file),
            _ => None,
        }
    }

    fn read_stand_in(&self, name: &str, file: &Path) -> Result<Arc<[u8]>, AssetError> {
        let afresh = || read_file(file).inspect(|bytes| self.versions.remember(name, bytes)).map(Arc::from);
        self.versions.get(name).map_or_else(afresh, Ok)
    }

    fn load<T>(
        &self,
        name: &str,
        load: impl Fn(&dyn AssetSource, &str) -> Result<T, AssetError>,
    ) -> Result<T, AssetError> {
        match &self.first {
            Some(first) if first.contains(name) => load(first, name),
            // Of two places that lack it, the one that the user named is the one to speak of.
            Some(first) => load(&*self.own, name).or_else(|_| load(first, name)),
            None => load(&*self.own, name),
        }
    }
}

// The trait's defaults would hide a kind of asset that the game's own source has.
#[deny(clippy::missing_trait_methods)]
impl AssetSource for Overlay {
    fn image(&self, name: &str) -> Result<Image, AssetError> {
        self.load(name, |source, name| source.image(name))
    }

    fn sheet(&self, name: &str) -> Result<Sheet, AssetError> {
        self.load(name, |source, name| source.sheet(name))
    }

    fn font(&self, name: &str) -> Result<Font, AssetError> {
        self.load(name, |source, name| source.font(name))
    }

    fn material(&self, name: &str) -> Result<Material, AssetError> {
        self.load(name, |source, name| source.material(name))
    }

    fn sound(&self, name: &str) -> Result<Vec<u8>, AssetError> {
        self.load(name, |source, name| source.sound(name))
    }

    fn names(&self) -> Vec<String> {
        self.first.iter().flat_map(Files::names).chain(self.own.names()).collect()
    }

    fn path(&self, name: &str) -> Option<PathBuf> {
        match (&self.level, &self.first) {
            (Some((first, StandIn::Scene(file, _))), _) if first == name => Some(file.clone()),
            (Some((first, StandIn::Map(_))), _) if first == name => None,
            (_, Some(first)) if first.contains(name) => first.path(name),
            _ => self.own.path(name),
        }
    }

    fn stamp(&self, name: &str) -> Option<u64> {
        if let Some(file) = self.stand_in_for(name) {
            return Files::around(folder_of(file)).stamp(&file.file_name()?.to_string_lossy());
        }
        // A file can come to hide the game's own, or cease to.
        let stamps = self.first.iter().filter_map(|first| first.stamp(name)).chain(self.own.stamp(name));
        stamps.reduce(|first, own| first.rotate_left(1) ^ own)
    }

    fn file(&self, name: &str) -> Result<Vec<u8>, AssetError> {
        self.stand_in_for(name).map_or_else(|| self.load(name, |source, name| source.file(name)), read_file)
    }

    fn versioned(&self, versions: &FileVersions) -> Option<Arc<dyn AssetSource>> {
        let own = self.own.versioned(versions).unwrap_or_else(|| self.own.clone());
        let first = self.first.clone().map(|first| first.with_versions(versions));
        Some(Arc::new(Self { level: self.level.clone(), first, own, versions: versions.clone() }))
    }

    fn machine(&self, name: &str, vocabulary: &Vocabulary) -> Result<verbatick_core::Machine, AssetError> {
        self.load(name, |source, name| source.machine(name, vocabulary))
    }

    fn map(&self, name: &str, vocabulary: &Vocabulary) -> Result<Scene, AssetError> {
        self.load(name, |source, name| source.map(name, vocabulary))
    }

    fn scene(&self, name: &str, vocabulary: &Vocabulary) -> Result<Scene, AssetError> {
        match (&self.level, &self.first) {
            (Some((first, StandIn::Map(map))), Some(files)) if first == name => files.map(map, vocabulary),
            (Some((first, StandIn::Scene(file, place))), _) if first == name => {
                let place = place.as_ref().map(|(files, name)| (files, name.as_str()));
                parse_scene_beside(
                    &file.display().to_string(),
                    &self.read_stand_in(name, file)?,
                    self,
                    vocabulary,
                    place,
                )
            }
            (_, Some(first)) if first.contains(name) => {
                let (file, bytes) = first.read(name)?;
                match MapFile::of(&bytes) {
                    Some(_) => first.map(name, vocabulary),
                    None => parse_scene_beside(&file, &bytes, self, vocabulary, Some((first, name))),
                }
            }
            (_, Some(first)) if name.rsplit_once('#').is_some_and(|(project, _)| first.contains(project)) => {
                first.map(name, vocabulary)
            }
            _ => self.own.scene(name, vocabulary),
        }
    }
}
