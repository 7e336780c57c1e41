use std::borrow::Cow;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use verbatick_core::{AssetError, AssetSource, Machine, Problem, Scene, Sheet, Vocabulary, nearest};
use verbatick_draw::{Font, Image, Material};

use crate::{decode_font, decode_image, decode_material, parse_machine, parse_scene, parse_sheet, read_file, tiled};

/// A game's assets: the files under a folder, or bytes built into the binary.
///
/// Names are relative paths. Backslashes count as slashes, and no name can lead out of the folder.
#[derive(Clone)]
pub struct Files {
    backing: Backing,
    held: BTreeMap<String, Cow<'static, [u8]>>,
}

#[derive(Clone)]
enum Backing {
    Nothing,
    Folder(PathBuf),
    /// A folder that names may lead out of.
    Around(PathBuf),
    Function(Arc<dyn Fn(&str) -> Option<Vec<u8>> + Send + Sync>),
}

impl Files {
    /// The files under `folder`, read when they are needed.
    pub fn folder(folder: impl Into<PathBuf>) -> Self {
        Self { backing: Backing::Folder(folder.into()), held: BTreeMap::new() }
    }

    /// As [`Files::folder`], but a name may lead out of it with `..`. It is for a lone file that a user has named,
    /// whose own relative references are to be followed, and not for a game's assets.
    pub fn around(folder: impl Into<PathBuf>) -> Self {
        Self { backing: Backing::Around(folder.into()), held: BTreeMap::new() }
    }

    /// Files by name, as `include_bytes!` gives them.
    pub fn embedded(files: &[(&str, &'static [u8])]) -> Self {
        let empty = Self { backing: Backing::Nothing, held: BTreeMap::new() };
        files.iter().fold(empty, |files, (name, bytes)| files.with_file(name, *bytes))
    }

    /// Files from anywhere else, such as an archive. `read` gives a name's bytes, if there is such a file.
    pub fn from_fn(read: impl Fn(&str) -> Option<Vec<u8>> + Send + Sync + 'static) -> Self {
        Self { backing: Backing::Function(Arc::new(read)), held: BTreeMap::new() }
    }

    /// With one more file, held in memory, which hides any other of that name.
    #[must_use]
    pub fn with_file(mut self, name: &str, bytes: impl Into<Cow<'static, [u8]>>) -> Self {
        self.held.insert(self.clean(name).unwrap_or_else(|_| name.into()), bytes.into());
        self
    }

    /// Whether there is a file called `name`.
    pub fn contains(&self, name: &str) -> bool {
        self.clean(name).is_ok_and(|name| {
            self.held.contains_key(&name)
                || match &self.backing {
                    Backing::Nothing => false,
                    Backing::Folder(folder) | Backing::Around(folder) => folder.join(name).exists(),
                    Backing::Function(read) => read(&name).is_some(),
                }
        })
    }

    /// What messages call the file, and its bytes.
    pub fn read(&self, name: &str) -> Result<(String, Cow<'_, [u8]>), AssetError> {
        let clean = self.clean(name).map_err(|cause| Problem::new(name, cause))?;
        if let Some(bytes) = self.held.get(&clean) {
            return Ok((clean, Cow::Borrowed(bytes)));
        }
        let path = match &self.backing {
            Backing::Nothing => {
                let hint = nearest_hint(&clean, self.held.keys());
                return Err(Problem::new(name, format!("no such file is built into the game{hint}")).into());
            }
            Backing::Function(read) => {
                let bytes = read(&clean).ok_or_else(|| Problem::new(name, "no such file"))?;
                return Ok((clean, bytes.into()));
            }
            Backing::Folder(folder) | Backing::Around(folder) => folder.join(&clean),
        };
        let shown = path.display().to_string();
        if !path.exists() {
            return Err(Problem::new(shown, format!("no such file{}", hint_from_neighbours(&path))).into());
        }
        Ok((shown, read_file(&path)?.into()))
    }

    fn clean(&self, name: &str) -> Result<String, &'static str> {
        let clean = normalise(name)?;
        let inside = clean.split('/').next() != Some("..") || matches!(self.backing, Backing::Around(_));
        if inside { Ok(clean) } else { Err("this leads out of the asset folder") }
    }
}

impl AssetSource for Files {
    fn image(&self, name: &str) -> Result<Image, AssetError> {
        if let Some((name, key)) = tiled::split_color_key(name) {
            let (file, bytes) = self.read(name)?;
            return Ok(tiled::without_color(decode_image(&file, &bytes)?, key));
        }
        let (file, bytes) = self.read(name)?;
        decode_image(&file, &bytes)
    }

    fn scene(&self, name: &str, vocabulary: &Vocabulary) -> Result<Scene, AssetError> {
        crate::maps::read(self, name, vocabulary, |file, bytes| parse_scene(file, bytes, self, vocabulary))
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
        let (file, bytes) = self.read(name)?;
        decode_material(&file, &bytes)
    }

    fn sound(&self, name: &str) -> Result<Vec<u8>, AssetError> {
        Ok(self.read(name)?.1.into_owned())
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

/// Names a file beside the missing one that is spelt nearly the same.
fn hint_from_neighbours(missing: &Path) -> String {
    let entries = missing.parent().and_then(|folder| folder.read_dir().ok()).into_iter().flatten().flatten();
    let mut names: Vec<_> = entries.filter_map(|entry| entry.file_name().into_string().ok()).collect();
    names.sort();
    nearest_hint(&missing.file_name().unwrap_or_default().to_string_lossy(), &names)
}

fn nearest_hint<'a>(wanted: &str, names: impl IntoIterator<Item = &'a String>) -> String {
    nearest(wanted, names.into_iter().map(String::as_str))
        .map_or_else(String::new, |name| format!("; did you mean {name:?}?"))
}
