//! Keeping records, saves, bindings and settings from one run to the next.

#[cfg(feature = "window")]
mod background;
mod file;
mod keeper;
mod slots;

use std::collections::BTreeMap;
use std::io::ErrorKind;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

#[cfg(feature = "window")]
pub(crate) use background::BackgroundKeeper;
pub(crate) use keeper::{Changes, Keeper};
pub(crate) use slots::SlotKeeper;
use verbatick_replay::write_atomically;

use crate::Failure;

/// Where a [`Harness`](crate::Harness) keeps a game's stored records, saves and bindings. Clones share their files.
///
/// The files are `records/NAME.json`, `saves/SLOT.save`, `bindings.json` and `settings.json`, as in a player's data
/// folder.
#[derive(Clone, Debug)]
pub struct Storage {
    folder: Option<PathBuf>,
    shared: Arc<Mutex<Shared>>,
}

#[derive(Debug, Default)]
struct Shared {
    /// If there is no folder.
    files: BTreeMap<String, Vec<u8>>,
    problems: Vec<String>,
}

impl Storage {
    /// Empty, and gone with its last clone.
    pub fn in_memory() -> Self {
        Self { folder: None, shared: Arc::default() }
    }

    /// In a folder, which is made when something is first written.
    pub fn in_folder(folder: impl Into<PathBuf>) -> Self {
        Self { folder: Some(folder.into()), ..Self::in_memory() }
    }

    /// A file's bytes, if there is such a file.
    pub fn read(&self, file: &str) -> Result<Option<Vec<u8>>, Failure> {
        let Some(path) = self.path(file) else { return Ok(self.shared().files.get(file).cloned()) };
        match path.metadata() {
            Err(error) if is_absent(&error) => Ok(None),
            _ => Ok(Some(verbatick_import::read_file(&path)?)),
        }
    }

    /// Makes or replaces a file, atomically.
    pub fn write(&self, file: &str, bytes: impl AsRef<[u8]>) -> Result<(), Failure> {
        match self.path(file) {
            Some(path) => write_atomically(&path, bytes.as_ref())?,
            None => _ = self.shared().files.insert(file.into(), bytes.as_ref().into()),
        }
        Ok(())
    }

    /// What a player would have been warned of, such as a damaged file.
    pub fn problems(&self) -> Vec<String> {
        self.shared().problems.clone()
    }

    /// The names of the files in one of its folders.
    fn names_in(&self, folder: &str) -> Vec<String> {
        let Some(path) = self.path(folder) else {
            let name = |file: &String| Some(file.strip_prefix(folder)?.strip_prefix('/')?.into());
            return self.shared().files.keys().filter_map(name).collect();
        };
        let entries = std::fs::read_dir(&path).inspect_err(|error| {
            if !is_absent(error) {
                self.report(format!("{}: {error}", path.display()));
            }
        });
        entries.into_iter().flatten().filter_map(|entry| entry.ok()?.file_name().into_string().ok()).collect()
    }

    /// Removes a file, if there is one.
    fn remove(&self, file: &str) -> Result<(), Failure> {
        self.shared().files.remove(file);
        match self.path(file).map(std::fs::remove_file) {
            Some(Err(error)) if !is_absent(&error) => Err(Failure::new(format!("{}: {error}", self.describe(file)))),
            _ => Ok(()),
        }
    }

    fn rename(&self, file: &str, to: &str) -> std::io::Result<()> {
        if let Some((from, to)) = self.path(file).zip(self.path(to)) {
            return std::fs::rename(from, to);
        }
        let files = &mut self.shared().files;
        let bytes = files.remove(file).ok_or(ErrorKind::NotFound)?;
        files.insert(to.into(), bytes);
        Ok(())
    }

    /// A name beside `file` that nothing has, such as `scores.damaged-2.json`.
    fn unused_name(&self, file: &str, why: &str) -> String {
        let is_used = |name: &String| match self.path(name) {
            Some(path) => path.symlink_metadata().is_ok(),
            None => self.shared().files.contains_key(name),
        };
        let mut names = (1u64..).map(|number| format!("{}.{why}-{number}.json", file.trim_end_matches(".json")));
        names.find(|name| !is_used(name)).unwrap_or_default()
    }

    /// What messages call a file.
    fn describe(&self, file: &str) -> String {
        self.path(file).map_or_else(|| file.into(), |path| path.display().to_string())
    }

    fn without_folder(&self, text: &str) -> String {
        let folder = self.describe("");
        if folder.is_empty() { text.into() } else { text.replace(&folder, "") }
    }

    /// Each problem is told once, however often it is met.
    fn report(&self, problem: String) {
        let problems = &mut self.shared().problems;
        if !problems.contains(&problem) {
            tracing::warn!("{problem}");
            problems.push(problem);
        }
    }

    fn path(&self, file: &str) -> Option<PathBuf> {
        self.folder.as_ref().map(|folder| folder.join(file))
    }

    fn shared(&self) -> MutexGuard<'_, Shared> {
        self.shared.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn is_absent(error: &std::io::Error) -> bool {
    matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory)
}
