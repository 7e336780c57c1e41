//! Fills a folder whole, or not at all.

use std::fs;
use std::path::{Component, Path, PathBuf};

use crate::Failure;

/// A folder that is empty, or not there yet.
pub(super) struct Destination {
    path: PathBuf,
    /// The folder itself, or else the nearest one above it that is there.
    existing: PathBuf,
}

impl Destination {
    pub(super) fn find(typed: &Path) -> Result<Self, String> {
        let full = std::path::absolute(typed).map_err(|error| error.to_string())?;
        let above = full.ancestors().find(|folder| folder.symlink_metadata().is_ok()).unwrap_or(&full);
        if !above.is_dir() {
            return Err(format!("{} is not a folder", above.display()));
        }
        let existing = above.canonicalize().map_err(|error| error.to_string())?;
        let mut path = existing.clone();
        for part in full.components().skip(above.components().count()) {
            let Component::Normal(name) = part else { return Err(format!("{}: no such folder", path.display())) };
            path.push(name);
        }
        if path == existing {
            let entries = path.read_dir().map_err(|error| error.to_string())?;
            // A repository that has nothing in it yet is a usual place to start.
            if let Some(name) = entries.flatten().map(|entry| entry.file_name()).filter(|name| name != ".git").min() {
                return Err(format!("the folder is not empty: it holds {name:?}"));
            }
        }
        Ok(Self { path, existing })
    }

    pub(super) fn path(&self) -> &Path {
        &self.path
    }

    /// `write` works in a hidden folder, whose content is moved into place once it is complete.
    pub(super) fn fill(&self, write: impl FnOnce(&Path) -> Result<(), Failure>) -> Result<(), Failure> {
        let draft = self.existing.join(format!(".verbatick-{}.tmp", std::process::id()));
        fs::create_dir(&draft)?;
        let missing = self.path.strip_prefix(&self.existing).unwrap_or(Path::new(""));
        let filled = write(&draft.join(missing)).and_then(|()| Ok(move_entries(&draft, &self.existing)?));
        _ = fs::remove_dir_all(&draft);
        filled
    }
}

/// If one cannot be moved, the others go back.
fn move_entries(from: &Path, to: &Path) -> std::io::Result<()> {
    let names = from.read_dir()?.map(|entry| Ok(entry?.file_name())).collect::<std::io::Result<Vec<_>>>()?;
    for (done, name) in names.iter().enumerate() {
        fs::rename(from.join(name), to.join(name)).inspect_err(|_| {
            names[..done].iter().for_each(|name| _ = fs::rename(to.join(name), from.join(name)));
        })?;
    }
    Ok(())
}
