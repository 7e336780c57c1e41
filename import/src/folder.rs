//! Finds files on disk by the same rules on every system.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use twox_hash::XxHash3_64;
use verbatick_core::nearest;

pub(crate) const LEADS_OUT: &str = "this leads out of the asset folder";

pub(crate) struct Folder {
    pub(crate) root: PathBuf,
    /// Whether names and links must stay under the root.
    pub(crate) confined: bool,
    /// What each folder held when it was last listed, which spares a listing for each file.
    listings: Mutex<BTreeMap<PathBuf, BTreeSet<String>>>,
}

impl Folder {
    pub(crate) fn new(root: PathBuf, confined: bool) -> Self {
        let root = if root.as_os_str().is_empty() { ".".into() } else { root };
        Self { root, confined, listings: Mutex::default() }
    }

    /// The files under it that are not hidden. The nearest come first, for it gives up on a vast tree.
    pub(crate) fn names(&self) -> Vec<String> {
        const MOST_ENTRIES: usize = 20_000;

        let (mut names, mut waiting) = (Vec::new(), std::collections::VecDeque::from([String::new()]));
        let mut budget = MOST_ENTRIES;
        while let Some(prefix) = waiting.pop_front().filter(|_| budget > 0) {
            for entry in std::fs::read_dir(self.root.join(&prefix)).into_iter().flatten().flatten().take(budget) {
                budget -= 1;
                let Some(name) = entry.file_name().into_string().ok().filter(|name| !name.starts_with('.')) else {
                    continue;
                };
                if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                    waiting.push_back(format!("{prefix}{name}/"));
                } else {
                    names.push(format!("{prefix}{name}"));
                }
            }
        }
        names
    }

    /// The path of what has exactly this normalised name, or why there is none.
    pub(crate) fn find(&self, name: &str) -> Result<PathBuf, String> {
        let (mut path, mut spelt) = (self.root.clone(), Vec::new());
        for part in name.split('/').filter(|part| !part.is_empty()) {
            let part = if part == ".." { part.into() } else { self.entry(&path, part)? };
            path.push(&part);
            if self.confined && path.is_symlink() && !self.holds(&path) {
                return Err(format!("{part:?} is a symbolic link to nothing inside the asset folder"));
            }
            spelt.push(part);
        }
        match spelt.join("/") {
            spelt if spelt != name => Err(wrong_case(&spelt)),
            _ if !path.exists() => Err("no such file".into()),
            // Opening a pipe would wait for a writer.
            _ if self.confined && !path.is_file() && !path.is_dir() => Err("this is not an ordinary file".into()),
            _ => Ok(path),
        }
    }

    /// As [`AssetSource::stamp`](verbatick_core::AssetSource::stamp).
    pub(crate) fn stamp(&self, name: &str) -> u64 {
        let Ok(file) = self.root.join(name).metadata() else { return 0 };
        let modified = file.modified().ok().and_then(|time| time.duration_since(std::time::UNIX_EPOCH).ok());
        XxHash3_64::oneshot_with_seed(file.len(), &modified.unwrap_or_default().as_nanos().to_le_bytes())
    }

    fn holds(&self, path: &Path) -> bool {
        path.canonicalize().is_ok_and(|path| self.root.canonicalize().is_ok_and(|root| path.starts_with(root)))
    }

    /// The entry of `folder` that is called `wanted`, or else one that differs only in case. A listing decides, since
    /// some systems would open either.
    fn entry(&self, folder: &Path, wanted: &str) -> Result<String, String> {
        let mut listings = self.listings.lock().unwrap_or_else(PoisonError::into_inner);
        let names = listings.entry(folder.into()).or_default();
        if !names.contains(wanted) || folder.join(wanted).symlink_metadata().is_err() {
            let entries = folder.read_dir().map_err(|error| match folder.is_dir() {
                true => format!("its folder cannot be read: {error}"),
                false => "no such file".into(),
            })?;
            *names = entries.flatten().filter_map(|entry| entry.file_name().into_string().ok()).collect();
        }
        let found = names.get(wanted).or_else(|| in_any_case(wanted, names.iter()));
        found.cloned().ok_or_else(|| format!("no such file{}", nearest_hint(wanted, names.iter())))
    }
}

pub(crate) fn in_any_case<'a>(wanted: &str, mut names: impl Iterator<Item = &'a String>) -> Option<&'a String> {
    let wanted = wanted.to_lowercase();
    names.find(|name| name.to_lowercase() == wanted)
}

pub(crate) fn wrong_case(spelt: &str) -> String {
    format!("the letter case differs from that of the file {spelt:?}; it must match, on every system")
}

pub(crate) fn nearest_hint<'a>(wanted: &str, names: impl Iterator<Item = &'a String>) -> String {
    nearest(wanted, names.map(String::as_str)).map_or_else(String::new, |name| format!("; did you mean {name:?}?"))
}
