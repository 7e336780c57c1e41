use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::Error;

/// Writes a file so that a kill or a full disk leaves either the old content or the new, whole.
///
/// Its permissions are kept, a symbolic link is written through, and missing folders are made.
pub fn write_atomically(path: impl AsRef<Path>, bytes: &[u8]) -> Result<(), Error> {
    let path = path.as_ref();
    write_atomically_with(path, |file| file.write_all(bytes).map_err(Error::io(&path.display().to_string())))
}

/// As [`write_atomically`], for content that `write` streams. If that fails, the old content stays.
pub fn write_atomically_with<E: From<Error>>(
    path: &Path,
    write: impl FnOnce(&mut File) -> Result<(), E>,
) -> Result<(), E> {
    let name = path.display().to_string();
    let (pending, mut file) = PendingFile::create(path).map_err(Error::io(&name))?;
    write(&mut file)?;
    Ok(pending.commit(&file).map_err(Error::io(&name))?)
}

/// A new file beside its destination, which replaces it when committed and vanishes otherwise.
pub(crate) struct PendingFile {
    temporary: Option<PathBuf>,
    destination: PathBuf,
}

impl PendingFile {
    pub(crate) fn create(path: &Path) -> io::Result<(Self, File)> {
        // A rename asks only the folder, so it would replace a file that its owner has protected.
        let old = match File::options().write(true).open(path) {
            Ok(file) => match file.metadata()? {
                old if old.is_file() => Some(old),
                // A device or a pipe is written to, never replaced.
                _ => return Ok((Self { temporary: None, destination: path.into() }, file)),
            },
            Err(error) if error.kind() == io::ErrorKind::NotFound => None,
            Err(error) => return Err(error),
        };
        let destination = follow_links(path);
        if let Some(folder) = destination.parent() {
            fs::create_dir_all(folder)?;
        }
        let (temporary, file) = create_first(|number| destination.with_file_name(format!(".verbatick-{number}.tmp")))?;
        let pending = Self { temporary: Some(temporary), destination };
        if let Some(old) = old {
            keep_owner(&file, &old);
            // Some file systems have one set of permissions for all, and refuse any request.
            if file.metadata()?.permissions() != old.permissions() {
                file.set_permissions(old.permissions())?;
            }
        }
        Ok((pending, file))
    }

    /// Puts the file in place. It stays open, so more can be appended.
    pub(crate) fn commit(mut self, file: &File) -> io::Result<()> {
        if let Some(temporary) = &self.temporary {
            put(file, temporary, &self.destination)?;
            self.temporary = None;
        }
        Ok(())
    }

    /// Commits a file that is of use before it is whole: in place if nothing is lost by that, and otherwise beside
    /// what it is to replace.
    pub(crate) fn commit_unfinished(mut self, file: &File) -> io::Result<Option<Successor>> {
        if self.temporary.is_none() || !fs::metadata(&self.destination).is_ok_and(|old| old.len() > 0) {
            return self.commit(file).map(|()| None);
        }
        let (destination, file) = (self.destination.clone(), file.try_clone()?);
        let extension = destination.extension().map(|extension| format!(".{}", extension.display()));
        let name = |number| format!("unfinished-{number}{}", extension.as_deref().unwrap_or_default());
        let (path, _) = create_first(|number| destination.with_extension(name(number)))?;
        self.destination.clone_from(&path);
        self.commit(&file).inspect_err(|_| _ = fs::remove_file(&path))?;
        Ok(Some(Successor { path, destination, file }))
    }
}

impl Drop for PendingFile {
    fn drop(&mut self) {
        if let Some(temporary) = &self.temporary {
            _ = fs::remove_file(temporary);
        }
    }
}

/// A growing file beside the earlier one that it will replace. If it never does, both stay.
pub(crate) struct Successor {
    pub(crate) path: PathBuf,
    destination: PathBuf,
    file: File,
}

impl Successor {
    pub(crate) fn replace(&self) -> io::Result<()> {
        put(&self.file, &self.path, &self.destination)
    }
}

/// Some file systems report a full disk only when they are synced.
fn put(file: &File, from: &Path, to: &Path) -> io::Result<()> {
    file.sync_all()?;
    fs::rename(from, to)
}

/// Makes the first of a row of names that is free.
fn create_first(name: impl Fn(u64) -> PathBuf) -> io::Result<(PathBuf, File)> {
    let mut number = 1;
    loop {
        let path = name(number);
        match File::create_new(&path) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => number += 1,
            created => return Ok((path, created?)),
        }
    }
}

/// So that a link stays one, even if its target is not there yet.
fn follow_links(path: &Path) -> PathBuf {
    /// More than any system follows.
    const MOST_LINKS: usize = 64;

    let target = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
    std::iter::successors(Some(path.into()), target).take(MOST_LINKS).last().unwrap_or_default()
}

/// As far as this user may give a file away.
#[cfg(unix)]
fn keep_owner(file: &File, old: &fs::Metadata) {
    use std::os::unix::fs::{MetadataExt, fchown};

    _ = fchown(file, Some(old.uid()), Some(old.gid())).or_else(|_| fchown(file, None, Some(old.gid())));
}

#[cfg(not(unix))]
fn keep_owner(_: &File, _: &fs::Metadata) {}
