use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::Error;

/// Writes a file so that a kill or a full disk leaves either the old content or the new, whole.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<(), Error> {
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
        // Through any link, so that the link stays one.
        let destination = fs::canonicalize(path).unwrap_or_else(|_| path.into());
        let old = fs::metadata(&destination).ok();
        // A device or a pipe is written to, never replaced.
        if old.as_ref().is_some_and(|old| !old.is_file()) {
            return Ok((Self { temporary: None, destination }, File::options().write(true).open(path)?));
        }
        if let Some(folder) = destination.parent() {
            fs::create_dir_all(folder)?;
        }
        let mut attempt = 0;
        let (temporary, file) = loop {
            let temporary = destination.with_file_name(format!(".verbatick-{attempt}.tmp"));
            match File::create_new(&temporary) {
                Err(error) if error.kind() == io::ErrorKind::AlreadyExists => attempt += 1,
                created => break (temporary, created?),
            }
        };
        let pending = Self { temporary: Some(temporary), destination };
        if let Some(old) = old {
            file.set_permissions(old.permissions())?;
        }
        Ok((pending, file))
    }

    /// Puts the file in place. It stays open, so more can be appended.
    pub(crate) fn commit(mut self, file: &File) -> io::Result<()> {
        if let Some(temporary) = &self.temporary {
            file.sync_all()?;
            fs::rename(temporary, &self.destination)?;
            self.temporary = None;
        }
        Ok(())
    }
}

impl Drop for PendingFile {
    fn drop(&mut self) {
        if let Some(temporary) = &self.temporary {
            _ = fs::remove_file(temporary);
        }
    }
}
