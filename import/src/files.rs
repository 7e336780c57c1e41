use std::borrow::Cow;
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use verbatick_core::{AssetError, AssetSource, FileVersions, Machine, Problem, Scene, Sheet, Vocabulary};
use verbatick_draw::{Font, Image, Material};

use crate::folder::{Folder, LEADS_OUT, in_any_case, nearest_hint, wrong_case};
use crate::sheets::parse_sheet;
use crate::{aseprite, has_image_signature};
use crate::{decode_font, decode_image, decode_material, parse_machine, parse_scene_beside, read_file, tiled};

/// A game's assets: the files under a folder, or bytes built into the binary.
///
/// Names are relative paths, in the files' own letter case. Backslashes count as slashes, and neither a name nor a
/// symbolic link can lead out of the folder.
#[derive(Clone)]
pub struct Files {
    backing: Backing,
    held: Arc<BTreeMap<String, Cow<'static, [u8]>>>,
    versions: FileVersions,
}

#[derive(Clone)]
enum Backing {
    Nothing,
    Folder(Arc<Folder>),
    Function(Arc<dyn Fn(&str) -> Option<Vec<u8>> + Send + Sync>),
}

impl Files {
    /// The files under `folder`, read when they are needed.
    pub fn folder(folder: impl Into<PathBuf>) -> Self {
        Self::new(Backing::Folder(Folder::new(folder.into(), true).into()))
    }

    /// As [`Files::folder`], but names and links may lead out of it. It is for a lone file that a user has named,
    /// whose own relative references are to be followed, and not for a game's assets.
    #[doc(hidden)]
    pub fn around(folder: impl Into<PathBuf>) -> Self {
        Self::new(Backing::Folder(Folder::new(folder.into(), false).into()))
    }

    /// Files by name, as `include_bytes!` gives them.
    pub fn embedded(files: &[(&str, &'static [u8])]) -> Self {
        files.iter().fold(Self::new(Backing::Nothing), |files, (name, bytes)| files.with_file(name, *bytes))
    }

    /// Files from anywhere else, such as an archive. `read` gives a name's bytes, if there is such a file.
    pub fn from_fn(read: impl Fn(&str) -> Option<Vec<u8>> + Send + Sync + 'static) -> Self {
        Self::new(Backing::Function(Arc::new(read)))
    }

    fn new(backing: Backing) -> Self {
        Self { backing, held: Arc::default(), versions: FileVersions::default() }
    }

    /// With one more file, held in memory, which hides any other of that name.
    #[must_use]
    pub fn with_file(mut self, name: &str, bytes: impl Into<Cow<'static, [u8]>>) -> Self {
        let name = self.clean(name).unwrap_or_else(|_| name.into());
        Arc::make_mut(&mut self.held).insert(name, bytes.into());
        self
    }

    /// As [`AssetSource::versioned`].
    #[must_use]
    #[doc(hidden)]
    pub fn with_versions(self, versions: &FileVersions) -> Self {
        Self { versions: versions.clone(), ..self }
    }

    /// Whether there is a file called `name`.
    pub fn contains(&self, name: &str) -> bool {
        self.clean(name).is_ok_and(|name| {
            self.held.contains_key(&name)
                || match &self.backing {
                    Backing::Nothing => false,
                    Backing::Folder(folder) => folder.find(&name).is_ok(),
                    Backing::Function(read) => read(&name).is_some(),
                }
        })
    }

    /// What messages call the file, and its bytes.
    pub fn read(&self, name: &str) -> Result<(String, Cow<'_, [u8]>), AssetError> {
        let clean = self.clean(name).map_err(|cause| Problem::new(name, cause))?;
        if let Some(bytes) = self.versions.get(&clean) {
            return Ok((self.shown(&clean), bytes.to_vec().into()));
        }
        let (shown, bytes) = self.read_afresh(name)?;
        // A picture is read here only to find that it is no sheet.
        if self.folder_of(&clean).is_some() && (!has_image_signature(&bytes) || aseprite::has_signature(&bytes)) {
            self.versions.remember(&clean, &bytes);
        }
        Ok((shown, bytes))
    }

    /// What is only drawn or heard is no part of a run, so it is always as the file has it now.
    fn read_afresh(&self, name: &str) -> Result<(String, Cow<'_, [u8]>), AssetError> {
        let clean = self.clean(name).map_err(|cause| Problem::new(name, cause))?;
        let bytes = match (self.held.get(&clean), &self.backing) {
            (Some(bytes), _) => Ok(Cow::Borrowed(&**bytes)),
            (None, Backing::Nothing) => Err(match in_any_case(&clean, self.held.keys()) {
                Some(spelt) => wrong_case(spelt),
                None => format!("no such file is built into the game{}", nearest_hint(&clean, self.held.keys())),
            }),
            (None, Backing::Function(read)) => read(&clean).map(Cow::Owned).ok_or_else(|| "no such file".into()),
            (None, Backing::Folder(folder)) => match folder.find(&clean) {
                Ok(path) => Ok(read_file(&path)?.into()),
                Err(cause) => Err(cause),
            },
        };
        let shown = self.shown(&clean);
        bytes.map_err(|cause| Problem::new(&shown, cause).into()).map(|bytes| (shown, bytes))
    }

    fn folder_of(&self, clean: &str) -> Option<&Folder> {
        let Backing::Folder(folder) = &self.backing else { return None };
        (!self.held.contains_key(clean)).then_some(folder)
    }

    fn shown(&self, clean: &str) -> String {
        self.folder_of(clean).map_or_else(|| clean.into(), |folder| folder.root.join(clean).display().to_string())
    }

    fn clean(&self, name: &str) -> Result<String, &'static str> {
        let clean = normalise(name)?;
        let may_leave = matches!(&self.backing, Backing::Folder(folder) if !folder.confined);
        if may_leave || clean.split('/').next() != Some("..") { Ok(clean) } else { Err(LEADS_OUT) }
    }
}

impl AssetSource for Files {
    fn image(&self, name: &str) -> Result<Image, AssetError> {
        if let Some((name, key)) = tiled::split_color_key(name) {
            let (file, bytes) = self.read_afresh(name)?;
            return Ok(tiled::without_color(decode_image(&file, &bytes)?, key));
        }
        let (file, bytes) = self.read_afresh(name)?;
        decode_image(&file, &bytes)
    }

    fn scene(&self, name: &str, vocabulary: &Vocabulary) -> Result<Scene, AssetError> {
        crate::maps::read(self, name, vocabulary, |file, bytes| {
            parse_scene_beside(file, bytes, self, vocabulary, Some((self, name)))
        })
    }

    fn map(&self, name: &str, vocabulary: &Vocabulary) -> Result<Scene, AssetError> {
        crate::maps::read(self, name, vocabulary, crate::maps::no_map)
    }

    fn machine(&self, name: &str, vocabulary: &Vocabulary) -> Result<Machine, AssetError> {
        let (file, bytes) = self.read(name)?;
        parse_machine(&file, &bytes, vocabulary)
    }

    fn sheet(&self, name: &str) -> Result<Sheet, AssetError> {
        let (file, bytes) = self.read(name)?;
        parse_sheet(&file, &bytes, name, self)
    }

    fn font(&self, name: &str) -> Result<Font, AssetError> {
        let (file, bytes) = self.read(name)?;
        decode_font(&file, &bytes)
    }

    fn material(&self, name: &str) -> Result<Material, AssetError> {
        let (file, bytes) = self.read_afresh(name)?;
        decode_material(&file, &bytes)
    }

    fn sound(&self, name: &str) -> Result<Vec<u8>, AssetError> {
        self.file(name)
    }

    fn names(&self) -> Vec<String> {
        let in_folder = if let Backing::Folder(folder) = &self.backing { folder.names() } else { Vec::new() };
        self.held.keys().cloned().chain(in_folder).collect()
    }

    fn path(&self, name: &str) -> Option<PathBuf> {
        let clean = self.clean(name).ok()?;
        self.folder_of(&clean)?.find(&clean).ok()
    }

    fn stamp(&self, name: &str) -> Option<u64> {
        let clean = self.clean(tiled::split_color_key(name).map_or(name, |(name, _)| name)).ok()?;
        Some(self.folder_of(&clean)?.stamp(&clean))
    }

    fn file(&self, name: &str) -> Result<Vec<u8>, AssetError> {
        Ok(self.read_afresh(name)?.1.into_owned())
    }

    fn versioned(&self, versions: &FileVersions) -> Option<Arc<dyn AssetSource>> {
        Some(Arc::new(self.clone().with_versions(versions)))
    }
}

/// A name with forward slashes, and with `..` only at its start.
pub(crate) fn normalise(name: &str) -> Result<String, &'static str> {
    if name.starts_with(['/', '\\']) || name.contains(':') {
        return Err("an asset's name is a path relative to the asset folder, not an absolute path or a URL");
    }
    let mut parts = Vec::new();
    for part in name.split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." if parts.last().is_some_and(|last| *last != "..") => _ = parts.pop(),
            _ => parts.push(part),
        }
    }
    Ok(parts.join("/"))
}

verbatick_ecs::debug_as_name!(Files);
